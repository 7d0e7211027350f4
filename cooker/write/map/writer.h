// What the parts of cook_write_map() share.
#ifndef CUBBY_COOKER_WRITE_MAP_WRITER_H
#define CUBBY_COOKER_WRITE_MAP_WRITER_H

#include "cooker/write/stage.h"

// Runs of records, each stored once however often it is added.
typedef struct map_pool {
    cook_interner runs;
    size_t record_size;
} map_pool;

typedef struct map_writer {
    cook_context *cook;
    const source_level *source;
    cook_sections *sections;
    blob_map_summary *summary;
    blob_layer *layers;
    map_pool properties;
    map_pool points;
    map_pool tile_bytes;
    COOK_ARRAY(blob_chunk) chunks;
} map_writer;

blob_range cook_add_to_pool(cook_context *cook, map_pool *pool, const void *records, size_t count);

blob_range cook_add_properties(map_writer *writer, const source_properties *properties);

// Stores points as seen from `origin`.
blob_range cook_add_points(map_writer *writer, const cook_vec2 *points, size_t count, cook_vec2 origin,
                           const cubby_place *place);

// Narrows a number, and ends the job if a float cannot hold it. `place` may be NULL.
float cook_narrow(const map_writer *writer, double value, const cubby_place *place);

// The lowest and highest numbers among a layer's tiles. With no tiles, the lowest is the higher.
typedef struct map_tile_span {
    uint32_t lowest;
    uint32_t highest;
} map_tile_span;

// Stores the tiles of a chunk whose `encoding` is set, and fills in the rest of its record.
void cook_store_chunk(map_writer *writer, const uint32_t tiles[BLOB_CHUNK_CELLS], blob_chunk *chunk);

// Fills in a tile layer's box and chunks, and counts its tiles.
map_tile_span cook_write_chunks(map_writer *writer, const source_layer *source, blob_layer *layer);

void cook_write_objects(map_writer *writer);
void cook_write_tilesets(map_writer *writer);
void cook_write_layers(map_writer *writer);
void cook_write_origins(map_writer *writer); // after the layers, whose tiles it reads

#endif
