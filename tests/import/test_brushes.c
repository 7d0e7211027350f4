// Small .map files of our own, written with ' for ".
#include "tests/import/scene_support.h"

#define PLAIN "stone 0 0 0 1 1"

// A box, whose faces all have `rest` after their points.
static const char *box_of(const int low[3], const int high[3], const char *rest)
{
    const char *faces = "";
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2;
        for (int i = 0; i < 3; i++) {
            int point[3] = {0};
            point[axis] = side % 2 == 0 ? low[axis] : high[axis];
            point[(axis + 1 + (side + i / 2 + 1) % 2) % 3] = i != 1;
            faces = test_format("%s( %d %d %d ) ", faces, point[0], point[1], point[2]);
        }
        faces = test_format("%s%s\n", faces, rest);
    }
    return test_format("{\n%s}\n", faces);
}

// A slice of the corridor, which runs along x from 0 to 512, and is 128 wide and high.
static const char *slice(int from, int to, const char *rest)
{
    return box_of((int[]){from, 0, 0}, (int[]){to, 128, 128}, rest);
}

static const char *entity(const char *class_name, const char *keys, const char *brushes)
{
    return test_format("{\n'classname' '%s'\n%s\n%s}\n", class_name, keys, brushes);
}

static const char *corridor(const char *brushes, const char *entities)
{
    for (int side = 0; side < 6; side++) {
        int low[3] = {-16, -16, -16};
        int high[3] = {528, 144, 144};
        *(side % 2 == 0 ? &high[side / 2] : &low[side / 2]) = side % 2 == 0 ? 0 : high[side / 2] - 16;
        brushes = test_format("%s%s", brushes, box_of(low, high, PLAIN));
    }
    return test_format("%s%s%s", entity("worldspawn", "'message' 'Hall'", brushes),
                       entity("info_player_start", "'origin' '32 64 24'", ""), entities);
}

static const cubby_level *open_corridor(const char *brushes, const char *entities)
{
    return open_result(cook_quoted("hall.map", corridor(brushes, entities)));
}

static cubby_hit3 look_down(const cubby_level *level, const char *material)
{
    return cast(level, (cubby_vec3){32, 64, 64}, (cubby_vec3){544, 64, 64}, material);
}

static const char *const dialects[] = {
    PLAIN,
    "stone 0 0 0 1 1 -1",
    "stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1",
    "e1u1/stone 0 0 0 1 1 134217728 0 0",
    "stone [1 0 0 0] [0 -1 0 0] 0 1 1 0 0 0 //TX1",
    "{fence 0 0 0 1e0 1.5E-1",
    "1234 0 0 0 1 1",
    "'old brick' -nan(ind) 0 0 1 1\r",
    "skip 0 0 0 1 1",
    "common/caulk 0 0 0 0.5 0.5 32 4 0",
};

START_TEST(every_dialect_gives_the_same_wall)
{
    const cubby_level *level = open_corridor(slice(200, 232, dialects[_i]), "");
    ck_assert_float_eq_tol(look_down(level, "wall").point.x, 200, 0.01);
    ck_assert(cubby_get_level_info(level).up.z == 1);
}

START_TEST(primitives_and_patches_are_read)
{
    const char *primitive =
        test_format("{\nbrushDef\n%s}\n", slice(400, 432, "( ( 1 0 0 ) ( 0 1 0 ) ) common/caulk 0 0 0"));
    const char *patch = "{ patchDef2 { base/curve ( 3 3 0 0 0 ) (\n"
                        "( ( 200 0 0 0 0 ) ( 200 0 64 0 0 ) ( 200 0 128 0 0 ) )\n"
                        "( ( 328 64 0 0 0 ) ( 328 64 64 0 0 ) ( 328 64 128 0 0 ) )\n"
                        "( ( 200 128 0 0 0 ) ( 200 128 64 0 0 ) ( 200 128 128 0 0 ) ) ) } }\n";
    const cubby_level *level = open_corridor(test_format("%s%s", primitive, patch), "");
    ck_assert_float_eq_tol(look_down(level, "wall").point.x, 400, 0.01);
    for (int y = 1; y < 128; y += 3) {
        const double curve = 200 + 256.0 * y / 128 * (1 - y / 128.0);
        const cubby_hit3 front = cast(level, (cubby_vec3){32, (float)y, 50}, (cubby_vec3){390, (float)y, 50}, NULL);
        const cubby_hit3 back = cast(level, (cubby_vec3){390, (float)y, 50}, (cubby_vec3){32, (float)y, 50}, NULL);
        ck_assert_str_eq(material_name(level, front.material), "patch");
        ck_assert_double_eq_tol(front.point.x, curve, 2.01);
        ck_assert_double_eq_tol(back.point.x, front.point.x, 0.01);
    }
}

