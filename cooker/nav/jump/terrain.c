// Builds a terrain, and finds what is near a box through a uniform grid.
#include "cooker/nav/jump/terrain.h"

#include "cubby/level.h"

// The x of the part of an edge that lies above a height, or below it.
static jump_range edge_part(const terrain_edge *edge, double height, bool is_above)
{
    const cook_vec2 kept = is_above ? edge->top : edge->bottom;
    const cook_vec2 other = is_above ? edge->bottom : edge->top;
    if (is_above ? kept.y >= height : kept.y <= height) {
        return JUMP_NO_RANGE;
    }
    const bool is_whole = kept.x == other.x || (is_above ? other.y <= height : other.y >= height);
    const double end = is_whole ? other.x : kept.x + (other.x - kept.x) * (height - kept.y) / (other.y - kept.y);
    return range_around(range_at(kept.x), range_at(end));
}

jump_range cook_hexagon_range(const jump_terrain *terrain, const terrain_edge *edge, double above, double below)
{
    return range_common(range_grown(edge_part(edge, above + terrain->half.y, true), terrain->half.x),
                        range_grown(edge_part(edge, below - terrain->half.y, false), terrain->half.x));
}

typedef struct square_span {
    uint32_t columns[2]; // inclusive
    uint32_t rows[2];
} square_span;

static uint32_t square_at(double offset, double size, uint32_t count)
{
    return (uint32_t)range_clamp((jump_range){0, count - 1}, offset / size);
}

static square_span squares_under(const terrain_grid *grid, jump_box box)
{
    return (square_span){{square_at(box.x.low - grid->origin.x, grid->size, grid->columns),
                          square_at(box.x.high - grid->origin.x, grid->size, grid->columns)},
                         {square_at(box.y.low - grid->origin.y, grid->size, grid->rows),
                          square_at(box.y.high - grid->origin.y, grid->size, grid->rows)}};
}

static size_t gather_boxes(jump_terrain *terrain)
{
    const size_t total = terrain->edges.count + terrain->surfaces.count + terrain->zones.count;
    jump_box *boxes = cook_resize(terrain->cook, terrain->grid.boxes, total + 1, sizeof(jump_box));
    terrain->grid.boxes = boxes;
    for (size_t i = 0; i < terrain->edges.count; i++) {
        const terrain_edge *edge = &terrain->edges.items[i];
        *boxes++ =
            (jump_box){range_grown(range_around(range_at(edge->top.x), range_at(edge->bottom.x)), terrain->half.x),
                       range_grown((jump_range){edge->top.y, edge->bottom.y}, terrain->half.y)};
    }
    for (size_t i = 0; i < terrain->surfaces.count; i++) {
        *boxes++ = terrain->surfaces.items[i].box;
    }
    for (size_t i = 0; i < terrain->zones.count; i++) {
        *boxes++ = terrain->zones.items[i].box;
    }
    return total;
}

// A counting sort: the first pass counts each square's items, and the second fills the lists from their ends.
void cook_index_terrain(jump_terrain *terrain)
{
    terrain_grid *grid = &terrain->grid;
    const size_t total = gather_boxes(terrain);
    const size_t squares = (size_t)grid->columns * grid->rows;
    cook_free(terrain->cook, grid->starts);
    grid->starts = COOK_NEW(terrain->cook, uint32_t, squares + 1);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t item = 0; item < total; item++) {
            const square_span span = squares_under(grid, grid->boxes[item]);
            for (uint32_t row = span.rows[0]; row <= span.rows[1]; row++) {
                for (uint32_t column = span.columns[0]; column <= span.columns[1]; column++) {
                    uint32_t *start = &grid->starts[row * grid->columns + column];
                    *start += pass == 0 ? 1 : UINT32_MAX;
                    if (pass == 1) {
                        grid->items[*start] = item;
                    }
                }
            }
        }
        for (size_t i = 0; pass == 0 && i < squares; i++) {
            grid->starts[i + 1] += grid->starts[i];
        }
        grid->items = cook_resize(terrain->cook, grid->items, grid->starts[squares] + 1, sizeof(uint32_t));
    }
}

