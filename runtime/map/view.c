// The tiles in a camera's view. The walk goes along lines of coords, in the order that Tiled draws them: rows, or
// half rows where columns are staggered, or on an isometric map the diagonals that run level on the screen.
#include "runtime/map/records.h"

#include <math.h>

// Bits of blob_lattice.render_order.
enum {
    VIEW_DRAWS_UPWARD = 1,
    VIEW_DRAWS_LEFTWARD = 2,
};

static int32_t view_larger(int32_t one, int32_t other)
{
    return one > other ? one : other;
}

static int32_t view_smaller(int32_t one, int32_t other)
{
    return one < other ? one : other;
}

static int32_t view_half_down(int32_t value)
{
    return (value - (int32_t)((uint32_t)value & 1U)) / 2;
}

// The box around an isometric view has corners that the view lacks. This keeps the walk to the screen's rectangle.
static void trim_to_diamond(cubby_tile_cursor *cursor, const blob_lattice *lattice, cubby_vec2 low, cubby_vec2 high)
{
    const double origin[2] = {lattice->origin[0], lattice->origin[1]};
    const double step[2] = {lattice->column_step[0], lattice->column_step[1]};
    // Halved, since the sum or difference of two coordinates can reach twice their limit.
    cursor->diagonals[0] = 2 * cubbyi_floor_coordinate(((double)low.x - origin[0]) / step[0] / 2) - 1;
    cursor->diagonals[1] = 2 * cubbyi_floor_coordinate(((double)high.x - origin[0]) / step[0] / 2) + 2;
    const int32_t first = 2 * cubbyi_floor_coordinate(((double)low.y - origin[1]) / step[1] / 2);
    const int32_t last = 2 * cubbyi_floor_coordinate(((double)high.y - origin[1]) / step[1] / 2) + 2;
    cursor->line = view_larger(cursor->columns[0] + cursor->rows[0], first);
    cursor->last_line = view_smaller(cursor->columns[1] + cursor->rows[1], last);
}

cubby_tile_cursor cubby_visit_tiles(const cubby_level *level, uint32_t layer, const cubby_view *view)
{
    const cubby_view everything = {.minimum = {-INFINITY, -INFINITY}, .maximum = {INFINITY, INFINITY}};
    cubby_tile_cursor cursor = {.level = level, .view = view != NULL ? *view : everything, .line = 1, .layer = layer};
    const blob_layer *record = map_layer(level, layer);
    cubby_vec2 low = cursor.view.minimum;
    cubby_vec2 high = cursor.view.maximum;
    if (record == NULL || !(low.x <= high.x && low.y <= high.y)) {
        return cursor;
    }
    const blob_lattice *lattice = &record->lattice;
    const cubby_tiles *copy = cursor.view.tiles;
    cursor.shift = cubby_parallax_shift(level, layer, (cubby_vec2){low.x / 2 + high.x / 2, low.y / 2 + high.y / 2});

    // From the view to the box that holds the centres of all the coords that can show in it.
    const float reach = copy != NULL ? record->any_image_reach : record->image_reach;
    const cubby_vec2 back = {cursor.shift.x + lattice->anchor[0], cursor.shift.y + lattice->anchor[1]};
    low = (cubby_vec2){low.x - back.x - reach, low.y - back.y - reach};
    high = (cubby_vec2){high.x - back.x + reach, high.y - back.y + reach};
    const cubby_region region = cubbyi_intersect_regions(copy != NULL ? copy->region : layer_region(record),
                                                         cubbyi_lattice_cover(lattice, low, high));
    if (region.rows == 0) {
        return cursor;
    }
    cursor.columns[0] = region.first.column;
    cursor.columns[1] = region.first.column + (int32_t)region.columns - 1;
    cursor.rows[0] = region.first.row;
    cursor.rows[1] = region.first.row + (int32_t)region.rows - 1;
    cursor.line = 0;
    cursor.last_line = (int32_t)region.rows * (lattice->stagger_columns != 0 ? 2 : 1) - 1;
    if (lattice->orientation == CUBBY_ISOMETRIC) {
        trim_to_diamond(&cursor, lattice, low, high);
    }
    return cursor;
}

