// The caller's memory for searches and fields, and the options of a query.
#include "runtime/path/search.h"

#include "runtime/path/table/exact.h"

#include <string.h>

// The exact planner's scratch follows, and then the arrays of a path_search.
struct cubby_planner {
    uint64_t content_hash;
    uint64_t exact_size;
    uint32_t cell_count;
    uint32_t node_capacity;
};

enum {
    PLANNER_SPARE_NODES = 256, // for portals that a wide body sees as several
    PLANNER_ALIGNMENT = 8,
};

static uint32_t planner_node_capacity(const cubby_level *level)
{
    const uint32_t doors = level_navigation_count(level) == 0 ? 0 : level_navigation(level)->door_limit;
    return doors + level_link_ends_count(level) + PLANNER_SPARE_NODES;
}

// A 3D path may need three more points to get across each cell.
static uint32_t planner_corridor_capacity(const cubby_level *level)
{
    const uint32_t stops = level_nav_cells_count(level) + 2 * level_link_ends_count(level) + PLANNER_SPARE_NODES;
    return level->dimensions == 2 ? stops : 4 * stops;
}

static uint32_t planner_wall_capacity(const cubby_level *level)
{
    return level->dimensions == 2 ? planner_node_capacity(level) : 0;
}

static bool planner_memory_fits(const void *memory, size_t size, size_t needed)
{
    return memory != NULL && (uintptr_t)memory % PLANNER_ALIGNMENT == 0 && size >= needed;
}

