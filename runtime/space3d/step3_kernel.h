// The arithmetic of the fast 3D walk. This is a kernel: see runtime/core/vector/lanes.h.
//
// The functions that take a record hold its eight planes in their lanes, and one ray in all of them. The rest work lane
// by lane: a batch gives them eight rays, and a single ray puts itself in every lane.

LANES_FUNCTION lanes3 splat_point3(const cubby_vec3 *point)
{
    return (lanes3){lanes_load_splat(&point->x), lanes_load_splat(&point->y), lanes_load_splat(&point->z)};
}

// One of eight vectors that are stored as rows of x, y and z, as in blob_planes3.
LANES_FUNCTION lanes3 splat_column3(const float *x)
{
    return (lanes3){lanes_load_splat(x), lanes_load_splat(x + BLOB_LANES3), lanes_load_splat(x + 2 * BLOB_LANES3)};
}

LANES_FUNCTION cubby_vec3 front_point3(lanes3 points)
{
    return (cubby_vec3){lanes_front(points.x), lanes_front(points.y), lanes_front(points.z)};
}

LANES_FUNCTION lanes3 advance_points3(lanes3 from, lanes3 direction, lanes amount)
{
    return (lanes3){lanes_add(from.x, lanes_multiply(direction.x, amount)),
                    lanes_add(from.y, lanes_multiply(direction.y, amount)),
                    lanes_add(from.z, lanes_multiply(direction.z, amount))};
}

LANES_FUNCTION lines3 aim_lines3(lanes3 from, lanes3 to)
{
    return (lines3){from, {lanes_subtract(to.x, from.x), lanes_subtract(to.y, from.y), lanes_subtract(to.z, from.z)}};
}

LANES_FUNCTION lines3 splat_line3(const cubby_ray3 *ray)
{
    return aim_lines3(splat_point3(&ray->from), splat_point3(&ray->to));
}

// Whether a ray is short enough for the fast walk. False also for NaN and infinity.
LANES_FUNCTION lanes is_tame3(lanes3 path)
{
    return lanes_less(dot_points3(path, path), lanes_splat(STEP3_MOST_SQUARED_LENGTH));
}

LANES_FUNCTION lanes3 load_rows3(const float rows[3][BLOB_LANES3])
{
    return (lanes3){lanes_load(rows[0]), lanes_load(rows[1]), lanes_load(rows[2])};
}

LANES_FUNCTION lanes3 load_normals3(const blob_planes3 *planes)
{
    return (lanes3){lanes_load(planes->x), lanes_load(planes->y), lanes_load(planes->z)};
}

LANES_FUNCTION lanes measure_heights3(const blob_planes3 *planes, lanes3 point)
{
    return measure_plane_heights3(load_normals3(planes), lanes_load(planes->offset), point);
}

// Adds this hull's planes to `signs`.
LANES_FUNCTION lanes measure_rates3(const blob_planes3 *planes, const lines3 *line, plane_signs3 *signs)
{
    const lanes heights = measure_heights3(planes, line->from);
    const lanes climbs = dot_points3(load_normals3(planes), line->path);
    const lanes raised = raise_heights3(heights);
    signs->start_below |= lanes_signs(heights);
    signs->crossed |= lanes_signs(lanes_add(raised, climbs));
    return lanes_divide(climbs, raised);
}

LANES_FUNCTION lanes splat_fraction3(departure3 departure)
{
    return lanes_divide(lanes_splat(-1), lanes_splat_bits(departure_rate3(departure)));
}

// Takes an exit of the kind BLOB_EXIT_PANES to the exit of the pane that holds a point, which may be of that kind
// again. Adds to `close` the dividers of that pane that are within `clearance` of the point.
LANES_FUNCTION uint32_t search_panes3(const cubby_level *level, uint32_t exit, lanes3 point, lanes clearance,
                                      uint32_t *close)
{
    const uint64_t each_byte = 0x0101010101010101U;
    const uint64_t top_bits = 0x80 * each_byte;
    const blob_panes3 *panes = &level_panes3(level)[(exit - BLOB_EXIT_PANES) / BLOB_LANES3];
    const lanes heights = measure_heights3(&panes->dividers, point);
    // All the panes are tried at once, each in a byte. Its top bit outlasts the subtraction only if no bound is broken.
    const uint64_t broken = (lanes_signs(heights) * each_byte ^ panes->belows) & panes->bounds;
    const uint64_t holding = (top_bits - broken) & top_bits << 8 * (exit % BLOB_LANES3);
    const uint32_t pane = lanes_first_of_64(holding | (uint64_t)1 << 63) / 8;
    *close |= lanes_signs(lanes_less(lanes_absolute(heights), clearance)) & ((const uint8_t *)&panes->bounds)[pane];
    return panes->exits[pane];
}

