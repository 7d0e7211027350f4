// The part of the survey that reads what a level says of its agents, warps and lifts, and takes trips as each agent.
#include "tests/support/survey.h"

#include <cubby/jump.h>

enum {
    MOST_SURVEYED = 8, // of each kind of record
    FEW_LEGS = 4,
};

static void read_warps(survey *state)
{
    cubby_warp warp;
    for (uint32_t index = 0; index < MOST_SURVEYED && cubby_get_warp(state->level, index, &warp); index++) {
        survey_note_text(state, warp.level);
        survey_note_text(state, warp.target);
        survey_note(state, cubby_find_warp(state->level, warp.object));
        survey_note(state, cubby_find_objects_by_name(state->level, warp.target).count);
        cubby_vec3 point = {0, 0, 0};
        survey_note(state, cubby_find_arrival(state->level, index % 2 == 0 ? CUBBY_NONE : 0, &warp, &point));
        survey_note3(state, point);
    }
}

static void read_lifts_and_keys(survey *state)
{
    for (uint32_t index = 0; index < MOST_SURVEYED; index++) {
        cubby_lift lift;
        if (cubby_get_lift(state->level, index, 0.37 * survey_below(state, 100), &lift)) {
            survey_note2(state, lift.center);
        }
        const char *key = cubby_get_platformer_key(state->level, index);
        survey_note_text(state, key != NULL ? key : "");
    }
}

static void take_jump_trip(survey *state, const survey_kit *kit, cubby_jump_planner *planner, uint32_t agent)
{
    const cubby_vec3 from = survey_point(state);
    const cubby_vec3 to = survey_point(state);
    cubby_gates_unlock(state->level, kit->gates, survey_below(state, 4));
    cubby_jump_leg legs[FEW_LEGS];
    const cubby_jump_path path = cubby_find_jump_path(state->level, planner, agent, (cubby_vec2){from.x, from.y},
                                                      (cubby_vec2){to.x, to.y}, kit->gates, legs, FEW_LEGS);
    survey_note(state, path.ticks + 0.5 * path.status);
    for (uint32_t leg = 0; leg < path.leg_count && leg < FEW_LEGS; leg++) {
        survey_note2(state, legs[leg].to);
    }
}

static void take_trip(survey *state, const survey_kit *kit, const cubby_agent *agent)
{
    const cubby_vec3 from = survey_point(state);
    const cubby_vec3 to = survey_point(state);
    cubby_character_setup setup = cubby_set_up_character(state->level, &agent->character);
    setup.path.filter = agent->filter;
    if (state->info.dimensions == 2) {
        const cubby_trip2 trip = {{from.x, from.y}, {to.x, to.y}, CUBBY_NONE, CUBBY_NONE};
        survey_note_path(state, cubby_find_path2(state->level, kit->planner, &trip, &setup.path, NULL, 0));
        survey_note(state, cubby_line_of_sight2(state->level, &(cubby_ray2){trip.from, trip.to, CUBBY_NONE}, NULL));
    } else {
        const cubby_trip3 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
        survey_note_path(state, cubby_find_path3(state->level, kit->planner, &trip, &setup.path, NULL, 0));
        survey_note(state, cubby_line_of_sight3(state->level, &(cubby_ray3){from, to, CUBBY_NONE}, NULL));
        survey_note(state, cubby_locate_cub(state->level, from, CUBBY_NONE));
    }
}

void survey_agents(survey *state)
{
    const cubby_level *level = state->level;
    state->family = SURVEY_AGENTS;
    state->random = SURVEY_AGENTS;
    read_warps(state);
    read_lifts_and_keys(state);
    const survey_kit kit = survey_make_kit(state);
    const size_t size = cubby_jump_planner_size(level);
    cubby_jump_planner *planner = cubby_jump_planner_init(level, survey_take(state, size), size);
    for (uint32_t round = 0; round < state->rounds; round += 2) {
        cubby_agent agent = {.name = "", .character = {.radius = 0.25F}};
        cubby_get_agent(level, round / 2 % 3, &agent);
        const uint32_t index = cubby_find_agent(level, agent.name);
        survey_note(state, index);
        if (agent.is_platformer) {
            take_jump_trip(state, &kit, planner, index);
        } else {
            take_trip(state, &kit, &agent);
        }
    }
}
