// Adds bodies and their polygons to a carving.
#include "cooker/source/carving.h"

#include "cooker/base/limits.h"
#include "cooker/base/report.h"

#include <string.h>

#define THINNEST_BRUSH 1e-4
#define BRUSH_NOISE 1e-7                         // what clipping the huge first polygon of a face may lose
#define BRUSH_REACH (4.0 * COOK_MOST_COORDINATE) // half the side of that polygon

enum {
    MOST_POLYGON_POINTS = 4096, // since cutting ears takes quadratic time
};

typedef COOK_ARRAY(triple) point_loop;

source_body cook_plain_body(source_body_effect effect, const cubby_place *place)
{
    return (source_body){.effect = effect,
                         .material = CUBBY_NONE,
                         .owner = CUBBY_NONE,
                         .object = CUBBY_NONE,
                         .number = CUBBY_NONE,
                         .place = *place};
}

source_skin cook_plain_skin(void)
{
    return (source_skin){.material = CUBBY_NONE, .gate = CUBBY_NONE, .face = CUBBY_NONE};
}

uint32_t cook_begin_body(cook_context *cook, source_carving *carving, const source_body *body)
{
    source_body added = *body;
    added.first_polygon = (uint32_t)carving->polygons.count;
    added.polygon_count = 0;
    added.minimum = (triple){DBL_MAX, DBL_MAX, DBL_MAX};
    added.maximum = triple_scale(added.minimum, -1);
    COOK_PUSH(cook, carving->bodies, added);
    return (uint32_t)carving->bodies.count - 1;
}

static void check_reach(cook_context *cook, const source_body *body, triple point)
{
    if (!triple_is_finite(point) || triple_largest(point) > COOK_MOST_COORDINATE) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &body->place, "Move the level nearer to the origin, or use larger units.",
                  "a corner is not within %d units of the origin", COOK_MOST_COORDINATE);
    }
}

static void append_polygon(cook_context *cook, source_carving *carving, const triple *points, size_t count,
                           triple normal, const source_skin *skin)
{
    source_body *body = &carving->bodies.items[carving->bodies.count - 1];
    carving->wall_polygon_count += body->effect >= SOURCE_BODY_WALLS;
    const bool has_too_many_walls = carving->wall_polygon_count > COOK_MOST_WALL_POLYGONS;
    if (has_too_many_walls || carving->polygons.count == COOK_MOST_CARVED_POLYGONS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &body->place,
                  "Cook a simpler model made for collision, or split the level.",
                  "the level has more than %d faces to carve%s",
                  has_too_many_walls ? COOK_MOST_WALL_POLYGONS : COOK_MOST_CARVED_POLYGONS,
                  has_too_many_walls ? " as walls" : "");
    }
    COOK_PUSH(cook, carving->polygons,
              (source_polygon){(uint32_t)carving->points.count, (uint32_t)count, (uint32_t)carving->bodies.count - 1,
                               normal, points[0], *skin});
    body->polygon_count++;
    for (size_t i = 0; i < count; i++) {
        const triple point = points[i];
        check_reach(cook, body, point);
        COOK_PUSH(cook, carving->points, point);
        body->minimum = (triple){smaller_double(body->minimum.x, point.x), smaller_double(body->minimum.y, point.y),
                                 smaller_double(body->minimum.z, point.z)};
        body->maximum = (triple){larger_double(body->maximum.x, point.x), larger_double(body->maximum.y, point.y),
                                 larger_double(body->maximum.z, point.z)};
    }
}

// Twice the area, along the normal.
static triple turn_at(triple before, triple corner, triple after)
{
    return triple_cross(triple_subtract(corner, before), triple_subtract(after, before));
}

static triple loop_normal(const triple *points, size_t count)
{
    triple sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        sum = triple_add(sum, turn_at(points[0], points[i - 1], points[i]));
    }
    return sum;
}

// Whether a loop is flat and convex, but for the rounding of its points to floats.
static bool is_plain_loop(const triple *points, size_t count, triple unit)
{
    double rounding = 0;
    for (size_t i = 0; i < count; i++) {
        rounding = larger_double(rounding, triple_largest(points[i]) * 0x1p-23);
    }
    for (size_t i = 0; i < count; i++) {
        const triple next = points[(i + 1) % count];
        if (fabs(triple_dot(unit, triple_subtract(points[i], points[0]))) > rounding ||
            triple_dot(unit, turn_at(points[i], next, points[(i + 2) % count])) <= 0 ||
            triple_dot(unit, turn_at(points[0], points[i], next)) < 0) {
            return false;
        }
    }
    return true;
}

