// The formats of `cubby export`. Each gives the whole file for a level, which is unpacked and of the right dimension.
#ifndef CUBBY_COOKER_INSPECT_EXPORT_EXPORT_H
#define CUBBY_COOKER_INSPECT_EXPORT_EXPORT_H

#include "cooker/base/text.h"
#include "cooker/source/level.h"
#include "cubby/cubby.h"

cook_text cook_export_colliders_json(cook_context *cook, const cubby_level *level); // 2D
cook_text cook_export_obj_mesh(cook_context *cook, const cubby_level *level);       // 3D: the walls, as triangles
cook_text cook_export_obj_volumes(cook_context *cook, const cubby_level *level);    // 3D: an object for each cub
cook_text cook_export_gltf(cook_context *cook, const cubby_level *level);           // 3D: the mesh, ready to draw

// 3D. `source` is what the level was cooked from, or NULL if it came as a blob.
cook_text cook_export_cubs_json(cook_context *cook, const cubby_level *level, const source_level *source);

#endif
