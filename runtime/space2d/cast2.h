// A 2D ray in flight. The vector kernels take it as far as floats are sure of the way; the routines here, which all
// kernels share, decide the rest exactly.
#ifndef CUBBY_RUNTIME_SPACE2D_CAST2_H
#define CUBBY_RUNTIME_SPACE2D_CAST2_H

#include "runtime/space2d/corner2.h"

#include "cubby/ray.h"

typedef struct cast2 {
    const cubby_level *level;
    const query_filter *filter;
    const cubby_ray2 *ray;
    cubby_hit2 *hit; // where the answer goes
} cast2;

// Finishes a ray that has come to a free cell, or starts in or on it. With `is_side_open`, a start on a thin wall or
// between solids may leave on any side, and not only on that cell's.
void cubbyi_walk_exactly2(const cast2 *cast, uint32_t cell, bool is_side_open);

// Answers any ray at all, from its start.
cubby_hit2 cubbyi_cast_from_anywhere2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);

// Whether a ray that crosses an edge meets nothing more, since the extent is convex. It is then a miss with no cell:
// those out there are long and thin, and finding the one that holds its end would cost more than the whole ray.
static inline bool edge_leaves_extent2(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const uint32_t exit = level_cells2(level)[cell].exits[edge];
    return exit == BLOB_NONE || (cell2_is_outside(level, blob_exit2_cell(exit)) && !cell2_is_outside(level, cell));
}

// These write the answer.
void cubbyi_stop_at_edge2(const cast2 *cast, uint32_t cell, uint32_t edge, query_blocker blocker);
void cubbyi_stop_at_vertex2(const cast2 *cast, corner2 corner, cubby_vec2 normal, query_blocker blocker);
void cubbyi_stop_at_start2(const cast2 *cast, uint32_t cell, cubby_status status);

// The unit normal of an edge, into its cell.
cubby_vec2 cubbyi_edge_normal2(const blob_cell2 *cell, uint32_t edge);

// These give every field. Otherwise GCC builds the record on the stack and copies it, which stalls the processor.
static inline cubby_hit2 make_hit2(cubby_vec2 point, cubby_vec2 normal, float fraction, uint32_t cell, uint32_t gate,
                                   uint8_t material)
{
    return (cubby_hit2){point, normal, fraction, cell, gate, CUBBY_NONE, material, true, false, CUBBY_OK, 0};
}

static inline cubby_hit2 make_miss2(cubby_vec2 point, uint32_t cell)
{
    return (cubby_hit2){{point.x, point.y}, {0, 0}, 1, cell, CUBBY_NONE, CUBBY_NONE, 0, false, false, CUBBY_OK, 0};
}

#endif
