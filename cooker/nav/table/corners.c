#include "cooker/nav/table/tables.h"

uint32_t cook_exact_point(exact_tables *tables, blob_path_point point)
{
    const uint64_t key = (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
    uint32_t index = cook_table_get(&tables->point_numbers, key);
    if (index == CUBBY_NONE) {
        index = (uint32_t)tables->points.count;
        COOK_PUSH(tables->cook, tables->points, point);
        cook_table_set(tables->cook, &tables->point_numbers, key, index);
    }
    return index;
}

// Turns from a wall through the free cells around a vertex, to the next wall, and marks each cell on the way.
static corner2 turn_to_wall(exact_tables *tables, corner2 corner, uint16_t mark)
{
    for (;;) {
        tables->cell_corners[corner.cell * BLOB_CELL2_EDGES + corner.vertex] = mark;
        if (!exact_is_portal(tables, corner.cell, cubbyi_corner_edge2(tables->level, corner, true))) {
            return corner;
        }
        corner = cubbyi_turn_corner2(tables->level, corner, true);
    }
}

// A corner is a vertex with more than half a turn of free space between two walls, so a vertex is at most one.
static void consider_corner(exact_tables *tables, corner2 start)
{
    const blob_cell2 *cells = level_cells2(tables->level);
    const corner2 end = turn_to_wall(tables, start, 0);
    const blob_path_point point = exact_vertex(&cells[start.cell], start.vertex);
    const blob_path_point first = exact_vertex(&cells[start.cell], start.vertex + 1);
    const blob_path_point last = exact_vertex(&cells[end.cell], cubbyi_corner_edge2(tables->level, end, true));
    const bool is_tip = first.x == last.x && first.y == last.y;
    if (is_tip || exact_cross(point, first, last) < 0) {
        COOK_PUSH(tables->cook, tables->corners,
                  (exact_corner){.start = start, .walls = {first, last}, .is_tip = is_tip});
        cook_exact_point(tables, point);
        turn_to_wall(tables, start, (uint16_t)tables->corners.count);
    }
}

bool cook_find_exact_corners(exact_tables *tables)
{
    const cubby_level *level = tables->level;
    const uint32_t cell_count = level_cells2_count(level);
    tables->is_free = COOK_NEW(tables->cook, bool, cell_count);
    tables->cell_corners = COOK_NEW(tables->cook, uint16_t, (size_t)cell_count * BLOB_CELL2_EDGES);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        tables->is_free[cell] =
            !cell2_is_outside(level, cell) && (cell2_contents(level, cell)->materials & level->solid_materials) == 0;
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        for (uint32_t edge = 0; tables->is_free[cell] && edge < cell2_style(level, cell)->vertex_count; edge++) {
            if (!exact_is_portal(tables, cell, edge)) {
                consider_corner(tables, (corner2){cell, edge});
            }
            if (tables->corners.count == BLOB_MOST_PATH_CORNERS) {
                return false;
            }
        }
    }
    return true;
}
