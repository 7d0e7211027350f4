// Triangle meshes as walls: open, crossing themselves, closed, and too tangled to cook.
#include "tests/carve/solids.h"
#include "tests/carve/triangles.h"

#include <stdio.h>

static FILE *begin_walls(void)
{
    write_text("cubby.json", "{\"meshes\": \"walls\"}");
    return fopen(scratch_path("walls.obj"), "w");
}

static const char *end_walls(FILE *file)
{
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path("walls.obj");
}

static void write_triangle(FILE *file, triple a, triple b, triple c)
{
    fprintf(file, "v %.6f %.6f %.6f\nv %.6f %.6f %.6f\nv %.6f %.6f %.6f\nf -3 -2 -1\n", a.x, a.y, a.z, b.x, b.y, b.z,
            c.x, c.y, c.z);
}

// With corners on a grid, triangles share planes, edges and corners, and some have no area.
START_TEST(a_heap_of_triangles_matches_brute_force)
{
    scene world = {.style = _i % SCENE_STYLES, .random = {_i}};
    FILE *file = begin_walls();
    for (int i = 0; i < 40; i++) {
        const triple near_here = random_within(&world.random, 0, 4);
        triple corners[3];
        for (int corner = 0; corner < 3; corner++) {
            triple point = triple_add(near_here, random_within(&world.random, 0, 3));
            point = (world.style & SCENE_SLANTED) != 0 && i % 2 == 0
                        ? point
                        : (triple){floor(point.x), floor(point.y), floor(point.z)};
            corners[corner] = turn_with_scene(&world, triple_add(point, sliver(&world)));
        }
        write_triangle(file, corners[0], corners[1], corners[2]);
    }
    soup walls = read_soup(end_walls(file));
    check_against_soup(&walls, cook_and_open(walls.path), 1000);
}
END_TEST

enum {
    BALL_ROWS = 7, // of squares along each side of the cube that a ball is blown up from
};

// From all but flat, where planes meet at the shallowest angles, to deeply pitted.
static triple ball_point(uint32_t seed, uint32_t side, uint32_t row, uint32_t column)
{
    const uint32_t axis = side / 2;
    triple point = cook_along_axis(axis, side % 2 == 0 ? -BALL_ROWS : BALL_ROWS);
    point = triple_add(point, cook_along_axis((axis + 1) % 3, 2.0 * row - BALL_ROWS));
    point = triple_add(point, cook_along_axis((axis + 2) % 3, 2.0 * column - BALL_ROWS));
    cook_random random = {seed + (uint64_t)(1000 * (point.x + 20 * point.y + 400 * point.z + 4000))};
    const double roughness = ldexp(0.3, -3 * (int)(seed / 2 % 8));
    point = seed % 2 == 0 ? point : triple_scale(triple_unit(point), BALL_ROWS);
    point = triple_scale(point, 1 + cook_random_between(&random, -roughness, roughness));
    return triple_add(cook_rotate3(point, triple_unit((triple){1, 2, 3}), 11.0 * (seed % 3)), (triple){20, 0, 0});
}

// With a spawn inside, the outside is filled only if the carver finds no way there. Without, a ray must find none.
START_TEST(nothing_leaks_from_a_closed_mesh)
{
    const uint32_t seed = _i;
    const bool has_spawn = _i % 5 % 2 == 0 || _i == 26;
    FILE *file = begin_walls();
    for (uint32_t i = 0; i < 6 * BALL_ROWS * BALL_ROWS; i++) {
        const uint32_t side = i % 6;
        const uint32_t row = i / 6 % BALL_ROWS;
        const uint32_t column = i / 6 / BALL_ROWS;
        const triple first = ball_point(seed, side, row, column);
        const triple third = ball_point(seed, side, row + 1, column + 1);
        write_triangle(file, first, ball_point(seed, side, row + 1, column), third);
        write_triangle(file, first, third, ball_point(seed, side, row, column + 1));
    }
    fputs(has_spawn ? "o spawn\nv 20 0 0\n" : "", file);
    soup walls = read_soup(end_walls(file));
    const cubby_level *level = cook_and_open(walls.path);
    bool sees_sky = false;
    cubby_side3 side;
    for (uint32_t i = 0; cubby_get_side3(level, i, NULL, &side); i++) {
        sees_sky = sees_sky || side.kind == CUBBY_SIDE_SKY;
    }
    ck_assert_int_eq(sees_sky, !has_spawn);
    for (size_t i = 0; i < 6 * walls.count; i += 11) {
        const triple *corners = walls.triangles[i / 6].corners;
        const triple from = triple_add((triple){20, 0, 0}, random_within(&walls.random, -1, 1));
        const triple aim = triple_between(corners[i % 3], corners[(i + 1) % 3],
                                          i % 6 < 3 ? 0 : cook_random_between(&walls.random, 0, 1));
        const cubby_ray3 ray = {triple_to3(from), triple_to3(triple_between(from, aim, 8)), CUBBY_NONE};
        if (!cubby_raycast3(level, &ray, NULL).hit) {
            ck_abort_msg("ray %.9g %.9g %.9g %.9g %.9g %.9g leaks", ray.from.x, ray.from.y, ray.from.z, ray.to.x,
                         ray.to.y, ray.to.z);
        }
    }
    check_against_soup(&walls, level, 200);
}
END_TEST

