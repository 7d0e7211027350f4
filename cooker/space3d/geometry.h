// Planes, boxes and polygons in three dimensions.
#ifndef CUBBY_COOKER_SPACE3D_GEOMETRY_H
#define CUBBY_COOKER_SPACE3D_GEOMETRY_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"

#include <string.h>

typedef COOK_ARRAY(triple) volume_points;

typedef struct volume_plane {
    triple normal; // of unit length, or zero for a triangle of no area
    double offset;
} volume_plane;

typedef COOK_ARRAY(volume_plane) volume_planes;

typedef struct volume_box {
    triple minimum;
    triple maximum;
} volume_box;

// Adding zero turns a negative zero positive, so that equal points have equal bytes.
static inline void volume_to_floats(triple point, float position[3])
{
    const cubby_vec3 rounded = triple_to3(point);
    position[0] = rounded.x + 0.0F;
    position[1] = rounded.y + 0.0F;
    position[2] = rounded.z + 0.0F;
}

// Twice the area, along the normal.
static inline triple volume_triangle_cross(triple a, triple b, triple c)
{
    return triple_cross(triple_subtract(b, a), triple_subtract(c, a));
}

static inline volume_plane volume_plane_at(triple direction, triple point)
{
    const triple normal = triple_unit_quick(direction);
    return (volume_plane){normal, triple_dot(normal, point)};
}

static inline volume_plane volume_triangle_plane(triple a, triple b, triple c)
{
    return volume_plane_at(volume_triangle_cross(a, b, c), a);
}

// The plane that stands on an edge of a polygon, facing its inside.
static inline volume_plane volume_edge_plane(triple normal, triple from, triple to)
{
    return volume_plane_at(triple_cross(normal, triple_subtract(to, from)), from);
}

static inline volume_plane volume_flip_plane(volume_plane plane)
{
    return (volume_plane){triple_scale(plane.normal, -1), -plane.offset};
}

static inline double volume_height(volume_plane plane, triple point)
{
    return triple_dot(plane.normal, point) - plane.offset;
}

static inline volume_box volume_empty_box(void)
{
    return (volume_box){{1e30, 1e30, 1e30}, {-1e30, -1e30, -1e30}};
}

static inline volume_box volume_join_boxes(volume_box a, volume_box b)
{
    return (volume_box){{smaller_double(a.minimum.x, b.minimum.x), smaller_double(a.minimum.y, b.minimum.y),
                         smaller_double(a.minimum.z, b.minimum.z)},
                        {larger_double(a.maximum.x, b.maximum.x), larger_double(a.maximum.y, b.maximum.y),
                         larger_double(a.maximum.z, b.maximum.z)}};
}

// It is inside out if they do not meet.
static inline volume_box volume_common_box(volume_box a, volume_box b)
{
    const volume_box outer = volume_join_boxes((volume_box){a.maximum, a.minimum}, (volume_box){b.maximum, b.minimum});
    return (volume_box){outer.maximum, outer.minimum};
}

static inline volume_box volume_cover_point(volume_box box, triple point)
{
    return volume_join_boxes(box, (volume_box){point, point});
}

static inline volume_box volume_widen_box(volume_box box, double margin)
{
    const triple step = {margin, margin, margin};
    return (volume_box){triple_subtract(box.minimum, step), triple_add(box.maximum, step)};
}

static inline bool volume_boxes_meet(const volume_box *a, const volume_box *b)
{
    return a->minimum.x <= b->maximum.x && b->minimum.x <= a->maximum.x && a->minimum.y <= b->maximum.y &&
           b->minimum.y <= a->maximum.y && a->minimum.z <= b->maximum.z && b->minimum.z <= a->maximum.z;
}

static inline double volume_box_diagonal(volume_box box)
{
    return triple_distance(box.minimum, box.maximum);
}

// How far from their plane rounding to floats can leave the corners of a flat polygon within a box.
static inline double volume_rounding(volume_box box)
{
    return larger_double(triple_largest(box.minimum), triple_largest(box.maximum)) * 0x1p-22;
}

// A key that sorts the largest first, of numbers that are not negative. The bits of those sort as they do.
static inline uint64_t volume_falling_key(double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof(bits));
    return ~bits;
}

volume_box cook_bound_points(const volume_points *points);
triple cook_mean_point(const volume_points *points);

// The least and the greatest height of any point above a plane, in x and y.
cook_vec2 cook_height_range(volume_plane plane, const volume_points *points);

// Twice the area, along the mean normal.
triple cook_polygon_cross(const volume_points *polygon);

// Twice the area over the perimeter: the width of a sliver.
double cook_polygon_width(const volume_points *polygon);

// Replaces `kept` with the part of a convex polygon above a plane. Corners within `slack` of it count as on it.
void cook_clip_polygon3(cook_context *cook, const volume_points *polygon, volume_plane plane, double slack,
                        volume_points *kept);

// Looks for a point above all the planes, from `point` in a region of about `size`. Returns its least height, which is
// not positive if there is no such point.
double cook_find_kernel_point(const volume_planes *planes, double size, triple *point);

// Finds the boxes that meet a box.
typedef struct volume_tree {
    cook_keyed *leaves; // along a space-filling curve
    volume_box *nodes;  // node n has the children 2n and 2n + 1
    size_t first_leaf;
} volume_tree;

volume_tree cook_build_box_tree(cook_context *cook, const volume_box *boxes, size_t count);
void cook_free_box_tree(cook_context *cook, volume_tree *tree);

// Calls `visit` for each box that meets `box`, until it returns false.
typedef bool volume_visitor(void *user, uint32_t item);
void cook_search_box_tree(const volume_tree *tree, const volume_box *box, volume_visitor *visit, void *user);

#endif
