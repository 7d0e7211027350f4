// The stage that turns the shapes of a 2D level into convex cells.
#ifndef CUBBY_COOKER_SPACE2D_SPACE2D_H
#define CUBBY_COOKER_SPACE2D_SPACE2D_H

#include "cooker/write/stage.h"

// Reads the source's plane and the core sections. Adds cells, their locator, colliders and the extent.
void cook_build_space2d(cook_context *cook, const cook_stage *stage);

#endif
