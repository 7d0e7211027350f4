// The first pass: worlds and maps, with their tilesets, layers and objects.
#ifndef CUBBY_COOKER_IMPORT_TILED_MAP_H
#define CUBBY_COOKER_IMPORT_TILED_MAP_H

#include "cooker/import/tiled/reader.h"

// A map that is being read.
typedef struct tiled_map {
    tiled_file file;
    uint8_t *checked; // a flag for each id below `checked_count` that has been seen to be good
    uint32_t checked_count;
} tiled_map;

// Reads an entry of a map's "tilesets", or a template's "tileset", and numbers it in that file.
void cook_tiled_add_tileset(tiled_reader *reader, tiled_file *file, cook_json entry);

// Tiled counts a sheet's tiles from its picture, which may have grown since the tileset was saved. Call this only for
// an id past the stored count, so that other cooks do not depend on the picture.
void cook_tiled_measure_sheet(cook_context *cook, tiled_tileset *tileset);

// The tile of an id that is in use at a place. It fails if there is no tileset, and warns if there is no such tile.
tiled_cell cook_tiled_use_tile(cook_context *cook, const tiled_file *file, uint32_t global_id,
                               const cubby_place *place);

tiled_object cook_tiled_read_object(tiled_reader *reader, const tiled_file *file, cook_json value);

// Appends an object of a layer to the level.
void cook_tiled_add_object(tiled_reader *reader, const tiled_file *file, cook_json value, uint32_t layer);

// Adds up the cells that layers claim, so that too many are refused before any is decoded.
void cook_tiled_count_cells(tiled_reader *reader, cook_json layers);
void cook_tiled_read_chunks(tiled_reader *reader, tiled_map *map, cook_json value, source_layer *layer);

// `name` is NULL unless the map is one of a world's.
void cook_tiled_read_map(tiled_reader *reader, tiled_file file, const char *name, cook_vec2 position);
void cook_tiled_read_world(tiled_reader *reader, const tiled_file *world);

// Numbers the tiles of all the maps as one, and hands the tilesets to the source.
void cook_tiled_number_tiles(tiled_reader *reader);

#endif
