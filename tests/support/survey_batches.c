// The part of the survey that casts enough rays at once to fill a wave's lanes. Both dimensions are asked of any level.
#include "tests/support/survey.h"

enum {
    BATCH_RAYS = 19,
};

typedef struct batch {
    cubby_ray2 rays2[BATCH_RAYS];
    cubby_ray3 rays3[BATCH_RAYS];
    float ends[6][BATCH_RAYS];
    uint32_t cells[BATCH_RAYS]; // a third of them wrong
} batch;

static void fill_batch(survey *state, batch *rays)
{
    for (size_t i = 0; i < BATCH_RAYS; i++) {
        const cubby_vec3 from = survey_point(state);
        const cubby_vec3 to = survey_point(state);
        const uint32_t cell = state->info.dimensions == 2
                                  ? cubby_locate2(state->level, (cubby_vec2){from.x, from.y}, CUBBY_NONE)
                                  : cubby_locate3(state->level, from, CUBBY_NONE);
        rays->cells[i] = i % 3 == 0 ? survey_below(state, 2 * state->info.cell_count) : cell;
        rays->rays2[i] = (cubby_ray2){{from.x, from.y}, {to.x, to.y}, rays->cells[i]};
        rays->rays3[i] = (cubby_ray3){from, to, rays->cells[i]};
        const float ends[6] = {from.x, from.y, from.z, to.x, to.y, to.z};
        for (size_t column = 0; column < 6; column++) {
            rays->ends[column][i] = ends[column];
        }
    }
}

static void ask_records(survey *state, const batch *rays, const cubby_filter *filter)
{
    cubby_hit2 hits2[BATCH_RAYS];
    cubby_hit3 hits3[BATCH_RAYS];
    bool is_clear[2][BATCH_RAYS];
    cubby_raycast_batch2(state->level, rays->rays2, BATCH_RAYS, filter, hits2);
    cubby_raycast_batch3(state->level, rays->rays3, BATCH_RAYS, filter, hits3);
    cubby_line_of_sight_batch2(state->level, rays->rays2, BATCH_RAYS, filter, is_clear[0]);
    cubby_line_of_sight_batch3(state->level, rays->rays3, BATCH_RAYS, filter, is_clear[1]);
    for (size_t i = 0; i < BATCH_RAYS; i++) {
        survey_note2(state, hits2[i].point);
        survey_note3(state, hits3[i].point);
        survey_note(state, is_clear[0][i] + 2 * is_clear[1][i] + 4 * hits2[i].material + 256 * hits3[i].material);
    }
}

// The answers for wrong cells may differ between kernels, and are left out.
static void ask_columns(survey *state, const batch *rays, const cubby_filter *filter)
{
    float answers[4][BATCH_RAYS];
    uint32_t cells[BATCH_RAYS];
    const cubby_ray_columns in = {.from = {rays->ends[0], rays->ends[1], rays->ends[2]},
                                  .to = {rays->ends[3], rays->ends[4], rays->ends[5]},
                                  .cells = rays->cells};
    const cubby_hit_columns out = {
        .fractions = answers[0], .normals = {answers[1], answers[2], answers[3]}, .cells = cells};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        (dimensions == 2 ? cubby_raycast_columns2 : cubby_raycast_columns3)(state->level, &in, BATCH_RAYS, filter,
                                                                            &out);
        for (size_t i = 1; i < BATCH_RAYS; i += 3) {
            survey_note3(state, (cubby_vec3){answers[0][i], answers[1][i], answers[2][i]});
            survey_note(state, cells[i]);
        }
    }
}

void survey_batches(survey *state)
{
    state->family = SURVEY_BATCHES;
    for (uint32_t round = 0; round < state->rounds; round += 8) {
        batch rays;
        fill_batch(state, &rays);
        const cubby_filter filter = survey_filter(state, NULL);
        ask_records(state, &rays, &filter);
        ask_columns(state, &rays, &filter);
    }
}
