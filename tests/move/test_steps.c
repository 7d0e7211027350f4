// Steps, ledges, ceiling corners, the ends of platforms, the border and the sky.
#include "tests/move/drive.h"

// Each is 1.8 high or less, and stands with its underside at 0 when its centre is at depth_of().
static const solid_shape shapes3[] = {
    {{0, 0.55F, 0}, 0.35F}, {{0.3F, 0.9F, 0.3F}, 0}, {.radius = 0.5}, {{0.2F, 0.5F, 0.1F}, 0.15F}};

static float depth_of(solid_shape shape)
{
    return (float)(shape.half.y + shape.radius);
}

static driven_mover walker_at(float x, float ground, solid_shape shape, float step)
{
    driven_mover driven = mover_at(x, ground - depth_of(shape), 0, shape, true);
    driven.mover.on_ground = true;
    driven.options.step_height = step;
    return driven;
}

// A floor at 0, and from x = 100 one that is `height` higher. The face between them leans back by `bevel`.
static world world_of_step(float height, float bevel)
{
    const cubby_vec2 outline[] = {{0, 0}, {100, 0}, {100 + bevel, -height}, {300, -height}, {300, 50}, {0, 50}};
    return world_of_outline(outline, 6, false);
}

// Returns how many of the moves ended on the ground.
static int walk(const world *w, driven_mover *driven, float stride, float distance)
{
    int grounded = 0;
    for (int tick = 0; (float)tick * fabsf(stride) < distance; tick++) {
        const float before = driven->mover.position.x;
        grounded += move(w, driven, stride, 0.3F).on_ground;
        require(!driven->mover.on_ground || fabsf(driven->mover.position.x - before) < fabsf(stride) + 1e-3F,
                "it gained speed at %g", before);
    }
    return grounded;
}

START_TEST(a_step_is_climbed_if_and_only_if_it_is_low_enough)
{
    static const float strides[] = {0.0625F, 0.5F, 2, 40};
    const solid_shape shape = shapes2[_i];
    for (int i = 0; i < 36; i++) {
        const float step = (float)(2 + 3 * (i % 3));
        const float stride = strides[i / 3 % 4];
        const int quarters = i / 12;
        const float bevel = (float)quarters * step / 4;
        const world low = world_of_step(step, bevel);
        driven_mover driven = walker_at(80, 0, shape, step);
        require(walk(&low, &driven, stride, 40) == (int)(40 / stride), "case %d left the ground going up", i);
        require(fabsf(driven.mover.position.x - 120) < 0.01F && driven.mover.position.y == -step - 5,
                "case %d ended at %g %g", i, driven.mover.position.x, driven.mover.position.y);
        require(walk(&low, &driven, -stride, 40) == (int)(40 / stride), "case %d left the ground going down", i);
        require(driven.mover.position.y == -5, "case %d did not come down", i);
        const world high = world_of_step(step + 0.125F, bevel);
        driven = walker_at(80, 0, shape, step);
        walk(&high, &driven, stride, 40);
        require(driven.mover.position.x < 100 && driven.mover.position.y > -5.001F, "case %d climbed too high", i);
    }
}
END_TEST

// The bevel is lower than a step, and too steep to walk. The ball could not reach the wall without riding up on it.
START_TEST(a_round_walker_rides_up_on_a_bevel_to_reach_a_wall)
{
    const cubby_vec2 outline[] = {{0, 0}, {100, 0}, {100, -1}, {102, -4}, {102, -50}, {300, -50}, {300, 50}, {0, 50}};
    const world w = world_of_outline(outline, COOK_LENGTH(outline), false);
    driven_mover driven = walker_at(80, 0, shapes2[0], 5);
    walk(&w, &driven, 0.5F, 60);
    ck_assert_float_eq_tol(driven.mover.position.x, 97, 0.01F);
    ck_assert(driven.mover.on_ground && driven.mover.position.y > -7);
    driven = walker_at(80, 0, shapes2[0], 3.5F);
    walk(&w, &driven, 0.5F, 60);
    ck_assert_float_lt(driven.mover.position.x, 96.9F);
}
END_TEST

