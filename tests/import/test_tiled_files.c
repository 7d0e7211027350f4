// Tiled's files: notations, encodings, references, templates, projects and worlds, and what is refused.
#include "cooker/import/import.h"
#include "tests/import/tiled_support.h"

#include <stdlib.h>

// The tiles 1, 0, 2 (mirrored) and 1; and far more zeros than four tiles take.
#define RAW_TILES "AQAAAAAAAAACAACAAQAAAA=="
#define ZLIB_TILES "eJxjZIAAJgaGBkYgDQACtACF"
#define GZIP_TILES "H4sIAAAAAAACA2NkgAAmBoYGRiANAE4KrAkQAAAA"
#define ZSTD_TILES "KLUv/QRYgQAAAQAAAAAAAAACAACAAQAAAJnZD1I="
#define ZLIB_BOMB "eNrtwTEBAAAAwqD1T20JT6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD4GdTAAAQ=="
#define ZSTD_BOMB "KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEADxPhbh"

#define XML_MAP "<map orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>\n"
#define XML_SHEET "name='set' tilewidth='16' tileheight='16' tilecount='16' columns='4'><image source='set.png'/>"
#define XML_LAYER(data)                                                                                                \
    XML_MAP "<tileset firstgid='1' " XML_SHEET "</tileset><layer name='solid' width='4' height='1'>" data              \
            "</layer></map>"
#define JSON_MAP(members) "{'type':'map'," ROW_OF_FOUR "," members "}"
#define JSON_LAYER(members)                                                                                            \
    JSON_MAP("'tilesets':[{'firstgid':1," SHEET "}],'layers':[{'type':'tilelayer','name':'solid'," members "}]")
#define JSON_DATA(members) JSON_LAYER("'width':4,'height':1," members)
#define PACKED(compression, data) "'encoding':'base64','compression':'" compression "','data':'" data "'"

static uint64_t hash_of(const cubby_cook_result *result)
{
    return cubby_get_level_info(open_result(result)).content_hash;
}

static const char *const spellings[] = {
    JSON_DATA("'data':[1.0,2147483648,2147483650,1],'properties':null,'unknown':{'data':[1]}"),
    JSON_DATA(PACKED("", RAW_TILES)),
    JSON_DATA(PACKED("zlib", ZLIB_TILES)),
    JSON_DATA(PACKED("gzip", GZIP_TILES)),
    JSON_DATA(PACKED("zlib", GZIP_TILES)),
    JSON_DATA(PACKED("zstd", ZSTD_TILES)),
    "\xEF\xBB\xBF" XML_LAYER("<data encoding='csv'>\r\n1,0,<!-- a note -->\r\n2147483650,1\r\n</data>"),
    "<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE map SYSTEM 'map.dtd'>" XML_LAYER(
        "<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='1'/></data>"),
    XML_LAYER("<data encoding='base64' compression='zstd'>\n   " ZSTD_TILES "\n  </data><unknown><layer/></unknown>"),
};

START_TEST(every_spelling_gives_the_same_blob)
{
    const cubby_cook_result *plain = cook_quoted("map.tmj", JSON_DATA("'data':[1,0,2147483650,1]"));
    ck_assert_str_eq(picture_of(open_result(plain)), "#.##");
    ck_assert_uint_eq(hash_of(cook_quoted("a folder/\xE5\x9C\xB0\xE5\x9B\xB3.json", spellings[_i])), hash_of(plain));
}

START_TEST(utf16_is_read_in_both_notations)
{
    const char *text = read_bytes(write_quoted("map.tmx", spellings[_i == 0 ? 0 : 7]), NULL);
    char *wide = test_allocate(2 * strlen(text) + 2, 1);
    wide[0] = (char)0xFF;
    wide[1] = (char)0xFE;
    for (size_t i = 0; text[i] != 0; i++) {
        wide[2 * i + 2] = text[i];
    }
    ck_assert_str_eq(picture_of(open_result(cook_path(write_bytes("wide.tmx", wide, 2 * strlen(text) + 2)))), "#.##");
}

