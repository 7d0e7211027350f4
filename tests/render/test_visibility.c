// The cells that a camera sees, against segments tested on every opaque triangle, and against rays.
#include "tests/render/cameras.h"

START_TEST(no_visible_cell_is_omitted)
{
    const cubby_level *level = render_level(_i / 2);
    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    for (uint32_t gate = 0; _i % 2 == 1 && gate < cubby_get_level_info(level).gate_count; gate++) {
        cubby_gates_set(level, gates, gate, true);
    }
    const scene world = make_scene(level, (cubby_filter){.gates = gates});
    cook_random random = {_i};
    uint32_t omissions = 0;
    uint64_t listed = 0;
    const uint32_t rounds = 40 + 12000 / world.cell_count;
    for (uint32_t round = 0; round < rounds; round++) {
        const cubby_camera camera = random_camera(&world, round, &random);
        listed += look(&world, &camera).cell_count;
        omissions += count_omissions(&world, &camera, &random);
    }
    ck_assert_uint_eq(omissions, 0);
    ck_assert_uint_lt(listed, (uint64_t)rounds * world.cell_count / 2);
}
END_TEST

static const char *const corridor =
    "{'format':'cubs','version':1,'steps':["
    "{'box':'hall','from':[0,0,0],'to':[40,4,4],'divide':[10,1,1]},{'mark':'hall[5,0,0]:+x','gate':'door'},"
    "{'box':'way','from':[8,0,4],'to':[12,4,44],'divide':[1,1,10]}]}";

START_TEST(walls_gates_and_the_frustum_hide_cells)
{
    const cubby_level *level = cook_and_open(write_quoted("corridor.cubs.json", corridor));
    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    const scene world = make_scene(level, (cubby_filter){.gates = gates});
    cubby_camera camera = {.position = {1, 2, 2}, .forward = {1, 0, 0}};
    ck_assert_uint_eq(look(&world, &camera).cell_count, 6 + 1);
    cubby_gates_set(level, gates, 0, true);
    ck_assert_uint_eq(look(&world, &camera).cell_count, 10 + 1);
    const cubby_visible_cells cut_short =
        cubby_find_visible_cells(level, &camera, &world.filter, world.viewer, NULL, 0);
    ck_assert(cut_short.cell_count == 10 + 1 && cut_short.status == CUBBY_ERROR_BUFFER_FULL);
    const cubby_camera from_above = {.position = {1, 2, 2}, .forward = {0, -1, 0}, .range = INFINITY};
    ck_assert_uint_eq(look(&world, &from_above).cell, cut_short.cell);
    camera.spread = (cubby_vec2){0.1F, 0.1F};
    camera.range = 13;
    ck_assert_uint_eq(look(&world, &camera).cell_count, 4);
    camera.forward.x = -1;
    ck_assert_uint_eq(look(&world, &camera).cell_count, 1);
    camera.position.y = 9;
    const cubby_visible_cells from_rock = look(&world, &camera);
    ck_assert(from_rock.cell == CUBBY_NONE && from_rock.cell_count == 20);
    assert_contains(run_cubby("camera 1 2 2 9 2 2 range=5", "query corridor.cubs.json").output, "\"cells\": [0, 1]");

    ck_assert_int_eq(cubby_find_visible_cells(level, &camera, NULL, NULL, NULL, 0).status, CUBBY_ERROR_BUFFER_FULL);
    camera.up = camera.forward;
    ck_assert_int_eq(cubby_find_visible_cells(level, &camera, NULL, world.viewer, NULL, 0).status,
                     CUBBY_ERROR_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_visible_cell_is_omitted, 0, 2 * RENDER_LEVEL_COUNT);
    tcase_add_test(tests, walls_gates_and_the_frustum_hide_cells);
}