static const struct {
    const char *class_name;
    const char *face;
    const char *blocker; // at the brush; NULL if a ray goes on to the end wall
    const char *filling;
} kinds[] = {
    {"func_detail", PLAIN, "wall", NULL},
    {"ground_solid", PLAIN, "wall", NULL},
    {"func_wall", "*water0 0 0 0 1 1", "wall", NULL},
    {"func_group", "*04water1 0 0 0 1 1", NULL, "water"},
    {"func_group", "*LAVA1 0 0 0 1 1", NULL, "lava"},
    {"func_group", "e1u1/goo 0 0 0 1 1 16 0 0", NULL, "slime"},
    {"func_group", "CLIP 0 0 0 1 1", "clip", NULL},
    {"func_group", "e1u1/any 0 0 0 1 1 65536 0 0", "clip", NULL},
    {"func_group", "hint 0 0 0 1 1", NULL, NULL},
    {"func_detail_illusionary", PLAIN, NULL, NULL},
    {"trigger_once", PLAIN, NULL, NULL},
    {"func_door", PLAIN, "door", NULL},
    {"func_train", PLAIN, "mover", NULL},
};

START_TEST(classes_textures_and_flags_decide_what_a_brush_is)
{
    const cubby_level *level = open_corridor("", entity(kinds[_i].class_name, "", slice(200, 232, kinds[_i].face)));
    const char *blocker = kinds[_i].blocker;
    ck_assert_float_eq_tol(look_down(level, NULL).point.x, blocker != NULL ? 200 : 512, 0.01);
    ck_assert_str_eq(material_name(level, look_down(level, NULL).material), blocker != NULL ? blocker : "wall");
    ck_assert_float_eq_tol(look_down(level, "wall").point.x,
                           blocker != NULL && strcmp(blocker, "wall") == 0 ? 200 : 512, 0.01);
    ck_assert(kinds[_i].filling == NULL || holds_material(level, (cubby_vec3){216, 64, 64}, kinds[_i].filling));
    ck_assert_uint_eq(cubby_object_count(level), 3);
}

START_TEST(a_ray_leaves_by_the_sky)
{
    ck_assert(!look_down(open_corridor(slice(200, 232, "sky4 0 0 0 1 1"), ""), NULL).hit);
}

START_TEST(rules_override_by_class_texture_and_layer)
{
    write_quoted("cubby.json", "{'materials':{'mud':{'solid':false}},'rules':[{'class':'bush','make':'empty'},{'"
                               "texture':'mud*','material':'mud'},"
                               "{'layer':'Bars','gate':'bars','open':true},{'texture':'glass','material':'glass'},{'"
                               "class':'coin','make':'goal'}]}");
    const char *block = slice(400, 432, PLAIN);
    const char *front = strstr(block, "stone");
    const char *pane = test_format("%.*sglass%s", (int)(front - block), block, front + strlen("stone"));
    const char *entities = test_format(
        "%s%s%s", entity("bush", "", slice(100, 132, PLAIN)),
        entity("func_group", "'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_name' 'Bars'", slice(300, 308, PLAIN)),
        entity("coin", "'name' 'prize' 'origin' '480 64 64'", ""));
    const cubby_level *level =
        open_corridor(test_format("%s%s", slice(200, 232, "swamp/mud2 0 0 0 1 1"), pane), entities);
    ck_assert_float_eq_tol(look_down(level, NULL).point.x, 400, 0.01);
    ck_assert_str_eq(material_name(level, look_down(level, NULL).material), "glass");
    ck_assert_str_eq(
        material_name(level, cast(level, (cubby_vec3){480, 64, 64}, (cubby_vec3){0, 64, 64}, NULL).material), "wall");
    ck_assert(holds_material(level, (cubby_vec3){216, 64, 64}, "mud"));
    ck_assert_uint_eq(cubby_get_level_info(level).gate_count, 1);
    ck_assert_uint_eq(object_named(level, "prize").roles, CUBBY_ROLE_GOAL);
}

