// What the cooked navigation data can tell a search about its goal.
#include "runtime/path/plane/route.h"

static plane_aim aim_straight(cubby_vec2 goal)
{
    const plane_aim aim = {.goal = goal, .teleport_bound = INFINITY};
    return aim;
}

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
static void aim_mark_way_in(const plane_query *query, uint32_t cell, uint32_t stamp)
{
    const cubby_level *level = query->level;
    while (cell < level_nav_cells2_count(level) && query->goal_cells[cell] != stamp) {
        const uint32_t edge = LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, way_out) - 1;
        query->goal_cells[cell] = stamp;
        cell = edge < BLOB_CELL2_EDGES ? plane_neighbour(level, cell, edge) : CUBBY_NONE;
    }
}

// The goal's distance from each landmark is within its distance to any vertex of its cell from that vertex's.
plane_aim cubbyi_aim_by_landmarks2(const cubby_level *level, cubby_vec2 goal, uint32_t cell)
{
    plane_aim aim = aim_straight(goal);
    if (level_landmarks2_count(level) == 0) {
        return aim;
    }
    aim.landmark_unit = level_navigation(level)->landmark_unit;
    aim.landmark_slack = 1.5F * aim.landmark_unit;
    blob_landmarks low = {{0}};
    blob_landmarks spare = {{0}}; // by which the upper bound is below the most
    for (corner2 vertex = {cell, 0}; vertex.vertex < cell2_style(level, cell)->vertex_count; vertex.vertex++) {
        const uint32_t row = plane_find_row(level, vertex);
        if (row == CUBBY_NONE) {
            return aim;
        }
        const double length = pair_distance(goal, cell2_vertex(&level_cells2(level)[cell], vertex.vertex));
        const int16_t apart = (int16_t)path_clamp(length / aim.landmark_unit + 1, 0, INT16_MAX);
        const blob_landmarks known = level_landmarks2(level)[row];
        for (int i = 0; i < BLOB_LANDMARKS; i++) {
            const int16_t least = (int16_t)(known.distances[i] - apart);
            const int16_t below = (int16_t)(INT16_MAX - apart - known.distances[i]);
            low.distances[i] = least > low.distances[i] ? least : low.distances[i];
            spare.distances[i] = below > spare.distances[i] ? below : spare.distances[i];
        }
    }
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        aim.goal_high.distances[i] = (int16_t)(INT16_MAX - spare.distances[i]);
    }
    aim.goal_low = low;
    aim.landmarks = level_landmarks2(level);
    return aim;
}

plane_aim cubbyi_take_aim(plane_query *query, cubby_vec2 goal, uint32_t cell_count)
{
    const cubby_level *level = query->level;
    plane_aim aim =
        query->agent->keeps_to_doors ? cubbyi_aim_by_landmarks2(level, goal, query->places[0]) : aim_straight(goal);
    aim.teleport_bound = aim_find_teleport_bound(query, goal);
    if (!query->agent->keeps_to_doors) {
        return aim;
    }
    // A body uses a link from a little way off, which the cooked data knows nothing of.
    const bool moves_links = query->agent->radius > 0 && level_link_ends_count(level) > 0;
    if (!moves_links) {
        aim.goal_cells = query->goal_cells;
        aim.stamp = query->memory->visit_stamp;
        for (uint32_t i = 0; i < cell_count; i++) {
            aim_mark_way_in(query, query->places[i], aim.stamp);
        }
    }
    aim.landmark_slack += moves_links ? 8 * query->reach : 0;
    return aim;
}
