// 2D paths whose best cost can be worked out on paper. Release 1.0 got each of these kinds wrong.
#include "tests/support/travel.h"

static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "mud", .passable = true, .cost = 10}};

static traveller cook_shapes(const cubby_cook_shape *shapes, size_t count)
{
    const cubby_geometry2 geometry = {
        .common = {materials, COOK_LENGTH(materials)}, .shapes = shapes, .shape_count = count, .maximum = {800, 400}};
    return new_traveller(open_result(keep_result(cubby_cook_geometry2(&geometry, NULL))));
}

// Light would leave the mud at the critical angle, whose sine is a tenth, and come back at it.
START_TEST(a_path_leaves_costly_ground_for_the_road_beside_it)
{
    static const cubby_vec2 mud[] = {{0, 100}, {800, 100}, {800, 400}, {0, 400}};
    static const float depths[] = {0.25F, 4, 24};
    traveller agent = cook_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYGON, 1, mud, 4}, 1);
    agent.options.radius = _i < 3 ? 0 : 6;
    const float depth = depths[_i % 3];
    const cubby_path path =
        travel2(&agent, (cubby_vec2){101, 100 + depth}, (cubby_vec2){101 + 20 * depth, 100 + depth});
    ck_assert_double_eq_tol(path.cost / (20 * depth + 2 * depth * sqrt(99)), 1, 1e-3);
    ck_assert_uint_eq(path.point_count, 4);
}
END_TEST

START_TEST(a_thin_strip_is_crossed_nearly_square)
{
    static const cubby_vec2 mud[] = {{0, 200}, {800, 200}, {800, 202}, {0, 202}};
    const traveller agent = cook_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYGON, 1, mud, 4}, 1);
    const cubby_path path = travel2(&agent, (cubby_vec2){313, 160}, (cubby_vec2){373, 242});
    ck_assert_double_le(path.cost, 1.01 * (100 + 20));
}
END_TEST

START_TEST(a_free_line_past_a_pillar_is_the_path)
{
    const cubby_vec2 centre = {200, 200};
    traveller agent = cook_shapes(&(cubby_cook_shape){CUBBY_SHAPE_CIRCLE, 0, &centre, 1, 40}, 1);
    agent.options.radius = 7;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const cook_vec2 out = cook_direction(degrees);
        const cubby_vec2 middle = {centre.x + 47.5F * (float)out.x, centre.y + 47.5F * (float)out.y};
        const cubby_vec2 along = {-18 * (float)out.y, 18 * (float)out.x};
        const cubby_vec2 from = {middle.x - along.x, middle.y - along.y};
        ck_assert_uint_eq(travel2(&agent, from, (cubby_vec2){middle.x + along.x, middle.y + along.y}).point_count, 2);
    }
}
END_TEST

// travel2() sweeps every leg.
START_TEST(the_way_round_a_low_platform_keeps_off_the_floor)
{
    static const cubby_vec2 platform[] = {{0, 100}, {120, 100}};
    static const cubby_vec2 floor_corners[] = {{0, 124}, {800, 124}, {800, 400}, {0, 400}};
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, platform, 2, .one_way = true},
                                       {CUBBY_SHAPE_POLYGON, 0, floor_corners, 4}};
    traveller agent = cook_shapes(shapes, 2);
    agent.options.radius = 14;
    ck_assert(travel2(&agent, (cubby_vec2){60, 70}, (cubby_vec2){40, 109}).found);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_path_leaves_costly_ground_for_the_road_beside_it, 0, 6);
    tcase_add_test(tests, a_thin_strip_is_crossed_nearly_square);
    tcase_add_test(tests, a_free_line_past_a_pillar_is_the_path);
    tcase_add_test(tests, the_way_round_a_low_platform_keeps_off_the_floor);
}
