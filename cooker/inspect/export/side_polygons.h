// The sides of a cooked level as polygons again, for the formats that are sources.
#ifndef CUBBY_COOKER_INSPECT_EXPORT_SIDE_POLYGONS_H
#define CUBBY_COOKER_INSPECT_EXPORT_SIDE_POLYGONS_H

#include "cooker/source/level.h"
#include "cubby/cubby.h"

// For each object, the link that starts at it, or NULL.
const source_link **cook_export_links_by_object(cook_context *cook, const source_level *source);

// A source with all that the level has but its cubs.
source_level *cook_export_begin_source(cook_context *cook, const cubby_level *level);

// For each cell, a gate that fills it, or CUBBY_NONE.
uint32_t *cook_export_cell_gates(cook_context *cook, const cubby_level *level);

// Describes a side. A gate that fills cells is put on the sides around them, since cubs can only have it there.
cubby_side3 cook_export_read_side(const cubby_level *level, const uint32_t *cell_gates, uint32_t index);

// Adds a side to the last cub of `volume`, which has the level's vertices: as one face if it is flat and convex, or is
// a warped quad and `warped_quads` allows that; otherwise as its triangles.
void cook_export_add_side(cook_context *cook, source_volume *volume, const cubby_side3 *side, bool warped_quads);

// The level as a source with explicit links, which cooks to the same shape.
source_level *cook_export_source_of(cook_context *cook, const cubby_level *level);

// What fills a cell, or CUBBY_NONE. It warns if one material cannot say all that does.
uint32_t cook_export_cell_material(cook_context *cook, const cubby_level *level, uint32_t index);

#endif
