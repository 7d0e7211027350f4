// Checks a level of walls against every one of its source's triangles.
#ifndef CUBBY_TESTS_CARVE_TRIANGLES_H
#define CUBBY_TESTS_CARVE_TRIANGLES_H

#include "cooker/import/import.h"
#include "tests/carve/closure.h"

#include <stdio.h>

typedef struct soup_triangle {
    triple corners[3];
    triple normal;
    triple middle;
    double radius;
    bool is_hair; // no wider than rounding, so that it may be a wall or not
} soup_triangle;

typedef struct soup {
    const char *path;
    soup_triangle *triangles;
    size_t count;
    bool is_filled; // it has markers, so air that they cannot reach is solid
    double slack;   // answers may differ this near to a wall
    cook_random random;
} soup;

static inline FILE *begin_walls(void)
{
    write_text("cubby.json", "{\"meshes\": \"walls\"}");
    return fopen(scratch_path("walls.obj"), "w");
}

static inline const char *end_walls(FILE *file)
{
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path("walls.obj");
}

static inline void write_triangle(FILE *file, triple a, triple b, triple c)
{
    fprintf(file, "v %.6f %.6f %.6f\nv %.6f %.6f %.6f\nv %.6f %.6f %.6f\nf -3 -2 -1\n", a.x, a.y, a.z, b.x, b.y, b.z,
            c.x, c.y, c.z);
}

// How far inside the triangle's edges a point is, as seen along its normal.
static inline double margin_in(const soup_triangle *triangle, triple point)
{
    double margin = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        const triple inward =
            triple_cross(triangle->normal, triple_subtract(triangle->corners[(i + 1) % 3], triangle->corners[i]));
        margin = smaller_double(margin, triple_dot(triple_unit(inward), triple_subtract(point, triangle->corners[i])));
    }
    return margin;
}

static inline void read_soup_job(cook_context *cook, void *argument)
{
    soup *walls = argument;
    const source_carving *carving = &cook_import_path(cook, walls->path).level->carving;
    walls->triangles = test_allocate(carving->points.count, sizeof(soup_triangle));
    walls->is_filled = carving->occupants.count > 0;
    for (size_t i = 0; i < carving->polygons.count; i++) {
        const triple *points = &carving->points.items[carving->polygons.items[i].first_point];
        for (uint32_t corner = 2; corner < carving->polygons.items[i].point_count; corner++) {
            soup_triangle made = {.corners = {points[0], points[corner - 1], points[corner]}};
            made.normal = triple_unit(
                triple_cross(triple_subtract(made.corners[1], points[0]), triple_subtract(made.corners[2], points[0])));
            made.middle = triple_divide(triple_add(points[0], triple_add(made.corners[1], made.corners[2])), 3);
            for (int j = 0; j < 3; j++) {
                made.radius = larger_double(made.radius, triple_distance(made.middle, made.corners[j]));
                walls->slack = larger_double(walls->slack, 1e-5 + triple_largest(made.corners[j]) * 0x1p-17);
            }
            made.is_hair = margin_in(&made, made.middle) <= triple_largest(made.middle) * 0x1p-22 + 1e-6;
            walls->triangles[walls->count++] = made;
        }
    }
}

static inline soup read_soup(const char *path)
{
    soup walls = {.path = path};
    keep_result(cook_run(NULL, read_soup_job, &walls));
    ck_assert_uint_gt(walls.count, 0);
    return walls;
}

static inline double distance_to_segment(triple point, triple from, triple to)
{
    const triple way = triple_subtract(to, from);
    const double along = triple_dot(triple_subtract(point, from), way) / (triple_dot(way, way) + 1e-300);
    return triple_distance(point, triple_step(from, way, larger_double(0, smaller_double(along, 1))));
}

static inline double distance_to_triangle(const soup_triangle *triangle, triple point)
{
    double distance = margin_in(triangle, point) > 0
                          ? fabs(triple_dot(triangle->normal, triple_subtract(point, triangle->corners[0])))
                          : DBL_MAX;
    for (int i = 0; i < 3; i++) {
        distance =
            smaller_double(distance, distance_to_segment(point, triangle->corners[i], triangle->corners[(i + 1) % 3]));
    }
    return distance;
}

// Without a rim as wide as rounding, to floats or to the six decimals of the file, which takes the tip off a needle.
static inline soup_triangle core_of(soup_triangle triangle)
{
    const triple *corners = triangle.corners;
    triple center = {0, 0, 0};
    double perimeter = 0;
    for (int i = 0; i < 3; i++) {
        const double side = triple_distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        center = triple_step(center, corners[i], side);
        perimeter += side;
    }
    center = triple_divide(center, perimeter);
    const double share = larger_double(triple_largest(center) * 0x1p-23, 1e-6) / margin_in(&triangle, center);
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = triple_between(corners[i], center, share);
    }
    return triangle;
}

