// Proves a flyer's legs against the true triangles, and bends them round what is in the way.
#include "runtime/path/space/air.h"

enum {
    LEGS_MOST_PUSHES = 24,
    LEGS_MOST_DEPTH = 7,
};

// Where a ball comes nearest to a wall, of all the places where it overlaps one.
typedef struct leg_contact {
    double distance; // the radius, while there is no such place
    triple center;
    triple way_out;
    triple edge[2]; // for a leg, the edge of the wall
    bool wants_nearest;
    bool is_found;
    bool is_stopped; // the centre itself meets a wall, or ends in another cub that shares the space
} leg_contact;

static bool legs_meet_at_point(cell_flood *flood, const flood_face *face)
{
    leg_contact *contact = (leg_contact *)flood->state;
    const shape_separation separation = cubbyi_ball_from_triangle(&face->geometry, 0, &flood->query->from);
    if (separation.gap < contact->distance) {
        contact->distance = separation.gap;
        // From a point on the wall itself, rounding must not decide which way is out.
        contact->way_out = separation.gap < 4 * flood->rounding ? face->geometry.normal : separation.normal;
        contact->is_found = true;
    }
    return false;
}

static leg_contact legs_probe_point(space_query *query, space_place place, double radius)
{
    leg_contact contact = {radius, place_point(place), {0, 0, 0}, {{0, 0, 0}, {0, 0, 0}}, true, false, false};
    cubbyi_survey_leg(query, place, place_point(place), radius, legs_meet_at_point, &contact);
    return contact;
}

bool cubbyi_ball_fits(space_query *query, space_place *place)
{
    const path_agent *agent = query->agent;
    place->room = agent->radius + agent->slop;
    if (agent->radius == 0) {
        return true;
    }
    const leg_contact contact = legs_probe_point(query, *place, place->room);
    place->room = contact.is_found ? (float)(contact.distance * (1 - 2 * FLT_EPSILON)) : place->room;
    return contact.distance >= agent->radius - agent->slop;
}

bool cubbyi_push_ball_clear(space_query *query, space_place *place)
{
    const double radius = query->agent->radius;
    for (int push = 0; push < LEGS_MOST_PUSHES && radius > 0; push++) {
        const leg_contact contact = legs_probe_point(query, *place, radius + 2 * query->agent->slop);
        if (!contact.is_found) {
            break;
        }
        const double distance = 1.004 * radius + query->nudge / 2 - contact.distance;
        const cubby_hit3 hit =
            cubbyi_cast_space_ray(query, *place, triple_step(contact.center, contact.way_out, distance));
        *place = air_place(query, triple_from3(hit.point), hit.cell);
    }
    return cubbyi_ball_fits(query, place);
}

// The shortest offset from an edge to a leg, and in `center` where it ends.
static triple legs_offset_from_edge(triple from, triple motion, const triple edge[2], triple *center)
{
    const triple along = triple_subtract(edge[1], edge[0]);
    const triple apart = triple_subtract(from, edge[0]);
    const double edge_square = triple_dot(along, along) + DBL_MIN;
    const double leg_square = triple_dot(motion, motion) + DBL_MIN;
    const double both = triple_dot(motion, along);
    const double edge_apart = triple_dot(along, apart);
    const double leg_apart = triple_dot(motion, apart);
    const double skew = leg_square * edge_square - both * both;
    const double guess = skew > 0 ? path_clamp((both * edge_apart - leg_apart * edge_square) / skew, 0, 1) : 0;
    const double on_edge = path_clamp((both * guess + edge_apart) / edge_square, 0, 1);
    *center = triple_step(from, motion, path_clamp((both * on_edge - leg_apart) / leg_square, 0, 1));
    return triple_subtract(*center, triple_step(edge[0], along, on_edge));
}

