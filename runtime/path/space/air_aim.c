// Where a line passes through a window.
#include "runtime/path/space/air.h"

static double aim_edge_depth(const air_edge *edge, triple point)
{
    return triple_dot(triple_from3(edge->inward), triple_subtract(point, triple_from3(edge->from)));
}

bool cubbyi_passes_window(const air_window *window, triple from, triple to, double tolerance, triple *point)
{
    const double first = window_height(window, from);
    const double second = window_height(window, to);
    if (first * second > 0 && smaller_double(fabs(first), fabs(second)) > tolerance) {
        return false;
    }
    *point = triple_between(from, to, fabs(first) / (fabs(first) + fabs(second) + DBL_MIN));
    double depth = 0;
    for (uint32_t i = 0; i < window->edge_count; i++) {
        depth = smaller_double(depth, aim_edge_depth(&window_edges(window)[i], *point));
    }
    return depth >= -tolerance;
}

// Unfolding the two points about the edge into one plane makes the way a straight line.
static triple aim_at_edge(const air_edge *edge, triple from, triple to, double *length)
{
    const triple along = triple_from3(edge->along);
    const triple first = triple_subtract(from, triple_from3(edge->from));
    const triple second = triple_subtract(to, triple_from3(edge->from));
    const double first_ahead = triple_dot(first, along);
    const double second_ahead = triple_dot(second, along);
    const double first_aside = triple_length(triple_step(first, along, -first_ahead));
    const double second_aside = triple_length(triple_step(second, along, -second_ahead));
    const double share = first_aside / (first_aside + second_aside + DBL_MIN);
    const double ahead = path_clamp(first_ahead + (second_ahead - first_ahead) * share, 0, edge->length);
    if (length != NULL) {
        *length = sqrt(first_aside * first_aside + (ahead - first_ahead) * (ahead - first_ahead)) +
                  sqrt(second_aside * second_aside + (ahead - second_ahead) * (ahead - second_ahead));
    }
    return triple_step(triple_from3(edge->from), along, ahead);
}

triple cubbyi_aim_at_edge(const air_edge *edge, triple from, triple to)
{
    return aim_at_edge(edge, from, to, NULL);
}

// The length is convex, so if its least in the plane is outside, the answer is on an edge which that point is beyond.
triple cubbyi_aim_through_window(const air_window *window, triple from, triple to)
{
    const double first = window_height(window, from);
    const double second = window_height(window, to);
    const double share = fabs(first) / (fabs(first) + fabs(second) + DBL_MIN);
    triple best =
        triple_step(triple_between(from, to, share), triple_from3(window->normal), -(first + (second - first) * share));
    const air_edge *beyond[POLYGON_MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < window->edge_count; i++) {
        beyond[count] = &window_edges(window)[i];
        count += aim_edge_depth(beyond[count], best) < 0;
    }
    if (count == 1) {
        return aim_at_edge(beyond[0], from, to, NULL);
    }
    double least = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        double length = 0;
        const triple point = aim_at_edge(beyond[i], from, to, &length);
        best = length < least ? point : best;
        least = smaller_double(least, length);
    }
    return best;
}
