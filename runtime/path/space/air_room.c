// Finds where on a flat polygon a ball has room: the windows of a portal, or a place for a leg to bend.
#include "runtime/path/space/air.h"

#include <string.h>

enum {
    WINDOWS_MOST_PER_POLYGON = 12,
    WINDOWS_MOST_PENDING = 48,
    WINDOWS_MOST_TRIES = 192,
    WINDOWS_TRIM_STEPS = 10,
};

#define WINDOWS_SHARP_COSINE 0.866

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

void cubbyi_survey_polygon(space_query *query, const convex_polygon *polygon, uint32_t cell, double reach,
                           space_wall_visit *visit, void *state)
{
    const half_space plane = {triple_unit(cubbyi_polygon_normal(polygon)), 0};
    double depths[2];
    space_region region;
    cubbyi_polygon_depths(polygon, &plane, depths);
    region.sides[0] = (half_space){plane.normal, depths[0]};
    region.sides[1] = (half_space){triple_scale(plane.normal, -1), -depths[1]};
    region.side_count = 2 + polygon->count;
    region.cell = cell;
    cubbyi_find_polygon_edges(polygon, plane.normal, &region.sides[2]);
    for (uint32_t i = 0; i < region.side_count; i++) {
        region.sides[i].offset -= reach;
    }
    cubbyi_enclose_region(&region, polygon, (triple){0, 0, 0}, reach);
    cubbyi_survey_region(query, &region, visit, state);
}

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

    *hunt = (window_hunt){query,
                          half_space_through(normal, cubbyi_polygon_middle(polygon)),
                          query->polygons,
                          (window_wall *)(void *)(query->polygons + WINDOWS_MOST_PENDING),
                          1,
                          0,
                          (uint32_t)(wall_bytes / sizeof(window_wall)),
                          0,
                          air_margin(query),
                          AIR_SURE_MARGIN * query->agent->radius + 1.5 * query->nudge};
    hunt->pending[0] = *polygon;
    cubbyi_survey_polygon(query, polygon, cell, hunt->sure_margin, windows_note_wall, hunt);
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

