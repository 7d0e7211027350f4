#include "runtime/ray/flight2.h"

enum {
    FLOCK2_SIZE = 512,
    FLOCK2_LOOK_AHEAD = 8,
    FLOCK2_STRAGGLERS = 16, // with this few left in flight, the halted rays are looked at, since some will rejoin
};

typedef struct flock2 {
    line2 lines[FLOCK2_SIZE];
    uint32_t cells[FLOCK2_SIZE];
    uint32_t probes[FLOCK2_SIZE];
    uint32_t links[FLOCK2_SIZE]; // by place in `flying`: the next cell, or more than any cell if the ray must halt
    uint16_t flying[FLOCK2_SIZE];
    uint16_t halted[FLOCK2_SIZE + 1];
    uint32_t flying_count;
    uint32_t halted_count;
} flock2;

LANES_INLINE void prefetch_cell2(const blob_cell2 *cell)
{
    lanes_prefetch(cell);
    lanes_prefetch(cell->links);
}

// Moves each ray on to its next cell, or to the halted list, without a branch.
LANES_INLINE void sort_flock2(const blob_cell2 *cells, flock2 *flock)
{
    const uint32_t count = flock->flying_count;
    uint32_t flying = 0;
    uint32_t halted = flock->halted_count;
    for (uint32_t place = 0; place < count; place++) {
        const uint16_t index = flock->flying[place];
        const uint32_t link = flock->links[place];
        const uint32_t goes_on = link <= BLOB_LINK_CELL_MASK;
        const uint32_t cell = flock->cells[index] ^ ((flock->cells[index] ^ link) & (0 - goes_on));
        prefetch_cell2(&cells[cell]);
        flock->cells[index] = cell;
        flock->flying[flying] = index;
        flock->halted[halted] = index;
        flying += goes_on;
        halted += goes_on ^ 1;
    }
    flock->flying_count = flying;
    flock->halted_count = halted;
}

LANES_INLINE void resolve_flock2(const cast2 *first, flock2 *flock)
{
    const cast2 shared = *first;
    const uint32_t count = flock->halted_count;
    for (uint32_t place = 0; place < count; place++) {
        const uint16_t index = flock->halted[place];
        const cast2 cast = {shared.level, shared.filter, &shared.ray[index], &shared.hit[index]};
        const uint32_t cell = leave_cell2(&cast, flock->cells[index], flock->probes[index]);
        if (cell != CUBBY_NONE) {
            flock->cells[index] = cell;
            flock->flying[flock->flying_count++] = index;
        }
    }
    flock->halted_count = 0;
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
