// A tile layer's solids. Each tile is judged and traced once for each way that it is flipped. The result, its stamp,
// is then copied to every cell that holds the tile.
#include "cooker/import/tiled/shapes.h"
#include "cooker/source/measure.h"
#include "formats/core.h"

enum {
    RECENT_BITS = 10,
    MOST_GRID_WASTE = 4, // chunks share one grid unless it would be this many times their size
    MOST_MARKERS = 1 << 20,
};

// What one tile, with its flips, is in this layer.
typedef struct tile_stamp {
    source_verdict verdict;
    uint32_t first_shape; // in the builder's scratch, measured from a cell's anchor
    uint32_t shape_count;
    uint32_t point_count;
    uint8_t grid_value; // not 0 if it fills its cell, and so has no shapes
    uint64_t uses;
} tile_stamp;

typedef struct recent_stamp {
    uint32_t tile;
    uint32_t stamp;
} recent_stamp;

typedef struct layer_stamper {
    tiled_builder *builder;
    uint32_t index;
    const source_layer *layer;
    cook_vec2 corners[TILED_MOST_CELL_CORNERS];
    uint32_t corner_count;
    COOK_ARRAY(tile_stamp) stamps; // the first is for no tile
    cook_table stamps_by_tile;
    recent_stamp recent[1 << RECENT_BITS]; // in front of that table; zero rightly says that no tile has stamp 0
    uint32_t sensors[BLOB_MOST_MATERIALS]; // one more than the index of the layer's sensor of each material
} layer_stamper;

static cubby_place place_of(const layer_stamper *stamper, int32_t column, int32_t row)
{
    cubby_place place = stamper->builder->level->layers.items[stamper->index].place;
    place.has_tile = true;
    place.tile_x = column;
    place.tile_y = row;
    return place;
}

static bool fills_cell(const layer_stamper *stamper, const source_shape *shape)
{
    if (stamper->layer->geometry.orientation != SOURCE_ORTHOGONAL || shape->role != SOURCE_SHAPE_MATERIAL ||
        shape->is_line || shape->point_count != 4) {
        return false;
    }
    const cook_vec2 *points = stamper->builder->outlines.points.items + shape->first_point;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const cook_vec2 next = points[(i + 1) % 4];
        for (uint32_t corner = 0; corner < 4 && (points[i].x == next.x || points[i].y == next.y); corner++) {
            const bool is_there =
                points[i].x == stamper->corners[corner].x && points[i].y == stamper->corners[corner].y;
            seen |= (uint32_t)is_there << corner;
        }
    }
    return seen == 15;
}

// Whether a shape has an edge, along its very top, that is level and more than a tip.
static bool has_level_top(const tiled_outlines *outlines, const source_shape *shape)
{
    const cook_vec2 *points = outlines->points.items + shape->first_point;
    const tiled_box box = cook_tiled_bound(points, shape->point_count);
    double length = 0;
    for (uint32_t i = shape->is_line; i < shape->point_count; i++) {
        const cook_vec2 before = points[(i + shape->point_count - 1) % shape->point_count];
        length += fmax(before.y, points[i].y) - box.minimum.y <= 1 ? fabs(points[i].x - before.x) : 0;
    }
    return length >= (box.maximum.x - box.minimum.x) / 4;
}

// A line or a rule's polygon is a ramp on purpose, and so is a platform that blocks from another side.
static void review_platform(const layer_stamper *stamper, const tile_stamp *stamp, tiled_cell cell,
                            const cubby_place *place)
{
    const tiled_outlines *outlines = &stamper->builder->outlines;
    bool slopes = stamp->verdict.reason < REASON_RULE && stamper->layer->geometry.orientation == SOURCE_ORTHOGONAL;
    for (size_t i = stamp->first_shape; i < outlines->shapes.count; i++) {
        const source_shape *shape = &outlines->shapes.items[i];
        slopes &= shape->role == SOURCE_SHAPE_ONE_WAY && !shape->is_line && shape->side.x == 0 && shape->side.y <= 0 &&
                  !has_level_top(outlines, shape);
    }
    if (slopes) {
        cook_report(stamper->builder->cook, CODE_SLOPING_PLATFORM, place,
                    "Draw its shape with a level top, or as a polyline if it is meant to be a ramp.",
                    "tile %u of tileset \"%s\" is one-way, but its shape has no level top", cell.id,
                    cell.tileset->source.name);
    }
}