#define CHUNK(x, width, data) "{'x':" #x ",'y':-1,'width':" #width ",'height':1,'data':[" data "]}"
#define OBJECT(members) JSON_MAP("'layers':[{'type':'objectgroup','name':'solid','objects':[{'id':7," members "}]}]")

static const struct {
    const char *text;
    const char *code;
    const char *words;
} refusals[] = {
    {JSON_DATA("'data':[1,0,1]"), "bad-value", "only 3 tiles"},
    {JSON_DATA("'data':[1,0,1,0,1]"), "bad-value", "more tiles"},
    {JSON_DATA("'data':[1,0,-1,0]"), "bad-value", "whole number"},
    {JSON_DATA("'encoding':'csv'"), "bad-value", "only 0 tiles"},
    {JSON_DATA(PACKED("", "AQ*A")), "bad-value", "not base64"},
    {JSON_DATA(PACKED("zlib", RAW_TILES)), "bad-value", "damaged"},
    {JSON_DATA(PACKED("zstd", ZLIB_TILES)), "bad-value", "damaged"},
    {JSON_DATA(PACKED("lzma", RAW_TILES)), "bad-value", "lzma"},
    {JSON_DATA(PACKED("zlib", ZLIB_BOMB)), "bad-value", "more tiles"},
    {JSON_DATA(PACKED("zstd", ZSTD_BOMB)), "bad-value", "more tiles"},
    {JSON_LAYER("'width':16000,'height':16000," PACKED("zlib", ZLIB_TILES)), "bad-value", "only 4 tiles"},
    {JSON_LAYER("'width':16000,'height':16000," PACKED("zstd", ZSTD_TILES)), "bad-value", "only 4 tiles"},
    {JSON_LAYER("'width':4000000000,'height':4000000000,'data':[1]"), "limit-exceeded", "in a layer"},
    {JSON_LAYER("'chunks':[" CHUNK(2000000000, 1, "1") "]"), "limit-exceeded", "from the origin"},
    {JSON_LAYER("'chunks':[" CHUNK(-1, 2, "1,1") "," CHUNK(0, 1, "1") "]"), "bad-value", "overlaps"},
    {JSON_MAP("'layers':[{'type':'tilelayer','width':1,'height':1,'data':[5]}]"), "tile-without-tileset", "id 5"},
    {JSON_MAP("'layers':[],'tilesets':[{'firstgid':1,'source':'gone.tsx'}]"), "missing-reference", "gone.tsx"},
    {JSON_MAP("'layers':[],'tilesets':[{'firstgid':1,'source':'map.tmj'}]"), "missing-reference",
     "should be a tileset"},
    {JSON_MAP("'layers':[{'type':'voxels'}]"), "bad-value", "voxels"},
    {OBJECT("'template':'gone.tx'"), "missing-reference", "gone.tx"},
    {OBJECT("'template':'loop.tj'"), "bad-value", "refers to itself"},
    {OBJECT("'gid':3"), "tile-without-tileset", "id 3"},
    {OBJECT("'x':'1,5'"), "bad-value", "a number"},
    {OBJECT("'x':2e6,'width':1,'height':1"), "limit-exceeded", "from the origin"},
    {OBJECT("'polygon':[{'x':1}]"), "bad-value", "\"y\" is missing"},
    {XML_LAYER("<data encoding='csv'>1,0;1,1</data>"), "bad-value", "after its first 2"},
    {XML_LAYER("<data encoding='csv'>\n<<<<<<< ours\n1,0,1,1\n=======\n</data>"), "syntax", "merge conflict"},
    {XML_LAYER("<data encoding='csv'>1,0,1,1</data><data encoding='csv'>1,1,1,1</data>"), "syntax", "second time"},
    {XML_MAP "<layer>", "syntax", "ends too soon"},
    {XML_MAP "<objectgroup><object><polygon points='0,0 1 2,2'/></object></objectgroup></map>", "bad-value", "point 2"},
    {"<?xml version='1.0'?><!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" XML_MAP "&b;</map>", "syntax",
     "entities"},
};

