// The source's grids and shapes as tagged segments on the snapping grid.
#ifndef CUBBY_COOKER_SPACE2D_OUTLINES_H
#define CUBBY_COOKER_SPACE2D_OUTLINES_H

#include "cooker/source/level.h"
#include "cooker/space2d/exact.h"

// One area under one even-odd rule, or one line. All the tiles of one material in a grid are one figure.
typedef struct plane_figure {
    const source_shape *shape; // NULL for tiles, and for what the cooker added
    source_shape_role role;
    uint32_t material;
    uint32_t owner;
    bool is_line;
    bool is_slanted; // not all of its sides are level or upright
    bool crosses_itself;
    cook_vec2 side; // as in source_shape

    // Of a stretch that stands for a pile of sides; otherwise zero. It encloses nothing by itself.
    plane_point heading;
    uint32_t depths[2]; // how many of their areas lie on its inner side, and how many on its outer
} plane_figure;

enum {
    PLANE_EXTENT_FIGURE = 0, // the rectangle of the extent, which fills nothing
};

typedef struct plane_outlines {
    const source_level *source;
    COOK_ARRAY(plane_figure) figures;
    plane_segments segments; // each tagged with its figure
    plane_point minimum;     // the extent
    plane_point maximum;
    uint64_t solid_materials;
    bool may_cross;
} plane_outlines;

plane_outlines cook_gather_outlines(cook_context *cook, const source_level *source);

// Returns its index.
uint32_t cook_add_figure(cook_context *cook, plane_outlines *outlines, plane_figure figure);

// One of no length is left out.
void cook_add_segment(cook_context *cook, plane_outlines *outlines, plane_point from, plane_point to, uint32_t figure);

// Ends the cook if there are more points than the cooker accepts.
void cook_check_point_count(cook_context *cook, const plane_outlines *outlines, size_t count);

// Where a designer finds a shape, and a point of it in pixels.
cubby_place cook_place_of_shape(const source_level *source, const source_shape *shape, cook_vec2 position);

// Adds the boundaries between a grid's materials, in the longest runs that meet only at their ends.
void cook_trace_grid(cook_context *cook, plane_outlines *outlines, const source_grid *grid);

// Where many sides of one kind overlap along a line, replaces their figures with stretches that do not overlap.
void cook_merge_piles(cook_context *cook, plane_outlines *outlines);

// Snap rounding: bends the segments through every end and every rounded crossing that they pass, after which they meet
// only at their ends, or coincide. None moves by more than half a step each way.
void cook_snap_outlines(cook_context *cook, plane_outlines *outlines);

#endif
