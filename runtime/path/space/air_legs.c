// Proves a flyer's legs against the true triangles, and bends them round what is in the way.
#include "runtime/path/space/air.h"

#include "runtime/space3d/cell3.h"

enum {
    LEGS_MOST_PUSHES = 24,
    LEGS_MOST_RETREATS = 4,
    LEGS_MOST_DEPTH = 7,
    LEGS_MOST_BENDS = AIR_MOST_TURNS / 2, // on one leg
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

static void legs_touch_at_point(leg_contact *contact, const wall_face *wall, double slop)
{
    if (separation_from_plane(wall, contact->distance, contact->center).gap >= 0) {
        return;
    }
    const shape_separation separation = cubbyi_ball_from_triangle(wall, 0, &contact->center);
    if (separation.gap < contact->distance) {
        contact->distance = separation.gap;
        // From a point on the wall itself, rounding must not decide which way is out.
        contact->way_out = separation.gap < slop ? wall->normal : separation.normal;
        contact->is_found = true;
    }
}

// Nothing that is farther than a contact matters, and nothing at all if any will do.
static bool legs_narrow_flood(cell_flood *flood, const leg_contact *contact)
{
    if (contact->is_found && contact->distance < flood->radius) {
        cubbyi_narrow_flood(flood, contact->wants_nearest, contact->wants_nearest ? contact->distance : 0);
    }
    return false;
}

static bool legs_meet_at_point(cell_flood *flood, const flood_face *face)
{
    leg_contact *contact = (leg_contact *)flood->state;
    legs_touch_at_point(contact, &face->geometry, 4 * flood->rounding);
    return legs_narrow_flood(flood, contact);
}

static leg_contact legs_no_contact(double radius, triple center, bool wants_nearest)
{
    return (leg_contact){radius, center, {0, 0, 0}, {{0, 0, 0}, {0, 0, 0}}, wants_nearest, false, false};
}

static leg_contact legs_probe_point(space_query *query, space_place place, double radius)
{
    leg_contact contact = legs_no_contact(radius, place_point(place), true);
    cubbyi_survey_leg(query, place, place_point(place), radius, legs_meet_at_point, &contact);
    return contact;
}

bool cubbyi_ball_fits(space_query *query, space_place *place)
{
    const path_agent *agent = query->agent;
    place->room = air_place(query, place->point, place->cell).room;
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
        *place = air_place(query, hit.point, hit.cell);
    }
    return cubbyi_ball_fits(query, place);
}

