// Layers, objects and properties, what a hit struck, and the queries that print them.
#include "tests/map/maps.h"

#include "cooker/import/import.h"
#include "cooker/library/build.h"
#include "runtime/core/container.h"
#include "runtime/core/verify.h"

enum {
    SQUARES = DECLARED_SIDE * DECLARED_SIDE
};

static const char *write_village(void)
{
    const uint32_t tiles[SQUARES] = {[2] = 1 | CUBBY_TILE_FLIP_Y, [4] = 2, [5] = 2};
    write_quoted("cubby.json", "{'materials':{'ice':{'properties':{'sound':'clink','grip':[1,2.5]}}}}");
    return write_grid_map(
        grid_at(8),
        test_format(
            "'backgroundcolor':'#102030','properties':[{'name':'music','type':'file','value':'sound/a.ogg'}],"
            "'tilesets':[%s],'layers':[{'type':'group','name':'far','visible':false,'opacity':0.5,'offsetx':3,"
            "'parallaxx':0.5,'tintcolor':'#ff0000','layers':[{'type':'imagelayer','name':'sky','image':'sky.png',"
            "'visible':true,'opacity':0.5,'offsetx':4,'parallaxx':0.5,'repeatx':true,'properties':[{'name':'wind',"
            "'type':'float','value':1.5}]}]},%s,{'type':'objectgroup','name':'things','visible':true,'opacity':1,"
            "'offsety':10,'objects':[{'id':9,'name':'guard','type':'enemy','x':40,'y':50,'width':20,'height':10,"
            "'rotation':90,'properties':[{'name':'z','type':'int','value':-3},{'name':'awake','type':'bool','value':"
            "true},"
            "{'name':'tint','type':'color','value':'#80112233'},{'name':'post','type':'object','value':4},"
            "{'name':'bag','type':'class','propertytype':'Bag','value':{'gold':7,'coin':'old'}},"
            "{'name':'key','type':'string','value':'red'}]},{'id':4,'name':'start','type':'spawn','point':true,'x':8,"
            "'y':100},{'id':6,'name':'guard','type':'enemy','x':100,'y':100,'polyline':[{'x':0,'y':0},{'x':5,'y':9}]},"
            "{'id':7,'name':'gate','x':200,'y':0,'width':4,'height':40,'properties':[{'name':'gate','type':'string',"
            "'value':'door'}]}]}]",
            sheet(1, 8, 16, 16,
                  "'properties':[{'name':'author','type':'string','value':'me'}],'tiles':[{'id':0,'properties':[{"
                  "'name':'solid','type':'bool','value':true}]},{'id':1,'properties':[{'name':'gate','type':'string',"
                  "'value':'brick'}]}],"),
            tile_layer("main", tiles, "")));
}

START_TEST(layers_have_their_groups_folded_in)
{
    const cubby_level *level = open_map(write_village());
    cubby_layer layer;
    ck_assert(cubby_get_layer(level, cubby_find_layer(level, "sky"), &layer));
    ck_assert(layer.kind == CUBBY_LAYER_IMAGE && layer.parent == 0 && !layer.visible && layer.repeat_x);
    ck_assert(layer.opacity == 0.25F && layer.offset.x == 7 && layer.parallax.x == 0.25F && layer.tint == 0xFFFF0000);
    ck_assert_str_eq(layer.image.path, "sky.png");
    ck_assert_float_eq(cubby_parallax_shift(level, 1, (cubby_vec2){100, 100}).x, 75);
    ck_assert(cubby_get_layer(level, 3, &layer) && layer.kind == CUBBY_LAYER_OBJECTS && layer.object_count == 4);
    ck_assert(!cubby_get_layer(level, 4, &layer) && cubby_find_layer(level, "Sky") == CUBBY_NONE);
    cubby_map map;
    ck_assert(cubby_get_map(level, 0, &map) && map.background_color == 0xFF102030 && map.layer_count == 4);
    ck_assert(map.columns == DECLARED_SIDE && map.tile_size.x == 16 && !cubby_get_map(level, 1, &map));
}
END_TEST

