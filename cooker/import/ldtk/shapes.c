// The geometry of what is solid in an LDtk level. Each value or tile is judged once in a layer. Whole cells go into
// grids; the rest, and those that the level's edge cuts, are shapes.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/ldtk/level.h"
#include "cooker/source/measure.h"
#include "formats/core.h"

#include <inttypes.h>
#include <string.h>

typedef struct judged_tile {
    source_verdict verdict;
    source_shape style;
    uint64_t uses;
} judged_tile;

typedef struct shape_builder {
    ldtk_level *level;
    uint32_t layer; // the one in hand
    COOK_ARRAY(judged_tile) tiles;
    cook_table tiles_by_number;
    uint32_t sensors[BLOB_MOST_MATERIALS]; // one more than the index of the layer's sensor of each material
} shape_builder;

static judged_tile *look_up_tile(shape_builder *builder, uint32_t number)
{
    ldtk_level *level = builder->level;
    uint32_t index = cook_table_get(&builder->tiles_by_number, number);
    if (index == CUBBY_NONE) {
        judged_tile judged = {.verdict = cook_ldtk_judge_tile(level, builder->layer, number)};
        if (judged.verdict.outcome != SOURCE_OUTCOME_EMPTY) {
            judged.style =
                cook_verdict_shape(&level->judge, &judged.verdict, &level->layers.items[builder->layer].place);
        }
        index = (uint32_t)builder->tiles.count;
        cook_table_set(level->cook, &builder->tiles_by_number, number, index);
        COOK_PUSH(level->cook, builder->tiles, judged);
    }
    return &builder->tiles.items[index];
}

static void add_shape(ldtk_level *level, source_shape shape, const cook_vec2 *points, size_t count,
                      const cubby_place *place)
{
    source_plane *plane = &level->source->plane;
    shape.first_point = (uint32_t)plane->points.count;
    shape.point_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        if (plane->points.count == COOK_MOST_POINTS ||
            fmax(fabs(points[i].x), fabs(points[i].y)) > COOK_MOST_COORDINATE) {
            cook_fail(level->cook, CODE_LIMIT_EXCEEDED, place, "Split the level.",
                      "the level's shapes have more than %d points, or reach too far", COOK_MOST_POINTS);
        }
        COOK_PUSH(level->cook, plane->points, points[i]);
    }
    COOK_PUSH(level->cook, plane->shapes, shape);
}

// One cell of the layer in hand, cut to the level.
typedef struct layer_cell {
    int32_t column;
    int32_t row;
    uint32_t tile;
    cook_vec2 corner; // before the cut
    cook_vec2 low;
    cook_vec2 high;
    bool is_whole;
} layer_cell;

static layer_cell cell_at(const shape_builder *builder, const source_chunk *chunk, size_t index)
{
    const source_layer *layer = &builder->level->source->map.layers.items[builder->layer];
    const cook_vec2 size = builder->level->entry->size;
    const double grid = layer->geometry.tile_width;
    layer_cell cell = {.column = chunk->column + (int32_t)(index % chunk->width),
                       .row = chunk->row + (int32_t)(index / chunk->width),
                       .tile = chunk->tiles[index]};
    cell.corner = (cook_vec2){layer->offset.x + cell.column * grid, layer->offset.y + cell.row * grid};
    cell.low = (cook_vec2){larger_double(cell.corner.x, 0), larger_double(cell.corner.y, 0)};
    cell.high = (cook_vec2){smaller_double(cell.corner.x + grid, size.x), smaller_double(cell.corner.y + grid, size.y)};
    cell.is_whole = cell.high.x - cell.low.x == grid && cell.high.y - cell.low.y == grid;
    return cell;
}

static uint32_t cell_owner(shape_builder *builder, const judged_tile *judged, triple center, const cubby_place *place)
{
    ldtk_level *level = builder->level;
    const source_verdict *verdict = &judged->verdict;
    uint32_t *sensor = &builder->sensors[judged->style.material];
    if (verdict->outcome == SOURCE_OUTCOME_SENSOR && *sensor == 0) {
        COOK_PUSH(level->cook, level->source->sensors,
                  (source_sensor){place->layer, judged->style.material, CUBBY_NONE, builder->layer});
        *sensor = (uint32_t)level->source->sensors.count;
    }
    if (verdict->outcome != SOURCE_OUTCOME_GATE) {
        return verdict->outcome == SOURCE_OUTCOME_SENSOR ? *sensor - 1 : CUBBY_NONE;
    }
    const char *name = verdict->shares_gate
                           ? verdict->gate
                           : cook_format(level->cook, "%s@%d,%d", verdict->gate, place->tile_x, place->tile_y);
    return cook_verdict_gate(&level->judge, verdict,
                             (source_gate){.name = name, .object = CUBBY_NONE, .center = center, .place = *place});
}

