// From the portals that a walker passes to the points of its path: the funnel algorithm in the plan, and then a point
// on the floor at every bend, crease and step.
#include "runtime/path/space/ground.h"

enum {
    ROUTE_MOST_SLIDES = 4,
    ROUTE_BISECTIONS = 20,
};

ground_stop cubbyi_make_end_stop(const ground_query *query, uint32_t piece, cubby_vec2 point)
{
    const ground_piece *record = ground_piece_at(query, piece);
    return (ground_stop){
        record->plane, point,      point,        point, {0, 0}, space_cell_cost(query->space, record->cell),
        record->cell,  CUBBY_NONE, GROUND_FLUSH, true,  true};
}

static cubby_vec2 route_arrival(const ground_stop *stop)
{
    return pair_move(stop->point, pair_from(stop->shift), 1);
}

// An end of a portal as the funnel sees it. Ends that differ only by rounding are one.
static cubby_vec2 route_funnel_end(const ground_query *query, const ground_stop *stop, int side, cubby_vec2 apex)
{
    const cubby_vec2 end = stop->is_pinned ? stop->point : (side == 0 ? stop->left : stop->right);
    return pair_is_within(pair_between(apex, end), query->seam) ? apex : end;
}

// Finds the next bend after a stop.
static uint32_t route_find_bend(const ground_query *query, ground_stop *stops, uint32_t first)
{
    const cubby_vec2 apex = route_arrival(&stops[first]);
    cubby_vec2 turns[2] = {apex, apex};
    uint32_t owners[2] = {first, first};
    uint32_t i = first + 1;
    // A portal that the apex lies on narrows nothing, and rounding would decide which way its ends point.
    while (!stops[i].is_pinned && pair_is_within(pair_to_segment(apex, stops[i].right, stops[i].left), query->seam)) {
        i++;
    }
    for (;; i++) {
        for (int side = 0; side < 2; side++) {
            const double sign = side == 0 ? 1 : -1;
            const cubby_vec2 end = route_funnel_end(query, &stops[i], side, apex);
            // A corner stays with the first portal that has it, or a hairpin round it would go unnoticed.
            if (sign * pair_side(apex, turns[side], end) > 0 ||
                pair_is_within(pair_between(turns[side], end), query->seam)) {
                continue;
            }
            if (sign * pair_side(apex, turns[1 - side], end) < 0 && owners[1 - side] < i) {
                // The bend is moved a hair off its corner, which may be that of a step or a ledge.
                const pair2 onward = pair_step(pair_unit(pair_between(apex, turns[1 - side])),
                                               pair_unit(pair_between(turns[1 - side], end)), 1);
                stops[owners[1 - side]].point =
                    pair_move(turns[1 - side], pair_left(pair_unit(onward)), sign * 0.8 * query->seam);
                return owners[1 - side];
            }
            turns[side] = end;
            owners[side] = i;
        }
        if (stops[i].is_pinned) {
            return i;
        }
    }
}

void cubbyi_pull_ground_route(const ground_query *query, ground_route *route)
{
    ground_stop *stops = route->stops;
    for (uint32_t first = 0; first + 1 < route->count;) {
        const uint32_t bend = route_find_bend(query, stops, first);
        const cubby_vec2 from = route_arrival(&stops[first]);
        const cubby_vec2 to = stops[bend].point;
        const pair2 way = pair_between(from, to);
        double done = 0;
        for (uint32_t i = first + 1; i < bend; i++) {
            // A portal that lies along the leg is crossed where the leg first touches it.
            const pair2 along = pair_between(stops[i].right, stops[i].left);
            const double rate = pair_cross(way, along);
            const double ends[2] = {pair_dot(pair_between(from, stops[i].right), way),
                                    pair_dot(pair_between(from, stops[i].left), way)};
            const double square = pair_dot(way, way) + DBL_MIN;
            const double crossing = rate > 0 ? pair_cross(pair_between(from, stops[i].right), along) / rate : 0;
            done = path_clamp(path_clamp(crossing, smaller_double(ends[0], ends[1]) / square,
                                         larger_double(ends[0], ends[1]) / square),
                              done, 1);
            stops[i].point = pair_move(from, way, done);
            stops[i].is_bend = false;
        }
        stops[bend].is_bend = true;
        first = bend;
    }
}

