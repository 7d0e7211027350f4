#include "runtime/space2d/corner2.h"

uint32_t cubbyi_corner_edge2(const cubby_level *level, corner2 corner, bool is_backward)
{
    if (!is_backward) {
        return corner.vertex;
    }
    return (corner.vertex == 0 ? cell2_style(level, corner.cell)->vertex_count : corner.vertex) - 1;
}

corner2 cubbyi_turn_corner2(const cubby_level *level, corner2 corner, bool is_backward)
{
    const uint32_t edge = cubbyi_corner_edge2(level, corner, is_backward);
    const uint32_t exit = level_cells2(level)[corner.cell].exits[edge];
    if (exit == BLOB_NONE) {
        return (corner2){CUBBY_NONE, 0};
    }
    const uint32_t cell = blob_exit2_cell(exit);
    const uint32_t twin = cell2_twin_edge(level, corner.cell, edge);
    const uint32_t vertex = is_backward ? twin : twin + 1;
    return (corner2){cell, vertex < cell2_style(level, cell)->vertex_count ? vertex : 0};
}

static bool is_strictly_between(float value, float one, float other)
{
    return (one < value && value < other) || (other < value && value < one);
}

contact2 cubbyi_find_contact2(const cubby_level *level, uint32_t cell, cubby_vec2 point)
{
    const blob_cell2 *record = &level_cells2(level)[cell];
    for (uint32_t edge = 0; edge < cell2_style(level, cell)->vertex_count; edge++) {
        const cubby_vec2 start = cell2_vertex(record, edge);
        const cubby_vec2 end = cell2_vertex(record, edge + 1);
        if (same_point2(start, point)) {
            return (contact2){cell, edge, CUBBY_NONE};
        }
        if ((is_strictly_between(point.x, start.x, end.x) || is_strictly_between(point.y, start.y, end.y)) &&
            cubbyi_orient2(start, end, point) == 0) {
            return (contact2){cell, CUBBY_NONE, edge};
        }
    }
    return (contact2){cell, CUBBY_NONE, CUBBY_NONE};
}

typedef struct footing2 {
    uint32_t cell;
    uint32_t rank; // 0 in a solid, 1 free, 2 on a platform
} footing2;

static void weigh_footing(const cubby_level *level, uint32_t cell, uint32_t edge, const query_filter *filter,
                          footing2 *best)
{
    if (!cell2_blocks(level, cell, filter)) {
        const uint32_t walls = cell2_style(level, cell)->walls[edge];
        const uint32_t rank = (level_contents(level)[walls].one_way_materials & filter->one_way_mask) != 0 ? 2 : 1;
        *best = rank > best->rank ? (footing2){cell, rank} : *best;
    }
}

uint32_t cubbyi_choose_footing2(const cubby_level *level, uint32_t cell, cubby_vec2 point, const query_filter *filter,
                                bool *is_on_platform)
{
    const contact2 contact = cubbyi_find_contact2(level, cell, point);
    footing2 best = {cell, 0};
    if (contact.edge != CUBBY_NONE) {
        weigh_footing(level, cell, contact.edge, filter, &best);
        const corner2 twin = cubbyi_turn_corner2(level, (corner2){cell, contact.edge}, false);
        if (twin.cell != CUBBY_NONE) {
            weigh_footing(level, twin.cell, cubbyi_corner_edge2(level, twin, true), filter, &best);
        }
    } else if (contact.vertex != CUBBY_NONE) {
        corner2 corner = {cell, contact.vertex};
        uint32_t budget = level_cells2_count(level);
        do {
            weigh_footing(level, corner.cell, corner.vertex, filter, &best);
            weigh_footing(level, corner.cell, cubbyi_corner_edge2(level, corner, true), filter, &best);
            corner = cubbyi_turn_corner2(level, corner, false);
        } while (corner.cell != cell && corner.cell != CUBBY_NONE && --budget > 0);
    }
    *is_on_platform = best.rank == 2;
    return best.cell;
}
