// The arithmetic of the fast 3D walk. This is a kernel: see runtime/core/vector/lanes.h.
//
// The functions that take a record hold its eight planes in their lanes, and one ray in all of them. The rest work lane
// by lane: a batch gives them eight rays, and a single ray puts itself in every lane.

typedef struct lanes3 {
    lanes x;
    lanes y;
    lanes z;
} lanes3;

typedef struct lines3 {
    lanes3 from;
    lanes3 path;
} lines3;

LANES_FUNCTION lanes3 splat_point3(const cubby_vec3 *point)
{
    return (lanes3){lanes_splat(point->x), lanes_splat(point->y), lanes_splat(point->z)};
}

LANES_FUNCTION lanes3 splat_normal3(const blob_planes3 *planes, uint32_t lane)
{
    return (lanes3){lanes_splat(planes->x[lane]), lanes_splat(planes->y[lane]), lanes_splat(planes->z[lane])};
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

LANES_FUNCTION lanes dot_points3(lanes3 a, lanes3 b)
{
    return lanes_add(lanes_add(lanes_multiply(a.x, b.x), lanes_multiply(a.y, b.y)), lanes_multiply(a.z, b.z));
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

LANES_FUNCTION lanes is_beyond_range3(lanes value, const blob_level *facts, int axis, float margin)
{
    return lanes_or(lanes_less(value, lanes_splat(facts->minimum[axis] - margin)),
                    lanes_less(lanes_splat(facts->maximum[axis] + margin), value));
}

LANES_FUNCTION lanes select_bits3(lanes comparison, uint32_t where_true, uint32_t where_false)
{
    return lanes_select(comparison, lanes_splat_bits(where_true), lanes_splat_bits(where_false));
}

// A ray's heading, to be matched with a hull's `escapes`. It has none unless it ends well outside the level.
LANES_FUNCTION lanes find_headings3(const cubby_level *level, lanes3 to, lanes3 path)
{
    const blob_level *facts = level_level(level);
    const float margin = level->reach * 0x1p-16F;
    const lanes ends_outside =
        lanes_or(lanes_or(is_beyond_range3(to.x, facts, 0, margin), is_beyond_range3(to.y, facts, 1, margin)),
                 is_beyond_range3(to.z, facts, 2, margin));
    const lanes3 size = {lanes_absolute(path.x), lanes_absolute(path.y), lanes_absolute(path.z)};
    const lanes by_axis = lanes_select(lanes_less(lanes_maximum(size.x, size.y), size.z), lanes_splat_bits(0xFF0000),
                                       select_bits3(lanes_less(size.x, size.y), 0x00FF00, 0x0000FF));
    const lanes by_x = select_bits3(lanes_less(path.x, lanes_splat(0)), 0xAAAAAA, 0x555555);
    const lanes by_y = select_bits3(lanes_less(path.y, lanes_splat(0)), 0xCCCCCC, 0x333333);
    const lanes by_z = select_bits3(lanes_less(path.z, lanes_splat(0)), 0xF0F0F0, 0x0F0F0F);
    return lanes_and(lanes_and(lanes_and(by_x, by_y), lanes_and(by_z, by_axis)), ends_outside);
}

LANES_FUNCTION lanes3 load_normals3(const blob_planes3 *planes)
{
    return (lanes3){lanes_load(planes->x), lanes_load(planes->y), lanes_load(planes->z)};
}

LANES_FUNCTION lanes measure_heights3(const blob_planes3 *planes, lanes3 point)
{
    const lanes3 normals = load_normals3(planes);
    return lanes_add(lanes_add(lanes_multiply(normals.x, point.x), lanes_multiply(normals.y, point.y)),
                     lanes_subtract(lanes_multiply(normals.z, point.z), lanes_load(planes->offset)));
}

// Adds to `below` the planes that the ray starts below.
LANES_FUNCTION lanes measure_rates3(const blob_planes3 *planes, const lines3 *line, uint32_t *below)
{
    const lanes heights = measure_heights3(planes, line->from);
    *below |= lanes_signs(heights);
    return lanes_divide(dot_points3(load_normals3(planes), line->path),
                        lanes_maximum(heights, lanes_splat(STEP3_LEAST_HEIGHT)));
}

// The first plane of one hull that the ray leaves by.
LANES_FUNCTION hull_exit3 find_exit3(const blob_hull3 *hull, const lines3 *line, uint32_t *below)
{
    const lanes rates = measure_rates3(&hull->planes, line, below);
    const lanes lowest = lanes_lowest(rates);
    return (hull_exit3){hull, lanes_first(lanes_signs(lanes_equal(rates, lowest)) | 0x80U), lanes_front(lowest)};
}

// Takes an exit of the kind BLOB_EXIT_PANES, at a rate no lower than that of the ray's entry, to the exit of its pane.
// Near a divider only a plain portal is sure, since a ray that just touches the rim of an opening must pass.
LANES_FUNCTION uint32_t find_pane3(const cubby_level *level, uint32_t exit, const lines3 *line, float rate,
                                   float tolerance)
{
    const lanes3 point = advance_points3(line->from, line->path, lanes_splat(-1 / rate));
    const lanes clearance = lanes_splat(STEP3_CLEARANCE * tolerance);
    uint32_t close_bounds = 0;
    for (int depth = 0; depth < BLOB_PANES3_DEPTH; depth++) {
        const blob_panes3 *panes = &level_panes3(level)[(exit - BLOB_EXIT_PANES) >> LANES_COUNT];
        const lanes heights = measure_heights3(&panes->dividers, point);
        const uint32_t below = lanes_signs(heights);
        const lanes broken = lanes_and(lanes_load(panes->bounds), lanes_splat_bits(below * 0x101U ^ LANES_ALL));
        const uint32_t pane = lanes_first((lanes_signs(lanes_equal_bits(broken, lanes_splat_bits(0))) & exit) | 0x80U);
        close_bounds |= lanes_signs(lanes_less(lanes_absolute(heights), clearance)) * 0x101U & panes->bounds[pane];
        exit = panes->exits[pane];
        if (lanes_likely(!is_exit_of_kind3(exit, BLOB_EXIT_PANES))) {
            return lanes_likely(close_bounds == 0) || exit < BLOB_EXIT_SIDE ? exit : BLOB_EXIT_UNSURE;
        }
    }
    return BLOB_EXIT_UNSURE;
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

// The planes of one hull that a point is below, or within `clearance` of unless they are plain walls or in `struck`.
LANES_FUNCTION uint32_t find_doubts3(const blob_hull3 *hull, lanes3 point, lanes clearance, uint32_t struck)
{
    const lanes heights = measure_heights3(&hull->planes, point);
    // The sign bit of an exit is set for a wall.
    const uint32_t clear = lanes_signs(lanes_or(lanes_less_or_equal(clearance, heights), lanes_load(hull->exits)));
    return (lanes_signs(lanes_less_or_equal(lanes_splat(0), heights)) & (clear | struck)) ^ LANES_ALL;
}

// The cell that holds a point of a cell's hull, which is a neighbour if the point is beyond a fold.
LANES_FUNCTION uint32_t find_end_cell3(const blob_hull3 *hulls, uint32_t cell, lanes3 point)
{
    const blob_hull3 *folds = &hulls[hulls[cell].folds];
    const uint32_t below = lanes_signs(lanes_less(measure_heights3(&folds->planes, point), lanes_splat(0)));
    const uint32_t crossed = crossed_folds3(&hulls[cell], below);
    return lanes_likely(crossed == 0) ? cell : folds->exits[lanes_first(crossed)];
}
