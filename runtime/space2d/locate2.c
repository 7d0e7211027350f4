#include "runtime/space2d/corner2.h"
#include "runtime/space2d/inside2.h"

#include "cubby/ray.h"

#define LANES_KERNEL "runtime/space2d/locate2_kernel.h"
#include "runtime/core/vector/each_set.h"

static uint32_t locator_square(float coordinate, float origin, float scale, uint32_t count)
{
    const float place = (coordinate - origin) * scale;
    if (!(place > 0)) {
        return 0;
    }
    return place < (float)(count - 1) ? (uint32_t)place : count - 1;
}

location2 cubbyi_locate2(const cubby_level *level, cubby_vec2 point, uint32_t hint)
{
    if (level->dimensions != 2 || !is_in_frame2(point)) {
        return (location2){CUBBY_NONE, false};
    }
    const blob_cell2 *cells = level_cells2(level);
    const uint32_t count = level_cells2_count(level);
    if (hint < count) {
        const location2 found = LANES_CHOOSE(level, walk_to_point2)(cells, point, hint, 1);
        if (found.cell == hint) {
            return found;
        }
    }
    const blob_locator2 *locator = level_locator2(level);
    const uint32_t column = locator_square(point.x, locator->origin[0], locator->squares_per_pixel, locator->columns);
    const uint32_t row = locator_square(point.y, locator->origin[1], locator->squares_per_pixel, locator->rows);
    const uint32_t start = level_locator2_cells(level)[row * locator->columns + column];
    return LANES_CHOOSE(level, walk_to_point2)(cells, point, start, 8 * count + 1024);
}

uint32_t cubby_locate2(const cubby_level *level, cubby_vec2 point, uint32_t cell)
{
    return cubbyi_locate2(level, point, cell).cell;
}
