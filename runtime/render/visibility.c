// Portal culling with screen rectangles (Luebke and Georges). Each cell has a window: the rectangle of the screen
// through which it may be seen. A portal narrows its cell's window and passes it on. A cell that is seen by several
// ways keeps the rectangle around them all, and is visited again only when that grows. Windows lie on a coarse grid, so
// they can grow only so often, and the work never explodes with the number of ways.
#include "runtime/space3d/cell3.h"

#include "cubby/render.h"

enum {
    WINDOW_STEPS = 255,
    WINDOW_MOST_CORNERS = 16, // a triangle cut by four planes has 7, unless rounding leaves it not quite convex
};

// Along each axis of the screen, in steps. It is empty if `high[0]` is 0.
typedef struct screen_window {
    uint8_t low[2];
    uint8_t high[2];
} screen_window;

typedef struct viewed_cell {
    screen_window window;
    uint32_t next_queued;
    uint32_t next_listed;
    bool is_queued;
    bool is_listed;
} viewed_cell;

// Followed by a viewed_cell for each cell, all zero between queries.
struct cubby_viewer {
    uint32_t capacity;
};

typedef struct portal_flood {
    const cubby_level *level;
    query_filter filter;
    triple eye;
    triple axes[3]; // across and up, scaled so that the screen runs from -1 to 1 at a depth of 1; and forward
    double range;
    viewed_cell *cells;
    uint32_t last_queued;
    uint32_t last_listed;
} portal_flood;

size_t cubby_viewer_size(const cubby_level *level)
{
    return sizeof(cubby_viewer) + (size_t)level_cells3_count(level) * sizeof(viewed_cell);
}

cubby_viewer *cubby_viewer_init(const cubby_level *level, void *memory, size_t size)
{
    if (memory == NULL || size < cubby_viewer_size(level) || (uintptr_t)memory % sizeof(uint32_t) != 0) {
        return NULL;
    }
    cubby_viewer *viewer = (cubby_viewer *)memset(memory, 0, cubby_viewer_size(level));
    viewer->capacity = level_cells3_count(level);
    return viewer;
}

// Returns whether the window grew.
static bool widen_window(screen_window *window, screen_window other)
{
    const screen_window before = *window;
    for (int axis = 0; axis < 2 && other.high[0] != 0; axis++) {
        const bool is_lower = before.high[0] == 0 || other.low[axis] < before.low[axis];
        window->low[axis] = is_lower ? other.low[axis] : before.low[axis];
        window->high[axis] = other.high[axis] > before.high[axis] ? other.high[axis] : before.high[axis];
    }
    return memcmp(window, &before, sizeof before) != 0;
}

static double window_slope(uint8_t step)
{
    return step * (2.0 / WINDOW_STEPS) - 1;
}

// Keeps the part of a polygon where dot(normal, point) >= -slack (Sutherland and Hodgman).
static uint32_t clip_to_view(const triple *corners, uint32_t count, triple normal, double slack, triple *kept)
{
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= WINDOW_MOST_CORNERS; i++) {
        const triple next = corners[i + 1 < count ? i + 1 : 0];
        const double height = triple_dot(normal, corners[i]) + slack;
        const double next_height = triple_dot(normal, next) + slack;
        if (height >= 0) {
            kept[kept_count++] = corners[i];
        }
        if ((height >= 0) != (next_height >= 0)) {
            kept[kept_count++] = triple_between(corners[i], next, height / (height - next_height));
        }
    }
    return kept_count;
}

// The steps that cover the slopes from `low` to `high`, at least one and within `outer`.
static void cover_slopes(double low, double high, screen_window outer, int axis, screen_window *window)
{
    const double first = larger_double((low + 1) * (WINDOW_STEPS / 2.0), outer.low[axis]);
    window->low[axis] = (uint8_t)smaller_double(first, outer.high[axis] - 1);
    const double last = larger_double((high + 1) * (WINDOW_STEPS / 2.0), window->low[axis]);
    window->high[axis] = (uint8_t)smaller_double(last + 1, outer.high[axis]);
}

