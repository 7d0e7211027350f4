// The sites at which a body can turn near the ends of walls and one-way edges.
#include "runtime/path/plane/cone.h"
#include "runtime/path/plane/rooms.h"

// Half of a corner's step, for the ends of one-way edges.
#define POLYGONS_FINE_COSINE 0.98078528040323045
#define POLYGONS_FINE_SINE 0.19509032201612827

// The part of a polygon round a point whose sides' normals turn from `first` to `last`, by half a turn at most.
typedef struct polygons_arc {
    cubby_vec2 centre;
    uint32_t row; // of landmarks, for the centre
    pair2 first;
    pair2 last;
    pair2 step; // the cosine and sine of each turn
    plane_site_kind kind;
    bool has_ways_in; // it begins at the front of a one-way edge
} polygons_arc;

// Rounding may put a point on an edge in both of its cells, but never in neither.
static bool polygons_cell_holds(const blob_cell2 *cell, cubby_vec2 point)
{
    int holds = 1;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        holds &=
            pair_cross(pair_between(point, cell2_vertex(cell, i)), pair_between(point, cell2_vertex(cell, i + 1))) >= 0;
    }
    return holds != 0;
}

// Adds a site to a room, if it lies there and the body fits. Returns it, or NULL.
static plane_site *polygons_add_site(plane_query *query, uint32_t room, const polygons_arc *arc, cubby_vec2 point)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t cell = chart->rooms[room].cell;
    if (!polygons_cell_holds(&level_cells2(query->level)[cell], point) ||
        !cubbyi_walls_leave_room(query, point, query->agent->radius)) {
        return NULL;
    }
    const uint32_t index = cubbyi_add_site(chart, point, arc->kind);
    chart->sites[index].row = arc->row;
    chart->sites[index].row_distance = query->reach;
    cubbyi_add_member(chart, room, index);
    // Rounding may put a point that is on an edge to either side of the portal.
    const uint32_t count = cubbyi_find_rooms(query, point, cell, plane_passing_flag(&query->search));
    for (uint32_t i = 0; i < count; i++) {
        cubbyi_add_start(chart, index, query->places[i]);
    }
    return &chart->sites[index];
}

// The end of a one-way edge lets in a body that comes more from the side than from the front, and the edge does not
// stop one that overlaps it. So a short step sideways from a vertex of the polygon leads to a site within. The step
// may slope by the vertex's angle from the front, and slopes by half of that.
static void polygons_add_way_in(plane_query *query, uint32_t room, const polygons_arc *arc, cubby_vec2 vertex)
{
    const pair2 outward = pair_unit(pair_between(arc->centre, vertex));
    const pair2 sideways = pair_scale(pair_left(arc->first), copysign(1, arc->step.y));
    const double cosine = pair_dot(outward, arc->first);
    if (cosine > 0.45) {
        const pair2 back = pair_unit(pair_step(sideways, arc->first, pair_dot(outward, sideways) / (1 + cosine)));
        const double length = 0.015 * query->clearance / pair_dot(back, outward);
        polygons_add_site(query, room, arc, pair_move(vertex, back, -length));
    }
}

static void polygons_add_arc(plane_query *query, uint32_t room, const polygons_arc *arc)
{
    pair2 normal = arc->first;
    bool is_last = false;
    for (int i = 1; !is_last; i++) {
        is_last = pair_dot(normal, arc->last) > arc->step.x - 1e-6 || i == 2 * PLANE_POLYGON_HALF_TURN;
        const pair2 next = is_last ? arc->last : pair_turn(normal, arc->step);
        const double amount = query->clearance / (1 + pair_dot(normal, next));
        const cubby_vec2 point = pair_move(arc->centre, pair_step(normal, next, 1), amount);
        plane_site *site = polygons_add_site(query, room, arc, point);
        if (site != NULL) {
            site->sides[0] = pair_to(pair_scale(pair_left(normal), -1));
            site->sides[1] = pair_to(pair_left(next));
        }
        if (arc->has_ways_in) {
            polygons_add_way_in(query, room, arc, point);
        }
        normal = next;
    }
}

// Whether another one-way edge goes straight on from an end of this one.
static bool polygons_is_seam(const plane_query *query, const plane_wall *wall, bool is_end)
{
    const pair2 along = pair_between(wall->from, wall->to);
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *other = &query->walls[i];
        const pair2 onward = pair_between(other->from, other->to);
        if (other->is_one_way && pair_cross(along, onward) == 0 && pair_dot(along, onward) > 0 &&
            (is_end ? same_point2(wall->to, other->from) : same_point2(wall->from, other->to))) {
            return true;
        }
    }
    return false;
}

// A one-way edge stops a body only from the front, so its polygon ends a little past the side. The upper end of a
// slanted platform also stops one from above, so the ways in begin there.
static void polygons_add_one_way_end(plane_query *query, uint32_t room, const plane_wall *wall, bool is_end)
{
    const double sense = is_end ? -1 : 1;
    const pair2 front = pair_left(pair_unit(pair_between(wall->from, wall->to)));
    const pair2 up = {0, -1};
    const pair2 past = pair_turn(front, pair_of(-POLYGONS_FINE_SINE, sense * POLYGONS_FINE_COSINE));
    polygons_arc arc = {is_end ? wall->to : wall->from,
                        CUBBY_NONE,
                        front,
                        up,
                        {POLYGONS_FINE_COSINE, sense * POLYGONS_FINE_SINE},
                        PLANE_SITE_FREE,
                        false};
    if (front.y < 0 && sense * pair_cross(front, up) > 0) {
        polygons_add_arc(query, room, &arc);
        arc.first = up;
    }
    arc.last = past;
    arc.has_ways_in = true;
    polygons_add_arc(query, room, &arc);
}

// Every corner is the start of one wall.
static void polygons_add_corner(plane_query *query, uint32_t room, const plane_wall *wall)
{
    const corner2 start = {wall->cell, wall->edge};
    const plane_site *centre = &query->search.chart.sites[cubbyi_need_vertex_site(query, start)];
    const cubby_vec2 *sides = centre->sides;
    const polygons_arc arc = {centre->point,
                              centre->row,
                              pair_left(pair_from(sides[0])),
                              pair_scale(pair_left(pair_from(sides[1])), -1),
                              {PLANE_POLYGON_COSINE, PLANE_POLYGON_SINE},
                              PLANE_SITE_CORNER,
                              false};
    if (sides[0].x != 0 || sides[0].y != 0) {
        polygons_add_arc(query, room, &arc);
    }
}

void cubbyi_add_polygon_sites(plane_query *query, uint32_t room)
{
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *wall = &query->walls[i];
        for (int is_end = 0; is_end < 2 && wall->is_one_way; is_end++) {
            if (!polygons_is_seam(query, wall, is_end)) {
                polygons_add_one_way_end(query, room, wall, is_end);
            }
        }
        if (!wall->is_one_way && wall->cell != CUBBY_NONE) {
            polygons_add_corner(query, room, wall);
        }
    }
}
