// The least that a path can cost by each edge of a cell. This is a part of the kernel in cones_kernel.h.

// The part of each edge that lies outside a ray, given the crosses at its outer and inner ends. It errs low.
LANES_FUNCTION lanes LANES_NAME(cones_clip)(lanes outer, lanes inner, lanes errors)
{
    const lanes error = lanes_add(lanes_add(errors, lanes_rotate(errors)), lanes_splat(FLT_MIN));
    const lanes outside = lanes_maximum(lanes_subtract(lanes_subtract(lanes_splat(0), outer), error), lanes_splat(0));
    return lanes_divide(outside, lanes_add(lanes_add(outside, lanes_absolute(inner)), lanes_add(error, error)));
}

// The parts of the edges that a cone goes through.
typedef struct {
    lanes run_x;
    lanes run_y;
    lanes square; // of each edge's length
    lanes low;    // fractions of it
    lanes high;
} cones_windows;

LANES_FUNCTION lanes LANES_NAME(cones_clamp)(const cones_windows *windows, lanes fraction)
{
    return lanes_minimum(lanes_maximum(fraction, windows->low), windows->high);
}

// From a point, given from the apex, to a fraction of each edge.
LANES_FUNCTION lanes LANES_NAME(cones_reach)(const cones_view *view, const cones_windows *windows, lanes fraction,
                                             cubby_vec2 from)
{
    const lanes x = lanes_add(view->x, lanes_multiply(fraction, windows->run_x));
    const lanes y = lanes_add(view->y, lanes_multiply(fraction, windows->run_y));
    return LANES_NAME(cones_length)(lanes_subtract(x, lanes_splat(from.x)), lanes_subtract(y, lanes_splat(from.y)));
}

// The length by each window to the goal. The best crossing lies on the line to the goal, or to its mirror image if the
// goal is on the apex's side.
LANES_FUNCTION lanes LANES_NAME(cones_estimate_straight)(const cones_view *view, const cones_windows *windows)
{
    const plane_aim *aim = &view->search->aim;
    const cubby_vec2 apex = {0, 0};
    const cubby_vec2 goal = {aim->goal.x - view->apex.x, aim->goal.y - view->apex.y};
    const lanes goal_x = lanes_subtract(lanes_splat(goal.x), view->x);
    const lanes goal_y = lanes_subtract(lanes_splat(goal.y), view->y);
    const lanes goal_height = lanes_absolute(LANES_NAME(cones_cross)(goal_x, goal_y, windows->run_x, windows->run_y));
    const lanes apex_height =
        lanes_maximum(LANES_NAME(cones_cross)(view->x, view->y, windows->run_x, windows->run_y), lanes_splat(0x1p-40F));
    const lanes apex_foot =
        lanes_subtract(lanes_splat(0), LANES_NAME(cones_dot)(view->x, view->y, windows->run_x, windows->run_y));
    const lanes feet = LANES_NAME(cones_dot)(LANES_NAME(cones_dot)(goal_x, goal_y, windows->run_x, windows->run_y),
                                             apex_foot, apex_height, goal_height);
    const lanes best = LANES_NAME(cones_clamp)(
        windows, lanes_divide(feet, lanes_multiply(lanes_add(apex_height, goal_height), windows->square)));
    const lanes length = lanes_add(LANES_NAME(cones_reach)(view, windows, best, apex),
                                   LANES_NAME(cones_reach)(view, windows, best, goal));
    if (aim->teleport_bound == INFINITY) {
        return length;
    }
    const lanes nearest = LANES_NAME(cones_clamp)(windows, lanes_divide(apex_foot, windows->square));
    return lanes_minimum(
        length, lanes_add(LANES_NAME(cones_reach)(view, windows, nearest, apex), lanes_splat(aim->teleport_bound)));
}

// The same by the landmarks' bounds at the two ends of an edge. Each weakens by the distance from its end, so the sum
// is least where they are equal.
LANES_FUNCTION lanes LANES_NAME(cones_estimate_by_landmarks)(const cones_view *view, const cones_windows *windows,
                                                             const float *bounds)
{
    const cubby_vec2 apex = {0, 0};
    const lanes length = lanes_square_root(windows->square);
    const lanes at_start = lanes_load(bounds);
    const lanes from_end = lanes_subtract(lanes_rotate(at_start), length);
    const lanes best =
        LANES_NAME(cones_clamp)(windows, lanes_divide(lanes_subtract(at_start, from_end), lanes_add(length, length)));
    const lanes along = lanes_multiply(best, length);
    return lanes_add(LANES_NAME(cones_reach)(view, windows, best, apex),
                     lanes_maximum(lanes_subtract(at_start, along), lanes_add(from_end, along)));
}

// For each of some edges, the least that a path by its window can cost.
LANES_FUNCTION void LANES_NAME(cones_find_keys)(const cones_view *view, uint32_t edges, float *keys)
{
    const taut_search *search = view->search;
    const cubby_level *level = search->query->level;
    const plane_aim aim = search->aim;
    float bounds[BLOB_CELL2_EDGES] = {0};
    for (uint32_t ends = aim.landmarks != NULL ? (edges | edges << 1 | edges >> (BLOB_CELL2_EDGES - 1)) & LANES_ALL : 0;
         ends != 0; ends &= ends - 1) {
        const corner2 corner = {view->cone.cell, lanes_first(ends)};
        bounds[corner.vertex] = aim_estimate_by_landmarks(&aim, plane_find_row(level, corner));
    }
    cones_windows windows;
    windows.run_x = LANES_NAME(cones_run)(view->x);
    windows.run_y = LANES_NAME(cones_run)(view->y);
    windows.square = lanes_maximum(LANES_NAME(cones_dot)(windows.run_x, windows.run_y, windows.run_x, windows.run_y),
                                   lanes_splat(0x1p-20F));
    windows.low = LANES_NAME(cones_clip)(view->first.values, lanes_rotate(view->first.values), view->first.errors);
    windows.high = lanes_subtract(
        lanes_splat(1), LANES_NAME(cones_clip)(lanes_rotate(view->last.values), view->last.values, view->last.errors));
    const lanes estimate = lanes_maximum(LANES_NAME(cones_estimate_straight)(view, &windows),
                                         LANES_NAME(cones_estimate_by_landmarks)(view, &windows, bounds));
    lanes_store(keys, lanes_add(lanes_splat((float)search->turns[view->cone.turn].cost),
                                lanes_multiply(estimate, lanes_splat(search->greed))));
}
