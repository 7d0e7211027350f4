// Objects and properties, which any level may have, and the picture of a Tiled map: its layers, tiles and tilesets.
//
// A tile is a number that holds across the level, with Tiled's four flip bits above it; 0 is no tile. Colours are
// 0xAARRGGBB. Paths are relative to the source's folder, with forward slashes. Enumerated fields hold the values of the
// public enums in cubby/object.h and cubby/map.h. Equal lists of properties, points and tiles are stored once.
#ifndef CUBBY_FORMATS_MAP_H
#define CUBBY_FORMATS_MAP_H

#include "formats/blob.h"

// There is exactly one, unless every section here is empty.
typedef struct blob_map_summary {
    uint64_t tile_count; // cells that hold a tile, over all layers
    blob_range properties;
    uint32_t tile_layer_count;
    float origin_reach; // how far from its origin's shape a wall can be, after snapping and welding
} blob_map_summary;

// Lists are sorted by the bytes of their names. The members of a class or list are stored before it, so none is cyclic.
typedef struct blob_property {
    double number; // for an object: its index, or -1
    blob_string name;
    blob_string custom_type;
    blob_string text;
    uint32_t type;
    blob_range members;
} blob_property;

typedef struct blob_point2 {
    float x;
    float y;
} blob_point2;

typedef struct blob_object {
    blob_string name;
    blob_string class_name;
    blob_string key;
    blob_string text;
    uint32_t id;
    uint32_t layer; // or BLOB_NONE
    uint32_t cub;   // or BLOB_NONE
    uint32_t tile;
    blob_range points; // in `map_points`
    blob_range properties;
    float position[3];
    float center[3];
    float size[2];
    float rotation;
    float opacity;
    uint8_t shape;
    uint8_t roles;
    uint8_t visible;
    uint8_t reserved;
} blob_object;

// Where a layer's cells lie. The centre of one is origin + column * column_step + row * row_step, plus `stagger` if its
// row (or with `stagger_columns`, its column) is odd (or with `stagger_even`, even).
typedef struct blob_lattice {
    float origin[2];
    float column_step[2];
    float row_step[2];
    float stagger[2];
    float anchor[2]; // from a cell's centre to the bottom left corner of its tile's image
    float tile_size[2];
    float hex_side;
    uint8_t orientation;
    uint8_t render_order;
    uint8_t stagger_columns;
    uint8_t stagger_even;
} blob_lattice;

// One map file. A level has one, unless it is a world.
typedef struct blob_map {
    blob_string name;
    blob_string class_name;
    blob_range layers;
    blob_range properties;
    int32_t size[2]; // in cells, as declared
    uint32_t background_color;
    uint32_t infinite;
    float position[2];
    float parallax_origin[2]; // in the level's coordinates
    blob_lattice lattice;
} blob_map;

typedef struct blob_image {
    blob_string path;
    uint32_t width; // 0 if not known
    uint32_t height;
    uint32_t transparent_color;
} blob_image;

enum {
    BLOB_LAYER_VISIBLE = 1,
    BLOB_LAYER_REPEAT_X = 2,
    BLOB_LAYER_REPEAT_Y = 4,
    BLOB_LAYER_DRAW_BY_INDEX = 8,
    BLOB_MOST_TILE_COORDINATE = 1 << 22,
};

// In drawing order, with the enclosing groups folded in.
typedef struct blob_layer {
    blob_string name;
    blob_string class_name;
    blob_string blend_mode;
    blob_image image;
    uint32_t kind;
    uint32_t id;
    uint32_t parent; // an earlier layer, or BLOB_NONE
    uint32_t map;
    uint32_t flags;
    uint32_t tint;
    int32_t first[2]; // the box around its cells: a column and a row, and how many of each
    uint32_t size[2];
    blob_range chunks;
    blob_range objects;
    blob_range properties;
    blob_range stamps; // in `origin_shapes`, sorted by tile: what each tile collides as, about its cell's centre
    float opacity;
    float offset[2];
    float parallax[2];
    float image_reach;     // along either axis, from a cell's anchor to the far side of any image in this layer
    float any_image_reach; // the same for any tile of the level, which an edited layer may hold
    float stamp_reach;     // likewise, from a cell's centre to the far side of any stamp
    blob_lattice lattice;
} blob_layer;

enum {
    BLOB_CHUNK_SIDE = 16,
    BLOB_CHUNK_CELLS = BLOB_CHUNK_SIDE * BLOB_CHUNK_SIDE,
};

// How each tile of a chunk is stored. The cooker picks the first that fits.
typedef enum blob_tile_encoding {
    BLOB_CHUNK_EMPTY,
    BLOB_CHUNK_BYTES,
    BLOB_CHUNK_SHORTS,
    BLOB_CHUNK_FLIPPED_SHORTS, // rotated left by 4 bits, which brings the flips into the low ones
    BLOB_CHUNK_WORDS,
} blob_tile_encoding;

// Which cells of a sparse chunk differ from the first tile of its palette. It is stored without alignment.
typedef struct blob_chunk_mask {
    uint8_t before[4]; // how many of them the earlier words have
    uint8_t words[4][8];
} blob_chunk_mask;

// A layer's chunks are sorted by row, then column. They fill the box around its cells, so that one is found at once,
// unless most would be empty: then only those with tiles are listed.
//
// Without a palette, a chunk's bytes are its tiles, row by row. With one, they are the mask if it is sparse, the
// palette, and a code of `code_bits` for each cell. A sparse chunk has codes only for the cells of its mask, less 1.
typedef struct blob_chunk {
    int32_t column; // in chunks
    int32_t row;
    uint8_t encoding;
    uint8_t palette_count; // or 0
    uint8_t code_bits;
    uint8_t is_sparse;
    uint32_t
        first; // in `tile_bytes`, which ends with a spare one; in format 1, which has no palettes, in `tile_blocks`
} blob_chunk;

