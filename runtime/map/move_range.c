// Dijkstra's search over the squares that a budget could reach, or A* if it has a goal. No step costs less than 1,
// which bounds that window.
#include "runtime/map/board.h"

#include <math.h>
#include <string.h>

typedef enum range_state {
    RANGE_CLOSED, // it cannot be entered
    RANGE_OPEN,
    RANGE_QUEUED,
    RANGE_SETTLED,
} range_state;

typedef struct range_node {
    float cost;
    float estimate; // of the rest of the way to the goal
    float rate;     // of the materials at its centre
    uint32_t previous;
    uint32_t cell;
    uint32_t queue_place;
    uint32_t state;
} range_node;

typedef struct range_search {
    const cubby_level *level;
    board_grid grid;
    cubby_region window;
    float budget;
    range_node *nodes; // one for each square of the window
    uint32_t *queue;   // a binary heap of their places
    uint32_t *seen;    // a bit for each node that is in use, so that a search need not clear them all
    uint32_t queued;
    const cubby_coord *goal; // or NULL
} range_search;

static size_t range_scratch_size(const board_grid *grid, float budget)
{
    // No window is larger than the one in the middle of the board. The spare node keeps an empty board from giving 0.
    const cubby_region region = grid->rules.region;
    const cubby_coord middle = {region.first.column + (int32_t)(region.columns / 2),
                                region.first.row + (int32_t)(region.rows / 2)};
    const cubby_region window = cubbyi_board_window(grid, middle, budget);
    const uint64_t count = (uint64_t)window.columns * window.rows + 1;
    const uint64_t size = count * (sizeof(range_node) + sizeof(uint32_t)) + (count / 32 + 1) * sizeof(uint32_t);
    return count <= INT32_MAX && size == (size_t)size ? (size_t)size : 0;
}

size_t cubby_move_range_scratch_size(const cubby_level *level, const cubby_board *board, float budget)
{
    board_grid grid;
    return cubbyi_resolve_board(level, board, &grid) == CUBBY_OK && budget >= 0 ? range_scratch_size(&grid, budget) : 0;
}

// Of equals, the nearer to the goal comes first, and then the earlier place, so that the order of the answer does not
// depend on the heap's history.
static bool range_comes_first(const range_search *search, uint32_t one, uint32_t other)
{
    const range_node *first = &search->nodes[one];
    const range_node *second = &search->nodes[other];
    const float difference = (first->cost + first->estimate) - (second->cost + second->estimate);
    if (difference != 0) {
        return difference < 0;
    }
    return first->estimate != second->estimate ? first->estimate < second->estimate : one < other;
}

static void range_put(range_search *search, uint32_t place, uint32_t node)
{
    search->queue[place] = node;
    search->nodes[node].queue_place = place;
}

static void range_lift(range_search *search, uint32_t place, uint32_t node)
{
    while (place > 0 && range_comes_first(search, node, search->queue[(place - 1) / 2])) {
        range_put(search, place, search->queue[(place - 1) / 2]);
        place = (place - 1) / 2;
    }
    range_put(search, place, node);
}

// The hole at the top sinks to a leaf, and the last node rises from there.
static uint32_t range_take_cheapest(range_search *search)
{
    const uint32_t cheapest = search->queue[0];
    const uint32_t last = search->queue[--search->queued];
    uint32_t place = 0;
    for (uint32_t child = 1; child < search->queued; child = 2 * place + 1) {
        child +=
            child + 1 < search->queued && range_comes_first(search, search->queue[child + 1], search->queue[child]);
        range_put(search, place, search->queue[child]);
        place = child;
    }
    range_lift(search, place, last);
    return cheapest;
}

static float range_rate(const range_search *search, cubby_mask materials)
{
    const float *costs = search->grid.rules.material_costs;
    float rate = 1;
    for (uint32_t i = 0; materials != 0 && i < level_materials_count(search->level); i++, materials >>= 1) {
        const float cost = costs != NULL ? costs[i] : level_materials(search->level)[i].cost;
        if ((materials & 1U) != 0 && !(cost <= rate)) {
            rate = isnan(cost) ? INFINITY : cost;
        }
    }
    return rate;
}

