// The tiles of a layer, in each of Tiled's encodings.
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/placement.h"
#include "cooker/text/decode.h"

#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    MOST_ZLIB_RATIO = 1032,
    MOST_ZSTD_RATIO = 1 << 15, // a block of four bytes repeats one byte 2^17 times
    BLOCK_SIDE = 16,
};

typedef enum data_compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} data_compression;

static const char *const resave = "Save the map again from Tiled, or restore it from version control.";

// A cell this far out is refused as soon as its pixels are known. Until then, sums of these must not overflow.
static int32_t read_cell_coordinate(cook_json owner, const char *key)
{
    const double most = 1 << 28;
    const int64_t value = cook_json_integer_or(cook_json_member(owner, key), INT32_MIN, INT32_MAX, 0);
    return (int32_t)fmax(-most, fmin((double)value, most));
}

static source_chunk read_bounds(cook_json value)
{
    source_chunk chunk = {0};
    chunk.width = (uint32_t)cook_json_integer(cook_json_member(value, "width"), 0, UINT32_MAX);
    chunk.height = (uint32_t)cook_json_integer(cook_json_member(value, "height"), 0, UINT32_MAX);
    chunk.column = read_cell_coordinate(value, "x");
    chunk.row = read_cell_coordinate(value, "y");
    return chunk;
}

static uint64_t count_cells(tiled_reader *reader, cook_json value, uint64_t in_layer)
{
    const source_chunk chunk = read_bounds(value);
    const uint64_t count = (uint64_t)chunk.width * chunk.height;
    if (count > COOK_MOST_LAYER_CELLS - in_layer || count > COOK_MOST_LEVEL_CELLS - reader->cell_count) {
        const cubby_place place = cook_json_place(value);
        cook_fail(reader->cook, CODE_LIMIT_EXCEEDED, &place, "Split the map.",
                  "%u by %u tiles here pass the limit of %d in a layer, or of %d in a level", chunk.width, chunk.height,
                  COOK_MOST_LAYER_CELLS, COOK_MOST_LEVEL_CELLS);
    }
    reader->cell_count += count;
    return in_layer + count;
}

void cook_tiled_count_cells(tiled_reader *reader, cook_json layers)
{
    COOK_JSON_ITEMS (layer, layers) {
        const cook_json name = cook_json_member(layer, "name");
        cook_json_set_scope(layer, cook_json_kind_of(name) == COOK_JSON_STRING ? cook_json_string(name) : NULL, 0);
        const char *type = cook_json_string_or(cook_json_member(layer, "type"), "");
        if (strcmp(type, "group") == 0) {
            cook_tiled_count_cells(reader, cook_json_member(layer, "layers"));
        } else if (strcmp(type, "tilelayer") == 0) {
            uint64_t in_layer = 0;
            COOK_JSON_ITEMS (chunk, cook_json_member(layer, "chunks")) {
                in_layer = count_cells(reader, chunk, in_layer);
            }
            if (in_layer == 0 && cook_json_kind_of(cook_json_member(layer, "data")) > COOK_JSON_NULL) {
                count_cells(reader, layer, 0);
            }
        }
        cook_json_set_scope(layer, NULL, 0);
    }
}

static cook_bytes decode_base64(cook_context *cook, cook_json value)
{
    size_t fault = 0;
    const cook_bytes bytes = cook_decode_base64(cook, cook_json_string(value), &fault);
    if (fault != 0) {
        cook_json_fail(value, resave, "character %zu of the tile data is not base64", fault);
    }
    return bytes;
}

// These two return the size that came out, which is `room` if there is at least that much.
static size_t inflate_tiles(cook_context *cook, cook_json value, cook_bytes packed, uint8_t *out, size_t room)
{
    z_stream stream = {.next_in = packed.items, .avail_in = (uInt)packed.count, .avail_out = (uInt)room};
    stream.next_out = out;
    int status = inflateInit2(&stream, MAX_WBITS + 32); // zlib or gzip, by the header, as Tiled does
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_MEM_ERROR) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    if (status != Z_STREAM_END && stream.avail_out > 0) {
        cook_json_fail(value, resave, "the compressed tile data is damaged or cut short");
    }
    return room - stream.avail_out;
}

