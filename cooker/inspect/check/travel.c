// Calls the runtime's 2D or 3D query for each thing that a check asks of an agent.
#include "cooker/inspect/check/travel.h"

static cubby_vec2 flatten(cubby_vec3 point)
{
    return (cubby_vec2){point.x, point.y};
}

static cubby_vec3 deepen(cubby_vec2 point)
{
    return (cubby_vec3){point.x, point.y, 0};
}

double cook_travel_distance(cubby_vec3 from, cubby_vec3 to)
{
    return triple_length((triple){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z});
}

traveller cook_travel_begin(cook_context *cook, const cubby_level *level)
{
    const size_t planner_size = cubby_planner_size(level);
    const size_t scratch_size = cubby_scratch_size(level);
    return (traveller){
        .cook = cook,
        .level = level,
        .dimensions = cubby_get_level_info(level).dimensions,
        .planner = cubby_planner_init(level, cook_allocate(cook, planner_size, 1), planner_size),
        .scratch = cubby_scratch_init(level, cook_allocate(cook, scratch_size, 1), scratch_size),
    };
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
    return agent->dimensions == 2 ? cubby_test_point2(agent->level, flatten(spot.point), spot.cell, filter)
                                  : cubby_test_point3(agent->level, spot.point, spot.cell, filter);
}

cubby_hit3 cook_travel_raycast(const traveller *agent, travel_spot from, cubby_vec3 to)
{
    if (agent->dimensions == 3) {
        return cubby_raycast3(agent->level, &(cubby_ray3){from.point, to, from.cell}, &agent->options.filter);
    }
    const cubby_ray2 ray = {flatten(from.point), flatten(to), from.cell};
    const cubby_hit2 hit = cubby_raycast2(agent->level, &ray, &agent->options.filter);
    return (cubby_hit3){
        .point = deepen(hit.point), .fraction = hit.fraction, .cell = hit.cell, .gate = hit.gate, .hit = hit.hit};
}

bool cook_travel_fit(const traveller *agent, travel_spot *spot)
{
    const cubby_point_info there = cook_travel_test_point(agent, *spot);
    if (there.solid || there.outside) {
        return false;
    }
    spot->cell = there.cell;
    const cubby_path_options *options = &agent->options;
    if (options->radius == 0) {
        return true;
    }
    // A marker on a floor or in a corner still counts: the agent stands beside it.
    const float reach = options->agent == CUBBY_AGENT_GROUND ? 0 : 2 * options->radius;
    travel_spot moved = *spot;
    bool found = false;
    if (agent->dimensions == 2) {
        const cubby_spot2 room =
            cubby_nearest_free2(agent->level, agent->planner, flatten(spot->point), spot->cell, reach, options);
        moved = (travel_spot){deepen(room.point), room.cell};
        found = room.found;
    } else {
        const cubby_spot3 room =
            cubby_nearest_free3(agent->level, agent->planner, spot->point, spot->cell, reach, options);
        moved = (travel_spot){room.point, room.cell};
        found = room.found;
    }
    if (!found || cook_travel_raycast(agent, *spot, moved.point).fraction < 0.999F) {
        return false;
    }
    *spot = moved;
    return true;
}

bool cook_travel_is_out_of_reach(const traveller *agent, travel_spot spot)
{
    const cubby_path_options *options = &agent->options;
    const float reach = 2 * (options->height + options->radius);
    return options->agent == CUBBY_AGENT_GROUND && options->height > 0 &&
           cubby_nearest_free3(agent->level, agent->planner, spot.point, spot.cell, 0, options).distance > reach;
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
        const cubby_trip2 trip = {flatten(from.point), flatten(to.point), from.cell, to.cell};
        return cubby_is_reachable2(agent->level, agent->planner, &trip, &agent->options);
    }
    const cubby_trip3 trip = {from.point, to.point, from.cell, to.cell};
    return cubby_is_reachable3(agent->level, agent->planner, &trip, &agent->options);
}

static cubby_path find_path(const traveller *agent, travel_spot from, travel_spot to, cubby_vec3 *points,
                            size_t capacity)
{
    cubby_path_options options = agent->options;
    options.flags |= CUBBY_PATH_PARTIAL;
    if (agent->dimensions == 2) {
        cubby_path_point2 *found = COOK_NEW(agent->cook, cubby_path_point2, capacity);
        const cubby_trip2 trip = {flatten(from.point), flatten(to.point), from.cell, to.cell};
        const cubby_path path = cubby_find_path2(agent->level, agent->planner, &trip, &options, found, capacity);
        for (size_t i = 0; i < capacity; i++) {
            points[i] = deepen(found[i].position);
        }
        return path;
    }
    cubby_path_point3 *found = COOK_NEW(agent->cook, cubby_path_point3, capacity);
    const cubby_trip3 trip = {from.point, to.point, from.cell, to.cell};
    const cubby_path path = cubby_find_path3(agent->level, agent->planner, &trip, &options, found, capacity);
    for (size_t i = 0; i < capacity; i++) {
        points[i] = found[i].position;
    }
    return path;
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
    const cubby_vec2 at = flatten(spot.point);
    const cubby_nearest2 wall = cubby_find_nearest_wall2(agent->level, at, spot.cell, reach, filter, agent->scratch);
    return (cubby_nearest3){.point = deepen(wall.point),
                            .normal = deepen(wall.normal),
                            .distance = wall.distance,
                            .cell = wall.cell,
                            .found = wall.found,
                            .start_solid = wall.start_solid};
}
