// The cells of a 3D body that crosses walls. No flood can follow it through rock, so the locator's grids list them.
#include "runtime/shape/body/buckets.h"

typedef struct box_search {
    cell_flood *flood;
    float low[3];
    float high[3];
    uint32_t budget; // of buckets; a sound locator has no more to visit
} box_search;

static void reach_cells_of_bucket(box_search *search, blob_bucket3 bucket)
{
    const cubby_level *level = search->flood->query->level;
    for (uint32_t i = 0; i < bucket.count; i++) {
        const uint32_t cell = level_candidates3_at(level, bucket.first + i).cell;
        const blob_cell3 record = level_cells3_at(level, cell);
        bool meets = true;
        for (int axis = 0; axis < 3; axis++) {
            meets = meets && record.minimum[axis] <= search->high[axis] && record.maximum[axis] >= search->low[axis];
        }
        if (meets) {
            flood_reach_cell(search->flood, cell);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than BLOB_LOCATOR3_DEPTH
static void reach_cells_of_grid(box_search *search, uint32_t index, int depth)
{
    const cubby_level *level = search->flood->query->level;
    if (depth == BLOB_LOCATOR3_DEPTH || index >= level_grids3_count(level)) {
        return;
    }
    const blob_grid3 grid = level_grids3_at(level, index);
    uint32_t first[3];
    uint32_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = blob_grid3_place(&grid, axis, search->low[axis]) / BLOB_BUCKET3_PLACES;
        const uint32_t end = blob_grid3_place(&grid, axis, search->high[axis]) / BLOB_BUCKET3_PLACES + 1;
        size[axis] = end > first[axis] ? end - first[axis] : 0;
    }
    for (uint32_t i = 0; i < size[0] * size[1] * size[2] && search->budget > 0; i++) {
        search->budget--;
        const uint32_t row = (first[2] + i / size[0] / size[1]) * grid.size[1] + first[1] + i / size[0] % size[1];
        const blob_bucket3 bucket =
            level_buckets3_at(level, grid.first_bucket + row * grid.size[0] + first[0] + i % size[0]);
        if (bucket.count == BLOB_NONE) {
            reach_cells_of_grid(search, bucket.first, depth + 1);
        } else {
            reach_cells_of_bucket(search, bucket);
        }
    }
}

void cubbyi_reach_cells_through_rock(cell_flood *flood)
{
    box_search search = {.flood = flood, .budget = level_buckets3_count(flood->query->level)};
    for (int axis = 0; axis < 3; axis++) {
        search.low[axis] = flood->corridor.middle[axis] - flood->corridor.extent[axis];
        search.high[axis] = flood->corridor.middle[axis] + flood->corridor.extent[axis];
    }
    reach_cells_of_grid(&search, 0, 0);
}
