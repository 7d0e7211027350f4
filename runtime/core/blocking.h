// The one place that decides whether contents stop a query.
#ifndef CUBBY_RUNTIME_CORE_BLOCKING_H
#define CUBBY_RUNTIME_CORE_BLOCKING_H

#include "runtime/core/sections.h"

// Word 0 counts the gates that differ from their cooked state, and a bit for each gate follows. All zero is as cooked.
static inline const uint32_t *gate_words(const cubby_gates *gates)
{
    return (const uint32_t *)(const void *)gates;
}

static inline bool gates_are_as_cooked(const cubby_gates *gates)
{
    return gates == NULL || gate_words(gates)[0] == 0;
}

static inline bool gate_is_open(const cubby_level *level, const cubby_gates *gates, uint32_t gate)
{
    const bool switched = gates != NULL && ((gate_words(gates)[1 + gate / 32] >> (gate % 32)) & 1U) != 0;
    return (level_gates(level)[gate].open != 0) != switched;
}

// A cubby_filter with its defaults filled in.
typedef struct query_filter {
    cubby_mask mask;
    cubby_mask one_way_mask;
    const cubby_gates *gates;
} query_filter;

static inline query_filter resolve_filter(const cubby_level *level, const cubby_filter *filter)
{
    if (filter == NULL) {
        return (query_filter){level->solid_materials, level->solid_materials, NULL};
    }
    const bool is_given = filter->mask != 0 || (filter->flags & CUBBY_FILTER_EXACT_MASK) != 0;
    const cubby_mask mask = is_given ? filter->mask : level->solid_materials;
    return (query_filter){mask, (filter->flags & CUBBY_FILTER_DROP_THROUGH) != 0 ? 0 : mask, filter->gates};
}

typedef struct query_blocker {
    uint32_t gate; // or CUBBY_NONE
    uint8_t material;
    bool blocks;
    bool one_way; // only a platform stands in the way
} query_blocker;

// What in a contents record stops the query. A fixed material comes before a gate, and the lowest index first.
query_blocker cubbyi_find_blocker(const cubby_level *level, uint32_t contents, const query_filter *filter);

// Every material that is present: the fixed ones, and those of closed gates and of sensors.
cubby_mask cubbyi_present_materials(const cubby_level *level, uint32_t contents, const cubby_gates *gates);

static inline bool contents_block(const cubby_level *level, uint32_t contents, const query_filter *filter)
{
    const blob_contents *record = &level_contents(level)[contents];
    if (((record->materials & filter->mask) | (record->one_way_materials & filter->one_way_mask)) != 0) {
        return true;
    }
    return record->gate_count != 0 && cubbyi_find_blocker(level, contents, filter).blocks;
}

#endif