START_TEST(objects_are_found_by_name_class_and_id)
{
    const cubby_level *level = open_map(write_village());
    ck_assert_uint_eq(cubby_object_count(level), 4);
    const cubby_object_list enemies = cubby_find_objects_by_class(level, "enemy");
    ck_assert(enemies.count == 2 && enemies.indices[0] == 0 && enemies.indices[1] == 2);
    ck_assert(cubby_find_objects_by_name(level, "guard").count == 2 && cubby_find_object(level, "start") == 1);
    ck_assert(cubby_find_objects_by_class(level, "").count == 1 && cubby_find_object(level, "zzz") == CUBBY_NONE);
    ck_assert(cubby_find_object(level, NULL) == CUBBY_NONE && cubby_find_object(level, "guar") == CUBBY_NONE);
    ck_assert(cubby_find_object_by_id(level, 6) == 2 && cubby_find_object_by_id(level, 9) == 0);
    ck_assert(cubby_find_object_by_id(level, 5) == CUBBY_NONE && cubby_find_object_by_id(level, 10) == CUBBY_NONE);
    cubby_object object;
    ck_assert(cubby_get_object(level, 0, &object) && object.shape == CUBBY_OBJECT_RECTANGLE && object.layer == 3);
    ck_assert(object.position.y == 60 && object.center.x == 35 && object.center.y == 70 && object.rotation == 90);
    ck_assert(object.point_count == 4 && object.points[2].x == 30 && object.points[2].y == 80);
    ck_assert_str_eq(object.key, "red");
    ck_assert(cubby_get_object(level, 1, &object) && object.roles == CUBBY_ROLE_SPAWN && object.cub == CUBBY_NONE);
    ck_assert(cubby_get_object(level, 2, &object) && object.point_count == 2 && object.points[1].y == 119);
    ck_assert(!cubby_get_object(level, 4, &object));
}
END_TEST

START_TEST(everything_has_typed_properties)
{
    const cubby_level *level = open_map(write_village());
    const cubby_properties guard = cubby_get_properties(level, CUBBY_OWNER_OBJECT, 0);
    cubby_property property;
    ck_assert(guard.count == 6 && cubby_get_property(level, guard, 0, &property) &&
              property.type == CUBBY_PROPERTY_BOOL);
    ck_assert(cubby_property_number(level, guard, "z", 0) == -3 && cubby_property_number(level, guard, "key", 5) == 5);
    ck_assert(cubby_property_number(level, guard, "tint", 0) == 0x80112233);
    ck_assert(cubby_property_text(level, guard, "z", NULL) == NULL && !cubby_find_property(level, guard, "Z", NULL));
    ck_assert(cubby_find_property(level, guard, "post", &property) && property.object == 1);
    ck_assert(cubby_find_property(level, guard, "bag", &property) && property.object == CUBBY_NONE);
    ck_assert_str_eq(property.custom_type, "Bag");
    ck_assert(cubby_property_number(level, property.members, "gold", 0) == 7);
    ck_assert(!cubby_get_property(level, (cubby_properties){UINT32_MAX, 2}, 1, &property));

    ck_assert_str_eq(cubby_property_text(level, cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0), "music", ""),
                     "sound/a.ogg");
    ck_assert(cubby_property_number(level, cubby_get_properties(level, CUBBY_OWNER_LAYER, 1), "wind", 0) == 1.5);
    ck_assert(cubby_find_property(level, cubby_get_properties(level, CUBBY_OWNER_TILESET, 0), "author", NULL));
    ck_assert(cubby_find_property(level, cubby_get_properties(level, CUBBY_OWNER_TILE, 0x80000001), "solid", NULL));
    ck_assert_uint_eq(cubby_get_properties(level, CUBBY_OWNER_TILE, 3).count, 0);
    ck_assert_uint_eq(cubby_get_properties(level, CUBBY_OWNER_MATERIAL, 0).count, 0);
    ck_assert(cubby_find_property(level, cubby_get_properties(level, CUBBY_OWNER_MATERIAL, 1), "grip", &property));
    ck_assert(property.type == CUBBY_PROPERTY_LIST && cubby_get_property(level, property.members, 1, &property));
    ck_assert(property.number == 2.5);
}
END_TEST

