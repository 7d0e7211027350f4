// The sites at the cells' vertices.
#include "runtime/path/plane/cone.h"
#include "runtime/path/plane/rooms.h"

// As cubbyi_turn_corner2(), across an edge that is known to lead somewhere, and with no branch on where the vertex is.
static corner2 vertices_turn(const cubby_level *level, corner2 corner, uint32_t edge)
{
    const cubby_vec2 point = cell2_vertex(&level_cells2(level)[corner.cell], corner.vertex);
    corner2 next = {plane_neighbour(level, corner.cell, edge), 0};
    const blob_cell2 *beyond = &level_cells2(level)[next.cell];
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        const uint32_t is_it = (uint32_t)(beyond->x[i] == point.x) & (uint32_t)(beyond->y[i] == point.y) &
                               (uint32_t)(beyond->exits[i] != BLOB_NONE);
        next.vertex |= i & (0U - is_it);
    }
    return next;
}

static uint32_t vertices_edge(const cubby_level *level, corner2 corner, bool turns_left)
{
    return turns_left ? (corner.vertex == 0 ? cell2_style(level, corner.cell)->vertex_count : corner.vertex) - 1
                      : corner.vertex;
}

static uint32_t vertices_passings(const plane_query *query, corner2 corner, bool turns_left)
{
    return cubbyi_find_passings(query, corner.cell, vertices_edge(query->level, corner, turns_left));
}

plane_fan cubbyi_find_fan(const plane_query *query, corner2 vertex)
{
    plane_fan fan = {vertex, vertex, 1, false, false, false};
    const float cost = query->has_costs ? plane_cell_cost(query, vertex.cell) : 1;
    for (int turns_left = 1; turns_left >= 0 && !fan.is_circle; turns_left--) {
        corner2 *end = turns_left ? &fan.last : &fan.first;
        for (uint32_t passings = vertices_passings(query, *end, turns_left); passings != 0;
             passings = vertices_passings(query, *end, turns_left)) {
            const corner2 next = vertices_turn(query->level, *end, vertices_edge(query->level, *end, turns_left));
            fan.has_one_way |= passings != (PLANE_PORTAL_FORWARD | PLANE_PORTAL_BACKWARD);
            fan.is_circle = next.cell == vertex.cell || fan.count == level_cells2_count(query->level);
            if (fan.is_circle) {
                break;
            }
            fan.changes_cost |= query->has_costs && plane_cell_cost(query, next.cell) != cost;
            fan.count++;
            *end = next;
        }
    }
    return fan;
}

static bool vertices_is_delicate(const plane_query *query, uint32_t cell, uint32_t edge, cubby_vec2 side)
{
    const uint32_t exit = level_cells2(query->level)[cell].exits[edge];
    return (side.x != 0 && side.y != 0) || (exit != BLOB_NONE && plane_cell_is_free(query, blob_exit2_cell(exit)));
}

// A vertex is a corner if it has more than half a turn of free space between two walls.
static void vertices_measure_corner(const plane_query *query, const plane_fan *fan, plane_site *site)
{
    const blob_cell2 *cells = level_cells2(query->level);
    const uint32_t last_edge = cubbyi_corner_edge2(query->level, fan->last, true);
    const pair2 first = pair_between(site->point, cell2_vertex(&cells[fan->first.cell], fan->first.vertex + 1));
    const pair2 last = pair_between(site->point, cell2_vertex(&cells[fan->last.cell], last_edge));
    const double turn = pair_cross(first, last);
    // Where a cost changes or a one-way edge ends, a point may also turn on a straight wall, and must stand off that.
    const bool counts_if_in_line =
        pair_dot(first, last) > 0 || ((fan->changes_cost || fan->has_one_way) && query->agent->radius == 0);
    if (!fan->is_circle && (turn < 0 || (turn == 0 && counts_if_in_line))) {
        site->sides[0] = pair_to(pair_unit(first));
        site->sides[1] = pair_to(pair_unit(last));
        site->kind = query->agent->radius > 0 ? PLANE_SITE_MARK : PLANE_SITE_CORNER;
        site->is_delicate = vertices_is_delicate(query, fan->first.cell, fan->first.vertex, site->sides[0]) ||
                            vertices_is_delicate(query, fan->last.cell, last_edge, site->sides[1]);
    }
}

// Rounding must not carry a walker along the back of a one-way edge over to its front, so that counts as a thin wall.
// The cell's other edge may be one too, so the walker stands off both.
static void vertices_note_back(const plane_query *query, corner2 vertex, plane_site *site)
{
    const blob_cell2 *cell = &level_cells2(query->level)[vertex.cell];
    pair2 along = {0, 0};
    bool has_back = false;
    for (int turns_left = 0; turns_left < 2 && query->agent->radius == 0; turns_left++) {
        const uint32_t edge = vertices_edge(query->level, vertex, turns_left);
        along = pair_step(along, pair_unit(pair_between(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1))), 1);
        has_back |= cubbyi_find_passings(query, vertex.cell, edge) == PLANE_PORTAL_FORWARD;
    }
    if (has_back) {
        site->sides[0] = pair_to(pair_unit(along));
        site->sides[1] = pair_to(pair_scale(pair_unit(along), -1));
        site->is_delicate = 1;
    }
}

uint32_t cubbyi_need_vertex_site(plane_query *query, corner2 vertex)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t room = cubbyi_need_room(query, vertex.cell);
    if (chart->rooms[room].vertices[vertex.vertex] != CUBBY_NONE) {
        return chart->rooms[room].vertices[vertex.vertex];
    }
    const plane_fan fan = cubbyi_find_fan(query, vertex);
    const cubby_vec2 point = cell2_vertex(&level_cells2(query->level)[vertex.cell], vertex.vertex);
    const uint32_t index = cubbyi_add_site(chart, point, PLANE_SITE_MARK);
    plane_site *site = &chart->sites[index];
    site->row = plane_find_row(query->level, vertex);
    vertices_measure_corner(query, &fan, site);
    site->kind = fan.has_one_way || fan.changes_cost ? (uint8_t)PLANE_SITE_FREE : site->kind;
    corner2 corner = fan.first;
    for (uint32_t i = 0; i < fan.count; i++) {
        if (!fan.has_one_way) {
            const uint32_t sharer = cubbyi_need_room(query, corner.cell);
            chart->rooms[sharer].vertices[corner.vertex] = index;
            if (site->kind != PLANE_SITE_MARK || query->is_for_landmarks) {
                cubbyi_add_start(chart, index, sharer);
            }
        }
        if (i + 1 < fan.count) {
            corner = vertices_turn(query->level, corner, vertices_edge(query->level, corner, true));
        }
    }
    // Where a path can go on from the end of a one-way edge depends on the cell that it came by, so each has a site.
    if (fan.has_one_way) {
        vertices_note_back(query, vertex, site);
        const uint32_t count = cubbyi_find_rooms(query, point, vertex.cell, plane_passing_flag(&query->search));
        for (uint32_t i = 0; i < count; i++) {
            cubbyi_add_start(chart, index, query->places[i]);
        }
    }
    chart->rooms[room].vertices[vertex.vertex] = index;
    return index;
}
