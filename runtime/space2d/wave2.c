// A wave of 2D rays for vectors of eight. The rays keep their places in the columns, and lists name those that move.
#include "runtime/space2d/batch2.h"

#define LANES_SET LANES_FOREMOST
#include "runtime/space2d/answers2_kernel.h"

enum {
    WAVE2_CACHED_CELLS = 4096, // so few stay in the cache without being fetched ahead
    WAVE2_CROSSINGS = BLOB_CROSSING_LOOK_UP + 1,
};

typedef struct wave_points2 {
    float x[WAVE_SIZE];
    float y[WAVE_SIZE];
} wave_points2;

typedef struct wave2 {
    // The rays, and their lines2.
    wave_points2 from;
    wave_points2 to;
    wave_points2 path;
    float left[WAVE_SIZE];
    float right[WAVE_SIZE];
    float end[WAVE_SIZE];

    // Where each has got to: its cell, the edge that it leaves by, and that edge's exit, with the high bits set if
    // there is a doubt.
    uint32_t cells[WAVE_SIZE];
    uint32_t exits[WAVE_SIZE];
    uint8_t edges[WAVE_SIZE];

    // What is known once it has halted.
    wave_points2 edge_start;
    wave_points2 edge_end;
    uint32_t fates[WAVE_SIZE];
    uint32_t gates[WAVE_SIZE];
    uint32_t is_short[WAVE_SIZE]; // all bits set if the ray ends before that edge

    wave_set moving; // in this round
    wave_set handed_over;
    const wave_job *job;
    uint32_t count; // a multiple of eight
    uint32_t crossing_fates[WAVE2_CROSSINGS];
} wave2;

// The edge by which a line leaves a cell.
typedef struct exit_edge2 {
    uint8_t edge;
    uint8_t ends; // a bit for each of its two vertices
} exit_edge2;

// By the bits of the vertices that lie to the line's left, on a screen with y down: the edge that leads from such a
// vertex to one on the right.
//
// Bit i of the turns is set if vertex i is on the left and the next is not. With none among the first seven, it is the
// last. With no vertex on the left the line only touches the cell, so every vertex is asked about, to raise a doubt.
#define EXIT2_TURNS(left) ((left) & ~((left) >> 1))
#define EXIT2_LOWEST(bits)                                                                                             \
    ((bits)&1 ? 0 : (bits)&2 ? 1 : (bits)&4 ? 2 : (bits)&8 ? 3 : (bits)&16 ? 4 : (bits)&32 ? 5 : (bits)&64 ? 6 : 7)
#define EXIT2_EDGE(left) EXIT2_LOWEST(EXIT2_TURNS(left))
#define EXIT2_ENDS(left) ((left) == 0 ? 0xFF : 1 << EXIT2_EDGE(left) | 1 << (EXIT2_EDGE(left) + 1) % BLOB_CELL2_EDGES)
// clang-format off
#define EXIT2_1(left) {EXIT2_EDGE(left), EXIT2_ENDS(left)}
// clang-format on
#define EXIT2_4(left) EXIT2_1(left), EXIT2_1((left) + 1), EXIT2_1((left) + 2), EXIT2_1((left) + 3)
#define EXIT2_16(left) EXIT2_4(left), EXIT2_4((left) + 4), EXIT2_4((left) + 8), EXIT2_4((left) + 12)
#define EXIT2_64(left) EXIT2_16(left), EXIT2_16((left) + 16), EXIT2_16((left) + 32), EXIT2_16((left) + 48)
static const exit_edge2 exit_edges2[256] = {EXIT2_64(0), EXIT2_64(64), EXIT2_64(128), EXIT2_64(192)};

