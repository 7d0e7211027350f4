// Draws a flyer's chart: the windows on each portal, and which of a cell's windows lead to each other.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

#include <string.h>

enum {
    WINDOWS_MOST_PER_POLYGON = 12,
    WINDOWS_MOST_PENDING = 48,
    WINDOWS_MOST_TRIES = 192,
    WINDOWS_TRIM_STEPS = 10,
    WINDOWS_MOST_REMEMBERED = 1024, // exits of one cell
    WINDOWS_UNITS_PER_EXIT = sizeof(air_exit) / 8,
};

typedef enum air_crossing {
    AIR_CROSSING_UNKNOWN,
    AIR_CROSSING_OPEN,
    AIR_CROSSING_SHUT,
} air_crossing;

// A triangle that comes within the margin of the polygon that is being looked at.
typedef struct window_wall {
    wall_face face;
    double distance; // from the latest seed; DBL_MAX once it has been dealt with
} window_wall;

// The parts of a flat polygon that are still to be searched for room, and the walls near it.
typedef struct window_hunt {
    space_query *query;
    half_space plane;
    convex_polygon *pending;
    window_wall *walls;
    uint32_t pending_count;
    uint32_t wall_count;
    uint32_t wall_capacity;
    uint32_t tries;
    double margin;
    double sure_margin;
} window_hunt;

static void windows_note_wall(void *state, const flood_face *face, convex_polygon *part)
{
    window_hunt *hunt = (window_hunt *)state;
    (void)part;
    if (hunt->wall_count == hunt->wall_capacity) {
        hunt->query->is_full = true;
    } else {
        hunt->walls[hunt->wall_count++].face = face->geometry;
    }
}

static void windows_begin_hunt(window_hunt *hunt, space_query *query, const convex_polygon *polygon, uint32_t cell)
{
    const triple normal = triple_unit(cubbyi_polygon_normal(polygon));
    const size_t wall_bytes = (query->polygon_capacity - WINDOWS_MOST_PENDING) * sizeof(convex_polygon);
    space_region region;
    region.center = cubbyi_polygon_middle(polygon);
    *hunt = (window_hunt){query,
                          half_space_through(normal, region.center),
                          query->polygons,
                          (window_wall *)(void *)(query->polygons + WINDOWS_MOST_PENDING),
                          1,
                          0,
                          (uint32_t)(wall_bytes / sizeof(window_wall)),
                          0,
                          air_margin(query),
                          AIR_SURE_MARGIN * query->agent->radius + 1.5 * query->nudge};
    hunt->pending[0] = *polygon;
    region.sides[0] = (half_space){normal, hunt->plane.offset - hunt->sure_margin};
    region.sides[1] = (half_space){triple_scale(normal, -1), -hunt->plane.offset - hunt->sure_margin};
    region.side_count = 2 + polygon->count;
    region.radius = 0;
    region.cell = cell;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const triple along = triple_subtract(polygon->corners[corner_after(i, polygon->count)], polygon->corners[i]);
        region.sides[2 + i] = half_space_through(triple_unit(triple_cross(normal, along)), polygon->corners[i]);
        region.sides[2 + i].offset -= hunt->sure_margin;
        region.radius =
            larger_double(region.radius, triple_distance(region.center, polygon->corners[i]) + hunt->sure_margin);
    }
    cubbyi_survey_region(query, &region, windows_note_wall, hunt);
}

static bool windows_is_near(const window_wall *wall, triple point, double distance)
{
    return separation_from_plane(&wall->face, distance, point).gap < 0 &&
           cubbyi_ball_from_triangle(&wall->face, distance, &point).gap < 0;
}

static bool windows_has_room(const window_hunt *hunt, triple point)
{
    for (uint32_t i = 0; i < hunt->wall_count; i++) {
        if (windows_is_near(&hunt->walls[i], point, hunt->margin)) {
            return false;
        }
    }
    return true;
}

// The last point on the way from `inside` to `outside` that is too near a wall.
static triple windows_find_limit(const window_hunt *hunt, const window_wall *wall, triple inside, triple outside)
{
    const double precision = (hunt->sure_margin - hunt->margin) / 2;
    for (int i = 0; i < 3 * WINDOWS_TRIM_STEPS && triple_largest(triple_subtract(inside, outside)) > precision; i++) {
        const triple middle = triple_between(inside, outside, 0.5);
        *(windows_is_near(wall, middle, hunt->sure_margin) ? &inside : &outside) = middle;
    }
    return inside;
}

