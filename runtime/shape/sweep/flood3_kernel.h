// The flood over 3D cells. This is a kernel: see runtime/core/vector/lanes.h.

LANES_FUNCTION lanes LANES_NAME(heights_on_slabs)(const blob_slabs3 *slabs, const float *point)
{
    const lanes x = lanes_multiply(lanes_load(slabs->x), lanes_splat(point[0]));
    const lanes y = lanes_multiply(lanes_load(slabs->y), lanes_splat(point[1]));
    return lanes_add(lanes_add(x, y), lanes_multiply(lanes_load(slabs->z), lanes_splat(point[2])));
}

// How far the shape reaches from its centre towards each slab.
LANES_FUNCTION lanes LANES_NAME(reaches_to_slabs)(const blob_slabs3 *slabs, const flood_corridor *corridor)
{
    const lanes x = lanes_multiply(lanes_absolute(lanes_load(slabs->x)), lanes_splat(corridor->half[0]));
    const lanes y = lanes_multiply(lanes_absolute(lanes_load(slabs->y)), lanes_splat(corridor->half[1]));
    const lanes z = lanes_multiply(lanes_absolute(lanes_load(slabs->z)), lanes_splat(corridor->half[2]));
    return lanes_add(lanes_add(x, y), lanes_add(z, lanes_splat(corridor->radius)));
}

// A bit for each slab that the shape may touch. Its motion runs from -1 to 1, and only the part of that counts in which
// it may touch the cell at all. Each test asks "apart?", so that an overflow errs towards touching.
LANES_FUNCTION uint32_t LANES_NAME(slabs_in_corridor)(const blob_slabs3 *slabs, const flood_corridor *corridor)
{
    const lanes zero = lanes_splat(0);
    const lanes one = lanes_splat(1);
    const lanes radius = LANES_NAME(reaches_to_slabs)(slabs, corridor);
    const lanes height = LANES_NAME(heights_on_slabs)(slabs, corridor->middle);
    const lanes climb = LANES_NAME(heights_on_slabs)(slabs, corridor->half_motion);
    const lanes room = lanes_subtract(lanes_add(height, radius), lanes_load(slabs->outer));
    const lanes time = lanes_minimum(lanes_divide(room, lanes_absolute(climb)), one);
    const lanes before = lanes_lowest(lanes_select(lanes_less(zero, climb), time, one));
    const lanes after = lanes_lowest(lanes_select(lanes_less(climb, zero), time, one));
    const lanes descent =
        lanes_maximum(lanes_multiply(climb, before), lanes_multiply(lanes_subtract(zero, climb), after));
    const lanes apart = lanes_less(lanes_add(lanes_load(slabs->inner), radius), lanes_subtract(height, descent));
    return lanes_signs(lanes_or(apart, lanes_less(lanes_add(before, after), zero))) ^ 0xFFU;
}

LANES_ENTRY uint32_t LANES_NAME(slabs_below_point)(const blob_slabs3 *slabs, const float *point, float rounding)
{
    const lanes inner = lanes_add(lanes_load(slabs->inner), lanes_splat(rounding));
    return lanes_signs(lanes_less(inner, LANES_NAME(heights_on_slabs)(slabs, point)));
}

LANES_ENTRY void LANES_NAME(spread_flood3)(cell_flood *flood)
{
    const blob_slabs3 *records = level_slabs3(flood->query->level);
    for (uint32_t next = 0; next < flood->count; next++) {
        const uint32_t cell = flood->cells[next];
        if (flood->enter != NULL && !flood->enter(flood, cell)) {
            return;
        }
        for (uint32_t record = cell;; record = records[record].more) {
            const blob_slabs3 *slabs = &records[record];
            uint32_t touched = LANES_NAME(slabs_in_corridor)(slabs, &flood->corridor) & slabs_in_use(slabs);
            // BLOB_NONE is the only exit with its top bit set.
            const uint32_t open = flood->mode == FLOOD_MEET_ALL ? 0 : ~lanes_signs(lanes_load(slabs->exits));
            for (uint32_t exits = touched & open; exits != 0; exits &= exits - 1) {
                flood_reach_cell(flood, slabs->exits[lanes_first(exits)]);
            }
            for (touched &= ~open; touched != 0; touched &= touched - 1) {
                meet_flood_side3(flood, cell, slabs->sides.first + lanes_first(touched));
            }
            if (slabs->more <= record) {
                break;
            }
        }
    }
}
