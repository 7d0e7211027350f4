// One straight leg of a 2D path: whether a body fits along it, and what it costs.
#include "runtime/path/plane/walls.h"

typedef struct leg_state {
    const plane_query *query;
    cubby_vec2 from;
    pair2 way;
    double square;      // of its length
    double least_cross; // with the way to a vertex that the body clears
    bool is_blocked;
    bool meets_one_way;
    double extra_cost; // as a part of its length
} leg_state;

static leg_state leg_begin(const plane_query *query, cubby_vec2 from, cubby_vec2 to)
{
    const pair2 way = pair_between(from, to);
    const double square = pair_dot(way, way);
    const leg_state leg = {query, from, way, square, query->leg_radius * sqrt(square), false, false, 0};
    return leg;
}

// The leg crosses no wall and its ends are clear, so only the end of a wall can be too near.
static bool leg_meet_to_check(cell_flood *flood, const flood_face *face)
{
    leg_state *leg = (leg_state *)flood->state;
    if (plane_flood_goes_on(face)) {
        leg->meets_one_way |= face->blocker.blocks;
        return true;
    }
    const blob_cell2 *cell = &level_cells2(flood->query->level)[face->cell];
    for (uint32_t end = 0; end < 2; end++) {
        const pair2 offset = pair_between(leg->from, cell2_vertex(cell, face->edge + end));
        const double ahead = pair_dot(leg->way, offset);
        leg->is_blocked |= ((int)(ahead > 0) & (int)(ahead < leg->square) &
                            (int)(fabs(pair_cross(leg->way, offset)) < leg->least_cross)) != 0;
    }
    return false;
}

static bool leg_enter_to_check(cell_flood *flood, uint32_t cell)
{
    (void)cell;
    return !((const leg_state *)flood->state)->is_blocked;
}

static bool leg_fits_body(const plane_query *query, cubby_vec2 from, cubby_vec2 to, uint32_t cell)
{
    leg_state leg = leg_begin(query, from, to);
    const plane_flood flood = {{from, to, cell}, query->agent->radius, leg_meet_to_check, leg_enter_to_check, &leg};
    cubbyi_flood_leg(query, &flood);
    if (leg.is_blocked || !leg.meets_one_way) {
        return !leg.is_blocked;
    }
    // Whether a one-way edge stops a body depends on how the two meet. A mover will follow the path, so its rule
    // decides.
    const cubby_shape2 disc = {query->leg_radius, {0, 0}};
    return !cubby_sweep2(query->level, &flood.path, disc, &query->filter, query->scratch).hit;
}

bool cubbyi_leg_is_free(const plane_query *query, const cubby_ray2 *leg)
{
    if (!cubby_line_of_sight2(query->level, leg, &query->filter)) {
        return false;
    }
    const uint32_t cell = query->agent->radius > 0 ? cubby_locate2(query->level, leg->from, leg->cell) : CUBBY_NONE;
    return cell == CUBBY_NONE || leg_fits_body(query, leg->from, leg->to, cell);
}

bool cubbyi_check_search_leg(plane_search *search, cubby_vec2 from, cubby_vec2 to, uint32_t room)
{
    return leg_fits_body((const plane_query *)search->context, search->is_backward ? to : from,
                         search->is_backward ? from : to, search->chart.rooms[room].cell);
}

static bool leg_meet_to_price(cell_flood *flood, const flood_face *face)
{
    (void)flood;
    return plane_flood_goes_on(face);
}

// Each of the two cells beside an edge pays half.
static double leg_price_along_edge(const leg_state *leg, uint32_t cell, uint32_t edge, double extra)
{
    const plane_query *query = leg->query;
    const blob_cell2 *record = &level_cells2(query->level)[cell];
    const double first = pair_dot(leg->way, pair_between(leg->from, cell2_vertex(record, edge))) / leg->square;
    const double last = pair_dot(leg->way, pair_between(leg->from, cell2_vertex(record, edge + 1))) / leg->square;
    if (cubbyi_classify_edge(query, cell, edge) != PLANE_WALL) {
        extra = path_clamp(plane_cell_cost(query, plane_neighbour(query->level, cell, edge)) - 1, 0, extra) / 2;
    }
    return extra * fabs(path_clamp(last, 0, 1) - path_clamp(first, 0, 1));
}

static bool leg_enter_to_price(cell_flood *flood, uint32_t cell)
{
    leg_state *leg = (leg_state *)flood->state;
    const plane_query *query = leg->query;
    const blob_cell2 *record = &level_cells2(query->level)[cell];
    double extra = plane_cell_cost(query, cell) - 1;
    double range[2] = {0, 1};
    uint32_t edges_in_line = 0;
    for (uint32_t edge = 0; extra > 0 && edge < cell2_style(query->level, cell)->vertex_count; edge++) {
        const pair2 along = pair_between(cell2_vertex(record, edge), cell2_vertex(record, edge + 1));
        const double inside = pair_cross(along, pair_between(cell2_vertex(record, edge), leg->from));
        const double gain = pair_cross(along, leg->way);
        if (gain != 0) {
            range[gain < 0] = path_clamp(-inside / gain, range[0], range[1]);
        }
        extra = gain == 0 && inside < 0 ? 0 : extra;
        edges_in_line |= (uint32_t)(gain == 0 && inside == 0) << edge;
    }
    if (edges_in_line == 0) {
        leg->extra_cost += extra * (range[1] - range[0]);
        return true;
    }
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES && extra > 0; edge++) {
        if (((edges_in_line >> edge) & 1U) != 0) {
            leg->extra_cost += leg_price_along_edge(leg, cell, edge, extra);
        }
    }
    return true;
}

double cubbyi_price_leg(const plane_query *query, cubby_vec2 from, cubby_vec2 to, uint32_t cell)
{
    leg_state leg = leg_begin(query, from, to);
    const plane_flood flood = {{from, to, cell}, 0, leg_meet_to_price, leg_enter_to_price, &leg};
    if (query->agent->costly != 0 && leg.square > 0) {
        cubbyi_flood_leg(query, &flood);
    }
    return sqrt(leg.square) * (1 + leg.extra_cost);
}
