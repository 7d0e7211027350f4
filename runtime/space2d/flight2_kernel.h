// The vector steps of the 2D walk. This is a kernel: see runtime/core/vector/lanes.h.

// The cell in which a ray starts, or CUBBY_NONE if it needs the exact walk.
LANES_FUNCTION uint32_t LANES_NAME(launch2)(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    if (lanes_likely(ray->cell < level->empty_cell_count &&
                     LANES_NAME(test_edges2)(&level_cells2(level)[ray->cell], ray->from).within == EVERY_EDGE2)) {
        return ray->cell;
    }
    return cubbyi_find_plain_start2(level, ray, filter);
}

// Finds the edge where the vertices pass from the ray's negative side to its positive one. Neighbouring cells get the
// same answer for a vertex that they share, so no ray slips between them.
LANES_FUNCTION exit2 LANES_NAME(probe_cell2)(const blob_cell2 *cells, uint32_t cell, const line2 *line)
{
    const lanes x = lanes_subtract(lanes_splat(line->from.x), lanes_load(cells[cell].x));
    const lanes y = lanes_subtract(lanes_splat(line->from.y), lanes_load(cells[cell].y));
    const lanes path_x = lanes_splat(line->path.x);
    const lanes path_y = lanes_splat(line->path.y);
    const lanes across = lanes_subtract(lanes_multiply(y, path_x), lanes_multiply(x, path_y));
    const lanes along = lanes_add(lanes_multiply(x, path_x), lanes_multiply(y, path_y));
    const uint32_t ties = lanes_signs(lanes_less_or_equal(lanes_absolute(across), lanes_splat(line->error)));
    const uint32_t ends = lanes_signs(lanes_less_or_equal(along, lanes_splat(line->limit)));
    return (exit2){cell, cubbyi_exit_edges2[lanes_signs(across)], ties << 8 | ends};
}
