// From the nodes of a walker's search to a route, which is pulled taut.
#include "runtime/path/space/ground.h"

enum {
    ROUTE_MOST_SLIDES = 4,
    ROUTE_BISECTIONS = 20,
};

#define ROUTE_STRAIGHT_ENOUGH 1.06F

void cubbyi_begin_ground_route(ground_query *query, ground_route *route, size_t size)
{
    const size_t each = sizeof(ground_stop) + sizeof(ground_funnel) + 2 * sizeof(ground_bend);
    route->capacity = space_cap_count(size / each);
    route->stops = (ground_stop *)cubbyi_take_work(query->space, each, &route->capacity);
    route->funnels = (ground_funnel *)(void *)(route->stops + route->capacity);
    route->bends = (ground_bend *)(void *)(route->funnels + route->capacity);
}

void cubbyi_make_end_stop(const ground_query *query, const ground_piece *piece, cubby_vec2 point, ground_stop *stop)
{
    *stop = (ground_stop){piece->plane, {point, point}, point, {0, 0}, space_cell_cost(query->space, piece->cell),
                          CUBBY_NONE,   GROUND_FLUSH,   true};
}

void cubbyi_make_portal_stop(const ground_query *query, const ground_portal *portal, bool is_reversed,
                             ground_stop *stop)
{
    const ground_passage way = ground_view_portal(portal, is_reversed);
    const ground_piece *piece = ground_piece_at(query, way.piece);
    const uint32_t link =
        portal->kind == GROUND_LINK ? level_link_ends(query->space->level)[portal->link_end].link : CUBBY_NONE;
    *stop = (ground_stop){
        piece->plane, {way.ends[0], way.ends[1]}, way.ends[0], way.shift, space_cell_cost(query->space, piece->cell),
        link,         (uint8_t)portal->kind,      false};
}

// Adds the bends on the way through a funnel to the next stop, which is pinned, and then that stop.
static void route_add_bends(ground_route *route, const ground_funnel *funnel)
{
    const cubby_vec2 point = route->stops[funnel->stop + 1].point;
    const ground_mark *last = funnel_last_bend(funnel, point);
    for (const ground_mark *mark = last; mark->before != NULL; mark = mark->before) {
        route->bends[route->bend_count + mark->depth - 1] =
            (ground_bend){mark->point, mark->end / 2, mark->end % 2 ? -1.0F : 1.0F};
    }
    route->bend_count += last->depth;
    route->bends[route->bend_count++] = (ground_bend){point, funnel->stop + 1, 0};
}

static void route_clear_bends(ground_route *route)
{
    route->bends[0] = (ground_bend){route->stops[0].point, 0, 0};
    route->bend_count = 1;
}

void cubbyi_pull_ground_route(const ground_query *query, ground_route *route)
{
    ground_funnel *funnels = route->funnels;
    route_clear_bends(route);
    funnel_pin(funnels, route->stops[0].point, 0, (float)query->seam, 0);
    for (uint32_t i = 1; i < route->count; i++) {
        const ground_stop *stop = &route->stops[i];
        if (stop->is_pinned) {
            route_add_bends(route, &funnels[i - 1]);
            funnel_pin(&funnels[i], ground_add(stop->point, stop->shift), 0, (float)query->seam, i);
        } else {
            cubbyi_carry_funnel(&funnels[i - 1], stop->ends, 0, &funnels[i]);
        }
    }
}

// How fast a leg on a plane grows as its end is moved along a direction.
static double route_leg_growth(const ground_plane *plane, pair2 leg, pair2 along)
{
    const triple way = {leg.x, leg.y, pair_dot(plane->gradient, leg)};
    return triple_dot(triple_unit(way), (triple){along.x, along.y, pair_dot(plane->gradient, along)});
}

// Moves a pin to where the way between the bends on either side costs least, with its slopes and its fall. That is
// convex in its position.
static void route_slide_pin(ground_route *route, ground_bend *pin)
{
    ground_stop *stop = &route->stops[pin->stop];
    const cubby_vec2 right = stop->ends[1];
    const pair2 along = pair_between(right, stop->ends[0]);
    const pair2 behind = pair_between(ground_add(pin[-1].point, route->stops[pin[-1].stop].shift), right);
    const pair2 ahead = pair_between(pin[1].point, ground_add(right, stop->shift));
    const double first_fall =
        plane_height(&stop[-1].plane, right) - plane_height(&stop->plane, ground_add(right, stop->shift));
    const double fall_growth = pair_dot(pair_step(stop[-1].plane.gradient, stop->plane.gradient, -1), along);
    double range[2] = {0, 1};
    for (int i = 0; i < ROUTE_BISECTIONS; i++) {
        const double middle = (range[0] + range[1]) / 2;
        const double before = route_leg_growth(&stop[-1].plane, pair_step(behind, along, middle), along);
        const double after = route_leg_growth(&stop->plane, pair_step(ahead, along, middle), along);
        const double step = first_fall + fall_growth * middle > 0 ? fall_growth : -fall_growth;
        const double slope = stop[-1].cost * (before + step) + stop->cost * after;
        range[slope > 0] = middle;
    }
    stop->point = pair_move(right, along, range[0] == 0 ? 0 : range[1]);
    pin->point = stop->point;
}