static void start_line(cubby_tile_cursor *cursor, const blob_lattice *lattice)
{
    const int32_t line = cursor->line++;
    int32_t first = cursor->columns[0];
    int32_t last = cursor->columns[1];
    if (lattice->orientation == CUBBY_ISOMETRIC) {
        first = view_larger(view_larger(first, line - cursor->rows[1]), view_half_down(line + cursor->diagonals[0]));
        last = view_smaller(view_smaller(last, line - cursor->rows[0]), view_half_down(line + cursor->diagonals[1]));
        cursor->coord = (cubby_coord){first, line - first};
        cursor->step = (cubby_coord){1, -1};
        cursor->remaining = last - first + 1;
    } else if (lattice->stagger_columns != 0) {
        // The columns that stand higher come first.
        first += lattice_is_shifted(lattice, (cubby_coord){first, 0}) != (line % 2 == 1);
        cursor->coord = (cubby_coord){first, cursor->rows[0] + line / 2};
        cursor->step = (cubby_coord){2, 0};
        cursor->remaining = view_half_down(last - first) + 1;
    } else {
        const bool is_upward = (lattice->render_order & VIEW_DRAWS_UPWARD) != 0;
        const bool is_leftward = (lattice->render_order & VIEW_DRAWS_LEFTWARD) != 0;
        cursor->coord.column = is_leftward ? last : first;
        cursor->coord.row = is_upward ? cursor->rows[1] - line : cursor->rows[0] + line;
        cursor->step = (cubby_coord){is_leftward ? -1 : 1, 0};
        cursor->remaining = last - first + 1;
    }
}

// How many steps from an empty coord are sure to be empty too. It leaps the gaps between far-flung chunks.
static int64_t empty_steps(const cubby_tile_cursor *cursor, const blob_layer *layer)
{
    const cubby_coord coord = cursor->coord;
    const uint32_t place = cubbyi_find_chunk(cursor->level, layer, coord);
    const blob_chunk *chunks = level_chunks(cursor->level);
    const blob_chunk *before = place > 0 ? &chunks[layer->chunks.first + place - 1] : NULL;
    const blob_chunk *after = place < layer->chunks.count ? &chunks[layer->chunks.first + place] : NULL;
    const bool has_after = after != NULL && after->row == chunk_holding(coord.row);
    const bool has_before = before != NULL && before->row == chunk_holding(coord.row);
    if (cursor->step.row != 0) {
        if (has_after || has_before) {
            return 1;
        }
        return before != NULL ? coord.row - ((int64_t)before->row + 1) * BLOB_CHUNK_SIDE : INT32_MAX;
    }
    if (cursor->step.column > 0) {
        return has_after ? ((int64_t)after->column * BLOB_CHUNK_SIDE - coord.column) / cursor->step.column : INT32_MAX;
    }
    if (has_after && after->column == chunk_holding(coord.column)) {
        return 1;
    }
    return has_before ? coord.column - ((int64_t)before->column + 1) * BLOB_CHUNK_SIDE : INT32_MAX;
}

