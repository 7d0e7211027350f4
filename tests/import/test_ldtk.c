// LDtk projects of our own, written with ' for ".
#include "cooker/import/layout.h"
#include "tests/import/tiled_support.h"

#include <stdio.h>

#define TILESET                                                                                                        \
    "{'uid':1,'identifier':'Art','relPath':'art.png','pxWid':64,'pxHei':64,'tileGridSize':16,'enumTags':[%s]}"
#define ENTITY_DEFINITIONS                                                                                             \
    "{'uid':5,'identifier':'Thing','width':8,'height':12,'pivotX':0.5,'pivotY':1,'tags':['actor']}"
#define LAYER(name, type, uid)                                                                                         \
    "{'__identifier':'" name "','__type':'" type "','layerDefUid':" #uid ",'__gridSize':16,'__cWid':4,'__cHei':1,"
#define FIELD(name, type, value) "{'__identifier':'" name "','__type':'" type "','__value':" value "}"

// `grid` is the members of the IntGrid layer's definition, and `body` those of the project.
static const char *project(const char *grid, const char *tags, const char *body)
{
    return test_format(
        "{'jsonVersion':'1.5.3','defaultGridSize':16,'defs':{'layers':[{'uid':2,'__type':'IntGrid','gridSize':16,%s},"
        "{'uid':3,'__type':'Tiles','identifier':'Tiles'},{'uid':4,'__type':'Entities','identifier':'Things'}],"
        "'tilesets':[" TILESET "],'entities':[" ENTITY_DEFINITIONS "]},\n%s}",
        grid, tags, body);
}

static const char *level_of(const char *name, int width, const char *layers)
{
    return test_format(
        "{'identifier':'%s','iid':'%s-iid','worldX':-1,'worldY':-1,'pxWid':%d,'pxHei':16,\n'layerInstances':[%s] }",
        name, name, width, layers);
}

static const cubby_cook_result *cook_layers(const char *grid, const char *tags, const char *layers)
{
    return cook_quoted("game.ldtk", project(grid, tags, test_format("'levels':[%s]", level_of("One", 64, layers))));
}

static const char *values(const char *layer, const char *first, const char *second, const char *third)
{
    return test_format("'identifier':'%s','intGridValuesGroups':[{'uid':1,'identifier':'Walls'}],'intGridValues':["
                       "{'value':3,'identifier':%s},{'value':1,'identifier':%s},{'value':2,'identifier':%s}]",
                       layer, third, first, second);
}

#define ROW LAYER("Grid", "IntGrid", 2) "'intGridCsv':[1,2,3,0]}"
#define PLAIN "'identifier':'Grid','intGridValues':[{'value':1,'identifier':'wall'}]"

static const struct {
    const char *layer;
    const char *names[3];
    const char *more;
    const char *picture;
    bool is_guess;
} namings[] = {
    {"Grid", {"'Walls'", "'one_way'", "'Ladders'"}, "", "#-~.", false},
    {"Grid", {"'stoneBlock'", "'SemiSolid'", "'Spikes'"}, "", "#-~.", false},
    {"Grid", {"'bg_wall'", "'wallWater'", "'no_collision'"}, "", ".~..", false},
    {"Collisions", {"'dirt'", "null", "'water'"}, "", "##~.", false},
    {"Grid", {"'dirt','groupUid':1", "'dirt'", "'ladder','groupUid':1"}, "", "#.~.", false},
    {"Background", {"'wall'", "'ladder'", "null"}, "", "....", false},
    {"Grid", {"'wall'", "'wall'", "null"}, ",'parallaxFactorX':0.5", "....", false},
    {"Grid", {"null", "'grass'", "'Rocks'"}, "", "#.#.", true},
    {"Grid", {"null", "'wall'", "'rock'"}, "", ".#..", false},
};

