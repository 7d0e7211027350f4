// Wavefront OBJ, in the forms that modelling tools write it.
#include "tests/cubs/levels.h"

typedef enum box_style {
    TRIANGLES = 1,
    REVERSED = 2,
    SOME_REVERSED = 4,
    UNWELDED = 8, // each face has vertices of its own, a little apart
    SKEWED = 16,  // turned about two axes, and printed to six decimals
    ALL_STYLES = 32,
    NO_LID = 32,
} box_style;

static cubby_vec3 place(triple point, uint32_t style)
{
    if ((style & SKEWED) != 0) {
        point = (triple){0.6 * point.x - 0.8 * point.y, 0.8 * point.x + 0.6 * point.y, point.z};
        point = (triple){point.x + 100, (5 * point.y - 12 * point.z) / 13, (12 * point.y + 5 * point.z) / 13};
    }
    return (cubby_vec3){(float)point.x, (float)point.y, (float)point.z};
}

// A box whose +x face has a material. Indices are negative, so that boxes can be put end to end.
static const char *box(const char *name, triple low, triple high, const char *material, uint32_t style)
{
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {0, 2, 3, 1}, {4, 5, 7, 6}, {2, 6, 7, 3}};
    const char *text = test_format("o %s\n", name);
    for (uint32_t face = 0; face < ((style & NO_LID) != 0 ? 5 : 6); face++) {
        const bool is_reversed = ((style & REVERSED) != 0) != ((style & SOME_REVERSED) != 0 && face % 2 == 1);
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t corner = faces[face][is_reversed ? 3 - i : i];
            const cubby_vec3 point = place(
                (triple){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z}, style);
            text = test_format("%sv %.6f %.6f %.6f\n", text, point.x + ((style & UNWELDED) != 0 ? face * 4e-6 : 0),
                               point.y, point.z);
        }
        text = test_format("%svn 0 1 0\nvt 0 0\ns 0\nusemtl %s\n%s", text, face == 1 ? material : "Material.001",
                           (style & TRIANGLES) != 0 ? "f -4//1 -3//1 -2//1\nf -4/1 -2/1 -1/1\n"
                                                    : "f -4/1/1 -3/1/1 -2/1/1 -1/1/1\n");
    }
    return text;
}

static const char *two_rooms(const char *material, uint32_t style)
{
    return test_format("# Blender 4.1\nmtllib level.mtl\n%s%s",
                       box("hall", (triple){0, 0, 0}, (triple){4, 3, 4}, material, style),
                       box("next", (triple){4, 0, 0}, (triple){8, 3, 4}, "None", style));
}

static float reach(const cubby_level *level, double y, uint32_t style)
{
    return 20 * cast(level, place((triple){2, y, 2}, style), place((triple){22, y, 2}, style)).fraction;
}

START_TEST(touching_faces_are_portals_in_every_style)
{
    const char *duct = box("duct", (triple){8, 1, 1}, (triple){12, 2, 3}, "None", _i);
    const cubby_level *level = cook_cleanly(write_text("level.obj", test_format("%s%s", two_rooms("None", _i), duct)));
    ck_assert_uint_eq(cubby_get_space_info3(level).cub_count, 3);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 2);
    ck_assert_uint_eq(cubby_get_level_info(level).material_count, 1);
    ck_assert_float_eq_tol(reach(level, 1.5, _i), 10, 1e-3);
    ck_assert_float_eq_tol(reach(level, 0.5, _i), 6, 1e-3);
    ck_assert_str_eq(cub_at(level, place((triple){6, 1, 1}, _i)).name, "next");
}
END_TEST

static const struct {
    const char *name;
    const char *material; // of what stops a ray between the rooms, or NULL
    const char *gate;
} names[] = {
    {"brick", NULL, ""},
    {"wallpaper", NULL, ""},
    {"wall", "wall", ""},
    {"Wall.003", "wall", ""},
    {"wall_stained_glass", "stained_glass", ""},
    {"wall:a%2Cb", "a,b", ""},
    {"wall_caf\xe9", "caf\xc3\xa9", ""},
    {"gate", "wall", "gate"},
    {"gate_vault.001", "wall", "vault.001"},
    {"Gate-vault,needs=red,_material=oak", "oak", "vault"},
    {"gate_vault,open", NULL, ""},
};

