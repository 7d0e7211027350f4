// The passes that read nothing but sections, and so serve cells however they were made.
#ifndef CUBBY_COOKER_SPACE3D_COOKED_H
#define CUBBY_COOKER_SPACE3D_COOKED_H

#include "cooker/space3d/geometry.h"
#include "cooker/write/sections.h"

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
void cook_read_cell3(cook_context *cook, const cubby_level *level, uint32_t cell, volume_points *points,
                     volume_planes *planes);

// Reads cells3, cubs and hulls3. Adds grids3, buckets3 and candidates3, which find the cell of a point.
void cook_write_locator3(cook_context *cook, cook_sections *sections);

// Reads cells3 and their sides and triangles. Adds hulls3, panes3 and facets3, which steer rays.
void cook_write_steering3(cook_context *cook, cook_sections *sections);

// Reads the same, hulls3 and the level's extent. Adds obstacles3, if those would spare many rays their walk.
void cook_write_obstacles3(cook_context *cook, cook_sections *sections);

#endif