static void route_tighten(const ground_query *query, ground_route *route)
{
    bool has_pins = true;
    for (int slide = 0; slide <= ROUTE_MOST_SLIDES && has_pins; slide++) {
        cubbyi_pull_ground_route(query, route);
        has_pins = false;
        for (uint32_t i = 1; i + 1 < route->bend_count && slide < ROUTE_MOST_SLIDES; i++) {
            if (route->bends[i].side == 0 && route->stops[route->bends[i].stop].kind != GROUND_LINK) {
                route_slide_pin(route, &route->bends[i]);
                has_pins = true;
            }
        }
    }
}

// Without pins, the search's own funnel has the bends.
static void route_lay(const ground_query *query, const ground_node *last, ground_route *route)
{
    bool has_pins = false;
    for (const ground_node *node = last; node != NULL; node = node->parent) {
        ground_stop *stop = &route->stops[node->funnel.stop];
        if (node->portal == NULL) {
            cubbyi_make_end_stop(query, node->piece, node->point, stop);
            continue;
        }
        cubbyi_make_portal_stop(query, node->portal, false, stop);
        if (node->is_pinned) {
            stop->is_pinned = true;
            stop->point = stop->kind == GROUND_LINK ? stop->point : pair_move(node->point, pair_from(stop->shift), -1);
            has_pins = true;
        }
    }
    if (has_pins) {
        route_tighten(query, route);
    } else {
        route_clear_bends(route);
        route_add_bends(route, &last->parent->funnel);
    }
}

// The search is made again without the signs if those of several doors together lead every way round in a circle, or
// if they may have bent a short trip.
static const ground_node *search_for_route(ground_search *search, const ground_spot *start)
{
    const float straight = ROUTE_STRAIGHT_ENOUGH * ground_distance(start->point, search->goal);
    for (;; search->signs = NULL) {
        cubbyi_start_ground_search(search, start->piece, start->point);
        const ground_node *last = cubbyi_advance_ground_search(search);
        if (search->signs == NULL || (last != NULL && (last->cost >= search->short_cost || last->cost <= straight))) {
            return last;
        }
    }
}

bool cubbyi_find_ground_path(ground_search *search, const ground_spot *start, const ground_spot *goal,
                             path_output *output)
{
    const ground_query *query = search->query;
    const cubby_level *level = query->space->level;
    const bool has_path = cubbyi_aim_ground_search(search, start, goal);
    if (!has_path || output == NULL) {
        return has_path;
    }
    const ground_node *last = search_for_route(search, start);
    ground_route *route = &search->route;
    route->count = last != NULL ? last->funnel.stop + 1 : 0;
    query->space->is_full |= route->count > route->capacity;
    if (last == NULL || query->space->is_full) {
        return false;
    }
    route_lay(query, last, route);
    cubbyi_put_point(level, output, start->place.point, CUBBY_NONE, 1);
    cubbyi_write_ground_route(query, route, output);
    if (triple_distance(triple_from3(output->last), place_point(goal->place)) > 2 * query->seam) {
        cubbyi_put_point(level, output, goal->place.point, CUBBY_NONE, route->stops[route->count - 1].cost);
    }
    output->cell = goal->place.cell;
    return true;
}

ground_spot cubbyi_find_nearest_reachable_ground(ground_search *search, const ground_spot *start, triple target)
{
    const ground_query *query = search->query;
    ground_spot best = *start;
    double least = DBL_MAX;
    target = ground_to_plan(query, target);
    if (!cubbyi_ready_ground_flood(search, false)) {
        return best;
    }
    cubbyi_start_ground_search(search, start->piece, start->point);
    for (const ground_node *node = NULL; (node = cubbyi_advance_ground_search(search)) != NULL;) {
        const ground_piece *piece = node->piece;
        const cubby_vec2 point = cubbyi_nearest_in_piece(query, piece, target);
        const double distance = triple_distance(target, (triple){point.x, point.y, plane_height(&piece->plane, point)});
        if (distance < least - query->seam) {
            least = distance;
            best.piece = ground_nth_piece(&query->space->chart[piece->floor].parts, piece->number);
            best.point = point;
        }
    }
    best.place = cubbyi_place_on_piece(query, ground_piece_at(query, best.piece), best.point);
    return best;
}
