// LDtk lists a layer's tiles one by one, and they may share a cell or lie between cells. The blob holds one tile in
// each cell of a layer. So the tiles are dealt onto sheets, each with one offset from the grid and one opacity, and
// each sheet becomes a layer. A tile goes on the lowest sheet that suits it and is above all that it must cover.
#include "cooker/base/limits.h"
#include "cooker/import/ldtk/level.h"

#include <stdlib.h>

enum {
    BLOCK_SIDE = 8,        // of the chunks of a sparse sheet, in cells
    MOST_WASTE = 16,       // a sheet is one chunk unless that would have this many cells for each tile
    MOST_SHEETS = 1 << 14, // of one layer
    MOST_STACKED = 256,    // tiles that start in one square
};

typedef struct dealt_tile {
    int32_t x; // of its top left corner, in pixels
    int32_t y;
    uint32_t tile;
    uint32_t sheet;
    uint32_t below;  // the tile before it that starts in the same square, or CUBBY_NONE
    uint32_t height; // how many those are
} dealt_tile;

typedef struct sheet_style {
    int32_t x; // its offset from the grid
    int32_t y;
    float opacity;
} sheet_style;

typedef struct sheet {
    sheet_style style;
    uint32_t below; // the sheet before it of the same style, or CUBBY_NONE
} sheet;

typedef struct dealer {
    ldtk_level *level;
    int32_t grid;
    int32_t reach; // tiles that start at least this far apart do not overlap, or share a cell
    COOK_ARRAY(dealt_tile) tiles;
    COOK_ARRAY(sheet) sheets;
    cook_table last_in_square; // squares are `reach` wide
    cook_interner styles;
    cook_indices last_of_style;
} dealer;

static int32_t floor_divide(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static uint64_t cell_key(int32_t column, int32_t row)
{
    return (uint64_t)((uint32_t)row ^ 0x80000000U) << 32 | ((uint32_t)column ^ 0x80000000U);
}

static uint32_t lowest_free_sheet(const dealer *deal, const dealt_tile *tile)
{
    uint32_t lowest = 0;
    for (int32_t square = 0; square < 9; square++) {
        const uint64_t key = cell_key(floor_divide(tile->x, deal->reach) + square % 3 - 1,
                                      floor_divide(tile->y, deal->reach) + square / 3 - 1);
        for (uint32_t at = cook_table_get(&deal->last_in_square, key); at != CUBBY_NONE;
             at = deal->tiles.items[at].below) {
            const dealt_tile *other = &deal->tiles.items[at];
            const bool overlaps = abs(other->x - tile->x) < deal->reach && abs(other->y - tile->y) < deal->reach;
            lowest = overlaps && other->sheet >= lowest ? other->sheet + 1 : lowest;
        }
    }
    return lowest;
}

static uint32_t find_sheet(dealer *deal, sheet_style style, uint32_t lowest)
{
    cook_context *cook = deal->level->cook;
    const uint32_t number = cook_intern(cook, &deal->styles, &style, sizeof style);
    if (number == deal->last_of_style.count) {
        COOK_PUSH(cook, deal->last_of_style, CUBBY_NONE);
    }
    uint32_t found = CUBBY_NONE;
    for (uint32_t at = deal->last_of_style.items[number]; at != CUBBY_NONE && at >= lowest;
         at = deal->sheets.items[at].below) {
        found = at;
    }
    if (found == CUBBY_NONE) {
        found = (uint32_t)deal->sheets.count;
        COOK_PUSH(cook, deal->sheets, (sheet){style, deal->last_of_style.items[number]});
        deal->last_of_style.items[number] = found;
    }
    return found;
}

// A picture that has shrunk leaves tiles that its tileset no longer has.
static uint32_t read_tile(const dealer *deal, cook_json json, const source_tileset *tileset)
{
    const uint32_t id = (uint32_t)cook_json_integer(cook_json_member(json, "t"), 0, UINT32_MAX);
    const int64_t flips = cook_json_integer_or(cook_json_member(json, "f"), 0, 3, 0);
    if (id >= tileset->tile_count) {
        const cubby_place place = cook_json_place(json);
        cook_report(deal->level->cook, CODE_TILE_PAST_TILESET, &place,
                    "Paint over it, or restore the tileset's picture.",
                    "tile %u is left out, since tileset \"%s\" has only %u", id, tileset->name, tileset->tile_count);
        return 0;
    }
    return (tileset->first_tile + id) | ((flips & 1) != 0 ? SOURCE_FLIP_HORIZONTAL : 0) |
           ((flips & 2) != 0 ? SOURCE_FLIP_VERTICAL : 0);
}

static void deal_tile(dealer *deal, cook_json json, const source_tileset *tileset)
{
    cook_context *cook = deal->level->cook;
    const cook_vec2 position = cook_ldtk_pair(cook_json_member(json, "px"));
    dealt_tile tile = {.x = (int32_t)floor(position.x + 0.5),
                       .y = (int32_t)floor(position.y + 0.5),
                       .tile = read_tile(deal, json, tileset)};
    if (tile.tile == 0) {
        return;
    }
    const sheet_style style = {
        tile.x - floor_divide(tile.x, deal->grid) * deal->grid,
        tile.y - floor_divide(tile.y, deal->grid) * deal->grid,
        (float)cook_json_number_within_or(cook_json_member(json, "a"), 0, 1, 1),
    };
    const uint64_t square = cell_key(floor_divide(tile.x, deal->reach), floor_divide(tile.y, deal->reach));
    tile.sheet = find_sheet(deal, style, lowest_free_sheet(deal, &tile));
    tile.below = cook_table_get(&deal->last_in_square, square);
    tile.height = tile.below != CUBBY_NONE ? deal->tiles.items[tile.below].height + 1 : 0;
    if (tile.height == MOST_STACKED || tile.sheet == MOST_SHEETS) {
        const cubby_place place = cook_json_place(json);
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &place, "Stack fewer tiles, or give them fewer random offsets.",
                  "more than %d tiles lie on each other, or the layer needs more than %d sheets", MOST_STACKED,
                  MOST_SHEETS);
    }
    cook_table_set(cook, &deal->last_in_square, square, (uint32_t)deal->tiles.count);
    COOK_PUSH(cook, deal->tiles, tile);
}

