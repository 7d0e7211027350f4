// The vector stages of a wave of 3D rays, in the order that they run. This is a kernel: see
// runtime/core/vector/lanes.h.

LANES_FUNCTION lanes3 load_points3(const wave_points3 *points, size_t first)
{
    return (lanes3){lanes_load(&points->x[first]), lanes_load(&points->y[first]), lanes_load(&points->z[first])};
}

LANES_FUNCTION void store_points3(wave_points3 *points, size_t first, lanes3 values)
{
    lanes_store(&points->x[first], values.x);
    lanes_store(&points->y[first], values.y);
    lanes_store(&points->z[first], values.z);
}

LANES_FUNCTION lanes3 splat_wave_point3(const wave_points3 *points, size_t ray)
{
    return (lanes3){lanes_load_splat(&points->x[ray]), lanes_load_splat(&points->y[ray]),
                    lanes_load_splat(&points->z[ray])};
}

LANES_FUNCTION lines3 splat_wave_line3(const wave3 *wave, size_t ray)
{
    return (lines3){splat_wave_point3(&wave->walkers.from, ray), splat_wave_point3(&wave->walkers.path, ray)};
}

// Brings the caller's rays into the columns, with each one's cell as its exit.
LANES_FUNCTION void aim_wave3(wave3 *wave)
{
    static const uint32_t each_number[LANES_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    const lanes numbers = lanes_load(each_number);
    const wave_job job = *wave->job;
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const size_t index = job.first + first;
        lanes from[4];
        lanes to[4];
        if (job.rays != NULL) {
            lanes_load_records(&((const cubby_ray3 *)job.rays)[index].from, sizeof(cubby_ray3), from);
            lanes_load_records(&((const cubby_ray3 *)job.rays)[index].to, sizeof(cubby_ray3), to);
        } else {
            for (size_t axis = 0; axis < 3; axis++) {
                from[axis] = lanes_load(job.ray_columns->from[axis] + index);
                to[axis] = lanes_load(job.ray_columns->to[axis] + index);
            }
            to[3] = lanes_load(job.ray_columns->cells + index);
        }
        const lanes3 end = {to[0], to[1], to[2]};
        const lines3 line = aim_lines3((lanes3){from[0], from[1], from[2]}, end);
        store_points3(&wave->walkers.from, first, line.from);
        store_points3(&wave->starts, first, line.from);
        store_points3(&wave->walkers.path, first, line.path);
        store_points3(&wave->points, first, end);
        lanes_store(&wave->walkers.exits[first], to[3]);
        lanes_store(&wave->walkers.cells[first], to[3]);
        lanes_store(&wave->walkers.entry_rates[first], lanes_splat(-INFINITY));
        lanes_store(&wave->gates[first], lanes_splat_bits(CUBBY_NONE));
        lanes_store(&wave->walkers.numbers[first], lanes_subtract_bits(numbers, lanes_splat_bits(0 - first)));
        wave_add_lanes(&wave->handed_over, first, lanes_signs(is_tame3(line.path)) ^ LANES_ALL);
    }
}

// Sends to the sky the rays that miss all of the level's obstacles, as cubbyi_is_plainly_clear3() does.
LANES_FUNCTION void find_clear_rays3(wave3 *wave, wave_set *clear)
{
    const cubby_level *level = wave->job->level;
    const blob_obstacles3 *boxes = level_obstacles3(level);
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const lines3 line = {load_points3(&wave->walkers.from, first), load_points3(&wave->walkers.path, first)};
        lanes is_clear = wave->job->is_clear != NULL
                             ? lanes_splat_bits(UINT32_MAX)
                             : leaves_level3(level, line.from, load_points3(&wave->points, first));
        lanes_store(&wave->walkers.next_hulls[first], lanes_load(&wave->walkers.cells[first]));
        if (lanes_signs(is_clear) == 0) {
            continue;
        }
        const ray_axes3 axes = aim_axes3(&line);
        for (size_t box = 0; box < BLOB_LANES3; box++) {
            is_clear = lanes_and(is_clear, misses_box3(&axes, splat_column3(&boxes->centers[0][box]),
                                                       splat_column3(&boxes->halves[0][box])));
        }
        lanes_store(&wave->walkers.exits[first],
                    lanes_select(is_clear, lanes_splat_bits(BLOB_EXIT_SKY), lanes_load(&wave->walkers.exits[first])));
        wave_add_lanes(clear, first, lanes_signs(is_clear));
    }
}