// Moves a pinned stop to where the way between the bends on either side costs least. That is convex in its position.
static void route_slide_pin(ground_stop *stop)
{
    const ground_stop *before = stop - 1;
    const ground_stop *after = stop + 1;
    while (!before->is_bend) {
        before--;
    }
    while (!after->is_bend) {
        after++;
    }
    const pair2 along = pair_between(stop->right, stop->left);
    const pair2 behind = pair_between(route_arrival(before), stop->right);
    const pair2 ahead = pair_step(pair_between(after->point, stop->right), pair_from(stop->shift), 1);
    double range[2] = {0, 1};
    for (int i = 0; i < ROUTE_BISECTIONS; i++) {
        const double middle = (range[0] + range[1]) / 2;
        const double slope = stop[-1].cost * pair_dot(pair_unit(pair_step(behind, along, middle)), along) +
                             stop->cost * pair_dot(pair_unit(pair_step(ahead, along, middle)), along);
        range[slope > 0] = middle;
    }
    stop->point = pair_move(stop->right, along, range[0] == 0 ? 0 : range[1]);
}

// Points that differ only by rounding are one. Round a vertex of bumpy ground, creases come very close together.
static void route_put(const ground_query *query, path_output *output, cubby_vec2 point, double height, uint32_t link,
                      float cost)
{
    const cubby_vec3 lifted = ground_lift(query, point, height);
    const bool is_repeat =
        output->count > 0 && output->last_link == CUBBY_NONE &&
        triple_largest(triple_subtract(triple_from3(lifted), triple_from3(output->last))) <= query->space->agent->slop;
    cubbyi_put_point(query->space->level, output, is_repeat ? output->last : lifted, link, cost);
}

static bool route_is_at_end(const ground_query *query, const ground_stop *stop)
{
    return pair_is_within(pair_between(stop->point, stop->left), 2 * query->seam) ||
           pair_is_within(pair_between(stop->point, stop->right), 2 * query->seam);
}

// Whether a stop's riser goes on as far as a point beyond the end of its portal, with the same floors on either side.
static bool route_riser_reaches(const ground_query *query, const ground_stop *stop, pair2 point, pair2 backward)
{
    const double top =
        larger_double(plane_height(&stop[-1].plane, stop->point), plane_height(&stop->plane, stop->point));
    bool holds = true;
    for (int side = -1; side <= 0 && holds; side++) {
        const cubby_vec2 place = pair_to(pair_step(point, backward, side < 0 ? query->seam : -query->seam));
        const double height = plane_height(&stop[side].plane, place);
        const space_place from = {ground_lift(query, place, top + query->space->nudge), stop[side].cell, 0};
        const cubby_hit3 hit = cubbyi_cast_space_ray(
            query->space, from, triple_from3(ground_lift(query, place, height - query->space->nudge)));
        holds = hit.hit && fabs(triple_dot(query->axes[2], triple_from3(hit.point)) - height) <= query->seam;
    }
    return holds;
}

// Finds where a path that takes a step at an end of its riser goes round that end on the lower floor, if it does.
// `front` leads from the riser to that floor, and `outward` along it to that end.
static bool route_find_way_round(const ground_query *query, const ground_route *route, uint32_t index, int downward,
                                 pair2 front, cubby_vec2 end, pair2 outward, cubby_vec2 *point)
{
    while (index > 0 && index + 1 < route->count &&
           pair_is_within(pair_between(end, route->stops[index].point), 4 * query->seam)) {
        index = downward > 0 ? index + 1 : index - 1;
    }
    const pair2 way = pair_between(end, route->stops[index].point);
    *point = pair_to(pair_step(pair_step(pair_from(end), front, query->seam / 2), outward, query->seam / 2));
    return pair_dot(way, outward) > -4 * query->seam && pair_dot(way, front) < -query->seam;
}