static bool is_loop_ear(const point_loop *loop, size_t tip, triple normal)
{
    const triple a = loop->items[(tip + loop->count - 1) % loop->count];
    const triple b = loop->items[tip];
    const triple c = loop->items[(tip + 1) % loop->count];
    for (size_t i = 2; i + 1 < loop->count; i++) {
        const triple point = loop->items[(tip + i) % loop->count];
        if (triple_dot(normal, turn_at(a, b, point)) > 0 && triple_dot(normal, turn_at(b, c, point)) > 0 &&
            triple_dot(normal, turn_at(c, a, point)) >= 0) {
            return false;
        }
    }
    return triple_dot(normal, turn_at(a, b, c)) > 0;
}

// Starting at the second corner cuts a warped quad from its first corner to its third, as renderers do.
static void append_ears(cook_context *cook, source_carving *carving, point_loop *loop, const source_skin *skin)
{
    const triple normal = loop_normal(loop->items, loop->count);
    for (size_t tip = 1; loop->count >= 3; tip %= loop->count) {
        // A loop that crosses itself may have no ear, and then any corner goes.
        for (size_t tries = 0; tries < loop->count && !is_loop_ear(loop, tip, normal); tries++) {
            tip = (tip + 1) % loop->count;
        }
        const triple ear[3] = {loop->items[(tip + loop->count - 1) % loop->count], loop->items[tip],
                               loop->items[(tip + 1) % loop->count]};
        if (triple_largest(loop_normal(ear, 3)) > 0) {
            append_polygon(cook, carving, ear, 3, loop_normal(ear, 3), skin);
        }
        loop->count--;
        memmove(&loop->items[tip], &loop->items[tip + 1], (loop->count - tip) * sizeof(triple));
    }
}

void cook_add_body_polygon(cook_context *cook, source_carving *carving, const triple *points, size_t count,
                           const source_skin *skin)
{
    const source_body *body = &carving->bodies.items[carving->bodies.count - 1];
    if (count > MOST_POLYGON_POINTS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &body->place, "Export the model with its faces triangulated.",
                  "a face has %zu corners, and the limit is %d", count, MOST_POLYGON_POINTS);
    }
    for (size_t i = 0; i < count; i++) {
        check_reach(cook, body, points[i]);
    }
    const triple normal = loop_normal(points, count);
    if (triple_largest(normal) > 0 && (count == 3 || is_plain_loop(points, count, triple_unit(normal)))) {
        append_polygon(cook, carving, points, count, normal, skin);
    } else if (count > 3) {
        point_loop loop = {COOK_NEW(cook, triple, count), count, count};
        memcpy(loop.items, points, count * sizeof(triple));
        append_ears(cook, carving, &loop, skin);
        cook_free(cook, loop.items);
    }
}

typedef struct brush_cutter {
    cook_context *cook;
    const source_brush_face *faces;
    triple *units;
    size_t count;
    point_loop loop;
    point_loop spare;
} brush_cutter;

static double height_over_face(const brush_cutter *cutter, size_t face, triple point)
{
    return triple_dot(cutter->units[face], triple_subtract(point, cutter->faces[face].point));
}

// Keeps the part of the loop that is behind a face. Of two faces in one plane, the first keeps its polygon.
static void clip_to_face(brush_cutter *cutter, size_t own, size_t face)
{
    const point_loop loop = cutter->loop;
    point_loop kept = {cutter->spare.items, 0, cutter->spare.capacity};
    bool is_in_plane = face < own && triple_dot(cutter->units[own], cutter->units[face]) > 0;
    for (size_t i = 0; i < loop.count; i++) {
        const triple next = loop.items[(i + 1) % loop.count];
        const double start = height_over_face(cutter, face, loop.items[i]);
        const double end = height_over_face(cutter, face, next);
        is_in_plane = is_in_plane && fabs(start) <= BRUSH_NOISE;
        if (start <= BRUSH_NOISE) {
            COOK_PUSH(cutter->cook, kept, loop.items[i]);
        }
        if (smaller_double(start, end) < -BRUSH_NOISE && larger_double(start, end) > BRUSH_NOISE) {
            COOK_PUSH(cutter->cook, kept, triple_between(loop.items[i], next, start / (start - end)));
        }
    }
    kept.count = is_in_plane ? 0 : kept.count;
    cutter->spare = loop;
    cutter->loop = kept;
}

