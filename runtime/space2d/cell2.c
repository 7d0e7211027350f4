#include "runtime/space2d/cell2.h"

#include "cubby/cell.h"

bool cubby_get_cell2(const cubby_level *level, uint32_t index, const cubby_filter *filter, cubby_cell2 *cell)
{
    if (index >= level_cells2_count(level)) {
        return false;
    }
    const query_filter resolved = resolve_filter(level, filter);
    const blob_cell2 *record = &level_cells2(level)[index];
    const blob_cell2_style *style = cell2_style(level, index);
    const blob_contents *contents = cell2_contents(level, index);
    const uint32_t *members = level_contents_members(level);
    *cell = (cubby_cell2){
        .materials = contents->materials,
        .vertex_count = style->vertex_count,
        .gate = contents->gate_count > 0 ? members[contents->first_member] : CUBBY_NONE,
        .sensor = contents->sensor_count > 0 ? members[contents->first_member + contents->gate_count] : CUBBY_NONE,
        .blocked = cell2_blocks(level, index, &resolved),
        .outside = cell2_is_outside(level, index),
    };
    for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES; edge++) {
        cell->vertices[edge] = cell2_vertex(record, edge);
        cell->neighbours[edge] = record->exits[edge] == BLOB_NONE ? CUBBY_NONE : blob_exit2_cell(record->exits[edge]);
        cell->walls[edge] = cubbyi_present_materials(level, style->walls[edge], resolved.gates);
        cell->platforms[edge] = level_contents(level)[style->walls[edge]].one_way_materials;
    }
    return true;
}

cubby_space_info2 cubby_get_space_info2(const cubby_level *level)
{
    if (level->dimensions != 2) {
        return (cubby_space_info2){0};
    }
    const blob_summary2 *summary = level_summary2(level);
    return (cubby_space_info2){
        .solid_area = summary->solid_area,
        .expected_crossings = summary->expected_crossings,
        .portal_count = summary->portal_count,
    };
}

query_blocker cubbyi_find_edge_blocker2(const cubby_level *level, uint32_t cell, uint32_t edge,
                                        const query_filter *filter)
{
    const uint32_t exit = level_cells2(level)[cell].exits[edge];
    if (exit == BLOB_NONE) {
        return (query_blocker){.gate = CUBBY_NONE};
    }
    const query_blocker wall = cubbyi_find_blocker(level, cell2_style(level, cell)->walls[edge], filter);
    if (wall.blocks && !wall.one_way) {
        return wall;
    }
    const query_blocker beyond =
        cubbyi_find_blocker(level, cell2_style(level, blob_exit2_cell(exit))->contents, filter);
    return beyond.blocks ? beyond : wall;
}
