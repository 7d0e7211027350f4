// A walker's field: for each piece, the portal by which to leave it.
//
// Those make a tree, and so give one route from anywhere. An agent's distance is the true cost of the taut path along
// it, or along the route from a piece next door if that is cheaper. A move along such a path leaves the rest of it on
// offer, so the distance falls with every move.
#include "runtime/path/space/ground.h"

#include <string.h>

enum {
    GROUND_FIELD_MOST_PIECES = 16, // that meet at one point
    GROUND_FIELD_LOOK_AHEAD = 8,
};

typedef struct ground_slot {
    ground_stop exit;   // at the goal, the goal itself
    uint32_t next;      // the slot of the piece beyond; CUBBY_NONE at the goal
    float ledge;        // the height of a drop
    uint32_t next_drop; // of a slot that is left by a drop: the next such, or CUBBY_NONE
    bool is_reached;
} ground_slot;

// For each floor the slot of its first piece follows it, or CUBBY_NONE; then come the slots.
typedef struct ground_field {
    uint32_t count;
    uint32_t capacity;
    uint32_t is_outward;
    uint32_t first_drop; // a slot, or CUBBY_NONE
} ground_field;

static uint32_t *ground_field_floors(const ground_field *field)
{
    return (uint32_t *)(uintptr_t)(field + 1); // only the call that builds a field writes through this
}

static ground_slot *ground_field_slots(const ground_query *query, const ground_field *field)
{
    return (ground_slot *)(void *)(ground_field_floors(field) + (query->space->floors.count + 1) / 2 * (size_t)2);
}

// CUBBY_NONE if the field did not reach the piece.
static uint32_t ground_field_find(const ground_query *query, const ground_field *field, const ground_piece *record)
{
    const uint32_t first = ground_field_floors(field)[record->floor];
    const bool has_slot = first != CUBBY_NONE && first + record->number < field->count;
    return has_slot && ground_field_slots(query, field)[first + record->number].is_reached ? first + record->number
                                                                                           : CUBBY_NONE;
}

static void ground_field_settle(ground_search *search, ground_field *field, const ground_node *node)
{
    const ground_query *query = search->query;
    const ground_piece *piece = node->piece;
    ground_slot *slots = ground_field_slots(query, field);
    uint32_t *first = &ground_field_floors(field)[piece->floor];
    const uint32_t count = query->space->chart[piece->floor].parts.count;
    if (*first == CUBBY_NONE && count > field->capacity - field->count) {
        query->space->is_full = true;
        return;
    }
    if (*first == CUBBY_NONE) {
        *first = field->count;
        memset(&slots[field->count], 0, count * sizeof *slots);
        field->count += count;
    }
    ground_slot *slot = &slots[*first + piece->number];
    if (node->portal == NULL) {
        cubbyi_make_end_stop(query, node->piece, node->point, &slot->exit);
        slot->next = CUBBY_NONE;
    } else {
        cubbyi_make_portal_stop(query, node->portal, !search->is_backward, &slot->exit);
        slot->exit.is_pinned = node->is_pinned;
        slot->exit.point = slot->exit.kind == GROUND_LINK ? slot->exit.point : node->point;
        slot->next = ground_field_find(query, field, node->parent->piece);
    }
    if (slot->exit.kind == GROUND_DROP && search->is_backward) {
        slot->ledge = (float)plane_height(&piece->plane, slot->exit.point);
        slot->next_drop = field->first_drop;
        field->first_drop = *first + piece->number;
    }
    slot->is_reached = true;
}

void cubbyi_build_ground_field(ground_search *search, const ground_spot *goal, bool is_backward, void *memory,
                               size_t size)
{
    ground_query *query = search->query;
    ground_field *field = (ground_field *)memory;
    const size_t used = (size_t)((unsigned char *)ground_field_slots(query, field) - (unsigned char *)memory);
    *field = (ground_field){0, space_cap_count((size - used) / sizeof(ground_slot)), !is_backward, CUBBY_NONE};
    memset(ground_field_floors(field), 0xFF, query->space->floors.count * sizeof(uint32_t));
    if (!cubbyi_ready_ground_flood(search, is_backward)) {
        return;
    }
    cubbyi_start_ground_search(search, goal->piece, goal->point);
    for (const ground_node *node = NULL; (node = cubbyi_advance_ground_search(search)) != NULL;) {
        if (ground_field_find(query, field, node->piece) == CUBBY_NONE) {
            ground_field_settle(search, field, node);
        }
    }
}

