// Making a set of bodies, and changing it.
#include "runtime/shape/body/buckets.h"

#include <string.h>

enum {
    BODIES_PLACES_EACH = 6,
    BODIES_SPARE_PLACES = 256,
    BODIES_MOST_PLACES = 1 << 28,
};

typedef struct bodies_layout {
    uint64_t places;
    uint64_t trays;
    uint64_t nodes;
} bodies_layout;

static bodies_layout lay_out_bodies(const cubby_level *level, uint32_t capacity, const cubby_bodies_options *options)
{
    const bool is_given = options != NULL && options->places != 0;
    const uint64_t places = is_given ? options->places : (uint64_t)capacity * BODIES_PLACES_EACH + BODIES_SPARE_PLACES;
    // An even crowd needs a pair for every forty places or so. The rest is for homing in on tight ones.
    const uint64_t pairs = places / 24 + BUCKET_DEEPEST;
    // The trays cannot run out: each bucket has one that is not full, and so has one that is being poured.
    const uint64_t buckets = flood_cell_count(level) + pairs + 2;
    const uint64_t trays = buckets + places / BUCKET_SLOTS;
    return (bodies_layout){places, trays < places ? trays : places, flood_cell_count(level) + 2 * pairs};
}

size_t cubby_bodies_size(const cubby_level *level, uint32_t capacity, const cubby_bodies_options *options)
{
    const bodies_layout layout = lay_out_bodies(level, capacity, options);
    const uint64_t size = sizeof(cubby_bodies) + (uint64_t)capacity * sizeof(body_record) +
                          layout.places * sizeof(bucket_place) + layout.trays * sizeof(bucket_tray) +
                          layout.nodes * sizeof(bucket_node);
    return layout.places <= BODIES_MOST_PLACES && (size_t)size == size ? (size_t)size : 0;
}

cubby_bodies *cubby_bodies_init(const cubby_level *level, uint32_t capacity, const cubby_bodies_options *options,
                                void *memory, size_t size)
{
    const size_t needed = cubby_bodies_size(level, capacity, options);
    if (memory == NULL || needed == 0 || size < needed || (uintptr_t)memory % sizeof(uint64_t) != 0) {
        return NULL;
    }
    const bodies_layout layout = lay_out_bodies(level, capacity, options);
    const uint32_t cells = flood_cell_count(level);
    cubby_bodies *bodies = (cubby_bodies *)memset(memory, 0, needed);
    *bodies = (cubby_bodies){.content_hash = level->content_hash,
                             .info = {.capacity = capacity, .places = (uint32_t)layout.places},
                             .cell_count = cells,
                             .free_pair = cells,
                             .tray_count = (uint32_t)layout.trays};
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    for (uint32_t i = 0; i < capacity; i++) {
        arrays.records[i].first_place = CUBBY_NONE;
    }
    for (uint32_t i = 0; i < layout.places; i++) {
        arrays.places[i].next = i + 1;
    }
    for (uint32_t i = 0; i < layout.trays; i++) {
        arrays.trays[i].below = i + 1;
    }
    for (uint32_t i = 0; i < layout.nodes; i++) {
        arrays.nodes[i].first = i >= cells && i + 2 < layout.nodes ? i + 2 : CUBBY_NONE;
        arrays.nodes[i].parent = CUBBY_NONE;
    }
    return bodies;
}

cubby_bodies_info cubby_get_bodies_info(const cubby_bodies *bodies)
{
    return bodies->info;
}

cubby_status cubbyi_admit_body_query(shape_query *query, const cubby_bodies *bodies)
{
    if (bodies == NULL || bodies->content_hash != query->level->content_hash ||
        bodies->cell_count != flood_cell_count(query->level)) {
        return CUBBY_ERROR_ARGUMENT;
    }
    return cubbyi_admit_shape_query(query);
}

static body_record *find_body_record(const cubby_bodies *bodies, uint32_t index)
{
    body_record *records = bucket_arrays_of(bodies).records;
    return index < bodies->info.capacity && records[index].first_place != CUBBY_NONE ? &records[index] : NULL;
}

static void free_body_places(cubby_bodies *bodies, body_record *record)
{
    bucket_place *places = bucket_arrays_of(bodies).places;
    while (record->first_place != CUBBY_NONE) {
        const uint32_t place = record->first_place;
        cubbyi_unfile_place(bodies, place);
        record->first_place = places[place].next;
        places[place].next = bodies->free_place;
        bodies->free_place = place;
    }
    bodies->info.places_used -= record->place_count;
    bodies->info.count -= record->place_count != 0 ? 1 : 0;
    record->place_count = 0;
}

bool cubby_bodies_remove(cubby_bodies *bodies, uint32_t index)
{
    body_record *record = find_body_record(bodies, index);
    if (record != NULL) {
        free_body_places(bodies, record);
    }
    return record != NULL;
}

// Most moves leave a body in the same cells and the same buckets.
static bool body_keeps_its_places(const bucket_arrays *arrays, const body_record *old, const body_record *moved,
                                  const cell_flood *flood)
{
    if (old->place_count != flood->count || old->reach != moved->reach) {
        return false;
    }
    for (uint32_t place = old->first_place; place != CUBBY_NONE; place = arrays->places[place].next) {
        const bucket_place *entry = &arrays->places[place];
        if (!flood_is_marked(flood, entry->cell) || !cubbyi_bucket_suits(arrays->nodes, entry->bucket, moved)) {
            return false;
        }
    }
    return true;
}