START_TEST(an_omitted_layer_is_dropped_with_its_descendants)
{
    const char *entities =
        test_format("%s%s%s%s", entity("func_wall", "'_tb_group' '2'", slice(100, 108, PLAIN)),
                    entity("func_group", "'_tb_type' '_tb_group' '_tb_id' '2' '_tb_layer' '1'", slice(200, 208, PLAIN)),
                    entity("func_group", "'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_layer_omit_from_export' '1'",
                           slice(300, 308, PLAIN)),
                    entity("func_group",
                           "'_tb_type' '_tb_group' '_tb_id' '3' '_tb_transformation' '1 0 0 9 0 1 0 0 0 0 1 0 0 0 0 1'",
                           slice(400, 408, PLAIN)));
    const cubby_level *level = open_corridor("", entities);
    ck_assert_float_eq_tol(look_down(level, NULL).point.x, 400, 0.01);
    ck_assert_uint_eq(cubby_object_count(level), 3);
    const char *ring = entity("func_group", "'_tb_type' '_tb_group' '_tb_id' '1' '_tb_group' '1'", "");
    expect_refusal(cook_quoted("ring.map", corridor("", ring)), "limit-exceeded", "hold each other");
}

START_TEST(keys_are_properties)
{
    const cubby_level *level = open_corridor(
        "", entity("sign",
                   "'targetname' 'a' 'origin' '1 2.5 3' 'wad' 'C:\\wads\\'\n'say' 'a \\'b\\' caf\xE9' 'n' '1' 'n' '2'",
                   ""));
    const cubby_object sign = object_named(level, "a");
    ck_assert(sign.id == 3 && sign.center.y == 2.5F);
    ck_assert_str_eq(cubby_property_text(level, sign.properties, "wad", ""), "C:\\wads\\");
    ck_assert_str_eq(cubby_property_text(level, sign.properties, "say", ""), "a \"b\" caf\xC3\xA9");
    ck_assert_str_eq(cubby_property_text(level, sign.properties, "n", ""), "2");
    ck_assert_str_eq(cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "message", ""),
                     "Hall");
}

// The way to the exit leads through a double door that needs the silver key, and then past a wall by a teleport.
static command_result check_quest(const char *key_origin, const char *target)
{
    const char *doors = test_format(
        "%s%s", entity("func_door", "", box_of((int[]){200, 0, 0}, (int[]){208, 64, 128}, PLAIN)),
        entity("func_door", "'spawnflags' '16'", box_of((int[]){200, 64, 0}, (int[]){208, 128, 128}, PLAIN)));
    const char *entities = test_format(
        "%s%s%s%s%s", doors, entity("item_key1", test_format("'origin' '%s'", key_origin), ""),
        entity("trigger_teleport", test_format("'target' '%s'", target), slice(290, 320, "trigger 0 0 0 1 1")),
        entity("info_teleport_destination", "'targetname' 'far' 'origin' '400 64 0'", ""),
        entity("trigger_changelevel", "'map' 'next'", slice(504, 528, "trigger 0 0 0 1 1")));
    write_quoted("quest.map", corridor(slice(300, 340, PLAIN), entities));
    return run_cubby(NULL, "check . 2>&1");
}

START_TEST(check_plays_a_level_with_no_settings)
{
    const command_result played = check_quest("100 64 24", "far");
    ck_assert_msg(played.status == 0, "%s", played.output);
    assert_contains(played.output, "reaches 1 of 1 goal and 1 of 1 key");
    ck_assert_ptr_null(strstr(played.output, "warning:"));
    assert_contains(check_quest("250 64 24", "far").output, "whose key \"silver\"");
    const command_result lost = check_quest("100 64 24", "nowhere");
    assert_contains(lost.output, "[dangling-reference]");
    assert_contains(lost.output, "[unreachable]");
}

START_TEST(a_query_from_inside_a_door_names_it)
{
    const cubby_level *level = open_corridor("", entity("func_door", "", slice(200, 232, PLAIN)));
    const cubby_ray3 ray = {{216, 64, 64}, {400, 64, 64}, CUBBY_NONE};
    const cubby_point_info info = cubby_test_point3(level, ray.from, CUBBY_NONE, NULL);
    ck_assert(info.solid && info.gate == 0 && info.materials == cubby_material_mask(level, "door"));
    const cubby_hit3 hit = cubby_raycast3(level, &ray, NULL);
    ck_assert(hit.start_solid && hit.gate == 0);
    cubby_scratch *scratch =
        cubby_scratch_init(level, test_allocate(1, cubby_scratch_size(level)), cubby_scratch_size(level));
    const cubby_hit3 swept = cubby_sweep3(level, &ray, 4, NULL, scratch);
    ck_assert(swept.start_solid && swept.gate == 0);
}
END_TEST

