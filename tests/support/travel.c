#include "tests/support/travel.h"

struct reference_entry {
    double cost;
    uint32_t place;
};

traveller new_traveller(const cubby_level *level)
{
    const size_t sizes[] = {cubby_planner_size(level), cubby_scratch_size(level), cubby_gates_size(level)};
    traveller agent = {
        .level = level,
        .planner = cubby_planner_init(level, test_allocate(sizes[0], 1), sizes[0]),
        .scratch = cubby_scratch_init(level, test_allocate(sizes[1], 1), sizes[1]),
        .gates = cubby_gates_init(level, test_allocate(sizes[2], 1), sizes[2]),
        .points2 = test_allocate(TRAVEL_MOST_POINTS, sizeof(cubby_path_point2)),
        .points3 = test_allocate(TRAVEL_MOST_POINTS, sizeof(cubby_path_point3)),
    };
    agent.options.filter.gates = agent.gates;
    ck_assert(agent.planner != NULL && agent.scratch != NULL && agent.gates != NULL);
    return agent;
}

double distance2(cubby_vec2 a, cubby_vec2 b)
{
    return distance3((cubby_vec3){a.x, a.y, 0}, (cubby_vec3){b.x, b.y, 0});
}

double distance3(cubby_vec3 a, cubby_vec3 b)
{
    return triple_length(triple_subtract((triple){a.x, a.y, a.z}, (triple){b.x, b.y, b.z}));
}

bool leg_is_clear2(const traveller *agent, cubby_vec2 from, cubby_vec2 to)
{
    if (agent->options.radius > 0) {
        const cubby_ray2 leg = {from, to, CUBBY_NONE};
        const cubby_shape2 shape = {.radius = agent->options.radius};
        return !cubby_sweep2(agent->level, &leg, shape, &agent->options.filter, agent->scratch).hit;
    }
    // A leg may start on a thin wall, and then a point just ahead says which side it is on. If the leg runs along the
    // wall,
    // either will do.
    const cubby_vec2 step = {(to.x - from.x) / 64, (to.y - from.y) / 64};
    bool is_clear = false;
    for (int side = -1; side <= 1 && !is_clear; side += 2) {
        const cubby_vec2 ahead = {from.x + step.x + (float)side * step.y / 1024,
                                  from.y + step.y - (float)side * step.x / 1024};
        const cubby_ray2 leg = {from, to, cubby_locate2(agent->level, ahead, CUBBY_NONE)};
        is_clear = cubby_line_of_sight2(agent->level, &leg, &agent->options.filter);
    }
    return is_clear;
}

bool leg_is_clear3(const traveller *agent, cubby_vec3 from, cubby_vec3 to)
{
    const cubby_ray3 leg = {from, to, CUBBY_NONE};
    if (agent->options.radius > 0) {
        return !cubby_sweep3(agent->level, &leg, agent->options.radius, &agent->options.filter, agent->scratch).hit;
    }
    return cubby_line_of_sight3(agent->level, &leg, &agent->options.filter);
}

static double link_length(const traveller *agent, uint32_t index)
{
    cubby_link link;
    ck_assert(cubby_get_link(agent->level, index, &link));
    return link.length;
}

cubby_path travel2(const traveller *agent, cubby_vec2 from, cubby_vec2 to)
{
    const cubby_trip2 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
    const cubby_path_point2 *points = agent->points2;
    const cubby_path path =
        cubby_find_path2(agent->level, agent->planner, &trip, &agent->options, agent->points2, TRAVEL_MOST_POINTS);
    ck_assert(path.status == CUBBY_OK && (path.point_count >= 2) == (path.found || path.partial));
    double length = 0;
    for (uint32_t i = 0; i + 1 < path.point_count; i++) {
        const cubby_vec2 a = points[i].position;
        const cubby_vec2 b = points[i + 1].position;
        length += points[i].link == CUBBY_NONE ? distance2(a, b) : link_length(agent, points[i].link);
        if (points[i].link == CUBBY_NONE && !leg_is_clear2(agent, a, b)) {
            ck_abort_msg(
                "from %.9g %.9g to %.9g %.9g with radius %.9g, leg %u of %u is blocked: %.9g %.9g to %.9g %.9g", from.x,
                from.y, to.x, to.y, agent->options.radius, i, path.point_count - 1, a.x, a.y, b.x, b.y);
        }
    }
    ck_assert(fabs(length - path.length) <= 1e-5 * length && path.cost >= 0.9999 * path.length &&
              (path.point_count == 0 || distance2(points[0].position, from) == 0) &&
              (!path.found || distance2(points[path.point_count - 1].position, to) == 0));
    return path;
}

