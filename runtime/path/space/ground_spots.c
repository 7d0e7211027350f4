// Where a walker stands when it is put at a point, and the nearest place where it can.
#include "runtime/path/space/ground.h"

#include "cubby/ray.h"

enum {
    SPOTS_MOST_FLOORS = 256,
    SPOTS_MOST_TOUCHING = 32,
};

// Only the spots count that are in sight from a place, once they are lifted.
typedef struct spot_viewer {
    space_place place;
    double lift;
} spot_viewer;

typedef struct spot_fit {
    triple point;
    double radius;
    bool fits;
} spot_fit;

// A point is located much faster if it is a little way off the floor, and so is a ray cast from it.
static cubby_vec3 spots_raise(const ground_query *query, cubby_vec3 point)
{
    return triple_to3(triple_step(triple_from3(point), query->axes[2], query->space->nudge));
}

// A flat cub may have a floor of its own, in the plane of another's, and holds no walker.
static bool spots_is_roomy_cell(const ground_query *query, uint32_t cell)
{
    const cubby_level *level = query->space->level;
    return cell < level_cells3_count(level) && level_hulls3(level)[cell].shape != BLOB_HULL_FLAT;
}

static uint32_t spots_find_cell(const ground_query *query, const ground_piece *piece, space_place place)
{
    const uint32_t cell = piece->has_one_cell && spots_is_roomy_cell(query, piece->cell)
                              ? CUBBY_NONE
                              : cubby_locate3(query->space->level, spots_raise(query, place.point), place.cell);
    return cell != CUBBY_NONE ? cell : piece->cell;
}

space_place cubbyi_place_on_piece(const ground_query *query, const ground_piece *piece, cubby_vec2 point)
{
    space_place place = {ground_lift(query, point, plane_height(&piece->plane, point)), piece->cell, 0};
    place.cell = spots_find_cell(query, piece, place);
    return place;
}

// Improves `best` with the point of a floor that is nearest to one in the plan. `viewer` may be NULL.
static void spots_try_floor(ground_query *query, uint32_t floor, triple target, const spot_viewer *viewer,
                            ground_spot *best, double *least)
{
    const chart_stage *parts = cubbyi_find_pieces(query, floor);
    for (uint32_t number = 0; number < parts->count; number++) {
        const uint32_t offset = ground_nth_piece(parts, number);
        const ground_piece *piece = ground_piece_at(query, offset);
        if (piece->box[0].x - target.x > *least || target.x - piece->box[1].x > *least ||
            piece->box[0].y - target.y > *least || target.y - piece->box[1].y > *least) {
            continue;
        }
        const cubby_vec2 point = cubbyi_nearest_in_piece(query, piece, target);
        const double height = plane_height(&piece->plane, point);
        const double distance = triple_distance(target, (triple){point.x, point.y, height});
        if (distance < *least &&
            (viewer == NULL || !cubbyi_cast_space_ray(query->space, viewer->place,
                                                      triple_from3(ground_lift(query, point, height + viewer->lift)))
                                    .hit)) {
            *least = distance;
            best->piece = offset;
            best->point = point;
        }
    }
}

// How far a point is outside a floor's sides, in the plan.
static double spots_distance_beside(const convex_polygon *floor, triple point)
{
    double distance = 0;
    for (uint32_t i = 0; i < floor->count; i++) {
        const triple along = triple_subtract(floor->corners[corner_after(i, floor->count)], floor->corners[i]);
        const triple offset = triple_subtract(point, floor->corners[i]);
        const double area = offset.x * along.y - offset.y * along.x;
        distance = area > 0 ? larger_double(distance, area / pair_length(pair_of(along.x, along.y))) : distance;
    }
    return distance;
}

// The floors that are under a point and no lower than `height`, which is raised to the highest of them.
typedef struct spot_floors {
    blob_cell_floor entries[SPOTS_MOST_TOUCHING];
    double heights[SPOTS_MOST_TOUCHING];
    uint32_t count;
    double height;
} spot_floors;

static void spots_note_floor(const ground_query *query, blob_cell_floor entry, triple point, spot_floors *under)
{
    convex_polygon polygon;
    ground_plane plane;
    if (under->count == SPOTS_MOST_TOUCHING || !cubbyi_read_floor(query, entry.floor, &polygon, &plane)) {
        return;
    }
    const double height = plane_height(&plane, triple_to2(point));
    const double doubt = query->space->nudge + pair_length(plane.gradient) * query->seam;
    if (height + doubt >= under->height && height - doubt <= point.z &&
        spots_distance_beside(&polygon, point) <= query->seam) {
        under->entries[under->count] = entry;
        under->heights[under->count++] = height;
        under->height = larger_double(under->height, height - doubt);
    }
}