// The part of `outer` that a triangle covers, were it larger by `tolerance` all round. Its corners are relative to the
// eye.
static screen_window project_triangle(const portal_flood *flood, const triple corners[3], double tolerance,
                                      screen_window outer)
{
    triple polygons[2][WINDOW_MOST_CORNERS];
    for (int i = 0; i < 3; i++) {
        polygons[0][i] = (triple){triple_dot(corners[i], flood->axes[0]), triple_dot(corners[i], flood->axes[1]),
                                  triple_dot(corners[i], flood->axes[2])};
    }
    const double slacks[2] = {tolerance * (1 + triple_length(flood->axes[0])),
                              tolerance * (1 + triple_length(flood->axes[1]))};
    uint32_t count = 3;
    for (int axis = 0; axis < 2; axis++) {
        const triple low = {1.0 - axis, (double)axis, -window_slope(outer.low[axis])};
        const triple high = {axis - 1.0, (double)-axis, window_slope(outer.high[axis])};
        count = clip_to_view(polygons[0], count, low, slacks[axis], polygons[1]);
        count = clip_to_view(polygons[1], count, high, slacks[axis], polygons[0]);
    }
    screen_window window = {{0, 0}, {0, 0}};
    double nearest = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const triple point = polygons[0][i];
        screen_window covered = outer; // as a corner at the eye itself does
        for (int axis = 0; axis < 2 && point.z > 2 * tolerance; axis++) {
            const double across = axis == 0 ? point.x : point.y;
            cover_slopes((across - 2 * slacks[axis]) / point.z, (across + 2 * slacks[axis]) / point.z, outer, axis,
                         &covered);
        }
        widen_window(&window, covered);
        nearest = smaller_double(nearest, point.z);
    }
    return nearest - tolerance <= flood->range ? window : (screen_window){{0, 0}, {0, 0}};
}

static screen_window window_beyond(const portal_flood *flood, const blob_cell3 *cell, const blob_side3 *side,
                                   screen_window outer)
{
    const bool is_opaque = cubbyi_find_side_blocker3(flood->level, side, &flood->filter).blocks;
    if (!is_opaque && (cell->flags & BLOB_CELL3_FLAT) != 0) {
        return outer;
    }
    const double tolerance = 2 * blob_cell3_tolerance(cell);
    screen_window window = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < side->triangles.count; i++) {
        triangle3_view view;
        cubbyi_view_triangle3(flood->level, side->triangles.first + i, flood->eye, &view);
        // An eye on a portal may as well be beyond it, whatever stands there.
        if (fabs(view.height) <= tolerance && cubbyi_triangle3_distance(&view, 2 * tolerance) <= tolerance) {
            return outer;
        }
        if (!is_opaque && view.height >= -tolerance) {
            widen_window(&window, project_triangle(flood, view.corners, tolerance, outer));
        }
    }
    return window;
}

static void show_cell(portal_flood *flood, uint32_t index, screen_window window)
{
    viewed_cell *cell = &flood->cells[index];
    if (!widen_window(&cell->window, window) || cell->is_queued) {
        return;
    }
    cell->is_queued = true;
    cell->next_queued = CUBBY_NONE;
    flood->cells[flood->last_queued].next_queued = index;
    flood->last_queued = index;
    if (!cell->is_listed) {
        cell->is_listed = true;
        cell->next_listed = CUBBY_NONE;
        flood->cells[flood->last_listed].next_listed = index;
        flood->last_listed = index;
    }
}

static void flood_from_eye(portal_flood *flood, uint32_t start)
{
    for (uint32_t index = start; index != CUBBY_NONE; index = flood->cells[index].next_listed) {
        flood->cells[index].window = (screen_window){{0, 0}, {0, 0}};
    }
    flood->cells[start].window = (screen_window){{0, 0}, {WINDOW_STEPS, WINDOW_STEPS}};
    flood->cells[start].next_queued = CUBBY_NONE;
    flood->last_queued = start;
    for (uint32_t index = start; index != CUBBY_NONE; index = flood->cells[index].next_queued) {
        const blob_cell3 cell = level_cells3_at(flood->level, index);
        for (uint32_t i = 0; i < cell.sides.count; i++) {
            const blob_side3 side = level_sides3_at(flood->level, cell.sides.first + i);
            if (side.kind == BLOB_SIDE_PORTAL) {
                show_cell(flood, side.neighbour, window_beyond(flood, &cell, &side, flood->cells[index].window));
            }
        }
        flood->cells[index].is_queued = false;
    }
}

