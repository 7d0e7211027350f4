// Pulls a flyer's path taut through its windows.
//
// In space there is no funnel algorithm, since a bend can slide along its edge. So this keeps a set of bends: a window
// that a leg misses gets one, each slides to its best point between its neighbours, and one that is not needed goes.
// Where a bend leans on nothing but the rim of its window, the line that cuts the corner gives new windows.
#include "runtime/path/space/air.h"

#include <string.h>

enum {
    PULL_MOST_SLIDES = 10,
    PULL_MOST_ROUNDS = 4,
    PULL_REFRACTION_STEPS = 16,
};

// A round that gains less than this share of the cost is the last.
#define PULL_LEAST_GAIN 1e-3

static uint32_t pull_next_bend(const air_stops *stops, uint32_t index)
{
    do {
        index++;
    } while (!stops->items[index].is_bend);
    return index;
}

static double pull_measure(const air_stop *stops, uint32_t first, uint32_t last)
{
    double cost = 0;
    for (uint32_t i = first; i < last; i++) {
        const double length = triple_distance(place_point(stops[i].place), place_point(stops[i + 1].place));
        cost += stops[i].link == CUBBY_NONE ? length * stops[i].cost : 0;
    }
    return cost;
}

// Puts each stop between two bends on their leg. Returns the one that the leg misses by most, or CUBBY_NONE.
static uint32_t pull_find_missed(const air_search *search, uint32_t first, uint32_t last)
{
    air_stop *stops = search->corridor.items;
    const triple from = place_point(stops[first].place);
    const triple to = place_point(stops[last].place);
    uint32_t worst = CUBBY_NONE;
    double longest = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        triple point;
        if (!cubbyi_passes_window(stops[i].window, from, to, search->query->nudge / 4, &point)) {
            point = cubbyi_aim_through_window(stops[i].window, from, to);
            const double length = triple_distance(from, point) + triple_distance(point, to);
            worst = length > longest ? i : worst;
            longest = larger_double(longest, length);
        }
        stops[i].place.point = triple_to3(point);
    }
    return worst;
}

// Adds bends until every leg passes its windows, and returns whether it added any.
static bool pull_add_bends(const air_search *search)
{
    const air_stops *stops = &search->corridor;
    bool has_added = false;
    for (uint32_t first = 0; first + 1 < stops->count;) {
        const uint32_t last = pull_next_bend(stops, first);
        const uint32_t missed = pull_find_missed(search, first, last);
        if (missed == CUBBY_NONE) {
            first = last;
        } else {
            stops->items[missed].is_bend = true;
            has_added = true;
        }
    }
    return has_added;
}

// Weiszfeld's iteration, kept to the window, from the best of three starts.
static triple pull_refract(const air_stop *stop, const air_stop *before, const air_stop *after, double nudge)
{
    const double costs[2] = {before->cost, after[-1].cost};
    const triple from = place_point(before->place);
    const triple to = place_point(after->place);
    const triple starts[3] = {place_point(stop->place), costs[0] > costs[1] ? from : to,
                              cubbyi_aim_through_window(stop->window, from, to)};
    triple best = starts[0];
    double least = DBL_MAX;
    for (int i = 0; i < 3 + PULL_REFRACTION_STEPS; i++) {
        const double first = costs[0] / (triple_distance(from, best) + nudge);
        const double second = costs[1] / (triple_distance(to, best) + nudge);
        const triple wish = i < 3 ? starts[i] : triple_between(from, to, second / (first + second));
        const triple point = cubbyi_aim_through_window(stop->window, wish, wish);
        const double cost = costs[0] * triple_distance(from, point) + costs[1] * triple_distance(point, to);
        best = cost < least ? point : best;
        least = smaller_double(least, cost);
    }
    return best;
}

// The nearest bend in one direction that is fixed, or more than `apart` from this one. Bends that are close together
// round one edge would otherwise hold each other still.
static air_stop *pull_find_neighbour(air_stop *stop, int direction, double apart)
{
    const triple point = place_point(stop->place);
    do {
        stop += direction;
    } while (!stop->is_bend || (stop->window != NULL && triple_distance(place_point(stop->place), point) < apart));
    return stop;
}

// The cost between two bends, if each bend between them is moved to the point of its window nearest to the one before.
static double pull_gather(air_stop *before, const air_stop *after, triple point, bool moves)
{
    triple last = place_point(before->place);
    double cost = 0;
    for (air_stop *stop = before + 1; stop <= after; stop++) {
        if (stop->is_bend) {
            point = stop == after ? place_point(stop->place) : cubbyi_aim_through_window(stop->window, point, point);
            cost += stop[-1].cost * triple_distance(last, point);
            stop->place.point = moves ? triple_to3(point) : stop->place.point;
            last = point;
        }
    }
    return cost;
}

