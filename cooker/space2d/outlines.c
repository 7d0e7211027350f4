// Turns the source's shapes into segments on the snapping grid, and finds the extent.
#include "cooker/space2d/outlines.h"

#include "cooker/base/limits.h"
#include "cooker/base/report.h"

uint32_t cook_add_figure(cook_context *cook, plane_outlines *outlines, plane_figure figure)
{
    COOK_PUSH(cook, outlines->figures, figure);
    return (uint32_t)outlines->figures.count - 1;
}

void cook_check_point_count(cook_context *cook, const plane_outlines *outlines, size_t count)
{
    if (count > COOK_MOST_POINTS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = outlines->source->path},
                  "Split the level, or give it simpler shapes that cross each other less.",
                  "the outlines have more than %d points, counting those where they cross", COOK_MOST_POINTS);
    }
}

void cook_add_segment(cook_context *cook, plane_outlines *outlines, plane_point from, plane_point to, uint32_t figure)
{
    if (plane_equal(from, to)) {
        return;
    }
    cook_check_point_count(cook, outlines, outlines->segments.count + 1);
    COOK_PUSH(cook, outlines->segments, (plane_segment){from, to, figure});
    outlines->figures.items[figure].is_slanted |= plane_is_slanted(from, to);
}

static cubby_place place_in_layer(const source_level *source, uint32_t layer)
{
    const cook_names *names = &source->plane.layer_names;
    return (cubby_place){.file = source->path, .layer = layer < names->count ? names->items[layer] : NULL};
}

cubby_place cook_place_of_shape(const source_level *source, const source_shape *shape, cook_vec2 position)
{
    cubby_place place = place_in_layer(source, shape->origin.layer);
    if (shape->origin.object < source->objects.count) {
        place = source->objects.items[shape->origin.object].place;
    } else if (shape->origin.layer != CUBBY_NONE) {
        place.has_tile = true;
        place.tile_x = shape->origin.column;
        place.tile_y = shape->origin.row;
    }
    if (isfinite(position.x) && isfinite(position.y)) {
        place.position[0] = position.x;
        place.position[1] = position.y;
        place.position_size = 2;
    }
    return place;
}

static bool is_in_range(cook_vec2 point)
{
    return fabs(point.x) <= BLOB_COORDINATE_LIMIT && fabs(point.y) <= BLOB_COORDINATE_LIMIT;
}

static _Noreturn void fail_out_of_range(cook_context *cook, cubby_place place, const char *what, cook_vec2 point)
{
    cook_fail(cook, CODE_LIMIT_EXCEEDED, &place, "Move it nearer to the origin, or make it smaller.",
              "%s reaches (%.9g, %.9g), which is not within %d pixels of the origin", what, point.x, point.y,
              BLOB_COORDINATE_LIMIT);
}

static void widen_extent(plane_outlines *outlines, plane_point point)
{
    outlines->minimum.x = point.x < outlines->minimum.x ? point.x : outlines->minimum.x;
    outlines->minimum.y = point.y < outlines->minimum.y ? point.y : outlines->minimum.y;
    outlines->maximum.x = point.x > outlines->maximum.x ? point.x : outlines->maximum.x;
    outlines->maximum.y = point.y > outlines->maximum.y ? point.y : outlines->maximum.y;
}

static void check_box(cook_context *cook, cubby_place place, const char *what, cook_vec2 minimum, cook_vec2 maximum)
{
    if (!is_in_range(minimum) || !is_in_range(maximum)) {
        fail_out_of_range(cook, place, what, is_in_range(minimum) ? maximum : minimum);
    }
}

static void add_grid(cook_context *cook, plane_outlines *outlines, const source_grid *grid)
{
    const cook_vec2 far_corner = {grid->origin.x + grid->width * grid->cell_size.x,
                                  grid->origin.y + grid->height * grid->cell_size.y};
    check_box(cook, place_in_layer(outlines->source, grid->layer), "the grid", grid->origin, far_corner);
    const size_t count_before = outlines->segments.count;
    cook_trace_grid(cook, outlines, grid);
    outlines->may_cross |= count_before > 0 && outlines->segments.count > count_before;
}

