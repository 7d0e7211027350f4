// .cubs.json: the plain form, the building steps, the station, and the way out again.
#include "tests/cubs/levels.h"

#include <stdio.h>

#define TWO_ROOMS                                                                                                      \
    "'vertices': [[0,0,0],[4,0,0],[0,3,0],[4,3,0],[0,0,4],[4,0,4],[0,3,4],[4,3,4],[8,0,0],[8,3,0],[8,0,4],[8,3,4]]"
#define HALL "{'box': 'hall', 'from': [0,0,0], 'to': [4,4,4]}"

static const char *write_level(const char *members)
{
    return write_quoted("level.cubs.json", test_format("{'format': 'cubs', 'version': 1,\n%s}", members));
}

static const cubby_level *build(const char *steps)
{
    return cook_cleanly(write_level(test_format("'steps': [%s]", steps)));
}

static void assert_space(const cubby_level *level, uint32_t cubs, uint32_t links, double volume)
{
    const cubby_space_info3 info = cubby_get_space_info3(level);
    ck_assert_uint_eq(info.cub_count, cubs);
    ck_assert_uint_eq(info.link_count, links);
    ck_assert_uint_eq(info.component_count, 1);
    ck_assert_double_eq_tol(info.volume, volume, volume * 1e-4);
}

// Where an object put in a selection comes to stand.
static cubby_vec3 center_of(const char *steps, const char *selection)
{
    const char *path =
        write_level(test_format("'steps': [%s], 'objects': [{'name': 'it', 'in': '%s'}]", steps, selection));
    return object_named(cook_cleanly(path), "it").position;
}

START_TEST(sides_are_portals_walls_gates_or_sky)
{
    static const char *const marks[] = {"{}", "{'wall': true, 'material': 'glass'}",
                                        "{'gate': 'door', 'needs': 'red', 'material': 'oak'}",
                                        "{'gate': 'door', 'open': true}"};
    const cubby_level *level = cook_cleanly(write_level(
        test_format(TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3,4,5,6,7], 'sides': {'+x': %s, '+y': {'sky': true}}},"
                              "{'corners': [8,1,9,3,10,5,11,7], 'walls': 'metal'}]",
                    marks[_i])));
    const cubby_hit3 hit = cast(level, (cubby_vec3){2, 1, 2}, (cubby_vec3){12, 1, 2});
    assert_near(hit.point, _i == 1 || _i == 2 ? 4 : 8, 1, 2);
    ck_assert_str_eq(material_name(level, hit.material), _i == 1 ? "glass" : _i == 2 ? "oak" : "metal");
    ck_assert(!cast(level, (cubby_vec3){2, 1, 2}, (cubby_vec3){2, 50, 2}).hit);
    if (_i == 2) {
        ck_assert_str_eq(gate_named(level, "door").needs, "red");
        assert_near(gate_named(level, "door").center, 4, 1.5, 2);
    }
}
END_TEST

START_TEST(faces_may_wind_any_way)
{
    const cubby_level *level = cook_cleanly(write_level(
        TWO_ROOMS
        ", 'cubs': [{'corners': [0,1,2,3,4,5,6,7]},"
        "{'faces': [[1,3,7,5], [1,8,3], [5,10,7], [1,8,10,5], [3,8,10,7]], 'sides': {'4': {'material': 'ice'}}}]"));
    assert_space(level, 2, 1, 48 + 24);
    const cubby_hit3 hit = cast(level, (cubby_vec3){2, 1.5F, 2}, (cubby_vec3){12, 1.5F, 2});
    assert_near(hit.point, 6, 1.5, 2);
    ck_assert_str_eq(material_name(level, hit.material), "ice");
}
END_TEST

START_TEST(explicit_links_leave_touching_sides_apart)
{
    const char *members = test_format("'links': 'explicit', " TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3,4,5,6,7], "
                                      "'sides': {%s}}, {'corners': [1,8,3,9,5,10,7,11]}]",
                                      _i ? "'+x': {'to': [1, '-x']}" : "");
    const cubby_level *level = cook_and_open(write_level(members));
    assert_near(cast(level, (cubby_vec3){2, 1, 2}, (cubby_vec3){12, 1, 2}).point, _i ? 8 : 4, 1, 2);
}
END_TEST

