#include "runtime/ray/flight2.h"

enum {
    FLOCK2_SIZE = 256,
    FLOCK2_STRAGGLERS = 16, // with this few left in flight, the halted rays are looked at, since some will rejoin
};

// One ray of a flock in one word, to be moved in one instruction. From the top: its cell, the byte offset of its line,
// its doubt and its exit edge.
typedef uint64_t flyer2;

typedef struct flock2 {
    line2 lines[FLOCK2_SIZE];
    flyer2 flying[FLOCK2_SIZE];
    flyer2 halted[FLOCK2_SIZE + 1];
    uint32_t links[FLOCK2_SIZE]; // by place in `flying`: the next cell, or more than any cell if the ray must halt
    size_t flying_count;
    size_t halted_count;
} flock2;

LANES_INLINE flyer2 make_flyer2(uint32_t cell, size_t index)
{
    return (flyer2)cell << 32 | index * sizeof(line2) << 16;
}

LANES_INLINE uint32_t flyer2_cell(flyer2 flyer)
{
    return (uint32_t)(flyer >> 32);
}

LANES_INLINE const line2 *flyer2_line(const flock2 *flock, flyer2 flyer)
{
    return (const line2 *)(const void *)((const char *)flock->lines + ((uint32_t)flyer >> 16));
}

LANES_INLINE void prefetch_cell2(const blob_cell2 *cell)
{
    lanes_prefetch(cell);
    lanes_prefetch(cell->links);
}

// Moves each ray on to its next cell, or to the halted list, without a branch.
LANES_INLINE void sort_flock2(const blob_cell2 *cells, flock2 *flock)
{
    const size_t count = flock->flying_count;
    flyer2 *halted = flock->halted + flock->halted_count;
    size_t flying = 0;
    for (size_t place = 0; place < count; place++) {
        const flyer2 flyer = flock->flying[place];
        const uint32_t link = flock->links[place];
        const uint32_t goes_on = link <= BLOB_LINK_CELL_MASK;
        prefetch_cell2(&cells[link & (0 - goes_on)]);
        flock->flying[flying] = (flyer2)link << 32 | (flyer & 0xFFFF0000U);
        halted[place - flying] = flyer;
        flying += goes_on;
    }
    flock->flying_count = flying;
    flock->halted_count += count - flying;
}

#define LANES_SET scalar
#include "runtime/ray/batch2_kernel.h"
#undef LANES_SET
#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include "runtime/ray/batch2_kernel.h"
#undef LANES_SET
#endif
#if LANES_HAVE_X86
#define LANES_SET avx2
#include "runtime/ray/batch2_kernel.h"
#undef LANES_SET
#endif

void cubby_raycast_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit2 *hits)
{
    const query_filter resolved = resolve_filter(level, filter);
    flock2 flock;
    for (size_t done = 0; done < count; done += FLOCK2_SIZE) {
        const cast2 first = {level, &resolved, rays + done, hits + done};
        LANES_CHOOSE(level, cast_flock2)(&first, count - done < FLOCK2_SIZE ? count - done : FLOCK2_SIZE, &flock);
    }
}
