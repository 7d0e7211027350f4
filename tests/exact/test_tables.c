// The path tables against Dijkstra's algorithm on the whole visibility graph of the source.
#include "runtime/path/table/exact.h"
#include "tests/support/suite.h"

enum {
    TILES = 11,
    SHAPES = 9,
    ENDS = 30,
    MOST_NODES = 4 * (TILES + 1) * (TILES + 1) + ENDS,
};

typedef struct reference {
    const cubby_level *level;
    cubby_vec2 nodes[MOST_NODES]; // the ends first
    size_t count;
    double distances[MOST_NODES][MOST_NODES];
} reference;

static void add_node(reference *graph, double x, double y)
{
    const cubby_vec2 point = {(float)x, (float)y};
    const cubby_point_info info = cubby_test_point2(graph->level, point, CUBBY_NONE, NULL);
    if (!info.solid && !info.outside && graph->count < MOST_NODES) {
        graph->nodes[graph->count++] = point;
    }
}

// The nodes stand a hair off the vertices, so that no tie is left for the reference to decide.
static void add_nodes_around(reference *graph, double x, double y, int count)
{
    for (int step = 0; step < count; step++) {
        const cook_vec2 away = cook_direction(44 + 360.0 * step / count);
        add_node(graph, x + 0.004 * away.x, y + 0.004 * away.y);
    }
}

static reference *start_reference(const cubby_geometry2 *geometry, cook_random *random)
{
    reference *graph = test_allocate(1, sizeof *graph);
    graph->level =
        open_result(keep_result(cubby_cook_geometry2(geometry, &(cubby_cook_options){.all_path_tables = true})));
    while (graph->count < ENDS) {
        const bool is_tile_center = graph->count % 2 == 0 && geometry->shape_count == 0;
        const double x =
            is_tile_center ? cook_random_below(random, TILES) + 0.5 : cook_random_between(random, 0, TILES);
        const double y =
            is_tile_center ? cook_random_below(random, TILES) + 0.5 : cook_random_between(random, 0, TILES);
        add_node(graph, 16 * x, 16 * y);
    }
    return graph;
}

static void find_distances(const reference *graph, size_t start, double *distances)
{
    bool is_done[MOST_NODES] = {0};
    for (size_t node = 0; node < graph->count; node++) {
        distances[node] = node == start ? 0 : INFINITY;
    }
    for (size_t next = start; next != SIZE_MAX;) {
        const size_t from = next;
        is_done[from] = true;
        next = SIZE_MAX;
        for (size_t node = 0; node < graph->count; node++) {
            const double offer = distances[from] + graph->distances[from][node];
            distances[node] = offer < distances[node] ? offer : distances[node];
            next = !is_done[node] && (next == SIZE_MAX || distances[node] < distances[next]) ? node : next;
        }
    }
}

static double measure_path(const cubby_level *level, const exact_path *path)
{
    double length = path->outcome == EXACT_FOUND ? 0 : INFINITY;
    for (uint32_t index = 1; index < path->point_count; index++) {
        const cubby_ray2 leg = {path->points[index - 1], path->points[index], CUBBY_NONE};
        ck_assert(cubby_line_of_sight2(level, &leg, NULL));
        length += hypot((double)leg.to.x - leg.from.x, leg.to.y - leg.from.y);
    }
    return length;
}

static void compare_with_reference(reference *graph)
{
    const cubby_level *level = graph->level;
    for (size_t from = 0; from < graph->count; from++) {
        for (size_t to = 0; to < from; to++) {
            const cubby_ray2 leg = {graph->nodes[from], graph->nodes[to], CUBBY_NONE};
            const double length = hypot((double)leg.to.x - leg.from.x, leg.to.y - leg.from.y);
            graph->distances[from][to] = cubby_line_of_sight2(level, &leg, NULL) ? length : INFINITY;
            graph->distances[to][from] = graph->distances[from][to];
        }
    }
    void *scratch = test_allocate(cubbyi_exact_scratch_size(level), 1);
    cubbyi_exact_init(level, scratch);
    for (size_t from = 0; from < ENDS; from++) {
        double distances[MOST_NODES];
        find_distances(graph, from, distances);
        for (size_t to = 0; to < ENDS; to++) {
            cubby_trip2 trip = {graph->nodes[from], graph->nodes[to], CUBBY_NONE, CUBBY_NONE};
            trip.from_cell = cubby_test_point2(level, trip.from, CUBBY_NONE, NULL).cell;
            trip.to_cell = cubby_test_point2(level, trip.to, CUBBY_NONE, NULL).cell;
            const exact_path path = cubbyi_find_exact_path(level, scratch, &trip);
            const double length = measure_path(level, &path);
            if (path.outcome == EXACT_DECLINED || (length != distances[to] && !(fabs(length - distances[to]) < 0.1))) {
                ck_abort_msg("path %g %g %g %g is %g and not %g", trip.from.x, trip.from.y, trip.to.x, trip.to.y,
                             length, distances[to]);
            }
        }
    }
}

