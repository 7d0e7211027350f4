// The reference knows a grid only by its outlines: squares are neighbours if they share a side, or a corner.
#include "tests/map/maps.h"

#include <stdlib.h>

enum {
    SQUARES = DECLARED_SIDE * DECLARED_SIDE,
    WALL = 1,
    MUD = 2,
    MUD_COST = 3,
};

typedef struct tactics_fixture {
    const cubby_level *level;
    cubby_board board;
    uint32_t tiles[SQUARES];
    cubby_square squares[SQUARES];
    test_outline outlines[SQUARES];
    uint8_t shared_corners[SQUARES][SQUARES];
    cook_random random;
} tactics_fixture;

static cubby_coord coord_of(int square)
{
    return (cubby_coord){square % DECLARED_SIDE, square / DECLARED_SIDE};
}

static int square_of(cubby_coord coord)
{
    return coord.row * DECLARED_SIDE + coord.column;
}

static uint8_t count_shared_corners(const test_outline *one, const test_outline *other)
{
    uint8_t count = 0;
    for (int i = 0; i < one->count && hypot(one->center.x - other->center.x, one->center.y - other->center.y) < 50;
         i++) {
        const cook_vec2 point = one->points[i];
        const cook_vec2 next = one->points[(i + 1) % one->count];
        bool is_shared = false;
        for (int k = 0; k < other->count; k++) {
            is_shared |= point.x == other->points[k].x && point.y == other->points[k].y;
        }
        count += is_shared && (point.x != next.x || point.y != next.y);
    }
    return count;
}

static tactics_fixture *make_fixture(int index)
{
    static const cubby_square kinds[] = {
        {0, CUBBY_SQUARE_BLOCKED}, {0, CUBBY_SQUARE_NO_STOP}, {0, CUBBY_SQUARE_OPAQUE}, {2.5F, 0}, {INFINITY, 0},
        {-4, CUBBY_SQUARE_OPAQUE}};
    tactics_fixture *fixture = test_allocate(1, sizeof(*fixture));
    const test_grid *grid = grid_at(index / 3);
    fixture->random.state = (uint64_t)index;
    for (int i = 0; i < SQUARES; i++) {
        const uint32_t tile = cook_random_below(&fixture->random, 10);
        const uint32_t kind = cook_random_below(&fixture->random, 36);
        fixture->tiles[i] = tile == WALL || tile == MUD ? tile : 0;
        fixture->squares[i] = kind < COOK_LENGTH(kinds) ? kinds[kind] : (cubby_square){0, 0};
        fixture->outlines[i] = outline_of(grid, coord_of(i));
        for (int k = 0; k < i; k++) {
            fixture->shared_corners[i][k] = count_shared_corners(&fixture->outlines[i], &fixture->outlines[k]);
            fixture->shared_corners[k][i] = fixture->shared_corners[i][k];
        }
    }
    write_quoted("cubby.json", "{'materials':{'mud':{'solid':false,'cost':3}},"
                               "'rules':[{'tile':0,'make':'solid'},{'tile':1,'material':'mud'}]}");
    fixture->level = open_map(write_grid_map(grid, test_format("'tilesets':[%s],'layers':[%s]",
                                                               sheet(1, 8, grid->tile_width, grid->tile_height, ""),
                                                               tile_layer("a", fixture->tiles, ""))));
    fixture->board =
        (cubby_board){.squares = fixture->squares, .diagonals = index % 3 > 0, .cut_corners = index % 3 > 1};
    fixture->board.diagonal_cost = 1.5F;
    return fixture;
}

static bool are_neighbours(const tactics_fixture *fixture, int one, int other)
{
    return fixture->shared_corners[one][other] >= (fixture->board.diagonals ? 1 : 2);
}

