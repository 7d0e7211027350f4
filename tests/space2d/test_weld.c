#include "tests/space2d/scene.h"

static bool is_blocked(const cubby_level *level, double from_x, double from_y, double to_x, double to_y)
{
    const cubby_ray2 ray = {{(float)from_x, (float)from_y}, {(float)to_x, (float)to_y}, CUBBY_NONE};
    return cubby_raycast2(level, &ray, NULL).hit;
}

static scene *new_welded_scene(double weld)
{
    scene *world = new_scene(100, 100);
    world->weld = weld;
    return world;
}

START_TEST(narrow_tiles_become_one_box)
{
    scene *world = new_welded_scene(0.25);
    for (int tile = 0; tile < 5; tile++) {
        add_box(world, WALL, 16 * tile, 16, 15.75, 16);
    }
    ck_assert_uint_eq(cubby_get_collider_info(cook_scene(world)).box_count, 5);
    world->weld = 0.3;
    const cubby_level *level = cook_scene(world);
    const cubby_collider_info info = cubby_get_collider_info(level);
    ck_assert(info.box_count == 1 && info.polygon_count == 0 && info.chain_count == 1);
    ck_assert(cubby_get_space_info2(level).solid_area == 79.75 * 16);
}
END_TEST

START_TEST(only_the_gap_is_filled)
{
    scene *world = new_welded_scene(1);
    add_box(world, ICE, 0, 50, 100, 10);
    add_box(world, ICE, 30, 39.5, 10, 10);
    add_box(world, ICE, 60, 10, 0.5, 0.5);
    const cubby_level *level = cook_scene(world);
    ck_assert(cubby_get_space_info2(level).solid_area == 1000 + 105 + 0.25);
    ck_assert_uint_eq(cubby_test_point2(level, (cubby_vec2){35, 49.75F}, CUBBY_NONE, NULL).materials, 1 << ICE);
    ck_assert_uint_eq(cubby_get_collider_info(level).chain_count, 2);
}
END_TEST

START_TEST(corners_and_line_ends_are_joined)
{
    scene *world = new_welded_scene(_i);
    add_box(world, WALL, 0, 0, 10, 10);
    add_box(world, WALL, 10.5, 10.5, 10, 10);
    ADD_POLYGON(world, WALL, {21, 15}, {40, 15})->is_line = true;
    ADD_POLYGON(world, WALL, {60, 15}, {40.5, 15})->is_line = true;
    const cubby_level *level = cook_scene(world);
    ck_assert_int_eq(is_blocked(level, 15.25, 5.25, 5.25, 15.25), _i);
    ck_assert_int_eq(is_blocked(level, 20.75, 5, 20.75, 30), _i);
    ck_assert_int_eq(is_blocked(level, 40.25, 30, 40.25, 5), _i);
    ck_assert(cubby_get_space_info2(level).solid_area == 200);
}
END_TEST

START_TEST(a_gap_between_platforms_stays_one_way)
{
    scene *world = new_welded_scene(1);
    add_box(world, WALL, 0, 50, 15.5, 4)->role = SOURCE_SHAPE_ONE_WAY;
    add_box(world, WALL, 16, 50, 16, 4)->role = SOURCE_SHAPE_ONE_WAY;
    const cubby_level *level = cook_scene(world);
    ck_assert(is_blocked(level, 15.75, 40, 15.75, 60) && !is_blocked(level, 15.75, 60, 15.75, 40));
    ck_assert_uint_eq(cubby_get_collider_info(level).chain_count, 1);
}
END_TEST

START_TEST(a_door_is_welded_to_its_frame_but_not_to_another_door)
{
    scene *world = new_welded_scene(1);
    add_box(world, WALL, 0, 50, 10, 4);
    add_box(world, WALL, 10.5, 50, 10, 4)->role = SOURCE_SHAPE_GATE;
    add_box(world, WALL, 21, 50, 10, 4)->role = SOURCE_SHAPE_GATE;
    ck_assert(cubby_get_space_info2(cook_scene(world)).solid_area == 42);
}
END_TEST

START_TEST(a_closed_border_is_a_surface_too)
{
    scene *world = new_welded_scene(1);
    add_box(world, WALL, 0.5, 50, 10, 4);
    ck_assert(cubby_get_space_info2(cook_scene(world)).solid_area == 40);
    world->closed_border = true;
    ck_assert(cubby_get_space_info2(cook_scene(world)).solid_area == 42);
}
END_TEST

// A row of blocks at any angle, each drawn a little askew, with cracks between them.
START_TEST(no_ray_gets_through_a_welded_row)
{
    cook_random random = {3};
    for (int attempt = 0; attempt < 150; attempt++) {
        scene *world = new_welded_scene(1);
        const cook_vec2 along = cook_direction(cook_random_between(&random, 0, 360));
        for (int block = 0; block < 4; block++) {
            cook_vec2 corners[4];
            for (int corner = 0; corner < 4; corner++) {
                const double u = 10 * block + (corner % 3 == 0 ? 0.05 : 9.6) + cook_random_between(&random, 0, 0.35);
                const double v = (corner < 2 ? -5 : 5) + cook_random_between(&random, -1, 1);
                corners[corner] = (cook_vec2){50 + u * along.x - v * along.y, 50 + u * along.y + v * along.x};
            }
            add_points(world, WALL, corners, 4);
        }
        const cubby_level *level = cook_scene(world);
        for (int step = 100; step < 3900; step += 7) {
            const cook_vec2 middle = {50 + step * along.x / 100, 50 + step * along.y / 100};
            REQUIRE(is_blocked(level, middle.x + 9 * along.y, middle.y - 9 * along.x, middle.x - 9 * along.y,
                               middle.y + 9 * along.x));
        }
        REQUIRE(cubby_get_collider_info(level).chain_count == 1);
    }
}
END_TEST

START_TEST(welding_takes_nothing_away_and_adds_only_near_an_outline)
{
    for (uint32_t seed = 2; seed < 120; seed += SCENE_KINDS) {
        scene *world = random_scene(seed);
        world->weld = 3;
        world->closed_border = false;
        const cubby_level *level = cook_scene(world);
        cook_random random = {seed};
        for (int attempt = 0; attempt < 500; attempt++) {
            const cook_vec2 point = random_point(level, &random);
            const scene_sample sample = sample_scene(world, point);
            const bool is_solid = cubby_test_point2(level, (cubby_vec2){point.x, point.y}, CUBBY_NONE, NULL).solid;
            const bool was_solid = (sample.materials & SOLIDS) != 0;
            REQUIRE(sample.is_doubtful || is_solid == was_solid || (is_solid && sample.clearance < 1.7));
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, narrow_tiles_become_one_box);
    tcase_add_test(tests, only_the_gap_is_filled);
    tcase_add_loop_test(tests, corners_and_line_ends_are_joined, 0, 2);
    tcase_add_test(tests, a_gap_between_platforms_stays_one_way);
    tcase_add_test(tests, a_door_is_welded_to_its_frame_but_not_to_another_door);
    tcase_add_test(tests, a_closed_border_is_a_surface_too);
    tcase_add_test(tests, no_ray_gets_through_a_welded_row);
    tcase_add_test(tests, welding_takes_nothing_away_and_adds_only_near_an_outline);
}
