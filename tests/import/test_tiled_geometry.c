// Where solids land: orientations, flips, offsets, chunks and every kind of object.
#include "tests/import/tiled_support.h"

static const char *const orientations[] = {
    "'orientation':'orthogonal'",
    "'orientation':'isometric'",
    "'orientation':'staggered','staggeraxis':'y','staggerindex':'odd'",
    "'orientation':'staggered','staggeraxis':'x','staggerindex':'even'",
    "'orientation':'hexagonal','staggeraxis':'y','staggerindex':'even','hexsidelength':8",
    "'orientation':'hexagonal','staggeraxis':'x','staggerindex':'odd','hexsidelength':13",
    "'orientation':'oblique','skewx':6,'skewy':-3",
};

static int between(cook_random *random, int low, int high)
{
    return low + (int)cook_random_below(random, (uint32_t)(high - low + 1));
}

// An infinite map with one tile, in a shifted layer of a shifted group.
static const cubby_level *cook_one_tile(cook_random *random, const char *orientation, const char *tileset,
                                        cubby_coord coord, uint32_t tile)
{
    const int width = between(random, 24, 40);
    const int height = between(random, 16, 30);
    const char *geometry = test_format("%s,'infinite':true,'width':3,'height':5,'tilewidth':%d,'tileheight':%d",
                                       orientation, width, height);
    const char *layers = test_format(
        "{'type':'group','offsetx':%d.5,'offsety':7,'layers':[{'type':'tilelayer','name':'solid','offsety':-2.25,"
        "'startx':-16,'starty':-16,'chunks':[{'x':%d,'y':%d,'width':2,'height':2,'data':[0,0,0,%u]}]}]}",
        between(random, -50, 50), coord.column - 1, coord.row - 1, tile);
    return open_result(cook_map(geometry, tileset, layers));
}

// The runtime places pictures by code of its own, so a shape must be found under the part of the picture it was on.
START_TEST(a_shape_stays_on_its_picture)
{
    static const char *const fits[] = {"", "'tilerendersize':'grid',",
                                       "'tilerendersize':'grid','fillmode':'preserve-aspect-fit',"};
    cook_random random = {_i};
    for (uint32_t round = 0; round < 48; round++) {
        const char *tileset =
            test_format("%s'name':'set','image':'set.png','tilewidth':20,'tileheight':40,'tilecount':1,'columns':1,"
                        "'tileoffset':{'x':%d,'y':3},'tiles':[{'id':0," SHAPES(
                            "{'x':2,'y':4,'polygon':"
                            "[{'x':0,'y':0},{'x':12,'y':0},{'x':0,'y':12}]}") "}]",
                        fits[round / 16], between(&random, -9, 9));
        const int column = between(&random, -20, 20);
        const cubby_coord coord = {column, between(&random, -20, 20)};
        const cubby_level *level = cook_one_tile(&random, orientations[_i], tileset, coord, round << 28 | 1);
        cubby_tile_cursor cursor = cubby_visit_tiles(level, 1, NULL);
        cubby_placed_tile placed;
        ck_assert(cubby_next_tile(&cursor, &placed));
        const cubby_vec2 *c = placed.corners;
        for (int sample = 0; sample < 200; sample++) {
            const double x = cook_random_between(&random, 0, 20);
            const double y = cook_random_between(&random, 0, 24);
            const double depth = fmin(fmin(x - 2, y - 4), (18 - x - y) / 2);
            const bool found = is_solid(level, c[0].x + (c[1].x - c[0].x) * x / 20 + (c[3].x - c[0].x) * y / 40,
                                        c[0].y + (c[1].y - c[0].y) * x / 20 + (c[3].y - c[0].y) * y / 40);
            ck_assert_msg(fabs(depth) < 0.25 || found == (depth > 0), "round %u, at %g,%g", round, x, y);
        }
    }
}

