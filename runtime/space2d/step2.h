// The steps of the fast 2D walk, which single rays, batches and the exact walk share.
//
// The fast walk works in floats, and acts only on what they show for certain. Whatever they leave in doubt goes to the
// exact walk of walk2.c. So both take a ray through the same cells to the same edge, and since both then work out the
// hit with strike_edge2(), they give the same bits.
#ifndef CUBBY_RUNTIME_SPACE2D_STEP2_H
#define CUBBY_RUNTIME_SPACE2D_STEP2_H

#include "runtime/core/vector/lanes.h"
#include "runtime/space2d/cast2.h"

// Between these lengths, no product in the fast walk overflows or vanishes.
#define STEP2_SHORTEST_RAY 1e-18F
#define STEP2_LONGEST_RAY 0x1p60F
// More than the shortest ray times the width of the frame, so that nothing is sure of such a ray.
#define STEP2_LEAST_ERROR 1e-11F

enum {
    EVERY_EDGE2 = (1 << BLOB_CELL2_EDGES) - 1,
};

// A bit for each edge that a point is surely on that side of.
typedef struct edge_sides2 {
    uint32_t within; // inside it or on it
    uint32_t clear;  // inside it and not on it
    uint32_t beyond;
} edge_sides2;

// Why a walk halts, other than for its edge's crossing code. Modulo 128 these are no such codes either.
enum {
    CROSSING2_SHORT = BLOB_CROSSING_OUT - 1,  // the ray ends before the edge
    CROSSING2_UNSURE = 128 + CROSSING2_SHORT, // floats do not show its way
    CROSSING2_LOST = 256 + CROSSING2_SHORT,   // floats do not show that it starts in its cell
};

// What becomes of a ray that reaches an edge. The low half is the `material` and `hit` of a cubby_hit2, as they lie in
// memory.
enum {
    FATE2_MATERIAL = 0xFF,
    FATE2_STOPS = 0x100,
    FATE2_PASSES = 0x10000,
    FATE2_LEAVES = 0x20000,  // the extent, as a miss
    FATE2_UNKNOWN = 0x40000, // until the edge's walls and gates are looked up
    FATE2_THIN = 0x80000,    // it stops at a thin wall, and its point must keep to its own side
};

// The fate that an exit's crossing code tells.
LANES_INLINE uint32_t read_fate2(uint32_t crossing, cubby_mask mask)
{
    const uint32_t material = crossing - BLOB_CROSSING_MATERIAL;
    if (material < BLOB_MOST_MATERIALS) {
        return ((mask >> material) & 1U) != 0 ? FATE2_STOPS | material : FATE2_PASSES;
    }
    return crossing == BLOB_CROSSING_OUT ? FATE2_LEAVES : crossing == BLOB_CROSSING_FREE ? FATE2_PASSES : FATE2_UNKNOWN;
}

typedef struct known_fate2 {
    uint32_t fate;
    uint32_t gate; // that stops the ray, or CUBBY_NONE
} known_fate2;

// The fate at any edge, which is never FATE2_UNKNOWN.
known_fate2 cubbyi_look_up_fate2(const cubby_level *level, uint32_t cell, uint32_t edge, const cubby_filter *filter);

// The cell in which the fast walk may start a ray. CUBBY_NONE if it
// may not: in a solid, on the border of cells with no hint to choose one, or outside the extent.
uint32_t cubbyi_locate_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);

// The same, but quicker. Only for a level that runs the foremost set of instructions.
uint32_t cubbyi_search_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);

// Answers a ray that the fast walk has brought as far as `cell`, or could not start if that is CUBBY_NONE.
cubby_hit2 cubbyi_take_over_ray2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter,
                                 uint32_t cell);

#define lanes2 LANES_NAME(lanes2)
#define lines2 LANES_NAME(lines2)
#define strikes2 LANES_NAME(strikes2)
#define splat_point2 LANES_NAME(splat_point2)
#define load_splat_point2 LANES_NAME(load_splat_point2)
#define splat_vertex2 LANES_NAME(splat_vertex2)
#define front_point2 LANES_NAME(front_point2)
#define subtract_points2 LANES_NAME(subtract_points2)
#define dot_points2 LANES_NAME(dot_points2)
#define cross_points2 LANES_NAME(cross_points2)
#define aim_lines2 LANES_NAME(aim_lines2)
#define is_astride2 LANES_NAME(is_astride2)
#define measure_depth2 LANES_NAME(measure_depth2)
#define judge_exit2 LANES_NAME(judge_exit2)
#define clamp_lanes2 LANES_NAME(clamp_lanes2)
#define strike_edge2 LANES_NAME(strike_edge2)
#define is_slanted2 LANES_NAME(is_slanted2)
#define lift_off_edge2 LANES_NAME(lift_off_edge2)
#define LANES_KERNEL "runtime/space2d/step2_kernel.h"
#include "runtime/core/vector/each_set.h"

#define load_vertices2 LANES_NAME(load_vertices2)
#define measure_depths2 LANES_NAME(measure_depths2)
#define test_edges2 LANES_NAME(test_edges2)
#define surely_holds2 LANES_NAME(surely_holds2)
#define LANES_KERNEL "runtime/space2d/inside2_kernel.h"
#include "runtime/core/vector/each_set.h" // NOLINT(readability-duplicate-include)

#endif
