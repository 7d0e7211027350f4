// A* over the portals of a walker's pieces. Each node carries its funnel, so its cost is that of a taut path. A piece
// is crossed by every node that is the cheapest way to some part of it.
#include "runtime/path/space/ground.h"

#include "runtime/core/vector/lanes.h"

enum {
    GROUND_PIN_SAMPLES = 4, // the stretches that a portal is tried in, where a path must bend on it
};

// A node must be cheaper than the others by this factor to be kept beside them.
#define GROUND_WORTH_KEEPING 1.01F

// One that comes by the same portal as another must gain more, since all that follows is searched again.
#define GROUND_WORTH_REPEATING 1.03F

// A toll is no more than this part of the cost so far, so that it cannot bend a short trip.
#define GROUND_MOST_TOLL 0.04F

void cubbyi_carry_funnel(const ground_funnel *old, const cubby_vec2 ends[2], float cost, ground_funnel *funnel)
{
    funnel->apex = old->apex;
    funnel->seam = old->seam;
    funnel->stop = old->stop + 1;
    funnel_carry_end(old, 0, ends[0], cost, funnel);
    funnel_carry_end(old, 1, ends[1], cost, funnel);
}

void cubbyi_begin_ground_search(ground_search *search, ground_query *query)
{
    space_query *space = query->space;
    cubbyi_begin_ground_route(query, &search->route, space->work_size / 8);
    uint32_t capacity = space_cap_count(space->work_size / (sizeof(ground_node) + sizeof(path_heap_entry)));
    search->query = query;
    search->nodes = (ground_node *)cubbyi_take_work(space, sizeof(ground_node), &capacity);
    search->heap.entries = (path_heap_entry *)cubbyi_take_work(space, sizeof(path_heap_entry), &capacity);
    search->last_node = search->nodes + capacity - 1;
}

// What the slope of a piece adds to the way across it.
static inline float ground_climb(const ground_piece *piece, cubby_vec2 from, cubby_vec2 to)
{
    if (plane_is_gentle(&piece->plane)) {
        return 0;
    }
    const cubby_vec2 way = {to.x - from.x, to.y - from.y};
    const float rise = (float)pair_dot(piece->plane.gradient, pair_from(way));
    const float square = way.x * way.x + way.y * way.y;
    return sqrtf(square + rise * rise) - sqrtf(square);
}

// The cost of the way by a node to a point of its piece, but for the climb in that piece.
static float ground_cost_to(const ground_node *node, cubby_vec2 point)
{
    const ground_mark *bend = funnel_last_bend(&node->funnel, point);
    return node->climb + bend->cost + node->price * ground_distance(bend->point, point);
}

float cubbyi_price_ground_point(const ground_search *search, const ground_piece *piece, cubby_vec2 point)
{
    float least = INFINITY;
    for (const ground_node *node = ground_latest_node(search, piece); node != NULL; node = node->rival) {
        least = path_least(least, ground_cost_to(node, point));
    }
    return least;
}

// Whether the nodes that have crossed a node's piece get to both ends of its portal, and to its point, about as
// cheaply. Only those count that have taken every turn that it would.
static bool ground_is_outdone(const ground_node *node)
{
    const ground_mark *const *ends = node->funnel.ends;
    const cubby_vec2 points[3] = {ends[0]->point, ends[1]->point, node->point};
    const float costs[3] = {node->climb + ends[0]->cost, node->climb + ends[1]->cost, node->cost};
    uint32_t unmatched = node->is_pinned ? 4 : (node->is_at_end ? 3 : 7);
    for (const ground_node *rival = node->rival; rival != NULL && unmatched != 0; rival = rival->rival) {
        if ((node->turns & ~rival->turns) != 0) {
            continue;
        }
        if (rival->portal == node->portal && !node->is_pinned) {
            for (uint32_t i = 0; i < 2; i++) {
                unmatched &=
                    ~((uint32_t)(rival->climb + rival->funnel.ends[i]->cost <= GROUND_WORTH_REPEATING * costs[i]) << i);
            }
            unmatched &= ~((uint32_t)(rival->cost + rival->price * ground_distance(rival->point, node->point) <=
                                      GROUND_WORTH_REPEATING * node->cost)
                           << 2);
        }
        const float climb = unmatched == 0 ? 0 : rival->price * ground_climb(node->piece, rival->point, node->point);
        for (uint32_t i = 0; i < 3; i++) {
            if ((unmatched >> i & 1U) != 0 &&
                ground_cost_to(rival, points[i]) + climb <= GROUND_WORTH_KEEPING * costs[i]) {
                unmatched &= ~(1U << i);
            }
        }
    }
    return unmatched == 0;
}