static const char marked_level[] =
    "'up': '+z', 'properties': {'title': 'Pool', 'list': [1, 2.5, {'deep': true}]}, 'steps': [" HALL ","
    "{'extrude': 'hall:+x', 'name': 'pool', 'distance': 4, 'material': 'water', 'trigger': 'swim', 'properties': "
    "{'cold': 3}},"
    "{'mark': 'pool:-x', 'gate': 'sluice'}], 'objects': ["
    "{'name': 'start', 'class': 'Spawn', 'in': 'hall', 'link': 'end', 'link_kind': 'slide', 'two_way': true},"
    "{'name': 'end', 'class': 'goal', 'in': 'pool', 'offset': [1,0,0]},"
    "{'name': 'card', 'position': [1,1,1], 'properties': {'key': 'blue'}},"
    "{'name': 'lever', 'position': [3,1,1], 'gate': 'sluice', 'needs': 'blue'}]";

START_TEST(markings_reach_the_game_and_survive_export)
{
    const char *path = write_level(marked_level);
    const cubby_level *level = _i == EXPORT_ROUTES ? cook_cleanly(path) : assert_round_trip(path, _i, 200);
    const cubby_cub pool = cub_at(level, (cubby_vec3){6, 2, 2});
    ck_assert_str_eq(pool.name, "pool");
    ck_assert_str_eq(pool.trigger, "swim");
    ck_assert_str_eq(material_name(level, pool.material), "water");
    ck_assert(!cubby_test_point3(level, (cubby_vec3){6, 2, 2}, CUBBY_NONE, NULL).solid);
    ck_assert_uint_eq(object_named(level, "start").roles, CUBBY_ROLE_SPAWN);
    ck_assert_uint_eq(object_named(level, "end").roles, CUBBY_ROLE_GOAL);
    assert_near(object_named(level, "end").position, 7, 2, 2);
    ck_assert_str_eq(object_named(level, "card").key, "blue");
    ck_assert_str_eq(gate_named(level, "sluice").needs, "blue");
    cubby_link link;
    ck_assert(cubby_get_link(level, 0, &link));
    ck_assert(link.two_way && link.objects[0] == 0 && link.objects[1] == 1 && strcmp(link.kind, "slide") == 0);
    if (_i != OBJ_VOLUMES) {
        ck_assert_uint_eq(gate_named(level, "sluice").object, 3);
        assert_near(cubby_get_level_info(level).up, 0, 0, 1);
        ck_assert_double_eq(cubby_property_number(level, cubby_get_properties(level, CUBBY_OWNER_CUB, 1), "cold", 0),
                            3);
        ck_assert_str_eq(cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "title", ""),
                         "Pool");
    }
}
END_TEST

START_TEST(stamps_have_the_volumes_of_their_shapes)
{
    assert_space(build("{'box': 'b', 'center': [1,2,3], 'size': [6,4,2], 'divide': [3,2,1]}"), 6, 7, 48);
    assert_space(build("{'box': 'b', 'from': [3,1,3], 'to': [0,0,0], 'divide': [3,1,3]}, {'remove': 'b[1,0,1]'}"), 8, 8,
                 8);
    // Four segments make a square, whose half width is the radius.
    assert_space(build("{'cylinder': 'c', 'radius': 5, 'height': 2, 'segments': 4, 'floors': 2}"), 8, 12, 200);
    assert_space(build("{'ring': 'r', 'radius': 10, 'width': 2, 'height': 3, 'segments': 4}"), 4, 4,
                 (22 * 22 - 18 * 18) * 3);
    assert_space(
        build("{'ring': 'r', 'radius': 10, 'width': 2, 'height': 3, 'segments': 2, 'degrees': 180, 'lanes': 2}"), 4, 4,
        240);
    assert_near(center_of("{'ring': 'r', 'radius': 10, 'width': 2, 'height': 3, 'center': [0,5,0]}", "r[4]:+x"), 0, 5,
                11);
    assert_near(center_of("{'ring': 'r', 'radius': 10, 'width': 2, 'height': 4, 'axis': 'z'}", "r:+y"), 0, 0, 2);
}
END_TEST

