// From a point's path to a body's: a string round discs. Each leg is tangent to the discs at the pins on its ends. A
// vertex that comes too near a leg becomes a pin, and a pin that the string no longer bends round is dropped. Every leg
// and arc is tested against the walls beside it, so what passes is valid whatever led to it. One-way edges are only
// noted, since whether they stop a body is for a sweep of each final leg to say.
#include "runtime/path/plane/taut/taut.h"

enum {
    WRAP_TRIES_PER_PIN = 64,
};

// The straight part of the string between two pins.
typedef struct wrap_leg {
    const taut_pin *pins[2];
    pair2 heading;
    cubby_vec2 from;
    cubby_vec2 to;
    double radius; // with room for the rounding of its ends
} wrap_leg;

// From a pin to where a leg in this heading touches its disc.
static pair2 wrap_outward(const taut_pin *pin, pair2 heading)
{
    return pair_scale(pair_left(heading), -pin->side);
}

static cubby_vec2 wrap_touch(const plane_query *query, const taut_pin *pin, pair2 heading)
{
    return pair_move(pin->point, wrap_outward(pin, heading), query->clearance);
}

uint32_t cubbyi_list_arc_points(const plane_query *query, const taut_pin *pin, pair2 onward, cubby_vec2 *points)
{
    const pair2 step = {PLANE_POLYGON_COSINE, PLANE_POLYGON_SINE * pin->side};
    const pair2 last = wrap_outward(pin, onward);
    pair2 normal = wrap_outward(pin, pin->heading);
    uint32_t count = 0;
    for (bool is_last = false; !is_last; count++) {
        is_last = pair_dot(normal, last) > step.x - 1e-6 || count + 1 == TAUT_MOST_ARC_POINTS;
        const pair2 next = is_last ? last : pair_turn(normal, step);
        points[count] =
            pair_move(pin->point, pair_step(normal, next, 1), query->clearance / (1 + pair_dot(normal, next)));
        normal = next;
    }
    return count;
}

// Returns false if the discs are too close for a leg to pass between them.
static bool wrap_find_tangent(const plane_query *query, wrap_leg *leg)
{
    const pair2 way = pair_between(leg->pins[0]->point, leg->pins[1]->point);
    const double swing = (double)query->clearance * (leg->pins[0]->side - leg->pins[1]->side);
    const double square = pair_dot(way, way);
    if (square < swing * swing) {
        return false;
    }
    leg->heading = square > 0 ? pair_turn(way, pair_of(sqrt(square - swing * swing) / square, swing / square)) : way;
    leg->from = wrap_touch(query, leg->pins[0], leg->heading);
    leg->to = wrap_touch(query, leg->pins[1], leg->heading);
    leg->radius = query->leg_radius + (leg->pins[0]->side != 0 || leg->pins[1]->side != 0 ? query->agent->slop : 0.0);
    return true;
}

// No valid arc is more than half a turn, so what seems more is a turn the wrong way.
static bool wrap_is_slack(const taut_pin *pin, pair2 onward)
{
    return pin->side != 0 && pin->side * pair_cross(pin->heading, onward) < 1e-9 &&
           pair_dot(pin->heading, onward) > -0.999;
}

// The side of a leg on which the path must keep an end of a wall. It is the side that the point kept it on.
static int wrap_choose_side(const wrap_leg *leg, const plane_wall *wall, cubby_vec2 point)
{
    const cubby_vec2 from = leg->pins[1]->line[0];
    const cubby_vec2 to = leg->pins[1]->line[1];
    double side = pair_side(from, to, point);
    side = side != 0 ? side : pair_side(from, to, wall->from) + pair_side(from, to, wall->to);
    side = side != 0 ? side : -pair_dot(pair_between(from, to), pair_between(wall->from, wall->to));
    return side > 0 ? TAUT_LEFT : TAUT_RIGHT;
}

