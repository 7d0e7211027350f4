#include "runtime/space2d/corner2.h"

#include "cubby/ray.h"

cubby_point_info cubby_test_point2(const cubby_level *level, cubby_vec2 point, uint32_t cell,
                                   const cubby_filter *filter)
{
    cubby_point_info info = {.cell = CUBBY_NONE, .gate = CUBBY_NONE, .solid = true};
    info.status = (uint8_t)(is_finite2(point) ? level_admits(level, 2) : CUBBY_ERROR_ARGUMENT);
    if (info.status != CUBBY_OK) {
        return info;
    }
    const query_filter resolved = resolve_filter(level, filter);
    const blob_level *facts = level_level(level);
    info.outside = point.x < facts->minimum[0] || point.x > facts->maximum[0] || point.y < facts->minimum[1] ||
                   point.y > facts->maximum[1];
    info.cell = cubby_locate2(level, point, cell);
    if (info.cell == CUBBY_NONE) {
        info.solid = border_blocks2(level, &resolved);
        info.materials = (facts->flags & BLOB_LEVEL_CLOSED_BORDER) != 0 ? 1U << BLOB_MATERIAL_WALL : 0;
        return info;
    }
    if (info.cell != cell || cell2_blocks(level, cell, &resolved)) {
        bool is_on_platform = false;
        info.cell = cubbyi_choose_footing2(level, info.cell, point, &resolved, &is_on_platform);
    }
    const uint32_t contents = cell2_style(level, info.cell)->contents;
    const query_blocker blocker = cubbyi_find_blocker(level, contents, &resolved);
    info.materials = cubbyi_present_materials(level, contents, resolved.gates);
    info.gate = blocker.gate;
    info.solid = blocker.blocks;
    return info;
}