static bool spots_meet_obstacle(void *state, const ground_obstacle *obstacle, bool is_trial)
{
    spot_fit *fit = (spot_fit *)state;
    bool is_inside = obstacle->face != NULL;
    for (uint32_t i = 0; is_inside && i < obstacle->side_count; i++) {
        is_inside = half_space_depth(&obstacle->sides[i], fit->point) > 0;
    }
    for (uint32_t i = 0; is_inside && !is_trial && i < obstacle->face->count; i++) {
        const triple from = triple_across(obstacle->face->corners[i], (triple){0, 0, 1});
        const triple to =
            triple_across(obstacle->face->corners[corner_after(i, obstacle->face->count)], (triple){0, 0, 1});
        fit->fits &= triple_distance(fit->point, triple_between(from, to, nearest_fraction(from, to, fit->point))) >=
                     fit->radius;
    }
    return is_inside;
}

// A piece keeps a little more than the radius from walls, so a body may fit just outside it.
static bool spots_fits_beside(ground_query *query, const ground_spot *spot, cubby_vec2 point)
{
    const path_agent *agent = query->space->agent;
    spot_fit fit = {triple_from2(point), agent->radius - 2 * agent->slop, true};
    convex_polygon area;
    cubbyi_make_ground_strip(query, point, point, 0, &area);
    const ground_probe probe = {
        &area, ground_piece_at(query, spot->piece)->plane, spot->place.cell, 0, -DBL_MAX, spots_meet_obstacle, &fit};
    cubbyi_probe_ground(query, &probe);
    return fit.fits;
}

// Finds the piece of a floor or its neighbours where a body fits at a point.
static void spots_stand_on(ground_query *query, uint32_t floor, triple point, ground_spot *spot)
{
    space_query *space = query->space;
    double least = 2 * ((GROUND_CORNER_REACH - 1) * query->keep + 2 * space->nudge);
    spots_try_floor(query, floor, point, NULL, spot, &least);
    const uint32_t first = space->chart[floor].parts.first;
    const blob_range neighbours =
        first != 0 ? ((const ground_floor *)pool_item(space, first))->neighbours : (blob_range){0, 0};
    for (uint32_t i = 0; i < neighbours.count && least > query->seam; i++) {
        spots_try_floor(query, ((const uint32_t *)pool_item(space, neighbours.first))[i], point, NULL, spot, &least);
    }
    if (spot->piece != 0 && least > query->seam && !spots_fits_beside(query, spot, triple_to2(point))) {
        spot->piece = 0;
    }
}

// How far a point of the plan is inside a piece's edges, if that is more than `least`.
static inline float spots_depth_in_piece(const ground_query *query, const ground_piece *piece, cubby_vec2 point,
                                         float least)
{
    const cubby_vec2 *corners = (const cubby_vec2 *)pool_item(query->space, piece->corners.first);
    const float enough = (float)query->seam;
    cubby_vec2 last = corners[piece->corners.count - 1];
    float depth = enough;
    for (uint32_t i = 0; depth > least && i < piece->corners.count; last = corners[i++]) {
        const float area = ground_side(last, corners[i], point);
        if (area < enough * (fabsf(corners[i].x - last.x) + fabsf(corners[i].y - last.y))) {
            depth = path_least(depth, area / ground_distance(last, corners[i]));
        }
    }
    return depth;
}