START_TEST(cubs_and_their_objects_have_properties)
{
    const cubby_level *level = open_map(
        write_quoted("a.cubs.json",
                     "{'format':'cubs','version':1,'vertices':[[0,0,0],[4,0,0],[0,3,0],[4,3,0],[0,0,4],[4,0,4],[0,3,4],"
                     "[4,3,4]],'cubs':[{'corners':[0,1,2,3,4,5,6,7],'properties':{'light':0.5}}],'objects':[{'name':"
                     "'start','class':'spawn','position':[2,1,3],'properties':{'fuel':9}}]}"));
    cubby_object object;
    ck_assert(cubby_get_object(level, cubby_find_object(level, "start"), &object));
    ck_assert(object.center.z == 3 && object.layer == CUBBY_NONE && object.id == 1);
    ck_assert(cubby_property_number(level, object.properties, "fuel", 0) == 9);
    ck_assert(cubby_property_number(level, cubby_get_properties(level, CUBBY_OWNER_CUB, 0), "light", 0) == 0.5);
    ck_assert(cubby_get_map_info(level).map_count == 0 && cubby_get_tile(level, 0, (cubby_coord){0, 0}) == 0);
}
END_TEST

typedef struct origin_fixture {
    const test_grid *grid;
    const cubby_level *level;
    uint32_t tiles[2][SQUARES];
    cook_vec2 circles[300];
    cook_random random;
} origin_fixture;

// Two layers of whole tiles and of squares of 4 pixels that hang outside their own tiles, and many small circles.
static origin_fixture *make_fixture(int index)
{
    origin_fixture *fixture = test_allocate(1, sizeof(*fixture));
    const test_grid *grid = fixture->grid = grid_at(index);
    fixture->random.state = (uint64_t)index;
    for (int i = 0; i < 2 * SQUARES; i++) {
        const uint32_t tile = cook_random_below(&fixture->random, 24);
        fixture->tiles[i % 2][i / 2] = tile <= 3 ? tile : 0;
    }
    const char *objects = "";
    for (size_t i = 0; i < COOK_LENGTH(fixture->circles); i++) {
        const cook_vec2 at = {cook_random_below(&fixture->random, 400), cook_random_below(&fixture->random, 300)};
        fixture->circles[i] = (cook_vec2){at.x + 2, at.y + 2};
        objects = test_format("%s%s{'id':%zu,'ellipse':true,'x':%g,'y':%g,'width':4,'height':4}", objects,
                              i == 0 ? "" : ",", i + 1, at.x, at.y);
    }
    const bool is_projected = grid->axis == 0 && strcmp(grid->orientation, "orthogonal") != 0;
    fixture->level = open_map(write_grid_map(
        grid,
        test_format("'tilesets':[%s],'layers':[%s,%s,{'type':'objectgroup','name':'solids','objects':[%s]}]",
                    sheet(1, 8, grid->tile_width, grid->tile_height,
                          "'tiles':[{'id':0,'properties':[{'name':'solid','type':'bool','value':true}]},{'id':1,"
                          "'objectgroup':{'type':'objectgroup','objects':[{'x':-30,'y':2,'width':4,'height':4}]}}],"),
                    tile_layer("low", fixture->tiles[0], ""), tile_layer("high", fixture->tiles[1], "'offsetx':3,"),
                    is_projected ? "" : objects)));
    return fixture;
}

