// The picture of a Tiled map: its layers, tiles and tilesets.
//
// A tile is named by a number that holds across the level, with Tiled's four flip bits above it; 0 is no tile. A lone
// map keeps Tiled's global ids. The maps of a world share their tilesets, and are renumbered.
// Colours are 0xAARRGGBB. Image paths are relative to the level's folder, with forward slashes.
#ifndef CUBBY_COOKER_SOURCE_MAP_H
#define CUBBY_COOKER_SOURCE_MAP_H

#include "cooker/source/objects.h"

#define SOURCE_FLIP_HORIZONTAL 0x80000000U
#define SOURCE_FLIP_VERTICAL 0x40000000U
#define SOURCE_FLIP_DIAGONAL 0x20000000U // on a hexagonal map, a turn of 60 degrees
#define SOURCE_TURN_120 0x10000000U      // on a hexagonal map only
#define SOURCE_TILE_NUMBER 0x0FFFFFFFU

typedef enum source_orientation {
    SOURCE_ORTHOGONAL,
    SOURCE_ISOMETRIC,
    SOURCE_STAGGERED,
    SOURCE_HEXAGONAL,
    SOURCE_OBLIQUE,
} source_orientation;

typedef enum source_render_order {
    SOURCE_RIGHT_DOWN,
    SOURCE_RIGHT_UP,
    SOURCE_LEFT_DOWN,
    SOURCE_LEFT_UP,
} source_render_order;

// How a map lays out its cells. Each layer has its own copy, since the maps of a world may differ.
typedef struct source_geometry {
    source_orientation orientation;
    source_render_order render_order;
    int32_t width; // in cells, as declared; it bounds nothing on an infinite map, but places an isometric one
    int32_t height;
    int32_t tile_width; // in pixels, at least 1
    int32_t tile_height;
    int32_t hex_side; // 0 unless hexagonal
    bool stagger_x;   // columns are staggered, and not rows
    bool stagger_even;
    bool infinite;
    cook_vec2 skew; // zero unless oblique
} source_geometry;

typedef struct source_image {
    const char *path; // NULL if there is none
    uint32_t width;   // 0 if not known
    uint32_t height;
    uint32_t transparent_color; // 0 for none
} source_image;

typedef struct source_frame {
    uint32_t tile; // an id within the same tileset
    uint32_t milliseconds;
} source_frame;

// A tile that its tileset says something about. The other tiles of a sheet have no record.
typedef struct source_tile {
    uint32_t id; // within its tileset
    const char *class_name;
    source_image image; // in an image collection only, with the part of it that is the tile
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
    COOK_ARRAY(source_frame) frames;
    source_properties properties;
} source_tile;

// It owns the numbers from `first_tile` up to the next tileset's. Layers may use numbers past its last tile.
typedef struct source_tileset {
    const char *name;
    const char *class_name;
    uint32_t first_tile;
    uint32_t tile_count; // of a sheet; an image collection has just the tiles in `tiles`
    uint32_t columns;
    uint32_t tile_width;
    uint32_t tile_height;
    uint32_t margin;
    uint32_t spacing;
    source_image image; // the sheet; it has no path in an image collection
    cook_vec2 tile_offset;
    bool has_alignment;  // without one, objects hang from (0, 1), or from (0.5, 1) on an isometric map
    cook_vec2 alignment; // a tile object's anchor, as a fraction of its box
    bool fit_to_grid;    // tiles are drawn at the size of the map's cells
    bool preserve_aspect;
    COOK_ARRAY(source_tile) tiles; // by rising id
    source_properties properties;
} source_tileset;

// A rectangle of a tile layer. A finite layer is one chunk. The chunks of a layer never overlap, but come in any order
// and size, and may be empty or far apart.
typedef struct source_chunk {
    int32_t column;
    int32_t row;
    uint32_t width;
    uint32_t height;
    uint32_t *tiles; // row by row
} source_chunk;

typedef enum source_layer_kind {
    SOURCE_LAYER_TILES,
    SOURCE_LAYER_OBJECTS,
    SOURCE_LAYER_IMAGE,
    SOURCE_LAYER_GROUP,
} source_layer_kind;

// What the rules made of a tile or an object.
typedef enum source_outcome {
    SOURCE_OUTCOME_EMPTY,
    SOURCE_OUTCOME_SOLID,
    SOURCE_OUTCOME_PASSABLE, // filled with a material that is not solid
    SOURCE_OUTCOME_ONE_WAY,
    SOURCE_OUTCOME_SENSOR,
    SOURCE_OUTCOME_GATE,
} source_outcome;

static inline const char *cook_outcome_name(source_outcome outcome)
{
    static const char *const names[] = {"empty", "solid", "passable", "one-way", "sensor", "gate"};
    return names[outcome];
}

// How many of a layer's tiles or objects one rule decided in one way. It is for reports, and is never stored.
typedef struct source_tally {
    source_outcome outcome;
    bool is_by_rule; // of the settings, and not a default
    const char *reason;
    uint64_t count;
} source_tally;

// Visibility, opacity, tint, offset and parallax have those of the enclosing groups folded in.
typedef struct source_layer {
    source_layer_kind kind;
    uint32_t id; // Tiled's; 0 if it has none
    const char *name;
    const char *class_name;
    const char *blend_mode; // NULL for normal
    uint32_t parent;        // the group that holds it, which comes earlier
    uint32_t part;          // the map that it belongs to
    bool visible;
    double opacity;
    uint32_t tint;    // 0xFFFFFFFF for none
    cook_vec2 offset; // in pixels, with its map's place in the world
    cook_vec2 parallax;
    source_geometry geometry;
    source_properties properties;

    COOK_ARRAY(source_tally) tallies;

    COOK_ARRAY(source_chunk) chunks; // of a tile layer
    bool holds_values;               // its cells are LDtk's IntGrid values, which are not drawn or counted as tiles

    uint32_t first_object; // of an object layer: a run of the level's objects
    uint32_t object_count;
    bool draw_by_index; // and not from the top down

    source_image image; // of an image layer, whose top left corner is at `offset`
    bool repeat_x;
    bool repeat_y;
} source_layer;

// One map file. A level has one, unless it is a world.
typedef struct source_part {
    const char *name; // in a world, the file's path from the world's folder; otherwise NULL
    const char *class_name;
    cook_vec2 position;
    cook_vec2 parallax_origin; // from `position`
    uint32_t background_color; // 0 for none
    source_geometry geometry;
    uint32_t first_layer;
    uint32_t layer_count;
    source_properties properties; // those of a lone map are the level's as well
} source_part;

typedef struct source_map {
    bool is_present;
    COOK_ARRAY(source_part) parts;
    COOK_ARRAY(source_layer) layers;     // in drawing order, each group before its members
    COOK_ARRAY(source_tileset) tilesets; // by rising `first_tile`
} source_map;

#endif
