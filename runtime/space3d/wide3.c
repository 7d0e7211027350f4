// The walk of a 3D wave for AVX-512, with a ray in each of sixteen lanes.
//
// In a round every ray tries one hull, so a cell with two takes two rounds. Only the rates take eight lanes a ray. Then
// the rays that go on are packed together, so that no lane idles, and the others leave a note under their numbers.
#include "runtime/core/vector/avx512_waves.h"
#include "runtime/space3d/wave3.h"

#if LANES_HAVE_AVX512
#define LANES_SET avx512
#include "runtime/space3d/lines3_kernel.h"

enum {
    WIDE3_PAIRS = LANES_WIDTH / 2,
};

// What one hull says of each of sixteen rays.
typedef struct wide_visit3 {
    lanes rates;
    lanes places; // of the planes in their hulls
    lanes exits;
    lanes more;
    uint32_t start_below;
} wide_visit3;

LANES_FUNCTION lanes3 load_wide_points3(const wave_points3 *points, size_t first)
{
    return (lanes3){lanes_load(&points->x[first]), lanes_load(&points->y[first]), lanes_load(&points->z[first])};
}

LANES_FUNCTION lanes3 spread_points3(lanes plan, lanes3 points)
{
    return (lanes3){avx512_spread_by(plan, points.x), avx512_spread_by(plan, points.y),
                    avx512_spread_by(plan, points.z)};
}

// `names` are those of the first planes of the hulls.
LANES_FUNCTION wide_visit3 visit_hulls3(const blob_hull3 *hulls, const uint32_t *names, const lines3 *lines)
{
    __m512d ranks[WIDE3_PAIRS];
    lanes exits[WIDE3_PAIRS];
    lanes tails[WIDE3_PAIRS]; // the fields from `more` on
    lanes signs = lanes_splat_bits(0);
    lanes plan = avx512_first_pair();
    for (size_t pair = 0; pair < WIDE3_PAIRS; pair++) {
        const blob_hull3 *one = STEP3_NAMED_HULL(hulls, names[pair]);
        const blob_hull3 *other = STEP3_NAMED_HULL(hulls, names[pair + WIDE3_PAIRS]);
        const lanes3 normals = {avx512_load_pair(one->planes.x, other->planes.x),
                                avx512_load_pair(one->planes.y, other->planes.y),
                                avx512_load_pair(one->planes.z, other->planes.z)};
        const lanes heights = measure_plane_heights3(
            normals, avx512_load_pair(one->planes.offset, other->planes.offset), spread_points3(plan, lines->from));
        const lanes climbs = dot_points3(normals, spread_points3(plan, lines->path));
        ranks[pair] = avx512_rank_pair(lanes_divide(climbs, raise_heights3(heights)));
        exits[pair] = avx512_load_pair(one->exits, other->exits);
        tails[pair] = avx512_load_pair(&one->more, &other->more);
        signs = avx512_push_signs(signs, heights);
        plan = avx512_add_bits(plan, 1);
    }
    wide_visit3 visit;
    visit.rates = avx512_find_lowest(ranks, &visit.places);
    visit.exits = avx512_pick(exits, visit.places);
    visit.more = avx512_pick(tails, lanes_splat_bits(0));
    visit.start_below = avx512_nonzero(avx512_sort_signs(signs));
    return visit;
}

