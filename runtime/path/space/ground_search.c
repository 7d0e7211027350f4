// A* over the portals of a walker's pieces. Each node carries the mouth of its funnel, so its cost is that of a taut
// path, and a portal keeps every node that is the cheapest way to some part of it.
#include "runtime/path/space/ground.h"

enum {
    GROUND_PIN_SAMPLES = 4, // the stretches that a portal is tried in, where a path must bend on it
};

// A node must be cheaper than the others by this factor to be kept beside them.
#define GROUND_WORTH_KEEPING 1.01F

// Estimates are raised by this factor, so that of the many nearly equal ways across open ground few are tried.
#define GROUND_GREED 1.03F

// What an expansion knows about the piece that it crosses.
typedef struct ground_expansion {
    uint32_t index;
    const ground_node *node;
    const ground_piece *piece;
    cubby_vec2 left; // of the portal that it came in by
    cubby_vec2 right;
    uint32_t behind; // the piece before
    float cost;      // of each unit
    bool is_sloped;
} ground_expansion;

// A portal as the search meets it.
typedef struct ground_passage {
    cubby_vec2 left;
    cubby_vec2 right;
    cubby_vec2 shift;
    uint32_t piece;
} ground_passage;

static inline float ground_side(cubby_vec2 from, cubby_vec2 to, cubby_vec2 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline float ground_distance(cubby_vec2 a, cubby_vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline ground_passage ground_view_portal(const ground_portal *portal, bool is_reversed)
{
    if (!is_reversed) {
        return (ground_passage){portal->left, portal->right, portal->shift, portal->piece};
    }
    const pair2 shift = pair_from(portal->shift);
    return (ground_passage){pair_move(portal->right, shift, 1), pair_move(portal->left, shift, 1),
                            pair_to(pair_scale(shift, -1)), portal->owner};
}

ground_stop cubbyi_make_portal_stop(const ground_query *query, uint32_t portal, bool is_reversed)
{
    const ground_portal *record = ground_portal_at(query, portal);
    const ground_passage passage = ground_view_portal(record, is_reversed);
    ground_stop stop = cubbyi_make_end_stop(query, passage.piece, passage.left);
    stop.right = passage.right;
    stop.shift = passage.shift;
    stop.link = record->kind == GROUND_LINK ? level_link_ends(query->space->level)[record->link_end].link : CUBBY_NONE;
    stop.kind = (uint8_t)record->kind;
    stop.is_pinned = false;
    return stop;
}

void cubbyi_begin_ground_search(ground_search *search, ground_query *query)
{
    space_query *space = query->space;
    const size_t each = sizeof(ground_node) + sizeof(path_heap_entry) + sizeof(ground_stop) / 4;
    search->query = query;
    search->node_capacity = space_cap_count(space->work_size / each);
    search->route.capacity = search->node_capacity / 4;
    search->nodes = (ground_node *)cubbyi_take_work(space, sizeof(ground_node), &search->node_capacity);
    search->heap.entries = (path_heap_entry *)cubbyi_take_work(space, sizeof(path_heap_entry), &search->node_capacity);
    search->route.stops = (ground_stop *)cubbyi_take_work(space, sizeof(ground_stop), &search->route.capacity);
    search->goal.piece = 0;
    search->is_backward = false;
}

static inline uint32_t ground_add_node(ground_search *search, const ground_node *node, float key)
{
    if (search->node_count == search->node_capacity) {
        search->query->space->is_full = true;
        return CUBBY_NONE;
    }
    search->nodes[search->node_count] = *node;
    path_heap_push(&search->heap, key, search->node_count);
    return search->node_count++;
}

void cubbyi_start_ground_search(ground_search *search, const ground_spot *start)
{
    const cubby_vec2 point = start->point;
    const ground_node node = {point,      point, point,        {point, point}, point, 0,     {0, 0},
                              CUBBY_NONE, 0,     start->piece, CUBBY_NONE,     true,  false, false};
    const ground_query *query = search->query;
    space_aim *aim = &search->aim;
    cubbyi_aim_at(query->space, search->goal.piece != 0 ? &search->goal.place.point : NULL, aim);
    // A walker takes a link from the floor near its end, so the bounds are in the plan, and allow for that.
    const double slack = 2 * query->keep;
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        aim->teleports[i].entrance = triple_from2(triple_to2(ground_to_plan(query, aim->teleports[i].entrance)));
        aim->teleports[i].rest = larger_double(aim->teleports[i].rest - slack - query->head, 0);
    }
    search->node_count = 0;
    search->heap.count = 0;
    ground_add_node(search, &node, 0);
}

// Where the way from a node's root to a point last bends.
static inline cubby_vec2 ground_last_bend(const ground_node *node, cubby_vec2 point)
{
    if (ground_side(node->root, node->left_turn, point) > 0) {
        return node->left_turn;
    }
    return ground_side(node->root, node->right_turn, point) < 0 ? node->right_turn : node->root;
}

static inline float ground_cost_to(const ground_node *node, cubby_vec2 point, float cost)
{
    const bool is_left = ground_side(node->root, node->left_turn, point) > 0;
    if (!is_left && ground_side(node->root, node->right_turn, point) >= 0) {
        return node->cost + cost * ground_distance(node->root, point);
    }
    const cubby_vec2 turn = is_left ? node->left_turn : node->right_turn;
    const float side = ground_side(turn, node->later_turns[!is_left], point);
    const cubby_vec2 later = (is_left ? side > 0 : side < 0) ? node->later_turns[!is_left] : turn;
    return node->cost +
           cost * (ground_distance(node->root, turn) + ground_distance(turn, later) + ground_distance(later, point));
}

// What the slope of a piece adds to the way across it.
static inline float ground_climb(const ground_expansion *from, cubby_vec2 to)
{
    if (!from->is_sloped) {
        return 0;
    }
    const pair2 way = pair_between(from->node->point, to);
    const double rise = pair_dot(from->piece->plane.gradient, way);
    return from->cost * (float)(sqrt(pair_dot(way, way) + rise * rise) - pair_length(way));
}

static inline bool ground_is_near(cubby_vec2 a, cubby_vec2 b, float seam)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) <= seam;
}