// Opening has checked that no other crossing codes occur.
static inline void begin_wave2(wave2 *wave, const wave_job *job, uint32_t count)
{
    const cubby_mask mask = resolve_filter(job->level, job->filter).mask;
    wave->job = job;
    wave->count = count;
    wave->moving = (wave_set){{0}};
    wave->handed_over = (wave_set){{0}};
    for (uint32_t crossing = 0; crossing <= level_materials_count(job->level); crossing++) {
        wave->crossing_fates[crossing] = read_fate2(crossing, mask);
    }
    wave->crossing_fates[BLOB_CROSSING_OUT] = FATE2_LEAVES;
    wave->crossing_fates[BLOB_CROSSING_LOOK_UP] = FATE2_UNKNOWN;
}

// Takes a ray that has no start out of the wave, and leaves harmless values in its lane.
static inline void drop_from_wave2(wave2 *wave, uint32_t ray)
{
    wave_remove(&wave->moving, ray);
    wave_add(&wave->handed_over, ray);
    wave->cells[ray] = CUBBY_NONE;
    wave->is_short[ray] = 0;
    wave->edge_start.x[ray] = 0;
    wave->edge_start.y[ray] = 0;
    wave->edge_end.x[ray] = 1;
    wave->edge_end.y[ray] = 0;
    wave->fates[ray] = FATE2_LEAVES;
}

// Copies the edge at which each moving ray has halted into the columns.
LANES_INLINE void gather_edges2(wave2 *wave, const uint8_t *rays, uint32_t count)
{
    const blob_cell2 *cells = level_cells2(wave->job->level);
    for (size_t place = 0; place < count; place++) {
        const size_t ray = rays[place];
        const blob_cell2 *cell = &cells[wave->cells[ray]];
        const size_t edge = wave->edges[ray];
        const size_t next = (edge + 1) % BLOB_CELL2_EDGES;
        wave->edge_start.x[ray] = cell->x[edge];
        wave->edge_start.y[ray] = cell->y[edge];
        wave->edge_end.x[ray] = cell->x[next];
        wave->edge_end.y[ray] = cell->y[next];
        wave->fates[ray] = wave->crossing_fates[blob_exit2_crossing(cell->exits[edge])];
    }
}

// Of the rays that surely reach an edge which may let them pass, lists those that do pass, each with its next cell.
LANES_INLINE uint32_t pass_edges2(wave2 *wave, uint8_t *rays)
{
    const cubby_level *level = wave->job->level;
    const uint32_t count = cubbyi_list_wave(&wave->moving, rays);
    uint32_t passed = 0;
    for (uint32_t place = 0; place < count; place++) {
        const uint8_t ray = rays[place];
        const uint32_t cell = wave->cells[ray];
        if (wave->fates[ray] == FATE2_UNKNOWN) {
            const known_fate2 known = cubbyi_look_up_fate2(level, cell, wave->edges[ray], wave->job->filter);
            wave->fates[ray] = known.fate;
            wave->gates[ray] = known.gate;
        }
        if (wave->fates[ray] == FATE2_PASSES) {
            wave->exits[ray] = blob_exit2_cell(level_cells2(level)[cell].exits[wave->edges[ray]]);
            rays[passed++] = ray;
        } else {
            wave_remove(&wave->moving, ray);
        }
    }
    return passed;
}

LANES_INLINE void write_sights2(const wave2 *wave)
{
    bool *is_clear = wave->job->is_clear + wave->job->first;
    const uint32_t count = wave->count;
    for (uint32_t ray = 0; ray < count; ray++) {
        is_clear[ray] = (wave->fates[ray] & ~wave->is_short[ray] & FATE2_STOPS) == 0;
    }
}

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
            if (!lanes_likely(cell < empty_count &&
                              surely_holds2(&cells[cell], load_splat_point2(&records[ray].from)))) {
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
    const uint32_t lost_count = cubbyi_list_wave(&lost, lost_rays);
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
    return is_any_dropped ? cubbyi_list_wave(&wave->moving, rays) : count;
}

