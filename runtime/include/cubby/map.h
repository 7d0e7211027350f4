// The picture of a Tiled map: layers, tiles and tilesets. A level from any other source has none of them.
//
// A tile is a uint32_t: a number that holds across the level, with the flip bits above it. 0 is no tile. A lone map
// keeps Tiled's global ids; the maps of a world are renumbered. A square or hexagon of a layer's grid is a `coord`,
// since a `cell` is one of the convex pieces that rays walk. Colours are 0xAARRGGBB. A string that is absent is "".
#ifndef CUBBY_MAP_H
#define CUBBY_MAP_H

#include "cubby/object.h"
#include "cubby/sweep.h"

CUBBY_BEGIN_DECLARATIONS

#define CUBBY_TILE_NUMBER 0x0FFFFFFFU
#define CUBBY_TILE_FLIP_X 0x80000000U
#define CUBBY_TILE_FLIP_Y 0x40000000U
#define CUBBY_TILE_FLIP_DIAGONAL 0x20000000U ///< applied first; on a hexagonal map, a turn of 60 degrees, applied last
#define CUBBY_TILE_TURN_120 0x10000000U      ///< on a hexagonal map only

typedef struct cubby_coord {
    int32_t column;
    int32_t row;
} cubby_coord;

/// A rectangle of coords.
typedef struct cubby_region {
    cubby_coord first;
    uint32_t columns;
    uint32_t rows;
} cubby_region;

typedef struct cubby_map_info {
    uint64_t tile_count; ///< coords that hold a tile, over all layers
    uint32_t map_count;  ///< more than 1 for a world
    uint32_t layer_count;
    uint32_t tile_layer_count;
    uint32_t tileset_count;
    uint32_t reserved[4];
} cubby_map_info;

CUBBY_API cubby_map_info cubby_get_map_info(const cubby_level *level);

typedef enum cubby_orientation {
    CUBBY_ORTHOGONAL,
    CUBBY_ISOMETRIC,
    CUBBY_STAGGERED,
    CUBBY_HEXAGONAL,
    CUBBY_OBLIQUE,
} cubby_orientation;

typedef struct cubby_map {
    const char *name; ///< in a world, the file's path from the world's folder
    const char *class_name;
    cubby_orientation orientation;
    uint32_t columns; ///< as declared; they bound nothing on an infinite map
    uint32_t rows;
    cubby_vec2 tile_size; ///< of the grid, in pixels
    cubby_vec2 position;  ///< in its world
    cubby_vec2 parallax_origin;
    uint32_t background_color; ///< 0 for none
    uint32_t first_layer;
    uint32_t layer_count;
    bool infinite;
    cubby_properties properties;
    uint32_t reserved[6];
} cubby_map;

/// Describes one map of the level. Returns false past the last.
CUBBY_API bool cubby_get_map(const cubby_level *level, uint32_t index, cubby_map *map);

typedef struct cubby_image {
    const char *path; ///< relative to the source's folder, with forward slashes
    uint32_t width;   ///< 0 if the source does not say
    uint32_t height;
    uint32_t transparent_color; ///< 0 for none
    uint32_t reserved;
} cubby_image;

typedef enum cubby_layer_kind {
    CUBBY_LAYER_TILES,
    CUBBY_LAYER_OBJECTS,
    CUBBY_LAYER_IMAGE,
    CUBBY_LAYER_GROUP,
} cubby_layer_kind;

/// Visibility, opacity, tint, offset and parallax have those of the enclosing groups folded in.
typedef struct cubby_layer {
    const char *name;
    const char *class_name;
    const char *blend_mode; ///< "" for normal
    cubby_image image;      ///< of an image layer, whose top left corner is at `offset`
    cubby_layer_kind kind;
    uint32_t id;     ///< Tiled's
    uint32_t parent; ///< the group that holds it, or CUBBY_NONE
    uint32_t map;
    cubby_region region;   ///< of a tile layer: the box around its coords; otherwise the map's declared size
    uint32_t first_object; ///< of an object layer: a run of the level's objects
    uint32_t object_count;
    uint32_t tint; ///< 0xFFFFFFFF for none
    float opacity;
    cubby_vec2 offset; ///< in pixels; every position that the runtime gives already includes it
    cubby_vec2 parallax;
    bool visible;
    bool repeat_x; ///< of an image layer
    bool repeat_y;
    bool draw_by_index; ///< its objects are drawn in their order, and not from the top down
    cubby_properties properties;
    uint32_t reserved[6];
} cubby_layer;

