// A brush map that is turned, and written with few decimals, has hairline cracks wherever brushes met. Rays that run
// along those, or through the corners of cells, must never get into a brush.
#include "tests/carve/closure.h"
#include "tests/carve/solids.h"

#include <stdio.h>

enum {
    BRUSH_COUNT = 40,
    RAY_COUNT = 6000,
};

#define DEEPEST 0.05 // into a brush: four slacks, and a few tolerances

// Its planes are those of the points as they are written.
typedef struct brush {
    triple normals[6];
    double offsets[6];
} brush;

typedef struct turned_map {
    cook_random random;
    uint32_t seed;
    brush brushes[BRUSH_COUNT];
    const cubby_level *level;
} turned_map;

static triple as_written(const turned_map *map, triple point)
{
    const double scale = map->seed % 3 == 0 ? 1e6 : (map->seed % 3 == 1 ? 1e5 : 1e4);
    point = cook_rotate3(point, triple_unit((triple){0.1, 0.2, 1}), 13 + 7 * (map->seed % 11));
    point = triple_scale(triple_add(point, (triple){700.3, -7.7, 0}), scale);
    return (triple){round(point.x) / scale, round(point.y) / scale, round(point.z) / scale};
}

// Editors give each plane by three points that are one unit apart, so rounding tilts it.
static void write_brush(turned_map *map, FILE *file, brush *made)
{
    triple corners[2] = {{0}, {0}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double low = 64.0 * cook_random_below(&map->random, axis == 2 ? 3 : 8);
        corners[0] = triple_add(corners[0], cook_along_axis(axis, low));
        corners[1] = triple_add(corners[1], cook_along_axis(axis, low + 64 * (1 + cook_random_below(&map->random, 3))));
    }
    fputs("{\n", file);
    for (uint32_t side = 0; side < 6; side++) {
        triple points[3];
        for (uint32_t i = 0; i < 3; i++) {
            const triple step = cook_along_axis((side / 2 + 1 + (side + i / 2 + 1) % 2) % 3, i != 1);
            points[i] = as_written(map, triple_add(corners[side % 2], step));
            fprintf(file, "( %.6f %.6f %.6f ) ", points[i].x, points[i].y, points[i].z);
        }
        fputs("stone 0 0 0 1 1\n", file);
        made->normals[side] =
            triple_unit(triple_cross(triple_subtract(points[0], points[1]), triple_subtract(points[2], points[1])));
        made->offsets[side] = triple_dot(made->normals[side], points[1]);
    }
    fputs("}\n", file);
}

static void cook_turned_map(turned_map *map)
{
    FILE *file = fopen(scratch_path("turned.map"), "w");
    fputs("{\n\"classname\" \"worldspawn\"\n", file);
    for (int i = 0; i < BRUSH_COUNT; i++) {
        write_brush(map, file, &map->brushes[i]);
    }
    fputs("}\n", file);
    fclose(file);
    map->level = cook_and_open(scratch_path("turned.map"));
}

static bool goes_into_a_brush(const turned_map *map, triple from, triple to)
{
    bool is_found = false;
    for (const brush *solid = map->brushes; solid < map->brushes + BRUSH_COUNT && !is_found; solid++) {
        double enters = 0;
        double leaves = 1;
        for (int side = 0; side < 6 && enters <= leaves; side++) {
            const double start = triple_dot(solid->normals[side], from) - solid->offsets[side] + DEEPEST;
            const double end = triple_dot(solid->normals[side], to) - solid->offsets[side] + DEEPEST;
            enters = start > 0 ? larger_double(enters, end > 0 ? 2 : start / (start - end)) : enters;
            leaves = start <= 0 && end > 0 ? smaller_double(leaves, start / (start - end)) : leaves;
        }
        is_found = enters <= leaves;
    }
    return is_found;
}

// From the middle of a cell, or from just beside an edge of it, towards a corner or an edge.
static cubby_ray3 ray_along_a_seam(turned_map *map, uint32_t kind)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(map->level, &vertex_count);
    cubby_cell3 cell;
    cubby_side3 side;
    cubby_get_cell3(map->level, cook_random_below(&map->random, cubby_get_level_info(map->level).cell_count), NULL,
                    &cell);
    cubby_get_side3(map->level, cell.first_side + cook_random_below(&map->random, cell.side_count), NULL, &side);
    const uint32_t corner = cook_random_below(&map->random, 3 * side.triangle_count);
    const triple next = triple_from3(vertices[side.triangles[corner % 3 == 2 ? corner - 2 : corner + 1]]);
    triple aim = triple_from3(vertices[side.triangles[corner]]);
    triple from = triple_from3(cell.center);
    if (kind == 1) {
        aim = triple_between(aim, next, cook_random_between(&map->random, 0, 1));
    } else if (kind == 2) {
        from =
            triple_between(triple_between(next, aim, 0.3), from, ldexp(1, -(int)cook_random_below(&map->random, 24)));
    }
    const triple to = triple_step(from, triple_unit(triple_subtract(aim, from)), 600);
    return (cubby_ray3){triple_to3(from), triple_to3(to), CUBBY_NONE};
}

START_TEST(no_ray_follows_a_crack_into_a_brush)
{
    turned_map map = {{_i}, _i};
    cook_turned_map(&map);
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(map.level, &vertex_count);
    for (size_t i = 0; i < vertex_count; i++) {
        const triple corner = triple_from3(vertices[i]);
        if (goes_into_a_brush(&map, corner, corner)) {
            ck_abort_msg("a cell has a corner in a brush, at %.9g %.9g %.9g", corner.x, corner.y, corner.z);
        }
    }
    cubby_ray3 *rays = test_allocate(RAY_COUNT, sizeof *rays);
    cubby_hit3 *hits = test_allocate(RAY_COUNT, sizeof *hits);
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        rays[i] = ray_along_a_seam(&map, i % 3);
    }
    cubby_raycast_batch3(map.level, rays, RAY_COUNT, NULL, hits);
    int started = 0;
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        const cubby_hit3 hit = cubby_raycast3(map.level, &rays[i], NULL);
        const triple from = triple_from3(rays[i].from);
        const triple to = triple_from3(rays[i].to);
        started += !hit.start_solid;
        if (hit.fraction != hits[i].fraction || hit.cell != hits[i].cell ||
            (!hit.start_solid && goes_into_a_brush(&map, from, triple_between(from, to, hit.fraction)))) {
            ck_abort_msg("ray %.9g %.9g %.9g %.9g %.9g %.9g stops at %.9g, and in a batch at %.9g", from.x, from.y,
                         from.z, to.x, to.y, to.z, hit.fraction, hits[i].fraction);
        }
    }
    ck_assert_int_gt(started, RAY_COUNT / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    add_seeded_test(tests, no_ray_follows_a_crack_into_a_brush, 1);
    tcase_add_loop_test(tests, no_ray_follows_a_crack_into_a_brush, 118, 119); // a pane runs on as a hair
    tcase_add_loop_test(tests, no_ray_follows_a_crack_into_a_brush, 284, 285); // a crack runs on into a brush
}