// Finds out what is on a square, the first time that a step leads to it.
static range_node *range_survey(const range_search *search, cubby_coord coord, uint32_t near_cell)
{
    const size_t place = region_place(search->window, coord);
    range_node *node = &search->nodes[place];
    if (((search->seen[place / 32] >> (place % 32)) & 1U) == 0) {
        search->seen[place / 32] |= 1U << (place % 32);
        const cubby_square square = board_square(&search->grid, coord);
        const cubby_vec2 center = cubbyi_lattice_center(&search->grid.lattice, coord);
        const cubby_point_info point = cubby_test_point2(search->level, center, near_cell, &search->grid.rules.filter);
        *node = (range_node){.cost = INFINITY, .rate = range_rate(search, point.materials), .cell = point.cell};
        node->estimate = search->goal != NULL ? cubbyi_board_least_cost(&search->grid, coord, *search->goal) : 0;
        const bool is_open = !point.solid && (square.flags & CUBBY_SQUARE_BLOCKED) == 0 && square.cost < INFINITY &&
                             node->rate < INFINITY;
        node->state = is_open ? RANGE_OPEN : RANGE_CLOSED;
    }
    return node;
}

// `open` has a bit for each straight direction that can be stepped in.
static bool range_rounds_corner(const board_grid *grid, uint32_t direction, uint32_t open)
{
    const uint32_t beside = 1U << (direction % 4) | 1U << ((direction + 1) % 4);
    return grid->rules.cut_corners || (open & beside) == beside;
}

static void range_expand(range_search *search, const cubby_reach *from, uint32_t index, uint32_t cell)
{
    const board_grid *grid = &search->grid;
    cubby_ray2 step = {.from = cubbyi_lattice_center(&grid->lattice, from->coord), .cell = cell};
    uint32_t open = 0;
    for (uint32_t direction = 0; direction < grid->direction_count; direction++) {
        const bool is_diagonal = grid->direction_count == BOARD_MOST_DIRECTIONS && direction >= 4;
        const cubby_coord coord = cubbyi_board_step(grid, from->coord, direction);
        if (!region_holds(search->window, coord) || (is_diagonal && !range_rounds_corner(grid, direction, open))) {
            continue;
        }
        range_node *node = range_survey(search, coord, cell);
        const float extra = board_square(grid, coord).cost;
        const float cost =
            from->cost + ((is_diagonal ? grid->rules.diagonal_cost : 1) * node->rate + (extra > 0 ? extra : 0));
        const bool is_better = node->state != RANGE_SETTLED && cost < node->cost && cost <= search->budget;
        const bool may_flank = grid->direction_count == BOARD_MOST_DIRECTIONS && !is_diagonal;
        step.to = cubbyi_lattice_center(&grid->lattice, coord);
        if (node->state == RANGE_CLOSED || !(is_better || may_flank) ||
            !cubby_line_of_sight2(search->level, &step, &grid->rules.filter)) {
            continue;
        }
        open |= 1U << direction;
        if (is_better) {
            const uint32_t place = node->state == RANGE_QUEUED ? node->queue_place : search->queued++;
            node->cost = cost;
            node->previous = index;
            node->state = RANGE_QUEUED;
            range_lift(search, place, (uint32_t)(node - search->nodes));
        }
    }
}

static cubby_coord range_coord(const range_search *search, uint32_t place)
{
    const cubby_region window = search->window;
    return (cubby_coord){window.first.column + (int32_t)(place % window.columns),
                         window.first.row + (int32_t)(place / window.columns)};
}

// Takes the next square from the queue.
static cubby_reach range_settle(range_search *search, uint32_t *place)
{
    *place = range_take_cheapest(search);
    range_node *node = &search->nodes[*place];
    node->state = RANGE_SETTLED;
    const cubby_coord coord = range_coord(search, *place);
    const bool can_stop =
        node->previous == CUBBY_NONE || (board_square(&search->grid, coord).flags & CUBBY_SQUARE_NO_STOP) == 0;
    return (cubby_reach){coord, node->cost, node->previous, can_stop, 0};
}

