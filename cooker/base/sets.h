// Disjoint sets (union-find, with path halving). `sets` holds the parent of each item; a root is its own parent.
#ifndef CUBBY_COOKER_BASE_SETS_H
#define CUBBY_COOKER_BASE_SETS_H

#include "cooker/base/context.h"

// A set for each of `count` items.
static inline uint32_t *cook_new_sets(cook_context *cook, size_t count)
{
    uint32_t *sets = COOK_NEW(cook, uint32_t, count);
    for (uint32_t item = 0; item < count; item++) {
        sets[item] = item;
    }
    return sets;
}

// The root of an item's set.
static inline uint32_t cook_find_set(uint32_t *sets, uint32_t item)
{
    while (sets[item] != item) {
        sets[item] = sets[sets[item]];
        item = sets[item];
    }
    return item;
}

// Joins the sets of two items under the lower root.
static inline void cook_join_sets(uint32_t *sets, uint32_t left, uint32_t right)
{
    const uint32_t a = cook_find_set(sets, left);
    const uint32_t b = cook_find_set(sets, right);
    sets[a < b ? b : a] = a < b ? a : b;
}

// Joins the sets of two items under the root of `host`.
static inline void cook_attach_set(uint32_t *sets, uint32_t item, uint32_t host)
{
    const uint32_t root = cook_find_set(sets, host);
    sets[cook_find_set(sets, item)] = root;
}

#endif
