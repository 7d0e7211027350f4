// Convex polygons in space: floors, portals, and what is left of them for an agent.
#ifndef CUBBY_RUNTIME_PATH_SPACE_POLYGON_H
#define CUBBY_RUNTIME_PATH_SPACE_POLYGON_H

#include "runtime/core/sections.h"
#include "runtime/shape/sweep/separation.h"

enum {
    POLYGON_MOST_CORNERS = 20,
    POLYGON_MOST_MERGED = 12, // which leaves room for the corners that clipping adds
};

typedef struct convex_polygon {
    uint32_t count; // below 3, it is empty
    triple corners[POLYGON_MOST_CORNERS];
} convex_polygon;

// The points p with dot(normal, p) >= offset.
typedef struct half_space {
    triple normal;
    double offset;
} half_space;

static inline double half_space_depth(const half_space *half, triple point)
{
    return triple_dot(half->normal, point) - half->offset;
}

static inline half_space half_space_through(triple normal, triple point)
{
    return (half_space){normal, triple_dot(normal, point)};
}

static inline half_space half_space_opposite(const half_space *half)
{
    return (half_space){triple_scale(half->normal, -1), -half->offset};
}

static inline uint32_t corner_after(uint32_t corner, uint32_t count)
{
    return corner + 1 == count ? 0 : corner + 1;
}

// The point of a segment that is nearest to another, as a fraction of the segment.
static inline double nearest_fraction(triple from, triple to, triple point)
{
    const triple along = triple_subtract(to, from);
    const double ahead = triple_dot(triple_subtract(point, from), along);
    const double whole = triple_dot(along, along);
    return ahead <= 0 ? 0 : (ahead >= whole ? 1 : ahead / whole);
}

// Assignment would copy the corners that are not in use, too.
static inline void polygon_copy(convex_polygon *polygon, const convex_polygon *source)
{
    polygon->count = source->count;
    for (uint32_t i = 0; i < source->count; i++) {
        polygon->corners[i] = source->corners[i];
    }
}

static inline void polygon_from_face(convex_polygon *polygon, const wall_face *face)
{
    polygon->count = 3;
    for (int i = 0; i < 3; i++) {
        polygon->corners[i] = face->corners[i];
    }
}

wall_face cubbyi_read_wall_face(const cubby_level *level, uint32_t triangle);
void cubbyi_read_triangle_polygon(const cubby_level *level, uint32_t triangle, convex_polygon *polygon);

// Keeps the part that is in a half-space, and returns whether there is any. A full polygon loses a corner.
bool cubbyi_clip_polygon(convex_polygon *polygon, const half_space *half);

// The least and the greatest depth of the corners in a half-space.
void cubbyi_polygon_depths(const convex_polygon *polygon, const half_space *half, double depths[2]);

// The normal about which the corners run anticlockwise. Its length is twice the area.
triple cubbyi_polygon_normal(const convex_polygon *polygon);

// For each edge, the half-space that stands on it and holds the polygon. Their normals are of unit length.
void cubbyi_find_polygon_edges(const convex_polygon *polygon, triple normal, half_space *edges);

// The mean of the corners.
triple cubbyi_polygon_middle(const convex_polygon *polygon);

// Drops the corners that are within `tolerance` of a straight line, and returns whether a polygon is left.
bool cubbyi_tidy_polygon(convex_polygon *polygon, double tolerance);

// Grows a polygon by another, if they share an edge and the result is flat and convex to within `tolerance`.
bool cubbyi_merge_polygons(convex_polygon *polygon, const convex_polygon *other, double tolerance);

// The same, where the shared edge is known to start at these corners. The result keeps the order of the first polygon's
// corners, from the end of that edge on.
bool cubbyi_merge_polygons_at(convex_polygon *polygon, uint32_t corner, const convex_polygon *other,
                              uint32_t other_corner, double tolerance);

// Cuts a polygon across its longest diagonal, and puts one half in `other`.
void cubbyi_halve_polygon(convex_polygon *polygon, convex_polygon *other);

// Merges the first of some triangles into one polygon, and takes them off the range. It is empty for a sliver.
void cubbyi_take_polygon(const cubby_level *level, blob_range *triangles, double tolerance, convex_polygon *polygon);

#endif