START_TEST(a_map_exported_as_volumes_plays_the_same)
{
    const char *export = _i == 0 ? "--format obj-volumes -o back.obj" : "--format cubs -o back.cubs.json";
    const char *check = _i == 0 ? "check back.obj 2>&1" : "check back.cubs.json 2>&1";
    check_quest("100 64 24", "far");
    assert_contains(run_cubby(NULL, "export quest.map %s 2>&1", export).output, "[inexact-export]");
    assert_contains(run_cubby(NULL, "%s", check).output, "reaches 1 of 1 goal and 1 of 1 key");
    check_quest("250 64 24", "far");
    run_cubby(NULL, "export quest.map %s 2>&1", export);
    assert_contains(run_cubby(NULL, "%s", check).output, "whose key \"silver\"");
}
END_TEST

START_TEST(a_wall_that_the_game_removes_stops_rays_but_not_play)
{
    static const char *const keys[] = {"'spawnflags' '1792'", "'targetname' 'gone'",
                                       "'targetname' 'kept' 'spawnflags' '2048'"};
    const char *wall =
        entity("func_wall", keys[_i], test_format("%s%s", slice(192, 200, "clip 0 0 0 1 1"), slice(200, 208, PLAIN)));
    const cubby_level *level =
        open_corridor("", test_format("%s%s", wall, entity("goal", "'origin' '480 64 24' 'killtarget' 'gone'", "")));
    ck_assert_float_eq_tol(look_down(level, "wall").point.x, 200, 0.01);
    ck_assert_int_eq(run_cubby(NULL, "check hall.map").status, _i == 2);
}

START_TEST(a_lift_carries_a_walker_up)
{
    write_quoted("cubby.json", "{'agents':{'player':{'kind':'ground','radius':8,'height':40,'step':18}}}");
    const char *ledge = box_of((int[]){300, 0, 0}, (int[]){512, 128, 72}, PLAIN);
    const char *goal = entity("goal", "'origin' '480 64 96'", "");
    const char *lift = entity("func_plat", _i == 0 ? "" : "'height' '68'",
                              box_of((int[]){236, 0, _i == 0 ? 0 : 64}, (int[]){300, 128, 72}, PLAIN));
    write_quoted("lift.map", corridor(ledge, test_format("%s%s", goal, lift)));
    const command_result played = run_cubby(NULL, "check lift.map 2>&1");
    ck_assert_msg(played.status == 0, "%s", played.output);
    write_quoted("lift.map", corridor(ledge, goal));
    ck_assert_int_eq(run_cubby(NULL, "check lift.map").status, 1);
}

// The lift fills the corridor's width, and a light keeps the air outside.
START_TEST(a_lift_makes_no_way_through_a_wall)
{
    write_quoted("cubby.json", "{'checks':{'sealed':true}}");
    const char *lift = entity("func_plat", "", box_of((int[]){236, 0, 0}, (int[]){300, 136, 72}, PLAIN));
    write_quoted("lift.map", corridor("", test_format("%s%s", lift, entity("light", "'origin' '0 300 0'", ""))));
    const command_result played = run_cubby(NULL, "check lift.map 2>&1");
    assert_contains(played.output, "it is sealed");
    assert_contains(run_cubby(NULL, "info --json lift.map").output, "\"links\": 2");
}
END_TEST

// The far end of the corridor is walled off.
static const struct {
    const char *class_name;
    bool has_teleport;
    bool is_reported;
} closets[] = {{"light", false, false},
               {"monster_ogre", true, false},
               {"monster_ogre", false, true},
               {"weapon_nailgun", false, true}};

START_TEST(only_an_item_or_monster_with_no_way_out_makes_a_pocket)
{
    const char *teleport =
        test_format("%s%s", entity("trigger_teleport", "'target' 'in'", slice(440, 460, PLAIN)),
                    entity("info_teleport_destination", "'targetname' 'in' 'origin' '100 64 0'", ""));
    const char *inmate = entity(closets[_i].class_name, "'origin' '450 64 24'", "");
    write_quoted("hall.map", corridor(slice(380, 400, PLAIN),
                                      test_format("%s%s", inmate, closets[_i].has_teleport ? teleport : "")));
    const command_result checked = run_cubby(NULL, "check --strict hall.map 2>&1");
    ck_assert_int_eq(checked.status, closets[_i].is_reported);
    assert_contains(checked.output,
                    closets[_i].is_reported ? test_format("%s is shut in", closets[_i].class_name) : "0 warnings");
}

