// Finding the bodies near a shape's path: it floods the cells, and goes down the buckets of each.
#include "runtime/shape/body/search.h"

#include "runtime/core/vector/lanes.h"

#define LANES_KERNEL "runtime/shape/body/search_kernel.h"
#include "runtime/core/vector/each_set.h"

// The stretch of the motion over which a bucket matters.
typedef struct bucket_visit {
    uint32_t bucket;
    double first;
    double last;
} bucket_visit;

shape_separation cubbyi_separation_from_body(const void *obstacle, const rounded_box *shape, triple center)
{
    const triple offset = triple_subtract(center, *(const triple *)obstacle);
    const triple past = {fabs(offset.x) - shape->half.x, fabs(offset.y) - shape->half.y,
                         fabs(offset.z) - shape->half.z};
    const triple outside = {copysign(larger_double(past.x, 0), offset.x), copysign(larger_double(past.y, 0), offset.y),
                            copysign(larger_double(past.z, 0), offset.z)};
    const double distance = triple_length(outside);
    if (distance > 0 && shape->radius > 0) {
        return (shape_separation){distance - shape->radius, triple_divide(outside, distance)};
    }
    if (past.x >= past.y && past.x >= past.z) {
        return (shape_separation){past.x - shape->radius, {copysign(1, offset.x), 0, 0}};
    }
    if (past.y >= past.z) {
        return (shape_separation){past.y - shape->radius, {0, copysign(1, offset.y), 0}};
    }
    return (shape_separation){past.z - shape->radius, {0, 0, copysign(1, offset.z)}};
}

static bool search_sees_body(const body_search *search, uint32_t body)
{
    for (uint32_t i = 0; i < search->filter.ignored_count; i++) {
        if (search->filter.ignored[i] == body) {
            return false;
        }
    }
    return search->filter.groups == 0 || (search->filter.groups & search->arrays.records[body].groups) != 0;
}

static void search_bucket_trays(body_search *search, const bucket_node *node)
{
    const cell_flood *flood = &search->flood;
    uint32_t used = (1U << slots_in_top_tray(node)) - 1;
    for (uint32_t index = node->first; index != CUBBY_NONE && !search->is_done; used = 0xFFU) {
        uint32_t slots =
            LANES_CHOOSE(flood->query->level, find_near_slots)(search->arrays.trays, &index, used, &flood->corridor);
        if (slots == 0) {
            return;
        }
        const bucket_tray *tray = &search->arrays.trays[index];
        for (; slots != 0 && !search->is_done; slots &= slots - 1) {
            const bucket_place *entry = &search->arrays.places[tray->places[lanes_first(slots)]];
            if (search_sees_body(search, entry->body)) {
                search->meet(search, entry);
            }
        }
        index = tray->below;
    }
}

// The half that the motion comes to first is searched first, so that a hit in it spares the rest.
void cubbyi_search_cell_buckets(body_search *search, uint32_t cell)
{
    const bucket_node *nodes = search->arrays.nodes;
    const triple start = search->flood.query->from;
    const double from[3] = {start.x, start.y, start.z};
    // The fraction of the motion that one unit takes, along each axis.
    double slowness[3] = {search->flood.motion.x, search->flood.motion.y, search->flood.motion.z};
    for (int axis = 0; axis < 3; axis++) {
        slowness[axis] = slowness[axis] != 0 ? 1 / slowness[axis] : FLT_MAX;
    }
    bucket_visit waiting[BUCKET_DEEPEST + 1];
    uint32_t count = 0;
    waiting[count++] = (bucket_visit){cell, 0, 1};
    while (count > 0 && !search->is_done) {
        bucket_visit visit = waiting[--count];
        visit.last = smaller_double(visit.last, search->flood.limit);
        while (visit.first <= visit.last && bucket_is_divided(&nodes[visit.bucket])) {
            const bucket_node *node = &nodes[visit.bucket];
            const uint32_t earlier = node->first + (slowness[node->axis] < 0);
            const uint32_t later = node->first + (slowness[node->axis] >= 0);
            const double crossing = (node->cut - from[node->axis]) * slowness[node->axis];
            const double leaving = crossing + (nodes[earlier].reach + search->reach) * fabs(slowness[node->axis]);
            const double entering = crossing - (nodes[later].reach + search->reach) * fabs(slowness[node->axis]);
            waiting[count] = (bucket_visit){later, larger_double(visit.first, entering), visit.last};
            count += entering <= visit.last;
            visit = (bucket_visit){earlier, visit.first, smaller_double(visit.last, leaving)};
        }
        if (visit.first <= visit.last) {
            search_bucket_trays(search, &nodes[visit.bucket]);
        }
    }
}

static bool enter_cell_of_bodies(cell_flood *flood, uint32_t cell)
{
    body_search *search = (body_search *)flood->state;
    const bucket_node *node = &search->arrays.nodes[cell];
    if (bucket_is_divided(node)) {
        cubbyi_search_cell_buckets(search, cell);
    } else if (node->count != 0) {
        search_bucket_trays(search, node);
    }
    return !search->is_done;
}

void cubbyi_begin_body_search(body_search *search, const shape_query *query, const cubby_bodies *bodies,
                              const cubby_body_filter *filter, body_meeting *meet, void *state)
{
    cubbyi_begin_flood(&search->flood, query, FLOOD_MEET_NOTHING, NULL, search);
    search->flood.enter = enter_cell_of_bodies;
    search->arrays = bucket_arrays_of(bodies);
    search->filter = filter != NULL ? *filter : (cubby_body_filter){0};
    search->reach = query->shape.radius + triple_length(query->shape.half) + search->flood.rounding;
    search->meet = meet;
    search->state = state;
    search->is_done = false;
}
