// What is solid: the default rules, the markings, the settings' rules, and the advice about them.
#include "tests/import/tiled_support.h"

#define HALF_HEIGHT SHAPES("{'x':0,'y':4,'width':16,'height':8}")

// Ids 1 to 4 are a plain tile, one flagged on, one flagged off and one with a shape.
static const char *const four_tiles =
    "{'id':1,'type':'Brick'," FLAG("collides", "true") "},{'id':2," FLAG("solid", "false") "},{'id':3," HALF_HEIGHT "}";

static const struct {
    const char *name;
    const char *members;
    const char *picture;
} layers[] = {
    {"Ground", "", ".#.#"},
    {"Walls", "", ".#.#"},
    {"solidarity", "", ".#.#"},
    {"notes", "", ".#.#"},
    {"Collision", "", "##.#"},
    {"mapColliders2", "", "##.#"},
    {"walls_BLOCKING", "", "##.#"},
    {"NPCBlocker", "'visible':false,'opacity':0,", "##.#"},
    {"no collision", "", "...."},
    {"NonCollidable", "", "...."},
    {"nonblocking", "", "...."},
    {"solid-not", "", "...."},
    {"notsolid", "", "...."},
    {"no collision", FLAG("GE_Collide", "1") ",", "##.#"},
    {"Collision", FLAG("collidable", "'false'") ",", "...."},
    {"Decor", FLAG("solid", "2") ",", ".#.#"},
    {"Decor", FLAG("solid", "'yes'") ",", ".#.#"},
    {"Decor", "'properties':{'collides':false,'solid':'true'},", "##.#"},
    {"Solids", FLAG("nez:isOneWayPlatform", "true") ",", "--.-"},
    {"Decor", FLAG("sensor", "true") ",", "~~~~"},
};

START_TEST(a_layer_is_on_or_off_by_flag_then_name)
{
    const cubby_cook_result *result = cook_row(four_tiles, row_layer(layers[_i].name, layers[_i].members, "1,2,3,4"));
    ck_assert_str_eq(picture_of(open_result(result)), layers[_i].picture);
}

static const char *picture_in_groups(const char *outer, const char *inner, const char *layer)
{
    const char *groups =
        test_format("{'type':'group','name':'%s','layers':[{'type':'group','name':'%s','layers':[%s]}]}", outer, inner,
                    row_layer(layer, "", "1,2,3,4"));
    return picture_of(open_result(cook_row(four_tiles, groups)));
}

START_TEST(the_nearest_group_that_says_decides)
{
    ck_assert_str_eq(picture_in_groups("Solid", "a", "b"), "##.#");
    ck_assert_str_eq(picture_in_groups("Solid", "not solid", "b"), "....");
    ck_assert_str_eq(picture_in_groups("Solid", "not solid", "collide"), "##.#");
}

#define TILE_AT(x, gid) "'gid':" #gid ",'x':" #x ",'y':16"

