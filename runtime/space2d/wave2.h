// A wavefront of 2D rays: the state that the stages of a batch pass on, and the stages that need no vectors.
//
// A single ray waits on each cell's loads, and mispredicts the branch where it stops. So in a wave every ray takes one
// step in turn, with no such branch, and the processor overlaps their waits. All that is done once for a ray, before
// and after the walk, is done for eight at a time, so the rays are kept in columns.
#ifndef CUBBY_RUNTIME_SPACE2D_WAVE2_H
#define CUBBY_RUNTIME_SPACE2D_WAVE2_H

#include "runtime/core/wave.h"
#include "runtime/space2d/step2.h"

enum {
    WAVE2_CACHED_CELLS = 4096, // so few stay in the cache without being fetched ahead
    WAVE2_CROSSINGS = BLOB_CROSSING_LOOK_UP + 1,
};

typedef struct wave_points2 {
    float x[WAVE_SIZE];
    float y[WAVE_SIZE];
} wave_points2;

typedef struct wave2 {
    // The rays, and their lines2.
    wave_points2 from;
    wave_points2 to;
    wave_points2 path;
    float left[WAVE_SIZE];
    float right[WAVE_SIZE];
    float end[WAVE_SIZE];

    // Where each has got to: its cell, the edge that it leaves by, and that edge's exit, with the high bits set if
    // there is a doubt.
    uint32_t cells[WAVE_SIZE];
    uint32_t exits[WAVE_SIZE];
    uint8_t edges[WAVE_SIZE];

    // What is known once it has halted.
    wave_points2 edge_start;
    wave_points2 edge_end;
    uint32_t fates[WAVE_SIZE];
    uint32_t gates[WAVE_SIZE];
    uint32_t is_short[WAVE_SIZE]; // all bits set if the ray ends before that edge

    wave_set moving;      // in this round
    wave_set handed_over; // to the exact walk, which answers them last
    const wave_job *job;
    uint32_t count; // a multiple of eight
    uint32_t crossing_fates[WAVE2_CROSSINGS];
} wave2;

// Opening has checked that no other crossing codes occur.
static inline void begin_waves2(wave2 *wave, const wave_job *job)
{
    const cubby_mask mask = resolve_filter(job->level, job->filter).mask;
    wave->job = job;
    for (uint32_t crossing = 0; crossing <= level_materials_count(job->level); crossing++) {
        wave->crossing_fates[crossing] = read_fate2(crossing, mask);
    }
    wave->crossing_fates[BLOB_CROSSING_OUT] = FATE2_LEAVES;
    wave->crossing_fates[BLOB_CROSSING_LOOK_UP] = FATE2_UNKNOWN;
}

// Takes a ray that has no start out of the wave, and leaves harmless values in its lane.
static inline void drop_from_wave2(wave2 *wave, uint32_t ray)
{
    wave_remove(&wave->moving, ray);
    wave_add(&wave->handed_over, ray);
    wave->cells[ray] = CUBBY_NONE;
    wave->is_short[ray] = 0;
    wave->edge_start.x[ray] = 0;
    wave->edge_start.y[ray] = 0;
    wave->edge_end.x[ray] = 1;
    wave->edge_end.y[ray] = 0;
    wave->fates[ray] = FATE2_LEAVES;
}

// Copies the edge at which each moving ray has halted into the columns.
LANES_INLINE void gather_edges2(wave2 *wave, const uint8_t *rays, uint32_t count)
{
    const blob_cell2 *cells = level_cells2(wave->job->level);
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const blob_cell2 *cell = &cells[wave->cells[ray]];
        const size_t edge = wave->edges[ray];
        const size_t next = (edge + 1) % BLOB_CELL2_EDGES;
        wave->edge_start.x[ray] = cell->x[edge];
        wave->edge_start.y[ray] = cell->y[edge];
        wave->edge_end.x[ray] = cell->x[next];
        wave->edge_end.y[ray] = cell->y[next];
        wave->fates[ray] = wave->crossing_fates[blob_exit2_crossing(cell->exits[edge])];
    }
}

// Of the rays that surely reach an edge which may let them pass, lists those that do pass, each with its next cell.
LANES_INLINE uint32_t pass_edges2(wave2 *wave, uint8_t *rays)
{
    const cubby_level *level = wave->job->level;
    const uint32_t count = wave_list(&wave->moving, rays);
    uint32_t passed = 0;
    for (uint32_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        const uint32_t cell = wave->cells[ray];
        if (wave->fates[ray] == FATE2_UNKNOWN) {
            const known_fate2 known = cubbyi_look_up_fate2(level, cell, wave->edges[ray], wave->job->filter);
            wave->fates[ray] = known.fate;
            wave->gates[ray] = known.gate;
        }
        if (wave->fates[ray] == FATE2_PASSES) {
            wave->exits[ray] = blob_exit2_cell(level_cells2(level)[cell].exits[wave->edges[ray]]);
            rays[passed++] = ray;
        } else {
            wave_remove(&wave->moving, ray);
        }
    }
    return passed;
}

// Leaves every ray to the exact walk, from its start.
static inline void abandon_wave2(wave2 *wave)
{
    for (uint32_t ray = 0; ray < wave->count; ray++) {
        drop_from_wave2(wave, ray);
    }
}

LANES_INLINE void write_sights2(const wave2 *wave)
{
    bool *is_clear = wave->job->is_clear + wave->job->first;
    const uint32_t count = wave->count;
    for (uint32_t ray = 0; ray < count; ray++) {
        is_clear[ray] = (wave->fates[ray] & ~wave->is_short[ray] & FATE2_STOPS) == 0;
    }
}

#endif
