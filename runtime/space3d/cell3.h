// The true shape of 3D cells, in double precision: products of the blob's floats lose next to nothing there.
#ifndef CUBBY_RUNTIME_SPACE3D_CELL3_H
#define CUBBY_RUNTIME_SPACE3D_CELL3_H

#include "runtime/core/blocking.h"
#include "runtime/core/triple.h"

// Of unit length, or zero. Adding zero turns a negative zero positive, as the normals of hits must be.
static inline triple cell3_direction(triple v)
{
    return triple_add((triple){0, 0, 0}, triple_unit_quick(v));
}

static inline bool point3_is_finite(cubby_vec3 point)
{
    return point.x * 0 + point.y * 0 + point.z * 0 == 0;
}

// The triangles of a cell's sides follow one another; opening checks it.
static inline blob_range cell3_triangles(const cubby_level *level, uint32_t cell)
{
    const blob_range sides = level_cells3(level)[cell].sides;
    if (sides.count == 0) {
        return (blob_range){0, 0};
    }
    const blob_range first = level_sides3_at(level, sides.first).triangles;
    const blob_range last = level_sides3_at(level, sides.first + sides.count - 1).triangles;
    return (blob_range){first.first, last.first + last.count - first.first};
}

// The share of a cell's tolerance within which a point is taken to be exactly on its surface.
#define CELL3_NOISE 0x1p-20

// A triangle with a point moved to the origin.
typedef struct triangle3_view {
    triple corners[3];
    triple normal; // of unit length, into the cell
    double height; // of the point above the plane
} triangle3_view;

void cubbyi_view_triangle3(const cubby_level *level, uint32_t triangle, triple point, triangle3_view *view);

// The distance from the point to the triangle, or `limit` if that is less.
double cubbyi_triangle3_distance(const triangle3_view *view, double limit);

// The distance from a point to a cell's surface, negative outside. It is cut off at a few tolerances either way.
// `away` gets the normal of the nearest triangle, or zero if none is so near.
double cubbyi_cell3_depth(const cubby_level *level, uint32_t cell, triple point, triple *away);

// What a cell says of a point.
typedef enum cell3_hold {
    CELL3_MISSES,
    CELL3_NEARLY_HOLDS, // the point is outside, but within the tolerance
    CELL3_TOUCHES,      // it is exactly on the surface
    CELL3_BARELY_HOLDS, // it is inside, but within the tolerance
    CELL3_HOLDS,
} cell3_hold;

// Asks the hulls, and the true triangles only near the surface.
cell3_hold cubbyi_test_cell3(const cubby_level *level, uint32_t cell, triple point);

// The same by its hulls alone, which say CELL3_TOUCHES wherever they cannot tell.
cell3_hold cubbyi_test_hulls3(const cubby_level *level, uint32_t cell, const cubby_vec3 *point);

// The `candidates3` of a point's bucket, and in `margins` the point's own.
blob_range cubbyi_find_candidates3(const cubby_level *level, const cubby_vec3 *point, uint32_t *margins);

// The cell that holds a finite point: `hint` if it does. Of those that the point is on the surface of, it takes one
// that the filter lets in, and then the one that `heading` leads into. The filter may be NULL.
uint32_t cubbyi_locate3(const cubby_level *level, cubby_vec3 point, uint32_t hint, const query_filter *filter,
                        triple heading);

// What stops a query that leaves by a side: a wall, what stands on a portal, or what fills the cell beyond.
query_blocker cubbyi_find_side_blocker3(const cubby_level *level, const blob_side3 *side, const query_filter *filter);

#endif