// How far a point is outside what an origin names; negative within it.
static double distance_to_origin(const origin_fixture *fixture, const cubby_origin *origin, cook_vec2 point)
{
    if (origin->object != CUBBY_NONE) {
        const cook_vec2 center = fixture->circles[origin->object];
        return origin->layer == 2 ? hypot(point.x - center.x, point.y - center.y) - 2 : INFINITY;
    }
    const uint32_t tile = fixture->tiles[origin->layer][origin->coord.row * DECLARED_SIDE + origin->coord.column];
    const test_outline outline = outline_of(fixture->grid, origin->coord);
    point.x -= 3 * origin->layer;
    if (tile != origin->tile || tile != 1) {
        const cook_vec2 center = {outline.anchor.x - 28, outline.anchor.y - fixture->grid->tile_height + 4};
        return tile == origin->tile && tile == 2 ? fmax(fabs(point.x - center.x), fabs(point.y - center.y)) - 2
                                                 : INFINITY;
    }
    double distance = -INFINITY;
    for (int i = 0; i < outline.count; i++) {
        const cook_vec2 from = outline.points[i];
        const cook_vec2 to = outline.points[(i + 1) % outline.count];
        distance =
            fmax(distance, -side_of(from, to, point) / hypot(to.x - from.x, to.y - from.y)); // NaN is passed over.
    }
    return distance;
}

START_TEST(every_hit_names_what_it_touches)
{
    origin_fixture *fixture = make_fixture(_i);
    const size_t size = cubby_scratch_size(fixture->level);
    cubby_scratch *scratch = cubby_scratch_init(fixture->level, test_allocate(size, 1), size);
    int hits = 0;
    for (int i = 0; i < 3000; i++) {
        cook_random *random = &fixture->random;
        const cubby_ray2 ray = {{cook_random_between(random, 0, 400), cook_random_between(random, 0, 300)},
                                {cook_random_between(random, 0, 400), cook_random_between(random, 0, 300)},
                                CUBBY_NONE};
        const cubby_shape2 shape = {.radius = i % 3 == 0 ? 2.5F : 0};
        const cubby_hit2 hit = i % 3 == 0 ? cubby_sweep2(fixture->level, &ray, shape, NULL, scratch)
                                          : cubby_raycast2(fixture->level, &ray, NULL);
        if (hit.start_solid && shape.radius > 0) {
            continue;
        }
        cubby_origin origin;
        expect(cubby_find_origin2(fixture->level, &hit, &shape, &origin) == hit.hit, "ray %d", i);
        const cook_vec2 touch = {hit.point.x - hit.normal.x * shape.radius, hit.point.y - hit.normal.y * shape.radius};
        expect(!hit.hit || distance_to_origin(fixture, &origin, touch) < 0.15, "ray %d names another", i);
        hits += hit.hit;
    }
    ck_assert_int_gt(hits, 500);
}
END_TEST

START_TEST(a_box_names_the_step_and_not_the_floor)
{
    const cubby_level *level = open_map(write_grid_map(
        grid_at(8), "'tilesets':[],'layers':[{'type':'objectgroup','name':'solids','objects':["
                    "{'id':1,'x':0,'y':100,'width':300,'height':10},{'id':2,'x':100,'y':98,'width':10,'height':2},"
                    "{'id':3,'type':'platform','x':20,'y':40,'width':100,'height':30},"
                    "{'id':4,'x':60,'y':50,'width':5,'height':5},{'id':5,'x':200,'y':0,'polyline':[{'x':0,'y':0},"
                    "{'x':0,'y':90},{'x':50,'y':90}]}]}]"));
    const size_t size = cubby_scratch_size(level);
    const cubby_shape2 box = {.half = {4, 8}};
    cubby_origin origin;
    cubby_hit2 hit = cubby_sweep2(level, &(cubby_ray2){{10, 92}, {200, 92}, CUBBY_NONE}, box, NULL,
                                  cubby_scratch_init(level, test_allocate(size, 1), size));
    ck_assert(cubby_find_origin2(level, &hit, &box, &origin) && origin.object == 1 && origin.tile == 0);
    static const struct {
        cubby_ray2 ray;
        uint32_t object;
    } cases[] = {{{{62, 0}, {62, 99}, 0}, 2},
                 {{{62, 45}, {62, 99}, 0}, 3},
                 {{{30, 52}, {99, 52}, 0}, 3},
                 {{{230, 20}, {0, 20}, 0}, 4}};
    for (size_t i = 0; i < COOK_LENGTH(cases); i++) {
        hit = cubby_raycast2(level, &cases[i].ray, NULL);
        ck_assert(cubby_find_origin2(level, &hit, NULL, &origin));
        ck_assert_uint_eq(origin.object, cases[i].object);
    }
    hit.point.x = NAN;
    ck_assert(!cubby_find_origin2(level, &hit, NULL, &origin) && origin.layer == CUBBY_NONE);
}
END_TEST

