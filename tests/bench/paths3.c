// Paths in 3D levels, with every gate open and no links or costs: flyers alone, and walkers beside Detour on the trips
// that both planners complete. Each trip is timed by itself, so that the rows can give percentiles: once on a
// new planner, which draws its chart as it goes, and then again.
#include "tests/bench/bench.h"
#include "tests/bench/recast.h"

#include "cooker/base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIPS = 200,
    MOST_TRIES = 40 * TRIPS,
    MOST_POINTS = 4096,
};

typedef struct trip_bench {
    const cubby_level *level;
    cubby_planner *planner;
    cubby_path_options options;
    recast_peer *peer;
    cubby_trip3 trips[TRIPS];
    const cubby_trip3 *current;
    size_t count;
    cubby_path_point3 points[MOST_POINTS];
    cubby_path path;
    double peer_length;
} trip_bench;

static void plan_ours(void *state)
{
    trip_bench *bench = state;
    bench->path =
        cubby_find_path3(bench->level, bench->planner, bench->current, &bench->options, bench->points, MOST_POINTS);
}

static void plan_peer(void *state)
{
    trip_bench *bench = state;
    bench->peer_length = 0;
#ifdef BENCH_HAS_DETOUR
    bench->peer_length =
        bench->peer != NULL ? recast_find_path(bench->peer, bench->current->from, bench->current->to) : 0;
#endif
}

static void build_peer(void *state)
{
    trip_bench *bench = state;
    bench->peer = NULL;
#ifdef BENCH_HAS_DETOUR
    bench->peer = bench->options.agent == CUBBY_AGENT_GROUND ? recast_build(bench->level, &bench->options) : NULL;
#endif
}

static double time_once(const bench_run *run, void (*work)(void *), trip_bench *bench)
{
    bench_run once = *run;
    bench_task task = {work, bench, 0};
    once.rounds = 1;
    bench_time(&once, &task, 1, 1, false);
    return task.nanoseconds;
}

// Where the agent stands or floats at the middle of a random cell.
static bool find_random_end(trip_bench *bench, cook_random *random, cubby_vec3 *point, uint32_t *cell)
{
    cubby_cell3 record;
    *cell = cook_random_below(random, cubby_get_level_info(bench->level).cell_count);
    cubby_get_cell3(bench->level, *cell, NULL, &record);
    const cubby_trip3 trip = {record.center, record.center, *cell, *cell};
    bench->current = &trip;
    plan_ours(bench);
    bench->current = NULL;
    *point = bench->points[0].position;
    *cell = bench->path.cell;
    return bench->path.found;
}

static void choose_trips(trip_bench *bench)
{
    cook_random random = {1};
    bench->count = 0;
    for (int i = 0; i < MOST_TRIES && bench->count < TRIPS; i++) {
        cubby_trip3 *trip = &bench->trips[bench->count];
        if (find_random_end(bench, &random, &trip->from, &trip->from_cell) &&
            find_random_end(bench, &random, &trip->to, &trip->to_cell)) {
            bench->current = trip;
            plan_peer(bench);
            bench->count +=
                bench->peer_length >= 0 && cubby_is_reachable3(bench->level, bench->planner, trip, &bench->options);
        }
    }
}

