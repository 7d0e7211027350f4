// Tile ids: those of each file, and those of the level.
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/properties.h"

tiled_tile *cook_tiled_find_tile(tiled_cell cell)
{
    size_t low = 0;
    size_t high = cell.tileset != NULL ? cell.tileset->tiles.count : 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        tiled_tile *tile = &cell.tileset->tiles.items[middle];
        if (tile->source.id == cell.id) {
            return tile;
        }
        if (tile->source.id < cell.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

cook_vec2 cook_tiled_tile_size(tiled_cell cell)
{
    const tiled_tile *tile = cell.tileset->is_collection ? cook_tiled_find_tile(cell) : NULL;
    const uint32_t width = tile != NULL ? tile->source.width : cell.tileset->source.tile_width;
    const uint32_t height = tile != NULL ? tile->source.height : cell.tileset->source.tile_height;
    return (cook_vec2){fmax(width, 1), fmax(height, 1)};
}

tiled_cell cook_tiled_find_cell(const tiled_numbering *numbering, uint32_t tile)
{
    const uint32_t id = tile & SOURCE_TILE_NUMBER;
    size_t low = 0;
    size_t high = numbering->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (numbering->items[middle].first <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0) {
        return (tiled_cell){0};
    }
    const tiled_numbered *owner = &numbering->items[low - 1];
    return (tiled_cell){owner->tileset, id - owner->first, tile & ~SOURCE_TILE_NUMBER};
}

tiled_cell cook_tiled_use_tile(cook_context *cook, const tiled_file *file, uint32_t global_id, const cubby_place *place)
{
    const tiled_cell cell = cook_tiled_find_cell(&file->tilesets, global_id);
    const uint32_t id = global_id & SOURCE_TILE_NUMBER;
    tiled_tileset *tileset = cell.tileset;
    if (tileset == NULL) {
        cook_fail(cook, CODE_TILE_WITHOUT_TILESET, place, "Add its tileset to the map again, or erase the tile.",
                  "tile id %u belongs to no tileset", id);
    }
    if (cell.id >= tileset->source.tile_count) {
        cook_tiled_measure_sheet(cook, tileset);
    }
    const uint32_t count = tileset->source.tile_count;
    const bool has_holes =
        tileset->is_collection && tileset->tiles.count > 0 && tileset->tiles.items[0].source.image.path != NULL;
    const bool is_there = cook_tiled_find_tile(cell) != NULL || (!has_holes && (cell.id < count || count == 0));
    if (!is_there && !tileset->overrun_reported) {
        tileset->overrun_reported = true;
        cook_report(cook, CODE_TILE_PAST_TILESET, place, "Replace the tile, or restore it to its tileset.",
                    "tile id %u would be tile %u of tileset \"%s\", which has no such tile", id, cell.id,
                    tileset->source.name);
    }
    tileset->used_span = cell.id >= tileset->used_span ? cell.id + 1 : tileset->used_span;
    tileset->span = cell.id >= tileset->span ? cell.id + 1 : tileset->span;
    return cell;
}

static void number_tileset(tiled_level *level, tiled_tileset *tileset, uint64_t first, uint32_t span)
{
    if (first + span - 1 > SOURCE_TILE_NUMBER) {
        cook_fail(level->cook, CODE_LIMIT_EXCEEDED, &(cubby_place){.file = level->path},
                  "Use fewer tilesets, or smaller tile ids.", "the tilesets need more than %u ids", SOURCE_TILE_NUMBER);
    }
    tileset->source.first_tile = (uint32_t)first;
    COOK_PUSH(level->cook, level->numbering, (tiled_numbered){(uint32_t)first, tileset});
}

// A lone map keeps its ids, unless it lists a tileset twice, or its ids cannot name all the tiles in use: those of a
// template whose tileset has grown since the map was saved.
static bool keeps_its_ids(tiled_reader *reader)
{
    if (reader->numberings.count != 1) {
        return false;
    }
    const tiled_numbering *own = &reader->numberings.items[0];
    bool is_plain = true;
    for (size_t i = 0; i < own->count; i++) {
        uint32_t *first = &own->items[i].tileset->source.first_tile;
        const bool has_room =
            i + 1 == own->count || own->items[i].tileset->used_span <= own->items[i + 1].first - own->items[i].first;
        is_plain = is_plain && *first == 0 && has_room && (i == 0 || own->items[i - 1].first < own->items[i].first);
        *first = own->items[i].first;
    }
    for (size_t i = 0; i < own->count && !is_plain; i++) {
        own->items[i].tileset->source.first_tile = 0;
    }
    return is_plain;
}

static uint32_t level_number(tiled_cell cell)
{
    return cell.tileset != NULL ? (cell.tileset->source.first_tile + cell.id) | cell.flips : 0;
}

static void renumber_layer(const source_layer *layer, const tiled_numbering *own)
{
    for (size_t i = 0; i < layer->chunks.count; i++) {
        const source_chunk *chunk = &layer->chunks.items[i];
        for (size_t at = 0; at < (size_t)chunk->width * chunk->height; at++) {
            if (chunk->tiles[at] != 0) {
                chunk->tiles[at] = level_number(cook_tiled_find_cell(own, chunk->tiles[at]));
            }
        }
    }
}

static void hand_over(tiled_level *level, tiled_tileset *tileset)
{
    source_tileset source = tileset->source;
    cook_tiled_clear_references(level->cook, &source.properties);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        source_tile tile = tileset->tiles.items[i].source;
        cook_tiled_clear_references(level->cook, &tile.properties);
        COOK_PUSH(level->cook, source.tiles, tile);
    }
    COOK_PUSH(level->cook, level->source->map.tilesets, source);
}

void cook_tiled_number_tiles(tiled_reader *reader)
{
    tiled_level *level = reader->level;
    source_level *source = level->source;
    const bool keeps_ids = keeps_its_ids(reader);
    uint64_t next = 1;
    for (size_t i = 0; keeps_ids && i < reader->numberings.items[0].count; i++) {
        const tiled_numbered own = reader->numberings.items[0].items[i];
        number_tileset(level, own.tileset, own.first, 1);
        next = (uint64_t)own.first + (own.tileset->span > 0 ? own.tileset->span : 1);
    }
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        tiled_tileset *tileset = reader->tilesets.items[i];
        if (tileset->source.first_tile == 0) {
            const uint32_t span = tileset->span > 0 ? tileset->span : 1;
            number_tileset(level, tileset, next, span);
            next += span;
        }
    }
    for (size_t i = 0; i < source->map.layers.count && !keeps_ids; i++) {
        const source_layer *layer = &source->map.layers.items[i];
        renumber_layer(layer, &reader->numberings.items[layer->part]);
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        source->objects.items[i].tile = level_number(level->objects.items[i].cell);
    }
    for (size_t i = 0; i < level->numbering.count; i++) {
        hand_over(level, level->numbering.items[i].tileset);
    }
}
