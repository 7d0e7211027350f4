// Carving in .cubs.json: solids, the order of volumes, the steps that go with them, and what a hit names.
#include "cooker/source/measure.h"
#include "tests/carve/closure.h"
#include "tests/cubs/levels.h"

#define ROOM "{'box': 'room', 'from': [0, 0, 0], 'to': [10, 4, 10]}"

static const char *steps_file(const char *top, const char *steps)
{
    return write_quoted("level.cubs.json",
                        test_format("{'format': 'cubs', 'version': 1, %s 'steps': [%s]}", top, steps));
}

static const cubby_level *carve(const char *steps)
{
    const cubby_level *level = cook_cleanly(steps_file("'carve': true,", steps));
    check_cells_are_closed(level);
    return level;
}

static cubby_origin3 origin_of(const cubby_level *level, cubby_vec3 from, cubby_vec3 to)
{
    const cubby_hit3 hit = cast(level, from, to);
    cubby_origin3 origin;
    ck_assert(cubby_find_origin3(level, &hit, NULL, &origin));
    return origin;
}

static const struct {
    const char *steps;
    double volume;
} volumes[] = {
    {ROOM ", {'box': 'b', 'from': [7, 0, 7], 'to': [17, 4, 17]}", 764},
    {ROOM ", {'box': 'b', 'from': [2, 0, 2], 'to': [4, 2, 4], 'solid': true}", 392},
    {"{'box': 'b', 'from': [2, 0, 2], 'to': [4, 2, 4], 'solid': true}, " ROOM, 400},
    {"{'box': 'b', 'from': [2, 0, 2], 'to': [4, 2, 4], 'solid': true}, {'box': 'a', 'size': [20, 20, 20], 'carve': "
     "false}",
     7992},
    {ROOM ", {'stairs': 's', 'from': [1, 0, 5], 'to': [5, 2, 5], 'width': 2, 'steps': 4, 'solid': true}", 390},
    {ROOM ", {'stairs': 's', 'from': [5, 2, 5], 'to': [1, 0, 5], 'width': 2, 'steps': 4, 'solid': true}", 390},
    {"{'stairs': 's', 'from': [0, 0, 0], 'to': [0, -2, 4], 'width': 2, 'height': 3, 'steps': 4}, {'extrude': 's:+z', "
     "'distance': 1}",
     27},
    {"{'sphere': 's', 'radius': [1, 2, 3], 'detail': 0}", 6 * 2.53615071},
    {ROOM
     ", {'box': 'b', 'from': [1, 0, 1], 'to': [2, 1, 2], 'solid': true}, {'copy': 'b', 'count': 3, 'by': [2, 0, 0]}",
     396},
    {"{'box': 'a', 'size': [6, 2, 2], 'divide': [3, 1, 1]}, {'remove': 'a[1]'}, {'copy': 'a', 'turn': 90}", 32},
    {"{'box': 'a', 'from': [1, 0, 0], 'to': [3, 1, 1]}, {'copy': 'a', 'name': 'b', 'mirror': '+x', 'about': [0, 0, "
     "0]}, "
     "{'extrude': 'b:-x', 'distance': 1}, {'extrude': 'b:+x', 'distance': 3}",
     8},
    {"{'box': 'hull', 'size': [4, 4, 4], 'solid': true}, {'box': 'a', 'size': [2, 2, 2]}, "
     "{'surround': 'space', 'margin': 3, 'hull': 0}, {'box': 'moon', 'center': [4, 0, 0], 'size': [1, 1, 1], 'solid': "
     "true}",
     943},
};

START_TEST(volumes_combine_in_order)
{
    ck_assert_double_eq_tol(cubby_get_space_info3(carve(volumes[_i].steps)).volume, volumes[_i].volume, 1e-3);
}
END_TEST

START_TEST(without_carving_overlaps_are_warned_of_with_the_line_to_add)
{
    const cubby_cook_result *result = keep_result(cubby_cook_file(steps_file("", volumes[0].steps), NULL));
    assert_contains(expect_diagnostic(result, "overlapping-cubs")->remedy, "\"carve\": true");
    ck_assert_double_eq_tol(cubby_get_space_info3(open_result(result)).volume, 800, 1e-3);
    ck_assert_double_eq_tol(cubby_get_space_info3(cook_cleanly(steps_file("", volumes[1].steps))).volume, 392, 1e-3);
}
END_TEST

#define TUNNEL                                                                                                         \
    "{'extrude': 'room:+x', 'name': 'tunnel', 'distance': 40, 'steps': 8, 'turn': 60, 'twist': 40, 'inset': 0.5}"

