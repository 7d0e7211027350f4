// Which 2D cell holds a point: the locator's grid names one nearby, and a short walk does the rest.
#include "runtime/space2d/step2.h"

enum {
    // From the grid's cell, more than this is rare enough to leave to the walk that cannot go round in circles.
    LOCATE2_QUICK_STEPS = 8,
};

LANES_INLINE uint32_t locator_square(float coordinate, float origin, float scale, uint32_t count)
{
    const float last = (float)(int32_t)(count - 1);
    float place = (coordinate - origin) * scale;
    place = place > 0 ? place : 0;
    return (uint32_t)(int32_t)(place < last ? place : last);
}

LANES_INLINE uint32_t find_nearby_cell2(const cubby_level *level, cubby_vec2 point)
{
    const blob_locator2 *locator = level_locator2(level);
    const uint32_t column = locator_square(point.x, locator->origin[0], locator->squares_per_pixel, locator->columns);
    const uint32_t row = locator_square(point.y, locator->origin[1], locator->squares_per_pixel, locator->rows);
    const uint32_t square = row * locator->columns + column;
    return level_locator2_short_cells_count(level) != 0 ? level_locator2_short_cells(level)[square]
                                                        : level_locator2_cells(level)[square];
}

#define LANES_SET LANES_BASELINE

// Returns CUBBY_NONE after `budget` cells.
static location2 walk_to_point2(const blob_cell2 *cells, cubby_vec2 point, uint32_t cell, uint32_t budget)
{
    // Always leaving by the first edge that the point is past could circle for ever, so the choice varies.
    for (uint32_t step = 0; step < budget; step++) {
        const edge_sides2 sides = test_edges2(&cells[cell], splat_point2(point));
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

#undef LANES_SET

location2 cubbyi_locate2(const cubby_level *level, cubby_vec2 point, uint32_t hint)
{
    if (level->dimensions != 2 || !is_in_frame2(point)) {
        return (location2){CUBBY_NONE, false};
    }
    const blob_cell2 *cells = level_cells2(level);
    const uint32_t count = level_cells2_count(level);
    if (hint < count) {
        const location2 found = walk_to_point2(cells, point, hint, 1);
        if (found.cell == hint) {
            return found;
        }
    }
    return walk_to_point2(cells, point, find_nearby_cell2(level, point), 8 * count + 1024);
}

uint32_t cubby_locate2(const cubby_level *level, cubby_vec2 point, uint32_t cell)
{
    return cubbyi_locate2(level, point, cell).cell;
}

LANES_APART uint32_t admit_filled_start2(const cubby_level *level, uint32_t cell, const cubby_filter *filter)
{
    const query_filter resolved = resolve_filter(level, filter);
    return cell2_is_outside(level, cell) || cell2_blocks(level, cell, &resolved) ? CUBBY_NONE : cell;
}

// The cell, if the fast walk may start a ray in it, or else CUBBY_NONE.
LANES_INLINE uint32_t admit_start2(const cubby_level *level, uint32_t cell, const cubby_filter *filter)
{
    return lanes_likely(cell < level->empty_cell_count) ? cell : admit_filled_start2(level, cell, filter);
}

uint32_t cubbyi_locate_start2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    const location2 found = cubbyi_locate2(level, ray->from, ray->cell);
    // Without a hint, a start on the border could belong to a neighbour.
    const bool is_decided = found.cell != CUBBY_NONE && (found.cell == ray->cell || found.is_clear);
    return is_decided ? admit_start2(level, found.cell, filter) : CUBBY_NONE;
}

#define LANES_SET LANES_FOREMOST
#include "runtime/space2d/locate2_kernel.h"
#undef LANES_SET