static tile_stamp make_stamp(layer_stamper *stamper, uint32_t tile, const cubby_place *place)
{
    tiled_builder *builder = stamper->builder;
    tiled_outlines *outlines = &builder->outlines;
    const tiled_cell cell = cook_tiled_find_cell(&builder->level->numbering, tile);
    tile_stamp stamp = {.verdict = cook_tiled_judge_tile(builder, stamper->index, cell),
                        .first_shape = (uint32_t)outlines->shapes.count};
    cook_tiled_review_tile(builder, &stamp.verdict, cell, place);
    if (stamp.verdict.outcome == SOURCE_OUTCOME_EMPTY) {
        return stamp;
    }
    const size_t first_point = outlines->points.count;
    const tiled_transform picture = cook_tiled_cell_picture(&stamper->layer->geometry, cell);
    if (!cook_tiled_trace_tile(builder, &stamp.verdict, cell, picture, place)) {
        source_shape style = cook_tiled_style(builder, &stamp.verdict, picture, place);
        style.is_part = true;
        cook_tiled_trace_points(builder->cook, outlines, style, stamper->corners, stamper->corner_count,
                                (tiled_transform){{1, 0}, {0, 1}, {0, 0}});
    }
    review_platform(stamper, &stamp, cell, place);
    const source_shape *first = &outlines->shapes.items[stamp.first_shape];
    if (outlines->shapes.count == stamp.first_shape + 1 && fills_cell(stamper, first)) {
        stamp.grid_value = (uint8_t)(first->material + 1);
    } else {
        stamp.shape_count = (uint32_t)outlines->shapes.count - stamp.first_shape;
        stamp.point_count = (uint32_t)(outlines->points.count - first_point);
    }
    return stamp;
}

static uint32_t look_up_stamp(layer_stamper *stamper, uint32_t tile, int32_t column, int32_t row)
{
    cook_context *cook = stamper->builder->cook;
    uint32_t index = tile != 0 ? cook_table_get(&stamper->stamps_by_tile, tile) : 0;
    if (index == CUBBY_NONE) {
        const cubby_place place = place_of(stamper, column, row);
        const tile_stamp stamp = make_stamp(stamper, tile, &place);
        index = (uint32_t)stamper->stamps.count;
        COOK_PUSH(cook, stamper->stamps, stamp);
        cook_table_set(cook, &stamper->stamps_by_tile, tile, index);
    }
    return index;
}

// The pointer holds until the next call.
static inline tile_stamp *stamp_of(layer_stamper *stamper, uint32_t tile, int32_t column, int32_t row)
{
    recent_stamp *recent = &stamper->recent[tile * 0x9E3779B1U >> (32 - RECENT_BITS)];
    if (recent->tile != tile) {
        *recent = (recent_stamp){tile, look_up_stamp(stamper, tile, column, row)};
    }
    return &stamper->stamps.items[recent->stamp];
}

static source_grid grid_around(const layer_stamper *stamper, const source_chunk *chunks, size_t count)
{
    tiled_box box = cook_tiled_empty_box();
    for (size_t i = 0; i < count; i++) {
        const cook_vec2 first = {chunks[i].column, chunks[i].row};
        box = cook_tiled_join(box, (tiled_box){first, {first.x + chunks[i].width, first.y + chunks[i].height}});
    }
    const source_layer *layer = stamper->layer;
    const cook_vec2 size = {layer->geometry.tile_width, layer->geometry.tile_height};
    return (source_grid){
        .width = (uint32_t)(box.maximum.x - box.minimum.x),
        .height = (uint32_t)(box.maximum.y - box.minimum.y),
        .origin = {layer->offset.x + box.minimum.x * size.x, layer->offset.y + box.minimum.y * size.y},
        .cell_size = size,
        .layer = stamper->index,
        .first_column = (int32_t)box.minimum.x,
        .first_row = (int32_t)box.minimum.y,
    };
}

