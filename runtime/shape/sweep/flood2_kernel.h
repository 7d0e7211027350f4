// The flood over 2D cells. This is a kernel: see runtime/core/vector/lanes.h.

// A bit for each edge that the corridor may touch. The four separating axes are x, y, and those of the edge and the
// motion. Each test asks "apart?", so that an overflow errs towards touching.
LANES_FUNCTION uint32_t LANES_NAME(edges_in_corridor)(const blob_cell2 *cell, const flood_corridor *corridor,
                                                      bool *holds_end)
{
    const lanes x = lanes_load(cell->x);
    const lanes y = lanes_load(cell->y);
    const lanes edge_x = lanes_multiply(lanes_subtract(lanes_rotate(x), x), lanes_splat(0.5F));
    const lanes edge_y = lanes_multiply(lanes_subtract(lanes_rotate(y), y), lanes_splat(0.5F));
    const lanes width = lanes_absolute(edge_x);
    const lanes height = lanes_absolute(edge_y);
    const lanes span = lanes_add(width, height);
    const lanes rounding = lanes_multiply(span, lanes_splat(FLOOD_ROUNDING));
    const lanes offset_x = lanes_add(lanes_subtract(x, lanes_splat(corridor->middle[0])), edge_x);
    const lanes offset_y = lanes_add(lanes_subtract(y, lanes_splat(corridor->middle[1])), edge_y);
    const lanes motion_x = lanes_splat(corridor->half_motion[0]);
    const lanes motion_y = lanes_splat(corridor->half_motion[1]);
    const lanes inward = lanes_subtract(lanes_multiply(edge_x, motion_y), lanes_multiply(edge_y, motion_x));
    const lanes turn = lanes_absolute(inward);

    const lanes room_x = lanes_add(lanes_add(width, rounding), lanes_splat(corridor->extent[0]));
    const lanes room_y = lanes_add(lanes_add(height, rounding), lanes_splat(corridor->extent[1]));
    lanes apart = lanes_or(lanes_less(room_x, lanes_absolute(offset_x)), lanes_less(room_y, lanes_absolute(offset_y)));

    const lanes off_edge = lanes_subtract(lanes_multiply(edge_x, offset_y), lanes_multiply(edge_y, offset_x));
    const lanes edge_room = lanes_add(lanes_multiply(height, lanes_add(rounding, lanes_splat(corridor->reach[0]))),
                                      lanes_multiply(width, lanes_add(rounding, lanes_splat(corridor->reach[1]))));
    apart = lanes_or(apart, lanes_less(lanes_add(turn, edge_room), lanes_absolute(off_edge)));

    const lanes off_path = lanes_subtract(lanes_multiply(motion_x, offset_y), lanes_multiply(motion_y, offset_x));
    const lanes path_room =
        lanes_add(lanes_multiply(rounding, lanes_splat(corridor->half_length)), lanes_splat(corridor->breadth));
    apart = lanes_or(apart, lanes_less(lanes_add(turn, path_room), lanes_absolute(off_path)));
    *holds_end = lanes_signs(lanes_less(inward, off_edge)) == 0;
    return lanes_signs(lanes_or(apart, lanes_equal(span, lanes_splat(0)))) ^ 0xFFU;
}

// A bit for each exit that is BLOB_CROSSING_FREE. One more bit of the exponent keeps them all ordinary floats.
LANES_FUNCTION uint32_t LANES_NAME(free_edges_of_cell)(const blob_cell2 *cell)
{
    const lanes crossings = lanes_and(lanes_load(cell->exits), lanes_splat(-0x1p125F));
    return lanes_signs(lanes_equal(lanes_or(crossings, lanes_splat(FLT_MIN)), lanes_splat(FLT_MIN)));
}

LANES_ENTRY void LANES_NAME(spread_flood2)(cell_flood *flood)
{
    const blob_cell2 *cells = level_cells2(flood->query->level);
    const uint32_t unmet = flood->mode == FLOOD_MEET_ALL ? 0 : 0xFFU;
    for (uint32_t next = 0; next < flood->count; next++) {
        const uint32_t cell = flood->cells[next];
        if (flood->enter != NULL && !flood->enter(flood, cell)) {
            return;
        }
        bool holds_end = false;
        const uint32_t touched = LANES_NAME(edges_in_corridor)(&cells[cell], &flood->corridor, &holds_end);
        flood->end_cell ^= (flood->end_cell ^ cell) & (0U - holds_end);
        const uint32_t open = LANES_NAME(free_edges_of_cell)(&cells[cell]) & unmet;
        for (uint32_t edges = touched & open; edges != 0; edges &= edges - 1) {
            flood_reach_cell(flood, cells[cell].exits[lanes_first(edges)]);
        }
        if ((touched & ~open) != 0) {
            meet_flood_edges2(flood, cell, touched & ~open);
        }
    }
}
