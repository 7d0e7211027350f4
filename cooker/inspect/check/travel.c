// Calls the runtime's 2D or 3D query for each thing that a check asks of an agent.
#include "cooker/inspect/check/travel.h"

double cook_travel_distance(cubby_vec3 from, cubby_vec3 to)
{
    return triple_length((triple){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z});
}

traveller cook_travel_begin(cook_context *cook, const cubby_level *level)
{
    const size_t scratch_size = cubby_scratch_size(level);
    return (traveller){
        .cook = cook,
        .level = level,
        .dimensions = cubby_get_level_info(level).dimensions,
        .planner = COOK_NEW(cook, travel_planner, 1),
        .scratch = cubby_scratch_init(level, cook_allocate(cook, scratch_size, 1), scratch_size),
    };
}

static cubby_planner *planner_of(const traveller *agent)
{
    travel_planner *shared = agent->planner;
    if (shared->level != agent->level) {
        const size_t size = cubby_planner_size(agent->level);
        shared->memory = size > shared->size ? cook_resize(agent->cook, shared->memory, size, 1) : shared->memory;
        shared->size = size > shared->size ? size : shared->size;
        shared->planner = cubby_planner_init(agent->level, shared->memory, size);
        shared->level = agent->level;
    }
    return shared->planner;
}

cubby_gates *cook_travel_make_gates(const traveller *agent, bool all_open)
{
    const size_t size = cubby_gates_size(agent->level);
    cubby_gates *gates = cubby_gates_init(agent->level, cook_allocate(agent->cook, size, 1), size);
    const uint32_t count = all_open ? cubby_get_level_info(agent->level).gate_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        cubby_gates_set(agent->level, gates, i, true);
    }
    return gates;
}

cubby_point_info cook_travel_test_point(const traveller *agent, travel_spot spot)
{
    const cubby_filter *filter = &agent->options.filter;
    return agent->dimensions == 2 ? cubby_test_point2(agent->level, vec2_from3(spot.point), spot.cell, filter)
                                  : cubby_test_point3(agent->level, spot.point, spot.cell, filter);
}

cubby_hit3 cook_travel_raycast(const traveller *agent, travel_spot from, cubby_vec3 to)
{
    if (agent->dimensions == 3) {
        return cubby_raycast3(agent->level, &(cubby_ray3){from.point, to, from.cell}, &agent->options.filter);
    }
    const cubby_ray2 ray = {vec2_from3(from.point), vec2_from3(to), from.cell};
    const cubby_hit2 hit = cubby_raycast2(agent->level, &ray, &agent->options.filter);
    return (cubby_hit3){
        .point = vec3_from2(hit.point), .fraction = hit.fraction, .cell = hit.cell, .gate = hit.gate, .hit = hit.hit};
}

reach_verdict cook_travel_try_fit(const traveller *agent, travel_spot *spot)
{
    const cubby_point_info there = cook_travel_test_point(agent, *spot);
    if (there.solid || there.outside) {
        return REACH_IMPOSSIBLE;
    }
    spot->cell = there.cell;
    const cubby_path_options *options = &agent->options;
    if (options->radius == 0) {
        return REACH_PROVED;
    }
    // A marker on a floor or in a corner still counts: the agent stands beside it.
    const float reach = options->agent == CUBBY_AGENT_GROUND ? 0 : 2 * options->radius;
    travel_spot moved = *spot;
    bool found = false;
    uint8_t status = CUBBY_OK;
    if (agent->dimensions == 2) {
        const cubby_spot2 room =
            cubby_nearest_free2(agent->level, planner_of(agent), vec2_from3(spot->point), spot->cell, reach, options);
        moved = (travel_spot){vec3_from2(room.point), room.cell};
        found = room.found;
        status = room.status;
    } else {
        const cubby_spot3 room =
            cubby_nearest_free3(agent->level, planner_of(agent), spot->point, spot->cell, reach, options);
        moved = (travel_spot){room.point, room.cell};
        found = room.found;
        status = room.status;
    }
    if (status != CUBBY_OK) {
        return REACH_UNPROVED;
    }
    if (!found || cook_travel_raycast(agent, *spot, moved.point).fraction < 0.999F) {
        return REACH_IMPOSSIBLE;
    }
    *spot = moved;
    return REACH_PROVED;
}

bool cook_travel_fit(const traveller *agent, travel_spot *spot)
{
    return cook_travel_try_fit(agent, spot) == REACH_PROVED;
}

bool cook_travel_is_out_of_reach(const traveller *agent, travel_spot spot)
{
    const cubby_path_options *options = &agent->options;
    const float reach = 2 * (options->height + options->radius);
    return options->agent == CUBBY_AGENT_GROUND && options->height > 0 &&
           cubby_nearest_free3(agent->level, planner_of(agent), spot.point, spot.cell, 0, options).distance > reach;
}

cook_indices cook_travel_find_trapdoors(const traveller *agent)
{
    const triple up = triple_from3(cubby_get_level_info(agent->level).up);
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(agent->level, &vertex_count);
    cook_indices gates = {0};
    cubby_side3 side;
    for (uint32_t i = 0; cubby_get_side3(agent->level, i, NULL, &side); i++) {
        if (side.gate == CUBBY_NONE || side.triangle_count == 0) {
            continue;
        }
        const triple corner = triple_from3(vertices[side.triangles[0]]);
        const triple normal = triple_cross(triple_subtract(triple_from3(vertices[side.triangles[1]]), corner),
                                           triple_subtract(triple_from3(vertices[side.triangles[2]]), corner));
        if (2 * triple_dot(normal, up) > triple_length(normal)) {
            COOK_PUSH(agent->cook, gates, side.gate);
        }
    }
    return gates;
}

