// From the overlay to the cells of a blob.
#ifndef CUBBY_COOKER_SPACE2D_CELLS_H
#define CUBBY_COOKER_SPACE2D_CELLS_H

#include "cooker/space2d/regions.h"

// A mesh in which every marked edge makes a difference to some query.
typedef struct plane_layout {
    plane_mesh mesh;
    uint32_t *contents; // for each half-edge, of its face
    uint32_t *walls;    // for each half-edge, met in leaving by it
} plane_layout;

// Drops the seams inside unions, the vertices on straight runs and whatever is beyond the extent. It uses up the
// overlay. `outside` is the contents beyond the extent.
plane_layout cook_prune_overlay(cook_context *cook, plane_overlay *overlay, uint32_t outside);

// Moves the portals of a layout whose triangles have been merged, and adds vertices for them, so that rays cross fewer.
void cook_shorten_portals(cook_context *cook, const plane_outlines *outlines, const cook_sections *sections,
                          plane_layout *layout);

// Sets the cells, their styles and the summary, from a layout whose triangles have been merged.
void cook_write_cells2(cook_context *cook, const plane_outlines *outlines, const plane_layout *layout,
                       cook_sections *sections);

// Sets the locator, from the cells.
void cook_write_locator2(cook_context *cook, const plane_outlines *outlines, cook_sections *sections);

#endif
