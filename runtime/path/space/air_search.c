// Lazy Theta* over a flyer's windows. A cell's exits are first offered at a guess, from their boxes, eight at a time.
// Only when its turn comes is an exit priced: by way of each window that the search has entered its cell by, with a
// bend wherever the view is blocked.
#include "runtime/path/space/air.h"

enum {
    AIR_MOST_SIGHT_WINDOWS = 32, // looked back through
    AIR_MOST_BENDS_BACK = 3,
    AIR_MOST_PINS = 32, // on one window
};

// An item of the heap is a node with this bit set, or else the place of some air_exits in the pool plus a lane.
#define AIR_HEAP_NODE 0x80000000U

// A pinned node must be cheaper than the others by this factor to be kept beside them.
#define AIR_WORTH_KEEPING 1.01F

// Estimates are raised by this factor, so that of the many nearly equal ways across open space few are tried.
#define AIR_GREED 1.03F

// The landmarks' bounds are uneven, so a window may be passed too early. It is passed again for a key this much lower.
#define AIR_WORTH_REOPENING 0.97F

void cubbyi_begin_air_search(air_search *search, space_query *query)
{
    uint32_t link_count = level_link_ends_count(query->level);
    uint32_t cell_count = level_cells3_count(query->level);
    const size_t each = sizeof(air_node) + 2 * sizeof(path_heap_entry) + sizeof(air_stop);
    search->query = query;
    search->kernels = query->kernels;
    search->nudge = (float)query->nudge;
    search->link_nodes = (uint32_t *)cubbyi_take_work(query, sizeof(uint32_t), &link_count);
    search->cell_nodes = (uint32_t *)cubbyi_take_work(query, sizeof(uint32_t), &cell_count);
    search->node_capacity = space_cap_count(query->work_size / each);
    search->heap_capacity = 2 * search->node_capacity;
    search->corridor.capacity = search->node_capacity / 2;
    search->spare.capacity = search->node_capacity / 2;
    search->nodes = (air_node *)cubbyi_take_work(query, sizeof(air_node), &search->node_capacity);
    search->heap.entries = (path_heap_entry *)cubbyi_take_work(query, sizeof(path_heap_entry), &search->heap_capacity);
    search->corridor.items = (air_stop *)cubbyi_take_work(query, sizeof(air_stop), &search->corridor.capacity);
    search->spare.items = (air_stop *)cubbyi_take_work(query, sizeof(air_stop), &search->spare.capacity);
    search->goal.cell = CUBBY_NONE;
    search->is_backward = false;
    search->is_careful = true;
    search->takes_all_links = false;
}

bool cubbyi_find_air_link_place(space_query *query, uint32_t link, uint32_t end, space_place *place)
{
    const blob_nav_link *record = &level_nav_links(query->level)[link];
    *place = air_place(query, triple_to3(triple_from_floats(record->ends[end])), record->cells[end]);
    return !contents_block(query->level, level_cells3(query->level)[place->cell].contents, &query->agent->filter) &&
           cubbyi_push_ball_clear(query, place);
}

space_place cubbyi_air_node_anchor(const space_query *query, const air_node *node)
{
    return node->window != NULL ? air_place(query, node->window->anchor, node->place.cell) : node->place;
}

static inline float air_estimate(const air_search *search, cubby_vec3 point)
{
    const float direct = air_distance(point, search->goal.point);
    return AIR_GREED * (search->aim.teleport_count == 0 && search->aim.is_aimed
                            ? direct
                            : (float)space_estimate_beside(&search->aim, triple_from3(point), direct));
}

static inline void air_queue(air_search *search, float key, uint32_t item)
{
    if (search->heap.count == search->heap_capacity) {
        search->query->is_full = true;
    } else {
        path_heap_push(&search->heap, key, item);
    }
}

// A full array gives its last node again, and the search stops.
static inline uint32_t air_take_node(air_search *search)
{
    search->query->is_full |= search->node_count + 1 == search->node_capacity;
    return search->node_count + 1 < search->node_capacity ? search->node_count++ : search->node_count;
}

static void air_add_node(air_search *search, const air_node *node)
{
    const uint32_t index = air_take_node(search);
    search->nodes[index] = *node;
    air_queue(search, node->key, AIR_HEAP_NODE | index);
}

