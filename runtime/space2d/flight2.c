#include "runtime/space2d/flight2.h"

// Bit i is set if vertex i is on the negative side and the next is not. With none among the first seven, it is the
// last.
#define EXIT2_TURNS(sides) (~(sides) & (sides) >> 1)
#define EXIT2_LOWEST(bits)                                                                                             \
    ((bits)&1 ? 0 : (bits)&2 ? 1 : (bits)&4 ? 2 : (bits)&8 ? 3 : (bits)&16 ? 4 : (bits)&32 ? 5 : (bits)&64 ? 6 : 7)
#define EXIT2_1(sides) EXIT2_LOWEST(EXIT2_TURNS(sides))
#define EXIT2_4(sides) EXIT2_1(sides), EXIT2_1((sides) + 1), EXIT2_1((sides) + 2), EXIT2_1((sides) + 3)
#define EXIT2_16(sides) EXIT2_4(sides), EXIT2_4((sides) + 4), EXIT2_4((sides) + 8), EXIT2_4((sides) + 12)
#define EXIT2_64(sides) EXIT2_16(sides), EXIT2_16((sides) + 16), EXIT2_16((sides) + 32), EXIT2_16((sides) + 48)
const uint8_t cubbyi_exit_edges2[256] = {EXIT2_64(0), EXIT2_64(64), EXIT2_64(128), EXIT2_64(192)};

uint32_t cubbyi_leave_cell2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter, exit2 exit,
                            cubby_hit2 *hit)
{
    const query_filter resolved = resolve_filter(level, filter);
    const cast2 cast = {level, &resolved, ray, hit};
    const blob_cell2 *cell = &level_cells2(level)[exit.cell];
    const uint32_t edge = (exit.doubts & DOUBT2_TIE) != 0 ? cubbyi_find_clean_exit2(ray, cell) : exit.edge;
    if (edge == CUBBY_NONE) {
        cubbyi_walk_exactly2(&cast, exit.cell, false);
        return FLIGHT2_ANSWERED;
    }
    if ((exit.doubts & DOUBT2_END) != 0 &&
        cubbyi_orient2(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), ray->to) >= 0) {
        *hit = make_miss2(ray->to, exit.cell);
        return FLIGHT2_ANSWERED;
    }
    line2 line;
    make_line2(level, ray, &line);
    const uint32_t next =
        leave_plainly2(level_cells2(level), ray, &line, resolved.mask, (exit2){exit.cell, edge, 0}, hit);
    return next != FLIGHT2_IN_DOUBT ? next : cubbyi_cross_edge2(&cast, exit.cell, edge);
}

uint32_t cubbyi_find_plain_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const query_filter resolved = resolve_filter(level, filter);
    const location2 found = cubbyi_locate2(level, ray->from, ray->cell);
    const uint32_t cell = found.cell;
    if (cell == CUBBY_NONE ||
        (cell >= level->empty_cell_count && (cell2_is_outside(level, cell) || cell2_blocks(level, cell, &resolved)))) {
        return CUBBY_NONE;
    }
    // Without a hint, a start on the boundary could belong to a neighbour.
    return cell == ray->cell || found.is_clear ? cell : CUBBY_NONE;
}
