// Counts the tiles that differ between two versions of each tile layer.
#include "cooker/inspect/diff/changes.h"

#include <string.h>

#define TILE_FLIPS (CUBBY_TILE_FLIP_X | CUBBY_TILE_FLIP_Y | CUBBY_TILE_FLIP_DIAGONAL | CUBBY_TILE_TURN_120)

// A layer of one level, which may be CUBBY_NONE.
typedef struct layer_version {
    const cubby_level *level;
    uint32_t layer;
} layer_version;

// By tileset and id, since numbers shift when a tileset is added.
static uint64_t identify_tile(const cubby_level *level, uint32_t tile)
{
    cubby_tile_info info;
    cubby_tileset tileset;
    if (!cubby_get_tile_info(level, tile, &info) || !cubby_get_tileset(level, info.tileset, &tileset)) {
        return tile;
    }
    return cook_hash(tileset.name, strlen(tileset.name), (uint64_t)(tile & TILE_FLIPS) << 32 | info.id);
}

static void count_tile(change_layer *change, change_kind kind, cubby_coord coord)
{
    const bool is_first = change->counts[0] + change->counts[1] + change->counts[2] == 0;
    change->counts[kind]++;
    change->first.column = is_first || coord.column < change->first.column ? coord.column : change->first.column;
    change->first.row = is_first || coord.row < change->first.row ? coord.row : change->first.row;
    change->last.column = is_first || coord.column > change->last.column ? coord.column : change->last.column;
    change->last.row = is_first || coord.row > change->last.row ? coord.row : change->last.row;
}

// `if_alone` is what a tile of `own` is, when the other has none there.
static void compare_tiles(change_layer *change, layer_version own, layer_version other, change_kind if_alone)
{
    cubby_tile_cursor cursor = cubby_visit_tiles(own.level, own.layer, NULL);
    for (cubby_placed_tile placed; cubby_next_tile(&cursor, &placed);) {
        const uint32_t there = cubby_get_tile(other.level, other.layer, placed.coord);
        if (there == 0) {
            count_tile(change, if_alone, placed.coord);
        } else if (if_alone == CHANGE_ADDED &&
                   identify_tile(own.level, placed.tile) != identify_tile(other.level, there)) {
            count_tile(change, CHANGE_ALTERED, placed.coord);
        }
    }
}

// By its map, and by Tiled's id or else its name and how many namesakes come before it.
static uint64_t identify_layer(cook_context *cook, const cubby_level *level, const cubby_layer *layer, cook_table *seen)
{
    cubby_map map = {.name = ""};
    cubby_get_map(level, layer->map, &map);
    uint64_t key = cook_hash(map.name, strlen(map.name), layer->id);
    key = layer->id != 0 ? key : cook_hash(layer->name, strlen(layer->name), key);
    while (cook_table_get(seen, key) != CUBBY_NONE) {
        key++;
    }
    cook_table_set(cook, seen, key, 0);
    return key;
}

static void compare_layers(cook_context *cook, change_layers *changes, const char *name, layer_version before,
                           layer_version after)
{
    change_layer change = {.name = name};
    compare_tiles(&change, after, before, CHANGE_ADDED);
    compare_tiles(&change, before, after, CHANGE_REMOVED);
    if (change.counts[0] + change.counts[1] + change.counts[2] > 0) {
        COOK_PUSH(cook, *changes, change);
    }
}

change_layers cook_compare_tiles(cook_context *cook, const cubby_level *before, const cubby_level *after)
{
    cook_table old_layers = {0};
    cook_table seen[2] = {{0}, {0}};
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(before, i, &layer); i++) {
        cook_table_set(cook, &old_layers, identify_layer(cook, before, &layer, &seen[0]), i);
    }
    change_layers changes = {0};
    bool *is_kept = COOK_NEW(cook, bool, cubby_get_map_info(before).layer_count);
    for (uint32_t i = 0; cubby_get_layer(after, i, &layer); i++) {
        const uint32_t old = cook_table_get(&old_layers, identify_layer(cook, after, &layer, &seen[1]));
        compare_layers(cook, &changes, layer.name, (layer_version){before, old}, (layer_version){after, i});
        if (old != CUBBY_NONE) {
            is_kept[old] = true;
        }
    }
    for (uint32_t i = 0; cubby_get_layer(before, i, &layer); i++) {
        if (!is_kept[i]) {
            compare_layers(cook, &changes, layer.name, (layer_version){before, i}, (layer_version){after, CUBBY_NONE});
        }
    }
    return changes;
}
