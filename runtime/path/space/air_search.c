// A* over a flyer's windows. A node makes an offer to all the exits of its cell at once, and the heap holds each eight
// of them under the least of their keys.
#include "runtime/path/space/air.h"

// Estimates are raised by a factor, so that of the many nearly equal ways across open space few are tried. Costs make
// prices less exact, which leaves less to spare.
#define AIR_GREED 1.06F
#define AIR_GREED_WITH_COSTS 1.02F

// The estimates are uneven, so an exit may be taken too early. It is taken again for a key this much lower.
#define AIR_WORTH_REOPENING 0.99F

#define AIR_SHORT_TRIP 30 // radii

// Elsewhere, and above all in WebAssembly, a copy of each step wherever it is taken is not worth the bytes.
#if LANES_HAVE_X86
#define OFFER_SHARED LANES_FUNCTION
#else
#define OFFER_SHARED static
#endif

#define offer_splat LANES_NAME(offer_splat)
#define offer_measure LANES_NAME(offer_measure)
#define offer_enter_frame LANES_NAME(offer_enter_frame)
#define offer_divide LANES_NAME(offer_divide)
#define offer_slide LANES_NAME(offer_slide)
#define offer_clamp LANES_NAME(offer_clamp)
#define offer_cut LANES_NAME(offer_cut)
#define offer_pass LANES_NAME(offer_pass)
#define offer_keep LANES_NAME(offer_keep)
#define offer_estimate LANES_NAME(offer_estimate)
#define LANES_KERNEL "runtime/path/space/air_offer_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"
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
    search->takes_all_links = false;
}

#define LANES_SET LANES_BASELINE

static inline float air_least_key(const air_exits *exits)
{
    return lanes_front(lanes_lowest(lanes_load(exits->keys)));
}

// A bit for each exit that has this key.
static inline uint32_t air_find_key(const air_exits *exits, float key)
{
    return lanes_signs(lanes_equal(lanes_load(exits->keys), lanes_splat(key)));
}

#undef LANES_SET

static inline void air_queue(air_search *search, air_exits *exits)
{
    const uint32_t item = exits != &search->arrival ? (uint32_t)((uint64_t *)(void *)exits - search->query->pool) : 0;
    const float key = air_least_key(exits);
    if (search->heap.count == search->heap_capacity) {
        search->query->is_full = true;
    } else if (key < exits->queued) {
        exits->queued = key;
        path_heap_push(&search->heap, key, item);
    }
}

static inline uint32_t air_offer(air_search *search, air_exits *exits, uint32_t index, const float *tolls)
{
    const uint32_t taken =
        LANES_CHOOSE(search->query->level, offer_exits)(search, exits, index, tolls); // NOLINT(bugprone-branch-clone)
    if (taken != 0) {
        exits->proved &= ~taken;
        air_queue(search, exits);
    }
    return taken;
}

static inline void air_choose_heading(air_search *search, const air_node *node)
{
    const space_aim *aim = &search->aim;
    const cubby_vec3 point = node->point;
    search->heading = aim->is_aimed && node->prices[2] == 1 ? search->goal.point : point;
    float least = aim->teleport_count > 0 ? air_distance(point, search->heading) : 0;
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        const cubby_vec3 entrance = triple_to3(aim->teleports[i].entrance);
        const float rest = air_distance(point, entrance) + (float)aim->teleports[i].rest;
        search->heading = rest < least ? entrance : search->heading;
        least = path_least(least, rest);
    }
}

// Makes the first `count` of eight exits of a cell ready for offers. The loop has no branch to mispredict.
static inline void air_open_exits(const air_search *search, air_exits *exits, uint32_t count, uint32_t cell)
{
    const blob_landmarks3 *landmarks = level_landmarks3(search->query->level);
    const bool has_bounds = search->aim.landmark_unit > 0;
    const float own = has_bounds ? space_bound(&search->aim, &landmarks[cell]) : 0;
    exits->queued = FLT_MAX;
    for (uint32_t lane = 0; lane < LANES_COUNT; lane++) {
        exits->keys[lane] = FLT_MAX;
        exits->limits[lane] = lane < count ? FLT_MAX : -1;
        exits->bounds[lane] = 0;
    }
    for (uint32_t lane = 0; has_bounds && lane < LANES_COUNT; lane++) {
        const uint32_t beyond = exits->cells[lane] != CUBBY_NONE ? exits->cells[lane] : cell;
        exits->bounds[lane] = path_most(own, space_bound(&search->aim, &landmarks[beyond]));
    }
}

