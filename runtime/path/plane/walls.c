#include "runtime/path/plane/walls.h"

plane_edge cubbyi_classify_edge(const plane_query *query, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = query->level;
    const uint32_t exit = level_cells2(level)[cell].exits[edge];
    if (blob_exit2_crossing(exit) < BLOB_CROSSING_OUT) {
        return cell2_edge_blocks(level, cell, edge, &query->agent->filter) ? PLANE_WALL : PLANE_OPEN;
    }
    if (exit == BLOB_NONE || cell2_is_outside(level, blob_exit2_cell(exit))) {
        return PLANE_WALL;
    }
    const query_blocker blocker = cubbyi_find_edge_blocker2(level, cell, edge, &query->agent->filter);
    if (!blocker.blocks) {
        return PLANE_OPEN;
    }
    return blocker.one_way ? PLANE_ONE_WAY : PLANE_WALL;
}

uint32_t cubbyi_find_passings(const plane_query *query, uint32_t cell, uint32_t edge)
{
    const plane_edge leaving = cubbyi_classify_edge(query, cell, edge);
    if (leaving == PLANE_WALL) {
        return 0;
    }
    if (!query->meets_one_way) {
        return PLANE_PORTAL_FORWARD | PLANE_PORTAL_BACKWARD;
    }
    // A one-way edge must be looked up, and most cells have no such edge.
    const uint32_t beyond = plane_neighbour(query->level, cell, edge);
    uint32_t looks_back = 0;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        looks_back |= level_cells2(query->level)[beyond].exits[i] ==
                      ((uint32_t)BLOB_CROSSING_LOOK_UP << BLOB_EXIT2_CELL_BITS | cell);
    }
    const plane_edge entering =
        looks_back != 0 ? cubbyi_classify_edge(query, beyond, cell2_twin_edge(query->level, cell, edge)) : PLANE_OPEN;
    return (leaving == PLANE_OPEN ? (uint32_t)PLANE_PORTAL_FORWARD : 0) |
           (entering == PLANE_OPEN ? (uint32_t)PLANE_PORTAL_BACKWARD : 0);
}

uint32_t cubbyi_flood_leg(const plane_query *query, const plane_flood *given)
{
    const cubby_shape2 disc = {(float)given->radius, {0, 0}};
    const shape_query shape = shape_query2(query->level, &given->path, disc, &query->filter, query->scratch);
    cell_flood flood;
    cubbyi_begin_flood(&flood, &shape, FLOOD_MEET_EDGES, given->meet, given->state);
    flood.enter = given->enter;
    cubbyi_spread_flood2(&flood);
    cubbyi_end_flood(&flood);
    return flood.end_cell;
}

typedef struct walls_gathering {
    plane_query *query;
    uint32_t side_count; // of a convex outline; a wall that is wholly beyond one side is left out
    pair2 normals[BLOB_CELL2_EDGES];
    double limits[BLOB_CELL2_EDGES];
} walls_gathering;

static void walls_keep(const walls_gathering *gathering, plane_wall wall)
{
    plane_query *query = gathering->query;
    int is_apart = 0;
    for (uint32_t i = 0; i < gathering->side_count; i++) {
        is_apart |= (int)(pair_dot(gathering->normals[i], pair_from(wall.from)) < gathering->limits[i]) &
                    (int)(pair_dot(gathering->normals[i], pair_from(wall.to)) < gathering->limits[i]);
    }
    if (!is_apart && query->wall_count < query->wall_capacity) {
        query->walls[query->wall_count++] = wall;
    }
}

static bool walls_meet_to_gather(cell_flood *flood, const flood_face *face)
{
    const cubby_level *level = flood->query->level;
    const blob_cell2 *cell = &level_cells2(level)[face->cell];
    if (blob_exit2_crossing(cell->exits[face->edge]) >= BLOB_CROSSING_OUT &&
        cell2_is_outside(level, blob_exit2_cell(cell->exits[face->edge]))) {
        return false;
    }
    if (face->blocker.blocks) {
        const plane_wall wall = {cell2_vertex(cell, face->edge), cell2_vertex(cell, face->edge + 1), face->cell,
                                 (uint16_t)face->edge, face->blocker.one_way};
        walls_keep((const walls_gathering *)flood->state, wall);
    }
    return plane_flood_goes_on(face);
}

static void walls_gather(walls_gathering *gathering, cubby_ray2 path, double radius)
{
    const float *low = level_level(gathering->query->level)->minimum;
    const float *high = level_level(gathering->query->level)->maximum;
    const cubby_vec2 corners[4] = {{low[0], low[1]}, {high[0], low[1]}, {high[0], high[1]}, {low[0], high[1]}};
    const double gaps[4] = {
        (double)path_least(path.from.y, path.to.y) - low[1], (double)high[0] - path_most(path.from.x, path.to.x),
        (double)high[1] - path_most(path.from.y, path.to.y), (double)path_least(path.from.x, path.to.x) - low[0]};
    for (uint32_t i = 0; i < 4; i++) {
        if (gaps[i] < radius) {
            const plane_wall border = {corners[i], corners[(i + 1) % 4], CUBBY_NONE, 0, false};
            walls_keep(gathering, border);
        }
    }
    const plane_flood flood = {path, radius, walls_meet_to_gather, NULL, gathering};
    cubbyi_flood_leg(gathering->query, &flood);
}

