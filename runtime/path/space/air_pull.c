// Pulls a flyer's path taut through its windows.
//
// In space there is no funnel algorithm, since a bend can slide along its edge. So this keeps a set of bends: a window
// that a leg misses gets one, each slides to its best point between its neighbours, and one that is not needed goes.
#include "runtime/path/space/air.h"

enum {
    PULL_MOST_SLIDES = 10,
    PULL_REFRACTION_STEPS = 16,
};

// A round that gains less than this share of the cost is the last.
#define PULL_LEAST_GAIN 4e-3F

// Puts each stop between two bends on their leg. Makes a bend of the one that the leg misses by most, if any,
// and returns how much longer that makes it.
static float pull_add_bend(air_stop *first, const air_stop *last)
{
    air_stop *worst = first;
    float longest = 0;
    for (air_stop *stop = first + 1; stop < last; stop++) {
        const float detour =
            cubbyi_aim_through_window(stop->window, &first->point, &last->point, &stop->point, &stop->missed);
        worst = detour > longest ? stop : worst;
        longest = path_most(longest, detour);
    }
    worst->is_bend = true;
    return longest;
}

// Adds bends until every leg passes its windows, and returns whether it added any.
static bool pull_add_bends(const air_search *search)
{
    bool has_added = false;
    for (air_stop *first = search->stops; first + 1 < search->stops + search->stop_count;) {
        air_stop *last = air_next_bend(first);
        if (pull_add_bend(first, last) > 0) {
            has_added = true;
        } else {
            first = last;
        }
    }
    return has_added;
}

// Weiszfeld's iteration, kept to the window, from the best of three starts.
static cubby_vec3 pull_refract(const air_stop *stop, const air_stop *before, const air_stop *after, float nudge)
{
    const float prices[2] = {before->price, stop->price};
    const cubby_vec3 from = before->point;
    const cubby_vec3 to = after->point;
    const cubby_vec3 starts[3] = {stop->point, prices[0] > prices[1] ? from : to,
                                  window_best_point(stop->window, from, to)};
    cubby_vec3 best = starts[0];
    float least = FLT_MAX;
    for (int i = 0; i < 3 + PULL_REFRACTION_STEPS; i++) {
        const float first = prices[0] / (air_distance(from, best) + nudge);
        const float second = prices[1] / (air_distance(to, best) + nudge);
        const cubby_vec3 wish = i < 3 ? starts[i] : air_between(from, to, second / (first + second));
        const cubby_vec3 point = window_best_point(stop->window, wish, wish);
        const float cost = prices[0] * air_distance(from, point) + prices[1] * air_distance(point, to);
        best = cost < least ? point : best;
        least = path_least(least, cost);
    }
    return best;
}

static bool pull_are_close(const air_stop *stop, const air_stop *other, float apart)
{
    const cubby_vec3 offset = air_offset(stop->point, other->point);
    return air_dot(offset, offset) < apart * apart;
}

// The nearest bend in one direction that is fixed, or more than `apart` from this one. Bends that are close together
// round one edge would otherwise hold each other still.
static air_stop *pull_find_neighbour(air_stop *stop, int direction, float apart)
{
    air_stop *other = stop;
    do {
        other += direction;
    } while (!other->is_bend || (!other->is_fixed && pull_are_close(stop, other, apart)));
    return other;
}

// The cost between two bends, if each bend between them is moved to the point of its window nearest to the one before.
static float pull_gather(air_stop *before, const air_stop *after, const cubby_vec3 *start, bool moves)
{
    cubby_vec3 last = before->point;
    cubby_vec3 point = start != NULL ? *start : last;
    float cost = 0;
    for (air_stop *stop = before; stop < after;) {
        stop = air_next_bend(stop);
        point = stop == after || start == NULL ? stop->point : window_best_point(stop->window, point, point);
        cost += stop[-1].price * air_distance(last, point);
        stop->point = moves ? point : stop->point;
        last = point;
    }
    return cost;
}

// A path that clips the edge of something costly has bends on either side of it, which must slide along it together.
static void pull_slide_together(const air_window *window, air_stop *before, const air_stop *after)
{
    float least = pull_gather(before, after, NULL, false);
    for (uint32_t i = 0; i < window->corner_count; i++) {
        cubby_vec3 point;
        cubbyi_aim_at_edge(window, i, &before->point, &after->point, &point);
        if (pull_gather(before, after, &point, false) < least) {
            least = pull_gather(before, after, &point, true);
        }
    }
}

static void pull_slide_bend(air_stop *stop, float apart, float nudge)
{
    air_stop *before = pull_find_neighbour(stop, -1, apart);
    const air_stop *after = pull_find_neighbour(stop, 1, apart);
    bool is_even = true;
    for (const air_stop *other = before + 1; other < after; other++) {
        is_even &= other->price == before->price;
    }
    if (is_even) {
        stop->is_bend =
            cubbyi_aim_through_window(stop->window, &before->point, &after->point, &stop->point, &stop->missed) > 0;
    } else {
        pull_slide_together(stop->window, before, after);
        stop->point = pull_refract(stop, pull_find_neighbour(stop, -1, 0), air_next_bend(stop), nudge);
    }
}

// Slides every bend once. Returns the cost of the path, as its bends give it.
static float pull_slide_bends(const air_search *search, float apart)
{
    const air_stop *last = search->stops;
    float cost = 0;
    for (air_stop *stop = search->stops; stop + 1 < search->stops + search->stop_count;) {
        stop = air_next_bend(stop);
        if (!stop->is_fixed) {
            pull_slide_bend(stop, apart, (float)search->query->nudge);
        }
        if (stop->is_bend) {
            cost += last->link == CUBBY_NONE ? last->price * air_distance(last->point, stop->point) : 0;
            last = stop;
        }
    }
    return cost;
}

// Where several windows meet at the edge of a wall, one bend is most often enough for them all.
static void pull_drop_twins(const air_search *search, float hair)
{
    for (air_stop *stop = air_next_bend(search->stops); stop + 1 < search->stops + search->stop_count;) {
        air_stop *next = air_next_bend(stop);
        stop->is_bend = stop->is_fixed || !pull_are_close(stop, next, hair);
        stop = next;
    }
}

void cubbyi_pull_air_stops(air_search *search, bool is_hasty)
{
    const float hair = AIR_HAIRS * (float)search->query->nudge;
    float cost = search->cost;
    bool is_settled = false;
    for (int slide = 0; slide < PULL_MOST_SLIDES && !is_settled; slide++) {
        const float before = cost;
        cost = pull_slide_bends(search, slide < 2 ? 3 * search->query->agent->radius + hair : hair);
        is_settled = fabsf(before - cost) <= PULL_LEAST_GAIN * cost;
        if (!is_hasty && (is_settled || slide == 0)) {
            is_settled &= !pull_add_bends(search);
        }
    }
    if (is_hasty) {
        pull_drop_twins(search, hair);
    } else if (!is_settled) {
        pull_add_bends(search);
    }
}

float cubbyi_split_air_leg(air_stop *from, air_stop *to)
{
    const float detour = pull_add_bend(from, to);
    from[(to - from) / 2].is_bend |= detour == 0;
    return detour;
}
