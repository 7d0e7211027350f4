// The stages of a wave of 2D rays, in the order that they run. This is a kernel: see runtime/core/vector/lanes.h.

LANES_FUNCTION lanes2 load_points2(const wave_points2 *points, size_t first)
{
    return (lanes2){lanes_load(&points->x[first]), lanes_load(&points->y[first])};
}

LANES_FUNCTION void store_points2(wave_points2 *points, size_t first, lanes2 values)
{
    lanes_store(&points->x[first], values.x);
    lanes_store(&points->y[first], values.y);
}

// Brings the caller's rays into the columns.
LANES_FUNCTION void aim_wave2(wave2 *wave)
{
    const wave_job job = *wave->job;
    const float reach = job.level->reach;
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        lanes ends[4];
        if (job.rays != NULL) {
            lanes_load_records((const cubby_ray2 *)job.rays + job.first + first, sizeof(cubby_ray2), ends);
        } else {
            ends[0] = lanes_load(job.ray_columns->from[0] + job.first + first);
            ends[1] = lanes_load(job.ray_columns->from[1] + job.first + first);
            ends[2] = lanes_load(job.ray_columns->to[0] + job.first + first);
            ends[3] = lanes_load(job.ray_columns->to[1] + job.first + first);
        }
        const lanes2 from = {ends[0], ends[1]};
        const lanes2 to = {ends[2], ends[3]};
        const lines2 line = aim_lines2(from, to, reach);
        store_points2(&wave->from, first, from);
        store_points2(&wave->to, first, to);
        store_points2(&wave->path, first, line.path);
        lanes_store(&wave->left[first], line.left);
        lanes_store(&wave->right[first], line.right);
        lanes_store(&wave->end[first], line.end);
        lanes_store(&wave->gates[first], lanes_splat_bits(CUBBY_NONE));
        wave_add_lanes(&wave->moving, first, LANES_ALL);
    }
}

// Sets each ray's first cell as its exit, and lists those that have one.
LANES_FUNCTION uint32_t launch_wave2(wave2 *wave, uint8_t *rays)
{
    const wave_job job = *wave->job;
    const blob_cell2 *cells = level_cells2(job.level);
    const uint32_t empty_count = job.level->empty_cell_count;
    const uint32_t count = wave->count;
    wave_set lost = {{0}};
    if (job.rays != NULL) {
        const cubby_ray2 *records = (const cubby_ray2 *)job.rays + job.first;
        for (uint32_t ray = 0; ray < count; ray++) {
            const uint32_t cell = records[ray].cell;
            wave->exits[ray] = cell;
            rays[ray] = (uint8_t)ray;
            if (!lanes_likely(cell < empty_count && surely_holds2(&cells[cell], records[ray].from))) {
                wave_add(&lost, ray);
            }
        }
    } else {
        const uint32_t *trusted = job.ray_columns->cells + job.first;
        for (uint32_t ray = 0; ray < count; ray++) {
            wave->exits[ray] = trusted[ray];
            rays[ray] = (uint8_t)ray;
            if (!lanes_likely(trusted[ray] < empty_count)) {
                wave_add(&lost, ray);
            }
        }
    }
    uint8_t lost_rays[WAVE_SIZE];
    const uint32_t lost_count = wave_list(&lost, lost_rays);
    bool is_any_dropped = false;
    for (uint32_t place = 0; place < lost_count; place++) {
        const uint32_t ray = lost_rays[place];
        const cubby_ray2 record = {{wave->from.x[ray], wave->from.y[ray]}, {0, 0}, wave->exits[ray]};
        wave->exits[ray] = cubbyi_search_start2(job.level, &record, job.filter);
        if (wave->exits[ray] == CUBBY_NONE) {
            drop_from_wave2(wave, ray);
            is_any_dropped = true;
        }
    }
    return is_any_dropped ? wave_list(&wave->moving, rays) : count;
}