// A path that clips the edge of something costly has bends on either side of it, which must slide along it together.
static void pull_slide_together(const air_stop *stop, air_stop *before, const air_stop *after)
{
    triple best = place_point(stop->place);
    double least = 0;
    for (const air_stop *last = before, *next = before + 1; next <= after; next++) {
        if (next->is_bend) {
            least += last->cost * triple_distance(place_point(last->place), place_point(next->place));
            last = next;
        }
    }
    const double present = least;
    for (uint32_t i = 0; i < stop->window->edge_count; i++) {
        const triple point =
            cubbyi_aim_at_edge(&window_edges(stop->window)[i], place_point(before->place), place_point(after->place));
        const double cost = pull_gather(before, after, point, false);
        best = cost < least ? point : best;
        least = smaller_double(least, cost);
    }
    if (least < present) {
        pull_gather(before, after, best, true);
    }
}

static void pull_slide_bend(air_stop *stop, double apart, double nudge)
{
    air_stop *before = pull_find_neighbour(stop, -1, apart);
    const air_stop *after = pull_find_neighbour(stop, 1, apart);
    bool is_even = true;
    for (const air_stop *other = before + 1; other < after; other++) {
        is_even &= other->cost == before->cost;
    }
    if (!is_even) {
        pull_slide_together(stop, before, after);
        stop->place.point =
            triple_to3(pull_refract(stop, pull_find_neighbour(stop, -1, 0), pull_find_neighbour(stop, 1, 0), nudge));
        return;
    }
    triple point;
    stop->is_bend =
        !cubbyi_passes_window(stop->window, place_point(before->place), place_point(after->place), 0, &point);
    if (stop->is_bend) {
        stop->place.point =
            triple_to3(cubbyi_aim_through_window(stop->window, place_point(before->place), place_point(after->place)));
    }
}

// Slides every bend once. Returns the cost of the path, as its bends give it.
static double pull_slide_bends(const air_search *search, double apart)
{
    const air_stops *stops = &search->corridor;
    const air_stop *before = &stops->items[0];
    double cost = 0;
    for (uint32_t i = 0; i + 1 < stops->count;) {
        i = pull_next_bend(stops, i);
        air_stop *stop = &stops->items[i];
        if (stop->window != NULL) {
            pull_slide_bend(stop, apart, search->query->nudge);
        }
        if (stop->is_bend) {
            const double length = triple_distance(place_point(before->place), place_point(stop->place));
            cost += before->link == CUBBY_NONE ? before->cost * length : 0;
            before = stop;
        }
    }
    return cost;
}

static void pull_taut(const air_search *search)
{
    const double apart = 3 * search->query->agent->radius + 64 * search->query->nudge;
    double cost = pull_slide_bends(search, apart);
    pull_add_bends(search);
    for (int slide = 0; slide < PULL_MOST_SLIDES; slide++) {
        const double before = cost;
        cost = pull_slide_bends(search, slide == 0 ? apart : 64 * search->query->nudge);
        if (fabs(before - cost) <= PULL_LEAST_GAIN * cost && (!pull_add_bends(search) || slide > 2)) {
            return;
        }
    }
    pull_add_bends(search);
}

// The exit of a cell that a line leaves by, or CUBBY_NONE if it meets no window.
static uint32_t pull_find_exit(space_query *query, uint32_t cell, triple from, triple to, triple *point)
{
    const chart_stage *stage = cubbyi_find_air_exits(query, cell);
    const air_exit *exits = air_exit_at(query, stage->first);
    for (uint32_t i = 0; i < stage->count; i++) {
        const air_window *window = air_window_at(query, exits[i].window);
        const double sign = window->cells[0] == cell ? 1 : -1;
        if (sign * window_height(window, to) < smaller_double(sign * window_height(window, from), query->nudge) &&
            cubbyi_passes_window(window, from, to, query->nudge, point)) {
            return i;
        }
    }
    return CUBBY_NONE;
}

// Whether the ball is known to get from one stop to the next, in the first one's cell.
static bool pull_can_cross(space_query *query, const air_stop *from, const air_stop *to)
{
    const uint32_t cell = from->place.cell;
    if (from->window != NULL && to->window != NULL) {
        return cubbyi_can_cross_cell(query, cell, cubbyi_find_window_exit(query, cell, from->window),
                                     cubbyi_find_window_exit(query, cell, to->window));
    }
    air_way way;
    way.count = 0;
    return cubbyi_fly_across_cell(query, cell, air_stop_anchor(query, from), air_stop_anchor(query, to), &way);
}