// What stands in the way of a leg.
typedef struct wrap_hindrance {
    taut_pin intruder; // the vertex that reaches deepest into the body's way; its side is 0 if there is none
    double depth;
    bool is_blocked; // a wall crosses the leg, or comes too near its end
} wrap_hindrance;

static void wrap_try_vertex(const wrap_leg *leg, const plane_wall *wall, cubby_vec2 point, wrap_hindrance *hindrance)
{
    const pair2 offset = pair_between(leg->from, point);
    const double aside = pair_cross(leg->heading, offset);
    if (fabs(aside) < leg->radius && pair_dot(leg->heading, offset) > 0 &&
        pair_dot(leg->heading, pair_between(leg->to, point)) < 0) {
        const int side = wrap_choose_side(leg, wall, point);
        if (leg->radius - side * aside > hindrance->depth) {
            hindrance->depth = leg->radius - side * aside;
            hindrance->intruder.point = point;
            hindrance->intruder.cell = wall->cell != CUBBY_NONE ? wall->cell : leg->pins[0]->cell;
            hindrance->intruder.side = side;
        }
    }
}

static wrap_hindrance wrap_try_walls(const plane_query *query, const wrap_leg *leg)
{
    wrap_hindrance hindrance = {*leg->pins[1], 0, false};
    hindrance.intruder.side = 0;
    hindrance.intruder.link = CUBBY_NONE;
    hindrance.intruder.is_intruder = true;
    for (uint32_t i = 0; i < query->wall_count; i++) {
        const plane_wall *wall = &query->walls[i];
        const double first = pair_cross(leg->heading, pair_between(leg->from, wall->from));
        const double last = pair_cross(leg->heading, pair_between(leg->from, wall->to));
        if (larger_double(smaller_double(first, last), -larger_double(first, last)) >=
            leg->radius + query->agent->slop / 2) {
            continue;
        }
        wrap_try_vertex(leg, wall, wall->from, &hindrance);
        wrap_try_vertex(leg, wall, wall->to, &hindrance);
        hindrance.is_blocked |=
            first * last < 0 &&
            pair_side(wall->from, wall->to, leg->from) * pair_side(wall->from, wall->to, leg->to) < 0;
        hindrance.is_blocked |=
            leg->pins[1]->side != 0 && pair_is_near_segment(leg->to, wall->from, wall->to, leg->radius);
    }
    return hindrance;
}

// Whether a wall lies wholly on the far side of a pin from its arc, as the pin's own walls do.
static inline bool wrap_is_behind(const plane_query *query, const wrap_leg *leg, const plane_wall *wall)
{
    const taut_pin *pin = leg->pins[0];
    const pair2 outward[3] = {wrap_outward(pin, pin->heading), wrap_outward(pin, leg->heading),
                              pair_step(pin->heading, leg->heading, -1)};
    const pair2 from = pair_between(pin->point, wall->from);
    const pair2 to = pair_between(pin->point, wall->to);
    const double doubt = query->agent->slop / 2;
    return larger_double(larger_double(pair_dot(from, outward[0]), pair_dot(to, outward[0])),
                         larger_double(pair_dot(from, outward[1]), pair_dot(to, outward[1]))) <= doubt &&
           larger_double(pair_dot(from, outward[2]), pair_dot(to, outward[2])) <= 0;
}