static cubby_status place_body(cubby_bodies *bodies, uint32_t index, body_record moved, const cell_flood *flood)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    body_record *record = &arrays.records[index];
    if (body_keeps_its_places(&arrays, record, &moved, flood)) {
        moved.first_place = record->first_place;
        *record = moved;
        for (uint32_t place = moved.first_place; place != CUBBY_NONE; place = arrays.places[place].next) {
            cubbyi_fill_slot(&arrays, place);
        }
        return CUBBY_OK;
    }
    if (flood->count > bodies->info.places - bodies->info.places_used + record->place_count) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    free_body_places(bodies, record);
    *record = moved;
    for (uint32_t i = 0; i < flood->count; i++) {
        const uint32_t place = bodies->free_place;
        bodies->free_place = arrays.places[place].next;
        arrays.places[place] = (bucket_place){.body = index, .next = record->first_place, .cell = flood->cells[i]};
        record->first_place = place;
        cubbyi_file_place(flood->query->level, bodies, place);
    }
    bodies->info.places_used += flood->count;
    bodies->info.count++;
    return CUBBY_OK;
}

void cubby_bodies_begin_frame(cubby_bodies *bodies)
{
    bodies->frame = bodies->frame == UINT32_MAX ? 1 : bodies->frame + 1;
    bodies->farthest = 0;
}

// Where a body that is about to be set was when the frame began.
static const float *find_body_origin(const cubby_bodies *bodies, uint32_t index, const body_record *moved,
                                     bool teleports)
{
    const body_record *old = find_body_record(bodies, index);
    if (old == NULL || teleports || bodies->frame == 0) {
        return moved->center;
    }
    return old->frame == bodies->frame ? old->origin : old->center;
}

// A body is in the buckets of solid cells too, since the mask of a later query may let it into them.
cubby_status cubbyi_set_body(shape_query *query, cubby_bodies *bodies, uint32_t index, const cubby_body3 *traits)
{
    const rounded_box shape = query->shape;
    const cubby_status status = cubbyi_admit_body_query(query, bodies);
    if (status != CUBBY_OK) {
        return status;
    }
    const uint32_t cell = cubbyi_locate_for_shape(query, query->from);
    if (index >= bodies->info.capacity || (cell == CUBBY_NONE && !traits->crosses_walls) || bodies->cell_count == 0 ||
        traits->one_way > CUBBY_SIDE_RIGHT) {
        return CUBBY_ERROR_ARGUMENT;
    }
    // A body that is wholly in rock still needs one place.
    query->cell = cell != CUBBY_NONE ? cell : 0;
    cell_flood flood;
    cubbyi_begin_flood(&flood, query, FLOOD_MEET_NOTHING, NULL, NULL);
    if (traits->crosses_walls) {
        cubbyi_reach_cells_through_rock(&flood);
    } else {
        // In 3D its bounding sphere spreads, which also finds the cells that a box reaches round a corner.
        memset(flood.corridor.half, 0, sizeof flood.corridor.half);
        flood.corridor.radius = flood.corridor.ball_radius;
        spread_flood(&flood);
    }
    body_record moved = {
        .center = {(float)query->from.x, (float)query->from.y, (float)query->from.z},
        .reach = (float)((shape.radius + triple_length(shape.half)) * (1 + FLOOD_ROUNDING)),
        .half = {(float)shape.half.x, (float)shape.half.y, (float)shape.half.z},
        .radius = (float)shape.radius,
        .groups = traits->groups,
        .cell = cell,
        .first_place = CUBBY_NONE,
        .place_count = flood.count,
        .frame = bodies->frame,
        .one_way = traits->one_way,
        .crosses_walls = traits->crosses_walls,
    };
    memcpy(moved.origin, find_body_origin(bodies, index, &moved, traits->teleports), sizeof moved.origin);
    const cubby_status placed = place_body(bodies, index, moved, &flood);
    cubbyi_end_flood(&flood);
    if (placed == CUBBY_OK && bodies->frame != 0) {
        bodies->farthest = larger_double(bodies->farthest, triple_length(body_motion(bodies, &moved)));
    }
    return placed;
}

cubby_status cubby_bodies_set2(const cubby_level *level, cubby_bodies *bodies, uint32_t index, const cubby_body2 *body,
                               cubby_scratch *scratch)
{
    const cubby_ray2 spot = {body->center, body->center, body->cell};
    shape_query query = shape_query2(level, &spot, body->shape, NULL, scratch);
    const cubby_body3 traits = {.groups = body->groups, .one_way = body->one_way, .teleports = body->teleports};
    return cubbyi_set_body(&query, bodies, index, &traits);
}

cubby_status cubby_bodies_set3(const cubby_level *level, cubby_bodies *bodies, uint32_t index, const cubby_body3 *body,
                               cubby_scratch *scratch)
{
    const cubby_ray3 spot = {body->center, body->center, body->cell};
    shape_query query = shape_query3(level, &spot, body->radius, NULL, scratch);
    query.shape.half = triple_from3(body->half);
    return cubbyi_set_body(&query, bodies, index, body);
}

bool cubby_bodies_get3(const cubby_bodies *bodies, uint32_t index, cubby_body3 *body)
{
    const body_record *record = find_body_record(bodies, index);
    if (record != NULL) {
        *body = (cubby_body3){triple_to3(triple_from_floats(record->center)),
                              record->radius,
                              triple_to3(triple_from_floats(record->half)),
                              record->cell,
                              record->groups,
                              record->one_way,
                              false,
                              record->crosses_walls,
                              0,
                              {0}};
    }
    return record != NULL;
}

bool cubby_bodies_get2(const cubby_bodies *bodies, uint32_t index, cubby_body2 *body)
{
    cubby_body3 found;
    if (!cubby_bodies_get3(bodies, index, &found)) {
        return false;
    }
    *body = (cubby_body2){vec2_from3(found.center),
                          {found.radius, vec2_from3(found.half)},
                          found.cell,
                          found.groups,
                          found.one_way,
                          false,
                          0,
                          {0}};
    return true;
}
