// Many 2D rays. This is a kernel: see runtime/vector/lanes.h.
//
// One ray waits on each cell's loads, and mispredicts where it stops. So a flock takes one step each in turn, with no
// branch: the processor overlaps their waits. Rays that need a closer look are set aside, and dealt with together.

LANES_FUNCTION void LANES_NAME(launch_flock2)(const cast2 *first, size_t count, flock2 *flock)
{
    const cast2 shared = *first;
    const uint32_t cell_count = level_cells2_count(shared.level);
    // Apart from the rest, so that a division's wait and a cell's fetch are over before their results are wanted.
    for (size_t index = 0; index < count; index++) {
        const uint32_t hint = shared.ray[index].cell;
        if (lanes_likely(hint < cell_count)) {
            prefetch_cell2(&level_cells2(shared.level)[hint]);
        }
        flock->links[index] = make_line2(&shared.ray[index], &flock->lines[index]);
    }
    size_t flying = 0;
    for (size_t index = 0; index < count; index++) {
        const cubby_ray2 *ray = &shared.ray[index];
        const uint32_t cell =
            lanes_likely(flock->links[index] != 0) ? LANES_NAME(launch2)(shared.level, ray, shared.filter) : CUBBY_NONE;
        if (lanes_likely(cell != CUBBY_NONE)) {
            flock->flying[flying++] = make_flyer2(cell, index);
        } else {
            cubbyi_cast_exactly2(&(cast2){shared.level, shared.filter, ray, &shared.hit[index]});
        }
    }
    flock->flying_count = flying;
    flock->halted_count = 0;
}

LANES_FUNCTION void LANES_NAME(step_flock2)(const blob_cell2 *cells, float error, flock2 *flock)
{
    const size_t count = flock->flying_count;
    for (size_t place = 0; place < count; place++) {
        const flyer2 flyer = flock->flying[place];
        const blob_cell2 *cell = &cells[flyer2_cell(flyer)];
        uint32_t edge = 0;
        const uint32_t doubt = LANES_NAME(probe_cell2)(cell, flyer2_line(flock, flyer), error, &edge, NULL);
        flock->flying[place] = flyer | doubt << 8 | edge;
        flock->links[place] = cell->links[edge] | (0 - doubt);
    }
}

LANES_FUNCTION void LANES_NAME(resolve_flock2)(const cast2 *first, flock2 *flock)
{
    const cast2 shared = *first;
    const size_t count = flock->halted_count;
    for (size_t place = 0; place < count; place++) {
        const flyer2 flyer = flock->halted[place];
        const line2 *line = flyer2_line(flock, flyer);
        const size_t index = (size_t)(line - flock->lines);
        const cast2 cast = {shared.level, shared.filter, &shared.ray[index], &shared.hit[index]};
        const uint32_t cell =
            LANES_NAME(look_closer2)(&cast, line, flyer2_cell(flyer), (uint8_t)flyer, (uint8_t)(flyer >> 8));
        if (cell != CUBBY_NONE) {
            flock->flying[flock->flying_count++] = make_flyer2(cell, index);
        }
    }
    flock->halted_count = 0;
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
            LANES_NAME(resolve_flock2)(first, flock);
        }
    }
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (size_t index = 0; index < count; index++) {
        cubbyi_cast_exactly2(&(cast2){level, first->filter, &first->ray[index], &first->hit[index]});
    }
}
