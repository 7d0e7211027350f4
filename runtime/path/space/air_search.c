// A* over a flyer's windows. A node makes an offer to all the exits of its cell at once, and the heap holds each eight
// of them under the least of their keys.
#include "runtime/path/space/air.h"

// Estimates are raised by a factor, so that of the many nearly equal ways across open space few are tried.
#define AIR_GREED 1.1F

// Most later ways into a cell are nearly the first again. One makes offers only if it may save this share of the trip.
#define AIR_LEAST_GAIN 0.045F

// Costs make prices less exact, which leaves less to spare.
#define AIR_GREED_WITH_COSTS 1.02F

// The estimates are uneven, so an exit may be taken too early. It is taken again for a key this much lower.
#define AIR_WORTH_REOPENING 0.99F

#define AIR_SHORT_TRIP 30     // radii
#define AIR_SHORT_BY_CENTER 6 // detours by the centre of a cell

// Elsewhere, and above all in WebAssembly, a copy of each step wherever it is taken is not worth the bytes.
#if LANES_HAVE_X86
#define OFFER_SHARED LANES_FUNCTION
#else
#define OFFER_SHARED static
#endif

#define offer_splat LANES_NAME(offer_splat)
#define offer_measure LANES_NAME(offer_measure)
#define offer_enter_frame LANES_NAME(offer_enter_frame)
#define offer_leave_frame LANES_NAME(offer_leave_frame)
#define offer_divide LANES_NAME(offer_divide)
#define offer_slide LANES_NAME(offer_slide)
#define offer_clamp LANES_NAME(offer_clamp)
#define offer_cut LANES_NAME(offer_cut)
#define offer_pass LANES_NAME(offer_pass)
#define offer_pass_window LANES_NAME(offer_pass_window)
#define offer_find_points LANES_NAME(offer_find_points)
#define offer_keep LANES_NAME(offer_keep)
#define offer_estimate LANES_NAME(offer_estimate)
#define offer_bound LANES_NAME(offer_bound)
#define LANES_KERNEL "runtime/path/space/air_offer_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"
#define offer_open_scalar offer_open_narrow
#define offer_exits_scalar offer_exits_narrow
#else
#include "runtime/core/vector/each_set.h"
#endif

void cubbyi_begin_air_search(air_search *search, space_query *query)
{
    uint32_t cell_count = level_cells3_count(query->level);
    const size_t each = sizeof(air_node) + 2 * sizeof(path_heap_entry) + (sizeof(air_stop) + sizeof(air_turn)) / 2 + 1;
    search->query = query;
    search->cell_nodes = (uint32_t *)cubbyi_take_work(query, sizeof(uint32_t), &cell_count);
    search->offer_capacity = space_cap_count(query->work_size / 3 / sizeof(air_offers));
    search->offers = (air_offers *)cubbyi_take_work(query, sizeof(air_offers), &search->offer_capacity);
    search->node_capacity = space_cap_count(query->work_size / each) / 2 * 2;
    search->heap_capacity = 2 * search->node_capacity;
    search->stop_capacity = search->node_capacity / 2;
    search->way.capacity = search->node_capacity / 2;
    search->nodes = (air_node *)cubbyi_take_work(query, sizeof(air_node), &search->node_capacity);
    search->heap.entries = (path_heap_entry *)cubbyi_take_work(query, sizeof(path_heap_entry), &search->heap_capacity);
    search->stops = (air_stop *)cubbyi_take_work(query, sizeof(air_stop), &search->stop_capacity);
    search->way.turns = (air_turn *)cubbyi_take_work(query, sizeof(air_turn), &search->way.capacity);
    search->goal = (space_place){{0, 0, 0}, CUBBY_NONE, 0};
    search->is_backward = false;
    search->takes_long_links = false;
}

#define LANES_SET LANES_BASELINE

// A bit for each exit that has this key.
static inline uint32_t air_find_key(const air_offers *offers, float key)
{
    return lanes_signs(lanes_equal(lanes_load(offers->keys), lanes_splat(key)));
}

// Withdraws the offer in a lane, or none for LANES_COUNT, and returns the least key that is left. To store one lane and
// load all would stall.
static inline float air_withdraw_offer(air_offers *offers, uint32_t lane)
{
    static const float raisers[2 * LANES_COUNT] = {0, 0, 0, 0, 0, 0, 0, 0, FLT_MAX};
    const lanes keys = lanes_maximum(lanes_load(offers->keys), lanes_load(raisers + LANES_COUNT - lane));
    lanes_store(offers->keys, keys);
    return lanes_front(lanes_lowest(keys));
}

