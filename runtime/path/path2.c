// The 2D queries: paths from either planner, and reachability.
#include "runtime/path/plane.h"

#include "cubby/ray.h"

// A trip whose ends have been admitted. A cell is CUBBY_NONE where the agent does not fit.
typedef struct path2_trip {
    path_agent agent;
    path_search search;
    uint32_t from_cell;
    uint32_t to_cell;
} path2_trip;

static cubby_status path2_begin(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                                const cubby_path_options *options, path2_trip *state)
{
    const cubby_status status = cubbyi_begin_search(level, 2, planner, options, &state->agent, &state->search);
    if (status != CUBBY_OK) {
        return status;
    }
    if (!plane_is_finite(trip->from) || !plane_is_finite(trip->to)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    state->from_cell = cubbyi_admit2(&state->search, trip->from, trip->from_cell);
    state->to_cell = cubbyi_admit2(&state->search, trip->to, trip->to_cell);
    return CUBBY_OK;
}

// The last node before the goal, or CUBBY_NONE.
static uint32_t path2_search(path2_trip *state, const cubby_trip2 *trip)
{
    cubbyi_aim_search2(&state->search, trip->to, state->to_cell);
    cubbyi_start_search2(&state->search, trip->from, state->from_cell);
    const uint32_t goal = cubbyi_run_search2(&state->search);
    return goal == CUBBY_NONE ? CUBBY_NONE : state->search.nodes[goal].parent;
}

// Searches everything that can be reached, and goes to the point of it that is nearest to the goal.
static void path2_go_near(path_search *search, const cubby_trip2 *trip, uint32_t from_cell, path_output *output)
{
    cubbyi_forget_goal(search);
    cubbyi_start_search2(search, trip->from, from_cell);
    cubbyi_run_search2(search);
    // The heap is empty now. It orders the nodes by how near their cells come, so that most are never tried.
    for (uint32_t index = 0; index < search->node_count; index++) {
        cubbyi_reopen_node(search, index, cubbyi_distance_to_cell2(search->level, search->nodes[index].cell, trip->to));
    }
    const plane_vector way = plane_between(trip->from, trip->to);
    cubby_spot2 best = {trip->from, from_cell, (float)path_clamp(sqrt(pair_dot(way, way)), 0, FLT_MAX), .found = true};
    for (uint32_t index = cubbyi_close_node(search); index != CUBBY_NONE; index = cubbyi_close_node(search)) {
        const path_node *node = &search->nodes[index];
        const cubby_vec2 anchor = plane_anchor(node);
        if (node->key < best.distance) {
            const bool is_roomy = plane_is_roomy(search, node->cell);
            cubbyi_nearest_in_cell2(search, node->cell, trip->to, is_roomy ? NULL : &anchor, &best);
        }
    }
    cubbyi_forget_goal(search);
    cubbyi_aim_search2(search, best.point, best.cell);
    cubbyi_start_search2(search, trip->from, from_cell);
    const uint32_t goal = cubbyi_run_search2(search);
    if (goal != CUBBY_NONE) {
        cubbyi_pull_string2(search, search, search->nodes[goal].parent, best.point, output);
    }
}

cubby_path cubby_find_path2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                            const cubby_path_options *options, cubby_path_point2 *points, size_t capacity)
{
    path2_trip state;
    cubby_path path = {.cell = CUBBY_NONE, .status = (uint8_t)path2_begin(level, planner, trip, options, &state)};
    if (path.status != CUBBY_OK) {
        return path;
    }
    path_search *search = &state.search;
    path_output output = {.points = points, .capacity = points != NULL ? capacity : 0};
    path.start_blocked = state.from_cell == CUBBY_NONE;
    path.goal_blocked = state.to_cell == CUBBY_NONE;
    if (!path.start_blocked && !path.goal_blocked &&
        cubbyi_judge_trip(search, state.from_cell, state.to_cell) != PATH_CUT_OFF) {
        const cubby_trip2 admitted = {trip->from, trip->to, state.from_cell, state.to_cell};
        path.exact = cubbyi_try_exact_planner(search, &admitted, &output);
        const uint32_t last = path.exact ? CUBBY_NONE : path2_search(&state, trip);
        if (last != CUBBY_NONE) {
            cubbyi_pull_string2(search, search, last, trip->to, &output);
        }
        path.found = output.count > 0;
    }
    if (!path.found && !path.start_blocked && (state.agent.flags & CUBBY_PATH_PARTIAL) != 0) {
        path2_go_near(search, trip, state.from_cell, &output);
        path.partial = output.count > 0;
        path.exact = false;
    }
    cubbyi_finish_path(search, &output, &path);
    return path;
}

bool cubby_is_reachable2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                         const cubby_path_options *options)
{
    path2_trip state;
    if (path2_begin(level, planner, trip, options, &state) != CUBBY_OK || state.from_cell == CUBBY_NONE ||
        state.to_cell == CUBBY_NONE) {
        return false;
    }
    const path_verdict verdict = cubbyi_judge_trip(&state.search, state.from_cell, state.to_cell);
    return verdict == PATH_UNKNOWN ? path2_search(&state, trip) != CUBBY_NONE : verdict == PATH_CONNECTED;
}
