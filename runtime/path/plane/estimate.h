// Lower bounds on what is left of a trip: the straight line, and landmarks (Goldberg and Harrelson, 2005).
#ifndef CUBBY_RUNTIME_PATH_PLANE_ESTIMATE_H
#define CUBBY_RUNTIME_PATH_PLANE_ESTIMATE_H

#include "runtime/path/plane/cone.h"

static inline float estimate_from_site(const plane_search *search, const plane_site *site)
{
    return search->aim == NULL ? 0 : aim_estimate(search->aim, site->point, site->row, site->row_distance);
}

// The length from a cone's apex, by its window, to the goal. The best crossing lies on the line to the goal, or to its
// mirror image if the goal is on the apex's side.
static inline double estimate_straight_on(const plane_aim *aim, const plane_window *window, cubby_vec2 apex)
{
    const pair2 goal = pair_between(apex, aim->goal);
    const pair2 beyond = pair_step(goal, window->offset, -1);
    const double apex_height = pair_cross(window->offset, window->along);
    const double goal_height = fabs(pair_cross(beyond, window->along));
    const double feet =
        pair_dot(beyond, window->along) * apex_height - pair_dot(window->offset, window->along) * goal_height;
    const double scale = (apex_height + goal_height) * pair_dot(window->along, window->along);
    const pair2 crossing = window_point(window, feet / scale);
    const double length = pair_length(crossing) + pair_length(pair_step(goal, crossing, -1));
    return aim->teleport_bound < length ? path_clamp(window_distance(window) + aim->teleport_bound, 0, length) : length;
}

// The same, given bounds at the two ends of the portal. Each weakens by the distance from its end, so the sum is least
// where they are equal.
static inline double estimate_between_ends(const plane_window *window, double length, double first, double last)
{
    const double fraction = path_clamp(0.5 + (first - last) / (2 * length), window->low, window->high);
    const double by_first = first - fraction * length;
    const double by_last = last - (1 - fraction) * length;
    return pair_length(pair_step(window->offset, window->along, fraction)) + (by_first > by_last ? by_first : by_last);
}

#endif
