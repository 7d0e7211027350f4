// Clipping, measuring and merging convex polygons.
#include "runtime/path/space/polygon.h"

#include <string.h>

void cubbyi_read_triangle_polygon(const cubby_level *level, uint32_t triangle, convex_polygon *polygon)
{
    polygon->count = 3;
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = level_triangles3(level)[triangle].vertices[i];
        polygon->corners[i] = triple_from_floats(level_vertices3(level)[vertex].position);
    }
}

wall_face cubbyi_read_wall_face(const cubby_level *level, uint32_t triangle)
{
    convex_polygon polygon;
    cubbyi_read_triangle_polygon(level, triangle, &polygon);
    const triple *corners = polygon.corners;
    return (wall_face){{corners[0], corners[1], corners[2]}, triple_unit(cubbyi_polygon_normal(&polygon)), true};
}

bool cubbyi_clip_polygon(convex_polygon *polygon, const half_space *half)
{
    double depths[POLYGON_MOST_CORNERS];
    uint32_t inside = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        depths[i] = half_space_depth(half, polygon->corners[i]);
        inside += depths[i] >= 0;
    }
    if (inside == polygon->count || inside == 0) {
        polygon->count = inside;
        return inside >= 3;
    }
    triple kept[2 * POLYGON_MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const uint32_t next = corner_after(i, polygon->count);
        if (depths[i] >= 0) {
            kept[count++] = polygon->corners[i];
        }
        if ((depths[i] >= 0) != (depths[next] >= 0)) {
            kept[count++] =
                triple_between(polygon->corners[i], polygon->corners[next], depths[i] / (depths[i] - depths[next]));
        }
    }
    polygon->count = count < POLYGON_MOST_CORNERS ? count : POLYGON_MOST_CORNERS;
    memcpy(polygon->corners, kept, polygon->count * sizeof(triple));
    return count >= 3;
}

void cubbyi_polygon_depths(const convex_polygon *polygon, const half_space *half, double depths[2])
{
    depths[0] = DBL_MAX;
    depths[1] = -DBL_MAX;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const double depth = half_space_depth(half, polygon->corners[i]);
        depths[0] = smaller_double(depths[0], depth);
        depths[1] = larger_double(depths[1], depth);
    }
}

triple cubbyi_polygon_normal(const convex_polygon *polygon)
{
    triple sum = {0, 0, 0};
    for (uint32_t i = 2; i < polygon->count; i++) {
        sum = triple_add(sum, triple_cross(triple_subtract(polygon->corners[i - 1], polygon->corners[0]),
                                           triple_subtract(polygon->corners[i], polygon->corners[0])));
    }
    return sum;
}

void cubbyi_find_polygon_edges(const convex_polygon *polygon, triple normal, half_space *edges)
{
    for (uint32_t i = 0; i < polygon->count; i++) {
        const triple along = triple_subtract(polygon->corners[corner_after(i, polygon->count)], polygon->corners[i]);
        edges[i] = half_space_through(triple_unit_quick(triple_cross(normal, along)), polygon->corners[i]);
    }
}

triple cubbyi_polygon_middle(const convex_polygon *polygon)
{
    triple sum = {0, 0, 0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        sum = triple_add(sum, polygon->corners[i]);
    }
    return triple_divide(sum, polygon->count);
}

static bool polygon_points_meet(triple a, triple b, double tolerance)
{
    return triple_largest(triple_subtract(a, b)) <= tolerance;
}

bool cubbyi_tidy_polygon(convex_polygon *polygon, double tolerance)
{
    triple *corners = polygon->corners;
    uint32_t i = 0;
    while (i < polygon->count && polygon->count >= 3) {
        const triple before = corners[(i == 0 ? polygon->count : i) - 1];
        const triple chord = triple_subtract(corners[corner_after(i, polygon->count)], before);
        const triple area = triple_cross(triple_subtract(corners[i], before), chord);
        if (triple_dot(area, area) <= tolerance * tolerance * triple_dot(chord, chord)) {
            memmove(&corners[i], &corners[i + 1], (--polygon->count - i) * sizeof(triple));
            i = 0;
        } else {
            i++;
        }
    }
    return polygon->count >= 3;
}

static bool polygon_is_flat_and_convex(const convex_polygon *polygon, triple facing, double tolerance)
{
    const triple normal = triple_unit(cubbyi_polygon_normal(polygon));
    const half_space plane = half_space_through(normal, cubbyi_polygon_middle(polygon));
    bool holds = triple_dot(normal, facing) > 0;
    for (uint32_t i = 0; holds && i < polygon->count; i++) {
        const uint32_t next = corner_after(i, polygon->count);
        const triple in = triple_subtract(polygon->corners[next], polygon->corners[i]);
        const triple out =
            triple_subtract(polygon->corners[corner_after(next, polygon->count)], polygon->corners[next]);
        holds = triple_dot(triple_cross(in, out), normal) > 0 &&
                fabs(half_space_depth(&plane, polygon->corners[i])) <= tolerance;
    }
    return holds;
}

