#include "runtime/body/buckets.h"
#include "runtime/level/cell2.h"

typedef struct bucket_bounds {
    float low[3];
    float high[3];
} bucket_bounds;

static float larger_reach(float a, float b)
{
    return a > b ? a : b;
}

static bucket_bounds bucket_bounds_of_cell(const cubby_level *level, uint32_t cell)
{
    if (level->dimensions == 3) {
        const float *low = level_cells3(level)[cell].minimum;
        const float *high = level_cells3(level)[cell].maximum;
        return (bucket_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    }
    const blob_cell2 *record = &level_cells2(level)[cell];
    bucket_bounds bounds = {{record->x[0], record->y[0], 0}, {record->x[0], record->y[0], 0}};
    for (uint32_t i = 1; i < BLOB_CELL2_EDGES; i++) {
        bounds.low[0] = record->x[i] < bounds.low[0] ? record->x[i] : bounds.low[0];
        bounds.low[1] = record->y[i] < bounds.low[1] ? record->y[i] : bounds.low[1];
        bounds.high[0] = larger_reach(record->x[i], bounds.high[0]);
        bounds.high[1] = larger_reach(record->y[i], bounds.high[1]);
    }
    return bounds;
}

static uint32_t bucket_half_for(const bucket_node *node, const body_record *record)
{
    return node->first + (record->center[node->axis] < node->cut ? 0 : 1);
}

static void link_place_to_bucket(const bucket_arrays *arrays, uint32_t place, uint32_t bucket)
{
    bucket_node *node = &arrays->nodes[bucket];
    bucket_place *entry = &arrays->places[place];
    entry->bucket = bucket;
    entry->previous = CUBBY_NONE;
    entry->next = node->first;
    if (node->first != CUBBY_NONE) {
        arrays->places[node->first].previous = place;
    }
    node->first = place;
    node->count++;
    node->reach = larger_reach(node->reach, arrays->records[entry->body].reach);
}

// Halves a bucket across its longest side. One that is smaller than the newcomer, or for which the pool has no pair
// left, stays whole and simply holds more.
static void divide_bucket(const cubby_level *level, cubby_bodies *bodies, const bucket_place *newcomer)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    const body_record *record = &arrays.records[newcomer->body];
    bucket_bounds bounds = bucket_bounds_of_cell(level, newcomer->cell);
    bucket_node *node = &arrays.nodes[newcomer->cell];
    uint32_t depth = 0;
    for (; bucket_is_divided(node); depth++) {
        const uint32_t half = bucket_half_for(node, record);
        (half == node->first ? bounds.high : bounds.low)[node->axis] = node->cut;
        node = &arrays.nodes[half];
    }
    uint32_t axis = 0;
    for (uint32_t other = 1; other < 3; other++) {
        axis = bounds.high[other] - bounds.low[other] > bounds.high[axis] - bounds.low[axis] ? other : axis;
    }
    const uint32_t pair = bodies->free_pair;
    if (pair == CUBBY_NONE || depth + 1 >= BUCKET_DEEPEST || bounds.high[axis] - bounds.low[axis] <= record->reach) {
        return;
    }
    bodies->free_pair = arrays.nodes[pair].first;
    bodies->info.divisions++;
    arrays.nodes[pair] = (bucket_node){.first = CUBBY_NONE, .parent = newcomer->bucket};
    arrays.nodes[pair + 1] = arrays.nodes[pair];
    uint32_t place = node->first;
    *node =
        (bucket_node){pair, CUBBY_NONE, node->parent, axis, bounds.low[axis] / 2 + bounds.high[axis] / 2, node->reach};
    while (place != CUBBY_NONE) {
        const bucket_place entry = arrays.places[place];
        link_place_to_bucket(&arrays, place, bucket_half_for(node, &arrays.records[entry.body]));
        place = entry.next;
    }
}

void cubbyi_file_place(const cubby_level *level, cubby_bodies *bodies, uint32_t place)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    const body_record *record = &arrays.records[arrays.places[place].body];
    uint32_t bucket = arrays.places[place].cell;
    while (bucket_is_divided(&arrays.nodes[bucket])) {
        arrays.nodes[bucket].reach = larger_reach(arrays.nodes[bucket].reach, record->reach);
        bucket = bucket_half_for(&arrays.nodes[bucket], record);
    }
    link_place_to_bucket(&arrays, place, bucket);
    if (arrays.nodes[bucket].count > BUCKET_CAPACITY) {
        divide_bucket(level, bodies, &arrays.places[place]);
    }
}

// Joining at half the capacity keeps one body that goes to and fro from dividing and joining a bucket each time.
static void join_bucket_if_sparse(cubby_bodies *bodies, const bucket_arrays *arrays, uint32_t bucket)
{
    bucket_node *node = &arrays->nodes[bucket];
    const uint32_t pair = node->first;
    if ((uint64_t)arrays->nodes[pair].count + arrays->nodes[pair + 1].count > BUCKET_CAPACITY / 2) {
        return;
    }
    *node = (bucket_node){.first = CUBBY_NONE, .parent = node->parent};
    for (uint32_t half = pair; half < pair + 2; half++) {
        for (uint32_t place = arrays->nodes[half].first; place != CUBBY_NONE;) {
            const uint32_t next = arrays->places[place].next;
            link_place_to_bucket(arrays, place, bucket);
            place = next;
        }
    }
    arrays->nodes[pair].first = bodies->free_pair;
    bodies->free_pair = pair;
    bodies->info.divisions--;
}

void cubbyi_unfile_place(cubby_bodies *bodies, uint32_t place, float reach)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    const bucket_place *entry = &arrays.places[place];
    bucket_node *node = &arrays.nodes[entry->bucket];
    *(entry->previous != CUBBY_NONE ? &arrays.places[entry->previous].next : &node->first) = entry->next;
    if (entry->next != CUBBY_NONE) {
        arrays.places[entry->next].previous = entry->previous;
    }
    node->count--;
    // A large body must not leave every bucket that it has been through wide for ever.
    if (reach >= node->reach) {
        node->reach = 0;
        for (uint32_t i = node->first; i != CUBBY_NONE && node->reach < reach; i = arrays.places[i].next) {
            node->reach = larger_reach(node->reach, arrays.records[arrays.places[i].body].reach);
        }
    }
    for (uint32_t bucket = node->parent; bucket != CUBBY_NONE; bucket = node->parent) {
        node = &arrays.nodes[bucket];
        const float old_reach = node->reach;
        node->reach = larger_reach(arrays.nodes[node->first].reach, arrays.nodes[node->first + 1].reach);
        join_bucket_if_sparse(bodies, &arrays, bucket);
        if (bucket_is_divided(node) && node->reach == old_reach) {
            break;
        }
    }
}

bool cubbyi_bucket_suits(const bucket_node *nodes, uint32_t bucket, const body_record *record)
{
    for (uint32_t parent = nodes[bucket].parent; parent != CUBBY_NONE; parent = nodes[bucket].parent) {
        if (bucket_half_for(&nodes[parent], record) != bucket) {
            return false;
        }
        bucket = parent;
    }
    return true;
}
