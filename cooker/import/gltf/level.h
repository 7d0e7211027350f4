// The steps from a glTF scene to a level.
#ifndef CUBBY_COOKER_IMPORT_GLTF_LEVEL_H
#define CUBBY_COOKER_IMPORT_GLTF_LEVEL_H

#include "cooker/import/gltf/scene.h"
#include "cooker/source/meshes.h"
#include "cooker/source/solid/verdict.h"

// What a node's or a material's name and extras say.
typedef struct gltf_label {
    const char *name; // without its options; NULL if it has none
    const char *stem; // and without the ".001" that Blender gives to a copy
    source_properties properties;
} gltf_label;

typedef struct gltf_import {
    cook_context *cook;
    source_level *level;
    gltf_file file;
    gltf_scene scene;
    gltf_label *labels; // for each node
    bool *is_joint;     // for each node
    gltf_label *materials;
    source_judge judge;
    gltf_triangles triangles; // of the node in hand
    int64_t budget;
    open_meshes open; // where meshes are air, those that are not closed
} gltf_import;

gltf_label cook_gltf_read_label(cook_context *cook, cook_json owner);
gltf_label *cook_gltf_read_labels(cook_context *cook, const gltf_list *list);

// Judges the part of a node that has one material, or with CUBBY_NONE the node alone.
source_verdict cook_gltf_judge_part(gltf_import *import, source_subject subject, uint32_t material);

// Adds the triangles in hand, as walls or as the volumes that they enclose.
void cook_gltf_add_body(gltf_import *import, const source_subject *subject, source_body body);
void cook_gltf_add_volumes(gltf_import *import, const source_subject *subject, const source_body *body);

#endif