// Counts the uses of each stamp, and makes one grid of the whole tiles in some chunks, if there are any.
static void fill_grid(layer_stamper *stamper, const source_chunk *chunks, size_t count)
{
    cook_context *cook = stamper->builder->cook;
    source_grid grid = grid_around(stamper, chunks, count);
    grid.cells = COOK_NEW(cook, uint8_t, (size_t)grid.width * grid.height);
    uint8_t any = 0;
    for (size_t i = 0; i < count; i++) {
        const source_chunk chunk = chunks[i];
        for (uint32_t y = 0; y < chunk.height; y++) {
            const uint32_t *tiles = chunk.tiles + (size_t)y * chunk.width;
            uint8_t *cells = grid.cells + ((size_t)(chunk.row - grid.first_row) + y) * grid.width +
                             (chunk.column - grid.first_column);
            for (uint32_t x = 0; x < chunk.width; x++) {
                tile_stamp *stamp = stamp_of(stamper, tiles[x], chunk.column + (int32_t)x, chunk.row + (int32_t)y);
                const uint8_t value = stamp->grid_value;
                stamp->uses++;
                cells[x] = value;
                any |= value;
            }
        }
    }
    if (any != 0) {
        COOK_PUSH(cook, stamper->builder->source->plane.grids, grid);
    } else {
        cook_free(cook, grid.cells);
    }
}

static void fill_grids(layer_stamper *stamper)
{
    const source_chunk *chunks = stamper->layer->chunks.items;
    const size_t count = stamper->layer->chunks.count;
    uint64_t cell_count = 0;
    for (size_t i = 0; i < count; i++) {
        cell_count += (uint64_t)chunks[i].width * chunks[i].height;
    }
    const source_grid whole = grid_around(stamper, chunks, count);
    const uint64_t area = (uint64_t)whole.width * whole.height;
    const size_t together = area <= MOST_GRID_WASTE * cell_count && area <= COOK_MOST_LAYER_CELLS ? count : 1;
    for (size_t i = 0; i < count; i += together) {
        fill_grid(stamper, chunks + i, together);
    }
}

static uint32_t add_cell_gate(const layer_stamper *stamper, const source_verdict *verdict, triple center,
                              const cubby_place *place)
{
    tiled_builder *builder = stamper->builder;
    const char *part = builder->source->map.parts.items[stamper->layer->part].name;
    source_gate gate = {.name = verdict->gate, .object = CUBBY_NONE, .center = center, .place = *place};
    if (!verdict->shares_gate) {
        gate.name = cook_format(builder->cook, "%s@%d,%d%s%s", verdict->gate, place->tile_x, place->tile_y,
                                part != NULL ? "@" : "", part != NULL ? part : "");
    }
    return cook_verdict_gate(&builder->judge, verdict, gate);
}

static uint32_t layer_sensor(layer_stamper *stamper, uint32_t material)
{
    source_level *source = stamper->builder->source;
    if (stamper->sensors[material] == 0) {
        const source_sensor sensor = {stamper->layer->name, material, CUBBY_NONE, stamper->index};
        COOK_PUSH(stamper->builder->cook, source->sensors, sensor);
        stamper->sensors[material] = (uint32_t)source->sensors.count;
    }
    return stamper->sensors[material] - 1;
}

