// The AVX-512 wave, but for its rounds: its start, the rays that vectors cannot decide, and the answers.
#include "runtime/space2d/wide2.h"

#if LANES_HAVE_AVX512
#define LANES_SET avx512
#include "runtime/space2d/answers2_kernel.h"

LANES_APART uint32_t search_wide_start2(const wide2 *wave, const wide_column2 *list, size_t place)
{
    const cubby_vec2 from = {list[WIDE2_FROM].values[place], list[WIDE2_FROM + 1].values[place]};
    const cubby_ray2 ray = {from, from, list[WIDE2_CELL].words[place]};
    return cubbyi_search_start2(wave->job->level, &ray, wave->job->filter);
}

// Turns records of five words into columns, of the first so many fields.
LANES_ENTRY void split_fifths2(const void *records, size_t count, void *const *columns, uint32_t field_count)
{
    for (uint32_t field = 0; field < field_count; field++) {
        float *column = (float *)columns[field];
        for (size_t first = 0; first < count; first += LANES_WIDTH) {
            lanes_store(column + first, avx512_load_fifths((const float *)records + 5 * first, field));
        }
    }
}

LANES_FUNCTION void load_wide_rays2(wide2 *wave)
{
    const wave_job *job = wave->job;
    const cubby_ray_columns *columns = job->ray_columns;
    wide_column2 *moving = wave->moving;
    if (columns == NULL) {
        void *const targets[WIDE2_NUMBER] = {moving, moving + 1, moving + 2, moving + 3, moving + 4};
        split_fifths2((const cubby_ray2 *)job->rays + job->first, wave->count, targets, WIDE2_NUMBER);
        return;
    }
    const void *sources[WIDE2_NUMBER] = {columns->from[0], columns->from[1], columns->to[0], columns->to[1],
                                         columns->cells};
    for (size_t field = 0; field < WIDE2_NUMBER; field++) {
        memcpy(&moving[field], (const float *)sources[field] + job->first, wave->count * sizeof(float));
    }
}

// A ray that has no start is given a harmless cell, and no line, so that its first step hands it over.
static void place_wide_ray2(wide2 *wave, uint32_t number)
{
    uint32_t cell = search_wide_start2(wave, wave->moving, number);
    if (cell == CUBBY_NONE) {
        wave->moving[WIDE2_TO].values[number] = NAN;
        cell = 0;
    }
    wave->moving[WIDE2_CELL].words[number] = cell;
}

// Brings the caller's rays into the columns, each with a cell to start from.
LANES_FUNCTION void launch_wide2(wide2 *wave)
{
    const uint32_t *cells = wave->moving[WIDE2_CELL].words;
    load_wide_rays2(wave);
    for (uint32_t first = 0; first < wave->count; first += LANES_WIDTH) {
        for (uint32_t bits = avx512_at_least(lanes_load(&cells[first]), wave->job->level->empty_cell_count); bits != 0;
             bits &= bits - 1) {
            place_wide_ray2(wave, first + lanes_first(bits));
        }
        lanes_store(&wave->moving[WIDE2_NUMBER].words[first], avx512_add_bits(avx512_numbers(), first));
        lanes_store(&wave->offsets.words[first], avx512_multiply_bits(lanes_load(&cells[first]), sizeof(blob_cell2)));
    }
}

// Sends a halted ray on from a cell, and fills its place with the last.
static void resume_wide_ray2(wide2 *wave, size_t place, uint32_t cell)
{
    const size_t resumed = wave->moving_count++;
    wave->halted[WIDE2_CELL].words[place] = cell;
    wave->offsets.words[resumed] = cell * (uint32_t)sizeof(blob_cell2);
    for (size_t column = 0; column < WIDE2_MOVING_COLUMNS; column++) {
        wave->moving[column].words[resumed] = wave->halted[column].words[place];
    }
    for (size_t column = 0; column < WIDE2_HALTED_COLUMNS; column++) {
        wave->halted[column].words[place] = wave->halted[column].words[wave->count - wave->moving_count];
    }
}

