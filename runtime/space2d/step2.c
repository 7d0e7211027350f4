// The parts of the fast 2D walk that need no vectors.
#include "runtime/space2d/step2.h"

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
