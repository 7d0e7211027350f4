#include "runtime/path/plane/rooms.h"

#include "runtime/path/plane/cone.h"
#include "runtime/path/plane/nearest.h"

uint32_t cubbyi_need_room(plane_query *query, uint32_t cell)
{
    uint32_t room = plane_find_room(query, cell);
    if (room == CUBBY_NONE) {
        room = cubbyi_add_room(&query->search.chart, cell, query->has_costs ? plane_cell_cost(query, cell) : 1);
        query->cell_rooms[cell] = room;
    }
    return room;
}

// A body's path may still dip into a dead end, to get round something that bulges through the way in.
static bool rooms_is_dead_end(const plane_query *query, uint32_t cell, uint32_t edge, const plane_portal *portal)
{
    const cubby_level *level = query->level;
    if (cell >= level_nav_cells2_count(level) ||
        ((LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, cell, dead_ends) >> edge) & 1U) == 0) {
        return false;
    }
    plane_spans spans;
    plane_begin_spans(&spans);
    cubbyi_cut_spans(query, portal->from, portal->to, query->reach, &spans);
    bool is_plain = spans.count <= 1;
    for (uint32_t i = 0; i < query->wall_count; i++) {
        is_plain &= !query->walls[i].is_one_way;
    }
    return is_plain;
}

// The portal is the stretch of the edge within which the body's centre can cross.
static void rooms_add_portal(plane_query *query, uint32_t room, uint32_t edge, uint32_t passings)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t cell = chart->rooms[room].cell;
    const blob_cell2 *record = &level_cells2(query->level)[cell];
    const uint32_t next = edge + 1 < cell2_style(query->level, cell)->vertex_count ? edge + 1 : 0;
    const cubby_vec2 from = cell2_vertex(record, edge);
    const cubby_vec2 to = cell2_vertex(record, next);
    plane_portal portal = {from, to, 0, passings, {0, 0}, {0, 0}, 0, INFINITY};
    portal.flags |= rooms_is_dead_end(query, cell, edge, &portal) ? (uint32_t)PLANE_PORTAL_DEAD_END : 0;
    if (query->wall_count > 0) {
        plane_spans spans;
        plane_begin_spans(&spans);
        cubbyi_cut_spans(query, from, to, query->agent->radius - 4 * query->agent->slop, &spans);
        if (spans.count == 0) {
            return;
        }
        portal.from = pair_move(from, pair_between(from, to), spans.starts[0]);
        portal.to = pair_move(from, pair_between(from, to), spans.ends[spans.count - 1]);
        portal.gaps[0] = (float)pair_distance(from, portal.from);
        portal.gaps[1] = (float)pair_distance(to, portal.to);
    }
    portal.room = cubbyi_need_room(query, plane_neighbour(query->level, cell, edge));
    portal.ends[0] = chart->rooms[room].vertices[edge];
    portal.ends[1] = chart->rooms[room].vertices[next];
    cubbyi_add_portal(chart, room, &portal);
}

void cubbyi_fill_room(plane_search *search, uint32_t room)
{
    plane_query *query = (plane_query *)search->context;
    const plane_chart *chart = &search->chart;
    const uint32_t cell = chart->rooms[room].cell;
    const uint32_t vertex_count = cell2_style(query->level, cell)->vertex_count;
    cubbyi_gather_walls_round_cell(query, cell);
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        const corner2 corner = {cell, vertex};
        const uint32_t site = cubbyi_need_vertex_site(query, corner);
        if ((chart->sites[site].kind != PLANE_SITE_MARK || query->is_for_landmarks) &&
            cubbyi_walls_leave_room(query, chart->sites[site].point, query->agent->radius)) {
            cubbyi_add_member(chart, room, site);
        }
    }
    cubbyi_add_polygon_sites(query, room);
    for (uint32_t edge = 0; edge < vertex_count && !plane_search_failed(search); edge++) {
        const uint32_t passings = cubbyi_find_passings(query, cell, edge);
        if (passings == 0) {
            continue;
        }
        if (query->has_costs &&
            plane_cell_cost(query, plane_neighbour(query->level, cell, edge)) != chart->rooms[room].cost) {
            cubbyi_add_crossings(query, room, edge, passings);
        } else {
            rooms_add_portal(query, room, edge, passings);
        }
    }
    for (uint32_t site = chart->rooms[room].first_link; site != CUBBY_NONE && !plane_search_failed(search);
         site = chart->sites[site].link.next) {
        cubbyi_add_member(chart, room, site);
    }
}

static bool rooms_edge_is_near(const blob_cell2 *cell, uint32_t edge, cubby_vec2 point, float tolerance)
{
    const cubby_vec2 from = cell2_vertex(cell, edge);
    const cubby_vec2 to = cell2_vertex(cell, edge + 1);
    if (tolerance > 0) {
        return pair_is_near_segment(point, from, to, tolerance);
    }
    return pair_dot(pair_between(point, from), pair_between(point, to)) <= 0 && cubbyi_orient2(from, to, point) == 0;
}

