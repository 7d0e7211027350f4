// Batches of 3D rays: the last part of kernel3.h. One ray's steps each wait on the one before, and end in a branch that
// cannot be predicted. So every live ray takes one step in a loop without such branches, which the processor overlaps,
// and is then sorted into a list by what it met.

LANES_FUNCTION void LANES_NAME(walk3_step_all)(const blob_hull3 *hulls, const cubby_ray3 *rays, walk3_batch *batch)
{
    for (uint32_t i = 0; i < batch->live_count; i++) {
        const uint32_t index = batch->live[i];
        walk3_slot *slot = &batch->slots[index];
        const walk3_line line = LANES_NAME(walk3_load)(&rays[index]);
        uint32_t outside = 0;
        slot->exit = LANES_NAME(walk3_step)(hulls, slot->cell, &line, &outside);
        slot->next = slot->exit.hull->exits[slot->exit.lane];
        slot->outside = outside;
    }
}

LANES_FUNCTION void LANES_NAME(walk3_take_detours)(const cubby_level *level, const cubby_ray3 *rays,
                                                   const cubby_filter *filter, walk3_batch *batch, cubby_hit3 *hits)
{
    for (uint32_t i = 0; i < batch->detour_count; i++) {
        const uint32_t index = batch->detours[i];
        walk3_slot *slot = &batch->slots[index];
        walk3_state detour = {level, filter, &rays[index], &hits[index], slot->cell, slot->entry_pace, slot->exit};
        slot->cell = slot->next == WALK3_IN_DOUBT ? WALK3_IN_DOUBT : cubbyi_walk3_take_exit(&detour);
        slot->entry_pace = detour.exit.pace;
        batch->live[batch->live_count] = (uint8_t)index;
        batch->live_count += slot->cell < WALK3_ANSWERED;
        if (slot->cell == WALK3_IN_DOUBT) {
            hits[index] = cubbyi_walk3_recover(level, &rays[index], filter);
        }
    }
}

// Casts at most WALK3_BATCH rays.
LANES_ENTRY void LANES_NAME(walk3_cast_batch)(const cubby_level *level, const cubby_ray3 *rays, uint32_t count,
                                              const cubby_filter *filter, cubby_hit3 *hits)
{
    const blob_hull3 *hulls = level_hulls3(level);
    walk3_batch batch;
    batch.live_count = 0;
    batch.wall_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (lanes_likely(walk3_starts_in_air(level, &rays[index]))) {
            batch.slots[index].cell = rays[index].cell;
            batch.slots[index].entry_pace = -INFINITY;
            batch.live[batch.live_count++] = (uint8_t)index;
        } else {
            hits[index] = cubbyi_walk3_cast(level, &rays[index], filter);
        }
    }
    for (int round = 0; round < WALK3_PATIENCE && batch.live_count > 0; round++) {
        LANES_NAME(walk3_step_all)(hulls, rays, &batch);
        walk3_sort_batch(&batch, round == 0);
        LANES_NAME(walk3_take_detours)(level, rays, filter, &batch, hits);
    }
    for (uint32_t i = 0; i < batch.live_count; i++) {
        hits[batch.live[i]] = LANES_NAME(walk3_cast)(level, &rays[batch.live[i]], filter);
    }
    for (uint32_t i = 0; i < batch.wall_count; i++) {
        const uint32_t index = batch.walls[i];
        const walk3_slot *slot = &batch.slots[index];
        const walk3_line line = LANES_NAME(walk3_load)(&rays[index]);
        if (!lanes_likely(LANES_NAME(walk3_strike)(hulls, slot->cell, &line, slot->exit, &hits[index]))) {
            hits[index] = cubbyi_walk3_recover(level, &rays[index], filter);
        }
    }
}