// Clips the line between two centres to the inside of a square, and says whether any of it is left.
static bool passes_through(const tactics_fixture *fixture, int from, int to, int square)
{
    const test_outline *outline = &fixture->outlines[square];
    double enter = 0;
    double leave = 1;
    for (int i = 0; i < outline->count; i++) {
        const cook_vec2 corner = outline->points[i];
        const cook_vec2 next = outline->points[(i + 1) % outline->count];
        const double start = side_of(corner, next, fixture->outlines[from].center);
        const double end = side_of(corner, next, fixture->outlines[to].center);
        if (start <= 0 && end <= 0 && (corner.x != next.x || corner.y != next.y)) {
            return false;
        }
        enter = start < 0 ? fmax(enter, start / (start - end)) : enter;
        leave = end < 0 ? fmin(leave, start / (start - end)) : leave;
    }
    return leave - enter > 1e-9;
}

static bool can_enter(const tactics_fixture *fixture, int square, int start)
{
    const cubby_square *put = &fixture->squares[square];
    return square == start ||
           (fixture->tiles[square] != WALL && (put->flags & CUBBY_SQUARE_BLOCKED) == 0 && !isinf(put->cost));
}

// Infinite if there is no such step.
static double step_cost(const tactics_fixture *fixture, int from, int to, int start)
{
    if (!are_neighbours(fixture, from, to) || !can_enter(fixture, to, start)) {
        return INFINITY;
    }
    const bool is_diagonal = fixture->shared_corners[from][to] == 1;
    int open = 0;
    int walls = 0;
    for (int i = 0; i < SQUARES && is_diagonal; i++) {
        if (fixture->shared_corners[from][i] == 2 && fixture->shared_corners[to][i] == 2) {
            open += can_enter(fixture, i, start);
            walls += fixture->tiles[i] == WALL;
        }
    }
    if (is_diagonal && (fixture->board.cut_corners ? walls == 2 : open < 2)) {
        return INFINITY;
    }
    return (is_diagonal ? 1.5 : 1) * (fixture->tiles[to] == MUD ? MUD_COST : 1) + fmax(0, fixture->squares[to].cost);
}

// With `is_counting`, every step costs 1 and nothing is in the way.
static void relax_all(const tactics_fixture *fixture, int start, bool is_counting, double costs[SQUARES])
{
    bool is_stale[SQUARES] = {0};
    for (int i = 0; i < SQUARES; i++) {
        costs[i] = i == start ? 0 : INFINITY;
    }
    is_stale[start] = true;
    for (int from = start, idle = 0; idle < SQUARES; from = (from + 1) % SQUARES) {
        idle = is_stale[from] ? 0 : idle + 1;
        for (int to = 0; to < SQUARES && is_stale[from]; to++) {
            if (are_neighbours(fixture, from, to)) {
                const double cost = costs[from] + (is_counting ? 1 : step_cost(fixture, from, to, start));
                is_stale[to] |= cost < costs[to];
                costs[to] = fmin(costs[to], cost);
            }
        }
        is_stale[from] = false;
    }
}

static int random_start(tactics_fixture *fixture)
{
    for (;;) {
        const int square = (int)cook_random_below(&fixture->random, SQUARES);
        if (fixture->tiles[square] != WALL) {
            return square;
        }
    }
}

static void expect_route(const tactics_fixture *fixture, const cubby_reach *reached, uint32_t index, int start)
{
    cubby_coord route[SQUARES];
    const uint32_t length = cubby_trace_route(reached, index, route, SQUARES);
    double cost = 0;
    for (uint32_t i = 1; i < length; i++) {
        cost += step_cost(fixture, square_of(route[i - 1]), square_of(route[i]), start);
    }
    expect(square_of(route[0]) == start && square_of(route[length - 1]) == square_of(reached[index].coord) &&
               cost == reached[index].cost,
           "the route to %u costs %g", (unsigned)index, cost);
}

