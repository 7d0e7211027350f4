#include "runtime/core/vector/lanes.h"
#include "runtime/core/verify.h"
#include "runtime/space2d/cell2.h"

static const verify_rule space2d_rules[] = {
    VERIFY_ITEMS(cell2_style_indices, VERIFY_INDEX, cell2_styles),
    VERIFY_FIELDS(cell2_styles, blob_cell2_style, contents, 1 + BLOB_CELL2_EDGES, VERIFY_INDEX, contents),
    VERIFY_FLOATS(locator2, blob_locator2, origin, 3),
    VERIFY_ITEMS(locator2_cells, VERIFY_INDEX, cells2),
};

#define LANES_SET LANES_BASELINE

// A bit for each slot of a cell that holds a point.
static inline uint32_t verify_slots_at(const blob_cell2 *cell, cubby_vec2 point)
{
    return lanes_signs(lanes_and(lanes_equal(lanes_load(cell->x), lanes_splat(point.x)),
                                 lanes_equal(lanes_load(cell->y), lanes_splat(point.y))));
}

static bool verify_cell2_vertices(const blob_cell2 *cell, uint32_t vertex_count)
{
    const lanes limit = lanes_splat(BLOB_FRAME_LIMIT);
    const uint32_t in_frame = lanes_signs(lanes_and(lanes_less_or_equal(lanes_absolute(lanes_load(cell->x)), limit),
                                                    lanes_less_or_equal(lanes_absolute(lanes_load(cell->y)), limit)));
    const uint32_t used = (1U << vertex_count) - 1;
    return (in_frame & (verify_slots_at(cell, cell2_vertex(cell, 0)) | used)) == 0xFF;
}

// Whether the cell beyond an edge has one edge that starts at this one's end, and it leads back.
static bool verify_cell2_link(const cubby_level *level, uint32_t cell, uint32_t edge)
{
    const blob_cell2 *cells = level_cells2(level);
    const uint32_t exit = cells[cell].exits[edge];
    const uint32_t neighbour = blob_exit2_cell(exit);
    if (neighbour >= level_cells2_count(level)) {
        // Only the frame has edges that lead nowhere.
        return exit == BLOB_NONE && cell2_is_outside(level, cell);
    }
    const uint32_t used = (1U << cell2_style(level, neighbour)->vertex_count) - 1;
    const uint32_t starts = verify_slots_at(&cells[neighbour], cell2_vertex(&cells[cell], edge + 1)) & used;
    // Adding 2 wraps BLOB_CROSSING_OUT and BLOB_CROSSING_LOOK_UP around to 0 and 1.
    const bool is_known = ((blob_exit2_crossing(exit) + 2) & BLOB_CROSSING_LOOK_UP) <= level_materials_count(level) + 2;
    return is_known && starts != 0 && (starts & (starts - 1)) == 0 &&
           blob_exit2_cell(cells[neighbour].exits[lanes_first(starts)]) == cell;
}

static bool verify_cell2_record(const cubby_level *level, uint32_t index)
{
    const blob_cell2 *cell = &level_cells2(level)[index];
    const uint32_t vertex_count = cell2_style(level, index)->vertex_count;
    bool holds = verify_cell2_vertices(cell, vertex_count);
    uint32_t padding = BLOB_NONE;
    for (uint32_t slot = 0; slot < BLOB_CELL2_EDGES; slot++) {
        padding &= cell->exits[slot] | (0U - (slot < vertex_count));
    }
    for (uint32_t edge = 0; edge < vertex_count; edge++) {
        holds &= verify_cell2_link(level, index, edge);
    }
    return holds && padding == BLOB_NONE;
}

#undef LANES_SET

bool cubbyi_verify_space2d(const cubby_level *level)
{
    const uint32_t cell_count = level_cells2_count(level);
    if (!in_2d(level->dimensions)) {
        return true; // the core has made sure that it has no cells of ours
    }
    if (cell_count >= BLOB_EXIT2_CELL_MASK || level_cell2_style_indices_count(level) != cell_count ||
        level_summary2_count(level) != 1 || level_locator2_count(level) != 1 || !VERIFY_RULES(level, space2d_rules)) {
        return false;
    }
    const blob_locator2 *locator = level_locator2(level);
    const uint64_t square_count = (uint64_t)locator->columns * locator->rows;
    const uint32_t short_count = level_locator2_short_cells_count(level);
    bool holds = square_count != 0 && square_count == level_locator2_cells_count(level) + (uint64_t)short_count &&
                 (short_count == 0 || short_count == square_count) && locator->columns <= 1U << 24 &&
                 locator->rows <= 1U << 24;
    for (uint32_t index = 0; index < short_count; index++) {
        holds &= level_locator2_short_cells(level)[index] < cell_count;
    }
    for (uint32_t index = 0; index < level_cell2_styles_count(level); index++) {
        holds &= level_cell2_styles(level)[index].vertex_count - 3 <= BLOB_CELL2_EDGES - 3;
    }
    for (uint32_t index = 0; holds && index < cell_count; index++) {
        holds = verify_cell2_record(level, index);
    }
    return holds;
}