START_TEST(a_tile_without_shapes_fills_its_cell)
{
    cook_random random = {_i};
    for (uint32_t round = 0; round < 8; round++) {
        const int column = between(&random, -20, 20);
        const cubby_coord coord = {column, between(&random, -20, 20)};
        const cubby_level *level =
            cook_one_tile(&random, orientations[_i], SHEET ",'tileoffset':{'x':5,'y':5}", coord, round << 29 | 1);
        const cubby_vec2 center = cubby_coord_to_world(level, 1, coord);
        cubby_vec2 corners[6];
        const uint32_t count = cubby_coord_outline(level, 1, coord, corners);
        ck_assert_uint_ge(count, 4);
        for (uint32_t i = 0; i < count; i++) {
            const cook_vec2 out = {corners[i].x - center.x, corners[i].y - center.y};
            ck_assert(is_solid(level, center.x + out.x * 0.95, center.y + out.y * 0.95));
            ck_assert(!is_solid(level, center.x + out.x * 1.05, center.y + out.y * 1.05));
        }
    }
}

START_TEST(the_diagonal_flip_comes_first)
{
    // By flips, as D + 2 V + 4 H: where the point (6, 2) of the tile goes.
    static const int expected[8][2] = {{6, 2}, {2, 6}, {6, 14}, {2, 10}, {10, 2}, {14, 6}, {10, 14}, {14, 10}};
    const char *tile = "{'id':0," SHAPES("{'x':5,'y':1,'width':2,'height':2}") "}";
    const char *data = test_format("0,%u,0,0", (uint32_t)_i << 29 | 1);
    const cubby_level *level = open_result(cook_row(tile, row_layer("a", "", data)));
    ck_assert(is_solid(level, 16 + expected[_i][0], expected[_i][1]));
    ck_assert_double_eq(solid_area(level), 4);
}

#define ISOMETRIC "'orientation':'isometric','width':2,'height':2,'tilewidth':64,'tileheight':32"
#define OBLIQUE "'orientation':'oblique','skewx':16,'width':2,'height':2,'tilewidth':16,'tileheight':16"
#define TOP_LEFT_QUARTER "'tiles':[{'id':0," SHAPES("{'x':0,'y':0,'width':8,'height':8}") "}]"
#define BIG_TILE "'gid':1,'x':100,'y':100,'width':64,'height':32"
#define PI 3.14159265

static const struct {
    const char *geometry;
    const char *tileset;
    const char *object;
    double area;
    cook_vec2 inside;
    cook_vec2 outside;
} objects[] = {
    {ROW_OF_FOUR, "'a':0", "'x':10,'y':10,'width':20,'height':4,'rotation':90", 80, {8, 28}, {12, 12}},
    {ROW_OF_FOUR, "'a':0", "'x':10,'y':10,'width':-20,'height':4", 80, {-8, 12}, {12, 12}},
    {ROW_OF_FOUR, "'a':0", "'x':0,'y':0,'width':200,'height':100,'ellipse':true", PI * 5000, {198, 50}, {20, 10}},
    {ROW_OF_FOUR, "'a':0", "'x':0,'y':0,'width':100,'height':300,'capsule':true", 20000 + PI * 2500, {1, 60}, {8, 8}},
    {ROW_OF_FOUR,
     "'a':0",
     "'x':5,'y':5,'polygon':[{'x':0,'y':0},{'x':30,'y':0},{'x':30,'y':30},{'x':20,'y':30},"
     "{'x':20,'y':10},{'x':0,'y':10}]",
     500,
     {30, 30},
     {10, 30}},
    {ROW_OF_FOUR,
     "'a':0",
     "'x':0,'y':0,'polygon':[{'x':0,'y':0},{'x':20,'y':20},{'x':20,'y':0},{'x':0,'y':20}]",
     200,
     {2, 10},
     {10, 2}},
    {ISOMETRIC, "'a':0", "'x':32,'y':0,'width':32,'height':32", 1024, {124, 32}, {70, 18}},
    {ISOMETRIC, "'a':0", "'x':0,'y':0,'width':32,'height':32,'rotation':90", 1024, {48, 28}, {64, 16}},
    {OBLIQUE, "'a':0", "'x':0,'y':16,'width':16,'height':16", 256, {44, 31}, {18, 30}},
    {ROW_OF_FOUR, "'a':0", BIG_TILE, 2048, {160, 70}, {110, 110}},
    {ROW_OF_FOUR, "'a':0", "'gid':1,'x':100,'y':100", 256, {115, 85}, {117, 85}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER, BIG_TILE, 512, {130, 70}, {110, 90}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER, BIG_TILE ",'rotation':90", 512, {130, 130}, {110, 110}},
    {ROW_OF_FOUR,
     TOP_LEFT_QUARTER,
     "'gid':2147483649,'x':100,'y':100,'width':64,'height':32",
     512,
     {160, 70},
     {110, 70}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER ",'objectalignment':'center'", BIG_TILE, 512, {70, 86}, {102, 86}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER ",'objectalignment':'topright'", BIG_TILE, 512, {38, 102}, {70, 102}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER ",'tileoffset':{'x':2,'y':-4}", BIG_TILE, 512, {139, 61}, {107, 70}},
    {ROW_OF_FOUR, TOP_LEFT_QUARTER ",'fillmode':'preserve-aspect-fit'", BIG_TILE, 256, {117, 69}, {115, 69}},
    {ISOMETRIC, TOP_LEFT_QUARTER, BIG_TILE, 512, {33, 69}, {65, 69}},
    {ROW_OF_FOUR,
     TOP_LEFT_QUARTER ",'grid':{'orientation':'isometric','width':16,'height':8}",
     "'gid':1,'x':0,'y':16",
     64,
     {14, 12},
     {2, 9}},
};

