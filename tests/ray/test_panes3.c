// 3D rays across sides with many neighbours, over shallow ridges and out to the sky, against every triangle of the
// level.
#include "tests/space3d/rooms.h"

#include "runtime/internal.h"

enum {
    RAYS = 1500,
};

// The first blocking triangle that a ray leaves its cell by, or 2. A ray near the rim of one is not judged: -1.
static double first_blocked_triangle(const cubby_level *level, const cubby_ray3 *ray)
{
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &(size_t){0});
    const triple from = triple_from3(ray->from);
    const triple path = triple_subtract(triple_from3(ray->to), from);
    double first = 2;
    double first_doubt = 3;
    cubby_side3 side;
    for (uint32_t index = 0; cubby_get_side3(level, index, NULL, &side); index++) {
        for (uint32_t i = 0; i < 3 * side.triangle_count && side.blocked; i += 3) {
            const triple a = triple_from3(vertices[side.triangles[i]]);
            const triple ab = triple_subtract(triple_from3(vertices[side.triangles[i + 1]]), a);
            const triple ac = triple_subtract(triple_from3(vertices[side.triangles[i + 2]]), a);
            const triple normal = triple_cross(ab, ac);
            const double climb = triple_dot(normal, path);
            const double fraction = triple_dot(normal, triple_subtract(a, from)) / climb;
            if (!(climb < 0 && fraction > -1e-6 && fraction < 1 + 1e-6)) {
                continue;
            }
            const triple offset = triple_subtract(triple_step(from, path, fraction), a);
            const double u = triple_dot(triple_cross(offset, ac), normal) / triple_dot(normal, normal);
            const double v = triple_dot(triple_cross(ab, offset), normal) / triple_dot(normal, normal);
            const double inside = fmin(fmin(u, v), fmin(1 - u - v, 100 * fmin(fraction, 1 - fraction)));
            first = inside > 1e-4 ? fmin(first, fraction) : first;
            first_doubt = fabs(inside) <= 1e-4 ? fmin(first_doubt, fraction) : first_doubt;
        }
    }
    return first_doubt <= first ? -1 : first;
}

// Half of the rays start anywhere, and half in a cell chosen evenly. They are aimed at other cells, and far beyond.
static cubby_ray3 random_ray(const cubby_level *level, cook_random *random, uint32_t index)
{
    const cubby_level_info info = cubby_get_level_info(level);
    for (;;) {
        triple ends[2];
        for (int end = 0; end < 2; end++) {
            cubby_cell3 cell = {.minimum = info.minimum, .maximum = info.maximum};
            if ((index >> end) % 2 == 0) {
                cubby_get_cell3(level, cook_random_below(random, info.cell_count), NULL, &cell);
            }
            ends[end].x = cook_random_between(random, cell.minimum.x, cell.maximum.x);
            ends[end].y = cook_random_between(random, cell.minimum.y, cell.maximum.y);
            ends[end].z = cook_random_between(random, cell.minimum.z, cell.maximum.z);
        }
        cubby_ray3 ray = {triple_to3(ends[0]), triple_to3(triple_between(ends[0], ends[1], index % 3 == 0 ? 1 : 9)), 0};
        const cubby_point_info start = cubby_test_point3(level, ray.from, CUBBY_NONE, NULL);
        if (!start.solid) {
            ray.cell = index % 5 == 0 ? CUBBY_NONE : index % 5 == 1 ? 0 : start.cell;
            return ray;
        }
    }
}

static void check_rays(const cubby_cook_result *result)
{
    const cubby_level *level = open_result(result);
    cubby_ray3 *rays = test_allocate(RAYS, sizeof *rays);
    cook_random random = {16};
    uint32_t judged = 0;
    for (uint32_t i = 0; i < RAYS; i++) {
        rays[i] = random_ray(level, &random, i);
        const cubby_hit3 hit = cubby_raycast3(level, &rays[i], NULL);
        const double expected = first_blocked_triangle(level, &rays[i]);
        judged += expected >= 0;
        if (expected >= 0 && (hit.hit != (expected < 2) || fabs(hit.fraction - fmin(expected, 1)) > 1e-3)) {
            ck_abort_msg("ray %u stops at %g and not %g", i, hit.fraction, expected);
        }
    }
    ck_assert_uint_gt(judged, RAYS * 95 / 100);
    check_kernels_agree(result, rays, RAYS, NULL);
    check_kernels_agree(result, rays, RAYS, &(cubby_filter){.mask = ~(cubby_mask)1});
}