START_TEST(an_exit_in_the_void_is_a_fault_unless_the_map_is_for_deathmatch)
{
    const char *spawn = entity("info_player_deathmatch", "'origin' '100 64 24'", "");
    const char *monster = _i == 1 ? entity("monster_dog", "'origin' '200 64 24'", "") : "";
    const char *way_out = entity("trigger_changelevel", "'map' 'next'", slice(700, 764, PLAIN));
    write_quoted("hall.map", corridor("", test_format("%s%s%s%s", spawn, _i < 2 ? spawn : "", monster, way_out)));
    const command_result checked = run_cubby(NULL, "check --strict hall.map 2>&1");
    ck_assert_int_eq(checked.status, _i > 0);
    assert_contains(checked.output, _i > 0 ? "[unreachable]" : "0 errors");
}

START_TEST(slips_are_warnings_at_their_line)
{
    const cubby_cook_result *result =
        cook_quoted("hall.map", corridor(slice(200, 200, PLAIN), entity("light", "'origin' '1,2,3'", "")));
    ck_assert_float_eq_tol(look_down(open_result(result), NULL).point.x, 512, 0.01);
    ck_assert_uint_eq(expect_diagnostic(result, "degenerate-brush")->place.line, 4);
    ck_assert_uint_eq(expect_diagnostic(result, "bad-origin")->place.object_id, 3);
}

static const struct {
    const char *text;
    const char *code;
    const char *words;
    uint32_t line;
} faults[] = {
    {"", "syntax", "empty", 1},
    {"{\n{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1,5 0 ) a 0 0 0 1 1", "syntax", "a number, but found '1,5'", 3},
    {"{\n{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) old brick 0 0 0 1 1", "syntax", "found 'brick'", 3},
    {"{\n{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 1e30 ) a 0 0 0 1 1", "limit-exceeded", "from the origin", 3},
    {"{\n'a' 'b'\n<<<<<<< HEAD\n", "syntax", "merge conflict", 3},
    {"{\n{ patchDef2 { a\n( 4 3 0 0 0 )", "bad-value", "odd number", 3},
    {"Version 2\n{\n}", "unknown-format", "Doom 3", 1},
    {"{\n'classname' 'worldspawn'\n}", "bad-value", "no brush", 0},
    {"{'version': 3, 'mappings': ''}", "unknown-format", "not a level", 0},
};

START_TEST(a_fault_is_refused_at_its_place)
{
    ck_assert_uint_eq(
        expect_refusal(cook_quoted("bad.map", faults[_i].text), faults[_i].code, faults[_i].words)->place.line,
        faults[_i].line);
}

START_TEST(every_prefix_is_refused)
{
    const char *text = entity("worldspawn", "", slice(0, 8, "a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 0 0 0"));
    for (int size = 1; size < (int)strlen(text) - 1; size++) {
        expect_refusal(cook_quoted("cut.map", test_format("%.*s", size, text)), "syntax", "");
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_dialect_gives_the_same_wall, 0, COOK_LENGTH(dialects));
    tcase_add_test(tests, primitives_and_patches_are_read);
    tcase_add_loop_test(tests, classes_textures_and_flags_decide_what_a_brush_is, 0, COOK_LENGTH(kinds));
    tcase_add_test(tests, a_ray_leaves_by_the_sky);
    tcase_add_test(tests, rules_override_by_class_texture_and_layer);
    tcase_add_test(tests, an_omitted_layer_is_dropped_with_its_descendants);
    tcase_add_test(tests, keys_are_properties);
    tcase_add_test(tests, check_plays_a_level_with_no_settings);
    tcase_add_test(tests, a_query_from_inside_a_door_names_it);
    tcase_add_loop_test(tests, a_map_exported_as_volumes_plays_the_same, 0, 2);
    tcase_add_loop_test(tests, a_wall_that_the_game_removes_stops_rays_but_not_play, 0, 3);
    tcase_add_loop_test(tests, a_lift_carries_a_walker_up, 0, 2);
    tcase_add_test(tests, a_lift_makes_no_way_through_a_wall);
    tcase_add_loop_test(tests, only_an_item_or_monster_with_no_way_out_makes_a_pocket, 0, COOK_LENGTH(closets));
    tcase_add_loop_test(tests, an_exit_in_the_void_is_a_fault_unless_the_map_is_for_deathmatch, 0, 3);
    tcase_add_test(tests, slips_are_warnings_at_their_line);
    tcase_add_loop_test(tests, a_fault_is_refused_at_its_place, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, every_prefix_is_refused);
}
