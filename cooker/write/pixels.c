// Draws the grids that ask for it into bit planes. A pixel belongs to the cell that holds its centre, so the masks are
// in the level's own pixels whatever the size and place of a grid's cells.
#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/write/stage.h"

#include <math.h>

enum {
    MOST_WORDS = 1 << 26,
};

typedef struct pixel_span {
    int32_t first;
    int32_t end;
} pixel_span;

typedef struct pixel_canvas {
    blob_pixel_box box;
    uint64_t *planes[BLOB_MOST_MATERIALS];
} pixel_canvas;

static pixel_span span_of_cells(cook_context *cook, const source_level *source, double origin, double length)
{
    if (!(origin >= -COOK_MOST_COORDINATE && origin + length <= COOK_MOST_COORDINATE)) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = source->path}, "Move it nearer to the origin.",
                  "a pixel mask is not within %d pixels of the origin", COOK_MOST_COORDINATE);
    }
    return (pixel_span){(int32_t)ceil(origin - 0.5), (int32_t)ceil(origin + length - 0.5)};
}

static pixel_span grid_columns(cook_context *cook, const source_level *source, const source_grid *grid)
{
    return span_of_cells(cook, source, grid->origin.x, grid->cell_size.x * grid->width);
}

static pixel_span grid_rows(cook_context *cook, const source_level *source, const source_grid *grid)
{
    return span_of_cells(cook, source, grid->origin.y, grid->cell_size.y * grid->height);
}

static pixel_span join_spans(pixel_span left, pixel_span right)
{
    return (pixel_span){left.first < right.first ? left.first : right.first,
                        left.end > right.end ? left.end : right.end};
}

static uint32_t cell_at(int32_t pixel, double origin, double size, uint32_t count)
{
    const double cell = floor((pixel + 0.5 - origin) / size);
    return (uint32_t)fmin(fmax(cell, 0), count - 1);
}

static uint64_t grid_materials(const source_grid *grid)
{
    uint64_t materials = 0;
    for (size_t index = 0; index < (size_t)grid->width * grid->height; index++) {
        materials |= grid->cells[index] != 0 ? (uint64_t)1 << (grid->cells[index] - 1) : 0;
    }
    return materials;
}

// Returns false if no grid keeps its pixels.
static bool measure_box(cook_context *cook, const source_level *source, blob_pixel_box *box)
{
    pixel_span columns = {INT32_MAX, INT32_MIN};
    pixel_span rows = columns;
    uint64_t materials = 0;
    for (size_t index = 0; index < source->plane.pixel_grids.count; index++) {
        const source_grid *grid = &source->plane.pixel_grids.items[index];
        columns = join_spans(columns, grid_columns(cook, source, grid));
        rows = join_spans(rows, grid_rows(cook, source, grid));
        materials |= grid_materials(grid);
    }
    if (columns.first > columns.end) {
        return false;
    }
    *box = (blob_pixel_box){materials, columns.first, rows.first, (uint32_t)(columns.end - columns.first),
                            (uint32_t)(rows.end - rows.first)};
    return true;
}

static void draw_grid(cook_context *cook, const source_level *source, const source_grid *grid, pixel_canvas *canvas)
{
    const pixel_span columns = grid_columns(cook, source, grid);
    const pixel_span rows = grid_rows(cook, source, grid);
    const uint32_t width = (uint32_t)(columns.end - columns.first);
    uint32_t *cell_columns = COOK_NEW(cook, uint32_t, width);
    for (uint32_t x = 0; x < width; x++) {
        cell_columns[x] = cell_at(columns.first + (int32_t)x, grid->origin.x, grid->cell_size.x, grid->width);
    }
    const uint32_t left = (uint32_t)(columns.first - canvas->box.x) + BLOB_STRIP_PIXELS;
    for (int32_t y = rows.first; y < rows.end; y++) {
        const size_t row = (size_t)(y - canvas->box.y);
        const size_t cell_row = cell_at(y, grid->origin.y, grid->cell_size.y, grid->height);
        if (row % 256 == 0) {
            cook_progress(cook, "pixels", (double)row / canvas->box.height);
        }
        for (uint32_t x = 0; x < width; x++) {
            const uint8_t cell = grid->cells[cell_row * grid->width + cell_columns[x]];
            if (cell != 0) {
                const size_t word = (size_t)((left + x) / BLOB_STRIP_PIXELS) * canvas->box.height + row;
                canvas->planes[cell - 1][word] |= (uint64_t)1 << (left + x) % BLOB_STRIP_PIXELS;
            }
        }
    }
    cook_free(cook, cell_columns);
}

void cook_write_pixels(cook_context *cook, const cook_stage *stage)
{
    const source_level *source = stage->source;
    blob_pixel_box box = {0};
    if (!measure_box(cook, source, &box)) {
        return;
    }
    const uint64_t plane_words = blob_pixel_plane_words(&box);
    uint64_t word_count = 0;
    for (uint64_t rest = box.materials; rest != 0; rest &= rest - 1) {
        word_count += plane_words;
    }
    if (word_count > MOST_WORDS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = source->path},
                  "Turn `pixel_masks` off, use fewer materials, or split the level.",
                  "pixel masks of %u by %u pixels would take more than 512 MB", (unsigned)box.width,
                  (unsigned)box.height);
    }
    uint64_t *words = COOK_NEW(cook, uint64_t, (size_t)word_count);
    pixel_canvas *canvas = COOK_NEW(cook, pixel_canvas, 1);
    canvas->box = box;
    uint64_t *plane = words;
    for (uint32_t material = 0; material < BLOB_MOST_MATERIALS; material++) {
        canvas->planes[material] = plane;
        plane += (box.materials >> material & 1) * plane_words;
    }
    for (size_t index = 0; index < source->plane.pixel_grids.count && word_count > 0; index++) {
        draw_grid(cook, source, &source->plane.pixel_grids.items[index], canvas);
    }
    cook_set_pixel_box(cook, stage->sections, &canvas->box, 1);
    cook_set_pixel_words(cook, stage->sections, words, (size_t)word_count);
}
