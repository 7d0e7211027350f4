// The part of the survey that queries a 3D level.
#include "tests/support/survey.h"

typedef struct round3 {
    survey *state;
    survey_kit kit;
    cubby_filter filter;
    cubby_ray3 ray;
    float radius;
} round3;

static void note_hit3(survey *state, cubby_hit3 hit)
{
    survey_note3(state, hit.point);
    survey_note3(state, hit.normal);
    survey_note(state, hit.fraction);
    survey_note(state, hit.cell + 0.25 * hit.gate + 0.5 * hit.body);
    survey_note(state, hit.hit + 2 * hit.start_solid + 4 * hit.status + 64 * hit.material);
}

static void ask_rays3(const round3 *round)
{
    survey *state = round->state;
    state->family = SURVEY_RAYS;
    survey_note(state, cubby_test_point3(state->level, round->ray.from, CUBBY_NONE, &round->filter).cell);
    survey_note(state, cubby_locate_named_cub(state->level, round->ray.from));
    const cubby_hit3 hit = cubby_raycast3(state->level, &round->ray, &round->filter);
    note_hit3(state, hit);
    const cubby_ray3 rays[2] = {round->ray, {hit.point, survey_point(state), hit.cell}};
    cubby_hit3 hits[2];
    cubby_raycast_batch3(state->level, rays, 2, &round->filter, hits);
    note_hit3(state, hits[0]);
    note_hit3(state, hits[1]);
}

static void ask_sweeps3(const round3 *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    const cubby_vec3 from = round->ray.from;
    cubby_scratch *scratch = round->kit.scratch;
    state->family = SURVEY_SWEEPS;
    note_hit3(state, cubby_sweep3(level, &round->ray, round->radius, &round->filter, scratch));
    survey_note(state, cubby_find_nearest_wall3(level, from, CUBBY_NONE, 9, &round->filter, scratch).distance);
    uint32_t cubs[2];
    cubby_overlap_details details = {.cubs = {cubs, 2, 0}};
    survey_note(state, cubby_overlap3(level, from, CUBBY_NONE, round->radius, &round->filter, scratch, &details).solid);
    survey_note(state, details.cubs.count);
    cubby_mover3 mover = {.position = from, .radius = round->radius, .cell = CUBBY_NONE};
    const cubby_move_options options = {.walks = survey_below(state, 2) == 0};
    const cubby_vec3 motion = {round->ray.to.x - from.x, -1, round->ray.to.z - from.z};
    survey_note(state, cubby_move3(level, &mover, motion, &options, &round->filter, scratch).contact_count);
    survey_note3(state, mover.position);
}

static void ask_bodies3(const round3 *round)
{
    survey *state = round->state;
    const survey_kit *kit = &round->kit;
    state->family = SURVEY_BODIES;
    const cubby_body3 body = {.center = round->ray.to, .radius = round->radius, .half = {1, 0, 1}, .cell = CUBBY_NONE};
    survey_note(state, cubby_bodies_set3(state->level, kit->bodies, survey_below(state, SURVEY_BODY_COUNT), &body,
                                         kit->scratch));
    note_hit3(state, cubby_bodies_cast3(state->level, kit->bodies, &round->ray, round->radius, NULL, &round->filter,
                                        kit->scratch));
    cubby_index_list near = {0};
    cubby_bodies_near3(state->level, kit->bodies, round->ray.from, CUBBY_NONE, 20, NULL, kit->scratch, &near);
    survey_note(state, near.count);
    cubby_bullet3 bullet = {.position = round->ray.from, .velocity = round->ray.to, .cell = CUBBY_NONE, .bounces = 3};
    const cubby_bullet_options options = {.bodies = kit->bodies, .scratch = kit->scratch};
    cubby_bullet_hit3 hits[2];
    survey_note(state, (double)cubby_advance_bullets3(state->level, &bullet, 1, 1, &options, &round->filter, hits, 2));
    survey_note3(state, bullet.position);
}

static void ask_paths3(const round3 *round)
{
    survey *state = round->state;
    const cubby_level *level = state->level;
    cubby_planner *planner = round->kit.planner;
    state->family = SURVEY_PATHS;
    const cubby_trip3 trip = {round->ray.from, round->ray.to, CUBBY_NONE, CUBBY_NONE};
    cubby_path_options options = {.filter = round->filter, .radius = round->radius, .height = 1, .step_height = 0.5F};
    options.flags = survey_below(state, 8);
    options.agent = survey_below(state, 2);
    cubby_path_point3 points[SURVEY_LIST_SIZE];
    survey_note_path(state, cubby_find_path3(level, planner, &trip, &options, points, SURVEY_LIST_SIZE));
    survey_note(state, cubby_is_reachable3(level, planner, &trip, NULL));
    survey_note3(state, cubby_nearest_free3(level, planner, trip.from, CUBBY_NONE, 0, &options).point);
    const cubby_field *field =
        cubby_build_field3(level, planner, trip.to, CUBBY_NONE, &options, round->kit.field, cubby_field_size(level));
    if (field != NULL) {
        survey_note3(state, cubby_follow_field3(level, planner, field, trip.from, CUBBY_NONE).point);
    }
}

static void ask_origins3(const round3 *round)
{
    survey *state = round->state;
    state->family = SURVEY_ORIGINS;
    const cubby_hit3 hit = cubby_raycast3(state->level, &round->ray, &round->filter);
    const cubby_shape3 shape = {round->radius, {0, 0, 0}};
    cubby_origin3 origin;
    survey_note(state, cubby_find_origin3(state->level, &hit, &shape, &origin));
    survey_note(state,
                (double)origin.cub + origin.face + origin.brush + origin.object + origin.name[0] + origin.texture[0]);
}

void survey_queries3(survey *state)
{
    round3 round = {.state = state, .kit = survey_make_kit(state)};
    for (uint32_t index = 0; index < state->rounds; index++) {
        round.ray.from = survey_point(state);
        round.ray.to = survey_point(state);
        round.ray.cell = survey_below(state, 2 * state->info.cell_count);
        round.filter = survey_filter(state, round.kit.gates);
        round.radius = 0.3F * (float)(index % 3);
        ask_rays3(&round);
        ask_sweeps3(&round);
        ask_bodies3(&round);
        ask_paths3(&round);
        ask_origins3(&round);
    }
}
