// Cuts a layer into square chunks, and lists them in the order that the runtime searches.
#include "cooker/write/map/writer.h"

#include "runtime/internal.h"

#include <string.h>

enum {
    CHUNK_KEY_BIAS = BLOB_MOST_TILE_COORDINATE,
    MOST_LISTED_PER_FILLED = 8, // beyond this, a layer lists only the chunks that have tiles
};

// Keys rise by row, then by column.
static uint64_t chunk_key(int32_t column, int32_t row)
{
    return (uint64_t)(row + CHUNK_KEY_BIAS) << 32 | (uint32_t)(column + CHUNK_KEY_BIAS);
}

static cubby_region region_of(const source_chunk *chunk)
{
    return (cubby_region){{chunk->column, chunk->row}, chunk->width, chunk->height};
}

// The columns and rows of the chunks that a region touches.
static cubby_region chunks_touched(cubby_region region)
{
    if (region.columns == 0 || region.rows == 0) {
        return (cubby_region){{0, 0}, 0, 0};
    }
    const cubby_coord first = {chunk_holding(region.first.column), chunk_holding(region.first.row)};
    return (cubby_region){
        first,
        (uint32_t)(chunk_holding(region.first.column + (int32_t)region.columns - 1) - first.column + 1),
        (uint32_t)(chunk_holding(region.first.row + (int32_t)region.rows - 1) - first.row + 1),
    };
}

