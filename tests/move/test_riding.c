// Movers among bodies.
#include "tests/move/lifts.h"

static world world_of_room(void)
{
    const cubby_cook_shape shapes[] = {box_shape(0, 100, 400, 110, 0), box_shape(0, -110, 400, -100, 0),
                                       box_shape(300, -100, 310, 100, 0)};
    return world_of_shapes(shapes, 3);
}

static cubby_body3 slab_at(float x, float y, uint8_t one_way)
{
    return (cubby_body3){{x, y, 0}, .half = {20, 2, 0}, .one_way = one_way};
}

static cubby_move_result3 tick(const world *w, cubby_bodies *bodies, cubby_body3 lift, driven_mover *driven, float x,
                               float y)
{
    cubby_bodies_begin_frame(bodies);
    require(set_lift(w, bodies, 2, lift) == CUBBY_OK, "the lift was refused");
    driven->bodies = bodies;
    return move(w, driven, x, y);
}

START_TEST(a_walker_rides_a_lift_at_any_speed)
{
    world w = world_of_room();
    cubby_bodies *bodies = make_bodies(&w, 3);
    driven_mover driven = mover_at(103, -20, 0, shapes2[_i % 3], true);
    cubby_body3 lift = slab_at(100, 0, _i >= 3);
    const cubby_move_result3 landing = tick(&w, bodies, lift, &driven, 0, 50);
    ck_assert(landing.on_ground && landing.ground_body == 2 && landing.contacts[0].body == 2);
    for (int i = 0; i < 3000; i++) {
        lift.center =
            random_offset(&w, i % 10 == 0 ? (cubby_vec3){100, 0, 0} : lift.center, i % 10 == 0 ? 60 : 1, false);
        const cubby_move_result3 result = tick(&w, bodies, lift, &driven, 0, (float)(i % 2));
        require(result.ground_body == 2 && !result.pushed_out && !result.crushed, "tick %d lost the lift", i);
        require(fabsf(driven.mover.position.y - lift.center.y + 7) < 1e-3F &&
                    fabsf(driven.mover.position.x - lift.center.x - 3) < 0.01F,
                "tick %d slipped", i);
    }
    const cubby_vec3 before = driven.mover.position;
    driven.options.already_carried = true;
    ck_assert(move(&w, &driven, 0, 1).on_ground && distance_between(before, driven.mover.position) < 1e-4);
    driven.options.already_carried = false;
    lift.center.x += 5;
    lift.teleports = true;
    ck_assert(tick(&w, bodies, lift, &driven, 0, 1).on_ground && driven.mover.position.x == before.x);
}
END_TEST

START_TEST(a_rising_lift_catches_a_falling_walker)
{
    const world w = world_of_room();
    cubby_bodies *bodies = make_bodies(&w, 3);
    driven_mover driven = mover_at(100, 0, 0, shapes2[_i % 3], true);
    ck_assert(!tick(&w, bodies, slab_at(100, 40, _i >= 3), &driven, 0, 1).on_ground);
    ck_assert_uint_eq(tick(&w, bodies, slab_at(100, -40, _i >= 3), &driven, 0, 1).ground_body, 2);
    ck_assert_float_eq(driven.mover.position.y, -47);
}
END_TEST

START_TEST(a_one_way_body_is_jumped_through_and_dropped_through)
{
    world w = world_of_room();
    cubby_bodies *bodies = make_bodies(&w, 3);
    const cubby_body3 lift = slab_at(100, 0, CUBBY_SIDE_TOP);
    driven_mover driven = mover_at(60, -3, 0, shapes2[_i], true);
    ck_assert_uint_eq(tick(&w, bodies, lift, &driven, 40, 0).contact_count, 0);
    ck_assert_uint_eq(move(&w, &driven, 0, 30).contact_count + move(&w, &driven, 0, -60).contact_count, 0);
    ck_assert(move(&w, &driven, 0, 60).ground_body == 2 && driven.mover.position.y == -7);
    const cubby_ray2 down = {{90, -50}, {90, 50}, CUBBY_NONE};
    const cubby_ray2 up = {down.to, down.from, CUBBY_NONE};
    ck_assert_uint_eq(cubby_bodies_cast2(w.level, bodies, &down, (cubby_shape2){0}, NULL, NULL, w.scratch).body, 2);
    ck_assert(!cubby_bodies_cast2(w.level, bodies, &up, (cubby_shape2){0}, NULL, NULL, w.scratch).hit);
    w.filter.flags = CUBBY_FILTER_DROP_THROUGH;
    ck_assert(!move(&w, &driven, 0, 1).on_ground);
}
END_TEST

