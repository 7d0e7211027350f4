// What each corner sees, found by pushing cones through the cells.
//
// A cone includes its two bounding rays, but one of no width is dropped. That keeps paths out of gaps of no width, and
// loses nothing: a leg that grazes solids on both sides can be split at the corners that it grazes.
#include "cooker/nav/table/tables.h"

enum {
    SIGHT_ROUNDS = 16,
    SIGHT_LEAST_SAMPLE = 32, // corners in a round, for it to stand for the others
};

// It has a point on each bounding ray, and turns from the first to the last by half a turn at most.
typedef struct cone {
    blob_path_point first;
    blob_path_point last;
    uint32_t cell;
} cone;

typedef struct viewer {
    exact_tables *tables;
    uint32_t corner;
    uint32_t side;
    blob_path_point point;
    COOK_ARRAY(cone) pending;
    uint32_t *seen; // by corner: the latest viewer that saw it, as 2 * corner + side + 1
} viewer;

static bool is_between_rays(blob_path_point origin, blob_path_point first, blob_path_point last, blob_path_point point)
{
    return exact_cross(origin, first, point) >= 0 && exact_cross(origin, point, last) >= 0;
}

static cone side_cone(const exact_tables *tables, uint32_t corner, uint32_t side)
{
    const blob_path_point point = tables->points.items[corner];
    const blob_path_point *walls = tables->corners.items[corner].walls;
    const blob_path_point extension = {2 * point.x - walls[1 - side].x, 2 * point.y - walls[1 - side].y};
    return side == 0 ? (cone){walls[0], extension, CUBBY_NONE} : (cone){extension, walls[1], CUBBY_NONE};
}

static void add_edge(viewer *view, uint32_t target)
{
    exact_tables *tables = view->tables;
    const blob_path_point point = tables->points.items[target];
    const uint32_t stamp = 2 * view->corner + view->side + 1;
    for (uint8_t side = 0; side < 2 && view->seen[target] != stamp; side++) {
        const cone grazing = side_cone(tables, target, side);
        if (is_between_rays(point, grazing.first, grazing.last, view->point)) {
            const double x = (double)point.x - view->point.x;
            const double y = (double)point.y - view->point.y;
            const exact_edge edge = {sqrt(x * x + y * y) / BLOB_STEPS_PER_PIXEL, (uint16_t)target, side};
            COOK_PUSH(tables->cook, tables->edges, edge);
            view->seen[target] = stamp;
        }
    }
}

// Sends on the part of a cone that leaves by the edge from `start` to `end`.
static void pass_edge(viewer *view, const cone *whole, blob_path_point start, blob_path_point end, uint32_t beyond)
{
    const blob_path_point origin = view->point;
    const bool holds_start = is_between_rays(origin, whole->first, whole->last, start);
    const bool holds_end = is_between_rays(origin, whole->first, whole->last, end);
    const cone part = {holds_start ? start : whole->first, holds_end ? end : whole->last, beyond};
    if ((holds_start || is_between_rays(origin, start, end, part.first)) &&
        (holds_end || is_between_rays(origin, start, end, part.last)) &&
        exact_cross(origin, part.first, part.last) > 0) {
        COOK_PUSH(view->tables->cook, view->pending, part);
    }
}

static void look_into_cell(viewer *view, const cone *sight)
{
    exact_tables *tables = view->tables;
    const uint64_t first = cook_exact_point(tables, sight->first);
    const uint64_t last = cook_exact_point(tables, sight->last);
    const uint64_t bounds = ((uint64_t)view->side << BLOB_SIGHT_POINT_BITS | last) << BLOB_SIGHT_POINT_BITS | first;
    COOK_PUSH(tables->cook, tables->sights, (cook_keyed){bounds << BLOB_SIGHT_POINT_BITS | view->corner, sight->cell});

    const blob_cell2 *cell = &level_cells2(tables->level)[sight->cell];
    const uint32_t count = cell2_style(tables->level, sight->cell)->vertex_count;
    for (uint32_t edge = 0; edge < count; edge++) {
        const blob_path_point start = exact_vertex(cell, edge);
        const blob_path_point end = exact_vertex(cell, edge + 1);
        const uint32_t mark = tables->cell_corners[sight->cell * BLOB_CELL2_EDGES + edge];
        if (mark != 0 && mark - 1 != view->corner && is_between_rays(view->point, sight->first, sight->last, start)) {
            add_edge(view, mark - 1);
        }
        if (exact_cross(view->point, start, end) > 0 && exact_is_portal(tables, sight->cell, edge)) {
            pass_edge(view, sight, start, end, blob_exit2_cell(cell->exits[edge]));
        }
    }
    tables->entries_left--;
    tables->tests_left -= count;
}

static void look_from_side(viewer *view)
{
    exact_tables *tables = view->tables;
    cone whole = side_cone(tables, view->corner, view->side);
    for (corner2 place = tables->corners.items[view->corner].start;;) {
        whole.cell = place.cell;
        COOK_PUSH(tables->cook, view->pending, whole);
        if (!exact_is_portal(tables, place.cell, cubbyi_corner_edge2(tables->level, place, true))) {
            break;
        }
        place = cubbyi_turn_corner2(tables->level, place, true);
    }
    while (view->pending.count > 0) {
        const cone next = view->pending.items[--view->pending.count];
        look_into_cell(view, &next);
    }
}

static void look_from_corner(viewer *view)
{
    exact_tables *tables = view->tables;
    uint32_t *bounds = tables->corners.items[view->corner].edge_bounds;
    view->point = tables->points.items[view->corner];
    bounds[0] = (uint32_t)tables->edges.count;
    for (view->side = 0; view->side < 2; view->side++) {
        look_from_side(view);
        bounds[view->side + 1] = (uint32_t)tables->edges.count;
    }
}

// The corners are taken in rounds that each cover the whole level, so the first shows what the rest will cost.
void cook_find_exact_sights(exact_tables *tables)
{
    const size_t count = tables->corners.count;
    const int64_t budget = tables->entries_left;
    viewer view = {.tables = tables, .seen = COOK_NEW(tables->cook, uint32_t, count)};
    for (uint32_t round = 0; round < SIGHT_ROUNDS; round++) {
        cook_progress(tables->cook, "path tables", 0.3 * round / SIGHT_ROUNDS);
        for (view.corner = round; view.corner < count && exact_is_within_budget(tables); view.corner += SIGHT_ROUNDS) {
            look_from_corner(&view);
        }
        const int64_t foreseen = (budget - tables->entries_left) * SIGHT_ROUNDS / (round + 1);
        if (count >= (size_t)SIGHT_ROUNDS * SIGHT_LEAST_SAMPLE && foreseen > budget + budget / 4) {
            tables->entries_left = -1;
        }
    }
    cook_free(tables->cook, view.seen);
    cook_free(tables->cook, view.pending.items);
}
