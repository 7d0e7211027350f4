// Fits boxes and polygons to Box2D's hull.
#include "runtime/map/collider/box2d_rules.h"

typedef struct box2d_corner {
    double bulge; // beyond the line through its neighbours
    double loss;  // how far the outline moves if the corner goes
} box2d_corner;

static box2d_corner measure_box2d_corner(const cubby_box2d_polygon *polygon, uint32_t index)
{
    const uint32_t count = polygon->point_count;
    const triple before = triple_from2(polygon->points[(index + count - 1) % count]);
    const triple chord = triple_subtract(triple_from2(polygon->points[(index + 1) % count]), before);
    const triple offset = triple_subtract(triple_from2(polygon->points[index]), before);
    const triple along = triple_unit(chord);
    const double nearest = larger_double(smaller_double(triple_dot(offset, along), triple_length(chord)), 0);
    return (box2d_corner){triple_cross(offset, along).z, triple_distance(offset, triple_scale(along, nearest))};
}

static bool fits_box2d(const cubby_box2d_polygon *polygon)
{
    bool fits = true;
    for (uint32_t index = 0; index < polygon->point_count; index++) {
        fits &= measure_box2d_corner(polygon, index).bulge > BOX2D_LEAST_BULGE;
        for (uint32_t other = 0; other < index; other++) {
            fits &= box2d_gap(polygon->points[index], polygon->points[other]) > BOX2D_LEAST_CORNER_GAP;
        }
    }
    return fits;
}

static void drop_least_box2d_corner(cubby_box2d_polygon *polygon)
{
    uint32_t least = 0;
    for (uint32_t index = 1; index < polygon->point_count; index++) {
        if (measure_box2d_corner(polygon, index).loss < measure_box2d_corner(polygon, least).loss) {
            least = index;
        }
    }
    polygon->point_count--;
    for (uint32_t index = least; index < polygon->point_count; index++) {
        polygon->points[index] = polygon->points[index + 1];
    }
}

// The direction in which a polygon is narrowest is square to one of its edges.
typedef struct box2d_span {
    triple axis;
    double low;
    double high;
} box2d_span;

static box2d_span span_box2d_polygon(const cubby_box2d_polygon *polygon, triple axis)
{
    box2d_span span = {axis, INFINITY, -INFINITY};
    for (uint32_t index = 0; index < polygon->point_count; index++) {
        const double place = triple_dot(triple_from2(polygon->points[index]), axis);
        span.low = smaller_double(span.low, place);
        span.high = larger_double(span.high, place);
    }
    return span;
}

static box2d_span narrowest_box2d_span(const cubby_box2d_polygon *polygon)
{
    box2d_span best = span_box2d_polygon(polygon, (triple){0, 1, 0});
    for (uint32_t index = 0; index < polygon->point_count; index++) {
        const triple next = triple_from2(polygon->points[(index + 1) % polygon->point_count]);
        const triple edge = triple_unit(triple_subtract(next, triple_from2(polygon->points[index])));
        const box2d_span span = span_box2d_polygon(polygon, (triple){-edge.y, edge.x, 0});
        if (triple_length(edge) > 0 && span.high - span.low < best.high - best.low) {
            best = span;
        }
    }
    return best;
}

static box2d_span widen_box2d_span(box2d_span span)
{
    const double growth = larger_double(BOX2D_SLIVER_WIDTH - (span.high - span.low), 0) / 2;
    return (box2d_span){span.axis, span.low - growth, span.high + growth};
}

// Leaving a sliver out would open a crack, so it becomes the narrowest rectangle that holds it and that Box2D takes.
static void widen_box2d_sliver(cubby_box2d_polygon *polygon)
{
    const box2d_span across = widen_box2d_span(narrowest_box2d_span(polygon));
    const box2d_span along = widen_box2d_span(span_box2d_polygon(polygon, (triple){across.axis.y, -across.axis.x, 0}));
    polygon->point_count = 4;
    for (uint32_t index = 0; index < 4; index++) {
        const triple side = triple_scale(across.axis, index < 2 ? across.low : across.high);
        polygon->points[index] = triple_to2(triple_step(side, along.axis, index % 3 == 0 ? along.low : along.high));
    }
}

// A polygon that is hardly wider than a sliver would lose most of itself with a corner, so it counts as one.
static void fit_box2d_polygon(cubby_box2d_polygon *polygon)
{
    const box2d_span span = narrowest_box2d_span(polygon);
    const bool is_thin = span.high - span.low < BOX2D_SLIVER_WIDTH;
    cubby_box2d_polygon fitted = *polygon;
    while (!is_thin && fitted.point_count > 3 && !fits_box2d(&fitted)) {
        drop_least_box2d_corner(&fitted);
    }
    if (fits_box2d(&fitted)) {
        *polygon = fitted;
    } else {
        widen_box2d_sliver(polygon);
    }
}

bool cubby_get_box2d_polygon(const cubby_level *level, uint32_t index, float pixels_per_metre,
                             cubby_box2d_polygon *polygon)
{
    if (!is_box2d_scale(pixels_per_metre)) {
        return false;
    }
    cubby_box_collider box;
    cubby_polygon_collider shape;
    cubby_vec2 corners[4];
    if (cubby_get_box_collider(level, index, &box)) {
        corners[0] = box.minimum;
        corners[1] = (cubby_vec2){box.maximum.x, box.minimum.y};
        corners[2] = box.maximum;
        corners[3] = (cubby_vec2){box.minimum.x, box.maximum.y};
        shape = (cubby_polygon_collider){.collider = box.collider, .points = corners, .point_count = 4};
    } else if (!cubby_get_polygon_collider(level, index - cubby_get_collider_info(level).box_count, &shape)) {
        return false;
    }
    *polygon = (cubby_box2d_polygon){.collider = shape.collider, .point_count = shape.point_count};
    for (uint32_t point = 0; point < shape.point_count; point++) {
        polygon->points[point] = to_box2d_metres(shape.points[point], pixels_per_metre);
    }
    fit_box2d_polygon(polygon);
    return true;
}