// Leaves a face's polygon in the loop, and returns whether it has any area.
static bool cut_brush_face(brush_cutter *cutter, size_t face)
{
    const triple unit = cutter->units[face];
    const triple across = triple_unit(triple_cross(unit, fabs(unit.x) < 0.6 ? (triple){1, 0, 0} : (triple){0, 1, 0}));
    const triple along = triple_cross(unit, across);
    const triple foot = triple_scale(unit, triple_dot(unit, cutter->faces[face].point));
    cutter->loop.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const triple edge = triple_step(foot, across, corner == 1 || corner == 2 ? BRUSH_REACH : -BRUSH_REACH);
        COOK_PUSH(cutter->cook, cutter->loop, triple_step(edge, along, corner >= 2 ? BRUSH_REACH : -BRUSH_REACH));
    }
    for (size_t other = 0; other < cutter->count && cutter->loop.count >= 3; other++) {
        if (other != face) {
            clip_to_face(cutter, face, other);
        }
    }
    return triple_length(loop_normal(cutter->loop.items, cutter->loop.count)) > THINNEST_BRUSH * THINNEST_BRUSH;
}

// Gives the last body its polygons. Returns what is wrong with it, or NULL.
static const char *build_brush(brush_cutter *cutter, source_carving *carving)
{
    const size_t first_point = carving->points.count;
    for (size_t face = 0; face < cutter->count; face++) {
        if (!cut_brush_face(cutter, face)) {
            continue;
        }
        for (size_t i = 0; i < cutter->loop.count; i++) {
            if (triple_largest(cutter->loop.items[i]) > BRUSH_REACH / 2) {
                return "its faces do not close it";
            }
        }
        source_skin skin = cutter->faces[face].skin;
        skin.face = (uint32_t)face;
        append_polygon(cutter->cook, carving, cutter->loop.items, cutter->loop.count, cutter->faces[face].normal,
                       &skin);
        carving->polygons.items[carving->polygons.count - 1].anchor = cutter->faces[face].point;
    }
    const source_body *body = &carving->bodies.items[carving->bodies.count - 1];
    for (uint32_t i = 0; i < body->polygon_count; i++) {
        const uint32_t face = carving->polygons.items[body->first_polygon + i].skin.face;
        double depth = 0;
        for (size_t point = first_point; point < carving->points.count; point++) {
            depth = larger_double(depth, -height_over_face(cutter, face, carving->points.items[point]));
        }
        if (depth < THINNEST_BRUSH) {
            return "it has no thickness";
        }
    }
    return body->polygon_count < 4 ? "its faces leave no space between them" : NULL;
}

uint32_t cook_add_brush(cook_context *cook, source_carving *carving, const source_body *body,
                        const source_brush_face *faces, size_t count)
{
    if (count > COOK_MOST_BRUSH_FACES) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &body->place, "Cut it into several brushes.",
                  "the brush has %zu faces, and the limit is %d", count, COOK_MOST_BRUSH_FACES);
    }
    brush_cutter cutter = {.cook = cook, .faces = faces, .units = COOK_NEW(cook, triple, count), .count = count};
    for (size_t face = 0; face < count; face++) {
        cutter.units[face] = triple_unit(faces[face].normal);
    }
    const size_t first_point = carving->points.count;
    const uint32_t index = cook_begin_body(cook, carving, body);
    carving->bodies.items[index].is_brush = true;
    const char *fault = build_brush(&cutter, carving);
    cook_free(cook, cutter.units);
    cook_free(cook, cutter.loop.items);
    cook_free(cook, cutter.spare.items);
    if (fault == NULL) {
        return index;
    }
    cook_report(cook, CODE_DEGENERATE_BRUSH, &body->place, "Delete the brush, or build it again.",
                "the brush on line %u is skipped: %s", body->place.line, fault);
    carving->polygons.count = carving->bodies.items[index].first_polygon;
    carving->points.count = first_point;
    carving->bodies.count = index;
    return CUBBY_NONE;
}
