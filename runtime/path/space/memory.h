// The memory that a planner and a field need in a 3D level.
#ifndef CUBBY_RUNTIME_PATH_SPACE_MEMORY_H
#define CUBBY_RUNTIME_PATH_SPACE_MEMORY_H

#include "cubby/path.h"

uint64_t cubbyi_space_planner_size(const cubby_level *level);
uint64_t cubbyi_space_field_size(const cubby_level *level);

// `bytes` is aligned to 8.
void cubbyi_space_planner_init(const cubby_level *level, void *bytes);

#endif