typedef struct ground_follower {
    ground_query *query;
    const ground_field *field;
    ground_route route;
    triple here;            // in the plan
    ground_spot spot;       // where it stands, or is to go first
    cubby_path_point3 best; // the point to head for
    double cost;
    uint32_t pieces[GROUND_FIELD_MOST_PIECES]; // those that hold it
    uint32_t piece_count;
} ground_follower;

// The first point of a path that is not where the walker is, or under it. It heads for the top of a step, not the foot.
static cubby_path_point3 ground_field_choose_point(const ground_follower *follower, const cubby_path_point3 *points,
                                                   uint32_t count)
{
    const ground_query *query = follower->query;
    const double slop = query->space->agent->slop;
    triple at = follower->here;
    bool has_left = false;
    for (uint32_t i = 1; i < count; i++) {
        const triple point = ground_to_plan(query, triple_from3(points[i].position));
        const bool is_upright = pair_is_within(pair_of(point.x - at.x, point.y - at.y), 1.25 * slop);
        if (points[i - 1].link != CUBBY_NONE || (has_left && !(is_upright && point.z > at.z))) {
            return points[i - 1];
        }
        has_left |= !is_upright || point.z > at.z + query->seam;
        at = has_left ? point : at;
    }
    return points[count - 1];
}

// Prices the route from its first stop, which is laid, by a portal unless that is NULL, and then by the tree from a
// slot.
static void ground_field_try(ground_follower *follower, const ground_portal *portal, uint32_t slot)
{
    const ground_query *query = follower->query;
    const ground_slot *slots = ground_field_slots(query, follower->field);
    ground_route *route = &follower->route;
    double teleports = 0;
    route->count = 1;
    if (portal != NULL) {
        cubbyi_make_portal_stop(query, portal, false, &route->stops[route->count++]);
    }
    for (; slot != CUBBY_NONE && route->count < route->capacity; slot = slots[slot].next) {
        route->stops[route->count++] = slots[slot].exit;
        teleports += slots[slot].exit.link != CUBBY_NONE;
    }
    if (slot != CUBBY_NONE) {
        query->space->is_full = true;
        return;
    }
    cubby_path_point3 points[GROUND_FIELD_LOOK_AHEAD];
    path_output output;
    memset(&output, 0, sizeof output);
    output.points = points;
    output.capacity = GROUND_FIELD_LOOK_AHEAD;
    cubbyi_pull_ground_route(query, route);
    cubbyi_write_ground_route(query, route, &output);
    const uint32_t count = output.count;
    // Even a teleport adds a little, so that the cost falls there too.
    const double cost = output.cost + teleports * 4 * query->space->nudge;
    if (cost < follower->cost) {
        follower->cost = cost;
        follower->best = ground_field_choose_point(
            follower, points, count < GROUND_FIELD_LOOK_AHEAD ? count : (uint32_t)GROUND_FIELD_LOOK_AHEAD);
    }
}

static void ground_field_add_piece(ground_follower *follower, uint32_t piece)
{
    for (uint32_t i = 0; i < follower->piece_count; i++) {
        if (follower->pieces[i] == piece) {
            return;
        }
    }
    if (follower->piece_count < GROUND_FIELD_MOST_PIECES) {
        follower->pieces[follower->piece_count++] = piece;
    }
}

// Whether a walker on a piece counts as on the one beyond a portal too: it is on a crease, or just past the brink of a
// step.
static bool ground_field_is_also_on(const ground_follower *follower, const ground_piece *piece,
                                    const ground_portal *portal)
{
    const ground_query *query = follower->query;
    const cubby_vec2 point = follower->spot.point;
    const cubby_vec2 *ends = portal->ends;
    const double rise =
        plane_height(&ground_piece_at(query, portal->piece)->plane, point) - plane_height(&piece->plane, point);
    const cubby_vec2 here = triple_to2(follower->here);
    const bool is_past =
        ground_is_near(here, point, (float)query->space->nudge) &&
        pair_side(ends[0], ends[1], here) > query->space->agent->slop * ground_distance(ends[0], ends[1]);
    return pair_is_within(pair_to_segment(point, ends[1], ends[0]), query->seam) && rise <= query->seam &&
           (rise >= -query->seam || is_past);
}

