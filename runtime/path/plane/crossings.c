// The points at which a path may cross a change of cost. Moving a crossing a little adds to a path's cost only in
// proportion to the square of the angle by which its legs turn. So the spacing follows the shortest leg that is likely:
// the distance to the other edges of the two cells, or to an end of the trip.
#include "runtime/path/plane/cone.h"
#include "runtime/path/plane/rooms.h"

typedef struct crossings_edge {
    plane_query *query;
    uint32_t room;     // that is being filled
    uint32_t rooms[2]; // the cheaper and the dearer
    uint32_t only_way; // for a one-way edge, the room that the search can go on into; else CUBBY_NONE
    uint32_t ends[2];  // sites
    cubby_vec2 from;
    cubby_vec2 to;
    pair2 axis; // of unit length
    double length;
} crossings_edge;

// The distance to the nearest edge of either cell that does not touch this one, or to the far end of one that does.
static double crossings_find_width(const crossings_edge *edge, cubby_vec2 point)
{
    const plane_query *query = edge->query;
    double square = DBL_MAX;
    for (int side = 0; side < 2; side++) {
        const uint32_t cell = query->search.chart.rooms[edge->rooms[side]].cell;
        const blob_cell2 *record = &level_cells2(query->level)[cell];
        for (uint32_t i = 0; i < cell2_style(query->level, cell)->vertex_count; i++) {
            const cubby_vec2 from = cell2_vertex(record, i);
            const cubby_vec2 to = cell2_vertex(record, i + 1);
            const bool touches = same_point2(to, edge->from) || same_point2(to, edge->to);
            const pair2 way = touches ? pair_between(point, from) : pair_to_segment(point, from, to);
            if (!same_point2(from, edge->from) && !same_point2(from, edge->to)) {
                square = path_clamp(pair_dot(way, way), 0, square);
            }
        }
    }
    return sqrt(square);
}

// A power of two, so that crossings on parallel edges face each other.
static double crossings_find_spacing(const crossings_edge *edge, cubby_vec2 point)
{
    const plane_query *query = edge->query;
    const double trip = pair_distance(query->ends[0], query->ends[1]);
    const double to_end = path_clamp(pair_distance(point, query->ends[0]), 0, pair_distance(point, query->ends[1]));
    const double near_ends = 0.4 * path_clamp(to_end, (trip > 0 ? trip : edge->length) / 32, DBL_MAX);
    // Far from both ends, even a poor crossing is a small part of the whole.
    const double affordable = 0.04 * to_end / query->search.chart.rooms[edge->rooms[1]].cost + edge->length / 128;
    const double across = path_clamp(0.7 * crossings_find_width(edge, point), affordable, DBL_MAX);
    const double wanted = query->coarseness * path_clamp(across, 0, path_clamp(near_ends, 0, 0.7 * edge->length));
    int exponent = 0;
    frexp(path_clamp(wanted, 32 * query->agent->slop + FLT_MIN, DBL_MAX), &exponent);
    return ldexp(0.5, exponent);
}

static void crossings_add(const crossings_edge *edge, double place, const cubby_vec2 span[2])
{
    const plane_query *query = edge->query;
    const plane_chart *chart = &query->search.chart;
    // Kept to the cheaper side, so that a leg along a slanted edge is on that side too.
    const uint32_t home = edge->only_way != CUBBY_NONE ? edge->only_way : edge->rooms[0];
    const cubby_vec2 point = cubbyi_settle_in_cell2(&level_cells2(query->level)[chart->rooms[home].cell],
                                                    pair_move(edge->from, edge->axis, place));
    const uint32_t index =
        cubbyi_add_site(chart, point, edge->only_way != CUBBY_NONE ? PLANE_SITE_FREE : PLANE_SITE_CROSSING);
    plane_site *site = &chart->sites[index];
    const bool is_past_middle = 2 * place > edge->length;
    site->row = chart->sites[edge->ends[is_past_middle]].row;
    site->row_distance = (float)(is_past_middle ? edge->length - place : place);
    site->span[0] = span[0];
    site->span[1] = span[1];
    cubbyi_add_start(chart, index, home);
    if (edge->only_way == CUBBY_NONE) {
        cubbyi_add_start(chart, index, edge->rooms[1]);
    }
    cubbyi_add_member(chart, edge->room, index);
}

