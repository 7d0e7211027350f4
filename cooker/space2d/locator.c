// Writes the grid that names a cell near every point, from which the runtime walks to the right one.
#include "cooker/space2d/cells.h"

#include "runtime/internal.h"

enum {
    BYTES_PER_CELL = 8,
    ROWS_PER_CELL = 32,
    // Where the cells outgrow the nearest cache, each wrong one on the way costs more, so the grid is finer. That pays
    // only while the grid itself fits the next cache.
    MANY_CELLS = 1024,
    FINE_BYTES_PER_CELL = 32,
    MOST_FINE_BYTES = 1 << 16,
};

static plane_point cell_vertex(const blob_cell2 *cell, uint32_t vertex)
{
    return (plane_point){(int32_t)(cell->x[vertex % BLOB_CELL2_EDGES] * BLOB_STEPS_PER_PIXEL),
                         (int32_t)(cell->y[vertex % BLOB_CELL2_EDGES] * BLOB_STEPS_PER_PIXEL)};
}

// A stochastic walk: always taking the first edge that leads towards the point could circle for ever.
static uint32_t walk_to(const blob_cell2 *cells, uint32_t cell, plane_point point, cook_random *random)
{
    uint32_t edge = 0;
    uint32_t passed = 0;
    while (passed < BLOB_CELL2_EDGES) {
        if (plane_orient(cell_vertex(&cells[cell], edge), cell_vertex(&cells[cell], edge + 1), point) < 0) {
            cell = blob_exit2_cell(cells[cell].exits[edge % BLOB_CELL2_EDGES]);
            edge = (uint32_t)(cook_random_bits(random) % BLOB_CELL2_EDGES);
            passed = 0;
        } else {
            edge++;
            passed++;
        }
    }
    return cell;
}

static uint32_t count_squares(int32_t length, int32_t side)
{
    return (uint32_t)((length + side - 1) / side);
}

static int32_t center_of_square(uint32_t index, int32_t side, int32_t low, int32_t high)
{
    const int32_t center = low + (int32_t)index * side + side / 2;
    return center < high ? center : high;
}

static uint64_t allow_bytes(uint64_t cell_count)
{
    const uint64_t fine =
        FINE_BYTES_PER_CELL * cell_count < MOST_FINE_BYTES ? FINE_BYTES_PER_CELL * cell_count : MOST_FINE_BYTES;
    return cell_count > MANY_CELLS && fine > BYTES_PER_CELL * cell_count ? fine : BYTES_PER_CELL * cell_count;
}

// Filling a row walks through every cell that it crosses, so a level of long slivers gets fewer rows.
static int32_t choose_side(const cubby_level *level, plane_point size, size_t square_bytes)
{
    const uint64_t cell_count = level_cells2_count(level);
    uint64_t heights = 0;
    for (uint32_t cell = 0; !cell2_is_outside(level, cell); cell++) {
        const float *y = level_cells2(level)[cell].y;
        float top = y[0];
        float bottom = y[0];
        for (int vertex = 1; vertex < BLOB_CELL2_EDGES; vertex++) {
            top = y[vertex] < top ? y[vertex] : top;
            bottom = y[vertex] > bottom ? y[vertex] : bottom;
        }
        heights += (uint64_t)((bottom - top) * BLOB_STEPS_PER_PIXEL);
    }
    int32_t side = 2;
    while ((uint64_t)count_squares(size.x, side) * count_squares(size.y, side) * square_bytes >
               allow_bytes(cell_count) ||
           heights / (uint64_t)side > ROWS_PER_CELL * cell_count) {
        side += side / 32 + 1;
    }
    return side;
}

// Most queries start in empty space. So where the center of a square is in something else, a cell that holds the center
// of one of its quarters is the better start.
static uint32_t choose_cell(const cook_sections *sections, const plane_outlines *outlines, uint32_t cell,
                            plane_point center, int32_t side, cook_random *random)
{
    const uint32_t empty_count = sections->facts.empty_cell_count;
    uint32_t other = cell;
    for (int32_t quarter = 0; quarter < 4 && other >= empty_count; quarter++) {
        const plane_point point = {center.x + (quarter % 2 * 2 - 1) * (side / 3),
                                   center.y + (quarter / 2 * 2 - 1) * (side / 3)};
        if (point.x >= outlines->minimum.x && point.x <= outlines->maximum.x && point.y >= outlines->minimum.y &&
            point.y <= outlines->maximum.y) {
            other = walk_to(level_cells2(&sections->level), cell, point, random);
        }
    }
    return other < empty_count ? other : cell;
}

static void set_squares(cook_context *cook, cook_sections *sections, uint32_t *squares, size_t count, bool is_short)
{
    if (!is_short) {
        cook_set_locator2_cells(cook, sections, squares, count);
        return;
    }
    uint16_t *short_squares = COOK_NEW(cook, uint16_t, count);
    for (size_t index = 0; index < count; index++) {
        short_squares[index] = (uint16_t)squares[index];
    }
    cook_set_locator2_short_cells(cook, sections, short_squares, count);
    cook_free(cook, squares);
}

void cook_write_locator2(cook_context *cook, const plane_outlines *outlines, cook_sections *sections)
{
    const plane_point low = outlines->minimum;
    const plane_point high = outlines->maximum;
    const bool is_short = level_cells2_count(&sections->level) <= UINT16_MAX;
    const int32_t side =
        choose_side(&sections->level, plane_subtract(high, low), is_short ? sizeof(uint16_t) : sizeof(uint32_t));
    blob_locator2 *locator = COOK_NEW(cook, blob_locator2, 1);
    *locator = (blob_locator2){{plane_pixels(low.x), plane_pixels(low.y)},
                               (float)BLOB_STEPS_PER_PIXEL / (float)side,
                               count_squares(high.x - low.x, side),
                               count_squares(high.y - low.y, side)};
    uint32_t *squares = COOK_NEW(cook, uint32_t, (size_t)locator->columns * locator->rows);
    cook_random random = {0};
    uint32_t cell = 0; // it is inside the extent, and a walk to a point of the extent never leaves
    for (uint32_t row = 0; row < locator->rows; row++) {
        for (uint32_t step = 0; step < locator->columns; step++) {
            const uint32_t column = row % 2 == 0 ? step : locator->columns - 1 - step;
            const plane_point center = {center_of_square(column, side, low.x, high.x),
                                        center_of_square(row, side, low.y, high.y)};
            cell = walk_to(level_cells2(&sections->level), cell, center, &random);
            squares[(size_t)row * locator->columns + column] =
                choose_cell(sections, outlines, cell, center, side, &random);
        }
    }
    cook_set_locator2(cook, sections, locator, 1);
    set_squares(cook, sections, squares, (size_t)locator->columns * locator->rows, is_short);
}
