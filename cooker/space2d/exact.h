// Exact predicates on the snapping grid. A step is a sixteenth of a pixel, and coordinates stay within 2^26 steps, so a
// cross product fits 64 bits and a product of two of them fits 128.
#ifndef CUBBY_COOKER_SPACE2D_EXACT_H
#define CUBBY_COOKER_SPACE2D_EXACT_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"
#include "formats/space2d.h"

typedef struct plane_point {
    int32_t x;
    int32_t y;
} plane_point;

typedef struct plane_segment {
    plane_point from;
    plane_point to;
    uint32_t tag; // what it stands for, to whoever made it
} plane_segment;

typedef COOK_ARRAY(plane_point) plane_points;
typedef COOK_ARRAY(plane_segment) plane_segments;

static inline bool plane_equal(plane_point a, plane_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline plane_point plane_subtract(plane_point a, plane_point b)
{
    return (plane_point){a.x - b.x, a.y - b.y};
}

static inline int64_t plane_cross(plane_point a, plane_point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t plane_dot(plane_point a, plane_point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

// Positive when c is on the inner side of an edge from a to b: to its right, on a screen with y down.
static inline int64_t plane_orient(plane_point a, plane_point b, plane_point c)
{
    return plane_cross(plane_subtract(b, a), plane_subtract(c, a));
}

static inline int64_t plane_distance_squared(plane_point a, plane_point b)
{
    return plane_dot(plane_subtract(b, a), plane_subtract(b, a));
}

static inline double plane_distance(plane_point a, plane_point b)
{
    return sqrt((double)plane_distance_squared(a, b));
}

// Whether the way from a by b to c is one straight line, with no turning back.
static inline bool plane_is_straight(plane_point a, plane_point b, plane_point c)
{
    return plane_orient(a, b, c) == 0 && plane_dot(plane_subtract(b, a), plane_subtract(c, b)) > 0;
}

static inline bool plane_is_slanted(plane_point a, plane_point b)
{
    return a.x != b.x && a.y != b.y;
}

// The nearest step. Halves go up, so that moving a level by whole steps does not change its shape.
static inline int32_t plane_round(double steps)
{
    return (int32_t)floor(steps + 0.5);
}

static inline plane_point plane_snap(cook_vec2 pixels)
{
    return (plane_point){plane_round(pixels.x * BLOB_STEPS_PER_PIXEL), plane_round(pixels.y * BLOB_STEPS_PER_PIXEL)};
}

static inline float plane_pixels(int32_t steps)
{
    return (float)steps / BLOB_STEPS_PER_PIXEL;
}

// The shortest step between points of the grid that lie exactly on a line, and how many of them make up `run`.
static inline plane_point plane_lattice_step(plane_point run, int32_t *count)
{
    int32_t larger = run.x < 0 ? -run.x : run.x;
    int32_t smaller = run.y < 0 ? -run.y : run.y;
    while (smaller != 0) {
        const int32_t rest = larger % smaller;
        larger = smaller;
        smaller = rest;
    }
    *count = larger;
    return (plane_point){run.x / larger, run.y / larger};
}

// Narrows a range of fractions to where a quantity, going evenly from `start` to `end`, is between 0 and `limit`.
static inline void plane_narrow_range(double *range, double start, double end, double limit)
{
    if (start == end) {
        range[1] = start >= 0 && start <= limit ? range[1] : -1;
        return;
    }
    const double enters = ((start < end ? 0 : limit) - start) / (end - start);
    const double leaves = ((start < end ? limit : 0) - start) / (end - start);
    range[0] = enters > range[0] ? enters : range[0];
    range[1] = leaves < range[1] ? leaves : range[1];
}

// Distinct for distinct points, and in Morton order, so that sorting by it keeps neighbours together.
uint64_t cook_point_key(plane_point point);

// The distinct ends of some segments, in the order of their keys. If `numbers` is not NULL, it receives the index of
// each segment's start and end.
plane_points cook_distinct_ends(cook_context *cook, const plane_segment *segments, size_t count, uint32_t *numbers);

// Whether d is strictly inside the circle through a, b and c, which must have a positive orientation.
bool cook_in_circle(plane_point a, plane_point b, plane_point c, plane_point d);

// Whether two segments cross at a point inside both, and if so the nearest step to it.
bool cook_find_crossing(const plane_segment *first, const plane_segment *second, plane_point *crossing);

// Whether any point of a segment rounds to `point`.
bool cook_passes_through(const plane_segment *segment, plane_point point);

#endif
