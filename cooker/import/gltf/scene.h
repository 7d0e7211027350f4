// The nodes of a glTF scene, each with its place in the level, and the triangles of their meshes.
#ifndef CUBBY_COOKER_IMPORT_GLTF_SCENE_H
#define CUBBY_COOKER_IMPORT_GLTF_SCENE_H

#include "cooker/base/numbers.h"
#include "cooker/import/gltf/file.h"

// Takes p to origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2].
typedef struct gltf_transform {
    triple axes[3];
    triple origin;
} gltf_transform;

// A node, or one of its instances.
typedef struct gltf_placed {
    cook_json node;
    uint32_t index;  // of the node in the file
    uint32_t parent; // in the scene's list, or CUBBY_NONE
    gltf_transform transform;
} gltf_placed;

typedef struct gltf_scene {
    cook_json json;                 // absent if the file lists no scene
    COOK_ARRAY(gltf_placed) placed; // each parent before its children
} gltf_scene;

typedef struct gltf_triangle {
    triple corners[3];
    uint32_t material; // into the file's, or CUBBY_NONE
} gltf_triangle;

typedef COOK_ARRAY(gltf_triangle) gltf_triangles;

// The file's default scene, or else its first, or else all its nodes.
gltf_scene cook_gltf_read_scene(gltf_file *file);

triple cook_gltf_apply(const gltf_transform *transform, triple point);

// Replaces `triangles` with those of a node's mesh, in the level, and anticlockwise from outside even under a mirror.
// `budget` is how much more work the scene's meshes may take.
void cook_gltf_read_mesh(gltf_file *file, const gltf_placed *placed, gltf_triangles *triangles, int64_t *budget);

#endif
