// A* over the portals of a walker's pieces. Each node carries its funnel, which it shares with its parent as far as it
// can, so its cost is that of a taut path. A portal keeps every node that is the cheapest way to some part of it.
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
    uint32_t behind; // the piece before
    float cost;      // of each unit
    float bound;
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
    search->seam = (float)query->seam;
    search->is_backward = false;
}

// The next node is built in place, and counts only once it is queued. There is always room for it.
static inline uint32_t ground_queue_node(ground_search *search, float key)
{
    if (search->node_count + 1 >= search->node_capacity) {
        search->query->space->is_full = true;
        return CUBBY_NONE;
    }
    path_heap_push(&search->heap, key, search->node_count);
    return search->node_count++;
}

// Builds a node whose funnel is one point.
static ground_node *ground_pin_node(ground_search *search, cubby_vec2 point, float cost, uint32_t parent,
                                    uint32_t piece)
{
    ground_node *node = &search->nodes[search->node_count];
    const ground_mark mark = {NULL, point, cost, 0};
    *node = (ground_node){{node->marks, node->marks},
                          node->marks,
                          {mark, mark},
                          point,
                          0,
                          {cost, cost},
                          parent,
                          0,
                          piece,
                          CUBBY_NONE,
                          true,
                          false,
                          false};
    return node;
}

void cubbyi_start_ground_search(ground_search *search, const ground_spot *start)
{
    const ground_query *query = search->query;
    space_aim *aim = &search->aim;
    cubbyi_aim_at(query->space, search->goal.piece != 0 ? &search->goal.place.point : NULL, aim);
    // A walker takes a link from the floor near its end, so the bounds are in the plan, and allow for that.
    const double slack = 2 * query->keep;
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        aim->teleports[i].entrance = triple_from2(triple_to2(ground_to_plan(query, aim->teleports[i].entrance)));
        aim->teleports[i].rest = larger_double(aim->teleports[i].rest - slack - query->head, 0);
    }
    // The same goes for the landmarks, which are a flyer's.
    search->landmark_slack = space_may_take_links(query->space) ? (float)cubbyi_ground_link_reach(query) : 0;
    if (aim->is_aimed && space_has_landmarks(query->space)) {
        cubbyi_set_space_landmarks(query->space, &level_landmarks3(query->space->level)[search->goal.place.cell], aim);
    }
    search->node_count = 0;
    search->heap.count = 0;
    ground_pin_node(search, start->point, 0, CUBBY_NONE, start->piece);
    ground_queue_node(search, 0);
}

// The last mark on one side of a funnel that hides a point beyond its mouth by more than rounding, or else the apex.
static inline const ground_mark *ground_find_hider(const ground_mark *mark, const ground_mark *apex, cubby_vec2 point,
                                                   float sign, float seam)
{
    for (; mark != apex; mark = mark->before) {
        const cubby_vec2 from = mark->before->point;
        const cubby_vec2 way = {mark->point.x - from.x, mark->point.y - from.y};
        if (sign * (way.x * (point.y - mark->point.y) - way.y * (point.x - mark->point.x)) >
            seam * (fabsf(way.x) + fabsf(way.y))) {
            break;
        }
    }
    return mark;
}

// Where the way through a node's portal to a point beyond it last bends.
static inline const ground_mark *ground_last_bend(const ground_node *node, cubby_vec2 point, float seam)
{
    const ground_mark *left = ground_find_hider(node->ends[0], node->apex, point, 1, seam);
    return left != node->apex ? left : ground_find_hider(node->ends[1], node->apex, point, -1, seam);
}

