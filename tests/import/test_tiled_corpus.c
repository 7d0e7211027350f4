// Real projects, against counts and areas that another program worked out.
#include "tests/import/corpus_support.h"

enum {
    MAP_GROUPS = 12, // each test takes every twelfth row
};

static void check_map(const char *const *row)
{
    const cubby_cook_result *result = cook_path(corpus_path(test_format("tiled/%s", row[0])));
    if (strcmp(row[1], "yes") != 0) {
        ck_assert_uint_gt(expect_refusal(result, "bad-value", " is ")->place.line, 0);
        return;
    }
    const cubby_level *level = open_result(result);
    const cubby_map_info info = cubby_get_map_info(level);
    expect_near(row[0], "tile layers", info.tile_layer_count, number(row[3]), 0);
    expect_near(row[0], "tiles", (double)info.tile_count, number(row[4]), 0);
    expect_near(row[0], "objects", cubby_object_count(level), number(row[5]), 0);
    expect_near(row[0], "area", solid_area(level), number(row[6]), number(row[6]) / 200 + number(row[7]) / 16);
    if (strcmp(row[8], "-") != 0) {
        const cook_vec2 centroid = centroid_of_solids(level);
        const double distance = hypot(centroid.x - number(row[8]), centroid.y - number(strchr(row[8], ',') + 1));
        expect_near(row[0], "the error of the centroid", distance, 0, 1);
    }
}

START_TEST(every_map_matches)
{
    const table *rows = read_table("tiled/expected.tsv");
    for (int i = _i; i < rows->row_count; i += MAP_GROUPS) {
        check_map(rows->cells[i]);
    }
}

START_TEST(every_grid_matches)
{
    const table *rows = read_table("grids/expected.tsv");
    for (int i = 0; i < rows->row_count; i++) {
        const char *const *row = rows->cells[i];
        const cubby_level *level = open_result(cook_path(corpus_path(test_format("grids/%s", row[0]))));
        expect_near(row[0], "tiles", (double)cubby_get_map_info(level).tile_count, number(row[1]), 0);
        expect_near(row[0], "area", solid_area(level), number(row[2]), 0);
    }
}

START_TEST(worlds_hold_all_their_maps)
{
    const char *knight = corpus_path("tiled/mapeditor+tiled/examples/sticker-knight/sticker-knight.world");
    ck_assert_uint_eq(cubby_object_count(open_result(cook_path(knight))), 114 + 103 + 14);
    const char *tileson = corpus_path("tiled/SSBMTonberry+tileson/content/test-maps/project/world/test.world");
    ck_assert_uint_eq(cubby_get_map_info(open_result(cook_path(tileson))).tile_count, 20 + 37 + 10 + 35);
}

// Cooks a game that the defaults misread, and then again with the rules that put it right.
static const cubby_level *correct_game(const char *map, const char *warning, const char *rules)
{
    const char *path = corpus_path(test_format("tiled/%s", map));
    expect_diagnostic(cook_path(path), warning);
    const cubby_cook_options options = {
        .no_path_tables = true, .settings_path = write_quoted("cubby.json", test_format("{'rules':[%s]}", rules))};
    const cubby_cook_result *result = keep_result(cubby_cook_file(path, &options));
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const cubby_diagnostic *found = &result->diagnostics[i];
        ck_assert_msg(found->severity == CUBBY_SEVERITY_NOTE || strcmp(found->code, "missing-image") == 0, "%s",
                      found->message);
    }
    return open_result(result);
}

// How many of a layer's tiles are solid at their middle, or near the middle of their top or bottom edge.
static uint32_t count_solid_tiles(const cubby_level *level, const char *layer, const char *property, uint32_t *count)
{
    cubby_tile_cursor cursor = cubby_visit_tiles(level, cubby_find_layer(level, layer), NULL);
    cubby_placed_tile tile;
    uint32_t solid = 0;
    for (*count = 0; cubby_next_tile(&cursor, &tile);) {
        if (property == NULL || cubby_find_property(level, tile.info.properties, property, NULL)) {
            const double x = (tile.corners[0].x + tile.corners[2].x) / 2;
            const double y = (tile.corners[0].y + tile.corners[2].y) / 2;
            const double reach = (tile.corners[2].y - tile.corners[0].y) * 0.4;
            solid += is_solid(level, x, y + reach) || is_solid(level, x, y - reach) || is_solid(level, x, y);
            (*count)++;
        }
    }
    return solid;
}

START_TEST(arcade_gets_its_platforms)
{
    const cubby_level *level =
        correct_game("pythonarcade+arcade/arcade/resources/assets/tiled_maps/map2_level_1.json", "mostly-air",
                     "{'layer':'*','make':'empty'},{'layer':'Platforms','make':'solid'},"
                     "{'layer':'Coins','make':'sensor'},{'layer':'Don?t Touch','make':'sensor'}");
    uint32_t count = 0;
    ck_assert_uint_eq(count_solid_tiles(level, "Platforms", NULL, &count), 127 - 2); // two are drawn as thin walls
    ck_assert_uint_eq(count_solid_tiles(level, "Coins", NULL, &count), 0);
    ck_assert_uint_eq(count, 4);
}

START_TEST(sunny_land_gets_its_slopes)
{
    const cubby_level *level =
        correct_game("WispSnow+SunnyLand/assets/maps/level1.tmj", "slope-without-shape",
                     "{'property':'slope','value':'0_1','polygon':[[0,16],[16,0],[16,16]]},"
                     "{'property':'slope','value':'1_0','polygon':[[0,0],[16,16],[0,16]]},"
                     "{'property':'slope','value':'0_2','polygon':[[0,16],[16,8],[16,16]]},"
                     "{'property':'slope','value':'2_0','polygon':[[0,8],[16,16],[0,16]]},"
                     "{'property':'slope','value':'2_1','polygon':[[0,8],[16,0],[16,16],[0,16]]},"
                     "{'property':'slope','value':'1_2','polygon':[[0,0],[16,8],[16,16],[0,16]]},"
                     "{'property':'hazard','make':'sensor'}");
    uint32_t count = 0;
    const uint32_t solid = count_solid_tiles(level, "main", "slope", &count);
    ck_assert_uint_ge(count, 8);
    ck_assert_uint_eq(solid, count);
    ck_assert_uint_eq(count_solid_tiles(level, "main", "hazard", &count), 0);
}

START_TEST(kirby_can_leave)
{
    const cubby_level *level = correct_game("JSLegendDev+Kirby-like-ts/public/level-1.json", "doubtful-solid",
                                            "{'name':'exit','make':'goal'},{'name':'player','make':'spawn'}");
    ck_assert(!is_solid(level, 280, 264));
    ck_assert_double_gt(solid_area(level), 12000);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_map_matches, 0, MAP_GROUPS);
    tcase_add_test(tests, every_grid_matches);
    if (has_real_corpus()) {
        tcase_add_test(tests, worlds_hold_all_their_maps);
        tcase_add_test(tests, arcade_gets_its_platforms);
        tcase_add_test(tests, sunny_land_gets_its_slopes);
        tcase_add_test(tests, kirby_can_leave);
    }
}