// The points that are too near one triangle form a convex set, so the chord of any run of such corners cuts off nothing
// else. Returns whether anything is left.
static bool windows_trim(const window_hunt *hunt, const window_wall *wall, convex_polygon *polygon)
{
    uint32_t covered = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        covered |= (uint32_t)windows_is_near(wall, polygon->corners[i], hunt->sure_margin) << i;
    }
    if (covered == 0 || covered == (1U << polygon->count) - 1) {
        return covered == 0;
    }
    uint32_t before = 0;
    while ((covered >> before & 1U) != 0 || (covered >> corner_after(before, polygon->count) & 1U) == 0) {
        before++;
    }
    const uint32_t first = corner_after(before, polygon->count);
    uint32_t last = first;
    while ((covered >> corner_after(last, polygon->count) & 1U) != 0) {
        last = corner_after(last, polygon->count);
    }
    const triple *corners = polygon->corners;
    const triple from = windows_find_limit(hunt, wall, corners[first], corners[before]);
    const triple to = windows_find_limit(hunt, wall, corners[last], corners[corner_after(last, polygon->count)]);
    const half_space rest = half_space_through(triple_cross(hunt->plane.normal, triple_subtract(to, from)), from);
    return cubbyi_clip_polygon(polygon, &rest) && cubbyi_tidy_polygon(polygon, hunt->query->agent->slop);
}

// Branch and bound. Takes the next pending polygon that has room somewhere, and gives a point that has it.
static bool windows_find_seed(window_hunt *hunt, convex_polygon *polygon, triple *seed)
{
    if (hunt->pending_count == 0) {
        return false;
    }
    const uint32_t below = --hunt->pending_count;
    *polygon = hunt->pending[below];
    *seed = cubbyi_polygon_middle(polygon);
    if (hunt->tries++ == 0 && windows_has_room(hunt, *seed)) {
        return true;
    }
    for (hunt->pending_count++; hunt->pending_count > below && hunt->tries++ < WINDOWS_MOST_TRIES;) {
        convex_polygon *part = &hunt->pending[hunt->pending_count - 1];
        bool is_left = true;
        for (uint32_t i = 0; is_left && i < hunt->wall_count; i++) {
            is_left = windows_trim(hunt, &hunt->walls[i], part);
        }
        *seed = is_left ? cubbyi_polygon_middle(part) : *seed;
        if (is_left && windows_has_room(hunt, *seed)) {
            hunt->pending_count = below;
            return true;
        }
        if (is_left && hunt->pending_count < WINDOWS_MOST_PENDING) {
            cubbyi_halve_polygon(part, &hunt->pending[hunt->pending_count++]);
        } else {
            hunt->pending_count--;
        }
    }
    hunt->pending_count = below;
    return false;
}

bool cubbyi_find_room(space_query *query, const convex_polygon *polygon, uint32_t cell, triple *point)
{
    window_hunt hunt;
    convex_polygon unused;
    windows_begin_hunt(&hunt, query, polygon, cell);
    return windows_find_seed(&hunt, &unused, point);
}

// How far the points of the plane that are within the margin of a wall reach in one of its directions.
static double windows_wall_reach(const window_hunt *hunt, const convex_polygon *wall, triple direction)
{
    double reach = -DBL_MAX;
    for (uint32_t i = 0; i < wall->count; i++) {
        const triple from = wall->corners[i];
        const triple along = triple_subtract(wall->corners[corner_after(i, wall->count)], from);
        const double height = half_space_depth(&hunt->plane, from);
        const double climb = triple_dot(hunt->plane.normal, along);
        const double advance = triple_dot(direction, along);
        const double best_height = hunt->margin * advance / (sqrt(advance * advance + climb * climb) + DBL_MIN);
        const double fraction =
            climb == 0 ? 0 : path_clamp(((climb > 0 ? best_height : -best_height) - height) / climb, 0, 1);
        const double there = height + climb * fraction;
        reach = larger_double(reach, triple_dot(direction, from) + advance * fraction +
                                         sqrt(larger_double(hunt->margin * hunt->margin - there * there, 0)));
    }
    return reach;
}

typedef struct window_cut {
    half_space kept;
    double area;
    bool is_needed;
} window_cut;

