// Most steps of a game's bodies stay well inside one cell, and need no flood.
#include "runtime/core/vector/lanes.h"
#include "runtime/shape/sweep/sweep.h"

#define LANES_SET LANES_BASELINE

bool cubbyi_has_room2(const shape_query *query)
{
    const cubby_level *level = query->level;
    if (!in_2d(query->dimensions) || query->cell >= level->empty_cell_count) {
        return false;
    }
    const blob_cell2 *cell = &level_cells2(level)[query->cell];
    const lanes x = lanes_load(cell->x);
    const lanes y = lanes_load(cell->y);
    const lanes run_x = lanes_subtract(lanes_rotate(x), x);
    const lanes run_y = lanes_subtract(lanes_rotate(y), y);
    // The box around the whole sweep, with more than enough room for rounding.
    const triple middle = triple_scale(triple_add(query->from, query->to), 0.5);
    const double margin = query->shape.radius + level->reach * 2 * FLOOD_ROUNDING;
    const float half_x = (float)(fabs(query->to.x - middle.x) + query->shape.half.x + margin);
    const float half_y = (float)(fabs(query->to.y - middle.y) + query->shape.half.y + margin);
    const lanes needed = lanes_add(lanes_multiply(lanes_absolute(run_x), lanes_splat(half_y)),
                                   lanes_multiply(lanes_absolute(run_y), lanes_splat(half_x)));
    const lanes room = lanes_subtract(lanes_multiply(run_x, lanes_subtract(lanes_splat((float)middle.y), y)),
                                      lanes_multiply(run_y, lanes_subtract(lanes_splat((float)middle.x), x)));
    return lanes_signs(lanes_less_or_equal(needed, room)) == 0xFF;
}

#undef LANES_SET