START_TEST(a_wall_with_hundreds_of_openings_is_searched_as_panes)
{
    rooms *plan = new_rooms();
    add_room(plan, (cubby_vec3){-8, 0, 0}, (cubby_vec3){0, 64, 64});
    cook_random random = {3};
    for (uint32_t i = 0; i < 225; i++) {
        const uint32_t row = i / 15;
        const cubby_vec3 low = {0, (float)(4 * row + 1 + cook_random_below(&random, 2)), (float)(i % 15 * 4 + 1)};
        const float size = 1 + (float)cook_random_below(&random, 3) / 2;
        add_room(plan, low, (cubby_vec3){5, low.y + size, low.z + size})->fill = i % 7 == 0 ? ROOM_WATER + 1 : 0;
    }
    const cubby_cook_result *result = cook_rooms(plan);
    ck_assert(level_panes3_count(open_result(result)) > 30 && level_facets3_count(open_result(result)) == 0);
    check_rays(result);
}
END_TEST

// The roof is an opening on one side of its ridge and a wall on the other. No ray may cross the wall, however slight
// the angle between them and however near the ridge it is aimed.
START_TEST(an_opening_at_a_shallow_angle_to_a_wall_does_not_spread_over_it)
{
    static const float rises[] = {0.3F, 1e-2F, 1e-3F, 1e-4F};
    const char *source = test_format(
        "o hall\nv 0 0 0\nv 8 0 0\nv 8 4 0\nv 4 %.9g 0\nv 0 4 0\nv 0 0 8\nv 8 0 8\nv 8 4 8\nv 4 %.9g 8\nv 0 4 8\n"
        "f 1 2 3 4 5\nf 10 9 8 7 6\nf 1 6 7 2\nf 2 7 8 3\nf 3 8 9 4\nf 4 9 10 5\nf 5 10 6 1\n"
        "o loft\nv 4 9 0\nv 0 9 0\nv 4 9 8\nv 0 9 8\n"
        "f 5 10 9 4\nf 5 4 11 12\nf 10 14 13 9\nf 4 9 13 11\nf 5 12 14 10\nf 12 11 13 14\n",
        4 + (double)rises[_i], 4 + (double)rises[_i]);
    const cubby_level *level = cook_and_open(write_text("ridge.obj", source));
    cook_random random = {5};
    for (int i = 0; i < 4000; i++) {
        const float offset = (float)(1e-4 * pow(10, cook_random_between(&random, 0, 4))) * (i % 2 == 0 ? -1.0F : 1.0F);
        const float z = (float)cook_random_between(&random, 1, 7);
        const cubby_hit3 hit = shoot(level, (cubby_vec3){4 + offset, 1, z}, (cubby_vec3){4 + offset, 8, z}, NULL);
        ck_assert_msg(hit.hit == (offset > 0), "at %g from the ridge", (double)offset);
    }
}
END_TEST

START_TEST(rays_escape_to_the_sky_only_where_nothing_is_in_the_way)
{
    const cubby_cook_result *result =
        keep_result(cubby_cook_file(project_path("samples/levels/station.cubs.json"), NULL));
    ck_assert_uint_eq(level_obstacles3_count(open_result(result)), 1);
    check_rays(result);
}
END_TEST