// Fails any request that no file of a few lines has a reason to make.
static void *resize_modestly(void *user, void *memory, size_t size)
{
    (void)user;
    if (size == 0) {
        free(memory);
    }
    return size == 0 || size > 4 << 20 ? NULL : realloc(memory, size);
}

static const cubby_cook_result *cook_modestly(const char *text)
{
    const cubby_cook_options options = {.allocator.resize = resize_modestly};
    return keep_result(cubby_cook_file(write_quoted("map.tmj", text), &options));
}

START_TEST(bad_files_are_refused_before_memory_is_spent)
{
    write_quoted("loop.tj", "{'type':'template','object':{'template':'./loop.tj'}}");
    const cubby_diagnostic *error =
        expect_refusal(cook_modestly(refusals[_i].text), refusals[_i].code, refusals[_i].words);
    ck_assert_uint_gt(error->place.line, 0);
}

START_TEST(errors_name_the_layer_and_the_tile_or_object)
{
    const char *text = JSON_MAP("'layers':[\n{'type':'tilelayer','name':'Walls','chunks':[" CHUNK(-9, 2, "0,5") "]}]");
    const cubby_place tile = expect_diagnostic(cook_modestly(text), "tile-without-tileset")->place;
    ck_assert_str_eq(tile.layer, "Walls");
    ck_assert(tile.has_tile && tile.tile_x == -8 && tile.tile_y == -1 && tile.line == 2);
    const cubby_place object = expect_diagnostic(cook_modestly(OBJECT("'rotation':[]")), "bad-value")->place;
    ck_assert_str_eq(object.layer, "solid");
    ck_assert_uint_eq(object.object_id, 7);
}

START_TEST(deep_nesting_and_class_bombs_are_refused)
{
    const char *groups = "";
    const char *classes = "{'name':'c0','members':[{'name':'x','value':1}]}";
    for (int i = 1; i < 120; i++) {
        groups = test_format("<group>%s</group>", groups);
    }
    expect_refusal(cook_modestly(test_format(XML_MAP "%s</map>", groups)), "limit-exceeded", "nested");
    for (int i = 1; i <= 40; i++) {
        const char *member = test_format("'type':'class','propertyType':'c%d','value':{}", i - 1);
        classes =
            test_format("%s,{'name':'c%d','members':[{'name':'a',%s},{'name':'b',%s}]}", classes, i, member, member);
    }
    write_quoted("game.tiled-project", test_format("{'propertyTypes':[%s,{'name':'loop','members':[{'name':'a',"
                                                   "'type':'class','propertyType':'loop','value':{}}]}]}",
                                                   classes));
    expect_refusal(cook_modestly(OBJECT("'type':'c40'")), "limit-exceeded", "inherited properties");
    expect_refusal(cook_modestly(OBJECT("'type':'loop'")), "bad-value", "contains itself");
}

static void *resize_until_spent(void *remaining, void *memory, size_t size)
{
    return size > 0 && (*(int *)remaining)-- == 0 ? NULL : resize_modestly(NULL, memory, size);
}

static void import_job(cook_context *cook, void *path)
{
    cook_import_path(cook, path);
}

