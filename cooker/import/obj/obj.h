// What the parts of the OBJ importer share. docs/obj.md describes how a model becomes a level.
#ifndef CUBBY_COOKER_IMPORT_OBJ_OBJ_H
#define CUBBY_COOKER_IMPORT_OBJ_OBJ_H

#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/import/import.h"

typedef struct obj_face {
    uint32_t first_corner;
    uint32_t corner_count;
    uint32_t material; // into the model's, or CUBBY_NONE
} obj_face;

typedef struct obj_object {
    const char *name;
    uint32_t line;
    uint32_t first_vertex; // those that follow its `o` line, which place it if it has no faces
    uint32_t vertex_count;
    COOK_ARRAY(obj_face) faces;
} obj_object;

typedef struct obj_material {
    const char *name;
    uint32_t line;
} obj_material;

typedef struct obj_model {
    COOK_ARRAY(obj_object) objects;
    COOK_ARRAY(obj_material) materials;
    cook_indices corners;
} obj_model;

// Reads a file's objects, or its groups if it has none. The vertices go straight into the volume.
obj_model cook_obj_parse(cook_context *cook, const cook_file *file, source_volume *volume);

// A name, and the options that follow it after commas: "gate_vault,needs=red,open".
typedef struct obj_label {
    const char *raw; // the name with its %XX escapes, which keep it from reading as a keyword
    const char *name;
    const char *values[12]; // for each of the keys that were asked for: its value, "" if it has none, or NULL if absent
} obj_label;

obj_label cook_obj_read_label(cook_context *cook, const char *text, const char *const *keys, size_t key_count,
                              const cubby_place *place);
char *cook_obj_unescape(cook_context *cook, const char *text);

// Whether an option that is a switch is given, and is not "false" or "0".
bool cook_obj_is_on(const char *value);

// The length of a name without the ".001" that Blender gives to a copy.
size_t cook_obj_stem_length(const char *name);

// What a material's name makes of the faces that have it. Only the marks of the result are set. Among `walls`, which
// may have hundreds of materials, only one that the settings declare is a material of the level.
source_face cook_obj_read_material(cook_context *cook, source_level *level, const char *text, const cubby_place *place,
                                   bool is_walls);

// Blender cuts names at 63 bytes. So a name that ends in ~N goes on in the names of the objects ~N~1~, ~N~2~ and so on.
// This joins such names, of objects and of materials, and drops those objects.
void cook_obj_join_long_names(cook_context *cook, obj_model *model);

#endif
