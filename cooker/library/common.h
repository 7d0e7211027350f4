// What cubby_cook_geometry2() and cubby_cook_geometry3() share.
#ifndef CUBBY_COOKER_LIBRARY_COMMON_H
#define CUBBY_COOKER_LIBRARY_COMMON_H

#include "cooker/base/report.h"
#include "cooker/library/build.h"

// In place of an index, for a field that is not a list.
#define GEOMETRY_NO_INDEX SIZE_MAX

typedef struct geometry_reader {
    cook_context *cook;
    const cook_settings *settings;
    source_level *level;
    uint32_t materials[BLOB_MOST_MATERIALS]; // the level's index for each of the caller's
    size_t material_count;
} geometry_reader;

// Starts a level with the caller's settings, materials, objects and links.
geometry_reader cook_start_geometry(cook_context *cook, const cubby_cook_common *common, uint32_t dimensions);

// Ends the job, blaming `list`[`index`], unless a condition holds.
void cook_geometry_require(const geometry_reader *reader, bool holds, const char *list, size_t index, const char *rule);

uint32_t cook_geometry_material(const geometry_reader *reader, uint32_t material, const char *list, size_t index);
triple cook_geometry_point(const geometry_reader *reader, cubby_vec3 point, const char *list, size_t index);

// The index of a gate, or CUBBY_NONE if it has no name.
uint32_t cook_geometry_gate(const geometry_reader *reader, const cubby_cook_gate *gate, uint32_t material,
                            triple center);

bool cook_geometry_is_near(double coordinate);

#endif