// It is asked again only if the node has new rivals.
static inline bool ground_comes_too_late(const ground_search *search, ground_node *node)
{
    ground_node *rival = ground_latest_node(search, node->piece);
    const bool is_news = rival != node->rival;
    node->rival = rival;
    return is_news && ground_is_outdone(node);
}

// The next node is built in place, and counts only once it is kept. There is always room for it.
static inline bool ground_keep_node(ground_search *search, ground_node *node)
{
    node->rival = NULL;
    if (node->portal != NULL && ground_comes_too_late(search, node)) {
        return false;
    }
    if (search->spare_node != NULL) {
        search->new_node = search->spare_node;
        search->spare_node = search->spare_node->rival;
    } else if (search->top_node != search->last_node) {
        search->new_node = ++search->top_node;
    } else {
        search->query->space->is_full = true;
        return false;
    }
    return true;
}

static void ground_queue_node(ground_search *search, ground_node *node, float key)
{
    if (ground_keep_node(search, node)) {
        path_heap_push(&search->heap, key, (uint32_t)(node - search->nodes));
    }
}

static inline uint16_t ground_read_sign(const ground_search *search, const ground_portal *portal)
{
    return search->signs != NULL ? search->signs[portal->sign] : (uint16_t)GROUND_ANY_PORTAL;
}

static inline float ground_estimate(const ground_search *search, cubby_vec2 point)
{
    return search->greed * ground_distance(point, search->goal);
}

// Queues a node whose funnel is one point.
static void ground_queue_pin(ground_search *search, const ground_node *parent, const ground_portal *portal,
                             ground_piece *piece, cubby_vec2 point, float cost)
{
    ground_node *node = search->new_node;
    funnel_pin(&node->funnel, point, cost, (float)search->query->seam, parent != NULL ? parent->funnel.stop + 1 : 0);
    node->parent = parent;
    node->portal = portal;
    node->piece = piece;
    node->point = point;
    node->cost = cost;
    node->climb = 0;
    node->price = space_cell_cost(search->query->space, piece->cell);
    node->turns = portal != NULL ? ground_read_sign(search, portal) : (uint16_t)GROUND_ANY_PORTAL;
    node->is_pinned = true;
    ground_queue_node(search, node, cost + ground_estimate(search, point));
}

void cubbyi_start_ground_search(ground_search *search, uint32_t piece, cubby_vec2 point)
{
    search->stamp = ++search->atlas->stamp;
    search->new_node = search->nodes;
    search->top_node = search->nodes;
    search->spare_node = NULL;
    search->heap.count = 0;
    ground_queue_pin(search, NULL, NULL, ground_piece_at(search->query, piece), point, 0);
}

// Gives a node the point of its portal where a path most likely crosses it, and returns its key, without the climbing.
// That is where the line to the goal does, or else an end, since a goal that is behind the portal lies round one of
// those. In a flood it is the point that is reached first.
static inline float ground_aim(const ground_search *search, ground_node *node, const cubby_vec2 ends[2])
{
    const ground_funnel *funnel = &node->funnel;
    const cubby_vec2 goal = search->goal;
    const cubby_vec2 along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    const bool is_aimed = search->goal_piece != NULL;
    const ground_mark *bend =
        !is_aimed ? funnel->apex
                  : (ground_side(ends[0], ends[1], goal) > 0 ? funnel_last_bend(funnel, goal) : funnel->ends[0]);
    if (bend != funnel->ends[0] && bend != funnel->ends[1]) {
        const cubby_vec2 from = bend->point;
        const cubby_vec2 way =
            is_aimed ? (cubby_vec2){goal.x - from.x, goal.y - from.y} : (cubby_vec2){-along.y, along.x};
        const float left_room = way.x * (ends[0].y - from.y) - way.y * (ends[0].x - from.x);
        const float right_room = way.y * (ends[1].x - from.x) - way.x * (ends[1].y - from.y);
        if (left_room > 0 && right_room > 0) {
            const float share = left_room / (left_room + right_room);
            node->point = (cubby_vec2){ends[0].x + along.x * share, ends[0].y + along.y * share};
            bend = is_aimed ? bend : funnel_last_bend(funnel, node->point);
            node->cost = bend->cost + node->price * ground_distance(bend->point, node->point);
            node->is_at_end = false;
            return node->cost + ground_estimate(search, node->point);
        }
    }
    const ground_mark *left = funnel->ends[0];
    const ground_mark *right = funnel->ends[1];
    const float left_key = left->cost + ground_estimate(search, ends[0]);
    const float right_key = right->cost + ground_estimate(search, ends[1]);
    const ground_mark *best = right_key < left_key ? right : left;
    node->point = best->point;
    node->cost = best->cost;
    return path_least(left_key, right_key);
}

