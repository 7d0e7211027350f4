// A flyer's field: a tree of points, joined by legs that are proved, with the exact cost from each to the goal.
//
// Each cell lists the points in it and on its portals, and the legs that only pass through it. An agent heads for the
// point in sight, or the end of the leg that it is on, by which its way is cheapest. Cells and legs are convex, so that
// choice stays on offer until the agent gets there, and the cost falls with every move.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

#include "cubby/ray.h"

#include <string.h>

enum {
    AIR_FIELD_MOST_CELLS = 64,    // whose boxes hold one point
    AIR_FIELD_STRAIGHT_CELLS = 3, // a branch runs straight for so many cells before it joins the tree
};

// A way round to the best point is looked for only if those in sight cost this much more. Its cost is not as steady.
#define AIR_FIELD_NOOK_FACTOR 1.2
#define AIR_FIELD_NOOK_RADII 4

typedef struct air_point {
    space_place place;
    uint32_t next; // CUBBY_NONE at the goal
    uint32_t link; // that leads to the next, or CUBBY_NONE
    float price;   // of each unit of the leg to the next
    double cost;
} air_point;

typedef struct air_listing {
    uint32_t point;
    uint32_t later; // in the cell's list, or CUBBY_NONE
    bool is_leg;    // what is meant is the leg from that point to the next
} air_listing;

// The first listing of each cell follows it, then the points, and then the listings.
typedef struct air_field {
    uint32_t count;
    uint32_t listing_count;
    uint32_t capacity; // for points; there is room for three listings of each
    uint32_t unused;
} air_field;

static uint32_t *air_field_lists(const air_field *field)
{
    return (uint32_t *)(uintptr_t)(field + 1); // only the call that builds a field writes through this
}

static air_point *air_field_points(const cubby_level *level, const air_field *field)
{
    return (air_point *)(void *)(air_field_lists(field) + (level_cells3_count(level) + 1) / 2 * (size_t)2);
}

static air_listing *air_field_listings(const cubby_level *level, const air_field *field)
{
    return (air_listing *)(void *)(air_field_points(level, field) + field->capacity);
}

static void air_field_list(space_query *query, air_field *field, uint32_t point, bool is_leg, uint32_t cell)
{
    query->is_full |= field->listing_count == 3 * field->capacity;
    if (!query->is_full) {
        uint32_t *first = &air_field_lists(field)[cell];
        air_field_listings(query->level, field)[field->listing_count] = (air_listing){point, *first, is_leg};
        *first = field->listing_count++;
    }
}

// Adds a point before `next`, with a leg that costs what a cell does, and lists it in its own cell.
static uint32_t air_field_add(space_query *query, air_field *field, space_place place, uint32_t next, uint32_t cell)
{
    air_point *points = air_field_points(query->level, field);
    if (field->count == field->capacity) {
        query->is_full = true;
        return next;
    }
    air_point point = {place, next, CUBBY_NONE, space_cell_cost(query, cell), 0};
    if (next != CUBBY_NONE) {
        point.cost =
            points[next].cost + point.price * triple_distance(place_point(place), place_point(points[next].place));
    }
    points[field->count] = point;
    air_field_list(query, field, field->count, false, place.cell);
    return field->count++;
}

static void air_field_list_leg(space_query *query, air_field *field, uint32_t index)
{
    const air_point *points = air_field_points(query->level, field);
    const triple end = place_point(points[points[index].next].place);
    const cell_list list = cubbyi_survey_leg(query, points[index].place, end, query->nudge, NULL, NULL);
    for (uint32_t i = 0; i < list.count; i++) {
        air_field_list(query, field, index, true, list.cells[i]);
    }
}

// Adds the way across a cell, from the point `next`, which is at the stop `from`.
static uint32_t air_field_cross(space_query *query, air_field *field, const air_stop *from, const air_stop *to,
                                uint32_t next)
{
    const uint32_t cell = from->place.cell;
    air_way way;
    query->is_full |= !cubbyi_fly_between_stops(query, from, to, &way);
    for (uint32_t i = 0; i < way.count && !query->is_full; i++) {
        next = air_field_add(query, field, way.places[i], next, cell);
        if (!query->is_full && (way.count > 1 || (to->window == NULL && to->place.cell != cell))) {
            air_field_list_leg(query, field, next);
        }
    }
    if (to->window != NULL) {
        air_field_list(query, field, next, false, cell);
    }
    return next;
}