static void ground_field_try_piece(ground_follower *follower, uint32_t offset)
{
    ground_query *query = follower->query;
    const ground_piece *piece = ground_piece_at(query, offset);
    const ground_slot *slots = ground_field_slots(query, follower->field);
    const cubby_vec2 point = follower->spot.point;
    const uint32_t own = ground_field_find(query, follower->field, piece);
    if (own == CUBBY_NONE) {
        return;
    }
    cubbyi_make_end_stop(query, piece, point, follower->route.stops);
    ground_field_try(follower, NULL, own);
    cubbyi_join_floor(query, piece->floor);
    for (uint32_t i = 0; i < piece->portals.count && follower->field->is_outward == 0; i++) {
        const ground_portal *portal = ground_portal_at(query, ground_nth_portal(piece, i));
        const ground_piece *beyond = ground_piece_at(query, portal->piece);
        const uint32_t slot =
            portal->kind < GROUND_DROP ? ground_field_find(query, follower->field, beyond) : CUBBY_NONE;
        if (slot == CUBBY_NONE) {
            continue;
        }
        if (ground_field_is_also_on(follower, piece, portal)) {
            ground_field_add_piece(follower, portal->piece);
        } else if (slot != slots[own].next && slots[slot].next != own &&
                   space_cell_cost(query->space, beyond->cell) == space_cell_cost(query->space, piece->cell)) {
            ground_field_try(follower, portal, slot);
        }
    }
}

// An agent that has been carried to the end of a link is where the field expects, even if that end is over a shaft, and
// so is one that is on its way from there to the floor. Its piece is 0 for any other.
static ground_spot ground_field_find_link(ground_query *query, space_place here)
{
    const cubby_level *level = query->space->level;
    const triple point = place_point(here);
    for (uint32_t i = 0; i < level_link_ends_count(level); i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const triple from = triple_from_floats(level_nav_links(level)[end->link].ends[end->end]);
        if (triple_length(triple_across(triple_subtract(from, point), query->axes[2])) <=
            cubbyi_ground_link_reach(query)) {
            const ground_spot spot = cubbyi_find_link_spot(query, end->link, end->end);
            const triple to = place_point(spot.place);
            if (spot.piece != 0 &&
                triple_distance(point, triple_between(from, to, nearest_fraction(from, to, point))) <=
                    query->space->nudge) {
                return spot;
            }
        }
    }
    return (ground_spot){0, {0, 0}, here};
}

static void ground_field_try_spot(ground_follower *follower, ground_spot spot)
{
    follower->spot = spot;
    follower->piece_count = 0;
    if (spot.piece != 0) {
        ground_field_add_piece(follower, spot.piece);
    }
    for (uint32_t i = 0; i < follower->piece_count; i++) {
        ground_field_try_piece(follower, follower->pieces[i]);
    }
}

// Prices the way on for a walker that has left a ledge, and is within `reach` of the line that the field's drop from
// there takes. It goes on out, and then down.
static void ground_field_try_drops(ground_follower *follower, double reach)
{
    const ground_query *query = follower->query;
    const ground_slot *slots = ground_field_slots(query, follower->field);
    const cubby_vec2 here = triple_to2(follower->here);
    for (uint32_t i = follower->field->first_drop; i != CUBBY_NONE; i = slots[i].next_drop) {
        const ground_stop *drop = &slots[i].exit;
        cubby_vec2 landing = ground_add(drop->point, drop->shift);
        const pair2 aside = pair_to_segment(here, drop->point, landing);
        const double fall = follower->here.z - plane_height(&drop->plane, landing);
        if (!pair_is_within(aside, reach) || fall <= query->step || follower->here.z > slots[i].ledge + query->head) {
            continue;
        }
        // A path leaves a hair to the side of a pin that is at the end of its ledge.
        landing = pair_is_within(aside, 2 * query->space->nudge) ? pair_move(landing, aside, -1) : landing;
        const double run = pair_distance(here, landing);
        const bool is_out = run <= query->seam;
        if (!is_out && follower->here.z < slots[i].ledge - query->seam && reach <= 2 * query->space->nudge) {
            continue;
        }
        const double known = follower->cost;
        const cubby_path_point3 best = follower->best;
        ground_stop *first = follower->route.stops;
        *first =
            (ground_stop){drop->plane, {landing, landing}, landing, {0, 0}, drop->cost, CUBBY_NONE, GROUND_FLUSH, true};
        follower->cost = DBL_MAX;
        ground_field_try(follower, NULL, slots[i].next);
        const double cost = follower->cost + run + fall;
        const double height = is_out ? follower->here.z - fall : follower->here.z - query->lift;
        follower->cost = smaller_double(cost, known);
        follower->best = cost < known ? (cubby_path_point3){ground_lift(query, landing, height), CUBBY_NONE} : best;
    }
}

