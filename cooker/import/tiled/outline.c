// The outline of each kind of object.
#include "cooker/import/tiled/placement.h"

static bool points_have_extent(const source_points *points, bool needs_area)
{
    cook_vec2 direction = {0, 0};
    for (size_t i = 1; i < points->count; i++) {
        const cook_vec2 step = {points->items[i].x - points->items[0].x, points->items[i].y - points->items[0].y};
        if (direction.x * step.y != direction.y * step.x) {
            return true;
        }
        direction = step.x != 0 || step.y != 0 ? step : direction;
    }
    return !needs_area && (direction.x != 0 || direction.y != 0);
}

bool cook_tiled_has_extent(const tiled_object *object)
{
    switch (object->shape) {
    case SOURCE_OBJECT_POINT:
    case SOURCE_OBJECT_TEXT:
        return false;
    case SOURCE_OBJECT_POLYGON:
    case SOURCE_OBJECT_POLYLINE:
        return points_have_extent(&object->points, object->shape == SOURCE_OBJECT_POLYGON);
    default:
        return object->size.x != 0 && object->size.y != 0;
    }
}

static void finish_shape(cook_context *cook, tiled_outlines *outlines, source_shape shape, size_t first)
{
    shape.first_point = (uint32_t)first;
    shape.point_count = (uint32_t)(outlines->points.count - first);
    COOK_PUSH(cook, outlines->shapes, shape);
}

void cook_tiled_trace_points(cook_context *cook, tiled_outlines *outlines, source_shape style, const cook_vec2 *points,
                             size_t count, tiled_transform transform)
{
    const size_t first = outlines->points.count;
    for (size_t i = 0; i < count; i++) {
        COOK_PUSH(cook, outlines->points, cook_tiled_apply(transform, points[i]));
    }
    finish_shape(cook, outlines, style, first);
}

static double dot(cook_vec2 a, cook_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

// An ellipse is four quarters about one centre. A capsule is the same, with its quarters drawn apart by `reach`.
static void trace_round(cook_context *cook, tiled_outlines *outlines, source_shape style, const tiled_object *object,
                        tiled_transform transform)
{
    const cook_vec2 center = {object->size.x / 2, object->size.y / 2};
    const cook_vec2 half = {fabs(center.x), fabs(center.y)};
    const double smaller = fmin(half.x, half.y);
    const cook_vec2 radii = object->shape == SOURCE_OBJECT_CAPSULE ? (cook_vec2){smaller, smaller} : half;
    const cook_vec2 reach = {half.x - radii.x, half.y - radii.y};
    const double radius_x = radii.x * sqrt(dot(transform.x_axis, transform.x_axis));
    const double radius_y = radii.y * sqrt(dot(transform.y_axis, transform.y_axis));
    const double skew = fabs(dot(transform.x_axis, transform.y_axis)) * radii.x * radii.y;
    const double larger = fmax(radius_x, radius_y);

    const uint32_t steps = cook_circle_sides(sqrt(larger * larger + skew)) / 4;
    const size_t first = outlines->points.count;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const cook_vec2 pivot = {center.x + (quarter == 0 || quarter == 3 ? reach.x : -reach.x),
                                 center.y + (quarter < 2 ? reach.y : -reach.y)};
        const bool ends_in_side = (quarter % 2 == 0 ? reach.x : reach.y) > 0;
        for (uint32_t step = 0; step < steps + ends_in_side; step++) {
            const cook_vec2 direction = cook_direction(90 * (quarter + (double)step / steps));
            const cook_vec2 point = {pivot.x + radii.x * direction.x, pivot.y + radii.y * direction.y};
            COOK_PUSH(cook, outlines->points, cook_tiled_apply(transform, point));
        }
    }
    const double tolerance = 1e-6;
    if (fabs(radius_x - radius_y) <= tolerance * larger && skew <= tolerance * larger * larger) {
        style.radius = larger;
        style.centers[0] = cook_tiled_apply(transform, (cook_vec2){center.x - reach.x, center.y - reach.y});
        style.centers[1] = cook_tiled_apply(transform, cook_tiled_add(center, reach));
    }
    finish_shape(cook, outlines, style, first);
}

void cook_tiled_trace(cook_context *cook, tiled_outlines *outlines, source_shape style, const tiled_object *object,
                      tiled_transform transform)
{
    if (object->shape == SOURCE_OBJECT_ELLIPSE || object->shape == SOURCE_OBJECT_CAPSULE) {
        trace_round(cook, outlines, style, object, transform);
    } else if (object->shape == SOURCE_OBJECT_POLYGON || object->shape == SOURCE_OBJECT_POLYLINE) {
        style.is_line = object->shape == SOURCE_OBJECT_POLYLINE;
        cook_tiled_trace_points(cook, outlines, style, object->points.items, object->points.count, transform);
    } else {
        const cook_vec2 corners[4] = {{0, 0}, {object->size.x, 0}, object->size, {0, object->size.y}};
        cook_tiled_trace_points(cook, outlines, style, corners, 4, transform);
    }
}
