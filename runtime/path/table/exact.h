// The exact planner: true shortest 2D paths for a point and the default mask, with every gate open and every cost 1.
#ifndef CUBBY_RUNTIME_PATH_TABLE_EXACT_H
#define CUBBY_RUNTIME_PATH_TABLE_EXACT_H

#include "runtime/core/sections.h"

#include "cubby/path.h"

typedef enum exact_outcome {
    EXACT_DECLINED, // the level has no tables, or they are damaged
    EXACT_NO_PATH,
    EXACT_FOUND,
} exact_outcome;

typedef struct exact_path {
    exact_outcome outcome;
    uint32_t point_count;     // at least 2
    const cubby_vec2 *points; // in the scratch, until its next use
} exact_path;

// The bytes of scratch, a multiple of 8; 0 for a level without tables.
size_t cubbyi_exact_scratch_size(const cubby_level *level);

// Readies scratch that is aligned to 8 bytes, for any number of queries.
void cubbyi_exact_init(const cubby_level *level, void *scratch);

// Both cells must hold their points, lie inside the extent and be free of solid materials.
exact_path cubbyi_find_exact_path(const cubby_level *level, void *scratch, const cubby_trip2 *trip);

#endif
