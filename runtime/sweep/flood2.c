#include "runtime/level/cell2.h"
#include "runtime/sweep/flood.h"

// A bit for each edge that the corridor may touch. The four separating axes are those of the box, the edge and the
// motion. Each test asks "apart?", so that an overflow errs towards touching.
static uint32_t edges_in_corridor(const blob_cell2 *cell, const flood_corridor *corridor)
{
    static const uint32_t bits[BLOB_CELL2_EDGES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const float *x = cell->x;
    const float *y = cell->y;
    const float next_x[BLOB_CELL2_EDGES] = {x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[0]};
    const float next_y[BLOB_CELL2_EDGES] = {y[1], y[2], y[3], y[4], y[5], y[6], y[7], y[0]};
    const float motion_x = corridor->half_motion[0];
    const float motion_y = corridor->half_motion[1];
    uint32_t near_edges = 0;
    for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
        const float edge_x = (next_x[i] - x[i]) * 0.5F;
        const float edge_y = (next_y[i] - y[i]) * 0.5F;
        const float offset_x = x[i] + edge_x - corridor->middle[0];
        const float offset_y = y[i] + edge_y - corridor->middle[1];
        const float rounding = (fabsf(edge_x) + fabsf(edge_y)) * (8 * FLT_EPSILON);
        const float reach_x = corridor->reach[0] + rounding;
        const float reach_y = corridor->reach[1] + rounding;
        const float turn = fabsf(edge_x * motion_y - edge_y * motion_x);
        uint32_t apart = cell->links[i] == BLOB_NONE;
        apart |= fabsf(offset_x) > fabsf(edge_x) + fabsf(motion_x) + reach_x;
        apart |= fabsf(offset_y) > fabsf(edge_y) + fabsf(motion_y) + reach_y;
        apart |=
            fabsf(edge_x * offset_y - edge_y * offset_x) > turn + reach_x * fabsf(edge_y) + reach_y * fabsf(edge_x);
        apart |= fabsf(motion_x * offset_y - motion_y * offset_x) >
                 turn + reach_x * fabsf(motion_y) + reach_y * fabsf(motion_x);
        near_edges |= bits[i] & (apart - 1);
    }
    return near_edges;
}

// The place of the lowest set bit of a byte, by a de Bruijn sequence.
static uint32_t lowest_near_edge(uint32_t edges)
{
    static const uint8_t places[8] = {0, 1, 6, 2, 7, 5, 4, 3};
    return places[(((edges & (0U - edges)) * 0x1DU) >> 5) & 7U];
}

static bool meet_edge2(cell_flood *flood, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = flood->query->level;
    const blob_cell2 *record = &level_cells2(level)[cell];
    const uint32_t crossing = blob_link_crossing(record->links[edge]);
    flood_face face;
    face.geometry.corners[0] = triple_from2(cell2_vertex(record, edge));
    face.geometry.corners[1] = triple_from2(cell2_vertex(record, edge + 1));
    const triple along = triple_subtract(face.geometry.corners[1], face.geometry.corners[0]);
    face.geometry.normal = triple_unit((triple){0 - along.y, along.x, 0});
    face.geometry.is_triangle = false;
    face.cell = cell;
    face.edge = edge;
    if (crossing == BLOB_CROSSING_LOOK_UP || flood->mode == FLOOD_MEET_ALL) {
        face.blocker = cubbyi_find_edge_blocker2(level, cell, edge, &flood->filter);
        face.contents = cell2_style(level, cell)->walls[edge];
    } else {
        face.blocker = (query_blocker){CUBBY_NONE, (uint8_t)(crossing - BLOB_CROSSING_MATERIAL), true, false};
        face.contents = BLOB_CONTENTS_EMPTY;
    }
    return flood->meet(flood, &face);
}

void cubbyi_spread_flood2(cell_flood *flood, uint32_t cell)
{
    const cubby_level *level = flood->query->level;
    const blob_cell2 *record = &level_cells2(level)[cell];
    for (uint32_t edges = edges_in_corridor(record, &flood->corridor); edges != 0; edges &= edges - 1) {
        const uint32_t edge = lowest_near_edge(edges);
        const bool is_met = flood->mode == FLOOD_MEET_WALLS ? cell2_edge_blocks(level, cell, edge, &flood->filter)
                                                            : flood->mode == FLOOD_MEET_ALL;
        if (!is_met || meet_edge2(flood, cell, edge)) {
            flood_reach_cell(flood, blob_link_cell(record->links[edge]));
        }
    }
}