// The latest node by which the search entered a cell, or CUBBY_NONE.
static inline uint32_t air_latest_entry(const air_search *search, uint32_t cell)
{
    const uint32_t index = search->cell_nodes[cell];
    return index < search->node_count && search->nodes[index].place.cell == cell &&
                   search->nodes[index].state == AIR_EXPANDED
               ? index
               : CUBBY_NONE;
}

// The first node back from `from` whose window the root does not see a point through, or CUBBY_NONE.
static inline uint32_t air_find_blocker(const air_search *search, const air_root *root, uint32_t from,
                                        const cubby_vec3 *point)
{
    const float tolerance = 2 * search->nudge;
    for (uint32_t i = 0; i < AIR_MOST_SIGHT_WINDOWS && from != root->node; i++, from = search->nodes[from].parent) {

        if (!search->kernels->passes(search->nodes[from].window, &root->point, point, tolerance)) {
            return from;
        }
    }
    return CUBBY_NONE;
}

// Moves a node to the point of its window that is best for the goal, or else nearest to its root.
static inline void air_aim_node(const air_search *search, air_node *node, bool faces_goal)
{
    if (!node->is_pinned) {
        search->kernels->aim(node->window, &node->root.point, faces_goal ? &search->goal.point : &node->root.point, 0,
                             &node->place.point);
    }
}

// How much the ball's true way across a cell, between two nodes, is longer than the straight line.
static float air_measure_detour(const air_search *search, const air_node *from, const air_node *to)
{
    const air_stop stops[2] = {cubbyi_air_node_stop(search->query, from), cubbyi_air_node_stop(search->query, to)};
    air_way way;
    if (!cubbyi_fly_between_stops(search->query, &stops[0], &stops[1], &way)) {
        return 0; // it will be refused
    }
    float length = -air_distance(from->place.point, to->place.point);
    for (uint32_t i = 0; i < way.count; i++) {
        length += air_distance(i > 0 ? way.places[i - 1].point : from->place.point, way.places[i].point);
    }
    return length;
}

// Places and prices a node by way of a parent. Returns whether the parent's root sees it.
//
// Where the landmarks show that the way on is no straight line, the goal says nothing about the best point.
static bool air_price_node(const air_search *search, air_node *node, uint32_t parent, float cost)
{
    air_root *root = &node->root;
    const bool faces_goal =
        search->aim.is_aimed && (node->is_pinned || node->bound <= air_estimate(search, node->window->anchor));
    node->parent = parent;
    *root = search->nodes[parent].root;
    air_aim_node(search, node, faces_goal);
    int bends = 0;
    for (; bends < AIR_MOST_BENDS_BACK; bends++) {
        const uint32_t blocker = air_find_blocker(search, root, parent, &node->place.point);
        if (blocker == CUBBY_NONE) {
            break;
        }
        const cubby_vec3 bend =
            air_best_point(search->kernels, search->nodes[blocker].window, root->point, node->place.point);
        *root = (air_root){bend, root->cost + cost * air_distance(root->point, bend), blocker};
        air_aim_node(search, node, faces_goal);
    }
    if (search->is_careful && search->aim.is_aimed) {
        const float detour = air_measure_detour(search, &search->nodes[parent], node);
        root->cost += cost * detour;
        bends += detour > search->nudge;
    }
    node->cost = root->cost + cost * air_distance(root->point, node->place.point);
    node->key = node->cost + (faces_goal ? air_estimate(search, node->place.point) : node->bound);
    node->state = AIR_PRICED;
    return bends == 0;
}

// Whether the ball gets across a cell, from a node that enters it to one that leaves it or ends in it.
static inline bool air_can_cross(air_search *search, const air_node *from, const air_node *to)
{
    space_query *query = search->query;
    if (!search->is_careful) {
        return true;
    }
    if (from->window != NULL && to->window != NULL) {
        return cubbyi_can_cross_cell(query, from->place.cell, from->entry, to->exit);
    }
    air_way way;
    way.count = 0;
    return cubbyi_fly_across_cell(query, from->place.cell, cubbyi_air_node_anchor(query, from),
                                  cubbyi_air_node_anchor(query, to), &way);
}