// expat, zlib and cJSON hold memory of their own, which the sanitizers show to be freed.
START_TEST(any_allocation_may_fail)
{
    write_quoted("box.tj", "{'object':{'width':4,'height':4,'ellipse':true}}");
    const char *text = XML_MAP "<tileset firstgid='1' " XML_SHEET "</tileset><layer name='solid' width='4' height='1'>"
                               "<data encoding='base64' compression='zlib'>" ZLIB_TILES "</data></layer>"
                               "<objectgroup name='solid'><object template='box.tj'/></objectgroup></map>";
    char *path = test_format("%s", write_quoted("map.tmx", text));
    int failures = 0;
    for (int remaining = -1; remaining < 0; failures++) {
        remaining = failures;
        const cubby_cook_options options = {.allocator = {resize_until_spent, &remaining}};
        cubby_cook_result result = cook_run(&options, import_job, path);
        ck_assert_int_eq(result.status, remaining < 0 ? CUBBY_COOK_OUT_OF_MEMORY : CUBBY_COOK_OK);
        cubby_cook_result_free(&result);
    }
    ck_assert_int_gt(failures, 50);
}

START_TEST(an_id_past_its_tileset_only_warns)
{
    const cubby_cook_result *result = cook_row("", row_layer("solid", "", "1,0,17,5000"));
    ck_assert_int_eq(expect_diagnostic(result, "tile-past-tileset")->place.tile_x, 2);
    ck_assert_uint_eq(cubby_get_tile(open_result(result), 0, (cubby_coord){3, 0}), 5000);
    ck_assert_ptr_null(find_diagnostic(cook_row("", row_layer("solid", "", "1,0,16,0")), "tile-past-tileset"));
}

START_TEST(references_survive_backslashes_and_letter_case)
{
    write_quoted("Art Sets/Cave.tsx",
                 "<tileset " XML_SHEET "<tile id='1'><properties><property name='solid' type='bool' "
                 "value='true'/></properties></tile></tileset>");
    const char *map = JSON_MAP("'tilesets':[{'firstgid':5,'source':'..\\\\art sets\\\\cave.TSX'}],'layers':["
                               "{'type':'tilelayer','width':4,'height':1,'data':[5,6,0,6]}]");
    const cubby_cook_result *result = cook_quoted("maps/map.tmj", map);
    assert_contains(expect_diagnostic(result, "case-mismatch")->message, "../Art Sets/Cave.tsx");
    assert_contains(expect_diagnostic(result, "missing-image")->message, "set.png");
    ck_assert_str_eq(picture_of(open_result(result)), ".#.#");
    write_text("Art Sets/Set.png", "");
    result = cook_path(scratch_path("maps/map.tmj"));
    ck_assert_ptr_null(find_diagnostic(result, "missing-image"));
    cubby_tileset tileset;
    ck_assert(cubby_get_tileset(open_result(result), 0, &tileset));
    ck_assert_str_eq(tileset.image.path, "../Art Sets/Set.png");
    ck_assert_uint_eq(tileset.first_tile, 5);
}

static cubby_object object_at(const cubby_level *level, uint32_t index)
{
    cubby_object object;
    ck_assert(cubby_get_object(level, index, &object));
    return object;
}

START_TEST(instances_override_their_template)
{
    write_quoted("t/set.tsj",
                 "{" SHEET ",'tiles':[{'id':2,'type':'rock','properties':{'a':1,'b':1,'c':1,'solid':true}}]}");
    write_quoted("t/rock.tx",
                 "<template><tileset firstgid='11' source='set.tsj'/><object name='boulder' gid='2147483661' "
                 "width='16' height='16' rotation='180'><properties><property name='a' type='int' value='2'/>"
                 "<property name='b' type='int' value='2'/></properties></object></template>");
    const char *things =
        "{'template':'t/rock.tx','x':16,'y':0,'name':'','width':99},"
        "{'template':'t/rock.tx','x':32,'y':16,'rotation':0,'width':32,'height':16,'properties':{'a':3}},"
        "{'template':'t/rock.tx','x':32,'y':0,'gid':2}";
    const cubby_level *level = open_result(cook_row("", object_layer("a", things)));
    ck_assert_str_eq(picture_of(level), "#.##");
    ck_assert_str_eq(object_at(level, 0).name, "boulder");
    ck_assert_str_eq(object_at(level, 0).class_name, "rock");
    ck_assert_uint_eq(object_at(level, 0).tile, CUBBY_TILE_FLIP_X | (17 + 2));
    ck_assert_uint_eq(object_at(level, 2).tile, 2);
    const cubby_properties properties = object_at(level, 1).properties;
    ck_assert_double_eq(cubby_property_number(level, properties, "a", 0), 3);
    ck_assert_double_eq(cubby_property_number(level, properties, "b", 0), 2);
    ck_assert_double_eq(cubby_property_number(level, properties, "c", 0), 1);
}

