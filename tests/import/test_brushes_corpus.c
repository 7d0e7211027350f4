// Real .map files of every dialect, against counts and rays that another program worked out.
#include "cooker/import/brushes/file.h"
#include "cooker/import/import.h"
#include "tests/import/corpus_support.h"
#include "tests/import/scene_support.h"

enum {
    MAP_GROUPS = 13, // each test takes every thirteenth row
};

static void count_job(cook_context *cook, void *argument)
{
    const char *const *row = *(const char *const **)argument;
    const cook_import import = cook_import_path(cook, corpus_path(test_format("brushes/%s", row[0])));
    const map_file map = cook_map_parse(cook, &import.file);
    double patches = 0;
    for (size_t i = 0; i < map.brushes.count; i++) {
        patches += map.brushes.items[i].rows > 0;
    }
    double solids = 0;
    for (size_t i = 0; i < import.level->carving.bodies.count; i++) {
        const source_body *body = &import.level->carving.bodies.items[i];
        solids += body->effect == SOURCE_BODY_ROCK || body->effect == SOURCE_BODY_SKY ||
                  (body->effect == SOURCE_BODY_GATE && body->material == 0);
    }
    bool has_start = false;
    for (size_t i = 0; i < import.level->objects.count; i++) {
        has_start |= import.level->objects.items[i].roles == SOURCE_ROLE_SPAWN;
    }
    expect_near(row[0], "entities", (double)map.entities.count, number(row[2]), 0);
    expect_near(row[0], "brushes", (double)map.brushes.count - patches, number(row[3]), 0);
    expect_near(row[0], "solids", solids, number(row[4]), 0);
    expect_near(row[0], "patches", patches, number(row[5]), 0);
    expect_near(row[0], "start", has_start, number(row[7]), 0);
}

static cubby_vec3 point_at(const char *const *cells)
{
    return (cubby_vec3){(float)number(cells[0]), (float)number(cells[1]), (float)number(cells[2])};
}

static void check_rays(const char *path)
{
    const cubby_level *level = open_result(cook_path(corpus_path(test_format("brushes/%s", path))));
    const table *rays = read_table(test_format("brushes/%s.rays.tsv", path));
    for (int i = 0; i < rays->row_count; i++) {
        const char *const *ray = rays->cells[i];
        const cubby_hit3 hit = cast(level, point_at(ray), point_at(ray + 3), "wall");
        const double length = triple_distance(triple_from3(point_at(ray)), triple_from3(point_at(ray + 3)));
        ck_assert_msg(hit.hit == (strcmp(ray[7], "solid") == 0) && !hit.start_solid, "%s: ray %d should meet %s", path,
                      i, ray[7]);
        if (hit.hit) {
            expect_near(path, test_format("ray %d", i), hit.fraction * length, number(ray[6]) * length, 0.25);
        }
    }
}

START_TEST(every_map_matches)
{
    const table *rows = read_table("brushes/expected.tsv");
    for (int i = _i; i < rows->row_count; i += MAP_GROUPS) {
        const char *const *row = rows->cells[i];
        const cubby_cook_result *result = keep_result(cook_run(NULL, count_job, (void *)&row));
        ck_assert_msg(result->status == CUBBY_COOK_OK, "%s: %s", row[0], result->diagnostics[0].message);
        ck_assert_int_eq(find_diagnostic(result, "degenerate-brush") != NULL, number(row[6]) > 0);
        check_rays(row[0]);
    }
}

START_TEST(quake_levels_are_played_to_their_exit)
{
    static const char *const maps[] = {"fzwoch+quake_map_source/e1m2.map",
                                       "pnahratow+LibreQuake/lq1/maps/src/e0/lq_e0m1.map"};
    const command_result played = run_cubby(NULL, "check --strict '%s/%s' 2>&1", corpus_path("brushes"), maps[_i]);
    ck_assert_msg(played.status == 0, "%.1500s", played.output);
    assert_contains(played.output, "reaches 1 of 1 goal");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_map_matches, 0, MAP_GROUPS);
    if (has_real_corpus()) {
        tcase_add_loop_test(tests, quake_levels_are_played_to_their_exit, 0, 2);
    }
}
