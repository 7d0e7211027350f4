// Points against the true triangles of 3D cells, and what stops a query at a side.
#include "runtime/space3d/cell3.h"

void cubbyi_view_triangle3(const cubby_level *level, uint32_t triangle, triple point, triangle3_view *view)
{
    triple corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = triple_from_floats(level_vertices3(level)[level_triangles3(level)[triangle].vertices[i]].position);
        view->corners[i] = triple_subtract(corners[i], point);
    }
    view->normal =
        cell3_direction(triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0])));
    view->height = -triple_dot(view->normal, view->corners[0]);
}

double cubbyi_triangle3_distance(const triangle3_view *view, double limit)
{
    if (!(fabs(view->height) < limit)) {
        return limit;
    }
    bool is_over_face = true;
    double nearest = limit * limit;
    triple from = view->corners[2];
    for (int i = 0; i < 3; i++) {
        const triple edge = triple_subtract(view->corners[i], from);
        if (triple_dot(triple_cross(from, edge), view->normal) <= 0) {
            const double along = -triple_dot(from, edge) / triple_dot(edge, edge);
            const triple foot = triple_step(from, edge, along > 0 ? (along < 1 ? along : 1) : 0);
            nearest = triple_dot(foot, foot) < nearest ? triple_dot(foot, foot) : nearest;
            is_over_face = false;
        }
        from = view->corners[i];
    }
    return is_over_face ? fabs(view->height) : sqrt(nearest);
}

// Whether the line through the origin along `direction` passes through a triangle.
static bool line_meets_triangle3(const triangle3_view *view, triple direction)
{
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        turns += triple_dot(triple_cross(view->corners[i], view->corners[(i + 1) % 3]), direction) > 0;
    }
    return turns % 3 == 0;
}

// Counts how the surface winds about the point, looking both ways along a line that no level is aligned with. The two
// counts differ only if the line has slipped through a seam, and then another line is tried.
double cubbyi_cell3_depth(const cubby_level *level, uint32_t cell, triple point, triple *away)
{
    *away = (triple){0, 0, 0};
    const blob_range triangles = cell3_triangles(level, cell);
    double distance = 4 * (double)blob_cell3_tolerance(&level_cells3(level)[cell]);
    triple direction = {0.31830988618379067, 0.57721566490153286, 0.75198713428815143};
    int windings[2] = {0, 1};
    for (int attempt = 0; attempt < 3 && windings[0] != windings[1]; attempt++) {
        windings[0] = 0;
        windings[1] = 0;
        for (uint32_t i = 0; i < triangles.count; i++) {
            triangle3_view view;
            cubbyi_view_triangle3(level, triangles.first + i, point, &view);
            const double own_distance = cubbyi_triangle3_distance(&view, distance);
            if (own_distance < distance) {
                distance = own_distance;
                *away = view.normal;
            }
            if (line_meets_triangle3(&view, direction)) {
                windings[(view.height > 0) == (triple_dot(view.normal, direction) > 0)] += view.height > 0 ? 1 : -1;
            }
        }
        direction = (triple){direction.z, -direction.x, direction.y};
    }
    return windings[0] > 0 && windings[1] > 0 ? distance : -distance;
}

query_blocker cubbyi_find_side_blocker3(const cubby_level *level, const blob_side3 *side, const query_filter *filter)
{
    if (side->kind != BLOB_SIDE_PORTAL) {
        return (query_blocker){.gate = CUBBY_NONE, .material = side->material, .blocks = side->kind == BLOB_SIDE_WALL};
    }
    const query_blocker blocker = cubbyi_find_blocker(level, side->contents, filter);
    return blocker.blocks ? blocker : cubbyi_find_blocker(level, level_cells3(level)[side->neighbour].contents, filter);
}
