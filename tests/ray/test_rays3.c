// The rules of 3D points and rays: ties, filters and odd input. tests/space3d compares them with brute force.
#include "tests/space3d/rooms.h"

#include <float.h>

// Three rooms in an L, and a fourth that meets the last only along an edge.
static const cubby_level *open_corner(void)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    add_slice(plan, 4, 8);
    add_room(plan, (cubby_vec3){4, 0, 4}, (cubby_vec3){8, 4, 8});
    add_room(plan, (cubby_vec3){8, 0, 8}, (cubby_vec3){12, 4, 12});
    return open_result(cook_rooms(plan));
}

START_TEST(a_hit_gives_the_wall_and_a_point_before_it)
{
    const cubby_hit3 hit = shoot_along(open_corner(), 2, 14, NULL);
    assert_stops_at(hit, 8);
    ck_assert_float_lt(hit.point.x, 8);
    ck_assert_float_eq(hit.fraction, 0.5F);
    ck_assert(hit.normal.x == -1 && hit.normal.y == 0 && hit.normal.z == 0);
    ck_assert(hit.cell == 1 && hit.gate == CUBBY_NONE && hit.body == CUBBY_NONE && hit.status == CUBBY_OK);
}
END_TEST

START_TEST(touching_is_free_in_both_directions)
{
    static const cubby_vec3 ends[][2] = {
        {{1, 0, 1}, {7, 0, 3}}, // along the floor
        {{0, 0, 0}, {8, 0, 0}}, // along an edge, from corner to corner
        {{2, 2, 2}, {8, 2, 2}}, // up to a wall
        {{2, 2, 2}, {6, 2, 6}}, // past the inner corner
        {{2, 0, 2}, {6, 0, 6}}, // through its lowest vertex
        {{4, 2, 1}, {4, 2, 7}}, // within a portal, then along a wall
        {{1, 2, 4}, {7, 2, 4}}, // along a wall, then within a portal
        {{3, 3, 3}, {3, 3, 3}}, // nowhere
    };
    const cubby_level *level = open_corner();
    for (size_t i = 0; i < 2 * COOK_LENGTH(ends); i++) {
        for (uint32_t cell = 0; cell < 5; cell++) {
            const cubby_ray3 ray = {ends[i / 2][i % 2], ends[i / 2][1 - i % 2], cell};
            const cubby_hit3 hit = cubby_raycast3(level, &ray, NULL);
            ck_assert_msg(!hit.hit && hit.fraction == 1 && cubby_line_of_sight3(level, &ray, NULL), "ray %zu", i);
            ck_assert(hit.point.x == ray.to.x && hit.point.y == ray.to.y && hit.point.z == ray.to.z);
            ck_assert_uint_eq(cubby_locate3(level, hit.point, hit.cell), hit.cell);
        }
    }
}
END_TEST

START_TEST(a_ray_may_slide_along_a_sloping_floor)
{
    rooms *plan = new_rooms();
    for (int i = 0; i < 8; i++) {
        add_slice(plan, 4 * (float)i, 4 * (float)i + 4);
    }
    for (uint32_t i = 0; i < 8 * plan->count; i++) {
        plan->vertices[i] = to_floats(mine_turn(from_floats(plan->vertices[i]), 23));
    }
    const cubby_level *level = open_result(cook_rooms(plan));
    for (int i = 0; i < 200; i++) {
        const cubby_vec3 from = to_floats(mine_turn((triple){0.5 + i * 0.1, 0, 1 + i * 0.01}, 23));
        ck_assert(!shoot(level, from, to_floats(mine_turn((triple){31 - i * 0.13, 0, 2}, 23)), NULL).hit);
    }
}
END_TEST

START_TEST(no_ray_passes_between_solids_that_meet)
{
    const cubby_level *level = open_corner();
    assert_stops_at(shoot(level, (cubby_vec3){6, 2, 6}, (cubby_vec3){10, 2, 10}, NULL), 8);
    assert_stops_at(shoot(level, (cubby_vec3){10, 2, 10}, (cubby_vec3){6, 2, 6}, NULL), 8);
}
END_TEST

START_TEST(a_start_on_a_wall_is_free_and_one_beyond_it_is_solid)
{
    const cubby_level *level = open_corner();
    const cubby_hit3 into = shoot_along(level, 0, -1, NULL);
    ck_assert(into.hit && !into.start_solid && into.fraction == 0 && into.normal.x == 1);
    ck_assert(!cubby_test_point3(level, (cubby_vec3){0, 0, 0}, CUBBY_NONE, NULL).solid);
    const cubby_hit3 buried = cubby_raycast3(level, &(cubby_ray3){{-0.001F, 2, 2}, {2, 2, 2}, 0}, NULL);
    ck_assert(buried.hit && buried.start_solid && buried.fraction == 0 && buried.cell == CUBBY_NONE);
    const cubby_point_info rock = cubby_test_point3(level, (cubby_vec3){2, 2, 6}, 0, NULL);
    ck_assert(rock.solid && rock.outside && rock.cell == CUBBY_NONE);
}
END_TEST