static cubby_vec2 walls_find_farthest(const blob_cell2 *cell, cubby_vec2 from)
{
    cubby_vec2 farthest = from;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        const pair2 way = pair_between(from, cell2_vertex(cell, i));
        const pair2 best = pair_between(from, farthest);
        farthest = pair_dot(way, way) > pair_dot(best, best) ? cell2_vertex(cell, i) : farthest;
    }
    return farthest;
}

// The flood covers a capsule that lies along the cell.
void cubbyi_gather_walls_round_cell(plane_query *query, uint32_t cell)
{
    query->wall_count = 0;
    if (query->agent->radius == 0) {
        return;
    }
    const blob_cell2 *record = &level_cells2(query->level)[cell];
    const double reach = 1.01 * query->reach + 2 * query->agent->slop;
    const cubby_vec2 from = walls_find_farthest(record, cell2_vertex(record, 0));
    const cubby_ray2 axis = {from, walls_find_farthest(record, from), cell};
    walls_gathering gathering;
    gathering.query = query;
    gathering.side_count = cell2_style(query->level, cell)->vertex_count;
    double square = 0;
    for (uint32_t i = 0; i < gathering.side_count; i++) {
        const cubby_vec2 vertex = cell2_vertex(record, i);
        const pair2 way = pair_to_segment(vertex, axis.from, axis.to);
        square = path_clamp(pair_dot(way, way), square, DBL_MAX);
        gathering.normals[i] = pair_left(pair_unit(pair_between(vertex, cell2_vertex(record, i + 1))));
        gathering.limits[i] = pair_dot(gathering.normals[i], pair_from(vertex)) - reach;
    }
    walls_gather(&gathering, axis, sqrt(square) + reach);
}

void cubbyi_gather_walls_round_leg(plane_query *query, cubby_ray2 leg, double radius)
{
    walls_gathering gathering;
    gathering.query = query;
    gathering.side_count = 0;
    query->wall_count = 0;
    if (radius > 0) {
        walls_gather(&gathering, leg, radius);
    }
}

bool cubbyi_walls_leave_room(const plane_query *query, cubby_vec2 point, double radius)
{
    for (uint32_t i = 0; i < query->wall_count && radius > 0; i++) {
        const plane_wall *wall = &query->walls[i];
        if (!wall->is_one_way && pair_is_near_segment(point, wall->from, wall->to, radius)) {
            return false;
        }
    }
    return true;
}

static void walls_remove_span(plane_spans *spans, double start, double end)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < spans->count; i++) {
        if (spans->starts[i] < start && end < spans->ends[i] && spans->count < PLANE_MOST_SPANS) {
            for (uint32_t k = spans->count++; k > i; k--) {
                spans->starts[k] = spans->starts[k - 1];
                spans->ends[k] = spans->ends[k - 1];
            }
            spans->ends[i] = start;
            spans->starts[i + 1] = end;
            return;
        }
        double low = spans->starts[i];
        double high = spans->ends[i];
        if (start <= low) {
            low = end > low ? end : low;
        } else if (start < high) {
            high = start;
        }
        if (low <= high) {
            spans->starts[count] = low;
            spans->ends[count++] = high;
        }
    }
    spans->count = count;
}

static void walls_widen(double range[2], double value)
{
    range[0] = value < range[0] ? value : range[0];
    range[1] = value > range[1] ? value : range[1];
}

// Where the x axis is within `radius` of the segment from `a` to `b`.
static void walls_shadow(pair2 a, pair2 b, double radius, double range[2])
{
    const pair2 normal = pair_left(pair_unit(pair_step(b, a, -1)));
    for (int i = 0; i < 2; i++) {
        const pair2 end = i == 0 ? a : b;
        if (fabs(end.y) < radius) {
            const double half = sqrt(radius * radius - end.y * end.y);
            walls_widen(range, end.x - half);
            walls_widen(range, end.x + half);
        }
        const double shift = i == 0 ? radius : -radius;
        const double first = a.y + normal.y * shift;
        const double second = b.y + normal.y * shift;
        if ((first > 0) != (second > 0)) {
            walls_widen(range, a.x + normal.x * shift + (b.x - a.x) * first / (first - second));
        }
    }
}

void cubbyi_cut_spans(const plane_query *query, cubby_vec2 from, cubby_vec2 to, double radius, plane_spans *spans)
{
    const pair2 axis = pair_unit(pair_between(from, to));
    const double length = pair_dot(axis, pair_between(from, to));
    for (uint32_t i = 0; i < query->wall_count && spans->count > 0 && radius > 0; i++) {
        const plane_wall *wall = &query->walls[i];
        const pair2 first = pair_between(from, wall->from);
        const pair2 second = pair_between(from, wall->to);
        const pair2 a = {pair_dot(axis, first), pair_cross(axis, first)};
        const pair2 b = {pair_dot(axis, second), pair_cross(axis, second)};
        if (wall->is_one_way || (a.y >= radius && b.y >= radius) || (a.y <= -radius && b.y <= -radius) ||
            (a.x <= -radius && b.x <= -radius) || (a.x >= length + radius && b.x >= length + radius)) {
            continue;
        }
        double range[2] = {DBL_MAX, -DBL_MAX};
        walls_shadow(a, b, radius, range);
        if (range[0] < range[1]) {
            walls_remove_span(spans, range[0] / length, range[1] / length);
        }
    }
}
