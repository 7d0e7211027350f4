// The vector steps of the 2D walk. This is a kernel: see runtime/vector/lanes.h.

// The cell in which a ray starts, or CUBBY_NONE if it needs the exact walk.
LANES_FUNCTION uint32_t LANES_NAME(launch2)(const cubby_level *level, const cubby_ray2 *ray, const query_filter *filter)
{
    if (lanes_likely(ray->cell < level->empty_cell_count &&
                     LANES_NAME(test_edges2)(&level_cells2(level)[ray->cell], ray->from).within == EVERY_EDGE2)) {
        return ray->cell;
    }
    return cubbyi_find_plain_start2(level, ray, filter);
}

// Finds the edge where the vertices pass from the ray's negative side to its positive one. Neighbouring cells get the
// same answer for a vertex that they share, so no ray slips between them. Returns nonzero if there is any doubt, and
// if `kinds` is not NULL says there which.
LANES_FUNCTION uint32_t LANES_NAME(probe_cell2)(const blob_cell2 *cell, const line2 *line, float error, uint32_t *edge,
                                                uint32_t *kinds)
{
    const lanes major = lanes_load((const char *)cell + line->major);
    const lanes minor = lanes_load((const char *)cell + line->minor);
    const lanes height = lanes_subtract(lanes_subtract(minor, lanes_splat(line->offset)),
                                        lanes_multiply(major, lanes_splat(line->slope)));
    *edge = cubbyi_exit_edges2[lanes_signs(height) ^ line->flip];

    const lanes ties = lanes_less_or_equal(lanes_absolute(height), lanes_splat(error));
    const lanes ends = lanes_less_or_equal(lanes_splat(line->limit), lanes_multiply(major, lanes_splat(line->heading)));
    if (kinds != NULL) {
        *kinds = (lanes_signs(ties) != 0 ? DOUBT2_TIE : 0) | (lanes_signs(ends) != 0 ? DOUBT2_END : 0);
    }
    return lanes_signs(lanes_or(ties, ends));
}

// As leave_cell2(), given what the probe returned.
LANES_FUNCTION uint32_t LANES_NAME(look_closer2)(const cast2 *cast, const line2 *line, uint32_t cell, uint32_t edge,
                                                 uint32_t doubt)
{
    uint32_t kinds = 0;
    if (doubt != 0) {
        LANES_NAME(probe_cell2)(&level_cells2(cast->level)[cell], line, line2_error(cast->level), &edge, &kinds);
    }
    return LANES_NAME(LANES_FOREMOST) ? leave_cell2(cast, cell, edge, kinds)
                                      : cubbyi_leave_cell2(cast, cell, edge, kinds);
}