// Takes each listed ray into the cell that is its exit, and finds where it leaves that cell's first hull. Lists in
// `wide` those whose cells have more. It hands over a ray that starts below one of the `forbidden` planes.
LANES_FUNCTION uint32_t step_wave3(wave3 *wave, const uint8_t *rays, uint32_t count, uint32_t forbidden, uint8_t *wide)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    prefetch_hulls3(wave->job->level, rays, count, wave->walkers.exits);
    size_t wide_count = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const size_t cell = wave->walkers.exits[ray];
        const uint32_t more = hulls[cell].more;
        const lines3 line = splat_wave_line3(wave, ray);
        plane_signs3 signs = {0, 0};
        const departure3 departure = lanes_find_lowest(measure_rates3(&hulls[cell].planes, &line, &signs));
        wave->walkers.rates[ray] = departure_rate3(departure);
        wave->walkers.planes[ray] = (uint32_t)(departure + cell * HULL3_WORDS);
        wave->walkers.cells[ray] = (uint32_t)cell;
        wave->walkers.next_hulls[ray] = more;
        wide[wide_count] = (uint8_t)ray;
        wide_count += more != 0;
        if (!lanes_likely((signs.start_below & forbidden) == 0)) {
            wave_add(&wave->handed_over, (uint32_t)ray);
        }
    }
    return (uint32_t)wide_count;
}

// Tries the next hull of each listed ray's cell, and keeps listed those that have yet more.
LANES_FUNCTION uint32_t widen_wave3(wave3 *wave, uint8_t *rays, uint32_t count, uint32_t forbidden)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    prefetch_hulls3(wave->job->level, rays, count, wave->walkers.next_hulls);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const size_t hull = wave->walkers.next_hulls[ray];
        const uint32_t more = hulls[hull].more;
        const lines3 line = splat_wave_line3(wave, ray);
        plane_signs3 signs = {0, 0};
        const departure3 other =
            lanes_find_lowest(measure_rates3(&hulls[hull].planes, &line, &signs)) + hull * HULL3_WORDS;
        const departure3 earlier = (departure3)wave->walkers.rates[ray] << 32 | wave->walkers.planes[ray];
        const departure3 soonest = other > earlier ? other : earlier;
        wave->walkers.rates[ray] = departure_rate3(soonest);
        wave->walkers.planes[ray] = (uint32_t)soonest;
        wave->walkers.next_hulls[ray] = more;
        rays[kept] = (uint8_t)ray;
        kept += more != 0;
        if (!lanes_likely((signs.start_below & forbidden) == 0)) {
            wave_add(&wave->handed_over, (uint32_t)ray);
        }
    }
    return (uint32_t)kept;
}

// Takes a ray through one record of panes, as find_pane3() does. One that comes near a divider is handed over.
LANES_FUNCTION uint32_t search_wave_panes3(const cubby_level *level, const wave3 *wave, size_t ray)
{
    const uint32_t rate = wave->walkers.rates[ray];
    const lines3 line = splat_wave_line3(wave, ray);
    const lanes3 point = advance_points3(line.from, line.path, splat_fraction3((departure3)rate << 32));
    const lanes tolerance = lanes_load_splat(&level_hulls3(level)[wave->walkers.cells[ray]].tolerance);
    uint32_t close = 0;
    const uint32_t exit = search_panes3(level, wave->walkers.exits[ray], point,
                                        lanes_multiply(lanes_splat(STEP3_CLEARANCE), tolerance), &close);
    return lanes_likely(rate <= wave->walkers.entry_rates[ray] && close == 0) ? exit : BLOB_EXIT_UNSURE;
}

LANES_APART uint32_t meet_wave_side3(wave3 *wave, size_t ray)
{
    const meeting3 met = cubbyi_meet_side3(wave->job->level, wave->walkers.exits[ray], wave->job->filter);
    wave->gates[wave->walkers.numbers[ray]] = met.gate;
    return met.exit;
}