// Gives a node the best of the ways into the cell that it leaves: `first`, or those that came after `tried`. Its key
// stays FLT_MAX if none leads to it.
static void air_choose_parent(air_search *search, air_node *node, uint32_t first, uint32_t tried)
{
    const uint32_t cell = search->nodes[first].place.cell;
    const float cost = space_cell_cost(search->query, cell);
    if (air_can_cross(search, &search->nodes[first], node) && air_price_node(search, node, first, cost)) {
        return;
    }
    for (uint32_t i = search->cell_nodes[cell]; i != tried; i = search->nodes[i].sibling) {
        const air_root *root = &search->nodes[i].root;
        if (i != first && root->cost + cost * air_distance(root->point, node->place.point) < 0.999F * node->cost) {
            air_node rival = *node;
            air_price_node(search, &rival, i, cost);
            if (rival.key < node->key && air_can_cross(search, &search->nodes[i], node)) {
                *node = rival;
            }
        }
    }
}

// Adds a pinned node to those on a window, unless one of them gets to its point as cheaply.
static void air_add_pin(air_search *search, uint32_t *pins, air_node *pin)
{
    const float beyond = space_cell_cost(search->query, pin->place.cell);
    uint32_t count = 0;
    for (uint32_t *next = pins; *next != CUBBY_NONE;) {
        air_node *other = &search->nodes[*next];
        const float apart = beyond * air_distance(other->place.point, pin->place.point);
        if (other->cost + apart <= AIR_WORTH_KEEPING * pin->cost || ++count == AIR_MOST_PINS) {
            return;
        }
        if (other->state == AIR_PRICED && pin->cost + apart < other->cost) {
            other->state = AIR_CLOSED;
            *next = other->pins;
        } else {
            next = &other->pins;
        }
    }
    pin->pins = *pins;
    *pins = search->node_count;
    air_add_node(search, pin);
}

// The points of a window that are worth a pin: the best for the way from a root to the goal, those nearest to each, the
// best of each edge, and the corners.
static cubby_vec3 air_choose_pin(const air_search *search, const air_window *window, uint32_t number, cubby_vec3 root,
                                 cubby_vec3 goal)
{
    if (number < 3) {
        return air_best_point(search->kernels, window, number < 2 ? root : goal, number < 1 ? root : goal);
    }
    if (number < 3 + window->edge_count) {
        return air_best_on_edge(search->kernels, window, number - 3, root, goal);
    }
    const uint32_t lane = number - 2 - window->edge_count;
    return (cubby_vec3){window->corners[0][lane], window->corners[1][lane], window->corners[2][lane]};
}

// Where the cost changes, the way bends on the window, at a point that depends on what lies ahead. So several compete,
// from each way into the cell before.
static void air_pin_crossings(air_search *search, const air_node *node, uint32_t parent, uint32_t *pins)
{
    const air_window *window = node->window;
    const cubby_vec3 root = search->nodes[parent].root.point;
    const cubby_vec3 goal = search->aim.is_aimed ? search->goal.point : window->anchor;
    const float cost = space_cell_cost(search->query, search->nodes[parent].place.cell);
    // Nothing is gained by dipping into a dearer cell and straight out again.
    const bool turns_back =
        search->nodes[parent].window == window && cost > space_cell_cost(search->query, node->place.cell);
    if (turns_back || !air_can_cross(search, &search->nodes[parent], node)) {
        return;
    }
    for (uint32_t i = 0; i < 3 + 2 * window->edge_count && !search->query->is_full; i++) {
        air_node pin = *node;
        pin.place.point = air_choose_pin(search, window, i, root, goal);
        pin.is_pinned = true;
        air_price_node(search, &pin, parent, cost);
        pin.key = path_most(pin.key, pin.cost + pin.bound);
        air_add_pin(search, pins, &pin);
    }
}

// What the landmarks say that the way from a cell to the goal costs at least.
static inline float air_bound_cell(const air_search *search, uint32_t cell)
{
    return search->aim.landmark_unit == 0
               ? 0
               : AIR_GREED * space_bound(&search->aim, &level_landmarks3(search->query->level)[cell]);
}

// Makes a cell's exits ready, when a search first comes there.
static void air_open_exits(const air_search *search, const chart_stage *stage, uint32_t cell)
{
    const float own = air_bound_cell(search, cell);
    for (uint32_t first = 0; first < stage->count; first += LANES_COUNT) {
        air_exits *exits = air_exits_at(search->query, stage, first);
        for (uint32_t lane = 0; lane < LANES_COUNT; lane++) {
            exits->keys[lane] = -1;
            exits->nodes[lane] = CUBBY_NONE;
            exits->tried[lane] = CUBBY_NONE;
            exits->pins[lane] = CUBBY_NONE;
        }
        for (uint32_t lane = 0; lane < LANES_COUNT && first + lane < stage->count; lane++) {
            exits->keys[lane] = FLT_MAX;
            exits->bounds[lane] = path_most(own, air_bound_cell(search, exits->cells[lane]));
        }
    }
}

