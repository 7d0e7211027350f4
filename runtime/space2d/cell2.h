// Reading the cells of a 2D level. Opening checks that exits are mutual, but not that cells are convex, so a walk
// over them must still count its steps.
#ifndef CUBBY_RUNTIME_SPACE2D_CELL2_H
#define CUBBY_RUNTIME_SPACE2D_CELL2_H

#include "runtime/core/blocking.h"

#include <math.h>

static inline const blob_cell2_style *cell2_style(const cubby_level *level, uint32_t cell)
{
    return &level_cell2_styles(level)[level_cell2_style_indices(level)[cell]];
}

static inline const blob_contents *cell2_contents(const cubby_level *level, uint32_t cell)
{
    return &level_contents(level)[cell2_style(level, cell)->contents];
}

static inline bool cell2_is_outside(const cubby_level *level, uint32_t cell)
{
    return (cell2_contents(level, cell)->flags & BLOB_CONTENTS_OUTSIDE) != 0;
}

static inline bool cell2_blocks(const cubby_level *level, uint32_t cell, const query_filter *filter)
{
    return contents_block(level, cell2_style(level, cell)->contents, filter);
}

// Thanks to the padding, `edge + 1` is always the end of `edge`.
static inline cubby_vec2 cell2_vertex(const blob_cell2 *cell, uint32_t vertex)
{
    return (cubby_vec2){cell->x[vertex % BLOB_CELL2_EDGES], cell->y[vertex % BLOB_CELL2_EDGES]};
}

// The edge of the cell beyond `edge` that leads back: the one that starts where `edge` ends.
static inline uint32_t cell2_twin_edge(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const blob_cell2 *here = &level_cells2(level)[cell];
    const blob_cell2 *beyond = &level_cells2(level)[blob_exit2_cell(here->exits[edge])];
    const cubby_vec2 end = cell2_vertex(here, edge + 1);
    uint32_t twin = 0;
    while (twin + 1 < BLOB_CELL2_EDGES && (beyond->x[twin] != end.x || beyond->y[twin] != end.y)) {
        twin++;
    }
    return twin;
}

// What stops a query that leaves a free cell by an edge: a wall on the edge, or the cell beyond. The frame does not.
query_blocker cubbyi_find_edge_blocker2(const cubby_level *level, uint32_t cell, uint32_t edge,
                                        const query_filter *filter);

static inline bool cell2_edge_blocks(const cubby_level *level, uint32_t cell, uint32_t edge, const query_filter *filter)
{
    const uint32_t crossing = blob_exit2_crossing(level_cells2(level)[cell].exits[edge]);
    if (crossing == BLOB_CROSSING_FREE) {
        return false;
    }
    if (crossing < BLOB_CROSSING_OUT) {
        return ((filter->mask >> (crossing - BLOB_CROSSING_MATERIAL)) & 1U) != 0;
    }
    return cubbyi_find_edge_blocker2(level, cell, edge, filter).blocks;
}

int cubbyi_orient_slowly2(cubby_vec2 a, cubby_vec2 b, cubby_vec2 c);

// The exact sign of cross(b - a, c - a), for any finite floats: positive when c is on the inner side of a cell's edge
// from a to b.
static inline int cubbyi_orient2(cubby_vec2 a, cubby_vec2 b, cubby_vec2 c)
{
    const double left = ((double)b.x - a.x) * ((double)c.y - a.y);
    const double right = ((double)b.y - a.y) * ((double)c.x - a.x);
    if (fabs(left - right) >= (fabs(left) + fabs(right)) * 0x1p-50) {
        return (left > right) - (left < right);
    }
    return cubbyi_orient_slowly2(a, b, c);
}

// Of the edges with a bit in `doubts`, those that a finite point is beyond, exactly.
uint32_t cubbyi_find_edges_passed2(const blob_cell2 *cell, cubby_vec2 point, uint32_t doubts);

// Whether a finite point is inside a cell or on its boundary, exactly.
bool cubbyi_cell2_holds(const blob_cell2 *cell, cubby_vec2 point);

// Moves a point that rounding has left just outside a cell into it. One that is inside stays where it is.
cubby_vec2 cubbyi_settle_in_cell2(const blob_cell2 *cell, cubby_vec2 point);

#endif