#undef LANES_SET

static inline void air_push(air_search *search, path_heap_entry entry)
{
    if (entry.key < FLT_MAX && search->heap.count == search->heap_capacity) {
        search->query->is_full = true;
    } else if (entry.key < FLT_MAX) {
        path_heap_push(&search->heap, entry.key, entry.item);
    }
}

// Its key is FLT_MAX if nothing is left. A lead that loses is nearly the least, so it sinks from the top of the heap.
static inline path_heap_entry air_dequeue(air_search *search)
{
    const path_heap_entry lead = search->lead;
    path_heap_entry *entries = search->heap.entries;
    const uint32_t count = search->heap.count;
    search->lead.key = FLT_MAX;
    if (count == 0 || lead.key <= entries[0].key) {
        return lead;
    }
    if (lead.key == FLT_MAX) {
        return path_heap_pop(&search->heap);
    }
    const path_heap_entry least = entries[0];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += child + 1 < count && entries[child + 1].key < entries[child].key;
        if (lead.key <= entries[child].key) {
            break;
        }
        entries[slot] = entries[child];
        slot = child;
    }
    entries[slot] = lead;
    return least;
}

// Returns a bit for each exit that took the offer.
static inline uint32_t air_offer(air_search *search, uint32_t item, uint32_t index, const float *tolls)
{
    air_offers *offers = &search->offers[item];
    const uint32_t taken =
        LANES_CHOOSE(search->query->level, offer_exits)(search, offers, index, tolls); // NOLINT(bugprone-branch-clone)
    if (taken != 0 && offers->least < offers->queued) {
        const path_heap_entry entry = {offers->least, item};
        const path_heap_entry lead = search->lead;
        offers->queued = entry.key;
        search->lead = entry.key < lead.key ? entry : lead;
        air_push(search, entry.key < lead.key ? lead : entry);
    }
    return taken;
}

static inline void air_choose_heading(air_search *search, const air_node *node)
{
    const space_aim *aim = &search->aim;
    search->heading = search->goal.point;
    float least = aim->teleport_count > 0 ? air_distance(node->point, search->heading) : 0;
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        const cubby_vec3 entrance = triple_to3(aim->teleports[i].entrance);
        const float rest = air_distance(node->point, entrance) + (float)aim->teleports[i].rest;
        search->heading = rest < least ? entrance : search->heading;
        least = path_least(least, rest);
    }
}

// Begins the offers for `count` exits of a cell that has this bound, unless there is no room.
static inline void air_open_exits(air_search *search, const air_exits *exits, uint32_t count, float bound)
{
    search->query->is_full |= count / LANES_COUNT >= search->offer_capacity - search->offer_count;
    for (uint32_t i = 0; i < count && !search->query->is_full; i += LANES_COUNT) {
        air_offers *offers = &search->offers[search->offer_count++];
        LANES_CHOOSE(search->query->level, offer_open)(search, offers, exits++, bound); // NOLINT(bugprone-branch-clone)
    }
}

// Whether a node that enters a cell again may save enough on the ways of those before it.
static inline bool air_is_promising(const air_search *search, const air_node *node, float least_gain)
{
    bool is_promising = true;
    for (uint32_t i = node->sibling; i != CUBBY_NONE && least_gain > 0; i = search->nodes[i].sibling) {
        const air_node *other = &search->nodes[i];
        if (other->is_hindered) {
            return true;
        }
        const float cost = other->cost + node->prices[2] * air_distance(other->point, node->point);
        is_promising &= cost >= node->cost + least_gain;
    }
    return is_promising;
}

