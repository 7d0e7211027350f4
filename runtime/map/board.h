// A cubby_board with its defaults filled in, and the arithmetic of its grid.
#ifndef CUBBY_RUNTIME_MAP_BOARD_H
#define CUBBY_RUNTIME_MAP_BOARD_H

#include "runtime/map/records.h"

#include "cubby/tactics.h"

typedef struct board_grid {
    cubby_board rules;
    blob_lattice lattice;
    uint32_t direction_count;
} board_grid;

// The directions come in this order. Each diagonal lies between the straight one of its number less 4, and the next.
enum {
    BOARD_STRAIGHT_DIRECTIONS = 4,
    BOARD_HEXAGONAL_DIRECTIONS = 6,
    BOARD_MOST_DIRECTIONS = 8,
};

cubby_status cubbyi_resolve_board(const cubby_level *level, const cubby_board *board, board_grid *grid);

// The neighbour of a square that is in play. It may itself be out of play.
cubby_coord cubbyi_board_step(const board_grid *grid, cubby_coord coord, uint32_t direction);

// No route between two squares costs less than this.
float cubbyi_board_least_cost(const board_grid *grid, cubby_coord from, cubby_coord to);

// A region of the board that holds every square within some steps of one that is in play.
cubby_region cubbyi_board_window(const board_grid *grid, cubby_coord center, double steps);

static inline cubby_square board_square(const board_grid *grid, cubby_coord coord)
{
    const cubby_board *rules = &grid->rules;
    return rules->squares != NULL ? rules->squares[region_place(rules->region, coord)] : (cubby_square){0, 0};
}

#endif
