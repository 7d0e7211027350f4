// The waypoint graph and the links, for games with a planner of their own.
#include "runtime/path/plane/walls.h"
#include "runtime/path/table/exact.h"

cubby_navigation_info cubby_get_navigation_info(const cubby_level *level)
{
    return (cubby_navigation_info){
        .waypoint_count = level_waypoints_count(level),
        .link_count = level_nav_links_count(level),
        .has_path_tables = cubbyi_exact_scratch_size(level) > 0,
    };
}

static cubby_waypoint graph_waypoint2(const cubby_level *level, uint32_t door, const query_filter *filter)
{
    const uint32_t cell = door / BLOB_CELL2_EDGES;
    const uint32_t edge = door % BLOB_CELL2_EDGES;
    const blob_cell2 *record = &level_cells2(level)[cell];
    const uint32_t beyond = blob_exit2_cell(record->exits[edge]);
    const cubby_vec2 from = cell2_vertex(record, edge);
    const cubby_vec2 to = cell2_vertex(record, edge + 1);
    const cubby_vec2 middle = pair_move(from, pair_between(from, to), 0.5);
    const bool is_free = !cell2_blocks(level, cell, filter) && !cell2_blocks(level, beyond, filter);
    return (cubby_waypoint){
        .position = {middle.x, middle.y, 0},
        .width = (float)pair_distance(from, to),
        .cells = {cell, beyond},
        .passable = {is_free && !cell2_edge_blocks(level, cell, edge, filter),
                     is_free && !cell2_edge_blocks(level, beyond, cell2_twin_edge(level, cell, edge), filter)},
    };
}

static cubby_waypoint graph_waypoint3(const cubby_level *level, uint32_t index, const query_filter *filter)
{
    const blob_portal3 portal = level_portals3_at(level, index);
    const blob_side3 side = level_sides3_at(level, level_waypoints_at(level, index));
    const blob_side3 twin = level_sides3_at(level, side.twin);
    bool is_free = true;
    for (int i = 0; i < 2; i++) {
        const uint32_t cell = i == 0 ? side.neighbour : twin.neighbour;
        is_free &=
            cell < level_cells3_count(level) && !contents_block(level, level_cells3(level)[cell].contents, filter);
    }
    return (cubby_waypoint){
        .position = {portal.position[0], portal.position[1], portal.position[2]},
        .width = portal.width,
        .cells = {twin.neighbour, side.neighbour},
        .passable = {is_free && !contents_block(level, side.contents, filter),
                     is_free && !contents_block(level, twin.contents, filter)},
    };
}

bool cubby_get_waypoint(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_waypoint *waypoint)
{
    if (index >= level_waypoints_count(level)) {
        return false;
    }
    const query_filter resolved = resolve_filter(level, filter);
    *waypoint = in_2d(level->dimensions) ? graph_waypoint2(level, level_waypoints_at(level, index), &resolved)
                                         : graph_waypoint3(level, index, &resolved);
    return true;
}

uint32_t cubbyi_find_waypoint(const cubby_level *level, uint32_t wanted)
{
    uint32_t first = 0;
    for (uint32_t count = level_waypoints_count(level); count > 0; count /= 2) {
        const uint32_t middle = packed_or_plain_word(level->arrays[BLOB_KIND_waypoints], 4, first + count / 2, 0);
        first += (middle < wanted) * ((count + 1) / 2);
    }
    return first < level_waypoints_count(level) && level_waypoints_at(level, first) == wanted ? first : BLOB_NONE;
}

// The waypoint on an edge of a 2D cell, or BLOB_NONE. The lower of its two cells names it.
static uint32_t graph_find_waypoint2(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const uint32_t beyond = plane_neighbour(level, cell, edge);
    const uint32_t wanted =
        cell < beyond ? cell * BLOB_CELL2_EDGES + edge : beyond * BLOB_CELL2_EDGES + cell2_twin_edge(level, cell, edge);
    return cubbyi_find_waypoint(level, wanted);
}

static uint32_t graph_find_waypoint3(const cubby_level *level, uint32_t side)
{
    const uint32_t twin = level_sides3_at(level, side).twin;
    return cubbyi_find_waypoint(level, side < twin ? side : twin);
}

size_t cubby_get_cell_waypoints(const cubby_level *level, uint32_t cell, uint32_t *waypoints, size_t capacity)
{
    const bool is_flat = in_2d(level->dimensions);
    if (cell >= (is_flat ? level_cells2_count(level) : level_nav_cells_count(level))) {
        return 0;
    }
    const blob_range sides =
        is_flat ? (blob_range){0, cell2_style(level, cell)->vertex_count} : level_cells3(level)[cell].sides;
    size_t count = 0;
    for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
        const uint32_t waypoint = is_flat ? graph_find_waypoint2(level, cell, side) : graph_find_waypoint3(level, side);
        if (waypoint != BLOB_NONE && count++ < capacity) {
            waypoints[count - 1] = waypoint;
        }
    }
    return count;
}

bool cubby_get_link(const cubby_level *level, uint32_t index, cubby_link *link)
{
    if (index >= level_nav_links_count(level)) {
        return false;
    }
    const blob_nav_link *record = &level_nav_links(level)[index];
    *link = (cubby_link){
        .kind = level_string(level, record->kind),
        .kind_index = record->kind_index,
        .length = record->length,
        .two_way = record->two_way != 0,
    };
    for (int end = 0; end < 2; end++) {
        link->objects[end] = record->objects[end];
        link->cells[end] = record->cells[end];
        link->ends[end] = (cubby_vec3){record->ends[end][0], record->ends[end][1], record->ends[end][2]};
    }
    return true;
}