/// Describes a layer. They come in drawing order, each group before its members. Returns false past the last.
CUBBY_API bool cubby_get_layer(const cubby_level *level, uint32_t index, cubby_layer *layer);

/// The index of the first layer with a name, or CUBBY_NONE.
CUBBY_API uint32_t cubby_find_layer(const cubby_level *level, const char *name);

/// What parallax adds to everything in a layer when the middle of the view is at `camera`.
CUBBY_API cubby_vec2 cubby_parallax_shift(const cubby_level *level, uint32_t layer, cubby_vec2 camera);

typedef struct cubby_tileset {
    const char *name;
    const char *class_name;
    cubby_image image; ///< the sheet; its path is "" in an image collection
    uint32_t first_tile;
    uint32_t tile_count;
    uint32_t columns;
    uint32_t tile_width;
    uint32_t tile_height;
    uint32_t margin;
    uint32_t spacing;
    cubby_vec2 tile_offset;
    cubby_vec2 alignment; ///< with `has_alignment`: a tile object's anchor, as a fraction of its box
    bool has_alignment;
    bool fit_to_grid; ///< its tiles are drawn at the size of the map's grid
    bool preserve_aspect;
    cubby_properties properties;
    uint32_t reserved[6];
} cubby_tileset;

/// Describes a tileset. Returns false past the last.
CUBBY_API bool cubby_get_tileset(const cubby_level *level, uint32_t index, cubby_tileset *tileset);

typedef struct cubby_frame {
    uint32_t tile;
    uint32_t milliseconds;
} cubby_frame;

typedef struct cubby_tile_info {
    const char *class_name;
    const cubby_frame *frames;
    cubby_image image; ///< its sheet, or its own picture
    uint32_t x;        ///< the part of that image that is the tile, in pixels
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t tileset;
    uint32_t id;          ///< within its tileset
    uint32_t frame_count; ///< 0 unless it is animated
    cubby_properties properties;
    uint32_t reserved[3];
} cubby_tile_info;

/// Describes a tile, whatever its flips. Returns false if no tileset owns its number. One past the end of its tileset,
/// which Tiled tolerates, has no image.
CUBBY_API bool cubby_get_tile_info(const cubby_level *level, uint32_t tile, cubby_tile_info *info);

/// The frame that a tile shows at a time, with the tile's flips. A tile that is not animated is returned as it is.
/// As in Tiled, a frame of 0 ms stops the animation for good.
CUBBY_API uint32_t cubby_animate_tile(const cubby_level *level, uint32_t tile, uint64_t milliseconds);

/// The tile at a coord, with its flips, or 0. It takes constant time; logarithmic in a layer that is mostly gaps.
CUBBY_API uint32_t cubby_get_tile(const cubby_level *level, uint32_t layer, cubby_coord coord);

/// The centre of a coord, on the grid of a layer of any kind. Zero if there is no such layer.
CUBBY_API cubby_vec2 cubby_coord_to_world(const cubby_level *level, uint32_t layer, cubby_coord coord);

/// The coord that holds a point, which may lie outside the layer's region. Zero if there is no such layer. A point that
/// is NaN, or absurdly far away, gives a coord that no layer has.
CUBBY_API cubby_coord cubby_world_to_coord(const cubby_level *level, uint32_t layer, cubby_vec2 point);

/// Writes the corners of a coord, clockwise on screen, and returns how many: 4, 6, or 0 if there is no such layer.
CUBBY_API uint32_t cubby_coord_outline(const cubby_level *level, uint32_t layer, cubby_coord coord,
                                       cubby_vec2 corners[6]);

/// A copy of a tile layer that can be changed. It changes the picture only: rays, sweeps and paths still meet what was
/// cooked. For walls that come and go use gates (gate.h), or cook again in process (cook.h).
/// It is plain bytes of the caller's, with no pointers. Many threads may read one copy while none changes it.
typedef struct cubby_tiles cubby_tiles;