// A rule's polygon is mirrored with its tile.
static void add_polygon(const shape_builder *builder, source_shape shape, const source_points *polygon,
                        const layer_cell *cell, const cubby_place *place)
{
    ldtk_level *level = builder->level;
    const double size = level->source->map.tilesets.items[level->layers.items[builder->layer].tileset].tile_width;
    cook_vec2 *points = COOK_NEW(level->cook, cook_vec2, polygon->count);
    for (size_t i = 0; i < polygon->count; i++) {
        const cook_vec2 given = polygon->items[i];
        points[i].x = cell->corner.x + ((cell->tile & SOURCE_FLIP_HORIZONTAL) != 0 ? size - given.x : given.x);
        points[i].y = cell->corner.y + ((cell->tile & SOURCE_FLIP_VERTICAL) != 0 ? size - given.y : given.y);
    }
    add_shape(level, shape, points, polygon->count, place);
    cook_free(level->cook, points);
}

static void add_cell(shape_builder *builder, const judged_tile *judged, const layer_cell *cell)
{
    ldtk_level *level = builder->level;
    cubby_place place = level->layers.items[builder->layer].place;
    place.has_tile = true;
    place.tile_x = cell->column;
    place.tile_y = cell->row;
    const triple center = {(cell->low.x + cell->high.x) / 2, (cell->low.y + cell->high.y) / 2, 0};
    if (judged->verdict.roles != 0) {
        cook_add_tile_marker(level->cook, level->source, builder->layer, judged->verdict.roles, center, &place);
    }
    if (judged->verdict.outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    source_shape shape = judged->style;
    shape.owner = cell_owner(builder, judged, center, &place);
    shape.origin = (source_origin){builder->layer, CUBBY_NONE, cell->column, cell->row};
    shape.is_part = judged->verdict.polygon == NULL;
    if (judged->verdict.polygon != NULL) {
        add_polygon(builder, shape, judged->verdict.polygon, cell, &place);
    } else {
        const cook_vec2 corners[4] = {cell->low, {cell->high.x, cell->low.y}, cell->high, {cell->low.x, cell->high.y}};
        add_shape(level, shape, corners, 4, &place);
    }
}

// A hit finds its tile by the shape of the first cell that holds it, so the cut cells have a later pass of their own.
static void build_chunk(shape_builder *builder, const source_chunk *chunk, bool takes_whole_cells)
{
    cook_context *cook = builder->level->cook;
    const size_t count = (size_t)chunk->width * chunk->height;
    uint8_t *cells = NULL;
    for (size_t index = 0; index < count; index++) {
        const layer_cell cell = chunk->tiles[index] != 0 ? cell_at(builder, chunk, index) : (layer_cell){0};
        if (cell.tile == 0 || cell.is_whole != takes_whole_cells || cell.low.x >= cell.high.x ||
            cell.low.y >= cell.high.y) {
            continue;
        }
        judged_tile *judged = look_up_tile(builder, cell.tile & SOURCE_TILE_NUMBER);
        judged->uses++;
        if (judged->verdict.outcome != SOURCE_OUTCOME_EMPTY && judged->style.role == SOURCE_SHAPE_MATERIAL &&
            cell.is_whole && judged->verdict.polygon == NULL) {
            cells = cells != NULL ? cells : COOK_NEW(cook, uint8_t, count);
            cells[index] = (uint8_t)(judged->style.material + 1);
        } else if (judged->verdict.outcome != SOURCE_OUTCOME_EMPTY || judged->verdict.roles != 0) {
            add_cell(builder, judged, &cell);
        }
    }
    if (cells != NULL) {
        const double size = builder->level->source->map.layers.items[builder->layer].geometry.tile_width;
        const source_grid grid = {cells,        chunk->width,   chunk->height, cell_at(builder, chunk, 0).corner,
                                  {size, size}, builder->layer, chunk->column, chunk->row};
        COOK_PUSH(cook, builder->level->source->plane.grids, grid);
    }
}

static void build_tiles(shape_builder *builder, uint32_t index)
{
    ldtk_level *level = builder->level;
    const source_layer *layer = &level->source->map.layers.items[index];
    cook_free(level->cook, builder->tiles_by_number.slots);
    builder->tiles_by_number = (cook_table){0};
    builder->tiles.count = 0;
    builder->layer = index;
    if (level->layers.items[index].first == index) {
        memset(builder->sensors, 0, sizeof builder->sensors);
    }
    for (size_t i = 0; i < 2 * layer->chunks.count; i++) {
        build_chunk(builder, &layer->chunks.items[i % layer->chunks.count], i < layer->chunks.count);
    }
    for (size_t i = 0; i < builder->tiles.count; i++) {
        const judged_tile *judged = &builder->tiles.items[i];
        const source_tally tally = {judged->verdict.outcome, judged->verdict.reason >= REASON_RULE,
                                    judged->verdict.cause, judged->uses};
        cook_add_tally(level->cook, &level->source->map.layers.items[level->layers.items[index].first], tally);
    }
}

static void build_entity(shape_builder *builder, uint32_t index)
{
    ldtk_level *level = builder->level;
    source_object *object = &level->source->objects.items[index];
    const source_subject subject = {
        .layer = object->layer,
        .is_object = true,
        .id = object->id,
        .name = object->name != NULL ? object->name : cook_format(level->cook, "%s@%u", object->class_name, object->id),
        .class_name = object->class_name,
        .properties = object->properties,
    };
    source_verdict verdict = cook_refine_verdict(&level->judge, &subject, (source_verdict){.reason = REASON_NONE});
    object->roles = verdict.roles;
    if (verdict.outcome != SOURCE_OUTCOME_EMPTY && (object->size.x == 0 || object->size.y == 0)) {
        verdict = (source_verdict){.reason = REASON_NO_SIZE};
    }
    cook_note_ruling(&level->judge, &subject, &verdict, (source_ruling){.object = index, .brush = CUBBY_NONE});
    const char *cause =
        cook_format(level->cook, "%s (%s)", cook_reason_name(&level->judge, verdict.reason), object->class_name);
    cook_add_tally(
        level->cook, &level->source->map.layers.items[object->layer],
        (source_tally){verdict.outcome, verdict.reason >= REASON_RULE, cook_ldtk_keep_cause(level, cause), 1});
    if (verdict.outcome == SOURCE_OUTCOME_EMPTY) {
        return;
    }
    source_shape shape = cook_verdict_shape(&level->judge, &verdict, &object->place);
    shape.origin = (source_origin){.layer = object->layer, .object = index};
    if (verdict.outcome == SOURCE_OUTCOME_GATE) {
        shape.owner = cook_verdict_gate(
            &level->judge, &verdict,
            (source_gate){.name = verdict.gate, .object = index, .center = object->center, .place = object->place});
    } else if (verdict.outcome == SOURCE_OUTCOME_SENSOR) {
        shape.owner = (uint32_t)level->source->sensors.count;
        COOK_PUSH(level->cook, level->source->sensors,
                  (source_sensor){subject.name, shape.material, index, object->layer});
    }
    add_shape(level, shape, object->outline.items, object->outline.count, &object->place);
}

static void report_findings(const ldtk_level *level)
{
    const cubby_place place = {.file = level->source->path};
    bool has_solid = false;
    for (size_t index = 0; index < level->source->map.layers.count; index++) {
        const source_layer *layer = &level->source->map.layers.items[index];
        for (size_t i = 0; i < layer->tallies.count; i++) {
            const source_tally *tally = &layer->tallies.items[i];
            has_solid |= tally->outcome == SOURCE_OUTCOME_SOLID || tally->outcome == SOURCE_OUTCOME_ONE_WAY ||
                         tally->outcome == SOURCE_OUTCOME_GATE;
            if (tally->outcome != SOURCE_OUTCOME_EMPTY) {
                cook_report(level->cook, CODE_SOLIDS_FOUND, &place, NULL, "%s: %" PRIu64 " %s%s of layer \"%s\", by %s",
                            cook_outcome_name(tally->outcome), tally->count,
                            layer->kind == SOURCE_LAYER_TILES ? "tile" : "object", tally->count == 1 ? "" : "s",
                            layer->name, tally->reason);
            }
        }
    }
    if (!has_solid) {
        cook_report(level->cook, CODE_NOTHING_SOLID, &place,
                    "Name an IntGrid value \"wall\", or give tiles the enum tag \"solid\". `cubby init` shows how each "
                    "layer was read.",
                    "no rule found anything solid");
    }
    cook_report_unused_rules(&level->judge);
}

void cook_ldtk_build_shapes(ldtk_level *level)
{
    shape_builder builder = {.level = level};
    level->guesses = !cook_ldtk_defines_a_solid(level);
    const size_t count = level->source->map.layers.count;
    for (uint32_t index = 0; index < count; index++) {
        const source_layer *layer = &level->source->map.layers.items[index];
        cook_progress(level->cook, "mark", (double)index / (double)count);
        cook_judge_layer(&level->judge, index, level->entry->identifier);
        cook_ldtk_try_rules(level, index);
        if (layer->kind == SOURCE_LAYER_TILES) {
            build_tiles(&builder, index);
        }
        for (uint32_t i = 0; i < layer->object_count; i++) {
            build_entity(&builder, layer->first_object + i);
        }
    }
    report_findings(level);
}
