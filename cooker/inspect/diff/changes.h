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

// Convex polygons, end to end.
typedef struct change_shapes {
    check_points points;
    cook_indices sizes;
    double amount; // their area in 2D, and in 3D the volume of the cubs that they show
    size_t count;  // of those cubs
} change_shapes;

typedef struct change_geometry {
    // 2D: solid area added, removed, and of another material. 3D: cubs that are only in the new level, only in the old,
    // and in both with other materials, gates or walls.
    change_shapes areas[CHANGE_KIND_COUNT];
} change_geometry;

typedef struct change_object {
    change_kind kind;
    uint32_t old_index; // CUBBY_NONE if it was added
    uint32_t new_index; // CUBBY_NONE if it was removed
    bool moved;
    bool edited; // its name, class, size, key or properties
} change_object;

typedef COOK_ARRAY(change_object) change_objects;

// The levels must be of one dimension.
change_geometry cook_check_compare_geometry(cook_context *cook, const cubby_level *before, const cubby_level *after);
change_objects cook_check_compare_objects(cook_context *cook, const cubby_level *before, const cubby_level *after);

// For each object of `after`, its index in `before` or CUBBY_NONE.
uint32_t *cook_check_match_objects(cook_context *cook, const cubby_level *before, const cubby_level *after);

#endif
