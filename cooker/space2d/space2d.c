// Shapes become outlines on the snapping grid, the outlines one triangulation, and that the colliders and the cells.
#include "cooker/space2d/space2d.h"
#include "cooker/space2d/cells.h"
#include "cooker/space2d/colliders/colliders.h"

static void build_cells(cook_context *cook, const plane_outlines *outlines, plane_overlay *overlay,
                        cook_sections *sections)
{
    const blob_contents outside = {.materials = outlines->source->plane.closed_border ? 1U << BLOB_MATERIAL_WALL : 0,
                                   .flags = BLOB_CONTENTS_OUTSIDE};
    plane_layout layout = cook_prune_overlay(cook, overlay, cook_add_contents(cook, sections, &outside, NULL));
    cook_progress(cook, "cells", 0.25);
    cook_merge_triangles(cook, &layout.mesh, layout.contents);
    cook_shorten_portals(cook, outlines, sections, &layout);
    cook_progress(cook, "cells", 0.5);
    cook_write_cells2(cook, outlines, &layout, sections);
    cook_free_mesh(cook, &layout.mesh);
    cook_free(cook, layout.contents);
    cook_free(cook, layout.walls);
    cook_progress(cook, "cells", 0.75);
    cook_write_locator2(cook, outlines, sections);
}

static cubby_vec3 corner_in_pixels(plane_point corner)
{
    return (cubby_vec3){plane_pixels(corner.x), plane_pixels(corner.y), 0};
}

void cook_build_space2d(cook_context *cook, const cook_stage *stage)
{
    if (stage->source->dimensions != 2) {
        return;
    }
    cook_progress(cook, "outlines", 0);
    plane_outlines outlines = cook_gather_outlines(cook, stage->source);
    cook_merge_piles(cook, &outlines);
    cook_snap_outlines(cook, &outlines);
    cook_progress(cook, "triangles", 0);
    plane_overlay overlay = cook_overlay_outlines(cook, &outlines, stage->sections);
    if (cook_weld_outlines(cook, &outlines, &overlay, stage->sections)) {
        cook_free_overlay(cook, &overlay);
        cook_snap_outlines(cook, &outlines);
        overlay = cook_overlay_outlines(cook, &outlines, stage->sections);
    }
    cook_free(cook, outlines.segments.items);
    cook_progress(cook, "colliders", 0);
    cook_write_colliders(cook, &outlines, &overlay, stage->sections);
    cook_progress(cook, "cells", 0);
    build_cells(cook, &outlines, &overlay, stage->sections);
    cook_free(cook, outlines.figures.items);
    cook_set_extent(cook, stage->sections, corner_in_pixels(outlines.minimum), corner_in_pixels(outlines.maximum));
}