START_TEST(objects_cover_what_tiled_shows)
{
    const char *layer = object_layer("solid", test_format("{%s}", objects[_i].object));
    const cubby_level *level =
        open_result(cook_map(objects[_i].geometry, test_format(SHEET ",%s", objects[_i].tileset), layer));
    ck_assert_double_eq_tol(solid_area(level), objects[_i].area, objects[_i].area / 300);
    ck_assert(is_solid(level, objects[_i].inside.x, objects[_i].inside.y));
    ck_assert(!is_solid(level, objects[_i].outside.x, objects[_i].outside.y));
}

START_TEST(only_true_circles_and_capsules_stay_round)
{
    const char *tile = "{'id':0," SHAPES("{" BOX_AT(0) ",'ellipse':true}") "}";
    const char *things =
        "{'x':0,'y':0,'width':40,'height':10,'capsule':true,'rotation':90},"
        "{'gid':1,'x':100,'y':32,'width':32,'height':32},{'gid':1,'x':200,'y':32,'width':32,'height':16}";
    const cubby_level *level = open_result(cook_row(tile, object_layer("solid", things)));
    ck_assert_uint_eq(cubby_get_collider_info(level).round_count, 2);
    cubby_round_collider round;
    for (uint32_t i = 0; cubby_get_round_collider(level, i, &round); i++) {
        const bool is_capsule = round.centers[0].x < 50;
        ck_assert_float_eq(round.radius, is_capsule ? 5 : 16);
        ck_assert_float_eq(round.centers[1].x, is_capsule ? -5 : 116);
        ck_assert_float_eq(fabsf(round.centers[0].y - round.centers[1].y), is_capsule ? 30 : 0);
    }
}

static bool hits(const cubby_level *level, cubby_vec2 from, cubby_vec2 to)
{
    return cubby_raycast2(level, &(cubby_ray2){from, to, CUBBY_NONE}, NULL).hit;
}

START_TEST(a_polyline_is_an_open_thin_wall)
{
    const char *line = "{'x':10,'y':0,'polyline':[{'x':0,'y':0},{'x':0,'y':16},{'x':30,'y':16}]}";
    const cubby_level *level = open_result(cook_row("", object_layer("solid", line)));
    ck_assert_double_eq(solid_area(level), 0);
    ck_assert(hits(level, (cubby_vec2){0, 8}, (cubby_vec2){12, 8}));
    ck_assert(!hits(level, (cubby_vec2){12, 8}, (cubby_vec2){60, 8}));
}

