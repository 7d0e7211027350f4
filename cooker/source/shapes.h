// The geometry of a 2D level, in pixels with y down, before any snapping or merging.
#ifndef CUBBY_COOKER_SOURCE_SHAPES_H
#define CUBBY_COOKER_SOURCE_SHAPES_H

#include "cooker/source/objects.h"

// Whole tiles, or pixels, that are filled with a material. Grids may overlap each other and the shapes.
typedef struct source_grid {
    uint8_t *cells; // row by row: 0 is empty, and n is material n - 1
    uint32_t width;
    uint32_t height;
    cook_vec2 origin; // of the top left corner of cells[0]
    cook_vec2 cell_size;
    uint32_t layer;
    int32_t first_column; // the tile coordinates of cells[0] in that layer
    int32_t first_row;
} source_grid;

typedef enum source_shape_role {
    SOURCE_SHAPE_MATERIAL, // an area or thin wall of its material, solid or not
    SOURCE_SHAPE_ONE_WAY,  // the edges of an area that face its `side`, or those of a line, from that side
    SOURCE_SHAPE_SENSOR,   // blocks nothing, unless its material is not solid and a query's mask names it
    SOURCE_SHAPE_GATE,
} source_shape_role;

// Where a shape came from: an object, or else a tile of a layer.
typedef struct source_origin {
    uint32_t layer;
    uint32_t object;
    int32_t column;
    int32_t row;
} source_origin;

typedef struct source_shape {
    uint32_t first_point;
    uint32_t point_count;
    source_shape_role role;
    uint32_t material;
    uint32_t owner; // the index of its gate or sensor
    bool is_line;   // an open polyline, and not an area filled by the even-odd rule
    bool continues; // a further ring of the shape before it, under the same even-odd rule
    bool is_part;   // of a tile's or a picture's outline that the importer made, so not worth a designer's warning
    source_origin origin;
    cook_vec2 side;       // that a one-way shape faces, of any length; zero for up
    double radius;        // above 0 if the points only approximate a circle or capsule
    cook_vec2 centers[2]; // of that capsule's ends; equal for a circle
} source_shape;

typedef struct source_plane {
    COOK_ARRAY(source_grid) grids;
    COOK_ARRAY(source_grid) pixel_grids; // stored as one bit for each pixel and material, and not as geometry
    COOK_ARRAY(source_shape) shapes;
    source_points points;
    cook_vec2 minimum; // the box around the map's cells; the extent is this and whatever is not a sensor
    cook_vec2 maximum;
    cook_names layer_names; // for diagnostics, by layer index; may be short
    double weld;
    bool closed_border;
} source_plane;

static inline bool cook_is_side(cook_vec2 side)
{
    return side.x != 0 || side.y != 0;
}

// How many sides keep a circle's polygon within a small fraction of a pixel, and of its area. A multiple of 4.
uint32_t cook_circle_sides(double radius);

#endif