bool cook_travel_reaches(const traveller *agent, travel_spot from, travel_spot to)
{
    if (agent->dimensions == 2) {
        const cubby_trip2 trip = {vec2_from3(from.point), vec2_from3(to.point), from.cell, to.cell};
        return cubby_is_reachable2(agent->level, planner_of(agent), &trip, &agent->options);
    }
    const cubby_trip3 trip = {from.point, to.point, from.cell, to.cell};
    return cubby_is_reachable3(agent->level, planner_of(agent), &trip, &agent->options);
}

// With a capacity of 0 it asks for no points, so that the status tells only of the search.
static cubby_path find_path(const traveller *agent, travel_spot from, travel_spot to, cubby_vec3 *points,
                            size_t capacity)
{
    cubby_path_options options = agent->options;
    options.flags |= CUBBY_PATH_PARTIAL;
    if (agent->dimensions == 2) {
        cubby_path_point2 *found = capacity > 0 ? COOK_NEW(agent->cook, cubby_path_point2, capacity) : NULL;
        const cubby_trip2 trip = {vec2_from3(from.point), vec2_from3(to.point), from.cell, to.cell};
        const cubby_path path = cubby_find_path2(agent->level, planner_of(agent), &trip, &options, found, capacity);
        for (size_t i = 0; i < capacity; i++) {
            points[i] = vec3_from2(found[i].position);
        }
        return path;
    }
    cubby_path_point3 *found = capacity > 0 ? COOK_NEW(agent->cook, cubby_path_point3, capacity) : NULL;
    const cubby_trip3 trip = {from.point, to.point, from.cell, to.cell};
    const cubby_path path = cubby_find_path3(agent->level, planner_of(agent), &trip, &options, found, capacity);
    for (size_t i = 0; i < capacity; i++) {
        points[i] = found[i].position;
    }
    return path;
}

travel_flood cook_travel_flood(const traveller *agent, travel_spot origin, bool is_outward)
{
    const size_t size = cubby_field_size(agent->level);
    travel_flood flood = {cook_resize(agent->cook, NULL, size, 1), NULL, origin, is_outward};
    cubby_path_options options = agent->options;
    options.flags |= CUBBY_PATH_IGNORE_COSTS | (is_outward ? (uint32_t)CUBBY_PATH_OUTWARD : 0);
    flood.field = agent->dimensions == 2 ? cubby_build_field2(agent->level, planner_of(agent), vec2_from3(origin.point),
                                                              origin.cell, &options, flood.memory, size)
                                         : cubby_build_field3(agent->level, planner_of(agent), origin.point,
                                                              origin.cell, &options, flood.memory, size);
    return flood;
}

reach_verdict cook_travel_flood_holds(const traveller *agent, const travel_flood *flood, travel_spot spot)
{
    cubby_spot3 next = {.status = CUBBY_ERROR_ARGUMENT};
    if (flood->field != NULL && agent->dimensions == 2) {
        const cubby_spot2 flat =
            cubby_follow_field2(agent->level, planner_of(agent), flood->field, vec2_from3(spot.point), spot.cell);
        next = (cubby_spot3){.found = flat.found, .status = flat.status};
    } else if (flood->field != NULL) {
        next = cubby_follow_field3(agent->level, planner_of(agent), flood->field, spot.point, spot.cell);
    }
    if (next.status == CUBBY_OK) {
        return next.found ? REACH_PROVED : REACH_IMPOSSIBLE;
    }
    // A field does not say why it could not be built, but a path does.
    const cubby_path path = flood->is_outward ? find_path(agent, flood->origin, spot, NULL, 0)
                                              : find_path(agent, spot, flood->origin, NULL, 0);
    if (path.found) {
        return REACH_PROVED;
    }
    return path.status == CUBBY_OK ? REACH_IMPOSSIBLE : REACH_UNPROVED;
}

check_points cook_travel_route(const traveller *agent, travel_spot from, travel_spot to, cubby_path *path)
{
    check_points points = {0};
    points.count = find_path(agent, from, to, NULL, 0).point_count;
    COOK_RESERVE(agent->cook, points, points.count);
    const cubby_path found = find_path(agent, from, to, points.items, points.count);
    if (path != NULL) {
        *path = found;
    }
    return points;
}

cubby_nearest3 cook_travel_nearest_wall(const traveller *agent, travel_spot spot, float reach)
{
    const cubby_filter *filter = &agent->options.filter;
    if (agent->dimensions == 3) {
        return cubby_find_nearest_wall3(agent->level, spot.point, spot.cell, reach, filter, agent->scratch);
    }
    const cubby_vec2 at = vec2_from3(spot.point);
    const cubby_nearest2 wall = cubby_find_nearest_wall2(agent->level, at, spot.cell, reach, filter, agent->scratch);
    return (cubby_nearest3){.point = vec3_from2(wall.point),
                            .normal = vec3_from2(wall.normal),
                            .distance = wall.distance,
                            .cell = wall.cell,
                            .found = wall.found,
                            .start_solid = wall.start_solid};
}