// Keeps for each of sixteen rays the sooner of a visit's departure and the one that it has. Returns those that are
// through their cells and at panes or a side.
LANES_FUNCTION uint32_t note_visit3(walkers3 *walkers, size_t first, const wide_visit3 *visit)
{
    const lanes earlier = lanes_load(&walkers->rates[first]);
    const uint32_t sooner = avx512_no_less(visit->rates, earlier); // in a tie, a later hull has the greater names
    const lanes rates = avx512_choose(sooner, visit->rates, earlier);
    const lanes planes = avx512_add_lanes(lanes_load(&walkers->next_hulls[first]), visit->places);
    const uint32_t lost =
        visit->start_below & avx512_at_least(lanes_load(&walkers->entry_rates[first]), departure_rate3(STEP3_AT_START));
    const lanes more = avx512_choose(lost, lanes_splat_bits(0), visit->more);
    lanes exits = avx512_choose(sooner, visit->exits, lanes_load(&walkers->exits[first]));
    exits = avx512_choose(avx512_below(rates, STEP3_RATE_AT_END + 1), lanes_splat_bits(WAVE3_ENDS), exits);
    exits = avx512_choose(lost, lanes_splat_bits(STEP3_LOST), exits);
    lanes_store(&walkers->rates[first], rates);
    avx512_store_chosen(&walkers->planes[first], sooner, planes);
    lanes_store(&walkers->exits[first], exits);
    lanes_store(&walkers->next_hulls[first], more);
    return avx512_below(avx512_add_bits(exits, 0 - BLOB_EXIT_SIDE), BLOB_EXIT_FACETS - BLOB_EXIT_SIDE) &
           ~avx512_nonzero(more);
}

// Tries the next hull of each of `count` rays, which it finds named in `next_hulls`, and leaves there the number of the
// one after. Lists the rays that must ask, and counts them.
LANES_ENTRY uint32_t step_wide3(walkers3 *walkers, const blob_hull3 *hulls, size_t count, uint8_t *asking)
{
    uint32_t asking_count = 0;
    for (size_t first = 0; first < count; first += LANES_WIDTH) {
        const lines3 lines = {load_wide_points3(&walkers->from, first), load_wide_points3(&walkers->path, first)};
        const wide_visit3 visit = visit_hulls3(hulls, &walkers->next_hulls[first], &lines);
        const uint32_t asks = note_visit3(walkers, first, &visit) & avx512_first_lanes(count - first);
        avx512_store_packed_bytes(&asking[asking_count], avx512_plan_packing(asks),
                                  avx512_add_bits(avx512_numbers(), first));
        asking_count += avx512_count(asks);
    }
    return asking_count;
}

// Notes where sixteen rays are. For one that goes on, a later note takes its place.
LANES_FUNCTION void note_halts3(const walkers3 *walkers, size_t first, wide_halt3 *halts)
{
    const lanes fields[4] = {lanes_load(&walkers->cells[first]), lanes_load(&walkers->rates[first]),
                             lanes_load(&walkers->planes[first]), lanes_load(&walkers->exits[first])};
    const uint32_t *numbers = &walkers->numbers[first];
    lanes rows[4];
    avx512_transpose(fields, rows);
    LANES_UNROLLED
    for (size_t row = 0; row < 4; row++) {
        const size_t offsets[4] = {numbers[row] * sizeof *halts, numbers[row + 4] * sizeof *halts,
                                   numbers[row + 8] * sizeof *halts, numbers[row + 12] * sizeof *halts};
        avx512_scatter_row((char *)halts, offsets, rows[row]);
    }
}

LANES_FUNCTION void move_points3(wave_points3 *points, size_t first, size_t place, avx512_packing plan)
{
    const lanes3 values = load_wide_points3(points, first);
    avx512_store_packed(&points->x[place], plan, values.x);
    avx512_store_packed(&points->y[place], plan, values.y);
    avx512_store_packed(&points->z[place], plan, values.z);
}