START_TEST(extrusions_grow_from_any_side)
{
    static const char *const sides[] = {"-x", "+x", "-y", "+y", "-z", "+z"};
    const char *steps = test_format(HALL ", {'extrude': 'hall:%s', 'name': 'e', 'distance': 6, 'steps': 3}", sides[_i]);
    assert_space(build(steps), 4, 3, 64 + 96);
    double end[3] = {2, 2, 2};
    end[_i / 2] = _i % 2 == 0 ? -6 : 10;
    assert_near(center_of(steps, test_format("e:%s", sides[_i])), end[0], end[1], end[2]);
}
END_TEST

START_TEST(extrusions_turn_twist_and_taper)
{
#define EXTRUDE HALL ", {'extrude': 'hall:+x', 'name': 'e', "
    // A quarter of a circle of radius 10.
    assert_near(center_of(EXTRUDE "'distance': 15.707963, 'steps': 3, 'turn': 90}", "e:+x"), 14, 2, -8);
    assert_near(center_of(EXTRUDE "'distance': 15.707963, 'steps': 5, 'pitch': 90}", "e:+x"), 14, 12, 2);
    assert_near(center_of(EXTRUDE "'distance': 16, 'steps': 8, 'twist': 90}", "e:+x+y"), 20, 2, 4);
    assert_near(center_of(EXTRUDE "'distance': 8, 'shift': [0,3,0]}", "e:+x"), 12, 5, 2);
    assert_space(build(EXTRUDE "'distance': 6, 'taper': 0}"), 2, 1, 64 + 16 * 6 / 3.0);
    const cubby_level *narrow = build(EXTRUDE "'distance': 6, 'inset': 0.5}");
    assert_near(cast(narrow, (cubby_vec3){1, 2, 2}, (cubby_vec3){20, 2, 2}).point, 10, 2, 2);
    assert_near(cast(narrow, (cubby_vec3){1, 0.5F, 2}, (cubby_vec3){20, 0.5F, 2}).point, 4, 0.5, 2);
}
END_TEST

// Whichever side it arrives at, and however that room is turned or mirrored, the tunnel is sound and stays upright.
START_TEST(bridges_join_without_twisting)
{
    static const char *const sides[] = {"-x", "+x", "-z", "+z"};
    static const char *const rooms[] = {"'from': [0,0,-40], 'to': [6,3,-34]", "'from': [40,0,30], 'to': [46,3,36]"};
    const char *steps =
        test_format("{'box': 'a', 'from': [0,0,0], 'to': [6,3,6]}, {'box': 'b', %s}, {'move': 'b', 'turn': %d},"
                    "{'bridge': ['a:+x', 'b:%s'], 'name': 't', 'steps': 8}",
                    rooms[_i / 4], (const int[]){180, 0, 270, 90}[_i % 4] + (_i < 4 ? 0 : -180), sides[_i % 4]);
    const cubby_level *level = build(steps);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 9);
    ck_assert_float_eq_tol(center_of(steps, "t[4]:+y").y, 3, 1e-4);
}
END_TEST

START_TEST(bridges_between_grids_match_rows_to_columns)
{
    assert_space(
        build("{'box': 'a', 'from': [0,0,0], 'to': [4,4,6], 'divide': [1,2,3]},"
              "{'box': 'b', 'center': [12,2,3], 'size': [6,4,4], 'divide': [3,2,1]}, {'move': 'b', 'turn': 90},"
              "{'bridge': ['a:+x', 'b:-z'], 'steps': 2}"),
        24, 4 * 7 + 3 * 6, 14 * 24);
}
END_TEST

