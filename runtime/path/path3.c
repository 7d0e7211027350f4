// The 3D queries: paths, reachability and fields.
#include "runtime/path/volume.h"

enum {
    PATH3_LOOK_AHEAD = 8,
    PATH3_RETREATS = 6,
};

// A trip whose ends have been admitted. A cell is CUBBY_NONE where the agent does not fit.
typedef struct path3_trip {
    path_agent agent;
    path_search search;
    path_place from;
    path_place to;
} path3_trip;

static cubby_status path3_begin(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                                const cubby_path_options *options, path3_trip *state)
{
    const cubby_status status = cubbyi_begin_search(level, 3, planner, options, &state->agent, &state->search);
    if (status != CUBBY_OK) {
        return status;
    }
    if (!triple_is_finite(triple_from3(trip->from)) || !triple_is_finite(triple_from3(trip->to))) {
        return CUBBY_ERROR_ARGUMENT;
    }
    state->from = cubbyi_admit3(&state->search, trip->from, trip->from_cell);
    state->to = cubbyi_admit3(&state->search, trip->to, trip->to_cell);
    return CUBBY_OK;
}

static uint32_t path3_search(path3_trip *state)
{
    cubbyi_aim_search3(&state->search, state->to);
    cubbyi_start_search3(&state->search, state->from);
    return cubbyi_run_search3(&state->search);
}

// Lists the bends from `last` back through its parents, until there are `wanted`. A link is marked on the earlier of
// its two bends in the direction of travel. Returns the count, which is 0 if they do not fit.
static uint32_t path3_lay_bends(path_search *found, const path_node *last, uint32_t wanted)
{
    path_bend *bends = found->corridor;
    uint32_t count = 0;
    for (const path_node *node = last; count < wanted; node = &found->nodes[node->parent]) {
        if (count + 2 + VOLUME_MOST_DETOUR > found->corridor_capacity) {
            found->overflowed = true;
            return 0;
        }
        const uint32_t side = node->kind == PATH_NODE_PORTAL ? node->door : CUBBY_NONE;
        bends[count++] = (path_bend){node->place, side, CUBBY_NONE};
        if (node->parent == CUBBY_NONE) {
            break;
        }
        if (node->kind == PATH_NODE_LINK) {
            bends[count++] = (path_bend){node->departure, CUBBY_NONE, CUBBY_NONE};
            bends[count - (found->is_backward ? 2 : 1)].link = level_link_ends(found->level)[node->door].link;
        }
        path_place places[VOLUME_MOST_DETOUR];
        const path_node *parent = &found->nodes[node->parent];
        for (uint32_t i = cubbyi_list_detour3(found, parent, bends[count - 1].place, side, node->detour, places); i > 0;
             i--) {
            bends[count++] = (path_bend){places[i - 1], CUBBY_NONE, CUBBY_NONE};
        }
    }
    return count;
}

static void path3_write(path_search *search, const path_node *last, path_output *output)
{
    path_bend *bends = search->corridor;
    uint32_t count = path3_lay_bends(search, last, UINT32_MAX);
    for (uint32_t i = 0; i < count / 2; i++) {
        const path_bend early = bends[i];
        bends[i] = bends[count - 1 - i];
        bends[count - 1 - i] = early;
    }
    count = count > 0 ? cubbyi_straighten3(search, count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && bends[i - 1].link == CUBBY_NONE) {
            cubbyi_take_leg3(search, bends[i - 1].place, bends[i].place, output);
        }
        cubbyi_put_point(search->level, output, bends[i].place.point, bends[i].link, 1);
        output->cell = bends[i].place.cell;
    }
}

// Improves `best` with the place in a node's cell that is nearest to the target, or one on the way there.
static void path3_try_near(path_search *search, uint32_t index, triple target, path_node *best)
{
    const path_node *node = &search->nodes[index];
    path_node end = {.parent = index, .kind = PATH_NODE_GOAL};
    end.place = cubbyi_nearest_in_cell3(search, node->cell, target);
    triple point = volume_point(end.place);
    bool is_settled = cubbyi_settle3(search, &end.place, true);
    for (int retreat = 0; retreat <= PATH3_RETREATS; retreat++) {
        end.key = (float)path_clamp(triple_length(triple_subtract(volume_point(end.place), target)), 0, FLT_MAX);
        if (is_settled && end.key >= best->key) {
            return;
        }
        if (is_settled && cubbyi_cross_cell3(search, node, end.place, CUBBY_NONE, &end.detour) >= 0) {
            *best = end;
            return;
        }
        point = volume_mix(point, volume_point(node->place), 1.0 / (PATH3_RETREATS + 1 - retreat));
        is_settled = cubbyi_shift3(search, node->place, point, &end.place);
    }
}

// Searches everything that can be reached, and goes to the place in it that is nearest to the target.
static void path3_go_near(path_search *search, path_place from, triple target, path_output *output)
{
    cubbyi_forget_goal(search);
    cubbyi_start_search3(search, from);
    cubbyi_run_search3(search);
    path_node best = search->nodes[0];
    best.key = (float)path_clamp(triple_length(triple_subtract(volume_point(from), target)), 0, FLT_MAX);
    for (uint32_t index = 0; index < search->node_count; index++) {
        const double distance = cubbyi_distance_to_box3(search->level, search->nodes[index].cell, target);
        cubbyi_reopen_node(search, index, (float)path_clamp(distance, 0, FLT_MAX));
    }
    for (uint32_t index = cubbyi_close_node(search); index != CUBBY_NONE; index = cubbyi_close_node(search)) {
        if (search->nodes[index].key < best.key) {
            path3_try_near(search, index, target, &best);
        }
    }
    path3_write(search, &best, output);
}

