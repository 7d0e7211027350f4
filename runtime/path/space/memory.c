// Divides a planner's memory among the charts and the search, and keeps the charts true as agents and gates change.
#include "runtime/path/space/memory.h"

#include "runtime/path/planner.h"
#include "runtime/path/space/space.h"

#include <string.h>

enum {
    SPACE_CHARTS = 4,
    SPACE_MOST_POLYGONS = 4096,
    // These are bytes. Real levels need a fraction of them, and a query touches no more than it needs.
    SPACE_SPARE_BYTES = 128 * 1024,
    SPACE_POOL_PER_SIDE = 1024,
    SPACE_POOL_PER_FLOOR = 4096,
    SPACE_WORK_PER_SIDE = 1280,
    SPACE_WORK_PER_FLOOR = 2048,
    SPACE_WORK_PER_LINK = 1024,
    SPACE_FIELD_PER_SIDE = 512,
    SPACE_FIELD_PER_FLOOR = 512,
};

// Everything about an agent that its chart depends on, but the gates.
typedef struct chart_key {
    cubby_mask mask;
    cubby_mask one_way_mask;
    cubby_mask costly; // for a flyer
    float radius;
    float height;
    float step_height;
    float drop_height;
    float floor_cosine;
    uint32_t kind; // 1 for a flyer and 2 for a walker; 0 while the chart is unused
} chart_key;

// The offsets are in bytes from this record, except where they are in the pool, whose unit is 8 bytes.
typedef struct space_memory {
    uint64_t scratch;
    uint64_t inner_scratch;
    uint64_t floors;
    uint64_t cell_starts;
    uint64_t charts;
    uint64_t chart_size; // its entries, and then the state of the gates that they were drawn for
    uint64_t polygons;
    uint64_t work;
    uint64_t pool;
    uint64_t size;
    uint64_t clock;
    uint64_t last_used[SPACE_CHARTS];
    chart_key keys[SPACE_CHARTS];
    floor_set derived; // only its counts
    uint32_t derived_triangles;
    uint32_t entry_count;
    uint32_t polygon_capacity;
    uint32_t pool_end;
    uint32_t pool_end_before; // the present query
    uint32_t pool_capacity;
    bool has_overlaps;
} space_memory;

static uint64_t space_take_bytes(space_memory *memory, uint64_t size)
{
    const uint64_t offset = memory->size;
    memory->size += path_align(size);
    return offset;
}

static uint32_t space_gate_words(const cubby_level *level)
{
    return (level_gates_count(level) + 31) / 32;
}

static space_memory space_lay_out(const cubby_level *level)
{
    space_memory memory;
    memset(&memory, 0, sizeof memory);
    memory.derived_triangles = level_floors_count(level) == 0 ? cubbyi_count_floor_triangles(level) : 0;
    const uint32_t floors = level_floors_count(level) + memory.derived_triangles;
    const uint64_t sides = level_sides3_count(level);
    const uint64_t polygons = 64 + (uint64_t)level_triangles3_count(level);
    const uint64_t links = (uint64_t)SPACE_WORK_PER_LINK * level_link_ends_count(level);
    const uint64_t pool =
        SPACE_SPARE_BYTES + sides * SPACE_POOL_PER_SIDE + (uint64_t)floors * SPACE_POOL_PER_FLOOR + links;
    memory.entry_count = floors >= level_cells3_count(level) ? floors + 1 : level_cells3_count(level);
    memory.polygon_capacity = (uint32_t)(polygons < SPACE_MOST_POLYGONS ? polygons : (uint64_t)SPACE_MOST_POLYGONS);
    memory.pool_capacity = (uint32_t)(pool / 8 < INT32_MAX ? pool / 8 : INT32_MAX);
    memory.chart_size = memory.entry_count * (uint64_t)sizeof(chart_entry) + 8 * (uint64_t)space_gate_words(level);
    space_take_bytes(&memory, sizeof memory);
    memory.scratch = space_take_bytes(&memory, cubby_scratch_size(level));
    memory.inner_scratch = space_take_bytes(&memory, cubby_scratch_size(level));
    memory.floors = space_take_bytes(&memory, cubbyi_floors_memory_size(memory.derived_triangles));
    memory.cell_starts = space_take_bytes(&memory, (level_cells3_count(level) + (uint64_t)1) * sizeof(uint32_t));
    memory.charts = space_take_bytes(&memory, SPACE_CHARTS * memory.chart_size);
    memory.polygons = space_take_bytes(&memory, memory.polygon_capacity * sizeof(convex_polygon));
    memory.work = space_take_bytes(&memory, SPACE_SPARE_BYTES + sides * SPACE_WORK_PER_SIDE +
                                                (uint64_t)floors * SPACE_WORK_PER_FLOOR + links);
    memory.pool = space_take_bytes(&memory, 8 * (uint64_t)memory.pool_capacity);
    return memory;
}

