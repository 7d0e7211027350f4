// Planes, boxes and polygons in three dimensions.
#ifndef CUBBY_COOKER_SPACE3D_GEOMETRY_H
#define CUBBY_COOKER_SPACE3D_GEOMETRY_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"

typedef COOK_ARRAY(cook_vec3) volume_points;

typedef struct volume_plane {
    cook_vec3 normal; // of unit length, or zero for a triangle of no area
    double offset;
} volume_plane;

typedef COOK_ARRAY(volume_plane) volume_planes;

typedef struct volume_box {
    cook_vec3 minimum;
    cook_vec3 maximum;
} volume_box;

static inline double volume_least(double a, double b)
{
    return a < b ? a : b;
}

static inline double volume_most(double a, double b)
{
    return a > b ? a : b;
}

static inline double volume_distance(cook_vec3 a, cook_vec3 b)
{
    return cook_length3(cook_subtract3(a, b));
}

static inline cook_vec3 volume_between(cook_vec3 from, cook_vec3 to, double fraction)
{
    return cook_add3(from, cook_scale3(cook_subtract3(to, from), fraction));
}

static inline cook_vec3 volume_from_floats(const float position[3])
{
    return (cook_vec3){position[0], position[1], position[2]};
}

// Adding zero turns a negative zero positive, so that equal points have equal bytes. Without `volatile`, GCC 12's
// vectorizer drops the rounding of a point that is widened again.
static inline void volume_to_floats(cook_vec3 point, float position[3])
{
    const volatile float rounded[3] = {(float)point.x, (float)point.y, (float)point.z};
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = rounded[axis] + 0.0F;
    }
}

// Twice the area, along the normal.
static inline cook_vec3 volume_triangle_cross(cook_vec3 a, cook_vec3 b, cook_vec3 c)
{
    return cook_cross3(cook_subtract3(b, a), cook_subtract3(c, a));
}

static inline volume_plane volume_plane_at(cook_vec3 direction, cook_vec3 point)
{
    const cook_vec3 normal = cook_normalize3(direction);
    return (volume_plane){normal, cook_dot3(normal, point)};
}

static inline volume_plane volume_triangle_plane(cook_vec3 a, cook_vec3 b, cook_vec3 c)
{
    return volume_plane_at(volume_triangle_cross(a, b, c), a);
}

// The plane that stands on an edge of a polygon, facing its inside.
static inline volume_plane volume_edge_plane(cook_vec3 normal, cook_vec3 from, cook_vec3 to)
{
    return volume_plane_at(cook_cross3(normal, cook_subtract3(to, from)), from);
}

static inline volume_plane volume_flip_plane(volume_plane plane)
{
    return (volume_plane){cook_scale3(plane.normal, -1), -plane.offset};
}

static inline double volume_height(volume_plane plane, cook_vec3 point)
{
    return cook_dot3(plane.normal, point) - plane.offset;
}

static inline volume_box volume_empty_box(void)
{
    return (volume_box){{1e30, 1e30, 1e30}, {-1e30, -1e30, -1e30}};
}

static inline volume_box volume_join_boxes(volume_box a, volume_box b)
{
    return (volume_box){{volume_least(a.minimum.x, b.minimum.x), volume_least(a.minimum.y, b.minimum.y),
                         volume_least(a.minimum.z, b.minimum.z)},
                        {volume_most(a.maximum.x, b.maximum.x), volume_most(a.maximum.y, b.maximum.y),
                         volume_most(a.maximum.z, b.maximum.z)}};
}

static inline volume_box volume_cover_point(volume_box box, cook_vec3 point)
{
    return volume_join_boxes(box, (volume_box){point, point});
}

static inline volume_box volume_widen_box(volume_box box, double margin)
{
    const cook_vec3 step = {margin, margin, margin};
    return (volume_box){cook_subtract3(box.minimum, step), cook_add3(box.maximum, step)};
}

static inline bool volume_boxes_meet(const volume_box *a, const volume_box *b)
{
    return a->minimum.x <= b->maximum.x && b->minimum.x <= a->maximum.x && a->minimum.y <= b->maximum.y &&
           b->minimum.y <= a->maximum.y && a->minimum.z <= b->maximum.z && b->minimum.z <= a->maximum.z;
}

static inline double volume_box_diagonal(volume_box box)
{
    return volume_distance(box.minimum, box.maximum);
}

static inline double volume_magnitude(cook_vec3 point)
{
    return volume_most(fabs(point.x), volume_most(fabs(point.y), fabs(point.z)));
}

// How far from their plane rounding to floats can leave the corners of a flat polygon within a box.
static inline double volume_rounding(volume_box box)
{
    return volume_most(volume_magnitude(box.minimum), volume_magnitude(box.maximum)) * 0x1p-22;
}

volume_box cook_bound_points(const volume_points *points);
cook_vec3 cook_mean_point(const volume_points *points);

// The least and the greatest height of any point above a plane, in x and y.
cook_vec2 cook_height_range(volume_plane plane, const volume_points *points);

// Twice the area, along the mean normal.
cook_vec3 cook_polygon_cross(const volume_points *polygon);

// Twice the area over the perimeter: the width of a sliver.
double cook_polygon_width(const volume_points *polygon);

// Replaces `kept` with the part of a convex polygon above a plane. Corners within `slack` of it count as on it.
void cook_clip_polygon3(cook_context *cook, const volume_points *polygon, volume_plane plane, double slack,
                        volume_points *kept);

// Looks for a point above all the planes, from `point` in a region of about `size`. Returns its least height, which is
// not positive if there is no such point.
double cook_find_kernel_point(const volume_planes *planes, double size, cook_vec3 *point);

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
