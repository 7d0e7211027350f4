// Lazy Theta* over a flyer's windows. An exit is first offered at a guess, from its box. Only when its turn comes is it
// priced: by way of each window that the search has entered its cell by, with a bend wherever the view is blocked.
#include "runtime/path/space/air.h"

enum {
    AIR_MOST_SIGHT_WINDOWS = 32, // looked back through
    AIR_MOST_BENDS_BACK = 3,
    AIR_MOST_PINS = 32, // on one window
};

// A pinned node must be cheaper than the others by this factor to be kept beside them.
#define AIR_WORTH_KEEPING 1.01F

void cubbyi_begin_air_search(air_search *search, space_query *query)
{
    uint32_t link_count = level_link_ends_count(query->level);
    uint32_t cell_count = level_cells3_count(query->level);
    const size_t each = sizeof(air_node) + 2 * sizeof(path_heap_entry) + sizeof(air_stop);
    search->query = query;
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
}

bool cubbyi_find_air_link_place(space_query *query, uint32_t link, uint32_t end, space_place *place)
{
    const blob_nav_link *record = &level_nav_links(query->level)[link];
    *place = air_place(query, triple_from_floats(record->ends[end]), record->cells[end]);
    return !contents_block(query->level, level_cells3(query->level)[place->cell].contents, &query->agent->filter) &&
           cubbyi_push_ball_clear(query, place);
}

space_place cubbyi_air_node_anchor(const space_query *query, const air_node *node)
{
    return node->window != NULL ? air_place(query, triple_from3(node->window->anchor), node->place.cell) : node->place;
}

