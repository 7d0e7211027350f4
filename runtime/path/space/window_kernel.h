// Lines through windows, and past their boxes. This is a kernel: see runtime/core/vector/lanes.h.

LANES_FUNCTION lanes window_heights(const window_planes *planes, const cubby_vec3 *point)
{
    const lanes x = lanes_multiply(lanes_load(planes->normals[0]), lanes_splat(point->x));
    const lanes y = lanes_multiply(lanes_load(planes->normals[1]), lanes_splat(point->y));
    const lanes z = lanes_multiply(lanes_load(planes->normals[2]), lanes_splat(point->z));
    return lanes_add(lanes_add(x, y), lanes_subtract(z, lanes_load(planes->offsets)));
}

LANES_ENTRY bool LANES_NAME(window_passes)(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to,
                                           float tolerance)
{
    const lanes first = window_heights(&window->sides, from);
    const lanes second = window_heights(&window->sides, to);
    // The heights where the segment meets the plane, times the sum of these weights.
    const float weights[2] = {fabsf(lanes_front(second)) + 0x1p-60F, fabsf(lanes_front(first))};
    const lanes mixed =
        lanes_add(lanes_multiply(first, lanes_splat(weights[0])), lanes_multiply(second, lanes_splat(weights[1])));
    const uint32_t outside = lanes_signs(lanes_less(mixed, lanes_splat(-tolerance * (weights[0] + weights[1])))) >> 1;
    const uint32_t one_sided = (uint32_t)(lanes_front(first) * lanes_front(second) > 0) &
                               (uint32_t)(path_least(weights[0], weights[1]) > tolerance);
    return (outside | one_sided) == 0;
}

// Unfolding the two points about an edge into one plane makes the way by that edge a straight line. `heights` are those
// of the points over the window's sides.
LANES_FUNCTION void window_aim_at_edges(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to,
                                        const lanes heights[2], uint32_t edges, cubby_vec3 *point)
{
    const lanes squares[2] = {lanes_multiply(heights[0], heights[0]), lanes_multiply(heights[1], heights[1])};
    const lanes aside[2] = {lanes_add(squares[0], lanes_splat(lanes_front(squares[0]) + 0x1p-100F)),
                            lanes_add(squares[1], lanes_splat(lanes_front(squares[1])))};
    const lanes first = window_heights(&window->starts, from);
    const lanes second = window_heights(&window->starts, to);
    const lanes before = lanes_square_root(aside[0]);
    const lanes share = lanes_divide(before, lanes_add(before, lanes_square_root(aside[1])));
    const lanes unfolded = lanes_add(first, lanes_multiply(lanes_subtract(second, first), share));
    const lanes ahead = lanes_minimum(lanes_maximum(unfolded, lanes_splat(0)), lanes_load(window->lengths));
    if ((edges & (edges - 1)) != 0) {
        const lanes runs[2] = {lanes_subtract(ahead, first), lanes_subtract(ahead, second)};
        const lanes lengths = lanes_add(lanes_square_root(lanes_add(lanes_multiply(runs[0], runs[0]), aside[0])),
                                        lanes_square_root(lanes_add(lanes_multiply(runs[1], runs[1]), aside[1])));
        static const float not_an_edge[LANES_COUNT] = {INFINITY};
        const lanes ranks = lanes_add(lengths, lanes_load(not_an_edge));
        const uint32_t best = lanes_signs(lanes_equal(ranks, lanes_lowest(ranks))) & ((2U << window->edge_count) - 2);
        edges = best != 0 ? best : edges;
    }
    const uint32_t lane = lanes_first(edges);
    float places[LANES_COUNT];
    lanes_store(places, ahead);
    *point = (cubby_vec3){window->corners[0][lane] + window->starts.normals[0][lane] * places[lane],
                          window->corners[1][lane] + window->starts.normals[1][lane] * places[lane],
                          window->corners[2][lane] + window->starts.normals[2][lane] * places[lane]};
}

// The length is convex, so if its least in the plane is outside, the answer is on an edge which that point is beyond.
LANES_ENTRY bool LANES_NAME(window_aim)(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to,
                                        uint32_t edges, cubby_vec3 *point)
{
    const lanes heights[2] = {window_heights(&window->sides, from), window_heights(&window->sides, to)};
    const float weights[2] = {fabsf(lanes_front(heights[1])) + 0x1p-60F, fabsf(lanes_front(heights[0]))};
    const lanes mixed = lanes_add(lanes_multiply(heights[0], lanes_splat(weights[0])),
                                  lanes_multiply(heights[1], lanes_splat(weights[1])));
    edges = edges != 0 ? edges : lanes_signs(lanes_less(mixed, lanes_splat(0))) & ~1U;
    if (edges != 0) {
        window_aim_at_edges(window, from, to, heights, edges, point);
        return false;
    }
    const float scale = 1 / (weights[0] + weights[1]);
    *point = air_step(air_between(*from, *to, weights[1] * scale), window_normal(window), -lanes_front(mixed) * scale);
    return lanes_front(heights[0]) * lanes_front(heights[1]) <= 0;
}

