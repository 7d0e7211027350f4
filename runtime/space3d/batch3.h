// Batches of 3D rays: the last part of kernel3.h. One ray's steps each wait on the one before, and end in a branch that
// cannot be predicted. So every live ray takes one step in a loop without such branches, which the processor overlaps.
// When all have stopped they are sorted by what they met, and each kind is finished in a loop of its own.

LANES_FUNCTION void LANES_NAME(walk3_record_step)(walk3_slot *slot, uint32_t cell, float entry_pace, walk3_exit exit)
{
    // A compiler would turn a plain comparison into a branch.
    const uint32_t is_reached = 0 - (lanes_signs(lanes_less(lanes_splat(exit.pace), lanes_splat(-1))) & 1U);
    slot->next = WALK3_ENDED ^ ((WALK3_ENDED ^ exit.hull->exits[exit.lane]) & is_reached);
    slot->exit = exit;
    slot->cell = cell;
    slot->entry_pace = entry_pace;
}

// Takes each ray's first step, and answers at once any that has no good cell to start from.
LANES_FUNCTION void LANES_NAME(walk3_start_all)(walk3_batch *batch, uint32_t count)
{
    const cubby_level *level = batch->level;
    const blob_hull3 *hulls = level_hulls3(level);
    const cubby_ray3 *rays = batch->rays;
    for (uint32_t index = 0; index < count && batch->is_large; index++) {
        walk3_prefetch(level, rays[index].cell);
    }
    for (uint32_t index = 0; index < count && batch->is_large; index++) {
        walk3_prefetch_more(level, rays[index].cell);
    }
    uint32_t started = 0;
    for (uint32_t index = 0; index < count; index++) {
        const cubby_ray3 *ray = &rays[index];
        walk3_slot *slot = &batch->slots[index];
        const walk3_line line = LANES_NAME(walk3_load)(ray);
        uint32_t outside = 1;
        if (lanes_likely(walk3_is_air(level, ray->cell) && walk3_is_tame(ray))) {
            outside = 0;
            LANES_NAME(walk3_record_step)
            (slot, ray->cell, -INFINITY, LANES_NAME(walk3_step)(hulls, ray->cell, &line, &outside));
        }
        if (lanes_likely(outside == 0)) {
            batch->walking[started++] = (uint8_t)index;
        } else {
            batch->hits[index] = cubbyi_walk3_cast(level, ray, batch->filter);
        }
    }
    batch->walking_count = started;
}

// Steps the rays until none is at a plain portal. One that goes on for too long is left there.
LANES_FUNCTION void LANES_NAME(walk3_step_all)(walk3_batch *batch)
{
    const blob_hull3 *hulls = level_hulls3(batch->level);
    const cubby_ray3 *rays = batch->rays;
    uint8_t live[WALK3_BATCH + 1];
    uint32_t count = walk3_keep_live(batch, batch->walking, batch->walking_count, live);
    for (int round = 0; round < WALK3_PATIENCE && count > 0; round++) {
        for (uint32_t i = 0; i < count && batch->is_large; i++) {
            walk3_prefetch(batch->level, batch->slots[live[i]].next);
        }
        for (uint32_t i = 0; i < count && batch->is_large; i++) {
            walk3_prefetch_more(batch->level, batch->slots[live[i]].next);
        }
        for (uint32_t i = 0; i < count; i++) {
            walk3_slot *slot = &batch->slots[live[i]];
            const walk3_line line = LANES_NAME(walk3_load)(&rays[live[i]]);
            uint32_t outside = 0;
            LANES_NAME(walk3_record_step)
            (slot, slot->next, slot->exit.pace, LANES_NAME(walk3_step)(hulls, slot->next, &line, &outside));
        }
        count = walk3_keep_live(batch, live, count, live);
    }
}

// Answers the rays that have met a wall or their end, and lists the others as detours.
LANES_FUNCTION void LANES_NAME(walk3_end_all)(walk3_batch *batch)
{
    const blob_hull3 *hulls = level_hulls3(batch->level);
    const cubby_ray3 *rays = batch->rays;
    cubby_hit3 *hits = batch->hits;
    walk3_ends ends;
    walk3_sort_ends(batch, &ends);
    for (uint32_t i = 0; i < ends.wall_count; i++) {
        const uint8_t index = ends.walls[i];
        const walk3_slot *slot = &batch->slots[index];
        const walk3_line line = LANES_NAME(walk3_load)(&rays[index]);
        if (!lanes_likely(LANES_NAME(walk3_strike)(hulls, slot->cell, &line, slot->exit, &hits[index]))) {
            batch->walking[batch->walking_count++] = index;
        }
    }
    for (uint32_t i = 0; i < ends.miss_count; i++) {
        const uint8_t index = ends.misses[i];
        const walk3_slot *slot = &batch->slots[index];
        const bool is_sky = slot->next == BLOB_EXIT_SKY;
        hits[index] = walk3_miss(&rays[index], is_sky ? CUBBY_NONE : slot->cell);
        if (!is_sky && !lanes_likely(LANES_NAME(walk3_ends_in)(hulls, slot->cell, &rays[index]))) {
            batch->walking[batch->walking_count++] = index;
        }
    }
}

LANES_ENTRY void LANES_NAME(walk3_cast_batch)(walk3_batch *batch, uint32_t count)
{
    LANES_NAME(walk3_start_all)(batch, count);
    for (int turn = 1; batch->walking_count > 0; turn++) {
        LANES_NAME(walk3_step_all)(batch);
        LANES_NAME(walk3_end_all)(batch);
        walk3_take_detours(batch, turn == WALK3_MOST_DETOURS);
    }
}
