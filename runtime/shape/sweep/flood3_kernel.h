// The flood over 3D cells. This is a kernel: see runtime/core/vector/lanes.h.

// Eight slabs, as floats. A lane that is not in use has a normal of zero.
typedef struct LANES_NAME(slab_group) {
    lanes normal[3];
    lanes inner;
    lanes outer;
    uint32_t in_use; // a bit for each lane
} LANES_NAME(slab_group);

// The last bit of the float 65536 is worth 1/128. So a byte that is put into its low bits becomes a part of a normal by
// one subtraction, and no set of lanes needs integer instructions.
LANES_FUNCTION lanes LANES_NAME(load_slab_axis)(const blob_slab3 *slabs, size_t axis, lanes in_use)
{
    const lanes bytes = lanes_and(lanes_load((const uint8_t *)slabs + axis), lanes_load(slab_low_bytes));
    return lanes_and(lanes_subtract(lanes_or(bytes, lanes_splat(65536)), lanes_splat(65537)), in_use);
}

// The slabs of a cell's sides from its `done`th on.
LANES_FUNCTION void LANES_NAME(load_slabs)(const cubby_level *level, blob_range sides, uint32_t done,
                                           LANES_NAME(slab_group) * group)
{
    const uint32_t count = sides.count - done < BLOB_SLABS ? sides.count - done : BLOB_SLABS;
    const lanes in_use = lanes_load(&slab_lanes_in_use[BLOB_SLABS - count]);
    const blob_slab3 *slabs = &level_slabs3(level)[sides.first + done];
    const uint16_t *heights = &level_slab_heights3(level)[2 * (size_t)(sides.first + done)];
    group->normal[0] = LANES_NAME(load_slab_axis)(slabs, 0, in_use);
    group->normal[1] = LANES_NAME(load_slab_axis)(slabs, 1, in_use);
    group->normal[2] = LANES_NAME(load_slab_axis)(slabs, 2, in_use);
    group->inner = lanes_and(lanes_load(heights), lanes_load(slab_upper_halves));
    group->outer = lanes_and(lanes_load(heights + 1), lanes_load(slab_upper_halves));
    group->in_use = (1U << count) - 1;
}

LANES_FUNCTION lanes LANES_NAME(heights_on_slabs)(const LANES_NAME(slab_group) * slabs, const float *offset)
{
    const lanes x = lanes_multiply(slabs->normal[0], lanes_splat(offset[0]));
    const lanes y = lanes_multiply(slabs->normal[1], lanes_splat(offset[1]));
    return lanes_add(lanes_add(x, y), lanes_multiply(slabs->normal[2], lanes_splat(offset[2])));
}

// How far the shape reaches from its centre towards each slab.
LANES_FUNCTION lanes LANES_NAME(reaches_to_slabs)(const LANES_NAME(slab_group) * slabs, const flood_corridor *corridor)
{
    const lanes x = lanes_multiply(lanes_absolute(slabs->normal[0]), lanes_splat(corridor->half[0]));
    const lanes y = lanes_multiply(lanes_absolute(slabs->normal[1]), lanes_splat(corridor->half[1]));
    const lanes z = lanes_multiply(lanes_absolute(slabs->normal[2]), lanes_splat(corridor->half[2]));
    return lanes_add(lanes_add(x, y), lanes_add(z, lanes_splat(corridor->radius)));
}

// A bit for each slab that the shape may touch. Its motion runs from -1 to 1, and only the part of that counts in which
// it may touch the cell at all. Each test asks "apart?", so that an overflow errs towards touching.
LANES_FUNCTION uint32_t LANES_NAME(slabs_in_corridor)(const LANES_NAME(slab_group) * slabs, const float *center,
                                                      const flood_corridor *corridor)
{
    const float *middle = corridor->middle;
    const float offset[3] = {middle[0] - center[0], middle[1] - center[1], middle[2] - center[2]};
    const lanes zero = lanes_splat(0);
    const lanes one = lanes_splat(1);
    const lanes radius = LANES_NAME(reaches_to_slabs)(slabs, corridor);
    const lanes height = LANES_NAME(heights_on_slabs)(slabs, offset);
    const lanes climb = LANES_NAME(heights_on_slabs)(slabs, corridor->half_motion);
    const lanes room = lanes_subtract(lanes_add(height, radius), slabs->outer);
    const lanes time = lanes_minimum(lanes_divide(room, lanes_absolute(climb)), one);
    const lanes before = lanes_lowest(lanes_select(lanes_less(zero, climb), time, one));
    const lanes after = lanes_lowest(lanes_select(lanes_less(climb, zero), time, one));
    const lanes descent =
        lanes_maximum(lanes_multiply(climb, before), lanes_multiply(lanes_subtract(zero, climb), after));
    const lanes apart = lanes_less(lanes_add(slabs->inner, radius), lanes_subtract(height, descent));
    return slabs->in_use & ~lanes_signs(lanes_or(apart, lanes_less(lanes_add(before, after), zero)));
}

LANES_ENTRY bool LANES_NAME(is_above_slabs)(const cubby_level *level, const blob_cell3 *cell, const float *point,
                                            float rounding)
{
    const float offset[3] = {point[0] - cell->center[0], point[1] - cell->center[1], point[2] - cell->center[2]};
    for (uint32_t done = 0; done < cell->sides.count; done += BLOB_SLABS) {
        LANES_NAME(slab_group) slabs;
        LANES_NAME(load_slabs)(level, cell->sides, done, &slabs);
        const lanes inner = lanes_add(slabs.inner, lanes_splat(rounding));
        if ((slabs.in_use & ~lanes_signs(lanes_less(inner, LANES_NAME(heights_on_slabs)(&slabs, offset)))) != 0) {
            return false;
        }
    }
    return true;
}

LANES_FUNCTION void LANES_NAME(spread_from_cell3)(cell_flood *flood, uint32_t index)
{
    const cubby_level *level = flood->query->level;
    const blob_cell3 *cell = &level_cells3(level)[index];
    const blob_range sides = cell->sides;
    for (uint32_t done = 0; done < sides.count; done += BLOB_SLABS) {
        uint32_t touched = sides.count - done < BLOB_SLABS ? (1U << (sides.count - done)) - 1 : 0xFFU;
        uint32_t open = 0;
        if (level_slabs3_count(level) != 0) {
            LANES_NAME(slab_group) slabs;
            LANES_NAME(load_slabs)(level, sides, done, &slabs);
            touched = LANES_NAME(slabs_in_corridor)(&slabs, cell->center, &flood->corridor);
            // BLOB_SLAB_IS_OPEN is the top bit of a slab.
            open =
                flood->mode == FLOOD_MEET_ALL ? 0 : lanes_signs(lanes_load(&level_slabs3(level)[sides.first + done]));
        }
        for (uint32_t exits = touched & open; exits != 0; exits &= exits - 1) {
            cross_open_side3(flood, sides.first + done + lanes_first(exits));
        }
        for (touched &= ~open; touched != 0; touched &= touched - 1) {
            meet_flood_side3(flood, index, sides.first + done + lanes_first(touched));
        }
    }
}

LANES_ENTRY void LANES_NAME(spread_flood3)(cell_flood *flood)
{
    for (uint32_t next = 0; next < flood->count; next++) {
        if (flood->enter != NULL && !flood->enter(flood, flood->cells[next])) {
            return;
        }
        LANES_NAME(spread_from_cell3)(flood, flood->cells[next]);
    }
}
