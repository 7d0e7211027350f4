// Turn-based movement and attacks on a layer's grid, in any orientation.
//
// A square is a wall if its centre is solid. A step joins the centres of two neighbours, and a thin wall, a closed gate
// or a platform between them stops it as it stops a ray. The calls take time that follows the range and not the map.
#ifndef CUBBY_TACTICS_H
#define CUBBY_TACTICS_H

#include "cubby/map.h"

CUBBY_BEGIN_DECLARATIONS

typedef enum cubby_square_flags {
    CUBBY_SQUARE_BLOCKED = 1, ///< nothing enters it: an enemy
    CUBBY_SQUARE_NO_STOP = 2, ///< a move may pass through it, but not end there: a friend
    CUBBY_SQUARE_OPAQUE = 4,  ///< it hides what is behind it, but not itself: smoke
} cubby_square_flags;

/// What the game has put on a square.
typedef struct cubby_square {
    float cost;     ///< added for entering it; negative counts as 0, and infinity or NaN blocks
    uint32_t flags; ///< cubby_square_flags
} cubby_square;

/// The grid and the rules. All zero is the first layer's grid, with four neighbours (or six), and nothing on it.
typedef struct cubby_board {
    uint32_t layer;              ///< whose grid it is; CUBBY_NONE for a plain grid, which any 2D level can have
    cubby_vec2 origin;           ///< of a plain grid: the top left corner of coord 0, 0
    cubby_vec2 tile_size;        ///< of a plain grid
    cubby_region region;         ///< the squares in play; with no size, the layer's region or the level's extent
    const cubby_square *squares; ///< one for each of those, row by row, or NULL
    const float *material_costs; ///< one for each material, in place of the cooked costs, or NULL; at least 1
    cubby_filter filter;         ///< what stops a step
    bool diagonals;              ///< eight neighbours; a hexagonal grid always has six
    bool cut_corners;            ///< a diagonal step may pass a square that cannot be entered
    float diagonal_cost;         ///< the length of a diagonal step: at least 1, and 0 is the square root of 2
    uint32_t reserved[6];
} cubby_board;

/// The squares in play, which `squares` must cover. It has no size if the board is not valid.
CUBBY_API cubby_region cubby_board_region(const cubby_level *level, const cubby_board *board);

/// Writes the neighbours of a square that are in play, walls among them, and returns how many.
CUBBY_API uint32_t cubby_list_neighbours(const cubby_level *level, const cubby_board *board, cubby_coord coord,
                                         cubby_coord neighbours[8]);

/// The fewest steps between two squares if nothing were in the way. CUBBY_NONE if the board is not valid.
CUBBY_API uint32_t cubby_count_steps(const cubby_level *level, const cubby_board *board, cubby_coord from,
                                     cubby_coord to);

/// A square that a move can reach.
typedef struct cubby_reach {
    cubby_coord coord;
    float cost;        ///< of the cheapest route
    uint32_t previous; ///< the index of the square before it on that route, which is lower; CUBBY_NONE for the start
    bool can_stop;
    uint32_t reserved;
} cubby_reach;

/// Arrays of the caller's, which a query fills. If not everything fits, it reports CUBBY_ERROR_BUFFER_FULL.
typedef struct cubby_reach_list {
    cubby_reach *items;
    uint32_t capacity;
    uint32_t count; ///< set by the query: the full count, even when that is above the capacity
} cubby_reach_list;

typedef struct cubby_coord_list {
    cubby_coord *items;
    uint32_t capacity;
    uint32_t count;
} cubby_coord_list;

/// The bytes of scratch that a move within a budget takes, from any square. 0 if the board or budget is not valid.
CUBBY_API size_t cubby_move_range_scratch_size(const cubby_level *level, const cubby_board *board, float budget);

/// Finds every square within a budget, the start first and then by rising cost. A step costs its length times the
/// highest cost of the materials at the centre that it ends on, plus that square's own cost. What the game has put on
/// the start is ignored, since that is the mover. `budget` may be infinite. A list that is full keeps the
/// cheapest. A scratch that is too small is CUBBY_ERROR_BUFFER_FULL as well, with a count of 0.
CUBBY_API cubby_status cubby_find_move_range(const cubby_level *level, const cubby_board *board, cubby_coord start,
                                             float budget, void *scratch, size_t scratch_size,
                                             cubby_reach_list *reached);

/// Writes the route to `reached[index]`, from the start on, and returns its full length in squares. The index
/// must be that of an item that cubby_find_move_range() filled.
CUBBY_API uint32_t cubby_trace_route(const cubby_reach *reached, uint32_t index, cubby_coord *route, uint32_t capacity);

typedef struct cubby_board_trip {
    cubby_coord from;
    cubby_coord to;
    float budget; ///< the most that it may cost; 0 is no limit
    uint32_t reserved[3];
} cubby_board_trip;

typedef struct cubby_board_path {
    float cost;
    uint32_t searched; ///< how many squares the search went on from
    bool found;
    bool can_stop;  ///< on its last square
    uint8_t status; ///< a cubby_status
    uint8_t reserved_flags;
    uint32_t reserved[3];
} cubby_board_path;

/// The bytes of scratch that a trip takes. It is that of any trip with the same budget. 0 if either is not valid.
CUBBY_API size_t cubby_board_path_scratch_size(const cubby_level *level, const cubby_board *board,
                                               const cubby_board_trip *trip);

/// Finds the cheapest route from one square to another, both included, under the rules of cubby_find_move_range(). It
/// heads for the goal, and looks only at squares that could be on a cheaper route. A list that is full keeps the first
/// squares.
CUBBY_API cubby_board_path cubby_find_board_path(const cubby_level *level, const cubby_board *board,
                                                 const cubby_board_trip *trip, void *scratch, size_t scratch_size,
                                                 cubby_coord_list *route);

typedef struct cubby_attack {
    uint32_t nearest; ///< in steps, as cubby_count_steps() counts them; 0 takes in the attacker's own square
    uint32_t farthest;
    bool line_of_sight;  ///< the line between the centres must be clear of walls and of opaque squares; it may touch
    cubby_filter filter; ///< what a wall is, for the attack; water that stops feet need not stop arrows
    uint32_t reserved[4];
} cubby_attack;

/// Finds the squares that an attack reaches, row by row. Walls are left out.
CUBBY_API cubby_status cubby_find_attack_range(const cubby_level *level, const cubby_board *board, cubby_coord from,
                                               const cubby_attack *attack, cubby_coord_list *targets);

CUBBY_END_DECLARATIONS

#endif