static size_t unzstd_tiles(cook_context *cook, cook_json value, cook_bytes packed, uint8_t *out, size_t room)
{
    const size_t size = ZSTD_decompress(out, room, packed.items, packed.count);
    const ZSTD_ErrorCode error = ZSTD_getErrorCode(size);
    if (error == ZSTD_error_memory_allocation) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    if (error != ZSTD_error_no_error && error != ZSTD_error_dstSize_tooSmall) {
        cook_json_fail(value, resave, "the compressed tile data is damaged or cut short");
    }
    return error == ZSTD_error_no_error ? size : room;
}

static cook_indices decode_tiles(cook_context *cook, cook_json value, data_compression compression, size_t wanted)
{
    cook_bytes bytes = decode_base64(cook, value);
    if (compression != COMPRESSION_NONE) {
        // Memory is bounded both by the layer's declared size and by what this much data could expand to.
        const bool is_zstd = compression == COMPRESSION_ZSTD;
        const uint64_t possible = (uint64_t)bytes.count * (is_zstd ? MOST_ZSTD_RATIO : MOST_ZLIB_RATIO);
        const size_t room = 4 * (possible / 4 < wanted ? (size_t)(possible / 4) : wanted) + 4;
        uint8_t *out = cook_resize(cook, NULL, room, 1);
        const size_t size = (is_zstd ? unzstd_tiles : inflate_tiles)(cook, value, bytes, out, room);
        cook_free(cook, bytes.items);
        bytes = (cook_bytes){out, size, room};
    }
    if (bytes.count % 4 != 0) {
        cook_json_fail(value, resave, "the tile data has %zu bytes, but a tile takes four and %zu tiles are needed",
                       bytes.count, wanted);
    }
    uint32_t *tiles = (uint32_t *)(void *)bytes.items;
    for (size_t i = 0; i < bytes.count / 4; i++) {
        const uint8_t *at = bytes.items + 4 * i;
        tiles[i] = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    }
    return (cook_indices){tiles, bytes.count / 4, bytes.count / 4};
}

static uint32_t *read_tiles(cook_context *cook, cook_json layer, cook_json owner, source_chunk chunk)
{
    static const char *const encodings[] = {"csv", "base64"};
    static const char *const compressions[] = {"none", "zlib", "gzip", "zstd"};
    const cook_json value = cook_json_member(owner, "data");
    const size_t wanted = (size_t)chunk.width * chunk.height;
    const bool is_base64 = cook_tiled_choice(layer, "encoding", encodings, COOK_LENGTH(encodings)) == 1;
    cook_indices tiles = {0};
    if (is_base64 && cook_json_kind_of(value) == COOK_JSON_STRING) {
        const size_t compression = cook_tiled_choice(layer, "compression", compressions, COOK_LENGTH(compressions));
        tiles = decode_tiles(cook, value, (data_compression)compression, wanted);
    } else if (cook_json_kind_of(value) > COOK_JSON_NULL) {
        tiles = cook_json_take_bulk(value);
    }
    if (tiles.count > wanted) {
        cook_json_fail(value, resave, "the data has more tiles than the %zu that %u by %u takes", wanted, chunk.width,
                       chunk.height);
    }
    if (tiles.count < wanted) {
        cook_json_fail(value, resave, "the data has only %zu tiles, but %u by %u takes %zu", tiles.count, chunk.width,
                       chunk.height, wanted);
    }
    return tiles.items;
}

static void check_tile_ids(cook_context *cook, const tiled_map *map, const source_chunk *chunk, cubby_place place)
{
    uint8_t *checked = map->checked;
    const uint32_t checked_count = map->checked_count;
    const size_t count = (size_t)chunk->width * chunk->height;
    uint32_t *tiles = chunk->tiles;
    place.has_tile = true;
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = tiles[i] & SOURCE_TILE_NUMBER;
        tiles[i] = id != 0 ? tiles[i] : 0; // an empty cell may still carry flips
        if (id < checked_count && checked[id] != 0) {
            continue;
        }
        place.tile_x = chunk->column + (int32_t)(i % chunk->width);
        place.tile_y = chunk->row + (int32_t)(i / chunk->width);
        cook_tiled_use_tile(cook, &map->file, id, &place);
        checked[id < checked_count ? id : 0] = 1;
    }
}

