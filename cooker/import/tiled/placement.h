// Where Tiled draws things: cells in each orientation, tiles with their flips, and objects. Results are in pixels.
#ifndef CUBBY_COOKER_IMPORT_TILED_PLACEMENT_H
#define CUBBY_COOKER_IMPORT_TILED_PLACEMENT_H

#include "cooker/import/tiled/model.h"

enum {
    TILED_MOST_CELL_CORNERS = 8,
};

// Takes p to origin + p.x * x_axis + p.y * y_axis.
typedef struct tiled_transform {
    cook_vec2 x_axis;
    cook_vec2 y_axis;
    cook_vec2 origin;
} tiled_transform;

typedef struct tiled_box {
    cook_vec2 minimum;
    cook_vec2 maximum;
} tiled_box;

// Shapes whose points are indices into `points`.
typedef struct tiled_outlines {
    COOK_ARRAY(source_shape) shapes;
    source_points points;
} tiled_outlines;

static inline cook_vec2 cook_tiled_add(cook_vec2 a, cook_vec2 b)
{
    return (cook_vec2){a.x + b.x, a.y + b.y};
}

cook_vec2 cook_tiled_apply(tiled_transform transform, cook_vec2 point);

// `inner`, and then `outer`.
tiled_transform cook_tiled_compose(tiled_transform outer, tiled_transform inner);

tiled_box cook_tiled_empty_box(void);
tiled_box cook_tiled_join(tiled_box a, tiled_box b);
tiled_box cook_tiled_bound(const cook_vec2 *points, size_t count);

// The centre of the box around some points.
cook_vec2 cook_tiled_middle(const cook_vec2 *points, size_t count);

// These fail at the cooker's limits.
void cook_tiled_check_box(cook_context *cook, tiled_box box, const cubby_place *place);
void cook_tiled_check_point_count(cook_context *cook, uint64_t count, const cubby_place *place);

// A cell's anchor is where the bottom left corner of its tile's picture sits, before the layer's offset.
cook_vec2 cook_tiled_cell_anchor(const source_geometry *geometry, int64_t column, int64_t row);

// The outline of any cell, from its anchor. Returns the number of corners.
uint32_t cook_tiled_cell_outline(const source_geometry *geometry, cook_vec2 corners[TILED_MOST_CELL_CORNERS]);

tiled_box cook_tiled_chunk_box(const source_geometry *geometry, cook_vec2 offset, const source_chunk *chunk);

// From a tile's picture to its cell's anchor.
tiled_transform cook_tiled_cell_picture(const source_geometry *geometry, tiled_cell cell);

// From a tile's picture to the level, for a tile object.
tiled_transform cook_tiled_object_picture(const source_layer *layer, const tiled_object *object);

// From one of a tile's collision shapes to its picture.
tiled_transform cook_tiled_shape_transform(tiled_cell cell, const tiled_object *shape);

// From an object's stored position to the level.
cook_vec2 cook_tiled_project(const source_layer *layer, cook_vec2 position);

// From an object's points, or its box from (0, 0) to its size, to the level.
tiled_transform cook_tiled_object_transform(const source_layer *layer, const tiled_object *object);

// Whether an object has an area, or for a polyline a length.
bool cook_tiled_has_extent(const tiled_object *object);

// These append one shape that is `style` but for its geometry.
void cook_tiled_trace(cook_context *cook, tiled_outlines *outlines, source_shape style, const tiled_object *object,
                      tiled_transform transform);
void cook_tiled_trace_points(cook_context *cook, tiled_outlines *outlines, source_shape style, const cook_vec2 *points,
                             size_t count, tiled_transform transform);

#endif