START_TEST(a_body_pushes_a_mover_up_a_slope_and_crushes_it_on_a_wall)
{
    const cubby_vec2 outline[] = {{0, 0}, {100, 0}, {130, -30}, {200, -30}, {200, -99}, {220, -99}, {220, 9}, {0, 9}};
    const world w = world_of_outline(outline, 8, false);
    cubby_bodies *bodies = make_bodies(&w, 3);
    driven_mover driven = mover_at(60, -5, 0, shapes2[_i % 3], true);
    const float width = (float)(driven.shape.radius + driven.shape.half.x);
    for (int tenths = 503; tenths < 1960; tenths += _i < 3 ? 7 : 230) {
        const float front = (float)tenths / 10;
        const cubby_move_result3 result =
            tick(&w, bodies, (cubby_body3){{front - 2, -40, 0}, .half = {2, 80, 0}}, &driven, 0, 1);
        require(result.crushed == (front > 200 - 2 * width), "crushed is wrong at %g", front);
        const float expected = fminf(fmaxf(front + width, 60), 200 - width);
        require(result.on_ground && driven.mover.position.x > expected - 1e-3F &&
                    driven.mover.position.x < expected + 2,
                "at %g it is at %g", front, driven.mover.position.x);
    }
}
END_TEST

START_TEST(a_lift_crushes_its_rider_on_the_ceiling_unless_it_is_one_way)
{
    const world w = world_of_room();
    cubby_bodies *bodies = make_bodies(&w, 3);
    driven_mover driven = mover_at(100, -87, 0, shapes2[_i % 3], true);
    for (int height = 80; height < 92; height++) {
        const float y = (float)-height;
        const cubby_move_result3 result = tick(&w, bodies, slab_at(100, y, _i >= 3), &driven, 0, 0);
        require(!result.stuck && driven.mover.position.y >= -95, "it is in the ceiling");
        require(y < -89 || result.crushed == (y < -88 && _i < 3), "crushed is wrong at %g", y);
    }
}
END_TEST

START_TEST(a_mover_slides_round_a_body_and_steps_on_to_one)
{
    const world w = world_of_room();
    cubby_bodies *bodies = make_bodies(&w, 3);
    driven_mover driven = mover_at(50, 1, 0, shapes2[_i], false);
    int touches = 0;
    for (int i = 0; i < 100; i++) {
        const cubby_move_result3 result = tick(&w, bodies, (cubby_body3){{100, -8, 0}, 15}, &driven, 1, 0);
        touches += result.contact_count == 1 && result.contacts[0].body == 2;
        require(!overlaps_solid_lift(bodies, &driven), "it is in the body");
    }
    ck_assert(touches > 5 && driven.mover.position.x > 130);
    driven = mover_at(50, 95, 0, shapes2[_i], true);
    driven.options.step_height = 4;
    cubby_bodies_remove(bodies, 2);
    tick(&w, bodies, slab_at(100, 98, 0), &driven, 0, 1);
    ck_assert(move(&w, &driven, 50, 1).ground_body == 2 && driven.mover.position.y == 91);
}
END_TEST

START_TEST(a_walker_among_random_lifts_stays_out_of_solids)
{
    world w = numbered_world(_i);
    const lift_tally tally = drive_among_lifts(&w, 15000, 10);
    ck_assert_int_gt(tally.rides, 100);
    ck_assert_int_gt(tally.crushes, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_walker_rides_a_lift_at_any_speed, 0, 6);
    tcase_add_loop_test(tests, a_rising_lift_catches_a_falling_walker, 0, 6);
    tcase_add_loop_test(tests, a_one_way_body_is_jumped_through_and_dropped_through, 0, 3);
    tcase_add_loop_test(tests, a_body_pushes_a_mover_up_a_slope_and_crushes_it_on_a_wall, 0, 6);
    tcase_add_loop_test(tests, a_lift_crushes_its_rider_on_the_ceiling_unless_it_is_one_way, 0, 6);
    tcase_add_loop_test(tests, a_mover_slides_round_a_body_and_steps_on_to_one, 0, 3);
    tcase_add_loop_test(tests, a_walker_among_random_lifts_stays_out_of_solids, 0, WORLD_KINDS);
}