// The chunk that just holds some tiles, without its cells.
static source_chunk bound_tiles(const dealer *deal, const cook_keyed *order, size_t count)
{
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < 2 * count; i++) {
        const dealt_tile *tile = &deal->tiles.items[order[i / 2].value];
        const int32_t at = floor_divide(i % 2 == 0 ? tile->x : tile->y, deal->grid);
        low[i % 2] = at < low[i % 2] ? at : low[i % 2];
        high[i % 2] = at > high[i % 2] ? at : high[i % 2];
    }
    return (source_chunk){low[0], low[1], (uint32_t)(high[0] - low[0]) + 1, (uint32_t)(high[1] - low[1]) + 1, NULL};
}

// `order` lists the sheet's tiles, block by block.
static void fill_sheet(const dealer *deal, source_layer *layer, const cook_keyed *order, size_t count,
                       const cubby_place *place)
{
    const source_chunk whole = bound_tiles(deal, order, count);
    const bool is_dense = (uint64_t)whole.width * whole.height <= (uint64_t)MOST_WASTE * count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && (is_dense || order[end].key == order[first].key)) {
            end++;
        }
        source_chunk chunk = bound_tiles(deal, order + first, end - first);
        chunk.tiles = cook_ldtk_new_cells(deal->level, (uint64_t)chunk.width * chunk.height, place);
        for (size_t i = first; i < end; i++) {
            const dealt_tile *tile = &deal->tiles.items[order[i].value];
            const size_t row = (size_t)(floor_divide(tile->y, deal->grid) - chunk.row);
            chunk.tiles[row * chunk.width + (size_t)(floor_divide(tile->x, deal->grid) - chunk.column)] = tile->tile;
        }
        COOK_PUSH(deal->level->cook, layer->chunks, chunk);
    }
}

static void add_sheets(const dealer *deal, const source_layer *model, ldtk_layer about)
{
    cook_context *cook = deal->level->cook;
    const size_t count = deal->tiles.count;
    cook_keyed *order = COOK_NEW(cook, cook_keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        const dealt_tile *tile = &deal->tiles.items[i];
        const uint64_t column = (uint64_t)floor_divide(tile->x, deal->grid * BLOCK_SIDE) + COOK_MOST_COORDINATE;
        const uint64_t row = (uint64_t)floor_divide(tile->y, deal->grid * BLOCK_SIDE) + COOK_MOST_COORDINATE;
        order[i] = (cook_keyed){(uint64_t)tile->sheet << 48 | row << 24 | column, i};
    }
    cook_sort_keyed(cook, order, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key >> 48 == order[first].key >> 48) {
            end++;
        }
        const sheet_style style = deal->sheets.items[order[first].key >> 48].style;
        source_layer *layer = cook_ldtk_add_layer(deal->level, model, about);
        layer->offset = (cook_vec2){model->offset.x + style.x, model->offset.y + style.y};
        layer->opacity *= style.opacity;
        fill_sheet(deal, layer, order + first, end - first, &about.place);
    }
    cook_free(cook, order);
}

void cook_ldtk_add_tiles(ldtk_level *level, cook_json json, const source_layer *model, ldtk_layer about)
{
    static const char *const lists[] = {"autoLayerTiles", "gridTiles"};
    cook_context *cook = level->cook;
    dealer deal = {.level = level, .grid = model->geometry.tile_width};
    for (size_t list = 0; list < COOK_LENGTH(lists); list++) {
        COOK_JSON_ITEMS (tile, cook_json_member(json, lists[list])) {
            if (deal.reach == 0) {
                const uint32_t definition =
                    cook_ldtk_find_definition(&level->project.tilesets, cook_json_member(json, "__tilesetDefUid"));
                about.tileset = cook_ldtk_fit_tileset(level, definition, deal.grid);
                deal.reach = (int32_t)fmax(level->source->map.tilesets.items[about.tileset].tile_width, deal.grid);
            }
            deal_tile(&deal, tile, &level->source->map.tilesets.items[about.tileset]);
        }
    }
    add_sheets(&deal, model, about);
    cook_free(cook, deal.tiles.items);
    cook_free(cook, deal.sheets.items);
    cook_free(cook, deal.last_in_square.slots);
}