static void find_box(const map_writer *writer, const source_layer *source, blob_layer *layer)
{
    int64_t low[2] = {INT64_MAX, INT64_MAX};
    int64_t high[2] = {INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < source->chunks.count; i++) {
        const source_chunk *chunk = &source->chunks.items[i];
        const int64_t first[2] = {chunk->column, chunk->row};
        const int64_t end[2] = {first[0] + chunk->width, first[1] + chunk->height};
        for (int axis = 0; axis < 2 && chunk->width != 0 && chunk->height != 0; axis++) {
            low[axis] = first[axis] < low[axis] ? first[axis] : low[axis];
            high[axis] = end[axis] > high[axis] ? end[axis] : high[axis];
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        if (low[axis] < -BLOB_MOST_TILE_COORDINATE || high[axis] > BLOB_MOST_TILE_COORDINATE) {
            const cubby_place place = {.file = writer->source->path, .layer = source->name};
            cook_fail(writer->cook, CODE_LIMIT_EXCEEDED, &place, "move its tiles nearer to the origin",
                      "the layer reaches more than %d tiles from the origin", BLOB_MOST_TILE_COORDINATE);
        }
        layer->first[axis] = low[axis] < high[axis] ? (int32_t)low[axis] : 0;
        layer->size[axis] = low[axis] < high[axis] ? (uint32_t)(high[axis] - low[axis]) : 0;
    }
}

typedef COOK_ARRAY(cook_keyed) piece_array;

// Every pair of a chunk, as the key, and a chunk of the source that overlaps it, in the order of the keys.
static piece_array list_pieces(cook_context *cook, const source_layer *source)
{
    piece_array pieces = {0};
    for (size_t i = 0; i < source->chunks.count; i++) {
        const cubby_region touched = chunks_touched(region_of(&source->chunks.items[i]));
        for (int32_t row = 0; row < (int32_t)touched.rows; row++) {
            for (int32_t column = 0; column < (int32_t)touched.columns; column++) {
                const uint64_t key = chunk_key(touched.first.column + column, touched.first.row + row);
                COOK_PUSH(cook, pieces, (cook_keyed){key, (uint32_t)i});
            }
        }
    }
    cook_sort_keyed(cook, pieces.items, pieces.count);
    return pieces;
}

static void copy_piece(const source_chunk *source, const blob_chunk *chunk, uint32_t tiles[BLOB_CHUNK_CELLS])
{
    const cubby_region square = {
        {chunk->column * BLOB_CHUNK_SIDE, chunk->row * BLOB_CHUNK_SIDE}, BLOB_CHUNK_SIDE, BLOB_CHUNK_SIDE};
    const cubby_region shared = cubbyi_intersect_regions(square, region_of(source));
    for (int32_t row = 0; row < (int32_t)shared.rows; row++) {
        const cubby_coord first = {shared.first.column, shared.first.row + row};
        memcpy(&tiles[region_place(square, first)], &source->tiles[region_place(region_of(source), first)],
               shared.columns * sizeof(*tiles));
    }
}

// Counts the tiles, clears flips that have no tile, and picks the encoding. It has no branches, so that it vectorises.
static blob_tile_encoding survey_tiles(uint32_t tiles[BLOB_CHUNK_CELLS], uint64_t *count, map_tile_span *span)
{
    uint32_t bits = 0;
    uint32_t filled = 0;
    int32_t lowest = (int32_t)span->lowest;
    int32_t highest = (int32_t)span->highest;
    for (size_t i = 0; i < BLOB_CHUNK_CELLS; i++) {
        const int32_t number = (int32_t)(tiles[i] & SOURCE_TILE_NUMBER);
        const uint32_t mask = 0U - (number != 0);
        const int32_t candidate = number | (int32_t)(~mask & SOURCE_TILE_NUMBER);
        tiles[i] &= mask;
        bits |= tiles[i];
        filled -= mask;
        lowest = candidate < lowest ? candidate : lowest;
        highest = number > highest ? number : highest;
    }
    *count += filled;
    *span = (map_tile_span){(uint32_t)lowest, (uint32_t)highest};
    if (bits <= UINT8_MAX) {
        return bits == 0 ? BLOB_CHUNK_EMPTY : BLOB_CHUNK_BYTES;
    }
    if (bits <= UINT16_MAX) {
        return BLOB_CHUNK_SHORTS;
    }
    return (bits & SOURCE_TILE_NUMBER) <= UINT16_MAX >> 4 ? BLOB_CHUNK_FLIPPED_SHORTS : BLOB_CHUNK_WORDS;
}

// Spreads the chunks of a layer over its whole box, with empty ones between, unless those would be too many.
static void fill_gaps(map_writer *writer, blob_layer *layer)
{
    const cubby_region box = chunks_touched(layer_region(layer));
    const uint64_t count = (uint64_t)box.columns * box.rows;
    if (count > (uint64_t)layer->chunks.count * MOST_LISTED_PER_FILLED) {
        return;
    }
    writer->chunks.count = layer->chunks.first + (size_t)count;
    COOK_RESERVE(writer->cook, writer->chunks, writer->chunks.count);
    size_t unmoved = layer->chunks.count;
    for (size_t i = (size_t)count; i-- > 0;) {
        blob_chunk *chunks = &writer->chunks.items[layer->chunks.first];
        const blob_chunk empty = {.column = box.first.column + (int32_t)(i % box.columns),
                                  .row = box.first.row + (int32_t)(i / box.columns)};
        const bool is_filled =
            unmoved > 0 && chunks[unmoved - 1].column == empty.column && chunks[unmoved - 1].row == empty.row;
        chunks[i] = is_filled ? chunks[--unmoved] : empty;
    }
    layer->chunks.count = (uint32_t)count;
}

map_tile_span cook_write_chunks(map_writer *writer, const source_layer *source, blob_layer *layer)
{
    map_tile_span span = {SOURCE_TILE_NUMBER, 0};
    find_box(writer, source, layer);
    layer->chunks.first = (uint32_t)writer->chunks.count;
    const piece_array pieces = list_pieces(writer->cook, source);
    for (size_t i = 0; i < pieces.count;) {
        const uint64_t key = pieces.items[i].key;
        blob_chunk chunk = {
            .column = (int32_t)(key & UINT32_MAX) - CHUNK_KEY_BIAS,
            .row = (int32_t)(key >> 32) - CHUNK_KEY_BIAS,
        };
        uint32_t tiles[BLOB_CHUNK_CELLS] = {0};
        for (; i < pieces.count && pieces.items[i].key == key; i++) {
            copy_piece(&source->chunks.items[pieces.items[i].value], &chunk, tiles);
        }
        uint64_t value_count = 0;
        chunk.encoding =
            (uint8_t)survey_tiles(tiles, source->holds_values ? &value_count : &writer->summary->tile_count, &span);
        if (chunk.encoding != BLOB_CHUNK_EMPTY) {
            cook_store_chunk(writer, tiles, &chunk);
            COOK_PUSH(writer->cook, writer->chunks, chunk);
        }
    }
    cook_free(writer->cook, pieces.items);
    layer->chunks.count = (uint32_t)writer->chunks.count - layer->chunks.first;
    fill_gaps(writer, layer);
    return span;
}