static cubby_origin strike_downward(const cubby_level *level, float x)
{
    const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){{x, 1}, {x, 300}, CUBBY_NONE}, NULL);
    cubby_origin origin;
    ck_assert(cubby_find_origin2(level, &hit, NULL, &origin));
    return origin;
}

START_TEST(a_gate_of_many_parts_and_a_welded_gap_name_the_nearest)
{
    const uint32_t tiles[SQUARES] = {[DECLARED_SIDE] = 1, 1, 1};
    write_quoted("cubby.json", "{'weld':3,'rules':[{'layer':'bridge','gate':'bridge'},{'name':'leaf','gate':'door'}]}");
    const cubby_level *level = open_map(write_grid_map(
        grid_at(8), test_format("'tilesets':[%s],'layers':[%s,{'type':'objectgroup','name':'solids','objects':["
                                "{'name':'leaf','x':100,'y':50,'width':10,'height':9},"
                                "{'name':'leaf','x':110,'y':50,'width':10,'height':9},"
                                "{'x':200,'y':50,'width':10,'height':30},{'x':212.5,'y':50,'width':10,'height':30}]}]",
                                sheet(1, 8, 16, 16, ""), tile_layer("bridge", tiles, ""))));
    ck_assert_uint_eq(cubby_get_level_info(level).gate_count, 2);
    for (int column = 0; column < 3; column++) {
        ck_assert_int_eq(strike_downward(level, 16 * column + 8).coord.column, column);
    }
    ck_assert(strike_downward(level, 105).object == 0 && strike_downward(level, 115).object == 1);
    ck_assert(strike_downward(level, 211).object == 2 && strike_downward(level, 211.5F).object == 3);
}
END_TEST

// Paints three pixels of 40 into the village's image layer: wall, nothing and ice.
static void cook_painted_village(cook_context *cook, void *argument)
{
    (void)argument;
    const cook_import import = cook_import_path(cook, write_village());
    const source_grid grid = {memcpy(cook_allocate(cook, 3, 1), "\1\0\2", 3), 3, 1, {0, 16}, {40, 40}, .layer = 1};
    COOK_PUSH(cook, import.level->plane.grids, grid);
    cook_build_level(cook, import.level, import.settings);
}

START_TEST(a_painted_layer_answers_where_no_tile_does)
{
    const cubby_level *level = open_result(keep_result(cook_run(NULL, cook_painted_village, NULL)));
    ck_assert(strike_downward(level, 10).layer == 1 && strike_downward(level, 110).layer == 1);
    ck_assert(strike_downward(level, 10).tile == 0 && strike_downward(level, 36).layer == 2);
}
END_TEST

