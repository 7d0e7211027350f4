// One round of the AVX-512 wave. Only the choice of each ray's edge takes eight lanes a ray.
#include "runtime/space2d/wide2.h"

#if LANES_HAVE_AVX512
#define LANES_SET avx512

enum {
    WIDE2_PAIRS = LANES_WIDTH / 2,
};

// Sixteen rays' cells, with a pair in each vector.
typedef struct wide_cells2 {
    lanes x[WIDE2_PAIRS];
    lanes y[WIDE2_PAIRS];
    lanes exits[WIDE2_PAIRS];
} wide_cells2;

typedef struct wide_edges2 {
    lanes2 start;
    lanes2 end;
} wide_edges2;

typedef struct wide_step2 {
    lanes places; // of the edges in their cells, modulo 8
    wide_edges2 edges;
    lanes codes;
    lanes next_cells;
} wide_step2;

// Loads the cells, and gives for each ray the signs of the vertices that lie to its left. That is only a guess at its
// edge, which is judged later, so it may be rounded in any way.
LANES_FUNCTION lanes load_wide_cells2(const cubby_level *level, const uint32_t *offsets, const lines2 *line,
                                      wide_cells2 *cells)
{
    const char *records = (const char *)level_cells2(level);
    lanes signs = lanes_splat_bits(0);
    LANES_UNROLLED
    for (size_t pair = 0; pair < WIDE2_PAIRS; pair++) {
        const blob_cell2 *one = (const blob_cell2 *)(const void *)(records + offsets[pair]);
        const blob_cell2 *other = (const blob_cell2 *)(const void *)(records + offsets[pair + WIDE2_PAIRS]);
        const lanes x = avx512_load_pair(one->x, other->x);
        const lanes y = avx512_load_pair(one->y, other->y);
        cells->x[pair] = x;
        cells->y[pair] = y;
        cells->exits[pair] = avx512_load_pair(one->exits, other->exits);
        const lanes bound =
            avx512_multiply_add(avx512_spread_pair(line->path.y, pair), x, avx512_spread_pair(line->left, pair));
        signs = avx512_push_signs(signs, avx512_multiply_subtract(avx512_spread_pair(line->path.x, pair), y, bound));
    }
    return avx512_sort_signs(signs);
}

LANES_FUNCTION wide_edges2 pick_edges2(const wide_cells2 *cells, lanes places)
{
    const lanes nexts = avx512_add_bits(places, 1);
    return (wide_edges2){{avx512_pick(cells->x, places), avx512_pick(cells->y, places)},
                         {avx512_pick(cells->x, nexts), avx512_pick(cells->y, nexts)}};
}

LANES_FUNCTION lanes is_within_edges2(lanes2 point, const wide_edges2 *edges)
{
    lanes error;
    const lanes depth = measure_depth2(point, edges->start, edges->end, &error);
    return lanes_less_or_equal(error, depth);
}

// A start is in its cell if it lies between the edge that its line enters by and the one that it leaves by.
LANES_FUNCTION lanes confirm_starts2(const lines2 *line, lanes2 from, float reach, const wide_edges2 *entries,
                                     const wide_edges2 *exits)
{
    const lanes is_in_reach =
        lanes_less_or_equal(lanes_maximum(lanes_absolute(from.x), lanes_absolute(from.y)), lanes_splat(reach));
    return lanes_and(lanes_and(is_in_reach, is_astride2(line, entries->end, entries->start)),
                     lanes_and(is_within_edges2(from, entries), is_within_edges2(from, exits)));
}

LANES_FUNCTION wide_step2 take_wide_step2(const wide2 *wave, const cubby_level *level, size_t first,
                                          bool is_start_doubted)
{
    const lanes2 from = load_wide_points2(&wave->moving[WIDE2_FROM], first);
    const lanes2 to = load_wide_points2(&wave->moving[WIDE2_TO], first);
    const lines2 line = aim_lines2(from, to, level->reach);
    wide_cells2 cells;
    const lanes lefts = load_wide_cells2(level, &wave->offsets.words[first], &line, &cells);
    const lanes places = avx512_find_fall(lefts);
    const lanes exits = avx512_pick(cells.exits, places);
    const wide_edges2 edges = pick_edges2(&cells, places);
    lanes is_short;
    const lanes is_sure = judge_exit2(&line, to, edges.start, edges.end, &is_short);
    lanes codes =
        lanes_select(is_short, lanes_splat_bits(CROSSING2_SHORT), avx512_shift_right(exits, BLOB_EXIT2_CELL_BITS));
    codes = lanes_select(is_sure, codes, lanes_splat_bits(CROSSING2_UNSURE));
    if (is_start_doubted) {
        const wide_edges2 entries =
            pick_edges2(&cells, avx512_find_fall(lanes_xor(lefts, lanes_splat_bits(EVERY_EDGE2))));
        const lanes is_placed = lanes_and(is_sure, confirm_starts2(&line, from, level->reach, &entries, &edges));
        codes = lanes_select(is_placed, codes, lanes_splat_bits(CROSSING2_LOST));
    }
    return (wide_step2){places, edges, codes, lanes_and(exits, lanes_splat_bits(BLOB_EXIT2_CELL_MASK))};
}