LANES_NAME(LANES_TARGET)
uint32_t cubbyi_ask_wave3(wave3 *wave, uint8_t *asking, uint32_t count, uint8_t *going, uint32_t going_count)
{
    const cubby_level *level = wave->job->level;
    size_t passed = going_count;
    for (int depth = 0; depth < BLOB_PANES3_DEPTH && count > 0; depth++) {
        size_t kept = 0;
        for (size_t place = 0; place < count; place++) {
            const size_t ray = asking[place];
            const uint32_t exit = lanes_likely(wave->walkers.exits[ray] >= BLOB_EXIT_PANES)
                                      ? search_wave_panes3(level, wave, ray)
                                      : meet_wave_side3(wave, ray);
            wave->walkers.exits[ray] = exit;
            going[passed] = (uint8_t)ray;
            asking[kept] = (uint8_t)ray;
            passed += exit < BLOB_EXIT_SIDE;
            kept += exit - BLOB_EXIT_SIDE < BLOB_EXIT_FACETS - BLOB_EXIT_SIDE;
        }
        count = (uint32_t)kept;
    }
    return (uint32_t)passed;
}

// Walks the listed rays until each has met something other than an open portal.
LANES_FUNCTION void walk_wave3(wave3 *wave, uint8_t *rays, uint32_t count)
{
#if LANES_HAVE_AVX512
    // Where the sky has taken some of the rays, packing the rest would cost what the wide walk gains.
    if (wave->job->level->kernel == CUBBY_KERNEL_AVX512 && count == wave->count) {
        cubbyi_walk_wide3(wave);
        return;
    }
#endif
    uint8_t others[WAVE_SIZE];
    // A single ray may be found to go round in circles after so many steps. Those that are left by then keep their
    // cells as their exits, and so are handed over.
    for (uint32_t round = 1; round < STEP3_PATIENCE && count > 0; round++) {
        const uint32_t forbidden = round == 1 ? LANES_ALL : 0;
        uint32_t other_count = step_wave3(wave, rays, count, forbidden, others);
        while (other_count > 0) {
            other_count = widen_wave3(wave, others, other_count, forbidden);
        }
        count = cubbyi_route_wave3(wave, rays, count, others, &other_count);
        count = cubbyi_ask_wave3(wave, others, other_count, rays, count);
        if (level_panes3_count(wave->job->level) != 0) {
            cubbyi_note_entries3(wave, rays, count);
        }
    }
}

LANES_FUNCTION lanes has_exit3(lanes exits, uint32_t exit)
{
    return lanes_equal_bits(exits, lanes_splat_bits(exit));
}

LANES_FUNCTION lanes has_wall3(lanes exits)
{
    return has_exit3(lanes_and(exits, lanes_splat_bits(0xFFFFFF00U)), BLOB_EXIT_WALL);
}

// Tells the rays that have met a wall from those that have ended, and hands over any that have not met the sky either.
LANES_FUNCTION void sort_wave3(wave3 *wave, wave_set *stopped, wave_set *ended)
{
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const lanes exits = lanes_load(&wave->walkers.exits[first]);
        const uint32_t walls = lanes_signs(has_wall3(exits));
        const uint32_t ends = lanes_signs(has_exit3(exits, WAVE3_ENDS));
        wave_add_lanes(stopped, first, walls);
        wave_add_lanes(ended, first, ends);
        wave_add_lanes(&wave->handed_over, first,
                       (walls | ends | lanes_signs(has_exit3(exits, BLOB_EXIT_SKY))) ^ LANES_ALL);
        lanes_store(&wave->walkers.next_hulls[first], lanes_load(&wave->walkers.cells[first]));
    }
}