// The ball fits at both ends, and its centre is not stopped, so a leg comes nearest to a triangle at an edge.
static bool legs_meet_on_leg(cell_flood *flood, const flood_face *face)
{
    leg_contact *contact = (leg_contact *)flood->state;
    const wall_face *wall = &face->geometry;
    const triple from = flood->query->from;
    const double first = triple_dot(wall->normal, triple_subtract(from, wall->corners[0]));
    const double second = first + triple_dot(wall->normal, flood->motion);
    if ((contact->is_found && !contact->wants_nearest) || smaller_double(first, second) >= contact->distance ||
        larger_double(first, second) <= -contact->distance) {
        return false;
    }
    for (uint32_t i = 0; i < 3; i++) {
        const triple edge[2] = {wall->corners[i], wall->corners[corner_after(i, 3)]};
        triple center;
        const triple offset = legs_offset_from_edge(from, flood->motion, edge, &center);
        if (triple_dot(offset, offset) < contact->distance * contact->distance) {
            // A leg that runs along a wall, from one opening to another, leaves it at right angles.
            const bool is_on_wall = triple_length(offset) < 4 * flood->rounding;
            contact->distance = is_on_wall ? 0 : triple_length(offset);
            contact->center = center;
            contact->way_out = is_on_wall ? wall->normal : triple_unit(offset);
            contact->edge[0] = edge[0];
            contact->edge[1] = edge[1];
            contact->is_found = true;
        }
    }
    return false;
}

static bool legs_list_has(cell_list list, uint32_t cell)
{
    for (uint32_t i = list.count; i > 0; i--) {
        if (list.cells[i - 1] == cell) {
            return true;
        }
    }
    return false;
}

static leg_contact legs_probe(space_query *query, space_place from, space_place to, bool wants_nearest)
{
    const triple end = place_point(to);
    leg_contact contact = {
        path_least(from.room, to.room), end, {0, 0, 0}, {{0, 0, 0}, {0, 0, 0}}, wants_nearest, false, false};
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, from, end);
    bool arrives = !hit.hit;
    if (arrives && query->agent->radius > 0) {
        arrives =
            legs_list_has(cubbyi_survey_leg(query, from, end, contact.distance, legs_meet_on_leg, &contact), to.cell) ||
            hit.cell == to.cell;
    } else if (arrives && hit.cell != to.cell) {
        const space_place there = {to.point, hit.cell, 0};
        arrives = legs_list_has(cubbyi_survey_leg(query, there, end, query->nudge / 2, NULL, NULL), to.cell);
    }
    contact.is_stopped |= !arrives;
    contact.is_found |= contact.is_stopped;
    return contact;
}

bool cubbyi_can_fly_straight(space_query *query, space_place from, space_place to)
{
    return !legs_probe(query, from, to, false).is_found;
}

static bool legs_clears_edge(triple from, triple to, const triple edge[2], double radius)
{
    triple center;
    const triple offset = legs_offset_from_edge(from, triple_subtract(to, from), edge, &center);
    return triple_dot(offset, offset) >= radius * radius;
}

static bool legs_reach_point(space_query *query, space_place from, triple point, space_place *place)
{
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, from, point);
    *place = air_place(query, point, hit.cell);
    return !hit.hit;
}

