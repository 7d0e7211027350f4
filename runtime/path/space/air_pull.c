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
#define PULL_LEAST_GAIN 1e-3F

static uint32_t pull_next_bend(const air_stops *stops, uint32_t index)
{
    do {
        index++;
    } while (!stops->items[index].is_bend);
    return index;
}

static float pull_measure(const air_stop *stops, uint32_t first, uint32_t last)
{
    float cost = 0;
    for (uint32_t i = first; i < last; i++) {
        const float length = air_distance(stops[i].place.point, stops[i + 1].place.point);
        cost += stops[i].link == CUBBY_NONE ? length * stops[i].cost : 0;
    }
    return cost;
}

// Puts each stop between two bends on their leg. Returns the one that the leg misses by most, or CUBBY_NONE.
static uint32_t pull_find_missed(const air_search *search, uint32_t first, uint32_t last)
{
    air_stop *stops = search->corridor.items;
    const cubby_vec3 from = stops[first].place.point;
    const cubby_vec3 to = stops[last].place.point;
    uint32_t worst = CUBBY_NONE;
    float longest = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        cubby_vec3 *point = &stops[i].place.point;
        if (!search->kernels->aim(stops[i].window, &from, &to, 0, point) &&
            !search->kernels->passes(stops[i].window, &from, &to, search->nudge / 4)) {
            const float length = air_distance(from, *point) + air_distance(*point, to);
            worst = length > longest ? i : worst;
            longest = path_most(longest, length);
        }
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
static cubby_vec3 pull_refract(const air_search *search, const air_stop *stop, const air_stop *before,
                               const air_stop *after)
{
    const float nudge = search->nudge;
    const float costs[2] = {before->cost, after[-1].cost};
    const cubby_vec3 from = before->place.point;
    const cubby_vec3 to = after->place.point;
    const cubby_vec3 starts[3] = {stop->place.point, costs[0] > costs[1] ? from : to,
                                  air_best_point(search->kernels, stop->window, from, to)};
    cubby_vec3 best = starts[0];
    float least = FLT_MAX;
    for (int i = 0; i < 3 + PULL_REFRACTION_STEPS; i++) {
        const float first = costs[0] / (air_distance(from, best) + nudge);
        const float second = costs[1] / (air_distance(to, best) + nudge);
        const cubby_vec3 wish = i < 3 ? starts[i] : air_between(from, to, second / (first + second));
        const cubby_vec3 point = air_best_point(search->kernels, stop->window, wish, wish);
        const float cost = costs[0] * air_distance(from, point) + costs[1] * air_distance(point, to);
        best = cost < least ? point : best;
        least = path_least(least, cost);
    }
    return best;
}

// The nearest bend in one direction that is fixed, or more than `apart` from this one. Bends that are close together
// round one edge would otherwise hold each other still.
static air_stop *pull_find_neighbour(air_stop *stop, int direction, float apart)
{
    const cubby_vec3 point = stop->place.point;
    do {
        stop += direction;
    } while (!stop->is_bend || (stop->window != NULL && air_distance(stop->place.point, point) < apart));
    return stop;
}

// The cost between two bends, if each bend between them is moved to the point of its window nearest to the one before.
static float pull_gather(const air_search *search, air_stop *before, const air_stop *after, cubby_vec3 point,
                         bool moves)
{
    cubby_vec3 last = before->place.point;
    float cost = 0;
    for (air_stop *stop = before + 1; stop <= after; stop++) {
        if (stop->is_bend) {
            point = stop == after ? stop->place.point : air_best_point(search->kernels, stop->window, point, point);
            cost += stop[-1].cost * air_distance(last, point);
            stop->place.point = moves ? point : stop->place.point;
            last = point;
        }
    }
    return cost;
}

// A path that clips the edge of something costly has bends on either side of it, which must slide along it together.
static void pull_slide_together(const air_search *search, const air_stop *stop, air_stop *before, const air_stop *after)
{
    cubby_vec3 best = stop->place.point;
    float least = 0;
    for (const air_stop *last = before, *next = before + 1; next <= after; next++) {
        if (next->is_bend) {
            least += last->cost * air_distance(last->place.point, next->place.point);
            last = next;
        }
    }
    const float present = least;
    for (uint32_t i = 0; i < stop->window->edge_count; i++) {
        const cubby_vec3 point =
            air_best_on_edge(search->kernels, stop->window, i, before->place.point, after->place.point);
        const float cost = pull_gather(search, before, after, point, false);
        best = cost < least ? point : best;
        least = path_least(least, cost);
    }
    if (least < present) {
        pull_gather(search, before, after, best, true);
    }
}

static void pull_slide_bend(const air_search *search, air_stop *stop, float apart)
{
    air_stop *before = pull_find_neighbour(stop, -1, apart);
    const air_stop *after = pull_find_neighbour(stop, 1, apart);
    bool is_even = true;
    for (const air_stop *other = before + 1; other < after; other++) {
        is_even &= other->cost == before->cost;
    }
    if (!is_even) {
        pull_slide_together(search, stop, before, after);
        stop->place.point =
            pull_refract(search, stop, pull_find_neighbour(stop, -1, 0), pull_find_neighbour(stop, 1, 0));
        return;
    }
    stop->is_bend =
        !search->kernels->aim(stop->window, &before->place.point, &after->place.point, 0, &stop->place.point);
}

// Slides every bend once. Returns the cost of the path, as its bends give it.
static float pull_slide_bends(const air_search *search, float apart)
{
    const air_stops *stops = &search->corridor;
    const air_stop *before = &stops->items[0];
    float cost = 0;
    for (uint32_t i = 0; i + 1 < stops->count;) {
        i = pull_next_bend(stops, i);
        air_stop *stop = &stops->items[i];
        if (stop->window != NULL) {
            pull_slide_bend(search, stop, apart);
        }
        if (stop->is_bend) {
            const float length = air_distance(before->place.point, stop->place.point);
            cost += before->link == CUBBY_NONE ? before->cost * length : 0;
            before = stop;
        }
    }
    return cost;
}

static void pull_taut(const air_search *search)
{
    const float apart = 3 * search->query->agent->radius + 64 * search->nudge;
    float cost = pull_slide_bends(search, apart);
    pull_add_bends(search);
    for (int slide = 0; slide < PULL_MOST_SLIDES; slide++) {
        const float before = cost;
        cost = pull_slide_bends(search, slide == 0 ? apart : 64 * search->nudge);
        if (fabsf(before - cost) <= PULL_LEAST_GAIN * cost && (!pull_add_bends(search) || slide > 2)) {
            return;
        }
    }
    pull_add_bends(search);
}

// The window by which a line leaves a cell, or NULL if it meets none.
static const air_window *pull_find_exit(const air_search *search, uint32_t cell, const cubby_vec3 *from,
                                        const cubby_vec3 *to)
{
    const chart_stage *stage = air_find_exits(search->query, cell);
    const float tolerance = 2 * search->nudge;
    for (uint32_t first = 0; first < stage->count; first += LANES_COUNT) {
        const air_exits *exits = air_exits_at(search->query, stage, first);
        uint32_t pierced = search->kernels->pierce_boxes(&exits->boxes, from, to, tolerance);
        for (; pierced != 0 && first + lanes_first(pierced) < stage->count; pierced &= pierced - 1) {
            const air_window *window = air_window_at(search->query, exits->windows[lanes_first(pierced)]);
            const float sign = window->cells[0] == cell ? 1 : -1;
            if (sign * window_height(window, *to) < path_least(sign * window_height(window, *from), search->nudge) &&
                search->kernels->passes(window, from, to, tolerance)) {
                return window;
            }
        }
    }
    return NULL;
}

// Whether the ball gets from one stop to the next, in the first one's cell.
static bool pull_can_cross(const air_search *search, const air_stop *from, const air_stop *to)
{
    space_query *query = search->query;
    const uint32_t cell = from->place.cell;
    if (!search->is_careful) {
        return true;
    }
    if (from->window != NULL && to->window != NULL) {
        return cubbyi_can_cross_cell(query, cell, air_find_window_exit(query, cell, from->window),
                                     air_find_window_exit(query, cell, to->window));
    }
    air_way way;
    way.count = 0;
    return cubbyi_fly_across_cell(query, cell, air_stop_anchor(query, from), air_stop_anchor(query, to), &way);
}

// Lists in the spare stops the windows on a line, from the leg after one stop to the leg before another.
static bool pull_thread(air_search *search, uint32_t first, uint32_t last, cubby_vec3 from, cubby_vec3 to)
{
    space_query *query = search->query;
    const air_stop *stops = search->corridor.items;
    air_stops *spare = &search->spare;
    spare->count = 0;
    for (uint32_t cell = stops[first].place.cell; cell != stops[last - 1].place.cell;) {
        const air_window *window = pull_find_exit(search, cell, &from, &to);
        if (window == NULL || spare->count == spare->capacity || spare->count > 64 + 4 * (last - first)) {
            return false;
        }

        cell = window->cells[window->cells[0] == cell];
        spare->items[spare->count++] =
            (air_stop){air_place(query, from, cell), window, space_cell_cost(query, cell), CUBBY_NONE, false, false};
    }
    for (air_stop *stop = spare->items; stop < spare->items + spare->count; stop++) {
        search->kernels->aim(stop->window, &from, &to, 0, &stop->place.point);
    }
    return true;
}

// Replaces the stops between two with the spare ones, if that saves anything and the ball can take them.
static bool pull_splice(air_search *search, uint32_t first, uint32_t last, cubby_vec3 from, cubby_vec3 to)
{
    air_stops *corridor = &search->corridor;
    air_stop *stops = corridor->items;
    const air_stops *spare = &search->spare;
    const air_stop *before = &stops[first];
    float cost = before->cost * air_distance(before->place.point, from) +
                 stops[last - 1].cost * air_distance(to, stops[last].place.point);
    for (uint32_t i = 0; i <= spare->count; i++) {
        const cubby_vec3 point = i < spare->count ? spare->items[i].place.point : to;
        cost += (i == 0 ? before : &spare->items[i - 1])->cost * air_distance(from, point);
        from = point;
    }
    const uint32_t count = corridor->count - (last - first - 1) + spare->count;
    bool holds = count <= corridor->capacity && cost < pull_measure(stops, first, last) - search->nudge;
    for (uint32_t i = 0; holds && i <= spare->count; i++) {
        air_stop *next = i < spare->count ? &spare->items[i] : &stops[last];
        holds = pull_can_cross(search, before, next);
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
static bool pull_cut_corner(air_search *search, uint32_t bend, float share)
{
    air_stop *stops = search->corridor.items;
    const cubby_vec3 corner = stops[bend].place.point;
    const float apart = 64 * search->nudge;
    const cubby_vec3 from = air_between(corner, pull_find_neighbour(&stops[bend], -1, apart)->place.point, share);
    const cubby_vec3 to = air_between(corner, pull_find_neighbour(&stops[bend], 1, apart)->place.point, share);
    uint32_t first = bend - 1;
    uint32_t last = bend + 1;
    while (stops[first].window != NULL &&
           air_distance(stops[first].place.point, corner) < air_distance(from, corner) - apart / 8) {
        first--;
    }
    while (stops[last].window != NULL &&
           air_distance(stops[last].place.point, corner) < air_distance(to, corner) - apart / 8) {
        last++;
    }
    return pull_thread(search, first, last, from, to) && pull_splice(search, first, last, from, to);
}

static bool pull_cut_corners(air_search *search)
{
    const air_stops *stops = &search->corridor;
    bool has_cut = false;
    for (uint32_t i = 1; i + 1 < stops->count; i++) {
        air_stop *stop = &stops->items[i];
        if (!stop->is_bend || stop->window == NULL || stop->is_firm) {
            continue;
        }
        stop->is_firm = true;
        if (pull_cut_corner(search, i, 1) || pull_cut_corner(search, i, 0.3F)) {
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
