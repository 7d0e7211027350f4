// The queries `neighbours`, `range` and `attack`.
#include "cooker/cli/query_map.h"

#include <math.h>

enum {
    MOST_SCRATCH_BYTES = 1 << 30
};

// Without a layer or a size, the grid is that of the first tile layer.
static uint32_t default_layer(query_line *query)
{
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(query->level, i, &layer); i++) {
        if (layer.kind == CUBBY_LAYER_TILES) {
            return i;
        }
    }
    if (cubby_get_map_info(query->level).layer_count == 0) {
        query_refuse(query, "the level has no layers. Give the squares a size, as in size=16,16.");
    }
    return 0;
}

// Refuses the line if the board is not valid, or lacks the square that the line starts from.
static cubby_board read_board(query_line *query, cubby_coord start)
{
    cubby_board board = {.layer = CUBBY_NONE, .filter = query->filter};
    board.diagonals = query_flag(query, "diagonals");
    board.cut_corners = query_flag(query, "cut_corners");
    board.diagonal_cost = query_number(query, "diagonal_cost", 0);
    const char *layer = query_text(query, "layer", NULL);
    float size[2];
    if (!query_numbers(query, "size", size, 2)) {
        board.layer = layer != NULL ? query_layer(query, layer) : default_layer(query);
    } else if (layer != NULL || size[0] <= 0 || size[1] <= 0) {
        query_refuse(query, "size takes a width and a height above 0, and stands in place of layer.");
    } else {
        board.tile_size = (cubby_vec2){size[0], size[1]};
    }
    if (board.diagonal_cost != 0 && board.diagonal_cost < 1) {
        query_refuse(query, "diagonal_cost is at least 1.");
    }
    const cubby_region region = cubby_board_region(query->level, &board);
    if ((uint64_t)((int64_t)start.column - region.first.column) >= region.columns ||
        (uint64_t)((int64_t)start.row - region.first.row) >= region.rows) {
        query_refuse(query, "the square is not on the board, which has %u columns and %u rows from %d,%d.",
                     (unsigned)region.columns, (unsigned)region.rows, (int)region.first.column, (int)region.first.row);
    }
    return board;
}

static void write_coords(query_line *query, const char *key, const cubby_coord *coords, uint32_t count)
{
    cook_begin_array(query->json, key);
    for (uint32_t i = 0; i < count; i++) {
        query_write_coord(query, NULL, coords[i]);
    }
    cook_end_array(query->json);
}

void query_answer_neighbours(query_line *query)
{
    const cubby_coord start = query_coord(query);
    const cubby_board board = read_board(query, start);
    cubby_coord neighbours[8];
    write_coords(query, "neighbours", neighbours, cubby_list_neighbours(query->level, &board, start, neighbours));
}

static void write_range(query_line *query, const cubby_reach *reached, uint32_t count)
{
    float goal[2] = {NAN, NAN};
    const bool has_goal = query_numbers(query, "to", goal, 2);
    cubby_coord *route = COOK_NEW(query->cook, cubby_coord, count);
    uint32_t length = 0;
    cook_begin_array(query->json, "squares");
    for (uint32_t i = 0; i < count; i++) {
        cook_begin_object(query->json, NULL);
        query_write_coord(query, "coord", reached[i].coord);
        cook_put_float(query->json, "cost", reached[i].cost);
        cook_put_index(query->json, "previous", reached[i].previous);
        cook_end_object(query->json);
        if ((float)reached[i].coord.column == goal[0] && (float)reached[i].coord.row == goal[1]) {
            length = cubby_trace_route(reached, i, route, count);
        }
    }
    cook_end_array(query->json);
    if (has_goal) {
        write_coords(query, "route", route, length);
    }
    cook_free(query->cook, route);
}

