// Polygons are joined where their areas add up to that of their convex hull.
#include "cooker/space3d/carve/outlines.h"

#include <string.h>

// Twice the area of a hole whose corners are too far apart to be welded, over the square of the largest coordinate.
#define LEAST_PINHOLE 0x1p-41

enum {
    LOOK_BACK = 24, // earlier polygons that each is tried with; cutting leaves neighbours close together in the list
};

void cook_begin_outlines(outline_joiner *joiner, triple normal)
{
    joiner->normal = normal;
    joiner->polygons.count = 0;
    joiner->points.count = 0;
}

static joined_polygon measure_polygon(const outline_joiner *joiner, blob_range range)
{
    const volume_points points = points_in(&joiner->points, range);
    return (joined_polygon){range, triple_dot(cook_polygon_cross(&points), joiner->normal), cook_bound_points(&points)};
}

void cook_add_outline(outline_joiner *joiner, const volume_points *polygon, bool is_reversed)
{
    const blob_range range = {(uint32_t)joiner->points.count, (uint32_t)polygon->count};
    for (size_t i = 0; i < polygon->count; i++) {
        COOK_PUSH(joiner->cook, joiner->points, polygon->items[is_reversed ? polygon->count - 1 - i : i]);
    }
    COOK_PUSH(joiner->cook, joiner->polygons, measure_polygon(joiner, range));
}

static int compare_along(const void *left, const void *right, const void *direction)
{
    const double ahead =
        triple_dot(triple_subtract(*(const triple *)left, *(const triple *)right), *(const triple *)direction);
    return (ahead > 0) - (ahead < 0);
}

// Along a direction in the plane that no edge of a level is square to, so that corners in a row come in their order.
static void sort_points(outline_joiner *joiner)
{
    const triple direction = triple_cross(joiner->normal, (triple){0.5772156649, 0.3183098861, 0.7519871342});
    cook_sort(joiner->cook, joiner->sorted.items, joiner->sorted.count, sizeof(triple), compare_along, &direction);
}

static bool turns_left(const outline_joiner *joiner, triple a, triple b, triple c)
{
    // A corner near the origin is no truer than the far ones that it was worked out from.
    const double noise =
        1e-13 * larger_double(triple_largest(a), triple_largest(c)) * triple_largest(triple_subtract(c, a));
    return triple_dot(volume_triangle_cross(a, b, c), joiner->normal) > noise;
}

// Appends the convex hull of some polygons, by Andrew's monotone chain.
static joined_polygon append_hull(outline_joiner *joiner, const joined_polygon *polygons, size_t count)
{
    joiner->sorted.count = 0;
    for (size_t i = 0; i < count; i++) {
        const volume_points points = points_in(&joiner->points, polygons[i].points);
        append_points(joiner->cook, &joiner->sorted, &points);
    }
    sort_points(joiner);
    volume_points *hull = &joiner->points;
    const uint32_t first = (uint32_t)hull->count;
    for (int half = 0; half < 2; half++) {
        const size_t start = hull->count;
        for (size_t i = 0; i < joiner->sorted.count; i++) {
            const triple point = joiner->sorted.items[half == 0 ? i : joiner->sorted.count - 1 - i];
            while (hull->count >= start + 2 &&
                   !turns_left(joiner, hull->items[hull->count - 2], hull->items[hull->count - 1], point)) {
                hull->count--;
            }
            COOK_PUSH(joiner->cook, *hull, point);
        }
        hull->count--;
    }
    return measure_polygon(joiner, (blob_range){first, (uint32_t)hull->count - first});
}

static bool try_joining(outline_joiner *joiner, const joined_polygon *polygons, size_t count, double share,
                        joined_polygon *joined)
{
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += polygons[i].area;
    }
    joined_polygon hull = append_hull(joiner, polygons, count);
    const double size = larger_double(triple_largest(hull.box.minimum), triple_largest(hull.box.maximum));
    const bool hides_pinhole = share == OUTLINE_FULL && hull.area - area > LEAST_PINHOLE * size * size;
    if (hull.points.count < 3 || area < share * hull.area || hides_pinhole) {
        joiner->points.count = hull.points.first;
        return false;
    }
    hull.area = area;
    *joined = hull;
    return true;
}

// Joins the last of `count` polygons to one before it, and puts the result last.
static bool join_to_earlier(outline_joiner *joiner, size_t count, double share)
{
    joined_polygon *polygons = joiner->polygons.items;
    const joined_polygon last = polygons[count - 1];
    const volume_box around = volume_widen_box(last.box, volume_rounding(last.box));
    for (size_t back = 2; back <= count && back < LOOK_BACK; back++) {
        joined_polygon *earlier = &polygons[count - back];
        if (volume_boxes_meet(&around, &earlier->box) &&
            try_joining(joiner, (joined_polygon[]){*earlier, last}, 2, share, &polygons[count - 1])) {
            memmove(earlier, earlier + 1, (back - 1) * sizeof(*earlier));
            return true;
        }
    }
    return false;
}

void cook_join_outlines(outline_joiner *joiner, double share)
{
    joined_polygon *polygons = joiner->polygons.items;
    const size_t count = joiner->polygons.count;
    if (count < 2 || try_joining(joiner, polygons, count, share, &polygons[0])) {
        joiner->polygons.count = count > 0;
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count && count > 2; i++) {
        polygons[kept++] = polygons[i];
        while (join_to_earlier(joiner, kept, share)) {
            kept--;
        }
        joiner->polygons.count = kept;
    }
}

void cook_free_outlines(outline_joiner *joiner)
{
    cook_free(joiner->cook, joiner->polygons.items);
    cook_free(joiner->cook, joiner->points.items);
    cook_free(joiner->cook, joiner->sorted.items);
}
