// The sites at the cells' vertices, and those of the polygons on which a body goes round corners.
#include "runtime/path/plane/cone.h"
#include "runtime/path/plane/rooms.h"

enum {
    VERTICES_HALF_TURN = 8, // steps of a polygon
};

// Of one step.
#define VERTICES_COSINE 0.92387953251128674
#define VERTICES_SINE 0.38268343236508977

// The free cells round a vertex, from one wall to the next.
typedef struct vertices_fan {
    corner2 first; // its edge from the vertex is a wall, unless the fan is a full circle
    corner2 last;  // its edge to the vertex is a wall
    uint32_t count;
    bool is_circle;
    bool has_one_way;
    bool changes_cost;
} vertices_fan;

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

static vertices_fan vertices_find_fan(const plane_query *query, corner2 vertex)
{
    vertices_fan fan = {vertex, vertex, 1, false, false, false};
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
static void vertices_measure_corner(const plane_query *query, const vertices_fan *fan, plane_site *site)
{
    const blob_cell2 *cells = level_cells2(query->level);
    const uint32_t last_edge = cubbyi_corner_edge2(query->level, fan->last, true);
    const pair2 first = pair_between(site->point, cell2_vertex(&cells[fan->first.cell], fan->first.vertex + 1));
    const pair2 last = pair_between(site->point, cell2_vertex(&cells[fan->last.cell], last_edge));
    const double turn = pair_cross(first, last);
    if (!fan->is_circle && (turn < 0 || (turn == 0 && pair_dot(first, last) > 0))) {
        site->sides[0] = pair_to(pair_unit(first));
        site->sides[1] = pair_to(pair_unit(last));
        site->kind = query->agent->radius > 0 ? PLANE_SITE_MARK : PLANE_SITE_CORNER;
        site->is_delicate = vertices_is_delicate(query, fan->first.cell, fan->first.vertex, site->sides[0]) ||
                            vertices_is_delicate(query, fan->last.cell, last_edge, site->sides[1]);
    }
}

// One of the cells round a vertex holds its row of landmarks.
static void vertices_note_row(const cubby_level *level, corner2 corner, plane_site *site)
{
    if (site->row != CUBBY_NONE || corner.cell >= level_nav_cells2_count(level)) {
        return;
    }
    const uint32_t vertices = LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, corner.cell, row_vertices);
    if (((vertices >> corner.vertex) & 1U) != 0) {
        const uint32_t row = LEVEL_FIELD(level, nav_cells2, blob_nav_cell2, corner.cell, first_row) +
                             blob_count_edges(vertices & ((1U << corner.vertex) - 1));
        site->row = row < level_landmarks2_count(level) ? row : CUBBY_NONE;
    }
}

// Rounding must not carry a walker along the back of a one-way edge over to its front, so that counts as a thin wall.
static void vertices_note_back(const plane_query *query, corner2 vertex, plane_site *site)
{
    const blob_cell2 *cell = &level_cells2(query->level)[vertex.cell];
    for (int turns_left = 0; turns_left < 2 && query->agent->radius == 0; turns_left++) {
        const uint32_t edge = vertices_edge(query->level, vertex, turns_left);
        if (cubbyi_find_passings(query, vertex.cell, edge) == PLANE_PORTAL_FORWARD) {
            const pair2 along = pair_unit(pair_between(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1)));
            site->sides[0] = pair_to(along);
            site->sides[1] = pair_to(pair_scale(along, -1));
            site->is_delicate = 1;
        }
    }
}

uint32_t cubbyi_need_vertex_site(plane_query *query, corner2 vertex)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t room = cubbyi_need_room(query, vertex.cell);
    if (chart->rooms[room].vertices[vertex.vertex] != CUBBY_NONE) {
        return chart->rooms[room].vertices[vertex.vertex];
    }
    const vertices_fan fan = vertices_find_fan(query, vertex);
    const cubby_vec2 point = cell2_vertex(&level_cells2(query->level)[vertex.cell], vertex.vertex);
    const uint32_t index = cubbyi_add_site(chart, point, PLANE_SITE_MARK);
    plane_site *site = &chart->sites[index];
    vertices_measure_corner(query, &fan, site);
    site->kind = fan.has_one_way || fan.changes_cost ? (uint8_t)PLANE_SITE_FREE : site->kind;
    corner2 corner = fan.first;
    for (uint32_t i = 0; i < fan.count; i++) {
        vertices_note_row(query->level, corner, site);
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

// The part of a polygon round a point whose sides' normals turn left from `first` to `last`, by half a turn at most.
typedef struct vertices_arc {
    cubby_vec2 centre;
    uint32_t row; // of landmarks, for the centre
    pair2 first;
    pair2 last;
    plane_site_kind kind;
} vertices_arc;

// Rounding may put a point on an edge in both of its cells, but never in neither.
static bool vertices_cell_holds(const blob_cell2 *cell, cubby_vec2 point)
{
    int holds = 1;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        holds &=
            pair_cross(pair_between(point, cell2_vertex(cell, i)), pair_between(point, cell2_vertex(cell, i + 1))) >= 0;
    }
    return holds != 0;
}

