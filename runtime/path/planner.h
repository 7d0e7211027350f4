// The caller's memory for searches and fields. Each dimension lays out its own, behind a head that names the level.
#ifndef CUBBY_RUNTIME_PATH_PLANNER_H
#define CUBBY_RUNTIME_PATH_PLANNER_H

#include "runtime/path/agent.h"

// The path tables' scratch follows, and then the search's memory.
struct cubby_planner {
    uint64_t content_hash;
    uint64_t table_size;
    uint32_t cell_count;
    uint32_t edge_count;
};

// The search's results follow.
struct cubby_field {
    uint64_t content_hash;
    path_agent agent;
};

// Why a query made for `dimensions` cannot run on this level with this planner, or CUBBY_OK.
cubby_status cubbyi_admit_planner(const cubby_level *level, uint32_t dimensions, const cubby_planner *planner);

// Of an admitted planner. It is aligned to 8 bytes.
static inline void *planner_memory(cubby_planner *planner)
{
    return (uint64_t *)(void *)(planner + 1) + planner->table_size / sizeof(uint64_t);
}

// NULL if the level has no path tables.
static inline void *planner_table_scratch(cubby_planner *planner)
{
    return planner->table_size > 0 ? planner + 1 : NULL;
}

// Writes the head of a field. NULL if the memory will not do.
cubby_field *cubbyi_make_field(const cubby_level *level, const path_agent *agent, void *memory, size_t size);

static inline bool field_is_of_level(const cubby_field *field, const cubby_level *level)
{
    return field != NULL && field->content_hash == level->content_hash;
}

#endif