static const char *const queries[][2] = {
    {"map", "\"name\":\"sky\",\"kind\":\"image\""},
    {"tile main 2 0", "\"tile\":1,\"flips\":[\"y\"],\"center\":[40,8],\"tileset\":\"set1\""},
    {"tile mian 2 0", "Did you mean 'main'?"},
    {"tile #2 0.5 0", "whole numbers"},
    {"coord main 70 15", "\"coord\":[4,0],\"center\":[72,8],\"tile\":2"},
    {"tiles main 33 1 34 2", "\"corners\":[[32,16],[48,16],[48,0],[32,0]]}]"},
    {"object #9", "\"bag\":{\"coin\":\"old\",\"gold\":7},\"key\":\"red\",\"post\":4,\"tint\":\"#80112233\""},
    {"object nobody", "{\"found\":false}"},
    {"objects class=spawn", "{\"objects\":[{\"id\":4,"},
    {"origin 0 8 99 8", "\"layer\":\"main\",\"object\":null,\"coord\":[2,0],\"tile\":1"},
    {"origin 80.01 40 80.01 0", "\"gate\":\"brick@5,0\",\"layer\":\"main\",\"object\":null,\"coord\":[5,0]"},
    {"origin 150 20 250 20", "\"layer\":\"things\",\"object\":7"},
    {"neighbours 0 0 diagonals=true", "[[1,0],[0,1],[1,1]]"},
    {"range 1 0 budget=4 to=3,0", "\"route\":[[1,0],[1,1],[2,1],[3,1],[3,0]]"},
    {"range 1 0", "needs a budget"},
    {"range -1 0 budget=1", "not on the board"},
    {"attack 1 0 nearest=2 farthest=2 sight=true", "\"targets\":[[0,1],[2,1],[1,2]]"},
};

START_TEST(the_query_command_answers)
{
    const char *lines = "";
    for (size_t i = 0; i < COOK_LENGTH(queries); i++) {
        lines = test_format("%s%s\n", lines, queries[i][0]);
    }
    const char *output = run_cubby(lines, "query %s", write_village()).output;
    for (size_t i = 0; i < COOK_LENGTH(queries); i++) {
        char *answer = test_allocate(strlen(output) + 1, 1);
        size_t length = 0;
        for (; *output != '\n' && *output != '\0'; output++) {
            const bool is_padding = *output == ' ' && length > 0 && strchr(",:", answer[length - 1]) != NULL;
            answer[length] = is_padding ? '\0' : *output;
            length += !is_padding;
        }
        output += *output == '\n';
        assert_contains(answer, queries[i][1]);
    }
}
END_TEST

START_TEST(the_maps_of_a_world_keep_their_places)
{
    write_village();
    const cubby_level *level = open_map(write_quoted(
        "all.world", "{'maps':[{'fileName':'map.tmj','x':0,'y':0},{'fileName':'map.tmj','x':-1000,'y':500}]}"));
    cubby_map map;
    ck_assert(cubby_get_map(level, 1, &map) && map.first_layer == 4 && map.parallax_origin.x == -1000);
    ck_assert_str_eq(map.name, "map.tmj");
    const cubby_coord coord = cubby_world_to_coord(level, 6, (cubby_vec2){-960, 508});
    ck_assert(coord.column == 2 && coord.row == 0 && cubby_get_map_info(level).tile_count == 6);
    const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){{-999, 508}, {-900, 508}, CUBBY_NONE}, NULL);
    cubby_origin origin;
    ck_assert(cubby_find_origin2(level, &hit, NULL, &origin) && origin.layer == 6 && origin.coord.column == 2);
    cubby_property post;
    ck_assert(cubby_find_property(level, cubby_get_properties(level, CUBBY_OWNER_OBJECT, 4), "post", &post));
    ck_assert_uint_eq(post.object, 5);
}
END_TEST

// Returns a sum of all that it read, so that nothing is optimised away.
static size_t read_properties(const cubby_level *level, cubby_properties properties)
{
    size_t sum = cubby_find_property(level, properties, "post", NULL);
    cubby_property property;
    for (uint32_t i = 0; cubby_get_property(level, properties, i, &property); i++) {
        sum += strlen(property.name) + strlen(property.text) + read_properties(level, property.members);
    }
    return sum;
}