static const struct {
    const char *layer;
    const char *objects;
    const char *picture;
} objects[] = {
    {"Things",
     "{" BOX_AT(0) ",'type':'Solid'},{" BOX_AT(16) ",'class':'wallCollider'},{" BOX_AT(
         32) ",'name':'blocker'},"
             "{" BOX_AT(48) ",'name':'blocker','type':'lamp'}",
     "###."},
    {"Things",
     "{" BOX_AT(0) ",'type':'solid','class':''},{" BOX_AT(16) ",'type':'solid','class':'lamp'},"
                                                              "{" BOX_AT(32) ",'type':'nonSolid'},{" BOX_AT(
                                                                  48) ",'type':'platform'}",
     "#..."},
    {"Collision",
     "{" BOX_AT(0) ",'visible':false},{" BOX_AT(16) "," FLAG(
         "solid", "false") "},"
                           "{" BOX_AT(32) ",'type':'Platform'},{" BOX_AT(48) ",'type':'nonSolid'}",
     "#.-#"},
    {"No collision", "{" BOX_AT(0) "," FLAG("solid", "true") "},{" BOX_AT(16) ",'type':'solid'},{" TILE_AT(32, 2) "}",
     "#..."},
    {"Things",
     "{" TILE_AT(0, 1) "},{" TILE_AT(16, 2) "},{" TILE_AT(32, 3) "," FLAG("collides", "true") "},{" TILE_AT(48, 4) "}",
     ".##."},
    {"Collision",
     "{" TILE_AT(0, 1) "},{" TILE_AT(16, 2) "," FLAG("solid", "0") "},{" TILE_AT(32, 3) "},{" TILE_AT(48, 4) "}",
     "#..#"},
    {"Collision",
     "{" BOX_AT(0) ",'point':true},{" BOX_AT(16) ",'text':{'text':'hi'}},{'x':40,'y':8},"
                                                 "{" BOX_AT(48) ",'ellipse':true}",
     "...#"},
    {"Things",
     "{" BOX_AT(0) "," FLAG("sensor", "true") "},{" BOX_AT(16) ",'type':'solid'," FLAG(
         "sensor", "true") "},"
                           "{" BOX_AT(32) "," FLAG("oneway", "true") "},{" BOX_AT(48) "," FLAG("material", "'ice'") "}",
     "~~.."},
};

START_TEST(objects_follow_the_first_rule_that_applies)
{
    const cubby_cook_result *result = cook_row(four_tiles, object_layer(objects[_i].layer, objects[_i].objects));
    ck_assert_str_eq(picture_of(open_result(result)), objects[_i].picture);
}

static bool stops(const cubby_level *level, float from_y, float to_y)
{
    const cubby_ray2 ray = {.from = {8, from_y}, .to = {8, to_y}, .cell = CUBBY_NONE};
    return cubby_raycast2(level, &ray, NULL).hit;
}

START_TEST(a_one_way_tile_faces_up_after_its_flips)
{
    const char *tile = "{'id':0," FLAG("unisolid", "true") "," SHAPES("{'x':0,'y':0,'width':16,'height':4}") "}";
    const float top = _i == 0 ? 0 : 12;
    const cubby_level *level =
        open_result(cook_row(tile, row_layer("a", "", _i == 0 ? "1,0,0,0" : "1073741825,0,0,0")));
    ck_assert(stops(level, top - 1, top + 1));
    ck_assert(!stops(level, top + 1, 30));
    ck_assert(!stops(level, 30, -10));
    ck_assert_double_eq(solid_area(level), 0);
}

START_TEST(a_shape_of_a_tile_may_have_its_own_markings)
{
    const char *tile = "{'id':0," SHAPES("{'x':0,'y':0,'width':16,'height':4," FLAG(
        "sensor", "true") "},"
                          "{'x':0,'y':4,'width':16,'height':12," FLAG("material", "'ice'") "}") "}";
    const cubby_level *level = open_result(cook_row(tile, row_layer("a", "", "1,1,0,0")));
    ck_assert_double_eq(solid_area(level), 2 * 16 * 12);
    ck_assert_uint_eq(cubby_get_level_info(level).sensor_count, 1);
    ck_assert_uint_eq(cubby_test_point2(level, (cubby_vec2){8, 8}, 0, NULL).materials,
                      cubby_material_mask(level, "ice"));
}