// Works out where each ray that has met a wall stops, and hands over those that only touch it. What the other rays have
// in the columns that it reads is masked, since it could be any number, and some are slow to multiply.
LANES_FUNCTION void strike_wave3(wave3 *wave)
{
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        prefetch_next_rays3(wave->job, first);
        const lanes is_hit = has_wall3(lanes_load(&wave->walkers.exits[first]));
        const lanes3 end = load_points3(&wave->points, first);
        const lines3 line = aim_lines3(load_points3(&wave->starts, first), end);
        const lanes3 stored = load_points3(&wave->strikes.normals, first);
        const lanes3 normal = {lanes_and(stored.x, is_hit), lanes_and(stored.y, is_hit), lanes_and(stored.z, is_hit)};
        const lanes tolerance = lanes_and(lanes_load(&wave->strikes.clearances[first]), is_hit);
        const lanes fraction = lanes_divide(
            lanes_splat(-1), lanes_select(is_hit, lanes_load(&wave->walkers.rates[first]), lanes_splat(-1)));
        const strikes3 strike = strike_plane3(&line, normal, fraction, tolerance);
        store_points3(&wave->points, first,
                      (lanes3){lanes_select(is_hit, strike.point.x, end.x), lanes_select(is_hit, strike.point.y, end.y),
                               lanes_select(is_hit, strike.point.z, end.z)});
        store_points3(&wave->strikes.normals, first, normal);
        lanes_store(&wave->strikes.fractions[first], lanes_select(is_hit, strike.fraction, fraction));
        lanes_store(&wave->strikes.clearances[first], lanes_multiply(lanes_splat(STEP3_CLEARANCE), tolerance));
        wave_add_lanes(&wave->handed_over, first, lanes_signs(lanes_and_not(is_hit, strike.is_firm)));
    }
}

// Tests each listed ray's hit against the next hull of its cell, and keeps listed those that have yet more.
LANES_FUNCTION uint32_t prove_hits3(wave3 *wave, uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const size_t hull = wave->walkers.next_hulls[ray];
        const uint32_t more = hulls[hull].more;
        const uint32_t struck = plane_bit3((uint32_t)(wave->walkers.planes[ray] - hull * HULL3_WORDS));
        const lanes3 point = splat_wave_point3(&wave->points, ray);
        if (!lanes_likely(find_doubts3(&hulls[hull], point, lanes_load_splat(&wave->strikes.clearances[ray]), struck) ==
                          0)) {
            wave_add(&wave->handed_over, (uint32_t)ray);
        }
        wave->walkers.next_hulls[ray] = more;
        rays[kept] = (uint8_t)ray;
        kept += more != 0;
    }
    return (uint32_t)kept;
}

// Hands over each listed ray unless the next hull of its cell is convex and holds its point. Keeps listed those that
// have yet more.
LANES_ENTRY uint32_t prove_points3(wave3 *wave, const wave_points3 *points, uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const blob_hull3 *hull = &hulls[wave->walkers.next_hulls[ray]];
        const uint32_t more = hull->more;
        if (!lanes_likely(
                (lanes_signs(measure_heights3(&hull->planes, splat_wave_point3(points, ray))) | hull->shape) == 0)) {
            wave_add(&wave->handed_over, (uint32_t)ray);
        }
        wave->walkers.next_hulls[ray] = more;
        rays[kept] = (uint8_t)ray;
        kept += more != 0;
    }
    return (uint32_t)kept;
}

// Gives the listed rays that end in hulls with folds the cells that truly hold their ends.
LANES_FUNCTION void find_end_cells3(wave3 *wave, uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        rays[kept] = ray;
        kept += hulls[wave->walkers.cells[ray]].folds != 0;
    }
    for (size_t place = 0; place < kept; place++) {
        const uint32_t ray = rays[place];
        wave->walkers.cells[ray] =
            find_end_cell3(hulls, wave->walkers.cells[ray], splat_wave_point3(&wave->points, ray));
        if (wave->walkers.cells[ray] >= BLOB_EXIT_SIDE) {
            wave_add(&wave->handed_over, ray);
        }
    }
}