// Has the walker go to its spot before anything else, and counts the way there.
static void ground_field_go_to_spot(ground_follower *follower, space_place from, double weight)
{
    follower->best = (cubby_path_point3){follower->spot.place.point, CUBBY_NONE};
    follower->cost += weight * triple_distance(place_point(from), place_point(follower->spot.place));
}

// From over a shaft, after a drop, or where the way on leads back under a ledge, a walker first comes to its floor.
static bool ground_field_must_land(const ground_follower *follower, space_place here, bool is_at_link)
{
    const ground_query *query = follower->query;
    const triple way = triple_subtract(place_point(follower->spot.place), place_point(here));
    if (is_at_link && triple_length(triple_across(way, query->axes[2])) > query->space->nudge) {
        return true;
    }
    return triple_length(way) > query->head &&
           (follower->field->first_drop != CUBBY_NONE ||
            cubbyi_cast_space_ray(query->space, here, triple_from3(follower->best.position)).hit);
}

void cubbyi_follow_ground_field(ground_query *query, const void *memory, space_place here, cubby_spot3 *spot)
{
    ground_follower follower;
    follower.query = query;
    follower.field = (const ground_field *)memory;
    follower.here = ground_to_plan(query, place_point(here));
    follower.cost = DBL_MAX;
    cubbyi_begin_ground_route(query, &follower.route, query->space->work_size);
    const ground_spot link = ground_field_find_link(query, here);
    const ground_spot below = link.piece != 0 ? link : cubbyi_admit_walker(query, here.point, here.cell, true);
    ground_field_try_spot(&follower, below);
    if (follower.cost < DBL_MAX && follower.field->is_outward == 0 &&
        ground_field_must_land(&follower, here, link.piece != 0)) {
        // The way from a link's end to the floor is no part of a path, so it must cost less than a link adds.
        const double weight =
            link.piece != 0
                ? 2 * query->space->nudge / (query->head + triple_distance(place_point(here), place_point(below.place)))
                : 1;
        ground_field_go_to_spot(&follower, here, weight);
    }
    ground_field_try_drops(&follower, 2 * query->space->nudge);
    if (below.piece == 0 && follower.cost == DBL_MAX && follower.field->is_outward == 0) {
        // It has been pushed into a wall, or is falling past a ledge in a way of its own.
        const space_place landed = cubbyi_stand_at(query, here).place;
        ground_field_try_spot(&follower,
                              cubbyi_find_ground_in_sight(query, landed, 0, 2 * query->keep + 4 * query->space->nudge));
        if (follower.cost < DBL_MAX) {
            ground_field_go_to_spot(&follower, landed, 1);
        } else {
            ground_field_try_drops(&follower, 2 * query->keep);
        }
    }
    if (follower.cost == DBL_MAX) {
        return;
    }
    space_place place = cubbyi_locate_place(query->space, follower.best.position, here.cell);
    if (place.cell == CUBBY_NONE) {
        // At a vertex where many floors meet, a point of one may be a hair under another.
        const triple raised = triple_step(place_point(place), query->axes[2], query->space->nudge);
        place = cubbyi_locate_place(query->space, triple_to3(raised), here.cell);
    }
    space_set_spot(spot, place, follower.cost, follower.best.link);
}