// Makes the latest node enter its cell, which has this bound. `key` is what its whole way is expected to cost.
static inline void air_expand(air_search *search, float key, float bound)
{
    static const float no_tolls[LANES_COUNT] = {0};
    space_query *query = search->query;
    const uint32_t index = search->node_count - 1;
    air_node *node = &search->nodes[index];
    const uint32_t cell = node->cell;
    const chart_stage *stage = air_find_exits(query, cell);
    const uint32_t first = search->cell_nodes[cell];
    search->cell_nodes[cell] = index;
    if (first < index && search->nodes[first].cell == cell) {
        node->sibling = first;
        node->offers = search->nodes[first].offers;
    } else {
        node->offers = search->offer_count;
        air_open_exits(search, air_exits_at(query, stage, 0), stage->count, bound);
    }
    if (query->is_full) {
        return;
    }
    const int side = air_side_of(node->window, cell);
    const uint32_t entry = node->window->exits[side];
    node->sees_center = node->window->sees_center[side];
    node->prices[2] = space_cell_cost(query, cell);
    node->is_heading &= node->prices[2] == 1;
    // Where costs change, a way may come back by the same window.
    if (entry < stage->count && node->prices[2] == node->prices[1] && node->window->corner_count > 0) {
        air_offers *offers = &search->offers[node->offers + entry / LANES_COUNT];
        offers->limits[entry % LANES_COUNT] = -1;
        offers->keys[entry % LANES_COUNT] = FLT_MAX;
    }
    const uint32_t count = air_is_promising(search, node, search->least_gain * key) ? stage->count : 0;
    air_choose_heading(search, node);
    for (uint32_t i = 0; i < count; i += LANES_COUNT) {
        air_offer(search, node->offers + i / LANES_COUNT, index, no_tolls);
    }
    if (cell == search->goal.cell) {
        air_offer(search, 0, index, no_tolls);
    }
}

// A full array gives its last node again, and the search stops.
static inline air_node *air_add_node(air_search *search)
{
    search->query->is_full |= search->node_count == search->node_capacity;
    search->node_count -= search->node_count == search->node_capacity;
    return &search->nodes[search->node_count++];
}

// Makes a node of the best offer for an exit.
static inline const air_node *air_take_exit(air_search *search, air_offers *offers, uint32_t lane,
                                            const air_window *window)
{
    const air_node *parent = &search->nodes[offers->parents[lane]];
    air_node *node = air_add_node(search);
    *node = (air_node){parent->window,
                       window,
                       {offers->points[0][lane], offers->points[1][lane], offers->points[2][lane]},
                       offers->costs[lane],
                       {offers->roots[0][lane], offers->roots[1][lane], offers->roots[2][lane]},
                       offers->root_costs[lane],
                       {parent->prices[1], parent->prices[2], 1},
                       offers->exits->cells[lane],
                       CUBBY_NONE,
                       offers->parents[lane],
                       0,
                       offers->costs[lane] + offers->bounds[lane] * search->greed < offers->keys[lane],
                       false,
                       false};
    offers->limits[lane] = AIR_WORTH_REOPENING * offers->keys[lane];
    return node;
}

// Sets out afresh from the start, or from the far end of a link.
static void air_set_out(air_search *search, const air_window *window, float cost, uint32_t parent)
{
    const uint32_t cell = window->cells[0];
    const float price = space_cell_cost(search->query, cell);
    *air_add_node(search) =
        (air_node){window, window,     window->anchor, cost, window->anchor,       cost,  {price, price, price},
                   cell,   CUBBY_NONE, parent,         0,    search->aim.is_aimed, false, false};
    air_expand(search, 0, cubbyi_bound_cell(search->query, &search->aim, cell));
}

// What the link costs is in the offers from its far end, so they can be made at once.
static void air_take_link(air_search *search, const air_node *node)
{
    space_query *query = search->query;
    const blob_link_end *ends = level_link_ends(query->level);
    const blob_link_end *end = &ends[node->window->name];
    const blob_link_end other = {0, end->link, 1 - end->end};
    space_place place;
    const float length = level_nav_links(query->level)[end->link].length;
    if (!(search->takes_long_links ? length > 0
                                   : cubbyi_link_is_usable(query->level, query->agent, end, search->is_backward)) ||
        !cubbyi_find_air_link_place(query, &other, &place)) {
        return;
    }
    const chart_stage *stage = air_find_exits(query, place.cell);
    for (uint32_t i = 0; i < stage->count; i++) {
        const air_window *window = air_exit_window(query, stage, i);
        if (window->corner_count == 0 && ends[window->name].link == other.link && ends[window->name].end == other.end) {
            air_set_out(search, window, node->cost + length, (uint32_t)(node - search->nodes));
        }
    }
}

