#include "runtime/shape/body/buckets.h"
#include "runtime/space2d/cell2.h"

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
    if (in_3d(level->dimensions)) {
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

void cubbyi_fill_slot(const bucket_arrays *arrays, uint32_t place)
{
    const body_record *record = &arrays->records[arrays->places[place].body];
    const uint32_t slot = arrays->places[place].slot;
    bucket_tray *tray = &arrays->trays[slot / BUCKET_SLOTS];
    for (int axis = 0; axis < 3; axis++) {
        tray->centers[axis][slot % BUCKET_SLOTS] = record->center[axis];
    }
    tray->reaches[slot % BUCKET_SLOTS] = record->reach;
    tray->places[slot % BUCKET_SLOTS] = place;
}

// Goes down from a bucket to the one that the place belongs in.
static void push_bucket_place(cubby_bodies *bodies, const bucket_arrays *arrays, uint32_t bucket, uint32_t place)
{
    const body_record *record = &arrays->records[arrays->places[place].body];
    bucket_node *node = &arrays->nodes[bucket];
    for (;; node = &arrays->nodes[bucket]) {
        node->reach = larger_reach(node->reach, record->reach);
        if (!bucket_is_divided(node)) {
            break;
        }
        bucket = bucket_half_for(node, record);
    }
    if (node->count % BUCKET_SLOTS == 0) {
        const uint32_t tray = bodies->free_tray;
        bodies->free_tray = arrays->trays[tray].below;
        arrays->trays[tray].below = node->first;
        node->first = tray;
    }
    arrays->places[place].bucket = bucket;
    arrays->places[place].slot = node->first * BUCKET_SLOTS + node->count++ % BUCKET_SLOTS;
    cubbyi_fill_slot(arrays, place);
}

static uint32_t pop_bucket_place(cubby_bodies *bodies, const bucket_arrays *arrays, bucket_node *node)
{
    const uint32_t top = node->first;
    bucket_tray *tray = &arrays->trays[top];
    if (--node->count % BUCKET_SLOTS == 0) {
        node->first = tray->below;
        tray->below = bodies->free_tray;
        bodies->free_tray = top;
    }
    return tray->places[node->count % BUCKET_SLOTS];
}

// `old` is a copy of a bucket that is no longer in the tree.
static void pour_bucket(cubby_bodies *bodies, const bucket_arrays *arrays, bucket_node old, uint32_t bucket)
{
    while (old.count > 0) {
        push_bucket_place(bodies, arrays, bucket, pop_bucket_place(bodies, arrays, &old));
    }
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
    const bucket_node whole = *node;
    *node =
        (bucket_node){pair, CUBBY_NONE, node->parent, axis, bounds.low[axis] / 2 + bounds.high[axis] / 2, node->reach};
    pour_bucket(bodies, &arrays, whole, newcomer->bucket);
}

void cubbyi_file_place(const cubby_level *level, cubby_bodies *bodies, uint32_t place)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    push_bucket_place(bodies, &arrays, arrays.places[place].cell, place);
    if (arrays.nodes[arrays.places[place].bucket].count > BUCKET_CAPACITY) {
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
    pour_bucket(bodies, arrays, arrays->nodes[pair], bucket);
    pour_bucket(bodies, arrays, arrays->nodes[pair + 1], bucket);
    arrays->nodes[pair].first = bodies->free_pair;
    bodies->free_pair = pair;
    bodies->info.divisions--;
}

// A large body must not leave every bucket that it has been through wide for ever.
static void shrink_bucket_reach(const bucket_arrays *arrays, bucket_node *node)
{
    const float old_reach = node->reach;
    uint32_t slots = slots_in_top_tray(node);
    node->reach = 0;
    for (uint32_t tray = node->first; tray != CUBBY_NONE && node->reach < old_reach; tray = arrays->trays[tray].below) {
        for (uint32_t slot = 0; slot < slots; slot++) {
            node->reach = larger_reach(node->reach, arrays->trays[tray].reaches[slot]);
        }
        slots = BUCKET_SLOTS;
    }
}

void cubbyi_unfile_place(cubby_bodies *bodies, uint32_t place)
{
    const bucket_arrays arrays = bucket_arrays_of(bodies);
    const bucket_place *entry = &arrays.places[place];
    bucket_node *node = &arrays.nodes[entry->bucket];
    const uint32_t last = pop_bucket_place(bodies, &arrays, node);
    if (last != place) {
        arrays.places[last].slot = entry->slot;
        cubbyi_fill_slot(&arrays, last);
    }
    if (arrays.records[entry->body].reach >= node->reach) {
        shrink_bucket_reach(&arrays, node);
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
