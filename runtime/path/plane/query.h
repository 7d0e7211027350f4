// One query of the 2D planner: the agent, and the caller's memory in which the level's cells become a chart for it.
#ifndef CUBBY_RUNTIME_PATH_PLANE_QUERY_H
#define CUBBY_RUNTIME_PATH_PLANE_QUERY_H

#include "runtime/path/plane/search.h"

#include "cubby/sweep.h"

// An edge that stops the agent, with the free side on its left.
typedef struct plane_wall {
    cubby_vec2 from;
    cubby_vec2 to;
    uint32_t cell; // CUBBY_NONE for the border of the extent
    uint16_t edge;
    bool is_one_way;
} plane_wall;

// The head of a planner's 2D memory.
typedef struct plane_memory {
    uint32_t visit_stamp;
    cubby_mask one_way_materials; // of the whole level
} plane_memory;

// A body goes round a corner on a polygon, whose sides are `clearance` from the corner and whose vertices `reach`.
typedef struct plane_query {
    plane_search search;
    const cubby_level *level;
    const path_agent *agent;
    cubby_filter filter;
    float clearance; // the radius, and enough more to survive rounding
    float reach;
    float leg_radius; // the radius, less rounding if an end of the trip touches a wall

    bool meets_one_way; // the level has one-way edges that stop the agent
    bool has_costs;     // rooms have their costs, and crossings lie between them
    bool is_field;
    bool is_for_landmarks; // every vertex is measured, and every link leads both ways
    float coarseness;      // above 1 it saves room in the chart; it multiplies the spacing of crossings
    cubby_vec2 ends[2];    // crossings lie closer together near these

    plane_memory *memory;
    void *workspace;      // for the taut search, or for a chart
    uint32_t *cell_rooms; // an entry of this or the next two counts only if its record points back
    uint32_t *cell_targets;
    uint32_t *turn_buckets; // as many as there are cells
    uint32_t *goal_cells;
    uint32_t *places;       // the cells or rooms that hold a point
    uint32_t *visits;       // by cell: the stamp of the latest list of places that it was in
    path_heap_entry *queue; // of cells, in the search for the nearest free point
    uint32_t *queued;       // by cell: the stamp of the latest such search that reached it
    cubby_scratch *scratch;
    plane_wall *walls;
    uint32_t wall_count;
    uint32_t wall_capacity;
} plane_query;

// The bytes of a planner's 2D memory, and of a field's; both are multiples of 8.
uint64_t cubbyi_plane_memory_size(const cubby_level *level);
uint64_t cubbyi_plane_field_size(const cubby_level *level);

void cubbyi_init_plane_memory(const cubby_level *level, void *memory);
void cubbyi_begin_plane_query(plane_query *query, const cubby_level *level, const path_agent *agent, void *memory);

// Gives the query an empty chart in its workspace.
void cubbyi_begin_plane_chart(plane_query *query, bool has_costs);

// Gives it a field's chart: an empty one, or one that it will only read.
void cubbyi_begin_plane_field(plane_query *query, void *memory);
void cubbyi_open_plane_field(plane_query *query, const void *memory);

// At least as many as the cells of the extent have.
static inline uint32_t plane_count_edges(const cubby_level *level)
{
    return level_navigation_count(level) == 0 ? 0 : level_navigation(level)->door_limit;
}

#endif
