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
    return (lanes3){lanes_splat(points->x[ray]), lanes_splat(points->y[ray]), lanes_splat(points->z[ray])};
}

LANES_FUNCTION lines3 splat_wave_line3(const wave3 *wave, size_t ray)
{
    return (lines3){splat_wave_point3(&wave->from, ray), splat_wave_point3(&wave->path, ray)};
}

// Brings the caller's rays into the columns, with each one's cell as its exit.
LANES_FUNCTION void aim_wave3(wave3 *wave)
{
    const wave_job job = *wave->job;
    const bool has_escapes = (level_level(job.level)->flags & BLOB_LEVEL_HAS_ESCAPES) != 0;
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
        store_points3(&wave->from, first, line.from);
        store_points3(&wave->path, first, line.path);
        store_points3(&wave->points, first, end);
        lanes_store(&wave->exits[first], lanes_select(is_tame3(line.path), to[3], lanes_splat_bits(BLOB_EXIT_UNSURE)));
        lanes_store(&wave->rates[first], lanes_splat(-INFINITY));
        lanes_store(&wave->entry_rates[first], lanes_splat(-INFINITY));
        lanes_store(&wave->gates[first], lanes_splat_bits(CUBBY_NONE));
        if (has_escapes) {
            lanes_store(&wave->headings[first], find_headings3(job.level, end, line.path));
        }
    }
}

// The exit of the plane that a ray leaves by, or STEP3_ENDS. A compiler would turn a plain choice into a branch.
LANES_FUNCTION uint32_t read_exit3(hull_exit3 exit)
{
    const uint32_t is_reached = 0 - (uint32_t)(exit.rate < -1);
    return STEP3_ENDS ^ ((STEP3_ENDS ^ exit.hull->exits[exit.lane]) & is_reached);
}

// Takes each listed ray into the cell that is its exit, and finds where it leaves that cell's first hull. Lists in
// `wide` those whose cells have more.
LANES_FUNCTION uint32_t step_wave3(wave3 *wave, const uint8_t *rays, uint32_t count, uint8_t *wide)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    prefetch_hulls3(wave->job->level, rays, count, wave->exits);
    size_t wide_count = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const uint32_t cell = wave->exits[ray];
        const uint32_t more = hulls[cell].more;
        const lines3 line = splat_wave_line3(wave, ray);
        uint32_t below = 0;
        const hull_exit3 exit = find_exit3(&hulls[cell], &line, &below);
        wave->entry_rates[ray] = wave->rates[ray] > wave->entry_rates[ray] ? wave->rates[ray] : wave->entry_rates[ray];
        wave->exits[ray] = read_exit3(exit);
        wave->cells[ray] = cell;
        wave->planes[ray] = name_plane3(cell, exit.lane);
        wave->rates[ray] = exit.rate;
        wave->next_hulls[ray] = more;
        wave->belows[ray] = (uint8_t)below;
        wide[wide_count] = (uint8_t)ray;
        wide_count += more != 0;
    }
    return (uint32_t)wide_count;
}

// Tries the next hull of each listed ray's cell, and keeps listed those that have yet more.
LANES_FUNCTION uint32_t widen_wave3(wave3 *wave, uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    prefetch_hulls3(wave->job->level, rays, count, wave->next_hulls);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const uint32_t hull = wave->next_hulls[ray];
        const uint32_t more = hulls[hull].more;
        const lines3 line = splat_wave_line3(wave, ray);
        uint32_t below = wave->belows[ray];
        const hull_exit3 exit = find_exit3(&hulls[hull], &line, &below);
        const uint32_t is_sooner = 0 - (uint32_t)(exit.rate < wave->rates[ray]);
        wave->exits[ray] ^= (wave->exits[ray] ^ read_exit3(exit)) & is_sooner;
        wave->planes[ray] ^= (wave->planes[ray] ^ name_plane3(hull, exit.lane)) & is_sooner;
        wave->rates[ray] = lanes_front(lanes_minimum(lanes_splat(exit.rate), lanes_splat(wave->rates[ray])));
        wave->next_hulls[ray] = more;
        wave->belows[ray] = (uint8_t)below;
        rays[kept] = (uint8_t)ray;
        kept += more != 0;
    }
    return (uint32_t)kept;
}