// Looks up the edge of a ray that has halted with BLOB_CROSSING_LOOK_UP. Returns the cell beyond if it passes, or else
// CUBBY_NONE.
static uint32_t look_up_wide_ray2(wide2 *wave, size_t place)
{
    const cubby_level *level = wave->job->level;
    const uint32_t number = wave->halted[WIDE2_NUMBER].words[place];
    const uint32_t cell = wave->halted[WIDE2_CELL].words[place];
    const uint32_t edge = wave->halted[WIDE2_EDGE].words[place] % BLOB_CELL2_EDGES;
    const known_fate2 known = cubbyi_look_up_fate2(level, cell, edge, wave->job->filter);
    if ((known.fate & FATE2_STOPS) != 0) {
        wave->halted[WIDE2_CODE].words[place] = known.fate - FATE2_STOPS + BLOB_CROSSING_MATERIAL;
    }
    if (known.gate != CUBBY_NONE) {
        wave_add(&wave->gated, number);
        wave->gates[number] = known.gate;
    }
    return known.fate == FATE2_PASSES ? blob_exit2_cell(level_cells2(level)[cell].exits[edge]) : CUBBY_NONE;
}

// Decides the step of a ray that vectors could not.
LANES_APART void mend_wide_ray2(wide2 *wave, size_t place)
{
    const uint32_t code = wave->halted[WIDE2_CODE].words[place];
    uint32_t cell = CUBBY_NONE;
    wave->halted[WIDE2_CODE].words[place] = BLOB_CROSSING_OUT;
    if (code == BLOB_CROSSING_LOOK_UP) {
        cell = look_up_wide_ray2(wave, place);
    } else if (code == CROSSING2_LOST) {
        cell = search_wide_start2(wave, wave->halted, place);
    }
    if (cell != CUBBY_NONE) {
        resume_wide_ray2(wave, place, cell);
    } else if (code != BLOB_CROSSING_LOOK_UP) {
        wave_add(wave->handed_over, wave->halted[WIDE2_NUMBER].words[place]);
    }
}

// Mends the rays that have halted from `first` on. It goes backward, so that a ray which fills a place is done with.
LANES_FUNCTION void mend_round2(wide2 *wave, size_t first)
{
    for (size_t end = wave->count - wave->moving_count; end > first;) {
        const size_t start = end - first < LANES_WIDTH ? first : end - LANES_WIDTH;
        const lanes codes = lanes_load(&wave->halted[WIDE2_CODE].words[start]);
        for (uint32_t odd = avx512_at_least(codes, BLOB_CROSSING_LOOK_UP) & avx512_first_lanes(end - start);
             odd != 0;) {
            const uint32_t lane = avx512_last_lane(odd);
            mend_wide_ray2(wave, start + lane);
            odd ^= 1U << lane;
        }
        end = start;
    }
}

LANES_FUNCTION stops2 load_stops2(const wide2 *wave, size_t first)
{
    const wide_column2 *halted = wave->halted;
    const lanes crossings = lanes_load(&halted[WIDE2_CODE].words[first]);
    const lanes stopped = avx512_add_bits(crossings, FATE2_STOPS - BLOB_CROSSING_MATERIAL);
    const lanes is_short = lanes_equal_bits(crossings, lanes_splat_bits(CROSSING2_SHORT));
    const lanes is_out = lanes_equal_bits(crossings, lanes_splat_bits(BLOB_CROSSING_OUT));
    return (stops2){load_wide_points2(&halted[WIDE2_FROM], first),
                    load_wide_points2(&halted[WIDE2_TO], first),
                    load_wide_points2(&halted[WIDE2_START], first),
                    load_wide_points2(&halted[WIDE2_END], first),
                    lanes_select(is_out, lanes_splat_bits(FATE2_LEAVES), lanes_and_not(stopped, is_short)),
                    lanes_load(&halted[WIDE2_CELL].words[first])};
}

// Writes parts of sixteen records, each to the record that its number names.
LANES_FUNCTION void scatter_parts2(void *records, size_t stride, const uint32_t *numbers, lanes parts[][4],
                                   size_t part_count)
{
    lanes rows[HIT2_PARTS][4];
    LANES_UNROLLED
    for (size_t part = 0; part < part_count; part++) {
        avx512_transpose(parts[part], rows[part]);
    }
    for (size_t row = 0; row < 4; row++) {
        const size_t offsets[4] = {numbers[row] * stride, numbers[row + 4] * stride, numbers[row + 8] * stride,
                                   numbers[row + 12] * stride};
        LANES_UNROLLED
        for (size_t part = 0; part < part_count; part++) {
            avx512_scatter_row((char *)records + hit2_part_offset(part), offsets, rows[part][row]);
        }
    }
}

