// What the two kinds of 2D wave share: wave2.c, for vectors of eight, and wide2.h, for AVX-512.
//
// A single ray waits on each cell's loads, and mispredicts the branch where it stops. So in a wave every ray takes one
// step in turn, with no such branch, and the processor overlaps their waits. What is done once for a ray, before and
// after the walk, is done for a vector of them, so the rays are kept in columns.
#ifndef CUBBY_RUNTIME_SPACE2D_BATCH2_H
#define CUBBY_RUNTIME_SPACE2D_BATCH2_H

#include "runtime/core/wave.h"
#include "runtime/space2d/step2.h"

// These are the `cast_wave` of wave_methods, for a `count` that is a multiple of their lanes. They take every ray, or
// none if the rays go round in circles, which only damaged or wrongly trusted cells can bring about.
uint32_t cubbyi_cast_wave2(const wave_job *job, uint32_t count, wave_set *handed_over);
uint32_t cubbyi_cast_wide_wave2(const wave_job *job, uint32_t count, wave_set *handed_over);

// Hands over those of the listed hits whose points, in being lifted off their edges, may have left a very thin cell.
void cubbyi_check_lifted_points2(const wave_job *job, const uint8_t *rays, uint32_t count, wave_set *handed_over);

// A hit is written as three parts of four words. The last two overlap.
enum {
    HIT2_PARTS = 3,
};

static_assert(offsetof(cubby_hit2, hit) == offsetof(cubby_hit2, material) + 1 && sizeof(cubby_hit2) == 40,
              "a wave writes the fields of a hit as words");

static inline size_t hit2_part_offset(size_t part)
{
    return part == 0   ? offsetof(cubby_hit2, point)
           : part == 1 ? offsetof(cubby_hit2, fraction)
                       : offsetof(cubby_hit2, gate);
}

#define stops2 LANES_NAME(stops2)
#define answers2 LANES_NAME(answers2)
#define has_fate2 LANES_NAME(has_fate2)
#define answer_stops2 LANES_NAME(answer_stops2)
#define store_columns2 LANES_NAME(store_columns2)
#define spell_hits2 LANES_NAME(spell_hits2)

#endif
