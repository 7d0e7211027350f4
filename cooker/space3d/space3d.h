// The stages that turn the volumes of a 3D level into convex cells.
#ifndef CUBBY_COOKER_SPACE3D_SPACE3D_H
#define CUBBY_COOKER_SPACE3D_SPACE3D_H

#include "cooker/write/stage.h"

// Reads the source's volume and the core sections. Adds cells, cubs, the locator, hulls, meshes and the extent.
void cook_build_space3d(cook_context *cook, const cook_stage *stage);

// Reads cells and cubs. Adds the slabs that speed up sweeps.
void cook_build_slabs(cook_context *cook, const cook_stage *stage);

#endif