typedef struct covered_block {
    uint16_t rows[BLOCK_SIDE];
} covered_block;

// A bit for each cell that a layer's chunks cover.
typedef struct coverage {
    cook_table indices;
    COOK_ARRAY(covered_block) blocks;
} coverage;

// Returns whether the chunk's cells were all free.
static bool cover(cook_context *cook, coverage *covered, const source_chunk *chunk)
{
    const uint32_t left = (uint32_t)chunk->column ^ 0x80000000U; // keeps the order, and loses the sign
    const uint32_t top = (uint32_t)chunk->row ^ 0x80000000U;
    const uint32_t right = left + chunk->width;
    const uint32_t bottom = top + chunk->height;
    uint32_t overlap = 0;
    for (uint32_t y = top; y < bottom; y = (y | (BLOCK_SIDE - 1)) + 1) {
        for (uint32_t x = left; x < right; x = (x | (BLOCK_SIDE - 1)) + 1) {
            const uint64_t key = (uint64_t)(y / BLOCK_SIDE) << 32 | x / BLOCK_SIDE;
            uint32_t index = cook_table_get(&covered->indices, key);
            if (index == CUBBY_NONE) {
                index = (uint32_t)covered->blocks.count;
                cook_table_set(cook, &covered->indices, key, index);
                COOK_PUSH(cook, covered->blocks, (covered_block){0});
            }
            const uint32_t length = right - x < BLOCK_SIDE ? right - x : BLOCK_SIDE;
            const uint16_t bits = (uint16_t)(((1U << length) - 1) << x % BLOCK_SIDE);
            for (uint32_t row = y; row < bottom && row / BLOCK_SIDE == y / BLOCK_SIDE; row++) {
                overlap |= covered->blocks.items[index].rows[row % BLOCK_SIDE] & bits;
                covered->blocks.items[index].rows[row % BLOCK_SIDE] |= bits;
            }
        }
    }
    return overlap == 0;
}

static void add_chunk(tiled_reader *reader, tiled_map *map, cook_json value, cook_json owner, source_layer *layer)
{
    source_chunk chunk = read_bounds(owner);
    if (owner.node != value.node) {
        chunk.column += read_cell_coordinate(value, "x");
        chunk.row += read_cell_coordinate(value, "y");
    }
    const cubby_place place = cook_json_place(owner);
    const tiled_box box = cook_tiled_chunk_box(&layer->geometry, layer->offset, &chunk);
    cook_tiled_check_box(reader->cook, box, &place);
    chunk.tiles = read_tiles(reader->cook, value, owner, chunk);
    check_tile_ids(reader->cook, map, &chunk, place);
    if (chunk.width > 0 && chunk.height > 0) {
        COOK_PUSH(reader->cook, layer->chunks, chunk);
    }
}

void cook_tiled_read_chunks(tiled_reader *reader, tiled_map *map, cook_json value, source_layer *layer)
{
    cook_context *cook = reader->cook;
    const cook_json chunks = cook_json_member(value, "chunks");
    coverage covered = {0};
    COOK_JSON_ITEMS (item, chunks) {
        const size_t index = layer->chunks.count;
        add_chunk(reader, map, value, item, layer);
        if (index < layer->chunks.count && !cover(cook, &covered, &layer->chunks.items[index])) {
            cook_json_fail(item, resave, "the chunk at %d,%d overlaps an earlier one",
                           layer->chunks.items[index].column, layer->chunks.items[index].row);
        }
    }
    cook_free(cook, covered.indices.slots);
    cook_free(cook, covered.blocks.items);
    const bool has_data = cook_json_kind_of(cook_json_member(value, "data")) > COOK_JSON_NULL;
    if (layer->chunks.count == 0 && (has_data || !(layer->geometry.infinite || cook_json_exists(chunks)))) {
        add_chunk(reader, map, value, value, layer);
    }
}
