// When a one-way platform holds a shape up.
#include "runtime/shape/sweep/sweep.h"
#include "runtime/space2d/cell2.h"

enum {
    PLATFORM_MOST_SPOKES = 64,
};

static bool is_platform_edge(const cell_flood *flood, uint32_t cell, uint32_t edge)
{
    const query_blocker blocker = cubbyi_find_edge_blocker2(flood->query->level, cell, edge, &flood->filter);
    return blocker.blocks && blocker.one_way;
}

// Whether another stretch of platform runs from a vertex into the shape that touches it. Then the shape is already on
// its way through, and the vertex is only a seam.
static bool platform_runs_into_shape(const cell_flood *flood, uint32_t first_cell, uint32_t vertex, triple normal)
{
    const cubby_level *level = flood->query->level;
    uint32_t cell = first_cell;
    for (int spoke = 0; spoke < PLATFORM_MOST_SPOKES && (spoke == 0 || cell != first_cell); spoke++) {
        const blob_cell2 *record = &level_cells2(level)[cell];
        vertex = vertex < cell2_style(level, cell)->vertex_count ? vertex : 0;
        if (record->exits[vertex] == BLOB_NONE) {
            break;
        }
        const uint32_t beyond = blob_exit2_cell(record->exits[vertex]);
        const uint32_t twin = cell2_twin_edge(level, cell, vertex);
        const triple along =
            triple_subtract(triple_from2(cell2_vertex(record, vertex + 1)), triple_from2(cell2_vertex(record, vertex)));
        if (triple_dot(normal, along) > SHAPE_OVERLAP * triple_largest(along) &&
            (is_platform_edge(flood, cell, vertex) || is_platform_edge(flood, beyond, twin))) {
            return true;
        }
        cell = beyond;
        vertex = twin + 1;
    }
    return false;
}

bool cubbyi_platform_stops(const cell_flood *flood, const flood_face *face, triple normal)
{
    const wall_face *edge = &face->geometry;
    const double facing = triple_dot(normal, edge->normal);
    const bool is_leaving = flood->motion.y < 0 && triple_dot(flood->motion, edge->normal) > 0;
    if (normal.y >= 0 || facing <= 0 || is_leaving) {
        return false;
    }
    if (facing > 1 - SHAPE_SLACK) {
        return true;
    }
    const bool is_at_end = triple_dot(normal, triple_subtract(edge->corners[1], edge->corners[0])) > 0;
    return !platform_runs_into_shape(flood, face->cell, face->edge + (is_at_end ? 1 : 0), normal);
}