// Takes the line that has a wall behind it in some direction, if it keeps the seed and more area than the best so far.
static void windows_try_cut(const window_hunt *hunt, const convex_polygon *wall, const convex_polygon *window,
                            triple seed, triple direction, window_cut *best)
{
    direction = triple_unit(triple_across(direction, hunt->plane.normal));
    const half_space kept = {direction, windows_wall_reach(hunt, wall, direction)};
    if (!best->is_needed || triple_dot(direction, direction) == 0 ||
        half_space_depth(&kept, seed) < -hunt->query->agent->slop) {
        return;
    }
    double depths[2];
    cubbyi_polygon_depths(window, &kept, depths);
    best->is_needed = depths[0] < -hunt->query->agent->slop;
    convex_polygon rest = *window;
    const double area = cubbyi_clip_polygon(&rest, &kept) ? triple_length(cubbyi_polygon_normal(&rest)) : 0;
    // A new corner must pay its way.
    if (area > 1.01 * best->area) {
        best->kept = kept;
        best->area = area;
    }
}

static void windows_cut_at_wall(window_hunt *hunt, const window_wall *wall, triple seed, convex_polygon *window)
{
    convex_polygon near_part = {3, {wall->face.corners[0], wall->face.corners[1], wall->face.corners[2]}};
    const half_space over = {hunt->plane.normal, hunt->plane.offset - hunt->margin};
    const half_space under = {triple_scale(hunt->plane.normal, -1), -hunt->plane.offset - hunt->margin};
    if (!cubbyi_clip_polygon(&near_part, &over) || !cubbyi_clip_polygon(&near_part, &under)) {
        return;
    }
    window_cut best = {{{0, 0, 0}, 1}, -1, true};
    for (uint32_t i = 0; i < window->count; i++) {
        const triple along = triple_subtract(window->corners[corner_after(i, window->count)], window->corners[i]);
        windows_try_cut(hunt, &near_part, window, seed, triple_cross(hunt->plane.normal, along), &best);
    }
    windows_try_cut(hunt, &near_part, window, seed, cubbyi_ball_from_triangle(&wall->face, 0, &seed).normal, &best);
    for (uint32_t i = 0; i < near_part.count; i++) {
        const triple from = near_part.corners[i];
        const triple to = near_part.corners[corner_after(i, near_part.count)];
        const triple nearest = triple_between(from, to, nearest_fraction(from, to, seed));
        windows_try_cut(hunt, &near_part, window, seed, triple_subtract(seed, nearest), &best);
    }
    if (!best.is_needed) {
        return;
    }
    // What the line cuts off may have room elsewhere, beyond the wall's end.
    convex_polygon lost = *window;
    const half_space opposite = half_space_opposite(&best.kept);
    if (hunt->pending_count < WINDOWS_MOST_PENDING / 2 && cubbyi_clip_polygon(&lost, &opposite) &&
        cubbyi_tidy_polygon(&lost, hunt->query->nudge) && windows_trim(hunt, wall, &lost)) {
        hunt->pending[hunt->pending_count++] = lost;
    }
    if (cubbyi_clip_polygon(window, &best.kept)) {
        cubbyi_tidy_polygon(window, hunt->query->agent->slop);
    }
}

// Cuts a polygon down to a convex part round the seed that is clear of every wall, nearest first.
static void windows_grow(window_hunt *hunt, triple seed, convex_polygon *window)
{
    for (uint32_t i = 0; i < hunt->wall_count; i++) {
        hunt->walls[i].distance = cubbyi_ball_from_triangle(&hunt->walls[i].face, 0, &seed).gap;
    }
    for (uint32_t done = 0; done < hunt->wall_count && window->count >= 3; done++) {
        window_wall *nearest = &hunt->walls[0];
        for (uint32_t i = 1; i < hunt->wall_count; i++) {
            nearest = hunt->walls[i].distance < nearest->distance ? &hunt->walls[i] : nearest;
        }
        nearest->distance = DBL_MAX;
        windows_cut_at_wall(hunt, nearest, seed, window);
    }
}

static const air_window *windows_store(window_hunt *hunt, const convex_polygon *polygon, const uint32_t cells[2])
{
    const uint32_t offset = cubbyi_take_from_pool(hunt->query, sizeof(air_window) + polygon->count * sizeof(air_edge));
    if (offset == 0) {
        return NULL;
    }
    air_window *window = (air_window *)pool_item(hunt->query, offset);
    air_edge *edges = (air_edge *)(void *)(window + 1);
    const triple anchor = cubbyi_polygon_middle(polygon);
    const cubby_vec3 normal = triple_to3(hunt->plane.normal);
    *window = (air_window){normal,
                           (float)triple_dot(triple_from3(normal), anchor),
                           triple_to3(anchor),
                           polygon->count,
                           {cells[0], cells[1]},
                           {0, 0}};
    for (uint32_t i = 0; i < polygon->count; i++) {
        const triple edge = triple_subtract(polygon->corners[corner_after(i, polygon->count)], polygon->corners[i]);
        const triple along = triple_unit(edge);
        edges[i] = (air_edge){triple_to3(polygon->corners[i]), triple_to3(along),
                              triple_to3(triple_cross(hunt->plane.normal, along)), (float)triple_length(edge)};
    }
    return window;
}