typedef struct blob_tile_block {
    uint8_t bytes[BLOB_CHUNK_CELLS];
} blob_tile_block;

static inline uint32_t blob_chunk_tile_size(uint32_t encoding)
{
    if (encoding >= BLOB_CHUNK_WORDS) {
        return 4;
    }
    return encoding >= BLOB_CHUNK_SHORTS ? 2 : encoding;
}

enum {
    BLOB_TILESET_FIT_TO_GRID = 1,
    BLOB_TILESET_PRESERVE_ASPECT = 2,
    BLOB_TILESET_HAS_ALIGNMENT = 4,
};

// Sorted by `first_tile`. Each owns the numbers up to the next one's.
typedef struct blob_tileset {
    blob_string name;
    blob_string class_name;
    blob_image image;
    uint32_t first_tile;
    uint32_t tile_count;
    uint32_t columns;
    uint32_t tile_size[2];
    uint32_t margin;
    uint32_t spacing;
    uint32_t flags;
    blob_range tiles;
    blob_range properties;
    float tile_offset[2];
    float alignment[2];
} blob_tileset;

// A tile that its tileset says something about. Those of one tileset are sorted by id.
typedef struct blob_tile {
    uint32_t id;
    blob_string class_name;
    blob_image image;      // in an image collection only
    uint32_t rectangle[4]; // x, y, width and height within that image
    blob_range frames;
    blob_range properties;
} blob_tile;

typedef struct blob_frame {
    uint32_t tile;
    uint32_t milliseconds;
} blob_frame;

enum {
    BLOB_ORIGIN_LINE = 1,    // an open polyline, and not an area
    BLOB_ORIGIN_ONE_WAY = 2, // only its outline stops anything
    BLOB_ORIGIN_PAINTED = 4, // the box around what an image layer paints; it answers where no other shape does
    BLOB_ORIGIN_GATE = 8,    // part of a gate that is spread over several tiles or objects
    BLOB_ORIGIN_SIDED = 16,  // one-way, and it need not face up
};

// A shape as it was before merging.
typedef struct blob_origin_shape {
    uint32_t owner;    // for a stamp its tile, for a painted box its layer, and otherwise its object
    blob_range points; // in `map_points`
    uint16_t material;
    uint16_t flags;
} blob_origin_shape;

// A tree of boxes around the shapes that are not stamps, in depth-first order.
typedef struct blob_origin_node {
    float minimum[2];
    float maximum[2];
    uint32_t descendants; // the nodes to skip if this one is missed
    blob_range shapes;    // of a leaf
} blob_origin_node;

// The tile or object that a gate is made from. If there are several, their shapes must be searched instead.
typedef struct blob_gate_origin {
    uint32_t layer;  // or BLOB_NONE
    uint32_t object; // or BLOB_NONE
    int32_t column;
    int32_t row;
    uint32_t origin_count; // 0, 1, or 2 for several
} blob_gate_origin;

typedef struct blob_warp {
    uint32_t object; // the records are sorted by it
    blob_string level;
    blob_string target;
    uint32_t arrival; // a cubby_arrival
    float position[3];
} blob_warp;

// Kinds 50 to 79, and 188.
// The three orders of the objects break ties by index. `material_properties` and `cub_properties` have
// an entry for each material and cub, up to the last that needs one. `gate_origins` has one for each gate of a map.
#define BLOB_MAP_SECTIONS(X)                                                                                           \
    X(map_summary, 50, blob_map_summary, BLOB_HOT)                                                                     \
    X(properties, 51, blob_property, BLOB_PACKED)                                                                      \
    X(material_properties, 52, blob_range, BLOB_HOT)                                                                   \
    X(cub_properties, 53, blob_range, BLOB_PACKED)                                                                     \
    X(map_points, 54, blob_point2, BLOB_HOT)                                                                           \
    X(objects, 55, blob_object, BLOB_PACKED)                                                                           \
    X(objects_by_name, 56, uint32_t, BLOB_HOT)                                                                         \
    X(objects_by_class, 57, uint32_t, BLOB_HOT)                                                                        \
    X(objects_by_id, 58, uint32_t, BLOB_PACKED)                                                                        \
    X(maps, 59, blob_map, BLOB_HOT)                                                                                    \
    X(layers, 60, blob_layer, BLOB_HOT)                                                                                \
    X(chunks, 61, blob_chunk, BLOB_HOT)                                                                                \
    X(tile_blocks, 62, blob_tile_block, BLOB_HOT)                                                                      \
    X(tilesets, 63, blob_tileset, BLOB_HOT)                                                                            \
    X(tiles, 64, blob_tile, BLOB_PACKED)                                                                               \
    X(frames, 65, blob_frame, BLOB_HOT)                                                                                \
    X(origin_shapes, 66, blob_origin_shape, BLOB_PACKED)                                                               \
    X(origin_nodes, 67, blob_origin_node, BLOB_HOT)                                                                    \
    X(gate_origins, 68, blob_gate_origin, BLOB_HOT)                                                                    \
    X(warps, 188, blob_warp, BLOB_HOT)                                                                                 \
    X(tile_bytes, 69, uint8_t, BLOB_HOT)

#endif