// Lowers the guesses at the ways by some exits to what a teleport might make of them.
static void air_guess_teleports(const air_search *search, const air_exits *exits, const float *distances,
                                float *guesses)
{
    const space_aim *aim = &search->aim;
    for (uint32_t i = 0; i < aim->teleport_count; i++) {
        const cubby_vec3 entrance = triple_to3(aim->teleports[i].entrance);
        float ways_in[LANES_COUNT];
        search->kernels->measure_boxes(&exits->boxes, &entrance, ways_in);
        for (uint32_t lane = 0; lane < LANES_COUNT; lane++) {
            const double rest = smaller_double(ways_in[lane] + aim->teleports[i].rest, aim->other_teleports);
            guesses[lane] = path_least(guesses[lane], distances[lane] + (float)rest);
        }
    }
}

#define LANES_SET LANES_BASELINE

static void air_offer_exits(air_search *search, const chart_stage *stage, uint32_t index)
{
    const air_root *root = &search->nodes[index].root;
    for (uint32_t first = 0; first < stage->count; first += LANES_COUNT) {
        air_exits *exits = air_exits_at(search->query, stage, first);
        float distances[LANES_COUNT];
        float guesses[LANES_COUNT] = {0};
        search->kernels->measure_boxes(&exits->boxes, &root->point, distances);
        if (search->aim.is_aimed) {
            search->kernels->measure_detours(&exits->boxes, &root->point, &search->goal.point, AIR_GREED, guesses);
            air_guess_teleports(search, exits, distances, guesses);
        }
        const lanes bounds = lanes_add(lanes_load(distances), lanes_load(exits->bounds));
        const lanes keys = lanes_add(lanes_maximum(bounds, lanes_load(guesses)), lanes_splat(root->cost));
        const lanes is_better = lanes_less(keys, lanes_multiply(lanes_load(exits->keys), lanes_splat(0.999F)));
        lanes_store(exits->keys, lanes_select(is_better, keys, lanes_load(exits->keys)));
        const uint32_t place = (uint32_t)((uint64_t *)(void *)exits - search->query->pool);
        for (uint32_t better = lanes_signs(is_better); better != 0; better &= better - 1) {
            const uint32_t lane = lanes_first(better);
            exits->parents[lane] = index;
            air_queue(search, exits->keys[lane], place + lane);
        }
    }
}

#undef LANES_SET

// The goal is reached by a window of its cell, or by a link, so those say how far it is from the landmarks.
static void air_place_goal(air_search *search)
{
    space_query *query = search->query;
    const uint32_t cell = search->goal.cell;
    const blob_landmarks3 *landmarks = level_landmarks3(query->level);
    if (cell == CUBBY_NONE || !space_has_landmarks(query)) {
        return;
    }
    const float scale = 1 / level_navigation(query->level)->landmark_unit;
    const chart_stage *stage = air_find_exits(query, cell);
    const blob_landmarks3 own = landmarks[cell];
    blob_landmarks3 nearest = own;
    if (cubbyi_find_link_ends(query->level, cell).count == 0) {
        memset(&nearest, UINT8_MAX, sizeof nearest);
    }
    float distances[LANES_COUNT];
    for (uint32_t i = 0; i < stage->count; i++) {
        const air_exits *exits = air_exits_at(query, stage, i);
        if (i % LANES_COUNT == 0) {
            search->kernels->measure_boxes(&exits->boxes, &search->goal.point, distances);
        }
        const uint8_t rest = (uint8_t)path_least(distances[i % LANES_COUNT] * scale, UINT8_MAX);
        const blob_landmarks3 beyond = landmarks[exits->cells[i % LANES_COUNT]];
        for (int k = 0; k < 2 * BLOB_LANDMARKS3; k++) {
            const uint8_t portal = own.limits[k] > beyond.limits[k] ? own.limits[k] : beyond.limits[k];
            const uint8_t limit = (uint8_t)(rest + (portal < UINT8_MAX - rest ? portal : UINT8_MAX - rest));
            nearest.limits[k] = limit < nearest.limits[k] ? limit : nearest.limits[k];
        }
    }
    cubbyi_set_space_landmarks(query, &nearest, &search->aim);
}