// Writes every ray's hit or miss to the caller's records or columns.
LANES_FUNCTION void write_wave3(const wave3 *wave)
{
    const wave_job job = *wave->job;
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const size_t index = job.first + first;
        const lanes exits = lanes_load(&wave->walkers.exits[first]);
        const lanes3 normal = load_points3(&wave->strikes.normals, first);
        const lanes fractions = lanes_load(&wave->strikes.fractions[first]);
        const lanes cells = lanes_or(lanes_load(&wave->walkers.cells[first]), has_exit3(exits, BLOB_EXIT_SKY));
        if (job.hit_columns != NULL) {
            lanes_store(job.hit_columns->fractions + index, fractions);
            lanes_store(job.hit_columns->normals[0] + index, normal.x);
            lanes_store(job.hit_columns->normals[1] + index, normal.y);
            lanes_store(job.hit_columns->normals[2] + index, normal.z);
            lanes_store(job.hit_columns->cells + index, cells);
            continue;
        }
        // The material is the low byte of a wall's exit, and `hit` is the byte above it.
        const lanes is_hit = has_wall3(exits);
        const lanes flags = lanes_and(lanes_xor(exits, lanes_splat_bits(BLOB_EXIT_WALL | 0x100)), is_hit);
        const lanes3 point = load_points3(&wave->points, first);
        const lanes fields[3][4] = {
            {point.x, point.y, point.z, normal.x},
            {normal.y, normal.z, fractions, cells},
            {lanes_load(&wave->gates[first]), lanes_splat_bits(CUBBY_NONE), flags, lanes_splat_bits(0)},
        };
        char *hits = (char *)((cubby_hit3 *)job.hits + index);
        lanes_store_records(hits, sizeof(cubby_hit3), fields[0]);
        lanes_store_records(hits + 4 * sizeof(float), sizeof(cubby_hit3), fields[1]);
        lanes_store_records(hits + 8 * sizeof(float), sizeof(cubby_hit3), fields[2]);
    }
}

// Lists the rays that must walk, having settled those that are plainly clear.
LANES_FUNCTION uint32_t list_walkers3(wave3 *wave, uint8_t *rays)
{
    if (level_obstacles3_count(wave->job->level) == 0) {
        for (uint32_t ray = 0; ray < WAVE_SIZE; ray++) {
            rays[ray] = (uint8_t)ray;
        }
        return wave->count;
    }
    wave_set clear = {{0}};
    find_clear_rays3(wave, &clear);
    if (must_prove_start3(wave->job->level, wave->job->is_clear != NULL)) {
        uint32_t count = cubbyi_list_wave(&clear, rays);
        cubbyi_launch_wave3(wave, rays, count, wave->walkers.next_hulls);
        while (count > 0) {
            count = prove_points3(wave, &wave->walkers.from, rays, count);
        }
    }
    wave_set walkers = {{0}};
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        wave_add_lanes(&walkers, first, wave_lanes(&clear, first) ^ LANES_ALL);
    }
    return cubbyi_list_wave(&walkers, rays);
}

// Answers all but the rays that it leaves in `handed_over`.
LANES_ENTRY void cast_wave3(wave3 *wave)
{
    uint8_t rays[WAVE_SIZE];
    aim_wave3(wave);
    uint32_t count = list_walkers3(wave, rays);
    cubbyi_launch_wave3(wave, rays, count, wave->walkers.exits);
    walk_wave3(wave, rays, count);
    wave_set stopped = {{0}};
    wave_set ended = {{0}};
    sort_wave3(wave, &stopped, &ended);
    count = cubbyi_gather_planes3(wave, &stopped, rays);
    strike_wave3(wave);
    while (count > 0) {
        count = prove_hits3(wave, rays, count);
    }
    uint8_t enders[WAVE_SIZE];
    const uint32_t ender_count = cubbyi_list_wave(&ended, enders);
    memcpy(rays, enders, sizeof rays);
    for (count = ender_count; count > 0;) {
        count = prove_points3(wave, &wave->points, rays, count);
    }
    if (wave->job->is_clear == NULL) {
        find_end_cells3(wave, enders, ender_count);
        write_wave3(wave);
        return;
    }
    bool *is_clear = wave->job->is_clear + wave->job->first;
    for (uint32_t ray = 0, ray_count = wave->count; ray < ray_count; ray++) {
        is_clear[ray] = wave->walkers.exits[ray] >> 8 != BLOB_EXIT_WALL >> 8;
    }
}