// Moves forward to `place` those of sixteen rays that go on, to another hull of their cell or to the next cell. Returns
// how many do.
LANES_FUNCTION uint32_t move_walkers3(walkers3 *walkers, size_t first, size_t place, uint32_t present)
{
    const lanes exits = lanes_load(&walkers->exits[first]);
    const lanes rates = lanes_load(&walkers->rates[first]);
    const lanes entry_rates = lanes_load(&walkers->entry_rates[first]);
    const lanes more = lanes_load(&walkers->next_hulls[first]);
    const uint32_t staying = avx512_nonzero(more);
    const uint32_t going = (staying | avx512_below(exits, BLOB_EXIT_SIDE)) & present;
    const avx512_packing plan = avx512_plan_packing(going);
    avx512_store_packed(&walkers->next_hulls[place], plan,
                        avx512_multiply_bits(avx512_choose(staying, more, exits), HULL3_WORDS));
    avx512_store_packed(&walkers->cells[place], plan,
                        avx512_choose(staying, lanes_load(&walkers->cells[first]), exits));
    avx512_store_packed(&walkers->entry_rates[place], plan,
                        avx512_choose(staying, entry_rates, avx512_least_bits(rates, entry_rates)));
    avx512_store_packed(&walkers->rates[place], plan, avx512_choose(staying, rates, lanes_splat_bits(0)));
    avx512_store_packed(&walkers->exits[place], plan, exits);
    avx512_store_packed(&walkers->planes[place], plan, lanes_load(&walkers->planes[first]));
    avx512_store_packed(&walkers->numbers[place], plan, lanes_load(&walkers->numbers[first]));
    move_points3(&walkers->from, first, place, plan);
    move_points3(&walkers->path, first, place, plan);
    return avx512_count(going);
}

// Fills the last vector with rays that do no harm.
LANES_FUNCTION void pad_walkers3(walkers3 *walkers, size_t count)
{
    lanes_store(&walkers->next_hulls[count], lanes_splat_bits(0));
    lanes_store(&walkers->numbers[count], lanes_splat_bits(WAVE_SIZE));
}

// Keeps the rays that go on, and counts them.
LANES_ENTRY size_t pack_wide3(walkers3 *walkers, size_t count, wide_halt3 *halts)
{
    size_t going_count = 0;
    for (size_t first = 0; first < count; first += LANES_WIDTH) {
        note_halts3(walkers, first, halts);
        going_count += move_walkers3(walkers, first, going_count, avx512_first_lanes(count - first));
    }
    return going_count;
}

LANES_FUNCTION void start_walkers3(walkers3 *walkers, size_t count)
{
    for (size_t first = 0; first < count; first += LANES_WIDTH) {
        const lanes cells = lanes_load(&walkers->exits[first]);
        lanes_store(&walkers->cells[first], cells);
        lanes_store(&walkers->rates[first], lanes_splat_bits(0));
        lanes_store(&walkers->next_hulls[first], avx512_multiply_bits(cells, HULL3_WORDS));
    }
}

LANES_TARGET_avx512 void cubbyi_walk_wide3(wave3 *wave)
{
    const cubby_level *level = wave->job->level;
    walkers3 *walkers = &wave->walkers;
    wide_halt3 *halts = wave->halts;
    uint8_t asking[WAVE_SIZE + LANES_WIDTH];
    uint8_t passed[WAVE_SIZE];
    size_t count = wave->count;
    start_walkers3(walkers, count);
    for (uint32_t round = 1; round < STEP3_PATIENCE && count > 0; round++) {
        pad_walkers3(walkers, count);
        for (size_t place = 0; place < count && level_hulls3_count(level) > WAVE3_CACHED_HULLS; place++) {
            prefetch_hull3(STEP3_NAMED_HULL(level_hulls3(level), walkers->next_hulls[place]));
        }
        const uint32_t asking_count = step_wide3(walkers, level_hulls3(level), count, asking);
        cubbyi_ask_wave3(wave, asking, asking_count, passed, 0);
        count = pack_wide3(walkers, count, halts);
    }
    for (size_t place = 0; place < count; place++) {
        halts[walkers->numbers[place]].exit = BLOB_EXIT_UNSURE;
    }
    for (size_t first = 0; first < wave->count; first += LANES_COUNT) {
        lanes_type_avx2 fields[4];
        lanes_load_records_avx2(&halts[first], sizeof *halts, fields);
        lanes_store_avx2(&walkers->cells[first], fields[0]);
        lanes_store_avx2(&walkers->rates[first], fields[1]);
        lanes_store_avx2(&walkers->planes[first], fields[2]);
        lanes_store_avx2(&walkers->exits[first], fields[3]);
    }
}

#undef LANES_SET
#endif