static void add_shape(cook_context *cook, plane_outlines *outlines, const source_shape *shape, bool starts_figure)
{
    if (starts_figure) {
        cook_add_figure(
            cook, outlines,
            (plane_figure){shape, shape->role, shape->material, shape->owner, shape->is_line, .side = shape->side});
    }
    if (shape->point_count < (shape->is_line ? 2U : 3U)) {
        return;
    }
    const cook_vec2 *points = outlines->source->plane.points.items + shape->first_point;
    for (uint32_t index = 0; index < shape->point_count; index++) {
        if (!is_in_range(points[index])) {
            fail_out_of_range(cook, cook_place_of_shape(outlines->source, shape, points[0]), "a shape", points[index]);
        }
    }
    plane_point last = plane_snap(points[shape->is_line ? 0 : shape->point_count - 1]);
    for (uint32_t index = 0; index < shape->point_count; index++) {
        const plane_point point = plane_snap(points[index]);
        cook_add_segment(cook, outlines, last, point, (uint32_t)outlines->figures.count - 1);
        last = point;
    }
    outlines->may_cross = true;
}

// Cells need an extent with some area, even if the level is empty or a single line.
static void give_width(int32_t *low, int32_t *high)
{
    if (*low > *high) {
        *low = 0;
        *high = 0;
    }
    if (*low == *high && *high > 0) {
        *low -= BLOB_STEPS_PER_PIXEL;
    } else if (*low == *high) {
        *high += BLOB_STEPS_PER_PIXEL;
    }
}

static void add_extent(cook_context *cook, plane_outlines *outlines)
{
    const source_plane *plane = &outlines->source->plane;
    outlines->minimum = (plane_point){INT32_MAX, INT32_MAX};
    outlines->maximum = (plane_point){INT32_MIN, INT32_MIN};
    if (plane->minimum.x < plane->maximum.x || plane->minimum.y < plane->maximum.y) {
        check_box(cook, place_in_layer(outlines->source, CUBBY_NONE), "the map", plane->minimum, plane->maximum);
        widen_extent(outlines, plane_snap(plane->minimum));
        widen_extent(outlines, plane_snap(plane->maximum));
    }
    for (size_t index = 0; index < outlines->segments.count; index++) {
        const plane_segment *segment = &outlines->segments.items[index];
        if (outlines->figures.items[segment->tag].role != SOURCE_SHAPE_SENSOR) {
            widen_extent(outlines, segment->from);
            widen_extent(outlines, segment->to);
        }
    }
    give_width(&outlines->minimum.x, &outlines->maximum.x);
    give_width(&outlines->minimum.y, &outlines->maximum.y);
    const plane_point low = outlines->minimum;
    const plane_point high = outlines->maximum;
    const plane_point corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int side = 0; side < 4; side++) {
        cook_add_segment(cook, outlines, corners[side], corners[(side + 1) % 4], PLANE_EXTENT_FIGURE);
    }
}

plane_outlines cook_gather_outlines(cook_context *cook, const source_level *source)
{
    plane_outlines outlines = {.source = source};
    for (size_t material = 0; material < source->materials.count; material++) {
        outlines.solid_materials |= (uint64_t)source->materials.items[material].solid << material;
    }
    cook_add_figure(cook, &outlines, (plane_figure){0});
    for (size_t index = 0; index < source->plane.grids.count; index++) {
        add_grid(cook, &outlines, &source->plane.grids.items[index]);
    }
    for (size_t index = 0; index < source->plane.shapes.count; index++) {
        const source_shape *shape = &source->plane.shapes.items[index];
        add_shape(cook, &outlines, shape, index == 0 || !shape->continues);
    }
    add_extent(cook, &outlines);
    return outlines;
}