void query_answer_range(query_line *query)
{
    const cubby_coord start = query_coord(query);
    const cubby_board board = read_board(query, start);
    const float budget = query_number(query, "budget", -1);
    const size_t size = cubby_move_range_scratch_size(query->level, &board, budget);
    if (budget < 0) {
        query_refuse(query, "range needs a budget of 0 or more, as in budget=5.");
    } else if (size == 0 || size > MOST_SCRATCH_BYTES) {
        query_refuse(query, "the range covers too many squares. Lower the budget.");
    }
    if (query->error != NULL) {
        return;
    }
    void *scratch = cook_allocate(query->cook, size, 1);
    cubby_reach_list reached = {0};
    cubby_find_move_range(query->level, &board, start, budget, scratch, size, &reached);
    reached = (cubby_reach_list){COOK_NEW(query->cook, cubby_reach, reached.count), reached.count, 0};
    if (query_accept(query, cubby_find_move_range(query->level, &board, start, budget, scratch, size, &reached))) {
        write_range(query, reached.items, reached.count);
    }
    cook_free(query->cook, reached.items);
    cook_free(query->cook, scratch);
}

void query_answer_route(query_line *query)
{
    const cubby_coord start = query_coord(query);
    const cubby_board board = read_board(query, start);
    const float budget = query_number(query, "budget", INFINITY);
    const size_t size = cubby_move_range_scratch_size(query->level, &board, budget);
    const cubby_region region = cubby_board_region(query->level, &board);
    float goal[2] = {NAN, NAN};
    query_numbers(query, "to", goal, 2);
    const double column = (double)goal[0] - region.first.column;
    const double row = (double)goal[1] - region.first.row;
    if (!(column >= 0 && column < region.columns && row >= 0 && row < region.rows) || column != floor(column) ||
        row != floor(row)) {
        query_refuse(query, "route needs a square of the board to go to, as in to=4,7.");
    } else if (!(budget > 0)) {
        query_refuse(query, "a budget is above 0. Leave it out for no limit.");
    } else if (size == 0 || size > MOST_SCRATCH_BYTES) {
        query_refuse(query, "the board has too many squares. Give a budget, as in budget=500.");
    }
    if (query->error != NULL) {
        return;
    }
    const cubby_board_trip trip = {start, {(int32_t)goal[0], (int32_t)goal[1]}, budget, {0}};
    void *scratch = cook_resize(query->cook, NULL, size, 1);
    cubby_coord_list route = {0};
    cubby_find_board_path(query->level, &board, &trip, scratch, size, &route);
    route = (cubby_coord_list){COOK_NEW(query->cook, cubby_coord, route.count), route.count, 0};
    const cubby_board_path path = cubby_find_board_path(query->level, &board, &trip, scratch, size, &route);
    if (query_accept(query, (cubby_status)path.status)) {
        cook_put_bool(query->json, "found", path.found);
        cook_put_float(query->json, "cost", path.cost);
        write_coords(query, "route", route.items, route.count);
    }
    cook_free(query->cook, route.items);
    cook_free(query->cook, scratch);
}

static uint32_t read_steps(query_line *query, const char *key, float fallback)
{
    const float most = 4096;
    const float steps = query_number(query, key, fallback);
    if (steps < 0 || steps > most || steps != floorf(steps)) {
        query_refuse(query, "attack needs %s to be a whole number from 0 to %.0f, as in %s=3.", key, (double)most, key);
        return 0;
    }
    return (uint32_t)steps;
}

void query_answer_attack(query_line *query)
{
    const cubby_coord start = query_coord(query);
    const cubby_board board = read_board(query, start);
    cubby_attack attack = {.filter = query->filter};
    attack.nearest = read_steps(query, "nearest", 1);
    attack.farthest = read_steps(query, "farthest", -1);
    attack.line_of_sight = query_flag(query, "sight");
    if (query->error != NULL) {
        return;
    }
    cubby_coord_list targets = {0};
    cubby_find_attack_range(query->level, &board, start, &attack, &targets);
    targets = (cubby_coord_list){COOK_NEW(query->cook, cubby_coord, targets.count), targets.count, 0};
    if (query_accept(query, cubby_find_attack_range(query->level, &board, start, &attack, &targets))) {
        write_coords(query, "targets", targets.items, targets.count);
    }
    cook_free(query->cook, targets.items);
}
