// One 2D ray. This is a kernel: see runtime/core/vector/lanes.h.

// Plain answers are kept apart from those of the exact routines, so that they go straight to the caller's memory.
LANES_ENTRY cubby_hit2 LANES_NAME(cast_single2)(const cubby_level *level, const cubby_ray2 *ray,
                                                const cubby_filter *filter)
{
    const blob_cell2 *cells = level_cells2(level);
    uint32_t cell = LANES_NAME(launch2)(level, ray, filter);
    line2 line;
    if (!lanes_likely(make_line2(level, ray, &line) && cell != CUBBY_NONE)) {
        return cubbyi_cast_from_anywhere2(level, ray, filter);
    }
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (uint32_t budget = level_cells2_count(level); budget > 0; budget--) {
        lanes_prefetch(cells[cell].exits);
        const exit2 exit = LANES_NAME(probe_cell2)(cells, cell, &line);
        cell = cells[cell].exits[exit.edge];
        if (lanes_likely((exit.doubts | blob_exit2_crossing(cell)) == 0)) {
            continue;
        }
        cell = FLIGHT2_IN_DOUBT;
        if (LANES_NAME(LANES_FOREMOST)) {
            cubby_hit2 hit;
            cell = leave_plainly2(cells, ray, &line, resolve_filter(level, filter).mask, exit, &hit);
            if (lanes_likely(cell == FLIGHT2_ANSWERED)) {
                return hit;
            }
        }
        if (cell == FLIGHT2_IN_DOUBT) {
            cubby_hit2 answer;
            cell = cubbyi_leave_cell2(level, ray, filter, exit, &answer);
            if (cell == FLIGHT2_ANSWERED) {
                return answer;
            }
            make_line2(level, ray, &line);
        }
    }
    return cubbyi_cast_from_anywhere2(level, ray, filter);
}