uint32_t cubbyi_find_places(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing, float tolerance)
{
    const uint32_t stamp = ++query->memory->visit_stamp;
    uint32_t count = 0;
    query->places[count++] = cell;
    query->visits[cell] = stamp;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t here = query->places[i];
        for (uint32_t edge = 0; edge < cell2_style(query->level, here)->vertex_count; edge++) {
            const uint32_t next = plane_neighbour(query->level, here, edge);
            if (rooms_edge_is_near(&level_cells2(query->level)[here], edge, point, tolerance) &&
                (cubbyi_find_passings(query, here, edge) & passing) != 0 && query->visits[next] != stamp) {
                query->visits[next] = stamp;
                query->places[count++] = next;
            }
        }
    }
    return count;
}

uint32_t cubbyi_find_end_cells(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing)
{
    return cubbyi_find_places(query, point, cell, passing, query->agent->radius > 0 ? 2 * query->agent->slop : 0);
}

uint32_t cubbyi_find_rooms(plane_query *query, cubby_vec2 point, uint32_t cell, uint32_t passing)
{
    const uint32_t count = cubbyi_find_end_cells(query, point, cell, passing);
    for (uint32_t i = 0; i < count; i++) {
        query->places[i] = cubbyi_need_room(query, query->places[i]);
    }
    return count;
}

// The designer's point may be too near a wall for a body.
static cubby_spot2 rooms_find_link_spot(plane_query *query, const blob_nav_link *link, uint32_t end)
{
    const cubby_vec2 point = {link->ends[end][0], link->ends[end][1]};
    plane_nearest nearest = plane_begin_nearest(point, 2 * query->reach);
    nearest.keeps_to_open_edges = true;
    if (!plane_cell_is_free(query, link->cells[end])) {
        return nearest.spot;
    }
    cubbyi_gather_walls_round_leg(query, (cubby_ray2){point, point, link->cells[end]}, query->reach);
    nearest.spot.cell = link->cells[end];
    nearest.spot.found = cubbyi_walls_leave_room(query, point, query->reach);
    if (!nearest.spot.found) {
        cubbyi_find_nearest_free(query, link->cells[end], &nearest);
    }
    return nearest.spot;
}

bool cubbyi_find_link_spots(plane_query *query, const blob_link_end *end, cubby_spot2 spots[2])
{
    bool is_usable = cubbyi_link_is_usable(query->level, query->agent, end, false);
    for (uint32_t i = 0; i < 2 && is_usable; i++) {
        spots[i] = rooms_find_link_spot(query, &level_nav_links(query->level)[end->link], i);
        is_usable = spots[i].found;
    }
    return is_usable;
}

// A site can be in only one room's list of links, so a point on a boundary has a site in each room that holds it.
static blob_range rooms_add_link_sites(plane_query *query, uint32_t index, const cubby_spot2 *spot)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t passing = plane_passing_flag(&query->search);
    const uint32_t count = cubbyi_find_rooms(query, spot->point, spot->cell, passing);
    blob_range sites = {chart->store->counts.sites, 0};
    for (; sites.count < count && !plane_search_failed(&query->search); sites.count++) {
        const uint32_t site = cubbyi_add_site(chart, spot->point, PLANE_SITE_FREE);
        plane_room *room = &chart->rooms[query->places[sites.count]];
        chart->sites[site].link.next = room->first_link;
        room->first_link = site;
        for (uint32_t i = 0; i < count; i++) {
            cubbyi_add_start(chart, site, query->places[i]);
        }
    }
    plane_site *first = &chart->sites[sites.first];
    first->kind = PLANE_SITE_LINK;
    first->link.index = index;
    first->link.partner = CUBBY_NONE;
    first->link.length = level_nav_links(query->level)[index].length;
    return sites;
}

void cubbyi_place_link_sites(plane_query *query)
{
    const cubby_level *level = query->level;
    for (uint32_t i = 0; i < level_link_ends_count(level) && !plane_search_failed(&query->search); i++) {
        const blob_link_end ends[2] = {level_link_ends(level)[i], {0, level_link_ends(level)[i].link, 1}};
        cubby_spot2 spots[2];
        if (ends[0].end != 0 || !cubbyi_find_link_spots(query, &ends[0], spots)) {
            continue;
        }
        uint32_t sites[2];
        for (int end = 0; end < 2; end++) {
            sites[end] = rooms_add_link_sites(query, ends[0].link, &spots[end]).first;
        }
        for (int end = 0; end < 2; end++) {
            if (query->is_for_landmarks ||
                cubbyi_link_is_usable(level, query->agent, &ends[end], query->search.is_backward)) {
                query->search.chart.sites[sites[end]].link.partner = sites[1 - end];
            }
        }
    }
}
