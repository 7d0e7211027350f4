#include "runtime/path/plane/query.h"

#include "runtime/core/container.h"
#include "runtime/path/plane/rooms.h"
#include "runtime/path/plane/walls.h"

#include "cubby/gate.h"

#include <string.h>

enum {
    QUERY_SPARE = 2048, // records for small levels, where a few long edges can have many crossings
};

// Where each array starts in a planner's memory.
typedef struct query_layout {
    uint64_t chart;
    uint64_t cell_arrays;
    uint64_t queue;
    uint64_t heap;
    uint64_t tasks;
    uint64_t walls;
    uint64_t scratch;
    uint64_t end;
} query_layout;

static uint32_t query_count_edges(const cubby_level *level)
{
    return level_navigation_count(level) == 0 ? 0 : level_navigation(level)->door_limit;
}

// Enough for one agent on the whole level. Others' rooms are forgotten when they are in the way.
static plane_counts query_capacities(const cubby_level *level, bool is_field)
{
    const uint32_t edges = query_count_edges(level);
    const uint32_t sites = 2 * edges + 8 * level_link_ends_count(level) + QUERY_SPARE;
    const plane_counts capacities = {level_cells2_count(level) + QUERY_SPARE / 4,
                                     edges + QUERY_SPARE / 2,
                                     sites,
                                     2 * sites,
                                     2 * sites,
                                     is_field ? 0 : 3 * sites};
    return capacities;
}

static uint32_t query_task_capacity(const cubby_level *level)
{
    return query_count_edges(level) / 2 + level_link_ends_count(level) + 2 * QUERY_SPARE;
}

static query_layout query_lay_out(const cubby_level *level)
{
    const uint64_t cells = level_cells2_count(level);
    query_layout layout;
    layout.chart = path_align(sizeof(plane_memory));
    layout.cell_arrays = path_align(layout.chart + cubbyi_chart_size(query_capacities(level, false)));
    layout.queue = path_align(layout.cell_arrays + 5 * cells * sizeof(uint32_t));
    layout.heap = path_align(layout.queue + cells * sizeof(path_heap_entry));
    layout.tasks = path_align(layout.heap + (uint64_t)query_task_capacity(level) * sizeof(path_heap_entry));
    layout.walls = path_align(layout.tasks + (uint64_t)query_task_capacity(level) * sizeof(plane_task));
    layout.scratch = path_align(layout.walls + (query_count_edges(level) + 4ULL) * sizeof(plane_wall));
    layout.end = path_align(layout.scratch + cubby_scratch_size(level));
    return layout;
}

static void *query_part(void *memory, uint64_t offset)
{
    return (uint8_t *)memory + offset;
}

uint64_t cubbyi_plane_memory_size(const cubby_level *level)
{
    return query_lay_out(level).end;
}

uint64_t cubbyi_plane_field_size(const cubby_level *level)
{
    return cubbyi_chart_size(query_capacities(level, true)) + (level_cells2_count(level) + 1ULL) / 2 * 8;
}

void cubbyi_init_plane_memory(const cubby_level *level, void *memory)
{
    const query_layout layout = query_lay_out(level);
    memset(memory, 0, sizeof(plane_memory));
    cubbyi_init_chart(query_part(memory, layout.chart), query_capacities(level, false));
    memset(query_part(memory, layout.cell_arrays), 0, 4 * sizeof(uint32_t) * level_cells2_count(level));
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
    const query_layout layout = query_lay_out(level);
    const size_t cells = level_cells2_count(level);
    memset(query, 0, sizeof *query);
    query->level = level;
    query->agent = agent;
    query->filter = path_filter(agent);
    query->filter.flags |= agent->filter.one_way_mask == 0 ? CUBBY_FILTER_DROP_THROUGH : 0;
    query->coarseness = 1;
    query->memory = (plane_memory *)memory;
    query->cell_rooms = (uint32_t *)query_part(memory, layout.cell_arrays);
    query->goal_cells = query->cell_rooms + cells;
    query->visits = query->goal_cells + cells;
    query->queued = query->visits + cells;
    query->places = query->queued + cells;
    query->queue = (path_heap_entry *)query_part(memory, layout.queue);
    query->scratch = (cubby_scratch *)query_part(memory, layout.scratch);
    query->walls = (plane_wall *)query_part(memory, layout.walls);
    query->wall_capacity = query_count_edges(level) + 4;
    query->search.chart = cubbyi_open_chart(query_part(memory, layout.chart));
    query->search.fill = cubbyi_fill_room;
    query->search.context = query;
    query->search.tasks = (plane_task *)query_part(memory, layout.tasks);
    query->search.task_capacity = query_task_capacity(level);
    query->search.heap.entries = (path_heap_entry *)query_part(memory, layout.heap);
    query_size_body(query);
    // Stamps must never come round again, and no query uses half of them.
    if (((query->search.chart.store->stamp | query->memory->visit_stamp) >> 31) != 0) {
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
    query->room_agent = 0;
    query->has_costs = query->agent->costly != 0;
}

void cubbyi_begin_plane_field(plane_query *query, void *memory)
{
    cubbyi_init_chart(memory, query_capacities(query->level, true));
    cubbyi_open_plane_field(query, memory);
    memset(query->cell_rooms, 0, sizeof(uint32_t) * level_cells2_count(query->level));
    cubbyi_place_link_sites(query);
}

static uint64_t query_hash_agent(const plane_query *query)
{
    const path_agent *agent = query->agent;
    const cubby_gates *gates = agent->filter.gates;
    uint64_t key[6] = {agent->filter.mask, agent->filter.one_way_mask, agent->ignored_link_kinds,
                       query->search.is_backward};
    memcpy(&key[4], &agent->radius, sizeof agent->radius);
    key[5] = gates_are_as_cooked(gates) ? 0 : cubbyi_hash(gates, cubby_gates_size(query->level));
    return cubbyi_hash(key, sizeof key);
}

void cubbyi_forget_rooms(plane_query *query)
{
    cubbyi_clear_chart(&query->search.chart);
    query->memory->agent_count = 0;
}

plane_counts cubbyi_choose_rooms(plane_query *query, bool has_costs)
{
    plane_memory *memory = query->memory;
    const plane_counts before = query->search.chart.store->counts;
    query->has_costs = has_costs;
    query->room_agent = PLANE_KEPT_AGENTS;
    if (!has_costs) {
        const uint64_t hash = query_hash_agent(query);
        for (query->room_agent = 0; query->room_agent < memory->agent_count; query->room_agent++) {
            if (memory->agents[query->room_agent] == hash) {
                return before;
            }
        }
        if (memory->agent_count == PLANE_KEPT_AGENTS) {
            cubbyi_forget_rooms(query);
        }
        query->room_agent = (uint8_t)memory->agent_count;
        memory->agents[memory->agent_count++] = hash;
    }
    cubbyi_place_link_sites(query);
    return before;
}

void cubbyi_drop_costly_rooms(plane_query *query, plane_counts before)
{
    const plane_chart *chart = &query->search.chart;
    for (uint32_t room = chart->store->counts.rooms; room > before.rooms; room--) {
        query->cell_rooms[chart->rooms[room - 1].cell] = chart->rooms[room - 1].older;
    }
    chart->store->counts = before;
}
