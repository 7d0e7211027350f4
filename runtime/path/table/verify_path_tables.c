// The tables can be most of a blob, so their indices are checked as a query reads them, and not here.
#include "runtime/core/verify.h"

bool cubbyi_verify_path_tables(const cubby_level *level)
{
    const uint32_t corner_count = level_path_corners_count(level);
    return corner_count <= BLOB_MOST_PATH_CORNERS && corner_count <= level_path_points_count(level);
}