static float ground_step(const ground_piece *from, const ground_piece *to, cubby_vec2 point, cubby_vec2 arrival)
{
    return (float)fabs(plane_height(&to->plane, arrival) - plane_height(&from->plane, point));
}

static void ground_offer_pin(ground_search *search, const ground_node *from, const ground_portal *portal,
                             const ground_passage *passage, cubby_vec2 point)
{
    const space_query *space = search->query->space;
    ground_piece *piece = ground_piece_at(search->query, passage->piece);
    const cubby_vec2 arrival = ground_add(point, passage->shift);
    float cost = ground_cost_to(from, point) + from->price * ground_climb(from->piece, from->point, point);
    if (portal->kind == GROUND_LINK) {
        cost += (float)space_link_cost(space, level_link_ends(space->level)[portal->link_end].link, cost);
    } else {
        // A step or a drop has the price of the piece that the walker leaves, whichever way the search runs.
        const float price = search->is_backward ? space_cell_cost(space, piece->cell) : from->price;
        cost += price * (ground_step(from->piece, piece, point, arrival) + ground_distance(point, arrival));
    }
    ground_queue_pin(search, from, portal, piece, arrival, cost);
}

// Where a path must bend on a portal, its best point depends on what lies ahead, so several compete.
static void ground_offer_pins(ground_search *search, const ground_node *from, const ground_portal *portal)
{
    const ground_passage passage = ground_view_portal(portal, search->is_backward);
    const cubby_vec2 *ends = passage.ends;
    if (portal->kind == GROUND_LINK) {
        if (ground_may_take(search->query, portal)) {
            ground_offer_pin(search, from, portal, &passage, ends[0]);
        }
        return;
    }
    const cubby_vec2 apex = from->funnel.apex->point;
    const double before = fabs(pair_side(ends[1], ends[0], apex));
    const double share = before / (before + fabs(pair_side(ends[1], ends[0], search->goal)) + DBL_MIN);
    const cubby_vec2 aims[4] = {from->point, apex, search->goal, ground_between(apex, search->goal, share)};
    for (int i = search->goal_piece != NULL ? -4 : -2; i <= GROUND_PIN_SAMPLES; i++) {
        const cubby_vec2 aim = i < 0 ? aims[-1 - i] : ground_between(ends[1], ends[0], (double)i / GROUND_PIN_SAMPLES);
        ground_offer_pin(search, from, portal, &passage, pair_move(aim, pair_to_segment(aim, ends[1], ends[0]), 1));
    }
}

// The piece beyond a portal, or NULL if a path must bend there. Then its pins are queued.
static inline ground_piece *ground_look_through(ground_search *search, const ground_node *from,
                                                const ground_portal *portal, uint32_t beyond)
{
    const space_query *space = search->query->space;
    ground_piece *piece = (ground_piece *)pool_item(space, beyond);
    if (portal->kind >= GROUND_SNAG ||
        (space->agent->costly != 0 && space_cell_cost(space, piece->cell) != from->price)) {
        ground_offer_pins(search, from, portal);
        return NULL;
    }
    return from->is_pinned || piece != from->parent->piece ? piece : NULL;
}

// Builds the node for a way on through a portal, and returns its key. That is 0 unless it `needs_key`.
static float ground_extend(ground_search *search, const ground_node *from, const ground_portal *portal,
                           ground_piece *piece, bool needs_key)
{
    const cubby_vec2 ends[2] = {portal->ends[search->is_backward], portal->ends[!search->is_backward]};
    ground_node *node = search->new_node;
    cubbyi_carry_funnel(&from->funnel, ends, from->price, &node->funnel);
    node->parent = from;
    node->portal = portal;
    node->piece = piece;
    node->point = ends[0];
    node->cost = node->funnel.ends[0]->cost;
    node->price = from->price;
    node->turns = ground_read_sign(search, portal);
    node->is_pinned = false;
    node->is_at_end = true;
    const float key = needs_key || portal->rise < 0 ? ground_aim(search, node, ends) : 0;
    const float rise = portal->rise < 0 ? ground_climb(from->piece, from->point, node->point) +
                                              ground_step(from->piece, piece, node->point, node->point)
                                        : portal->rise;
    node->climb = from->climb + from->price * rise;
    node->cost += node->climb;
    return key + node->climb;
}