typedef struct strikes3 {
    lanes3 point; // a little off the plane
    lanes fraction;
    lanes is_firm; // the ray would end well beyond the plane, and so does more than touch it
} strikes3;

// Where a ray stops, given the fraction at which it meets a plane.
LANES_FUNCTION strikes3 strike_plane3(const lines3 *line, lanes3 normal, lanes fraction, lanes tolerance)
{
    const lanes3 point = advance_points3(line->from, line->path, fraction);
    const lanes climb = dot_points3(normal, line->path);
    // A ray that starts on the plane has been given the least height above it, which must not show in its fraction.
    const lanes has_moved = lanes_less(lanes_multiply(climb, fraction), lanes_splat(-2 * STEP3_LEAST_HEIGHT));
    const lanes overshoot = lanes_multiply(climb, lanes_subtract(fraction, lanes_splat(1)));
    return (strikes3){advance_points3(point, normal, lanes_multiply(lanes_splat(STEP3_LIFT), tolerance)),
                      lanes_and(fraction, has_moved),
                      lanes_less(lanes_multiply(lanes_splat(STEP3_CLEARANCE), tolerance), overshoot)};
}

LANES_FUNCTION cubby_hit3 make_strike3(const strikes3 *strike, lanes3 normal, uint32_t cell, meeting3 met)
{
    return make_hit3(front_point3(strike->point), front_point3(normal), lanes_front(strike->fraction), cell, met);
}

// The planes of one hull that a point is below, or within `clearance` of unless they are plain walls or in `struck`.
LANES_FUNCTION uint32_t find_doubts3(const blob_hull3 *hull, lanes3 point, lanes clearance, uint32_t struck)
{
    const lanes heights = measure_heights3(&hull->planes, point);
    // The sign bit of an exit is set for a wall.
    const uint32_t close = lanes_signs(lanes_and_not(lanes_subtract(heights, clearance), lanes_load(hull->exits)));
    return lanes_signs(heights) | (close & ~struck);
}

// Whether a point is below no plane of a cell's hulls.
LANES_FUNCTION bool hulls_hold3(const blob_hull3 *hulls, const blob_hull3 *first, lanes3 point)
{
    uint32_t below = 0;
    for (const blob_hull3 *hull = first;; hull = &hulls[hull->more]) {
        below |= lanes_signs(measure_heights3(&hull->planes, point));
        if (lanes_likely(hull->more == 0)) {
            return below == 0;
        }
    }
}

// The cell that holds a point of a cell's hull, which is a neighbour if the point is beyond a fold.
LANES_FUNCTION uint32_t find_end_cell3(const blob_hull3 *hulls, uint32_t cell, lanes3 point)
{
    const blob_hull3 *folds = &hulls[hulls[cell].folds];
    const uint32_t below = lanes_signs(lanes_less(measure_heights3(&folds->planes, point), lanes_splat(0)));
    const uint32_t crossed = crossed_folds3(&hulls[cell], below);
    return lanes_likely(crossed == 0) ? cell : folds->exits[lanes_first(crossed)];
}

// What the hulls say of a point: CELL3_TOUCHES stands for all that is near the surface, where they cannot tell.
LANES_FUNCTION cell3_hold test_hull3(const blob_hull3 *hulls, uint32_t cell, lanes3 point)
{
    const blob_hull3 *first = &hulls[cell];
    const lanes margin = lanes_splat(2 * first->tolerance);
    lanes lowest = measure_heights3(&first->planes, point);
    for (uint32_t more = first->more; more != 0; more = hulls[more].more) {
        lowest = lanes_minimum(lowest, measure_heights3(&hulls[more].planes, point));
    }
    if (lanes_signs(lanes_less_or_equal(lanes_subtract(lanes_splat(0), margin), lowest)) != LANES_ALL) {
        return CELL3_MISSES;
    }
    const uint32_t below_folds = lanes_signs(lanes_less(measure_heights3(&hulls[first->folds].planes, point), margin));
    const uint32_t doubts = lanes_signs(lanes_less(lowest, margin)) | crossed_folds3(first, below_folds) | first->shape;
    return doubts == 0 ? CELL3_HOLDS : CELL3_TOUCHES;
}
