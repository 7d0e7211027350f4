// Walks from cell to cell until one holds a point. This is a kernel: see runtime/core/vector/lanes.h.

// Returns CUBBY_NONE after `budget` cells.
LANES_ENTRY location2 LANES_NAME(walk_to_point2)(const blob_cell2 *cells, cubby_vec2 point, uint32_t cell,
                                                 uint32_t budget)
{
    // Always leaving by the first edge that the point is past could circle for ever, so the choice varies.
    for (uint32_t step = 0; step < budget; step++) {
        const edge_sides2 sides = LANES_NAME(test_edges2)(&cells[cell], point);
        uint32_t beyond = sides.beyond;
        if (beyond == 0 && sides.within != EVERY_EDGE2) {
            beyond = cubbyi_find_edges_passed2(&cells[cell], point, sides.within ^ EVERY_EDGE2);
        }
        if (beyond == 0) {
            return (location2){cell, sides.clear == EVERY_EDGE2};
        }
        const uint32_t turn = (step * step * 0x9E3779B1U) >> 29;
        const uint32_t exit =
            cells[cell].exits[(lanes_first((beyond | beyond << 8) >> turn) + turn) % BLOB_CELL2_EDGES];
        if (exit == BLOB_NONE) {
            break;
        }
        cell = blob_exit2_cell(exit);
    }
    return (location2){CUBBY_NONE, false};
}
