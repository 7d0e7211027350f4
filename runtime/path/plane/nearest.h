// Where a body fits in 2D: at a point, or as near to it as can be.
#ifndef CUBBY_RUNTIME_PATH_PLANE_NEAREST_H
#define CUBBY_RUNTIME_PATH_PLANE_NEAREST_H

#include "runtime/path/plane/walls.h"

// A free cell that holds a point, given any that does, or CUBBY_NONE. A point on a boundary is in several.
uint32_t cubbyi_find_free_cell_at(const plane_query *query, cubby_vec2 point, uint32_t cell);

// The free cell of the extent that holds a point where the agent fits, or CUBBY_NONE. On a boundary, `hint` decides.
uint32_t cubbyi_admit_point(plane_query *query, cubby_vec2 point, uint32_t hint);

// Whether a point of a free cell will do. It may use all of the query but its walls and its `queue`. NULL for the
// point asks whether any of the cell might.
typedef bool plane_accepting(plane_query *query, const cubby_vec2 *point, uint32_t cell);

typedef struct plane_nearest {
    cubby_vec2 target;
    cubby_spot2 spot;         // the best so far; its distance limits the search
    bool keeps_to_open_edges; // it looks through no wall
    plane_accepting *accepts; // or NULL
} plane_nearest;

static inline plane_nearest plane_begin_nearest(cubby_vec2 target, float reach)
{
    const plane_nearest nearest = {target, {target, CUBBY_NONE, reach, CUBBY_NONE, false, 0, 0, {0, 0}}, false, NULL};
    return nearest;
}

// The cell that holds the point of the extent that is nearest to a finite one, or CUBBY_NONE in a damaged level.
uint32_t cubbyi_locate_in_extent(const cubby_level *level, cubby_vec2 point, uint32_t hint);

// Improves the spot, looking outward from that cell.
void cubbyi_find_nearest_free(plane_query *query, uint32_t cell, plane_nearest *nearest);

#endif
