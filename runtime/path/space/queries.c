// The public 3D calls: paths, reachability, the nearest free place and fields, for flyers and walkers alike.
#include "runtime/path/planner.h"
#include "runtime/path/space/air.h"
#include "runtime/path/space/ground.h"

#include <string.h>

// What is asked about a trip, and the answer so far.
typedef struct space_trip {
    const cubby_trip3 *ends;
    path_output *output; // NULL if only whether there is a path matters
    cubby_path path;
} space_trip;

static cubby_status space_begin(space_query *query, const cubby_level *level, cubby_planner *planner,
                                const cubby_path_options *options, path_agent *agent)
{
    cubby_status status = cubbyi_admit_planner(level, 3, planner);
    status = status == CUBBY_OK ? cubbyi_resolve_agent(level, options, agent) : status;
    if (status == CUBBY_OK) {
        cubbyi_begin_space_query(query, level, planner, agent);
    }
    return status;
}

static space_place space_admit_flyer(space_query *query, cubby_vec3 point, uint32_t cell)
{
    space_place place = cubbyi_locate_place(query, point, cell);
    place.cell = place.cell != CUBBY_NONE && cubbyi_ball_fits(query, &place) ? place.cell : CUBBY_NONE;
    return place;
}

// A point fits anywhere, and needs no room.
static space_place space_admit_end(space_query *query, cubby_vec3 point, uint32_t cell)
{
    return query->agent->radius > 0 ? space_admit_flyer(query, point, cell) : cubbyi_locate_place(query, point, cell);
}

static bool space_wants_partial(const space_query *query, const space_trip *trip)
{
    return trip->output != NULL && !trip->path.found && !trip->path.start_blocked &&
           (query->agent->flags & CUBBY_PATH_PARTIAL) != 0;
}

static void space_fly(space_query *query, space_trip *trip)
{
    air_search search;
    cubbyi_begin_air_search(&search, query);
    search.start = space_admit_end(query, trip->ends->from, trip->ends->from_cell);
    search.goal = space_admit_end(query, trip->ends->to, trip->ends->to_cell);
    trip->path.start_blocked = search.start.cell == CUBBY_NONE;
    trip->path.goal_blocked = search.goal.cell == CUBBY_NONE;
    trip->path.found =
        !trip->path.start_blocked && !trip->path.goal_blocked && cubbyi_find_air_path(&search, trip->output);
    if (space_wants_partial(query, trip)) {
        cubbyi_find_partial_air_path(&search, triple_from3(trip->ends->to), trip->output);
        trip->path.partial = true;
    }
}

static void space_walk(space_query *query, space_trip *trip)
{
    ground_query ground;
    ground_search search;
    cubbyi_begin_ground_query(&ground, query);
    cubbyi_begin_ground_search(&search, &ground);
    const ground_spot start = cubbyi_admit_walker(&ground, trip->ends->from, trip->ends->from_cell, false);
    const ground_spot goal = cubbyi_admit_walker(&ground, trip->ends->to, trip->ends->to_cell, true);
    trip->path.start_blocked = start.piece == 0;
    trip->path.goal_blocked = goal.piece == 0;
    trip->path.found =
        start.piece != 0 && goal.piece != 0 && cubbyi_find_ground_path(&search, &start, &goal, trip->output);
    if (space_wants_partial(query, trip)) {
        const ground_spot nearest = cubbyi_find_nearest_reachable_ground(&search, &start, place_point(goal.place));
        trip->path.partial = cubbyi_find_ground_path(&search, &start, &nearest, trip->output);
    }
}

// Returns whether a query that ran out of room should be made again, now that the charts of earlier ones are gone.
static bool space_should_retry(space_query *query, uint8_t *status)
{
    const bool was_full = query->is_full;
    const bool may_retry = was_full && cubbyi_make_space_room(query);
    *status = was_full && !may_retry ? (uint8_t)CUBBY_ERROR_BUFFER_FULL : *status;
    return may_retry;
}