START_TEST(a_floor_is_one_box_whatever_it_is_made_of)
{
    const char *chunks =
        "{'type':'tilelayer','name':'solid','chunks':[{'x':-2,'y':0,'width':2,'height':1,'data':[1,2]},"
        "{'x':0,'y':0,'width':1,'height':1,'data':[536870914]}]}";
    const char *layers = test_format("%s,%s,%s", chunks, row_layer("solid", "'x':1,", "1,2,0,0"),
                                     object_layer("solid", "{" BOX_AT(48) "}"));
    const cubby_level *level = open_result(cook_row("{'id':1," SHAPES("{" BOX_AT(0) "}") "}", layers));
    const cubby_collider_info info = cubby_get_collider_info(level);
    ck_assert(info.box_count == 1 && info.polygon_count == 0 && info.chain_count == 1);
    cubby_chain_collider chain;
    ck_assert(cubby_get_chain_collider(level, 0, &chain) && chain.point_count == 4);
    ck_assert_double_eq(solid_area(level), 6 * 256);
}

START_TEST(a_shape_just_short_of_its_cell_is_not_the_cell)
{
    const char *tiles = "{'id':0," SHAPES("{'x':0,'y':0,'width':15.75,'height':16}") "},{'id':1," SHAPES(
        "{'x':0,'y':0,'polygon':[{'x':0,'y':0},{'x':16,'y':16},{'x':16,'y':0},{'x':0,'y':16}]}") "}";
    ck_assert_double_eq(solid_area(open_result(cook_row(tiles, row_layer("a", "", "1,1,0,2")))), 2 * 252 + 128);
}

START_TEST(nothing_passes_where_tiles_of_two_layers_touch)
{
    const char *layers =
        test_format("%s,%s", row_layer("solid", "", "0,1,0,0"), row_layer("solid", "'y':1,", "1,0,0,0"));
    const cubby_level *level = open_result(cook_row("", layers));
    ck_assert(hits(level, (cubby_vec2){8, 8}, (cubby_vec2){24, 24}));
    ck_assert(hits(level, (cubby_vec2){24, 24}, (cubby_vec2){8, 8}));
}

START_TEST(an_oversized_tile_grows_up_and_right)
{
    const char *tileset =
        "'name':'set','tilewidth':48,'tileheight':48,'tiles':[{'id':9,'image':'a.png','imagewidth':99,"
        "'imageheight':99,'width':32,'height':48," SHAPES("{'x':24,'y':0,'width':8,'height':8}") "}]";
    ck_assert(is_solid(open_result(cook_map(ROW_OF_FOUR, tileset, row_layer("a", "", "0,10,0,0"))), 44, -28));
}

START_TEST(chunks_far_apart_keep_their_places)
{
    const char *layer = "{'type':'tilelayer','name':'solid','chunks':[{'x':-65000,'y':-65000,'width':2,'height':1,"
                        "'data':[0,1]},{'x':65000,'y':65000,'width':1,'height':2,'data':[0,1]}]}";
    const cubby_level *level = open_result(cook_map(ROW_OF_FOUR ",'infinite':true", SHEET, layer));
    ck_assert(is_solid(level, -64999 * 16 + 8, -65000 * 16 + 8) && is_solid(level, 65000 * 16 + 8, 65001 * 16 + 8));
    ck_assert_double_eq(solid_area(level), 512);
    ck_assert_float_eq(cubby_get_level_info(level).minimum.x, -65000 * 16);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shape_stays_on_its_picture, 0, COOK_LENGTH(orientations));
    tcase_add_loop_test(tests, a_tile_without_shapes_fills_its_cell, 0, COOK_LENGTH(orientations));
    tcase_add_loop_test(tests, the_diagonal_flip_comes_first, 0, 8);
    tcase_add_loop_test(tests, objects_cover_what_tiled_shows, 0, COOK_LENGTH(objects));
    tcase_add_test(tests, only_true_circles_and_capsules_stay_round);
    tcase_add_test(tests, a_polyline_is_an_open_thin_wall);
    tcase_add_test(tests, a_floor_is_one_box_whatever_it_is_made_of);
    tcase_add_test(tests, a_shape_just_short_of_its_cell_is_not_the_cell);
    tcase_add_test(tests, nothing_passes_where_tiles_of_two_layers_touch);
    tcase_add_test(tests, an_oversized_tile_grows_up_and_right);
    tcase_add_test(tests, chunks_far_apart_keep_their_places);
}