// As ground_side(), but 0 for a point within about a seam of the line.
static inline float ground_sure_side(cubby_vec2 from, cubby_vec2 to, cubby_vec2 point, float seam)
{
    const float side = ground_side(from, to, point);
    return fabsf(side) > seam * (fabsf(to.x - from.x) + fabsf(to.y - from.y)) ? side : 0;
}

// Carries a node's funnel on to a portal.
static inline void ground_narrow(const ground_expansion *from, const ground_passage *passage, float seam,
                                 ground_node *node)
{
    // A portal that the root lies on narrows nothing.
    if (ground_is_near(node->left_turn, node->right_turn, 0) &&
        pair_is_within(pair_to_segment(node->root, passage->right, passage->left), seam)) {
        return;
    }
    for (int turns = 0; turns < 2; turns++) {
        const bool turns_left = ground_sure_side(node->root, node->left_turn, passage->right, seam) > 0;
        if (!turns_left && ground_sure_side(node->root, node->right_turn, passage->left, seam) >= 0) {
            break;
        }
        const cubby_vec2 bend = turns_left ? node->left_turn : node->right_turn;
        node->cost += from->cost * ground_distance(node->root, bend);
        node->root = bend;
        node->left_turn = turns_left ? node->later_turns[0] : from->left;
        node->right_turn = turns_left ? from->right : node->later_turns[1];
        node->left_turn = ground_is_near(node->left_turn, bend, seam) ? bend : node->left_turn;
        node->right_turn = ground_is_near(node->right_turn, bend, seam) ? bend : node->right_turn;
        node->later_turns[0] = from->left;
        node->later_turns[1] = from->right;
    }
    if (ground_side(node->root, node->left_turn, passage->left) <= 0) {
        node->left_turn = ground_is_near(passage->left, node->root, seam) ? node->root : passage->left;
        node->later_turns[0] = node->left_turn;
    } else if (ground_sure_side(node->left_turn, node->later_turns[0], passage->left, seam) <= 0 ||
               ground_is_near(node->left_turn, node->later_turns[0], seam)) {
        node->later_turns[0] = passage->left;
    }
    if (ground_side(node->root, node->right_turn, passage->right) >= 0) {
        node->right_turn = ground_is_near(passage->right, node->root, seam) ? node->root : passage->right;
        node->later_turns[1] = node->right_turn;
    } else if (ground_sure_side(node->right_turn, node->later_turns[1], passage->right, seam) >= 0 ||
               ground_is_near(node->right_turn, node->later_turns[1], seam)) {
        node->later_turns[1] = passage->right;
    }
}