// Finds what the `asking` rays meet at their panes and sides. Adds those that pass to the list `going`.
LANES_FUNCTION uint32_t ask_wave3(wave3 *wave, const uint8_t *asking, uint32_t count, uint8_t *going)
{
    const cubby_level *level = wave->job->level;
    size_t passed = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = asking[place];
        uint32_t exit = wave->exits[ray];
        if (exit >= BLOB_EXIT_PANES) {
            const lines3 line = splat_wave_line3(wave, ray);
            exit =
                lanes_likely(wave->rates[ray] >= wave->entry_rates[ray])
                    ? find_pane3(level, exit, &line, wave->rates[ray], level_hulls3(level)[wave->cells[ray]].tolerance)
                    : BLOB_EXIT_UNSURE;
        }
        if (is_exit_of_kind3(exit, BLOB_EXIT_SIDE)) {
            const meeting3 met = cubbyi_meet_side3(level, exit, wave->job->filter);
            exit = met.exit;
            wave->gates[ray] = met.gate;
        }
        wave->exits[ray] = exit;
        going[passed] = (uint8_t)ray;
        passed += exit < BLOB_EXIT_SIDE;
    }
    return (uint32_t)passed;
}

LANES_FUNCTION lanes has_exit3(lanes exits, uint32_t exit)
{
    return lanes_equal_bits(exits, lanes_splat_bits(exit));
}

// Works out where each ray stops, and hands over those that have not plainly met a wall, their end or the sky. Returns
// those whose points must be proved, and adds to `ended` the ones that have met nothing.
LANES_FUNCTION wave_set strike_wave3(wave3 *wave, wave_set *ended)
{
    wave_set unproved = {{0}};
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const lanes exits = lanes_load(&wave->exits[first]);
        const lanes is_hit = has_exit3(lanes_and(exits, lanes_splat_bits(BLOB_EXIT_WALL)), BLOB_EXIT_WALL);
        const lines3 line = {load_points3(&wave->from, first), load_points3(&wave->path, first)};
        const lanes3 normal = load_points3(&wave->normals, first);
        const lanes3 end = load_points3(&wave->points, first);
        const lanes tolerance = lanes_load(&wave->tolerances[first]);
        const strikes3 strike =
            strike_plane3(&line, normal, lanes_divide(lanes_splat(-1), lanes_load(&wave->rates[first])), tolerance);
        store_points3(&wave->points, first,
                      (lanes3){lanes_select(is_hit, strike.point.x, end.x), lanes_select(is_hit, strike.point.y, end.y),
                               lanes_select(is_hit, strike.point.z, end.z)});
        store_points3(&wave->normals, first,
                      (lanes3){lanes_and(normal.x, is_hit), lanes_and(normal.y, is_hit), lanes_and(normal.z, is_hit)});
        lanes_store(&wave->rates[first], lanes_select(is_hit, strike.fraction, lanes_splat(1)));
        lanes_store(&wave->tolerances[first],
                    lanes_and(lanes_multiply(lanes_splat(STEP3_CLEARANCE), tolerance), is_hit));
        lanes_store(&wave->next_hulls[first], lanes_load(&wave->cells[first]));
        const uint32_t stopped = lanes_signs(lanes_or(lanes_and(is_hit, strike.is_firm), has_exit3(exits, STEP3_ENDS)));
        wave_add_lanes(ended, first, lanes_signs(has_exit3(exits, STEP3_ENDS)));
        wave_add_lanes(&unproved, first, stopped);
        wave_add_lanes(&wave->handed_over, first, (stopped | lanes_signs(has_exit3(exits, BLOB_EXIT_SKY))) ^ LANES_ALL);
    }
    return unproved;
}