// Whether a seed is only a scrap of room at the edge of a window that there is already.
static bool windows_is_scrap(window_hunt *hunt, const air_window *const *windows, uint32_t count, triple seed)
{
    for (uint32_t i = 0; i < count; i++) {
        const triple nearest = cubbyi_aim_through_window(windows[i], seed, seed);
        if (triple_distance(nearest, seed) < hunt->margin / 2 + 2 * hunt->query->nudge &&
            cubbyi_can_fly_straight(hunt->query, air_place(hunt->query, nearest, windows[i]->cells[0]),
                                    air_place(hunt->query, seed, windows[i]->cells[0]))) {
            return true;
        }
    }
    return false;
}

static uint32_t windows_draw_polygon(space_query *query, const convex_polygon *portal, const uint32_t cells[2])
{
    const air_window *windows[WINDOWS_MOST_PER_POLYGON];
    uint32_t count = 0;
    window_hunt hunt;
    windows_begin_hunt(&hunt, query, portal, cells[0]);
    while (hunt.pending_count > 0 && count < WINDOWS_MOST_PER_POLYGON && !query->is_full) {
        convex_polygon window;
        triple seed;
        if (!windows_find_seed(&hunt, &window, &seed) || windows_is_scrap(&hunt, windows, count, seed)) {
            continue;
        }
        windows_grow(&hunt, seed, &window);
        if (window.count >= 3) {
            windows[count] = windows_store(&hunt, &window, cells);
            count += windows[count] != NULL;
        }
    }
    return count;
}

static bool windows_side_is_open(const space_query *query, const blob_side3 *side)
{
    return side->kind == BLOB_SIDE_PORTAL &&
           !cubbyi_find_side_blocker3(query->level, side, &query->agent->filter).blocks;
}

// A portal's windows belong to the lower of its two cells.
static const chart_stage *windows_of_cell(space_query *query, uint32_t cell)
{
    const cubby_level *level = query->level;
    chart_stage *stage = &query->chart[cell].parts;
    if (stage->first == 0) {
        const chart_drawing outer = begin_drawing(query);
        const blob_range sides = level_cells3(level)[cell].sides;
        const bool is_free = !contents_block(level, level_cells3(level)[cell].contents, &query->agent->filter);
        *stage = (chart_stage){cubbyi_pool_end(query), 0, 0};
        cubbyi_note_gates(query, (cell_list){&cell, 1});
        for (uint32_t k = 0; is_free && k < sides.count; k++) {
            const blob_side3 side = level_sides3_at(level, sides.first + k);
            const uint32_t cells[2] = {cell, side.neighbour};
            blob_range triangles = side.triangles;
            while (triangles.count > 0 && side.neighbour > cell && windows_side_is_open(query, &side)) {
                convex_polygon portal;
                cubbyi_take_polygon(level, &triangles, query->agent->slop, &portal);
                stage->count += portal.count >= 3 ? windows_draw_polygon(query, &portal, cells) : 0;
            }
        }
        end_drawing(query, outer, stage);
    }
    query->seen_gates |= stage->gates;
    return stage;
}

static air_exit windows_make_exit(const air_window *window, uint32_t offset, uint32_t beyond)
{
    air_exit exit = {window->anchor, window->anchor, offset, beyond};
    for (uint32_t i = 0; i < window->edge_count; i++) {
        const cubby_vec3 corner = window_edges(window)[i].from;
        exit.low = (cubby_vec3){path_least(exit.low.x, corner.x), path_least(exit.low.y, corner.y),
                                path_least(exit.low.z, corner.z)};
        exit.high = (cubby_vec3){path_most(exit.high.x, corner.x), path_most(exit.high.y, corner.y),
                                 path_most(exit.high.z, corner.z)};
    }
    return exit;
}

// Adds an exit for each window of `owner` that `cell` has.
static void windows_add_exits(space_query *query, uint32_t cell, uint32_t owner, chart_stage *exits)
{
    const chart_stage *windows = &query->chart[owner].parts;
    uint32_t offset = windows->first;
    for (uint32_t i = 0; i < windows->count; i++) {
        const air_window *window = air_window_at(query, offset);
        const uint32_t exit =
            owner == cell || window->cells[1] == cell ? cubbyi_take_from_pool(query, sizeof(air_exit)) : 0;
        if (exit != 0) {
            *air_exit_at(query, exit) = windows_make_exit(window, offset, window->cells[owner == cell]);
            exits->count++;
        }
        offset += (uint32_t)((sizeof(air_window) + window->edge_count * sizeof(air_edge)) / 8);
    }
}