// A step is taken just in front of its riser, and clear of whatever stands at the ends of that.
static void route_write_step(const ground_query *query, const ground_route *route, uint32_t index, bool climbs,
                             path_output *output)
{
    const ground_stop *stop = &route->stops[index];
    const pair2 along = pair_unit(pair_between(stop->right, stop->left));
    const pair2 front = pair_scale(pair_left(along), climbs ? 1 : -1);
    const double length = pair_distance(stop->right, stop->left);
    const double margin = smaller_double(query->seam, length / 2);
    const double wanted = pair_dot(along, pair_between(stop->right, stop->point));
    const double within = path_clamp(wanted, margin, length - margin);
    const double beyond = wanted < within ? -query->seam : length + query->seam;
    const bool stays =
        wanted != within &&
        route_riser_reaches(query, stop, pair_step(pair_from(stop->right), along, beyond), pair_left(along));
    const double ahead = stays ? wanted : within;
    const cubby_vec2 point =
        pair_to(pair_step(pair_step(pair_from(stop->right), along, ahead), front, 2 * query->space->agent->slop));
    const bool is_left = 2 * ahead > length;
    const cubby_vec2 end = is_left ? stop->left : stop->right;
    cubby_vec2 corner = point;
    const bool goes_round = !stays && route_is_at_end(query, stop) &&
                            route_find_way_round(query, route, index, climbs ? -1 : 1, front, end,
                                                 pair_scale(along, is_left ? 1 : -1), &corner);
    const float cost = stop[-1].cost;
    if (goes_round && climbs) {
        route_put(query, output, corner, plane_height(&stop[-1].plane, corner), CUBBY_NONE, cost);
    }
    for (const ground_stop *side = stop - 1; side <= stop; side++) {
        cubbyi_put_point(query->space->level, output, ground_lift(query, point, plane_height(&side->plane, point)),
                         CUBBY_NONE, cost);
    }
    if (goes_round && !climbs) {
        route_put(query, output, corner, plane_height(&stop->plane, corner), CUBBY_NONE, cost);
    }
}

// Keeps a point at some height in front of a stop's riser, if it has one that is higher.
static cubby_vec2 route_keep_off_riser(const ground_query *query, const ground_stop *stop, cubby_vec2 point,
                                       double height)
{
    const double before = plane_height(&stop[-1].plane, point);
    const double after = plane_height(&stop->plane, point);
    if (stop->kind != GROUND_CREASE || fabs(after - before) <= query->seam ||
        larger_double(before, after) - height <= 4 * query->seam) {
        return point;
    }
    const pair2 front =
        pair_scale(pair_left(pair_unit(pair_between(stop->right, stop->left))), after > before ? 1 : -1);
    const double gap = pair_dot(front, pair_between(stop->right, point));
    return pair_move(point, front, larger_double(2 * query->space->agent->slop - gap, 0));
}

// A bend is a hair off its corner, and so may be in any of the risers or over any of the slopes that meet there.
static void route_write_bend(const ground_query *query, const ground_route *route, uint32_t index, double height,
                             path_output *output)
{
    const ground_stop *stops = route->stops;
    cubby_vec2 point = stops[index].point;
    uint32_t first = index;
    while (first > 1 && pair_is_within(pair_between(stops[first - 1].point, point), 2 * query->seam)) {
        first--;
    }
    double steepest = pair_dot(stops[first - 1].plane.gradient, stops[first - 1].plane.gradient);
    for (uint32_t i = first;
         i < route->count && pair_is_within(pair_between(stops[i].point, stops[index].point), 2 * query->seam); i++) {
        steepest = larger_double(steepest, pair_dot(stops[i].plane.gradient, stops[i].plane.gradient));
        point = route_keep_off_riser(query, &stops[i], point, height);
    }
    route_put(query, output, point, height + query->seam * smaller_double(sqrt(steepest), 4), CUBBY_NONE,
              stops[index - 1].cost);
}

static void route_write_stop(const ground_query *query, const ground_route *route, uint32_t index, path_output *output)
{
    const ground_stop *stop = &route->stops[index];
    const cubby_vec2 arrival = route_arrival(stop);
    const double before = plane_height(&stop[-1].plane, stop->point);
    const double after = plane_height(&stop->plane, arrival);
    const float cost = stop[-1].cost;
    if (stop->kind >= GROUND_DROP) {
        route_put(query, output, stop->point, before, stop->link, cost);
        if (stop->kind == GROUND_DROP) {
            route_put(query, output, after < before ? arrival : stop->point, larger_double(before, after), CUBBY_NONE,
                      cost);
        }
        route_put(query, output, arrival, after, CUBBY_NONE, cost);
    } else if (fabs(after - before) > query->seam) {
        route_write_step(query, route, index, after > before, output);
    } else if (!stop->is_pinned && (stop->is_bend || (stop->kind == GROUND_CREASE && route_is_at_end(query, stop)))) {
        route_write_bend(query, route, index, larger_double(before, after), output);
    } else if (stop->is_bend || stop->kind == GROUND_CREASE) {
        route_put(query, output, stop->point, larger_double(before, after), CUBBY_NONE, cost);
    }
}

