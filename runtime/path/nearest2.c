// Where a body fits in 2D: at a point, or as near to it as can be.
#include "runtime/path/plane.h"

#include "cubby/ray.h"

enum {
    NEAREST_TANGENTS = 24,
};

// A look for the best point of one cell.
typedef struct nearest_quest {
    const path_search *search;
    uint32_t cell;
    cubby_vec2 target;
    const cubby_vec2 *anchor;
    cubby_spot2 *best;
} nearest_quest;

static bool nearest_is_free(const path_search *search, uint32_t cell)
{
    return !cell2_is_outside(search->level, cell) && !cell2_blocks(search->level, cell, &search->agent->filter);
}

// A point on a boundary is in several cells, and any free one will do.
static uint32_t nearest_free_cell_at(path_search *search, cubby_vec2 point, uint32_t cell)
{
    const blob_cell2 *cells = level_cells2(search->level);
    search->flood_count = 0;
    path_flood_to(search, cell);
    for (uint32_t i = 0; i < search->flood_count; i++) {
        const uint32_t here = search->flood_cells[i];
        if (nearest_is_free(search, here)) {
            return here;
        }
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
            const uint32_t link = cells[here].exits[edge];
            if (link != BLOB_NONE && cubbyi_cell2_holds(&cells[blob_exit2_cell(link)], point)) {
                path_flood_to(search, blob_exit2_cell(link));
            }
        }
    }
    return CUBBY_NONE;
}

uint32_t cubbyi_admit2(path_search *search, cubby_vec2 point, uint32_t cell)
{
    cell = cubby_locate2(search->level, point, cell);
    if (cell != CUBBY_NONE && !nearest_is_free(search, cell)) {
        cell = nearest_free_cell_at(search, point, cell);
    }
    if (cell == CUBBY_NONE || search->agent->radius == 0) {
        return cell;
    }
    cubbyi_gather_along2(search, cell, point, point, search->agent->radius);
    return cubbyi_fits2(search, point) ? cell : CUBBY_NONE;
}

float cubbyi_distance_to_cell2(const cubby_level *level, uint32_t cell, cubby_vec2 point)
{
    const blob_cell2 *record = &level_cells2(level)[cell];
    double least = DBL_MAX;
    bool is_inside = true;
    for (uint32_t edge = 0; edge < cell2_style(level, cell)->vertex_count; edge++) {
        const cubby_vec2 from = cell2_vertex(record, edge);
        const cubby_vec2 to = cell2_vertex(record, edge + 1);
        const plane_vector way = plane_to_segment(point, from, to);
        least = path_clamp(pair_dot(way, way), 0, least);
        is_inside &= plane_side(from, to, point) >= 0;
    }
    return is_inside ? 0 : (float)path_clamp(sqrt(least), 0, FLT_MAX);
}

static void nearest_offer(const nearest_quest *quest, cubby_vec2 point)
{
    const plane_vector way = plane_between(point, quest->target);
    const float distance = (float)path_clamp(sqrt(pair_dot(way, way)), 0, FLT_MAX);
    if ((distance < quest->best->distance || (distance == quest->best->distance && !quest->best->found)) &&
        (quest->anchor == NULL || !cubbyi_is_choked2(quest->search, *quest->anchor, point))) {
        *quest->best = (cubby_spot2){point, quest->cell, distance, CUBBY_NONE, .found = true};
    }
}

// Narrows the first span to the part of a segment that is in a cell.
static void nearest_clip(const blob_cell2 *cell, cubby_vec2 from, cubby_vec2 to, plane_spans *spans)
{
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        const double first = plane_side(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), from);
        const double second = plane_side(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), to);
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
    const plane_vector least = plane_to_segment(quest->target, from, to);
    if (plane_same(from, to) || !plane_is_within(least, (double)quest->best->distance + quest->search->agent->slop)) {
        return;
    }
    const blob_cell2 *cell = &level_cells2(quest->search->level)[quest->cell];
    plane_spans spans;
    spans.count = 1;
    spans.starts[0] = 0;
    spans.ends[0] = 1;
    nearest_clip(cell, from, to, &spans);
    cubbyi_cut_spans2(quest->search, from, to, (plane_vector){0, 0}, &spans);
    const plane_vector along = plane_between(from, to);
    const double foot = pair_dot(plane_between(from, quest->target), along) / pair_dot(along, along);
    for (uint32_t i = 0; i < spans.count; i++) {
        const cubby_vec2 point = plane_moved(from, along, path_clamp(foot, spans.starts[i], spans.ends[i]));
        nearest_offer(quest, cubbyi_settle_in_cell2(cell, point));
    }
}

