// Meshes as walls are watertight, above all where they are flat but for noise, and neighbours lie on different cuts.
#include "tests/carve/solids.h"
#include "tests/carve/triangles.h"

enum {
    BALL_ROWS = 7, // of squares along each side of the cube that a ball is blown up from
    SHEET_ROWS = 8,
};

// From all but flat, where planes meet at the shallowest angles, to deeply pitted.
static triple ball_point(uint32_t seed, uint32_t side, uint32_t row, uint32_t column)
{
    const uint32_t axis = side / 2;
    triple point = cook_along_axis(axis, side % 2 == 0 ? -BALL_ROWS : BALL_ROWS);
    point = triple_add(point, cook_along_axis((axis + 1) % 3, 2.0 * row - BALL_ROWS));
    point = triple_add(point, cook_along_axis((axis + 2) % 3, 2.0 * column - BALL_ROWS));
    cook_random random = {seed + (uint64_t)(1000 * (point.x + 20 * point.y + 400 * point.z + 4000))};
    const double roughness = ldexp(0.3, -3 * (int)(seed / 2 % 8) + (int)(seed / 160 % 3) * (seed / 2 % 8 > 0));
    point = seed % 2 == 0 ? point : triple_scale(triple_unit(point), BALL_ROWS);
    point = triple_scale(point, 1 + cook_random_between(&random, -roughness, roughness));
    return triple_add(cook_rotate3(point, triple_unit((triple){1, 2, 3}), 11.0 * (seed % 3)), (triple){20, 0, 0});
}

static void expect_hit(const cubby_level *level, triple from, triple to)
{
    const cubby_ray3 ray = {triple_to3(from), triple_to3(to), CUBBY_NONE};
    if (!cubby_raycast3(level, &ray, NULL).hit) {
        ck_abort_msg("ray %.9g %.9g %.9g %.9g %.9g %.9g leaks", ray.from.x, ray.from.y, ray.from.z, ray.to.x, ray.to.y,
                     ray.to.z);
    }
}

// By any chain of open portals, however narrow. If there is none, no query can find one.
static bool leads_to_sky(const cubby_level *level, uint32_t index, bool *is_seen)
{
    cubby_cell3 cell;
    if (is_seen[index] || !cubby_get_cell3(level, index, NULL, &cell)) {
        return false;
    }
    is_seen[index] = true;
    bool is_found = false;
    for (uint32_t i = 0; i < cell.side_count && !is_found; i++) {
        cubby_side3 side;
        cubby_get_side3(level, cell.first_side + i, NULL, &side);
        is_found = side.kind == CUBBY_SIDE_SKY || (!side.blocked && leads_to_sky(level, side.neighbour, is_seen));
    }
    return is_found;
}

// With a spawn inside, the outside is filled only if the carver finds no way there.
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
    bool *is_seen = test_allocate(cubby_get_level_info(level).cell_count, sizeof *is_seen);
    ck_assert(!leads_to_sky(level, cubby_locate3(level, (cubby_vec3){20, 0, 0}, CUBBY_NONE), is_seen));
    for (size_t i = 0; i < 6 * walls.count; i += 11) {
        const triple *corners = walls.triangles[i / 6].corners;
        const triple from = triple_add((triple){20, 0, 0}, random_within(&walls.random, -1, 1));
        const triple aim = triple_between(corners[i % 3], corners[(i + 1) % 3],
                                          i % 6 < 3 ? 0 : cook_random_between(&walls.random, 0, 1));
        expect_hit(level, from, triple_between(from, aim, 8));
    }
    check_against_soup(&walls, level, 200);
}
END_TEST

// Rough by anything from rounding up, and turned or not.
static triple sheet_point(uint32_t seed, uint32_t row, uint32_t column)
{
    cook_random random = {1000 * (uint64_t)seed + 20 * row + column};
    const double roughness = ldexp(1, -18 + (int)(seed % 10));
    const triple point = {2.0 * row, cook_random_between(&random, -roughness, roughness), 2.0 * column};
    return cook_rotate3(point, triple_unit((triple){1, 2, 3}), 11.0 * (seed % 3));
}

START_TEST(no_ray_slips_through_an_open_sheet)
{
    FILE *file = begin_walls();
    for (uint32_t i = 0; i < SHEET_ROWS * SHEET_ROWS; i++) {
        const uint32_t row = i % SHEET_ROWS;
        const uint32_t column = i / SHEET_ROWS;
        const triple first = sheet_point(_i, row, column);
        const triple third = sheet_point(_i, row + 1, column + 1);
        write_triangle(file, first, sheet_point(_i, row + 1, column), third);
        write_triangle(file, first, third, sheet_point(_i, row, column + 1));
    }
    soup walls = read_soup(end_walls(file));
    const cubby_level *level = cook_and_open(walls.path);
    for (uint32_t i = 0; i < 400; i++) {
        const uint32_t row = 1 + cook_random_below(&walls.random, SHEET_ROWS - 2);
        const uint32_t column = 1 + cook_random_below(&walls.random, SHEET_ROWS - 2);
        const triple next = sheet_point(_i, row + (i % 3 != 0), column + (i % 3 != 1));
        const double along = i % 4 == 0 ? 0 : cook_random_between(&walls.random, 0, 1);
        const triple aim = triple_between(sheet_point(_i, row, column), next, along);
        triple lean = random_within(&walls.random, -1, 1);
        lean.y = copysign(ldexp(1, -(int)(i % 5)), lean.y);
        lean = cook_rotate3(lean, triple_unit((triple){1, 2, 3}), 11.0 * (_i % 3));
        expect_hit(level, triple_add(aim, lean), triple_subtract(aim, lean));
    }
    check_against_soup(&walls, level, 200);
}
END_TEST

void add_tests(TCase *tests)
{
    add_seeded_test(tests, nothing_leaks_from_a_closed_mesh, 16);
    tcase_add_loop_test(tests, nothing_leaks_from_a_closed_mesh, 26, 27);   // a slender leaf reaches through the wall
    tcase_add_loop_test(tests, nothing_leaks_from_a_closed_mesh, 156, 157); // a normal rounds up to a power of two
    add_seeded_test(tests, no_ray_slips_through_an_open_sheet, 4);
    tcase_add_loop_test(tests, no_ray_slips_through_an_open_sheet, 21, 22); // rounding flattens a cell at the origin
    tcase_add_loop_test(tests, no_ray_slips_through_an_open_sheet, 40, 41); // two corners there all but coincide
}