// Works out the hits and misses. With `hits` it writes those, lists the ones whose points it has lifted, and counts
// them. Otherwise it writes what columns take to `lean`, by number.
LANES_ENTRY uint32_t answer_wide2(wide2 *wave, cubby_hit2 *hits, uint8_t *lifted, float (*lean)[5])
{
    uint32_t lifted_count = 0;
    for (size_t first = 0; first < wave->count; first += LANES_WIDTH) {
        const uint32_t *numbers = &wave->halted[WIDE2_NUMBER].words[first];
        const stops2 stops = load_stops2(wave, first);
        answers2 answers = answer_stops2(&stops);
        if (hits == NULL) {
            scatter_parts2(lean, sizeof *lean, numbers, &answers.lean, 1);
        } else {
            lanes parts[HIT2_PARTS][4];
            const uint32_t lifts = spell_hits2(&stops, &answers, lanes_splat_bits(CUBBY_NONE), parts);
            scatter_parts2(hits, sizeof *hits, numbers, parts, HIT2_PARTS);
            avx512_store_packed_bytes(&lifted[lifted_count], avx512_plan_packing(lifts), lanes_load(numbers));
            lifted_count += avx512_count(lifts);
        }
        for (uint32_t bits = answers.imprecise; bits != 0; bits &= bits - 1) {
            wave_add(wave->handed_over, numbers[lanes_first(bits)]);
        }
    }
    return lifted_count;
}

static void write_wide_hits2(wide2 *wave)
{
    cubby_hit2 *hits = (cubby_hit2 *)wave->job->hits + wave->job->first;
    uint8_t rays[WIDE2_ROOM];
    cubbyi_check_lifted_points2(wave->job, rays, answer_wide2(wave, hits, rays, NULL), wave->handed_over);
    const uint32_t gated_count = cubbyi_list_wave(&wave->gated, rays);
    for (uint32_t place = 0; place < gated_count; place++) {
        hits[rays[place]].gate = wave->gates[rays[place]];
    }
}

static void write_wide_columns2(wide2 *wave)
{
    const cubby_hit_columns *columns = wave->job->hit_columns;
    const size_t first = wave->job->first;
    void *const targets[4] = {columns->fractions + first, columns->normals[0] + first, columns->normals[1] + first,
                              columns->cells + first};
    float lean[WAVE_SIZE][5]; // with a spare word, to be split as rays are
    answer_wide2(wave, NULL, NULL, lean);
    split_fifths2(lean, wave->count, targets, 4);
}

static void write_wide_sights2(const wide2 *wave)
{
    bool *is_clear = wave->job->is_clear + wave->job->first;
    const size_t count = wave->count;
    for (size_t place = 0; place < count; place++) {
        const uint8_t material = (uint8_t)(wave->halted[WIDE2_CODE].words[place] - BLOB_CROSSING_MATERIAL);
        is_clear[wave->halted[WIDE2_NUMBER].words[place]] = material >= BLOB_MOST_MATERIALS;
    }
}

static void begin_wide2(wide2 *wave, const wave_job *job, uint32_t count, wave_set *handed_over)
{
    const cubby_mask open = ~resolve_filter(job->level, job->filter).mask;
    wave->gated = (wave_set){{0}};
    wave->passing[0] = (uint32_t)(open << BLOB_CROSSING_MATERIAL) | 1U << BLOB_CROSSING_FREE;
    wave->passing[1] = (uint32_t)(open >> (32 - BLOB_CROSSING_MATERIAL));
    wave->passing[2] = (uint32_t)(open >> (64 - BLOB_CROSSING_MATERIAL));
    wave->passing[3] = 0;
    wave->job = job;
    wave->handed_over = handed_over;
    wave->moving_count = count;
    wave->count = count;
}

LANES_TARGET_avx512 uint32_t cubbyi_cast_wide_wave2(const wave_job *job, uint32_t count, wave_set *handed_over)
{
    wide2 wave;
    begin_wide2(&wave, job, count, handed_over);
    launch_wide2(&wave);
    for (uint32_t round = 0; wave.moving_count > 0; round++) {
        // A line crosses a convex cell once, so only damaged cells can come to this.
        if (round > level_cells2_count(job->level)) {
            return 0;
        }
        const size_t halted_count = count - wave.moving_count;
        if (cubbyi_advance_wide2(&wave, round == 0)) {
            mend_round2(&wave, halted_count);
        }
    }
    if (job->is_clear != NULL) {
        write_wide_sights2(&wave);
    } else if (job->hits != NULL) {
        write_wide_hits2(&wave);
    } else {
        write_wide_columns2(&wave);
    }
    return count;
}

#undef LANES_SET
#endif
