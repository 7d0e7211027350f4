// The part of the survey that asks about steps, 3D shapes, movers among bodies, crowds and sight.
#include "tests/support/survey.h"

enum {
    SURVEY_AGENT_COUNT = 3
};

typedef struct mover_round {
    survey *state;
    survey_kit kit;
    cubby_filter filter;
    cubby_ray3 ray;
    cubby_shape3 shape;
    cubby_move_options options;
} mover_round;

static cubby_vec2 flat(cubby_vec3 point)
{
    return (cubby_vec2){point.x, point.y};
}

static void ask_movers2(const mover_round *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    const survey_kit *kit = &round->kit;
    const cubby_vec2 from = flat(round->ray.from);
    const cubby_vec2 motion = {round->ray.to.x - from.x, round->ray.to.y - from.y};
    const cubby_body2 lift = {
        .center = flat(round->ray.to), .shape = {0, {9, 2}}, .one_way = (uint8_t)survey_below(state, 5)};
    survey_note(state, cubby_bodies_set2(level, kit->bodies, SURVEY_AGENT_COUNT, &lift, kit->scratch));
    cubby_mover2 mover = {from, {round->shape.radius, flat(round->shape.half)}, CUBBY_NONE, true, {0}};
    const cubby_move_result2 result =
        cubby_move_among2(level, kit->bodies, &mover, motion, &round->options, NULL, &round->filter, kit->scratch);
    survey_note(state, result.contact_count + 16.0 * result.crushed + 32.0 * result.stepped);
    survey_note2(state, mover.position);
    cubby_crowd_agent2 agents[SURVEY_AGENT_COUNT];
    for (int i = 0; i < SURVEY_AGENT_COUNT; i++) {
        agents[i] = (cubby_crowd_agent2){
            .position = {from.x + 5 * (float)i, from.y}, .wish = motion, .radius = 2, .top_speed = 30};
    }
    survey_note(state, cubby_advance_crowd2(level, kit->bodies, agents, SURVEY_AGENT_COUNT, 0.1F, NULL, &round->filter,
                                            kit->scratch));
    survey_note2(state, agents[1].position);
    cubby_vec2 corners[SURVEY_LIST_SIZE];
    const cubby_sight_options view = {.range = 90, .direction = motion, .angle = (float)survey_below(state, 5)};
    const cubby_sight sight =
        cubby_find_sight2(level, from, CUBBY_NONE, &view, &round->filter, kit->scratch, corners, SURVEY_LIST_SIZE);
    for (uint32_t i = 0; i < sight.point_count && i < SURVEY_LIST_SIZE; i++) {
        survey_note2(state, corners[i]);
    }
}

static void ask_movers3(const mover_round *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    const survey_kit *kit = &round->kit;
    const cubby_vec3 from = round->ray.from;
    const cubby_vec3 motion = {round->ray.to.x - from.x, -1, round->ray.to.z - from.z};
    const cubby_body3 lift = {.center = round->ray.to, .half = {1, 0.25F, 1}, .crosses_walls = true};
    survey_note(state, cubby_bodies_set3(level, kit->bodies, SURVEY_AGENT_COUNT, &lift, kit->scratch));
    survey_note3(state, cubby_sweep_shape3(level, &round->ray, round->shape, &round->filter, kit->scratch).point);
    survey_note(state,
                cubby_overlap_shape3(level, from, CUBBY_NONE, round->shape, &round->filter, kit->scratch, NULL).solid);
    survey_note3(state, cubby_bodies_cast_shape3(level, kit->bodies, &round->ray, round->shape, NULL, &round->filter,
                                                 kit->scratch)
                            .point);
    cubby_mover3 mover = {from, round->shape.radius, CUBBY_NONE, true, round->shape.half};
    const cubby_move_result3 result =
        cubby_move_among3(level, kit->bodies, &mover, motion, &round->options, NULL, &round->filter, kit->scratch);
    survey_note(state, result.contact_count + 16.0 * result.crushed + 32.0 * result.stepped);
    survey_note3(state, mover.position);
    cubby_crowd_agent3 agents[SURVEY_AGENT_COUNT];
    for (int i = 0; i < SURVEY_AGENT_COUNT; i++) {
        agents[i] = (cubby_crowd_agent3){.position = {from.x + 0.5F * (float)i, from.y, from.z},
                                         .wish = motion,
                                         .radius = 0.2F,
                                         .height = 1,
                                         .top_speed = 3};
    }
    survey_note(state, cubby_advance_crowd3(level, kit->bodies, agents, SURVEY_AGENT_COUNT, 0.1F, NULL, &round->filter,
                                            kit->scratch));
    survey_note3(state, agents[1].position);
}

void survey_movers(survey *state)
{
    const cubby_level *level = state->level;
    const size_t bodies_size = cubby_bodies_size(level, SURVEY_AGENT_COUNT + 1, NULL);
    survey_kit kit = {0};
    kit.gates = cubby_gates_init(level, survey_take(state, cubby_gates_size(level)), cubby_gates_size(level));
    kit.scratch = cubby_scratch_init(level, survey_take(state, cubby_scratch_size(level)), cubby_scratch_size(level));
    kit.bodies = cubby_bodies_init(level, SURVEY_AGENT_COUNT + 1, NULL, survey_take(state, bodies_size), bodies_size);
    const float unit = state->info.dimensions == 2 ? 3 : 0.2F;
    mover_round round = {.state = state, .kit = kit};
    const uint64_t random = state->random;
    state->family = SURVEY_MOVERS;
    state->random = 1;
    for (uint32_t index = 0; index < state->rounds; index++) {
        round.ray.from = survey_point(state);
        round.ray.to = survey_point(state);
        round.ray.cell = CUBBY_NONE;
        round.filter = survey_filter(state, kit.gates);
        const float side = unit * (float)(index % 2);
        round.shape = (cubby_shape3){unit * (float)(index % 3), {side, unit, side}};
        round.options = (cubby_move_options){.walks = index % 4 != 0,
                                             .step_height = unit,
                                             .ledge_lift = unit,
                                             .corner_nudge = unit,
                                             .border = index % 16};
        if (kit.bodies != NULL) {
            cubby_bodies_begin_frame(kit.bodies);
        }
        (state->info.dimensions == 2 ? ask_movers2 : ask_movers3)(&round);
    }
    state->random = random;
}
