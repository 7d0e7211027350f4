// Random steps through real levels: a million through the Tiled maps, a million through the brush maps, and more.
#include "tests/move/lifts.h"

#include <stdlib.h>

// The tab-separated field of a row.
static const char *field_of(const char *row, int index)
{
    for (; index > 0; index--) {
        row = strchr(row, '\t') + 1;
    }
    return test_format("%.*s", (int)strcspn(row, "\t\n"), row);
}

static world open_corpus_world(const char *relative, double tile)
{
    const cubby_cook_options options = {.no_path_tables = true};
    world w = open_world(open_result(keep_result(cubby_cook_file(corpus_path(relative), &options))), tile, 3);
    vary_filter(&w);
    w.filter.mask = 0;
    return w;
}

// The small levels of our own get a twentieth of the steps, and must show a twentieth of what is asked.
static int scaled(int count)
{
    return has_real_corpus() ? count : count / 20;
}

// Shares the steps among the maps that are partly solid.
START_TEST(a_mover_stays_out_of_the_solids_of_tiled_maps)
{
    const char *paths[256];
    int count = 0;
    const char *table = read_bytes(corpus_path("tiled/expected.tsv"), NULL);
    for (const char *row = strchr(table, '\n') + 1; *row != '\0' && count < 256; row = strchr(row, '\n') + 1) {
        if (strcmp(field_of(row, 1), "yes") == 0 && strtod(field_of(row, 6), NULL) > 10000) {
            paths[count++] = test_format("tiled/%s", field_of(row, 0));
        }
    }
    ck_assert_int_gt(count, scaled(10));
    int touches = 0;
    int rides = 0;
    int steps = 0;
    for (int i = 0; i < count; i++) {
        world w = open_corpus_world(paths[i], 16);
        touches += drive_at_random(&w, scaled(200000) / count + 1, 500);
        const lift_tally tally = drive_among_lifts(&w, scaled(1000000) / count + 1, 500);
        rides += tally.rides;
        steps += tally.steps;
    }
    ck_assert_int_gt(touches, scaled(40000));
    ck_assert_int_gt(rides, scaled(20000));
    ck_assert_int_gt(steps, scaled(500));
}
END_TEST

START_TEST(a_mover_stays_out_of_the_solids_of_descent_levels)
{
    static const char *const paths[] = {"descent/LibDescent/fusfrens.rdl", "descent/LibDescent/test.rl2"};
    world w = open_corpus_world(paths[_i], 10);
    ck_assert_int_gt(drive_at_random(&w, 100000, 100), 20000);
}
END_TEST

// Shares the steps among all the maps. A tile is the width of Quake's player.
START_TEST(a_mover_stays_out_of_the_solids_of_brush_maps)
{
    const char *paths[64];
    int count = 0;
    const char *table = read_bytes(corpus_path("brushes/expected.tsv"), NULL);
    for (const char *row = strchr(table, '\n') + 1; *row != '\0' && count < 64; row = strchr(row, '\n') + 1) {
        paths[count++] = test_format("brushes/%s", field_of(row, 0));
    }
    int rides = 0;
    int steps = 0;
    for (int i = _i; i < count; i += 4) {
        world w = open_corpus_world(paths[i], 32);
        const lift_tally tally = drive_among_lifts(&w, scaled(1000000) / count + 1, 200);
        rides += tally.rides;
        steps += tally.steps;
    }
    ck_assert_int_gt(rides, scaled(2000));
    ck_assert_int_gt(steps, scaled(100));
}
END_TEST

START_TEST(sweeps_through_a_brush_map_agree_with_brute_force)
{
    world w =
        open_corpus_world(has_real_corpus() ? "brushes/fzwoch+quake_map_source/e1m1.map" : "brushes/hall.map", 64);
    const obstacle_list walls = list_walls(&w);
    const double reach = has_real_corpus() ? 48 : 192; // our own hall is roomy
    int hits = 0;
    for (int i = 0; i < scaled(3000); i++) {
        const driven_mover driven = random_mover(&w);
        const cubby_vec3 from = driven.mover.position;
        const cubby_ray3 path = {from, random_offset(&w, from, reach, i % 3 == 0), driven.mover.cell};
        const cubby_hit3 hit = world_sweep(&w, path, driven.shape);
        require(!touches_any_by(walls, from, path.to, grown_shape(driven.shape, -1e-4), hit.fraction * (1 - 1e-6)),
                "sweep %d went through a wall", i);
        require(!hit.hit || touches_any(walls, hit.point, grown_shape(driven.shape, world_tolerance(&w))),
                "sweep %d stopped short", i);
        hits += hit.hit;
    }
    ck_assert_int_gt(hits, scaled(300));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_mover_stays_out_of_the_solids_of_tiled_maps);
    tcase_add_loop_test(tests, a_mover_stays_out_of_the_solids_of_brush_maps, 0, has_real_corpus() ? 4 : 1);
    tcase_add_test(tests, sweeps_through_a_brush_map_agree_with_brute_force);
    if (has_real_corpus()) {
        tcase_add_loop_test(tests, a_mover_stays_out_of_the_solids_of_descent_levels, 0, 2);
    }
}
