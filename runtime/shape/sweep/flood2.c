#include "runtime/core/vector/lanes.h"
#include "runtime/shape/sweep/flood.h"
#include "runtime/space2d/cell2.h"

// Returns whether the flood goes on through the edge.
static bool meet_flood_edge2(cell_flood *flood, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = flood->query->level;
    const blob_cell2 *record = &level_cells2(level)[cell];
    const uint32_t crossing = blob_exit2_crossing(record->exits[edge]);
    flood_face face;
    if (crossing >= BLOB_CROSSING_OUT || flood->mode == FLOOD_MEET_ALL) {
        face.blocker = cubbyi_find_edge_blocker2(level, cell, edge, &flood->filter);
        face.contents = cell2_style(level, cell)->walls[edge];
    } else {
        const uint8_t material = (uint8_t)(crossing - BLOB_CROSSING_MATERIAL);
        face.blocker = (query_blocker){CUBBY_NONE, material, ((flood->filter.mask >> material) & 1U) != 0, false};
        face.contents = BLOB_CONTENTS_EMPTY;
    }
    if (!face.blocker.blocks && flood->mode == FLOOD_MEET_WALLS) {
        return true;
    }
    face.cell = cell;
    face.edge = edge;
    if (flood->mode == FLOOD_MEET_EDGES) {
        return flood->meet(flood, &face);
    }
    face.geometry.corners[0] = triple_from2(cell2_vertex(record, edge));
    face.geometry.corners[1] = triple_from2(cell2_vertex(record, edge + 1));
    const triple along = triple_subtract(face.geometry.corners[1], face.geometry.corners[0]);
    const double length = sqrt(along.x * along.x + along.y * along.y);
    face.geometry.normal = (triple){(0 - along.y) / length, along.x / length, 0};
    face.geometry.is_triangle = false;
    return flood->meet(flood, &face);
}

LANES_APART void meet_flood_edges2(cell_flood *flood, uint32_t cell, uint32_t edges)
{
    for (; edges != 0; edges &= edges - 1) {
        const uint32_t edge = lanes_first(edges);
        const uint32_t exit = level_cells2(flood->query->level)[cell].exits[edge];
        if (exit != BLOB_NONE && (flood->mode == FLOOD_MEET_NOTHING || meet_flood_edge2(flood, cell, edge))) {
            flood_reach_cell(flood, blob_exit2_cell(exit));
        }
    }
}

#define LANES_KERNEL "runtime/shape/sweep/flood2_kernel.h"
#include "runtime/core/vector/each_set.h"

void cubbyi_spread_flood2(cell_flood *flood)
{
    LANES_CHOOSE(flood->query->level, spread_flood2)(flood);
}
