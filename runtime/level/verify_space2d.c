#include "runtime/level/cell2.h"
#include "runtime/level/verify.h"

#include <math.h>

static const verify_rule space2d_rules[] = {
    VERIFY_ITEMS(cell2_style_indices, VERIFY_INDEX, cell2_styles),
    VERIFY_FIELDS(cell2_styles, blob_cell2_style, contents, 1 + BLOB_CELL2_EDGES, VERIFY_INDEX, contents),
    VERIFY_FLOATS(locator2, blob_locator2, origin, 3),
    VERIFY_ITEMS(locator2_cells, VERIFY_INDEX, cells2),
};

// Every test runs on all eight slots, without a branch, so that the compiler can do them at once.
static bool verify_cell2_slots(const blob_cell2 *cell, uint32_t vertex_count, uint32_t cell_count, uint32_t materials)
{
    uint32_t faults = 0;
    for (uint32_t slot = 0; slot < BLOB_CELL2_EDGES; slot++) {
        const uint32_t link = cell->links[slot];
        const uint32_t crossing = blob_link_crossing(link);
        const uint32_t is_link = link != BLOB_NONE;
        const uint32_t is_moved = (uint32_t)(cell->x[slot] != cell->x[0]) | (uint32_t)(cell->y[slot] != cell->y[0]);
        faults |= (uint32_t) !(fabsf(cell->x[slot]) <= BLOB_FRAME_LIMIT);
        faults |= (uint32_t) !(fabsf(cell->y[slot]) <= BLOB_FRAME_LIMIT);
        faults |= (uint32_t)(slot >= vertex_count) & (is_link | is_moved);
        faults |= is_link & (uint32_t)(blob_link_cell(link) >= cell_count);
        faults |= (uint32_t)(crossing > materials) & (uint32_t)(crossing != BLOB_CROSSING_LOOK_UP);
    }
    return faults == 0;
}

// Whether the cell beyond an edge has an edge that starts at this one's end and leads back.
static bool verify_cell2_twin(const blob_cell2 *cells, uint32_t cell, uint32_t edge)
{
    const blob_cell2 *beyond = &cells[blob_link_cell(cells[cell].links[edge])];
    const cubby_vec2 end = cell2_vertex(&cells[cell], edge + 1);
    uint32_t twins = 0;
    uint32_t strangers = 0;
    for (uint32_t slot = 0; slot < BLOB_CELL2_EDGES; slot++) {
        const uint32_t starts_there = (uint32_t)(beyond->x[slot] == end.x) & (uint32_t)(beyond->y[slot] == end.y);
        const uint32_t leads_back = blob_link_cell(beyond->links[slot]) == cell;
        twins |= starts_there & leads_back;
        strangers |= starts_there & (leads_back ^ 1U) & (uint32_t)(beyond->links[slot] != BLOB_NONE);
    }
    return twins != 0 && strangers == 0;
}

static bool verify_cell2_record(const cubby_level *level, uint32_t index)
{
    const blob_cell2 *cells = level_cells2(level);
    const uint32_t vertex_count = cell2_style(level, index)->vertex_count;
    if (vertex_count < 3 || vertex_count > BLOB_CELL2_EDGES ||
        !verify_cell2_slots(&cells[index], vertex_count, level_cells2_count(level), level_materials_count(level))) {
        return false;
    }
    bool holds = true;
    for (uint32_t edge = 0; edge < vertex_count; edge++) {
        // Only the frame has edges that lead nowhere.
        holds &= cells[index].links[edge] == BLOB_NONE ? cell2_is_outside(level, index)
                                                       : verify_cell2_twin(cells, index, edge);
    }
    return holds;
}

bool cubbyi_verify_space2d(const cubby_level *level)
{
    const uint32_t cell_count = level_cells2_count(level);
    if (cell_count == 0) {
        return true;
    }
    if (cell_count >= BLOB_LINK_CELL_MASK || level_cell2_style_indices_count(level) != cell_count ||
        level_summary2_count(level) != 1 || level_locator2_count(level) != 1 || !VERIFY_RULES(level, space2d_rules)) {
        return false;
    }
    const blob_locator2 *locator = level_locator2(level);
    const uint64_t square_count = (uint64_t)locator->columns * locator->rows;
    bool holds = square_count != 0 && square_count == level_locator2_cells_count(level);
    for (uint32_t index = 0; holds && index < cell_count; index++) {
        holds = verify_cell2_record(level, index);
    }
    return holds;
}
