// The arithmetic of the fast 2D walk. This is a kernel: see runtime/core/vector/lanes.h.
//
// These work lane by lane, on any number of lanes. A batch gives each lane a ray, and a single ray puts itself in all.

typedef struct lanes2 {
    lanes x;
    lanes y;
} lanes2;

LANES_FUNCTION lanes2 splat_point2(cubby_vec2 point)
{
    return (lanes2){lanes_splat(point.x), lanes_splat(point.y)};
}

LANES_FUNCTION lanes2 load_splat_point2(const cubby_vec2 *point)
{
    return (lanes2){lanes_load_splat(&point->x), lanes_load_splat(&point->y)};
}

LANES_FUNCTION lanes2 splat_vertex2(const blob_cell2 *cell, size_t vertex)
{
    return (lanes2){lanes_load_splat(&cell->x[vertex]), lanes_load_splat(&cell->y[vertex])};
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
// short, too long or not finite, since its bounds are too wide or NaN.
LANES_FUNCTION lines2 aim_lines2(lanes2 from, lanes2 to, float reach)
{
    const lanes2 path = subtract_points2(to, from);
    const lanes size = lanes_add(lanes_absolute(path.x), lanes_absolute(path.y));
    // The roundings on the two sides of a comparison add up to at most 7 * 2^-24 of size * reach. The size is scaled up
    // first, so that it overflows from STEP2_LONGEST_RAY on. The end may lie far beyond the reach, which adds to its
    // error.
    const lanes scaled = lanes_multiply(size, lanes_splat(0x1p68F));
    const lanes error =
        lanes_add(lanes_multiply(scaled, lanes_splat(reach * 0x1p-89F)), lanes_splat(STEP2_LEAST_ERROR));
    const lanes end_error = lanes_add(error, lanes_multiply(lanes_multiply(size, lanes_splat(0x1p-21F)), size));
    const lanes middle = cross_points2(path, from);
    return (lines2){path, lanes_subtract(middle, error), lanes_add(middle, error),
                    lanes_subtract(dot_points2(path, to), end_error)};
}

// Whether two points are surely to a line's left and to its right.
LANES_FUNCTION lanes is_astride2(const lines2 *line, lanes2 left, lanes2 right)
{
    return lanes_and(lanes_less(cross_points2(line->path, left), line->left),
                     lanes_less(line->right, cross_points2(line->path, right)));
}

// How far a point is on the inner side of an edge, times the edge's length. The `error` is relative to each product, so
// it is 0 for a point exactly on an upright or level edge.
LANES_FUNCTION lanes measure_depth2(lanes2 point, lanes2 start, lanes2 end, lanes *error)
{
    const lanes2 run = subtract_points2(end, start);
    const lanes2 offset = subtract_points2(point, start);
    const lanes inward = lanes_multiply(run.x, offset.y);
    const lanes outward = lanes_multiply(run.y, offset.x);
    *error = lanes_multiply(lanes_absolute(inward), lanes_splat(0x1p-21F));
    return lanes_subtract(inward, outward);
}

// Returns whether a line surely leaves its cell by an edge and `is_short` is sure
// too, which says whether the ray ends before it.
LANES_FUNCTION lanes judge_exit2(const lines2 *line, lanes2 to, lanes2 start, lanes2 end, lanes *is_short)
{
    lanes error;
    const lanes depth = measure_depth2(to, start, end, &error);
    *is_short = lanes_less(lanes_splat(0), depth);
    return lanes_and(is_astride2(line, start, end), lanes_less(error, lanes_absolute(depth)));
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
