#include "runtime/path/plane/route.h"

#include "runtime/path/plane/cone.h"

// A body's path, or one with costs, is not the best in any case. Settling for one within a factor of the best that the
// chart has saves looking at the many that are nearly as good. The chart itself loses more with costs.
static float route_choose_greed(const plane_query *query)
{
    if (query->has_costs) {
        return 1.015F;
    }
    return query->agent->radius > 0 ? 1.03F : 1;
}

static plane_outcome route_search_once(plane_query *query, const cubby_trip2 *trip)
{
    plane_search *search = &query->search;
    cubbyi_begin_plane_search(search);
    plane_aim aim =
        cubbyi_take_aim(query, trip->to, cubbyi_find_end_cells(query, trip->to, trip->to_cell, PLANE_PORTAL_BACKWARD));
    // With costs, a dead end may hold cheaper ground.
    aim.goal_cells = query->has_costs ? NULL : aim.goal_cells;
    const uint32_t goal_count = cubbyi_find_rooms(query, trip->to, trip->to_cell, PLANE_PORTAL_BACKWARD);
    cubbyi_aim_plane_search(search, &aim, query->places, goal_count);
    search->greed = route_choose_greed(query);
    const uint32_t count = cubbyi_find_rooms(query, trip->from, trip->from_cell, PLANE_PORTAL_FORWARD);
    cubbyi_seed_plane_search(search, trip->from, query->places, count);
    const bool is_found = cubbyi_run_plane_search(search);
    if (plane_search_failed(search)) {
        return PLANE_UNDECIDED;
    }
    return is_found ? PLANE_FOUND : PLANE_NO_PATH;
}

// If the chart fills up, the search is made again with fewer crossings.
static plane_outcome route_search(plane_query *query, const cubby_trip2 *trip, bool has_costs)
{
    while (true) {
        cubbyi_begin_plane_chart(query, has_costs);
        const plane_outcome outcome = route_search_once(query, trip);
        if (outcome != PLANE_UNDECIDED || !has_costs || query->coarseness >= PLANE_MOST_COARSENESS) {
            return outcome;
        }
        query->coarseness *= 2;
    }
}

// Whether a path goes straight on through a site, at the same cost.
static bool route_is_idle(const plane_query *query, const plane_site *site, const plane_site *next)
{
    const plane_chart *chart = &query->search.chart;
    if (site->parent == CUBBY_NONE || site->parent_room == CUBBY_NONE || next->parent_room == CUBBY_NONE ||
        chart->rooms[site->parent_room].cost != chart->rooms[next->parent_room].cost) {
        return false;
    }
    const cubby_vec2 from = chart->sites[site->parent].point;
    if (site->kind == PLANE_SITE_CROSSING && site->parent_room == next->parent_room &&
        chart->sites[site->parent].kind == PLANE_SITE_CROSSING) {
        return pair_is_within(pair_to_segment(site->point, from, next->point), query->agent->slop);
    }
    return site->kind != PLANE_SITE_FREE && pair_side(from, site->point, next->point) == 0 &&
           pair_dot(pair_between(site->point, from), pair_between(site->point, next->point)) <= 0;
}

// Links the sites of the path from the start onward, leaving out the idle ones.
static void route_thread(const plane_query *query)
{
    plane_site *sites = query->search.chart.sites;
    sites[PLANE_GOAL].offer_root = CUBBY_NONE;
    for (uint32_t index = PLANE_GOAL; index != PLANE_START; index = sites[index].parent) {
        while (route_is_idle(query, &sites[sites[index].parent], &sites[index])) {
            sites[index].parent = sites[sites[index].parent].parent;
        }
        sites[sites[index].parent].offer_root = index;
    }
}

