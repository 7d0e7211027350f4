// Sources that spell out their links, as Descent's do, and what only the source model can say.
#include "cooker/library/build.h"
#include "tests/space3d/rooms.h"

// Three boxes in a row, each with vertices of its own. The first two are linked, and the third merely touches.
static void cook_row(cook_context *cook, void *argument)
{
    const double shift = *(const double *)argument;
    source_level *level = cook_new_source(cook, "row");
    source_volume *volume = &level->volume;
    level->dimensions = 3;
    volume->up = (triple){0, 1, 0};
    volume->explicit_links = true;
    for (uint32_t cub = 0; cub < 3; cub++) {
        uint32_t corners[8];
        for (uint32_t i = 0; i < 8; i++) {
            corners[i] = 8 * cub + i;
            const double lift = cub == 1 && i == 2 ? shift : 0;
            COOK_PUSH(cook, volume->vertices, (triple){4.0 * (cub + (i & 1)), 2.0 * (i & 2) + lift, i & 4});
        }
        cook_add_hexahedron(cook, volume, corners);
    }
    volume->faces.items[PLUS_X].twin = 6 + MINUS_X;
    volume->faces.items[6 + MINUS_X].twin = PLUS_X;
    volume->cubs.items[1].trigger = "alarm";
    cook_build_level(cook, level, cook_load_settings(cook, NULL));
}

START_TEST(only_the_links_of_the_source_are_open)
{
    double shift = _i == 0 ? 0 : 0.1;
    const cubby_cook_result *result = keep_result(cook_run(NULL, cook_row, &shift));
    const cubby_level *level = open_result(result);
    ck_assert_uint_eq(result->diagnostic_count, 0);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 1);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 2);
    assert_stops_at(shoot_along(level, 1, 11, &(cubby_filter){.flags = CUBBY_FILTER_EXACT_MASK}), 8);
    assert_stops_at(shoot_along(level, 11, 1, NULL), 8);
    cubby_cub cub;
    ck_assert(cubby_get_cub(level, cubby_locate_named_cub(level, (cubby_vec3){6, 2, 2}), &cub));
    ck_assert_str_eq(cub.trigger, "alarm");
}
END_TEST

START_TEST(a_link_between_sides_that_do_not_fit_becomes_walls)
{
    double shift = 1.5;
    const cubby_cook_result *result = keep_result(cook_run(NULL, cook_row, &shift));
    assert_contains(expect_diagnostic(result, "broken-link")->message, "cub 0 is linked to cub 1");
    assert_stops_at(shoot_along(open_result(result), 1, 11, NULL), 4);
}
END_TEST

START_TEST(warnings_past_a_hundred_are_counted)
{
    rooms *plan = new_rooms();
    for (int i = 0; i < 131; i++) {
        add_slice(plan, 5 * (float)i, 5 * (float)i + (i == 0 ? 4.0F : 0));
    }
    const cubby_cook_result *result = cook_rooms(plan);
    ck_assert_uint_eq(result->diagnostic_count, 101);
    ck_assert_uint_eq(result->diagnostics[100].count, 30);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_links_of_the_source_are_open, 0, 2);
    tcase_add_test(tests, a_link_between_sides_that_do_not_fit_becomes_walls);
    tcase_add_test(tests, warnings_past_a_hundred_are_counted);
}
