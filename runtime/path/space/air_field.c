// A flyer's field: a tree of points, joined by legs that are proved, with the exact cost from each to the goal.
//
// The cost from any place is the least of a set of routes, and a route stays in that set while an agent follows it. So
// the cost falls with every move. The routes lead straight to a point that is listed in a cell within a small distance,
// or along a leg of the tree, or out of a nook to such a point by way of a fixed lattice. Each is on offer in a convex
// region that holds its next point.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

#include <string.h>

enum {
    AIR_FIELD_MOST_CELLS = 64, // near one place
};

// These are in radii.
#define AIR_FIELD_REACH 0.5     // from a place to the cells whose points it may head for
#define AIR_FIELD_LATTICE 0.4   // between the lattice's points
#define AIR_FIELD_NOOK_TOLL 4.0 // on a way by the lattice, so that it need seldom be looked at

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

// A field as it is built or followed, and the cells whose points are on offer.
typedef struct air_guide {
    space_query *query;
    air_field *field; // only the call that builds a field writes through these
    uint32_t *lists;
    air_point *points;
    air_listing *listings;
    uint32_t cells[AIR_FIELD_MOST_CELLS];
    uint32_t cell_count;
    double lead;      // the distance that is flown first, to a point of the lattice
    bool is_building; // so a new point is joined only to those of its cell
} air_guide;

// A point to head for, and the cost of the whole way by it.
typedef struct air_choice {
    uint32_t point;
    double cost;
} air_choice;

static void air_open_field(air_guide *guide, space_query *query, const void *memory)
{
    guide->query = query;
    guide->lead = 0;
    guide->is_building = false;
    guide->field = (air_field *)(uintptr_t)memory;
    guide->lists = (uint32_t *)(void *)(guide->field + 1);
    guide->points = (air_point *)(void *)(guide->lists + (level_cells3_count(query->level) + 1) / 2 * (size_t)2);
    guide->listings = (air_listing *)(void *)(guide->points + guide->field->capacity);
}

static double air_distance_to_leg(triple from, triple to, triple point)
{
    return triple_distance(point, triple_between(from, to, nearest_fraction(from, to, point)));
}

// Its point is CUBBY_NONE for a leg that the agent is not on.
static air_choice air_price_listing(const air_guide *guide, air_listing listing, triple here, float price)
{
    const air_point *points = guide->points;
    const air_point *point = &points[listing.point];
    const double nudge = guide->query->nudge;
    if (listing.is_leg &&
        (guide->is_building ||
         air_distance_to_leg(place_point(point->place), place_point(points[point->next].place), here) > nudge / 2)) {
        return (air_choice){CUBBY_NONE, DBL_MAX};
    }
    // From a point that it has reached, an agent goes on as the tree does.
    double distance = listing.is_leg ? 0 : triple_distance(here, place_point(point->place));
    while (distance <= nudge / 4 && !guide->is_building && point->next != CUBBY_NONE && point->link == CUBBY_NONE) {
        price = point->price;
        point = &points[point->next];
        distance = triple_distance(here, place_point(point->place));
    }
    return (air_choice){(uint32_t)(point - points), point->cost + price * (guide->lead + distance)};
}

static bool air_choice_precedes(air_choice a, air_choice b)
{
    return a.cost < b.cost || (a.cost == b.cost && a.point < b.point);
}

// The cheapest choice after another, whether or not it is in sight.
static air_choice air_choose_after(const air_guide *guide, triple here, air_choice after)
{
    air_choice best = {CUBBY_NONE, DBL_MAX};
    for (uint32_t i = 0; i < guide->cell_count; i++) {
        const float price = space_cell_cost(guide->query, guide->cells[i]);
        for (uint32_t k = guide->lists[guide->cells[i]]; k != CUBBY_NONE; k = guide->listings[k].later) {
            const air_choice choice = air_price_listing(guide, guide->listings[k], here, price);
            best = air_choice_precedes(after, choice) && air_choice_precedes(choice, best) ? choice : best;
        }
    }
    return best;
}

// The first choice from `choice` on that is in sight and costs less than `limit`.
static air_choice air_choose_in_sight(const air_guide *guide, space_place here, air_choice choice, double limit)
{
    while (choice.cost < limit && !cubbyi_can_fly_straight(guide->query, here, guide->points[choice.point].place)) {
        choice = air_choose_after(guide, place_point(here), choice);
    }
    return choice.cost < limit ? choice : (air_choice){CUBBY_NONE, DBL_MAX};
}

