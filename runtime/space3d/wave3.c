// The stages of a wave of 3D rays that need no vectors. Lists are filled without branches: a ray is always written, and
// the count decides whether it stays.
#include "runtime/space3d/wave3.h"

static uint32_t search_wave_start3(const wave3 *wave, uint32_t ray)
{
    const cubby_ray3 record = {{wave->from.x[ray], wave->from.y[ray], wave->from.z[ray]},
                               {wave->points.x[ray], wave->points.y[ray], wave->points.z[ray]},
                               wave->exits[ray]};
    return cubbyi_search_start3(wave->job->level, &record, wave->job->filter);
}

uint32_t cubbyi_launch_wave3(wave3 *wave, uint8_t *rays)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    const uint32_t cell_count = level_cells3_count(wave->job->level);
    const uint32_t count = wave->count;
    uint32_t launched = 0;
    for (uint32_t ray = 0; ray < count; ray++) {
        const uint32_t hint = wave->exits[ray];
        if (!lanes_likely(hint < cell_count && hulls[hint].contents == BLOB_CONTENTS_EMPTY)) {
            wave->exits[ray] = hint != BLOB_EXIT_UNSURE ? search_wave_start3(wave, ray) : CUBBY_NONE;
            if (wave->exits[ray] == CUBBY_NONE) {
                wave->exits[ray] = BLOB_EXIT_UNSURE;
                wave->cells[ray] = 0;
                wave->planes[ray] = 0;
                continue;
            }
        }
        rays[launched++] = (uint8_t)ray;
    }
    return launched;
}

void cubbyi_check_starts3(wave3 *wave, const uint8_t *rays, uint32_t count)
{
    for (size_t place = 0; place < count; place++) {
        if (!lanes_likely(wave->belows[rays[place]] == 0)) {
            wave->exits[rays[place]] = BLOB_EXIT_UNSURE;
            wave->headings[rays[place]] = 0;
        }
    }
}

// Sends to the sky the listed rays that surely get there.
static void take_escapes3(wave3 *wave, const uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const uint32_t escapes = 0 - (uint32_t)((hulls[wave->cells[ray]].escapes & wave->headings[ray]) != 0);
        wave->exits[ray] ^= (wave->exits[ray] ^ BLOB_EXIT_SKY) & escapes;
    }
}

uint32_t cubbyi_route_wave3(wave3 *wave, uint8_t *rays, uint32_t count, uint8_t *asking, uint32_t *asking_count)
{
    if ((level_level(wave->job->level)->flags & BLOB_LEVEL_HAS_ESCAPES) != 0) {
        take_escapes3(wave, rays, count);
    }
    size_t going = 0;
    size_t asked = 0;
    for (size_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        const uint32_t exit = wave->exits[ray];
        rays[going] = ray;
        asking[asked] = ray;
        going += exit < BLOB_EXIT_SIDE;
        asked += exit - BLOB_EXIT_SIDE < BLOB_EXIT_FACETS - BLOB_EXIT_SIDE;
    }
    *asking_count = (uint32_t)asked;
    return (uint32_t)going;
}

void cubbyi_gather_planes3(wave3 *wave)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    const size_t count = wave->count;
    for (size_t ray = 0; ray < count; ray++) {
        const float *normal = (const float *)(const void *)hulls + wave->planes[ray];
        wave->normals.x[ray] = normal[0];
        wave->normals.y[ray] = normal[BLOB_LANES3];
        wave->normals.z[ray] = normal[2 * BLOB_LANES3];
        wave->tolerances[ray] = hulls[wave->cells[ray]].tolerance;
    }
}

uint32_t cubbyi_list_uneven3(const wave3 *wave, const wave_set *set, uint8_t *rays)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    const uint32_t count = wave_list(set, rays);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        rays[kept] = ray;
        kept += (hulls[wave->cells[ray]].folds | hulls[wave->cells[ray]].shape) != 0;
    }
    return (uint32_t)kept;
}
