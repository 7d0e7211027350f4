// The cells of a 2D level, for debug drawing and for games with algorithms of their own.
#ifndef CUBBY_CELL_H
#define CUBBY_CELL_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// A convex polygon, clockwise on screen. Edge i runs from vertex i to the next.
typedef struct cubby_cell2 {
    cubby_vec2 vertices[8];
    uint32_t neighbours[8];  ///< the cell beyond each edge, or CUBBY_NONE
    cubby_mask walls[8];     ///< thin walls and closed thin gates, met in leaving by each edge
    cubby_mask platforms[8]; ///< one-way platforms, met in leaving by each edge
    cubby_mask materials;    ///< what fills it, without gates and sensors
    uint32_t vertex_count;
    uint32_t gate;   ///< the first gate that covers it, open or closed, or CUBBY_NONE
    uint32_t sensor; ///< the first sensor that covers it, or CUBBY_NONE
    bool blocked;    ///< the filter lets nothing in
    bool outside;    ///< it lies beyond the extent
    uint32_t reserved[4];
} cubby_cell2;

/// Describes a cell. Returns false past the last.
CUBBY_API bool cubby_get_cell2(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_cell2 *cell);

typedef struct cubby_space_info2 {
    double solid_area;        ///< of the union of the solids, without gates, in square pixels
    float expected_crossings; ///< portals that a long random ray crosses before it stops
    uint32_t portal_count;    ///< edges between two free cells
    uint32_t reserved[4];
} cubby_space_info2;

/// All zero for a 3D level.
CUBBY_API cubby_space_info2 cubby_get_space_info2(const cubby_level *level);

CUBBY_END_DECLARATIONS

#endif