// Applies a tile's flips to a vector within its image.
static cubby_vec2 flip_with_tile(cubby_vec2 vector, uint32_t tile, bool is_hexagonal)
{
    const bool is_diagonal = (tile & CUBBY_TILE_FLIP_DIAGONAL) != 0;
    if (is_diagonal && !is_hexagonal) {
        vector = (cubby_vec2){vector.y, vector.x};
    }
    vector.x = (tile & CUBBY_TILE_FLIP_X) != 0 ? -vector.x : vector.x;
    vector.y = (tile & CUBBY_TILE_FLIP_Y) != 0 ? -vector.y : vector.y;
    if (!is_hexagonal) {
        return vector;
    }
    static const cubby_vec2 turns[4] = {{1, 0}, {0.5F, 0.8660254F}, {-0.5F, 0.8660254F}, {-1, 0}};
    const cubby_vec2 turn = turns[(is_diagonal ? 1 : 0) + ((tile & CUBBY_TILE_TURN_120) != 0 ? 2 : 0)];
    return (cubby_vec2){vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

// Works out the corners, and says whether they overlap the view.
// `placed` holds the tile of the layer, whose size is that of all its frames.
static bool place_tile(const cubby_tile_cursor *cursor, const blob_lattice *lattice, cubby_placed_tile *placed)
{
    const blob_tileset *tileset = &level_tilesets(cursor->level)[placed->info.tileset];
    const bool is_hexagonal = lattice->orientation == CUBBY_HEXAGONAL;
    const cubby_vec2 image = {(float)placed->info.width, (float)placed->info.height};
    cubby_vec2 box = image;
    cubby_vec2 scale = {1, 1};
    if ((tileset->flags & BLOB_TILESET_FIT_TO_GRID) != 0 && image.x > 0 && image.y > 0) {
        box = map_vec2(lattice->tile_size);
        scale = (cubby_vec2){box.x / image.x, box.y / image.y};
    }
    if ((tileset->flags & BLOB_TILESET_PRESERVE_ASPECT) != 0) {
        scale.x = scale.x < scale.y ? scale.x : scale.y;
        scale.y = scale.x;
    }
    if ((placed->tile & CUBBY_TILE_FLIP_DIAGONAL) != 0 && !is_hexagonal) {
        box = (cubby_vec2){box.y, box.x};
    }
    cubby_vec2 center = cubbyi_lattice_center(lattice, placed->coord);
    center.x += lattice->anchor[0] + box.x / 2 + scale.x * tileset->tile_offset[0] + cursor->shift.x;
    center.y += lattice->anchor[1] - box.y / 2 + scale.y * tileset->tile_offset[1] + cursor->shift.y;
    const cubby_vec2 across = flip_with_tile((cubby_vec2){image.x * scale.x / 2, 0}, placed->tile, is_hexagonal);
    const cubby_vec2 down = flip_with_tile((cubby_vec2){0, image.y * scale.y / 2}, placed->tile, is_hexagonal);
    placed->corners[0] = (cubby_vec2){center.x - across.x - down.x, center.y - across.y - down.y};
    placed->corners[1] = (cubby_vec2){center.x + across.x - down.x, center.y + across.y - down.y};
    placed->corners[2] = (cubby_vec2){center.x + across.x + down.x, center.y + across.y + down.y};
    placed->corners[3] = (cubby_vec2){center.x - across.x + down.x, center.y - across.y + down.y};

    const cubby_vec2 half = {fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y)};
    return center.x + half.x > cursor->view.minimum.x && center.x - half.x < cursor->view.maximum.x &&
           center.y + half.y > cursor->view.minimum.y && center.y - half.y < cursor->view.maximum.y;
}

static bool describe_shown_frame(const cubby_tile_cursor *cursor, cubby_placed_tile *placed)
{
    const cubby_level *level = cursor->level;
    return placed->info.frame_count == 0 ||
           cubby_get_tile_info(level, cubby_animate_tile(level, placed->tile, cursor->view.milliseconds),
                               &placed->info);
}

bool cubby_next_tile(cubby_tile_cursor *cursor, cubby_placed_tile *tile)
{
    const blob_layer *layer = map_layer(cursor->level, cursor->layer);
    const cubby_tiles *copy = cursor->view.tiles;
    while (cursor->remaining > 0 || cursor->line <= cursor->last_line) {
        if (cursor->remaining <= 0) {
            start_line(cursor, &layer->lattice);
            continue;
        }
        const cubby_coord coord = cursor->coord;
        const uint32_t found =
            copy != NULL ? cubby_tiles_get(copy, coord) : cubby_get_tile(cursor->level, cursor->layer, coord);
        const int64_t leap = found == 0 && copy == NULL ? empty_steps(cursor, layer) : 1;
        const int32_t steps = leap < cursor->remaining ? (int32_t)(leap > 1 ? leap : 1) : cursor->remaining;
        cursor->coord = (cubby_coord){coord.column + steps * cursor->step.column, coord.row + steps * cursor->step.row};
        cursor->remaining -= steps;
        if (found != 0) {
            *tile = (cubby_placed_tile){.coord = coord, .tile = found};
            if (cubby_get_tile_info(cursor->level, found, &tile->info) && place_tile(cursor, &layer->lattice, tile) &&
                describe_shown_frame(cursor, tile)) {
                return true;
            }
        }
    }
    return false;
}
