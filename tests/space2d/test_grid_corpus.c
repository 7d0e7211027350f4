#include "tests/support/suite.h"

#include <stdlib.h>

START_TEST(a_grid_has_its_area_and_the_fewest_boxes)
{
    char *row = read_bytes(corpus_path("grids/expected.tsv"), NULL);
    for (int skipped = 0; skipped <= _i; skipped++) {
        row = strchr(row, '\n') + 1;
    }
    char *field = strchr(row, '\t');
    const char *path = corpus_path(test_format("grids/%.*s", (int)(field - row), row));
    enum {
        TILES,
        AREA,
        GREEDY_BOXES,
        FEWEST_BOXES,
        OUTLINE_SEGMENTS,
        COLUMN_COUNT
    };
    unsigned long expected[COLUMN_COUNT];
    for (int column = 0; column < COLUMN_COUNT; column++) {
        expected[column] = strtoul(field, &field, 10);
    }
    const cubby_level *level =
        open_result(keep_result(cubby_cook_file(path, &(cubby_cook_options){.no_path_tables = true})));
    ck_assert(cubby_get_space_info2(level).solid_area == (double)expected[AREA]);
    ck_assert_uint_eq(cubby_get_collider_info(level).box_count, expected[FEWEST_BOXES]);
    ck_assert_uint_eq(cubby_get_collider_info(level).polygon_count, 0);
    unsigned long segment_count = 0;
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        segment_count += chain.point_count;
    }
    ck_assert_uint_eq(segment_count, expected[OUTLINE_SEGMENTS]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_grid_has_its_area_and_the_fewest_boxes, 0, count_corpus_rows("grids/expected.tsv"));
}
