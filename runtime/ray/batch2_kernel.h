// Many 2D rays. This is a kernel: see runtime/vector/lanes.h.
//
// One ray waits on each cell's loads, and mispredicts where it stops. So a flock takes one step each in turn, with no
// branch: the processor overlaps their waits. Rays that need a closer look are set aside, and dealt with together.

LANES_FUNCTION void LANES_NAME(launch_flock2)(const cast2 *first, size_t count, flock2 *flock)
{
    uint32_t flying = 0;
    for (uint32_t index = 0; index < count; index++) {
        const cubby_ray2 *ray = &first->ray[index];
        if (index + FLOCK2_LOOK_AHEAD < count && ray[FLOCK2_LOOK_AHEAD].cell < level_cells2_count(first->level)) {
            prefetch_cell2(&level_cells2(first->level)[ray[FLOCK2_LOOK_AHEAD].cell]);
            lanes_prefetch(&level_cell2_style_indices(first->level)[ray[FLOCK2_LOOK_AHEAD].cell]);
        }
        const uint32_t cell =
            make_line2(ray, &flock->lines[index]) ? LANES_NAME(launch2)(first->level, ray, first->filter) : CUBBY_NONE;
        if (lanes_likely(cell != CUBBY_NONE)) {
            flock->cells[index] = cell;
            flock->flying[flying++] = (uint16_t)index;
        } else {
            cubbyi_cast_exactly2(&(cast2){first->level, first->filter, ray, &first->hit[index]});
        }
    }
    flock->flying_count = flying;
    flock->halted_count = 0;
}

LANES_FUNCTION void LANES_NAME(step_flock2)(const blob_cell2 *cells, float error, flock2 *flock)
{
    const uint32_t count = flock->flying_count;
    for (uint32_t place = 0; place < count; place++) {
        const uint32_t index = flock->flying[place];
        const blob_cell2 *cell = &cells[flock->cells[index]];
        uint32_t edge = 0;
        const uint32_t doubts = LANES_NAME(probe_cell2)(cell, &flock->lines[index], error, &edge);
        flock->probes[index] = doubts | edge;
        flock->links[place] = cell->links[edge] | (doubts != 0 ? BLOB_NONE : 0);
    }
}

LANES_ENTRY void LANES_NAME(cast_flock2)(const cast2 *first, size_t count, flock2 *flock)
{
    const cubby_level *level = first->level;
    LANES_NAME(launch_flock2)(first, count, flock);
    for (uint64_t budget = (uint64_t)level_cells2_count(level) * FLOCK2_SIZE; budget > 0; budget--) {
        if (flock->flying_count == 0 && flock->halted_count == 0) {
            return;
        }
        if (flock->flying_count > 0) {
            LANES_NAME(step_flock2)(level_cells2(level), line2_error(level), flock);
            sort_flock2(level_cells2(level), flock);
        }
        if (flock->flying_count <= FLOCK2_STRAGGLERS) {
            resolve_flock2(first, flock);
        }
    }
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (size_t index = 0; index < count; index++) {
        cubbyi_cast_exactly2(&(cast2){level, first->filter, &first->ray[index], &first->hit[index]});
    }
}