uint64_t cubbyi_space_planner_size(const cubby_level *level)
{
    return space_lay_out(level).size;
}

uint64_t cubbyi_space_field_size(const cubby_level *level)
{
    const uint64_t floors =
        level_floors_count(level) > 0 ? level_floors_count(level) : cubbyi_count_floor_triangles(level);
    return SPACE_SPARE_BYTES / 8 + (uint64_t)level_sides3_count(level) * SPACE_FIELD_PER_SIDE +
           floors * SPACE_FIELD_PER_FLOOR + (uint64_t)SPACE_WORK_PER_LINK * level_link_ends_count(level);
}

static void *space_at(space_memory *memory, uint64_t offset)
{
    return (unsigned char *)memory + offset;
}

bool cubbyi_has_overlaps(const cubby_level *level)
{
    uint32_t flags = 0;
    for (uint32_t cub = 0; cub < level_cubs_count(level); cub++) {
        flags |= LEVEL_FIELD(level, cubs, blob_cub, cub, flags);
    }
    return (flags & BLOB_CUB_OVERLAPS) != 0;
}

static floor_set space_find_floors(const cubby_level *level, space_memory *memory)
{
    floor_set set = {level->arrays[BLOB_KIND_floors],
                     level->arrays[BLOB_KIND_floor_corners],
                     level->arrays[BLOB_KIND_cell_floors],
                     NULL,
                     level_floors_count(level),
                     level_floor_corners_count(level),
                     level_cell_floors_count(level)};
    if (memory->derived_triangles > 0) {
        set = memory->derived;
        cubbyi_find_derived_floors(&set, memory->derived_triangles, space_at(memory, memory->floors));
    }
    set.cell_starts = (const uint32_t *)space_at(memory, memory->cell_starts);
    return set;
}

void cubbyi_space_planner_init(const cubby_level *level, void *bytes)
{
    space_memory *memory = (space_memory *)bytes;
    *memory = space_lay_out(level);
    memory->pool_end = 1;
    cubby_scratch_init(level, space_at(memory, memory->scratch), cubby_scratch_size(level));
    cubby_scratch_init(level, space_at(memory, memory->inner_scratch), cubby_scratch_size(level));
    memory->has_overlaps = cubbyi_has_overlaps(level);
    if (memory->derived_triangles > 0) {
        memory->derived = cubbyi_derive_floors(level, memory->derived_triangles, space_at(memory, memory->floors));
    }
    const floor_set floors = space_find_floors(level, memory);
    cubbyi_index_cell_floors(&floors, level_cells3_count(level), (uint32_t *)space_at(memory, memory->cell_starts));
}

static chart_key space_chart_key(const path_agent *agent)
{
    if (!agent->is_ground) {
        return (chart_key){agent->filter.mask, agent->filter.one_way_mask, agent->costly, agent->radius, 0, 0, 0, 0, 1};
    }
    return (chart_key){
        agent->filter.mask, agent->filter.one_way_mask, 0, agent->radius, agent->height, agent->step_height,
        agent->drop_height, agent->floor_cosine,        2};
}

static bool space_keys_match(const chart_key *a, const chart_key *b)
{
    return a->kind == b->kind && a->mask == b->mask && a->one_way_mask == b->one_way_mask && a->costly == b->costly &&
           a->radius == b->radius && a->height == b->height && a->step_height == b->step_height &&
           a->drop_height == b->drop_height && a->floor_cosine == b->floor_cosine;
}

