// The 3D ray entry points, and the vector kernels behind them.
#include "runtime/space3d/lists3.h"

#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include "runtime/space3d/kernel3.h"
#undef LANES_SET
#endif

#if LANES_HAVE_X86
#define LANES_SET avx2
#include "runtime/space3d/kernel3.h" // NOLINT(readability-duplicate-include)
#undef LANES_SET
#endif

#define walk3_cast_scalar cubbyi_walk3_cast

static void walk3_cast_batch_scalar(walk3_batch *batch, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        batch->hits[i] = cubbyi_walk3_cast(batch->level, &batch->rays[i], batch->filter);
    }
}

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, walk3_cast)(level, ray, filter);
}

void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit3 *hits)
{
    walk3_batch batch;
    batch.level = level;
    batch.filter = filter;
    batch.is_large = level_hulls3_count(level) > WALK3_CACHED_HULLS;
    for (size_t first = 0; first < count; first += WALK3_BATCH) {
        batch.rays = rays + first;
        batch.hits = hits + first;
        LANES_CHOOSE(level, walk3_cast_batch)
        (&batch, (uint32_t)(count - first < WALK3_BATCH ? count - first : WALK3_BATCH));
    }
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return !cubby_raycast3(level, ray, filter).hit;
}
