// A wavefront of 3D rays: the state that the stages of a batch pass on, and the stages that need no vectors.
//
// A single ray waits on each cell's loads, and mispredicts the branch where it stops. So in a wave every ray takes one
// step in turn, with no such branch, and the processor overlaps their waits. Where rays differ, as in the number of
// hulls that their cells have, they are sorted into lists, each with a loop of its own. Whatever is rare is left to
// cubby_raycast3(), which casts that ray again from its start.
#ifndef CUBBY_RUNTIME_SPACE3D_WAVE3_H
#define CUBBY_RUNTIME_SPACE3D_WAVE3_H

#include "runtime/core/wave.h"
#include "runtime/space3d/shortcut3.h"

enum {
    WAVE3_CACHED_HULLS = 2048, // so few stay in the cache without being fetched ahead
};

#define WAVE3_ENDS UINT32_MAX // in place of STEP3_ENDS, since one OR makes it of any exit

typedef struct wave_points3 {
    float x[WAVE_SIZE];
    float y[WAVE_SIZE];
    float z[WAVE_SIZE];
} wave_points3;

typedef struct wave3 {
    wave_points3 from;
    wave_points3 path;
    wave_points3 points; // the ends of the rays, and at last the points where they stop

    // Where each has got to: its cell, how it leaves that, and what it meets there.
    uint32_t cells[WAVE_SIZE];
    departure3 departures[WAVE_SIZE]; // with planes named from the level's first hull
    uint32_t entry_rates[WAVE_SIZE];  // the latest of its earlier departures, which only panes need
    uint32_t exits[WAVE_SIZE];
    uint32_t gates[WAVE_SIZE];
    uint32_t next_hulls[WAVE_SIZE]; // of its cell, while those are being gone through

    // What is known once it has hit.
    wave_points3 normals;
    float fractions[WAVE_SIZE];  // at first the rates
    float clearances[WAVE_SIZE]; // that must be proved; at first the tolerances

    wave_set handed_over; // to cubby_raycast3(), which answers them last
    const wave_job *job;
    uint32_t count; // a multiple of eight
} wave3;

// Starts to fetch the hull that `numbers` gives each listed ray.
LANES_INLINE void prefetch_hulls3(const cubby_level *level, const uint8_t *rays, uint32_t count,
                                  const uint32_t *numbers)
{
    for (size_t place = 0; place < count && level_hulls3_count(level) > WAVE3_CACHED_HULLS; place++) {
        const blob_hull3 *hull = &level_hulls3(level)[numbers[rays[place]]];
        lanes_prefetch(hull->planes.x);
        lanes_prefetch(hull->planes.z);
        lanes_prefetch(hull->exits);
    }
}

// These stages are in wave3.c. Each list that they take or give is of `uint8_t[WAVE_SIZE]`, with its count.

// Replaces each listed ray's hint in a column by a cell to start from. If it has none, it is handed over.
void cubbyi_launch_wave3(wave3 *wave, const uint8_t *rays, uint32_t count, uint32_t *cells);

// After a step, keeps the listed rays that are at a plain portal. It moves to `asking` those at panes or a side.
uint32_t cubbyi_route_wave3(wave3 *wave, uint8_t *rays, uint32_t count, uint8_t *asking, uint32_t *asking_count);

// Brings up to date the entry rates of the listed rays, which are about to enter their next cells.
void cubbyi_note_entries3(wave3 *wave, const uint8_t *rays, uint32_t count);

// Lists the rays that have hit, and copies the plane of each into the columns.
uint32_t cubbyi_gather_planes3(wave3 *wave, const wave_set *stopped, uint8_t *rays);

#endif