// 450 triangles that would make three million cells.
START_TEST(a_lattice_of_sheets_is_refused)
{
    FILE *file = begin_walls();
    for (uint32_t i = 0; i < 450; i++) {
        const triple corner = cook_along_axis(i % 3, 1 + floor(i / 3.0));
        write_triangle(file, corner, triple_add(corner, cook_along_axis((i + 1) % 3, 400)),
                       triple_add(corner, cook_along_axis((i + 2) % 3, 400)));
    }
    const cubby_cook_result *result = keep_result(cubby_cook_file(end_walls(file), NULL));
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    assert_contains(expect_diagnostic(result, "limit-exceeded")->message, "too many pieces");
}
END_TEST

static bool note_cutting(void *user, const char *stage, float fraction)
{
    (void)fraction;
    *(bool *)user |= strcmp(stage, "carving") == 0;
    return true;
}

static void expect_refusal_before_cutting(const char *path, const char *cause)
{
    bool has_cut = false;
    const cubby_cook_options options = {.progress = note_cutting, .progress_user = &has_cut};
    assert_contains(expect_diagnostic(keep_result(cubby_cook_file(path, &options)), "limit-exceeded")->message, cause);
    ck_assert(!has_cut);
}

START_TEST(a_tangle_is_refused_before_any_cut_is_made)
{
    cook_random random = {1};
    FILE *file = begin_walls();
    for (int i = 0; i < 3000; i++) {
        const triple first = random_within(&random, 0, 1);
        const triple second = random_within(&random, 0, 1);
        write_triangle(file, first, second, random_within(&random, 0, 1));
    }
    expect_refusal_before_cutting(end_walls(file), "too many pieces");
}
END_TEST

START_TEST(a_triangle_past_the_limit_is_refused_before_any_cut_is_made)
{
    FILE *file = begin_walls();
    fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\n", file);
    for (int i = 0; i <= 262144; i++) {
        fputs("f 1 2 3\n", file);
    }
    expect_refusal_before_cutting(end_walls(file), "more than 262144 faces");
}
END_TEST

void add_tests(TCase *tests)
{
    const char *seeds = getenv("CUBBY_SEEDS");
    const int count = seeds != NULL ? (int)strtol(seeds, NULL, 10) : 0;
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 0, count > 0 ? count : 8);
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 21, 22); // two cuts are all but in one plane
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 41, 42); // a sliver bridges two walls
    tcase_add_loop_test(tests, nothing_leaks_from_a_closed_mesh, 0, count > 0 ? count : 16);
    tcase_add_loop_test(tests, nothing_leaks_from_a_closed_mesh, 26, 27);   // a slender leaf reaches through the wall
    tcase_add_loop_test(tests, nothing_leaks_from_a_closed_mesh, 156, 157); // a normal rounds up to a power of two
    tcase_add_test(tests, a_tangle_is_refused_before_any_cut_is_made);
    tcase_add_test(tests, a_triangle_past_the_limit_is_refused_before_any_cut_is_made);
    tcase_add_test(tests, a_lattice_of_sheets_is_refused);
}
