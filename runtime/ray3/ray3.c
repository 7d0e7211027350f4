// The 3D ray entry points, and the vector kernels behind them.
#include "runtime/ray3/walk3.h"

enum {
    WALK3_BATCH = 255,
};

static inline bool walk3_starts_in_air(const cubby_level *level, const cubby_ray3 *ray)
{
    return ray->cell < level_cells3_count(level) && level_hulls3(level)[ray->cell].contents == BLOB_CONTENTS_EMPTY &&
           walk3_is_tame(ray);
}

typedef struct walk3_slot {
    walk3_exit exit;
    uint32_t cell;
    uint32_t next;
    uint32_t outside;
    float entry_pace;
} walk3_slot;

// A slot for each ray of a batch, and lists of their indices.
typedef struct walk3_batch {
    walk3_slot slots[WALK3_BATCH];
    uint8_t live[WALK3_BATCH + 1];
    uint8_t walls[WALK3_BATCH + 1];
    uint8_t detours[WALK3_BATCH + 1];
    uint32_t live_count;
    uint32_t wall_count;
    uint32_t detour_count;
} walk3_batch;

static inline void walk3_sort_batch(walk3_batch *batch, bool is_first)
{
    const uint32_t count = batch->live_count;
    uint32_t live = 0;
    uint32_t walls = batch->wall_count;
    uint32_t detours = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t index = batch->live[i];
        walk3_slot *slot = &batch->slots[index];
        const uint32_t is_lost = is_first & (slot->outside != 0);
        const uint32_t goes_on = (slot->exit.pace < -1) & !is_lost;
        const uint32_t is_live = goes_on & (slot->next < BLOB_EXIT_SIDE);
        const uint32_t is_wall = goes_on & (slot->next >> 31);
        slot->cell = is_live ? slot->next : slot->cell;
        slot->entry_pace = is_live ? slot->exit.pace : slot->entry_pace;
        slot->next |= 0 - is_lost;
        batch->live[live] = index;
        batch->walls[walls] = index;
        batch->detours[detours] = index;
        live += is_live;
        walls += is_wall;
        detours += 1 - is_live - is_wall;
    }
    batch->live_count = live;
    batch->wall_count = walls;
    batch->detour_count = detours;
}

#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include "runtime/ray3/kernel3.h"
#undef LANES_SET
#endif

#if LANES_HAVE_X86
#define LANES_SET avx2
#include "runtime/ray3/kernel3.h" // NOLINT(readability-duplicate-include)
#undef LANES_SET
#endif

#define walk3_cast_scalar cubbyi_walk3_cast

static void walk3_cast_batch_scalar(const cubby_level *level, const cubby_ray3 *rays, uint32_t count,
                                    const cubby_filter *filter, cubby_hit3 *hits)
{
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = cubbyi_walk3_cast(level, &rays[i], filter);
    }
}

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, walk3_cast)(level, ray, filter);
}

void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit3 *hits)
{
    for (size_t first = 0; first < count; first += WALK3_BATCH) {
        const uint32_t size = (uint32_t)(count - first < WALK3_BATCH ? count - first : WALK3_BATCH);
        LANES_CHOOSE(level, walk3_cast_batch)(level, rays + first, size, filter, hits + first);
    }
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return !cubby_raycast3(level, ray, filter).hit;
}