// Joins a node to the point of an earlier one, by as straight a line as the windows between allow.
static uint32_t air_field_branch(air_search *search, air_field *field, uint32_t index)
{
    space_query *query = search->query;
    const uint32_t most =
        field->count + 2 * (uint64_t)(search->node_count - index) < field->capacity / 2 ? AIR_FIELD_STRAIGHT_CELLS : 1;
    air_stop stops[AIR_FIELD_STRAIGHT_CELLS + 1];
    uint32_t count = 0;
    const air_node *node = &search->nodes[index];
    stops[0] = cubbyi_air_node_stop(query, node);
    do {
        node = &search->nodes[node->parent];
        stops[++count] = cubbyi_air_node_stop(query, node);
    } while (count < most && !node->is_pinned);
    for (uint32_t i = 1; i < count; i++) {
        stops[i].place.point =
            air_best_point(search->kernels, stops[i].window, stops[i - 1].place.point, stops[count].place.point);
    }
    uint32_t next = node->sibling;
    for (; count > 0; count--) {
        next = air_field_cross(query, field, &stops[count], &stops[count - 1], next);
    }
    if (stops[0].window != NULL && query->agent->radius > 0) {
        const uint32_t anchor =
            air_field_add(query, field, air_stop_anchor(query, &stops[0]), next, stops[0].place.cell);
        air_field_list(query, field, anchor, false, stops[1].place.cell);
    }
    return next;
}

static uint32_t air_field_add_link(air_search *search, air_field *field, const air_node *node)
{
    space_query *query = search->query;
    const air_node *departure = &search->nodes[node->parent];
    const uint32_t index = air_field_add(query, field, node->place, CUBBY_NONE, node->place.cell);
    air_point *points = air_field_points(query->level, field);
    if (index != CUBBY_NONE) {
        const double before = points[departure->sibling].cost;
        points[index].next = departure->sibling;
        points[index].link = level_link_ends(query->level)[departure->exit].link;
        points[index].cost = before + space_link_cost(query, points[index].link, before);
    }
    return index;
}

// A node's `sibling` becomes its point. A node is added after its parent, but may since have been given a later one.
static void air_field_add_node(air_search *search, air_field *field, uint32_t index)
{
    air_node *nodes = search->nodes;
    path_heap_entry *stack = search->heap.entries;
    uint32_t depth = 0;
    for (; nodes[index].sibling == CUBBY_NONE; index = nodes[index].parent) {
        stack[depth++].item = index;
    }
    while (depth > 0 && !search->query->is_full) {
        index = stack[--depth].item;
        nodes[index].sibling = nodes[index].kind == AIR_ARRIVAL ? air_field_add_link(search, field, &nodes[index])
                                                                : air_field_branch(search, field, index);
    }
}

void cubbyi_store_air_field(air_search *search, void *memory, size_t size)
{
    space_query *query = search->query;
    air_field *field = (air_field *)memory;
    const size_t used = (size_t)((unsigned char *)air_field_points(query->level, field) - (unsigned char *)memory);
    *field = (air_field){0, 0, space_cap_count((size - used) / (sizeof(air_point) + 3 * sizeof(air_listing))), 0};
    memset(air_field_lists(field), 0xFF, level_cells3_count(query->level) * sizeof(uint32_t));
    for (uint32_t i = 1; i < search->node_count; i++) {
        search->nodes[i].sibling = CUBBY_NONE;
    }
    const space_place goal = search->nodes[0].place;
    search->nodes[0].sibling = air_field_add(query, field, goal, CUBBY_NONE, goal.cell);
    for (uint32_t i = 1; i < search->node_count && !query->is_full; i++) {
        if (search->nodes[i].state == AIR_EXPANDED) {
            air_field_add_node(search, field, i);
        }
    }
}

// A point to head for, and the cost of the whole way by it.
typedef struct air_choice {
    uint32_t point;
    double cost;
} air_choice;

typedef struct air_follower {
    space_query *query;
    const air_field *field;
    const air_point *points;
    space_place here;
    uint32_t cells[AIR_FIELD_MOST_CELLS]; // whose points it may head for
    uint32_t cell_count;
} air_follower;

static bool air_choice_precedes(air_choice a, air_choice b)
{
    return a.cost < b.cost || (a.cost == b.cost && a.point < b.point);
}

// Its point is CUBBY_NONE for a leg that the agent is not on.
static air_choice air_field_price(const air_follower *follower, air_listing listing, uint32_t cell)
{
    const air_point *points = follower->points;
    const triple here = place_point(follower->here);
    uint32_t index = listing.point;
    float price = space_cell_cost(follower->query, cell);
    if (listing.is_leg) {
        const triple from = place_point(points[index].place);
        const triple to = place_point(points[points[index].next].place);
        if (triple_distance(here, triple_between(from, to, nearest_fraction(from, to, here))) >
            follower->query->nudge / 2) {
            return (air_choice){CUBBY_NONE, DBL_MAX};
        }
        price = points[index].price;
        index = points[index].next;
    }
    // From a point that it has reached, an agent goes on as the tree does.
    while (points[index].next != CUBBY_NONE && points[index].link == CUBBY_NONE &&
           triple_distance(here, place_point(points[index].place)) <= follower->query->nudge / 4) {
        price = points[index].price;
        index = points[index].next;
    }
    return (air_choice){index, points[index].cost + price * triple_distance(here, place_point(points[index].place))};
}