// Finds where to bend a leg: straight out from the edge if there is room, and far enough that both halves clear it.
// Otherwise it is wherever there is room in a square across the leg.
static bool legs_find_bend(space_query *query, space_place from, space_place to, const leg_contact *contact,
                           space_place *bend)
{
    static const double lifts[] = {1.01, 1.04, 1.1, 1.2};
    const double radius = query->agent->radius + query->nudge;
    const triple on_edge = triple_step(contact->center, contact->way_out, -contact->distance);
    triple point = on_edge;
    for (size_t i = 0; i < sizeof lifts / sizeof lifts[0]; i++) {
        point = triple_step(on_edge, contact->way_out, lifts[i] * radius);
        if (legs_clears_edge(place_point(from), point, contact->edge, 1.0001 * from.room) &&
            legs_clears_edge(point, place_point(to), contact->edge, 1.0001 * to.room)) {
            break;
        }
    }
    space_place center;
    if (!legs_reach_point(query, from, contact->center, &center)) {
        return false;
    }
    if (legs_reach_point(query, center, point, bend) && !legs_probe_point(query, *bend, 1.005 * radius).is_found) {
        return true;
    }
    const triple along = triple_unit(triple_subtract(place_point(to), place_point(from)));
    const triple out = triple_unit(triple_across(contact->way_out, along));
    const triple aside = triple_cross(along, out);
    for (int size = 1; size <= 4; size *= 4) {
        const double half = size * (radius - contact->distance + radius / 8);
        const triple low = triple_step(contact->center, out, -half / 2);
        const triple high = triple_step(contact->center, out, half);
        const convex_polygon square = {4,
                                       {triple_step(low, aside, -half), triple_step(high, aside, -half),
                                        triple_step(high, aside, half), triple_step(low, aside, half)}};
        if (cubbyi_find_room(query, &square, center.cell, &point) && legs_reach_point(query, center, point, bend) &&
            !legs_probe_point(query, *bend, radius).is_found) {
            return true;
        }
    }
    return false;
}

bool cubbyi_bend_leg(space_query *query, space_place from, space_place to, air_way *way)
{
    space_place ahead[LEGS_MOST_DEPTH] = {to};
    const uint32_t count = way->count;
    for (uint32_t depth = 1; depth > 0;) {
        const leg_contact contact = legs_probe(query, from, ahead[depth - 1], true);
        if (way->count - count >= AIR_MOST_BENDS / 4 || way->count == AIR_MOST_BENDS ||
            (contact.is_found && (contact.is_stopped || depth == LEGS_MOST_DEPTH ||
                                  !legs_find_bend(query, from, ahead[depth - 1], &contact, &ahead[depth])))) {
            way->count = count;
            return false;
        }
        if (contact.is_found) {
            depth++;
        } else {
            from = ahead[--depth];
            way->places[way->count++] = from;
        }
    }
    return true;
}

static bool legs_fly_one_way(space_query *query, uint32_t cell, space_place from, space_place to, air_way *way)
{
    if (cubbyi_bend_leg(query, from, to, way)) {
        return true;
    }
    // By a point ever nearer to the cell's centre.
    const triple center = triple_from_floats(level_cells3(query->level)[cell].center);
    const space_place middle = air_place(query, center, cell);
    const triple halfway = triple_between(place_point(from), place_point(to), 0.5);
    const uint32_t count = way->count;
    for (int parts = 9; parts > 0; parts /= 3) {
        space_place via;
        way->count = count;
        if (legs_reach_point(query, middle, triple_between(halfway, center, 1.0 / parts), &via) &&
            cubbyi_push_ball_clear(query, &via) && cubbyi_bend_leg(query, from, via, way) &&
            cubbyi_bend_leg(query, via, to, way)) {
            return true;
        }
    }
    return false;
}

static bool legs_comes_first(cubby_vec3 a, cubby_vec3 b)
{
    return a.x != b.x ? a.x < b.x : (a.y != b.y ? a.y < b.y : a.z <= b.z);
}

// It always works from the same end, so that a way that was found in one direction is found in the other.
bool cubbyi_fly_across_cell(space_query *query, uint32_t cell, space_place from, space_place to, air_way *way)
{
    const uint32_t count = way->count;
    const bool is_forward = legs_comes_first(from.point, to.point);
    space_place ends[2] = {is_forward ? from : to, is_forward ? to : from};
    ends[0].cell = cell;
    ends[1].cell = cell;
    if (!legs_fly_one_way(query, cell, ends[0], ends[1], way)) {
        way->count = count;
        return false;
    }
    for (uint32_t i = count, k = way->count - 1; !is_forward && i + 1 < k; i++, k--) {
        const space_place early = way->places[i];
        way->places[i] = way->places[k - 1];
        way->places[k - 1] = early;
    }
    way->places[way->count - 1] = to;
    return true;
}