// From 0: air, a pane of glass at 4, air, a door at 8, air, water from 12 to 16, and then the sky.
static const cubby_level *open_obstacles(void)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4)->sides[MINUS_X].gate.name = "painted on";
    add_slice(plan, 4, 8)->sides[MINUS_X] = (cubby_cook_side){.wall = true, .material = ROOM_GLASS};
    add_slice(plan, 8, 12)->sides[MINUS_X].gate.name = "door";
    add_slice(plan, 12, 16)->fill = ROOM_WATER + 1;
    plan->cubs[3].sides[PLUS_X].sky = true;
    plan->cubs[0].sides[MINUS_X].gate.open = true;
    return open_result(cook_rooms(plan));
}

START_TEST(a_ray_that_misses_ends_within_the_tolerance_of_its_cell)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    const cubby_level *level = open_result(cook_rooms(plan));
    const float tolerance = 4 * 0x1p-20F;
    for (int eighths = 1; eighths < 32; eighths += 2) {
        const cubby_vec3 end = {3, -tolerance * (float)eighths / 8, 2};
        const cubby_hit3 hit = shoot(level, (cubby_vec3){1, 0, 2}, end, NULL);
        ck_assert(hit.hit == (eighths > 8) && hit.hit == (cubby_locate3(level, end, 0) == CUBBY_NONE));
        ck_assert(hit.point.y >= 0 && hit.normal.y == (hit.hit ? 1.0F : 0.0F));
    }
}
END_TEST

START_TEST(a_thin_wall_blocks_from_both_sides_by_its_material)
{
    const cubby_level *level = open_obstacles();
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 2);
    const cubby_hit3 hit = shoot_along(level, 1, 7, NULL);
    assert_stops_at(hit, 4);
    assert_stops_at(shoot_along(level, 7, 1, NULL), 4);
    ck_assert_uint_eq(hit.material, cubby_find_material(level, "glass"));
    ck_assert(!shoot_along(level, 1, 7, &(cubby_filter){.mask = cubby_material_mask(level, "wall")}).hit);
    // A hit point is on its own side of the wall even without its cell, and a point on the wall may go either way.
    assert_stops_at(shoot_along(level, hit.point.x, 7, NULL), 4);
    ck_assert(!shoot_along(level, 4, 7, NULL).hit && !shoot_along(level, 4, 1, NULL).hit);
    ck_assert(!shoot_along(level, 1, 4, NULL).hit);
}
END_TEST

START_TEST(a_gate_blocks_until_it_is_opened)
{
    const cubby_level *level = open_obstacles();
    const uint32_t door = cubby_find_gate(level, "door");
    const cubby_hit3 hit = shoot_along(level, 5, 11, NULL);
    assert_stops_at(hit, 8);
    ck_assert_uint_eq(hit.gate, door);
    ck_assert_uint_eq(shoot(level, (cubby_vec3){11, 0, 0}, (cubby_vec3){5, 0, 0}, NULL).gate, door);
    cubby_gates *gates = cubby_gates_init(level, test_allocate(1, cubby_gates_size(level)), cubby_gates_size(level));
    cubby_gates_set(level, gates, door, true);
    ck_assert(!shoot_along(level, 5, 11, &(cubby_filter){.gates = gates}).hit);
    // An open gate on a side that leads nowhere is still a wall, as are all such sides under any mask.
    assert_stops_at(shoot_along(level, 11, -9, &(cubby_filter){.flags = CUBBY_FILTER_EXACT_MASK}), 0);
}
END_TEST

START_TEST(water_blocks_only_those_who_ask)
{
    const cubby_level *level = open_obstacles();
    const cubby_filter dry = {.mask = cubby_material_mask(level, "water")};
    ck_assert(!shoot_along(level, 9, 15, NULL).hit);
    assert_stops_at(shoot_along(level, 9, 15, &dry), 12);
    ck_assert(!shoot_along(level, 12, 9, &dry).hit);
    const cubby_hit3 wet = cubby_raycast3(level, &(cubby_ray3){{13, 2, 2}, {9, 2, 2}, 3}, &dry);
    ck_assert(wet.start_solid && wet.material == cubby_find_material(level, "water"));
    const cubby_point_info swimming = cubby_test_point3(level, (cubby_vec3){13, 2, 2}, CUBBY_NONE, NULL);
    ck_assert(!swimming.solid && swimming.materials == dry.mask);
    ck_assert(cubby_test_point3(level, (cubby_vec3){13, 2, 2}, CUBBY_NONE, &dry).solid);
    ck_assert_uint_eq(cubby_test_point3(level, (cubby_vec3){12, 2, 2}, 3, &dry).cell, 2);
}
END_TEST