// Looks among the pieces of the spot's cell for one that vouches for a point, so that no triangle need be tested. The
// air is free up to the head, well inside a piece. A point on the floor may also be on the rim, or lean on a wall just
// outside it, since a piece keeps a little more than the radius from walls. It is then moved in.
static bool spots_stand_plainly(ground_query *query, triple point, ground_spot *spot)
{
    const space_query *space = query->space;
    const blob_range entries = find_cell_floors(&space->floors, spot->place.cell);
    const cubby_vec2 flat = triple_to2(point);
    const float spare = (float)query->keep - space->agent->radius + space->agent->slop;
    const cubby_vec2 box[2] = {{flat.x - spare, flat.y - spare}, {flat.x + spare, flat.y + spare}};
    float deepest = -spare;
    uint32_t best = 0;
    for (uint32_t k = 0; k < entries.count && deepest < 0; k++) {
        const chart_stage *parts = cubbyi_find_pieces(query, floor_of_entry(&space->floors, entries.first + k));
        for (uint32_t number = 0; number < parts->count && deepest < 0; number++) {
            const ground_piece *piece = ground_piece_at(query, ground_nth_piece(parts, number));
            if (piece->box[0].x > box[1].x || piece->box[1].x < box[0].x || piece->box[0].y > box[1].y ||
                piece->box[1].y < box[0].y) {
                continue;
            }
            const double above = point.z - plane_height(&piece->plane, flat);
            const bool is_on_floor = above <= query->seam;
            if (above >= -space->agent->slop && (is_on_floor || (above < query->head && !piece->is_steep))) {
                const float depth = spots_depth_in_piece(query, piece, flat, deepest);
                if (depth > deepest && (is_on_floor || depth == (float)query->seam)) {
                    deepest = depth;
                    best = ground_nth_piece(parts, number);
                }
            }
        }
    }
    if (best == 0) {
        return false;
    }
    const ground_piece *piece = ground_piece_at(query, best);
    const cubby_vec2 inside = deepest < 0 ? cubbyi_nearest_in_piece(query, piece, point) : flat;
    convex_polygon floor;
    ground_plane plane;
    if (!ground_is_near(inside, flat, space->agent->slop) &&
        !(ground_is_near(inside, flat, 2 * spare) && cubbyi_read_floor(query, piece->floor, &floor, &plane) &&
          spots_distance_beside(&floor, point) <= space->agent->slop)) {
        return false;
    }
    *spot = (ground_spot){
        best, inside, {ground_lift(query, inside, plane_height(&piece->plane, inside)), spot->place.cell, 0}};
    return true;
}

ground_spot cubbyi_admit_walker(ground_query *query, cubby_vec3 point, uint32_t cell, bool needs_cell)
{
    const triple plan = ground_to_plan(query, triple_from3(point));
    ground_spot spot = {0, {0, 0}, {point, cell, 0}};
    if (!spots_is_roomy_cell(query, cell) || !spots_stand_plainly(query, plan, &spot)) {
        space_place place = cubbyi_locate_place(query->space, spots_raise(query, point), cell);
        place = place.cell != CUBBY_NONE ? place : cubbyi_locate_place(query->space, point, cell);
        spot.place.cell = place.cell;
        if (place.cell == CUBBY_NONE) {
            return spot;
        }
        if (place.cell == cell || !spots_stand_plainly(query, plan, &spot)) {
            const ground_spot below = cubbyi_stand_at(query, place);
            return below.piece != 0 ? below : spot;
        }
    }
    if (needs_cell) {
        spot.place.cell = spots_find_cell(query, ground_piece_at(query, spot.piece), spot.place);
    }
    return spot;
}

ground_spot cubbyi_stand_at(ground_query *query, space_place place)
{
    space_query *space = query->space;
    const blob_level *facts = level_level(space->level);
    const double depth = triple_distance(triple_from_floats(facts->minimum), triple_from_floats(facts->maximum));
    const triple abyss = triple_step(place_point(place), query->axes[2], -depth);
    const cubby_hit3 hit = cubbyi_cast_space_ray(space, place, abyss);
    const triple end = triple_largest(triple_from3(hit.normal)) > 0 ? triple_from3(hit.point) : abyss;
    ground_spot spot = {0, {0, 0}, {hit.point, hit.cell, 0}};
    triple point = ground_to_plan(query, place_point(place));
    const double landing = triple_dot(query->axes[2], end);
    if (point.z - landing < query->head &&
        spots_stand_plainly(query, (triple){point.x, point.y, landing + space->nudge}, &spot)) {
        return spot;
    }
    // A point on the very rim of a floor stands on it, though the ray goes by.
    const cell_list cells = cubbyi_survey_leg(space, place, end, query->seam, NULL, NULL);
    spot_floors under;
    under.count = 0;
    under.height = landing - space->nudge;
    for (uint32_t i = 0; i < cells.count; i++) {
        const blob_range entries = find_cell_floors(&space->floors, cells.cells[i]);
        for (uint32_t k = entries.first; k < entries.first + entries.count; k++) {
            spots_note_floor(query, (blob_cell_floor){cells.cells[i], floor_of_entry(&space->floors, k)}, point,
                             &under);
        }
    }
    for (uint32_t i = 0; i < under.count && spot.piece == 0; i++) {
        if (under.heights[i] + space->nudge >= under.height) {
            point.z = under.heights[i];
            spot.place = (space_place){ground_lift(query, triple_to2(point), point.z), under.entries[i].cell, 0};
            spots_stand_on(query, under.entries[i].floor, point, &spot);
        }
    }
    return spot;
}