static cubby_property property_named(const cubby_level *level, cubby_properties properties, const char *name)
{
    cubby_property property;
    ck_assert_msg(cubby_find_property(level, properties, name, &property), "no property %s", name);
    return property;
}

START_TEST(the_nearest_project_gives_class_defaults)
{
    write_quoted("game.tiled-project",
                 "{'propertyTypes':[{'name':'Mood','type':'enum','values':['calm']},"
                 "{'name':'Look','useAs':['property'],'members':[{'name':'tint','type':'color','value':'#102030'},"
                 "{'name':'size','type':'float','value':2},{'name':'solid','type':'bool','value':true}]},"
                 "{'name':'Crate','useAs':['object','tile'],'members':[{'name':'solid','type':'bool','value':true},"
                 "{'name':'look','type':'class','propertyType':'Look','value':{'size':3}}]}]}");
    const char *things = "{'type':'Crate'," BOX_AT(0) "},{'type':'Look'," BOX_AT(32) "},{'type':'Crate'," BOX_AT(
        16) ","
            "'properties':[{'name':'solid','value':false},{'name':'look','type':'class',"
            "'propertytype':'Look','value':{'tint':'#80ffffff'}}]}";
    const char *layers = test_format("%s,%s", object_layer("a", things), row_layer("b", "", "0,0,0,1"));
    const cubby_level *level = open_result(cook_row("{'id':0,'type':'Crate'}", layers));
    ck_assert_str_eq(picture_of(level), "#..#");
    const cubby_properties usual = property_named(level, object_at(level, 0).properties, "look").members;
    ck_assert(property_named(level, usual, "size").number == 3 &&
              property_named(level, usual, "tint").number == 0xFF102030);
    const cubby_properties own = property_named(level, object_at(level, 2).properties, "look").members;
    ck_assert(property_named(level, own, "size").number == 2 &&
              property_named(level, own, "tint").number == 0x80FFFFFF);
}