static air_node air_make_node(air_node_kind kind, space_place place, const air_window *window, uint32_t exit)
{
    return (air_node){
        place,      {place.point, 0, 0}, FLT_MAX,    FLT_MAX,       0,          CUBBY_NONE,    window, exit,
        CUBBY_NONE, CUBBY_NONE,          CUBBY_NONE, (uint8_t)kind, AIR_PRICED, window == NULL};
}

static bool air_link_is_taken(const air_search *search, uint32_t end)
{
    const uint32_t index = search->link_nodes[end];
    return index < search->node_count && search->nodes[index].kind == AIR_LINK && search->nodes[index].exit == end &&
           search->nodes[index].state == AIR_CLOSED;
}

// A ball takes a link from where it has room, which may be in a cell beside the one that holds the link's end.
static void air_offer_links(air_search *search, uint32_t parent, float cost)
{
    space_query *query = search->query;
    const cubby_level *level = query->level;
    const uint32_t cell = search->nodes[parent].place.cell;
    const double reach = 4 * query->agent->radius;
    const blob_range ends =
        reach == 0 ? cubbyi_find_link_ends(level, cell) : (blob_range){0, level_link_ends_count(level)};
    for (uint32_t i = ends.first; i < ends.first + ends.count; i++) {
        const blob_link_end *end = &level_link_ends(level)[i];
        const triple position = triple_from_floats(level_nav_links(level)[end->link].ends[end->end]);
        space_place place;
        if ((end->cell == cell || cubbyi_distance_to_cell_box(level, cell, position) <= reach) &&
            !air_link_is_taken(search, i) &&
            (search->takes_all_links || cubbyi_link_is_usable(level, query->agent, end, search->is_backward)) &&
            cubbyi_find_air_link_place(query, end->link, end->end, &place) && place.cell == cell) {
            air_node node = air_make_node(AIR_LINK, place, NULL, i);
            air_price_node(search, &node, parent, cost);
            air_add_node(search, &node);
        }
    }
}

static void air_expand(air_search *search, uint32_t index)
{
    space_query *query = search->query;
    air_node *node = &search->nodes[index];
    const uint32_t cell = node->place.cell;
    const chart_stage *stage = air_find_exits(query, cell);
    const float cost = space_cell_cost(query, cell);
    node->root = node->is_pinned ? (air_root){node->place.point, node->cost, index} : node->root;
    node->sibling = air_latest_entry(search, cell);
    node->state = AIR_EXPANDED;
    search->cell_nodes[cell] = index;
    if (node->sibling == CUBBY_NONE) {
        air_open_exits(search, stage, cell);
    }
    if (node->window != NULL) {
        node->entry = air_find_window_exit(query, cell, node->window);
    }
    if (!node->is_pinned && node->entry < stage->count) {
        air_exits_at(query, stage, node->entry)->keys[node->entry % LANES_COUNT] = -1;
    }
    air_offer_exits(search, stage, index);
    if (cell == search->goal.cell) {
        air_node last = air_make_node(AIR_GOAL, search->goal, NULL, 0);
        air_price_node(search, &last, index, cost);
        air_add_node(search, &last);
    }
    if (space_may_take_links(query)) {
        air_offer_links(search, index, cost);
    }
}

static void air_take_link(air_search *search, uint32_t index)
{
    const air_node *node = &search->nodes[index];
    const blob_link_end *end = &level_link_ends(search->query->level)[node->exit];
    space_place place;
    search->link_nodes[node->exit] = index;
    if (cubbyi_find_air_link_place(search->query, end->link, 1 - end->end, &place)) {
        air_node arrival = air_make_node(AIR_ARRIVAL, place, NULL, 0);
        arrival.parent = index;
        arrival.cost = node->cost + level_nav_links(search->query->level)[end->link].length;
        arrival.key = arrival.cost + air_estimate(search, place.point);
        air_add_node(search, &arrival);
    }
}