static void list_item(jump_terrain *terrain, uint32_t item)
{
    const uint32_t edges = (uint32_t)terrain->edges.count;
    const uint32_t surfaces = (uint32_t)terrain->surfaces.count;
    if (item < edges) {
        COOK_PUSH(terrain->cook, terrain->near_edges, item);
    } else if (item < edges + surfaces) {
        COOK_PUSH(terrain->cook, terrain->near_surfaces, item - edges);
    } else {
        COOK_PUSH(terrain->cook, terrain->near_zones, item - edges - surfaces);
    }
}

// An item that lies in several squares is taken from the first of them that the box covers.
void cook_look_at_terrain(jump_terrain *terrain, jump_box box)
{
    const terrain_grid *grid = &terrain->grid;
    const square_span span = squares_under(grid, box);
    terrain->near_edges.count = 0;
    terrain->near_surfaces.count = 0;
    terrain->near_zones.count = 0;
    for (uint32_t row = span.rows[0]; row <= span.rows[1]; row++) {
        const uint32_t *starts = &grid->starts[row * grid->columns];
        const uint32_t count = starts[span.columns[1] + 1] - starts[span.columns[0]];
        terrain->looks += 1 + (count > 0 ? count + span.columns[1] - span.columns[0] : 0);
        for (uint32_t column = span.columns[0]; count > 0 && column <= span.columns[1]; column++) {
            const uint32_t *start = &starts[column];
            for (uint32_t i = start[0]; i < start[1]; i++) {
                const jump_box *item = &grid->boxes[grid->items[i]];
                if (boxes_meet(*item, box) &&
                    (row == span.rows[0] || item->y.low - grid->origin.y >= row * grid->size) &&
                    (column == span.columns[0] || item->x.low - grid->origin.x >= column * grid->size)) {
                    list_item(terrain, grid->items[i]);
                }
            }
        }
    }
}

// Its squares are a power of two wide, so that dividing by that is exact.
static terrain_grid lay_grid(const cubby_level_info *info, double least_size)
{
    const double most_squares = 1 << 20;
    const double width = (double)info->maximum.x - info->minimum.x;
    const double height = (double)info->maximum.y - info->minimum.y;
    double size = 1;
    while (size < least_size || (width / size + 1) * (height / size + 1) > most_squares) {
        size *= 2;
    }
    return (terrain_grid){.origin = {info->minimum.x, info->minimum.y},
                          .size = size,
                          .columns = (uint32_t)(width / size) + 1,
                          .rows = (uint32_t)(height / size) + 1};
}

jump_terrain *cook_build_terrain(cook_context *cook, const terrain_request *request)
{
    const cubby_level_info info = cubby_get_level_info(request->level);
    const cubby_vec2 size = request->platformer->size;
    jump_terrain *terrain = COOK_NEW(cook, jump_terrain, 1);
    terrain->cook = cook;
    terrain->half = (cook_vec2){size.x / 2.0, size.y / 2.0};
    terrain->slice = request->slice;
    terrain->spacing = FLT_EPSILON * larger_double(triple_largest(triple_from3(info.minimum)),
                                                   triple_largest(triple_from3(info.maximum)));
    terrain->slack = larger_double(1.0 / 64, 4 * terrain->spacing);
    terrain->sides = range_grown((jump_range){info.minimum.x, info.maximum.x}, terrain->slack - terrain->half.x);
    terrain->bottom = info.maximum.y + terrain->half.y;
    terrain->grid = lay_grid(&info, (double)size.x + size.y);
    cook_read_terrain(terrain, request);
    cook_index_terrain(terrain);
    cook_find_surfaces(terrain, request);
    cook_index_terrain(terrain);
    return terrain;
}