bool cubbyi_merge_polygons_at(convex_polygon *polygon, uint32_t corner, const convex_polygon *other,
                              uint32_t other_corner, double tolerance)
{
    if (polygon->count + other->count - 2 > POLYGON_MOST_CORNERS) {
        return false;
    }
    convex_polygon merged;
    merged.count = 0;
    for (uint32_t i = 1; i <= polygon->count; i++) {
        merged.corners[merged.count++] = polygon->corners[(corner + i) % polygon->count];
    }
    for (uint32_t i = 2; i < other->count; i++) {
        merged.corners[merged.count++] = other->corners[(other_corner + i) % other->count];
    }
    if (!cubbyi_tidy_polygon(&merged, tolerance) || merged.count > POLYGON_MOST_MERGED ||
        !polygon_is_flat_and_convex(&merged, cubbyi_polygon_normal(other), tolerance)) {
        return false;
    }
    *polygon = merged;
    return true;
}

bool cubbyi_merge_polygons(convex_polygon *polygon, const convex_polygon *other, double tolerance)
{
    for (uint32_t i = 0; i < polygon->count; i++) {
        for (uint32_t k = 0; k < other->count; k++) {
            if (polygon_points_meet(polygon->corners[i], other->corners[corner_after(k, other->count)], tolerance) &&
                polygon_points_meet(polygon->corners[corner_after(i, polygon->count)], other->corners[k], tolerance)) {
                return cubbyi_merge_polygons_at(polygon, i, other, k, tolerance);
            }
        }
    }
    return false;
}

void cubbyi_halve_polygon(convex_polygon *polygon, convex_polygon *other)
{
    half_space half = {{0, 0, 0}, 0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            const triple across = triple_subtract(polygon->corners[i], polygon->corners[k]);
            if (triple_dot(across, across) > triple_dot(half.normal, half.normal)) {
                half = half_space_through(across, triple_step(polygon->corners[k], across, 0.5));
            }
        }
    }
    const half_space opposite = half_space_opposite(&half);
    *other = *polygon;
    cubbyi_clip_polygon(polygon, &half);
    cubbyi_clip_polygon(other, &opposite);
}

// Whether a corner turns the right way, or is within `tolerance` of straight.
static bool polygon_turns_inward(triple before, triple corner, triple after, triple normal, double tolerance)
{
    const triple chord = triple_subtract(after, before);
    const double area = triple_dot(triple_cross(triple_subtract(corner, before), chord), normal);
    return area >= 0 || area * area <= tolerance * tolerance * triple_dot(chord, chord) * triple_dot(normal, normal);
}

// Adds the far corner of a triangle that stands on the edge after a corner, if the polygon stays flat and convex.
static bool polygon_add_apex(convex_polygon *polygon, uint32_t corner, triple apex, triple *normal, double tolerance)
{
    triple *corners = polygon->corners;
    const uint32_t next = corner_after(corner, polygon->count);
    const triple out = triple_subtract(apex, corners[corner]);
    const triple added = triple_cross(out, triple_subtract(corners[next], corners[corner]));
    const triple sum = triple_add(*normal, added);
    const double limit = tolerance * tolerance * triple_dot(sum, sum);
    bool holds = polygon_turns_inward(corners[(corner == 0 ? polygon->count : corner) - 1], corners[corner], apex, sum,
                                      tolerance) &&
                 polygon_turns_inward(corners[corner], apex, corners[next], sum, tolerance) &&
                 polygon_turns_inward(apex, corners[next], corners[corner_after(next, polygon->count)], sum, tolerance);
    for (uint32_t i = 0; holds && i < polygon->count; i++) {
        const double height = triple_dot(sum, triple_subtract(corners[i], apex));
        holds = height * height <= 4 * limit;
    }
    if (holds) {
        memmove(&corners[corner + 2], &corners[corner + 1], (polygon->count++ - corner - 1) * sizeof(triple));
        corners[corner + 1] = apex;
        *normal = sum;
    }
    return holds;
}

// `vertices` names the polygon's corners.
static bool polygon_add_triangle(const cubby_level *level, uint32_t triangle, convex_polygon *polygon,
                                 uint32_t *vertices, triple *normal, double tolerance)
{
    const uint32_t *own = level_triangles3(level)[triangle].vertices;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const uint32_t k = own[0] == vertices[i] ? 0 : (own[1] == vertices[i] ? 1 : 2);
        if (own[k] == vertices[i] && own[(k + 2) % 3] == vertices[corner_after(i, polygon->count)]) {
            const uint32_t apex = own[(k + 1) % 3];
            if (!polygon_add_apex(polygon, i, triple_from_floats(level_vertices3(level)[apex].position), normal,
                                  tolerance)) {
                return false;
            }
            memmove(&vertices[i + 2], &vertices[i + 1], (polygon->count - i - 2) * sizeof *vertices);
            vertices[i + 1] = apex;
            return true;
        }
    }
    return false;
}

void cubbyi_take_polygon(const cubby_level *level, blob_range *triangles, double tolerance, convex_polygon *polygon)
{
    uint32_t vertices[POLYGON_MOST_CORNERS];
    memcpy(vertices, level_triangles3(level)[triangles->first].vertices, sizeof(blob_triangle3));
    cubbyi_read_triangle_polygon(level, triangles->first, polygon);
    triple normal = cubbyi_polygon_normal(polygon);
    do {
        triangles->first++;
        triangles->count--;
    } while (triangles->count > 0 && polygon->count < POLYGON_MOST_MERGED + 4 &&
             polygon_add_triangle(level, triangles->first, polygon, vertices, &normal, tolerance));
    cubbyi_tidy_polygon(polygon, tolerance);
}