static size_t planner_narrow(uint64_t size)
{
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

static uint32_t *planner_search_arrays(cubby_planner *planner)
{
    return (uint32_t *)(void *)(planner + 1) + planner->exact_size / sizeof(uint32_t);
}

size_t cubby_planner_size(const cubby_level *level)
{
    const uint64_t stop_size = level->dimensions == 2 ? sizeof(path_gate) : sizeof(path_bend);
    return planner_narrow(sizeof(cubby_planner) + (uint64_t)cubbyi_exact_scratch_size(level) +
                          (uint64_t)level_nav_cells_count(level) * 3 * sizeof(uint32_t) +
                          (uint64_t)planner_node_capacity(level) * (sizeof(path_node) + sizeof(path_entry)) +
                          (uint64_t)planner_wall_capacity(level) * sizeof(path_wall) +
                          planner_corridor_capacity(level) * stop_size);
}

cubby_planner *cubby_planner_init(const cubby_level *level, void *memory, size_t size)
{
    if (!planner_memory_fits(memory, size, cubby_planner_size(level))) {
        return NULL;
    }
    cubby_planner *planner = memory;
    *planner = (cubby_planner){level->content_hash, cubbyi_exact_scratch_size(level), level_nav_cells_count(level),
                               planner_node_capacity(level)};
    if (planner->exact_size > 0) {
        cubbyi_exact_init(level, planner + 1);
    }
    memset(planner_search_arrays(planner), 0, 2 * sizeof(uint32_t) * planner->cell_count);
    return planner;
}

static bool planner_is_size(float value)
{
    return value >= 0 && value <= FLT_MAX;
}

static bool planner_resolve_costs(const cubby_level *level, const cubby_path_options *options, path_agent *agent)
{
    agent->costly = 0;
    for (uint32_t material = 0; material < level_materials_count(level); material++) {
        const float given = options->costs != NULL && material < options->cost_count ? options->costs[material] : 0;
        if (given != 0 && !(given >= 1 && given <= FLT_MAX)) {
            return false;
        }
        const float cost = given != 0 ? given : level_materials(level)[material].cost;
        if (cost > 1 && (options->flags & CUBBY_PATH_IGNORE_COSTS) == 0) {
            agent->costs[material] = path_least(cost, 1e12F); // so that sums stay finite
            agent->costly |= (cubby_mask)1 << material;
        }
    }
    return true;
}

cubby_status cubbyi_resolve_agent(const cubby_level *level, const cubby_path_options *options, path_agent *agent)
{
    static const cubby_path_options defaults = {0};
    options = options != NULL ? options : &defaults;
    const uint32_t last_kind = level->dimensions == 3 ? CUBBY_AGENT_GROUND : CUBBY_AGENT_AIR;
    if (!planner_is_size(options->radius) || !planner_is_size(options->height) ||
        !planner_is_size(options->step_height) || !planner_is_size(options->slope) || options->agent > last_kind ||
        !planner_resolve_costs(level, options, agent)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    float magnitude = 0;
    for (int axis = 0; axis < 3; axis++) {
        magnitude =
            path_most(magnitude, path_most(level_level(level)->maximum[axis], -level_level(level)->minimum[axis]));
    }
    const float slope = options->slope > 0 ? path_least(options->slope, 100) : 1;
    agent->filter = resolve_filter(level, &options->filter);
    agent->ignored_link_kinds = options->ignored_link_kinds;
    agent->flags = options->flags;
    agent->is_ground = options->agent == CUBBY_AGENT_GROUND;
    agent->has_default_mask = agent->filter.mask == level->solid_materials;
    agent->keeps_to_doors = (agent->filter.mask & level->solid_materials) == level->solid_materials;
    agent->radius = path_least(options->radius, BLOB_FRAME_LIMIT);
    agent->slop = magnitude * 0x1p-22F;
    agent->keep = agent->radius > 0 ? agent->radius * 1.001F + 2 * agent->slop : 0;
    agent->least_gap = agent->keep * 1.011F;
    agent->height = path_least(options->height, BLOB_FRAME_LIMIT);
    agent->step_height = path_least(options->step_height, BLOB_FRAME_LIMIT);
    agent->floor_cosine = 0.9999F / sqrtf(1 + slope * slope);
    return CUBBY_OK;
}

cubby_status cubbyi_begin_search(const cubby_level *level, uint32_t dimensions, cubby_planner *planner,
                                 const cubby_path_options *options, path_agent *agent, path_search *search)
{
    const cubby_status status = level_admits(level, dimensions);
    if (status != CUBBY_OK) {
        return status;
    }
    if (planner == NULL || level_navigation_count(level) == 0 || planner->content_hash != level->content_hash ||
        planner->cell_count != level_nav_cells_count(level) || planner->node_capacity != planner_node_capacity(level)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    *search = (path_search){
        .level = level,
        .agent = agent,
        .first_nodes = planner_search_arrays(planner),
        .exact_scratch = planner->exact_size > 0 ? planner + 1 : NULL,
        .node_capacity = planner->node_capacity,
        .wall_capacity = planner_wall_capacity(level),
        .corridor_capacity = planner_corridor_capacity(level),
    };
    search->flood_marks = search->first_nodes + planner->cell_count;
    search->flood_cells = search->flood_marks + planner->cell_count;
    search->nodes = (path_node *)(void *)(search->flood_cells + planner->cell_count);
    search->heap = (path_entry *)(void *)(search->nodes + search->node_capacity);
    search->walls = (path_wall *)(void *)(search->heap + search->node_capacity);
    search->corridor = search->walls + search->wall_capacity;
    return cubbyi_resolve_agent(level, options, agent);
}

size_t cubby_field_size(const cubby_level *level)
{
    return planner_narrow(sizeof(cubby_field) + (uint64_t)level_nav_cells_count(level) * sizeof(uint32_t) +
                          (uint64_t)planner_node_capacity(level) * sizeof(path_node));
}

static void planner_use_field(path_search *search, const cubby_field *field)
{
    // Only the search that builds a field writes through these.
    search->first_nodes = (uint32_t *)(uintptr_t)(field + 1);
    search->nodes = (path_node *)(void *)(search->first_nodes + level_nav_cells_count(search->level));
    search->node_count = field->node_count;
    search->is_backward = true;
}

cubby_field *cubbyi_begin_field(path_search *search, void *memory, size_t size)
{
    if (!planner_memory_fits(memory, size, cubby_field_size(search->level))) {
        return NULL;
    }
    cubby_field *field = memory;
    *field = (cubby_field){.content_hash = search->level->content_hash, .agent = *search->agent};
    planner_use_field(search, field);
    memset(search->first_nodes, 0, sizeof(uint32_t) * level_nav_cells_count(search->level));
    return field;
}

bool cubbyi_open_field(const cubby_field *field, path_search *search, path_search *stored)
{
    if (field == NULL || field->content_hash != search->level->content_hash) {
        return false;
    }
    search->agent = &field->agent;
    *stored = *search;
    planner_use_field(stored, field);
    return true;
}