// The point of a portal by which the way from a node to a point is shortest.
static inline cubby_vec2 ground_aim_through(const ground_node *node, const ground_passage *passage, cubby_vec2 goal)
{
    const cubby_vec2 along = {passage->left.x - passage->right.x, passage->left.y - passage->right.y};
    const float square = along.x * along.x + along.y * along.y + FLT_MIN;
    const float behind = ground_side(passage->right, passage->left, goal);
    const float mirror = 2 * path_most(behind, 0) / square;
    const cubby_vec2 beyond = {goal.x + along.y * mirror, goal.y - along.x * mirror};
    const cubby_vec2 bend = ground_last_bend(node, beyond);
    const float before = fabsf(ground_side(passage->right, passage->left, bend));
    const float share = before / (before + fabsf(behind) + FLT_MIN);
    const float ahead = (bend.x + (beyond.x - bend.x) * share - passage->right.x) * along.x +
                        (bend.y + (beyond.y - bend.y) * share - passage->right.y) * along.y;
    const float fraction = path_least(path_most(ahead, 0), square) / square;
    return (cubby_vec2){passage->right.x + along.x * fraction, passage->right.y + along.y * fraction};
}

static inline float ground_estimate(const ground_search *search, cubby_vec2 point)
{
    return GROUND_GREED *
           (float)space_estimate_beside(&search->aim, triple_from2(point), ground_distance(point, search->goal.point));
}

static inline uint32_t ground_latest_node(const ground_search *search, uint32_t portal)
{
    const uint32_t index = ground_portal_at(search->query, portal)->node;
    return index < search->node_count && search->nodes[index].portal == portal ? index : CUBBY_NONE;
}

static inline double ground_rise(const ground_query *query, const ground_expansion *from, uint32_t piece,
                                 cubby_vec2 point, cubby_vec2 arrival)
{
    return fabs(plane_height(&ground_piece_at(query, piece)->plane, arrival) -
                plane_height(&from->piece->plane, point));
}

