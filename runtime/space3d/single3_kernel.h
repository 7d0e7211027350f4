// One 3D ray. This is a kernel: see runtime/core/vector/lanes.h.

// Where a ray leaves a cell. Which of its hulls that is would be mispredicted, so it is chosen without a branch.
LANES_FUNCTION hull_exit3 leave_hulls3(const blob_hull3 *hulls, uint32_t cell, const lines3 *line, uint32_t *below)
{
    lanes rates = measure_rates3(&hulls[cell].planes, line, below);
    lanes lowest = lanes_lowest(rates);
    for (uint32_t more = hulls[cell].more; !lanes_likely(more == 0); more = hulls[more].more) {
        const lanes others = measure_rates3(&hulls[more].planes, line, below);
        const lanes others_lowest = lanes_lowest(others);
        const lanes is_sooner = lanes_less(others_lowest, lowest);
        rates = lanes_select(is_sooner, others, rates);
        lowest = lanes_minimum(others_lowest, lowest);
        cell ^= (cell ^ more) & (0 - (lanes_signs(is_sooner) & 1U));
    }
    return (hull_exit3){&hulls[cell], lanes_first(lanes_signs(lanes_equal(rates, lowest)) | 0x80U),
                        lanes_front(lowest)};
}

// Replaces an exit to panes, a side or facets by what the ray meets there.
LANES_FUNCTION void take_exit3(const flight3 *flight, lines3 *line, float entry_rate, halt3 *halt)
{
    const cubby_level *level = flight->level;
    uint32_t exit = halt->met.exit;
    if (lanes_likely(is_exit_of_kind3(exit, BLOB_EXIT_PANES))) {
        exit = lanes_likely(halt->exit.rate >= entry_rate)
                   ? find_pane3(level, exit, line, halt->exit.rate, level_hulls3(level)[halt->cell].tolerance)
                   : BLOB_EXIT_UNSURE;
        halt->met.exit = exit;
        if (lanes_likely(!is_exit_of_kind3(exit, BLOB_EXIT_SIDE))) {
            return;
        }
    }
    if (exit < BLOB_EXIT_PANES) {
        halt->met = cubbyi_meet_side3(level, exit, flight->filter);
    } else {
        flight->facets->cell = halt->cell;
        flight->facets->rate = entry_rate;
        halt->met.exit = cubbyi_cross_facets3(level, flight->ray, flight->filter, exit, flight->facets);
        halt->exit.rate = flight->facets->rate;
    }
    // Loading again is cheaper than keeping the vectors over those calls, which every ray would pay for.
    *line = splat_line3(flight->ray);
}

// Walks from cell to cell until something other than an open portal is met. It gives up if the ray starts below one of
// the `forbidden` planes of the first cell.
LANES_FUNCTION halt3 walk_single3(const flight3 *flight, uint32_t cell, uint32_t forbidden)
{
    const blob_hull3 *hulls = level_hulls3(flight->level);
    lines3 line = splat_line3(flight->ray);
    uint32_t heading = 0;
    if ((level_level(flight->level)->flags & BLOB_LEVEL_HAS_ESCAPES) != 0) {
        heading = lanes_front_bits(find_headings3(flight->level, splat_point3(&flight->ray->to), line.path));
    }
    float entry_rate = -INFINITY;
    float checked_rate = -INFINITY;
    for (uint32_t steps = 1;; steps++) {
        uint32_t below = 0;
        halt3 halt = {cell, leave_hulls3(hulls, cell, &line, &below), {0, CUBBY_NONE}};
        halt.met.exit = halt.exit.hull->exits[halt.exit.lane];
        if (!lanes_likely((below & forbidden) == 0)) {
            halt.met.exit = STEP3_LOST;
            return halt;
        }
        if ((hulls[cell].escapes & heading) != 0) {
            halt.met.exit = BLOB_EXIT_SKY;
            return halt;
        }
        if (!(halt.exit.rate < -1) && lanes_likely(hulls[cell].shape == BLOB_HULL_CONVEX)) {
            halt.met.exit = STEP3_ENDS;
            return halt;
        }
        if (halt.met.exit >= BLOB_EXIT_SIDE) {
            if (halt.met.exit >= BLOB_EXIT_SKY) {
                return halt;
            }
            take_exit3(flight, &line, entry_rate, &halt);
            if (halt.met.exit >= BLOB_EXIT_SIDE) {
                return halt;
            }
        }
        entry_rate = halt.exit.rate > entry_rate ? halt.exit.rate : entry_rate;
        // Rounding can send a ray round and round a vertex.
        if (!lanes_likely(steps % STEP3_PATIENCE != 0)) {
            if (!(entry_rate > checked_rate)) {
                halt.met.exit = BLOB_EXIT_UNSURE;
                return halt;
            }
            checked_rate = entry_rate;
        }
        cell = halt.met.exit;
        forbidden = 0;
    }
}