START_TEST(cubs_that_overlap_nothing_keep_their_one_cell)
{
    const cubby_level *plain = cook_and_open(steps_file("", ROOM ", " TUNNEL));
    ck_assert(cubby_get_level_info(carve(ROOM ", " TUNNEL)).content_hash == cubby_get_level_info(plain).content_hash);
    const cubby_level *level = carve(ROOM ", " TUNNEL ", {'rock': 'r', 'center': [5, 2, 5], 'radius': 1}");
    for (uint32_t index = 1; index <= 8; index++) {
        cubby_cub before;
        cubby_cub after;
        ck_assert(cubby_get_cub(plain, index, &before) && cubby_get_cub(level, index, &after));
        ck_assert_uint_eq(after.cell_count, 1);
        ck_assert_float_eq_tol(after.volume, before.volume, 1e-3);
    }
}
END_TEST

START_TEST(marks_survive_carving_unless_later_air_cuts_through_them)
{
    const cubby_level *level =
        carve(ROOM ", {'extrude': 'room:+x', 'name': 'next', 'distance': 5}, {'extrude': 'room:+z', 'distance': 5}, "
                   "{'mark': 'room:+x', 'wall': true, 'material': 'glass'}, {'mark': 'room:+z', 'gate': 'door'}, "
                   "{'mark': 'room:+y', 'sky': true}, {'box': 'hole', 'center': [10, 2, 5], 'size': [2, 1, 1]}");
    ck_assert(!cast(level, (cubby_vec3){5, 2, 5}, (cubby_vec3){14, 2, 5}).hit);
    ck_assert_str_eq(material_name(level, cast(level, (cubby_vec3){14, 1, 5}, (cubby_vec3){5, 1, 5}).material),
                     "glass");
    ck_assert_str_eq(gate_name(level, cast(level, (cubby_vec3){5, 1, 5}, (cubby_vec3){5, 1, 14}).gate), "door");
    ck_assert_uint_eq(cast(level, (cubby_vec3){5, 1, 5}, (cubby_vec3){5, 9, 5}).cell, CUBBY_NONE);
}
END_TEST

START_TEST(a_hit_names_its_step_and_face)
{
    const cubby_level *level =
        carve("{'box': 'room', 'from': [0, 0, 0], 'to': [10, 4, 10], 'walls': 'brick'}, "
              "{'box': 'pool', 'from': [0, 0, 0], 'to': [10, 1, 10], 'material': 'water'}, "
              "{'box': 'crate', 'from': [2, 0, 2], 'to': [4, 2, 4], 'solid': true, 'walls': 'oak'}");
    cubby_origin3 origin = origin_of(level, (cubby_vec3){8, 1.5F, 3}, (cubby_vec3){0, 1.5F, 3});
    ck_assert_str_eq(test_format("%s %s %u %u", origin.name, origin.texture, origin.cub, origin.face), "crate oak 2 1");
    origin = origin_of(level, (cubby_vec3){8, 3, 3}, (cubby_vec3){8, -1, 3});
    ck_assert_str_eq(test_format("%s %s %u %u", origin.name, origin.texture, origin.cub, origin.face),
                     "room brick 0 2");
    const cubby_shape3 ball = {0.5F, {0, 0, 0}};
    const cubby_ray3 path = {{8, 2.3F, 4.2F}, {1, 2.3F, 4.2F}, CUBBY_NONE};
    const cubby_hit3 hit = cubby_sweep_shape3(level, &path, ball, NULL, new_scratch(level));
    ck_assert(cubby_find_origin3(level, &hit, &ball, &origin));
    ck_assert_str_eq(origin.name, "crate");
    origin = origin_of(cook_and_open(steps_file("", ROOM)), (cubby_vec3){8, 3, 3}, (cubby_vec3){8, 9, 3});
    ck_assert_str_eq(test_format("%s %u", origin.name, origin.face), "room 3");
}
END_TEST

static const char *const faults[][3] = {
    {"{'box': 'a', 'size': [1, 1, 1], 'solid': true}", "no-cubs", "solid"},
    {"{'box': 'a', 'size': [1, 1, 1], 'solid': true, 'material': 'oak'}", "bad-value", "walls"},
    {"{'stairs': 's', 'from': [0, 0, 0], 'to': [4, 0, 0], 'width': 1, 'height': 2, 'steps': 4}", "bad-step",
     "no height"},
    {ROOM ", {'copy': 'room'}", "bad-step", "original"},
    {ROOM ", {'copy': 'room:+x', 'by': [1, 0, 0]}", "bad-step", "whole cubs"},
    {"{'sphere': 's', 'radius': 1, 'detail': 4}, {'copy': 's', 'count': 9999, 'by': [3, 0, 0]}", "limit-exceeded",
     "corners"},
};

