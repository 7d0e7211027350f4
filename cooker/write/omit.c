// Leaves out of a blob what its game does not read.
#include "cooker/write/omit.h"

#include <string.h>

uint32_t cook_omissions(const cook_context *cook, const cook_settings *settings)
{
    return cook_options(cook)->omit_nothing ? 0 : settings->omit;
}

static void *copy_items(cook_context *cook, const void *items, size_t count, size_t size)
{
    void *copy = cook_allocate(cook, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static void note_placed(cook_context *cook, cook_table *placed, const uint32_t *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || tiles[i] != tiles[i - 1]) {
            cook_table_set(cook, placed, tiles[i] & SOURCE_TILE_NUMBER, 0);
        }
    }
}

static cook_table find_placed_tiles(cook_context *cook, const source_level *source)
{
    cook_table placed = {0};
    for (size_t i = 0; i < source->map.layers.count; i++) {
        const source_layer *layer = &source->map.layers.items[i];
        for (size_t k = 0; k < layer->chunks.count; k++) {
            const source_chunk *chunk = &layer->chunks.items[k];
            note_placed(cook, &placed, chunk->tiles, (size_t)chunk->width * chunk->height);
        }
    }
    for (size_t i = 0; i < source->objects.count; i++) {
        note_placed(cook, &placed, &source->objects.items[i].tile, 1);
    }
    return placed;
}

// Blanks the other tiles, which then get no record. The frames of a placed tile's animation stay, since each may have
// an image of its own.
static void keep_placed_tiles(cook_context *cook, const cook_table *placed, source_tileset *tileset)
{
    const source_tile *tiles = tileset->tiles.items;
    cook_table kept = {0};
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        if (cook_table_get(placed, tileset->first_tile + tiles[i].id) == CUBBY_NONE) {
            continue;
        }
        cook_table_set(cook, &kept, tiles[i].id, 0);
        for (size_t k = 0; k < tiles[i].frames.count; k++) {
            cook_table_set(cook, &kept, tiles[i].frames.items[k].tile, 0);
        }
    }
    tileset->tiles.items = copy_items(cook, tiles, tileset->tiles.count, sizeof *tiles);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        if (cook_table_get(&kept, tiles[i].id) == CUBBY_NONE) {
            tileset->tiles.items[i] = (source_tile){.id = tiles[i].id};
        }
    }
    cook_free(cook, kept.slots);
}

const source_level *cook_omit_from_source(cook_context *cook, const source_level *source, uint32_t omissions)
{
    source_level *rest = copy_items(cook, source, 1, sizeof *source);
    source_map *map = &rest->map;
    map->layers.items = copy_items(cook, map->layers.items, map->layers.count, sizeof(source_layer));
    map->tilesets.items = copy_items(cook, map->tilesets.items, map->tilesets.count, sizeof(source_tileset));
    if ((omissions & CUBBY_OMIT_OBJECTS) != 0) {
        rest->objects.count = 0;
        rest->warps.count = 0;
        for (size_t i = 0; i < map->layers.count; i++) {
            map->layers.items[i].object_count = 0;
        }
    }
    if ((omissions & CUBBY_OMIT_TILES) != 0) {
        map->tilesets.count = 0;
        for (size_t i = 0; i < map->layers.count; i++) {
            map->layers.items[i].chunks.count = 0;
        }
    }
    if ((omissions & CUBBY_OMIT_UNPLACED_TILES) != 0) {
        const cook_table placed = find_placed_tiles(cook, rest);
        for (size_t i = 0; i < map->tilesets.count; i++) {
            keep_placed_tiles(cook, &placed, &map->tilesets.items[i]);
        }
        cook_free(cook, placed.slots);
    }
    return rest;
}

void cook_omit_sections(cook_sections *sections, uint32_t omissions)
{
    // The cold sections are the colliders of a 2D level, and the meshes of a 3D one.
    const uint32_t cold = sections->facts.dimensions == 2 ? CUBBY_OMIT_COLLIDERS : CUBBY_OMIT_MESHES;
    for (uint32_t kind = 0; kind < BLOB_KIND_LIMIT && (omissions & cold) != 0; kind++) {
        sections->level.counts[kind] = cubbyi_section_tier(kind) == BLOB_COLD ? 0 : sections->level.counts[kind];
    }
    sections->facts.flags |= omissions << BLOB_LEVEL_OMISSIONS_SHIFT;
}