START_TEST(xml_and_json_agree_on_everything_else)
{
    const char *xml = XML_MAP
        "<properties><property name='tale'>one\ntwo</property><property name='boss' type='object' value='8'/>"
        "<property name='song' type='file' value='a/../b.ogg'/><property name='bag' type='list'><item type='int' "
        "value='4'/>"
        "<item type='class'><properties><property name='on' type='bool' value='true'/></properties></item></property>"
        "</properties><tileset firstgid='1' " XML_SHEET "<tileoffset x='1' y='2'/><tile id='3' class='c'><animation>"
        "<frame tileid='4' duration='50'/></animation></tile></tileset>"
        "<group name='g' opacity='0.5' tintcolor='#ff8000' offsetx='3' parallaxx='0.5' visible='0'>"
        "<imagelayer name='sky' opacity='0.5' tintcolor='#808080' parallaxx='0.5' repeatx='1' offsetx='4'>"
        "<image source='sky.png' width='8' height='9' trans='ff00ff'/></imagelayer></group><objectgroup name='solid'>"
        "<object id='2' x='1' y='2'><polyline points='0,0 -5.5,1e1'/></object><object id='3' width='8' "
        "height='4'><capsule/>"
        "</object><object id='8' width='9' height='9'><text wrap='1'>a &amp; b</text></object></objectgroup></map>";
    const char *json = JSON_MAP(
        "'properties':[{'name':'tale','value':'one\\ntwo'},{'name':'boss','type':'object','value':8},"
        "{'name':'song','type':'file','value':'b.ogg'},{'name':'bag','type':'list','value':[{'type':'int','value':4},"
        "{'type':'class','value':{'on':true}}]}],'tilesets':[{'firstgid':1," SHEET ",'tileoffset':{'x':1,'y':2},"
        "'tiles':{'3':{'type':'c','animation':[{'tileid':4,'duration':50}]}}}],'layers':[{'type':'group','name':'g',"
        "'opacity':0.5,'tintcolor':'#ff8000','offsetx':3,'parallaxx':0.5,'visible':false,'layers':[{'type':'imagelayer'"
        ","
        "'name':'sky','opacity':0.5,'tintcolor':'#808080','parallaxx':0.5,'repeatx':true,'offsetx':4,'image':'sky.png',"
        "'imagewidth':8,'imageheight':9,'transparentcolor':'#ff00ff'}]},{'type':'objectgroup','name':'solid','objects':"
        "["
        "{'id':2,'x':1,'y':2,'polyline':[{'x':0,'y':0},{'x':-5.5,'y':10}]},{'id':3,'width':8,'height':4,'capsule':true}"
        ","
        "{'id':8,'width':9,'height':9,'text':{'text':'a & b'}}]}]");
    const cubby_cook_result *result = cook_quoted("map.tmx", xml);
    ck_assert_uint_eq(hash_of(result), hash_of(cook_quoted("map.tmj", json)));
    const cubby_level *level = open_result(result);
    ck_assert_uint_eq(property_named(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "boss").object, 2);
    ck_assert_str_eq(object_at(level, 2).text, "a & b");
    ck_assert_uint_eq(cubby_animate_tile(level, 4, 0), 5);
    cubby_layer sky;
    ck_assert(cubby_get_layer(level, 1, &sky));
    ck_assert(!sky.visible && sky.opacity == 0.25F && sky.parallax.x == 0.25F && sky.offset.x == 7 && sky.repeat_x);
    ck_assert_uint_eq(sky.tint, 0xFF804000);
}

START_TEST(old_json_keeps_tile_properties_apart)
{
    const char *tileset = SHEET ",'tileproperties':{'1':{'collides':'true'},'3':{'collides':'false'}},"
                                "'tiles':{'2':{'objectgroup':{'properties':{'collides':true}}},"
                                "'3':{'objectgroup':{'properties':{'collides':true}}}}";
    ck_assert_str_eq(picture_of(open_result(cook_map(ROW_OF_FOUR, tileset, row_layer("a", "", "1,2,3,4")))), ".##.");
}

static void write_room(const char *name, int first_id)
{
    write_quoted(
        name,
        test_format(
            JSON_MAP("'tilesets':[{'firstgid':%d,'source':'set.tsj'}],'layers':[{'type':'tilelayer',"
                     "'width':4,'height':1,'data':[%d,%d,0,0]},{'type':'objectgroup','objects':[{'id':1,'x':40,'y':8,"
                     "'properties':[{'name':'to','type':'object','value':1}]}]}]"),
            first_id, first_id + 1, first_id));
}