START_TEST(names_decide_what_a_value_is)
{
    const char *const *names = namings[_i].names;
    const char *grid = test_format("%s%s", values(namings[_i].layer, names[0], names[1], names[2]), namings[_i].more);
    const cubby_cook_result *result = cook_layers(grid, "", ROW);
    ck_assert_str_eq(picture_of(open_result(result)), namings[_i].picture);
    ck_assert_int_eq(find_diagnostic(result, "guessed-solid") != NULL, namings[_i].is_guess);
}

START_TEST(values_are_materials_and_stay_readable)
{
    const cubby_level *level = open_result(cook_layers(values("Collisions", "'Ice'", "'Lava'", "'walls'"), "", ROW));
    const char *const materials[] = {"ice", "lava", "wall"};
    for (int i = 0; i < 3; i++) {
        ck_assert_uint_eq(cubby_test_point2(level, (cubby_vec2){8 + 16.0F * i, 8}, CUBBY_NONE, NULL).materials,
                          cubby_material_mask(level, materials[i]));
        ck_assert_uint_ne(cubby_material_mask(level, materials[i]), 0);
    }
    cubby_tile_info info;
    ck_assert(
        cubby_get_tile_info(level, cubby_get_tile(level, cubby_find_layer(level, "Grid"), (cubby_coord){1, 0}), &info));
    ck_assert_uint_eq(info.id, 2);
    ck_assert_str_eq(info.class_name, "Lava");
    ck_assert_uint_eq(cubby_get_map_info(level).tile_count, 0);
}

START_TEST(rules_match_layers_values_tags_and_entities)
{
    write_quoted("cubby.json", "{'materials':{'oil':{'solid':false}},'rules':[{'layer':'Grid','tile':1,'make':'empty'},"
                               "{'class':'fence','make':'one_way'},"
                               "{'property':'Crate','make':'solid'},{'property':'actor','make':'goal'},{'map':'One','"
                               "class':'Nothing','make':'solid'}]}");
    const cubby_cook_result *result = cook_layers(
        values("Grid", "null", "'Fence'", "'Oil'"), "{'enumValueId':'Crate','tileIds':[6]}",
        ROW "," LAYER("Tiles", "Tiles", 3) "'__tilesetDefUid':1,'gridTiles':[{'px':[48,0],'t':6}]}," LAYER(
            "Things", "Entities", 4) "'entityInstances':[{'__identifier':'Thing','defUid':5,'px':[8,14]}]}");
    const cubby_level *level = open_result(result);
    ck_assert_str_eq(picture_of(level), ".-~#");
    ck_assert_ptr_null(find_diagnostic(result, "guessed-solid"));
    assert_contains(expect_diagnostic(result, "unused-rule")->message, "rules[4]");
    cubby_object object;
    ck_assert(cubby_get_object(level, 0, &object) && object.roles == CUBBY_ROLE_GOAL);
}

START_TEST(a_polygon_mirrors_with_its_tile)
{
    write_quoted("cubby.json", "{'rules':[{'property':'Slope','polygon':[[0,16],[16,0],[16,16]]}]}");
    const cubby_level *level = open_result(
        cook_layers(PLAIN, "{'enumValueId':'Slope','tileIds':[2]}",
                    LAYER("Tiles", "Tiles",
                          3) "'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'t':2,'f':0},{'px':[32,0],'t':2,'f':1}]}"));
    ck_assert(is_solid(level, 14, 6) && !is_solid(level, 2, 6) && is_solid(level, 34, 6) && !is_solid(level, 46, 6));
}

START_TEST(solids_are_offset_and_clipped)
{
    const char *layers = LAYER(
        "Grid", "IntGrid",
        2) "'__pxTotalOffsetX':-4,'__pxTotalOffsetY':0,'intGrid':[{'coordId':0,'v':0},{'coordId':3,'v':0}]}"
           "," LAYER("Tiles", "Tiles", 3) "'__tilesetDefUid':1,'gridTiles':[{'px':[21,6],'t':6},{'px':[-64,0],'t':6}]}";
    const char *old = "'identifier':'Grid','intGridValues':[{'identifier':'wall'}]";
    const char *text = project(old, "{'enumValueId':'Solid','tileIds':[6]}",
                               test_format("'levels':[%s]", level_of("One", 50, layers)));
    const cubby_level *level = open_result(cook_quoted("game.ldtk", text));
    ck_assert_double_eq(solid_area(level), 12 * 16 + 6 * 16 + 16 * 10);
    ck_assert(is_solid(level, 11, 1) && !is_solid(level, 13, 1) && is_solid(level, 22, 7) && !is_solid(level, 51, 8));
}