START_TEST(move_ranges_match_brute_force)
{
    tactics_fixture *fixture = make_fixture(_i);
    static const float budgets[] = {0, 1, 3.5F, 7, INFINITY};
    for (size_t round = 0; round < COOK_LENGTH(budgets); round++) {
        const int start = random_start(fixture);
        const size_t size = cubby_move_range_scratch_size(fixture->level, &fixture->board, budgets[round]);
        double costs[SQUARES];
        relax_all(fixture, start, false, costs);
        cubby_reach reached[SQUARES];
        cubby_reach_list list = {reached, SQUARES, 0};
        ck_assert_int_eq(cubby_find_move_range(fixture->level, &fixture->board, coord_of(start), budgets[round],
                                               test_allocate(size, 1), size, &list),
                         CUBBY_OK);
        for (uint32_t i = 0; i < list.count; i++) {
            const int square = square_of(reached[i].coord);
            const bool can_stop = square == start || (fixture->squares[square].flags & CUBBY_SQUARE_NO_STOP) == 0;
            expect(reached[i].cost == costs[square] && reached[i].cost <= budgets[round] &&
                       reached[i].can_stop == can_stop && (i == 0 || reached[i - 1].cost <= reached[i].cost),
                   "square %d costs %g, not %g", square, costs[square], reached[i].cost);
            expect_route(fixture, reached, i, start);
            costs[square] = INFINITY;
        }
        for (int i = 0; i < SQUARES; i++) {
            expect(isinf(costs[i]) || costs[i] > budgets[round], "square %d is missing", i);
        }
    }
}
END_TEST

START_TEST(paths_between_squares_match_brute_force)
{
    tactics_fixture *fixture = make_fixture(_i);
    const size_t size = cubby_move_range_scratch_size(fixture->level, &fixture->board, INFINITY);
    void *scratch = test_allocate(size, 1);
    const int start = random_start(fixture);
    double costs[SQUARES];
    relax_all(fixture, start, false, costs);
    for (int goal = 0; goal < SQUARES; goal++) {
        const cubby_board_trip trip = {coord_of(start), coord_of(goal), goal % 3 == 0 ? 6.5F : 0};
        cubby_coord squares[SQUARES];
        cubby_coord_list route = {squares, SQUARES, 0};
        const cubby_board_path path =
            cubby_find_board_path(fixture->level, &fixture->board, &trip, scratch, size, &route);
        double cost = 0;
        for (uint32_t i = 1; i < route.count; i++) {
            cost += step_cost(fixture, square_of(squares[i - 1]), square_of(squares[i]), start);
        }
        expect(path.status == CUBBY_OK &&
                   path.found == (costs[goal] < INFINITY && (goal % 3 != 0 || costs[goal] <= 6.5)),
               "square %d costs %g", goal, costs[goal]);
        expect(!path.found || (path.cost == costs[goal] && cost == costs[goal] && square_of(squares[0]) == start &&
                               square_of(squares[route.count - 1]) == goal),
               "square %d costs %g, not %g", goal, costs[goal], path.cost);
    }
}
END_TEST

START_TEST(a_path_across_open_ground_looks_at_little_else)
{
    const cubby_level *level =
        open_result(keep_result(cubby_cook_geometry2(&(cubby_geometry2){.maximum = {400, 400}}, NULL)));
    const cubby_board board = {.layer = CUBBY_NONE, .tile_size = {1, 1}, .diagonals = _i == 1, .diagonal_cost = 1.5F};
    cubby_board_trip trip = {{10, 20}, {310, 220}};
    const size_t size = cubby_board_path_scratch_size(level, &board, &trip);
    void *scratch = test_allocate(size, 1);
    cubby_coord first[2];
    cubby_coord_list route = {first, 2, 0};
    const cubby_board_path path = cubby_find_board_path(level, &board, &trip, scratch, size, &route);
    ck_assert(path.found && path.status == CUBBY_ERROR_BUFFER_FULL && first[0].column == 10 && first[0].row == 20);
    ck_assert(path.cost == (_i == 1 ? 400 : 500) && route.count == (_i == 1 ? 301 : 501) &&
              path.searched < route.count);
    trip.to.column = 400;
    ck_assert_int_eq(cubby_find_board_path(level, &board, &trip, scratch, size, &route).status, CUBBY_ERROR_ARGUMENT);
}
END_TEST

