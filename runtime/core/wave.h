// What batches of rays have in common in 2D and 3D: the caller's job, and sets and lists of the rays of one wave.
#ifndef CUBBY_RUNTIME_CORE_WAVE_H
#define CUBBY_RUNTIME_CORE_WAVE_H

#include "runtime/core/vector/lanes.h"

#include "cubby/ray.h"

enum {
    WAVE_SIZE = 256, // rays: enough to hide the wait for the last few, and few enough for the first-level cache
    WAVE_WORD_BITS = 32,
    WAVE_WORDS = WAVE_SIZE / WAVE_WORD_BITS,
};

// One call of a batch. It has records and either `hits` or `is_clear`, or else columns both ways.
typedef struct wave_job {
    const cubby_level *level;
    const cubby_filter *filter;
    const void *rays; // cubby_ray2 or cubby_ray3
    void *hits;       // cubby_hit2 or cubby_hit3
    bool *is_clear;
    const cubby_ray_columns *ray_columns;
    const cubby_hit_columns *hit_columns;
    size_t count;
    size_t first; // the ray that the wave in hand starts with
} wave_job;

typedef struct wave_set {
    uint32_t words[WAVE_WORDS];
} wave_set;

typedef struct wave_methods {
    uint32_t dimensions;
    // Takes up to `count` rays from `job->first`, which is a multiple of eight up to WAVE_SIZE, and returns how many.
    // It answers them, but for those that it hands over to be cast singly. After it takes none, all the rest go singly.
    uint32_t (*cast_wave)(const wave_job *job, uint32_t count, wave_set *handed_over);
    bool (*cast_singly)(const wave_job *job, const void *ray, void *hit); // returns whether it hits
} wave_methods;

void cubbyi_run_waves(wave_job *job, const wave_methods *methods, size_t count);

LANES_INLINE void wave_add(wave_set *set, uint32_t ray)
{
    set->words[ray / WAVE_WORD_BITS] |= 1U << ray % WAVE_WORD_BITS;
}

LANES_INLINE void wave_remove(wave_set *set, uint32_t ray)
{
    set->words[ray / WAVE_WORD_BITS] &= ~(1U << ray % WAVE_WORD_BITS);
}

// These take the eight rays from `first`, which is a multiple of eight, as the bits of lanes_signs().
LANES_INLINE void wave_add_lanes(wave_set *set, uint32_t first, uint32_t bits)
{
    set->words[first / WAVE_WORD_BITS] |= bits << first % WAVE_WORD_BITS;
}

LANES_INLINE uint32_t wave_lanes(const wave_set *set, uint32_t first)
{
    return set->words[first / WAVE_WORD_BITS] >> first % WAVE_WORD_BITS & LANES_ALL;
}

// Lists a set in rising order, and returns its size.
uint32_t cubbyi_list_wave(const wave_set *set, uint8_t *rays);

// Copies the listed rays whose `exits` are below `limit`, and counts them. The two lists may be one. Each ray is
// written and only the count decides whether it stays, since a branch would be mispredicted half the time.
LANES_INLINE uint32_t wave_keep_below(const uint8_t *rays, uint32_t count, const uint32_t *exits, uint32_t limit,
                                      uint8_t *kept)
{
    size_t kept_count = 0;
    for (size_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        kept[kept_count] = ray;
        kept_count += exits[ray] < limit;
    }
    return (uint32_t)kept_count;
}

#endif
