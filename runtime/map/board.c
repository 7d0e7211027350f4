// The grid of a tactics game: neighbours, distances and attacks.
#include "runtime/map/board.h"

#include "runtime/space2d/cell2.h"

#include <math.h>

static bool make_plain_grid(const cubby_level *level, board_grid *grid, cubby_region *extent)
{
    const cubby_vec2 size = grid->rules.tile_size;
    const cubby_vec2 center = {grid->rules.origin.x + size.x / 2, grid->rules.origin.y + size.y / 2};
    if (!(size.x > 0 && size.y > 0 && isfinite(center.x) && isfinite(center.y))) {
        return false;
    }
    grid->lattice = (blob_lattice){.origin = {center.x, center.y}, .column_step = {size.x, 0}, .row_step = {0, size.y}};

    // The squares whose centres are within the level.
    const blob_level *record = level_level(level);
    double low[2];
    double high[2];
    cubbyi_lattice_measure(&grid->lattice, record->minimum[0], record->minimum[1], low);
    cubbyi_lattice_measure(&grid->lattice, record->maximum[0], record->maximum[1], high);
    extent->first = (cubby_coord){-cubbyi_floor_coordinate(-low[0]), -cubbyi_floor_coordinate(-low[1])};
    extent->columns = (uint32_t)(cubbyi_floor_coordinate(high[0]) + 1 - extent->first.column);
    extent->rows = (uint32_t)(cubbyi_floor_coordinate(high[1]) + 1 - extent->first.row);
    return true;
}