enum {
    TILE_COUNT = 300,
    CANVAS = 160,
};

static void paint(uint32_t *canvas, int x, int y, uint32_t mark)
{
    for (int pixel = 0; pixel < 256; pixel++) {
        uint32_t *at = &canvas[(y + 32 + pixel / 16) * CANVAS + x + 32 + pixel % 16];
        *at = *at * 131 + mark;
    }
}

// Each pixel keeps a hash of all that was drawn on it, in order.
START_TEST(stacked_and_off_grid_tiles_draw_as_in_the_editor)
{
    cook_random random = {(uint64_t)_i};
    uint32_t *expected = test_allocate((size_t)CANVAS * CANVAS, sizeof(uint32_t));
    uint32_t *drawn = test_allocate((size_t)CANVAS * CANVAS, sizeof(uint32_t));
    const char *tiles = "";
    for (int i = 0; i < TILE_COUNT; i++) {
        const int step = i % 3 == 0 ? 1 : 8;
        const int x = (int)cook_random_below(&random, 112 / step) * step - 24;
        const int y = (int)cook_random_below(&random, 112 / step) * step - 24;
        const uint32_t id = cook_random_below(&random, 16);
        const uint32_t flips = cook_random_below(&random, 4);
        tiles = test_format("%s%s{'px':[%d,%d],'t':%u,'f':%u,'a':%s}", tiles, i > 0 ? "," : "", x, y, id, flips,
                            i % 7 == 0 ? "0.5" : "1");
        paint(expected, x, y, 1 + id + 16 * flips + 64 * (i % 7 == 0));
    }
    const int grid = _i % 2 == 0 ? 16 : 8;
    const char *layer = test_format("{'__identifier':'Tiles','__type':'AutoLayer','layerDefUid':3,'__gridSize':%d,'__"
                                    "tilesetDefUid':1,'autoLayerTiles':[%s]}",
                                    grid, tiles);
    const cubby_level *level = open_result(cook_layers(PLAIN, "", layer));
    ck_assert_uint_eq(cubby_get_map_info(level).tile_count, TILE_COUNT);
    cubby_layer sheet;
    for (uint32_t index = 0; cubby_get_layer(level, index, &sheet); index++) {
        cubby_tile_cursor cursor =
            cubby_visit_tiles(level, index, &(cubby_view){.minimum = {-99, -99}, .maximum = {199, 199}});
        for (cubby_placed_tile tile; cubby_next_tile(&cursor, &tile);) {
            const cubby_vec2 *corners = tile.corners;
            const uint32_t flips = (corners[0].x > corners[2].x) + 2 * (corners[0].y > corners[2].y);
            paint(drawn, (int)fminf(corners[0].x, corners[2].x), (int)fminf(corners[0].y, corners[2].y),
                  1 + tile.info.id + 16 * flips + 64 * (sheet.opacity < 1));
        }
    }
    ck_assert(memcmp(drawn, expected, sizeof(uint32_t) * CANVAS * CANVAS) == 0);
}

static cubby_property property_of(const cubby_level *level, cubby_properties properties, const char *name)
{
    cubby_property property;
    ck_assert_msg(cubby_find_property(level, properties, name, &property), "no property %s", name);
    return property;
}