// Steps the listed rays until each has a doubt, or is at an edge that is more than a plain portal. Returns what is left
// of the budget, which counts rounds.
LANES_FUNCTION uint64_t advance_wave2(wave2 *wave, const uint8_t *rays, uint32_t count, uint64_t budget)
{
    const blob_cell2 *cells = level_cells2(wave->job->level);
    const bool is_large = level_cells2_count(wave->job->level) > WAVE2_CACHED_CELLS;
    uint8_t going[WAVE_SIZE];
    for (; count > 0 && budget > 0; budget--) {
        for (size_t place = 0; place < count && is_large; place++) {
            lanes_prefetch(cells[wave->exits[rays[place]]].x);
            lanes_prefetch(cells[wave->exits[rays[place]]].exits);
        }
        for (size_t place = 0; place < count; place++) {
            const size_t ray = rays[place];
            const uint32_t cell = wave->exits[ray];
            const lines2 line = {{lanes_splat(wave->path.x[ray]), lanes_splat(wave->path.y[ray])},
                                 lanes_splat(wave->left[ray]),
                                 lanes_splat(wave->right[ray]),
                                 lanes_splat(wave->end[ray])};
            uint32_t doubts = 0;
            const uint32_t edge = find_exit2(&cells[cell], &line, &doubts);
            wave->cells[ray] = cell;
            wave->edges[ray] = (uint8_t)edge;
            wave->exits[ray] = cells[cell].exits[edge] | (0 - doubts);
        }
        count = wave_keep_below(rays, count, wave->exits, BLOB_EXIT2_CELL_MASK, going);
        rays = going;
    }
    return budget;
}

// Decides which of the halted rays end short of their edge, and hands over those that it is unsure of. The ones that
// may pass their edge stay in `moving`.
LANES_FUNCTION void judge_wave2(wave2 *wave)
{
    const wave_set halted = wave->moving;
    wave->moving = (wave_set){{0}};
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const uint32_t wanted = wave_lanes(&halted, first);
        if (wanted == 0) {
            continue;
        }
        const lines2 line = {load_points2(&wave->path, first), lanes_load(&wave->left[first]),
                             lanes_load(&wave->right[first]), lanes_load(&wave->end[first])};
        lanes is_short;
        const uint32_t sure =
            lanes_signs(judge_exit2(&line, load_points2(&wave->to, first), load_points2(&wave->edge_start, first),
                                    load_points2(&wave->edge_end, first), &is_short));
        const lanes open = lanes_and(lanes_load(&wave->fates[first]), lanes_splat_bits(FATE2_PASSES | FATE2_UNKNOWN));
        const uint32_t done = lanes_signs(lanes_or(is_short, lanes_equal_bits(open, lanes_splat_bits(0))));
        lanes_store(&wave->is_short[first], is_short);
        wave_add_lanes(&wave->handed_over, first, wanted & ~sure);
        wave_add_lanes(&wave->moving, first, wanted & sure & ~done);
    }
}

LANES_FUNCTION lanes has_fate2(lanes fates, uint32_t flag)
{
    return lanes_equal_bits(lanes_and(fates, lanes_splat_bits(flag)), lanes_splat_bits(flag));
}

// Writes eight hits, four fields at a time. The last two groups overlap.
LANES_FUNCTION void store_hits2(const wave2 *wave, uint32_t first, const strikes2 *answer, lanes cells, lanes fates)
{
    char *hits = (char *)((cubby_hit2 *)wave->job->hits + wave->job->first + first);
    const lanes gates = lanes_load(&wave->gates[first]);
    const lanes bodies = lanes_splat_bits(CUBBY_NONE);
    const lanes places[4] = {answer->point.x, answer->point.y, answer->normal.x, answer->normal.y};
    const lanes numbers[4] = {answer->fraction, cells, gates, bodies};
    const lanes flags[4] = {gates, bodies, lanes_and(fates, lanes_splat_bits(FATE2_STOPS | FATE2_MATERIAL)),
                            lanes_splat_bits(0)};
    lanes_store_records(hits + offsetof(cubby_hit2, point), sizeof(cubby_hit2), places);
    lanes_store_records(hits + offsetof(cubby_hit2, fraction), sizeof(cubby_hit2), numbers);
    lanes_store_records(hits + offsetof(cubby_hit2, gate), sizeof(cubby_hit2), flags);
}