cubby_status cubbyi_resolve_board(const cubby_level *level, const cubby_board *board, board_grid *grid)
{
    const cubby_status status = level_admits(level, 2);
    if (status != CUBBY_OK) {
        return status;
    }
    *grid = (board_grid){.rules = board != NULL ? *board : (cubby_board){0}};
    cubby_board *rules = &grid->rules;
    const blob_layer *layer = map_layer(level, rules->layer);
    cubby_region extent;
    if (layer != NULL) {
        grid->lattice = layer->lattice;
        extent = layer_region(layer);
    } else if (rules->layer != CUBBY_NONE || !make_plain_grid(level, grid, &extent)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    const cubby_region wanted = rules->region.columns == 0 && rules->region.rows == 0 ? extent : rules->region;
    rules->region = cubbyi_intersect_regions(wanted, wanted);
    rules->diagonal_cost = rules->diagonal_cost == 0 ? 1.41421356F : rules->diagonal_cost;
    grid->direction_count = rules->diagonals ? BOARD_MOST_DIRECTIONS : BOARD_STRAIGHT_DIRECTIONS;
    if (grid->lattice.orientation == CUBBY_HEXAGONAL) {
        grid->direction_count = BOARD_HEXAGONAL_DIRECTIONS;
    }
    const bool is_whole = rules->region.columns == wanted.columns && rules->region.rows == wanted.rows;
    return is_whole && rules->diagonal_cost >= 1 ? CUBBY_OK : CUBBY_ERROR_ARGUMENT;
}

cubby_region cubby_board_region(const cubby_level *level, const cubby_board *board)
{
    board_grid grid;
    return cubbyi_resolve_board(level, board, &grid) == CUBBY_OK ? grid.rules.region : (cubby_region){{0, 0}, 0, 0};
}

// A staggered grid is a plain one on the slant. A step along its first axis leads to the next line and half a square
// forward, and one along its second axis to the next line and half a square back. Hexagons add the step along a line.
cubby_coord cubbyi_board_step(const board_grid *grid, cubby_coord coord, uint32_t direction)
{
    static const int8_t steps[BOARD_MOST_DIRECTIONS][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                           {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const bool is_along_line = grid->direction_count == BOARD_HEXAGONAL_DIRECTIONS && direction >= 4;
    const int8_t *step = steps[is_along_line ? 2 * direction - 3 : direction];
    if (!lattice_is_staggered(&grid->lattice)) {
        return (cubby_coord){coord.column + step[0], coord.row + step[1]};
    }
    const int32_t lines = step[0] + step[1];
    const int32_t halves = step[0] - step[1];
    const int32_t rounding = lattice_is_shifted(&grid->lattice, coord) ? 1 : -1;
    const int32_t along = (halves + (lines % 2 != 0 ? rounding : 0)) / 2;
    if (grid->lattice.stagger_columns != 0) {
        return (cubby_coord){coord.column + lines, coord.row + along};
    }
    return (cubby_coord){coord.column + along, coord.row + lines};
}

static int64_t board_magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

static int64_t board_distance(const board_grid *grid, cubby_coord from, cubby_coord to)
{
    int64_t first = (int64_t)to.column - from.column;
    int64_t second = (int64_t)to.row - from.row;
    if (lattice_is_staggered(&grid->lattice)) {
        const int64_t lines = grid->lattice.stagger_columns != 0 ? first : second;
        const int64_t halves = 2 * (first + second - lines) + lattice_is_shifted(&grid->lattice, to) -
                               lattice_is_shifted(&grid->lattice, from);
        first = (lines + halves) / 2;
        second = (lines - halves) / 2;
    }
    const int64_t sum = board_magnitude(first) + board_magnitude(second);
    if (grid->direction_count == BOARD_HEXAGONAL_DIRECTIONS) {
        return (sum + board_magnitude(first + second)) / 2;
    }
    const int64_t longer = (sum + board_magnitude(board_magnitude(first) - board_magnitude(second))) / 2;
    return grid->direction_count == BOARD_MOST_DIRECTIONS ? longer : sum;
}

float cubbyi_board_least_cost(const board_grid *grid, cubby_coord from, cubby_coord to)
{
    const int64_t steps = board_distance(grid, from, to);
    if (grid->direction_count != BOARD_MOST_DIRECTIONS) {
        return (float)steps;
    }
    // Each diagonal step saves one straight one.
    board_grid straight = *grid;
    straight.direction_count = BOARD_STRAIGHT_DIRECTIONS;
    const float diagonal = grid->rules.diagonal_cost < 2 ? grid->rules.diagonal_cost : 2;
    return (float)steps + (diagonal - 1) * (float)(board_distance(&straight, from, to) - steps);
}

cubby_region cubbyi_board_window(const board_grid *grid, cubby_coord center, double steps)
{
    const double most = 2.0 * BLOB_MOST_TILE_COORDINATE;
    int32_t reach[2];
    reach[0] = (int32_t)(steps < most ? steps : most);
    reach[1] = reach[0];
    if (lattice_is_staggered(&grid->lattice) && grid->direction_count == BOARD_MOST_DIRECTIONS) {
        reach[grid->lattice.stagger_columns != 0 ? 0 : 1] *= 2; // A diagonal skips a line.
    }
    const cubby_region window = {
        {center.column - reach[0], center.row - reach[1]}, 2 * (uint32_t)reach[0] + 1, 2 * (uint32_t)reach[1] + 1};
    return cubbyi_intersect_regions(grid->rules.region, window);
}

uint32_t cubby_list_neighbours(const cubby_level *level, const cubby_board *board, cubby_coord coord,
                               cubby_coord neighbours[8])
{
    board_grid grid;
    if (cubbyi_resolve_board(level, board, &grid) != CUBBY_OK || !region_holds(grid.rules.region, coord)) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < grid.direction_count; direction++) {
        const cubby_coord neighbour = cubbyi_board_step(&grid, coord, direction);
        if (region_holds(grid.rules.region, neighbour)) {
            neighbours[count++] = neighbour;
        }
    }
    return count;
}

uint32_t cubby_count_steps(const cubby_level *level, const cubby_board *board, cubby_coord from, cubby_coord to)
{
    board_grid grid;
    if (cubbyi_resolve_board(level, board, &grid) != CUBBY_OK) {
        return CUBBY_NONE;
    }
    const int64_t distance = board_distance(&grid, from, to);
    return distance < CUBBY_NONE ? (uint32_t)distance : CUBBY_NONE;
}

// Whether the line between two other centres passes through the inside of a square. It does not if the square lies
// to one side of it, or if both of its ends lie beyond one of the square's sides.
static bool square_cuts_line(const board_grid *grid, cubby_coord coord, const cubby_ray2 *line)
{
    cubby_vec2 corners[6];
    const uint32_t count = cubbyi_lattice_outline(&grid->lattice, coord, corners);
    bool has_left = false;
    bool has_right = false;
    for (uint32_t i = 0; i < count; i++) {
        const cubby_vec2 next = corners[(i + 1) % count];
        if (cubbyi_orient2(corners[i], next, line->from) <= 0 && cubbyi_orient2(corners[i], next, line->to) <= 0) {
            return false;
        }
        const int side = cubbyi_orient2(line->from, line->to, corners[i]);
        has_left |= side < 0;
        has_right |= side > 0;
    }
    return has_left && has_right;
}

static bool is_same_coord(cubby_coord one, cubby_coord other)
{
    return one.column == other.column && one.row == other.row;
}

// Looks at a band of squares about the line, which is wide enough for the stagger to make no difference.
static bool is_hidden_by_squares(const board_grid *grid, cubby_coord from, cubby_coord to, const cubby_ray2 *line)
{
    const int32_t band = lattice_is_staggered(&grid->lattice) ? 3 : 1;
    const int64_t columns = to.column - from.column;
    const int64_t rows = to.row - from.row;
    const bool is_level = board_magnitude(columns) >= board_magnitude(rows);
    const int64_t length = board_magnitude(is_level ? columns : rows);
    for (int64_t i = -1; length != 0 && i <= length + 1; i++) {
        const cubby_coord middle = {from.column + (int32_t)(columns * i / length),
                                    from.row + (int32_t)(rows * i / length)};
        for (int32_t offset = -band; offset <= band; offset++) {
            const cubby_coord coord = {middle.column + (is_level ? 0 : offset), middle.row + (is_level ? offset : 0)};
            if (region_holds(grid->rules.region, coord) &&
                (board_square(grid, coord).flags & CUBBY_SQUARE_OPAQUE) != 0 && !is_same_coord(coord, from) &&
                !is_same_coord(coord, to) && square_cuts_line(grid, coord, line)) {
                return true;
            }
        }
    }
    return false;
}

static bool attack_reaches(const cubby_level *level, const board_grid *grid, const cubby_attack *attack,
                           cubby_coord from, cubby_coord to, cubby_ray2 *line)
{
    const int64_t distance = board_distance(grid, from, to);
    if (distance < attack->nearest || distance > attack->farthest) {
        return false;
    }
    line->to = cubbyi_lattice_center(&grid->lattice, to);
    if (cubby_test_point2(level, line->to, CUBBY_NONE, &attack->filter).solid) {
        return false;
    }
    return !attack->line_of_sight || (cubby_line_of_sight2(level, line, &attack->filter) &&
                                      (grid->rules.squares == NULL || !is_hidden_by_squares(grid, from, to, line)));
}

cubby_status cubby_find_attack_range(const cubby_level *level, const cubby_board *board, cubby_coord from,
                                     const cubby_attack *attack, cubby_coord_list *targets)
{
    targets->count = 0;
    board_grid grid;
    const cubby_status status = cubbyi_resolve_board(level, board, &grid);
    if (status != CUBBY_OK) {
        return status;
    }
    if (attack == NULL || !region_holds(grid.rules.region, from)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    const cubby_region window = cubbyi_board_window(&grid, from, attack->farthest);
    if ((uint64_t)window.columns * window.rows > UINT32_MAX) {
        return CUBBY_ERROR_ARGUMENT;
    }
    cubby_ray2 line = {.from = cubbyi_lattice_center(&grid.lattice, from)};
    line.cell = cubby_locate2(level, line.from, CUBBY_NONE);
    for (int32_t row = 0; row < (int32_t)window.rows; row++) {
        for (int32_t column = 0; column < (int32_t)window.columns; column++) {
            const cubby_coord to = {window.first.column + column, window.first.row + row};
            if (attack_reaches(level, &grid, attack, from, to, &line) && targets->count++ < targets->capacity) {
                targets->items[targets->count - 1] = to;
            }
        }
    }
    return targets->count <= targets->capacity ? CUBBY_OK : CUBBY_ERROR_BUFFER_FULL;
}
