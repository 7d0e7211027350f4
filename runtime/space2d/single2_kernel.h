// One 2D ray. This is a kernel: see runtime/core/vector/lanes.h.
//
// A ray's time goes to the chain from one cell to the next, and to the branch where it halts, which is mispredicted. So
// the chain takes no table, and the branch waits only for bits.

// Follows a ray over plain portals, from `halt->cell`. Returns the crossing code of the edge that it halts at, or
// CROSSING2_SHORT or CROSSING2_UNSURE.
LANES_FUNCTION uint32_t cross_portals2(const cubby_level *level, const cubby_ray2 *ray, halt2 *halt)
{
    const lanes2 to = load_splat_point2(&ray->to);
    const lines2 line = aim_lines2(load_splat_point2(&ray->from), to, level->reach);
    const blob_cell2 *cells = level_cells2(level);
    // Only damaged cells can use up the budget, and then the exact walk reports them.
    while (lanes_likely(--halt->budget != 0)) {
        const blob_cell2 *cell = &cells[halt->cell];
        const lanes2 vertices = load_vertices2(cell);
        const lanes across = cross_points2(line.path, vertices);
        const uint32_t exits =
            lanes_signs(lanes_less(across, line.left)) & rotate_edge_bits2(lanes_signs(lanes_less(line.right, across)));
        lanes error;
        const lanes depths = measure_depths2(vertices, to, &error);
        if (!lanes_likely((exits & lanes_signs(lanes_less(error, lanes_absolute(depths)))) != 0)) {
            break;
        }
        halt->edge = lanes_first(exits);
        if ((exits & lanes_signs(depths)) == 0) {
            return CROSSING2_SHORT;
        }
        const lanes crossings = lanes_and(lanes_load(cell->exits), lanes_splat_bits(~(uint32_t)BLOB_EXIT2_CELL_MASK));
        if ((exits & lanes_signs(lanes_equal_bits(crossings, lanes_splat_bits(BLOB_CROSSING_FREE)))) == 0) {
            return blob_exit2_crossing(cell->exits[halt->edge]);
        }
        halt->cell = cell->exits[halt->edge];
    }
    return CROSSING2_UNSURE;
}

// Walks from cell to cell until the ray ends, stops or leaves the extent, or floats are unsure of its way.
LANES_FUNCTION halt2 walk_single2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const blob_cell2 *cells = level_cells2(level);
    halt2 halt = {ray->cell, 0, level_cells2_count(level), {FATE2_UNKNOWN, CUBBY_NONE}};
    if (!lanes_likely(halt.cell < level->empty_cell_count &&
                      surely_holds2(&cells[halt.cell], load_splat_point2(&ray->from)))) {
        halt.cell =
            LANES_IS_FOREMOST ? cubbyi_search_start2(level, ray, filter) : cubbyi_locate_start2(level, ray, filter);
        if (halt.cell == CUBBY_NONE) {
            return halt;
        }
    }
    for (;;) {
        const uint32_t crossing = cross_portals2(level, ray, &halt);
        if (!lanes_likely(crossing != CROSSING2_UNSURE)) {
            halt.end.fate = FATE2_UNKNOWN;
            return halt;
        }
        if (crossing == CROSSING2_SHORT) {
            halt.end.fate = 0;
            return halt;
        }
        halt.end.fate = read_fate2(crossing, resolve_filter(level, filter).mask);
        if (!lanes_likely(halt.end.fate != FATE2_UNKNOWN)) {
            halt.end = cubbyi_look_up_fate2(level, halt.cell, halt.edge, filter);
        }
        if (lanes_likely(halt.end.fate != FATE2_PASSES)) {
            return halt;
        }
        halt.cell = blob_exit2_cell(level_cells2(level)[halt.cell].exits[halt.edge]);
    }
}

LANES_ENTRY cubby_hit2 LANES_NAME(cast_single2)(const cubby_level *level, const cubby_ray2 *ray,
                                                const cubby_filter *filter)
{
    const halt2 halt = walk_single2(level, ray, filter);
    const uint32_t fate = halt.end.fate;
    if ((fate & (FATE2_STOPS | FATE2_UNKNOWN)) == 0) {
        return make_miss2(ray->to, fate == FATE2_LEAVES ? CUBBY_NONE : halt.cell);
    }
    if (!LANES_IS_FOREMOST && fate != FATE2_UNKNOWN) {
        return stop_plainly2(level, ray, &halt);
    }
    if (lanes_likely(fate != FATE2_UNKNOWN)) {
        const blob_cell2 *cell = &level_cells2(level)[halt.cell];
        const lanes2 from = load_splat_point2(&ray->from);
        const lanes2 start = splat_vertex2(cell, halt.edge);
        const lanes2 end = splat_vertex2(cell, (halt.edge + 1) % BLOB_CELL2_EDGES);
        const strikes2 strike = strike_edge2(from, subtract_points2(load_splat_point2(&ray->to), from), start, end);
        lanes2 point = strike.point;
        bool is_sound = lanes_front_holds(strike.is_precise);
        if (((uint32_t)lanes_front_holds(is_slanted2(start, end)) | (fate & FATE2_THIN)) != 0) {
            point = lift_off_edge2(&strike, start);
            is_sound &= surely_holds2(cell, point);
        }
        if (lanes_likely(is_sound)) {
            return make_hit2(front_point2(point), front_point2(strike.normal), lanes_front(strike.fraction), halt.cell,
                             halt.end.gate, (uint8_t)(fate & FATE2_MATERIAL));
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
