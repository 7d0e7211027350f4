// The answers of a vector of 2D rays that have halted. This is a kernel: see runtime/core/vector/lanes.h.

typedef struct stops2 {
    lanes2 from;
    lanes2 to;
    lanes2 start; // of the edge that each halted at
    lanes2 end;
    lanes fates; // 0 if the ray ends short of it
    lanes cells;
} stops2;

typedef struct answers2 {
    lanes lean[4]; // the fraction, the normal and the cell
    strikes2 strike;
    lanes is_hit;
    uint32_t imprecise; // a bit for each hit that the exact walk must make instead
} answers2;

LANES_FUNCTION lanes has_fate2(lanes fates, uint32_t flag)
{
    return lanes_equal_bits(lanes_and(fates, lanes_splat_bits(flag)), lanes_splat_bits(flag));
}

LANES_FUNCTION answers2 answer_stops2(const stops2 *stops)
{
    const lanes is_hit = has_fate2(stops->fates, FATE2_STOPS);
    const strikes2 strike =
        strike_edge2(stops->from, subtract_points2(stops->to, stops->from), stops->start, stops->end);
    return (answers2){
        {lanes_select(is_hit, strike.fraction, lanes_splat(1)), lanes_and(strike.normal.x, is_hit),
         lanes_and(strike.normal.y, is_hit), lanes_or(stops->cells, has_fate2(stops->fates, FATE2_LEAVES))},
        strike,
        is_hit,
        lanes_signs(lanes_and_not(is_hit, strike.is_precise)),
    };
}

LANES_FUNCTION void store_columns2(const cubby_hit_columns *columns, size_t first, const lanes lean[4])
{
    lanes_store(columns->fractions + first, lean[0]);
    lanes_store(columns->normals[0] + first, lean[1]);
    lanes_store(columns->normals[1] + first, lean[2]);
    lanes_store(columns->cells + first, lean[3]);
}

// Gives the words of each part of the cubby_hit2 records. Returns a bit for each point that it lifted off its edge.
LANES_FUNCTION uint32_t spell_hits2(const stops2 *stops, const answers2 *answers, lanes gates,
                                    lanes words[HIT2_PARTS][4])
{
    const lanes is_hit = answers->is_hit;
    const lanes is_lifted =
        lanes_and(is_hit, lanes_or(is_slanted2(stops->start, stops->end), has_fate2(stops->fates, FATE2_THIN)));
    const lanes2 off_edge = lift_off_edge2(&answers->strike, stops->start);
    words[0][0] = lanes_select(is_lifted, off_edge.x, lanes_select(is_hit, answers->strike.point.x, stops->to.x));
    words[0][1] = lanes_select(is_lifted, off_edge.y, lanes_select(is_hit, answers->strike.point.y, stops->to.y));
    words[0][2] = answers->lean[1];
    words[0][3] = answers->lean[2];
    words[1][0] = answers->lean[0];
    words[1][1] = answers->lean[3];
    words[1][2] = words[2][0] = gates;
    words[1][3] = words[2][1] = lanes_splat_bits(CUBBY_NONE);
    words[2][2] = lanes_and(stops->fates, lanes_splat_bits(FATE2_STOPS | FATE2_MATERIAL));
    words[2][3] = lanes_splat_bits(0);
    return lanes_signs(is_lifted) & ~answers->imprecise;
}