// Makes the latest node enter its cell.
static void air_expand(air_search *search)
{
    space_query *query = search->query;
    const uint32_t index = search->node_count - 1;
    air_node *node = &search->nodes[index];
    const uint32_t cell = node->cell;
    const chart_stage *stage = air_find_exits(query, cell);
    const uint32_t first = search->cell_nodes[cell];
    static const float no_tolls[LANES_COUNT] = {0};
    node->sibling = first < index && search->nodes[first].cell == cell ? first : CUBBY_NONE;
    search->cell_nodes[cell] = index;
    if (node->sibling == CUBBY_NONE) {
        for (uint32_t i = 0; i < stage->count; i += LANES_COUNT) {
            air_open_exits(search, air_exits_at(query, stage, i), stage->count - i, cell);
        }
    }
    const uint32_t entry = node->window->exits[air_side_of(node->window, cell)];
    node->prices[2] = space_cell_cost(query, cell);
    air_choose_heading(search, node);
    if (entry < stage->count) {
        air_exits *exits = air_exits_at(query, stage, entry);
        // Where costs change, a way may come back by the same window.
        if (node->prices[2] == node->prices[1] && node->window->corner_count > 0) {
            exits->limits[entry % LANES_COUNT] = -1;
            exits->keys[entry % LANES_COUNT] = FLT_MAX;
        }
    }
    for (uint32_t i = 0; i < stage->count; i += LANES_COUNT) {
        air_offer(search, air_exits_at(query, stage, i), index, no_tolls);
    }
    if (cell == search->goal.cell) {
        air_offer(search, &search->arrival, index, no_tolls);
    }
}

// A full array gives its last node again, and the search stops.
static inline air_node *air_add_node(air_search *search)
{
    search->query->is_full |= search->node_count == search->node_capacity;
    search->node_count -= search->node_count == search->node_capacity;
    return &search->nodes[search->node_count++];
}

// Makes a node of the best offer for an exit, and closes that.
static inline const air_node *air_take_exit(air_search *search, air_exits *exits, uint32_t lane,
                                            const air_window *window)
{
    const air_node *parent = &search->nodes[exits->parents[lane]];
    air_node *node = air_add_node(search);
    *node = (air_node){parent->window,
                       window,
                       {exits->points[0][lane], exits->points[1][lane], exits->points[2][lane]},
                       exits->costs[lane],
                       {exits->roots[0][lane], exits->roots[1][lane], exits->roots[2][lane]},
                       exits->root_costs[lane],
                       {parent->prices[1], parent->prices[2], 1},
                       exits->cells[lane],
                       CUBBY_NONE,
                       exits->parents[lane]};
    exits->limits[lane] = AIR_WORTH_REOPENING * exits->keys[lane];
    exits->keys[lane] = FLT_MAX;
    return node;
}

// Sets out afresh from the start, or from the far end of a link.
static void air_set_out(air_search *search, const air_window *window, float cost, uint32_t parent)
{
    const float price = space_cell_cost(search->query, window->cells[0]);
    *air_add_node(search) =
        (air_node){window,           window,     window->anchor, cost, window->anchor, cost, {price, price, price},
                   window->cells[0], CUBBY_NONE, parent};
    air_expand(search);
}

