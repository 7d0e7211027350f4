// The carver: turns any mix of air, solids and walls into convex cells. See docs/carving.md and docs/methods.md.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_CARVE_H
#define CUBBY_COOKER_SPACE3D_CARVE_CARVE_H

#include "cooker/space3d/surface.h"
#include "cooker/write/sections.h"

// Reads cubs that have been welded and paired, and the level's carving. Adds the sections of cells, cubs, walls and
// origins. If there are only convex cubs of air, and none overlaps another, it adds nothing and returns false.
bool cook_carve(const volume_surface *surface, cook_sections *sections);

#endif
