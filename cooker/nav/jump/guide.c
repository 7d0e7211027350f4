// The guide's grid, and Dijkstra's search over it.
#include "cooker/nav/jump/guide.h"

#include "cooker/base/heap.h"
#include "runtime/internal.h"

#include <string.h>

enum {
    GUIDE_MOST_SQUARES = 1 << 20,
    GUIDE_WALL_COST = 12, // a passage may miss the squares' centres, so a wall is dear and not closed
};

jump_guide cook_lay_guide(cook_context *cook, const jump_question *question, double size)
{
    const cubby_level_info info = cubby_get_level_info(question->level);
    const double width = (double)info.maximum.x - info.minimum.x;
    const double height = (double)info.maximum.y - info.minimum.y;
    while ((width / size + 1) * (height / size + 3) > GUIDE_MOST_SQUARES) {
        size *= 2;
    }
    jump_guide guide = {{info.minimum.x, info.minimum.y - 2 * size},
                        size,
                        (uint32_t)(width / size) + 1,
                        (uint32_t)(height / size) + 3,
                        NULL};
    guide.costs = COOK_NEW(cook, uint8_t, guide_squares(&guide));
    const cubby_mask barriers = platformer_filter(question->level, &question->platformer, NULL).mask;
    uint32_t cell = CUBBY_NONE;
    for (uint32_t row = 0; row < guide.rows; row++) {
        for (uint32_t column = 0; column < guide.columns; column++) {
            const cubby_vec2 center = {
                (float)smaller_double(guide.origin.x + (column + 0.5) * size, info.maximum.x - 1),
                (float)smaller_double(guide.origin.y + (row + 0.5) * size, info.maximum.y - 1)};
            cell = cubby_locate2(question->level, center, cell);
            const cubby_mask materials = cell != CUBBY_NONE ? cell2_contents(question->level, cell)->materials : 0;
            const bool is_wall = (materials & (barriers | question->platformer.deadly)) != 0;
            guide.costs[row * guide.columns + column] = is_wall ? GUIDE_WALL_COST : 1;
        }
    }
    return guide;
}

void cook_spread_guide(cook_context *cook, const jump_guide *guide, const cook_indices *sources, uint32_t *distances)
{
    memset(distances, 0xFF, guide_squares(guide) * sizeof *distances);
    cook_heap open = {0};
    for (size_t i = 0; i < sources->count; i++) {
        distances[sources->items[i]] = 0;
        cook_push_heap(cook, &open, 0, sources->items[i]);
    }
    while (open.count > 0) {
        const uint32_t square = cook_pop_heap(&open).value;
        const uint32_t column = square % guide->columns;
        const uint32_t neighbours[] = {column > 0 ? square - 1 : square,
                                       column + 1 < guide->columns ? square + 1 : square, square - guide->columns,
                                       square + guide->columns};
        for (size_t i = 0; i < COOK_LENGTH(neighbours); i++) {
            const uint32_t next = neighbours[i];
            if (next < guide_squares(guide) && distances[next] == UINT32_MAX) {
                distances[next] = distances[square] + guide->costs[next];
                cook_push_heap(cook, &open, distances[next], next);
            }
        }
    }
    cook_free(cook, open.items);
}
