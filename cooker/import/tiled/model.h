// What the Tiled importer knows beyond the source model. It works in two passes: map.h reads the level's layers,
// tilesets and objects from the files, and shapes.h makes geometry of what in them is solid.
#ifndef CUBBY_COOKER_IMPORT_TILED_MODEL_H
#define CUBBY_COOKER_IMPORT_TILED_MODEL_H

#include "cooker/base/limits.h"
#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/import/import.h"
#include "cooker/source/solid/markings.h"

typedef struct tiled_tileset tiled_tileset;

// A tile, apart from any file's numbering.
typedef struct tiled_cell {
    tiled_tileset *tileset; // NULL for no tile
    uint32_t id;
    uint32_t flips;
} tiled_cell;

// An object of a map, a template or a tile, in the units of its file.
typedef struct tiled_object {
    uint32_t id; // in a map; otherwise 0
    const char *name;
    const char *class_name;
    const char *text;
    source_object_shape shape;
    cook_vec2 position;
    cook_vec2 size;
    double rotation;
    double opacity;
    bool visible;
    source_points points;
    tiled_cell cell;
    source_properties properties;
    size_t own_property_count; // with its template's; those after these come from its tile and its class
} tiled_object;

typedef struct tiled_tile {
    source_tile source;
    size_t own_property_count;       // those after these are its class's defaults
    COOK_ARRAY(tiled_object) shapes; // only those that have a size
    bool slope_reported;
} tiled_tile;

struct tiled_tileset {
    source_tileset source;        // its `tiles` are filled last
    COOK_ARRAY(tiled_tile) tiles; // by rising id
    uint32_t span;                // every id that it describes, or that a map uses, is below this
    uint32_t used_span;           // the same, for those that are used
    const char *unmeasured_sheet; // where its picture is on disk, until that has been measured; or NULL
    bool is_collection;
    bool overrun_reported;
    cook_vec2 isometric_grid; // the cell size that its shapes are projected by; zero if they are not
};

typedef struct tiled_numbered {
    uint32_t first;
    tiled_tileset *tileset;
} tiled_numbered;

// The tilesets of a file or of the level, by rising first id.
typedef COOK_ARRAY(tiled_numbered) tiled_numbering;

typedef struct tiled_layer {
    cubby_place place;
    const char *image_path; // where an image layer's picture is on disk; NULL if it is missing
} tiled_layer;

typedef struct tiled_level {
    cook_context *cook;
    const char *path; // of the map or the world
    const cook_settings *settings;
    source_level *source;
    tiled_numbering numbering; // these four run parallel to the source's tilesets, parts, layers and objects
    cook_names part_paths;
    COOK_ARRAY(tiled_layer) layers;
    COOK_ARRAY(tiled_object) objects;
} tiled_level;

// The tile that an id names. It has no tileset if the id is 0, or is below the first.
tiled_cell cook_tiled_find_cell(const tiled_numbering *numbering, uint32_t tile);

// The record of a tile, or NULL if its tileset says nothing about it.
tiled_tile *cook_tiled_find_tile(tiled_cell cell);

// The size of a tile's picture.
cook_vec2 cook_tiled_tile_size(tiled_cell cell);

#endif
