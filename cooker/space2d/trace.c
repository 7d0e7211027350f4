// Traces the outlines of a grid of tiles. Every boundary starts and ends where a row differs from the one above it, so
// the rest of a grid is only compared.
#include "cooker/space2d/outlines.h"

#include <string.h>

enum {
    WORD_SIZE = 8,
};

// The two rows have an empty cell at each end, so cell c of the grid is at index c + 1, right of grid line c.
typedef struct grid_tracer {
    cook_context *cook;
    plane_outlines *outlines;
    const source_grid *grid;
    uint8_t *above;
    uint8_t *below;
    uint32_t *run_starts; // for each upright grid line, the row where its present run began
    uint32_t figures[UINT8_MAX + 1];
} grid_tracer;

static plane_point grid_corner(const source_grid *grid, uint32_t column, uint32_t row)
{
    return plane_snap(
        (cook_vec2){grid->origin.x + column * grid->cell_size.x, grid->origin.y + row * grid->cell_size.y});
}

static void add_side(grid_tracer *tracer, plane_point from, plane_point to, uint8_t value)
{
    if (value == 0) {
        return;
    }
    if (tracer->figures[value] == PLANE_EXTENT_FIGURE) {
        const plane_figure figure = {.role = SOURCE_SHAPE_MATERIAL, .material = value - 1U, .owner = CUBBY_NONE};
        tracer->figures[value] = cook_add_figure(tracer->cook, tracer->outlines, figure);
    }
    cook_add_segment(tracer->cook, tracer->outlines, from, to, tracer->figures[value]);
}

static void end_upright_run(grid_tracer *tracer, uint32_t line, uint32_t row)
{
    if (tracer->above[line] != tracer->above[line + 1] && tracer->run_starts[line] != row) {
        const plane_point from = grid_corner(tracer->grid, line, tracer->run_starts[line]);
        const plane_point to = grid_corner(tracer->grid, line, row);
        add_side(tracer, from, to, tracer->above[line]);
        add_side(tracer, from, to, tracer->above[line + 1]);
    }
    tracer->run_starts[line] = row;
}

static void trace_between_rows(grid_tracer *tracer, uint32_t row)
{
    const uint8_t *above = tracer->above + 1;
    const uint8_t *below = tracer->below + 1;
    uint32_t column = 0;
    while (column < tracer->grid->width) {
        if (above[column] == below[column]) {
            column += memcmp(above + column, below + column, WORD_SIZE) == 0 ? WORD_SIZE : 1;
            continue;
        }
        const uint32_t start = column;
        while (above[column] == above[start] && below[column] == below[start]) {
            column++;
        }
        const plane_point from = grid_corner(tracer->grid, start, row);
        const plane_point to = grid_corner(tracer->grid, column, row);
        add_side(tracer, from, to, above[start]);
        add_side(tracer, from, to, below[start]);
        end_upright_run(tracer, start, row);
        end_upright_run(tracer, column, row);
    }
}

void cook_trace_grid(cook_context *cook, plane_outlines *outlines, const source_grid *grid)
{
    if (grid->width == 0 || grid->height == 0) {
        return;
    }
    const size_t width = grid->width;
    grid_tracer tracer = {.cook = cook, .outlines = outlines, .grid = grid};
    tracer.above = COOK_NEW(cook, uint8_t, width + 1 + WORD_SIZE);
    tracer.below = COOK_NEW(cook, uint8_t, width + 1 + WORD_SIZE);
    tracer.run_starts = COOK_NEW(cook, uint32_t, width + 1);
    for (uint32_t row = 0; row <= grid->height; row++) {
        uint8_t *spare = tracer.above;
        tracer.above = tracer.below;
        tracer.below = spare;
        if (row < grid->height) {
            memcpy(tracer.below + 1, grid->cells + row * width, width);
        } else {
            memset(tracer.below + 1, 0, width);
        }
        trace_between_rows(&tracer, row);
    }
    cook_free(cook, tracer.above);
    cook_free(cook, tracer.below);
    cook_free(cook, tracer.run_starts);
}
