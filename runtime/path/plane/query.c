#include "runtime/path/plane/query.h"

#include "runtime/path/plane/route.h"

#include <string.h>

enum {
    QUERY_SPARE = 2048,       // records for small levels, where a few long edges can have many crossings
    QUERY_CLEARED_ARRAYS = 6, // those with a word for each cell, but for `places`
};

// Where each array starts in a planner's memory.
typedef struct query_layout {
    uint64_t workspace;
    uint64_t cell_arrays;
    uint64_t queue;
    uint64_t heap;
    uint64_t tasks;
    uint64_t walls;
    uint64_t scratch;
    uint64_t end;
} query_layout;

static cubby_mask query_find_one_way_materials(const cubby_level *level)
{
    cubby_mask materials = 0;
    for (uint32_t i = 0; i < level_contents_count(level); i++) {
        materials |= level_contents(level)[i].one_way_materials;
    }
    return materials;
}

// Enough for the whole level. A body has many sites at each end of a one-way edge.
static plane_counts query_capacities(const cubby_level *level, cubby_mask one_way_materials)
{
    const uint32_t edges = plane_count_edges(level);
    const uint32_t sites = (one_way_materials != 0 ? 4 : 2) * edges + 8 * level_link_ends_count(level) + QUERY_SPARE;
    const plane_counts capacities = {level_cells2_count(level) + QUERY_SPARE / 4, edges + QUERY_SPARE / 2, sites,
                                     2 * sites, 2 * sites};
    return capacities;
}

static uint32_t query_task_capacity(const cubby_level *level)
{
    return plane_count_edges(level) / 2 + level_link_ends_count(level) + 2 * QUERY_SPARE;
}

static query_layout query_lay_out(const cubby_level *level, cubby_mask one_way_materials)
{
    const uint64_t cells = level_cells2_count(level);
    query_layout layout;
    const uint64_t sizes[2] = {cubbyi_chart_size(query_capacities(level, one_way_materials)),
                               cubbyi_taut_memory_size(level)};
    layout.workspace = path_align(sizeof(plane_memory));
    layout.cell_arrays = path_align(layout.workspace + sizes[sizes[1] > sizes[0]]);
    layout.queue = path_align(layout.cell_arrays + (QUERY_CLEARED_ARRAYS + 1) * cells * sizeof(uint32_t));
    layout.heap = path_align(layout.queue + cells * sizeof(path_heap_entry));
    layout.tasks = path_align(layout.heap + (uint64_t)query_task_capacity(level) * sizeof(path_heap_entry));
    layout.walls = path_align(layout.tasks + (uint64_t)query_task_capacity(level) * sizeof(plane_task));
    layout.scratch = path_align(layout.walls + (plane_count_edges(level) + 4ULL) * sizeof(plane_wall));
    layout.end = path_align(layout.scratch + cubby_scratch_size(level));
    return layout;
}

static void *query_part(void *memory, uint64_t offset)
{
    return (uint8_t *)memory + offset;
}

uint64_t cubbyi_plane_memory_size(const cubby_level *level)
{
    return query_lay_out(level, query_find_one_way_materials(level)).end;
}

uint64_t cubbyi_plane_field_size(const cubby_level *level)
{
    return cubbyi_chart_size(query_capacities(level, query_find_one_way_materials(level))) +
           (level_cells2_count(level) + 1ULL) / 2 * 8;
}

void cubbyi_init_plane_memory(const cubby_level *level, void *memory)
{
    plane_memory *head = (plane_memory *)memory;
    head->visit_stamp = 0;
    head->one_way_materials = query_find_one_way_materials(level);
    const query_layout layout = query_lay_out(level, head->one_way_materials);
    memset(query_part(memory, layout.cell_arrays), 0,
           QUERY_CLEARED_ARRAYS * sizeof(uint32_t) * level_cells2_count(level));
    cubby_scratch_init(level, query_part(memory, layout.scratch), cubby_scratch_size(level));
}

static void query_size_body(plane_query *query)
{
    const path_agent *agent = query->agent;
    query->search.margin = 1e-4F;
    if (agent->radius > 0) {
        query->clearance = agent->radius * 1.0002F + 2 * agent->slop;
        query->leg_radius = agent->radius;
        query->reach = query->clearance * PLANE_POLYGON_REACH;
        query->search.check = cubbyi_check_search_leg;
        query->search.margin = 1e-3F + 6 * agent->slop / query->clearance;
        query->search.corner_reach = query->clearance * 0.65F;
    }
}

void cubbyi_begin_plane_query(plane_query *query, const cubby_level *level, const path_agent *agent, void *memory)
{
    const query_layout layout = query_lay_out(level, ((const plane_memory *)memory)->one_way_materials);
    const size_t cells = level_cells2_count(level);
    memset(query, 0, sizeof *query);
    query->level = level;
    query->agent = agent;
    query->filter = path_filter(agent);
    query->filter.flags |= agent->filter.one_way_mask == 0 ? CUBBY_FILTER_DROP_THROUGH : 0;
    query->coarseness = 1;
    query->memory = (plane_memory *)memory;
    query->meets_one_way = (query->memory->one_way_materials & agent->filter.one_way_mask) != 0;
    query->workspace = query_part(memory, layout.workspace);
    query->cell_rooms = (uint32_t *)query_part(memory, layout.cell_arrays);
    query->cell_targets = query->cell_rooms + cells;
    query->turn_buckets = query->cell_targets + cells;
    query->goal_cells = query->turn_buckets + cells;
    query->visits = query->goal_cells + cells;
    query->queued = query->visits + cells;
    query->places = query->queued + cells;
    query->queue = (path_heap_entry *)query_part(memory, layout.queue);
    query->scratch = (cubby_scratch *)query_part(memory, layout.scratch);
    query->walls = (plane_wall *)query_part(memory, layout.walls);
    query->wall_capacity = plane_count_edges(level) + 4;
    query->search.fill = cubbyi_fill_room;
    query->search.context = query;
    query->search.tasks = (plane_task *)query_part(memory, layout.tasks);
    query->search.task_capacity = query_task_capacity(level);
    query->search.heap.entries = (path_heap_entry *)query_part(memory, layout.heap);
    query_size_body(query);
    // Stamps must never come round again, and no query uses half of them.
    if ((query->memory->visit_stamp >> 31) != 0) {
        cubbyi_init_plane_memory(level, memory);
    }
}

void cubbyi_open_plane_field(plane_query *query, const void *memory)
{
    // Only the query that builds a field writes through these.
    void *chart = (void *)(uintptr_t)memory;
    query->search.chart = cubbyi_open_chart(chart);
    query->cell_rooms = (uint32_t *)query_part(chart, cubbyi_chart_size(query->search.chart.store->capacities));
    query->is_field = true;
    query->has_costs = query->agent->costly != 0;
}

void cubbyi_begin_plane_field(plane_query *query, void *memory)
{
    cubbyi_init_chart(memory, query_capacities(query->level, query->memory->one_way_materials));
    cubbyi_open_plane_field(query, memory);
    memset(query->cell_rooms, 0, sizeof(uint32_t) * level_cells2_count(query->level));
    cubbyi_place_link_sites(query);
}

void cubbyi_begin_plane_chart(plane_query *query, bool has_costs)
{
    cubbyi_init_chart(query->workspace, query_capacities(query->level, query->memory->one_way_materials));
    query->search.chart = cubbyi_open_chart(query->workspace);
    query->search.overflowed = false;
    query->has_costs = has_costs;
    cubbyi_place_link_sites(query);
}