cubby_path travel3(const traveller *agent, cubby_vec3 from, cubby_vec3 to)
{
    const cubby_trip3 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
    const cubby_path_point3 *points = agent->points3;
    const cubby_path path =
        cubby_find_path3(agent->level, agent->planner, &trip, &agent->options, agent->points3, TRAVEL_MOST_POINTS);
    const bool flies = agent->options.agent == CUBBY_AGENT_AIR;
    ck_assert(path.status == CUBBY_OK && (path.point_count >= 2) == (path.found || path.partial));
    double length = 0;
    for (uint32_t i = 0; i + 1 < path.point_count; i++) {
        const cubby_vec3 a = points[i].position;
        const cubby_vec3 b = points[i + 1].position;
        length += points[i].link == CUBBY_NONE ? distance3(a, b) : link_length(agent, points[i].link);
        if (flies && points[i].link == CUBBY_NONE && !leg_is_clear3(agent, a, b)) {
            ck_abort_msg("from %.9g %.9g %.9g to %.9g %.9g %.9g with radius %.9g, leg %u of %u is blocked", from.x,
                         from.y, from.z, to.x, to.y, to.z, agent->options.radius, i, path.point_count - 1);
        }
    }
    ck_assert(fabs(length - path.length) <= 1e-5 * length && path.cost >= 0.9999 * path.length &&
              (!flies || path.point_count == 0 || distance3(points[0].position, from) == 0) &&
              (!flies || !path.found || distance3(points[path.point_count - 1].position, to) == 0));
    return path;
}

reference_search new_reference(size_t place_count)
{
    reference_search search = {.costs = test_allocate(place_count, sizeof(double)), .heap_capacity = 8 * place_count};
    search.heap = test_allocate(search.heap_capacity, sizeof *search.heap);
    for (size_t i = 0; i < place_count; i++) {
        search.costs[i] = HUGE_VAL;
    }
    return search;
}

void offer_place(reference_search *search, uint32_t place, double cost)
{
    if (cost >= search->costs[place]) {
        return;
    }
    if (search->heap_count == search->heap_capacity) {
        ck_abort_msg("the reference's heap is full");
    }
    search->costs[place] = cost;
    size_t slot = search->heap_count++;
    for (; slot > 0 && cost < search->heap[(slot - 1) / 2].cost; slot = (slot - 1) / 2) {
        search->heap[slot] = search->heap[(slot - 1) / 2];
    }
    search->heap[slot] = (struct reference_entry){cost, place};
}

uint32_t take_place(reference_search *search)
{
    struct reference_entry *heap = search->heap;
    while (search->heap_count > 0) {
        const struct reference_entry best = heap[0];
        const struct reference_entry last = heap[--search->heap_count];
        size_t slot = 0;
        for (size_t child = 1; child < search->heap_count; child = 2 * slot + 1) {
            child += child + 1 < search->heap_count && heap[child + 1].cost < heap[child].cost;
            if (last.cost <= heap[child].cost) {
                break;
            }
            heap[slot] = heap[child];
            slot = child;
        }
        heap[slot] = last;
        if (best.cost == search->costs[best.place]) {
            return best.place;
        }
    }
    return CUBBY_NONE;
}