START_TEST(a_world_places_its_maps_and_shares_tilesets)
{
    write_quoted("set.tsj", "{" SHEET ",'tiles':[{'id':1," FLAG("solid", "true") "}]}");
    write_room("hall.tmj", 1);
    write_room("room_-2_03.tmj", 50);
    write_room("room_x_1.tmj", 1);
    const cubby_level *level = open_result(cook_quoted(
        "all.world", "{" FLAG("era", "7") ",'maps':[{'fileName':'hall.tmj','x':1000,'y':-16}],'patterns':[{'regexp':"
                                          "'^room_(-?\\\\d+)_0*([0-9]{1,3})\\\\.(?:tmx|tmj)$','multiplierX':64,'"
                                          "multiplierY':16,'offsetY':100}]}"));
    ck_assert(is_solid(level, 1008, -8) && is_solid(level, -120, 156));
    ck_assert_double_eq(solid_area(level), 512);
    ck_assert_double_eq(cubby_property_number(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "era", 0), 7);
    ck_assert_uint_eq(cubby_get_map_info(level).tileset_count, 1);
    ck_assert_uint_eq(cubby_get_tile(level, 2, (cubby_coord){0, 0}), 2);
    ck_assert_uint_eq(property_named(level, object_at(level, 1).properties, "to").object, 1);

    const cubby_level *picked = open_result(cook_quoted(
        "some.world",
        "{'patterns':[{'regexp':'(?i)(?<=ROOM_)(?<x>-\\\\d)+_(\\\\d+)\\\\b','multiplierX':64,'multiplierY':16}]}"));
    ck_assert(is_solid(picked, -120, 56));

    write_text("a-name-long-enough-to-make-a-pattern-backtrack.txt", "");
    static const char *const unreadable[] = {"(a)", "(a)(b", "(a)(b)(c)", "(a)[b(c)", "(.*)*(.*)*\\\\d{30}"};
    for (size_t i = 0; i < COOK_LENGTH(unreadable); i++) {
        const char *world = test_format("{'type':'world','patterns':[{'regexp':'%s'}]}", unreadable[i]);
        expect_refusal(cook_quoted("bad.world", world), "bad-value", "the pattern");
    }
}

START_TEST(an_old_project_keeps_its_classes_in_a_file_of_object_types)
{
    write_quoted("game.tiled-project", "{'objectTypesFile':'data/types'}");
    const char *layer =
        object_layer("Things", "{'id':1,'type':'crate'," BOX_AT(16) "},{'id':2,'type':'bush'," BOX_AT(32) "}");
    assert_contains(expect_diagnostic(cook_row("", layer), "missing-object-types")->message, "data/types");
    write_quoted(
        "data/types",
        _i == 0 ? "<objecttypes><objecttype name='crate'><property name='solid' type='bool' default='true'/><property "
                  "name='hp' type='int'/></objecttype><objecttype name='bush'/></objecttypes>"
                : "[{'name':'crate','properties':[{'name':'solid','type':'bool','value':true}]},{'name':'bush'}]");
    ck_assert_str_eq(picture_of(open_result(cook_row("", layer))), ".#..");
}

START_TEST(a_sheet_that_grew_has_its_new_tiles)
{
    write_bytes("set.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x50", 24);
    const cubby_cook_result *result =
        cook_map(ROW_OF_FOUR, SHEET ",'imagewidth':64,'imageheight':64},{'firstgid':19," SHEET,
                 row_layer("Ground", "", "1,18,19,0"));
    const cubby_level *level = open_result(result);
    cubby_tile_info info;
    ck_assert(cubby_get_tile_info(level, cubby_get_tile(level, 0, (cubby_coord){1, 0}), &info));
    ck_assert(info.x == 16 && info.y == 64 && info.image.height == 80);
    ck_assert(cubby_get_tile_info(level, cubby_get_tile(level, 0, (cubby_coord){2, 0}), &info) && info.tileset == 1);
    ck_assert_ptr_null(find_diagnostic(result, "tile-past-tileset"));
    expect_diagnostic(cook_row("", row_layer("Ground", "", "1,21,0,0")), "tile-past-tileset");
}