// Whether a point is in the hulls of the cell where a ray has halted, and `clearance` from its openings.
LANES_FUNCTION bool is_proved3(const blob_hull3 *hulls, const halt3 *halt, lanes3 point, float clearance)
{
    uint32_t doubts = 0;
    for (const blob_hull3 *hull = &hulls[halt->cell];; hull = &hulls[hull->more]) {
        doubts |=
            find_doubts3(hull, point, lanes_splat(clearance), (uint32_t)(hull == halt->exit.hull) << halt->exit.lane);
        if (lanes_likely(hull->more == 0)) {
            return doubts == 0;
        }
    }
}

// `located` is the cell that cubbyi_search_start3() gave, or CUBBY_NONE to try the ray's own.
LANES_ENTRY cubby_hit3 LANES_NAME(cast_single3)(const cubby_level *level, const cubby_ray3 *ray,
                                                const cubby_filter *filter, uint32_t located)
{
    const blob_hull3 *hulls = level_hulls3(level);
    const bool is_hint_usable = located == CUBBY_NONE && ray->cell < level_cells3_count(level) &&
                                hulls[ray->cell].contents == BLOB_CONTENTS_EMPTY;
    if (!lanes_likely(is_hint_usable) && located == CUBBY_NONE) {
        located = cubbyi_search_start3(level, ray, filter);
        if (located == CUBBY_NONE) {
            return cubbyi_take_over_ray3(level, ray, filter);
        }
    }
    if (!lanes_likely(lanes_front_holds(is_tame3(splat_line3(ray).path)))) {
        return cubbyi_take_over_ray3(level, ray, filter);
    }
    facet_walk3 facets;
    const flight3 flight = {level, ray, filter, &facets};
    const halt3 halt = walk_single3(&flight, is_hint_usable ? ray->cell : located, is_hint_usable ? LANES_ALL : 0);
    const float tolerance = hulls[halt.cell].tolerance;
    if (halt.met.exit >= BLOB_EXIT_WALL) {
        const lines3 line = splat_line3(ray);
        const lanes3 normal = splat_normal3(&halt.exit.hull->planes, halt.exit.lane);
        const strikes3 strike = strike_plane3(&line, normal, lanes_splat(-1 / halt.exit.rate), lanes_splat(tolerance));
        if (lanes_likely(lanes_front_holds(strike.is_firm) &&
                         is_proved3(hulls, &halt, strike.point, STEP3_CLEARANCE * tolerance))) {
            return make_hit3(front_point3(strike.point), front_point3(normal), lanes_front(strike.fraction), halt.cell,
                             halt.met);
        }
    } else if (halt.met.exit == STEP3_ENDS) {
        const uint32_t cell = find_end_cell3(hulls, halt.cell, splat_point3(&ray->to));
        if (lanes_likely(cell < BLOB_EXIT_SIDE && is_proved3(hulls, &halt, splat_point3(&ray->to), 0))) {
            return make_miss3(ray, cell);
        }
    } else if (halt.met.exit == BLOB_EXIT_SKY) {
        return make_miss3(ray, CUBBY_NONE);
    } else if (halt.met.exit == STEP3_ANSWERED) {
        return facets.hit;
    } else if (halt.met.exit == STEP3_LOST) {
        located = cubbyi_search_start3(level, ray, filter);
        if (located != CUBBY_NONE) {
            return LANES_NAME(cast_single3)(level, ray, filter, located);
        }
    }
    return cubbyi_take_over_ray3(level, ray, filter);
}
