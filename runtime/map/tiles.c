// The tile at a coord: in a layer's chunks, or in a copy of the caller's.
#include "runtime/map/records.h"

#include <string.h>

uint32_t cubbyi_find_chunk(const cubby_level *level, const blob_layer *layer, cubby_coord coord)
{
    if (layer->chunks.count == 0) {
        return 0;
    }
    const blob_chunk *chunks = &level_chunks(level)[layer->chunks.first];
    const int32_t column = chunk_holding(coord.column);
    const int32_t row = chunk_holding(coord.row);

    // Its place if the chunks fill their box. Otherwise this is merely a wrong guess, wrapped around or not.
    const uint32_t columns = (uint32_t)chunks[layer->chunks.count - 1].column - (uint32_t)chunks->column + 1;
    const uint32_t guess =
        ((uint32_t)row - (uint32_t)chunks->row) * columns + (uint32_t)column - (uint32_t)chunks->column;
    if (guess < layer->chunks.count && chunks[guess].column == column && chunks[guess].row == row) {
        return guess;
    }
    uint32_t low = 0;
    uint32_t high = layer->chunks.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (chunks[middle].row < row || (chunks[middle].row == row && chunks[middle].column < column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The bytes from a chunk's first to the end of their section. Opening does not check chunks, so every read is bounded.
typedef struct chunk_bytes {
    const uint8_t *bytes;
    size_t count;
} chunk_bytes;

static chunk_bytes bytes_of_chunk(const cubby_level *level, const blob_chunk *chunk)
{
    if (chunk->first < level_tile_bytes_count(level)) {
        return (chunk_bytes){&level_tile_bytes(level)[chunk->first], level_tile_bytes_count(level) - chunk->first};
    }
    if (chunk->first < level_tile_blocks_count(level)) {
        const size_t blocks = level_tile_blocks_count(level) - chunk->first;
        return (chunk_bytes){(const uint8_t *)&level_tile_blocks(level)[chunk->first],
                             blocks * sizeof(blob_tile_block)};
    }
    return (chunk_bytes){NULL, 0};
}

// A little-endian number, or 0 beyond the end.
static uint32_t chunk_number(chunk_bytes stored, size_t first, uint32_t size)
{
    uint32_t number = 0;
    for (uint32_t i = 0; i < size && first + size <= stored.count; i++) {
        number |= (uint32_t)stored.bytes[first + i] << (8 * i);
    }
    return number;
}

// How many bits of a mask are set below a cell's, or BLOB_NONE if its own is clear.
static uint32_t rank_in_mask(const blob_chunk_mask *mask, uint32_t cell)
{
    uint64_t word = 0;
    memcpy(&word, mask->words[cell / 64], sizeof word);
    if ((word >> cell % 64 & 1) == 0) {
        return BLOB_NONE;
    }
    word &= ((uint64_t)1 << cell % 64) - 1;
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return mask->before[cell / 64] + (uint32_t)(word * 0x0101010101010101U >> 56);
}

// Where a cell's tile is among the bytes of a chunk that has a palette.
static size_t find_in_palette(const blob_chunk *chunk, chunk_bytes stored, uint32_t cell)
{
    const bool is_sparse = chunk->is_sparse != 0 && stored.count >= sizeof(blob_chunk_mask);
    const size_t palette = is_sparse ? sizeof(blob_chunk_mask) : 0;
    const uint32_t rank = is_sparse ? rank_in_mask((const blob_chunk_mask *)stored.bytes, cell) : cell;
    if (rank == BLOB_NONE) {
        return palette;
    }
    const size_t size = blob_chunk_tile_size(chunk->encoding);
    const uint32_t bit = rank * chunk->code_bits;
    const uint32_t window = chunk_number(stored, palette + chunk->palette_count * size + bit / 8, 2);
    return palette + ((window >> bit % 8 & ((1U << chunk->code_bits % 16) - 1)) + is_sparse) * size;
}

static uint32_t tile_in_chunk(const cubby_level *level, const blob_chunk *chunk, cubby_coord coord)
{
    const uint32_t size = blob_chunk_tile_size(chunk->encoding);
    const uint32_t cell =
        (uint32_t)coord.row % BLOB_CHUNK_SIDE * BLOB_CHUNK_SIDE + (uint32_t)coord.column % BLOB_CHUNK_SIDE;
    const chunk_bytes stored = bytes_of_chunk(level, chunk);
    const size_t first = chunk->palette_count != 0 ? find_in_palette(chunk, stored, cell) : (size_t)cell * size;
    const uint32_t tile = chunk_number(stored, first, size);
    return chunk->encoding == BLOB_CHUNK_FLIPPED_SHORTS ? tile >> 4 | tile << 28 : tile;
}

uint32_t cubby_get_tile(const cubby_level *level, uint32_t layer, cubby_coord coord)
{
    const blob_layer *record = map_layer(level, layer);
    if (record == NULL) {
        return 0;
    }
    const uint32_t place = cubbyi_find_chunk(level, record, coord);
    if (place == record->chunks.count) {
        return 0;
    }
    const blob_chunk *chunk = &level_chunks(level)[record->chunks.first + place];
    const bool is_held = chunk->column == chunk_holding(coord.column) && chunk->row == chunk_holding(coord.row);
    return is_held ? tile_in_chunk(level, chunk, coord) : 0;
}

size_t cubby_tiles_size(const cubby_level *level, uint32_t layer, const cubby_region *region)
{
    const blob_layer *record = map_layer(level, layer);
    if (record == NULL) {
        return 0;
    }
    const cubby_region wanted = region != NULL ? *region : layer_region(record);
    const cubby_region possible = cubbyi_intersect_regions(wanted, wanted);
    const uint64_t count = (uint64_t)wanted.columns * wanted.rows;
    const uint64_t size = sizeof(cubby_tiles) + count * sizeof(uint32_t);
    return count == (uint64_t)possible.columns * possible.rows && size == (size_t)size ? (size_t)size : 0;
}

static uint32_t *copied_tiles(cubby_tiles *tiles)
{
    return (uint32_t *)(void *)(tiles + 1);
}

cubby_tiles *cubby_tiles_init(const cubby_level *level, uint32_t layer, const cubby_region *region, void *memory,
                              size_t size)
{
    const size_t needed = cubby_tiles_size(level, layer, region);
    if (needed == 0 || memory == NULL || size < needed || (uintptr_t)memory % sizeof(uint32_t) != 0) {
        return NULL;
    }
    const cubby_region wanted = region != NULL ? *region : layer_region(map_layer(level, layer));
    cubby_tiles *tiles = (cubby_tiles *)memory;
    tiles->region = cubbyi_intersect_regions(wanted, wanted);
    uint32_t *value = copied_tiles(tiles);
    for (int32_t row = 0; row < (int32_t)tiles->region.rows; row++) {
        for (int32_t column = 0; column < (int32_t)tiles->region.columns; column++) {
            *value++ =
                cubby_get_tile(level, layer, (cubby_coord){wanted.first.column + column, wanted.first.row + row});
        }
    }
    return tiles;
}

uint32_t cubby_tiles_get(const cubby_tiles *tiles, cubby_coord coord)
{
    const uint32_t *values = (const uint32_t *)(tiles + 1);
    return region_holds(tiles->region, coord) ? values[region_place(tiles->region, coord)] : 0;
}

bool cubby_tiles_set(cubby_tiles *tiles, cubby_coord coord, uint32_t tile)
{
    if (!region_holds(tiles->region, coord)) {
        return false;
    }
    copied_tiles(tiles)[region_place(tiles->region, coord)] = tile;
    return true;
}

bool cubby_tiles_fill(cubby_tiles *tiles, cubby_region region, uint32_t tile)
{
    const cubby_region inside = cubbyi_intersect_regions(tiles->region, region);
    for (int32_t row = 0; row < (int32_t)inside.rows; row++) {
        const cubby_coord first = {inside.first.column, inside.first.row + row};
        uint32_t *values = &copied_tiles(tiles)[region_place(tiles->region, first)];
        for (uint32_t i = 0; i < inside.columns; i++) {
            values[i] = tile;
        }
    }
    return (uint64_t)inside.columns * inside.rows == (uint64_t)region.columns * region.rows;
}

bool cubby_tiles_assign(cubby_tiles *tiles, const uint32_t *values, size_t count)
{
    if (values == NULL || count != (size_t)tiles->region.columns * tiles->region.rows) {
        return false;
    }
    memcpy(copied_tiles(tiles), values, count * sizeof(*values));
    return true;
}
