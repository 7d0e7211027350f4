// Reading back the cells that have been written, for the steps that build on them.
#ifndef CUBBY_COOKER_SPACE3D_COOKED_H
#define CUBBY_COOKER_SPACE3D_COOKED_H

#include "cooker/space3d/model.h"
#include "runtime/internal.h"

static inline volume_box cooked_cell_box(const blob_cell3 *cell)
{
    return (volume_box){triple_from_floats(cell->minimum), triple_from_floats(cell->maximum)};
}

static inline triple cooked_corner(const cubby_level *level, uint32_t triangle, uint32_t corner)
{
    return triple_from_floats(level_vertices3(level)[level_triangles3(level)[triangle].vertices[corner]].position);
}

static inline triple cooked_triangle_cross(const cubby_level *level, uint32_t triangle)
{
    return volume_triangle_cross(cooked_corner(level, triangle, 0), cooked_corner(level, triangle, 1),
                                 cooked_corner(level, triangle, 2));
}

// Replaces `points` with three for each of a cell's triangles, and `planes`, unless it is NULL, with one.
void cook_read_cell3(const volume_model *model, uint32_t cell, volume_points *points, volume_planes *planes);

#endif