uint32_t cubbyi_write_ground_route(const ground_query *query, const ground_route *route, path_output *output)
{
    const ground_stop *stops = route->stops;
    uint32_t straight = 0;
    route_put(query, output, stops[0].point, plane_height(&stops[0].plane, stops[0].point), CUBBY_NONE, stops[0].cost);
    for (uint32_t i = 1; i < route->count; i++) {
        route_write_stop(query, route, i, output);
        if (straight == 0 && stops[i].is_bend &&
            !pair_is_within(pair_between(stops[0].point, route_arrival(&stops[i])), query->space->nudge)) {
            straight = output->count;
        }
    }
    return straight != 0 ? straight : output->count;
}

static bool route_lay(ground_search *search, uint32_t last)
{
    ground_route *route = &search->route;
    route->count = 0;
    for (uint32_t i = last; i != CUBBY_NONE; i = search->nodes[i].parent) {
        route->count++;
    }
    search->query->space->is_full |= route->count > route->capacity;
    for (uint32_t i = last, k = route->count; k > 0 && k <= route->capacity; i = search->nodes[i].parent) {
        const ground_node *node = &search->nodes[i];
        ground_stop *stop = &route->stops[--k];
        if (node->portal == 0) {
            *stop = cubbyi_make_end_stop(search->query, node->piece, node->point);
        } else {
            *stop = cubbyi_make_portal_stop(search->query, node->portal, false);
            stop->is_pinned = node->is_pinned;
            stop->point = stop->kind == GROUND_LINK ? stop->left : pair_move(node->point, pair_from(stop->shift), -1);
        }
    }
    return route->count <= route->capacity;
}

static void route_slide_pins(const ground_query *query, ground_route *route)
{
    bool has_pins = true;
    for (int slide = 0; slide < ROUTE_MOST_SLIDES && has_pins; slide++) {
        has_pins = false;
        for (uint32_t i = 1; i + 1 < route->count; i++) {
            if (route->stops[i].is_pinned && route->stops[i].kind != GROUND_LINK) {
                route_slide_pin(&route->stops[i]);
                has_pins = true;
            }
        }
        if (has_pins) {
            cubbyi_pull_ground_route(query, route);
        }
    }
}

bool cubbyi_find_ground_path(ground_search *search, const ground_spot *start, path_output *output)
{
    const ground_query *query = search->query;
    const cubby_level *level = query->space->level;
    cubbyi_start_ground_search(search, start);
    uint32_t last = 0;
    do {
        last = cubbyi_advance_ground_search(search);
    } while (last != CUBBY_NONE && (last == 0 || search->nodes[last].portal != 0));
    if (last == CUBBY_NONE || output == NULL || !route_lay(search, last)) {
        return last != CUBBY_NONE;
    }
    ground_route *route = &search->route;
    cubbyi_pull_ground_route(query, route);
    route_slide_pins(query, route);
    cubbyi_put_point(level, output, start->place.point, CUBBY_NONE, 1);
    cubbyi_write_ground_route(query, route, output);
    if (triple_distance(triple_from3(output->last), place_point(search->goal.place)) > 2 * query->seam) {
        cubbyi_put_point(level, output, search->goal.place.point, CUBBY_NONE, route->stops[route->count - 1].cost);
    }
    output->cell = search->goal.place.cell;
    return true;
}

ground_spot cubbyi_find_nearest_reachable_ground(ground_search *search, const ground_spot *start, triple target)
{
    const ground_query *query = search->query;
    ground_spot best = *start;
    double least = DBL_MAX;
    target = ground_to_plan(query, target);
    search->goal.piece = 0;
    cubbyi_start_ground_search(search, start);
    for (uint32_t i = cubbyi_advance_ground_search(search); i != CUBBY_NONE; i = cubbyi_advance_ground_search(search)) {
        const ground_piece *piece = ground_piece_at(query, search->nodes[i].piece);
        const cubby_vec2 point = cubbyi_nearest_in_piece(query, piece, target);
        const double distance = triple_distance(target, (triple){point.x, point.y, plane_height(&piece->plane, point)});
        if (distance < least - query->seam) {
            least = distance;
            best.piece = search->nodes[i].piece;
            best.point = point;
        }
    }
    best.place = cubbyi_place_on_piece(query, ground_piece_at(query, best.piece), best.point);
    return best;
}
