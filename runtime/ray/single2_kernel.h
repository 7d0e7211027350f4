// One 2D ray. This is a kernel: see runtime/vector/lanes.h.

LANES_ENTRY void LANES_NAME(cast_single2)(const cubby_level *level, const cubby_ray2 *ray, const query_filter *filter,
                                          cubby_hit2 *hit)
{
    const cast2 cast = {level, filter, ray, hit};
    const blob_cell2 *cells = level_cells2(level);
    const float error = line2_error(level);
    line2 line;
    uint32_t cell = make_line2(ray, &line) ? LANES_NAME(launch2)(level, ray, filter) : CUBBY_NONE;
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (uint32_t budget = cell != CUBBY_NONE ? level_cells2_count(level) : 0; budget > 0; budget--) {
        uint32_t edge = 0;
        lanes_prefetch(cells[cell].links);
        const uint32_t doubt = LANES_NAME(probe_cell2)(&cells[cell], &line, error, &edge, NULL);
        const uint32_t link = cells[cell].links[edge];
        if (lanes_likely((doubt | blob_link_crossing(link)) == 0)) {
            cell = link;
            continue;
        }
        cell = LANES_NAME(look_closer2)(&cast, &line, cell, edge, doubt);
        if (cell == CUBBY_NONE) {
            return;
        }
    }
    cubbyi_cast_exactly2(&(cast2){level, filter, ray, hit});
}
