// The arithmetic of the fast 2D walk. This is a kernel: see runtime/core/vector/lanes.h.
//
// find_exit2() holds the eight vertices of a cell in its lanes. The rest work lane by lane: a batch gives them eight
// rays, and a single ray puts itself in every lane.

typedef struct lanes2 {
    lanes x;
    lanes y;
} lanes2;

LANES_FUNCTION lanes2 splat_point2(cubby_vec2 point)
{
    return (lanes2){lanes_splat(point.x), lanes_splat(point.y)};
}

LANES_FUNCTION cubby_vec2 front_point2(lanes2 points)
{
    return (cubby_vec2){lanes_front(points.x), lanes_front(points.y)};
}

LANES_FUNCTION lanes2 subtract_points2(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_subtract(a.x, b.x), lanes_subtract(a.y, b.y)};
}

LANES_FUNCTION lanes dot_points2(lanes2 a, lanes2 b)
{
    return lanes_add(lanes_multiply(a.x, b.x), lanes_multiply(a.y, b.y));
}

LANES_FUNCTION lanes cross_points2(lanes2 a, lanes2 b)
{
    return lanes_subtract(lanes_multiply(a.x, b.y), lanes_multiply(a.y, b.x));
}

// A ray's line, with rounding allowed for. A vertex of the extent is surely to its left if cross(path, vertex) is below
// `left`, surely to its right if that is above `right`, and surely short of its end if dot(path, vertex) is below
// `end`.
typedef struct lines2 {
    lanes2 path;
    lanes left;
    lanes right;
    lanes end;
} lines2;

// `from` must be in the extent, and `reach` no less than any coordinate there. Nothing is sure of a ray that is too
// short, too long or not finite, since its bounds are NaN.
LANES_FUNCTION lines2 aim_lines2(lanes2 from, lanes2 to, float reach)
{
    const lanes2 path = subtract_points2(to, from);
    const lanes size = lanes_add(lanes_absolute(path.x), lanes_absolute(path.y));
    const lanes is_wild = lanes_or(lanes_less_or_equal(size, lanes_splat(STEP2_SHORTEST_RAY)),
                                   lanes_less_or_equal(lanes_splat(STEP2_LONGEST_RAY), size));
    // The roundings on the two sides of a comparison add up to at most 7 * 2^-24 of size * reach. The end may lie far
    // beyond the reach, which adds to its error.
    const lanes rounding = lanes_multiply(size, lanes_splat(0x1p-21F));
    const lanes error = lanes_or(lanes_multiply(rounding, lanes_splat(reach)), is_wild);
    const lanes end_error = lanes_add(error, lanes_multiply(rounding, size));
    const lanes middle = cross_points2(path, from);
    return (lines2){path, lanes_subtract(middle, error), lanes_add(middle, error),
                    lanes_subtract(dot_points2(path, to), end_error)};
}

// The edge by which a line leaves a convex cell. `doubts` is 0 if the ray surely crosses that edge before it ends.
LANES_FUNCTION uint32_t find_exit2(const blob_cell2 *cell, const lines2 *line, uint32_t *doubts)
{
    const lanes2 vertices = {lanes_load(cell->x), lanes_load(cell->y)};
    const lanes across = cross_points2(line->path, vertices);
    const lanes is_left = lanes_less(across, line->left);
    const lanes is_aside = lanes_or(is_left, lanes_less(line->right, across));
    const lanes is_short = lanes_less(dot_points2(line->path, vertices), line->end);
    const exit_edge2 *exit = &cubbyi_exit_edges2[lanes_signs(is_left)];
    *doubts = ~lanes_signs(lanes_and(is_aside, is_short)) & exit->ends;
    return exit->edge;
}

