#include "runtime/core/verify.h"

// Sights, labels and steps are most of a blob, so their indices are checked as a query reads them, and not here.
static const verify_rule path_table_rules[] = {
    VERIFY_ITEMS(path_cell_sights, VERIFY_RANGE, path_sights),
};

bool cubbyi_verify_path_tables(const cubby_level *level)
{
    const uint32_t corner_count = level_path_corners_count(level);
    bool holds = corner_count <= BLOB_MOST_PATH_CORNERS && corner_count <= level_path_points_count(level) &&
                 (corner_count > 0 || level_path_sights_count(level) == 0);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        const uint32_t *bounds = level_path_corners(level)[corner].bounds;
        holds &= bounds[0] <= bounds[1] && bounds[1] <= bounds[2] && bounds[2] <= bounds[3] &&
                 bounds[3] <= level_path_labels_count(level);
    }
    return holds && VERIFY_RULES(level, path_table_rules);
}