static air_choice air_choose_first(const air_guide *guide, space_place here)
{
    return air_choose_after(guide, place_point(here), (air_choice){0, -1});
}

static void air_list_point(const air_guide *guide, uint32_t point, bool is_leg, uint32_t cell)
{
    air_field *field = guide->field;
    guide->query->is_full |= field->listing_count == 3 * field->capacity;
    if (!guide->query->is_full && cell != CUBBY_NONE && point != CUBBY_NONE) {
        guide->listings[field->listing_count] = (air_listing){point, guide->lists[cell], is_leg};
        guide->lists[cell] = field->listing_count++;
    }
}

// Adds a point before `next`, which is CUBBY_NONE for the first.
static uint32_t air_add_point(const air_guide *guide, space_place place, uint32_t next, float price)
{
    air_field *field = guide->field;
    guide->query->is_full |= field->count == field->capacity;
    field->count -= field->count == field->capacity;
    const air_point *after = next != CUBBY_NONE ? &guide->points[next] : NULL;
    const double cost =
        after != NULL ? after->cost + price * triple_distance(place_point(place), place_point(after->place)) : 0;
    guide->points[field->count] = (air_point){place, next, CUBBY_NONE, price, cost};
    return field->count++;
}

// Adds a point before the best one in sight that a cell lists. Returns CUBBY_NONE if it sees none.
static uint32_t air_join_point(air_guide *guide, space_place place, uint32_t cell)
{
    guide->cells[0] = cell;
    guide->cell_count = 1;
    const air_choice choice = air_choose_in_sight(guide, place, air_choose_first(guide, place), DBL_MAX);
    return choice.point != CUBBY_NONE ? air_add_point(guide, place, choice.point, space_cell_cost(guide->query, cell))
                                      : CUBBY_NONE;
}

// Adds the proved way to a node's anchor from its parent's, which is the point `next`. Its legs may leave the cell.
static uint32_t air_join_by_anchors(const air_guide *guide, air_search *search, const air_node *node, uint32_t next)
{
    space_query *query = search->query;
    const air_node *parent = &search->nodes[node->parent];
    air_way *way = &search->way;
    way->count = 0;
    if (!cubbyi_cross_cell(query, parent->window, node->window, parent->cell, way)) {
        return CUBBY_NONE;
    }
    for (uint32_t i = 0; i < way->count; i++) {
        const space_place place = way->turns[i].place;
        const cell_list list =
            cubbyi_survey_leg(query, place, place_point(guide->points[next].place), query->nudge, NULL, NULL);
        next = air_add_point(guide, place, next, parent->prices[2]);
        air_list_point(guide, next, false, place.cell);
        for (uint32_t k = 0; k < list.count; k++) {
            air_list_point(guide, next, true, list.cells[k]);
        }
    }
    return next;
}

static void air_list_on_window(const air_guide *guide, uint32_t point, const air_window *window)
{
    for (int side = 0; side < 2; side++) {
        air_list_point(guide, point, false, window->cells[side]);
    }
}

// The point that a cell lists at a window's anchor, or CUBBY_NONE.
static uint32_t air_find_anchor(const air_guide *guide, const air_window *window, uint32_t cell)
{
    for (uint32_t k = guide->lists[cell]; k != CUBBY_NONE; k = guide->listings[k].later) {
        if (air_distance(guide->points[guide->listings[k].point].place.point, window->anchor) == 0) {
            return guide->listings[k].point;
        }
    }
    return CUBBY_NONE;
}

// The wall round a window hides it from other openings in that wall, and from a ball nearly anywhere in the cell
// beyond. They see a point in front of it.
static void air_add_porch(air_guide *guide, const air_window *window, uint32_t cell)
{
    space_query *query = guide->query;
    const float depth =
        (air_side_of(window, cell) == 0 ? 1.0F : -1.0F) * (1.1F * query->agent->radius + window->frame.halves[1] / 16);
    const cubby_vec3 point = air_step(window->anchor, window->frame.axes[2], depth);
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, air_anchor(window, cell), triple_from3(point));
    space_place place = {point, cell, 0};
    if (!hit.hit && hit.cell == cell && cubbyi_ball_fits(query, &place)) {
        air_list_point(guide, air_join_point(guide, place, cell), false, cell);
    }
}