// The goal is reached by a window of its cell, so those say how far it is from the landmarks.
static void air_place_goal(air_search *search)
{
    space_query *query = search->query;
    const blob_landmarks3 *landmarks = level_landmarks3(query->level);
    const float scale = 1 / level_navigation(query->level)->landmark_unit;
    const chart_stage *stage = air_find_exits(query, search->goal.cell);
    const blob_landmarks3 own = landmarks[search->goal.cell];
    blob_landmarks3 nearest;
    memset(&nearest, UINT8_MAX, sizeof nearest);
    for (uint32_t i = 0; i < stage->count; i++) {
        const air_window *window = air_exit_window(query, stage, i);
        const uint32_t cell = window->cells[window->cells[0] == search->goal.cell];
        const cubby_vec3 offset = air_offset(window->frame.center, search->goal.point);
        float square = air_dot(offset, offset);
        for (int axis = 0; axis < 2; axis++) {
            const float along = fabsf(air_dot(offset, window->frame.axes[axis]));
            const float within = path_least(along, window->frame.halves[axis]);
            square -= within * (2 * along - within);
        }
        const uint8_t rest = (uint8_t)path_least(sqrtf(path_most(square, 0)) * scale, UINT8_MAX);
        const blob_landmarks3 beyond = cell != CUBBY_NONE ? landmarks[cell] : own;
        for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
            const uint8_t portal = own.limits[k] > beyond.limits[k] ? own.limits[k] : beyond.limits[k];
            const uint8_t limit = (uint8_t)(rest + (portal < UINT8_MAX - rest ? portal : UINT8_MAX - rest));
            nearest.limits[k] = limit < nearest.limits[k] ? limit : nearest.limits[k];
        }
    }
    cubbyi_set_space_landmarks(query, &nearest, &search->aim);
    for (uint32_t lane = 0; lane < LANES_COUNT; lane++) {
        air_set_landmarks(&search->landmarks, lane, &search->aim.landmarks);
    }
}

// A point gets from anywhere in a convex cell to its centre.
static void air_make_end(space_query *query, air_window *window, space_place place)
{
    space_place center = air_cell_center(query, place.cell);
    cubbyi_make_end_window(window, place);
    window->sees_center[0] =
        (query->agent->radius == 0 && level_hulls3(query->level)[place.cell].shape == BLOB_HULL_CONVEX) ||
        (cubbyi_ball_fits(query, &center) && cubbyi_can_fly_straight(query, place, center));
}

static void air_prepare_arrival(air_search *search)
{
    air_exits *arrival = &search->arrival;
    air_make_end(search->query, &search->ends[1], search->goal);
    memset(arrival, 0, sizeof *arrival);
    cubbyi_set_air_exit(arrival, 0, &search->ends[1].frame);
    arrival->windows[0] = CUBBY_NONE;
    arrival->cells[0] = CUBBY_NONE;
    air_open_exits(search, arrival, 1, 0);
    if (space_has_landmarks(search->query)) {
        air_place_goal(search);
    }
}

static space_place air_settle(space_query *query, const air_window *window, uint32_t cell, cubby_vec3 from,
                              cubby_vec3 to)
{
    return window->corner_count == 0
               ? air_anchor(window, cell)
               : cubbyi_settle_on_window(query, window, window_best_point(window, from, to), air_side_of(window, cell));
}

// What walls add to the way across a cell from a node to an exit; FLT_MAX if they bar it. On a long trip the way
// between the anchors is near enough. On a short one a few radii count, and so does a plain crossing's way round by the
// centre. There a careful search measures the way between the very points.
static float air_find_toll(air_search *search, const air_node *node, const air_window *window, cubby_vec3 point,
                           float key)
{
    space_query *query = search->query;
    const bool is_plain = air_is_plain_crossing(node->window, window, node->cell);
    const float toll = is_plain ? 0 : cubbyi_measure_crossing(query, node->window, window, node->cell);
    if (toll == FLT_MAX || !search->is_careful || !search->aim.is_aimed || query->agent->radius == 0) {
        return toll;
    }
    const cubby_vec3 center = air_cell_center(query, node->cell).point;
    const float by_center =
        air_distance(node->point, center) + air_distance(center, point) - air_distance(node->point, point);
    if ((is_plain || key >= AIR_SHORT_TRIP * query->agent->radius) && key >= AIR_SHORT_BY_CENTER * by_center) {
        return toll;
    }
    const space_place from = air_settle(query, node->window, node->cell, node->root, point);
    const space_place to = air_settle(query, window, node->cell, point, point);
    const float detour = cubbyi_measure_detour(query, node->cell, from, to);
    const float by_anchors = air_distance(from.point, node->window->anchor) +
                             air_distance(node->window->anchor, window->anchor) +
                             air_distance(window->anchor, to.point) + toll - air_distance(from.point, to.point);
    return detour < query->agent->radius / 8 ? 0 : path_least(detour, by_anchors);
}

