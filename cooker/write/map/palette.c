// Stores the tiles of one chunk in the fewest bytes: as they are, by a palette, or by a palette and a mask of the cells
// that differ from the commonest tile. Equal chunks share their bytes.
#include "cooker/write/codecs.h"
#include "cooker/write/map/writer.h"

enum {
    PALETTE_SLOTS = 2 * BLOB_CHUNK_CELLS,
    MOST_CHUNK_BYTES = 4 * BLOB_CHUNK_CELLS,
};

typedef struct chunk_palette {
    uint32_t count;
    uint32_t commonest; // its place in `tiles`
    uint32_t tiles[BLOB_CHUNK_CELLS];
    uint16_t uses[BLOB_CHUNK_CELLS];
    uint8_t places[BLOB_CHUNK_CELLS]; // for each cell
} chunk_palette;

static void find_palette(const uint32_t tiles[BLOB_CHUNK_CELLS], chunk_palette *palette)
{
    uint16_t slots[PALETTE_SLOTS] = {0}; // a hash table of places, plus 1
    for (uint32_t cell = 0; cell < BLOB_CHUNK_CELLS; cell++) {
        uint32_t slot = (tiles[cell] * 0x9E3779B1U >> 16) % PALETTE_SLOTS;
        while (slots[slot] != 0 && palette->tiles[slots[slot] - 1] != tiles[cell]) {
            slot = (slot + 1) % PALETTE_SLOTS;
        }
        if (slots[slot] == 0) {
            palette->tiles[palette->count++] = tiles[cell];
            slots[slot] = (uint16_t)palette->count;
        }
        palette->places[cell] = (uint8_t)(slots[slot] - 1);
        palette->uses[slots[slot] - 1]++;
    }
    for (uint32_t place = 1; place < palette->count; place++) {
        palette->commonest = palette->uses[place] > palette->uses[palette->commonest] ? place : palette->commonest;
    }
}

// Fills in how the chunk is stored, and gives its size.
static uint32_t choose_layout(const chunk_palette *palette, blob_chunk *chunk)
{
    const uint32_t tile_size = blob_chunk_tile_size(chunk->encoding);
    uint32_t least = BLOB_CHUNK_CELLS * tile_size;
    for (uint32_t is_sparse = 0; is_sparse < 2 && is_sparse < palette->count && palette->count <= UINT8_MAX;
         is_sparse++) {
        const uint32_t bits = cook_bit_length(palette->count - 1 - is_sparse);
        const uint32_t codes = BLOB_CHUNK_CELLS - is_sparse * palette->uses[palette->commonest];
        const uint32_t size =
            is_sparse * (uint32_t)sizeof(blob_chunk_mask) + palette->count * tile_size + (codes * bits + 7) / 8;
        if (size < least) {
            least = size;
            chunk->palette_count = (uint8_t)palette->count;
            chunk->code_bits = (uint8_t)bits;
            chunk->is_sparse = (uint8_t)is_sparse;
        }
    }
    return least;
}

static void put_tile(const blob_chunk *chunk, uint8_t *bytes, uint32_t place, uint32_t tile)
{
    const uint32_t stored = chunk->encoding == BLOB_CHUNK_FLIPPED_SHORTS ? tile << 4 | tile >> 28 : tile;
    cook_put_bits(bytes, 8 * (uint64_t)place * blob_chunk_tile_size(chunk->encoding), stored);
}

// The commonest tile moves to the front of the palette.
static uint32_t stored_place(const chunk_palette *palette, uint32_t place)
{
    return place == palette->commonest ? 0 : place + (place < palette->commonest);
}

static void write_by_palette(const chunk_palette *palette, const blob_chunk *chunk, uint8_t *bytes)
{
    uint8_t *tiles = bytes + chunk->is_sparse * sizeof(blob_chunk_mask);
    uint8_t *codes = tiles + (size_t)palette->count * blob_chunk_tile_size(chunk->encoding);
    blob_chunk_mask mask = {{0}, {{0}}};
    for (uint32_t place = 0; place < palette->count; place++) {
        put_tile(chunk, tiles, stored_place(palette, place), palette->tiles[place]);
    }
    for (uint32_t cell = 0, rank = 0; cell < BLOB_CHUNK_CELLS; cell++) {
        const uint32_t place = stored_place(palette, palette->places[cell]);
        if (cell % 64 == 0) {
            mask.before[cell / 64] = (uint8_t)rank;
        }
        if (place >= chunk->is_sparse) {
            mask.words[cell / 64][cell % 64 / 8] |= (uint8_t)(1U << cell % 8);
            cook_put_bits(codes, (uint64_t)rank++ * chunk->code_bits, place - chunk->is_sparse);
        }
    }
    memcpy(bytes, &mask, chunk->is_sparse * sizeof mask);
}

void cook_store_chunk(map_writer *writer, const uint32_t tiles[BLOB_CHUNK_CELLS], blob_chunk *chunk)
{
    chunk_palette palette = {0};
    find_palette(tiles, &palette);
    const uint32_t size = choose_layout(&palette, chunk);
    uint8_t bytes[MOST_CHUNK_BYTES + sizeof(uint64_t)] = {0};
    if (chunk->palette_count != 0) {
        write_by_palette(&palette, chunk, bytes);
    }
    for (uint32_t cell = 0; chunk->palette_count == 0 && cell < BLOB_CHUNK_CELLS; cell++) {
        put_tile(chunk, bytes, cell, tiles[cell]);
    }
    chunk->first = cook_add_to_pool(writer->cook, &writer->tile_bytes, bytes, size).first;
}