LANES_FUNCTION lanes window_clamp(const window_boxes *boxes, int axis, lanes coordinate)
{
    return lanes_minimum(lanes_maximum(coordinate, lanes_load(boxes->limits[0][axis])),
                         lanes_load(boxes->limits[1][axis]));
}

LANES_FUNCTION lanes window_measure(const lanes points[3], const cubby_vec3 *other)
{
    const lanes x = lanes_subtract(points[0], lanes_splat(other->x));
    const lanes y = lanes_subtract(points[1], lanes_splat(other->y));
    const lanes z = lanes_subtract(points[2], lanes_splat(other->z));
    return lanes_square_root(lanes_add(lanes_add(lanes_multiply(x, x), lanes_multiply(y, y)), lanes_multiply(z, z)));
}

LANES_ENTRY void LANES_NAME(window_measure_boxes)(const window_boxes *boxes, const cubby_vec3 *point,
                                                  float distances[LANES_COUNT])
{
    const lanes nearest[3] = {window_clamp(boxes, 0, lanes_splat(point->x)),
                              window_clamp(boxes, 1, lanes_splat(point->y)),
                              window_clamp(boxes, 2, lanes_splat(point->z))};
    lanes_store(distances, window_measure(nearest, point));
}

LANES_FUNCTION lanes LANES_NAME(window_advance)(const window_boxes *boxes, int axis, float start, float way)
{
    const lanes twice = lanes_add(lanes_load(boxes->limits[0][axis]), lanes_load(boxes->limits[1][axis]));
    return lanes_multiply(lanes_subtract(twice, lanes_splat(2 * start)), lanes_splat(way));
}

// It goes by the point of each box that is nearest to where the line passes the box's middle.
LANES_ENTRY void LANES_NAME(window_measure_detours)(const window_boxes *boxes, const cubby_vec3 *from,
                                                    const cubby_vec3 *to, float weight, float lengths[LANES_COUNT])
{
    const cubby_vec3 way = air_offset(*from, *to);
    const lanes ahead = lanes_add(lanes_add(LANES_NAME(window_advance)(boxes, 0, from->x, way.x),
                                            LANES_NAME(window_advance)(boxes, 1, from->y, way.y)),
                                  LANES_NAME(window_advance)(boxes, 2, from->z, way.z));
    const lanes scaled = lanes_multiply(ahead, lanes_splat(0.5F / (air_dot(way, way) + 0x1p-60F)));
    const lanes share = lanes_minimum(lanes_maximum(scaled, lanes_splat(0)), lanes_splat(1));
    const lanes points[3] = {
        window_clamp(boxes, 0, lanes_add(lanes_splat(from->x), lanes_multiply(share, lanes_splat(way.x)))),
        window_clamp(boxes, 1, lanes_add(lanes_splat(from->y), lanes_multiply(share, lanes_splat(way.y)))),
        window_clamp(boxes, 2, lanes_add(lanes_splat(from->z), lanes_multiply(share, lanes_splat(way.z))))};
    lanes_store(lengths, lanes_add(window_measure(points, from),
                                   lanes_multiply(window_measure(points, to), lanes_splat(weight))));
}

// Narrows the fractions of a segment to those that are between two faces of each box.
LANES_FUNCTION void LANES_NAME(window_pass_slab)(const window_boxes *boxes, int axis, float start, float end,
                                                 float tolerance, lanes range[2])
{
    const lanes rate = lanes_splat(1 / (end - start + 0x1p-60F));
    const lanes low =
        lanes_multiply(lanes_subtract(lanes_load(boxes->limits[0][axis]), lanes_splat(start + tolerance)), rate);
    const lanes high =
        lanes_multiply(lanes_subtract(lanes_load(boxes->limits[1][axis]), lanes_splat(start - tolerance)), rate);
    range[0] = lanes_maximum(range[0], lanes_minimum(low, high));
    range[1] = lanes_minimum(range[1], lanes_maximum(low, high));
}

LANES_ENTRY uint32_t LANES_NAME(window_pierce_boxes)(const window_boxes *boxes, const cubby_vec3 *from,
                                                     const cubby_vec3 *to, float tolerance)
{
    lanes range[2] = {lanes_splat(0), lanes_splat(1)};
    LANES_NAME(window_pass_slab)(boxes, 0, from->x, to->x, tolerance, range);
    LANES_NAME(window_pass_slab)(boxes, 1, from->y, to->y, tolerance, range);
    LANES_NAME(window_pass_slab)(boxes, 2, from->z, to->z, tolerance, range);
    return lanes_signs(lanes_less_or_equal(range[0], range[1]));
}

static const window_kernels *LANES_NAME(window_kernels)(void)
{
    static const window_kernels kernels = {LANES_NAME(window_passes), LANES_NAME(window_aim),
                                           LANES_NAME(window_measure_boxes), LANES_NAME(window_measure_detours),
                                           LANES_NAME(window_pierce_boxes)};
    return &kernels;
}
