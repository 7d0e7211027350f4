// Dijkstra's search over the squares that a budget could reach. No step costs less than 1, which bounds that window.
#include "runtime/map/board.h"

#include <math.h>
#include <string.h>

typedef enum range_state {
    RANGE_UNSEEN,
    RANGE_CLOSED, // it cannot be entered
    RANGE_OPEN,
    RANGE_QUEUED,
    RANGE_SETTLED,
} range_state;

typedef struct range_node {
    float cost;
    float rate; // of the materials at its centre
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
    uint32_t queued;
} range_search;

static size_t range_scratch_size(const board_grid *grid, float budget)
{
    // No window is larger than the one in the middle of the board. The spare node keeps an empty board from giving 0.
    const cubby_region region = grid->rules.region;
    const cubby_coord middle = {region.first.column + (int32_t)(region.columns / 2),
                                region.first.row + (int32_t)(region.rows / 2)};
    const cubby_region window = cubbyi_board_window(grid, middle, budget);
    const uint64_t count = (uint64_t)window.columns * window.rows + 1;
    const uint64_t size = count * (sizeof(range_node) + sizeof(uint32_t));
    return count <= INT32_MAX && size == (size_t)size ? (size_t)size : 0;
}

size_t cubby_move_range_scratch_size(const cubby_level *level, const cubby_board *board, float budget)
{
    board_grid grid;
    return cubbyi_resolve_board(level, board, &grid) == CUBBY_OK && budget >= 0 ? range_scratch_size(&grid, budget) : 0;
}

// Equal costs go by place, so that the order of the answer does not depend on the heap's history.
static bool range_comes_first(const range_search *search, uint32_t one, uint32_t other)
{
    const float difference = search->nodes[one].cost - search->nodes[other].cost;
    return difference < 0 || (difference == 0 && one < other);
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
    range_node *node = &search->nodes[region_place(search->window, coord)];
    if (node->state == RANGE_UNSEEN) {
        const cubby_square square = board_square(&search->grid, coord);
        const cubby_vec2 center = cubbyi_lattice_center(&search->grid.lattice, coord);
        const cubby_point_info point = cubby_test_point2(search->level, center, near_cell, &search->grid.rules.filter);
        *node = (range_node){.cost = INFINITY, .rate = range_rate(search, point.materials), .cell = point.cell};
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

static uint32_t range_flood(range_search *search, cubby_coord start, cubby_reach *reached, uint32_t capacity)
{
    const cubby_region window = search->window;
    range_node *first = range_survey(search, start, CUBBY_NONE);
    first->cost = 0;
    first->previous = CUBBY_NONE;
    range_put(search, search->queued++, (uint32_t)(first - search->nodes));
    uint32_t count = 0;
    for (; search->queued > 0; count++) {
        const uint32_t place = range_take_cheapest(search);
        range_node *node = &search->nodes[place];
        node->state = RANGE_SETTLED;
        const cubby_coord coord = {window.first.column + (int32_t)(place % window.columns),
                                   window.first.row + (int32_t)(place / window.columns)};
        const bool can_stop = count == 0 || (board_square(&search->grid, coord).flags & CUBBY_SQUARE_NO_STOP) == 0;
        const cubby_reach square = {coord, node->cost, node->previous, can_stop, 0};
        if (count < capacity) {
            reached[count] = square;
        }
        range_expand(search, &square, count, node->cell);
    }
    return count;
}

cubby_status cubby_find_move_range(const cubby_level *level, const cubby_board *board, cubby_coord start, float budget,
                                   void *scratch, size_t scratch_size, cubby_reach_list *reached)
{
    reached->count = 0;
    range_search search = {.level = level, .budget = budget, .nodes = scratch};
    const cubby_status status = cubbyi_resolve_board(level, board, &search.grid);
    if (status != CUBBY_OK) {
        return status;
    }
    const size_t needed = budget >= 0 ? range_scratch_size(&search.grid, budget) : 0;
    if (needed == 0 || !region_holds(search.grid.rules.region, start)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    if (scratch == NULL || scratch_size < needed) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    if ((uintptr_t)scratch % sizeof(uint32_t) != 0) {
        return CUBBY_ERROR_ALIGNMENT;
    }
    search.window = cubbyi_board_window(&search.grid, start, budget);
    const size_t node_count = (size_t)search.window.columns * search.window.rows;
    search.queue = (uint32_t *)(void *)(search.nodes + node_count);
    memset(search.nodes, 0, node_count * sizeof(range_node));
    reached->count = range_flood(&search, start, reached->items, reached->capacity);
    return reached->count <= reached->capacity ? CUBBY_OK : CUBBY_ERROR_BUFFER_FULL;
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
