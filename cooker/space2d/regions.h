// The outlines laid over each other: a triangulation, and what fills each of the regions that they cut it into.
#ifndef CUBBY_COOKER_SPACE2D_REGIONS_H
#define CUBBY_COOKER_SPACE2D_REGIONS_H

#include "cooker/space2d/mesh.h"
#include "cooker/space2d/outlines.h"
#include "cooker/write/sections.h"

typedef struct plane_region {
    uint64_t materials;        // of areas and tiles, without those of gates and sensors
    uint64_t square_materials; // those of them that come from tiles, or other figures with no slanted side
    uint32_t contents;         // even beyond the extent, where a sensor may reach
    uint32_t first_border;
    uint32_t border_count;
    bool is_outside;
} plane_region;

typedef struct plane_overlay {
    plane_mesh mesh; // its marks are figures
    COOK_ARRAY(plane_region) regions;
    cook_indices borders;   // the marked half-edges, region by region
    uint32_t *edge_regions; // for each half-edge
    uint32_t *edge_walls;   // for each half-edge, the contents met in leaving by it
} plane_overlay;

plane_overlay cook_overlay_outlines(cook_context *cook, const plane_outlines *outlines, cook_sections *sections);
void cook_free_overlay(cook_context *cook, plane_overlay *overlay);

// Adds figures that close the gaps narrower than the source's `weld`. Returns whether there were any.
bool cook_weld_outlines(cook_context *cook, plane_outlines *outlines, const plane_overlay *overlay,
                        const cook_sections *sections);

static inline const plane_region *overlay_region(const plane_overlay *overlay, uint32_t edge)
{
    return &overlay->regions.items[overlay->edge_regions[edge]];
}

// The lowest of a set of materials, which is the one that a query reports where they overlap. CUBBY_NONE if it is
// empty.
static inline uint32_t plane_first_material(uint64_t materials)
{
    for (uint32_t material = 0; materials != 0; material++, materials >>= 1) {
        if ((materials & 1) != 0) {
            return material;
        }
    }
    return CUBBY_NONE;
}

#endif
