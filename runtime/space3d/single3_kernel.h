// One 3D ray. This is a kernel: see runtime/core/vector/lanes.h.

// Names the plane from the cell's first hull. Which of its hulls has it would be mispredicted, so that takes no branch.
LANES_FUNCTION departure3 leave_cell3(const blob_hull3 *hulls, const blob_hull3 *first, const lines3 *line,
                                      plane_signs3 *signs)
{
    departure3 soonest = lanes_find_lowest(measure_rates3(&first->planes, line, signs));
    for (const blob_hull3 *hull = first; !lanes_likely(hull->more == 0);) {
        hull = &hulls[hull->more];
        const departure3 other =
            lanes_find_lowest(measure_rates3(&hull->planes, line, signs)) + words_apart3(first, hull);
        soonest = other > soonest ? other : soonest;
    }
    return soonest;
}

// Takes an exit of the kind BLOB_EXIT_PANES to the exit of its pane. Near a divider it leaves that to a detour.
LANES_FUNCTION uint32_t find_pane3(flight3 *flight, const halt3 *halt, const lines3 *line)
{
    const lanes3 point = advance_points3(line->from, line->path, splat_fraction3(halt->departure));
    const lanes clearance = lanes_splat(STEP3_CLEARANCE * halt->hull->tolerance);
    uint32_t exit = halt->exit;
    uint32_t close = 0;
    for (int depth = 0; depth < BLOB_PANES3_DEPTH; depth++) {
        exit = search_panes3(flight->level, exit, point, clearance, &close);
        if (lanes_likely(!is_exit_of_kind3(exit, BLOB_EXIT_PANES))) {
            if (lanes_likely(close == 0)) {
                return exit;
            }
            flight->pane = exit;
            flight->pane_point = front_point3(point);
            return halt->exit;
        }
    }
    return BLOB_EXIT_UNSURE;
}

// Walks from cell to cell until something other than an open portal is met. It gives up if the ray starts below one of
// the `forbidden` planes of the first cell.
LANES_FUNCTION halt3 walk_single3(flight3 *flight, const blob_hull3 *hulls, lines3 *line, uint32_t cell,
                                  uint32_t forbidden)
{
    departure3 latest = STEP3_AT_START;
    for (uint32_t steps = 1;; steps++) {
        halt3 halt = {&hulls[cell], 0, STEP3_LOST};
        plane_signs3 signs = {0, 0};
        halt.departure = leave_cell3(hulls, halt.hull, line, &signs);
        if (!lanes_likely((signs.start_below & forbidden) == 0)) {
            return halt;
        }
        if (signs.crossed == 0 && lanes_likely(halt.hull->shape == BLOB_HULL_CONVEX)) {
            halt.exit = STEP3_ENDS;
            return halt;
        }
        halt.exit = *STEP3_PLANE_FIELD(halt.hull, (uint32_t)halt.departure, uint32_t, exits);
        departure3 leaving = halt.departure;
        if (halt.exit >= BLOB_EXIT_SIDE) {
            if (halt.exit >= BLOB_EXIT_SKY) {
                return halt;
            }
            if (lanes_likely(is_exit_of_kind3(halt.exit, BLOB_EXIT_PANES))) {
                halt.exit = lanes_likely(departure_rate3(leaving) <= departure_rate3(latest))
                                ? find_pane3(flight, &halt, line)
                                : BLOB_EXIT_UNSURE;
            }
            if (!lanes_likely(halt.exit - BLOB_EXIT_SIDE >= BLOB_EXIT_SKY - BLOB_EXIT_SIDE)) {
                flight->departure = leaving;
                halt.exit = cubbyi_take_detour3(flight, halt.hull, halt.exit, latest);
                leaving = flight->departure;
                // Loading again is cheaper than keeping the vectors over that call, which every ray would pay for.
                *line = splat_line3(flight->ray);
            }
            if (halt.exit >= BLOB_EXIT_SIDE) {
                return halt;
            }
        }
        latest = leaving < latest ? leaving : latest;
        if (!lanes_likely(steps % STEP3_PATIENCE != 0) && is_going_round3(flight, steps, latest)) {
            halt.exit = BLOB_EXIT_UNSURE;
            return halt;
        }
        cell = halt.exit;
        forbidden = 0;
    }
}

// Works out where a ray strikes the wall at which it has halted. Returns whether that is sure: firmly, in the cell's
// hulls, and clear of its other openings.
LANES_FUNCTION bool prove_strike3(const blob_hull3 *hulls, const halt3 *halt, const lines3 *line, lanes3 *normal,
                                  strikes3 *strike)
{
    const uint32_t plane = (uint32_t)halt->departure;
    const lanes tolerance = lanes_load_splat(&halt->hull->tolerance);
    const lanes clearance = lanes_multiply(lanes_splat(STEP3_CLEARANCE), tolerance);
    *normal = splat_column3(STEP3_PLANE_FIELD(halt->hull, plane, float, planes));
    *strike = strike_plane3(line, *normal, splat_fraction3(halt->departure), tolerance);
    uint32_t doubts = lanes_signs(strike->is_firm) ^ LANES_ALL;
    for (const blob_hull3 *hull = halt->hull;; hull = &hulls[hull->more]) {
        doubts |= find_doubts3(hull, strike->point, clearance, plane_bit3(plane - words_apart3(halt->hull, hull)));
        if (lanes_likely(hull->more == 0)) {
            return doubts == 0;
        }
    }
}

// Whether the hulls of `cell` hold a ray's end. `end_cell` gets the cell that truly does, if that is wanted.
LANES_FUNCTION bool prove_end3(const blob_hull3 *hulls, uint32_t cell, const cubby_ray3 *ray, uint32_t demands,
                               uint32_t *end_cell)
{
    const lanes3 end = splat_point3(&ray->to);
    *end_cell = (demands & SINGLE3_END_CELL) != 0 ? find_end_cell3(hulls, cell, end) : cell;
    return *end_cell < BLOB_EXIT_SIDE && hulls_hold3(hulls, &hulls[cell], end);
}

LANES_ENTRY cubby_hit3 LANES_NAME(cast_single3)(const cubby_level *level, const cubby_ray3 *ray,
                                                const cubby_filter *filter, uint32_t cell, uint32_t demands)
{
    flight3 flight;
    start_flight3(&flight, level, ray, filter);
    const blob_hull3 *hulls = level_hulls3(level);
    lines3 line = splat_line3(ray);
    halt3 halt = {hulls, 0, BLOB_EXIT_UNSURE};
    if (lanes_likely(lanes_signs(is_tame3(line.path)) != 0)) {
        halt = walk_single3(&flight, hulls, &line, cell, demands);
        cell = (uint32_t)(halt.hull - hulls);
    } else {
        cell = CUBBY_NONE;
    }
    lanes3 normal;
    strikes3 strike;
    if (halt.exit >= BLOB_EXIT_WALL && lanes_likely(prove_strike3(hulls, &halt, &line, &normal, &strike))) {
        return make_strike3(&strike, normal, cell, (meeting3){halt.exit, flight.gate});
    }
    uint32_t end_cell = CUBBY_NONE;
    if (halt.exit == BLOB_EXIT_SKY ||
        (halt.exit == STEP3_ENDS && lanes_likely(prove_end3(hulls, cell, flight.ray, demands, &end_cell)))) {
        return make_miss3(flight.ray, end_cell);
    }
    return finish_flight3(&flight, halt.exit, cell, halt.departure);
}