START_TEST(material_names_make_walls_and_gates)
{
    const cubby_level *level = cook_cleanly(write_text("level.obj", two_rooms(names[_i].name, TRIANGLES)));
    const cubby_hit3 hit = cast(level, (cubby_vec3){2, 1, 2}, (cubby_vec3){7, 1, 2});
    ck_assert_int_eq(hit.hit, names[_i].material != NULL);
    ck_assert_str_eq(gate_name(level, hit.gate), names[_i].gate);
    if (hit.hit) {
        ck_assert_str_eq(material_name(level, hit.material), names[_i].material);
    }
}
END_TEST

START_TEST(a_door_may_be_part_of_a_face)
{
    // The +x face is a frame of four quads round a door, and only the door meets the next room.
    const char *hall =
        "o hall\nv 0 0 0\nv 4 0 0\nv 0 4 0\nv 4 4 0\nv 0 0 4\nv 4 0 4\nv 0 4 4\nv 4 4 4\n"
        "v 4 1 1\nv 4 3 1\nv 4 3 3\nv 4 1 3\nf 1 5 7 3\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n"
        "usemtl wall_frame\nf 2 4 10 9\nf 4 8 11 10\nf 8 6 12 11\nf 6 2 9 12\nusemtl gate_door,open\nf 9 10 11 12\n";
    const char *next = box("next", (triple){4, 0, 0}, (triple){8, 4, 4}, "sky", 0);
    const cubby_level *level = cook_cleanly(write_text("level.obj", test_format("%s%s", hall, next)));
    ck_assert_float_eq(reach(level, 2, 0), 20);
    ck_assert_float_eq_tol(reach(level, 0.5, 0), 2, 1e-4);
}
END_TEST

START_TEST(files_as_other_tools_write_them)
{
    static const char *const forms[] = {
        "v 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 3\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4",
        "\xEF\xBB\xBFo a b\r\nv 0 0 0 1\r\nv +3 0 0 0.5 0.5 0.5\r\nv 0 3e0 0 # top\r\n\tv  0 0 3.\r\nf 1 2 3\r\nf 1 2 "
        "\\\r\n4\r\nf 1 3 4\r\nf 2 3 4\r\n",
        "g default\rv 0 0 0\rv 3 0 0\rv 0 3 0\rv 0 0 3\rg room\rf 1 2 3\rf 1 2 4\rg default\rg room\rf 1 3 4\rf 2 3 "
        "4\r",
        // The last two faces meet the second at a T.
        "o a\nv 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 3\nv 1.5 0 1.5\ng one\nf 1 2 3\nf 1 2 4\ng two\nf 1 3 4\nf 2 3 5\nf 5 3 "
        "4\n",
    };
    const cubby_space_info3 info = cubby_get_space_info3(cook_cleanly(write_text("level.obj", forms[_i])));
    ck_assert_uint_eq(info.cub_count, 1);
    ck_assert_double_eq_tol(info.volume, 4.5, 1e-5);
}
END_TEST

START_TEST(objects_without_faces_or_with_a_class_are_markers)
{
    const char *key = box("card,class=key,key=red", (triple){5, 1, 1}, (triple){6, 2, 2}, "gold", NO_LID);
    const char *text = test_format("%so Spawn.001\nv 1 1 1\no Camera\n%s", two_rooms("None", 0), key);
    const cubby_level *level = cook_cleanly(write_text("level.obj", text));
    ck_assert_uint_eq(cubby_get_space_info3(level).cub_count, 2);
    ck_assert_uint_eq(cubby_object_count(level), 2);
    ck_assert_uint_eq(object_named(level, "Spawn.001").roles, CUBBY_ROLE_SPAWN);
    assert_near(object_named(level, "card").center, 5.5, 1.5, 1.5);
    ck_assert_str_eq(object_named(level, "card").key, "red");
}
END_TEST

START_TEST(an_open_object_is_named_with_its_hole)
{
    const char *path = write_text("level.obj", box("attic", (triple){0, 0, 0}, (triple){4, 3, 4}, "None", NO_LID | _i));
    const cubby_diagnostic *error = expect_error(path, "open-volume", "\"attic\" is open");
    ck_assert_double_eq(error->place.position[1], 3);
    ck_assert_uint_eq(error->place.line, 1);
}
END_TEST

