// The usual case of a ray whose cell is not known: it starts well inside an empty cell, at or near the one that the
// grid names. This is a kernel: see runtime/core/vector/lanes.h.

LANES_NAME(LANES_TARGET)
uint32_t cubbyi_search_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const bool is_hint_filled = ray->cell >= level->empty_cell_count && ray->cell < level_cells2_count(level);
    if (lanes_likely(level->dimensions == 2 && !is_hint_filled)) {
        const blob_cell2 *cells = level_cells2(level);
        uint32_t cell = find_nearby_cell2(level, ray->from);
        for (int step = 0; step < LOCATE2_QUICK_STEPS && cell < level_cells2_count(level); step++) {
            const uint32_t unclear = test_edges2(&cells[cell], ray->from).clear ^ EVERY_EDGE2;
            if (lanes_likely(unclear == 0)) {
                return cell < level->empty_cell_count ? cell : cubbyi_locate_start2(level, ray, filter);
            }
            cell = blob_exit2_cell(cells[cell].exits[lanes_first(unclear)]);
        }
    }
    return cubbyi_locate_start2(level, ray, filter);
}