static cubby_path space_travel(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *ends,
                               const cubby_path_options *options, path_output *output)
{
    path_agent agent;
    space_query query;
    cubby_path failed;
    memset(&failed, 0, sizeof failed);
    failed.cell = CUBBY_NONE;
    failed.status = (uint8_t)space_begin(&query, level, planner, options, &agent);
    if (failed.status == CUBBY_OK &&
        !(triple_is_finite(triple_from3(ends->from)) && triple_is_finite(triple_from3(ends->to)))) {
        failed.status = CUBBY_ERROR_ARGUMENT;
    }
    while (failed.status == CUBBY_OK) {
        path_output written;
        space_trip trip = {ends, output != NULL ? &written : NULL, failed};
        if (output != NULL) {
            written = *output;
        }
        (agent.is_ground ? space_walk : space_fly)(&query, &trip);
        if (!space_should_retry(&query, &failed.status) && failed.status == CUBBY_OK) {
            if (output != NULL) {
                cubbyi_finish_path(level, &written, &trip.path);
            }
            return trip.path;
        }
    }
    return failed;
}

cubby_path cubby_find_path3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                            const cubby_path_options *options, cubby_path_point3 *points, size_t capacity)
{
    path_output output;
    memset(&output, 0, sizeof output);
    output.points = points;
    output.capacity = points != NULL ? capacity : 0;
    return space_travel(level, planner, trip, options, &output);
}

bool cubby_is_reachable3(const cubby_level *level, cubby_planner *planner, const cubby_trip3 *trip,
                         const cubby_path_options *options)
{
    return space_travel(level, planner, trip, options, NULL).found;
}

static cubby_spot3 space_no_spot(cubby_vec3 point, cubby_status status)
{
    cubby_spot3 spot;
    memset(&spot, 0, sizeof spot);
    spot.point = point;
    spot.cell = CUBBY_NONE;
    spot.link = CUBBY_NONE;
    spot.status =
        (uint8_t)(status == CUBBY_OK && !triple_is_finite(triple_from3(point)) ? CUBBY_ERROR_ARGUMENT : status);
    return spot;
}

static space_place space_find_nearest(space_query *query, cubby_vec3 point, uint32_t cell, double reach)
{
    const triple target = triple_from3(point);
    if (!query->agent->is_ground) {
        const space_place own = space_admit_flyer(query, point, cell);
        return own.cell != CUBBY_NONE ? own : cubbyi_find_nearest_air(query, target, reach);
    }
    ground_query ground;
    cubbyi_begin_ground_query(&ground, query);
    const ground_spot own = cubbyi_admit_walker(&ground, point, cell, true);
    const bool is_own = own.piece != 0 && triple_distance(place_point(own.place), target) <= reach;
    return is_own ? own.place : cubbyi_find_nearest_ground(&ground, target, reach).place;
}

cubby_spot3 cubby_nearest_free3(const cubby_level *level, cubby_planner *planner, cubby_vec3 point, uint32_t cell,
                                float reach, const cubby_path_options *options)
{
    path_agent agent;
    space_query query;
    const cubby_status status = space_begin(&query, level, planner, options, &agent);
    cubby_spot3 spot = space_no_spot(point, status != CUBBY_OK || reach >= 0 ? status : CUBBY_ERROR_ARGUMENT);
    while (spot.status == CUBBY_OK) {
        const space_place place =
            space_find_nearest(&query, point, cell, reach > 0 ? path_least(reach, FLT_MAX) : FLT_MAX);
        if (!space_should_retry(&query, &spot.status)) {
            if (spot.status == CUBBY_OK && place.cell != CUBBY_NONE) {
                space_set_spot(&spot, place, triple_distance(place_point(place), triple_from3(point)), CUBBY_NONE);
            }
            break;
        }
    }
    return spot;
}