// The answer lies on the outline of the walls grown by the radius: beside a wall, or on a polygon round its start.
static void nearest_try_wall(const nearest_quest *quest, const path_wall *wall)
{
    const double radius = quest->search->agent->least_gap * 1.0001F + quest->search->agent->slop;
    const plane_vector normal = plane_leftward(plane_unit(plane_between(wall->from, wall->to)));
    nearest_try_segment(quest, plane_moved(wall->from, normal, radius), plane_moved(wall->to, normal, radius));
    const plane_vector to_target = plane_between(wall->from, quest->target);
    if (!plane_is_within(to_target, quest->best->distance + 2 * radius)) {
        return;
    }
    const plane_vector turn = {0.9659258262890683, 0.25881904510252074}; // a 24th of a circle
    plane_vector outward = plane_unit(to_target);
    for (int i = 0; i < NEAREST_TANGENTS; i++) {
        const cubby_vec2 touch = plane_moved(wall->from, outward, radius);
        const plane_vector along = plane_leftward(outward);
        nearest_try_segment(quest, plane_moved(touch, along, -0.14 * radius), plane_moved(touch, along, 0.14 * radius));
        outward = (plane_vector){outward.x * turn.x - outward.y * turn.y, outward.x * turn.y + outward.y * turn.x};
    }
}

void cubbyi_nearest_in_cell2(path_search *search, uint32_t cell, cubby_vec2 target, const cubby_vec2 *anchor,
                             cubby_spot2 *best)
{
    const nearest_quest quest = {search, cell, target, anchor, best};
    const blob_cell2 *record = &level_cells2(search->level)[cell];
    search->wall_count = 0;
    if (search->agent->radius > 0) {
        cubbyi_gather_around2(search, cell, 2 * search->agent->least_gap);
    }
    if (cubbyi_cell2_holds(record, target) && cubbyi_fits2(search, target)) {
        nearest_offer(&quest, target);
    }
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        nearest_try_segment(&quest, cell2_vertex(record, edge), cell2_vertex(record, edge + 1));
    }
    for (uint32_t i = 0; i < search->wall_count; i++) {
        nearest_try_wall(&quest, &search->walls[i]);
    }
}

static void nearest_visit(path_search *search, uint32_t cell, cubby_vec2 point)
{
    if (path_first_node(search, cell) == CUBBY_NONE) {
        const path_node node = {.key = cubbyi_distance_to_cell2(search->level, cell, point), .cell = cell};
        cubbyi_open_node(search, &node, CUBBY_NONE);
    }
}

cubby_spot2 cubby_nearest_free2(const cubby_level *level, cubby_planner *planner, cubby_vec2 point, uint32_t cell,
                                float reach, const cubby_path_options *options)
{
    path_agent agent;
    path_search search;
    const cubby_spot2 nothing = {point, CUBBY_NONE, 0, CUBBY_NONE, .found = false};
    cubby_spot2 best = nothing;
    best.status = (uint8_t)cubbyi_begin_search(level, 2, planner, options, &agent, &search);
    if (best.status == CUBBY_OK && !(path_is_finite(point.x) && path_is_finite(point.y) && reach >= 0)) {
        best.status = CUBBY_ERROR_ARGUMENT;
    }
    if (best.status != CUBBY_OK) {
        return best;
    }
    const blob_level *facts = level_level(level);
    const cubby_vec2 inside = {(float)path_clamp(point.x, facts->minimum[0], facts->maximum[0]),
                               (float)path_clamp(point.y, facts->minimum[1], facts->maximum[1])};
    cell = cubby_locate2(level, inside, cell);
    if (cell == CUBBY_NONE) {
        return best;
    }
    best.distance = reach > 0 ? reach : FLT_MAX;
    nearest_visit(&search, cell, point);
    for (uint32_t index = cubbyi_close_node(&search); index != CUBBY_NONE; index = cubbyi_close_node(&search)) {
        const uint32_t here = search.nodes[index].cell;
        if (search.nodes[index].key > best.distance || best.distance == 0) {
            break;
        }
        if (nearest_is_free(&search, here)) {
            cubbyi_nearest_in_cell2(&search, here, point, NULL, &best);
        }
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
            const uint32_t link = level_cells2(level)[here].exits[edge];
            if (link != BLOB_NONE &&
                (cell2_is_outside(level, here) || !cell2_is_outside(level, blob_exit2_cell(link)))) {
                nearest_visit(&search, blob_exit2_cell(link), point);
            }
        }
    }
    return best.found ? best : nothing;
}
