// The parts of the fast 2D walk that need no vectors.
#include "runtime/space2d/step2.h"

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
const exit_edge2 cubbyi_exit_edges2[256] = {EXIT2_64(0), EXIT2_64(64), EXIT2_64(128), EXIT2_64(192)};

known_fate2 cubbyi_look_up_fate2(const cubby_level *level, uint32_t cell, uint32_t edge, const cubby_filter *filter)
{
    const query_filter resolved = resolve_filter(level, filter);
    const query_blocker blocker = cubbyi_find_edge_blocker2(level, cell, edge, &resolved);
    if (blocker.blocks) {
        const uint32_t thin = cell2_style(level, cell)->walls[edge] != BLOB_CONTENTS_EMPTY ? FATE2_THIN : 0;
        return (known_fate2){FATE2_STOPS | thin | blocker.material, blocker.gate};
    }
    return (known_fate2){edge_leaves_extent2(level, cell, edge) ? FATE2_LEAVES : FATE2_PASSES, CUBBY_NONE};
}

cubby_hit2 cubbyi_take_over_ray2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter,
                                 uint32_t cell)
{
    if (cell == CUBBY_NONE || !is_finite2(ray->from) || !is_finite2(ray->to) || same_point2(ray->from, ray->to)) {
        return cubbyi_cast_from_anywhere2(level, ray, filter);
    }
    cubby_hit2 hit;
    const query_filter resolved = resolve_filter(level, filter);
    const cast2 cast = {level, &resolved, ray, &hit};
    cubbyi_walk_exactly2(&cast, cell, false);
    return hit;
}
