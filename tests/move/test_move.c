#include "tests/move/drive.h"

START_TEST(a_mover_driven_at_random_stays_out_of_solids)
{
    world w = numbered_world(_i);
    ck_assert_int_gt(drive_at_random(&w, 15000, 4), 3000);
}
END_TEST

START_TEST(a_million_steps_through_the_samples_stay_out_of_solids)
{
    const char *path = project_path(_i == 0 ? "samples/levels/keep.tmj" : "samples/levels/station.cubs.json");
    world w = open_world(cook_and_open(path), _i == 0 ? 16 : 2, 7);
    vary_filter(&w);
    ck_assert_int_gt(drive_at_random(&w, _i == 0 ? 700000 : 300000, 200), 50000);
}
END_TEST

START_TEST(nothing_gets_out_of_a_thin_ring_at_any_speed)
{
    const cubby_vec2 ring[] = {{0, 0}, {200, 7}, {30, 31}, {90, 120}, {-3, 60}, {0, 0}};
    world w = world_of_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYLINE, 0, ring, 6}, 1);
    driven_mover driven =
        mover_at(14, 25, 0, _i < 3 ? shapes2[_i] : (solid_shape){.radius = _i == 3 ? 1e-6 : 0}, false);
    for (int step = 0; step < 4000; step++) {
        driven.options.walks = step % 2 == 0;
        require(!world_move(&w, &driven, random_offset(&w, (cubby_vec3){0}, step % 3 == 0 ? 1e6 : 40, false)).stuck,
                "stuck");
        const cubby_vec2 at = flat(driven.mover.position);
        require(at.x >= -3 && at.x <= 200 && at.y >= 0 && at.y <= 120, "step %d got out", step);
    }
}
END_TEST

// Whatever it ends against, a mover that is pushed one way long enough either comes to rest or is still getting on.
START_TEST(a_steady_push_never_jitters)
{
    world w = numbered_world(_i);
    int rests = 0;
    for (int i = 0; i < 100; i++) {
        driven_mover driven = random_mover(&w);
        const cubby_vec3 motion = random_offset(&w, (cubby_vec3){0}, w.tile / 2, i % 3 == 0);
        cubby_vec3 trail[80];
        for (int step = 0; step < 80; step++) {
            world_move(&w, &driven, motion);
            trail[step] = driven.mover.position;
        }
        const double last_step = distance_between(trail[79], trail[78]);
        rests += last_step == 0;
        require(last_step == 0 || distance_between(trail[79], trail[59]) > 2 * last_step,
                "mover %d (walks: %d) jitters by %g", i, driven.options.walks, last_step);
    }
    ck_assert_int_gt(rests, 10);
}
END_TEST

START_TEST(seams_do_not_slow_a_slide)
{
    cubby_cook_shape tiles[20];
    for (int i = 0; i < 20; i++) {
        tiles[i] = box_shape((float)i * 16, 0, (float)i * 16 + 16, 16, i % 2);
    }
    const world w = world_of_shapes(tiles, 20);
    driven_mover driven = mover_at(10, -5, 0, shapes2[_i % 3], _i >= 3);
    for (int step = 1; step <= 280; step++) {
        const cubby_move_result3 result = move(&w, &driven, 1, 3);
        ck_assert(result.on_ground && !result.on_wall && !result.on_ceiling);
        ck_assert_float_eq_tol(driven.mover.position.x, 10 + step, 1e-3F);
        ck_assert_float_eq(driven.mover.position.y, -5);
    }
}
END_TEST

START_TEST(a_slide_keeps_the_motion_along_a_slanted_wall)
{
    const world w = world_of_outline((cubby_vec2[]){{0, 0}, {1200, 500}, {0, 500}}, 3, false);
    driven_mover driven = mover_at(100, 0, 0, shapes2[_i], false);
    for (int step = 0; step < 300; step++) {
        move(&w, &driven, 1, 3);
    }
    const cubby_vec3 end = driven.mover.position;
    ck_assert_double_eq_tol(((end.x - 100) * 12 + end.y * 5) / 13, 300 * (12 + 3 * 5) / 13.0, 0.05);
}
END_TEST