// Makes a priced node its exit's, if it beats the one before. The exit then takes only offers that may beat it in turn.
static void air_keep_node(air_search *search, air_exits *exits, uint32_t lane, const air_node *node)
{
    air_node *former = exits->nodes[lane] != CUBBY_NONE ? &search->nodes[exits->nodes[lane]] : NULL;
    const bool is_waiting = former != NULL && former->state == AIR_PRICED;
    const float price = former == NULL ? FLT_MAX : (is_waiting ? 1 : AIR_WORTH_REOPENING) * former->key;
    if (!(node->key < price)) {
        exits->keys[lane] = price;
        return;
    }
    if (is_waiting) {
        former->state = AIR_CLOSED;
    }
    exits->nodes[lane] = air_take_node(search);
    if (search->heap.count > 0 && node->key > search->heap.entries[0].key) {
        exits->keys[lane] = node->key;
        air_queue(search, node->key, AIR_HEAP_NODE | exits->nodes[lane]);
    } else {
        exits->keys[lane] = AIR_WORTH_REOPENING * node->key;
        air_expand(search, exits->nodes[lane]);
    }
}

// Pins an exit from each new way into its cell: where the cost changes, and also just after it has risen, since a path
// that clips a costly corner crosses several windows there.
static void air_pin_exit(air_search *search, air_node model, uint32_t cell, uint32_t tried, uint32_t *pins)
{
    const float cost = space_cell_cost(search->query, cell);
    const bool changes = cost != space_cell_cost(search->query, model.place.cell);
    for (uint32_t i = search->cell_nodes[cell]; i != tried; i = search->nodes[i].sibling) {
        const uint32_t parent = search->nodes[i].parent;
        if (changes ||
            (parent != CUBBY_NONE && space_cell_cost(search->query, search->nodes[parent].place.cell) < cost)) {
            air_pin_crossings(search, &model, i, pins);
        }
    }
}

// Prices an exit whose turn has come.
static void air_price_exit(air_search *search, air_exits *exits, uint32_t lane)
{
    space_query *query = search->query;
    const uint32_t cell = search->nodes[exits->parents[lane]].place.cell;
    const uint32_t tried = exits->tried[lane];
    const air_window *window = air_window_at(query, exits->windows[lane]);
    const space_place place = {window->anchor, exits->cells[lane], search->room};
    const float costs[2] = {space_cell_cost(query, cell), space_cell_cost(query, place.cell)};
    air_node model = air_make_node(AIR_WINDOW, place, window, window->exits[window->cells[0] != cell]);
    model.bound = exits->bounds[lane];
    exits->tried[lane] = search->cell_nodes[cell];
    if (costs[0] == costs[1]) {
        air_node *node = &search->nodes[search->node_count];
        *node = model;
        air_choose_parent(search, node, exits->parents[lane], tried);
        air_keep_node(search, exits, lane, node);
    }
    if (costs[0] != costs[1] || costs[0] > 1) {
        exits->keys[lane] = FLT_MAX;
        air_pin_exit(search, model, cell, tried, &exits->pins[lane]);
    }
}

// Returns whether the node is the goal.
static bool air_settle_node(air_search *search, uint32_t index)
{
    air_node *node = &search->nodes[index];
    if (node->kind == AIR_WINDOW || node->kind == AIR_ARRIVAL) {
        air_expand(search, index);
    } else if ((node->kind == AIR_GOAL || !air_link_is_taken(search, node->exit)) &&
               air_can_cross(search, &search->nodes[node->parent], node)) {
        node->state = AIR_CLOSED;
        if (node->kind == AIR_GOAL) {
            return true;
        }
        air_take_link(search, index);
    }
    return false;
}

uint32_t cubbyi_run_air_search(air_search *search, space_place start)
{
    cubbyi_aim_at(search->query, search->goal.cell != CUBBY_NONE ? &search->goal.point : NULL, &search->aim);
    air_place_goal(search);
    search->room = air_place(search->query, start.point, 0).room;
    search->nodes[0] = air_make_node(AIR_START, start, NULL, 0);
    search->nodes[0].cost = 0;
    search->node_count = 1;
    search->heap.count = 0;
    air_expand(search, 0);
    while (search->heap.count > 0 && !search->query->is_full) {
        const path_heap_entry entry = path_heap_pop(&search->heap);
        const uint32_t index = entry.item & ~AIR_HEAP_NODE;
        if (entry.item == index) {
            air_exits *exits = (air_exits *)pool_item(search->query, index - index % LANES_COUNT);
            if (exits->keys[index % LANES_COUNT] == entry.key) {
                air_price_exit(search, exits, index % LANES_COUNT);
            }
        } else if (search->nodes[index].state == AIR_PRICED && air_settle_node(search, index)) {
            return index;
        }
    }
    return CUBBY_NONE;
}
