// The state of a batch of 3D rays, and the parts of its work that need no vectors. Lists are filled without branches:
// an index is always written, and the count decides whether it stays.
#ifndef CUBBY_RUNTIME_SPACE3D_LISTS3_H
#define CUBBY_RUNTIME_SPACE3D_LISTS3_H

#include "runtime/space3d/walk3.h"

enum {
    WALK3_BATCH = 255,
    WALK3_CACHED_HULLS = 2048, // so few stay in the cache without being fetched ahead
};

// In place of an exit: the ray ends before it.
#define WALK3_ENDED (BLOB_EXIT_SKY + 1)

typedef struct walk3_slot {
    walk3_exit exit;
    uint32_t cell;
    uint32_t next;
    float entry_pace;
} walk3_slot;

typedef struct walk3_batch {
    const cubby_level *level;
    const cubby_filter *filter;
    const cubby_ray3 *rays;
    cubby_hit3 *hits;
    bool is_large;
    uint32_t walking_count;
    uint8_t walking[WALK3_BATCH + 1]; // the rays that have no answer yet
    walk3_slot slots[WALK3_BATCH];
} walk3_batch;

typedef struct walk3_ends {
    uint32_t wall_count;
    uint32_t miss_count;
    uint8_t walls[WALK3_BATCH + 1];
    uint8_t misses[WALK3_BATCH + 1];
} walk3_ends;

LANES_INLINE void walk3_prefetch(const cubby_level *level, uint32_t cell)
{
    if (cell < level_hulls3_count(level)) {
        const blob_hull3 *hull = &level_hulls3(level)[cell];
        lanes_prefetch(hull->planes.x);
        lanes_prefetch(hull->planes.z);
        lanes_prefetch(hull->exits);
    }
}

// A cell's first hull names the next, so this waits for that one, and belongs in a later loop.
LANES_INLINE void walk3_prefetch_more(const cubby_level *level, uint32_t cell)
{
    if (cell < level_hulls3_count(level)) {
        walk3_prefetch(level, level_hulls3(level)[cell].more);
    }
}

// Copies the rays that are at a plain portal, and counts them. The two lists may be one.
LANES_INLINE uint32_t walk3_keep_live(const walk3_batch *batch, const uint8_t *indices, uint32_t count, uint8_t *live)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t index = indices[i];
        live[kept] = index;
        kept += batch->slots[index].next < BLOB_EXIT_SIDE;
    }
    return kept;
}

// Moves the rays that have met a wall, the sky or their end out of the walking ones.
LANES_INLINE void walk3_sort_ends(walk3_batch *batch, walk3_ends *ends)
{
    const uint32_t count = batch->walking_count;
    uint32_t walls = 0;
    uint32_t misses = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t index = batch->walking[i];
        const uint32_t next = batch->slots[index].next;
        batch->walking[i - walls - misses] = index;
        ends->walls[walls] = index;
        ends->misses[misses] = index;
        walls += next >= BLOB_EXIT_WALL;
        misses += next - BLOB_EXIT_SKY <= WALK3_ENDED - BLOB_EXIT_SKY;
    }
    batch->walking_count = count - walls - misses;
    ends->wall_count = walls;
    ends->miss_count = misses;
}

// Takes each walking ray across its exit, and keeps those that go on.
static inline void walk3_take_detours(walk3_batch *batch, bool is_last)
{
    const uint32_t count = batch->walking_count;
    batch->walking_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t index = batch->walking[i];
        walk3_slot *slot = &batch->slots[index];
        walk3_state walk = {batch->level, batch->filter,    &batch->rays[index], &batch->hits[index],
                            slot->cell,   slot->entry_pace, slot->exit};
        slot->next = cubbyi_walk3_detour(&walk, is_last);
        slot->exit.pace = walk.exit.pace;
        batch->walking[batch->walking_count] = index;
        batch->walking_count += slot->next != WALK3_ANSWERED;
    }
}

#endif