START_TEST(an_object_may_be_concave)
{
    const char *path = write_text("level.obj", "o bend\nv 0 0 0\nv 4 0 0\nv 4 0 2\nv 2 0 2\nv 2 0 4\nv 0 0 4\n"
                                               "v 0 3 0\nv 4 3 0\nv 4 3 2\nv 2 3 2\nv 2 3 4\nv 0 3 4\n"
                                               "f 1 2 3 4 5 6\nf 7 8 9 10 11 12\nf 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\n"
                                               "f 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12\n");
    const cubby_level *level = cook_cleanly(path);
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 36, 1e-5);
    ck_assert_uint_eq(cubby_get_level_info(level).cell_count, 2);
    ck_assert_float_eq_tol(cast(level, (cubby_vec3){1, 1, 3}, (cubby_vec3){5, 1, 3}).fraction, 0.25, 1e-6);
}
END_TEST

static const char *carved(const char *objects)
{
    write_text("cubby.json", "{\"carve\": true}");
    return write_text("level.obj", objects);
}

static double volume_of(const char *objects)
{
    return cubby_get_space_info3(cook_cleanly(carved(objects))).volume;
}

static const char *room(uint32_t style)
{
    return box("room", (triple){0, 0, 0}, (triple){10, 4, 10}, "None", style);
}

START_TEST(what_lies_within_air_is_a_prop_whatever_the_order)
{
    const char *crate = box("crate", (triple){2, 0, 2}, (triple){4, 2, 4}, "None", _i);
    const char *pool = box("pool,material=water", (triple){0, 0, 0}, (triple){10, 1, 10}, "None", _i);
    const cubby_level *level = cook_cleanly(carved(test_format("%s%s%s", crate, pool, room(_i))));
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 392, 0.01);
    ck_assert_str_eq(cub_at(level, place((triple){8, 0.5, 8}, _i)).name, "pool");
    const cubby_hit3 hit = cast(level, place((triple){1, 0.5, 3}, _i), place((triple){5, 0.5, 3}, _i));
    ck_assert_float_eq_tol(hit.fraction, 0.25, 1e-4);
    cubby_origin3 origin;
    ck_assert(cubby_find_origin3(level, &hit, NULL, &origin));
    ck_assert_str_eq(origin.name, "crate");
}
END_TEST

START_TEST(only_what_is_wholly_within_air_is_a_prop)
{
    const char *next = box("next", (triple){12, 0, 0}, (triple){22, 4, 10}, "None", 0);
    const char *corridor = box("corridor", (triple){8, 0, 4}, (triple){14, 2, 6}, "None", 0);
    ck_assert_double_eq_tol(volume_of(test_format("%s%s%s", room(0), next, corridor)), 808, 1e-3);
    const char *beside = box("beside", (triple){10, 0, 0}, (triple){20, 4, 10}, "None", 0);
    ck_assert_double_eq_tol(volume_of(test_format("%s%s%s", room(0), beside, corridor)), 776, 1e-3);
    ck_assert_double_eq_tol(volume_of(test_format("%s%s", room(0), room(TRIANGLES))), 400, 1e-3);
    const char *zone = box("zone,trigger=alarm", (triple){1, 1, 1}, (triple){2, 2, 2}, "None", 0);
    ck_assert_double_eq_tol(volume_of(test_format("%s%s", zone, room(0))), 400, 1e-3);
}
END_TEST

START_TEST(a_sunken_prop_is_warned_of_until_it_says_that_it_is_solid)
{
    const char *sunken = box("crate", (triple){2, -0.1, 2}, (triple){4, 2, 4}, "None", 0);
    expect_diagnostic(keep_result(cubby_cook_file(carved(test_format("%s%s", room(0), sunken)), NULL)), "sunken-prop");
    const char *solid = box("crate,solid", (triple){2, -0.1, 2}, (triple){4, 2, 4}, "None", 0);
    ck_assert_double_eq_tol(volume_of(test_format("%s%s", solid, room(0))), 392, 1e-3);
}
END_TEST

