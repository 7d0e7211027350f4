// The usual cases of a ray's start: it is in its own cell, or well inside one at or near the cell that the grid names.
// This is a kernel: see runtime/core/vector/lanes.h.

LANES_NAME(LANES_TARGET)
uint32_t cubbyi_search_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const blob_cell2 *cells = level_cells2(level);
    const uint32_t count = level_cells2_count(level);
    const lanes2 from = load_splat_point2(&ray->from);
    if (ray->cell < count && surely_holds2(&cells[ray->cell], from)) {
        return admit_start2(level, ray->cell, filter);
    }
    uint32_t cell = lanes_likely(level->dimensions == 2) ? find_nearby_cell2(level, ray->from) : CUBBY_NONE;
    for (int step = 0; step < LOCATE2_QUICK_STEPS && cell < count; step++) {
        lanes_prefetch(cells[cell].exits);
        const uint32_t unclear = test_edges2(&cells[cell], from).clear ^ EVERY_EDGE2;
        if (lanes_likely(unclear == 0)) {
            return admit_start2(level, cell, filter);
        }
        cell = blob_exit2_cell(cells[cell].exits[lanes_first(unclear)]);
    }
    return cubbyi_locate_start2(level, ray, filter);
}