// The search has its level, budget and goal. This checks the rest, and queues the start.
static cubby_status range_begin(range_search *search, const cubby_board *board, cubby_coord start, void *scratch,
                                size_t scratch_size)
{
    const cubby_status status = cubbyi_resolve_board(search->level, board, &search->grid);
    if (status != CUBBY_OK) {
        return status;
    }
    const cubby_region region = search->grid.rules.region;
    const size_t needed = search->budget >= 0 ? range_scratch_size(&search->grid, search->budget) : 0;
    if (needed == 0 || !region_holds(region, start) || (search->goal != NULL && !region_holds(region, *search->goal))) {
        return CUBBY_ERROR_ARGUMENT;
    }
    if (scratch == NULL || scratch_size < needed) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    if ((uintptr_t)scratch % sizeof(uint32_t) != 0) {
        return CUBBY_ERROR_ALIGNMENT;
    }
    search->window = cubbyi_board_window(&search->grid, start, search->budget);
    const size_t node_count = (size_t)search->window.columns * search->window.rows;
    search->nodes = (range_node *)scratch;
    search->queue = (uint32_t *)(void *)(search->nodes + node_count);
    search->seen = search->queue + node_count;
    memset(search->seen, 0, (node_count / 32 + 1) * sizeof(uint32_t));
    range_node *first = range_survey(search, start, CUBBY_NONE);
    first->cost = 0;
    first->previous = CUBBY_NONE;
    range_put(search, search->queued++, (uint32_t)(first - search->nodes));
    return CUBBY_OK;
}

cubby_status cubby_find_move_range(const cubby_level *level, const cubby_board *board, cubby_coord start, float budget,
                                   void *scratch, size_t scratch_size, cubby_reach_list *reached)
{
    range_search search = {.level = level, .budget = budget};
    const cubby_status status = range_begin(&search, board, start, scratch, scratch_size);
    for (reached->count = 0; search.queued > 0; reached->count++) {
        uint32_t place = 0;
        const cubby_reach square = range_settle(&search, &place);
        if (reached->count < reached->capacity) {
            reached->items[reached->count] = square;
        }
        range_expand(&search, &square, reached->count, search.nodes[place].cell);
    }
    return reached->count <= reached->capacity ? status : CUBBY_ERROR_BUFFER_FULL;
}

// In a search with a goal, `previous` is a place in the window.
static void range_write_route(const range_search *search, uint32_t last, cubby_coord_list *route)
{
    for (uint32_t place = last; place != CUBBY_NONE; place = search->nodes[place].previous) {
        route->count++;
    }
    for (uint32_t index = route->count; index-- > 0; last = search->nodes[last].previous) {
        if (index < route->capacity) {
            route->items[index] = range_coord(search, last);
        }
    }
}

static float board_trip_budget(const cubby_board_trip *trip)
{
    return trip->budget != 0 ? trip->budget : INFINITY;
}

size_t cubby_board_path_scratch_size(const cubby_level *level, const cubby_board *board, const cubby_board_trip *trip)
{
    return cubby_move_range_scratch_size(level, board, board_trip_budget(trip));
}

cubby_board_path cubby_find_board_path(const cubby_level *level, const cubby_board *board, const cubby_board_trip *trip,
                                       void *scratch, size_t scratch_size, cubby_coord_list *route)
{
    range_search search = {.level = level, .budget = board_trip_budget(trip), .goal = &trip->to};
    cubby_board_path path = {.status = (uint8_t)range_begin(&search, board, trip->from, scratch, scratch_size)};
    route->count = 0;
    if (path.status != CUBBY_OK || !region_holds(search.window, trip->to)) {
        return path;
    }
    const uint32_t goal = (uint32_t)region_place(search.window, trip->to);
    if (goal != search.queue[0] && range_survey(&search, trip->to, CUBBY_NONE)->state == RANGE_CLOSED) {
        return path;
    }
    for (; search.queued > 0; path.searched++) {
        uint32_t place = 0;
        const cubby_reach square = range_settle(&search, &place);
        if (place == goal) {
            range_write_route(&search, goal, route);
            path.cost = square.cost;
            path.found = true;
            path.can_stop = square.can_stop;
            path.status = route->count <= route->capacity ? CUBBY_OK : CUBBY_ERROR_BUFFER_FULL;
            break;
        }
        range_expand(&search, &square, place, search.nodes[place].cell);
    }
    return path;
}

uint32_t cubby_trace_route(const cubby_reach *reached, uint32_t index, cubby_coord *route, uint32_t capacity)
{
    uint32_t length = 1;
    for (uint32_t i = index; reached[i].previous < i; i = reached[i].previous) {
        length++;
    }
    for (uint32_t place = length; place-- > 0; index = reached[index].previous) {
        if (place < capacity) {
            route[place] = reached[index].coord;
        }
    }
    return length;
}
