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

START_TEST(a_concave_object_is_named_with_its_dent)
{
    const char *path = write_text("level.obj", "o bend\nv 0 0 0\nv 4 0 0\nv 4 0 2\nv 2 0 2\nv 2 0 4\nv 0 0 4\n"
                                               "v 0 3 0\nv 4 3 0\nv 4 3 2\nv 2 3 2\nv 2 3 4\nv 0 3 4\n"
                                               "f 1 2 3 4 5 6\nf 7 8 9 10 11 12\nf 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\n"
                                               "f 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12\n");
    const cubby_diagnostic *error = expect_error(path, "concave-volume", "\"bend\" is concave");
    ck_assert(error->place.position[0] == 3 && error->place.position[2] == 2);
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
    {"v 1 1 1\nsurf 0 1 0 1 1\n", "syntax", "surf"},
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, touching_faces_are_portals_in_every_style, 0, ALL_STYLES);
    tcase_add_loop_test(tests, material_names_make_walls_and_gates, 0, COOK_LENGTH(names));
    tcase_add_test(tests, a_door_may_be_part_of_a_face);
    tcase_add_loop_test(tests, files_as_other_tools_write_them, 0, 4);
    tcase_add_test(tests, objects_without_faces_or_with_a_class_are_markers);
    tcase_add_loop_test(tests, an_open_object_is_named_with_its_hole, 0, 4);
    tcase_add_test(tests, a_concave_object_is_named_with_its_dent);
    tcase_add_loop_test(tests, faults_are_named, 0, COOK_LENGTH(faults));
    tcase_add_loop_test(tests, a_model_exported_and_cooked_again_answers_the_same, 0, EXPORT_ROUTES);
}