static void ground_offer_entries(ground_search *search, const ground_node *from)
{
    const float toll = path_least(search->toll, GROUND_MOST_TOLL * from->cost);
    for (uint32_t next = from->piece->incoming; next != 0;) {
        const ground_portal *portal = ground_portal_at(search->query, next);
        ground_piece *piece = ground_look_through(search, from, portal, portal->owner);
        next = portal->incoming;
        if (piece != NULL) {
            const float key = ground_extend(search, from, portal, piece, true);
            const float paid = toll > 0 && search->posted[portal->sign] == 0 ? toll : 0;
            search->new_node->climb += paid;
            search->new_node->cost += paid;
            ground_queue_node(search, search->new_node, key + paid);
        }
    }
}

// Queues the ways on from a node. If there is only one, it needs no key, and is returned to be followed at once. So
// each portal waits until the next is found.
static inline ground_node *ground_offer_exits(ground_search *search, const ground_node *from)
{
    const ground_portal *portals = ground_portal_at(search->query, from->piece->portals.first);
    const uint8_t *signs = search->signs != NULL ? search->signs + from->piece->first_sign : NULL;
    const uint32_t count = from->piece->portals.count;
    const ground_portal *waiting = NULL;
    ground_piece *beyond = NULL;
    bool is_only = signs != NULL;
    for (uint32_t first = 0; first < count; first += 8) {
        for (uint32_t turns = from->turns & UINT8_MAX; turns != 0; turns &= turns - 1) {
            const uint32_t exit = first + lanes_first(turns);
            if (exit >= count) {
                break;
            }
            ground_piece *piece = signs == NULL || signs[exit] != 0
                                      ? ground_look_through(search, from, &portals[exit], portals[exit].piece)
                                      : NULL;
            if (piece != NULL && waiting != NULL) {
                ground_queue_node(search, search->new_node, ground_extend(search, from, waiting, beyond, true));
                is_only = false;
            }
            waiting = piece != NULL ? &portals[exit] : waiting;
            beyond = piece != NULL ? piece : beyond;
        }
    }
    if (waiting == NULL) {
        return NULL;
    }
    ground_node *node = search->new_node;
    const float key = ground_extend(search, from, waiting, beyond, !is_only || beyond->stamp == search->stamp);
    if (!is_only) {
        ground_queue_node(search, node, key);
    }
    return is_only && ground_keep_node(search, node) ? node : NULL;
}

// Offers the way from a node to the goal, which is in its piece, and returns whether no other can be better.
static bool ground_offer_goal(ground_search *search, const ground_node *node)
{
    const float cost =
        ground_cost_to(node, search->goal) + node->price * ground_climb(node->piece, node->point, search->goal);
    ground_queue_pin(search, node, NULL, node->piece, search->goal, cost);
    return node->price == 1 && search->greed > 0 && search->heap.entries[0].key == cost;
}

// Has a node cross its piece. Returns the only way on, if there is one such.
static inline ground_node *ground_cross_piece(ground_search *search, ground_node *node)
{
    node->piece->latest = (uint32_t)(node - search->nodes);
    node->piece->stamp = search->stamp;
    if (search->is_backward) {
        ground_offer_entries(search, node);
        return NULL;
    }
    return node->piece == search->goal_piece && ground_offer_goal(search, node) ? NULL
                                                                                : ground_offer_exits(search, node);
}

const ground_node *cubbyi_advance_ground_search(ground_search *search)
{
    while (search->heap.count > 0 && !search->query->space->is_full) {
        ground_node *node = &search->nodes[path_heap_pop(&search->heap).item];
        if (node->portal == NULL && node->parent != NULL) {
            return node;
        }
        if (ground_comes_too_late(search, node)) {
            node->rival = search->spare_node;
            search->spare_node = node;
            continue;
        }
        for (ground_node *next = node; next != NULL;) {
            next = ground_cross_piece(search, next);
        }
        if (search->goal_piece == NULL) {
            return node;
        }
    }
    return NULL;
}