START_TEST(a_sphere_slides_over_seams_and_along_a_crease)
{
    const world w = lattice_world3(1, 4, 0, 0);
    driven_mover driven = mover_at(1, 1, 1, (solid_shape){.radius = 1}, _i == 1);
    for (int step = 1; step <= 60; step++) {
        const cubby_move_result3 result = world_move(&w, &driven, (cubby_vec3){0.25F, -1, -1});
        ck_assert(result.on_ground && result.on_wall && !result.on_ceiling);
        ck_assert_uint_ge(result.contact_count, step > 56 ? 3 : 2);
        ck_assert_double_lt(distance_between(driven.mover.position, (cubby_vec3){fminf(1 + step / 4.0F, 15), 1, 1}),
                            1e-4);
    }
}
END_TEST

START_TEST(a_walker_follows_hills_and_stands_on_them)
{
    const cubby_vec2 hills[] = {{0, 0},     {50, 0},   {100, -50}, {150, 0},  {200, -17},
                                {230, -17}, {260, 15}, {400, 15},  {400, 90}, {0, 90}};
    const world w = world_of_outline(hills, _i < 3 ? 10 : 8, _i >= 3);
    driven_mover driven = mover_at(10, -20, 0, shapes2[_i % 3], true);
    ck_assert(!move(&w, &driven, 0, 1).on_ground);
    ck_assert(move(&w, &driven, 0, 100).on_ground);
    for (int step = 1; step <= 240; step++) {
        const float before = driven.mover.position.x;
        const float stride = step <= 120 ? 3 : -3;
        ck_assert_msg(move(&w, &driven, stride, 0.25F).on_ground, "off the ground at %g", driven.mover.position.x);
        ck_assert_float_eq_tol(driven.mover.position.x, before + stride, 1e-3F);
        move(&w, &driven, 0, 5);
        const cubby_vec3 standing = driven.mover.position;
        ck_assert(move(&w, &driven, 0, 5).on_ground && distance_between(standing, driven.mover.position) == 0);
    }
    ck_assert(!move(&w, &driven, 0, -1).on_ground);
}
END_TEST

START_TEST(a_walker_cannot_climb_past_the_slope_limit)
{
    const world w = world_of_outline((cubby_vec2[]){{0, 0}, {50, 0}, {100, -100}, {100, 50}, {0, 50}}, 5, false);
    driven_mover driven = mover_at(70, -90, 0, shapes2[_i], true);
    cubby_move_result3 result;
    for (int step = 0; step < 200; step++) {
        const float height = driven.mover.position.y;
        result = move(&w, &driven, 3, 1);
        ck_assert_float_ge(driven.mover.position.y, height - 1e-4F);
    }
    ck_assert(result.on_ground && result.on_wall);
    ck_assert_float_eq_tol(driven.mover.position.y, -5, 1e-3F);
    driven.options.slope_limit = 2;
    move(&w, &driven, 10, 1);
    ck_assert_float_eq_tol(driven.mover.position.y, -25, 1e-2F);
}
END_TEST

START_TEST(a_walker_jumps_through_a_platform_lands_and_drops)
{
    cubby_cook_shape shapes[] = {box_shape(0, 0, 100, 8, 1), box_shape(0, 40, 100, 50, 0),
                                 box_shape(0, -50, 100, -40, 0)};
    shapes[0].one_way = true;
    world w = world_of_shapes(shapes, 3);
    driven_mover driven = mover_at(50, 35, 0, shapes2[_i], true);
    cubby_move_result3 result = move(&w, &driven, 0, -100);
    ck_assert(result.on_ceiling && !result.on_ground && result.contacts[0].kind == CUBBY_CONTACT_CEILING);
    result = move(&w, &driven, 7, 100);
    ck_assert(result.on_ground && result.contact_count == 1 && result.contacts[0].material == 1);
    ck_assert_float_eq(driven.mover.position.y, -5);
    w.filter.flags = CUBBY_FILTER_DROP_THROUGH;
    ck_assert(!move(&w, &driven, 0, 0.5F).on_ground);
    w.filter.flags = 0;
    ck_assert(move(&w, &driven, 0, 100).on_ground);
    ck_assert_float_eq(driven.mover.position.y, 35);
}
END_TEST

