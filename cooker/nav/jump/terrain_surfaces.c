// Finds a terrain's floors and ceilings: the tops and undersides of its hexagons, less what other hexagons cover.
// Slopes are cut at multiples of the terrain's `slice`, so that a jump from any part has a height that is nearly known.
#include "cooker/nav/jump/terrain.h"

#include "runtime/internal.h"

typedef COOK_ARRAY(terrain_surface) surface_list;

typedef struct surface_finder {
    jump_terrain *terrain;
    surface_list found; // they join the terrain at the end, so that its grid holds until then
    surface_list flats; // to be joined where they overlap
    jump_ranges free;
    double stride;
} surface_finder;

// Whether something on the lower side of a steep slope may hold the body, so that it stands there.
static bool is_wedged(const surface_finder *finder, const terrain_surface *steep, jump_range x)
{
    const jump_terrain *terrain = finder->terrain;
    const jump_range beside = range_grown(x, 2 * terrain->slack);
    for (size_t i = 0; i < terrain->near_edges.count; i++) {
        const terrain_edge *edge = &terrain->edges.items[terrain->near_edges.items[i]];
        const jump_range touch = edge_possible_range(terrain, edge, steep->box.y);
        if (edge->kind != EDGE_DEADLY && !range_is_empty(touch) &&
            ranges_meet(beside, range_at(steep->falls_right ? touch.low : touch.high))) {
            return true;
        }
    }
    const jump_range inside = range_grown(terrain->sides, -finder->stride);
    return steep->falls_right ? x.high >= inside.high : x.low <= inside.low;
}

static void add_free_part(surface_finder *finder, const terrain_surface *whole, jump_range x)
{
    terrain_surface part = *whole;
    part.box.x = x;
    if (whole->lift == CUBBY_NONE) {
        part.box.y = range_around(range_at(surface_height(whole, x.low)), range_at(surface_height(whole, x.high)));
    }
    if (part.kind == SURFACE_STEEP && is_wedged(finder, whole, x)) {
        part.kind = SURFACE_FLOOR;
    }
    COOK_PUSH(finder->terrain->cook, finder->found, part);
}

// The slack leaves a sliver at the end of a flat surface that a steep slope covers. Nothing can rest there.
static void add_uncovered_parts(surface_finder *finder, const terrain_surface *surface)
{
    jump_terrain *terrain = finder->terrain;
    const jump_box box = surface->box;
    const double sliver = box.y.low == box.y.high ? 1.5 * terrain->slack : 0;
    cook_look_at_terrain(terrain, (jump_box){range_grown(box.x, 1), range_grown(box.y, 1)});
    cook_reset_ranges(terrain->cook, &finder->free, range_common(box.x, terrain->sides));
    for (size_t i = 0; i < terrain->near_edges.count; i++) {
        const terrain_edge *edge = &terrain->edges.items[terrain->near_edges.items[i]];
        if (edge->kind == EDGE_SOLID || edge->kind == EDGE_DEADLY) {
            cook_remove_range(terrain->cook, &finder->free, edge_sure_range(terrain, edge, box.y, 0));
        }
    }
    for (size_t i = 0; i < finder->free.count; i++) {
        if (ranges_meet(finder->free.items[i], range_grown(box.x, -sliver))) {
            add_free_part(finder, surface, finder->free.items[i]);
        }
    }
}

// `surface` gives all but the box, and `width` is what to add on either side.
static void add_slices(surface_finder *finder, terrain_surface surface, cook_vec2 top, cook_vec2 bottom, double width)
{
    const double slice = finder->terrain->slice;
    const double run = bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
    surface.falls_right = bottom.x > top.x;
    double y = top.y;
    for (int64_t row = (int64_t)floor(top.y / slice) + 1; y < bottom.y || row == (int64_t)floor(top.y / slice) + 1;
         row++) {
        const double next = range_clamp((jump_range){y, bottom.y}, (double)row * slice);
        const double next_x = next < bottom.y ? top.x + run * (next - top.y) : bottom.x;
        surface.box.x = range_grown(range_around(range_at(top.x + run * (y - top.y)), range_at(next_x)), width);
        surface.box.y = (jump_range){y, next};
        add_uncovered_parts(finder, &surface);
        y = next;
    }
}

