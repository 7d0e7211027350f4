// Joins convex polygons that lie in one plane into fewer.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_OUTLINES_H
#define CUBBY_COOKER_SPACE3D_CARVE_OUTLINES_H

#include "cooker/space3d/carve/tree.h"

typedef struct joined_polygon {
    blob_range points;
    double area;
    volume_box box;
} joined_polygon;

// Start with zeros and a context. Polygons run anticlockwise about `normal`.
typedef struct outline_joiner {
    cook_context *cook;
    triple normal;
    COOK_ARRAY(joined_polygon) polygons;
    volume_points points;
    volume_points sorted;
} outline_joiner;

void cook_begin_outlines(outline_joiner *joiner, triple normal);

// Copies a polygon, and turns it round if it runs clockwise.
void cook_add_outline(outline_joiner *joiner, const volume_points *polygon, bool is_reversed);

// Replaces polygons, which must not overlap, by their convex hull wherever they fill at least `share` of it.
void cook_join_outlines(outline_joiner *joiner, double share);

// All of the hull, but for rounding.
#define OUTLINE_FULL (1 - 1e-9)

void cook_free_outlines(outline_joiner *joiner);

#endif