// No point of a floor is nearer than this.
static double spots_bound_floor(const ground_query *query, uint32_t floor, triple target)
{
    convex_polygon polygon;
    ground_plane plane;
    if (!cubbyi_read_floor(query, floor, &polygon, &plane)) {
        return DBL_MAX;
    }
    const double above = target.z - pair_dot(plane.gradient, pair_of(target.x, target.y)) - plane.base;
    return larger_double(spots_distance_beside(&polygon, target),
                         fabs(above) / sqrt(1 + pair_dot(plane.gradient, plane.gradient)));
}

static ground_spot spots_finish(const ground_query *query, ground_spot spot)
{
    if (spot.piece != 0) {
        spot.place = cubbyi_place_on_piece(query, ground_piece_at(query, spot.piece), spot.point);
    }
    return spot;
}

ground_spot cubbyi_find_nearest_ground(ground_query *query, triple target, double reach)
{
    space_query *space = query->space;
    ground_spot best = {0, {0, 0}, {{0, 0, 0}, CUBBY_NONE, 0}};
    uint32_t capacity = space->floors.count;
    path_heap heap = {(path_heap_entry *)cubbyi_take_work(space, sizeof(path_heap_entry), &capacity), 0};
    target = ground_to_plan(query, target);
    for (uint32_t floor = 0; floor < capacity; floor++) {
        const double bound = spots_bound_floor(query, floor, target);
        if (bound < reach) {
            path_heap_push(&heap, (float)bound, floor);
        }
    }
    while (heap.count > 0 && heap.entries[0].key < reach) {
        spots_try_floor(query, path_heap_pop(&heap).item, target, NULL, &best, &reach);
    }
    return spots_finish(query, best);
}

ground_spot cubbyi_find_ground_in_sight(ground_query *query, space_place place, double lift, double reach)
{
    const spot_viewer viewer = {place, lift};
    space_query *space = query->space;
    const triple target = ground_to_plan(query, place_point(place));
    const cell_list cells = cubbyi_survey_leg(space, place, place_point(place), reach, NULL, NULL);
    uint32_t floors[SPOTS_MOST_FLOORS];
    const uint32_t count = cubbyi_list_floors(&space->floors, cells.cells, cells.count, floors, SPOTS_MOST_FLOORS);
    ground_spot best = {0, {0, 0}, place};
    for (uint32_t i = 0; i < count; i++) {
        if (spots_bound_floor(query, floors[i], target) < reach) {
            spots_try_floor(query, floors[i], target, &viewer, &best, &reach);
        }
    }
    return spots_finish(query, best);
}

double cubbyi_ground_link_reach(const ground_query *query)
{
    return 2 * (query->keep + query->head);
}

// An end that hangs over a shaft, as the top of a lift does, belongs to the floor beside it and not to the bottom.
ground_spot cubbyi_find_link_spot(ground_query *query, uint32_t link, uint32_t end)
{
    const blob_nav_link *record = &level_nav_links(query->space->level)[link];
    const space_place place =
        cubbyi_locate_place(query->space, triple_to3(triple_from_floats(record->ends[end])), record->cells[end]);
    cubbyi_note_gates(query->space, (cell_list){&record->cells[end], 1});
    if (place.cell == CUBBY_NONE) {
        return (ground_spot){0, {0, 0}, place};
    }
    const ground_spot below = cubbyi_stand_at(query, place);
    const double fall = triple_distance(place_point(place), place_point(below.place));
    const double reach = cubbyi_ground_link_reach(query);
    if (below.piece != 0 && fall <= query->head) {
        return below;
    }
    const ground_spot beside = cubbyi_find_ground_in_sight(query, place, query->step, reach);
    if (beside.piece != 0 || below.piece != 0) {
        return beside.piece != 0 ? beside : below;
    }
    return cubbyi_find_ground_in_sight(query, below.place, query->step, reach);
}
