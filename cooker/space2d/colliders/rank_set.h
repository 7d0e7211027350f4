// A set of small integers that finds a member's neighbours in a few steps: bits, under a tree of bits that say which of
// the words below are not empty.
#ifndef CUBBY_COOKER_SPACE2D_COLLIDERS_RANK_SET_H
#define CUBBY_COOKER_SPACE2D_COLLIDERS_RANK_SET_H

#include "cooker/base/array.h"

enum {
    RANK_SET_MOST_LEVELS = 7,
};

typedef struct rank_set {
    uint32_t *levels[RANK_SET_MOST_LEVELS]; // the first owns the memory of all
    int level_count;
} rank_set;

// An empty set, for ranks up to and including `most`.
rank_set cook_new_rank_set(cook_context *cook, uint32_t most);

// Adds a rank that is absent, and removes one that is present.
void cook_toggle_rank(const rank_set *set, uint32_t rank);

// The nearest member after or before a rank, or CUBBY_NONE.
uint32_t cook_rank_after(const rank_set *set, uint32_t rank);
uint32_t cook_rank_before(const rank_set *set, uint32_t rank);

static inline bool rank_set_has(const rank_set *set, uint32_t rank)
{
    return (set->levels[0][rank / 32] >> (rank % 32) & 1) != 0;
}

#endif