START_TEST(frames_keep_the_size_of_their_tile_and_one_of_no_duration_lasts)
{
    const char *tileset =
        "'name':'set','tilewidth':32,'tileheight':16,'tiles':[{'id':0,'image':'a.png','imagewidth':16,'imageheight':16,"
        "'animation':[{'tileid':0,'duration':100},{'tileid':1,'duration':0},{'tileid':0,'duration':100}]},{'id':1,'"
        "image':'b.png','imagewidth':32,'imageheight':8}]";
    const cubby_level *level = open_result(cook_map(ROW_OF_FOUR, tileset, row_layer("Ground", "", "1,0,0,0")));
    ck_assert_uint_eq(cubby_animate_tile(level, 1, 99), 1);
    ck_assert_uint_eq(cubby_animate_tile(level, 1, 100), 2);
    cubby_tile_cursor cursor = cubby_visit_tiles(level, 0, &(cubby_view){.maximum = {64, 16}, .milliseconds = 250});
    cubby_placed_tile tile;
    ck_assert(cubby_next_tile(&cursor, &tile) && tile.info.id == 1 && tile.info.width == 32);
    ck_assert(tile.corners[0].x == 0 && tile.corners[0].y == 0 && tile.corners[2].x == 16 && tile.corners[2].y == 16);
}

START_TEST(a_one_way_tile_needs_a_level_top)
{
    static const char *const shapes[] = {"'polygon':[{'x':0,'y':16},{'x':8,'y':0},{'x':16,'y':16}]",
                                         "'polygon':[{'x':0,'y':0},{'x':16,'y':0},{'x':8,'y':16}]",
                                         "'polyline':[{'x':0,'y':16},{'x':16,'y':0}]"};
    const char *tile = test_format("{'id':0," FLAG("oneway", "true") "," SHAPES("{'x':0,'y':0,%s}") "}", shapes[_i]);
    ck_assert_int_eq(find_diagnostic(cook_row(tile, row_layer("Ground", "", "1,1,0,0")), "sloping-platform") != NULL,
                     _i == 0);
}

START_TEST(the_sample_cooks_without_a_warning)
{
    const cubby_cook_result *result = cook_path(project_path("samples/levels/keep.tmj"));
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        ck_assert_msg(result->diagnostics[i].severity == CUBBY_SEVERITY_NOTE, "%s", result->diagnostics[i].message);
    }
    const cubby_level *level = open_result(result);
    ck_assert_uint_eq(cubby_find_gate(level, "portcullis"), 0);
    for (uint32_t i = 0; i < cubby_object_count(level); i++) {
        const cubby_object object = object_at(level, i);
        const bool blocks = strcmp(object.class_name, "pillar") == 0 || strcmp(object.class_name, "gate") == 0;
        ck_assert_int_eq(is_solid(level, object.center.x, object.center.y), blocks);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_spelling_gives_the_same_blob, 0, COOK_LENGTH(spellings));
    tcase_add_loop_test(tests, utf16_is_read_in_both_notations, 0, 2);
    tcase_add_loop_test(tests, bad_files_are_refused_before_memory_is_spent, 0, COOK_LENGTH(refusals));
    tcase_add_test(tests, errors_name_the_layer_and_the_tile_or_object);
    tcase_add_test(tests, deep_nesting_and_class_bombs_are_refused);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, an_id_past_its_tileset_only_warns);
    tcase_add_test(tests, references_survive_backslashes_and_letter_case);
    tcase_add_test(tests, instances_override_their_template);
    tcase_add_test(tests, the_nearest_project_gives_class_defaults);
    tcase_add_test(tests, xml_and_json_agree_on_everything_else);
    tcase_add_test(tests, old_json_keeps_tile_properties_apart);
    tcase_add_test(tests, a_world_places_its_maps_and_shares_tilesets);
    tcase_add_loop_test(tests, an_old_project_keeps_its_classes_in_a_file_of_object_types, 0, 2);
    tcase_add_test(tests, a_sheet_that_grew_has_its_new_tiles);
    tcase_add_test(tests, frames_keep_the_size_of_their_tile_and_one_of_no_duration_lasts);
    tcase_add_loop_test(tests, a_one_way_tile_needs_a_level_top, 0, 3);
    tcase_add_test(tests, the_sample_cooks_without_a_warning);
}