// Whether a wall leaves room for the arc that leads into a leg. A gap that only just does is left to the chart, so that
// paths and fields agree on it.
static bool wrap_arc_clears(const plane_query *query, const wrap_leg *leg, const plane_wall *wall)
{
    const taut_pin *pin = leg->pins[0];
    if (wrap_is_behind(query, leg, wall) || !pair_is_near_segment(pin->point, wall->from, wall->to, 2 * query->reach)) {
        return true;
    }
    const pair2 way = pair_to_segment(pin->point, wall->from, wall->to);
    const double facing =
        larger_double(pair_dot(way, wrap_outward(pin, pin->heading)), pair_dot(way, wrap_outward(pin, leg->heading)));
    if (facing > 0.7 * pair_length(way) || (pair_dot(way, pin->heading) > 0 && pair_dot(way, leg->heading) < 0)) {
        return false;
    }
    cubby_vec2 points[TAUT_MOST_ARC_POINTS + 2] = {wrap_touch(query, pin, pin->heading)};
    const uint32_t count = 1 + cubbyi_list_arc_points(query, pin, leg->heading, points + 1);
    points[count] = leg->from;
    for (uint32_t i = 0; i < count; i++) {
        if (pair_is_near_segment(points[i + 1], wall->from, wall->to, leg->radius) ||
            pair_is_near_segment(wall->from, points[i], points[i + 1], leg->radius) ||
            pair_is_near_segment(wall->to, points[i], points[i + 1], leg->radius)) {
            return false;
        }
    }
    return true;
}

static bool wrap_arc_is_clear(const plane_query *query, const wrap_leg *leg)
{
    bool is_clear = true;
    for (uint32_t i = 0; i < query->wall_count && is_clear && leg->pins[0]->side != 0; i++) {
        is_clear = wrap_arc_clears(query, leg, &query->walls[i]);
    }
    return is_clear;
}

// Leaves only true walls among those gathered, and returns whether there were others.
static bool wrap_drop_one_way(plane_query *query)
{
    const uint32_t count = query->wall_count;
    if (query->meets_one_way) {
        query->wall_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            query->walls[query->wall_count] = query->walls[i];
            query->wall_count += !query->walls[i].is_one_way;
        }
    }
    return query->wall_count < count;
}

static void wrap_settle_pin(taut_search *search, uint32_t *next)
{
    search->pins[search->pin_count++] = search->pins[(*next)++];
}

// The pins before `pin_count` are settled, and those from `*next` wait. Returns false if the string cannot be laid.
static bool wrap_lay_leg(taut_search *search, uint32_t *next)
{
    plane_query *query = search->query;
    const taut_pin *from = &search->pins[search->pin_count - 1];
    taut_pin *to = &search->pins[*next];
    wrap_leg leg = {{from, to}, {0, 0}, {0, 0}, {0, 0}, 0};
    if (!wrap_find_tangent(query, &leg)) {
        wrap_settle_pin(search, next);
        return false;
    }
    if (wrap_is_slack(from, leg.heading)) {
        search->pin_count--;
        return true;
    }
    const cubby_ray2 line = {from->point, to->point, from->cell};
    cubbyi_gather_walls_round_leg(query, line, from->side != 0 || to->side != 0 ? 2 * query->reach : query->reach);
    search->passes_one_way |= wrap_drop_one_way(query);
    const wrap_hindrance hindrance = wrap_try_walls(query, &leg);
    if (hindrance.intruder.side != 0) {
        search->pins[--*next] = hindrance.intruder;
        return true;
    }
    to->heading = leg.heading;
    to->is_blocked = hindrance.is_blocked || !wrap_arc_is_clear(query, &leg);
    // The next flood must start on this side of every wall, and an intruder may have been met from behind.
    const uint32_t cell = to->is_intruder && !to->is_blocked ? cubby_locate2(query->level, leg.to, to->cell) : to->cell;
    to->cell = cell != CUBBY_NONE ? cell : to->cell;
    wrap_settle_pin(search, next);
    return !from->is_blocked && !(to->is_blocked && to->side == 0);
}

bool cubbyi_wrap_taut_path(taut_search *search, uint32_t first)
{
    uint64_t tries_left = (uint64_t)WRAP_TRIES_PER_PIN * (search->capacity - first);
    search->pin_count = 0;
    search->passes_one_way = false;
    for (uint32_t next = first; next < search->capacity;) {
        if (search->pin_count == 0 || search->pins[search->pin_count - 1].link != CUBBY_NONE) {
            wrap_settle_pin(search, &next);
        } else if (tries_left-- == 0 || next == search->pin_count || !wrap_lay_leg(search, &next)) {
            return false;
        }
    }
    return true;
}
