// What the cooked navigation data can tell a search about its goal.
#include "runtime/path/plane/route.h"

static float aim_find_teleport_bound(const plane_query *query, cubby_vec2 goal)
{
    const cubby_level *level = query->level;
    float bound = INFINITY;
    for (uint32_t i = 0; i < level_link_ends_count(level); i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const blob_nav_link *link = &level_nav_links(level)[end->link];
        if (link->length == 0 && cubbyi_link_is_usable(level, query->agent, end, false)) {
            const cubby_vec2 exit = {link->ends[1 - end->end][0], link->ends[1 - end->end][1]};
            bound = path_least(bound, path_most((float)pair_distance(exit, goal) - 2 * query->reach, 0));
        }
    }
    return bound;
}

// Marks the cells from this one to the mouth of the dead end that it is in.
static void aim_mark_way_in(plane_query *query, uint32_t cell)
{
    const cubby_level *level = query->level;
    while (cell < level_nav_cells2_count(level) && query->goal_cells[cell] != query->search.stamp) {
        const uint32_t edge = LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, way_out) - 1;
        query->goal_cells[cell] = query->search.stamp;
        cell = edge < BLOB_CELL2_EDGES ? plane_neighbour(level, cell, edge) : CUBBY_NONE;
    }
}

// The goal's distance from each landmark is within its distance to any vertex of its cell from that vertex's.
static bool aim_bound_goal_row(plane_query *query, cubby_vec2 goal, uint32_t cell)
{
    const cubby_level *level = query->level;
    plane_search *search = &query->search;
    bool has_row = false;
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        search->goal_low.distances[i] = 0;
        search->goal_high.distances[i] = INT16_MAX;
    }
    for (corner2 vertex = {cell, 0}; vertex.vertex < cell2_style(level, cell)->vertex_count; vertex.vertex++) {
        const plane_site *site = &search->chart.sites[cubbyi_need_vertex_site(query, vertex)];
        const int apart = (int)path_clamp(pair_distance(goal, site->point) / search->landmark_unit + 1, 0, INT16_MAX);
        for (int i = 0; i < BLOB_LANDMARKS && site->row != CUBBY_NONE; i++) {
            const int distance = level_landmarks2(level)[site->row].distances[i];
            int16_t *low = &search->goal_low.distances[i];
            int16_t *high = &search->goal_high.distances[i];
            *low = (int16_t)(distance - apart > *low ? distance - apart : *low);
            *high = (int16_t)(distance + apart < *high ? distance + apart : *high);
            has_row = true;
        }
    }
    return has_row;
}

void cubbyi_aim_query(plane_query *query, cubby_vec2 goal, uint32_t cell)
{
    const cubby_level *level = query->level;
    plane_search *search = &query->search;
    // A body uses a link from a little way off, which the cooked data knows nothing of.
    const bool moves_links = query->agent->radius > 0 && level_link_ends_count(level) > 0;
    const uint32_t count = cubbyi_find_rooms(query, goal, cell, PLANE_PORTAL_BACKWARD);
    cubbyi_aim_plane_search(search, goal, query->places, count);
    search->teleport_bound = aim_find_teleport_bound(query, goal);
    if (!query->agent->keeps_to_doors) {
        return;
    }
    // With costs, a dead end may hold cheaper ground.
    if (!query->has_costs && !moves_links) {
        search->goal_cells = query->goal_cells;
        for (uint32_t i = 0; i < count; i++) {
            aim_mark_way_in(query, search->chart.rooms[query->places[i]].cell);
        }
    }
    search->landmark_unit = level_navigation(level)->landmark_unit;
    search->landmark_slack = 1.5F * search->landmark_unit + (moves_links ? 8 * query->reach : 0);
    search->landmarks = aim_bound_goal_row(query, goal, cell) ? level_landmarks2(level) : NULL;
}