// Rays from anywhere at all, with any cell, and long enough to leave. Only some kernels take the short cut.
static void check_rays_from_anywhere(const cubby_cook_result *result)
{
    const cubby_level *level = open_result(result);
    const cubby_level_info info = cubby_get_level_info(level);
    cubby_ray3 *rays = test_allocate(RAYS, sizeof *rays);
    cook_random random = {9};
    for (uint32_t i = 0; i < RAYS; i++) {
        const triple from = {cook_random_between(&random, info.minimum.x - 1, info.maximum.x + 1),
                             cook_random_between(&random, info.minimum.y - 1, info.maximum.y + 1),
                             cook_random_between(&random, info.minimum.z - 1, info.maximum.z + 1)};
        const triple to = triple_step(from, random_heading(&random), i % 4 == 0 ? 2 : 500);
        rays[i] = (cubby_ray3){triple_to3(from), triple_to3(to), i % 3 == 0 ? CUBBY_NONE : i % info.cell_count};
        const bool is_solid = cubby_test_point3(level, rays[i].from, CUBBY_NONE, NULL).solid;
        ck_assert(cubby_raycast3(level, &rays[i], NULL).start_solid == is_solid);
    }
    check_kernels_agree(result, rays, RAYS, NULL);
}

// A block that floats, a column that goes up through the sky, the ground, and a pool that reaches the sky.
START_TEST(a_ray_from_within_a_solid_is_never_taken_for_clear)
{
    static const char *const blocks[] = {
        "'from': [14, 14, 14], 'to': [26, 26, 26], 'solid': true",
        "'from': [12, 30, 12], 'to': [28, 50, 28], 'solid': true",
        "'from': [-5, -5, -5], 'to': [45, 8, 20], 'solid': true",
        "'from': [12, 30, 12], 'to': [28, 40, 28], 'material': 'water'",
    };
    const char *source =
        test_format("{'format': 'cubs', 'version': 1, 'carve': true, 'steps': ["
                    "{'box': 'air', 'from': [0, 0, 0], 'to': [40, 40, 40]},"
                    "{'mark': ['air:+x', 'air:-x', 'air:+y', 'air:-y', 'air:+z', 'air:-z'], 'sky': true},"
                    "{'box': 'block', %s}]}",
                    blocks[_i]);
    const cubby_cook_result *result = keep_result(cubby_cook_file(write_quoted("sky.cubs.json", source), NULL));
    const cubby_level *level = open_result(result);
    ck_assert_uint_eq(level_obstacles3_count(level), 1);
    ck_assert(((level_level(level)->flags & BLOB_LEVEL_IN_OPEN_AIR) != 0) == (_i != 2));
    check_rays_from_anywhere(result);
    check_rays(result);
}
END_TEST

// The cub beyond stops short of the wall's rim by less than the tolerance.
START_TEST(a_sliver_of_wall_does_not_leave_an_opening_to_the_careful_walk)
{
    const char *source = "{'format': 'cubs', 'version': 1, 'carve': true, 'weld': 1e-9, 'steps': ["
                         "{'box': 'a', 'from': [0, 0, 0], 'to': [500, 4, 4]},"
                         "{'box': 'b', 'from': [500, 0.0001, -3], 'to': [510, 9, 9]}]}";
    const cubby_cook_result *result = keep_result(cubby_cook_file(write_quoted("sliver.cubs.json", source), NULL));
    const cubby_level *level = open_result(result);
    for (uint32_t i = 0; i < BLOB_LANES3 * level_hulls3_count(level); i++) {
        ck_assert_uint_ne(level_hulls3(level)[i / BLOB_LANES3].exits[i % BLOB_LANES3], BLOB_EXIT_UNSURE);
    }
    check_rays(result);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wall_with_hundreds_of_openings_is_searched_as_panes);
    tcase_add_loop_test(tests, an_opening_at_a_shallow_angle_to_a_wall_does_not_spread_over_it, 0, 4);
    tcase_add_loop_test(tests, a_ray_from_within_a_solid_is_never_taken_for_clear, 0, 4);
    tcase_add_test(tests, a_sliver_of_wall_does_not_leave_an_opening_to_the_careful_walk);
    tcase_add_test(tests, rays_escape_to_the_sky_only_where_nothing_is_in_the_way);
}