// Packs the rays from `first` apart, each after those of its kind. The moving ones stay in their columns, where they
// can only move forward.
LANES_FUNCTION void pack_wide_step2(wide2 *wave, size_t first, const wide_step2 *step, uint32_t going,
                                    size_t going_count, size_t halted_count)
{
    const avx512_packing halting = avx512_plan_packing(~going);
    const avx512_packing onward = avx512_plan_packing(going);
    wide_column2 *halted = wave->halted;
    avx512_store_packed(&wave->offsets.words[going_count], onward,
                        avx512_multiply_bits(step->next_cells, sizeof(blob_cell2)));
    LANES_UNROLLED
    for (size_t column = 0; column < WIDE2_MOVING_COLUMNS; column++) {
        uint32_t *words = wave->moving[column].words;
        const lanes values = lanes_load(&words[first]);
        avx512_store_packed(&words[going_count], onward, column == WIDE2_CELL ? step->next_cells : values);
        avx512_store_packed(&halted[column].words[halted_count], halting, values);
    }
    avx512_store_packed(&halted[WIDE2_CODE].words[halted_count], halting, step->codes);
    avx512_store_packed(&halted[WIDE2_EDGE].words[halted_count], halting, step->places);
    avx512_store_packed(&halted[WIDE2_START].words[halted_count], halting, step->edges.start.x);
    avx512_store_packed(&halted[WIDE2_START + 1].words[halted_count], halting, step->edges.start.y);
    avx512_store_packed(&halted[WIDE2_END].words[halted_count], halting, step->edges.end.x);
    avx512_store_packed(&halted[WIDE2_END + 1].words[halted_count], halting, step->edges.end.y);
}

// A long batch streams through memory in bursts, which the processor does not foresee. So a wave's first round fetches
// the places of its own answers, and the next wave's rays.
LANES_FUNCTION void fetch_ahead2(const wave_job *job, size_t first)
{
    const size_t index = job->first + first;
    const size_t next = index + WAVE_SIZE;
    if (next + LANES_WIDTH > job->count || job->is_clear != NULL) {
        return;
    }
    if (job->hits != NULL) {
        const char *hits = (const char *)((const cubby_hit2 *)job->hits + index);
        const char *rays = (const char *)((const cubby_ray2 *)job->rays + next);
        for (size_t byte = 0; byte < LANES_WIDTH * sizeof(cubby_ray2); byte += BLOB_ALIGNMENT) {
            lanes_prefetch(rays + byte);
            lanes_prefetch(hits + 2 * byte);
            lanes_prefetch(hits + 2 * byte + BLOB_ALIGNMENT);
        }
        return;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        lanes_prefetch(job->ray_columns->from[axis] + next);
        lanes_prefetch(job->ray_columns->to[axis] + next);
        lanes_prefetch(job->hit_columns->normals[axis] + index);
    }
    lanes_prefetch(job->ray_columns->cells + next);
    lanes_prefetch(job->hit_columns->fractions + index);
    lanes_prefetch(job->hit_columns->cells + index);
}

LANES_TARGET_avx512 bool cubbyi_advance_wide2(wide2 *wave, bool is_first)
{
    const bool is_start_doubted = is_first && wave->job->rays != NULL; // columns are trusted
    const cubby_level *level = wave->job->level;
    const size_t count = wave->moving_count;
    const size_t halted_count = wave->count - count;
    size_t going_count = 0;
    uint32_t odd = 0;
    // The lanes past the last ray read cells too.
    lanes_store(&wave->offsets.words[count], lanes_splat_bits(0));
    for (size_t first = 0; first < count; first += LANES_WIDTH) {
        const uint32_t present = avx512_first_lanes(count - first);
        if (is_first) {
            fetch_ahead2(wave->job, first);
        }
        const wide_step2 step = take_wide_step2(wave, level, first, is_start_doubted);
        odd |= avx512_at_least(step.codes, BLOB_CROSSING_LOOK_UP) & present;
        const uint32_t going = avx512_find_members(wave->passing, step.codes) & present;
        pack_wide_step2(wave, first, &step, going, going_count, halted_count + first - going_count);
        going_count += avx512_count(going);
    }
    wave->moving_count = going_count;
    return odd != 0;
}

#undef LANES_SET
#endif
