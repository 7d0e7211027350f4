// The published queries of eight benchmark maps, whose true shortest lengths are known.
#include "tests/support/travel.h"

#include <stdlib.h>

static const char *const maps[] = {"16room_000",   "AR0011SR", "AcrosstheCape", "Berlin_0_256",
                                   "battleground", "brc202d",  "den312d",       "maze512-4-0"};

START_TEST(published_queries_are_answered_with_and_without_tables)
{
    const char *map = has_real_corpus() ? maps[_i] : "court";
    const int count = count_corpus_rows(test_format("grids/%s.optimal.tsv", map));
    const cubby_cook_options options = {.all_path_tables = true};
    const char *source = corpus_path(test_format("grids/%s.tmj", map));
    traveller agent = new_traveller(open_result(keep_result(cubby_cook_file(source, &options))));
    char *text = strchr(read_bytes(corpus_path(test_format("grids/%s.optimal.tsv", map)), NULL), '\n');
    for (int query = 0; query < count && query < 200; query++) {
        double numbers[5];
        for (int i = 0; i < 5; i++) {
            numbers[i] = strtod(text, &text);
        }
        const cubby_vec2 from = {(float)numbers[0], (float)numbers[1]};
        const cubby_vec2 to = {(float)numbers[2], (float)numbers[3]};
        agent.options.flags = 0;
        agent.options.radius = 0;
        const cubby_path exact = travel2(&agent, from, to);
        ck_assert(exact.found && exact.exact);
        ck_assert_msg(fabs(exact.length / numbers[4] - 1) < 1e-5, "query %d: %f", query, exact.length);

        agent.options.flags = CUBBY_PATH_GENERAL;
        const cubby_path general = travel2(&agent, from, to);
        ck_assert(general.found && !general.exact && fabs(general.length / numbers[4] - 1) < 1e-5);

        // Every gap is at least a tile wide.
        agent.options.radius = query % 2 == 0 ? 4 : 7.8F;
        ck_assert(travel2(&agent, from, to).found);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, published_queries_are_answered_with_and_without_tables, 0,
                        has_real_corpus() ? COOK_LENGTH(maps) : 1);
}