// The cell beyond a portal, or CUBBY_NONE.
static uint32_t windows_neighbour(const cubby_level *level, uint32_t side)
{
    const blob_side3 record = level_sides3_at(level, side);
    return record.kind == BLOB_SIDE_PORTAL ? record.neighbour : CUBBY_NONE;
}

static bool windows_has_exit_to(const space_query *query, const chart_stage *exits, uint32_t cell)
{
    for (uint32_t i = 0; i < exits->count; i++) {
        if (air_exit_at(query, exits->first)[i].cell == cell) {
            return true;
        }
    }
    return false;
}

static size_t windows_crossing_bytes(uint32_t exit_count)
{
    return exit_count <= WINDOWS_MOST_REMEMBERED ? ((size_t)exit_count * exit_count / 2 + 3) / 4 : 0;
}

const chart_stage *cubbyi_find_air_exits(space_query *query, uint32_t cell)
{
    chart_stage *stage = &query->chart[cell].exits;
    if (stage->first != 0) {
        return stage;
    }
    const blob_range sides = level_cells3(query->level)[cell].sides;
    const chart_drawing outer = begin_drawing(query);
    windows_of_cell(query, cell);
    for (uint32_t k = 0; k < sides.count; k++) {
        const uint32_t neighbour = windows_neighbour(query->level, sides.first + k);
        if (neighbour < cell) {
            windows_of_cell(query, neighbour);
        }
    }
    *stage = (chart_stage){cubbyi_pool_end(query), 0, 0};
    windows_add_exits(query, cell, cell, stage);
    for (uint32_t k = 0; k < sides.count; k++) {
        const uint32_t neighbour = windows_neighbour(query->level, sides.first + k);
        if (neighbour < cell && !windows_has_exit_to(query, stage, neighbour)) {
            windows_add_exits(query, cell, neighbour, stage);
        }
    }
    const uint32_t crossings = cubbyi_take_from_pool(query, windows_crossing_bytes(stage->count));
    stage->count = query->is_full ? 0 : stage->count;
    memset(pool_item(query, crossings), AIR_CROSSING_UNKNOWN, windows_crossing_bytes(stage->count));
    end_drawing(query, outer, stage);
    return stage;
}

uint32_t cubbyi_find_window_exit(space_query *query, uint32_t cell, const air_window *window)
{
    const chart_stage *stage = cubbyi_find_air_exits(query, cell);
    for (uint32_t i = 0; i < stage->count; i++) {
        if (air_window_at(query, air_exit_at(query, stage->first)[i].window) == window) {
            return i;
        }
    }
    return CUBBY_NONE;
}

static bool windows_try_crossing(space_query *query, uint32_t cell, uint32_t first, uint32_t second)
{
    chart_stage *stage = &query->chart[cell].exits;
    const air_exit *exits = air_exit_at(query, stage->first);
    const chart_drawing outer = begin_drawing(query);
    air_way way;
    way.count = 0;
    const bool is_open = cubbyi_fly_across_cell(
        query, cell, air_place(query, triple_from3(air_window_at(query, exits[first].window)->anchor), cell),
        air_place(query, triple_from3(air_window_at(query, exits[second].window)->anchor), cell), &way);
    end_drawing(query, outer, stage);
    return is_open;
}

bool cubbyi_can_cross_cell(space_query *query, uint32_t cell, uint32_t first, uint32_t second)
{
    const chart_stage *stage = &query->chart[cell].exits;
    const uint32_t low = first < second ? first : second;
    const uint32_t high = first < second ? second : first;
    if (low == high || high >= stage->count) {
        return high < stage->count;
    }
    if (stage->count > WINDOWS_MOST_REMEMBERED) {
        return windows_try_crossing(query, cell, low, high);
    }
    const uint32_t pair = high * (high - 1) / 2 + low;
    uint8_t *byte = (uint8_t *)pool_item(query, stage->first + stage->count * WINDOWS_UNITS_PER_EXIT) + pair / 4;
    const uint32_t shift = pair % 4 * 2;
    if ((*byte >> shift & 3) == AIR_CROSSING_UNKNOWN) {
        *byte |=
            (uint8_t)((windows_try_crossing(query, cell, low, high) ? AIR_CROSSING_OPEN : AIR_CROSSING_SHUT) << shift);
    }
    return (*byte >> shift & 3) == AIR_CROSSING_OPEN;
}
