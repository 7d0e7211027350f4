// From the nodes of a search to the points of a flyer's path.
#include "runtime/path/space/air.h"

#include <string.h>

enum {
    AIR_MOST_CUTS = 64,
};

// A corner is cut only to save this share of the whole cost.
#define AIR_LEAST_CUT 0.015F

// A way that proves dearer by this factor than the search expected is searched for again, with care.
#define AIR_MOST_MISJUDGED 1.09F

// The search's own bends are the first guess. A node's root lies two windows back, unless it is its parent's.
static bool air_list_stops(air_search *search, uint32_t last)
{
    const air_node *nodes = search->nodes;
    uint32_t count = 1;
    for (uint32_t i = last; i != 0; i = nodes[i].parent) {
        count++;
    }
    search->cost = nodes[last].cost;
    search->stop_count = count;
    search->has_one_price = true;
    for (uint32_t i = last; count > 0 && count <= search->stop_capacity; i = nodes[i].parent) {
        const air_node *node = &nodes[i];
        const bool is_link = node->cell == CUBBY_NONE && i != last;
        const bool is_end = node->window->corner_count == 0;
        search->has_one_price &= node->prices[2] == 1;
        search->stops[--count] =
            (air_stop){node->window,
                       is_end ? node->window->anchor : node->point,
                       node->cell != CUBBY_NONE ? node->cell : node->window->cells[0],
                       node->prices[2],
                       is_link ? level_link_ends(search->query->level)[node->window->name].link : CUBBY_NONE,
                       0,
                       0,
                       is_end || node->prices[1] != node->prices[2],
                       is_end};
    }
    for (uint32_t i = last, k = search->stop_count - 1; count == 0 && k >= 2; i = nodes[i].parent, k--) {
        air_stop *stop = &search->stops[k - 2];
        const cubby_vec3 moved = air_offset(nodes[i].root, nodes[nodes[i].parent].root);
        if (air_dot(moved, moved) > 0 && !stop->is_fixed) {
            stop->point = nodes[i].root;
            stop->is_bend = true;
        }
    }
    if (count == 0 && search->stop_count > 2) {
        search->stops[search->stop_count - 2].is_bend = true;
    }
    return count == 0;
}

// The place that lies a share of the way along a clear leg.
static space_place air_place_on_leg(const space_query *query, space_place from, space_place to, float share)
{
    const cubby_vec3 point = air_between(from.point, to.point, share);
    return (space_place){point, cubbyi_cast_space_ray(query, from, triple_from3(point)).cell, from.room};
}

static bool air_can_fly_cheaply(space_query *query, space_place from, space_place to)
{
    return cubbyi_can_fly_straight(query, from, to) && !cubbyi_meets_costs(query, from, to);
}

// Replaces a turn, and the slot before it, with two that lie part of the way along its legs, if that saves `least`.
static bool air_cut_corner(space_query *query, const air_turn *before, air_turn *turn, float least)
{
    const space_place from = before->place;
    const space_place to = turn[1].place;
    const float detour = air_distance(from.point, turn->place.point) + air_distance(turn->place.point, to.point) -
                         air_distance(from.point, to.point);
    for (int parts = 2; parts <= 4 && detour > (float)parts * least && turn[0].price == 1 && turn[1].price == 1;
         parts *= 2) {
        const space_place first = air_place_on_leg(query, turn->place, from, 1 / (float)parts);
        const space_place second = air_place_on_leg(query, turn->place, to, 1 / (float)parts);
        if (air_can_fly_cheaply(query, first, second) && cubbyi_can_fly_straight(query, from, first) &&
            cubbyi_can_fly_straight(query, second, to)) {
            turn[-1] = (air_turn){first, 1, CUBBY_NONE, false};
            turn[0] = (air_turn){second, 1, CUBBY_NONE, false};
            return true;
        }
    }
    return false;
}

// Whether a turn can be left out. If so, the next gets the price of the whole leg.
static bool air_drop_turn(space_query *query, const air_turn *before, air_turn *turn)
{
    const bool is_twin = air_distance(turn->place.point, turn[1].place.point) < AIR_HAIRS * query->nudge;
    if (is_twin && cubbyi_can_fly_straight(query, before->place, turn[1].place)) {
        turn[1].price = turn->price;
        return true;
    }
    return !is_twin && !turn->is_needed && turn[0].price == 1 && turn[1].price == 1 &&
           air_can_fly_cheaply(query, before->place, turn[1].place);
}