space_place cubbyi_settle_on_window(space_query *query, const air_window *window, cubby_vec3 point, int side)
{
    const double lift = (window->is_plain ? 2 : 0.4) * query->nudge;
    const double wanted = 1.005 * query->agent->radius + 1.25 * lift;
    for (int push = 0; window->needs_probe; push++) {
        const leg_contact contact = legs_probe_point(query, air_place(query, point, window->cells[side]), wanted);
        if (!contact.is_found) {
            break;
        }
        // Newton's step, which may grow ever longer in a sharp wedge.
        const triple way = triple_subtract(triple_from3(window->anchor), triple_from3(point));
        const double rate = larger_double(triple_dot(way, contact.way_out), triple_length(way) / (2 << push));
        const double missing = wanted + 0.005 * query->agent->radius + query->nudge - contact.distance;
        if (missing >= rate || push == LEGS_MOST_PUSHES) {
            return air_anchor(window, window->cells[side]);
        }
        point = air_between(point, window->anchor, (float)(missing / rate));
    }
    point = air_step(point, window->frame.axes[2], (float)(side == 0 ? lift : -lift));
    // A warped window lies partly in each of its cells, and near its rim a point may be in neither.
    for (int retreat = 0; retreat < LEGS_MOST_RETREATS; retreat++) {
        for (int i = 0; i < 2; i++) {
            const uint32_t cell = window->cells[side ^ i];
            if (!window->is_warped || cubbyi_test_cell3(query->level, cell, triple_from3(point)) > CELL3_TOUCHES) {
                return (space_place){point, cell, query->agent->radius + query->agent->slop};
            }
        }
        point = air_between(point, window->anchor, (float)(1 << 2 * retreat) / (1 << 2 * LEGS_MOST_RETREATS));
    }
    return air_anchor(window, window->cells[side]);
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

// Whether a leg comes within a distance of an edge. Most are ruled out by their lines, which needs no division.
static inline bool legs_comes_near(triple from, triple motion, const triple edge[2], double distance, triple *offset,
                                   triple *center)
{
    const triple across = triple_cross(motion, triple_subtract(edge[1], edge[0]));
    const double apart = triple_dot(across, triple_subtract(from, edge[0]));
    if (apart * apart > 1.01 * distance * distance * triple_dot(across, across)) {
        return false;
    }
    *offset = legs_offset_from_edge(from, motion, edge, center);
    return triple_dot(*offset, *offset) < distance * distance;
}

static inline bool legs_nears_plane(const wall_face *wall, triple from, triple motion, double distance)
{
    const double first = triple_dot(wall->normal, triple_subtract(from, wall->corners[0]));
    const double second = first + triple_dot(wall->normal, motion);
    return smaller_double(first, second) < distance && larger_double(first, second) > -distance;
}

// The ball fits at both ends, and its centre is not stopped, so a leg comes nearest to a triangle at an edge.
static void legs_touch_on_leg(leg_contact *contact, const wall_face *wall, triple from, triple motion)
{
    const uint32_t edge_count = legs_nears_plane(wall, from, motion, contact->distance) ? 3 : 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        const triple edge[2] = {wall->corners[i], wall->corners[corner_after(i, 3)]};
        triple center;
        triple offset;
        if (legs_comes_near(from, motion, edge, contact->distance, &offset, &center)) {
            // A leg that runs along a wall, from one opening to another, leaves it at right angles.
            const double length = triple_length(offset);
            const bool is_on_wall = length < 4 * FLOOD_ROUNDING * (triple_largest(center) + triple_largest(motion));
            contact->distance = is_on_wall ? 0 : length;
            contact->center = center;
            contact->way_out = is_on_wall ? wall->normal : triple_scale(offset, 1 / length);
            contact->edge[0] = edge[0];
            contact->edge[1] = edge[1];
            contact->is_found = true;
        }
    }
}

double cubbyi_measure_leg_to_wall(const wall_face *wall, triple from, triple to, double most)
{
    leg_contact contact = legs_no_contact(most, from, true);
    legs_touch_at_point(&contact, wall, 0);
    if (triple_largest(triple_subtract(to, from)) > 0) {
        contact.center = to;
        legs_touch_at_point(&contact, wall, 0);
        legs_touch_on_leg(&contact, wall, from, triple_subtract(to, from));
    }
    return contact.distance;
}

static bool legs_meet_on_leg(cell_flood *flood, const flood_face *face)
{
    leg_contact *contact = (leg_contact *)flood->state;
    if (contact->wants_nearest || !contact->is_found) {
        legs_touch_on_leg(contact, &face->geometry, flood->query->from, flood->motion);
    }
    return legs_narrow_flood(flood, contact);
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
    leg_contact contact = legs_no_contact(path_least(from.room, to.room), end, wants_nearest);
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, from, end);
    bool arrives = !hit.hit && (hit.cell == to.cell || (!query->has_overlaps && query->agent->radius > 0));
    // A ray alone proves a point's leg, unless an end lies on a portal, from where rounding may let it run along a
    // wall.
    if (hit.hit || (query->agent->radius == 0 && path_most(from.room, to.room) <= query->agent->slop)) {
        const space_place there = {to.point, hit.cell, 0};
        arrives = arrives ||
                  (!hit.hit &&
                   legs_list_has(cubbyi_survey_leg(query, there, end, AIR_SLIVER * query->nudge, NULL, NULL), to.cell));
    } else {
        arrives |=
            legs_list_has(cubbyi_survey_leg(query, from, end, contact.distance, legs_meet_on_leg, &contact), to.cell);
    }
    contact.is_stopped = !arrives;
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
    triple offset;
    return !legs_comes_near(from, triple_subtract(to, from), edge, radius, &offset, &center);
}

static bool legs_reach_point(space_query *query, space_place from, triple point, space_place *place)
{
    const cubby_hit3 hit = cubbyi_cast_space_ray(query, from, point);
    *place = air_place(query, triple_to3(point), hit.cell);
    return !hit.hit;
}