START_TEST(neighbours_follow_a_move)
{
#define PAIR HALL ", {'box': 'next', 'from': [4,0,0], 'to': [8,4,4]}, "
    assert_near(center_of(PAIR "{'move': 'hall:+x+y+z', 'by': [0,1,0]}", "next:-x+y+z"), 4, 5, 4);
    assert_space(build(PAIR "{'move': 'hall:+x+y', 'by': [0,2,0]}"), 2, 1, 128 + 32);
    assert_space(build(PAIR "{'move': 'hall:+x', 'to': [6,2,2]}"), 2, 1, 128);
    assert_space(build(PAIR "{'move': 'hall', 'by': [-3,0,0]}"), 2, 1, 128 + 48);
    assert_near(center_of(PAIR "{'move': 'hall:+x', 'scale': 0.5}", "next:-x+y+z"), 4, 3, 3);
    // A small side within a larger one is carried along.
    assert_space(build(HALL ", {'box': 'duct', 'from': [4,1,1], 'to': [8,2,2]}, {'move': 'hall:+x', 'by': [1,0,0]}"), 2,
                 1, 83);
}
END_TEST

START_TEST(marks_reach_the_sides_they_select)
{
    const cubby_level *level =
        build("{'box': 'b', 'from': [0,0,0], 'to': [12,4,4], 'divide': [3,1,1]},"
              "{'mark': 'b:*', 'sky': true}, {'mark': 'b[0..-2]:-y', 'sky': false, 'material': 'deck'},"
              "{'mark': ['b[-1]'], 'name': 'end'}");
    ck_assert_str_eq(material_name(level, cast(level, (cubby_vec3){6, 2, 2}, (cubby_vec3){6, -9, 2}).material), "deck");
    ck_assert(!cast(level, (cubby_vec3){10, 2, 2}, (cubby_vec3){10, -9, 2}).hit);
    ck_assert(!cast(level, (cubby_vec3){1, 2, 2}, (cubby_vec3){99, 2, 2}).hit);
    ck_assert_str_eq(cub_at(level, (cubby_vec3){10, 2, 2}).name, "end");
}
END_TEST

START_TEST(a_surround_leaves_a_hull_with_openings)
{
    const cubby_level *level =
        build(HALL ", {'surround': 'space', 'margin': 10, 'openings': 'hall:+x', 'walls': 'hull'}");
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 26 * 26 * 26 - 5 * 6 * 6 + 64, 1e-3);
    ck_assert(!cast(level, (cubby_vec3){2, 2, 2}, (cubby_vec3){99, 2, 2}).hit);
    assert_near(cast(level, (cubby_vec3){10, 2, 2}, (cubby_vec3){-99, 2, 2}).point, 0, 2, 2);
    const cubby_hit3 hit = cast(level, (cubby_vec3){2, 10, 2}, (cubby_vec3){2, -99, 2});
    assert_near(hit.point, 2, 5, 2);
    ck_assert_str_eq(material_name(level, hit.material), "hull");
}
END_TEST