// Returns 1 if a line is clear, 0 if it is not, and -1 if it touches two walls, which may meet there.
static int judge_sight(const tactics_fixture *fixture, int from, int to)
{
    int touched = 0;
    for (int i = 0; i < SQUARES; i++) {
        const bool is_wall = fixture->tiles[i] == WALL;
        const bool is_opaque = (fixture->squares[i].flags & CUBBY_SQUARE_OPAQUE) != 0 && i != from && i != to;
        if ((is_wall || is_opaque) && passes_through(fixture, from, to, i)) {
            return 0;
        }
        bool touches = false;
        for (int k = 0; k < fixture->outlines[i].count && is_wall; k++) {
            touches |= side_of(fixture->outlines[from].center, fixture->outlines[to].center,
                               fixture->outlines[i].points[k]) == 0;
        }
        touched += touches;
    }
    return touched >= 2 ? -1 : 1;
}

static void expect_attack(const tactics_fixture *fixture, int from, const cubby_attack *attack)
{
    cubby_coord targets[SQUARES];
    cubby_coord_list list = {targets, SQUARES, 0};
    ck_assert_int_eq(cubby_find_attack_range(fixture->level, &fixture->board, coord_of(from), attack, &list), CUBBY_OK);
    uint32_t next = 0;
    for (int i = 0; i < SQUARES; i++) {
        const uint32_t steps = cubby_count_steps(fixture->level, &fixture->board, coord_of(from), coord_of(i));
        const bool is_listed = next < list.count && square_of(targets[next]) == i;
        int verdict = steps >= attack->nearest && steps <= attack->farthest && fixture->tiles[i] != WALL;
        verdict = verdict == 1 && attack->line_of_sight ? judge_sight(fixture, from, i) : verdict;
        expect(verdict < 0 || verdict == is_listed, "from %d to %d", from, i);
        next += is_listed;
    }
    ck_assert_uint_eq(next, list.count);
}

START_TEST(neighbours_steps_and_attacks_match_brute_force)
{
    tactics_fixture *fixture = make_fixture(_i / 2 * 3 + _i % 2);
    for (int i = 0; i < SQUARES; i++) {
        cubby_coord neighbours[8];
        const uint32_t count = cubby_list_neighbours(fixture->level, &fixture->board, coord_of(i), neighbours);
        for (int k = 0; k < SQUARES; k++) {
            int listed = 0;
            for (uint32_t n = 0; n < count; n++) {
                listed += square_of(neighbours[n]) == k;
            }
            expect(listed == are_neighbours(fixture, i, k), "%d beside %d", k, i);
        }
    }
    const int middle = square_of((cubby_coord){9 + _i % 2, 9 + _i % 2});
    double steps[SQUARES];
    relax_all(fixture, middle, true, steps);
    for (int i = 0; i < SQUARES; i++) {
        expect(cubby_count_steps(fixture->level, &fixture->board, coord_of(middle), coord_of(i)) == steps[i], "to %d",
               i);
    }
    expect_attack(fixture, random_start(fixture), &(cubby_attack){.nearest = 0, .farthest = 1});
    expect_attack(fixture, random_start(fixture), &(cubby_attack){.nearest = 2, .farthest = 5});
    for (int i = 0; i < 3; i++) {
        expect_attack(fixture, random_start(fixture),
                      &(cubby_attack){.nearest = 1, .farthest = i == 0 ? UINT32_MAX : 6, .line_of_sight = true});
    }
}
END_TEST

// A corridor of five squares with a thin door after the second, and water in the fourth.
static const cubby_level *cook_corridor(void)
{
    static const uint8_t cells[] = {0, 0, 0, 2, 0};
    static const cubby_vec2 door[] = {{32, 0}, {32, 16}};
    static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "water", .passable = true, .cost = 4}};
    const cubby_cook_shape shape = {CUBBY_SHAPE_POLYLINE, 0, door, 2, .gate = {.name = "door"}};
    const cubby_geometry2 geometry = {.common = {.materials = materials, .material_count = 2},
                                      .grid = {.cells = cells, .width = 5, .height = 1},
                                      .shapes = &shape,
                                      .shape_count = 1};
    return open_result(keep_result(cubby_cook_geometry2(&geometry, NULL)));
}

