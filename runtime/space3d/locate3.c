// Which 3D cell holds a point: nested grids list the cells whose boxes do, and their hulls decide.
#include "runtime/space3d/shortcut3.h"

#define LANES_SET LANES_BASELINE

cell3_hold cubbyi_test_hulls3(const cubby_level *level, uint32_t cell, const cubby_vec3 *point)
{
    return test_hull3(level_hulls3(level), cell, splat_point3(point));
}

cell3_hold cubbyi_test_cell3(const cubby_level *level, uint32_t cell, triple point)
{
    const cubby_vec3 rounded = triple_to3(point);
    const cell3_hold hold = cubbyi_test_hulls3(level, cell, &rounded);
    if (hold != CELL3_TOUCHES) {
        return hold;
    }
    triple away;
    const double depth = cubbyi_cell3_depth(level, cell, point, &away) / level_hulls3(level)[cell].tolerance;
    return (cell3_hold)((depth >= -1) + (depth >= -CELL3_NOISE) + (depth > CELL3_NOISE) + (depth > 1));
}

#undef LANES_SET

static cell3_hold test_cell3(const cubby_level *level, uint32_t cell, cubby_vec3 point)
{
    return cubbyi_test_cell3(level, cell, triple_from3(point));
}

static bool cell3_admits(const cubby_level *level, uint32_t cell, const query_filter *filter)
{
    return filter == NULL || !contents_block(level, level_hulls3(level)[cell].contents, filter);
}

uint32_t cubbyi_locate3(const cubby_level *level, cubby_vec3 point, uint32_t hint, const query_filter *filter,
                        triple heading)
{
    if (hint < level_cells3_count(level) &&
        test_cell3(level, hint, point) > (cell3_admits(level, hint, filter) ? CELL3_MISSES : CELL3_BARELY_HOLDS)) {
        return hint;
    }
    uint32_t best = LANES_RUNS_FOREMOST(level) ? cubbyi_find_plain_cell3(level, &point) : CUBBY_NONE;
    if (best != CUBBY_NONE) {
        return best;
    }
    uint32_t margins = 0;
    const blob_range candidates = cubbyi_find_candidates3(level, &point, &margins);
    int best_rank = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        const blob_candidate3 candidate = level_candidates3(level)[candidates.first + i];
        const uint32_t cell = candidate.cell;
        const cell3_hold hold =
            blob_candidate3_covers(candidate, margins) ? test_cell3(level, cell, point) : CELL3_MISSES;
        if (hold == CELL3_HOLDS) {
            return cell;
        }
        if (hold == CELL3_MISSES) {
            continue;
        }
        const double step = 64 * (double)level_hulls3(level)[cell].tolerance;
        const cubby_vec3 ahead = triple_to3(triple_step(triple_from3(point), cell3_direction(heading), step));
        const int rank =
            16 * cell3_admits(level, cell, filter) + 2 * (int)hold + (test_cell3(level, cell, ahead) >= CELL3_TOUCHES);
        if (rank > best_rank) {
            best_rank = rank;
            best = cell;
        }
    }
    return best;
}

uint32_t cubby_locate3(const cubby_level *level, cubby_vec3 point, uint32_t cell)
{
    return point3_is_finite(point) ? cubbyi_locate3(level, point, cell, NULL, (triple){0, 0, 0}) : CUBBY_NONE;
}

cubby_point_info cubby_test_point3(const cubby_level *level, cubby_vec3 point, uint32_t cell,
                                   const cubby_filter *filter)
{
    cubby_point_info info = {.cell = CUBBY_NONE, .gate = CUBBY_NONE, .solid = true};
    const cubby_status status = level_admits(level, 3);
    if (status != CUBBY_OK || !point3_is_finite(point)) {
        info.status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
        return info;
    }
    const query_filter resolved = resolve_filter(level, filter);
    info.cell = cubbyi_locate3(level, point, cell, &resolved, (triple){0, 0, 0});
    if (info.cell == CUBBY_NONE) {
        info.outside = true;
        info.materials = (cubby_mask)1 << BLOB_MATERIAL_WALL;
        return info;
    }
    const uint32_t contents = level_cells3(level)[info.cell].contents;
    const query_blocker blocker = cubbyi_find_blocker(level, contents, &resolved);
    info.materials = cubbyi_present_materials(level, contents, resolved.gates);
    info.gate = blocker.gate;
    info.solid = blocker.blocks;
    return info;
}