START_TEST(a_walker_falls_from_a_ledge_that_is_no_step)
{
    const world w = world_of_step(14, 0);
    driven_mover driven = walker_at(110, -14, shapes2[_i], 4);
    ck_assert_int_lt(walk(&w, &driven, -1, 25), 20);
}
END_TEST

START_TEST(stepping_is_no_way_up_a_steep_slope)
{
    cook_random random = {_i};
    for (int i = 0; i < 20; i++) {
        const world w = world_of_step(100, (float)cook_random_between(&random, 1, 80));
        driven_mover driven = walker_at(80, 0, shapes2[_i], (float)cook_random_between(&random, 1, 20));
        driven.options.ledge_lift = driven.options.step_height;
        for (int tick = 0; tick < 200; tick++) {
            move(&w, &driven, (float)cook_random_between(&random, -0.5, 4), (float)(tick % 2));
            require(driven.mover.position.y > -5.001F, "slope %d was climbed", i);
        }
    }
}
END_TEST

START_TEST(narrow_stairs_are_climbed_under_a_low_ceiling)
{
    cubby_cook_shape shapes[22] = {box_shape(0, 0, 300, 9, 0), box_shape(150, -70, 300, -40.25F, 0)};
    for (int i = 0; i < 10; i++) {
        shapes[2 + i] = box_shape(100 + 2 * (float)i, -3 * (float)(i + 1), 300, 0, 0);
    }
    shapes[12] = box_shape(160, -30.125F, 300, 0, 0);
    const world w = world_of_shapes(shapes, 13);
    driven_mover driven = walker_at(80, 0, shapes2[_i % 3], 3);
    const float stride = _i < 3 ? 0.25F : 100;
    ck_assert_int_eq(walk(&w, &driven, stride, 100), (int)(100 / stride));
    ck_assert_float_eq_tol(driven.mover.position.x, 180, 0.01F);
    ck_assert_float_eq(driven.mover.position.y, -35.125F);
}
END_TEST

START_TEST(stairs_are_climbed_at_any_angle_in_3d)
{
    char *steps = "{'box':'a','from':[0,0,0],'to':[4,6,40]}";
    for (int i = 0; i < 6; i++) {
        steps = test_format("%s,{'box':'s%d','from':[%g,%g,0],'to':[%g,6,40]}", steps, i, 4 + i * 0.25, (i + 1) * 0.25,
                            i < 5 ? 4.25 + i * 0.25 : 12);
    }
    const char *path =
        write_quoted("stairs.cubs.json", test_format("{'format':'cubs','version':1,'steps':[%s]}", steps));
    world w = open_world(cook_and_open(path), 1, _i);
    for (int i = 0; i < 40; i++) {
        const bool is_enough = i % 4 != 3;
        driven_mover driven = mover_at(3, depth_of(shapes3[_i]), 20, shapes3[_i], true);
        driven.options.step_height = is_enough ? 0.25F + 0.1F * (float)(i % 4) : 0.22F;
        const int ticks = i % 5 == 0 ? 1 : 10 + (int)cook_random_below(&w.random, 200);
        const cubby_vec3 stride = {4 / (float)ticks, -0.01F,
                                   (float)cook_random_between(&w.random, -9, 9) / (float)ticks};
        world_move(&w, &driven, (cubby_vec3){0, -1, 0});
        for (int tick = 0; tick < (is_enough ? 2 : 1) * ticks; tick++) {
            const float way = tick < ticks ? 1 : -1;
            require(world_move(&w, &driven, (cubby_vec3){way * stride.x, stride.y, way * stride.z}).on_ground,
                    "walk %d left the ground at %g", i, driven.mover.position.x);
            const cubby_vec3 top = {7, 1.5F + depth_of(shapes3[_i]), 20 + stride.z * (float)ticks};
            require(!is_enough || tick != ticks - 1 || distance_between(driven.mover.position, top) < 0.01,
                    "walk %d ended at %g %g", i, driven.mover.position.x, driven.mover.position.y);
        }
        ck_assert_float_eq_tol(driven.mover.position.y, depth_of(shapes3[_i]), 1e-5F);
    }
}
END_TEST