// The distance is convex along the segment, so a ternary search finds its least.
static inline double segment_from_triangle(const soup_triangle *whole, triple from, triple to)
{
    const soup_triangle core = core_of(*whole);
    const soup_triangle *triangle = &core;
    for (int round = 0; round < 40; round++) {
        const triple early = triple_between(from, to, 1.0 / 3);
        const triple late = triple_between(from, to, 2.0 / 3);
        if (distance_to_triangle(triangle, early) < distance_to_triangle(triangle, late)) {
            to = late;
        } else {
            from = early;
        }
    }
    return distance_to_triangle(triangle, from);
}

static inline bool crosses_clearly(const soup *walls, const soup_triangle *triangle, triple from, triple to)
{
    const double start = triple_dot(triangle->normal, triple_subtract(from, triangle->corners[0]));
    const double end = triple_dot(triangle->normal, triple_subtract(to, triangle->corners[0]));
    const double steepness = fabs(start - end) / triple_distance(from, to);
    return start * end < 0 && smaller_double(fabs(start), fabs(end)) > walls->slack &&
           margin_in(triangle, triple_between(from, to, start / (start - end))) * steepness > walls->slack;
}

// What is wrong with the answer for a ray, or for a sphere if `radius` is not 0.
static inline const char *soup_fault(const soup *walls, const cubby_ray3 *ray, double radius, const cubby_hit3 *hit)
{
    const triple from = triple_from3(ray->from);
    const triple stop = triple_between(from, triple_from3(ray->to), hit->fraction);
    bool touches = false;
    for (const soup_triangle *triangle = walls->triangles; triangle < walls->triangles + walls->count; triangle++) {
        if (distance_to_segment(triangle->middle, from, stop) > triangle->radius + radius + walls->slack) {
            continue;
        }
        touches = touches || distance_to_triangle(triangle, stop) <= radius + walls->slack;
        if (!hit->start_solid && !triangle->is_hair &&
            (radius == 0 ? crosses_clearly(walls, triangle, from, stop)
                         : segment_from_triangle(triangle, from, stop) < radius - walls->slack)) {
            return "it passes through a triangle";
        }
    }
    return hit->hit && !touches && !(hit->start_solid && walls->is_filled) ? "it stops in the air" : NULL;
}

// A point near a triangle, since that is where the cells are small.
static inline cubby_vec3 soup_point(soup *walls, const cubby_level_info *info)
{
    const soup_triangle *triangle = &walls->triangles[cook_random_below(&walls->random, (uint32_t)walls->count)];
    const double reach = triangle->radius * (cook_random_below(&walls->random, 2) == 0 ? 1 : 10);
    const double middle[3] = {triangle->middle.x, triangle->middle.y, triangle->middle.z};
    const float low[3] = {info->minimum.x, info->minimum.y, info->minimum.z};
    const float high[3] = {info->maximum.x, info->maximum.y, info->maximum.z};
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (float)cook_random_between(&walls->random, larger_double(middle[axis] - reach, low[axis]),
                                                 smaller_double(middle[axis] + reach, high[axis]));
    }
    return (cubby_vec3){point[0], point[1], point[2]};
}

// One query in four is a sweep.
static inline void check_against_soup(soup *walls, const cubby_level *level, uint32_t count)
{
    check_cells_are_closed(level);
    cubby_scratch *scratch = new_scratch(level);
    const cubby_level_info info = cubby_get_level_info(level);
    uint32_t clear_hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        cubby_ray3 ray = {.from = soup_point(walls, &info), .cell = CUBBY_NONE};
        ray.to = soup_point(walls, &info);
        const double size = walls->triangles[cook_random_below(&walls->random, (uint32_t)walls->count)].radius;
        const float radius = i % 4 == 3 ? (float)(size / 8) : 0;
        const cubby_hit3 hit =
            radius > 0 ? cubby_sweep3(level, &ray, radius, NULL, scratch) : cubby_raycast3(level, &ray, NULL);
        const char *fault = hit.status != CUBBY_OK ? "it has a status" : soup_fault(walls, &ray, radius, &hit);
        if (fault != NULL) {
            ck_abort_msg("%s: %.9g %.9g %.9g %.9g %.9g %.9g radius=%.9g ends at %.9g", fault, ray.from.x, ray.from.y,
                         ray.from.z, ray.to.x, ray.to.y, ray.to.z, radius, hit.fraction);
        }
        clear_hits += hit.hit && !hit.start_solid;
    }
    ck_assert_uint_gt(clear_hits, walls->is_filled ? 0 : count / 16);
}

#endif