START_TEST(gates_keys_and_roles_are_marked)
{
    const char *things = "{'id':1," BOX_AT(
        0) ",'properties':{'gate':'door','needs':'red'}},"
           "{'id':2," BOX_AT(
               16) ",'properties':{'gate':'hatch','open':true}},"
                   "{'id':3,'x':1,'y':1,'properties':{'key':'red'}},"
                   "{'id':4,'type':'Spawn','x':10,'y':20,'polygon':[{'x':0,'y':0},{'x':8,'y':0},{'x':0,'y':4}]}";
    const char *both = test_format("%s,%s", object_layer("a", things), row_layer("b", "", "0,0,1,1"));
    const cubby_level *level = open_result(cook_row("{'id':0," FLAG("gate", "'crate'") "}", both));
    ck_assert_str_eq(picture_of(level), "#.##");
    ck_assert_double_eq(solid_area(level), 0);
    cubby_gate gate;
    ck_assert(cubby_get_gate(level, cubby_find_gate(level, "door"), &gate));
    ck_assert_str_eq(gate.needs, "red");
    ck_assert(cubby_get_gate(level, cubby_find_gate(level, "crate@3,0"), &gate));
    ck_assert_float_eq(gate.center.x, 56);
    ck_assert_uint_eq(cubby_get_level_info(level).gate_count, 4);
    cubby_object object;
    ck_assert(cubby_get_object(level, 2, &object));
    ck_assert_str_eq(object.key, "red");
    ck_assert(cubby_get_object(level, 3, &object));
    ck_assert(object.roles == CUBBY_ROLE_SPAWN && object.center.x == 14 && object.center.y == 22);
}

START_TEST(links_join_objects_and_dangling_ones_warn)
{
    const char *things = "{'id':5,'x':8,'y':8,'properties':[{'name':'link','type':'object','value':9},"
                         "{'name':'link_kind','value':'ladder'},{'name':'two_way','value':true}]},"
                         "{'id':9,'name':'top','x':56,'y':8,'properties':[{'name':'link','type':'object','value':77}]},"
                         "{'id':3,'x':24,'y':8," FLAG("link", "'top'") "},"
                                                                       "{'id':4,'x':24,'y':8," FLAG(
                                                                           "link", "'https://example.org/'") "}";
    const cubby_cook_result *result = cook_row("", object_layer("a", things));
    const cubby_diagnostic *dangling = expect_diagnostic(result, "dangling-reference");
    ck_assert(dangling->place.object_id == 9 && dangling->count == 1);
    const cubby_level *level = open_result(result);
    cubby_link link;
    ck_assert(cubby_get_link(level, 0, &link));
    ck_assert(link.objects[0] == 0 && link.objects[1] == 1 && link.two_way);
    ck_assert_str_eq(link.kind, "ladder");
    ck_assert(cubby_get_link(level, 1, &link));
    ck_assert(link.objects[0] == 2 && link.objects[1] == 1 && !link.two_way);
    ck_assert(!cubby_get_link(level, 2, &link));
}

START_TEST(a_material_counts_on_air_only_if_declared)
{
    const char *tiles = "{'id':0," FLAG("material", "'water'") "},{'id':1," FLAG(
        "material", "'ice'") "},"
                             "{'id':2,'properties':{'material':'ice','solid':false}},"
                             "{'id':3,'properties':{'material':'water','solid':true}}";
    ck_assert_str_eq(picture_of(open_result(cook_row(tiles, row_layer("a", "", "1,2,3,4")))), "...#");
    write_quoted("cubby.json", "{'materials':{'water':{'solid':false},'ice':{}}}");
    ck_assert_str_eq(picture_of(open_result(cook_row(tiles, row_layer("a", "", "1,2,3,4")))), "~#.~");
}

static const struct {
    const char *settings;
    const char *picture;
} settings[] = {
    {"'defaults':false", "...."},
    {"'object_collision':false", ".#.#"},
    {"'rules':[{'layer':'*','make':'empty'}]", "...."},
    {"'defaults':false,'rules':[{'layer':'fl*R','make':'solid'}]", "####"},
    {"'defaults':false,'rules':[{'layer':'Level','make':'one_way'},{'tile':'1-2','make':'solid'}]", "-##-"},
    {"'rules':[{'class':'brick','make':'sensor'},{'name':'exit','make':'goal'}]", ".~.#"},
    {"'rules':[{'property':'solid','value':false,'make':'solid'}]", "####"},
    {"'rules':[{'tileset':'set','tile':[1,3],'make':'gate','open':true}]", "#..."},
    {"'rules':[{'tile':1,'polygon':[[0,12],[16,12],[16,16]]},{'tile':2,'polygon':[[0,0],[16,0],[8,16]]}]", "#.##"},
    {"'materials':{'mud':{'solid':false}},'rules':[{'tile':[1,2],'material':'mud'}]", "#~~#"},
    {"'rules':[{'map':'other*','layer':'*','make':'empty'}]", "##.#"},
};