START_TEST(a_walker_in_the_air_is_lifted_over_a_ledge)
{
    const world w = world_of_step(40, 0);
    for (int i = 0; i < 8; i++) {
        const bool is_near = i % 2 == 0;
        driven_mover driven = mover_at(94, is_near ? -42.25F : -41, 0, shapes2[_i], true);
        driven.options.step_height = 10;
        driven.options.ledge_lift = i < 4 ? 3 : 0;
        const cubby_move_result3 result = move(&w, &driven, 12, i % 4 < 2 ? 0.125F : -0.125F);
        ck_assert(result.stepped == (is_near && i < 4));
        ck_assert(!result.stepped || (driven.mover.position.x == 106 && driven.mover.position.y == -45));
        ck_assert(result.stepped || driven.mover.position.x < 100);
    }
}
END_TEST

START_TEST(a_jump_is_nudged_past_a_corner)
{
    const cubby_cook_shape ceiling = box_shape(0, -60, 100, -20, 0);
    const world w = world_of_shapes(&ceiling, 1);
    const float edge = 100 + (float)(shapes2[_i].radius + shapes2[_i].half.x);
    for (int i = 0; i < 3; i++) {
        driven_mover driven = mover_at(edge - (i == 1 ? 2.5F : 1.5F), 0, 0, shapes2[_i], true);
        driven.options.corner_nudge = 2;
        const cubby_move_result3 result = move(&w, &driven, i == 2 ? -0.01F : 0, -30);
        ck_assert(result.nudged == (i == 0) && (result.contact_count == 0) == (i == 0));
        ck_assert(i != 0 || distance_between(driven.mover.position, (cubby_vec3){edge, -30, 0}) < 1e-4);
    }
}
END_TEST

START_TEST(the_end_of_a_platform_is_no_wall)
{
    for (int i = 1; i < 40; i++) {
        cubby_cook_shape shapes[] = {box_shape(0, 0, 200, 9, 0), box_shape(100, -(float)i / 4, 140, 5, 0)};
        shapes[1].one_way = true;
        const world w = world_of_shapes(shapes, 2);
        driven_mover driven = walker_at(80, 0, shapes2[_i % 3], 0);
        driven.options.walks = _i < 3;
        for (int tick = 0; tick < 80; tick++) {
            require(!move(&w, &driven, 1, 0.25F).on_wall, "platform %d is a wall", i);
        }
        ck_assert_float_gt(driven.mover.position.x, 158);
    }
}
END_TEST

START_TEST(a_walker_on_the_end_of_a_platform_can_turn_back)
{
    const world w = world_of_outline((cubby_vec2[]){{0, 0}, {100, 0}}, 2, true);
    driven_mover driven = walker_at(90, 0, shapes2[_i], 0);
    ck_assert_int_eq(walk(&w, &driven, 0.25F, 12), 48);
    ck_assert_int_eq(walk(&w, &driven, -0.25F, 12), 48);
    ck_assert_float_eq(driven.mover.position.y, -5);
}
END_TEST

START_TEST(the_border_can_be_a_wall)
{
    world w = random_world2(1, 0);
    driven_mover driven = {0};
    int touches = 0;
    for (int step = 0; step < 8000; step++) {
        while (step % 400 == 0 && (driven = random_mover(&w), true)) {
            driven.shape = step % 1200 == 0 ? (solid_shape){0} : driven.shape;
            driven.options.border = CUBBY_BORDER_ALL;
            if (!move(&w, &driven, 0, 0).stuck) {
                break;
            }
        }
        const cubby_move_result3 result =
            world_move(&w, &driven, random_offset(&w, (cubby_vec3){0}, step % 9 == 0 ? 900 : 20, false));
        const cubby_vec3 at = driven.mover.position;
        const double room =
            fmin(160 - fabs(at.x - 160.0) - driven.shape.half.x, 160 - fabs(at.y - 160.0) - driven.shape.half.y) -
            driven.shape.radius;
        require(!result.stuck && !result.pushed_out && room > -1e-6, "step %d left the map", step);
        touches += room < 1e-3;
    }
    ck_assert_int_gt(touches, 200);
    driven = mover_at(100, -50, 0, shapes2[1], false);
    driven.options.border = CUBBY_BORDER_LEFT | CUBBY_BORDER_RIGHT;
    ck_assert(move(&w, &driven, -500, -50).on_wall && driven.mover.position.x == 4 && driven.mover.position.y == -100);
}
END_TEST

