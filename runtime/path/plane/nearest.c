#include "runtime/path/plane/nearest.h"

enum {
    NEAREST_TANGENTS = 24,
};

// A look for the best point of one cell.
typedef struct nearest_quest {
    plane_query *query;
    uint32_t cell;
    plane_nearest *nearest;
} nearest_quest;

uint32_t cubbyi_find_free_cell_at(const plane_query *query, cubby_vec2 point, uint32_t cell)
{
    const blob_cell2 *cells = level_cells2(query->level);
    const uint32_t stamp = ++query->memory->visit_stamp;
    uint32_t count = 0;
    query->places[count++] = cell;
    query->visits[cell] = stamp;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t here = query->places[i];
        if (plane_cell_is_free(query, here)) {
            return here;
        }
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
            const uint32_t next = blob_exit2_cell(cells[here].exits[edge]);
            if (cells[here].exits[edge] != BLOB_NONE && query->visits[next] != stamp &&
                cubbyi_cell2_holds(&cells[next], point)) {
                query->visits[next] = stamp;
                query->places[count++] = next;
            }
        }
    }
    return CUBBY_NONE;
}

uint32_t cubbyi_admit_point(plane_query *query, cubby_vec2 point, uint32_t hint)
{
    const location2 location = cubbyi_locate2(query->level, point, hint);
    uint32_t cell = location.cell;
    if (cell != CUBBY_NONE && cell != hint && !location.is_clear) {
        bool is_on_platform = false;
        cell = cubbyi_choose_footing2(query->level, cell, point, &query->agent->filter, &is_on_platform);
    }
    if (cell != CUBBY_NONE && !plane_cell_is_free(query, cell)) {
        cell = location.is_clear ? CUBBY_NONE : cubbyi_find_free_cell_at(query, point, cell);
    }
    if (cell == CUBBY_NONE || query->agent->radius == 0) {
        return cell;
    }
    cubbyi_gather_walls_round_leg(query, (cubby_ray2){point, point, cell}, query->agent->radius);
    if (cubbyi_walls_leave_room(query, point, query->agent->radius)) {
        return cell;
    }
    const float touching = path_most(query->agent->radius - query->agent->slop, 0);
    if (!cubbyi_walls_leave_room(query, point, touching)) {
        return CUBBY_NONE;
    }
    query->leg_radius = touching;
    return cell;
}

static float nearest_distance_to_cell(const cubby_level *level, uint32_t cell, cubby_vec2 point)
{
    const blob_cell2 *record = &level_cells2(level)[cell];
    double least = DBL_MAX;
    bool is_inside = true;
    for (uint32_t edge = 0; edge < cell2_style(level, cell)->vertex_count; edge++) {
        const cubby_vec2 from = cell2_vertex(record, edge);
        const cubby_vec2 to = cell2_vertex(record, edge + 1);
        const pair2 way = pair_to_segment(point, from, to);
        least = path_clamp(pair_dot(way, way), 0, least);
        is_inside &= pair_side(from, to, point) >= 0;
    }
    return is_inside ? 0 : (float)path_clamp(sqrt(least), 0, FLT_MAX);
}

static void nearest_offer(const nearest_quest *quest, cubby_vec2 point)
{
    plane_nearest *nearest = quest->nearest;
    cubby_spot2 *best = &nearest->spot;
    const float distance = (float)path_clamp(pair_distance(point, nearest->target), 0, FLT_MAX);
    if ((distance < best->distance || (distance == best->distance && !best->found)) &&
        (nearest->accepts == NULL || nearest->accepts(quest->query, &point, quest->cell))) {
        best->point = point;
        best->cell = quest->cell;
        best->distance = distance;
        best->found = true;
    }
}

// Narrows the first span to the part of a segment that is in a cell.
static void nearest_clip(const blob_cell2 *cell, cubby_vec2 from, cubby_vec2 to, plane_spans *spans)
{
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        const double first = pair_side(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), from);
        const double second = pair_side(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), to);
        if (first < 0 && second < 0) {
            spans->count = 0;
        } else if (first < 0) {
            spans->starts[0] = path_clamp(first / (first - second), spans->starts[0], 1);
        } else if (second < 0) {
            spans->ends[0] = path_clamp(first / (first - second), 0, spans->ends[0]);
        }
    }
    spans->count = spans->starts[0] <= spans->ends[0] ? spans->count : 0;
}