static const struct {
    const char *members;
    const char *code;
    const char *words;
} faults[] = {
    {"'cubs': []", "bad-value", "no cubs"},
    {"'verticies': []", "unknown-key", "vertices"},
    {TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3,4,5,6,12]}]", "bad-value", "no vertex 12"},
    {TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3]}]", "bad-value", "4 corners"},
    {TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3,4,5,6,7], 'sides': {'top': {}}}]", "bad-value", "no side"},
    {TWO_ROOMS ", 'cubs': [{'corners': [0,1,2,3,4,5,6,7], 'sides': {'+x': {'to': [0, '-x']}}}]", "bad-value",
     "explicit"},
    {TWO_ROOMS ", 'cubs': [{'name': 'ramp', 'faces': [[1,3,7,5], [1,8,3], [5,10,7], [1,8,10,5]]}]", "open-volume",
     "ramp"},
    {"'vertices': [[0,0,1e9]]", "bad-value", "origin"},
    {"'steps': [{'extrud': 'hall:+x'}]", "unknown-key", "extrude"},
    {"'steps': [{'box': 'b', 'size': [1,0,1]}]", "bad-step", "flat along y"},
    {"'steps': [{'box': 'b', 'size': [1,1,1], 'divide': [4000000,4000000,4000000]}]", "limit-exceeded", "cubs"},
    {"'steps': [{'ring': 'r', 'radius': 1, 'width': 2, 'height': 1}]", "bad-step", "no hole"},
    {"'steps': [{'ring': 'r', 'radius': 9, 'width': 2, 'height': 1}, {'extrude': 'r:+x', 'distance': 1}]", "bad-step",
     "all ways"},
    {"'steps': [" HALL ", {'extrude': 'hal:+x', 'distance': 1}]", "unknown-name", "Did you mean \"hall\""},
    {"'steps': [" HALL ", " HALL ", {'remove': 'hall'}]", "ambiguous-name", "hall"},
    {"'steps': [" HALL ", {'remove': 'hall[1]'}]", "unknown-name", "number 1 of 1"},
    {"'steps': [" HALL ", {'move': 'hall:+w'}]", "bad-value", "+w"},
    {"'steps': [" HALL ", {'mark': 'hall', 'wall': true}]", "bad-step", "not a side"},
    {"'steps': [" HALL ", {'mark': 'hall:+x', 'needs': 'red'}]", "bad-value", "belong to a gate"},
    {"'steps': [" HALL ", {'mark': 'hall:+x', 'wall': true, 'gate': 'g'}]", "bad-value", "only one"},
    {"'steps': [" HALL
     ", {'mark': 'hall:+x', 'gate': 'g', 'needs': 'a'}, {'mark': 'hall:-x', 'gate': 'g', 'needs': 'b'}]",
     "bad-value", "another key"},
    {"'steps': [" HALL ", {'extrude': 'hall:+x', 'distance': 1, 'turn': 90}]", "bad-step", "inside out"},
    {"'steps': [" HALL ", {'extrude': 'hall:+x', 'distance': 1, 'twist': 90}]", "bad-step", "steps"},
    {"'steps': [" HALL ", {'bridge': ['hall:+x', 'hall:-x']}]", "bad-step", "run back"},
    {"'steps': [" HALL
     ", {'box': 'b', 'from': [9,0,0], 'to': [12,4,4], 'divide': [1,2,1]}, {'bridge': ['hall:+x', 'b:-x']}]",
     "bad-step", "2 by 1"},
    {"'steps': [" HALL ", {'extrude': 'hall:+x', 'name': 'e', 'distance': 1}, {'surround': 's', 'margin': 5, 'hull': 2,"
     "'openings': 'e:+x'}]",
     "bad-step", "buried"},
    {"'steps': [" HALL "], 'objects': [{'in': 'hall', 'link': 'nowhere'}]", "unknown-name", "nowhere"},
    {"'steps': [" HALL "], 'objects': [{'in': 'hall', 'gate': 'door'}]", "unknown-name", "door"},
};

START_TEST(faults_are_named_and_placed)
{
    ck_assert_uint_gt(expect_error(write_level(faults[_i].members), faults[_i].code, faults[_i].words)->place.line, 0);
}
END_TEST

START_TEST(the_schema_accepts_levels_and_refuses_slips)
{
    if (run_shell(NULL, "/usr/bin/python3 -c 'import jsonschema'").status != 0) {
        fputs("python3-jsonschema is not installed, so the schema was not tested\n", stderr);
        return;
    }
    static const char *const slips[] = {"'verticies': []", "'steps': [{'box': 'b', 'size': [1,1,1], 'divde': [1,1,1]}]",
                                        "'steps': [{'ring': 'r', 'radius': 9, 'height': 1}]",
                                        "'cubs': [{'corners': [0,1,2,3]}]", "'objects': [{'name': 'a'}]"};
    const char *files =
        test_format("'%s' level.cubs.json plain.json", project_path("samples/levels/station.cubs.json"));
    for (size_t i = 0; i < COOK_LENGTH(slips); i++) {
        const char *text = test_format("{'format': 'cubs', 'version': 1, %s}", slips[i]);
        files = test_format("%s '%s'", files, write_quoted(test_format("%zu.json", i), text));
    }
    write_level(marked_level);
    const command_result result =
        run_shell("import json, jsonschema, sys\n"
                  "schema, *levels = [json.load(open(path)) for path in sys.argv[1:]]\n"
                  "print(*[int(jsonschema.Draft202012Validator(schema).is_valid(level)) for level in levels])\n",
                  "$CUBBY cook level.cubs.json -o a.cubby && $CUBBY export a.cubby --format cubs -o plain.json && "
                  "/usr/bin/python3 - '%s' %s",
                  project_path("formats/schemas/cubs.schema.json"), files);
    assert_contains(result.output, "1 1 1 0 0 0 0 0\n");
}
END_TEST