// Adds a site to a room, if it lies there and the body fits. Returns it, or NULL.
static plane_site *vertices_add_place(plane_query *query, uint32_t room, cubby_vec2 point, plane_site_kind kind)
{
    const plane_chart *chart = &query->search.chart;
    const uint32_t cell = chart->rooms[room].cell;
    if (!vertices_cell_holds(&level_cells2(query->level)[cell], point) ||
        !cubbyi_walls_leave_room(query, point, query->agent->radius)) {
        return NULL;
    }
    const uint32_t index = cubbyi_add_site(chart, point, kind);
    cubbyi_add_member(chart, room, index);
    // Rounding may put a point that is on an edge to either side of the portal.
    const uint32_t count = cubbyi_find_rooms(query, point, cell, plane_passing_flag(&query->search));
    for (uint32_t i = 0; i < count; i++) {
        cubbyi_add_start(chart, index, query->places[i]);
    }
    return &chart->sites[index];
}

static void vertices_add_arc(plane_query *query, uint32_t room, const vertices_arc *arc)
{
    const pair2 step = {VERTICES_COSINE, VERTICES_SINE};
    pair2 normal = arc->first;
    bool is_last = false;
    for (int i = 1; !is_last; i++) {
        is_last = pair_dot(normal, arc->last) > step.x - 1e-6 || i == VERTICES_HALF_TURN;
        const pair2 next = is_last ? arc->last : pair_turn(normal, step);
        const double amount = query->clearance / (1 + pair_dot(normal, next));
        const cubby_vec2 point = pair_move(arc->centre, pair_step(normal, next, 1), amount);
        plane_site *site = vertices_add_place(query, room, point, arc->kind);
        if (site != NULL) {
            site->sides[0] = pair_to(pair_scale(pair_left(normal), -1));
            site->sides[1] = pair_to(pair_left(next));
            site->row = arc->row;
            site->row_distance = query->reach;
        }
        normal = next;
    }
}

// Whether another one-way edge goes straight on from an end of this one.
static bool vertices_is_seam(const plane_query *query, const plane_wall *wall, bool is_end)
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

// A one-way edge stops a body only from the front, so its polygons end one step past each side. An end does not stop
// a body that comes from the side, so there is also a site just in front of it, level with the polygon's second vertex.
static void vertices_add_one_way(plane_query *query, uint32_t room, const plane_wall *wall)
{
    const pair2 front = pair_left(pair_unit(pair_between(wall->from, wall->to)));
    for (uint32_t is_end = 0; is_end < 2; is_end++) {
        if (!vertices_is_seam(query, wall, is_end)) {
            const pair2 past = pair_turn(front, pair_of(-VERTICES_SINE, is_end ? -VERTICES_COSINE : VERTICES_COSINE));
            const vertices_arc arc = {is_end ? wall->to : wall->from, CUBBY_NONE, is_end ? past : front,
                                      is_end ? front : past, PLANE_SITE_FREE};
            vertices_add_arc(query, room, &arc);
            vertices_add_place(query, room, pair_move(arc.centre, front, 0.85 * query->clearance), PLANE_SITE_FREE);
        }
    }
}

void cubbyi_add_polygon_sites(plane_query *query, uint32_t room)
{
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *wall = &query->walls[i];
        if (wall->is_one_way) {
            vertices_add_one_way(query, room, wall);
        } else if (wall->cell != CUBBY_NONE) {
            // Every corner is the start of one wall.
            const corner2 start = {wall->cell, wall->edge};
            const plane_site *centre = &query->search.chart.sites[cubbyi_need_vertex_site(query, start)];
            const cubby_vec2 *sides = centre->sides;
            const vertices_arc arc = {centre->point, centre->row, pair_left(pair_from(sides[0])),
                                      pair_scale(pair_left(pair_from(sides[1])), -1), PLANE_SITE_CORNER};
            if (sides[0].x != 0 || sides[0].y != 0) {
                vertices_add_arc(query, room, &arc);
            }
        }
    }
}
