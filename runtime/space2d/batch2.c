#include "runtime/space2d/flight2.h"

enum {
    FLOCK2_SIZE = 256,
    FLOCK2_CACHED_CELLS = 4096, // so few stay in the cache without being fetched ahead
};

typedef struct flyer2 {
    line2 line;
    exit2 exit;    // of its last step
    uint32_t next; // its next cell, or more than any cell if it has halted
    size_t index;
} flyer2;

typedef struct flock2 {
    const cubby_level *level;
    const cubby_filter *filter;
    const cubby_ray2 *rays;
    cubby_hit2 *hits;
    bool is_large;
    size_t unanswered_count;
    flyer2 *unanswered[FLOCK2_SIZE];
    flyer2 flyers[FLOCK2_SIZE];
} flock2;

LANES_INLINE void prefetch_cell2(const cubby_level *level, uint32_t cell)
{
    if (lanes_likely(cell < level_cells2_count(level))) {
        lanes_prefetch(level_cells2(level)[cell].x);
        lanes_prefetch(level_cells2(level)[cell].exits);
    }
}

// Copies the rays that have not halted, without a branch, and counts them. The two lists may be one.
LANES_INLINE size_t keep_flying2(flyer2 *const *flyers, size_t count, flyer2 **flying)
{
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        flyer2 *flyer = flyers[place];
        flying[kept] = flyer;
        kept += flyer->next <= BLOB_EXIT2_CELL_MASK;
    }
    return kept;
}

#define LANES_KERNEL "runtime/space2d/batch2_kernel.h"
#include "runtime/core/vector/each_set.h"

void cubby_raycast_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit2 *hits)
{
    flock2 flock;
    flock.level = level;
    flock.filter = filter;
    flock.is_large = level_cells2_count(level) > FLOCK2_CACHED_CELLS;
    for (size_t done = 0; done < count; done += FLOCK2_SIZE) {
        flock.rays = rays + done;
        flock.hits = hits + done;
        LANES_CHOOSE(level, cast_flock2)(&flock, count - done < FLOCK2_SIZE ? count - done : FLOCK2_SIZE);
    }
}