// A window gets the point that is nearest to where the way last bends, and its anchor, which is returned.
static uint32_t air_add_window_points(air_guide *guide, air_search *search, const air_node *node, uint32_t before)
{
    space_query *query = search->query;
    const air_window *window = node->window;
    const uint32_t cell = search->nodes[node->parent].cell;
    uint32_t anchor = window->corner_count > 0 ? air_find_anchor(guide, window, node->cell) : CUBBY_NONE;
    if (anchor != CUBBY_NONE) {
        return anchor;
    }
    if (window->corner_count > 0) {
        // Rounding must not decide what an agent sees, so the point keeps well off the rim, and on the very plane.
        const cubby_vec3 nearest =
            air_between(window_best_point(window, node->root, node->root), window->anchor, 0x1p-6F);
        const space_place place = cubbyi_settle_on_window(query, window, nearest, air_side_of(window, cell));
        const cubby_vec3 point =
            air_step(place.point, window->frame.axes[2], window->is_warped ? 0 : -window_height(window, place.point));
        air_list_on_window(guide, air_join_point(guide, air_place(query, point, place.cell), cell), window);
    }
    anchor = air_join_point(guide, air_place(query, window->anchor, cell), cell);
    anchor = anchor != CUBBY_NONE ? anchor : air_join_by_anchors(guide, search, node, before);
    air_list_on_window(guide, anchor, window);
    if (window->corner_count > 0) {
        air_add_porch(guide, window, node->cell);
    }
    return anchor;
}

static uint32_t air_add_link_point(const air_guide *guide, const air_node *node, uint32_t before)
{
    const space_query *query = guide->query;
    const uint32_t index = air_add_point(guide, air_place(query, node->point, node->cell), before, 1);
    air_point *point = &guide->points[index];
    point->link = level_link_ends(query->level)[node->window->name].link;
    point->cost = guide->points[before].cost + space_link_cost(query, point->link, guide->points[before].cost);
    air_list_on_window(guide, index, node->window);
    return index;
}

// A node's `sibling` becomes the point at its anchor, or CUBBY_NONE if the goal is shut off from it after all.
void cubbyi_build_air_field(air_search *search, void *memory, size_t size)
{
    space_query *query = search->query;
    air_node *nodes = search->nodes;
    const size_t list_size = (level_cells3_count(query->level) + 1) * sizeof(uint32_t);
    const size_t each = sizeof(air_point) + 3 * sizeof(air_listing);
    air_guide guide;
    *(air_field *)memory = (air_field){0, 0, space_cap_count((size - sizeof(air_field) - list_size) / each), 0};
    air_open_field(&guide, query, memory);
    guide.is_building = true;
    memset(guide.lists, 0xFF, list_size);
    cubbyi_leave_sliver(query, &search->start);
    cubbyi_run_air_search(search, true);
    nodes[0].sibling = air_add_point(&guide, search->start, CUBBY_NONE, 1);
    air_list_on_window(&guide, 0, nodes[0].window);
    for (uint32_t i = 1; i < search->node_count && !query->is_full; i++) {
        const air_node *parent = &nodes[nodes[i].parent];
        nodes[i].sibling = parent->sibling == CUBBY_NONE ? CUBBY_NONE
                           : parent->cell == CUBBY_NONE
                               ? air_add_link_point(&guide, &nodes[i], parent->sibling)
                               : air_add_window_points(&guide, search, &nodes[i], parent->sibling);
    }
}

// A leg between two points of a warped cell may leave it, but not its box.
static bool air_is_in_warped_cell(const space_query *query, uint32_t cell, space_place here)
{
    const blob_hull3 *hull = &level_hulls3(query->level)[cell];
    return (hull->shape != BLOB_HULL_CONVEX || hull->folds != 0) &&
           cubbyi_distance_to_cell_box(query->level, cell, place_point(here)) <= query->nudge;
}

static bool air_guide_has_cell(const air_guide *guide, uint32_t cell)
{
    for (uint32_t i = 0; i < guide->cell_count; i++) {
        if (guide->cells[i] == cell) {
            return true;
        }
    }
    return false;
}

static bool air_side_is_within(const cubby_level *level, const blob_side3 *side, triple point, double reach)
{
    bool is_within = false;
    for (uint32_t i = 0; i < side->triangles.count && !is_within; i++) {
        triangle3_view view;
        cubbyi_view_triangle3(level, side->triangles.first + i, point, &view);
        is_within = cubbyi_triangle3_distance(&view, reach) < reach;
    }
    return is_within;
}