START_TEST(the_station_is_whole_and_its_goal_needs_the_key)
{
    const cubby_level *level = cook_cleanly(project_path("samples/levels/station.cubs.json"));
    ck_assert_uint_gt(cubby_get_space_info3(level).cub_count, 200);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 1);
    const size_t size = cubby_planner_size(level);
    cubby_planner *planner = cubby_planner_init(level, test_allocate(size, 1), size);
    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    const cubby_path_options options = {.filter.gates = gates, .radius = 0.5F};
    cubby_trip3 trip = {object_named(level, "start").center, object_named(level, "red_key").center, CUBBY_NONE,
                        CUBBY_NONE};
    ck_assert(cubby_is_reachable3(level, planner, &trip, &options));
    trip.to = object_named(level, "beacon").center;
    ck_assert(cubby_is_reachable3(level, planner, &trip, &options));
    trip.to = object_named(level, "reactor_console").center;
    ck_assert(!cubby_is_reachable3(level, planner, &trip, &options));
    cubby_gates_set(level, gates, cubby_find_gate(level, "reactor_hatch"), true);
    ck_assert(cubby_is_reachable3(level, planner, &trip, &options));
}
END_TEST

START_TEST(the_station_exported_and_cooked_again_answers_the_same)
{
    assert_round_trip(project_path("samples/levels/station.cubs.json"), _i, 10000);
}
END_TEST

START_TEST(a_warped_mine_exported_and_cooked_again_answers_the_same)
{
    ck_assert_int_eq(run_cubby(NULL, "generate mine --size 150 --warp 0.5 -o mine.cubs.json").status, 0);
    assert_round_trip(scratch_path("mine.cubs.json"), _i, 10000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sides_are_portals_walls_gates_or_sky, 0, 4);
    tcase_add_test(tests, faces_may_wind_any_way);
    tcase_add_loop_test(tests, explicit_links_leave_touching_sides_apart, 0, 2);
    tcase_add_loop_test(tests, markings_reach_the_game_and_survive_export, 0, EXPORT_ROUTES + 1);
    tcase_add_test(tests, stamps_have_the_volumes_of_their_shapes);
    tcase_add_loop_test(tests, extrusions_grow_from_any_side, 0, 6);
    tcase_add_test(tests, extrusions_turn_twist_and_taper);
    tcase_add_loop_test(tests, bridges_join_without_twisting, 0, 8);
    tcase_add_test(tests, bridges_between_grids_match_rows_to_columns);
    tcase_add_test(tests, neighbours_follow_a_move);
    tcase_add_test(tests, marks_reach_the_sides_they_select);
    tcase_add_test(tests, a_surround_leaves_a_hull_with_openings);
    tcase_add_loop_test(tests, faults_are_named_and_placed, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, the_schema_accepts_levels_and_refuses_slips);
    tcase_add_test(tests, the_station_is_whole_and_its_goal_needs_the_key);
    tcase_add_loop_test(tests, the_station_exported_and_cooked_again_answers_the_same, 0, EXPORT_ROUTES);
    tcase_add_loop_test(tests, a_warped_mine_exported_and_cooked_again_answers_the_same, 0, EXPORT_ROUTES);
}