// What the link costs is in the offers from its far end, so they can be made at once.
static void air_take_link(air_search *search, const air_node *node)
{
    space_query *query = search->query;
    const blob_link_end *ends = level_link_ends(query->level);
    const blob_link_end *end = &ends[node->window->name];
    const blob_link_end other = {0, end->link, 1 - end->end};
    space_place place;
    if (!(search->takes_all_links || cubbyi_link_is_usable(query->level, query->agent, end, search->is_backward)) ||
        !cubbyi_find_air_link_place(query, &other, &place)) {
        return;
    }
    const chart_stage *stage = air_find_exits(query, place.cell);
    for (uint32_t i = 0; i < stage->count; i++) {
        const air_window *window = air_exit_window(query, stage, i);
        if (window->corner_count == 0 && ends[window->name].link == other.link && ends[window->name].end == other.end) {
            air_set_out(search, window, node->cost + level_nav_links(query->level)[end->link].length,
                        (uint32_t)(node - search->nodes));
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
    arrival->cells[0] = CUBBY_NONE;
    air_open_exits(search, arrival, 1, search->goal.cell);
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
// between the anchors is near enough. On a short one a few radii count, so the way between the very points is measured.
static float air_find_toll(air_search *search, const air_node *node, const air_window *window, cubby_vec3 point,
                           float key)
{
    space_query *query = search->query;
    if (air_is_plain_crossing(node->window, window, node->cell)) {
        return 0;
    }
    const float toll = cubbyi_measure_crossing(query, node->window, window, node->cell);
    if (toll == FLT_MAX || !search->aim.is_aimed || key >= AIR_SHORT_TRIP * query->agent->radius) {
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

// Returns whether the best offer for an exit stands, now that its turn has come. If walls are in the way after all,
// each node of the cell makes a new one, with the toll for going round them.
static inline bool air_confirm_offer(air_search *search, air_exits *exits, uint32_t lane, const air_window *window)
{
    const air_node *parent = &search->nodes[exits->parents[lane]];
    const cubby_vec3 point = {exits->points[0][lane], exits->points[1][lane], exits->points[2][lane]};
    const float key = exits->keys[lane];
    if (air_is_plain_crossing(parent->window, window, parent->cell) || (exits->proved >> lane & 1U) != 0 ||
        air_find_toll(search, parent, window, point, key) == 0) {
        return true;
    }
    float tolls[LANES_COUNT] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    exits->keys[lane] = FLT_MAX;
    exits->limits[lane] = FLT_MAX;
    for (uint32_t i = search->cell_nodes[parent->cell]; i != CUBBY_NONE; i = search->nodes[i].sibling) {
        tolls[lane] = air_find_toll(search, &search->nodes[i], window, point, key);
        air_choose_heading(search, &search->nodes[i]);
        const uint32_t taken = air_offer(search, exits, i, tolls);
        exits->proved |= taken;
    }
    return false;
}

uint32_t cubbyi_run_air_search(air_search *search)
{
    space_query *query = search->query;
    const bool is_aimed = search->goal.cell != CUBBY_NONE;
    cubbyi_aim_at(query, is_aimed ? &search->goal.point : NULL, &search->aim);
    if (is_aimed) {
        air_prepare_arrival(search);
    }
    search->greed = query->agent->costly == 0 ? AIR_GREED : AIR_GREED_WITH_COSTS;
    search->node_count = 0;
    search->heap.count = 0;
    air_make_end(query, &search->ends[0], search->start);
    air_set_out(search, &search->ends[0], 0, 0);
    while (search->heap.count > 0 && !query->is_full) {
        const path_heap_entry entry = path_heap_pop(&search->heap);
        air_exits *exits = entry.item != 0 ? (air_exits *)pool_item(query, entry.item) : &search->arrival;
        if (entry.key != exits->queued) {
            continue;
        }
        const uint32_t found = air_find_key(exits, entry.key);
        const uint32_t lane = lanes_first(found | 1U << (LANES_COUNT - 1));
        const air_window *window = entry.item != 0 ? air_window_at(query, exits->windows[lane]) : &search->ends[1];
        exits->queued = FLT_MAX;
        const air_node *node = found != 0 && air_confirm_offer(search, exits, lane, window)
                                   ? air_take_exit(search, exits, lane, window)
                                   : NULL;
        air_queue(search, exits);
        if (node == NULL) {
            continue;
        }
        if (node->cell != CUBBY_NONE) {
            air_expand(search);
        } else if (entry.item != 0) {
            air_take_link(search, node);
        } else {
            return search->node_count - 1;
        }
    }
    return CUBBY_NONE;
}