/// The bytes that a copy of a region takes: a few, and four for each coord. NULL is the layer's own region; any other
/// may be smaller or larger. 0 if there is no such layer, or if the region is too large to address.
CUBBY_API size_t cubby_tiles_size(const cubby_level *level, uint32_t layer, const cubby_region *region);

/// Makes a copy in `memory`. Returns NULL if cubby_tiles_size() is 0, or if the memory is too small or misaligned.
CUBBY_API cubby_tiles *cubby_tiles_init(const cubby_level *level, uint32_t layer, const cubby_region *region,
                                        void *memory, size_t size);

/// The tile at a coord, or 0 outside the copy's region.
CUBBY_API uint32_t cubby_tiles_get(const cubby_tiles *tiles, cubby_coord coord);

/// Sets one tile. Returns false outside the copy's region.
CUBBY_API bool cubby_tiles_set(cubby_tiles *tiles, cubby_coord coord, uint32_t tile);

/// Sets every tile of a rectangle that is in the copy. Returns false if part of the rectangle is not.
CUBBY_API bool cubby_tiles_fill(cubby_tiles *tiles, cubby_region region, uint32_t tile);

/// Sets the whole copy, row by row. Returns false, and changes nothing, unless `count` is its number of coords.
CUBBY_API bool cubby_tiles_assign(cubby_tiles *tiles, const uint32_t *values, size_t count);

/// What a camera sees.
typedef struct cubby_view {
    cubby_vec2 minimum; ///< a rectangle in the level's coordinates; it may be infinite, and then has no parallax
    cubby_vec2 maximum;
    uint64_t milliseconds;    ///< the time, for animations
    const cubby_tiles *tiles; ///< a copy that stands in for the layer, or NULL
    uint32_t reserved[4];
} cubby_view;

/// A tile, ready to draw as two textured triangles.
typedef struct cubby_placed_tile {
    cubby_tile_info info;  ///< of the frame that shows
    cubby_vec2 corners[4]; ///< where its image's top left, top right, bottom right and bottom left land
    cubby_coord coord;
    uint32_t tile; ///< as the layer holds it
    uint32_t reserved[3];
} cubby_placed_tile;

/// A walk over the tiles in a view. Its fields are private.
typedef struct cubby_tile_cursor {
    const cubby_level *level;
    cubby_view view;
    cubby_vec2 shift;
    int32_t columns[2];
    int32_t rows[2];
    int32_t diagonals[2];
    int32_t line;
    int32_t last_line;
    cubby_coord coord;
    cubby_coord step;
    int32_t remaining;
    uint32_t layer;
    uint32_t reserved[8];
} cubby_tile_cursor;

/// Starts a walk over the tiles of a layer whose images overlap a view, with flips, offsets, oversized images and
/// parallax applied. Its cost follows the view and not the map. NULL sees everything. A hidden layer is walked too.
CUBBY_API cubby_tile_cursor cubby_visit_tiles(const cubby_level *level, uint32_t layer, const cubby_view *view);

/// Gives the next tile, in the order that Tiled draws them. Returns false after the last.
CUBBY_API bool cubby_next_tile(cubby_tile_cursor *cursor, cubby_placed_tile *tile);

/// What a wall was made from: an object, a tile of a layer, or an image layer that serves as a mask.
typedef struct cubby_origin {
    uint32_t layer;  ///< or CUBBY_NONE
    uint32_t object; ///< or CUBBY_NONE
    uint32_t tile;   ///< at `coord`, with its flips; 0 unless the origin is in a tile layer
    cubby_coord coord;
    uint32_t reserved[3];
} cubby_origin;

/// Says what a ray or a sweep struck. `shape` is what was swept, or NULL for a ray. Of things that lie on top of each
/// other it gives the one in the highest layer. Returns false for a miss, a moving body, the closed border, and a wall
/// that came from no layer or object. For a solid start it gives what holds the centre.
CUBBY_API bool cubby_find_origin2(const cubby_level *level, const cubby_hit2 *hit, const cubby_shape2 *shape,
                                  cubby_origin *origin);

CUBBY_END_DECLARATIONS

#endif