// The shortest way between costly ground and an end of the trip or of a link is square to the edge. So the step from
// `place` to `next` stops short at the foot of such a point, if it is near.
static double crossings_stop_at_foot(const crossings_edge *edge, cubby_vec2 point, double place, double next,
                                     double spacing)
{
    const double foot = pair_dot(edge->axis, pair_between(edge->from, point));
    const bool is_near = fabs(pair_cross(edge->axis, pair_between(edge->from, point))) < 8 * spacing;
    return is_near && foot > place && foot < next ? foot : next;
}

// The edge's own ends have sites already.
static void crossings_fill_span(const crossings_edge *edge, double start, double end)
{
    const plane_query *query = edge->query;
    const plane_chart *chart = &query->search.chart;
    const cubby_vec2 span[2] = {pair_move(edge->from, edge->axis, start), pair_move(edge->from, edge->axis, end)};
    const double origin = pair_dot(edge->axis, pair_from(edge->from));
    for (double place = start; !plane_search_failed(&query->search);) {
        if (place > 0 && place < edge->length) {
            crossings_add(edge, place, span);
        }
        if (!(place < end)) {
            break;
        }
        const double spacing = crossings_find_spacing(edge, pair_move(edge->from, edge->axis, place));
        double next = (floor((origin + place) / spacing + 0.25) + 1) * spacing - origin;
        next = next < end - spacing / 8 ? next : end;
        for (int i = 0; i < 2; i++) {
            next = crossings_stop_at_foot(edge, query->ends[i], place, next, spacing);
            for (uint32_t site = chart->rooms[edge->rooms[i]].first_link;
                 site != CUBBY_NONE && !plane_search_failed(&query->search); site = chart->sites[site].link.next) {
                next = crossings_stop_at_foot(edge, chart->sites[site].point, place, next, spacing);
            }
        }
        place = next > place ? next : end;
    }
}

// The room beyond made them, if it was filled first.
static void crossings_share(const crossings_edge *edge, const plane_room *other)
{
    const plane_chart *chart = &edge->query->search.chart;
    for (uint32_t i = 0; i < other->members.count; i++) {
        const uint32_t index = chart->members[other->members.first + i].site;
        const plane_site *site = &chart->sites[index];
        if (site->kind == PLANE_SITE_CROSSING && chart->starts[site->first_start] == edge->rooms[0] &&
            site->start_count == 2 && chart->starts[site->first_start + 1] == edge->rooms[1] &&
            pair_dot(pair_between(site->point, edge->from), pair_between(site->point, edge->to)) < 0) {
            cubbyi_add_member(chart, edge->room, index);
        }
    }
}

void cubbyi_add_crossings(plane_query *query, uint32_t room, uint32_t edge, uint32_t passings)
{
    const plane_chart *chart = &query->search.chart;
    const plane_room *here = &chart->rooms[room];
    const uint32_t next = edge + 1 < cell2_style(query->level, here->cell)->vertex_count ? edge + 1 : 0;
    const uint32_t ends[2] = {here->vertices[edge], here->vertices[next]};
    const uint32_t other = cubbyi_need_room(query, plane_neighbour(query->level, here->cell, edge));
    const bool is_dearer = here->cost > chart->rooms[other].cost;
    const bool is_two_way = passings == (PLANE_PORTAL_FORWARD | PLANE_PORTAL_BACKWARD);
    const uint32_t way = (passings & plane_passing_flag(&query->search)) != 0 ? other : room;
    // Both rooms must measure it from the same end.
    crossings_edge whole = {query,
                            room,
                            {is_dearer ? other : room, is_dearer ? room : other},
                            is_two_way ? CUBBY_NONE : way,
                            {ends[is_dearer], ends[!is_dearer]},
                            chart->sites[ends[is_dearer]].point,
                            chart->sites[ends[!is_dearer]].point,
                            {0, 0},
                            0};
    whole.axis = pair_unit(pair_between(whole.from, whole.to));
    whole.length = pair_distance(whole.from, whole.to);
    if (is_two_way && chart->rooms[other].is_filled) {
        crossings_share(&whole, &chart->rooms[other]);
        return;
    }
    plane_spans spans;
    plane_begin_spans(&spans);
    cubbyi_cut_spans(query, whole.from, whole.to, query->reach, &spans);
    for (uint32_t i = 0; i < spans.count; i++) {
        crossings_fill_span(&whole, spans.starts[i] * whole.length, spans.ends[i] * whole.length);
    }
}