bool cubbyi_reach_room(space_query *query, space_place from, triple point, space_place *place)
{
    return legs_reach_point(query, from, point, place) &&
           !legs_probe_point(query, *place, 1.005 * (query->agent->radius + query->nudge)).is_found;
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
    if (cubbyi_reach_room(query, from, point, bend)) {
        return true;
    }
    space_place center;
    if (!legs_reach_point(query, from, contact->center, &center)) {
        return false;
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

void cubbyi_extend_way(space_query *query, air_way *way, space_place place)
{
    query->is_full |= way->count == way->capacity;
    way->count -= way->count == way->capacity;
    way->turns[way->count++] = (air_turn){place, way->price, CUBBY_NONE, false};
}

bool cubbyi_bend_leg(space_query *query, space_place from, space_place to, air_way *way)
{
    space_place ahead[LEGS_MOST_DEPTH];
    const uint32_t count = way->count;
    ahead[0] = to;
    for (uint32_t depth = 1, bends = 0; depth > 0;) {
        const leg_contact contact = legs_probe(query, from, ahead[depth - 1], true);
        if (!contact.is_found) {
            from = ahead[--depth];
            cubbyi_extend_way(query, way, from);
            way->turns[way->count - 1].is_needed = depth > 0;
        } else if (contact.is_stopped || depth == LEGS_MOST_DEPTH || ++bends == LEGS_MOST_BENDS ||
                   !legs_find_bend(query, from, ahead[depth - 1], &contact, &ahead[depth])) {
            way->count = count;
            return false;
        } else {
            depth++;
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
    const space_place middle = air_cell_center(query, cell);
    const triple halfway = triple_between(place_point(from), place_point(to), 0.5);
    const uint32_t count = way->count;
    for (int parts = 9; parts > 0; parts /= 3) {
        space_place via;
        way->count = count;
        if (legs_reach_point(query, middle, triple_between(halfway, place_point(middle), 1.0 / parts), &via) &&
            cubbyi_push_ball_clear(query, &via) && cubbyi_bend_leg(query, from, via, way) &&
            cubbyi_bend_leg(query, via, to, way)) {
            return true;
        }
    }
    return false;
}

// A ray that all but grazes an edge may clear it one way and not the other.
static bool legs_hold_backward(const space_query *query, space_place from, const air_way *way)
{
    for (uint32_t i = 0; i < way->count && query->agent->radius < query->nudge; from = way->turns[i++].place) {
        if (cubbyi_cast_space_ray(query, way->turns[i].place, place_point(from)).hit) {
            return false;
        }
    }
    return true;
}

static bool legs_comes_first(cubby_vec3 a, cubby_vec3 b)
{
    return a.x != b.x ? a.x < b.x : (a.y != b.y ? a.y < b.y : a.z <= b.z);
}

// It always works from the same end, so that a way that was found in one direction is found in the other.
bool cubbyi_fly_across_cell(space_query *query, uint32_t cell, space_place from, space_place to, air_way *way)
{
    air_turn turns[AIR_MOST_TURNS];
    air_way own = {turns, 0, AIR_MOST_TURNS, 1};
    const bool is_forward = legs_comes_first(from.point, to.point);
    space_place ends[2] = {is_forward ? from : to, is_forward ? to : from};
    ends[0].cell = cell;
    ends[1].cell = cell;
    if (!legs_fly_one_way(query, cell, ends[0], ends[1], &own) || !legs_hold_backward(query, ends[0], &own)) {
        return false;
    }
    for (uint32_t i = 1; way != NULL && i <= own.count; i++) {
        cubbyi_extend_way(query, way, i == own.count ? to : turns[is_forward ? i - 1 : own.count - 1 - i].place);
    }
    return true;
}

float cubbyi_measure_detour(space_query *query, uint32_t cell, space_place from, space_place to)
{
    air_turn turns[AIR_MOST_TURNS];
    air_way way = {turns, 0, AIR_MOST_TURNS, 1};
    if (!cubbyi_fly_across_cell(query, cell, from, to, &way)) {
        return FLT_MAX;
    }
    float detour = -air_distance(from.point, to.point);
    for (uint32_t i = 0; i < way.count; from = turns[i++].place) {
        detour += air_distance(from.point, turns[i].place.point);
    }
    return detour;
}