static inline float air_distance(cubby_vec3 a, cubby_vec3 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static inline float air_estimate(const air_search *search, cubby_vec3 point)
{
    return (float)space_estimate_beside(&search->aim, triple_from3(point), air_distance(point, search->goal.point));
}

static inline void air_queue_node(air_search *search, uint32_t index)
{
    if (search->heap.count == search->heap_capacity) {
        search->query->is_full = true;
    } else {
        path_heap_push(&search->heap, search->nodes[index].key, index);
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
    air_queue_node(search, index);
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
static inline uint32_t air_find_blocker(const air_search *search, const air_root *root, uint32_t from, triple point)
{
    const triple start = triple_from3(root->point);
    for (uint32_t i = 0; i < AIR_MOST_SIGHT_WINDOWS && from != root->node; i++, from = search->nodes[from].parent) {
        triple crossing;
        if (!cubbyi_passes_window(search->nodes[from].window, start, point, 2 * search->query->nudge, &crossing)) {
            return from;
        }
    }
    return CUBBY_NONE;
}

// The point of a node's window that is best for the goal, or with no goal nearest to its root.
static inline triple air_aim_node(const air_search *search, const air_node *node)
{
    const triple root = triple_from3(node->root.point);
    if (node->is_pinned) {
        return place_point(node->place);
    }
    return cubbyi_aim_through_window(node->window, root, search->aim.is_aimed ? search->aim.goal : root);
}

// Places and prices a node by way of a parent. Returns whether the parent's root sees it.
static bool air_price_node(const air_search *search, air_node *node, uint32_t parent, float cost)
{
    air_root *root = &node->root;
    node->parent = parent;
    *root = search->nodes[parent].root;
    triple point = air_aim_node(search, node);
    int bends = 0;
    for (; bends < AIR_MOST_BENDS_BACK; bends++) {
        const uint32_t blocker = air_find_blocker(search, root, parent, point);
        if (blocker == CUBBY_NONE) {
            break;
        }
        const cubby_vec3 bend =
            triple_to3(cubbyi_aim_through_window(search->nodes[blocker].window, triple_from3(root->point), point));
        *root = (air_root){bend, root->cost + cost * air_distance(root->point, bend), blocker};
        point = air_aim_node(search, node);
    }
    node->place.point = triple_to3(point);
    node->cost = root->cost + cost * air_distance(root->point, node->place.point);
    node->key = node->cost + air_estimate(search, node->place.point);
    node->state = AIR_PRICED;
    return bends == 0;
}

// Whether the ball is known to get across a cell, from a node that enters it to one that leaves it or ends in it.
static bool air_can_cross(air_search *search, air_node *from, const air_node *to)
{
    space_query *query = search->query;
    if (from->window != NULL && to->window != NULL) {
        return cubbyi_can_cross_cell(query, from->place.cell, from->entry, to->exit);
    }
    air_way way;
    way.count = 0;
    return cubbyi_fly_across_cell(query, from->place.cell, cubbyi_air_node_anchor(query, from),
                                  cubbyi_air_node_anchor(query, to), &way);
}

// Gives a node the best of the ways into the cell that it leaves. It is AIR_SHUT if none leads to it.
static void air_choose_parent(air_search *search, air_node *node)
{
    const uint32_t first = node->parent;
    const uint32_t cell = search->nodes[first].place.cell;
    const float cost = space_cell_cost(search->query, cell);
    if (!air_can_cross(search, &search->nodes[first], node)) {
        node->state = AIR_SHUT;
        node->cost = FLT_MAX;
        node->key = FLT_MAX;
    } else if (air_price_node(search, node, first, cost)) {
        return;
    }
    for (uint32_t i = air_latest_entry(search, cell); i != CUBBY_NONE; i = search->nodes[i].sibling) {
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
static void air_add_pin(air_search *search, air_node *node, air_node *pin)
{
    const float beyond = space_cell_cost(search->query, node->place.cell);
    uint32_t count = 0;
    for (uint32_t *next = &node->pins; *next != CUBBY_NONE;) {
        air_node *other = &search->nodes[*next];
        const float apart = beyond * air_distance(other->place.point, pin->place.point);
        if (other->cost + apart <= AIR_WORTH_KEEPING * pin->cost || ++count == AIR_MOST_PINS) {
            return;
        }
        if (other->state == AIR_PRICED && pin->cost + apart < other->cost && other->pins != CUBBY_NONE) {
            other->state = AIR_SHUT;
            *next = other->pins;
        } else {
            next = &other->pins;
        }
    }
    pin->pins = node->pins;
    node->pins = search->node_count;
    air_add_node(search, pin);
}

// Where the cost changes, the way bends on the window, at a point that depends on what lies ahead. So several compete,
// from each way into the cell before.
static void air_pin_crossings(air_search *search, air_node *node, uint32_t parent)
{
    const air_window *window = node->window;
    const triple root = triple_from3(search->nodes[parent].root.point);
    const triple goal = search->aim.is_aimed ? search->aim.goal : triple_from3(window->anchor);
    const float cost = space_cell_cost(search->query, search->nodes[parent].place.cell);
    // Nothing is gained by dipping into a dearer cell and straight out again.
    const bool turns_back =
        search->nodes[parent].window == window && cost > space_cell_cost(search->query, node->place.cell);
    if (turns_back || !air_can_cross(search, &search->nodes[parent], node)) {
        return;
    }
    for (uint32_t i = 0; i < 3 + window->edge_count; i++) {
        const triple point = i < 3 ? cubbyi_aim_through_window(window, i < 2 ? root : goal, i < 1 ? root : goal)
                                   : cubbyi_aim_at_edge(&window_edges(window)[i - 3], root, goal);
        air_node pin = *node;
        pin.place.point = triple_to3(point);
        pin.is_pinned = true;
        air_price_node(search, &pin, parent, cost);
        air_add_pin(search, node, &pin);
    }
}

// A point of an exit's box that is near the line from a root to the goal.
static inline cubby_vec3 air_guess_point(const air_exit *exit, cubby_vec3 root, cubby_vec3 way, float scale)
{
    const float ahead = ((exit->low.x + exit->high.x) / 2 - root.x) * way.x +
                        ((exit->low.y + exit->high.y) / 2 - root.y) * way.y +
                        ((exit->low.z + exit->high.z) / 2 - root.z) * way.z;
    const float share = path_least(path_most(ahead * scale, 0), 1);
    return (cubby_vec3){path_least(path_most(root.x + way.x * share, exit->low.x), exit->high.x),
                        path_least(path_most(root.y + way.y * share, exit->low.y), exit->high.y),
                        path_least(path_most(root.z + way.z * share, exit->low.z), exit->high.z)};
}

// What an expansion knows about the cell that it crosses.
typedef struct air_expansion {
    uint32_t index;
    air_root root;
    cubby_vec3 way; // from the root to the goal
    float scale;    // 1 over its length squared
    float cost;
    uint32_t cell;
} air_expansion;

static inline uint32_t air_window_node(const air_search *search, const air_window *window, uint32_t index)
{
    return index < search->node_count && search->nodes[index].window == window ? index : CUBBY_NONE;
}

static inline void air_offer_exit(air_search *search, const air_expansion *from, const air_exit *exit, uint32_t number)
{
    air_window *window = (air_window *)pool_item(search->query, exit->window);
    const int side = window->cells[0] != from->cell;
    const float beyond = space_cell_cost(search->query, exit->cell);
    uint32_t index = air_window_node(search, window, window->nodes[side]);
    index = index != CUBBY_NONE && search->nodes[index].place.cell == exit->cell ? index : CUBBY_NONE;
    air_node *node = &search->nodes[index != CUBBY_NONE ? index : 0];
    if (index != CUBBY_NONE && node->state == AIR_CLOSED && beyond != from->cost) {
        air_pin_crossings(search, node, from->index);
    }
    if (index != CUBBY_NONE &&
        (node->state >= AIR_CLOSED || (node->state == AIR_OFFERED && node->root.node == from->root.node))) {
        return;
    }
    const uint32_t back = air_window_node(search, window, window->nodes[1 - side]);
    if (back != CUBBY_NONE && search->nodes[back].state == AIR_EXPANDED && !search->nodes[back].is_pinned) {
        return;
    }
    const cubby_vec3 point = air_guess_point(exit, from->root.point, from->way, from->scale);
    const float cost = from->root.cost + path_least(from->cost, beyond) * air_distance(from->root.point, point);
    const float key = cost + air_estimate(search, point);
    if (index == CUBBY_NONE) {
        index = air_take_node(search);
        window->nodes[side] = index;
        node = &search->nodes[index];
    } else if (key >= 0.999F * node->key) {
        return;
    }
    *node = (air_node){{point, exit->cell, search->room},
                       from->root,
                       cost,
                       key,
                       window,
                       from->index,
                       number,
                       CUBBY_NONE,
                       CUBBY_NONE,
                       CUBBY_NONE,
                       AIR_WINDOW,
                       AIR_OFFERED,
                       false};
    air_queue_node(search, index);
}

static air_node air_make_pinned(air_node_kind kind, space_place place, uint32_t exit)
{
    return (air_node){place,      {place.point, 0, 0}, 0,          0,   NULL, CUBBY_NONE, exit, CUBBY_NONE, CUBBY_NONE,
                      CUBBY_NONE, (uint8_t)kind,       AIR_PRICED, true};
}

static bool air_link_is_taken(const air_search *search, uint32_t end)
{
    const uint32_t index = search->link_nodes[end];
    return index < search->node_count && search->nodes[index].kind == AIR_LINK && search->nodes[index].exit == end &&
           search->nodes[index].state == AIR_CLOSED;
}

static void air_offer_links(air_search *search, const air_expansion *from)
{
    space_query *query = search->query;
    const blob_range ends = cubbyi_find_link_ends(query->level, from->cell);
    for (uint32_t i = ends.first; i < ends.first + ends.count; i++) {
        const blob_link_end *end = &level_link_ends(query->level)[i];
        space_place place;
        if (!air_link_is_taken(search, i) &&
            cubbyi_link_is_usable(query->level, query->agent, end, search->is_backward) &&
            cubbyi_find_air_link_place(query, end->link, end->end, &place)) {
            air_node node = air_make_pinned(AIR_LINK, place, i);
            air_price_node(search, &node, from->index, from->cost);
            air_add_node(search, &node);
        }
    }
}

static void air_expand(air_search *search, uint32_t index)
{
    space_query *query = search->query;
    air_node *node = &search->nodes[index];
    const uint32_t cell = node->place.cell;
    const chart_stage *stage = cubbyi_find_air_exits(query, cell);
    const air_exit *exits = air_exit_at(query, stage->first);
    node->root = node->is_pinned ? (air_root){node->place.point, node->cost, index} : node->root;
    node->sibling = air_latest_entry(search, cell);
    node->state = AIR_EXPANDED;
    search->cell_nodes[cell] = index;
    const cubby_vec3 root = node->root.point;
    const cubby_vec3 goal = search->aim.is_aimed ? search->goal.point : root;
    const cubby_vec3 way = {goal.x - root.x, goal.y - root.y, goal.z - root.z};
    const air_expansion from = {index,
                                node->root,
                                way,
                                1 / (way.x * way.x + way.y * way.y + way.z * way.z + 1e-30F),
                                space_cell_cost(query, cell),
                                cell};
    for (uint32_t i = 0; i < stage->count; i++) {
        node->entry = air_window_at(query, exits[i].window) == node->window ? i : node->entry;
    }
    for (uint32_t i = 0; i < stage->count; i++) {
        air_offer_exit(search, &from, &exits[i], i);
    }
    if (cell == search->goal.cell) {
        air_node last = air_make_pinned(AIR_GOAL, search->goal, 0);
        air_price_node(search, &last, index, from.cost);
        air_add_node(search, &last);
    }
    if (level_link_ends_count(query->level) > 0) {
        air_offer_links(search, &from);
    }
}

static void air_take_link(air_search *search, uint32_t index)
{
    const air_node *node = &search->nodes[index];
    const blob_link_end *end = &level_link_ends(search->query->level)[node->exit];
    space_place place;
    search->link_nodes[node->exit] = index;
    if (cubbyi_find_air_link_place(search->query, end->link, 1 - end->end, &place)) {
        air_node arrival = air_make_pinned(AIR_ARRIVAL, place, 0);
        arrival.parent = index;
        arrival.cost = node->cost + level_nav_links(search->query->level)[end->link].length;
        arrival.key = arrival.cost + air_estimate(search, place.point);
        air_add_node(search, &arrival);
    }
}

// Whether some way into a node's cell gets to its point as cheaply, and so to everything beyond.
static inline bool air_is_outdone(air_search *search, const air_node *node)
{
    const uint32_t cell = node->place.cell;
    for (uint32_t i = air_latest_entry(search, cell); i != CUBBY_NONE; i = search->nodes[i].sibling) {
        const air_node *other = &search->nodes[i];
        const float apart = air_distance(other->place.point, node->place.point);
        if (other->window != NULL && other->cost + space_cell_cost(search->query, cell) * apart <= node->cost &&
            (search->query->agent->radius == 0 ||
             cubbyi_can_cross_cell(search->query, cell, other->entry,
                                   cubbyi_find_window_exit(search->query, cell, node->window)))) {
            return true;
        }
    }
    return false;
}

static void air_settle_window(air_search *search, uint32_t index)
{
    air_node *node = &search->nodes[index];
    const uint32_t before = search->nodes[node->parent].place.cell;
    if (!node->is_pinned &&
        space_cell_cost(search->query, node->place.cell) != space_cell_cost(search->query, before)) {
        node->state = AIR_CLOSED;
        for (uint32_t i = air_latest_entry(search, before); i != CUBBY_NONE; i = search->nodes[i].sibling) {
            air_pin_crossings(search, node, i);
        }
        return;
    }
    if (node->state == AIR_OFFERED) {
        air_choose_parent(search, node);
        if (node->state == AIR_SHUT) {
            return;
        }
        if (search->heap.count > 0 && node->key > search->heap.entries[0].key) {
            air_queue_node(search, index);
            return;
        }
    }
    node->state = AIR_CLOSED;
    if (!air_is_outdone(search, node)) {
        air_expand(search, index);
    }
}

uint32_t cubbyi_run_air_search(air_search *search, space_place start)
{
    cubbyi_aim_at(search->query, search->goal.cell != CUBBY_NONE ? &search->goal.point : NULL, &search->aim);
    search->room = air_place(search->query, place_point(start), 0).room;
    search->nodes[0] = air_make_pinned(AIR_START, start, 0);
    search->node_count = 1;
    search->heap.count = 0;
    air_expand(search, 0);
    while (search->heap.count > 0 && !search->query->is_full) {
        const path_heap_entry entry = path_heap_pop(&search->heap);
        air_node *node = &search->nodes[entry.item];
        if (node->state >= AIR_SHUT || entry.key != node->key) {
            continue;
        }
        if (node->kind == AIR_WINDOW) {
            air_settle_window(search, entry.item);
        } else if (node->kind == AIR_ARRIVAL) {
            air_expand(search, entry.item);
        } else if ((node->kind == AIR_GOAL || !air_link_is_taken(search, node->exit)) &&
                   air_can_cross(search, &search->nodes[node->parent], node)) {
            node->state = AIR_CLOSED;
            if (node->kind == AIR_GOAL) {
                return entry.item;
            }
            air_take_link(search, entry.item);
        }
    }
    return CUBBY_NONE;
}