static const cubby_cook_result *cook_with_settings(const char *members)
{
    write_quoted("cubby.json", test_format("{%s}", members));
    return cook_row(four_tiles,
                    test_format("{'type':'group','name':'Level','layers':[%s]},%s", row_layer("Floor", "", "1,2,3,4"),
                                object_layer("Colliders", "{'id':7,'name':'exit'," BOX_AT(0) "}")));
}

START_TEST(rules_override_the_defaults_in_order)
{
    const cubby_cook_result *result = cook_with_settings(settings[_i].settings);
    ck_assert_str_eq(picture_of(open_result(result)), settings[_i].picture);
    ck_assert_ptr_null(find_diagnostic(result, "unused-rule"));
}

START_TEST(rules_make_spawns_and_gates_of_tiles)
{
    const cubby_level *level = open_result(
        cook_with_settings("'rules':[{'layer':'Floor','gate':'bridge','needs':'lever'},{'tile':2,'make':'spawn'}]"));
    ck_assert_uint_eq(cubby_get_level_info(level).gate_count, 1);
    ck_assert_uint_eq(cubby_find_gate(level, "bridge"), 0);
    cubby_object object;
    ck_assert(cubby_get_object(level, 1, &object));
    ck_assert(object.roles == CUBBY_ROLE_SPAWN && object.center.x == 40 && object.center.y == 8);
}

START_TEST(a_rule_that_matches_nothing_warns)
{
    const cubby_cook_result *result =
        cook_with_settings("'rules':[{'layer':'Floor','make':'solid'},{'layer':'Flor','make':'solid'}]");
    ck_assert_str_eq(expect_diagnostic(result, "unused-rule")->place.item, "rules[1]");
    assert_contains(expect_diagnostic(result, "solids-found")->message, "4 tiles of layer \"Floor\", by rules[0]");
}

static const struct {
    const char *code;
    const char *layer;
    const char *data;
    const char *corrected;
} advice[] = {
    {"mostly-air", "Big \\'walls\\'", "1,1,1,4", "####"},
    {"nothing-solid", "ground", "1,1,0,0", "##.."},
    {"doubtful-solid", "Coins", "0,0,0,4", "...~"},
    {"slope-without-shape", "a", "0,2,0,4", ".#.#"},
};

START_TEST(pasting_a_remedy_ends_its_warning)
{
    const char *tiles = "{'id':1," FLAG("slope", "'0_1'") "},{'id':3," HALF_HEIGHT "}";
    const char *layer = row_layer(advice[_i].layer, "", advice[_i].data);
    const char *line = strchr(expect_diagnostic(cook_row(tiles, layer), advice[_i].code)->remedy, '{');
    write_text("cubby.json", test_format("{\"rules\": [%s]}", line));
    const cubby_cook_result *result = cook_row(tiles, layer);
    ck_assert_ptr_null(find_diagnostic(result, advice[_i].code));
    const cubby_level *level = open_result(result);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(is_solid(level, 16 * i + 12, 10), advice[_i].corrected[i] == '#');
    }
}

START_TEST(advice_is_given_only_where_it_is_due)
{
    ck_assert_ptr_null(find_diagnostic(cook_row(four_tiles, row_layer("Walls", "", "1,1,1,2")), "mostly-air"));
    ck_assert_ptr_null(find_diagnostic(cook_row(four_tiles, row_layer("Walls", "", "1,4,4,4")), "mostly-air"));
    ck_assert_ptr_null(find_diagnostic(cook_row(four_tiles, row_layer("Background", "", "1,1,1,4")), "mostly-air"));
    ck_assert_uint_eq(expect_diagnostic(cook_with_settings(""), "doubtful-solid")->place.object_id, 7);
    const char *flat = object_layer("Collision", "{'x':0,'y':0},{'id':2,'x':0,'y':0,'width':9,'height':0}");
    const cubby_diagnostic *warning = expect_diagnostic(cook_row("", flat), "shape-without-size");
    ck_assert(warning->place.object_id == 2 && warning->count == 1);
}

