// Casts against bodies, and the bodies near a point. Both flood the cells, and go down the buckets of each.
#include "runtime/core/vector/lanes.h"
#include "runtime/shape/body/buckets.h"

#define LANES_KERNEL "runtime/shape/body/search_kernel.h"
#include "runtime/core/vector/each_set.h"

typedef struct body_search {
    cell_flood flood;
    bucket_arrays arrays;
    cubby_body_filter filter;
    double reach; // of the shape, with room for rounding
    shape_contact contact;
    cubby_index_list *found; // NULL for a cast
} body_search;

// The stretch of the motion over which a bucket matters.
typedef struct bucket_visit {
    uint32_t bucket;
    double first;
    double last;
} bucket_visit;

// The obstacle is the centre of a body, and the shape is the sum of the body's and the query's.
static shape_separation separation_from_body(const void *obstacle, const rounded_box *shape, triple center)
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

static rounded_box body_plus_shape(const shape_query *query, const body_record *record)
{
    rounded_box sum = {triple_add(query->shape.half, triple_from_floats(record->half)),
                       query->shape.radius + record->radius};
    // A flat box has no inside, so in 2D it is given a depth that never decides.
    sum.half.z = query->dimensions == 2 ? sum.half.x + sum.half.y : sum.half.z;
    return sum;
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

// A fraction of the motion before which the bounding spheres do not touch. Starting there saves most of the search.
static double entry_to_body(const body_search *search, const body_record *record)
{
    const triple motion = search->flood.motion;
    const triple offset = triple_subtract(triple_from_floats(record->center), search->flood.query->from);
    const double reach = record->reach + search->reach;
    const double excess = triple_dot(offset, offset) - reach * reach;
    const double progress = triple_dot(offset, motion);
    const double room = progress * progress - triple_dot(motion, motion) * excess;
    return excess > 0 && progress > 0 ? excess / (progress + sqrt(larger_double(room, 0))) : 0;
}

static void cast_at_body(body_search *search, uint32_t body)
{
    cell_flood *flood = &search->flood;
    const double entry = entry_to_body(search, &search->arrays.records[body]);
    if (entry > flood->limit) {
        return;
    }
    const shape_query *query = flood->query;
    const triple center = triple_from_floats(search->arrays.records[body].center);
    const rounded_box sum = body_plus_shape(query, &search->arrays.records[body]);
    shape_approach approach = {entry,
                               separation_from_body(&center, &sum, triple_step(query->from, flood->motion, entry))};
    if (entry == 0 && separation_overlaps(&approach.separation, &sum)) {
        search->contact.depth = -approach.separation.gap;
    } else if (rounded_box_size(&sum) == 0 || !approach_obstacle(&approach, separation_from_body, &center, &sum,
                                                                 query->from, flood->motion, flood->limit)) {
        return;
    }
    search->contact.fraction = approach.fraction;
    search->contact.normal = approach.separation.normal;
    search->contact.body = body;
    cubbyi_narrow_flood(flood, approach.fraction, flood->radius);
}

// A body that is in several of the flood's cells is listed from the first of them.
static void list_body_if_near(body_search *search, const bucket_place *entry)
{
    const shape_query *query = search->flood.query;
    const body_record *record = &search->arrays.records[entry->body];
    const bucket_place *first = &search->arrays.places[record->first_place];
    while (!flood_is_marked(&search->flood, first->cell)) {
        first = &search->arrays.places[first->next];
    }
    const triple center = triple_from_floats(record->center);
    const rounded_box sum = body_plus_shape(query, record);
    if (first == entry && separation_from_body(&center, &sum, query->from).gap <= 0) {
        cubby_index_list *found = search->found;
        if (found->items != NULL && found->count < found->capacity) {
            found->items[found->count] = entry->body;
        }
        found->count++;
    }
}

static void search_bucket_trays(body_search *search, const bucket_node *node)
{
    const cell_flood *flood = &search->flood;
    uint32_t used = (1U << slots_in_top_tray(node)) - 1;
    for (uint32_t index = node->first; index != CUBBY_NONE && search->contact.depth == 0; used = 0xFFU) {
        uint32_t slots =
            LANES_CHOOSE(flood->query->level, find_near_slots)(search->arrays.trays, &index, used, &flood->corridor);
        if (slots == 0) {
            return;
        }
        const bucket_tray *tray = &search->arrays.trays[index];
        for (; slots != 0 && search->contact.depth == 0; slots &= slots - 1) {
            const bucket_place *entry = &search->arrays.places[tray->places[lanes_first(slots)]];
            if (!search_sees_body(search, entry->body)) {
                continue;
            }
            if (search->found != NULL) {
                list_body_if_near(search, entry);
            } else {
                cast_at_body(search, entry->body);
            }
        }
        index = tray->below;
    }
}

// The half that the motion comes to first is searched first, so that a hit in it spares the rest.
static void search_cell_buckets(body_search *search, uint32_t cell)
{
    const bucket_node *nodes = search->arrays.nodes;
    const triple start = search->flood.query->from;
    const double from[3] = {start.x, start.y, start.z};
    double pace[3] = {search->flood.motion.x, search->flood.motion.y, search->flood.motion.z};
    for (int axis = 0; axis < 3; axis++) {
        pace[axis] = pace[axis] != 0 ? 1 / pace[axis] : FLT_MAX;
    }
    bucket_visit waiting[BUCKET_DEEPEST + 1];
    uint32_t count = 0;
    waiting[count++] = (bucket_visit){cell, 0, 1};
    while (count > 0 && search->contact.depth == 0) {
        bucket_visit visit = waiting[--count];
        visit.last = smaller_double(visit.last, search->flood.limit);
        while (visit.first <= visit.last && bucket_is_divided(&nodes[visit.bucket])) {
            const bucket_node *node = &nodes[visit.bucket];
            const uint32_t earlier = node->first + (pace[node->axis] < 0);
            const uint32_t later = node->first + (pace[node->axis] >= 0);
            const double crossing = (node->cut - from[node->axis]) * pace[node->axis];
            const double leaving = crossing + (nodes[earlier].reach + search->reach) * fabs(pace[node->axis]);
            const double entering = crossing - (nodes[later].reach + search->reach) * fabs(pace[node->axis]);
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
    body_search *search = flood->state;
    const bucket_node *node = &search->arrays.nodes[cell];
    if (bucket_is_divided(node)) {
        search_cell_buckets(search, cell);
    } else if (node->count != 0) {
        search_bucket_trays(search, node);
    }
    return search->contact.depth == 0;
}

static void begin_body_search(body_search *search, const shape_query *query, const cubby_bodies *bodies,
                              const cubby_body_filter *filter)
{
    cubbyi_begin_flood(&search->flood, query, FLOOD_MEET_NOTHING, NULL, search);
    search->arrays = bucket_arrays_of(bodies);
    search->filter = filter != NULL ? *filter : (cubby_body_filter){0};
    search->reach = query->shape.radius + triple_length(query->shape.half) + search->flood.rounding;
    search->contact = (shape_contact){.gate = CUBBY_NONE, .body = CUBBY_NONE};
    search->found = NULL;
}

void cubbyi_strike_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                          cubby_hit3 *hit)
{
    if (hit->start_solid || hit->status != CUBBY_OK) {
        return;
    }
    query->cell = cubbyi_locate_for_shape(query, query->from);
    if (query->cell == CUBBY_NONE) {
        return;
    }
    body_search search;
    cell_flood *flood = &search.flood;
    begin_body_search(&search, query, bodies, filter);
    cubbyi_narrow_flood(flood, hit->fraction, flood->radius);
    flood->enter = enter_cell_of_bodies;
    spread_flood(flood);
    search.contact.likely_cell = query->dimensions == 2 ? flood->end_cell : flood->cells[flood->count - 1];
    search.contact.stays_in_cell = flood->count == 1 && !flood->is_under_sky;
    cubbyi_end_flood(flood);
    if (search.contact.body != CUBBY_NONE) {
        *hit = cubbyi_settle_contact(query, &search.contact);
    }
}

static cubby_hit3 cast_among_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter)
{
    const cubby_status status = cubbyi_admit_body_query(query, bodies);
    if (status != CUBBY_OK) {
        return refused_shape_hit(query, status);
    }
    shape_contact wall;
    cubby_hit3 hit = cubbyi_sweep_shape(query, &wall);
    cubbyi_strike_bodies(query, bodies, filter, &hit);
    return hit;
}

cubby_hit2 cubby_bodies_cast2(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray2 *path,
                              cubby_shape2 shape, const cubby_body_filter *body_filter, const cubby_filter *filter,
                              cubby_scratch *scratch)
{
    shape_query query = shape_query2(level, path, shape, filter, scratch);
    const cubby_hit3 hit = cast_among_bodies(&query, bodies, body_filter);
    return hit2_from3(&hit);
}

cubby_hit3 cubby_bodies_cast3(const cubby_level *level, const cubby_bodies *bodies, const cubby_ray3 *path,
                              float radius, const cubby_body_filter *body_filter, const cubby_filter *filter,
                              cubby_scratch *scratch)
{
    shape_query query = shape_query3(level, path, radius, filter, scratch);
    return cast_among_bodies(&query, bodies, body_filter);
}

static cubby_status find_near_bodies(shape_query *query, const cubby_bodies *bodies, const cubby_body_filter *filter,
                                     cubby_index_list *found)
{
    found->count = 0;
    const cubby_status status = cubbyi_admit_body_query(query, bodies);
    query->cell = status == CUBBY_OK ? cubbyi_locate_for_shape(query, query->from) : CUBBY_NONE;
    if (query->cell == CUBBY_NONE) {
        return status;
    }
    body_search search;
    begin_body_search(&search, query, bodies, filter);
    search.found = found;
    spread_flood(&search.flood);
    for (uint32_t i = 0; i < search.flood.count; i++) {
        search_cell_buckets(&search, search.flood.cells[i]);
    }
    cubbyi_end_flood(&search.flood);
    return found->items != NULL && found->count > found->capacity ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
}

cubby_status cubby_bodies_near2(const cubby_level *level, const cubby_bodies *bodies, cubby_vec2 point, uint32_t cell,
                                float distance, const cubby_body_filter *body_filter, cubby_scratch *scratch,
                                cubby_index_list *found)
{
    const cubby_shape2 circle = {.radius = distance};
    shape_query query = shape_query2(level, &(cubby_ray2){point, point, cell}, circle, NULL, scratch);
    return find_near_bodies(&query, bodies, body_filter, found);
}

cubby_status cubby_bodies_near3(const cubby_level *level, const cubby_bodies *bodies, cubby_vec3 point, uint32_t cell,
                                float distance, const cubby_body_filter *body_filter, cubby_scratch *scratch,
                                cubby_index_list *found)
{
    shape_query query = shape_query3(level, &(cubby_ray3){point, point, cell}, distance, NULL, scratch);
    return find_near_bodies(&query, bodies, body_filter, found);
}
