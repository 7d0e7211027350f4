// The path tables under construction: corners, then what each sees, then hub labels. formats/path_tables.h explains
// sides, sights and labels.
#ifndef CUBBY_COOKER_NAV_TABLE_TABLES_H
#define CUBBY_COOKER_NAV_TABLE_TABLES_H

#include "cooker/write/sections.h"
#include "runtime/internal.h"

typedef struct exact_corner {
    corner2 start;            // its place in the cell that lies against its first wall
    blob_path_point walls[2]; // a point along each wall
    bool is_tip;              // the end of a thin wall, where the two sides meet along the wall
    uint32_t edge_bounds[3];  // its edges that leave by side 0, then by side 1
} exact_corner;

// A straight leg that a shortest path could take, since it grazes the corners at both ends.
typedef struct exact_edge {
    double length; // in pixels
    uint16_t target;
    uint8_t target_side;
} exact_edge;

typedef struct exact_label {
    double distance;
    uint16_t hub;
    uint16_t next; // the corner after this one on the way there
    uint8_t side;  // by which the path to the hub leaves, or EXACT_BOTH_SIDES
} exact_label;

enum {
    EXACT_BOTH_SIDES = 2,
};

typedef COOK_ARRAY(exact_label) exact_labels;

typedef struct exact_tables {
    cook_context *cook;
    const cubby_level *level;
    int64_t entries_left; // the budgets; a step that finds one spent stops early
    int64_t tests_left;

    bool *is_free;          // by cell
    uint16_t *cell_corners; // by cell and vertex: the corner there, plus 1
    COOK_ARRAY(exact_corner) corners;
    COOK_ARRAY(blob_path_point) points;
    cook_table point_numbers;

    COOK_ARRAY(cook_keyed) sights; // a blob_sight, and its cell
    COOK_ARRAY(exact_edge) edges;

    exact_labels *labels; // by corner
    size_t label_count;
} exact_tables;

static inline bool exact_is_within_budget(const exact_tables *tables)
{
    return tables->entries_left >= 0 && tables->tests_left >= 0;
}

// cross(a - origin, b - origin), exactly.
static inline int64_t exact_cross(blob_path_point origin, blob_path_point a, blob_path_point b)
{
    return ((int64_t)a.x - origin.x) * ((int64_t)b.y - origin.y) -
           ((int64_t)a.y - origin.y) * ((int64_t)b.x - origin.x);
}

static inline blob_path_point exact_vertex(const blob_cell2 *cell, uint32_t vertex)
{
    const cubby_vec2 point = cell2_vertex(cell, vertex);
    return (blob_path_point){(int32_t)(point.x * BLOB_STEPS_PER_PIXEL), (int32_t)(point.y * BLOB_STEPS_PER_PIXEL)};
}

// Whether a path may leave a free cell by an edge.
static inline bool exact_is_portal(const exact_tables *tables, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = tables->level;
    const uint32_t link = level_cells2(level)[cell].exits[edge];
    if (blob_exit2_crossing(link) == BLOB_CROSSING_FREE) {
        return true;
    }
    const blob_contents *wall = &level_contents(level)[cell2_style(level, cell)->walls[edge]];
    return tables->is_free[blob_exit2_cell(link)] && (wall->materials & level->solid_materials) == 0;
}

// The index of a point, which is added if it is new.
uint32_t cook_exact_point(exact_tables *tables, blob_path_point point);

// Returns false if there are more corners than the format can number.
bool cook_find_exact_corners(exact_tables *tables);
void cook_find_exact_sights(exact_tables *tables);
void cook_find_exact_labels(exact_tables *tables);

#endif