START_TEST(a_marking_that_just_misses_warns)
{
    static const char *const misses[] = {"'collides ':true", "'one-way':true", "'solid':'yes'", "'material':'Water'"};
    write_quoted("cubby.json", "{'materials':{'water':{'solid':false}}}");
    for (size_t i = 0; i < COOK_LENGTH(misses); i++) {
        const char *members = test_format("'properties':{%s}", misses[i]);
        expect_diagnostic(cook_row(test_format("{'id':0,%s}", members), row_layer("a", "", "1,0,0,0")),
                          "doubtful-marking");
        expect_diagnostic(cook_row("", row_layer("a", test_format("%s,", members), "1,0,0,0")), "doubtful-marking");
        expect_diagnostic(cook_row("", object_layer("a", test_format("{%s}", members))), "doubtful-marking");
    }
    const char *fine = "{'properties':{'One_Way':0,'solid':'','solids':true,'material':'water','gate':'a'}}";
    ck_assert_ptr_null(find_diagnostic(cook_row("", object_layer("a", fine)), "doubtful-marking"));
}

START_TEST(init_lists_layers_and_writes_settings_once)
{
    cook_row(four_tiles, row_layer("Floor", "", "1,2,2,4"));
    const command_result first = run_cubby(NULL, "init .");
    ck_assert_int_eq(first.status, 0);
    assert_contains(first.output, "\"Floor\": 3 solid, 1 empty");
    assert_contains(first.output, "2 solid     the tile's flag");
    assert_contains(read_bytes(scratch_path("cubby.json"), NULL), "\"rules\"");
    ck_assert_int_eq(run_cubby(NULL, "cook map.tmj -o map.cubby").status, 0);

    write_quoted("cubby.json", "{'rules':[{'layer':'Floor','make':'solid'}]}");
    write_text("broken.tmj", "{\"type\": \"map\", ");
    const command_result second = run_cubby(NULL, "init");
    ck_assert_int_eq(second.status, 1);
    assert_contains(second.output, "4 solid     rules[0]");
    assert_contains(second.errors, "broken.tmj");
    assert_contains(read_bytes(scratch_path("cubby.json"), NULL), "Floor");
    ck_assert_int_eq(run_cubby(NULL, "init nowhere").status, 3);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_layer_is_on_or_off_by_flag_then_name, 0, COOK_LENGTH(layers));
    tcase_add_test(tests, the_nearest_group_that_says_decides);
    tcase_add_loop_test(tests, objects_follow_the_first_rule_that_applies, 0, COOK_LENGTH(objects));
    tcase_add_loop_test(tests, a_one_way_tile_faces_up_after_its_flips, 0, 2);
    tcase_add_test(tests, a_shape_of_a_tile_may_have_its_own_markings);
    tcase_add_test(tests, gates_keys_and_roles_are_marked);
    tcase_add_test(tests, links_join_objects_and_dangling_ones_warn);
    tcase_add_test(tests, a_material_counts_on_air_only_if_declared);
    tcase_add_loop_test(tests, rules_override_the_defaults_in_order, 0, COOK_LENGTH(settings));
    tcase_add_test(tests, rules_make_spawns_and_gates_of_tiles);
    tcase_add_test(tests, a_rule_that_matches_nothing_warns);
    tcase_add_loop_test(tests, pasting_a_remedy_ends_its_warning, 0, COOK_LENGTH(advice));
    tcase_add_test(tests, advice_is_given_only_where_it_is_due);
    tcase_add_test(tests, a_marking_that_just_misses_warns);
    tcase_add_test(tests, init_lists_layers_and_writes_settings_once);
}