// The cheapest choice after another.
static air_choice air_field_choose(const air_follower *follower, air_choice after)
{
    const air_listing *listings = air_field_listings(follower->query->level, follower->field);
    air_choice best = {CUBBY_NONE, DBL_MAX};
    for (uint32_t i = 0; i < follower->cell_count; i++) {
        const uint32_t cell = follower->cells[i];
        for (uint32_t k = air_field_lists(follower->field)[cell]; k != CUBBY_NONE; k = listings[k].later) {
            const air_choice choice = air_field_price(follower, listings[k], cell);
            best = air_choice_precedes(after, choice) && air_choice_precedes(choice, best) ? choice : best;
        }
    }
    return best;
}

// Looks past the points that lie on one line.
static const air_point *air_field_look_ahead(const air_follower *follower, const air_point *point)
{
    const triple here = place_point(follower->here);
    const air_point *farthest = point;
    while (farthest->next != CUBBY_NONE && farthest->link == CUBBY_NONE) {
        const triple on = place_point(farthest->place);
        const triple next = place_point(follower->points[farthest->next].place);
        if (triple_distance(on, triple_between(here, next, nearest_fraction(here, next, on))) >
            follower->query->nudge / 8) {
            break;
        }
        farthest = &follower->points[farthest->next];
    }
    return farthest != point && cubbyi_can_fly_straight(follower->query, follower->here, farthest->place) ? farthest
                                                                                                          : point;
}

// A ball in a nook may see no point of its cell, or none that is any good. It then takes the first leg of a way round
// to one, if that costs less than `limit`.
static bool air_field_leave_nook(const air_follower *follower, double limit, cubby_spot3 *spot)
{
    air_choice choice = {0, -1};
    while ((choice = air_field_choose(follower, choice)).point != CUBBY_NONE && choice.cost < limit) {
        const air_point *point = &follower->points[choice.point];
        air_way way;
        way.count = 0;
        if (cubbyi_fly_across_cell(follower->query, follower->here.cell, follower->here, point->place, &way)) {
            double length = 0;
            for (uint32_t i = 0; i < way.count; i++) {
                length += triple_distance(place_point(i > 0 ? way.places[i - 1] : follower->here),
                                          place_point(way.places[i]));
            }
            const double cost = point->cost + length * space_cell_cost(follower->query, follower->here.cell);
            if (cost < limit) {
                space_set_spot(spot, way.places[0], cost, CUBBY_NONE);
            }
            return cost < limit;
        }
    }
    return false;
}

// A leg between two points of a warped cell may leave it, but not its box.
static bool air_field_cell_counts(const air_follower *follower, uint32_t cell)
{
    const space_query *query = follower->query;
    const blob_hull3 *hull = &level_hulls3(query->level)[cell];
    const bool is_warped = hull->shape != BLOB_HULL_CONVEX || hull->folds != 0;
    return (is_warped && space_cell_cost(query, cell) == space_cell_cost(query, follower->here.cell)) ||
           cubby_locate3(query->level, follower->here.point, cell) == cell;
}

// Floods the cells whose boxes hold the agent, and keeps those that count.
static void air_field_find_cells(air_follower *follower)
{
    const space_query *query = follower->query;
    const cubby_level *level = query->level;
    uint32_t *cells = follower->cells;
    uint32_t count = 0;
    cells[count++] = follower->here.cell;
    for (uint32_t i = 0; i < count; i++) {
        const blob_range sides = level_cells3(level)[cells[i]].sides;
        for (uint32_t k = sides.first; k < sides.first + sides.count && count < AIR_FIELD_MOST_CELLS; k++) {
            const blob_side3 side = level_sides3_at(level, k);
            bool is_new =
                side.kind == BLOB_SIDE_PORTAL &&
                cubbyi_distance_to_cell_box(level, side.neighbour, place_point(follower->here)) <= query->nudge / 4;
            for (uint32_t known = 0; is_new && known < count; known++) {
                is_new = cells[known] != side.neighbour;
            }
            if (is_new && !cubbyi_find_side_blocker3(level, &side, &query->agent->filter).blocks) {
                cells[count++] = side.neighbour;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        cells[follower->cell_count] = cells[i];
        follower->cell_count += i == 0 || air_field_cell_counts(follower, cells[i]);
    }
}

void cubbyi_follow_air_field(space_query *query, const void *memory, space_place here, cubby_spot3 *spot)
{
    const air_field *field = (const air_field *)memory;
    air_follower follower = {query, field, air_field_points(query->level, field), here, {0}, 0};
    air_field_find_cells(&follower);
    air_choice choice = air_field_choose(&follower, (air_choice){0, -1});
    const double nook_limit = AIR_FIELD_NOOK_FACTOR * choice.cost + AIR_FIELD_NOOK_RADII * query->agent->radius;
    while (choice.point != CUBBY_NONE && !cubbyi_can_fly_straight(query, here, follower.points[choice.point].place)) {
        choice = air_field_choose(&follower, choice);
    }
    const bool has_left = choice.cost > nook_limit && air_field_leave_nook(&follower, choice.cost, spot);
    if (!has_left && choice.point != CUBBY_NONE) {
        const air_point *point = air_field_look_ahead(&follower, &follower.points[choice.point]);
        space_set_spot(spot, point->place, choice.cost, point->link);
    }
}
