// The part of the survey that queries a 2D level.
#include "tests/support/survey.h"

typedef struct round2 {
    survey *state;
    survey_kit kit;
    cubby_filter filter;
    cubby_ray2 ray;
    cubby_shape2 shape;
} round2;

static void note_hit2(survey *state, cubby_hit2 hit)
{
    survey_note2(state, hit.point);
    survey_note2(state, hit.normal);
    survey_note(state, hit.fraction);
    survey_note(state, hit.cell + 0.25 * hit.gate + 0.5 * hit.body);
    survey_note(state, hit.hit + 2 * hit.start_solid + 4 * hit.status + 64 * hit.material);
}

static void ask_rays2(const round2 *round)
{
    survey *state = round->state;
    state->family = SURVEY_RAYS;
    survey_note(state, (double)cubby_test_point2(state->level, round->ray.from, CUBBY_NONE, &round->filter).materials);
    const cubby_hit2 hit = cubby_raycast2(state->level, &round->ray, &round->filter);
    note_hit2(state, hit);
    cubby_origin origin = {0};
    cubby_find_origin2(state->level, &hit, NULL, &origin);
    survey_note(state, origin.tile + 0.5 * origin.object);
    const cubby_ray2 rays[2] = {round->ray, {hit.point, {round->ray.from.x, round->ray.to.y}, hit.cell}};
    cubby_hit2 hits[2];
    cubby_raycast_batch2(state->level, rays, 2, &round->filter, hits);
    note_hit2(state, hits[0]);
    note_hit2(state, hits[1]);
}

static void ask_sweeps2(const round2 *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    const cubby_vec2 from = round->ray.from;
    cubby_scratch *scratch = round->kit.scratch;
    state->family = SURVEY_SWEEPS;
    note_hit2(state, cubby_sweep2(level, &round->ray, round->shape, &round->filter, scratch));
    survey_note(state, cubby_find_nearest_wall2(level, from, CUBBY_NONE, 99, &round->filter, scratch).distance);
    float areas[64] = {0};
    uint32_t sensors[2];
    cubby_overlap_details details = {.sensors = {sensors, 2, 0}, .areas = areas};
    survey_note(
        state,
        (double)cubby_overlap2(level, from, CUBBY_NONE, round->shape, &round->filter, scratch, &details).materials);
    survey_note(state, areas[0] + (double)details.sensors.count);
    cubby_mover2 mover = {.position = from, .shape = round->shape, .cell = CUBBY_NONE};
    const cubby_move_options options = {.walks = survey_below(state, 2) == 0};
    const cubby_vec2 motion = {(round->ray.to.x - from.x) / 4, (round->ray.to.y - from.y) / 4};
    survey_note(state, cubby_move2(level, &mover, motion, &options, &round->filter, scratch).contact_count);
    survey_note2(state, mover.position);
}

static void ask_bodies2(const round2 *round)
{
    survey *state = round->state;
    const survey_kit *kit = &round->kit;
    state->family = SURVEY_BODIES;
    const cubby_body2 body = {.center = round->ray.to, .shape = round->shape, .cell = CUBBY_NONE};
    survey_note(state, cubby_bodies_set2(state->level, kit->bodies, survey_below(state, SURVEY_BODY_COUNT), &body,
                                         kit->scratch));
    note_hit2(state, cubby_bodies_cast2(state->level, kit->bodies, &round->ray, round->shape, NULL, &round->filter,
                                        kit->scratch));
    cubby_index_list near = {0};
    cubby_bodies_near2(state->level, kit->bodies, round->ray.from, CUBBY_NONE, 99, NULL, kit->scratch, &near);
    survey_note(state, near.count);
    cubby_bullet2 bullet = {.position = round->ray.from, .velocity = round->ray.to, .cell = CUBBY_NONE, .bounces = 3};
    const cubby_bullet_options options = {.bodies = kit->bodies, .scratch = kit->scratch};
    cubby_bullet_hit2 hits[2];
    survey_note(state, (double)cubby_advance_bullets2(state->level, &bullet, 1, 1, &options, &round->filter, hits, 2));
    survey_note2(state, bullet.position);
}

static void ask_paths2(const round2 *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    cubby_planner *planner = round->kit.planner;
    state->family = SURVEY_PATHS;
    const cubby_trip2 trip = {round->ray.from, round->ray.to, CUBBY_NONE, CUBBY_NONE};
    const cubby_path_options options = {
        .filter = round->filter, .flags = survey_below(state, 8), .radius = round->shape.radius};
    cubby_path_point2 points[SURVEY_LIST_SIZE];
    survey_note_path(state, cubby_find_path2(level, planner, &trip, &options, points, SURVEY_LIST_SIZE));
    survey_note_path(state, cubby_find_path2(level, planner, &trip, NULL, points, 2));
    survey_note(state, cubby_is_reachable2(level, planner, &trip, NULL));
    survey_note2(state, cubby_nearest_free2(level, planner, trip.from, CUBBY_NONE, 0, &options).point);
    const cubby_field *field =
        cubby_build_field2(level, planner, trip.to, CUBBY_NONE, &options, round->kit.field, cubby_field_size(level));
    if (field != NULL) {
        survey_note2(state, cubby_follow_field2(level, planner, field, trip.from, CUBBY_NONE).point);
    }
}

static void ask_tactics2(const round2 *round)
{
    survey *state = round->state;
    state->family = SURVEY_TACTICS;
    const cubby_board board = {.filter = round->filter, .diagonals = survey_below(state, 2) == 0};
    const cubby_coord start = cubby_world_to_coord(state->level, 0, round->ray.from);
    uint64_t scratch[1024];
    cubby_reach reached[SURVEY_LIST_SIZE];
    cubby_coord targets[SURVEY_LIST_SIZE];
    cubby_reach_list moves = {.items = reached, .capacity = SURVEY_LIST_SIZE};
    cubby_find_move_range(state->level, &board, start, 3, scratch, sizeof scratch, &moves);
    survey_note(state, moves.count);
    const cubby_attack attack = {.nearest = 1, .farthest = 3, .line_of_sight = true};
    cubby_coord_list attacks = {.items = targets, .capacity = SURVEY_LIST_SIZE};
    cubby_find_attack_range(state->level, &board, start, &attack, &attacks);
    survey_note(state, attacks.count);
    state->family = SURVEY_ROUTES;
    const cubby_board_trip trip = {start, attacks.count > 0 ? targets[0] : start, 3, {0}};
    survey_note(state, cubby_find_board_path(state->level, &board, &trip, scratch, sizeof scratch, &attacks).cost);
    survey_note(state, attacks.count);
}

void survey_queries2(survey *state)
{
    static const cubby_shape2 shapes[] = {{0, {0, 0}}, {3, {0, 0}}, {8, {0, 0}}, {0, {4, 7}}, {2.5F, {0, 4}}};
    round2 round = {.state = state, .kit = survey_make_kit(state)};
    for (uint32_t index = 0; index < state->rounds; index++) {
        const cubby_vec3 from = survey_point(state);
        const cubby_vec3 to = survey_point(state);
        round.ray = (cubby_ray2){{from.x, from.y}, {to.x, to.y}, survey_below(state, 2 * state->info.cell_count)};
        round.filter = survey_filter(state, round.kit.gates);
        round.shape = shapes[index % (sizeof shapes / sizeof shapes[0])];
        ask_rays2(&round);
        ask_sweeps2(&round);
        ask_bodies2(&round);
        ask_paths2(&round);
        ask_tactics2(&round);
    }
}
