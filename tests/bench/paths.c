// Paths on tile maps, beside Detour. NAME.optimal.tsv beside a map gives its queries and their shortest lengths;
// without one they are random, and a point's path gives the lengths.
#include "tests/bench/bench.h"

#include "cooker/base/context.h"
#include "cooker/base/numbers.h"
#include "tests/bench/detour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUERIES = 200,
    MOST_POINTS = 1 << 16,
};

typedef struct path_case {
    const char *name;
    uint32_t flags;
    float radius;  // in tiles
    bool is_fresh; // each trip makes its planner anew, and that is timed too
} path_case;

static const path_case path_cases[] = {
    {"tables", 0, 0, false},     {"point", CUBBY_PATH_GENERAL, 0, false}, {"point-fresh", CUBBY_PATH_GENERAL, 0, true},
    {"radius", 0, 0.25F, false}, {"radius-wide", 0, 0.45F, false},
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
    const path_case *current;
    size_t exact_count;
    size_t index; // of the trip that is being timed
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
    if (bench->current->is_fresh) {
        cubby_planner_init(&bench->map.level, bench->planner, cubby_planner_size(&bench->map.level));
    }
    const cubby_path path = cubby_find_path2(&bench->map.level, bench->planner, &bench->trips[bench->index],
                                             &bench->options, bench->points, MOST_POINTS);
    bench->lengths[bench->index] = path.found ? path.length : -1;
    bench->exact_count += path.exact;
}

static void run_detour(void *state)
{
    path_bench *bench = state;
    bench->peer_lengths[bench->index] = 0;
#ifdef BENCH_HAS_DETOUR
    const cubby_trip2 *trip = &bench->trips[bench->index];
    bench->peer_lengths[bench->index] = bench->peer != NULL ? detour_find_path(bench->peer, trip->from, trip->to) : 0;
#endif
}

static void run_nothing(void *state)
{
    (void)state;
}

typedef struct path_times {
    double mean; // of whole passes, which do not read the clock between trips
    double median;
    double slow; // the 99th percentile
} path_times;

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

static path_times sum_up(double *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    return (path_times){0, times[count / 2], times[count * 99 / 100]};
}

static void run_all_ours(void *state)
{
    path_bench *bench = state;
    bench->exact_count = 0;
    for (bench->index = 0; bench->index < bench->count; bench->index++) {
        run_ours(bench);
    }
}

static void run_all_detour(void *state)
{
    path_bench *bench = state;
    for (bench->index = 0; bench->index < bench->count; bench->index++) {
        run_detour(bench);
    }
}

// Each trip has its best time of all the rounds, less the clock's own. A round takes one planner through all the trips
// and then the other, so that no trip runs twice in a row.
static void time_trips(const bench_run *run, path_bench *bench, path_times results[2])
{
    bench_run once = *run;
    once.rounds = 1;
    bench_task tasks[3] = {{run_ours, bench, 0}, {run_detour, bench, 0}, {run_nothing, bench, 0}};
    double times[2][MOST_QUERIES];
    bench_run many = *run;
    many.rounds = 100;
    bench_time(&many, &tasks[2], 1, 1, false);
    for (uint32_t round = 0; round < run->rounds; round++) {
        for (int side = 0; side < 2; side++) {
            for (bench->index = 0; bench->index < bench->count; bench->index++) {
                bench_time(&once, &tasks[side], 1, 1, false);
                const double time = fmax(tasks[side].nanoseconds - tasks[2].nanoseconds, 0);
                times[side][bench->index] = round == 0 ? time : fmin(time, times[side][bench->index]);
            }
        }
    }
    bench_task passes[2] = {{run_all_ours, bench, 0}, {run_all_detour, bench, 0}};
    bench_time(run, passes, 2, bench->count, false);
    for (int side = 0; side < 2; side++) {
        results[side] = sum_up(times[side], bench->count);
        results[side].mean = passes[side].nanoseconds;
    }
}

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

static void run_case(const bench_run *run, path_bench *bench, const path_case *current)
{
    const cubby_level *level = &bench->map.level;
    bench_row row = {
        .level = bench->map.name, .case_name = current->name, .peer = bench->peer != NULL ? "detour" : "none"};
    const bool is_by_tables = current == path_cases;
    if (!bench_wants(run, row.case_name)) {
        return;
    }
    bench->current = current;
    bench->options = (cubby_path_options){.flags = current->flags, .radius = current->radius * bench->grid.cell_size};
    path_times times[2];
    time_trips(run, bench, times);
    // The optimum is that of a point.
    for (size_t i = 0; i < bench->count; i++) {
        const double error = (double)bench->lengths[i] / bench->optimal[i] - 1;
        row.mismatches += error < -1e-5 || (current->radius == 0 && error > 1e-5);
    }
    row.mismatches += is_by_tables ? bench->count - bench->exact_count : 0;
    double peer_bytes = 0;
#ifdef BENCH_HAS_DETOUR
    peer_bytes = bench->peer != NULL ? (double)detour_bytes(bench->peer) : 0;
#endif
    row.ours_ns = times[0].mean;
    row.peer_ns = times[1].mean;
    row.figures[0] = (bench_figure){"median_ns", times[0].median};
    row.figures[1] = (bench_figure){"p99_ns", times[0].slow};
    row.figures[2] = (bench_figure){"peer_median_ns", times[1].median};
    row.figures[3] = (bench_figure){"peer_p99_ns", times[1].slow};
    row.figures[4] = (bench_figure){"length_over_optimum", mean_over_optimum(bench, bench->lengths)};
    row.figures[5] = (bench_figure){"peer_length_over_optimum", mean_over_optimum(bench, bench->peer_lengths)};
    row.figures[6] = is_by_tables
                         ? (bench_figure){"path_table_bytes", section_bytes(level, 100, 114)}
                         : (bench_figure){"bytes", section_bytes(level, 10, 19) + section_bytes(level, 80, 99)};
    row.figures[7] = (bench_figure){"peer_bytes", peer_bytes};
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
    for (size_t i = 0; i < COOK_LENGTH(path_cases) && bench->count > 0; i++) {
        run_case(run, bench, &path_cases[i]);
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
    const cubby_cook_options options = {.no_path_tables = !bench_wants(run, "tables"), .all_path_tables = true};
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
