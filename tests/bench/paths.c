// Paths on tile maps, beside Detour. NAME.optimal.tsv beside a map gives its queries and their shortest lengths;
// without one they are random, and the exact planner gives the lengths.
#include "tests/bench/bench.h"

#include "cooker/base/numbers.h"
#include "tests/bench/detour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUERIES = 200,
    MOST_POINTS = 1 << 16,
};

typedef struct path_bench {
    bench_level map;
    detour_grid grid;
    detour_peer *peer;
    cubby_planner *planner;
    cubby_path_point2 *points;
    cubby_path_options options;
    size_t count;
    cubby_trip2 trips[MOST_QUERIES];
    float optimal[MOST_QUERIES];
    float lengths[MOST_QUERIES]; // -1 where no path was found
    float peer_lengths[MOST_QUERIES];
    size_t exact_count;
} path_bench;

static cubby_vec2 tile_center(const detour_grid *grid, int tile)
{
    const int row = tile / grid->columns;
    return (cubby_vec2){grid->origin.x + ((float)(tile % grid->columns) + 0.5F) * grid->cell_size,
                        grid->origin.y + ((float)row + 0.5F) * grid->cell_size};
}

static bool *sample_grid(path_bench *bench)
{
    const cubby_level *level = &bench->map.level;
    const cubby_level_info info = cubby_get_level_info(level);
    cubby_map map;
    const float tile = cubby_get_map(level, 0, &map) ? map.tile_size.x : 0;
    detour_grid *grid = &bench->grid;
    grid->cell_size = tile > 0 ? tile : 16;
    grid->origin = (cubby_vec2){info.minimum.x, info.minimum.y};
    grid->columns = (int)ceilf((info.maximum.x - info.minimum.x) / grid->cell_size);
    grid->rows = (int)ceilf((info.maximum.y - info.minimum.y) / grid->cell_size);
    bool *is_free = bench_allocate((size_t)grid->columns * (size_t)grid->rows + 1, sizeof *is_free);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        is_free[i] = !cubby_test_point2(level, tile_center(grid, i), CUBBY_NONE, NULL).solid;
    }
    grid->is_free = is_free;
    return is_free;
}

static void read_queries(path_bench *bench, const char *source)
{
    char line[4096];
    const char *dot = strrchr(source, '.');
    snprintf(line, sizeof line, "%.*s.optimal.tsv", dot != NULL ? (int)(dot - source) : 0, source);
    FILE *file = fopen(line, "r");
    while (file != NULL && bench->count < MOST_QUERIES && fgets(line, sizeof line, file) != NULL) {
        float numbers[5];
        char *text = line;
        for (int i = 0; i < 5; i++) {
            numbers[i] = strtof(text, &text);
        }
        bench->trips[bench->count] =
            (cubby_trip2){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, CUBBY_NONE, CUBBY_NONE};
        bench->optimal[bench->count] = numbers[4];
        bench->count += numbers[4] > 0;
    }
    if (file != NULL) {
        fclose(file);
    }
}

static void make_queries(path_bench *bench)
{
    const uint32_t tile_count = (uint32_t)(bench->grid.columns * bench->grid.rows);
    cook_random random = {1};
    for (int i = 0; i < 100 * MOST_QUERIES && bench->count < MOST_QUERIES && tile_count > 0; i++) {
        const cubby_vec2 from = tile_center(&bench->grid, (int)cook_random_below(&random, tile_count));
        const cubby_vec2 to = tile_center(&bench->grid, (int)cook_random_below(&random, tile_count));
        const cubby_trip2 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
        bench->trips[bench->count] = trip;
        bench->optimal[bench->count] = cubby_find_path2(&bench->map.level, bench->planner, &trip, NULL, NULL, 0).length;
        bench->count += bench->optimal[bench->count] > 0;
    }
}

static void run_ours(void *state)
{
    path_bench *bench = state;
    bench->exact_count = 0;
    for (size_t i = 0; i < bench->count; i++) {
        const cubby_path path = cubby_find_path2(&bench->map.level, bench->planner, &bench->trips[i], &bench->options,
                                                 bench->points, MOST_POINTS);
        bench->lengths[i] = path.found ? path.length : -1;
        bench->exact_count += path.exact;
    }
}

#ifdef BENCH_HAS_DETOUR
static void run_detour(void *state)
{
    path_bench *bench = state;
    for (size_t i = 0; i < bench->count; i++) {
        bench->peer_lengths[i] = detour_find_path(bench->peer, bench->trips[i].from, bench->trips[i].to);
    }
}
#endif