// `side` is -1 for the hexagon's top and 1 for its underside. Either has a flat part, where the box rests on an end of
// the edge, and a slanted part, where a corner of the box rests on the edge.
static void add_hexagon_side(surface_finder *finder, const terrain_edge *edge, double side)
{
    const cook_vec2 half = finder->terrain->half;
    const cook_vec2 end = side < 0 ? edge->top : edge->bottom;
    const bool is_flat = edge->top.y == edge->bottom.y;
    const jump_range x = is_flat ? range_around(range_at(edge->top.x), range_at(edge->bottom.x)) : range_at(end.x);
    terrain_surface surface = {.box = {range_grown(x, half.x - 2 * TERRAIN_HAIR), range_at(end.y + side * half.y)},
                               .kind = side < 0 ? SURFACE_FLOOR : SURFACE_CEILING,
                               .is_one_way = edge->kind != EDGE_SOLID,
                               .lift = CUBBY_NONE};
    COOK_PUSH(finder->terrain->cook, finder->flats, surface);
    if (is_flat || edge->normal.y == 0) {
        return;
    }
    if (side < 0 && fabs(edge->normal.x) > -edge->normal.y * (PLATFORMER_SLOPE + 0.001)) {
        surface.kind = SURFACE_STEEP;
    }
    const cook_vec2 shift = {copysign(half.x, edge->normal.x), side * half.y};
    add_slices(finder, surface, (cook_vec2){edge->top.x + shift.x, edge->top.y + shift.y},
               (cook_vec2){edge->bottom.x + shift.x, edge->bottom.y + shift.y}, 0);
}

static int compare_flats(const void *left, const void *right, const void *user)
{
    (void)user;
    const terrain_surface *a = left;
    const terrain_surface *b = right;
    const double keys[] = {(int)a->kind - (int)b->kind, a->is_one_way - b->is_one_way, a->box.y.low - b->box.y.low,
                           a->box.x.low - b->box.x.low};
    size_t i = 0;
    while (i + 1 < COOK_LENGTH(keys) && keys[i] == 0) {
        i++;
    }
    return (keys[i] > 0) - (keys[i] < 0);
}

static void add_joined_flats(surface_finder *finder)
{
    terrain_surface *flats = finder->flats.items;
    cook_sort(finder->terrain->cook, flats, finder->flats.count, sizeof *flats, compare_flats, NULL);
    for (size_t i = 0; i < finder->flats.count;) {
        terrain_surface joined = flats[i++];
        for (; i < finder->flats.count && flats[i].kind == joined.kind && flats[i].is_one_way == joined.is_one_way &&
               flats[i].box.y.low == joined.box.y.low && flats[i].box.x.low < joined.box.x.high;
             i++) {
            joined.box.x = range_around(joined.box.x, flats[i].box.x);
        }
        add_uncovered_parts(finder, &joined);
    }
}

// Time is left out: a lift is a floor that may be anywhere along its path.
static void add_lift_floors(surface_finder *finder, const cubby_level *level, uint32_t index)
{
    const blob_lift *lift = &level_lifts(level)[index];
    const blob_lift_point *points = &level_lift_points(level)[lift->points.first];
    const double rise = lift->half[1] + finder->terrain->half.y;
    const terrain_surface surface = {.kind = SURFACE_FLOOR, .is_one_way = true, .lift = index};
    for (uint32_t i = 0; i + 1 < lift->points.count; i++) {
        const cook_vec2 from = {points[i].center[0], points[i].center[1] - rise};
        const cook_vec2 to = {points[i + 1].center[0], points[i + 1].center[1] - rise};
        add_slices(finder, surface, from.y <= to.y ? from : to, from.y <= to.y ? to : from,
                   lift->half[0] + finder->terrain->half.x + finder->terrain->slack);
    }
}

void cook_find_surfaces(jump_terrain *terrain, const terrain_request *request)
{
    surface_finder finder = {.terrain = terrain,
                             .stride = request->platformer->run_speed / platformer_tick_rate(request->platformer)};
    for (size_t i = 0; i < terrain->edges.count; i++) {
        const terrain_edge *edge = &terrain->edges.items[i];
        if (edge->kind != EDGE_DEADLY && edge->normal.y <= 0) {
            add_hexagon_side(&finder, edge, -1);
        }
        if (edge->kind != EDGE_DEADLY && edge->normal.y >= 0) {
            add_hexagon_side(&finder, edge, 1);
        }
    }
    add_joined_flats(&finder);
    for (uint32_t i = 0; i < level_lifts_count(request->level); i++) {
        add_lift_floors(&finder, request->level, i);
    }
    terrain->surfaces.items = finder.found.items;
    terrain->surfaces.count = finder.found.count;
    cook_free(terrain->cook, finder.flats.items);
}