START_TEST(paths_among_tiles_are_shortest)
{
    cook_random random = {(uint64_t)_i};
    uint8_t tiles[TILES * TILES];
    for (size_t index = 0; index < sizeof tiles; index++) {
        tiles[index] = cook_random_below(&random, 100) < 4 * (uint32_t)_i;
    }
    reference *graph = start_reference(&(cubby_geometry2){.grid = {tiles, TILES, TILES}}, &random);
    for (int row = 0; row <= TILES; row++) {
        for (int column = 0; column <= TILES; column++) {
            add_nodes_around(graph, 16 * column, 16 * row, 4);
        }
    }
    compare_with_reference(graph);
}
END_TEST

// Thin walls on a lattice, which meet, cross and overlap, and ponds, which add vertices that are not corners.
START_TEST(paths_among_thin_walls_are_shortest)
{
    cook_random random = {(uint64_t)_i + 50};
    cubby_vec2 points[SHAPES][4];
    cubby_cook_shape shapes[SHAPES];
    for (size_t index = 0; index < SHAPES; index++) {
        cubby_vec2 point = {48 + 16 * (float)cook_random_below(&random, 6), 0};
        point.y = 48 + 16 * (float)cook_random_below(&random, 6);
        for (size_t step = 0; step < 4; step++) {
            points[index][step] = point;
            const uint32_t way = cook_random_below(&random, 8);
            point.x += (float)(16 * round(cook_direction(45.0 * way).x));
            point.y += (float)(16 * round(cook_direction(45.0 * way).y));
        }
        shapes[index] =
            (cubby_cook_shape){index < 2 ? CUBBY_SHAPE_POLYGON : CUBBY_SHAPE_POLYLINE, index < 2, points[index], 4};
    }
    static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "water", .passable = true}};
    const cubby_geometry2 geometry = {
        .common = {materials, 2}, .shapes = shapes, .shape_count = SHAPES, .maximum = {16 * TILES, 16 * TILES}};
    reference *graph = start_reference(&geometry, &random);
    for (size_t index = 8; index < 4 * SHAPES; index++) {
        add_nodes_around(graph, points[index / 4][index % 4].x, points[index / 4][index % 4].y, 11);
    }
    compare_with_reference(graph);
}
END_TEST

START_TEST(no_path_runs_between_a_solid_and_the_border)
{
    static const uint8_t tiles[] = {0, 0, 1, 0, 0, 0};
    const cubby_level *level =
        open_result(keep_result(cubby_cook_geometry2(&(cubby_geometry2){.grid = {tiles, 2, 3}}, NULL)));
    cubby_planner *planner =
        cubby_planner_init(level, test_allocate(cubby_planner_size(level), 1), cubby_planner_size(level));
    const cubby_path path =
        cubby_find_path2(level, planner, &(cubby_trip2){{0, 4}, {0, 44}, CUBBY_NONE, CUBBY_NONE}, NULL, NULL, 0);
    ck_assert(path.found && path.exact);
    ck_assert_float_eq_tol(path.length, 56, 1e-4F);
}
END_TEST

START_TEST(tables_past_their_budget_are_left_out)
{
    static const uint8_t tiles[] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    const cubby_cook_options options = {.settings_path = write_quoted("cubby.json", "{'path_tables': {'entries': 3}}")};
    const cubby_cook_result *result =
        keep_result(cubby_cook_geometry2(&(cubby_geometry2){.grid = {tiles, 3, 3}}, &options));
    ck_assert_int_eq(expect_diagnostic(result, "path-tables-left-out")->severity, CUBBY_SEVERITY_NOTE);
    const cubby_level *level = open_result(result);
    cubby_planner *planner =
        cubby_planner_init(level, test_allocate(cubby_planner_size(level), 1), cubby_planner_size(level));
    const cubby_path path =
        cubby_find_path2(level, planner, &(cubby_trip2){{4, 24}, {44, 24}, CUBBY_NONE, CUBBY_NONE}, NULL, NULL, 0);
    ck_assert(path.found && !path.exact);
}
END_TEST

// Scattered pillars see each other from afar, so their tables grow faster than the level.
START_TEST(large_tables_are_built_only_when_asked_for)
{
    enum {
        SIDE = 48
    };
    cook_random random = {7};
    uint8_t tiles[SIDE * SIDE];
    for (size_t index = 0; index < sizeof tiles; index++) {
        tiles[index] = cook_random_below(&random, 12) == 0;
    }
    const cubby_cook_options options = {.all_path_tables = _i > 0, .no_path_tables = _i == 2};
    const cubby_cook_result *result =
        keep_result(cubby_cook_geometry2(&(cubby_geometry2){.grid = {tiles, SIDE, SIDE}}, &options));
    ck_assert((find_diagnostic(result, "path-tables-left-out") != NULL) == (_i == 0));
    ck_assert(cubby_get_navigation_info(open_result(result)).has_path_tables == (_i == 1));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, paths_among_tiles_are_shortest, 0, 12);
    tcase_add_loop_test(tests, paths_among_thin_walls_are_shortest, 0, 12);
    tcase_add_test(tests, no_path_runs_between_a_solid_and_the_border);
    tcase_add_loop_test(tests, large_tables_are_built_only_when_asked_for, 0, 3);
    tcase_add_test(tests, tables_past_their_budget_are_left_out);
}
