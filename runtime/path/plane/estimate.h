// Lower bounds on what is left of a trip: the straight line, and landmarks (Goldberg and Harrelson, 2005).
#ifndef CUBBY_RUNTIME_PATH_PLANE_ESTIMATE_H
#define CUBBY_RUNTIME_PATH_PLANE_ESTIMATE_H

#include "runtime/path/plane/cone.h"

// By the triangle inequality, the goal is at least this far from the place that a row of landmarks describes.
static inline float estimate_by_landmarks(const plane_search *search, uint32_t row)
{
    const int16_t *distances = search->landmarks[row].distances;
    int16_t bound = 0;
    for (int i = 0; i < BLOB_LANDMARKS; i++) {
        const int16_t farther = (int16_t)(distances[i] - search->goal_high.distances[i]);
        const int16_t nearer = (int16_t)(search->goal_low.distances[i] - distances[i]);
        const int16_t apart = farther > nearer ? farther : nearer;
        bound = apart > bound ? apart : bound;
    }
    return (float)bound * search->landmark_unit - search->landmark_slack;
}

static inline float estimate_from_site(const plane_search *search, const plane_site *site)
{
    if (!search->is_aimed) {
        return 0;
    }
    const float straight = (float)pair_distance(site->point, search->chart.sites[PLANE_GOAL].point);
    const float bound = path_least(straight, search->teleport_bound);
    if (search->landmarks == NULL || site->row == CUBBY_NONE) {
        return bound;
    }
    return path_most(bound, estimate_by_landmarks(search, site->row) - site->row_distance);
}

// The length from a cone's apex, by its window, to a goal. The best crossing lies on the line to the goal, or to its
// mirror image if the goal is on the apex's side.
static inline double estimate_straight_on(const plane_window *window, pair2 goal)
{
    const pair2 beyond = pair_step(goal, window->offset, -1);
    const double apex_height = pair_cross(window->offset, window->along);
    const double goal_height = fabs(pair_cross(beyond, window->along));
    const double feet =
        pair_dot(beyond, window->along) * apex_height - pair_dot(window->offset, window->along) * goal_height;
    const double scale = (apex_height + goal_height) * pair_dot(window->along, window->along);
    const pair2 crossing = window_point(window, feet / scale);
    return pair_length(crossing) + pair_length(pair_step(goal, crossing, -1));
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
