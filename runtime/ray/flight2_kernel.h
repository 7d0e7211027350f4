// The vector steps of the 2D walk. This is a kernel: see runtime/vector/lanes.h.

// The cell in which a ray starts, or CUBBY_NONE if it needs the exact walk.
LANES_FUNCTION uint32_t LANES_NAME(launch2)(const cubby_level *level, const cubby_ray2 *ray, const query_filter *filter)
{
    if (lanes_likely(ray->cell < level_cells2_count(level) &&
                     LANES_NAME(test_edges2)(&level_cells2(level)[ray->cell], ray->from).within == EVERY_EDGE2 &&
                     is_plain_start2(level, ray->cell, filter))) {
        return ray->cell;
    }
    return cubbyi_find_plain_start2(level, ray, filter);
}

// Finds the edge where the vertices pass from the ray's negative side to its positive one. Neighbouring cells get the
// same answer for a vertex that they share, so no ray slips between them. Returns the doubts.
LANES_FUNCTION uint32_t LANES_NAME(probe_cell2)(const blob_cell2 *cell, const line2 *line, float error, uint32_t *edge)
{
    const lanes major = lanes_load((const char *)cell + line->major);
    const lanes minor = lanes_load((const char *)cell + (line->major ^ offsetof(blob_cell2, y)));
    const lanes rise = lanes_multiply(major, lanes_splat(line->slope));
    const lanes height = lanes_subtract(minor, lanes_splat(line->offset));
    const uint32_t sides = lanes_signs(lanes_less(rise, height)) ^ line->flip;
    *edge = lanes_first((~sides & sides >> 1) | 1U << (BLOB_CELL2_EDGES - 1));

    const lanes ties = lanes_less_or_equal(lanes_absolute(lanes_subtract(height, rise)), lanes_splat(error));
    const lanes ends = lanes_less_or_equal(lanes_splat(line->limit), lanes_multiply(major, lanes_splat(line->heading)));
    return lanes_signs(ties) << 8 | lanes_signs(ends) << 16;
}
