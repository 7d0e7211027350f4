// 2D fields: one search from a goal, which then gives any agent its next point.
#include "runtime/path/plane.h"

#include "cubby/ray.h"

enum {
    FIELD2_LOOK_AHEAD = 4,
};

cubby_field *cubby_build_field2(const cubby_level *level, cubby_planner *planner, cubby_vec2 goal, uint32_t cell,
                                const cubby_path_options *options, void *memory, size_t size)
{
    path_agent agent = {0};
    path_search search;
    if (cubbyi_begin_search(level, 2, planner, options, &agent, &search) != CUBBY_OK || !plane_is_finite(goal)) {
        return NULL;
    }
    cell = cubbyi_admit2(&search, goal, cell);
    cubby_field *field = cell == CUBBY_NONE ? NULL : cubbyi_begin_field(&search, memory, size);
    if (field != NULL) {
        cubbyi_start_search2(&search, goal, cell);
        cubbyi_run_search2(&search);
        field->node_count = search.node_count;
    }
    return field;
}

// The node of a field by which a point gets to the goal most cheaply, or CUBBY_NONE.
static uint32_t field2_best_node(path_search *stored, cubby_vec2 point, uint32_t cell, float *least)
{
    const bool is_roomy = plane_is_roomy(stored, cell);
    if (!is_roomy) {
        cubbyi_gather_around2(stored, cell, 2 * stored->agent->least_gap);
    }
    uint32_t best = CUBBY_NONE;
    for (uint32_t index = path_first_node(stored, cell); index != CUBBY_NONE; index = stored->nodes[index].sibling) {
        const path_node *node = &stored->nodes[index];
        const float cost = node->cost + plane_cell_cost(stored, cell) * plane_view_distance(&node->view, point);
        // Of equals the earliest wins, which is the last in the list.
        if ((best == CUBBY_NONE || cost <= *least) &&
            (is_roomy || !cubbyi_is_choked2(stored, plane_anchor(node), point))) {
            best = index;
            *least = cost;
        }
    }
    return best;
}

// The first points of the way that a field gives, from the one that an agent should head for.
typedef struct field2_way {
    cubby_path_point2 points[FIELD2_LOOK_AHEAD];
    uint32_t next;
    uint32_t count; // 0 if there is no way
    uint32_t cell;  // that the first leg leads into
    float cost;
} field2_way;

static field2_way field2_find_way(path_search *search, path_search *stored, cubby_vec2 point, uint32_t cell)
{
    field2_way way = {.count = 0};
    cell = cubbyi_admit2(search, point, cell);
    const uint32_t best = cell == CUBBY_NONE ? CUBBY_NONE : field2_best_node(stored, point, cell, &way.cost);
    if (best == CUBBY_NONE) {
        return way;
    }
    path_output output = {.points = way.points, .capacity = FIELD2_LOOK_AHEAD};
    cubbyi_pull_string2(search, stored, best, point, &output);
    way.count = output.count < FIELD2_LOOK_AHEAD ? output.count : FIELD2_LOOK_AHEAD;
    way.cell = output.first_leg_cell;
    // An agent that stands at a corner, give or take rounding, is sent on to the next.
    const float arrived = search->agent->radius > 0 ? 0.002F * search->agent->radius + 4 * search->agent->slop : 0;
    while (way.next + 1 < way.count && way.points[way.next].link == CUBBY_NONE &&
           pair_distance(way.points[way.next].position, point) <= arrived) {
        way.next++;
    }
    return way;
}

// Whether a body can go straight between two points where it fits.
static bool field2_is_clear(path_search *search, cubby_vec2 from, cubby_vec2 to, uint32_t cell)
{
    const path_agent *agent = search->agent;
    const cubby_filter filter = path_filter(agent);
    cell = cubbyi_admit2(search, from, cell);
    bool is_clear = cell != CUBBY_NONE && cubby_line_of_sight2(search->level, &(cubby_ray2){from, to, cell}, &filter);
    if (is_clear) {
        cubbyi_gather_along2(search, cell, from, to, agent->keep);
    }
    for (uint32_t i = 0; i < search->wall_count && is_clear; i++) {
        is_clear = !search->walls[i].is_platform &&
                   !plane_is_within(plane_to_segment(search->walls[i].from, from, to), agent->keep - agent->slop);
    }
    return is_clear;
}

// A body's way round a corner may stray into a cell from which the field leads back to where it has just been. So if
// the way on from the next point turns back, the body goes straight to the farthest point of that way that it can.
static void field2_skip_hairpin(path_search *search, path_search *stored, cubby_vec2 point, uint32_t cell,
                                cubby_spot2 *spot)
{
    const field2_way way = field2_find_way(search, stored, spot->point, spot->cell);
    if (pair_dot(plane_between(point, spot->point), plane_between(spot->point, way.points[way.next].position)) >= 0) {
        return;
    }
    for (uint32_t i = way.next; i < way.count && spot->link == CUBBY_NONE; i++) {
        const cubby_path_point2 *ahead = &way.points[i];
        if (!plane_same(ahead->position, point) && field2_is_clear(search, point, ahead->position, cell)) {
            spot->point = ahead->position;
            spot->link = ahead->link;
            spot->cell = cubby_locate2(search->level, spot->point, spot->cell);
        } else if (ahead->link != CUBBY_NONE) {
            return;
        }
    }
}

cubby_spot2 cubby_follow_field2(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                cubby_vec2 point, uint32_t cell)
{
    path_agent unused;
    path_search search;
    path_search stored;
    cubby_spot2 spot = {point, CUBBY_NONE, 0, CUBBY_NONE, .found = false};
    spot.status = (uint8_t)cubbyi_begin_search(level, 2, planner, NULL, &unused, &search);
    if (spot.status == CUBBY_OK && !(plane_is_finite(point) && cubbyi_open_field(field, &search, &stored))) {
        spot.status = CUBBY_ERROR_ARGUMENT;
    }
    if (spot.status != CUBBY_OK) {
        return spot;
    }
    const field2_way way = field2_find_way(&search, &stored, point, cell);
    if (way.count == 0) {
        return spot;
    }
    const cubby_path_point2 *next = &way.points[way.next];
    spot = (cubby_spot2){next->position, cubby_locate2(level, next->position, way.cell), way.cost, next->link,
                         .found = true};
    if (search.agent->radius > 0 && spot.link == CUBBY_NONE) {
        field2_skip_hairpin(&search, &stored, point, cell, &spot);
    }
    return spot;
}