// A turn may lean on nothing but the rim of its window. So each is left out if it can be, or else its corner is cut if
// that saves enough. The way is moved to the end of its array, where a cut has room to add a turn before the rest.
static void air_write_way(const air_search *search, path_output *output)
{
    space_query *query = search->query;
    const air_way *way = &search->way;
    air_turn *last = &way->turns[way->capacity - 1];
    air_turn *turn = (air_turn *)memmove(last + 1 - way->count, way->turns, way->count * sizeof *turn);
    air_turn before = *turn;
    cubbyi_put_point(query->level, output, turn->place.point, turn->link, 1);
    for (uint32_t cuts = 0; ++turn <= last;) {
        const bool is_free = turn < last && before.link == CUBBY_NONE && turn->link == CUBBY_NONE;
        if (is_free && air_drop_turn(query, &before, turn)) {
            continue;
        }
        if (is_free && cuts < AIR_MOST_CUTS && turn > way->turns + 1 &&
            air_cut_corner(query, &before, turn, AIR_LEAST_CUT * search->cost)) {
            turn -= 2;
            cuts++;
            continue;
        }
        cubbyi_put_point(query->level, output, turn->place.point, turn->link, turn->price);
        before = *turn;
    }
    output->cell = last->place.cell;
}

static void air_turn_round(air_search *search)
{
    const space_place start = search->start;
    search->start = search->goal;
    search->goal = start;
    search->is_backward = !search->is_backward;
}

// What a stop says of the leg after it is then said by the stop at that leg's other end.
static void air_reverse_stops(const air_search *search)
{
    air_stop *stops = search->stops;
    for (uint32_t i = 0, k = search->stop_count - 1; i < k; i++, k--) {
        const air_stop stop = stops[i];
        stops[i] = stops[k];
        stops[k] = stop;
    }
    for (air_stop *stop = stops; stop + 1 < stops + search->stop_count; stop++) {
        stop->cell = stop->is_fixed ? stop->window->cells[0] : stop[1].cell;
        stop->price = stop[1].price;
        stop->link = stop[1].link;
        stop[1].link = CUBBY_NONE;
    }
}

// Landmarks lead well towards themselves and poorly away, so the search goes to the end that is nearer to one. A
// careful search goes the other way, so as not to be misled as the first was.
static bool air_find_stops(air_search *search, bool is_careful)
{
    space_query *query = search->query;
    const bool is_start_nearer = space_has_landmarks(query) && cubbyi_nearest_landmark(query, search->start.cell) <
                                                                   cubbyi_nearest_landmark(query, search->goal.cell);
    const bool is_backward = is_start_nearer != is_careful;
    if (is_backward) {
        air_turn_round(search);
    }
    const uint32_t last = cubbyi_run_air_search(search, is_careful);
    query->is_full |= last != CUBBY_NONE && !air_list_stops(search, last);
    const bool is_found = last != CUBBY_NONE && !query->is_full;
    if (is_backward) {
        air_turn_round(search);
    }
    if (is_backward && is_found) {
        air_reverse_stops(search);
    }
    return is_found;
}

static bool air_find_bent_way(air_search *search, bool is_careful)
{
    return air_find_stops(search, is_careful) &&
           ((search->has_one_price && cubbyi_lay_air_way(search, true)) || cubbyi_lay_air_way(search, false));
}

static bool air_find_straight_way(air_search *search)
{
    const triple start = place_point(search->start);
    cubbyi_aim_at(search->query, &search->goal.point, false, &search->aim);
    search->way.count = 0;
    search->way.price = 1;
    search->cost = FLT_MAX;
    cubbyi_extend_way(search->query, &search->way, search->start);
    cubbyi_extend_way(search->query, &search->way, search->goal);
    return space_estimate(&search->aim, start) >= triple_distance(start, place_point(search->goal)) &&
           air_can_fly_cheaply(search->query, search->start, search->goal);
}

// Writes the path unless `output` is NULL. If a careful search does no better, the first is made again.
static bool air_find_way(air_search *search, path_output *output)
{
    const bool is_found = air_find_straight_way(search) || air_find_bent_way(search, false);
    if (!is_found || output == NULL) {
        return is_found;
    }
    const path_output empty = *output;
    air_write_way(search, output);
    const double cost = output->cost;
    bool tries_again = cost / AIR_MOST_MISJUDGED > search->cost;
    for (int round = 0; round < 2 && tries_again && air_find_bent_way(search, round == 0); round++) {
        *output = empty;
        air_write_way(search, output);
        tries_again = output->cost > cost;
    }
    return true;
}

bool cubbyi_find_air_path(air_search *search, path_output *output)
{
    space_query *query = search->query;
    cubbyi_leave_sliver(query, &search->start);
    cubbyi_leave_sliver(query, &search->goal);
    const path_verdict verdict = cubbyi_judge_trip(query->level, query->agent, search->start.cell, search->goal.cell);
    if (verdict == PATH_CUT_OFF || (verdict == PATH_CONNECTED && output == NULL)) {
        return verdict == PATH_CONNECTED;
    }
    return air_find_way(search, output);
}

void cubbyi_find_partial_air_path(air_search *search, triple target, path_output *output)
{
    search->goal.cell = CUBBY_NONE;
    cubbyi_run_air_search(search, true);
    search->goal = cubbyi_find_nearest_reachable_air(search, target);
    if (!air_find_way(search, output)) {
        search->way.count = 0;
        cubbyi_extend_way(search->query, &search->way, search->start);
        air_write_way(search, output);
    }
}