START_TEST(one_object_may_hold_several_volumes_and_so_makes_markers_of_spawn_and_goal)
{
    const char *spawn = box("spawn", (triple){1, 0, 1}, (triple){2, 2, 2}, "None", 0);
    const char *second = box("room", (triple){12, 0, 0}, (triple){14, 2, 2}, "None", 0) + strlen("o room\n");
    const cubby_level *level = cook_cleanly(write_text("level.obj", test_format("%s%s%s", spawn, room(0), second)));
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 408, 1e-3);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 2);
    assert_near(object_named(level, "spawn").center, 1.5, 1, 1.5);
}
END_TEST

START_TEST(an_open_prop_is_thin_walls)
{
    const char *bin = box("bin", (triple){2, 0, 2}, (triple){4, 2, 4}, "None", NO_LID);
    const cubby_cook_result *result = keep_result(cubby_cook_file(carved(test_format("%s%s", room(0), bin)), NULL));
    expect_diagnostic(result, "open-prop");
    const cubby_level *level = open_result(result);
    ck_assert_float_eq_tol(cast(level, (cubby_vec3){3, 1, 3}, (cubby_vec3){7, 1, 3}).fraction, 0.25, 1e-6);
    ck_assert(!cast(level, (cubby_vec3){3, 1, 3}, (cubby_vec3){3, 3, 3}).hit);
}
END_TEST

START_TEST(as_walls_every_face_blocks_from_both_sides)
{
    write_text("cubby.json", "{\"meshes\": \"walls\"}");
    const char *shed = box("shed, old", (triple){0, 0, 0}, (triple){10, 4, 10}, "planks, oak", NO_LID);
    const cubby_level *level = cook_cleanly(write_text("level.obj", shed));
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 12 * 6 * 12, 1e-3);
    ck_assert_float_eq_tol(cast(level, (cubby_vec3){9.5F, 1, 3}, (cubby_vec3){10.5F, 1, 3}).fraction, 0.5, 1e-5);
    const cubby_hit3 hit = cast(level, (cubby_vec3){10.5F, 1, 3}, (cubby_vec3){9.5F, 1, 3});
    cubby_origin3 origin;
    ck_assert(cubby_find_origin3(level, &hit, NULL, &origin));
    ck_assert_str_eq(origin.name, "shed, old");
    ck_assert_str_eq(origin.texture, "planks, oak");
    ck_assert(!cast(level, (cubby_vec3){5, 1, 5}, (cubby_vec3){5, 100, 5}).hit);
}
END_TEST

START_TEST(a_name_that_shuts_an_opening_gets_a_note)
{
    static const char *const shutting[] = {"wall_brick", "gate_iron"};
    const char *path = write_text("level.obj", two_rooms(shutting[_i], 0));
    assert_contains(expect_diagnostic(keep_result(cubby_cook_file(path, NULL)), "marking-name")->message, shutting[_i]);
    path = write_text("level.obj", box("hall", (triple){0, 0, 0}, (triple){4, 3, 4}, "wall_brick", 0));
    ck_assert_uint_eq(keep_result(cubby_cook_file(path, NULL))->diagnostic_count, 0);
}
END_TEST

START_TEST(only_in_blenders_files_does_an_object_start_with_no_material)
{
    const char *text =
        test_format("# %s\no a\nusemtl sky\nv 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 3\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"
                    "o b\nv 5 0 0\nv 8 0 0\nv 5 3 0\nv 5 0 3\nf 5 6 7\nf 5 6 8\nf 5 7 8\nf 6 7 8\n",
                    _i == 1 ? "Blender 4.2.0" : "Maya");
    const cubby_level *level = cook_cleanly(write_text("level.obj", text));
    ck_assert_int_eq(cast(level, (cubby_vec3){5.5F, 0.5F, 0.5F}, (cubby_vec3){5.5F, -9, 0.5F}).hit, _i);
}
END_TEST

START_TEST(statements_that_bound_nothing_are_skipped)
{
    const char *rest = "c_interp on\nshadow_obj a.obj\nctech cparm 1\nstep 1\ncurv2 1 2\ntrim 0 1 1\nsp 1\ncsh date\n";
    ck_assert_double_eq_tol(volume_of(test_format("%s%s", room(0), rest)), 400, 1e-3);
    const char *path = write_text("level.obj", test_format("%ssurf 0 1 0 1 1 2 3 4\nend\n", room(0)));
    const cubby_cook_result *result = keep_result(cubby_cook_file(path, NULL));
    ck_assert_int_eq(result->status, CUBBY_COOK_OK);
    expect_diagnostic(result, "skipped-surface");
}
END_TEST

