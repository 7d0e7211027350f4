// The true shape of 3D cells, in double precision: products of the blob's floats lose next to nothing there.
#ifndef CUBBY_RUNTIME_SPACE3D_CELL3_H
#define CUBBY_RUNTIME_SPACE3D_CELL3_H

#include "runtime/core/blocking.h"

#include <math.h>

typedef struct wide3 {
    double x;
    double y;
    double z;
} wide3;

static inline wide3 wide3_load(const float position[3])
{
    return (wide3){position[0], position[1], position[2]};
}

static inline wide3 wide3_from(cubby_vec3 point)
{
    return (wide3){point.x, point.y, point.z};
}

// Without `volatile`, GCC 12's vectorizer drops the rounding of a point that is widened again.
static inline cubby_vec3 wide3_round(wide3 point)
{
    const volatile float x = (float)point.x;
    const volatile float y = (float)point.y;
    return (cubby_vec3){x, y, (float)point.z};
}

static inline wide3 wide3_subtract(wide3 a, wide3 b)
{
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wide3 wide3_advance(wide3 from, wide3 direction, double amount)
{
    return (wide3){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline double wide3_dot(wide3 a, wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wide3 wide3_cross(wide3 a, wide3 b)
{
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero stays zero.
static inline wide3 wide3_normalize(wide3 a)
{
    const double length = sqrt(wide3_dot(a, a));
    return wide3_advance((wide3){0, 0, 0}, a, length > 0 ? 1 / length : 0);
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
    const blob_range first = level_sides3(level)[sides.first].triangles;
    const blob_range last = level_sides3(level)[sides.first + sides.count - 1].triangles;
    return (blob_range){first.first, last.first + last.count - first.first};
}

// The vector kernels add in the same order.
static inline float planes3_height(const blob_planes3 *planes, uint32_t lane, cubby_vec3 point)
{
    return (planes->x[lane] * point.x + planes->y[lane] * point.y) + (planes->z[lane] * point.z - planes->offset[lane]);
}

// Bit n is set unless the point is at least `height` above plane n.
uint32_t cubbyi_planes3_below(const blob_planes3 *planes, cubby_vec3 point, float height);

// From a bit for each plane of a hull's folds that a point is below, the first bit of each fold that it is beyond.
static inline uint32_t hull3_folds_crossed(uint32_t below)
{
    return below & below >> 1 & 0x55U;
}

// The share of a cell's tolerance within which a point is taken to be exactly on its surface.
#define CELL3_NOISE 0x1p-20

// A triangle with a point moved to the origin.
typedef struct triangle3_view {
    wide3 corners[3];
    wide3 normal;  // of unit length, into the cell
    double height; // of the point above the plane
} triangle3_view;

void cubbyi_view_triangle3(const cubby_level *level, uint32_t triangle, wide3 point, triangle3_view *view);

// The distance from the point to the triangle, or `limit` if that is less.
double cubbyi_triangle3_distance(const triangle3_view *view, double limit);

// The distance from a point to a cell's surface, negative outside. It is cut off at a few tolerances either way.
double cubbyi_cell3_depth(const cubby_level *level, uint32_t cell, wide3 point);

// The `candidates3` of a point's bucket, and in `margins` the point's own.
blob_range cubbyi_find_candidates3(const cubby_level *level, cubby_vec3 point, uint32_t *margins);

// The cell that holds a finite point: `hint` if it does. Of those that the point is on the surface of, it takes one
// that the filter lets in, and then the one that `heading` leads into. The filter may be NULL.
uint32_t cubbyi_locate3(const cubby_level *level, cubby_vec3 point, uint32_t hint, const query_filter *filter,
                        wide3 heading);

// What stops a query that leaves by a side: a wall, what stands on a link, or what fills the cell beyond.
query_blocker cubbyi_find_side_blocker3(const cubby_level *level, const blob_side3 *side, const query_filter *filter);

#endif
