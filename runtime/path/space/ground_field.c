// A walker's field: for each piece, the portal by which to leave it.
//
// Those make a tree, and so give one route from anywhere. An agent's distance is the true cost of the taut path along
// it, or along the route from a piece next door if that is cheaper. A move along such a path leaves the rest of it on
// offer, so the distance falls with every move.
#include "runtime/path/space/ground.h"

#include <string.h>

enum {
    GROUND_FIELD_MOST_PIECES = 16, // that meet at one point
    GROUND_FIELD_LOOK_AHEAD = 32,
};

typedef struct ground_slot {
    ground_stop exit; // at the goal, the goal itself
    uint32_t next;    // the slot of the piece beyond; CUBBY_NONE at the goal
    bool is_reached;
} ground_slot;

// For each floor the slot of its first piece follows it, or CUBBY_NONE; then come the slots.
typedef struct ground_field {
    uint32_t count;
    uint32_t capacity;
    uint32_t is_outward;
    uint32_t unused;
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
static uint32_t ground_field_find(const ground_query *query, const ground_field *field, uint32_t piece)
{
    const ground_piece *record = ground_piece_at(query, piece);
    const uint32_t first = ground_field_floors(field)[record->floor];
    const bool has_slot = first != CUBBY_NONE && first + record->number < field->count;
    return has_slot && ground_field_slots(query, field)[first + record->number].is_reached ? first + record->number
                                                                                           : CUBBY_NONE;
}

// A search against the direction of travel needs every portal that leads to a piece, from however far.
static void ground_field_list_incoming(ground_query *query)
{
    const space_query *space = query->space;
    for (uint32_t floor = 0; floor < space->floors.count; floor++) {
        cubbyi_join_floor(query, floor);
        const chart_stage *parts = &space->chart[floor].parts;
        for (uint32_t i = 0; i < parts->count; i++) {
            ground_piece_at(query, ground_nth_piece(parts, i))->incoming = 0;
        }
    }
    for (uint32_t floor = 0; floor < space->floors.count && !space->is_full; floor++) {
        const chart_stage *exits = &space->chart[floor].exits;
        for (uint32_t i = 0; i < exits->count; i++) {
            const uint32_t offset = exits->first + i * (uint32_t)(sizeof(ground_portal) / 8);
            ground_portal *portal = ground_portal_at(query, offset);
            portal->incoming = ground_piece_at(query, portal->piece)->incoming;
            ground_piece_at(query, portal->piece)->incoming = offset;
        }
    }
}

static void ground_field_settle(ground_search *search, ground_field *field, const ground_node *node)
{
    const ground_query *query = search->query;
    const ground_piece *piece = ground_piece_at(query, node->piece);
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
    if (node->portal == 0) {
        *slot = (ground_slot){cubbyi_make_end_stop(query, node->piece, node->point), CUBBY_NONE, true};
    } else {
        slot->exit = cubbyi_make_portal_stop(query, node->portal, !search->is_backward);
        slot->exit.is_pinned = node->is_pinned;
        slot->exit.point = slot->exit.kind == GROUND_LINK ? slot->exit.left : node->point;
        slot->next = ground_field_find(query, field, search->nodes[node->parent].piece);
        slot->is_reached = true;
    }
}

void cubbyi_build_ground_field(ground_search *search, const ground_spot *goal, void *memory, size_t size)
{
    ground_query *query = search->query;
    ground_field *field = (ground_field *)memory;
    const size_t used = (size_t)((unsigned char *)ground_field_slots(query, field) - (unsigned char *)memory);
    *field = (ground_field){0, space_cap_count((size - used) / sizeof(ground_slot)), !search->is_backward, 0};
    memset(ground_field_floors(field), 0xFF, query->space->floors.count * sizeof(uint32_t));
    if (search->is_backward) {
        ground_field_list_incoming(query);
    }
    cubbyi_start_ground_search(search, goal);
    for (uint32_t i = cubbyi_advance_ground_search(search); i != CUBBY_NONE; i = cubbyi_advance_ground_search(search)) {
        if (ground_field_find(query, field, search->nodes[i].piece) == CUBBY_NONE) {
            ground_field_settle(search, field, &search->nodes[i]);
        }
    }
}

typedef struct ground_follower {
    ground_query *query;
    const ground_field *field;
    ground_route route;
    ground_spot here;
    cubby_path_point3 best; // the point to head for
    double cost;
    uint32_t pieces[GROUND_FIELD_MOST_PIECES]; // those that hold it, or that it is on the brink of
    uint32_t piece_count;
} ground_follower;

// The farthest of the first points of a path that a straight line reaches without going under the floor.
static cubby_path_point3 ground_field_choose_point(const ground_query *query, space_place here,
                                                   const cubby_path_point3 *points, uint32_t count)
{
    const triple start = ground_to_plan(query, place_point(here));
    uint32_t best = 0;
    double steepest = -DBL_MAX;
    for (uint32_t i = 1; i < count && points[i - 1].link == CUBBY_NONE; i++) {
        const triple way = triple_subtract(ground_to_plan(query, triple_from3(points[i].position)), start);
        const double run = pair_length(pair_of(way.x, way.y));
        const bool is_here = run <= 2 * query->space->agent->slop && way.z <= query->space->nudge;
        if (best == 0 || way.z + query->seam / 4 >= steepest * run) {
            best = i;
        }
        steepest = is_here ? steepest : larger_double(steepest, way.z / (run + query->seam / 16));
    }
    // From the very brink of a ledge or a bevel, rounding decides whether a line down clears it.
    while (best > 0 && cubbyi_cast_space_ray(query->space, here, triple_from3(points[best].position)).hit) {
        if (best == 1) {
            const triple way = triple_subtract(triple_from3(points[1].position), place_point(here));
            const triple out =
                triple_step(place_point(here), triple_unit(triple_across(way, query->axes[2])), query->seam / 2);
            return (cubby_path_point3){triple_to3(out), CUBBY_NONE};
        }
        best--;
    }
    return points[best];
}

// Prices the route from a piece, by a first portal unless that is 0, and then by the tree from a slot.
static void ground_field_try(ground_follower *follower, uint32_t piece, uint32_t portal, uint32_t slot)
{
    const ground_query *query = follower->query;
    const ground_slot *slots = ground_field_slots(query, follower->field);
    ground_route *route = &follower->route;
    double teleports = 0;
    route->count = 0;
    route->stops[route->count++] = cubbyi_make_end_stop(query, piece, follower->here.point);
    if (portal != 0) {
        route->stops[route->count++] = cubbyi_make_portal_stop(query, portal, false);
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
    const uint32_t count = cubbyi_write_ground_route(query, route, &output);
    // Even a teleport adds a little, so that the cost falls there too.
    const double cost = output.cost + teleports * 4 * query->space->nudge;
    if (cost < follower->cost) {
        follower->cost = cost;
        follower->best = ground_field_choose_point(query, follower->here.place, points,
                                                   count < GROUND_FIELD_LOOK_AHEAD ? count : GROUND_FIELD_LOOK_AHEAD);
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

static void ground_field_try_piece(ground_follower *follower, uint32_t offset)
{
    ground_query *query = follower->query;
    const ground_piece *piece = ground_piece_at(query, offset);
    const ground_slot *slots = ground_field_slots(query, follower->field);
    const cubby_vec2 point = follower->here.point;
    const uint32_t own = ground_field_find(query, follower->field, offset);
    if (own == CUBBY_NONE) {
        return;
    }
    ground_field_try(follower, offset, 0, own);
    cubbyi_join_floor(query, piece->floor);
    for (uint32_t i = 0; i < piece->portals.count && follower->field->is_outward == 0; i++) {
        const ground_portal *portal = ground_portal_at(query, ground_nth_portal(piece, i));
        const ground_piece *beyond = ground_piece_at(query, portal->piece);
        const uint32_t slot =
            portal->kind < GROUND_DROP ? ground_field_find(query, follower->field, portal->piece) : CUBBY_NONE;
        if (slot == CUBBY_NONE) {
            continue;
        }
        if (pair_is_within(pair_to_segment(point, portal->right, portal->left), query->seam) &&
            plane_height(&beyond->plane, point) - plane_height(&piece->plane, point) <= query->seam) {
            ground_field_add_piece(follower, portal->piece);
        } else if (slot != slots[own].next && slots[slot].next != own &&
                   space_cell_cost(query->space, beyond->cell) == space_cell_cost(query->space, piece->cell)) {
            ground_field_try(follower, offset, ground_nth_portal(piece, i), slot);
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
        if (triple_distance(from, point) <= cubbyi_ground_link_reach(query)) {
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

// Where a walker lands that is on its way out from a ledge, over a gap with no floor for it.
static ground_spot ground_field_find_landing(ground_query *query, space_place here)
{
    const cubby_vec2 point = triple_to2(ground_to_plan(query, place_point(here)));
    ground_spot spot = cubbyi_find_ground_in_sight(query, here, query->step, 2 * query->keep + query->head);
    if (spot.piece == 0) {
        return spot;
    }
    const uint32_t floor = ground_piece_at(query, spot.piece)->floor;
    const chart_stage *exits = &query->space->chart[floor].exits;
    double least = 2 * query->keep;
    cubbyi_join_floor(query, floor);
    spot.piece = 0;
    for (uint32_t i = 0; i < exits->count; i++) {
        const ground_portal *portal = ground_portal_at(query, exits->first) + i;
        const pair2 way = pair_step(pair_to_segment(point, portal->right, portal->left), pair_from(portal->shift), 1);
        if (portal->kind == GROUND_DROP && pair_length(way) < least) {
            least = pair_length(way);
            spot.piece = portal->piece;
            spot.point = pair_move(point, way, 1);
        }
    }
    if (spot.piece != 0) {
        spot.place = cubbyi_place_on_piece(query, ground_piece_at(query, spot.piece), spot.point);
    }
    return spot;
}

static void ground_field_try_spot(ground_follower *follower, ground_spot spot)
{
    follower->here = spot;
    follower->piece_count = 0;
    if (spot.piece != 0) {
        ground_field_add_piece(follower, spot.piece);
    }
    for (uint32_t i = 0; i < follower->piece_count; i++) {
        ground_field_try_piece(follower, follower->pieces[i]);
    }
}

// Finds the way on for a walker that is falling past a ledge, or has been pushed into a wall: it first gets clear.
// Returns what that adds to its cost.
static double ground_field_get_clear(ground_follower *follower, space_place here, space_place landed)
{
    ground_query *query = follower->query;
    const triple up = query->axes[2];
    ground_field_try_spot(follower,
                          cubbyi_find_ground_in_sight(query, landed, 0, 2 * query->keep + 4 * query->space->nudge));
    if (follower->cost == DBL_MAX && query->space->agent->drop_height > 0) {
        ground_field_try_spot(follower, ground_field_find_landing(query, here));
    }
    const triple clear = place_point(follower->here.place);
    const bool is_over_gap = triple_dot(triple_subtract(clear, place_point(landed)), up) > 2 * query->keep;
    const triple across = triple_across(triple_subtract(clear, place_point(here)), up);
    follower->best =
        (cubby_path_point3){triple_to3(is_over_gap ? triple_add(place_point(here), across) : clear), CUBBY_NONE};
    return is_over_gap ? triple_length(across) : triple_distance(place_point(landed), clear);
}

void cubbyi_follow_ground_field(ground_query *query, const void *memory, space_place here, cubby_spot3 *spot)
{
    ground_follower follower;
    follower.query = query;
    follower.field = (const ground_field *)memory;
    follower.route.capacity = UINT32_MAX;
    follower.route.stops = (ground_stop *)cubbyi_take_work(query->space, sizeof(ground_stop), &follower.route.capacity);
    follower.cost = DBL_MAX;
    const ground_spot link = ground_field_find_link(query, here);
    const ground_spot below = link.piece != 0 ? link : cubbyi_stand_at(query, here);
    const triple way_down = triple_subtract(place_point(below.place), place_point(here));
    ground_field_try_spot(&follower, below);
    const bool is_astray = below.piece == 0 && follower.field->is_outward == 0;
    const double gap = is_astray ? ground_field_get_clear(&follower, here, below.place) : 0;
    if (follower.cost == DBL_MAX) {
        return;
    }
    // From over a shaft, or where the way on leads back under a ledge, it first comes to its floor.
    if ((link.piece != 0 && triple_length(triple_across(way_down, query->axes[2])) > query->space->nudge) ||
        (triple_length(way_down) > query->step &&
         cubbyi_cast_space_ray(query->space, here, triple_from3(follower.best.position)).hit)) {
        follower.best = (cubby_path_point3){below.place.point, CUBBY_NONE};
    }
    space_place place = cubbyi_locate_place(query->space, follower.best.position, follower.here.place.cell);
    if (place.cell == CUBBY_NONE) {
        // At a vertex where many floors meet, a point of one may be a hair under another.
        const triple raised = triple_step(place_point(place), query->axes[2], query->space->nudge);
        place = cubbyi_locate_place(query->space, triple_to3(raised), follower.here.place.cell);
    }
    space_set_spot(spot, place, follower.cost + gap, follower.best.link);
}
