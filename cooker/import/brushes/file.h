// A .map file as it is written: entities, with their keys, brushes and patches. docs/brushes.md describes it.
#ifndef CUBBY_COOKER_IMPORT_BRUSHES_FILE_H
#define CUBBY_COOKER_IMPORT_BRUSHES_FILE_H

#include "cooker/base/files.h"
#include "cooker/source/objects.h"

typedef struct map_face {
    triple normal; // outward; 0 if the three points are in a line
    triple point;
    uint32_t contents; // Quake 2's flags; 0 in other dialects
    uint32_t surface;
} map_face;

// A brush, or else a patch, which has one face for the sake of its texture.
typedef struct map_brush {
    uint32_t first_face;
    uint32_t face_count;
    uint32_t first_control; // of a patch: its control points, row by row
    uint32_t rows;          // 0 for a brush
    uint32_t columns;
    uint32_t line;
    uint32_t column;
} map_brush;

typedef struct map_entity {
    source_properties keys; // all strings
    const char *class_name; // "" if it has none
    uint32_t first_brush;
    uint32_t brush_count;
    cubby_place place;
} map_entity;

typedef enum map_family {
    MAP_QUAKE, // with Hexen 2, Half-Life, and the games that use TrenchBroom's plain formats
    MAP_QUAKE2,
    MAP_QUAKE3,
} map_family;

typedef struct map_file {
    map_family family;
    COOK_ARRAY(map_entity) entities;
    COOK_ARRAY(map_brush) brushes;
    COOK_ARRAY(map_face) faces;
    cook_names textures; // of each face; equal names are one pointer
    COOK_ARRAY(triple) controls;
    cook_interner kill_targets; // the names of the entities that some other removes
} map_file;

// Ends the job, with the line and column, if the file is not well formed.
map_file cook_map_parse(cook_context *cook, const cook_file *file);

// The value of a key in any case, or NULL if it is absent or empty.
const char *cook_map_value(const map_entity *entity, const char *key);

// The number that a key's value starts with, as the games read it, or else the fallback.
double cook_map_number(const map_entity *entity, const char *key, double fallback);

#endif