// Lists in the spare stops the windows on a line, from the leg after one stop to the leg before another.
static bool pull_thread(air_search *search, uint32_t first, uint32_t last, triple from, triple to)
{
    space_query *query = search->query;
    const air_stop *stops = search->corridor.items;
    air_stops *spare = &search->spare;
    spare->count = 0;
    for (uint32_t cell = stops[first].place.cell; cell != stops[last - 1].place.cell;) {
        triple point;
        const uint32_t number = pull_find_exit(query, cell, from, to, &point);
        if (number == CUBBY_NONE || spare->count == spare->capacity || spare->count > 64 + 4 * (last - first)) {
            return false;
        }
        const air_exit *exit = &air_exit_at(query, query->chart[cell].exits.first)[number];
        cell = exit->cell;
        spare->items[spare->count++] = (air_stop){air_place(query, point, cell), air_window_at(query, exit->window),
                                                  space_cell_cost(query, cell), CUBBY_NONE, false};
    }
    return true;
}

// Replaces the stops between two with the spare ones, if that saves anything and the ball can take them.
static bool pull_splice(air_search *search, uint32_t first, uint32_t last, triple from, triple to)
{
    air_stops *corridor = &search->corridor;
    air_stop *stops = corridor->items;
    const air_stops *spare = &search->spare;
    const air_stop *before = &stops[first];
    double cost = before->cost * triple_distance(place_point(before->place), from) +
                  stops[last - 1].cost * triple_distance(to, place_point(stops[last].place));
    for (uint32_t i = 0; i <= spare->count; i++) {
        const triple point = i < spare->count ? place_point(spare->items[i].place) : to;
        cost += (i == 0 ? before : &spare->items[i - 1])->cost * triple_distance(from, point);
        from = point;
    }
    const uint32_t count = corridor->count - (last - first - 1) + spare->count;
    bool holds = count <= corridor->capacity && cost < pull_measure(stops, first, last) - search->query->nudge;
    for (uint32_t i = 0; holds && i <= spare->count; i++) {
        air_stop *next = i < spare->count ? &spare->items[i] : &stops[last];
        holds = pull_can_cross(search->query, before, next);
        next->is_bend |= next->cost != before->cost;
        before = next;
    }
    if (holds) {
        memmove(&stops[first + 1 + spare->count], &stops[last], (corridor->count - last) * sizeof *stops);
        memcpy(&stops[first + 1], spare->items, spare->count * sizeof *stops);
        corridor->count = count;
    }
    return holds;
}

// Tries the line between the points that lie a share of the way from a bend to the bends on either side.
static bool pull_cut_corner(air_search *search, uint32_t bend, double share)
{
    air_stop *stops = search->corridor.items;
    const triple corner = place_point(stops[bend].place);
    const double apart = 64 * search->query->nudge;
    const triple from = triple_between(corner, place_point(pull_find_neighbour(&stops[bend], -1, apart)->place), share);
    const triple to = triple_between(corner, place_point(pull_find_neighbour(&stops[bend], 1, apart)->place), share);
    uint32_t first = bend - 1;
    uint32_t last = bend + 1;
    while (stops[first].window != NULL &&
           triple_distance(place_point(stops[first].place), corner) < triple_distance(from, corner) - apart / 8) {
        first--;
    }
    while (stops[last].window != NULL &&
           triple_distance(place_point(stops[last].place), corner) < triple_distance(to, corner) - apart / 8) {
        last++;
    }
    return pull_thread(search, first, last, from, to) && pull_splice(search, first, last, from, to);
}

static bool pull_cut_corners(air_search *search)
{
    const air_stops *stops = &search->corridor;
    bool has_cut = false;
    for (uint32_t i = 1; i + 1 < stops->count; i++) {
        if (stops->items[i].is_bend && stops->items[i].window != NULL &&
            (pull_cut_corner(search, i, 1) || pull_cut_corner(search, i, 0.3))) {
            pull_add_bends(search);
            has_cut = true;
        }
    }
    return has_cut;
}

void cubbyi_pull_air_corridor(air_search *search)
{
    pull_taut(search);
    for (int round = 0; round < PULL_MOST_ROUNDS && pull_cut_corners(search); round++) {
        pull_taut(search);
    }
}