// What each unit of the leg to a site costs. Unless an end of it has slid, a search with costs knows.
static double route_find_rate(const plane_query *query, const plane_site *site)
{
    const plane_chart *chart = &query->search.chart;
    if (query->agent->costly == 0 || site->parent_room == CUBBY_NONE) {
        return 1;
    }
    const plane_site *from = &chart->sites[site->parent];
    const plane_room *room = &chart->rooms[site->parent_room];
    const double length = pair_distance(from->point, site->point);
    if (length == 0 || (query->has_costs && from->kind != PLANE_SITE_CROSSING && site->kind != PLANE_SITE_CROSSING)) {
        return room->cost;
    }
    return cubbyi_price_leg(query, from->point, site->point, room->cell) / length;
}

static void route_write(const plane_query *query, path_output *output)
{
    const plane_chart *chart = &query->search.chart;
    plane_restart_output(output);
    for (uint32_t index = PLANE_START; index != CUBBY_NONE; index = plane_next_site(&chart->sites[index])) {
        const plane_site *site = &chart->sites[index];
        const uint32_t next = plane_next_site(site);
        const bool takes_link = next != CUBBY_NONE && chart->sites[next].parent_room == CUBBY_NONE;
        const double cost = route_find_rate(query, site);
        const cubby_vec3 point = {site->point.x, site->point.y, 0};
        cubbyi_put_point(query->level, output, point, takes_link ? site->link.index : CUBBY_NONE, (float)cost);
    }
}

static plane_outcome route_find_shortest(plane_query *query, const cubby_trip2 *trip, path_output *output)
{
    plane_outcome outcome = cubbyi_find_taut_route(query, trip, output);
    if (outcome != PLANE_UNDECIDED) {
        return outcome;
    }
    outcome = route_search(query, trip, false);
    if (outcome == PLANE_FOUND) {
        route_thread(query);
        route_write(query, output);
    }
    return outcome;
}

// Costs only ever add. So if the shortest path meets none it is the cheapest, and otherwise it is one to beat.
plane_outcome cubbyi_find_route(plane_query *query, const cubby_trip2 *trip, path_output *output)
{
    const plane_outcome shortest = route_find_shortest(query, trip, output);
    if (shortest != PLANE_FOUND) {
        plane_restart_output(output);
        return shortest;
    }
    output->cell = trip->to_cell;
    if (output->cost <= output->length * 1.000001) {
        return PLANE_FOUND;
    }
    query->ends[0] = trip->from;
    query->ends[1] = trip->to;
    const plane_outcome cheapest = route_search(query, trip, true);
    if (cheapest == PLANE_FOUND) {
        path_output trial = *output;
        trial.capacity = 0;
        route_thread(query);
        cubbyi_slide_crossings(query);
        route_write(query, &trial);
        if (trial.cost < output->cost * 0.99999) {
            route_write(query, output);
        }
    }
    return cheapest == PLANE_UNDECIDED ? PLANE_UNDECIDED : PLANE_FOUND;
}

bool cubbyi_flood_rooms(plane_query *query, cubby_vec2 point, uint32_t cell)
{
    plane_search *search = &query->search;
    cubbyi_begin_plane_search(search);
    const uint32_t count = cubbyi_find_rooms(query, point, cell, plane_passing_flag(search));
    cubbyi_seed_plane_search(search, point, query->places, count);
    cubbyi_run_plane_search(search);
    return !plane_search_failed(search);
}

plane_entry cubbyi_join_flood(plane_query *query, cubby_vec2 point, uint32_t cell, float tolerance)
{
    plane_search *search = &query->search;
    search->is_backward = !search->is_backward;
    // A one-way edge does not hold a body whose centre is on it.
    const uint32_t passing = query->agent->radius > 0 && query->is_field ? PLANE_PORTAL_FORWARD | PLANE_PORTAL_BACKWARD
                                                                         : plane_passing_flag(search);
    const uint32_t cell_count = cubbyi_find_places(query, point, cell, passing, tolerance);
    uint32_t count = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
        query->places[count] = plane_find_room(query, query->places[i]);
        count += query->places[count] != CUBBY_NONE;
    }
    const plane_entry entry = cubbyi_enter_plane_flood(search, point, query->places, count, tolerance);
    search->is_backward = !search->is_backward;
    return entry;
}