cubby_path cubby_find_path3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                            const cubby_path_options *options, cubby_path_point3 *points, size_t capacity)
{
    path3_trip state;
    cubby_path path = {.cell = CUBBY_NONE, .status = (uint8_t)path3_begin(level, planner, trip, options, &state)};
    if (path.status != CUBBY_OK) {
        return path;
    }
    path_search *search = &state.search;
    path_output output = {.points = points, .capacity = points != NULL ? capacity : 0};
    path.start_blocked = state.from.cell == CUBBY_NONE;
    path.goal_blocked = state.to.cell == CUBBY_NONE;
    if (!path.start_blocked && !path.goal_blocked &&
        cubbyi_judge_trip(search->level, search->agent, state.from.cell, state.to.cell) != PATH_CUT_OFF) {
        const uint32_t goal = path3_search(&state);
        if (goal != CUBBY_NONE) {
            path3_write(search, &search->nodes[goal], &output);
        }
        path.found = output.count > 0;
    }
    if (!path.found && !path.start_blocked && (state.agent.flags & CUBBY_PATH_PARTIAL) != 0) {
        path3_go_near(search, state.from, volume_point(state.to), &output);
        path.partial = output.count > 0;
    }
    cubbyi_finish_path(level, &output, &path);
    return path;
}

bool cubby_is_reachable3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                         const cubby_path_options *options)
{
    path3_trip state;
    if (path3_begin(level, planner, trip, options, &state) != CUBBY_OK || state.from.cell == CUBBY_NONE ||
        state.to.cell == CUBBY_NONE) {
        return false;
    }
    const path_verdict verdict =
        cubbyi_judge_trip(state.search.level, state.search.agent, state.from.cell, state.to.cell);
    return verdict == PATH_UNKNOWN ? path3_search(&state) != CUBBY_NONE : verdict == PATH_CONNECTED;
}

cubby_field *cubby_build_field3(const cubby_level *level, cubby_planner *planner, cubby_vec3 goal, uint32_t cell,
                                const cubby_path_options *options, void *memory, size_t size)
{
    path_agent agent = {0};
    path_search search;
    if (cubbyi_begin_search(level, 3, planner, options, &agent, &search) != CUBBY_OK ||
        !triple_is_finite(triple_from3(goal))) {
        return NULL;
    }
    const path_place place = cubbyi_admit3(&search, goal, cell);
    cubby_field *field = place.cell == CUBBY_NONE ? NULL : cubbyi_begin_field(&search, memory, size);
    if (field != NULL) {
        cubbyi_start_search3(&search, place);
        cubbyi_run_search3(&search);
        search.first_nodes[-1] = search.node_count;
    }
    return field;
}

// Makes `here` the child of the field's node by which it gets to the goal most cheaply, if there is one.
static void path3_join_field(path_search *stored, path_node *here)
{
    for (uint32_t index = path_first_node(stored, here->cell); index != CUBBY_NONE;
         index = stored->nodes[index].sibling) {
        const path_node *node = &stored->nodes[index];
        uint8_t detour = 0;
        if (node->cost + place_distance(node->place, here->place) <= here->cost) {
            const double cost = cubbyi_cross_cell3(stored, node, here->place, CUBBY_NONE, &detour);
            if (cost >= 0 && (float)(node->cost + cost) <= here->cost) {
                here->cost = (float)(node->cost + cost);
                here->parent = index;
                here->detour = detour;
            }
        }
    }
}

// The farthest of the bends ahead that is worth going to in a straight line.
static const path_bend *path3_look_ahead(path_search *search, uint32_t count)
{
    const path_bend *bends = search->corridor;
    uint32_t best = 1;
    double cost = 0;
    for (uint32_t i = 1; i < count && bends[i - 1].link == CUBBY_NONE; i++) {
        path_output nowhere = {0};
        cost += cubbyi_take_leg3(search, bends[i - 1].place, bends[i].place, &nowhere);
        const double direct = cubbyi_take_leg3(search, bends[0].place, bends[i].place, NULL);
        const bool has_arrived = place_distance(bends[0].place, bends[best].place) <= 4 * volume_nudge(search);
        best = has_arrived || (direct >= 0 && direct <= 1.00001 * cost) ? i : best;
    }
    return &bends[best];
}

cubby_spot3 cubby_follow_field3(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                cubby_vec3 point, uint32_t cell)
{
    path_agent unused;
    path_search search;
    path_search stored;
    cubby_spot3 spot = {point, CUBBY_NONE, 0, CUBBY_NONE, .found = false};
    spot.status = (uint8_t)cubbyi_begin_search(level, 3, planner, NULL, &unused, &search);
    if (spot.status == CUBBY_OK &&
        !(triple_is_finite(triple_from3(point)) && cubbyi_open_field(field, &search, &stored))) {
        spot.status = CUBBY_ERROR_ARGUMENT;
    }
    if (spot.status != CUBBY_OK) {
        return spot;
    }
    path_node here = {.cost = FLT_MAX, .parent = CUBBY_NONE, .kind = PATH_NODE_GOAL};
    here.place = cubbyi_admit3(&search, point, cell);
    here.cell = here.place.cell;
    if (here.cell != CUBBY_NONE) {
        path3_join_field(&stored, &here);
    }
    const uint32_t count = here.parent == CUBBY_NONE ? 0 : path3_lay_bends(&stored, &here, PATH3_LOOK_AHEAD);
    if (count < 2) {
        return spot;
    }
    const path_bend *next = path3_look_ahead(&search, count);
    return (cubby_spot3){next->place.point, next->place.cell, here.cost, next->link, .found = true};
}