START_TEST(faults_are_named)
{
    expect_error(steps_file("", faults[_i][0]), faults[_i][1], faults[_i][2]);
}
END_TEST

START_TEST(the_sample_is_playable_and_open_to_space)
{
    const char *path = project_path("samples/levels/outpost.cubs.json");
    const command_result result = run_cubby(NULL, "check --strict %s", path);
    ck_assert_msg(result.status == 0, "%s", result.output);
    const cubby_level *level = cook_cleanly(path);
    check_cells_are_closed(level);
    ck_assert_uint_eq(cast(level, (cubby_vec3){0, -2, 0}, (cubby_vec3){500, -2, 0}).cell, CUBBY_NONE);
    ck_assert_str_eq(origin_of(level, (cubby_vec3){0, 40, -3}, (cubby_vec3){0, 0, -3}).name, "asteroid");
}
END_TEST

START_TEST(a_carved_level_can_be_exported_and_cooked_again)
{
    const char *path =
        steps_file("", ROOM ", {'rock': 'r', 'center': [5, 1, 5], 'radius': 2, 'detail': 0, 'walls': 'slate'}, "
                            "{'surround': 'space', 'margin': 3}");
    export_job job = {path, cook_and_open(path), _i};
    const cubby_cook_result *text = keep_result(cook_run(NULL, run_export, &job));
    const char *copy = write_bytes(_i == OBJ_VOLUMES ? "again.obj" : "again.cubs.json", text->blob, text->blob_size);
    assert_same_rays(job.level, cook_and_open(copy), 500);
}
END_TEST

static const char *brush(int low_x, int high_x, int low_y, int high_y, int low_z, int high_z, const char *texture)
{
    const char *text = "{\n";
    const int planes[6] = {low_x, high_x, low_y, high_y, low_z, high_z};
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t axis = face / 2;
        const triple corner = cook_along_axis(axis, planes[face]);
        const triple first = triple_add(corner, cook_along_axis((axis + 2 - face % 2) % 3, 1));
        const triple last = triple_add(corner, cook_along_axis((axis + 1 + face % 2) % 3, 1));
        text = test_format("%s( %g %g %g ) ( %g %g %g ) ( %g %g %g ) %s 0 0 0 1 1\n", text, first.x, first.y, first.z,
                           corner.x, corner.y, corner.z, last.x, last.y, last.z, texture);
    }
    return test_format("%s}\n", text);
}

// A yard under a sky brush. Its last wall is stone, or clip, which seals nothing.
START_TEST(a_leak_comes_as_a_point_file)
{
    write_quoted("cubby.json", "{'checks': {'sealed': true}}");
    write_text("yard.map", test_format("{\n\"classname\" \"worldspawn\"\n%s%s%s%s%s%s}\n"
                                       "{\n\"classname\" \"info_player_start\"\n\"origin\" \"100 128 64\"\n}\n",
                                       brush(0, 256, 0, 256, -16, 0, "grass"), brush(0, 256, 0, 256, 128, 144, "sky1"),
                                       brush(0, 256, -16, 0, 0, 128, "stone"), brush(0, 256, 256, 272, 0, 128, "stone"),
                                       brush(-16, 0, 0, 256, 0, 128, "stone"),
                                       brush(256, 272, 0, 256, 0, 128, _i == 0 ? "stone" : "clip")));
    const command_result result = run_cubby(NULL, "check yard.map --format pointfile");
    ck_assert_int_eq(result.status, _i);
    ck_assert_int_eq(strncmp(result.output, "100 128 64\n", 11) == 0, _i);
    ck_assert_int_eq(strlen(result.output) > 11, _i);
    const cubby_origin3 origin =
        origin_of(cook_and_open(scratch_path("yard.map")), (cubby_vec3){9, 9, 9}, (cubby_vec3){9, 9, -9});
    ck_assert_str_eq(test_format("%s %u %u %u", origin.texture, origin.object, origin.brush, origin.face),
                     "grass 0 0 5");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, volumes_combine_in_order, 0, COOK_LENGTH(volumes));
    tcase_add_test(tests, without_carving_overlaps_are_warned_of_with_the_line_to_add);
    tcase_add_test(tests, cubs_that_overlap_nothing_keep_their_one_cell);
    tcase_add_test(tests, marks_survive_carving_unless_later_air_cuts_through_them);
    tcase_add_test(tests, a_hit_names_its_step_and_face);
    tcase_add_loop_test(tests, faults_are_named, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, the_sample_is_playable_and_open_to_space);
    tcase_add_loop_test(tests, a_carved_level_can_be_exported_and_cooked_again, 0, EXPORT_ROUTES);
    tcase_add_loop_test(tests, a_leak_comes_as_a_point_file, 0, 2);
}
