// A wavefront of 3D rays: the state that the stages of a batch pass on, and the stages that need no vectors.
//
// A single ray waits on each cell's loads, and mispredicts the branch where it stops. So in a wave every ray takes one
// step in turn, with no such branch, and the processor overlaps their waits. Where rays differ, as in the number of
// hulls that their cells have, they are sorted into lists, each with a loop of its own. Whatever is rare is left to
// cubby_raycast3(), which casts that ray again from its start. With AVX-512, wide3.c does the walking.
#ifndef CUBBY_RUNTIME_SPACE3D_WAVE3_H
#define CUBBY_RUNTIME_SPACE3D_WAVE3_H

#include "runtime/core/wave.h"
#include "runtime/space3d/shortcut3.h"

#include <stdalign.h>

enum {
    WAVE3_CACHED_HULLS = 2048,   // so few stay in the cache without being fetched ahead
    WAVE3_ROOM = WAVE_SIZE + 16, // of a column, since packing writes whole vectors
};

#define WAVE3_ENDS UINT32_MAX // in place of STEP3_ENDS, since one OR makes it of any exit

typedef struct wave_points3 {
    float x[WAVE3_ROOM];
    float y[WAVE3_ROOM];
    float z[WAVE3_ROOM];
} wave_points3;

// The rays as they walk. Before and after the walk, a ray's place here is its number.
typedef struct walkers3 {
    wave_points3 from;
    wave_points3 path;
    uint32_t numbers[WAVE3_ROOM];

    // Where each has got to: its cell, the two halves of its departure3 from that, and what it meets there.
    uint32_t cells[WAVE3_ROOM];
    uint32_t rates[WAVE3_ROOM];
    uint32_t planes[WAVE3_ROOM]; // named from the level's first hull
    uint32_t exits[WAVE3_ROOM];
    uint32_t entry_rates[WAVE3_ROOM]; // the latest of its earlier departures
    uint32_t next_hulls[WAVE3_ROOM];  // of its cell, while those are being gone through
} walkers3;

// Where the AVX-512 walk has left a ray.
typedef struct wide_halt3 {
    uint32_t cell;
    uint32_t rate;
    uint32_t plane;
    uint32_t exit;
} wide_halt3;

// What is known after the walk, of the rays that have hit.
typedef struct wave_strikes3 {
    wave_points3 normals;
    float fractions[WAVE_SIZE];
    float clearances[WAVE_SIZE]; // that must be proved; at first the tolerances
} wave_strikes3;

typedef struct wave3 {
    alignas(BLOB_ALIGNMENT) walkers3 walkers;
    wave_points3 starts;
    wave_points3 points; // the ends of the rays, and at last the points where they stop

    uint32_t gates[WAVE_SIZE];
    union {
        wide_halt3 halts[WAVE_SIZE + 1]; // by number; a lane with no ray writes to the last
        wave_strikes3 strikes;
    };

    wave_set handed_over; // to cubby_raycast3(), which answers them last
    const wave_job *job;
    uint32_t count; // a multiple of eight
} wave3;

// A long batch streams through memory in bursts, which the processor does not foresee. This starts to fetch eight rays
// of the next wave.
LANES_INLINE void prefetch_next_rays3(const wave_job *job, size_t first)
{
    const size_t next = job->first + first + WAVE_SIZE;
    if (job->rays == NULL || next + LANES_COUNT > job->count) {
        return;
    }
    for (size_t byte = 0; byte < LANES_COUNT * sizeof(cubby_ray3); byte += BLOB_ALIGNMENT) {
        lanes_prefetch((const char *)((const cubby_ray3 *)job->rays + next) + byte);
    }
}

LANES_INLINE void prefetch_hull3(const blob_hull3 *hull)
{
    lanes_prefetch(hull->planes.x);
    lanes_prefetch(hull->planes.z);
    lanes_prefetch(hull->exits);
}

// Starts to fetch the hull that `numbers` gives each listed ray.
LANES_INLINE void prefetch_hulls3(const cubby_level *level, const uint8_t *rays, uint32_t count,
                                  const uint32_t *numbers)
{
    for (size_t place = 0; place < count && level_hulls3_count(level) > WAVE3_CACHED_HULLS; place++) {
        prefetch_hull3(&level_hulls3(level)[numbers[rays[place]]]);
    }
}

// Takes each `asking` ray through the panes, or past the side, that it has met. Adds those that pass to the list
// `going`, and returns its new count.
uint32_t cubbyi_ask_wave3(wave3 *wave, uint8_t *asking, uint32_t count, uint8_t *going, uint32_t going_count);

// Walks every ray from the cell that is its exit, until it has met something other than an open portal. It needs
// AVX-512.
void cubbyi_walk_wide3(wave3 *wave);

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