// Returns whether the best offer for an exit stands, now that its crossing is measured. If walls are in the way after
// all, each node of the cell makes a new one, with the toll for going round them.
LANES_APART bool air_confirm_offer(air_search *search, uint32_t item, uint32_t lane, const air_window *window)
{
    air_offers *offers = &search->offers[item];
    air_node *parent = &search->nodes[offers->parents[lane]];
    const cubby_vec3 point = {offers->points[0][lane], offers->points[1][lane], offers->points[2][lane]};
    const float key = offers->keys[lane];
    if ((offers->proved >> lane & 1U) != 0 || air_find_toll(search, parent, window, point, key) == 0) {
        return true;
    }
    float tolls[LANES_COUNT] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    parent->is_hindered = true;
    offers->keys[lane] = FLT_MAX;
    offers->limits[lane] = FLT_MAX;
    for (uint32_t i = search->cell_nodes[parent->cell]; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        tolls[lane] = air_find_toll(search, &search->nodes[i], window, point, key);
        air_choose_heading(search, &search->nodes[i]);
        const uint32_t taken = air_offer(search, item, i, tolls);
        offers->proved |= taken;
    }
    return false;
}

// Takes the offer that an entry of the heap stands for, if it still holds. Returns true on arriving.
static inline bool air_take_turn(air_search *search, path_heap_entry entry)
{
    air_offers *offers = &search->offers[entry.item];
    const uint32_t found = air_find_key(offers, entry.key);
    const uint32_t lane = lanes_first(found | 1U << (LANES_COUNT - 1));
    const air_window *window =
        entry.item != 0 ? air_window_at(search->query, offers->exits->windows[lane]) : &search->ends[1];
    const air_node *node = NULL;
    offers->queued = 0; // so that new offers do not queue them as well
    if (found != 0) {
        const air_node *parent = &search->nodes[offers->parents[lane]];
        const bool is_plain = parent->sees_center && window->sees_center[air_side_of(window, parent->cell)];
        if ((is_plain && !search->is_careful) || air_confirm_offer(search, entry.item, lane, window)) {
            node = air_take_exit(search, offers, lane, window);
        }
    }
    offers->queued = air_withdraw_offer(offers, node != NULL ? lane : (uint32_t)LANES_COUNT);
    air_push(search, (path_heap_entry){offers->queued, entry.item});
    if (node != NULL && node->cell != CUBBY_NONE) {
        air_expand(search, entry.key, offers->beyond[lane]);
    } else if (node != NULL && entry.item != 0) {
        air_take_link(search, node);
    }
    return node != NULL && entry.item == 0;
}

uint32_t cubbyi_run_air_search(air_search *search, bool is_careful)
{
    space_query *query = search->query;
    const bool is_aimed = search->goal.cell != CUBBY_NONE;
    const bool has_costs = query->agent->costly != 0;
    search->greed = is_careful ? 1 : (has_costs ? AIR_GREED_WITH_COSTS : AIR_GREED);
    search->least_gain = is_careful || has_costs ? 0 : AIR_LEAST_GAIN;
    search->is_careful = is_careful;
    search->node_count = 0;
    search->offer_count = !is_aimed;
    search->heap.count = 0;
    search->lead.key = FLT_MAX;
    memset(&search->landmarks, 0, sizeof search->landmarks);
    cubbyi_aim_at(query, is_aimed ? &search->goal.point : NULL, search->is_backward, &search->aim);
    if (is_aimed) {
        air_prepare_arrival(search);
    }
    air_make_end(query, &search->ends[0], search->start);
    air_set_out(search, &search->ends[0], 0, 0);
    for (;;) {
        const path_heap_entry entry = air_dequeue(search);
        if (!(entry.key < FLT_MAX) || query->is_full) {
            return CUBBY_NONE;
        }
        if (entry.key == search->offers[entry.item].queued && air_take_turn(search, entry)) {
            return search->node_count - 1;
        }
    }
}
