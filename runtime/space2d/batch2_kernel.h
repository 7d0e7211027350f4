// Many 2D rays. This is a kernel: see runtime/core/vector/lanes.h.
//
// One ray waits on each cell's loads, and mispredicts where it stops. So a flock takes one step each in turn, with no
// branch: the processor overlaps their waits. When all have halted, they are given a closer look together.

LANES_FUNCTION void LANES_NAME(step_flyer2)(const blob_cell2 *cells, uint32_t cell, flyer2 *flyer)
{
    const exit2 exit = LANES_NAME(probe_cell2)(cells, cell, &flyer->line);
    flyer->exit = exit;
    flyer->next = cells[cell].exits[exit.edge] | (0 - exit.doubts);
}

// Takes each ray's first step, and answers at once any that a kernel cannot start.
LANES_FUNCTION void LANES_NAME(launch_flock2)(flock2 *flock, size_t count)
{
    const cubby_level *level = flock->level;
    const blob_cell2 *cells = level_cells2(level);
    const cubby_ray2 *rays = flock->rays;
    for (size_t index = 0; index < count && flock->is_large; index++) {
        prefetch_cell2(level, rays[index].cell);
    }
    size_t launched = 0;
    for (size_t index = 0; index < count; index++) {
        flyer2 *flyer = &flock->flyers[index];
        const uint32_t cell = LANES_NAME(launch2)(level, &rays[index], flock->filter);
        if (lanes_likely(make_line2(level, &rays[index], &flyer->line) && cell != CUBBY_NONE)) {
            LANES_NAME(step_flyer2)(cells, cell, flyer);
            flyer->index = index;
            flock->unanswered[launched++] = flyer;
        } else {
            flock->hits[index] = cubbyi_cast_from_anywhere2(level, &rays[index], flock->filter);
        }
    }
    flock->unanswered_count = launched;
}

// Steps the rays until all have halted, or the budget is spent. Returns what is left of that.
LANES_FUNCTION uint64_t LANES_NAME(fly_flock2)(flock2 *flock, uint64_t budget)
{
    const blob_cell2 *cells = level_cells2(flock->level);
    flyer2 *flying[FLOCK2_SIZE];
    size_t count = keep_flying2(flock->unanswered, flock->unanswered_count, flying);
    for (; count > 0 && budget > 0; budget--) {
        for (size_t place = 0; place < count && flock->is_large; place++) {
            prefetch_cell2(flock->level, flying[place]->next);
        }
        for (size_t place = 0; place < count; place++) {
            LANES_NAME(step_flyer2)(cells, flying[place]->next, flying[place]);
        }
        count = keep_flying2(flying, count, flying);
    }
    return budget;
}

LANES_FUNCTION void LANES_NAME(resolve_flock2)(flock2 *flock)
{
    const blob_cell2 *cells = level_cells2(flock->level);
    const cubby_mask mask = resolve_filter(flock->level, flock->filter).mask;
    const cubby_ray2 *rays = flock->rays;
    cubby_hit2 *hits = flock->hits;
    const size_t count = flock->unanswered_count;
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        flyer2 *flyer = flock->unanswered[place];
        const size_t index = flyer->index;
        uint32_t cell = LANES_NAME(LANES_FOREMOST)
                            ? leave_plainly2(cells, &rays[index], &flyer->line, mask, flyer->exit, &hits[index])
                            : FLIGHT2_IN_DOUBT;
        if (cell == FLIGHT2_IN_DOUBT) {
            cell = cubbyi_leave_cell2(flock->level, &rays[index], flock->filter, flyer->exit, &hits[index]);
        }
        if (cell != FLIGHT2_ANSWERED) {
            flyer->next = cell;
            flock->unanswered[kept++] = flyer;
        }
    }
    flock->unanswered_count = kept;
}

LANES_ENTRY void LANES_NAME(cast_flock2)(flock2 *flock, size_t count)
{
    LANES_NAME(launch_flock2)(flock, count);
    uint64_t budget = (uint64_t)level_cells2_count(flock->level) * FLOCK2_SIZE;
    while (flock->unanswered_count > 0) {
        budget = LANES_NAME(fly_flock2)(flock, budget);
        if (budget == 0) {
            break;
        }
        LANES_NAME(resolve_flock2)(flock);
    }
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (size_t place = 0; place < flock->unanswered_count; place++) {
        const size_t index = flock->unanswered[place]->index;
        flock->hits[index] = cubbyi_cast_from_anywhere2(flock->level, &flock->rays[index], flock->filter);
    }
}