static void nearest_try_segment(const nearest_quest *quest, cubby_vec2 from, cubby_vec2 to)
{
    const plane_query *query = quest->query;
    const cubby_vec2 target = quest->nearest->target;
    const double limit = (double)quest->nearest->spot.distance + query->agent->slop;
    if (same_point2(from, to) || !pair_is_within(pair_to_segment(target, from, to), limit)) {
        return;
    }
    const blob_cell2 *cell = &level_cells2(query->level)[quest->cell];
    plane_spans spans;
    plane_begin_spans(&spans);
    nearest_clip(cell, from, to, &spans);
    cubbyi_cut_spans(query, from, to, query->reach, &spans);
    const pair2 along = pair_between(from, to);
    const double foot = pair_dot(pair_between(from, target), along) / pair_dot(along, along);
    for (uint32_t i = 0; i < spans.count; i++) {
        const cubby_vec2 point = pair_move(from, along, path_clamp(foot, spans.starts[i], spans.ends[i]));
        nearest_offer(quest, cubbyi_settle_in_cell2(cell, point));
    }
}

// The answer lies on the outline of the walls grown by the radius: beside a wall, or on a polygon round its start.
static void nearest_try_wall(const nearest_quest *quest, const plane_wall *wall)
{
    const double radius = quest->query->reach * 1.0001F + quest->query->agent->slop;
    const pair2 normal = pair_left(pair_unit(pair_between(wall->from, wall->to)));
    nearest_try_segment(quest, pair_move(wall->from, normal, radius), pair_move(wall->to, normal, radius));
    const pair2 to_target = pair_between(wall->from, quest->nearest->target);
    if (!pair_is_within(to_target, quest->nearest->spot.distance + 2 * radius)) {
        return;
    }
    pair2 outward = pair_unit(to_target);
    for (int i = 0; i < NEAREST_TANGENTS; i++) {
        const cubby_vec2 touch = pair_move(wall->from, outward, radius);
        const pair2 along = pair_left(outward);
        nearest_try_segment(quest, pair_move(touch, along, -0.14 * radius), pair_move(touch, along, 0.14 * radius));
        outward = pair_turn(outward, pair_of(0.9659258262890683, 0.25881904510252074)); // a 24th of a circle
    }
}

static void nearest_try_cell(plane_query *query, uint32_t cell, plane_nearest *nearest)
{
    const nearest_quest quest = {query, cell, nearest};
    const blob_cell2 *record = &level_cells2(query->level)[cell];
    // A link's end must lie outside the polygons round corners, since paths from afar keep to those.
    const float radius = nearest->keeps_to_open_edges ? query->reach : query->agent->radius - query->agent->slop;
    cubbyi_gather_walls_round_cell(query, cell);
    if (cubbyi_cell2_holds(record, nearest->target) && cubbyi_walls_leave_room(query, nearest->target, radius)) {
        nearest_offer(&quest, nearest->target);
    }
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        nearest_try_segment(&quest, cell2_vertex(record, edge), cell2_vertex(record, edge + 1));
    }
    for (uint32_t i = 0; i < query->wall_count; i++) {
        nearest_try_wall(&quest, &query->walls[i]);
    }
}

uint32_t cubbyi_locate_in_extent(const cubby_level *level, cubby_vec2 point, uint32_t hint)
{
    const blob_level *facts = level_level(level);
    const cubby_vec2 inside = {(float)path_clamp(point.x, facts->minimum[0], facts->maximum[0]),
                               (float)path_clamp(point.y, facts->minimum[1], facts->maximum[1])};
    return cubby_locate2(level, inside, hint);
}

static bool nearest_may_cross(const plane_query *query, const plane_nearest *nearest, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = query->level;
    if (level_cells2(level)[cell].exits[edge] == BLOB_NONE) {
        return false;
    }
    if (nearest->keeps_to_open_edges) {
        return cubbyi_classify_edge(query, cell, edge) != PLANE_WALL;
    }
    return cell2_is_outside(level, cell) || !cell2_is_outside(level, plane_neighbour(level, cell, edge));
}

void cubbyi_find_nearest_free(plane_query *query, uint32_t cell, plane_nearest *nearest)
{
    const uint32_t stamp = ++query->memory->visit_stamp;
    path_heap heap = {query->queue, 0};
    path_heap_push(&heap, 0, cell);
    query->queued[cell] = stamp;
    while (heap.count > 0 && heap.entries[0].key <= nearest->spot.distance &&
           !(nearest->spot.found && nearest->spot.distance == 0)) {
        const uint32_t here = path_heap_pop(&heap).item;
        if (plane_cell_is_free(query, here) && (nearest->accepts == NULL || nearest->accepts(query, NULL, here))) {
            nearest_try_cell(query, here, nearest);
        }
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
            const uint32_t next = plane_neighbour(query->level, here, edge);
            if (nearest_may_cross(query, nearest, here, edge) && query->queued[next] != stamp) {
                query->queued[next] = stamp;
                path_heap_push(&heap, nearest_distance_to_cell(query->level, next, nearest->target), next);
            }
        }
    }
}
