// The portals of a 2D level that some state of the gates lets the default mask through, and the dead ends among them.
#include "cooker/nav/navigation.h"

#include "runtime/internal.h"

static bool is_portal(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const uint32_t exit = level_cells2(level)[cell].exits[edge];
    if (exit == BLOB_NONE || blob_exit2_crossing(exit) == BLOB_CROSSING_FREE) {
        return exit != BLOB_NONE;
    }
    return !nav_is_solid(level, cell2_style(level, cell)->walls[edge]) &&
           !nav_is_solid(level, cell2_style(level, blob_exit2_cell(exit))->contents);
}

void cook_find_waypoints2(nav_build *build)
{
    const cubby_level *level = build->level;
    const query_filter filter = resolve_filter(level, NULL);
    cook_indices waypoints = {0};
    for (uint32_t cell = 0; cell < build->cell_count; cell++) {
        const blob_cell2_style *style = cell2_style(level, cell);
        const bool is_solid = nav_is_solid(level, style->contents);
        const bool is_free = !is_solid && !cell2_blocks(level, cell, &filter);
        build->cells[cell].region = is_free ? 0 : BLOB_NONE;
        build->facts->door_limit += cell2_is_outside(level, cell) ? 0 : style->vertex_count;
        for (uint32_t edge = 0; !is_solid && edge < style->vertex_count; edge++) {
            // A body needs more room in the planner for the end of a thin wall than for other corners.
            build->facts->door_limit += style->walls[edge] != BLOB_CONTENTS_EMPTY ? 2 : 0;
            const uint32_t beyond = plane_neighbour(level, cell, edge);
            if (beyond < cell || !is_portal(level, cell, edge)) {
                continue;
            }
            const bool are_free = is_free && !cell2_blocks(level, beyond, &filter);
            const uint32_t twin = cell2_twin_edge(level, cell, edge);
            COOK_PUSH(build->cook, waypoints, cell * BLOB_CELL2_EDGES + edge);
            COOK_PUSH(build->cook, build->passages,
                      (nav_passage){{cell, beyond},
                                    {are_free && !cell2_edge_blocks(level, cell, edge, &filter),
                                     are_free && !cell2_edge_blocks(level, beyond, twin, &filter)}});
        }
    }
    const uint32_t most = build->cell_count * BLOB_CELL2_EDGES;
    build->facts->door_limit = build->facts->door_limit < most ? build->facts->door_limit : most;
    cook_set_waypoints(build->cook, build->sections, waypoints.items, waypoints.count);
}

// Cells with a single way in are removed until none is left. A cell with a link always has another way.
void cook_find_dead_ends2(const nav_build *build, blob_nav_cell2 *cells)
{
    const cubby_level *level = build->level;
    uint8_t *ways = COOK_NEW(build->cook, uint8_t, build->cell_count); // a bit for each portal that remains
    for (uint32_t i = 0; i < level_waypoints_count(level); i++) {
        const uint32_t cell = level_waypoints_at(level, i) / BLOB_CELL2_EDGES;
        const uint32_t edge = level_waypoints_at(level, i) % BLOB_CELL2_EDGES;
        ways[cell] |= (uint8_t)(1U << edge);
        ways[plane_neighbour(level, cell, edge)] |= (uint8_t)(1U << cell2_twin_edge(level, cell, edge));
    }
    for (uint32_t first = 0; first < build->cell_count; first++) {
        for (uint32_t cell = first; blob_count_edges(ways[cell]) == 1 && build->cells[cell].has_links == 0;) {
            const uint32_t edge = blob_count_edges(ways[cell] - 1U);
            const uint32_t twin = cell2_twin_edge(level, cell, edge);
            cells[cell].way_out = edge + 1;
            ways[cell] = 0;
            cell = plane_neighbour(level, cell, edge);
            cells[cell].dead_ends |= 1U << twin;
            ways[cell] &= (uint8_t) ~(1U << twin);
        }
    }
    cook_free(build->cook, ways);
}
