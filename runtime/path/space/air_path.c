// From the nodes of a search to the points of a flyer's path.
#include "runtime/path/space/air.h"

// The search's own bends are the first guess. A node's root lies two windows back, if it is not its parent's.
static bool air_list_stops(air_search *search, uint32_t last)
{
    const air_node *nodes = search->nodes;
    uint32_t count = 1;
    for (uint32_t i = last; i != 0; i = nodes[i].parent) {
        count++;
    }
    search->stop_count = count;
    for (uint32_t i = last; count > 0 && count <= search->stop_capacity; i = nodes[i].parent) {
        const air_node *node = &nodes[i];
        const bool is_link = node->cell == CUBBY_NONE && i != last;
        const bool is_end = node->window->corner_count == 0;
        search->stops[--count] =
            (air_stop){node->window,
                       is_end ? node->window->anchor : node->point,
                       node->cell != CUBBY_NONE ? node->cell : node->window->cells[0],
                       node->prices[2],
                       is_link ? level_link_ends(search->query->level)[node->window->name].link : CUBBY_NONE,
                       0,
                       is_end || node->prices[1] != node->prices[2],
                       is_end};
    }
    for (uint32_t i = last, k = search->stop_count - 1; count == 0 && k >= 2; i = nodes[i].parent, k--) {
        air_stop *stop = &search->stops[k - 2];
        if (air_distance(nodes[i].root, nodes[nodes[i].parent].root) > 0 && !stop->is_fixed) {
            stop->point = nodes[i].root;
            stop->is_bend = true;
        }
    }
    return count == 0;
}

// A bend is set off its window to the outside of its turn. So no leg runs along a wall from one opening to another, and
// no ray starts on a surface, where rays are slow.
static space_place air_place_stop(const air_search *search, cubby_vec3 before, air_stop *stop)
{
    if (stop->is_fixed) {
        return air_anchor(stop->window, stop->cell);
    }
    const cubby_vec3 after = air_next_bend(stop)->point;
    const float turn = window_height(stop->window, before) * air_distance(stop->point, after) +
                       window_height(stop->window, after) * air_distance(before, stop->point);
    return cubbyi_settle_on_window(search->query, stop->window, stop->point, turn > 0);
}

// Extends the way from one bend to the next. Returns false if it must go by further stops, or by the first's anchor.
static bool air_lay_leg(air_search *search, const air_stop *from, air_stop *to)
{
    space_query *query = search->query;
    air_way *way = &search->way;
    const space_place here = way->turns[way->count - 1].place;
    const space_place there = air_place_stop(search, here.point, to);
    to->count = way->count;
    way->price = from->price;
    if (from->link != CUBBY_NONE) {
        way->turns[way->count - 1].link = from->link;
        cubbyi_extend_way(query, way, there);
        return true;
    }
    if (cubbyi_bend_leg(query, here, there, way)) {
        return true;
    }
    if (to != from + 1) {
        return false;
    }
    if (cubbyi_fly_across_cell(query, from->cell, here, there, way)) {
        return true;
    }
    if (!cubbyi_fly_across_cell(query, from->cell, here, air_anchor(from->window, from->cell), way) ||
        !cubbyi_cross_cell(query, from->window, to->window, from->cell, way)) {
        way->count = to->count;
        return false;
    }
    cubbyi_fly_across_cell(query, from->cell, air_anchor(to->window, from->cell), there, way);
    return true;
}

// Returns false if an end of the trip leads to no window.
static bool air_lay_way(air_search *search)
{
    air_way *way = &search->way;
    way->count = 0;
    cubbyi_extend_way(search->query, way, search->start);
    for (air_stop *from = search->stops; from + 1 < search->stops + search->stop_count;) {
        air_stop *to = air_next_bend(from);
        if (air_lay_leg(search, from, to)) {
            from = to;
        } else if (to != from + 1) {
            from[(to - from) / 2].is_bend = true;
        } else if (!from->is_fixed) {
            from->is_fixed = true;
            from->point = from->window->anchor;
            way->count = from->count;
            while (!(--from)->is_bend) {
            }
        } else {
            return false;
        }
    }
    return true;
}

// Leaves out the points that the path can do without.
static void air_write_way(const air_search *search, path_output *output)
{
    const air_turn *turns = search->way.turns;
    const air_turn *last = &turns[search->way.count - 1];
    const air_turn *written = NULL;
    for (const air_turn *turn = turns; turn <= last; turn++) {
        if (written == NULL || turn == last || written->link != CUBBY_NONE || turn->link != CUBBY_NONE ||
            turn->is_needed || turn[0].price != 1 || turn[1].price != 1 ||
            !cubbyi_can_fly_cheaply(search->query, written->place, turn[1].place)) {
            cubbyi_put_point(search->query->level, output, turn->place.point, turn->link, turn->price);
            written = turn;
        }
    }
    output->cell = last->place.cell;
}

static bool air_find_way(air_search *search)
{
    space_query *query = search->query;
    const triple start = place_point(search->start);
    cubbyi_aim_at(query, &search->goal.point, &search->aim);
    search->way.count = 0;
    search->way.price = 1;
    if (space_estimate(&search->aim, start) >= triple_distance(start, place_point(search->goal)) &&
        cubbyi_can_fly_cheaply(query, search->start, search->goal)) {
        cubbyi_extend_way(query, &search->way, search->start);
        cubbyi_extend_way(query, &search->way, search->goal);
        return true;
    }
    const uint32_t last = cubbyi_run_air_search(search);
    query->is_full |= last != CUBBY_NONE && !air_list_stops(search, last);
    if (last == CUBBY_NONE || query->is_full) {
        return false;
    }
    cubbyi_pull_air_stops(search);
    return air_lay_way(search);
}

bool cubbyi_find_air_path(air_search *search, path_output *output)
{
    const space_query *query = search->query;
    const path_verdict verdict = cubbyi_judge_trip(query->level, query->agent, search->start.cell, search->goal.cell);
    if (verdict == PATH_CUT_OFF || (verdict == PATH_CONNECTED && output == NULL)) {
        return verdict == PATH_CONNECTED;
    }
    const bool is_found = air_find_way(search);
    if (is_found && output != NULL) {
        air_write_way(search, output);
    }
    return is_found;
}

void cubbyi_find_partial_air_path(air_search *search, triple target, path_output *output)
{
    search->goal.cell = CUBBY_NONE;
    cubbyi_run_air_search(search);
    search->goal = cubbyi_find_nearest_reachable_air(search, target);
    if (!air_find_way(search)) {
        search->way.count = 0;
        cubbyi_extend_way(search->query, &search->way, search->start);
    }
    air_write_way(search, output);
}