static inline void ground_offer_portal(ground_search *search, const ground_expansion *from, uint32_t offset,
                                       const ground_passage *passage)
{
    ground_portal *portal = ground_portal_at(search->query, offset);
    ground_node node = *from->node;
    ground_narrow(from, passage, (float)search->query->seam, &node);
    node.point = ground_aim_through(&node, passage, search->aim.is_aimed ? search->goal.point : node.root);
    node.cost += ground_climb(from, node.point);
    if (portal->kind != GROUND_FLUSH) {
        node.cost += from->cost * (float)ground_rise(search->query, from, passage->piece, node.point, node.point);
    }
    const float cost = ground_cost_to(&node, node.point, from->cost);
    node.end_costs[0] = ground_cost_to(&node, passage->left, from->cost);
    node.end_costs[1] = ground_cost_to(&node, passage->right, from->cost);
    node.sibling = ground_latest_node(search, offset);
    uint32_t outdone = 0;
    for (uint32_t i = node.sibling; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        ground_node *other = &search->nodes[i];
        const float other_cost = ground_cost_to(other, node.point, from->cost);
        outdone |= (uint32_t)(other->end_costs[0] <= GROUND_WORTH_KEEPING * node.end_costs[0]) |
                   (uint32_t)(other->end_costs[1] <= GROUND_WORTH_KEEPING * node.end_costs[1]) << 1 |
                   (uint32_t)(other_cost <= GROUND_WORTH_KEEPING * cost) << 2;
        if (outdone == 7) {
            return;
        }
    }
    for (uint32_t i = node.sibling; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        ground_node *other = &search->nodes[i];
        other->is_outdone |=
            node.end_costs[0] < other->end_costs[0] && node.end_costs[1] < other->end_costs[1] &&
            ground_cost_to(&node, other->point, from->cost) < ground_cost_to(other, other->point, from->cost);
    }
    node.parent = from->index;
    node.portal = offset;
    node.piece = passage->piece;
    node.is_pinned = false;
    node.is_outdone = false;
    node.is_expanded = false;
    portal->node = ground_add_node(search, &node, cost + ground_estimate(search, node.point));
}

static void ground_offer_pin(ground_search *search, const ground_expansion *from, uint32_t offset,
                             const ground_passage *passage, cubby_vec2 point)
{
    const ground_query *query = search->query;
    ground_portal *portal = ground_portal_at(query, offset);
    const cubby_vec2 arrival = pair_move(point, pair_from(passage->shift), 1);
    float cost = ground_cost_to(from->node, point, from->cost) + ground_climb(from, point);
    if (portal->kind == GROUND_LINK) {
        cost += (float)space_link_cost(query->space, level_link_ends(query->space->level)[portal->link_end].link, cost);
    } else {
        cost += from->cost * (float)(ground_rise(query, from, passage->piece, point, arrival) +
                                     pair_length(pair_from(passage->shift)));
    }
    const float beyond = space_cell_cost(query->space, ground_piece_at(query, passage->piece)->cell);
    const uint32_t latest = ground_latest_node(search, offset);
    for (uint32_t i = latest; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        if (search->nodes[i].cost + beyond * ground_distance(search->nodes[i].root, arrival) <=
            GROUND_WORTH_KEEPING * cost) {
            return;
        }
    }
    const ground_node node = {arrival, arrival,     arrival, {arrival, arrival}, arrival, cost,
                              {0, 0},  from->index, offset,  passage->piece,     latest,  true,
                              false,   false};
    portal->node = ground_add_node(search, &node, cost + ground_estimate(search, arrival));
}

// Where a path must bend on a portal, its best point depends on what lies ahead, so several compete.
static void ground_offer_pins(ground_search *search, const ground_expansion *from, uint32_t offset,
                              const ground_passage *passage)
{
    const cubby_vec2 goal = search->aim.is_aimed ? search->goal.point : from->node->root;
    ground_offer_pin(search, from, offset, passage, ground_aim_through(from->node, passage, goal));
    if (ground_portal_at(search->query, offset)->kind == GROUND_LINK) {
        return;
    }
    const cubby_vec2 aims[3] = {goal, from->node->root, from->node->point};
    for (int i = 0; i < 3; i++) {
        ground_offer_pin(search, from, offset, passage,
                         pair_move(aims[i], pair_to_segment(aims[i], passage->right, passage->left), 1));
    }
    for (int i = 0; i <= GROUND_PIN_SAMPLES; i++) {
        ground_offer_pin(search, from, offset, passage,
                         ground_between(passage->right, passage->left, (double)i / GROUND_PIN_SAMPLES));
    }
}

static inline uint32_t ground_first_node(const ground_search *search, uint32_t piece)
{
    const uint32_t index = ground_piece_at(search->query, piece)->node;
    return index < search->node_count && search->nodes[index].piece == piece && search->nodes[index].is_expanded
               ? index
               : CUBBY_NONE;
}