// The edge by which a line leaves a convex cell. `doubts` is 0 if the ray surely crosses that edge before it ends.
LANES_FUNCTION uint32_t find_exit2(const blob_cell2 *cell, const lines2 *line, uint32_t *doubts)
{
    const lanes2 vertices = load_vertices2(cell);
    const lanes across = cross_points2(line->path, vertices);
    const lanes is_left = lanes_less(across, line->left);
    const lanes is_aside = lanes_or(is_left, lanes_less(line->right, across));
    const lanes is_short = lanes_less(dot_points2(line->path, vertices), line->end);
    const exit_edge2 *exit = &exit_edges2[lanes_signs(is_left)];
    *doubts = ~lanes_signs(lanes_and(is_aside, is_short)) & exit->ends;
    return exit->edge;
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

// Works out every ray's hit or miss, and writes it to the caller's records or columns. Returns the rays whose points
// were lifted off their edges.
LANES_FUNCTION wave_set answer_wave2(wave2 *wave)
{
    const wave_job *job = wave->job;
    wave_set lifted = {{0}};
    for (uint32_t first = 0; first < wave->count; first += LANES_COUNT) {
        const stops2 stops = {load_points2(&wave->from, first),
                              load_points2(&wave->to, first),
                              load_points2(&wave->edge_start, first),
                              load_points2(&wave->edge_end, first),
                              lanes_and_not(lanes_load(&wave->fates[first]), lanes_load(&wave->is_short[first])),
                              lanes_load(&wave->cells[first])};
        const answers2 answers = answer_stops2(&stops);
        wave_add_lanes(&wave->handed_over, first, answers.imprecise);
        if (job->hit_columns != NULL) {
            store_columns2(job->hit_columns, job->first + first, answers.lean);
            continue;
        }
        lanes words[HIT2_PARTS][4];
        wave_add_lanes(&lifted, first, spell_hits2(&stops, &answers, lanes_load(&wave->gates[first]), words));
        LANES_UNROLLED
        for (size_t part = 0; part < HIT2_PARTS; part++) {
            char *hits = (char *)((cubby_hit2 *)job->hits + job->first + first);
            lanes_store_records(hits + hit2_part_offset(part), sizeof(cubby_hit2), words[part]);
        }
    }
    return lifted;
}

LANES_NAME(LANES_TARGET)
void cubbyi_check_lifted_points2(const wave_job *job, const uint8_t *rays, uint32_t count, wave_set *handed_over)
{
    const blob_cell2 *cells = level_cells2(job->level);
    const cubby_hit2 *hits = (const cubby_hit2 *)job->hits + job->first;
    for (uint32_t place = 0; place < count; place++) {
        const cubby_hit2 *hit = &hits[rays[place]];
        if (!lanes_likely(surely_holds2(&cells[hit->cell], load_splat_point2(&hit->point)))) {
            wave_add(handed_over, rays[place]);
        }
    }
}

LANES_NAME(LANES_TARGET) uint32_t cubbyi_cast_wave2(const wave_job *job, uint32_t count, wave_set *handed_over)
{
    wave2 wave;
    uint8_t rays[WAVE_SIZE];
    begin_wave2(&wave, job, count);
    aim_wave2(&wave);
    uint64_t budget = (uint64_t)level_cells2_count(job->level) * WAVE_SIZE;
    for (uint32_t moving = launch_wave2(&wave, rays); moving > 0; moving = pass_edges2(&wave, rays)) {
        budget = advance_wave2(&wave, rays, moving, budget);
        if (budget == 0) {
            return 0;
        }
        gather_edges2(&wave, rays, moving);
        judge_wave2(&wave);
    }
    if (job->is_clear != NULL) {
        write_sights2(&wave);
    } else {
        const wave_set lifted = answer_wave2(&wave);
        if (job->hits != NULL) {
            cubbyi_check_lifted_points2(job, rays, cubbyi_list_wave(&lifted, rays), &wave.handed_over);
        }
    }
    *handed_over = wave.handed_over;
    return count;
}

#undef LANES_SET
