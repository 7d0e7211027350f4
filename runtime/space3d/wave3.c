// The stages of a wave of 3D rays that need no vectors. Lists are filled without branches: a ray is always written, and
// the count decides whether it stays.
#include "runtime/space3d/wave3.h"

LANES_APART uint32_t find_wave_start3(wave3 *wave, size_t ray, uint32_t hint)
{
    const cubby_ray3 record = {{wave->starts.x[ray], wave->starts.y[ray], wave->starts.z[ray]},
                               {wave->points.x[ray], wave->points.y[ray], wave->points.z[ray]},
                               hint};
    const uint32_t cell = find_start3(wave->job->level, &record, wave->job->filter);
    if (cell == CUBBY_NONE) {
        wave_add(&wave->handed_over, (uint32_t)ray);
        return 0;
    }
    return cell;
}

void cubbyi_launch_wave3(wave3 *wave, const uint8_t *rays, uint32_t count, uint32_t *cells)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    const uint32_t cell_count = level_cells3_count(wave->job->level);
    for (size_t place = 0; place < count; place++) {
        const uint32_t hint = cells[rays[place]];
        if (!lanes_likely(hint < cell_count && hulls[hint].contents == BLOB_CONTENTS_EMPTY)) {
            cells[rays[place]] = find_wave_start3(wave, rays[place], hint);
        }
    }
}

uint32_t cubbyi_route_wave3(wave3 *wave, uint8_t *rays, uint32_t count, uint8_t *asking, uint32_t *asking_count)
{
    const uint32_t *exits = STEP3_PLANE_FIELD(level_hulls3(wave->job->level), 0, uint32_t, exits);
    size_t going = 0;
    size_t asked = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        // A compiler would turn a plain choice into a branch.
        const uint32_t ends = 0 - (uint32_t)(wave->walkers.rates[ray] <= STEP3_RATE_AT_END);
        const uint32_t exit = exits[wave->walkers.planes[ray]] | ends;
        wave->walkers.exits[ray] = exit;
        rays[going] = (uint8_t)ray;
        asking[asked] = (uint8_t)ray;
        going += exit < BLOB_EXIT_SIDE;
        asked += exit - BLOB_EXIT_SIDE < BLOB_EXIT_FACETS - BLOB_EXIT_SIDE;
    }
    *asking_count = (uint32_t)asked;
    return (uint32_t)going;
}

void cubbyi_note_entries3(wave3 *wave, const uint8_t *rays, uint32_t count)
{
    uint32_t *entry_rates = wave->walkers.entry_rates;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const uint32_t rate = wave->walkers.rates[ray];
        entry_rates[ray] = rate < entry_rates[ray] ? rate : entry_rates[ray];
    }
}

uint32_t cubbyi_gather_planes3(wave3 *wave, const wave_set *stopped, uint8_t *rays)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    uint8_t *next = rays;
    for (size_t word = 0; word < WAVE_WORDS; word++) {
        for (uint32_t bits = stopped->words[word]; bits != 0; bits &= bits - 1) {
            const size_t ray = word * WAVE_WORD_BITS + lanes_first(bits);
            const float *normal = STEP3_PLANE_FIELD(hulls, wave->walkers.planes[ray], float, planes);
            wave->strikes.normals.x[ray] = normal[0];
            wave->strikes.normals.y[ray] = normal[BLOB_LANES3];
            wave->strikes.normals.z[ray] = normal[2 * BLOB_LANES3];
            wave->strikes.clearances[ray] = hulls[wave->walkers.cells[ray]].tolerance;
            *next++ = (uint8_t)ray;
        }
    }
    return (uint32_t)(next - rays);
}