// Returns false if the agent does not fit at the goal.
static bool space_fill_field(space_query *query, cubby_vec3 goal, uint32_t cell, void *memory, size_t size)
{
    const bool is_backward = (query->agent->flags & CUBBY_PATH_OUTWARD) == 0;
    if (query->agent->is_ground) {
        ground_query ground;
        ground_search search;
        cubbyi_begin_ground_query(&ground, query);
        cubbyi_begin_ground_search(&search, &ground);
        const ground_spot spot = cubbyi_admit_walker(&ground, goal, cell, false);
        if (spot.piece != 0) {
            cubbyi_build_ground_field(&search, &spot, is_backward, memory, size);
        }
        return spot.piece != 0;
    }
    air_search search;
    cubbyi_begin_air_search(&search, query);
    search.is_backward = is_backward;
    search.start = space_admit_flyer(query, goal, cell);
    if (search.start.cell != CUBBY_NONE) {
        cubbyi_build_air_field(&search, memory, size);
    }
    return search.start.cell != CUBBY_NONE;
}

cubby_field *cubby_build_field3(const cubby_level *level, cubby_planner *planner, cubby_vec3 goal, uint32_t cell,
                                const cubby_path_options *options, void *memory, size_t size)
{
    path_agent agent;
    space_query query;
    memset(&agent, 0, sizeof agent);
    uint8_t status = space_no_spot(goal, space_begin(&query, level, planner, options, &agent)).status;
    cubby_field *field = status == CUBBY_OK ? cubbyi_make_field(level, &agent, memory, size) : NULL;
    if (field == NULL) {
        return NULL;
    }
    bool fits = false;
    do {
        fits = space_fill_field(&query, goal, cell, field + 1, cubby_field_size(level) - sizeof *field);
    } while (space_should_retry(&query, &status));
    return fits && status == CUBBY_OK ? field : NULL;
}

// A flyer that has been carried to the end of a link may not fit there. The field knows the place beside it that does.
static void space_follow_from_link(space_query *query, const cubby_field *field, cubby_vec3 point, cubby_spot3 *spot)
{
    for (uint32_t i = 0; i < level_link_ends_count(query->level) && !spot->found; i++) {
        const blob_link_end *end = &level_link_ends(query->level)[i];
        const triple position = triple_from_floats(level_nav_links(query->level)[end->link].ends[end->end]);
        space_place place;
        if (triple_distance(position, triple_from3(point)) <= query->nudge &&
            cubbyi_find_air_link_place(query, end, &place)) {
            cubbyi_follow_air_field(query, field + 1, place, spot);
            if (spot->found) {
                space_set_spot(spot, place, spot->distance, CUBBY_NONE);
            }
        }
    }
}

static void space_follow(space_query *query, const cubby_field *field, cubby_vec3 point, uint32_t cell,
                         cubby_spot3 *spot)
{
    if (query->agent->is_ground) {
        ground_query ground;
        cubbyi_begin_ground_query(&ground, query);
        const space_place here = cubbyi_locate_place(query, point, cell);
        if (here.cell != CUBBY_NONE) {
            cubbyi_follow_ground_field(&ground, field + 1, here, spot);
        }
        return;
    }
    const space_place here = space_admit_flyer(query, point, cell);
    if (here.cell != CUBBY_NONE) {
        cubbyi_follow_air_field(query, field + 1, here, spot);
    } else {
        space_follow_from_link(query, field, point, spot);
    }
}

cubby_spot3 cubby_follow_field3(const cubby_level *level, cubby_planner *planner, const cubby_field *field,
                                cubby_vec3 point, uint32_t cell)
{
    space_query query;
    cubby_status status = cubbyi_admit_planner(level, 3, planner);
    status = status == CUBBY_OK && !field_is_of_level(field, level) ? CUBBY_ERROR_ARGUMENT : status;
    if (status == CUBBY_OK) {
        cubbyi_begin_space_query(&query, level, planner, &field->agent);
    }
    cubby_spot3 nothing = space_no_spot(point, status);
    while (nothing.status == CUBBY_OK) {
        cubby_spot3 spot = nothing;
        space_follow(&query, field, point, cell, &spot);
        if (!space_should_retry(&query, &nothing.status) && nothing.status == CUBBY_OK) {
            return spot;
        }
    }
    return nothing;
}