START_TEST(the_sky_is_a_wall_to_a_mover_of_any_size)
{
    const char *path =
        write_quoted("sky.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],"
                                      "'to':[10,10,10]},{'mark':'a:+y','sky':true},{'mark':'a:+x','sky':true}]}");
    world w = open_world(cook_and_open(path), 1, 1);
    driven_mover driven = mover_at(5, 5, 5, (solid_shape){.radius = _i == 0 ? 0 : 1e-7}, false);
    ck_assert(move(&w, &driven, 0, 15).on_ceiling);
    ck_assert_double_lt(distance_between(driven.mover.position, (cubby_vec3){5, 10, 5}), 1e-5);
    for (int step = 0; step < 100000; step++) {
        const cubby_move_result3 result = world_move(&w, &driven, random_offset(&w, (cubby_vec3){0}, 9, step % 2 == 0));
        require(!result.stuck && world_point(&w, driven.mover.position, CUBBY_NONE).cell == 0, "step %d got out", step);
    }
}
END_TEST

// Floats cannot put a point on these walls, so a mover that slides along one is a rounding error to either side.
START_TEST(a_mover_of_next_to_no_size_stays_in_a_leaning_room_under_the_sky)
{
    static const double radii[] = {0, 1e-7, 2e-6, 1e-5};
    const char *path = write_quoted("lean.cubs.json",
                                    "{'format':'cubs','version':1,'steps':[{'box':'a','from':[0,0,0],'to':[10,10,10]},"
                                    "{'move':'a:+y','by':[3.3,0.7,1.9]},{'move':'a:+z','by':[1.3,2.1,0.7]},"
                                    "{'mark':'a:+y','sky':true},{'mark':'a:+x','sky':true}]}");
    world w = open_world(cook_and_open(path), 1, 1);
    driven_mover driven = mover_at(6, 6, 6, (solid_shape){.radius = radii[_i]}, false);
    for (int step = 0; step < 6000; step++) {
        const cubby_vec3 motion = random_offset(&w, (cubby_vec3){0},
                                                step % 3 == 0   ? 9
                                                : step % 3 == 1 ? 1
                                                                : 2e-5,
                                                step % 2 == 0);
        const cubby_move_result3 result = world_move(&w, &driven, motion);
        require(!result.stuck && world_point(&w, driven.mover.position, CUBBY_NONE).cell == 0, "step %d got out", step);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_round_walker_rides_up_on_a_bevel_to_reach_a_wall);
    tcase_add_loop_test(tests, a_step_is_climbed_if_and_only_if_it_is_low_enough, 0, 3);
    tcase_add_loop_test(tests, a_walker_falls_from_a_ledge_that_is_no_step, 0, 3);
    tcase_add_loop_test(tests, stepping_is_no_way_up_a_steep_slope, 0, 3);
    tcase_add_loop_test(tests, narrow_stairs_are_climbed_under_a_low_ceiling, 0, 6);
    tcase_add_loop_test(tests, stairs_are_climbed_at_any_angle_in_3d, 0, 4);
    tcase_add_loop_test(tests, a_walker_in_the_air_is_lifted_over_a_ledge, 0, 3);
    tcase_add_loop_test(tests, a_jump_is_nudged_past_a_corner, 0, 3);
    tcase_add_loop_test(tests, the_end_of_a_platform_is_no_wall, 0, 6);
    tcase_add_loop_test(tests, a_walker_on_the_end_of_a_platform_can_turn_back, 0, 3);
    tcase_add_test(tests, the_border_can_be_a_wall);
    tcase_add_loop_test(tests, a_mover_of_next_to_no_size_stays_in_a_leaning_room_under_the_sky, 0, 4);
    tcase_add_loop_test(tests, the_sky_is_a_wall_to_a_mover_of_any_size, 0, 2);
}
