// One 2D ray. This is a kernel: see runtime/core/vector/lanes.h.

// Walks from cell to cell until the ray ends, stops or leaves the extent, or floats are unsure of its way.
LANES_FUNCTION halt2 walk_single2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const blob_cell2 *cells = level_cells2(level);
    halt2 halt = {ray->cell, 0, {FATE2_UNKNOWN, CUBBY_NONE}};
    if (!lanes_likely(halt.cell < level->empty_cell_count && surely_holds2(&cells[halt.cell], ray->from))) {
        halt.cell = LANES_RUNS_FOREMOST(level) ? cubbyi_search_start2(level, ray, filter)
                                               : cubbyi_locate_start2(level, ray, filter);
        if (halt.cell == CUBBY_NONE) {
            return halt;
        }
    }
    lines2 line = aim_lines2(splat_point2(ray->from), splat_point2(ray->to), level->reach);
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    for (uint32_t budget = level_cells2_count(level); budget > 0; budget--) {
        const blob_cell2 *cell = &cells[halt.cell];
        lanes_prefetch(cell->exits);
        uint32_t doubts = 0;
        halt.edge = find_exit2(cell, &line, &doubts);
        const uint32_t exit = cell->exits[halt.edge];
        if (lanes_likely((doubts | blob_exit2_crossing(exit)) == 0)) {
            halt.cell = exit;
            continue;
        }
        if (doubts != 0) {
            lanes is_short;
            const lanes is_sure = judge_exit2(&line, splat_point2(ray->to), splat_point2(cell2_vertex(cell, halt.edge)),
                                              splat_point2(cell2_vertex(cell, halt.edge + 1)), &is_short);
            if (!lanes_likely(lanes_front_holds(is_sure))) {
                break;
            }
            if (lanes_front_holds(is_short)) {
                halt.end.fate = 0;
                return halt;
            }
        }
        halt.end.fate = read_fate2(blob_exit2_crossing(exit), resolve_filter(level, filter).mask);
        if (!lanes_likely(halt.end.fate != FATE2_UNKNOWN)) {
            halt.end = cubbyi_look_up_fate2(level, halt.cell, halt.edge, filter);
            // Aiming again is cheaper than keeping the vectors over that call, which every ray would pay for.
            line = aim_lines2(splat_point2(ray->from), splat_point2(ray->to), level->reach);
        }
        if (lanes_likely(halt.end.fate != FATE2_PASSES)) {
            return halt;
        }
        halt.cell = blob_exit2_cell(exit);
    }
    halt.end.fate = FATE2_UNKNOWN;
    return halt;
}

LANES_ENTRY cubby_hit2 LANES_NAME(cast_single2)(const cubby_level *level, const cubby_ray2 *ray,
                                                const cubby_filter *filter)
{
    const halt2 halt = walk_single2(level, ray, filter);
    const uint32_t fate = halt.end.fate;
    if ((fate & (FATE2_STOPS | FATE2_UNKNOWN)) == 0) {
        return make_miss2(ray->to, fate == FATE2_LEAVES ? CUBBY_NONE : halt.cell);
    }
    if (lanes_likely(fate != FATE2_UNKNOWN)) {
        const blob_cell2 *cell = &level_cells2(level)[halt.cell];
        const lanes2 from = splat_point2(ray->from);
        const lanes2 start = splat_point2(cell2_vertex(cell, halt.edge));
        const lanes2 end = splat_point2(cell2_vertex(cell, halt.edge + 1));
        const strikes2 strike = strike_edge2(from, subtract_points2(splat_point2(ray->to), from), start, end);
        cubby_vec2 point = front_point2(strike.point);
        bool is_sound = lanes_front_holds(strike.is_precise);
        if (((lanes_signs(is_slanted2(start, end)) & 1U) | (fate & FATE2_THIN)) != 0) {
            point = front_point2(lift_off_edge2(&strike, start));
            is_sound &= surely_holds2(cell, point);
        }
        if (lanes_likely(is_sound)) {
            return make_hit2(point, front_point2(strike.normal), lanes_front(strike.fraction), halt.cell, halt.end.gate,
                             (uint8_t)(fate & FATE2_MATERIAL));
        }
    }
    return cubbyi_take_over_ray2(level, ray, filter, halt.cell);
}

LANES_ENTRY bool LANES_NAME(look_along2)(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const halt2 halt = walk_single2(level, ray, filter);
    if (lanes_likely(halt.end.fate != FATE2_UNKNOWN)) {
        return (halt.end.fate & FATE2_STOPS) == 0;
    }
    return !cubbyi_take_over_ray2(level, ray, filter, halt.cell).hit;
}