// Rubs out whatever depends on a gate that has changed since the chart was last used.
static void space_follow_gates(space_query *query)
{
    const cubby_gates *gates = query->agent->filter.gates;
    uint32_t *known = (uint32_t *)(void *)(query->chart + query->memory->entry_count);
    uint64_t changed = 0;
    for (uint32_t i = 0; i < space_gate_words(query->level); i++) {
        const uint32_t word = gates != NULL ? gate_words(gates)[1 + i] : 0;
        changed |= (uint64_t)(word ^ known[i]) << (i % 2 * 32);
        known[i] = word;
    }
    for (uint32_t i = 0; changed != 0 && i < query->memory->entry_count; i++) {
        chart_entry *entry = &query->chart[i];
        entry->parts.first = (entry->parts.gates & changed) != 0 ? 0 : entry->parts.first;
        entry->exits.first = ((entry->parts.gates | entry->exits.gates) & changed) != 0 ? 0 : entry->exits.first;
    }
}

// Takes the agent's chart, or else the one that has gone unused for longest.
static void space_choose_chart(space_query *query)
{
    space_memory *memory = query->memory;
    const chart_key key = space_chart_key(query->agent);
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < SPACE_CHARTS && !space_keys_match(&memory->keys[chosen], &key); i++) {
        const bool is_better =
            space_keys_match(&memory->keys[i], &key) || memory->last_used[i] < memory->last_used[chosen];
        chosen = is_better ? i : chosen;
    }
    query->chart = (chart_entry *)space_at(memory, memory->charts + chosen * memory->chart_size);
    if (!space_keys_match(&memory->keys[chosen], &key)) {
        memory->keys[chosen] = key;
        memset(query->chart, 0, (size_t)memory->chart_size);
    }
    memory->last_used[chosen] = ++memory->clock;
    memory->pool_end_before = memory->pool_end;
    query->work = space_at(memory, memory->work);
    query->work_size = (size_t)(memory->pool - memory->work);
    query->is_full = false;
    space_follow_gates(query);
}

void cubbyi_begin_space_query(space_query *query, const cubby_level *level, cubby_planner *planner,
                              const path_agent *agent)
{
    space_memory *memory = (space_memory *)planner_memory(planner);
    query->level = level;
    query->agent = agent;
    query->filter = path_filter(agent);
    query->memory = memory;
    query->scratch = (cubby_scratch *)space_at(memory, memory->scratch);
    query->inner_scratch = (cubby_scratch *)space_at(memory, memory->inner_scratch);
    query->floors = space_find_floors(level, memory);
    query->pool = (uint64_t *)space_at(memory, memory->pool);
    query->polygons = (convex_polygon *)space_at(memory, memory->polygons);
    query->polygon_capacity = memory->polygon_capacity;
    query->seen_gates = 0;
    query->has_overlaps = memory->has_overlaps;
    query->is_drawing = false;
    query->nudge = 16 * cubbyi_level_slop(level);
    space_choose_chart(query);
}

bool cubbyi_make_space_room(space_query *query)
{
    space_memory *memory = query->memory;
    const bool was_empty = memory->pool_end_before == 1;
    memset(memory->keys, 0, sizeof memory->keys);
    memory->pool_end = 1;
    space_choose_chart(query);
    return !was_empty;
}

uint32_t cubbyi_pool_end(const space_query *query)
{
    return query->memory->pool_end;
}

uint32_t cubbyi_take_from_pool(space_query *query, size_t size)
{
    space_memory *memory = query->memory;
    const size_t units = size / 8 + (size % 8 != 0);
    if (units > memory->pool_capacity - memory->pool_end) {
        query->is_full = true;
        return 0;
    }
    memory->pool_end += (uint32_t)units;
    return memory->pool_end - (uint32_t)units;
}

void *cubbyi_take_work(space_query *query, size_t size, uint32_t *capacity)
{
    void *items = query->work;
    const size_t room = query->work_size / size;
    *capacity = room < *capacity ? (uint32_t)room : *capacity;
    const size_t taken = (size_t)path_align(*capacity * size);
    query->work = (unsigned char *)items + taken;
    query->work_size -= taken;
    return items;
}