START_TEST(a_ray_leaves_by_the_sky_as_a_miss)
{
    const cubby_level *level = open_obstacles();
    const cubby_hit3 hit = shoot_along(level, 9, 100, NULL);
    ck_assert(!hit.hit && hit.fraction == 1 && hit.point.x == 100 && hit.cell == CUBBY_NONE);
    ck_assert(!shoot(level, (cubby_vec3){9, 0, 0}, (cubby_vec3){100, 0, 0}, NULL).hit);
    // A tie between the sky and a wall: it touches the wall's edge, and no more.
    ck_assert(!shoot(level, (cubby_vec3){15.5F, 2, 2}, (cubby_vec3){16.5F, 6, 2}, NULL).hit);
    ck_assert(!shoot(level, (cubby_vec3){15.5F, 2, 2}, (cubby_vec3){16.5F, -2, 2}, NULL).hit);
    ck_assert(!shoot(level, (cubby_vec3){15.5F, 2, 2}, (cubby_vec3){16.5F, 6, 6}, NULL).hit);
}
END_TEST

START_TEST(odd_numbers_get_defined_answers_from_every_kernel)
{
    static const float odd[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e19F, FLT_MIN, -0.0F};
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    cubby_ray3 rays[2 * COOK_LENGTH(odd)];
    for (size_t i = 0; i < COOK_LENGTH(odd); i++) {
        rays[2 * i] = (cubby_ray3){{2, 2, 2}, {odd[i], 2, 2}, 0};
        rays[2 * i + 1] = (cubby_ray3){{odd[i], 2, 2}, {2, 2, 2}, 0};
        const cubby_hit3 hit = cubby_raycast3(level, &rays[2 * i], NULL);
        ck_assert_uint_eq(hit.status, i < 3 ? CUBBY_ERROR_ARGUMENT : CUBBY_OK);
        ck_assert(hit.hit == (i < 6) && cubby_raycast3(level, &rays[2 * i + 1], NULL).hit == (i < 6));
        ck_assert_float_eq_tol(hit.point.x, i < 3 ? 2 : odd[i] > 4 ? 4 : 0, 1e-4F);
        ck_assert_uint_eq(cubby_locate3(level, rays[2 * i].to, 0), i < 6 ? CUBBY_NONE : 0);
        ck_assert(cubby_test_point3(level, rays[2 * i].to, 0, NULL).solid == (i < 6));
    }
    check_kernels_agree(result, rays, COOK_LENGTH(rays), NULL);
    cubby_hit3 hit;
    cubby_raycast_batch3(&(cubby_level){0}, &rays[7], 1, NULL, &hit);
    ck_assert(hit.hit && hit.status == CUBBY_ERROR_ARGUMENT);
}
END_TEST

START_TEST(long_walks_outlast_the_kernels_patience)
{
    rooms *plan = new_rooms();
    for (int i = 0; i < 500; i++) {
        add_slice(plan, (float)i, (float)i + 1)->fill = i > 300 && i % 2 == 0 ? ROOM_WATER + 1 : 0;
    }
    const cubby_cook_result *result = cook_rooms(plan);
    cubby_ray3 rays[200] = {{{0.5F, 1, 1}, {600, 2, 3}, 0}, {{499.5F, 1, 1}, {0.25F, 2, 3}, 499}};
    for (uint32_t i = 2; i < COOK_LENGTH(rays); i++) {
        rays[i] = (cubby_ray3){{(float)i + 0.5F, 1, 1}, {(float)(2 * i) + 0.5F, 2, 3}, i};
    }
    assert_stops_at(cubby_raycast3(open_result(result), &rays[0], NULL), 500);
    ck_assert_uint_eq(cubby_raycast3(open_result(result), &rays[1], NULL).cell, 0);
    check_kernels_agree(result, rays, COOK_LENGTH(rays), NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_hit_gives_the_wall_and_a_point_before_it);
    tcase_add_test(tests, touching_is_free_in_both_directions);
    tcase_add_test(tests, a_ray_may_slide_along_a_sloping_floor);
    tcase_add_test(tests, no_ray_passes_between_solids_that_meet);
    tcase_add_test(tests, a_start_on_a_wall_is_free_and_one_beyond_it_is_solid);
    tcase_add_test(tests, a_ray_that_misses_ends_within_the_tolerance_of_its_cell);
    tcase_add_test(tests, a_thin_wall_blocks_from_both_sides_by_its_material);
    tcase_add_test(tests, a_gate_blocks_until_it_is_opened);
    tcase_add_test(tests, water_blocks_only_those_who_ask);
    tcase_add_test(tests, a_ray_leaves_by_the_sky_as_a_miss);
    tcase_add_test(tests, odd_numbers_get_defined_answers_from_every_kernel);
    tcase_add_test(tests, long_walks_outlast_the_kernels_patience);
}
