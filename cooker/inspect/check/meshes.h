// Most models in a folder are art, so they are levels only if `sources` lists them. A check must not pass for that.
#ifndef CUBBY_COOKER_INSPECT_CHECK_MESHES_H
#define CUBBY_COOKER_INSPECT_CHECK_MESHES_H

#include "cooker/inspect/find_levels.h"

// Makes a level of each skipped OBJ or glTF file that has a spawn or a goal, or is too damaged to tell.
void cook_take_up_meshes(cook_context *cook, found_levels *levels);

#endif
