// Real Descent levels, against figures that an independent script took from them.
#include "tests/cubs/levels.h"

#include <stdlib.h>

// The start of a row of the table, counted from 0 below its heading, or NULL past the last.
static const char *find_row(int row)
{
    const char *line = read_bytes(corpus_path("descent/expected.tsv"), NULL);
    for (int i = 0; line != NULL && i <= row; i++) {
        line = strchr(line, '\n');
        line = line != NULL && line[1] != '\0' ? line + 1 : NULL;
    }
    return line;
}

static const char *path_of_row(const char *row)
{
    return test_format("%s/%.*s", corpus_path("descent"), (int)strcspn(row, "\t"), row);
}

static void assert_row_holds(const char *row)
{
    const cubby_level *level = cook_and_open(path_of_row(row));
    const cubby_space_info3 info = cubby_get_space_info3(level);
    uint32_t doors = 0;
    cubby_gate gate;
    for (uint32_t index = 0; cubby_get_gate(level, index, &gate); index++) {
        doors += strncmp(gate.name, "door_", 5) == 0;
    }
    char *next = strchr(row, '\t');
    const uint32_t counts[] = {info.source_vertex_count, info.cub_count, info.link_count, info.component_count, doors};
    for (size_t column = 0; column < COOK_LENGTH(counts); column++) {
        ck_assert_uint_eq(counts[column], strtoul(next, &next, 10));
    }
    const double volume = strtod(next, NULL);
    ck_assert_double_eq_tol(info.volume, volume, volume * 0.005);
}

START_TEST(the_counts_and_volume_hold)
{
    ck_assert_ptr_nonnull(find_row(0));
    for (int row = 0; find_row(row) != NULL; row++) {
        assert_row_holds(find_row(row));
    }
}
END_TEST

START_TEST(exported_and_cooked_again_it_answers_the_same)
{
    for (int row = 0; find_row(row) != NULL; row++) {
        assert_round_trip(path_of_row(find_row(row)), _i, 5000);
    }
}
END_TEST

START_TEST(d2x_xl_is_refused_by_name)
{
    expect_error(corpus_path("descent/LibDescent/d2x-xl.hog"), "d2x-xl-level", "D2X-XL");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_counts_and_volume_hold);
    tcase_add_loop_test(tests, exported_and_cooked_again_it_answers_the_same, 0, EXPORT_ROUTES);
    if (has_real_corpus()) {
        tcase_add_test(tests, d2x_xl_is_refused_by_name);
    }
}
