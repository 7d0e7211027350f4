// Real .map files of every dialect, against the counts of brushes/expected.tsv.
#include "cooker/import/brushes/file.h"
#include "cooker/import/import.h"
#include "tests/support/suite.h"

#include <stdio.h>

typedef struct expected_map {
    char path[300];
    size_t entities;
    size_t brushes;
    size_t solids;
    size_t patches;
    size_t degenerate;
    int has_start;
} expected_map;

enum {
    MAP_COUNT = 26,
};

static expected_map read_expected(int row)
{
    const char *line = read_bytes(corpus_path("brushes/expected.tsv"), NULL);
    for (int i = 0; i <= row; i++) {
        line = strchr(line, '\n') + 1;
    }
    expected_map map = {0};
    // NOLINTNEXTLINE(cert-err34-c)
    ck_assert(sscanf(line, "%299[^\t] %*s %zu %zu %zu %zu %zu %d", map.path, &map.entities, &map.brushes, &map.solids,
                     &map.patches, &map.degenerate, &map.has_start) == 7);
    return map;
}

static void count_job(cook_context *cook, void *argument)
{
    const expected_map *expected = argument;
    const cook_import import = cook_import_path(cook, corpus_path(test_format("brushes/%s", expected->path)));
    const map_file map = cook_map_parse(cook, &import.file);
    size_t patches = 0;
    for (size_t i = 0; i < map.brushes.count; i++) {
        patches += map.brushes.items[i].rows > 0;
    }
    size_t solids = 0;
    for (size_t i = 0; i < import.level->carving.bodies.count; i++) {
        const source_body_effect effect = import.level->carving.bodies.items[i].effect;
        solids += effect == SOURCE_BODY_ROCK || effect == SOURCE_BODY_SKY;
    }
    bool has_start = false;
    for (size_t i = 0; i < import.level->objects.count; i++) {
        has_start |= import.level->objects.items[i].roles == SOURCE_ROLE_SPAWN;
    }
    ck_assert_str_eq(test_format("%s: %zu entities, %zu brushes, %zu solids, %zu patches, start %d", expected->path,
                                 map.entities.count, map.brushes.count - patches, solids, patches, has_start),
                     test_format("%s: %zu entities, %zu brushes, %zu solids, %zu patches, start %d", expected->path,
                                 expected->entities, expected->brushes, expected->solids, expected->patches,
                                 expected->has_start));
}

START_TEST(the_counts_agree)
{
    expected_map map = read_expected(_i);
    const cubby_cook_result *result = keep_result(cook_run(NULL, count_job, &map));
    ck_assert_msg(result->status == CUBBY_COOK_OK, "%s: %s", map.path, result->diagnostics[0].message);
    ck_assert_int_eq(find_diagnostic(result, "degenerate-brush") != NULL, map.degenerate > 0);
}

void add_tests(TCase *tests)
{
    corpus_path("brushes");
    tcase_add_loop_test(tests, the_counts_agree, 0, MAP_COUNT);
}
