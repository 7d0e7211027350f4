// Turning around a vertex of the 2D cells, and choosing a cell for a point that several share.
#ifndef CUBBY_RUNTIME_SPACE2D_CORNER2_H
#define CUBBY_RUNTIME_SPACE2D_CORNER2_H

#include "runtime/space2d/cell2.h"

// A cell, and one of its vertices.
typedef struct corner2 {
    uint32_t cell; // CUBBY_NONE past the frame
    uint32_t vertex;
} corner2;

static inline bool same_point2(cubby_vec2 a, cubby_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool is_finite2(cubby_vec2 point)
{
    return point.x - point.x == 0 && point.y - point.y == 0;
}

static inline bool is_in_frame2(cubby_vec2 point)
{
    return fabsf(point.x) < BLOB_FRAME_LIMIT && fabsf(point.y) < BLOB_FRAME_LIMIT;
}

static inline bool border_blocks2(const cubby_level *level, const query_filter *filter)
{
    return (level_level(level)->flags & BLOB_LEVEL_CLOSED_BORDER) != 0 &&
           ((filter->mask >> BLOB_MATERIAL_WALL) & 1U) != 0;
}

typedef struct location2 {
    uint32_t cell;
    bool is_clear; // the point is surely not on the cell's boundary
} location2;

// As cubby_locate2().
location2 cubbyi_locate2(const cubby_level *level, cubby_vec2 point, uint32_t hint);

// The edge that starts at a corner, or with `is_backward` the one that ends there.
uint32_t cubbyi_corner_edge2(const cubby_level *level, corner2 corner, bool is_backward);

// The corner at the same point, in the cell beyond that edge.
corner2 cubbyi_turn_corner2(const cubby_level *level, corner2 corner, bool is_backward);

// Where on a cell's boundary a point lies.
typedef struct contact2 {
    uint32_t cell;
    uint32_t vertex; // the vertex that it is, or CUBBY_NONE
    uint32_t edge;   // the edge that it lies inside, or CUBBY_NONE
} contact2;

contact2 cubbyi_find_contact2(const cubby_level *level, uint32_t cell, cubby_vec2 point);

// Of the cells that hold a point, given one, the best to stand in: one on top of a platform, else a free one.
uint32_t cubbyi_choose_footing2(const cubby_level *level, uint32_t cell, cubby_vec2 point, const query_filter *filter,
                                bool *is_on_platform);

#endif
