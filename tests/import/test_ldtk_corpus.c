// Real LDtk projects of every version, against counts and areas that another program worked out.
#include "tests/import/corpus_support.h"

enum {
    LEVEL_GROUPS = 10, // each test takes every tenth row
};

static double count_values(const cubby_level *level)
{
    double count = 0;
    cubby_layer layer;
    for (uint32_t index = 0; cubby_get_layer(level, index, &layer); index++) {
        const cubby_view all = {.minimum = {-INFINITY, -INFINITY}, .maximum = {INFINITY, INFINITY}};
        cubby_tile_cursor cursor = cubby_visit_tiles(level, index, &all);
        for (cubby_placed_tile tile; strcmp(layer.class_name, "IntGrid") == 0 && cubby_next_tile(&cursor, &tile);) {
            count++;
        }
    }
    return count;
}

static void check_level(const char *const *row)
{
    const bool has_world = strcmp(row[12], "-") != 0;
    const char *name = test_format("%s#%s%s%s", row[0], has_world ? row[12] : "", has_world ? "/" : "", row[1]);
    const cubby_level *level = open_result(cook_path(test_format("%s/%s", corpus_path("ldtk"), name)));
    const cubby_properties properties = cubby_get_properties(level, CUBBY_OWNER_LEVEL, 0);
    expect_near(name, "x", cubby_property_number(level, properties, "__worldX", -9), number(row[2]), 0);
    expect_near(name, "y", cubby_property_number(level, properties, "__worldY", -9), number(row[3]), 0);
    expect_near(name, "depth", cubby_property_number(level, properties, "__worldDepth", -9), number(row[13]), 0);
    expect_near(name, "width", cubby_get_level_info(level).maximum.x, number(row[4]), 0);
    expect_near(name, "height", cubby_get_level_info(level).maximum.y, number(row[5]), 0);
    expect_near(name, "entities", cubby_object_count(level), number(row[6]), 0);
    expect_near(name, "tiles", (double)cubby_get_map_info(level).tile_count, number(row[7]), 0);
    expect_near(name, "area", solid_area(level), number(row[8]), 0);
    expect_near(name, "values", count_values(level), number(row[10]), 0);
    if (strcmp(row[9], "-") != 0) {
        const cook_vec2 centroid = centroid_of_solids(level);
        expect_near(name, "the centroid's x", centroid.x, number(row[9]), 0.01);
        expect_near(name, "the centroid's y", centroid.y, number(strchr(row[9], ',') + 1), 0.01);
    }
}

START_TEST(every_level_matches)
{
    const table *rows = read_table("ldtk/expected.tsv");
    for (int i = _i; i < rows->row_count; i += LEVEL_GROUPS) {
        check_level(rows->cells[i]);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_level_matches, 0, LEVEL_GROUPS);
}