// A closer look at the edge that find_exit2() gave. Returns whether the line surely leaves by it and `is_short` is sure
// too, which says whether the ray ends before it.
LANES_FUNCTION lanes judge_exit2(const lines2 *line, lanes2 to, lanes2 start, lanes2 end, lanes *is_short)
{
    const lanes is_exit = lanes_and(lanes_less(cross_points2(line->path, start), line->left),
                                    lanes_less(line->right, cross_points2(line->path, end)));
    const lanes2 run = subtract_points2(end, start);
    const lanes2 offset = subtract_points2(to, start);
    const lanes inward = lanes_multiply(run.x, offset.y);
    const lanes outward = lanes_multiply(run.y, offset.x);
    const lanes error = lanes_multiply(lanes_absolute(lanes_add(inward, outward)), lanes_splat(0x1p-21F));
    *is_short = lanes_less(outward, inward);
    return lanes_and(is_exit, lanes_less(error, lanes_absolute(lanes_subtract(inward, outward))));
}

LANES_FUNCTION lanes clamp_lanes2(lanes value, lanes one, lanes other)
{
    return lanes_minimum(lanes_maximum(value, lanes_minimum(one, other)), lanes_maximum(one, other));
}

typedef struct strikes2 {
    lanes2 point; // exactly on an upright or level edge, and within rounding of a slanted one
    lanes2 normal;
    lanes fraction;
    lanes is_precise; // false for a ray that comes in so flat that floats would lose its fraction
} strikes2;

// Where a ray meets an edge that it crosses.
LANES_FUNCTION strikes2 strike_edge2(lanes2 from, lanes2 path, lanes2 start, lanes2 end)
{
    const lanes2 inward = {lanes_subtract(start.y, end.y), lanes_subtract(end.x, start.x)};
    const lanes length = lanes_square_root(dot_points2(inward, inward));
    const lanes approach_x = lanes_multiply(path.x, inward.x);
    const lanes approach_y = lanes_multiply(path.y, inward.y);
    const lanes approach = lanes_add(approach_x, approach_y);
    const lanes cancelled = lanes_absolute(lanes_subtract(approach_x, approach_y));
    const lanes gap = dot_points2(subtract_points2(start, from), inward);
    const lanes fraction = lanes_minimum(lanes_absolute(lanes_divide(gap, approach)), lanes_splat(1));
    return (strikes2){
        {clamp_lanes2(lanes_add(from.x, lanes_multiply(fraction, path.x)), start.x, end.x),
         clamp_lanes2(lanes_add(from.y, lanes_multiply(fraction, path.y)), start.y, end.y)},
        {lanes_divide(inward.x, length), lanes_divide(inward.y, length)},
        fraction,
        lanes_less(lanes_multiply(cancelled, lanes_splat(0x1p-5F)), lanes_absolute(approach)),
    };
}

LANES_FUNCTION lanes is_slanted2(lanes2 start, lanes2 end)
{
    const lanes2 run = subtract_points2(end, start);
    return lanes_less(lanes_splat(0), lanes_absolute(lanes_multiply(run.x, run.y)));
}

// Puts the point of a hit a few ulps off its edge: enough that rounding cannot undo it, and that floats can nearly
// always show it to be in the cell. A slanted edge or a thin wall needs that.
LANES_FUNCTION lanes2 lift_off_edge2(const strikes2 *strike, lanes2 start)
{
    const lanes2 point = strike->point;
    const lanes2 offset = subtract_points2(point, start);
    const lanes height_x = lanes_multiply(offset.x, strike->normal.x);
    const lanes height_y = lanes_multiply(offset.y, strike->normal.y);
    const lanes size = lanes_add(lanes_add(lanes_absolute(point.x), lanes_absolute(point.y)), lanes_splat(1));
    const lanes wanted = lanes_add(lanes_multiply(size, lanes_splat(0x1p-23F)),
                                   lanes_multiply(lanes_absolute(height_x), lanes_splat(0x1p-20F)));
    const lanes lift = lanes_subtract(wanted, lanes_add(height_x, height_y));
    return (lanes2){lanes_add(point.x, lanes_multiply(strike->normal.x, lift)),
                    lanes_add(point.y, lanes_multiply(strike->normal.y, lift))};
}