// Returns false if `up` is along `forward`.
static bool aim_view(portal_flood *flood, triple forward, triple up, cubby_vec2 spread)
{
    flood->axes[2] = triple_unit(forward);
    const triple across = triple_unit(triple_cross(forward, up));
    flood->axes[0] = triple_divide(across, spread.x > 0 ? spread.x : 1);
    flood->axes[1] = triple_divide(triple_cross(across, flood->axes[2]), spread.y > 0 ? spread.y : 1);
    return triple_largest(across) > 0;
}

// A camera that looks straight along the level's up does not say how its picture is turned, so every turn is covered.
static bool aim_camera(portal_flood *flood, const cubby_camera *camera)
{
    const triple forward = triple_from3(camera->forward);
    if (triple_largest(triple_from3(camera->up)) > 0) {
        return aim_view(flood, forward, triple_from3(camera->up), camera->spread);
    }
    const triple sides = {camera->spread.x > 0 ? camera->spread.x : 1, camera->spread.y > 0 ? camera->spread.y : 1, 0};
    const float diagonal = (float)smaller_double(triple_length(sides), FLT_MAX);
    const triple aside = fabs(forward.x) < triple_largest(forward) ? (triple){1, 0, 0} : (triple){0, 1, 0};
    return aim_view(flood, forward, triple_from_floats(level_level(flood->level)->up), camera->spread) ||
           aim_view(flood, forward, aside, (cubby_vec2){diagonal, diagonal});
}

static void flood_all_round(portal_flood *flood, uint32_t start)
{
    static const triple axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int face = 0; face < 6; face++) {
        aim_view(flood, triple_scale(axes[face / 2], face % 2 == 0 ? 1 : -1), axes[(face / 2 + 1) % 3],
                 (cubby_vec2){1, 1});
        flood_from_eye(flood, start);
    }
}

static cubby_status check_camera(const cubby_level *level, const cubby_camera *camera, const cubby_viewer *viewer)
{
    const cubby_vec3 sizes = {camera->spread.x, camera->spread.y, camera->range > FLT_MAX ? 0 : camera->range};
    if (level_admits(level, 3) != CUBBY_OK) {
        return level_admits(level, 3);
    }
    if (!point3_is_finite(camera->position) || !point3_is_finite(camera->forward) || !point3_is_finite(camera->up) ||
        !point3_is_finite(sizes) || sizes.x < 0 || sizes.y < 0 || sizes.z < 0) {
        return CUBBY_ERROR_ARGUMENT;
    }
    return viewer == NULL || viewer->capacity < level_cells3_count(level) ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
}

cubby_visible_cells cubby_find_visible_cells(const cubby_level *level, const cubby_camera *camera,
                                             const cubby_filter *filter, cubby_viewer *viewer, uint32_t *cells,
                                             size_t capacity)
{
    cubby_visible_cells result = {.cell = CUBBY_NONE, .status = (uint8_t)check_camera(level, camera, viewer)};
    if (result.status != CUBBY_OK) {
        return result;
    }
    portal_flood flood = {.level = level,
                          .filter = resolve_filter(level, filter),
                          .eye = triple_from3(camera->position),
                          .range = camera->range > 0 && camera->range <= FLT_MAX ? camera->range : DBL_MAX,
                          .cells = (viewed_cell *)(void *)(viewer + 1)};
    const triple forward = triple_from3(camera->forward);
    if (triple_largest(forward) > 0 && !aim_camera(&flood, camera)) {
        result.status = CUBBY_ERROR_ARGUMENT;
        return result;
    }
    result.cell = cubbyi_locate3(level, camera->position, camera->cell, &flood.filter, forward);
    if (result.cell == CUBBY_NONE) {
        result.cell_count = level_cells3_count(level);
        for (uint32_t index = 0; index < result.cell_count && index < capacity; index++) {
            cells[index] = index;
        }
        result.status = result.cell_count > capacity ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
        return result;
    }
    flood.cells[result.cell].is_listed = true;
    flood.cells[result.cell].next_listed = CUBBY_NONE;
    flood.last_listed = result.cell;
    (triple_largest(forward) > 0 ? flood_from_eye : flood_all_round)(&flood, result.cell);
    for (uint32_t index = result.cell; index != CUBBY_NONE; result.cell_count++) {
        if (result.cell_count < capacity) {
            cells[result.cell_count] = index;
        }
        viewed_cell *cell = &flood.cells[index];
        index = cell->next_listed;
        memset(cell, 0, sizeof *cell);
    }
    result.status = result.cell_count > capacity ? CUBBY_ERROR_BUFFER_FULL : CUBBY_OK;
    return result;
}