START_TEST(entities_keep_their_place_fields_and_references)
{
    const char *layer = LAYER(
        "Things", "Entities",
        4) "'__pxTotalOffsetX':2,'entityInstances':["
           "{'__identifier':'Teleporter','iid':'a','defUid':5,'px':[20,14],'fieldInstances':"
           "[" FIELD("Name", "String", "'pad'") "," FIELD("speed", "Float", "3") "," FIELD("tint", "Color", "'#FF8000'") "," FIELD(
               "loot", "Array<LocalEnum.Item>",
               "['Gold',null]") "," FIELD("unset", "Int",
                                          "null") "," FIELD("patrol", "Point",
                                                            "{'cx':2,'cy':0}") "," FIELD("twin",
                                                                                         "EntityRe"
                                                                                         "f",
                                                                                         "{'"
                                                                                         "entityIid"
                                                                                         "':'b','"
                                                                                         "levelIid'"
                                                                                         ":'One-"
                                                                                         "iid'}") "," FIELD("lost",
                                                                                                            "EntityRef",
                                                                                                            "{'"
                                                                                                            "entityIid'"
                                                                                                            ":'z','"
                                                                                                            "levelIid':"
                                                                                                            "'One-iid'"
                                                                                                            "}") "]},"
                                                                                                                 "{'__"
                                                                                                                 "ident"
                                                                                                                 "ifier"
                                                                                                                 "':'"
                                                                                                                 "Hero'"
                                                                                                                 ",'"
                                                                                                                 "iid':"
                                                                                                                 "'b','"
                                                                                                                 "defUi"
                                                                                                                 "d':5,"
                                                                                                                 "'px':"
                                                                                                                 "[40,"
                                                                                                                 "4],'_"
                                                                                                                 "_pivo"
                                                                                                                 "t':["
                                                                                                                 "0,0],"
                                                                                                                 "'widt"
                                                                                                                 "h':"
                                                                                                                 "10,'"
                                                                                                                 "heigh"
                                                                                                                 "t':6}"
                                                                                                                 "]}";
    const cubby_cook_result *result = cook_layers(PLAIN, "", layer);
    const cubby_level *level = open_result(result);
    cubby_object pad;
    cubby_object hero;
    ck_assert(cubby_get_object(level, cubby_find_object(level, "pad"), &pad) && cubby_get_object(level, 1, &hero));
    ck_assert(pad.position.x == 18 && pad.position.y == 2 && pad.center.x == 22 && pad.center.y == 8);
    ck_assert(hero.center.x == 47 && hero.center.y == 7 && hero.roles == (CUBBY_ROLE_SPAWN | CUBBY_ROLE_GUESSED));
    ck_assert_int_eq(property_of(level, pad.properties, "speed").type, CUBBY_PROPERTY_FLOAT);
    ck_assert_double_eq(property_of(level, pad.properties, "tint").number, 0xFFFF8000U);
    ck_assert_uint_eq(property_of(level, pad.properties, "twin").object, 1);
    ck_assert_double_eq(property_of(level, property_of(level, pad.properties, "patrol").members, "x").number, 42);
    cubby_property item;
    ck_assert(!cubby_find_property(level, pad.properties, "unset", &item));
    ck_assert(cubby_get_property(level, property_of(level, pad.properties, "loot").members, 0, &item));
    ck_assert_str_eq(item.custom_type, "Item");
    assert_contains(expect_diagnostic(result, "dangling-reference")->message, "lost");
    cubby_link link;
    ck_assert(cubby_get_link(level, 0, &link) && link.objects[1] == 1 && !cubby_get_link(level, 1, &link));
}

static void read_layout(cook_context *cook, void *unused)
{
    (void)unused;
    const cook_layout layout = cook_read_layout(cook, scratch_path("game.ldtk"));
    ck_assert(layout.count == 2 && layout.items[0].group == layout.items[1].group);
    ck_assert_str_eq(layout.items[1].path, scratch_path("game.ldtk#Two"));
}

#define THING(name, iid, fields)                                                                                       \
    "{'__identifier':'" name "','iid':'" iid "','defUid':5,'px':[8,14],'fieldInstances':[" fields "]}"
#define THINGS(list) LAYER("Things", "Entities", 4) "'entityInstances':[" list "]}"
#define TO_FAR(name) FIELD(name, "EntityRef", "{'entityIid':'far','levelIid':'Two-iid'}")

