// The survey's platformers: the level's own, and one that is made up.
#include "tests/support/survey.h"

#include <cubby/jump.h>

static void survey_chase(survey *state, const cubby_platformer *platformer, cubby_scratch *scratch,
                         cubby_jump_planner *planner)
{
    const cubby_vec3 from = survey_point(state);
    const cubby_vec3 to = survey_point(state);
    cubby_platformer_state body =
        cubby_place_platformer(state->level, platformer, (cubby_vec2){from.x, from.y}, NULL, scratch);
    cubby_chase chase = {0};
    for (int tick = 0; tick < 40; tick++) {
        cubby_platformer_input input =
            cubby_steer_platformer(state->level, planner, platformer, &body, (cubby_vec2){to.x, to.y}, NULL, &chase);
        input.buttons |= tick % 8 == 7 ? survey_below(state, 64) : 0;
        input.steer = chase.found ? input.steer : 1;
        survey_note(state, cubby_tick_platformer(state->level, platformer, &body, input, NULL, scratch));
        survey_note2(state, body.position);
    }
}

void survey_jumps(survey *state)
{
    const cubby_level *level = state->level;
    state->family = SURVEY_JUMPS;
    state->random = SURVEY_JUMPS;
    cubby_scratch *scratch =
        cubby_scratch_init(level, survey_take(state, cubby_scratch_size(level)), cubby_scratch_size(level));
    const size_t size = cubby_jump_planner_size(level);
    cubby_jump_planner *planner = cubby_jump_planner_init(level, survey_take(state, size), size);
    cubby_platformer platformer = {.size = {6, 10}, .gravity = 900, .jump_speed = 300, .run_speed = 100, .step = 3};
    for (uint32_t round = 0; state->info.dimensions == 2 && round < state->rounds / 4 + 1; round++) {
        cubby_get_platformer(level, round % 3, round % 2, &platformer);
        survey_chase(state, &platformer, scratch, planner);
    }
}