// Floods the cells that are within reach of a place.
static void air_find_cells(air_guide *guide, space_place here)
{
    const space_query *query = guide->query;
    const cubby_level *level = query->level;
    const double reach = AIR_FIELD_REACH * query->agent->radius + 3 * query->nudge; // points are lifted off windows
    guide->cells[0] = here.cell;
    guide->cell_count = 1;
    for (uint32_t i = 0; i < guide->cell_count; i++) {
        const blob_range sides = level_cells3(level)[guide->cells[i]].sides;
        for (uint32_t k = sides.first; k < sides.first + sides.count && guide->cell_count < AIR_FIELD_MOST_CELLS; k++) {
            const uint32_t cell = LEVEL_FIELD(level, sides3, blob_side3, k, neighbour);
            if (cell >= level_cells3_count(level) ||
                cubbyi_distance_to_cell_box(level, cell, place_point(here)) > reach ||
                air_guide_has_cell(guide, cell)) {
                continue;
            }
            const blob_side3 side = level_sides3_at(level, k);
            guide->cells[guide->cell_count] = cell;
            guide->cell_count += !cubbyi_find_side_blocker3(level, &side, &query->agent->filter).blocks &&
                                 (air_is_in_warped_cell(query, cell, here) ||
                                  air_side_is_within(level, &side, place_point(here), reach));
        }
    }
}

// Improves a spot with the routes by one point of the lattice, to the cells that are within reach of both places.
static void air_try_lattice_point(const air_guide *guide, space_place here, triple point, cubby_spot3 *spot,
                                  double *least)
{
    space_query *query = guide->query;
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, here, point);
    const double toll = AIR_FIELD_NOOK_TOLL * query->agent->radius;
    space_place place = {triple_to3(point), hit.cell, 0};
    if (hit.hit || !cubbyi_ball_fits(query, &place) || !cubbyi_can_fly_straight(query, here, place)) {
        return;
    }
    air_guide there = *guide;
    there.lead = triple_distance(place_point(here), point);
    air_find_cells(&there, place);
    for (uint32_t i = there.cell_count; i-- > 0;) {
        there.cells[i] = air_guide_has_cell(guide, there.cells[i]) ? there.cells[i] : there.cells[--there.cell_count];
    }
    const air_choice choice = air_choose_in_sight(&there, place, air_choose_first(&there, place), *least - toll);
    if (choice.point != CUBBY_NONE) {
        *least = toll + choice.cost;
        space_set_spot(spot, place, *least, CUBBY_NONE);
    }
}

// Tries the corners of the lattice's 27 cubes round a place. They stay so near while the agent moves towards one.
static void air_leave_nook(const air_guide *guide, space_place here, cubby_spot3 *spot, double least)
{
    const double spacing = AIR_FIELD_LATTICE * guide->query->agent->radius;
    const triple scaled = triple_divide(place_point(here), spacing);
    for (int i = 0; i < 64; i++) {
        const triple corner = {floor(scaled.x) + i % 4 - 1, floor(scaled.y) + (i >> 2) % 4 - 1,
                               floor(scaled.z) + (i >> 4) - 1};
        air_try_lattice_point(guide, here, triple_scale(corner, spacing), spot, &least);
    }
}

// Looks past the points that lie on one line.
static const air_point *air_look_ahead(const air_guide *guide, space_place here, const air_point *point)
{
    const air_point *farthest = point;
    while (farthest->next != CUBBY_NONE && farthest->link == CUBBY_NONE &&
           air_distance_to_leg(place_point(here), place_point(guide->points[farthest->next].place),
                               place_point(farthest->place)) <= guide->query->nudge / 8) {
        farthest = &guide->points[farthest->next];
    }
    return farthest != point && cubbyi_can_fly_straight(guide->query, here, farthest->place) ? farthest : point;
}

void cubbyi_follow_air_field(space_query *query, const void *memory, space_place here, cubby_spot3 *spot)
{
    air_guide guide;
    air_open_field(&guide, query, memory);
    air_find_cells(&guide, here);
    const air_choice first = air_choose_first(&guide, here);
    const air_choice choice = air_choose_in_sight(&guide, here, first, DBL_MAX);
    if (choice.point != CUBBY_NONE) {
        const air_point *point = air_look_ahead(&guide, here, &guide.points[choice.point]);
        space_set_spot(spot, point->place, choice.cost, point->link);
    }
    if (query->agent->radius > 0 && choice.cost > first.cost + AIR_FIELD_NOOK_TOLL * query->agent->radius) {
        air_leave_nook(&guide, here, spot, choice.cost);
    }
}