// A point on the way from `inside` to `outside` that is too near a wall, but only just. The distance is convex, so
// Newton's method closes on it from outside.
static triple windows_find_limit(const window_hunt *hunt, const window_wall *wall, triple inside, triple outside)
{
    const double aim = (hunt->margin + hunt->sure_margin) / 2;
    for (int i = 0; i < WINDOWS_TRIM_STEPS; i++) {
        const shape_separation separation = cubbyi_ball_from_triangle(&wall->face, 0, &outside);
        const double closing = triple_dot(separation.normal, triple_subtract(outside, inside));
        if (separation.gap < hunt->sure_margin) {
            return outside;
        }
        if (!(closing > separation.gap - aim)) {
            break;
        }
        outside = triple_between(outside, inside, (separation.gap - aim) / closing);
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

typedef struct window_trial {
    half_space kept;
    double area;
    bool is_needed;
} window_trial;

// Takes the line that has a wall behind it in some direction, if it keeps the seed and more area than the best so far.
static void windows_try_cut(const window_hunt *hunt, const convex_polygon *wall, const convex_polygon *window,
                            triple seed, triple direction, window_trial *best)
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

// The edge of the window that a wall is most clearly beyond, or NULL if it is beyond one by the whole margin.
static const half_space *windows_find_facing_edge(const window_hunt *hunt, const convex_polygon *wall,
                                                  const half_space *edges, uint32_t count)
{
    const half_space *best = NULL;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        double depths[2];
        cubbyi_polygon_depths(wall, &edges[i], depths);
        best = depths[1] < least ? &edges[i] : best;
        least = smaller_double(least, depths[1]);
    }
    return least + hunt->margin > hunt->query->agent->slop ? best : NULL;
}

// Most walls stand along an edge of the window, which then moves in and loses nothing that had room.
static bool windows_move_edge(const window_hunt *hunt, const window_wall *wall, const half_space *kept, triple seed,
                              convex_polygon *window)
{
    const half_space opposite = half_space_opposite(kept);
    convex_polygon lost;
    polygon_copy(&lost, window);
    bool holds = half_space_depth(kept, seed) >= 0 && cubbyi_clip_polygon(&lost, &opposite);
    for (uint32_t i = 0; holds && i < lost.count; i++) {
        holds = windows_is_near(wall, lost.corners[i], hunt->sure_margin);
    }
    return holds && cubbyi_clip_polygon(window, kept);
}

// Cuts along whichever line keeps most. Returns false if none is needed.
static bool windows_cut_best(window_hunt *hunt, const window_wall *wall, const convex_polygon *near_part, triple seed,
                             convex_polygon *window)
{
    window_trial best = {{{0, 0, 0}, 1}, -1, true};
    for (uint32_t i = 0; i < window->count; i++) {
        const triple along = triple_subtract(window->corners[corner_after(i, window->count)], window->corners[i]);
        windows_try_cut(hunt, near_part, window, seed, triple_cross(hunt->plane.normal, along), &best);
    }
    windows_try_cut(hunt, near_part, window, seed, cubbyi_ball_from_triangle(&wall->face, 0, &seed).normal, &best);
    for (uint32_t i = 0; i < near_part->count; i++) {
        const triple from = near_part->corners[i];
        const triple to = near_part->corners[corner_after(i, near_part->count)];
        const triple nearest = triple_between(from, to, nearest_fraction(from, to, seed));
        windows_try_cut(hunt, near_part, window, seed, triple_subtract(seed, nearest), &best);
    }
    if (!best.is_needed) {
        return false;
    }
    // What the line cuts off may have room elsewhere, beyond the wall's end.
    convex_polygon lost = *window;
    const half_space opposite = half_space_opposite(&best.kept);
    if (hunt->pending_count < WINDOWS_MOST_PENDING / 2 && cubbyi_clip_polygon(&lost, &opposite) &&
        cubbyi_tidy_polygon(&lost, hunt->query->nudge) && windows_trim(hunt, wall, &lost)) {
        hunt->pending[hunt->pending_count++] = lost;
    }
    cubbyi_clip_polygon(window, &best.kept);
    return true;
}

// Returns whether the window has changed.
static bool windows_cut_at_wall(window_hunt *hunt, const window_wall *wall, triple seed, const half_space *edges,
                                convex_polygon *window)
{
    convex_polygon near_part;
    polygon_from_face(&near_part, &wall->face);
    const half_space over = {hunt->plane.normal, hunt->plane.offset - hunt->margin};
    const half_space under = {triple_scale(hunt->plane.normal, -1), -hunt->plane.offset - hunt->margin};
    const half_space *edge = windows_find_facing_edge(hunt, &near_part, edges, window->count);
    if (edge == NULL || !cubbyi_clip_polygon(&near_part, &over) || !cubbyi_clip_polygon(&near_part, &under)) {
        return false;
    }
    edge = windows_find_facing_edge(hunt, &near_part, edges, window->count);
    if (edge == NULL) {
        return false;
    }
    const half_space kept = {edge->normal, windows_wall_reach(hunt, &near_part, edge->normal)};
    return kept.offset > edge->offset + hunt->query->agent->slop &&
           (windows_move_edge(hunt, wall, &kept, seed, window) ||
            windows_cut_best(hunt, wall, &near_part, seed, window));
}

// Cuts a polygon down to a convex part round the seed that is clear of every wall, nearest first.
static void windows_grow(window_hunt *hunt, triple seed, convex_polygon *window)
{
    for (uint32_t i = 0; i < hunt->wall_count; i++) {
        hunt->walls[i].distance = cubbyi_ball_from_triangle(&hunt->walls[i].face, 0, &seed).gap;
    }
    half_space edges[POLYGON_MOST_CORNERS];
    cubbyi_find_polygon_edges(window, hunt->plane.normal, edges);
    for (uint32_t done = 0; done < hunt->wall_count && window->count >= 3; done++) {
        window_wall *nearest = &hunt->walls[0];
        for (uint32_t i = 1; i < hunt->wall_count; i++) {
            nearest = hunt->walls[i].distance < nearest->distance ? &hunt->walls[i] : nearest;
        }
        nearest->distance = DBL_MAX;
        if (windows_cut_at_wall(hunt, nearest, seed, edges, window) &&
            cubbyi_tidy_polygon(window, hunt->query->agent->slop)) {
            cubbyi_find_polygon_edges(window, hunt->plane.normal, edges);
        }
    }
}

// Whether a seed is only a scrap of room at the edge of one of the latest windows.
static bool windows_is_scrap(window_hunt *hunt, const air_window_list *list, uint32_t count, cubby_vec3 seed)
{
    space_query *query = hunt->query;
    for (uint32_t offset = list->last; count > 0; count--) {
        const air_window *window = air_window_at(query, offset);
        const cubby_vec3 nearest = window_best_point(window, seed, seed);
        if (air_distance(nearest, seed) < hunt->margin / 2 + 2 * query->nudge &&
            cubbyi_can_fly_straight(query, air_place(query, nearest, window->cells[0]),
                                    air_place(query, seed, window->cells[0]))) {
            return true;
        }
        offset = window->next;
    }
    return false;
}

// Whether the wall nearest to a polygon's middle is too near all of it. Most small portals of a mesh end here.
static bool windows_is_smothered(space_query *query, const convex_polygon *polygon, uint32_t cell)
{
    const triple middle = cubbyi_polygon_middle(polygon);
    double size = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        size = larger_double(size, triple_distance(middle, polygon->corners[i]));
    }
    space_place place = air_place(query, triple_to3(middle), cell);
    return size < query->agent->radius && !cubbyi_ball_fits(query, &place) && place.room + size < query->agent->radius;
}

void cubbyi_draw_windows(space_query *query, const air_portal *portal, const convex_polygon *polygon)
{
    const air_window_list *list = portal->list;
    const uint32_t known = list->count;
    window_hunt hunt;
    if (windows_is_smothered(query, polygon, portal->cells[0])) {
        return;
    }
    windows_begin_hunt(&hunt, query, polygon, portal->cells[0]);
    while (hunt.pending_count > 0 && list->count - known < WINDOWS_MOST_PER_POLYGON && !query->is_full) {
        convex_polygon window;
        triple seed;
        if (windows_find_seed(&hunt, &window, &seed) &&
            !windows_is_scrap(&hunt, list, list->count - known, triple_to3(seed))) {
            windows_grow(&hunt, seed, &window);
            if (window.count >= 3) {
                cubbyi_add_window(query, portal, &window);
            }
        }
    }
}
