// The public 2D queries that search: paths, reachability and the nearest free point.
#include "runtime/path/plane/nearest.h"
#include "runtime/path/plane/route.h"
#include "runtime/path/planner.h"

// A trip whose ends have been admitted. A cell is CUBBY_NONE where the agent does not fit.
typedef struct paths_trip {
    path_agent agent;
    plane_query query;
    cubby_trip2 trip;
} paths_trip;

static cubby_status paths_begin(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                                const cubby_path_options *options, paths_trip *state)
{
    cubby_status status = cubbyi_admit_planner(level, 2, planner);
    status = status == CUBBY_OK ? cubbyi_resolve_agent(level, options, &state->agent) : status;
    if (status != CUBBY_OK) {
        return status;
    }
    if (!is_finite2(trip->from) || !is_finite2(trip->to)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    cubbyi_begin_plane_query(&state->query, level, &state->agent, planner_memory(planner));
    state->trip = *trip;
    return CUBBY_OK;
}

static path_verdict paths_admit(paths_trip *state)
{
    cubby_trip2 *trip = &state->trip;
    trip->from_cell = cubbyi_admit_point(&state->query, trip->from, trip->from_cell);
    trip->to_cell = cubbyi_admit_point(&state->query, trip->to, trip->to_cell);
    if (trip->from_cell == CUBBY_NONE || trip->to_cell == CUBBY_NONE) {
        return PATH_CUT_OFF;
    }
    return cubbyi_judge_trip(state->query.level, &state->agent, trip->from_cell, trip->to_cell);
}

static bool paths_was_flooded(plane_query *query, const cubby_vec2 *point, uint32_t cell)
{
    if (point != NULL) {
        return cubbyi_join_flood(query, *point, cell, query->agent->radius > 0 ? 2 * query->agent->slop : 0).site !=
               CUBBY_NONE;
    }
    const uint32_t room = plane_find_room(query, cell);
    return room != CUBBY_NONE && query->search.chart.rooms[room].flood_stamp == query->search.stamp;
}

// Floods everything that can be reached, and goes to the point of it that is nearest to the goal.
static plane_outcome paths_go_near(plane_query *query, cubby_trip2 trip, path_output *output)
{
    cubbyi_begin_plane_chart(query, false);
    const bool is_flooded = cubbyi_flood_rooms(query, trip.from, trip.from_cell);
    const uint32_t cell = cubbyi_locate_in_extent(query->level, trip.to, trip.to_cell);
    if (!is_flooded || cell == CUBBY_NONE) {
        return PLANE_UNDECIDED;
    }
    plane_nearest nearest =
        plane_begin_nearest(trip.to, (float)path_clamp(pair_distance(trip.from, trip.to), 0, FLT_MAX));
    nearest.spot.point = trip.from;
    nearest.spot.cell = trip.from_cell;
    nearest.spot.found = true;
    nearest.accepts = paths_was_flooded;
    cubbyi_find_nearest_free(query, cell, &nearest);
    trip.to = nearest.spot.point;
    trip.to_cell = nearest.spot.cell;
    return cubbyi_find_route(query, &trip, output);
}

cubby_path cubby_find_path2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                            const cubby_path_options *options, cubby_path_point2 *points, size_t capacity)
{
    paths_trip state;
    cubby_path path = {.cell = CUBBY_NONE, .status = (uint8_t)paths_begin(level, planner, trip, options, &state)};
    if (path.status != CUBBY_OK) {
        return path;
    }
    path_output output = {.points = points, .capacity = points != NULL ? capacity : 0};
    plane_outcome outcome = PLANE_NO_PATH;
    if (paths_admit(&state) != PATH_CUT_OFF) {
        path.exact = cubbyi_try_path_tables(&state.query, planner_table_scratch(planner), &state.trip, &output);
        outcome = path.exact ? outcome : cubbyi_find_route(&state.query, &state.trip, &output);
        path.found = output.count > 0;
    }
    path.start_blocked = state.trip.from_cell == CUBBY_NONE;
    path.goal_blocked = state.trip.to_cell == CUBBY_NONE;
    if (!path.found && !path.start_blocked && outcome == PLANE_NO_PATH &&
        (state.agent.flags & CUBBY_PATH_PARTIAL) != 0) {
        outcome = paths_go_near(&state.query, state.trip, &output);
        path.partial = output.count > 0;
        path.exact = false;
    }
    cubbyi_finish_path(level, &output, &path);
    path.status = outcome == PLANE_UNDECIDED ? (uint8_t)CUBBY_ERROR_BUFFER_FULL : path.status;
    return path;
}

bool cubby_is_reachable2(const cubby_level *level, cubby_planner *planner, const cubby_trip2 *trip,
                         const cubby_path_options *options)
{
    paths_trip state;
    if (paths_begin(level, planner, trip, options, &state) != CUBBY_OK) {
        return false;
    }
    const path_verdict verdict = paths_admit(&state);
    if (verdict != PATH_UNKNOWN) {
        return verdict == PATH_CONNECTED;
    }
    path_output nowhere = {0};
    state.agent.costly = 0;
    return cubbyi_find_route(&state.query, &state.trip, &nowhere) == PLANE_FOUND;
}

cubby_spot2 cubby_nearest_free2(const cubby_level *level, cubby_planner *planner, cubby_vec2 point, uint32_t cell,
                                float reach, const cubby_path_options *options)
{
    const cubby_trip2 trip = {point, point, cell, cell};
    paths_trip state;
    cubby_spot2 nothing = plane_begin_nearest(point, 0).spot;
    nothing.status = (uint8_t)paths_begin(level, planner, &trip, options, &state);
    nothing.status = nothing.status == CUBBY_OK && !(reach >= 0) ? (uint8_t)CUBBY_ERROR_ARGUMENT : nothing.status;
    cell = nothing.status == CUBBY_OK ? cubbyi_locate_in_extent(level, point, cell) : CUBBY_NONE;
    plane_nearest nearest = plane_begin_nearest(point, reach > 0 ? reach : FLT_MAX);
    if (cell != CUBBY_NONE) {
        cubbyi_find_nearest_free(&state.query, cell, &nearest);
    }
    return nearest.spot.found ? nearest.spot : nothing;
}