static inline float ground_cost_to(const ground_node *node, cubby_vec2 point, float cost, float seam)
{
    const ground_mark *bend = ground_last_bend(node, point, seam);
    return node->climb + bend->cost + cost * ground_distance(bend->point, point);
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

// Both new ends are placed by the old funnel, since a point behind a portal means nothing to that portal's funnel.
static inline void ground_carry_funnel(ground_node *node, const ground_passage *passage, float cost, float seam)
{
    const ground_mark *bends[2] = {node->ends[0], node->ends[1]};
    const ground_mark *apex = node->apex;
    const cubby_vec2 points[2] = {passage->left, passage->right};
    for (int side = 0; side < 2; side++) {
        if (!ground_is_near(points[side], bends[side]->point, seam)) {
            bends[side] = ground_last_bend(node, points[side], seam);
        }
    }
    for (int side = 0; side < 2; side++) {
        const ground_mark *bend = bends[side];
        node->marks[side] = (ground_mark){
            bend, points[side], bend->cost + cost * ground_distance(bend->point, points[side]), bend->depth + 1};
        node->ends[side] = ground_is_near(points[side], bend->point, seam) ? bend : &node->marks[side];
    }
    while (bends[0] != bends[1] && bends[0] != apex && bends[1] != apex) {
        const int deeper = bends[1]->depth > bends[0]->depth;
        bends[deeper] = bends[deeper]->before;
    }
    node->apex = bends[0] == bends[1] ? bends[0] : apex;
}

// The point of a portal where the way from a node to a goal crosses it, and in `bend` where that way last bends before.
// A goal that is behind the portal counts as its mirror image.
static inline cubby_vec2 ground_aim_through(const ground_node *node, const ground_passage *passage, cubby_vec2 goal,
                                            float seam, const ground_mark **bend)
{
    const cubby_vec2 along = {passage->left.x - passage->right.x, passage->left.y - passage->right.y};
    const float scale = 1 / (along.x * along.x + along.y * along.y + 0x1p-100F);
    const float behind = ground_side(passage->right, passage->left, goal);
    const float mirror = 2 * path_most(behind, 0) * scale;
    const cubby_vec2 beyond = {goal.x + along.y * mirror, goal.y - along.x * mirror};
    *bend = ground_last_bend(node, beyond, seam);
    const cubby_vec2 from = (*bend)->point;
    const float before = fabsf(ground_side(passage->right, passage->left, from));
    const float share = before / (before + fabsf(behind) + 0x1p-100F);
    const float ahead = (from.x + (beyond.x - from.x) * share - passage->right.x) * along.x +
                        (from.y + (beyond.y - from.y) * share - passage->right.y) * along.y;
    const float fraction = path_least(path_most(ahead * scale, 0), 1);
    return (cubby_vec2){passage->right.x + along.x * fraction, passage->right.y + along.y * fraction};
}

static inline float ground_estimate(const ground_search *search, cubby_vec2 point)
{
    const float direct = ground_distance(point, search->goal.point);
    return GROUND_GREED * (search->aim.teleport_count == 0 && search->aim.is_aimed
                               ? direct
                               : (float)space_estimate_beside(&search->aim, triple_from2(point), direct));
}

// What the landmarks say that the way from a piece to the goal costs at least.
static inline float ground_bound(const ground_search *search, const ground_piece *piece)
{
    return search->aim.landmark_unit == 0
               ? 0
               : GROUND_GREED * space_bound(&search->aim, &piece->landmarks) - search->landmark_slack;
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

static inline uint32_t ground_first_node(const ground_search *search, uint32_t piece)
{
    const uint32_t index = ground_piece_at(search->query, piece)->node;
    return index < search->node_count && search->nodes[index].piece == piece && search->nodes[index].is_expanded
               ? index
               : CUBBY_NONE;
}

// Whether the first way into the piece beyond gets to both ends of a node's portal, and to its point, about as cheaply.
static inline bool ground_comes_too_late(const ground_search *search, const ground_node *node, float cost, float price)
{
    const uint32_t index = ground_first_node(search, node->piece);
    const ground_node *first = &search->nodes[index != CUBBY_NONE ? index : 0];
    return index != CUBBY_NONE && first->portal != node->portal &&
           ground_cost_to(first, node->point, price, search->seam) <= GROUND_WORTH_KEEPING * cost &&
           ground_cost_to(first, node->ends[0]->point, price, search->seam) <=
               GROUND_WORTH_KEEPING * node->end_costs[0] &&
           ground_cost_to(first, node->ends[1]->point, price, search->seam) <=
               GROUND_WORTH_KEEPING * node->end_costs[1];
}

// Whether the earlier nodes of its portal do the same between them. If not, it marks those that it outdoes.
static inline bool ground_meets_its_match(ground_search *search, const ground_node *node, float cost, float price)
{
    uint32_t matched = 0;
    for (uint32_t i = node->sibling; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        matched |= (uint32_t)(search->nodes[i].end_costs[0] <= GROUND_WORTH_KEEPING * node->end_costs[0]) |
                   (uint32_t)(search->nodes[i].end_costs[1] <= GROUND_WORTH_KEEPING * node->end_costs[1]) << 1;
    }
    for (uint32_t i = node->sibling; i != CUBBY_NONE && matched == 3; i = search->nodes[i].sibling) {
        if (ground_cost_to(&search->nodes[i], node->point, price, search->seam) <= GROUND_WORTH_KEEPING * cost) {
            return true;
        }
    }
    for (uint32_t i = node->sibling; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        ground_node *other = &search->nodes[i];
        other->is_outdone |= !other->is_expanded && node->end_costs[0] < other->end_costs[0] &&
                             node->end_costs[1] < other->end_costs[1] &&
                             ground_cost_to(node, other->point, price, search->seam) <
                                 ground_cost_to(other, other->point, price, search->seam);
    }
    return false;
}

static inline void ground_offer_portal(ground_search *search, const ground_expansion *from, uint32_t offset,
                                       const ground_passage *passage)
{
    ground_portal *portal = ground_portal_at(search->query, offset);
    ground_node *node = &search->nodes[search->node_count];
    node->ends[0] = from->node->ends[0];
    node->ends[1] = from->node->ends[1];
    node->apex = from->node->apex;
    ground_carry_funnel(node, passage, from->cost, search->seam);
    const ground_mark *bend = NULL;
    node->point = ground_aim_through(node, passage, search->aim.is_aimed ? search->goal.point : node->apex->point,
                                     search->seam, &bend);
    node->climb = from->node->climb + ground_climb(from, node->point);
    if (portal->kind != GROUND_FLUSH) {
        node->climb += from->cost * (float)ground_rise(search->query, from, passage->piece, node->point, node->point);
    }
    const float cost = node->climb + bend->cost + from->cost * ground_distance(bend->point, node->point);
    node->end_costs[0] = node->climb + node->ends[0]->cost;
    node->end_costs[1] = node->climb + node->ends[1]->cost;
    node->parent = from->index;
    node->portal = offset;
    node->piece = passage->piece;
    node->sibling = ground_latest_node(search, offset);
    node->is_pinned = false;
    node->is_outdone = false;
    node->is_expanded = false;
    if (!ground_comes_too_late(search, node, cost, from->cost) &&
        !ground_meets_its_match(search, node, cost, from->cost)) {
        const float least =
            (node->end_costs[0] + node->end_costs[1] - from->cost * ground_distance(passage->left, passage->right)) / 2;
        const float bound =
            path_most(from->bound, ground_bound(search, ground_piece_at(search->query, passage->piece)));
        portal->node = ground_queue_node(search, path_most(cost + ground_estimate(search, node->point), least + bound));
    }
}

static void ground_offer_pin(ground_search *search, const ground_expansion *from, uint32_t offset,
                             const ground_passage *passage, cubby_vec2 point)
{
    const ground_query *query = search->query;
    ground_portal *portal = ground_portal_at(query, offset);
    const cubby_vec2 arrival = pair_move(point, pair_from(passage->shift), 1);
    float cost = ground_cost_to(from->node, point, from->cost, search->seam) + ground_climb(from, point);
    if (portal->kind == GROUND_LINK) {
        cost += (float)space_link_cost(query->space, level_link_ends(query->space->level)[portal->link_end].link, cost);
    } else {
        cost += from->cost * (float)(ground_rise(query, from, passage->piece, point, arrival) +
                                     pair_length(pair_from(passage->shift)));
    }
    const float beyond = space_cell_cost(query->space, ground_piece_at(query, passage->piece)->cell);
    const uint32_t latest = ground_latest_node(search, offset);
    for (uint32_t i = latest; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        if (search->nodes[i].apex->cost + beyond * ground_distance(search->nodes[i].point, arrival) <=
            GROUND_WORTH_KEEPING * cost) {
            return;
        }
    }
    ground_node *node = ground_pin_node(search, arrival, cost, from->index, passage->piece);
    node->portal = offset;
    node->sibling = latest;
    portal->node =
        ground_queue_node(search, cost + path_most(ground_estimate(search, arrival),
                                                   ground_bound(search, ground_piece_at(query, passage->piece))));
}

// Where a path must bend on a portal, its best point depends on what lies ahead, so several compete.
static void ground_offer_pins(ground_search *search, const ground_expansion *from, uint32_t offset,
                              const ground_passage *passage)
{
    const cubby_vec2 goal = search->aim.is_aimed ? search->goal.point : from->node->apex->point;
    const ground_mark *bend = NULL;
    ground_offer_pin(search, from, offset, passage, ground_aim_through(from->node, passage, goal, search->seam, &bend));
    if (ground_portal_at(search->query, offset)->kind == GROUND_LINK) {
        return;
    }
    const cubby_vec2 aims[3] = {goal, bend->point, from->node->point};
    for (int i = 0; i < 3; i++) {
        ground_offer_pin(search, from, offset, passage,
                         pair_move(aims[i], pair_to_segment(aims[i], passage->right, passage->left), 1));
    }
    for (int i = 0; i <= GROUND_PIN_SAMPLES; i++) {
        ground_offer_pin(search, from, offset, passage,
                         ground_between(passage->right, passage->left, (double)i / GROUND_PIN_SAMPLES));
    }
}

// Only a piece of the same floor is sure to have its portals drawn.
static inline bool ground_is_dead_end(const ground_search *search, const ground_expansion *from, uint32_t offset)
{
    const ground_piece *piece = ground_piece_at(search->query, offset);
    return piece->floor == from->piece->floor && piece->portals.count == 1 && search->aim.is_aimed &&
           offset != search->goal.piece;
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
    } else if (passage.piece != from->behind && !ground_is_dead_end(search, from, passage.piece)) {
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
                             node->is_pinned ? 0 : search->nodes[node->parent].piece,
                             space_cell_cost(query->space, piece->cell),
                             ground_bound(search, piece),
                             piece->plane.gradient.x != 0 || piece->plane.gradient.y != 0};
    if (ground_first_node(search, node->piece) == CUBBY_NONE) {
        ground_piece_at(query, node->piece)->node = index;
    }
    search->nodes[index].is_expanded = true;
    if (node->piece == search->goal.piece) {
        const cubby_vec2 point = search->goal.point;
        const float cost = ground_cost_to(node, point, from.cost, search->seam) + ground_climb(&from, point);
        ground_pin_node(search, point, cost, index, node->piece);
        ground_queue_node(search, cost);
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