// As seen from above for a walker, since that is what Detour's points give.
static double measure_path(const trip_bench *bench)
{
    const triple up = triple_from3(cubby_get_level_info(bench->level).up);
    double length = 0;
    for (uint32_t i = 1; i < bench->path.point_count && i < MOST_POINTS; i++) {
        const triple leg =
            triple_subtract(triple_from3(bench->points[i].position), triple_from3(bench->points[i - 1].position));
        length += triple_length(triple_across(leg, up));
    }
    return length;
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

// The floors and the landmarks, as they are stored.
static double cooked_bytes(const cubby_level *level)
{
    double total = 0;
    cubby_section_info section;
    for (uint32_t i = 0; cubby_get_section(level, i, &section); i++) {
        total += section.kind >= 151 && section.kind <= 162 ? (double)section.stored_size : 0;
    }
    return total;
}

// Takes every trip once, on a planner that knows nothing yet. Sorts their times, and returns the mean.
static double time_first_trips(const bench_run *run, trip_bench *bench, double *times)
{
    double mean = 0;
    for (uint32_t round = 0; round < run->rounds; round++) {
        cubby_planner_init(bench->level, bench->planner, cubby_planner_size(bench->level));
        mean = 0;
        for (size_t i = 0; i < bench->count; i++) {
            bench->current = &bench->trips[i];
            const double time = time_once(run, plan_ours, bench);
            times[i] = round == 0 || time < times[i] ? time : times[i];
            mean += times[i] / (double)bench->count;
        }
    }
    qsort(times, bench->count, sizeof(double), compare_times);
    return mean;
}

static void time_trips(const bench_run *run, trip_bench *bench, bench_row *row)
{
    double times[2][TRIPS];
    double ratio = 0;
    row->figures[2] = (bench_figure){"first_mean_ns", time_first_trips(run, bench, times[0])};
    row->figures[3] = (bench_figure){"first_p99_ns", times[0][bench->count * 99 / 100]};
    for (size_t i = 0; i < bench->count; i++) {
        bench_task tasks[2] = {{plan_ours, bench, 0}, {plan_peer, bench, 0}};
        bench->current = &bench->trips[i];
        bench_time(run, tasks, 2, 1, false);
        times[0][i] = tasks[0].nanoseconds;
        times[1][i] = bench->peer != NULL ? tasks[1].nanoseconds : 0;
        row->ours_ns += times[0][i] / (double)bench->count;
        row->peer_ns += times[1][i] / (double)bench->count;
        row->mismatches += !bench->path.found;
        ratio += bench->peer_length > 0 ? measure_path(bench) / bench->peer_length : 1;
    }
    qsort(times[0], bench->count, sizeof(double), compare_times);
    qsort(times[1], bench->count, sizeof(double), compare_times);
    row->figures[0] = (bench_figure){"median_ns", times[0][bench->count / 2]};
    row->figures[1] = (bench_figure){"p99_ns", times[0][bench->count * 99 / 100]};
    if (bench->peer != NULL) {
        row->figures[3] = (bench_figure){"peer_p99_ns", times[1][bench->count * 99 / 100]};
        row->figures[4] = (bench_figure){"length_over_peer", ratio / (double)bench->count};
    }
}

static void run_case(const bench_run *run, trip_bench *bench, const char *level, const char *name)
{
    if (!bench_wants(run, name)) {
        return;
    }
    const double build_time = time_once(run, build_peer, bench);
    bench_row row = {.level = level, .case_name = name, .peer = bench->peer != NULL ? "detour" : "none"};
    choose_trips(bench);

    double peer_bytes = 0;
    if (bench->count > 0) {
        time_trips(run, bench, &row);
    }
#ifdef BENCH_HAS_DETOUR
    peer_bytes = bench->peer != NULL ? (double)recast_bytes(bench->peer) : 0;
    recast_free(bench->peer);
#endif
    row.figures[5] = (bench_figure){"peer_build_ms", build_time / 1e6};
    row.figures[6] = (bench_figure){"cooked_bytes", cooked_bytes(bench->level)};
    row.figures[7] = (bench_figure){"peer_bytes", peer_bytes};
    if (bench->count > 0) {
        bench_report(run, &row);
    }
}

// The agent is Quake's player where +z is up, and otherwise a person, in metres or in Descent's units.
static void run_level(const bench_run *run, const bench_level *map, bool is_descent)
{
    const cubby_level_info info = cubby_get_level_info(&map->level);
    const size_t planner_size = cubby_planner_size(&map->level);
    const size_t gates_size = cubby_gates_size(&map->level);
    const float scale = info.up.z == 1 ? 32 : (is_descent ? 4 : 1);
    trip_bench *bench = bench_allocate(1, sizeof *bench);
    cubby_gates *gates = cubby_gates_init(&map->level, bench_allocate(gates_size, 1), gates_size);
    for (uint32_t gate = 0; gate < info.gate_count; gate++) {
        cubby_gates_set(&map->level, gates, gate, true);
    }
    bench->level = &map->level;
    bench->planner = cubby_planner_init(&map->level, bench_allocate(planner_size, 1), planner_size);
    bench->options =
        (cubby_path_options){.filter.gates = gates, .flags = CUBBY_PATH_IGNORE_COSTS, .ignored_link_kinds = UINT64_MAX};
    run_case(run, bench, map->name, "point");
    bench->options.radius = 0.5F * scale;
    run_case(run, bench, map->name, "ball");
    bench->options.agent = CUBBY_AGENT_GROUND;
    bench->options.height = 1.75F * scale;
    bench->options.step_height = 0.5625F * scale;
    run_case(run, bench, map->name, "walker");
    free(bench->planner);
    free(gates);
    free(bench);
}

void bench_paths3(bench_run *run)
{
    for (size_t i = 0; i < run->source_count; i++) {
        bench_level map;
        if (bench_open(run, run->sources[i], NULL, &map)) {
            if (cubby_get_level_info(&map.level).dimensions == 3) {
                run_level(run, &map,
                          strstr(run->sources[i], ".rdl") != NULL || strstr(run->sources[i], ".rl2") != NULL);
            }
            bench_close(&map);
        }
    }
}
