#include "runtime/path/planner.h"

#include "runtime/path/plane/query.h"
#include "runtime/path/space/memory.h"
#include "runtime/path/table/exact.h"

enum {
    PLANNER_ALIGNMENT = 8,
};

static bool planner_memory_fits(const void *memory, size_t size, size_t needed)
{
    return memory != NULL && (uintptr_t)memory % PLANNER_ALIGNMENT == 0 && size >= needed;
}

static size_t planner_narrow(uint64_t size)
{
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

static cubby_planner planner_describe(const cubby_level *level)
{
    const cubby_planner planner = {level->content_hash, cubbyi_exact_scratch_size(level),
                                   level_cells2_count(level) + level_cells3_count(level),
                                   level_navigation_count(level) == 0 ? 0 : level_navigation(level)->door_limit};
    return planner;
}

size_t cubby_planner_size(const cubby_level *level)
{
    const uint64_t size = in_2d(level->dimensions) ? cubbyi_plane_memory_size(level) : cubbyi_space_planner_size(level);
    return planner_narrow(sizeof(cubby_planner) + (uint64_t)cubbyi_exact_scratch_size(level) + size);
}

cubby_planner *cubby_planner_init(const cubby_level *level, void *memory, size_t size)
{
    if (!planner_memory_fits(memory, size, cubby_planner_size(level))) {
        return NULL;
    }
    cubby_planner *planner = (cubby_planner *)memory;
    *planner = planner_describe(level);
    cubbyi_exact_init(level, planner_table_scratch(planner));
    (in_2d(level->dimensions) ? cubbyi_init_plane_memory : cubbyi_space_planner_init)(level, planner_memory(planner));
    return planner;
}

cubby_status cubbyi_admit_planner(const cubby_level *level, uint32_t dimensions, const cubby_planner *planner)
{
    const cubby_status status = level_admits(level, dimensions);
    if (status != CUBBY_OK || level_navigation_count(level) == 0) {
        return status != CUBBY_OK ? status : CUBBY_ERROR_OMITTED;
    }
    const bool is_its_own = planner != NULL && planner->content_hash == level->content_hash &&
                            planner->cell_count == level_cells2_count(level) + level_cells3_count(level) &&
                            planner->edge_count == level_navigation(level)->door_limit;
    return is_its_own ? CUBBY_OK : CUBBY_ERROR_ARGUMENT;
}

size_t cubby_field_size(const cubby_level *level)
{
    const uint64_t size = in_2d(level->dimensions) ? cubbyi_plane_field_size(level) : cubbyi_space_field_size(level);
    return planner_narrow(sizeof(cubby_field) + size);
}

cubby_field *cubbyi_make_field(const cubby_level *level, const path_agent *agent, void *memory, size_t size)
{
    if (!planner_memory_fits(memory, size, cubby_field_size(level))) {
        return NULL;
    }
    cubby_field *field = (cubby_field *)memory;
    field->content_hash = level->content_hash;
    field->agent = *agent;
    return field;
}