static size_t read_everything(const cubby_level *level)
{
    size_t sum = cubby_find_object(level, "start") + cubby_find_objects_by_class(level, "enemy").count;
    sum += cubby_find_object_by_id(level, 6) + cubby_find_layer(level, "things");
    for (uint32_t i = 0; i < 4; i++) {
        for (int owner = CUBBY_OWNER_LEVEL; owner <= CUBBY_OWNER_TILE; owner++) {
            sum += read_properties(level, cubby_get_properties(level, (cubby_owner)owner, i));
        }
        cubby_object object;
        for (uint32_t k = 0; cubby_get_object(level, i, &object) && k < object.point_count; k++) {
            sum += (object.points[k].x > 0) + strlen(object.text);
        }
        cubby_tile_cursor cursor =
            cubby_visit_tiles(level, i, &(cubby_view){{-900, -900}, {900, 900}, .milliseconds = 7});
        for (cubby_placed_tile tile; cubby_next_tile(&cursor, &tile);) {
            sum += strlen(tile.info.image.path) + strlen(tile.info.class_name);
        }
        const cubby_hit2 hit = {{32, 8}, {-1, 0}, .gate = i - 1, .body = CUBBY_NONE, .hit = true};
        sum += cubby_find_origin2(level, &hit, NULL, &(cubby_origin){0});
        sum += (size_t)cubby_world_to_coord(level, i, hit.point).row;
    }
    const cubby_board board = {.layer = 2, .diagonals = true};
    uint32_t scratch[1024];
    cubby_find_move_range(level, &board, (cubby_coord){1, 1}, 2, scratch, sizeof(scratch), &(cubby_reach_list){0});
    cubby_find_attack_range(level, &board, (cubby_coord){1, 1}, &(cubby_attack){.farthest = 1}, &(cubby_coord_list){0});
    return sum;
}

// Each section gets memory of exactly its size, so that a sanitizer sees any read past it.
START_TEST(a_damaged_map_is_refused_or_harmless)
{
    static const uint32_t values[] = {0, 1, 3, 0x00800001, 0x4E000000, 0x7F7FFFFF, 0x7FFFFFFF, 0x80000000, UINT32_MAX};
    cubby_level level = *open_map(write_village());
    size_t refused = 0;
    size_t sum = 0;
    for (uint32_t kind = BLOB_KIND_map_summary; kind <= BLOB_KIND_gate_origins; kind++) {
        const size_t count = level.counts[kind] * cubbyi_record_size(kind) / sizeof(uint32_t);
        uint32_t *words = test_allocate(count, sizeof(*words));
        level.arrays[kind] = count != 0 ? memcpy(words, level.arrays[kind], count * sizeof(*words)) : NULL;
        for (size_t i = 0; i < count * COOK_LENGTH(values); i++) {
            const uint32_t original = words[i % count];
            words[i % count] = values[i / count];
            const bool is_accepted = cubbyi_verify_map(&level);
            sum += is_accepted ? read_everything(&level) : 0;
            refused += !is_accepted;
            words[i % count] = original;
        }
    }
    ck_assert(refused > 1000 && sum != 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_maps_of_a_world_keep_their_places);
    tcase_add_test(tests, a_damaged_map_is_refused_or_harmless);
    tcase_add_test(tests, layers_have_their_groups_folded_in);
    tcase_add_test(tests, objects_are_found_by_name_class_and_id);
    tcase_add_test(tests, everything_has_typed_properties);
    tcase_add_test(tests, cubs_and_their_objects_have_properties);
    tcase_add_loop_test(tests, every_hit_names_what_it_touches, 0, 8);
    tcase_add_test(tests, a_box_names_the_step_and_not_the_floor);
    tcase_add_test(tests, a_gate_of_many_parts_and_a_welded_gap_name_the_nearest);
    tcase_add_test(tests, a_painted_layer_answers_where_no_tile_does);
    tcase_add_test(tests, the_query_command_answers);
}