// Tests each listed ray's point against the next hull of its cell, and keeps listed those that have yet more.
LANES_FUNCTION uint32_t prove_wave3(wave3 *wave, uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const uint32_t hull = wave->next_hulls[ray];
        const uint32_t more = hulls[hull].more;
        const uint32_t lane = wave->planes[ray] - name_plane3(hull, 0);
        const uint32_t struck = (uint32_t)(lane < BLOB_LANES3) << lane % BLOB_LANES3;
        const lanes3 point = splat_wave_point3(&wave->points, ray);
        if (!lanes_likely(find_doubts3(&hulls[hull], point, lanes_splat(wave->tolerances[ray]), struck) == 0)) {
            wave_add(&wave->handed_over, (uint32_t)ray);
        }
        wave->next_hulls[ray] = more;
        rays[kept] = (uint8_t)ray;
        kept += more != 0;
    }
    return (uint32_t)kept;
}

// Gives the listed rays, which end in hulls with folds or of rough cells, the cells that truly hold their ends.
LANES_FUNCTION void find_end_cells3(wave3 *wave, const uint8_t *rays, uint32_t count)
{
    const blob_hull3 *hulls = level_hulls3(wave->job->level);
    for (size_t place = 0; place < count; place++) {
        const uint32_t ray = rays[place];
        const uint32_t cell = wave->cells[ray];
        wave->cells[ray] = find_end_cell3(hulls, cell, splat_wave_point3(&wave->points, ray));
        if (hulls[cell].shape != BLOB_HULL_CONVEX || wave->cells[ray] >= BLOB_EXIT_SIDE) {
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
        const lanes exits = lanes_load(&wave->exits[first]);
        const lanes3 normal = load_points3(&wave->normals, first);
        const lanes fractions = lanes_load(&wave->rates[first]);
        const lanes cells = lanes_or(lanes_load(&wave->cells[first]), has_exit3(exits, BLOB_EXIT_SKY));
        if (job.hit_columns != NULL) {
            lanes_store(job.hit_columns->fractions + index, fractions);
            lanes_store(job.hit_columns->normals[0] + index, normal.x);
            lanes_store(job.hit_columns->normals[1] + index, normal.y);
            lanes_store(job.hit_columns->normals[2] + index, normal.z);
            lanes_store(job.hit_columns->cells + index, cells);
            continue;
        }
        // The material is the low byte of a wall's exit, and `hit` is the byte above it.
        const lanes is_hit = has_exit3(lanes_and(exits, lanes_splat_bits(BLOB_EXIT_WALL)), BLOB_EXIT_WALL);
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

// Answers all but the rays that it leaves in `handed_over`.
LANES_ENTRY void cast_wave3(wave3 *wave)
{
    uint8_t rays[WAVE_SIZE];
    uint8_t others[WAVE_SIZE];
    aim_wave3(wave);
    uint32_t count = cubbyi_launch_wave3(wave, rays);
    // A single ray may be found to go round in circles after so many steps. Those that are left by then keep their
    // cells as their exits, and so are handed over.
    for (uint32_t round = 1; round < STEP3_PATIENCE && count > 0; round++) {
        uint32_t other_count = step_wave3(wave, rays, count, others);
        while (other_count > 0) {
            other_count = widen_wave3(wave, others, other_count);
        }
        if (round == 1) {
            cubbyi_check_starts3(wave, rays, count);
        }
        count = cubbyi_route_wave3(wave, rays, count, others, &other_count);
        count += ask_wave3(wave, others, other_count, rays + count);
    }
    cubbyi_gather_planes3(wave);
    wave_set ended = {{0}};
    const wave_set unproved = strike_wave3(wave, &ended);
    for (count = wave_list(&unproved, rays); count > 0;) {
        count = prove_wave3(wave, rays, count);
    }
    find_end_cells3(wave, rays, cubbyi_list_uneven3(wave, &ended, rays));
    if (wave->job->is_clear == NULL) {
        write_wave3(wave);
        return;
    }
    bool *is_clear = wave->job->is_clear + wave->job->first;
    for (uint32_t ray = 0, ray_count = wave->count; ray < ray_count; ray++) {
        is_clear[ray] = wave->exits[ray] < BLOB_EXIT_WALL;
    }
}