START_TEST(a_reference_to_another_level_may_be_a_warp)
{
    const char *one =
        level_of("One", 64, THINGS(THING("Lever", "a", TO_FAR("opens")) "," THING("Door", "b", TO_FAR("destination"))));
    const char *two = level_of(
        "Two", 64, THINGS(THING("Sign", "c", "") "," THING("Door", "far", "")) "," THINGS(THING("Sign", "d", "")));
    const char *path = write_quoted("game.ldtk", project(PLAIN, "", test_format("'levels':[%s,%s]", one, two)));
    const cubby_level *level = open_result(cook_path(test_format("%s#One", path)));
    cubby_warp warp;
    ck_assert(!cubby_get_warp(level, 1, &warp) && cubby_get_warp(level, 0, &warp) && warp.object == 1);
    ck_assert_str_eq(warp.level, "game.ldtk#Two");
    ck_assert_str_eq(warp.target, "3");
    const cubby_level *other = open_result(cook_path(test_format("%s#Two", path)));
    const cubby_properties arrival = cubby_get_properties(other, CUBBY_OWNER_OBJECT, cubby_find_object_by_id(other, 3));
    ck_assert_str_eq(cubby_property_text(other, arrival, "__iid", ""), "far");
    ck_assert_int_eq(keep_result(cook_run(NULL, read_layout, NULL))->status, CUBBY_COOK_OK);
}

static const char *write_worlds(void)
{
    const char *wall = LAYER("Grid", "IntGrid", 2) "'intGridCsv':[1,0,0,1]}";
    write_quoted("maps/game/Apart.ldtkl", level_of("Apart", 64, LAYER("Grid", "IntGrid", 2) "'intGridCsv':[0,1,0,0]}"));
    return write_quoted(
        "maps/game.ldtk",
        project(PLAIN, "",
                test_format("'levels':[],'worlds':[{'identifier':'Up','worldLayout':'LinearHorizontal','levels':[%s,\n{"
                            "'identifier':'Apart','worldX':-1,'worldY':-1,'pxWid':64,'pxHei':16,"
                            "'layerInstances':null,'externalRelPath':'game/"
                            "Apart.ldtkl'}]},{'identifier':'Down','worldLayout':'Free','levels':[%s]}]",
                            level_of("Hall", 64, wall), level_of("Hall", 32, wall))));
}

START_TEST(a_level_is_named_by_its_world)
{
    const char *path = write_worlds();
    ck_assert_str_eq(picture_of(open_result(cook_path(test_format("%s#Up/Hall", path)))), "#..#");
    ck_assert_str_eq(picture_of(open_result(cook_path(test_format("%s#Down/Hall", path)))), "#...");
    const cubby_level *apart = open_result(cook_path(test_format("%s#Apart", path)));
    ck_assert_str_eq(picture_of(apart), ".#..");
    ck_assert_double_eq(cubby_property_number(apart, cubby_get_properties(apart, CUBBY_OWNER_LEVEL, 0), "__worldX", 0),
                        112);
    expect_refusal(cook_path(path), "archive-level", "Up/Hall, Up/Apart, Down/Hall");
    expect_refusal(cook_path(test_format("%s#Hall", path)), "archive-level", "more than one");
    assert_contains(expect_refusal(cook_path(test_format("%s#Up/Hal", path)), "archive-level", "no level")->remedy,
                    "#Up/Hall");
    expect_refusal(cook_path(scratch_path("maps/game/Apart.ldtkl")), "unknown-format", "one level");
    ck_assert_int_eq(remove(scratch_path("maps/game/Apart.ldtkl")), 0);
    ck_assert_uint_eq(
        expect_refusal(cook_path(test_format("%s#Apart", path)), "missing-reference", "Apart.ldtkl")->place.line, 4);
}