static uint32_t count_reached(const cubby_level *level, const cubby_board *board, float budget)
{
    uint32_t scratch[256];
    cubby_reach reached[5];
    cubby_reach_list list = {reached, 5, 0};
    ck_assert_int_eq(cubby_find_move_range(level, board, (cubby_coord){0, 0}, budget, scratch, sizeof(scratch), &list),
                     CUBBY_OK);
    return list.count;
}

START_TEST(a_plain_grid_obeys_gates_masks_and_costs)
{
    const cubby_level *level = cook_corridor();
    cubby_board board = {.layer = CUBBY_NONE, .tile_size = {16, 16}};
    ck_assert(cubby_board_region(level, &board).columns == 5 && cubby_board_region(level, &board).rows == 1);
    ck_assert_uint_eq(count_reached(level, &board, 100), 2);
    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    cubby_gates_set(level, gates, 0, true);
    board.filter.gates = gates;
    ck_assert_uint_eq(count_reached(level, &board, 5.9F), 3);
    ck_assert_uint_eq(count_reached(level, &board, 6), 4);
    board.material_costs = (const float[]){1, 0.25F};
    ck_assert_uint_eq(count_reached(level, &board, 3.9F), 4);
    board.material_costs = (const float[]){1, INFINITY};
    ck_assert_uint_eq(count_reached(level, &board, INFINITY), 3);
    board.material_costs = NULL;
    board.filter.mask = cubby_material_mask(level, "water");
    ck_assert_uint_eq(count_reached(level, &board, 100), 3);
}
END_TEST

START_TEST(bad_arguments_and_full_buffers_are_reported)
{
    const cubby_level *level = cook_corridor();
    const cubby_board board = {.layer = CUBBY_NONE, .tile_size = {16, 16}};
    const size_t size = cubby_move_range_scratch_size(level, &board, 9);
    void *scratch = test_allocate(size, 1);
    const cubby_coord start = {4, 0};
    cubby_reach *reached = test_allocate(2, sizeof(*reached));
    cubby_reach_list list = {reached, 2, 0};
    cubby_coord_list targets = {0};
    ck_assert(cubby_find_move_range(level, &board, start, 9, scratch, size, &list) == CUBBY_ERROR_BUFFER_FULL);
    ck_assert(list.count == 3 && reached[1].cost == 4);
    ck_assert_uint_eq(cubby_trace_route(reached, 1, NULL, 0), 2);
    ck_assert(cubby_find_move_range(level, &board, start, 9, scratch, size - 1, &list) == CUBBY_ERROR_BUFFER_FULL);
    ck_assert(cubby_find_move_range(level, &board, start, NAN, scratch, size, &list) == CUBBY_ERROR_ARGUMENT);
    ck_assert(cubby_find_move_range(level, NULL, start, 9, scratch, size, &list) == CUBBY_ERROR_ARGUMENT);
    const cubby_attack attack = {.nearest = 1, .farthest = 9};
    ck_assert(cubby_find_attack_range(level, &board, start, &attack, &targets) == CUBBY_ERROR_BUFFER_FULL);
    ck_assert_uint_eq(targets.count, 4);
    ck_assert(cubby_find_attack_range(level, &board, (cubby_coord){INT32_MAX, 0}, &attack, &targets) ==
              CUBBY_ERROR_ARGUMENT);
    ck_assert_uint_eq(cubby_board_region(level, &(cubby_board){.layer = CUBBY_NONE, .tile_size = {NAN, 1}}).rows, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, move_ranges_match_brute_force, 0, 3 * 8);
    tcase_add_loop_test(tests, paths_between_squares_match_brute_force, 0, 3 * 8);
    tcase_add_loop_test(tests, a_path_across_open_ground_looks_at_little_else, 0, 2);
    tcase_add_loop_test(tests, neighbours_steps_and_attacks_match_brute_force, 0, 2 * 8);
    tcase_add_test(tests, a_plain_grid_obeys_gates_masks_and_costs);
    tcase_add_test(tests, bad_arguments_and_full_buffers_are_reported);
}