static double mean_over_optimum(const path_bench *bench, const float *lengths)
{
    double total = 0;
    size_t count = 0;
    for (size_t i = 0; i < bench->count; i++) {
        total += lengths[i] > 0 ? lengths[i] / bench->optimal[i] : 0;
        count += lengths[i] > 0;
    }
    return count > 0 ? total / (double)count : 0;
}

// The bytes of the sections whose kinds are in a range; see formats/.
static double section_bytes(const cubby_level *level, uint32_t first, uint32_t last)
{
    double total = 0;
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section); i++) {
        total += section.kind >= first && section.kind <= last ? (double)section.size : 0;
    }
    return total;
}

static void run_case(const bench_run *run, path_bench *bench, bool is_exact)
{
    const cubby_level *level = &bench->map.level;
    bench_row row = {.level = bench->map.name, .case_name = is_exact ? "exact" : "general"};
    if (!bench_wants(run, row.case_name)) {
        return;
    }
    // The optimum is that of a point, so lengths are compared at a radius of 0.
    bench->options = (cubby_path_options){.flags = is_exact ? 0 : CUBBY_PATH_GENERAL};
    run_ours(bench);
    const double ratio = mean_over_optimum(bench, bench->lengths);
    bench->options.radius = is_exact ? 0 : bench->grid.cell_size / 4;
    bench_task tasks[2] = {{run_ours, bench, 0}, {NULL, bench, 0}};
    double peer_bytes = 0;
    double peer_misses = 0;
#ifdef BENCH_HAS_DETOUR
    tasks[1].work = run_detour;
    peer_bytes = bench->peer != NULL ? (double)detour_bytes(bench->peer) : 0;
#endif
    bench_time(run, tasks, bench->peer != NULL ? 2 : 1, bench->count, false);
    for (size_t i = 0; i < bench->count; i++) {
        const double error = (double)bench->lengths[i] / bench->optimal[i] - 1;
        peer_misses += bench->peer != NULL && bench->peer_lengths[i] < 0;
        row.mismatches += error < -1e-5 || (is_exact && error > 1e-5);
    }
    row.peer = bench->peer != NULL ? "detour" : "none";
    row.ours_ns = tasks[0].nanoseconds;
    row.peer_ns = tasks[1].nanoseconds;
    row.figures[0] = (bench_figure){"length_over_optimum", ratio};
    row.figures[1] = (bench_figure){"peer_length_over_optimum", mean_over_optimum(bench, bench->peer_lengths)};
    row.figures[2] = (bench_figure){"bytes", section_bytes(level, 10, 19) + section_bytes(level, 80, 99)};
    row.figures[3] = (bench_figure){"peer_bytes", peer_bytes};
    row.figures[4] = is_exact ? (bench_figure){"path_table_bytes", section_bytes(level, 100, 114)}
                              : (bench_figure){"length_with_radius", mean_over_optimum(bench, bench->lengths)};
    row.figures[5] = (bench_figure){"peer_not_found", peer_misses};
    row.figures[6] =
        (bench_figure){is_exact ? "answered_exactly" : NULL, (double)bench->exact_count / (double)bench->count};
    bench_report(run, &row);
}

static void run_map(const bench_run *run, path_bench *bench, const char *source)
{
    const size_t size = cubby_planner_size(&bench->map.level);
    bench->planner = cubby_planner_init(&bench->map.level, bench_allocate(size, 1), size);
    bench->points = bench_allocate(MOST_POINTS, sizeof *bench->points);
    bool *is_free = sample_grid(bench);
    read_queries(bench, source);
    if (bench->count == 0) {
        make_queries(bench);
    }
#ifdef BENCH_HAS_DETOUR
    bench->peer = detour_build(&bench->grid);
#endif
    if (bench->count > 0) {
        run_case(run, bench, true);
        run_case(run, bench, false);
    }
#ifdef BENCH_HAS_DETOUR
    detour_free(bench->peer);
#endif
    free(is_free);
    free(bench->points);
    free(bench->planner);
}

void bench_paths(bench_run *run)
{
    const cubby_cook_options options = {.no_path_tables = !bench_wants(run, "exact")};
    for (size_t i = 0; i < run->source_count; i++) {
        path_bench *bench = bench_allocate(1, sizeof *bench);
        if (bench_open(run, run->sources[i], &options, &bench->map)) {
            if (cubby_get_level_info(&bench->map.level).dimensions == 2) {
                run_map(run, bench, run->sources[i]);
            }
            bench_close(&bench->map);
        }
        free(bench);
    }
}