// Whether the first way into the piece beyond gets to all of a portal as cheaply as a straight line from the root
// would.
static inline bool ground_comes_too_late(const ground_search *search, const ground_expansion *from,
                                         const ground_passage *passage)
{
    const uint32_t first = ground_first_node(search, passage->piece);
    const cubby_vec2 points[3] = {passage->left,
                                  passage->right,
                                  {(passage->left.x + passage->right.x) / 2, (passage->left.y + passage->right.y) / 2}};
    bool is_late = first != CUBBY_NONE;
    for (int i = 0; i < 3 && is_late; i++) {
        is_late = ground_cost_to(&search->nodes[first], points[i], from->cost) <=
                  GROUND_WORTH_KEEPING * (from->node->cost + from->cost * ground_distance(from->node->root, points[i]));
    }
    return is_late;
}

static inline void ground_try_portal(ground_search *search, const ground_expansion *from, uint32_t offset)
{
    const ground_query *query = search->query;
    const space_query *space = query->space;
    const ground_portal *portal = ground_portal_at(query, offset);
    const ground_passage passage = ground_view_portal(portal, search->is_backward);
    if (portal->kind >= GROUND_DROP ||
        (space->agent->costly != 0 &&
         space_cell_cost(space, ground_piece_at(query, passage.piece)->cell) != from->cost)) {
        if (portal->kind != GROUND_LINK ||
            cubbyi_link_is_usable(space->level, space->agent, &level_link_ends(space->level)[portal->link_end],
                                  false)) {
            ground_offer_pins(search, from, offset, &passage);
        }
    } else if (passage.piece != from->behind && !ground_comes_too_late(search, from, &passage)) {
        ground_offer_portal(search, from, offset, &passage);
    }
}

static void ground_expand(ground_search *search, uint32_t index)
{
    ground_query *query = search->query;
    const ground_node *node = &search->nodes[index];
    const ground_piece *piece = ground_piece_at(query, node->piece);
    ground_expansion from = {index,
                             node,
                             piece,
                             node->root,
                             node->root,
                             0,
                             space_cell_cost(query->space, piece->cell),
                             piece->plane.gradient.x != 0 || piece->plane.gradient.y != 0};
    if (ground_first_node(search, node->piece) == CUBBY_NONE) {
        ground_piece_at(query, node->piece)->node = index;
    }
    search->nodes[index].is_expanded = true;
    if (!node->is_pinned) {
        const ground_passage entry = ground_view_portal(ground_portal_at(query, node->portal), search->is_backward);
        from.left = entry.left;
        from.right = entry.right;
        from.behind = search->nodes[node->parent].piece;
    }
    if (node->piece == search->goal.piece) {
        const cubby_vec2 point = search->goal.point;
        const ground_node goal = {point, point, point,       {point, point}, point, 0,     {0, 0},
                                  index, 0,     node->piece, CUBBY_NONE,     true,  false, false};
        ground_add_node(search, &goal, ground_cost_to(node, point, from.cost) + ground_climb(&from, point));
    }
    if (query->space->chart[piece->floor].exits.first == 0) {
        cubbyi_join_floor(query, piece->floor);
    }
    const uint32_t end = search->is_backward ? 0 : ground_nth_portal(piece, piece->portals.count);
    for (uint32_t offset = search->is_backward ? piece->incoming : piece->portals.first; offset != end;) {
        ground_try_portal(search, &from, offset);
        offset = search->is_backward ? ground_portal_at(query, offset)->incoming
                                     : offset + (uint32_t)(sizeof(ground_portal) / 8);
    }
}

uint32_t cubbyi_advance_ground_search(ground_search *search)
{
    while (search->heap.count > 0 && !search->query->space->is_full) {
        const uint32_t index = path_heap_pop(&search->heap).item;
        if (!search->nodes[index].is_outdone) {
            if (index == 0 || search->nodes[index].portal != 0) {
                ground_expand(search, index);
            }
            return index;
        }
    }
    return CUBBY_NONE;
}