static const char *const faults[][3] = {
    {"o a\nv 0 0 0\n", "bad-value", "no volumes"},
    {"v 0,5 1 1\n", "syntax", "0,5"},
    {"v 1 1\n", "syntax", "three coordinates"},
    {"v nan 1 1\n", "syntax", "nan"},
    {"v 1e9 1 1\n", "limit-exceeded", "origin"},
    {"v 1 1 1\nf 1 2 3\n", "syntax", "vertex 2"},
    {"v 1 1 1\nf 1 1\n", "syntax", "three corners"},
    {"v 1 1 1\nf 1 1 1\n", "open-volume", "no volume"},
    {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "open-volume", "open"},
    {"v 1 1 1\nsolid ascii\n", "syntax", "solid"},
    {"v 1 1 1\n<<<<<<< ours\nv 1 1 2\n=======\nv 1 1 3\n>>>>>>> theirs\n", "syntax", "conflict"},
    {"o a,triger=b\nv 1 1 1\n", "unknown-key", "trigger"},
};

START_TEST(faults_are_named)
{
    expect_error(write_text("level.obj", faults[_i][0]), faults[_i][1], faults[_i][2]);
}
END_TEST

START_TEST(a_model_exported_and_cooked_again_answers_the_same)
{
    const char *duct = box("air duct %231", (triple){8, 1, 1}, (triple){12, 2, 3}, "sky", SKEWED);
    const char *path = write_text("level.obj", test_format("%s%s", two_rooms("gate_a%20b.001,needs=x", SKEWED), duct));
    const cubby_level *again = assert_round_trip(path, _i, 1000);
    ck_assert_uint_eq(cubby_find_cub(again, "air duct #1"), 2);
    ck_assert_str_eq(gate_named(again, "a b.001").needs, "x");
}
END_TEST

START_TEST(a_carved_level_with_slivers_is_exported_and_cooked_again)
{
    assert_round_trip(project_path("samples/levels/outpost.cubs.json"), OBJ_VOLUMES, 1000);
    ck_assert_int_eq(run_cubby(NULL, "check --strict again.obj").status, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, touching_faces_are_portals_in_every_style, 0, ALL_STYLES);
    tcase_add_loop_test(tests, material_names_make_walls_and_gates, 0, COOK_LENGTH(names));
    tcase_add_test(tests, a_door_may_be_part_of_a_face);
    tcase_add_loop_test(tests, files_as_other_tools_write_them, 0, 4);
    tcase_add_test(tests, objects_without_faces_or_with_a_class_are_markers);
    tcase_add_loop_test(tests, an_open_object_is_named_with_its_hole, 0, 4);
    tcase_add_test(tests, an_object_may_be_concave);
    tcase_add_loop_test(tests, what_lies_within_air_is_a_prop_whatever_the_order, 0, ALL_STYLES);
    tcase_add_test(tests, only_what_is_wholly_within_air_is_a_prop);
    tcase_add_test(tests, a_sunken_prop_is_warned_of_until_it_says_that_it_is_solid);
    tcase_add_test(tests, one_object_may_hold_several_volumes_and_so_makes_markers_of_spawn_and_goal);
    tcase_add_test(tests, an_open_prop_is_thin_walls);
    tcase_add_test(tests, as_walls_every_face_blocks_from_both_sides);
    tcase_add_loop_test(tests, a_name_that_shuts_an_opening_gets_a_note, 0, 2);
    tcase_add_loop_test(tests, only_in_blenders_files_does_an_object_start_with_no_material, 0, 2);
    tcase_add_test(tests, statements_that_bound_nothing_are_skipped);
    tcase_add_loop_test(tests, faults_are_named, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, a_carved_level_with_slivers_is_exported_and_cooked_again);
    tcase_add_loop_test(tests, a_model_exported_and_cooked_again_answers_the_same, 0, EXPORT_ROUTES);
}