START_TEST(the_command_takes_each_level_of_a_project)
{
    write_worlds();
    write_text("maps/game/backups/game_1.backup.ldtk", "{");
    const command_result cooked = run_cubby(NULL, "cook maps -o out/ && ls out/game");
    ck_assert_msg(cooked.status == 0, "%s", cooked.errors);
    assert_contains(cooked.output, "Down_Hall.cubby\nUp_Apart.cubby\nUp_Hall.cubby\n");
    const command_result explained = run_cubby(NULL, "init maps");
    assert_contains(explained.output, "game.ldtk#Up/Apart\n  IntGrid layer \"Grid\": 1 solid");
    assert_contains(explained.output, "its name (value 1, \"wall\")");
    write_quoted("maps/cubby.json", "{'checks':{'require_goal':true}}");
    assert_contains(run_cubby(NULL, "check 'maps/game.ldtk#Up/Hall' 2>&1").output, "reachability-not-checked");
}

static const struct {
    const char *layer;
    const char *code;
    const char *words;
} faults[] = {
    {LAYER("Grid", "IntGrid", 2) "'intGridCsv':[1,0,0]}", "bad-value", "has 3 cells"},
    {LAYER("Grid", "IntGrid", 9) "'intGridCsv':[1,0,0,0]}", "bad-value", "no layer with the uid 9"},
    {LAYER("Grid", "IntGrid", 2) "'intGrid':[{'coordId':4,'v':0}]}", "bad-value", "from 0 to 3"},
    {LAYER("Grid", "IntGrid", 2) "'intGridCsv':[1,0,0,0]]}", "syntax", "a comma or '}'"},
    {LAYER("Grid", "IntGrid", 2) "'intGridCsv':[1,0,0 0]}", "syntax", "a comma or ']'"},
    {LAYER("Tiles", "Tiles", 3) "'__tilesetDefUid':1,'gridTiles':[{'px':[1e9,0],'t':0}]}", "bad-value",
     "from the origin"},
    {"{'__identifier':'Grid','__type':'IntGrid','layerDefUid':2,'__gridSize':1,'__cWid':99999,'__cHei':99999,'intGrid':"
     "[]}",
     "limit-exceeded", "cells"},
};

START_TEST(a_fault_is_refused_at_its_place)
{
    const cubby_diagnostic *fault =
        expect_refusal(cook_layers(PLAIN, "", faults[_i].layer), faults[_i].code, faults[_i].words);
    ck_assert_uint_eq(fault->place.line, 3);
    ck_assert_uint_gt(fault->place.column, strlen("'layerInstances':["));
}

START_TEST(every_prefix_is_refused)
{
    const char *layer = LAYER("Things", "Entities", 4) "'note':'] \\' [ \\\\','entityInstances':[]}," ROW;
    const char *text = project(PLAIN, "", test_format("'levels':[%s]", level_of("One", 64, layer)));
    ck_assert_str_eq(picture_of(open_result(cook_quoted("game.ldtk", text))), "#...");
    for (int size = (int)(strstr(text, "'layerInstances'") - text); size < (int)strlen(text); size++) {
        expect_refusal(cook_quoted("game.ldtk", test_format("%.*s", size, text)), "syntax", "");
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, names_decide_what_a_value_is, 0, COOK_LENGTH(namings));
    tcase_add_test(tests, values_are_materials_and_stay_readable);
    tcase_add_test(tests, rules_match_layers_values_tags_and_entities);
    tcase_add_test(tests, a_polygon_mirrors_with_its_tile);
    tcase_add_test(tests, solids_are_offset_and_clipped);
    tcase_add_loop_test(tests, stacked_and_off_grid_tiles_draw_as_in_the_editor, 0, 4);
    tcase_add_test(tests, entities_keep_their_place_fields_and_references);
    tcase_add_test(tests, a_reference_to_another_level_may_be_a_warp);
    tcase_add_test(tests, a_level_is_named_by_its_world);
    tcase_add_test(tests, the_command_takes_each_level_of_a_project);
    tcase_add_loop_test(tests, a_fault_is_refused_at_its_place, 0, COOK_LENGTH(faults));
    tcase_add_test(tests, every_prefix_is_refused);
}
