// Asking the exact planner, whose tables know nothing of closed gates or costs, and deciding whether its answer stands.
#include "runtime/path/plane.h"

#include "runtime/path/table/exact.h"

static bool dispatch_segments_touch(cubby_vec2 a, cubby_vec2 b, cubby_vec2 c, cubby_vec2 d)
{
    if (plane_side(a, b, c) * plane_side(a, b, d) > 0 || plane_side(c, d, a) * plane_side(c, d, b) > 0) {
        return false;
    }
    // If they are on one line, only their boxes can tell.
    return path_most(a.x, b.x) >= path_least(c.x, d.x) && path_most(c.x, d.x) >= path_least(a.x, b.x) &&
           path_most(a.y, b.y) >= path_least(c.y, d.y) && path_most(c.y, d.y) >= path_least(a.y, b.y);
}

// Floods the open cells of cost 1 that a leg touches. Returns the last that holds its end, or CUBBY_NONE. A ray would
// not do: two legs can each be clear, and yet slip past the end of a gate at the corner between them.
static uint32_t dispatch_follow_leg(path_search *search, uint32_t cell, cubby_vec2 from, cubby_vec2 to)
{
    const blob_cell2 *cells = level_cells2(search->level);
    search->flood_count = 0;
    path_flood_to(search, cell);
    for (uint32_t i = 0; i < search->flood_count; i++) {
        const uint32_t here = search->flood_cells[i];
        for (uint32_t edge = 0; edge < BLOB_CELL2_EDGES && cells[here].exits[edge] != BLOB_NONE; edge++) {
            const uint32_t next = blob_exit2_cell(cells[here].exits[edge]);
            if (dispatch_segments_touch(from, to, cell2_vertex(&cells[here], edge),
                                        cell2_vertex(&cells[here], edge + 1)) &&
                plane_classify(search, here, edge) == PLANE_OPEN && plane_cell_cost(search, next) == 1) {
                path_flood_to(search, next);
            }
        }
    }
    for (uint32_t i = search->flood_count; i > 0; i--) {
        if (cubbyi_cell2_holds(&cells[search->flood_cells[i - 1]], to)) {
            return search->flood_cells[i - 1];
        }
    }
    return CUBBY_NONE;
}

static bool dispatch_is_unhindered(path_search *search, const cubby_trip2 *trip, const exact_path *path)
{
    if (level_gates_count(search->level) == 0 && search->agent->costly == 0) {
        return true;
    }
    uint32_t cell = plane_cell_cost(search, trip->from_cell) == 1 ? trip->from_cell : CUBBY_NONE;
    for (uint32_t i = 0; i + 1 < path->point_count && cell != CUBBY_NONE; i++) {
        cell = dispatch_follow_leg(search, cell, path->points[i], path->points[i + 1]);
    }
    return cell != CUBBY_NONE && path_is_flooded(search, trip->to_cell);
}

bool cubbyi_try_exact_planner(path_search *search, const cubby_trip2 *trip, path_output *output)
{
    const path_agent *agent = search->agent;
    if (search->exact_scratch == NULL || agent->radius > 0 || !agent->has_default_mask ||
        (agent->flags & CUBBY_PATH_GENERAL) != 0) {
        return false;
    }
    const exact_path path = cubbyi_find_exact_path(search->level, search->exact_scratch, trip);
    if (path.outcome != EXACT_FOUND) {
        return path.outcome == EXACT_NO_PATH;
    }
    if (!dispatch_is_unhindered(search, trip, &path)) {
        return false;
    }
    for (uint32_t i = 0; i < path.point_count; i++) {
        cubbyi_put_point(search->level, output, plane_widen(path.points[i]), CUBBY_NONE, 1);
    }
    output->cell = trip->to_cell;
    return true;
}