static void stamp_cell(layer_stamper *stamper, const tile_stamp *stamp, int32_t column, int32_t row)
{
    const source_layer *layer = stamper->layer;
    const cubby_place place = place_of(stamper, column, row);
    const cook_vec2 anchor = cook_tiled_add(cook_tiled_cell_anchor(&layer->geometry, column, row), layer->offset);
    const cook_vec2 middle = cook_tiled_add(anchor, cook_tiled_middle(stamper->corners, stamper->corner_count));
    const triple center = {middle.x, middle.y, 0};
    if (stamp->verdict.roles != 0) {
        cook_add_tile_marker(stamper->builder->cook, stamper->builder->source, stamper->index, stamp->verdict.roles,
                             center, &place);
    }
    const bool is_gate = stamp->verdict.outcome == SOURCE_OUTCOME_GATE;
    const uint32_t gate = is_gate ? add_cell_gate(stamper, &stamp->verdict, center, &place) : CUBBY_NONE;
    for (uint32_t i = 0; i < stamp->shape_count; i++) {
        source_shape shape = stamper->builder->outlines.shapes.items[stamp->first_shape + i];
        shape.owner = shape.role == SOURCE_SHAPE_SENSOR ? layer_sensor(stamper, shape.material) : gate;
        shape.origin = (source_origin){stamper->index, CUBBY_NONE, column, row};
        cook_tiled_emit(stamper->builder, shape, anchor, &place);
    }
}

static void stamp_chunk(layer_stamper *stamper, const source_chunk *chunk)
{
    const uint32_t *tile = chunk->tiles;
    for (int32_t row = chunk->row; row < chunk->row + (int32_t)chunk->height; row++) {
        for (int32_t column = chunk->column; column < chunk->column + (int32_t)chunk->width; column++, tile++) {
            const tile_stamp *stamp = stamp_of(stamper, *tile, column, row);
            if (stamp->shape_count > 0 || stamp->verdict.roles != 0) {
                stamp_cell(stamper, stamp, column, row);
            }
        }
    }
}

// Tallies the stamps and checks what they will cost, before that is spent. Returns whether any needs stamping.
static bool count_stamps(const layer_stamper *stamper)
{
    tiled_builder *builder = stamper->builder;
    const cubby_place *place = &builder->level->layers.items[stamper->index].place;
    uint64_t points = 0;
    uint64_t markers = 0;
    for (size_t i = 1; i < stamper->stamps.count; i++) {
        const tile_stamp *stamp = &stamper->stamps.items[i];
        cook_tally(&builder->judge, stamper->index, &stamp->verdict, stamp->uses);
        points += stamp->uses * stamp->point_count;
        markers += stamp->verdict.roles != 0 ? stamp->uses : 0;
    }
    cook_tiled_check_point_count(builder->cook, builder->source->plane.points.count + points, place);
    if (markers > 0 && builder->source->objects.count + markers > MOST_MARKERS) {
        cook_fail(builder->cook, CODE_LIMIT_EXCEEDED, place, "Make the rule match fewer tiles.",
                  "a rule makes more than %d spawns or goals of tiles", MOST_MARKERS);
    }
    return points > 0 || markers > 0;
}

void cook_tiled_build_tiles(tiled_builder *builder, uint32_t index)
{
    const source_layer *layer = &builder->source->map.layers.items[index];
    if (layer->chunks.count == 0) {
        return;
    }
    layer_stamper stamper = {.builder = builder, .index = index, .layer = layer};
    stamper.corner_count = cook_tiled_cell_outline(&layer->geometry, stamper.corners);
    builder->outlines.shapes.count = 0;
    builder->outlines.points.count = 0;
    COOK_PUSH(builder->cook, stamper.stamps, (tile_stamp){0});
    fill_grids(&stamper);
    const bool needs_stamping = count_stamps(&stamper);
    for (size_t i = 0; i < layer->chunks.count && needs_stamping; i++) {
        stamp_chunk(&stamper, &layer->chunks.items[i]);
    }
    cook_free(builder->cook, stamper.stamps.items);
    cook_free(builder->cook, stamper.stamps_by_tile.slots);
}