// Works out every ray's hit or miss, and writes it to the caller's records or columns. Returns the rays whose points
// were lifted off their edges.
LANES_FUNCTION wave_set answer_wave2(wave2 *wave)
{
    const cubby_hit_columns *columns = wave->job->hit_columns;
    wave_set lifted = {{0}};
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const lanes fates = lanes_and_not(lanes_load(&wave->fates[first]), lanes_load(&wave->is_short[first]));
        const lanes is_hit = has_fate2(fates, FATE2_STOPS);
        const lanes cells = lanes_or(lanes_load(&wave->cells[first]), has_fate2(fates, FATE2_LEAVES));
        const lanes2 start = load_points2(&wave->edge_start, first);
        const lanes2 end = load_points2(&wave->edge_end, first);
        const strikes2 strike =
            strike_edge2(load_points2(&wave->from, first), load_points2(&wave->path, first), start, end);
        strikes2 answer = strike;
        answer.normal = (lanes2){lanes_and(strike.normal.x, is_hit), lanes_and(strike.normal.y, is_hit)};
        answer.fraction = lanes_select(is_hit, strike.fraction, lanes_splat(1));
        wave_add_lanes(&wave->handed_over, first, lanes_signs(lanes_and_not(is_hit, strike.is_precise)));
        if (columns != NULL) {
            lanes_store(columns->fractions + wave->job->first + first, answer.fraction);
            lanes_store(columns->normals[0] + wave->job->first + first, answer.normal.x);
            lanes_store(columns->normals[1] + wave->job->first + first, answer.normal.y);
            lanes_store(columns->cells + wave->job->first + first, cells);
            continue;
        }
        const lanes is_lifted = lanes_and(is_hit, lanes_or(is_slanted2(start, end), has_fate2(fates, FATE2_THIN)));
        const lanes2 off_edge = lift_off_edge2(&strike, start);
        const lanes2 to = load_points2(&wave->to, first);
        answer.point.x = lanes_select(is_lifted, off_edge.x, lanes_select(is_hit, strike.point.x, to.x));
        answer.point.y = lanes_select(is_lifted, off_edge.y, lanes_select(is_hit, strike.point.y, to.y));
        wave_add_lanes(&lifted, first, lanes_signs(is_lifted));
        store_hits2(wave, first, &answer, cells, fates);
    }
    return lifted;
}

// A lifted point may have left a cell that is very thin there.
LANES_FUNCTION void check_lifted_points2(wave2 *wave, const wave_set *lifted)
{
    const blob_cell2 *cells = level_cells2(wave->job->level);
    const cubby_hit2 *hits = (const cubby_hit2 *)wave->job->hits + wave->job->first;
    uint8_t rays[WAVE_SIZE];
    const uint32_t count = wave_list(lifted, rays);
    for (uint32_t place = 0; place < count; place++) {
        if (!lanes_likely(surely_holds2(&cells[wave->cells[rays[place]]], hits[rays[place]].point))) {
            wave_add(&wave->handed_over, rays[place]);
        }
    }
}

// Answers all but the rays that it leaves in `handed_over`.
LANES_ENTRY void cast_wave2(wave2 *wave)
{
    uint8_t rays[WAVE_SIZE];
    aim_wave2(wave);
    uint32_t count = launch_wave2(wave, rays);
    // Only damaged or wrongly trusted cells can use up the budget.
    uint64_t budget = (uint64_t)level_cells2_count(wave->job->level) * WAVE_SIZE;
    while (count > 0) {
        budget = advance_wave2(wave, rays, count, budget);
        if (budget == 0) {
            abandon_wave2(wave);
            return;
        }
        gather_edges2(wave, rays, count);
        judge_wave2(wave);
        count = pass_edges2(wave, rays);
    }
    if (wave->job->is_clear != NULL) {
        write_sights2(wave);
        return;
    }
    const wave_set lifted = answer_wave2(wave);
    if (wave->job->hits != NULL) {
        check_lifted_points2(wave, &lifted);
    }
}
