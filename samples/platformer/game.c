// Both bodies move by the tick that `cubby check` proves the level with.
#include "game.h"

#include <math.h>
#include <stdlib.h>

static bool find_point(const cubby_level *level, const char *name, cubby_vec2 *point)
{
    cubby_object object;
    if (!cubby_get_object(level, cubby_find_object(level, name), &object)) {
        return false;
    }
    *point = (cubby_vec2){object.center.x, object.center.y};
    return true;
}

static bool find_actor(const cubby_level *level, const char *agent, const char *home, actor *found)
{
    return cubby_get_platformer(level, cubby_find_agent(level, agent), 0, &found->rules) &&
           find_point(level, home, &found->home);
}

bool game_open(game *state, const cubby_level *level)
{
    *state = (game){.level = level};
    state->scratch = cubby_scratch_init(level, malloc(cubby_scratch_size(level)), cubby_scratch_size(level));
    state->planner =
        cubby_jump_planner_init(level, malloc(cubby_jump_planner_size(level)), cubby_jump_planner_size(level));
    return state->scratch != NULL && state->planner != NULL && find_actor(level, "hero", "start", &state->hero) &&
           find_actor(level, "hound", "den", &state->hound) && find_point(level, "flag", &state->flag);
}

void game_close(game *state)
{
    free(state->scratch);
    free(state->planner);
}

void game_restart(game *state)
{
    actor *actors[] = {&state->hero, &state->hound};
    for (int i = 0; i < 2; i++) {
        actors[i]->state =
            cubby_place_platformer(state->level, &actors[i]->rules, actors[i]->home, NULL, state->scratch);
    }
    state->chase = (cubby_chase){0};
}

void game_tick(game *state, cubby_platformer_input input)
{
    actor *hound = &state->hound;
    cubby_tick_platformer(state->level, &state->hero.rules, &state->hero.state, input, NULL, state->scratch);
    const cubby_platformer_input steering = cubby_steer_platformer(
        state->level, state->planner, &hound->rules, &hound->state, state->hero.state.position, NULL, &state->chase);
    const uint32_t events =
        cubby_tick_platformer(state->level, &hound->rules, &hound->state, steering, NULL, state->scratch);
    state->hound_jumps += (events & CUBBY_PLATFORMER_EVENT_JUMPED) != 0;
}

static bool hero_touches(const game *state, cubby_vec2 point)
{
    const actor *hero = &state->hero;
    return fabsf(hero->state.position.x - point.x) <= hero->rules.size.x / 2 + 0.01F &&
           fabsf(hero->state.position.y - point.y) <= hero->rules.size.y / 2 + 0.01F;
}

bool game_is_won(const game *state)
{
    return hero_touches(state, state->flag);
}

bool game_is_lost(const game *state)
{
    return state->hero.state.dead || hero_touches(state, state->hound.state.position);
}
