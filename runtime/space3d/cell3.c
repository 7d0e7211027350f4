// Which cell holds a point.
#include "runtime/space3d/cell3.h"

#include "cubby/ray.h"
#include "runtime/core/vector/lanes.h"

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
double cubbyi_cell3_depth(const cubby_level *level, uint32_t cell, triple point)
{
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
            distance = cubbyi_triangle3_distance(&view, distance);
            if (line_meets_triangle3(&view, direction)) {
                windings[(view.height > 0) == (triple_dot(view.normal, direction) > 0)] += view.height > 0 ? 1 : -1;
            }
        }
        direction = (triple){direction.z, -direction.x, direction.y};
    }
    return windings[0] > 0 && windings[1] > 0 ? distance : -distance;
}

blob_range cubbyi_find_candidates3(const cubby_level *level, cubby_vec3 point, uint32_t *margins)
{
    const float position[3] = {point.x, point.y, point.z};
    blob_bucket3 bucket = {0, BLOB_NONE};
    for (int depth = 0; depth < BLOB_LOCATOR3_DEPTH && bucket.first < level_grids3_count(level); depth++) {
        const blob_grid3 *grid = &level_grids3(level)[bucket.first];
        uint32_t index = 0;
        *margins = 0;
        for (int axis = 2; axis >= 0; axis--) {
            const uint32_t place = blob_grid3_place(grid, axis, position[axis]);
            index = index * grid->size[axis] + place / BLOB_BUCKET3_PLACES;
            *margins |= blob_candidate3_margins(axis, place % BLOB_BUCKET3_PLACES, place % BLOB_BUCKET3_PLACES);
        }
        bucket = level_buckets3(level)[grid->first_bucket + index];
        if (bucket.count != BLOB_NONE) {
            return bucket;
        }
    }
    return (blob_range){0, 0};
}

typedef enum cell3_hold {
    CELL3_MISSES,
    CELL3_NEARLY_HOLDS, // the point is outside, but within the tolerance
    CELL3_TOUCHES,      // it is exactly on the surface
    CELL3_BARELY_HOLDS, // it is inside, but within the tolerance
    CELL3_HOLDS,
} cell3_hold;

#define LANES_SET LANES_BASELINE

uint32_t cubbyi_planes3_below(const blob_planes3 *planes, cubby_vec3 point, float height)
{
    const lanes x = lanes_multiply(lanes_load(planes->x), lanes_splat(point.x));
    const lanes y = lanes_multiply(lanes_load(planes->y), lanes_splat(point.y));
    const lanes z = lanes_multiply(lanes_load(planes->z), lanes_splat(point.z));
    const lanes heights = lanes_add(lanes_add(x, y), lanes_subtract(z, lanes_load(planes->offset)));
    return lanes_signs(lanes_less_or_equal(lanes_splat(height), heights)) ^ 0xFFU;
}

#undef LANES_SET

// The hull answers for all but the points near the surface.
static cell3_hold test_cell3(const cubby_level *level, uint32_t cell, cubby_vec3 point)
{
    const blob_hull3 *hulls = level_hulls3(level);
    const float tolerance = hulls[cell].tolerance;
    uint32_t doubts = hulls[cell].shape != BLOB_HULL_CONVEX;
    uint32_t next = cell;
    do {
        if (cubbyi_planes3_below(&hulls[next].planes, point, -2 * tolerance) != 0) {
            return CELL3_MISSES;
        }
        doubts |= cubbyi_planes3_below(&hulls[next].planes, point, 2 * tolerance);
        next = hulls[next].more;
    } while (next != 0);
    if (hulls[cell].folds != 0) {
        const uint32_t below = cubbyi_planes3_below(&hulls[hulls[cell].folds].planes, point, 2 * tolerance);
        doubts |= hull3_folds_crossed(below);
    }
    if (doubts == 0) {
        return CELL3_HOLDS;
    }
    const double depth = cubbyi_cell3_depth(level, cell, triple_from3(point)) / tolerance;
    return (cell3_hold)((depth >= -1) + (depth >= -CELL3_NOISE) + (depth > CELL3_NOISE) + (depth > 1));
}

static bool cell3_admits(const cubby_level *level, uint32_t cell, const query_filter *filter)
{
    return filter == NULL || !contents_block(level, level_cells3(level)[cell].contents, filter);
}

uint32_t cubbyi_locate3(const cubby_level *level, cubby_vec3 point, uint32_t hint, const query_filter *filter,
                        triple heading)
{
    if (hint < level_cells3_count(level) &&
        test_cell3(level, hint, point) > (cell3_admits(level, hint, filter) ? CELL3_MISSES : CELL3_BARELY_HOLDS)) {
        return hint;
    }
    uint32_t margins = 0;
    const blob_range candidates = cubbyi_find_candidates3(level, point, &margins);
    uint32_t best = CUBBY_NONE;
    int best_rank = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        const blob_candidate3 candidate = level_candidates3(level)[candidates.first + i];
        const uint32_t cell = candidate.cell;
        const cell3_hold hold =
            blob_candidate3_covers(candidate, margins) ? test_cell3(level, cell, point) : CELL3_MISSES;
        if (hold == CELL3_HOLDS) {
            return cell;
        }
        if (hold == CELL3_MISSES) {
            continue;
        }
        const double step = 64 * (double)level_hulls3(level)[cell].tolerance;
        const cubby_vec3 ahead = triple_to3(triple_step(triple_from3(point), cell3_direction(heading), step));
        const int rank =
            16 * cell3_admits(level, cell, filter) + 2 * (int)hold + (test_cell3(level, cell, ahead) >= CELL3_TOUCHES);
        if (rank > best_rank) {
            best_rank = rank;
            best = cell;
        }
    }
    return best;
}

query_blocker cubbyi_find_side_blocker3(const cubby_level *level, const blob_side3 *side, const query_filter *filter)
{
    if (side->kind != BLOB_SIDE_PORTAL) {
        return (query_blocker){.gate = CUBBY_NONE, .material = side->material, .blocks = side->kind == BLOB_SIDE_WALL};
    }
    const query_blocker blocker = cubbyi_find_blocker(level, side->contents, filter);
    return blocker.blocks ? blocker : cubbyi_find_blocker(level, level_cells3(level)[side->neighbour].contents, filter);
}

uint32_t cubby_locate3(const cubby_level *level, cubby_vec3 point, uint32_t cell)
{
    return point3_is_finite(point) ? cubbyi_locate3(level, point, cell, NULL, (triple){0, 0, 0}) : CUBBY_NONE;
}

cubby_point_info cubby_test_point3(const cubby_level *level, cubby_vec3 point, uint32_t cell,
                                   const cubby_filter *filter)
{
    cubby_point_info info = {.cell = CUBBY_NONE, .gate = CUBBY_NONE, .solid = true};
    const cubby_status status = level_admits(level, 3);
    if (status != CUBBY_OK || !point3_is_finite(point)) {
        info.status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
        return info;
    }
    const query_filter resolved = resolve_filter(level, filter);
    info.cell = cubbyi_locate3(level, point, cell, &resolved, (triple){0, 0, 0});
    if (info.cell == CUBBY_NONE) {
        info.outside = true;
        info.materials = (cubby_mask)1 << BLOB_MATERIAL_WALL;
        return info;
    }
    info.materials = level_contents(level)[level_cells3(level)[info.cell].contents].materials;
    info.solid = !cell3_admits(level, info.cell, &resolved);
    return info;
}
