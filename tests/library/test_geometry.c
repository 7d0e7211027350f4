// The cooker as a library: geometry in, a blob or a diagnostic out.
#include "tests/support/suite.h"

static const cubby_cook_material materials[] = {{.name = "ice", .friction = 0.125F},
                                                {.name = "mud", .passable = true, .cost = 3}};
static const cubby_vec3 box[] = {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {4, 3, 0},
                                 {0, 0, 4}, {4, 0, 4}, {0, 3, 4}, {4, 3, 4}};

START_TEST(a_grid_keeps_its_materials_and_objects)
{
    static const uint8_t cells[] = {0, 2, 1};
    const cubby_cook_object start = {.name = "start", .class_name = "spawn", .position = {104, 4}};
    const cubby_geometry2 geometry = {.common = {materials, 2, &start, 1}, .grid = {cells, 3, 1, {8, 8}, {100, 0}}};
    const cubby_level *level = open_result(keep_result(cubby_cook_geometry2(&geometry, NULL)));
    const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){{100, 4}, {132, 4}, CUBBY_NONE}, NULL);
    cubby_material material;
    ck_assert(hit.fraction == 0.5F && cubby_get_material(level, hit.material, &material));
    ck_assert(strcmp(material.name, "ice") == 0 && material.solid && material.friction == 0.125F);
    ck_assert(cubby_test_point2(level, (cubby_vec2){110, 4}, CUBBY_NONE, NULL).materials ==
              cubby_material_mask(level, "mud"));
    ck_assert_uint_eq(cubby_find_object(level, "start"), 0);
}
END_TEST

START_TEST(cubs_cook_from_memory)
{
    const cubby_cook_cub cub = {.corners = {0, 1, 2, 3, 4, 5, 6, 7}, .sides = {[3] = {.sky = true}}};
    const cubby_geometry3 geometry = {
        .common = {materials, 2}, .vertices = box, .vertex_count = 8, .cubs = &cub, .cub_count = 1};
    const cubby_level *level = open_result(keep_result(cubby_cook_geometry3(&geometry, NULL)));
    const cubby_hit3 hit = cubby_raycast3(level, &(cubby_ray3){{2, 1, 2}, {6, 1, 2}, CUBBY_NONE}, NULL);
    ck_assert_float_eq_tol(hit.fraction, 0.5F, 1e-5F);
    ck_assert_uint_eq(hit.material, cubby_find_material(level, "ice"));
    ck_assert(cubby_line_of_sight3(level, &(cubby_ray3){{2, 1, 2}, {2, 9, 2}, CUBBY_NONE}, NULL));
}
END_TEST

static void expect_blame(cubby_cook_result given, const char *item)
{
    const cubby_cook_result *result = keep_result(given);
    ck_assert(result->status == CUBBY_COOK_BAD_CONTENT && result->blob == NULL);
    ck_assert_str_eq(expect_diagnostic(result, "bad-value")->place.item, item);
}

START_TEST(bad_geometry_is_named)
{
    static const uint8_t cells[] = {0, 1, 7};
    expect_blame(cubby_cook_geometry2(&(cubby_geometry2){.grid = {cells, 3, 1}}, NULL), "grid.cells[2]");
    const cubby_vec2 points[] = {{0, 0}, {9, 0}, {0, 9}, {NAN, 1}};
    const cubby_cook_shape shapes[] = {{.points = points, .point_count = 3}, {.points = points, .point_count = 4}};
    expect_blame(cubby_cook_geometry2(&(cubby_geometry2){.shapes = shapes, .shape_count = 2}, NULL), "shapes[1]");
    const cubby_cook_cub cub = {.corners = {0, 1, 2, 3, 4, 5, 6, 8}};
    expect_blame(cubby_cook_geometry3(
                     &(cubby_geometry3){.vertices = box, .vertex_count = 8, .cubs = &cub, .cub_count = 1}, NULL),
                 "cubs[0]");
    expect_blame(cubby_cook_geometry2(&(cubby_geometry2){.weld = 1e9F}, NULL), "weld");
    const cubby_cook_material odd[] = {
        {.name = "mud"}, {.name = "mud", .passable = true}, {.name = "wall", .passable = true}};
    expect_blame(cubby_cook_geometry2(&(cubby_geometry2){.common = {odd, 2}}, NULL), "materials[1]");
    expect_blame(cubby_cook_geometry2(&(cubby_geometry2){.common = {odd + 2, 1}}, NULL), "materials[0]");
}
END_TEST

static bool count_down(void *user, const char *stage, float fraction)
{
    ck_assert(stage != NULL && fraction >= 0 && fraction <= 1);
    return --*(int *)user > 0;
}

START_TEST(a_cook_can_be_cancelled_at_every_report)
{
    static const uint8_t cells[] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    int allowed = 0;
    for (cubby_cook_status status = CUBBY_COOK_CANCELLED; status == CUBBY_COOK_CANCELLED;) {
        int left = ++allowed;
        const cubby_cook_options options = {.progress = count_down, .progress_user = &left};
        cubby_cook_result result = cubby_cook_geometry2(&(cubby_geometry2){.grid = {cells, 3, 3}}, &options);
        status = result.status;
        ck_assert(left == 0 ? status == CUBBY_COOK_CANCELLED && result.blob == NULL : status == CUBBY_COOK_OK);
        cubby_cook_result_free(&result);
    }
    ck_assert_int_gt(allowed, 8);
}
END_TEST

START_TEST(null_in_place_of_geometry_or_a_list_is_an_error)
{
    const cubby_cook_result results[] = {
        cubby_cook_geometry2(NULL, NULL),
        cubby_cook_geometry3(NULL, NULL),
        cubby_cook_geometry2(&(cubby_geometry2){.shape_count = 1}, NULL),
        cubby_cook_geometry2(&(cubby_geometry2){.common.material_count = 1}, NULL),
        cubby_cook_geometry2(&(cubby_geometry2){.common.object_count = 1}, NULL),
        cubby_cook_geometry2(&(cubby_geometry2){.common.link_count = 1}, NULL),
        cubby_cook_geometry3(&(cubby_geometry3){.cub_count = 1, .vertex_count = 8}, NULL),
    };
    for (size_t i = 0; i < COOK_LENGTH(results); i++) {
        expect_diagnostic(keep_result(results[i]), "bad-value");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, null_in_place_of_geometry_or_a_list_is_an_error);
    tcase_add_test(tests, a_grid_keeps_its_materials_and_objects);
    tcase_add_test(tests, cubs_cook_from_memory);
    tcase_add_test(tests, bad_geometry_is_named);
    tcase_add_test(tests, a_cook_can_be_cancelled_at_every_report);
}