START_TEST(a_walker_never_falls_through_a_rough_platform)
{
    cook_random random = {_i};
    cubby_vec2 points[40];
    for (int i = 0; i < 40; i++) {
        points[i] = (cubby_vec2){(float)i * 12, i % 5 == 0 ? 0 : (float)cook_random_between(&random, -6, 6)};
    }
    const world w = world_of_outline(points, 40, true);
    driven_mover driven = mover_at(240, -30, 0, shapes2[_i % 3], true);
    for (int step = 0; step < 5000; step++) {
        const float stride = (float)cook_random_between(&random, -4, 4) + (240 - driven.mover.position.x) / 400;
        const float fall = step % 50 == 49 ? -3 : (float)cook_random_between(&random, 0, 3);
        move(&w, &driven, stride, fall);
        require(driven.mover.position.y < 2, "step %d fell through at %.9g", step, driven.mover.position.x);
    }
}
END_TEST

START_TEST(a_mover_slightly_inside_is_pushed_out)
{
    world w = numbered_world(_i);
    const obstacle_list walls = list_walls(&w);
    int pushes = 0;
    for (int i = 0; i < 400; i++) {
        driven_mover driven = random_mover(&w);
        driven.options.walks = false;
        world_move(&w, &driven, random_offset(&w, (cubby_vec3){0}, w.tile * 4, false));
        const cubby_vec3 start = random_offset(&w, driven.mover.position, w.tile / 50, false);
        driven.mover.position = start;
        const cubby_move_result3 result = move(&w, &driven, 0, 0);
        require(!result.stuck && !touches_any(walls, driven.mover.position, grown_shape(driven.shape, -1e-6)),
                "mover %d is in", i);
        require(distance_between(start, driven.mover.position) < w.tile / 10, "mover %d was thrown", i);
        pushes += result.pushed_out;
    }
    ck_assert_int_gt(pushes, 50);
}
END_TEST

START_TEST(a_mover_that_cannot_be_freed_stays_put)
{
    const cubby_cook_shape shapes[] = {box_shape(0, 0, 100, 20, 0), box_shape(0, 30, 100, 50, 0)};
    const world w = world_of_shapes(shapes, 2);
    driven_mover driven = mover_at(50, 10, 0, shapes2[0], false);
    ck_assert(move(&w, &driven, 1, 0).stuck && driven.mover.position.x == 50);
    driven = mover_at(50, 25, 0, (solid_shape){.radius = 6}, false);
    ck_assert(move(&w, &driven, 1, 0).stuck && driven.mover.position.y == 25);
    driven = mover_at(50, 30, 0, shapes2[0], false);
    ck_assert(move(&w, &driven, 1, 0).pushed_out && driven.mover.position.x == 51 && driven.mover.position.y == 25);
    ck_assert(move(&w, &driven, NAN, 0).status == CUBBY_ERROR_ARGUMENT && driven.mover.position.x == 51);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mover_driven_at_random_stays_out_of_solids, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, a_million_steps_through_the_samples_stay_out_of_solids, 0, 2);
    tcase_add_loop_test(tests, nothing_gets_out_of_a_thin_ring_at_any_speed, 0, 5);
    tcase_add_loop_test(tests, a_steady_push_never_jitters, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, seams_do_not_slow_a_slide, 0, 6);
    tcase_add_loop_test(tests, a_slide_keeps_the_motion_along_a_slanted_wall, 0, 3);
    tcase_add_loop_test(tests, a_sphere_slides_over_seams_and_along_a_crease, 0, 2);
    tcase_add_loop_test(tests, a_walker_follows_hills_and_stands_on_them, 0, 6);
    tcase_add_loop_test(tests, a_walker_cannot_climb_past_the_slope_limit, 0, 3);
    tcase_add_loop_test(tests, a_walker_jumps_through_a_platform_lands_and_drops, 0, 3);
    tcase_add_loop_test(tests, a_mover_slightly_inside_is_pushed_out, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, a_walker_never_falls_through_a_rough_platform, 0, 6);
    tcase_add_test(tests, a_mover_that_cannot_be_freed_stays_put);
}
