// What differs between two versions of a level, for its player.
#ifndef CUBBY_COOKER_INSPECT_DIFF_CHANGES_H
#define CUBBY_COOKER_INSPECT_DIFF_CHANGES_H

#include "cooker/inspect/check/check.h"

typedef enum change_kind {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_ALTERED,
    CHANGE_KIND_COUNT,
} change_kind;

// Convex polygons or lines, end to end.
typedef struct change_shapes {
    check_points points;
    cook_indices sizes;
    double amount; // their area or length in 2D, and in 3D the volume of the cubs that they show
    size_t count;  // of those cubs
} change_shapes;

typedef struct change_geometry {
    // 2D: solid area added, removed, and of another material. 3D: cubs that are only in the new level, only in the old,
    // and in both with other materials, gates or walls.
    change_shapes areas[CHANGE_KIND_COUNT];
    change_shapes walls[2]; // 2D: thin walls added and removed
    change_shapes platforms[2];
} change_geometry;

typedef struct change_layer {
    const char *name;
    uint64_t counts[CHANGE_KIND_COUNT]; // of tiles
    cubby_coord first;                  // the corners of the box around them
    cubby_coord last;
} change_layer;

typedef COOK_ARRAY(change_layer) change_layers;

typedef struct change_gate {
    change_kind kind;
    const char *name;
    const char *how; // in words, or ""
} change_gate;

typedef COOK_ARRAY(change_gate) change_gates;

typedef struct change_object {
    change_kind kind;
    uint32_t old_index; // CUBBY_NONE if it was added
    uint32_t new_index; // CUBBY_NONE if it was removed
    bool moved;
    bool edited; // its name, class, size, key or properties
} change_object;

typedef COOK_ARRAY(change_object) change_objects;

// The levels must be of one dimension. What has moved no further than `tolerance` along any axis has not moved.
change_geometry cook_check_compare_geometry(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                            double tolerance);
change_objects cook_check_compare_objects(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                          double tolerance);
change_gates cook_compare_gates(cook_context *cook, const cubby_level *before, const cubby_level *after,
                                double tolerance);
change_layers cook_compare_tiles(cook_context *cook, const cubby_level *before, const cubby_level *after);
void cook_compare_lines(cook_context *cook, const cubby_level *before, const cubby_level *after, bool wants_platforms,
                        change_shapes changes[2]);

bool cook_has_moved(cubby_vec3 from, cubby_vec3 to, double tolerance);

// Materials are compared by name, since their numbers shift. A set with none that counts hashes to 0.
uint64_t cook_hash_materials(const cubby_level *level, cubby_mask materials, bool only_solid);

// For each object of `after`, its index in `before` or CUBBY_NONE.
uint32_t *cook_check_match_objects(cook_context *cook, const cubby_level *before, const cubby_level *after);

#endif
