// 2D fields: one flood from a goal, which then gives any agent its next point.
#include "runtime/path/plane/nearest.h"
#include "runtime/path/plane/route.h"
#include "runtime/path/planner.h"

// In units of the agent's slop.
enum {
    FIELD2_STAND_OFF = 8, // from a delicate corner
    FIELD2_ARRIVED = 16,
};

static void field2_begin_query(plane_query *query, const cubby_level *level, cubby_planner *planner,
                               const path_agent *agent)
{
    cubbyi_begin_plane_query(query, level, agent, planner_memory(planner));
    query->search.is_backward = (agent->flags & CUBBY_PATH_OUTWARD) == 0;
    // A float must be able to tell the cost before a teleport from the cost after it.
    query->search.least_link_cost = 64 * agent->slop;
}

cubby_field *cubby_build_field2(const cubby_level *level, cubby_planner *planner, cubby_vec2 goal, uint32_t cell,
                                const cubby_path_options *options, void *memory, size_t size)
{
    path_agent agent = {0};
    if (cubbyi_admit_planner(level, 2, planner) != CUBBY_OK ||
        cubbyi_resolve_agent(level, options, &agent) != CUBBY_OK || !is_finite2(goal)) {
        return NULL;
    }
    plane_query query;
    field2_begin_query(&query, level, planner, &agent);
    query.ends[0] = goal;
    query.ends[1] = goal;
    cell = cubbyi_admit_point(&query, goal, cell);
    cubby_field *field = cell == CUBBY_NONE ? NULL : cubbyi_make_field(level, &agent, memory, size);
    for (uint32_t coarseness = 1; field != NULL && coarseness <= PLANE_MOST_COARSENESS; coarseness *= 2) {
        query.coarseness = (float)coarseness;
        query.search.overflowed = false;
        cubbyi_begin_plane_field(&query, field + 1);
        if (cubbyi_flood_rooms(&query, goal, cell)) {
            return field;
        }
    }
    return NULL;
}

static bool field2_is_along(const plane_site *tip, cubby_vec2 point)
{
    const pair2 way = pair_between(tip->point, point);
    return fabs(pair_cross(pair_from(tip->sides[0]), way)) < 0.01 * pair_dot(pair_from(tip->sides[0]), way);
}

// At the end of a thin wall: positive if the path runs along the left of that wall, negative if along its right.
static double field2_find_side(const plane_query *query, const plane_site *tip, cubby_vec2 from)
{
    const plane_chart *chart = &query->search.chart;
    const pair2 wall = pair_from(tip->sides[0]);
    if (!field2_is_along(tip, chart->sites[tip->parent].point)) {
        return field2_is_along(tip, from) ? pair_cross(wall, pair_between(tip->point, from)) : 0;
    }
    const blob_cell2 *cell = &level_cells2(query->level)[chart->rooms[tip->parent_room].cell];
    double side = 0;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        side += pair_cross(wall, pair_between(tip->point, cell2_vertex(cell, i)));
    }
    return side;
}

// An agent that steers along a thin or slanted wall would be carried through it by rounding. So it is kept just off.
static cubby_vec2 field2_stand_off(const plane_query *query, const plane_site *site, cubby_vec2 from)
{
    const pair2 first = pair_from(site->sides[0]);
    const pair2 last = pair_from(site->sides[1]);
    pair2 outward = pair_step(pair_left(pair_step(first, last, -1)), pair_step(first, last, 1), -1);
    if (same_point2(site->sides[0], site->sides[1])) {
        const double side = field2_find_side(query, site, from);
        outward = pair_step(outward, pair_left(first), (side > 0) - (side < 0));
    }
    return pair_move(site->point, pair_unit(outward), FIELD2_STAND_OFF * query->agent->slop);
}

static bool field2_is_link_end(const cubby_level *level, cubby_vec2 point)
{
    bool is_end = false;
    for (uint32_t i = 0; i < 2 * level_nav_links_count(level); i++) {
        const float *end = level_nav_links(level)[i / 2].ends[i % 2];
        is_end |= end[0] == point.x && end[1] == point.y;
    }
    return is_end;
}

// Rounding may have carried the agent a little way into a wall, and a link may have set it down too near one.
static cubby_spot2 field2_admit(plane_query *query, cubby_vec2 point, uint32_t hint)
{
    plane_nearest nearest = plane_begin_nearest(point, FIELD2_ARRIVED * query->agent->slop);
    nearest.spot.cell = cubbyi_admit_point(query, point, hint);
    nearest.spot.found = nearest.spot.cell != CUBBY_NONE;
    const uint32_t cell = nearest.spot.found ? CUBBY_NONE : cubbyi_locate_in_extent(query->level, point, hint);
    if (cell != CUBBY_NONE && plane_cell_is_free(query, cell) && field2_is_link_end(query->level, point)) {
        nearest.spot.distance = 2 * query->reach;
        nearest.keeps_to_open_edges = true;
    }
    if (cell != CUBBY_NONE) {
        cubbyi_find_nearest_free(query, cell, &nearest);
    }
    return nearest.spot;
}

// Standing off a corner must not move either of its legs into another that they only grazed.
static cubby_vec2 field2_choose_point(const plane_query *query, const cubby_spot2 *start, plane_entry entry)
{
    const plane_chart *chart = &query->search.chart;
    const plane_site *site = &chart->sites[entry.site];
    if (!site->is_delicate || site->parent_room == CUBBY_NONE) {
        return site->point;
    }
    const cubby_vec2 point = field2_stand_off(query, site, start->point);
    // Several sites can share the end of a one-way edge.
    const plane_site *next = &chart->sites[site->parent];
    while (same_point2(next->point, site->point) && next->parent_room != CUBBY_NONE) {
        next = &chart->sites[next->parent];
    }
    const cubby_ray2 legs[2] = {{start->point, point, start->cell},
                                {point, next->point, chart->rooms[entry.room].cell}};
    return cubby_line_of_sight2(query->level, &legs[0], &query->filter) &&
                   cubby_line_of_sight2(query->level, &legs[1], &query->filter)
               ? point
               : site->point;
}

cubby_spot2 cubby_follow_field2(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                cubby_vec2 point, uint32_t cell)
{
    cubby_spot2 spot = plane_begin_nearest(point, 0).spot;
    spot.status = (uint8_t)cubbyi_admit_planner(level, 2, planner);
    if (spot.status == CUBBY_OK && !(is_finite2(point) && field_is_of_level(field, level))) {
        spot.status = CUBBY_ERROR_ARGUMENT;
    }
    if (spot.status != CUBBY_OK) {
        return spot;
    }
    plane_query query;
    field2_begin_query(&query, level, planner, &field->agent);
    cubbyi_open_plane_field(&query, field + 1);
    const cubby_spot2 start = field2_admit(&query, point, cell);
    if (!start.found) {
        return spot;
    }
    const plane_entry entry = cubbyi_join_flood(&query, start.point, start.cell, FIELD2_ARRIVED * field->agent.slop);
    if (entry.site == CUBBY_NONE) {
        spot.status = query.search.overflowed ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
        return spot;
    }
    const plane_chart *chart = &query.search.chart;
    const plane_site *site = &chart->sites[entry.site];
    spot.point = field2_choose_point(&query, &start, entry);
    spot.cell = cubby_locate2(level, spot.point, chart->rooms[entry.room].cell);
    spot.distance = (float)entry.cost;
    spot.link = site->parent != CUBBY_NONE && site->parent_room == CUBBY_NONE ? site->link.index : CUBBY_NONE;
    spot.found = true;
    return spot;
}
