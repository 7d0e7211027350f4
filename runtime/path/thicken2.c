// From a thin path to one with a radius. Each corner becomes a circle, and each leg a tangent between two circles. A
// corner that is too near a tangent is added as a further circle, on the side of the thin leg where it lies.
#include "runtime/path/plane.h"

enum {
    THICKEN_MOST_DEPTH = 64,
};

// The thin leg that is being thickened.
typedef struct thicken_leg {
    plane_pen *pen;
    plane_corner from;
    plane_corner to;
    plane_vector along;
} thicken_leg;

typedef struct thicken_tangent {
    plane_vector heading;
    double length;
} thicken_tangent;

static thicken_tangent thicken_find_tangent(const plane_corner *from, const plane_corner *to, double radius)
{
    const plane_vector way = plane_between(from->point, to->point);
    const double square = pair_dot(way, way);
    const double shift = (to->side - from->side) * radius;
    if (square <= shift * shift) {
        // An end of the path may touch the corner, and so lie just inside its circle.
        const plane_vector across = plane_leftward(plane_unit(way));
        return (thicken_tangent){shift > 0 ? (plane_vector){-across.x, -across.y} : across, 0};
    }
    const double length = sqrt(square - shift * shift);
    const double scale = 1 / square;
    return (thicken_tangent){{(length * way.x + shift * way.y) * scale, (length * way.y - shift * way.x) * scale},
                             length};
}

// Writes a polygon round the pen's corner, from the heading it arrived with to the one it leaves with.
static void thicken_turn(plane_pen *pen, plane_vector leaving)
{
    // The polygon's points are 1.1% farther out than its sides with steps of 16.9 degrees, and 8.7% with 46.
    const double widest = pen->is_cramped ? 0.9568 : 0.6946;
    double cosine = pair_dot(pen->heading, leaving);
    const bool is_reflex = pair_cross(pen->heading, leaving) * pen->corner.side < 0;
    if (cosine > 0 && (is_reflex || cosine > 1 - 1e-14)) {
        return;
    }
    int steps = 1;
    for (; cosine < widest && steps < 32; steps *= 2) {
        cosine = sqrt(path_clamp((1 + cosine) / 2, 0, 1)) * (is_reflex && steps == 1 ? -1 : 1);
    }
    const double sine = steps > 1 ? pen->corner.side * sqrt(path_clamp(1 - cosine * cosine, 0, 1)) : 0;
    const double reach = -pen->corner.side * pen->search->agent->keep / (1 + cosine);
    plane_vector heading = pen->heading;
    for (int step = 1; step <= steps; step++) {
        const plane_vector turned = {heading.x * cosine - heading.y * sine, heading.x * sine + heading.y * cosine};
        const plane_vector next = step < steps ? turned : leaving;
        const plane_vector outward = plane_leftward((plane_vector){heading.x + next.x, heading.y + next.y});
        const cubby_vec2 point = plane_moved(pen->corner.point, outward, reach);
        cubbyi_put_point(pen->search->level, pen->output, plane_widen(point), CUBBY_NONE, pen->cost);
        heading = next;
    }
}

// Whether a wall that does not touch the corner is so near that a coarse polygon round it might not keep clear.
static bool thicken_is_cramped(const path_search *search, cubby_vec2 corner)
{
    const float reach = 2.09F * search->agent->keep;
    for (uint32_t i = 0; i < search->wall_count; i++) {
        const path_wall *wall = &search->walls[i];
        const cubby_vec2 along = {wall->to.x - wall->from.x, wall->to.y - wall->from.y};
        const cubby_vec2 offset = {corner.x - wall->from.x, corner.y - wall->from.y};
        const float square = along.x * along.x + along.y * along.y;
        const float height = along.x * offset.y - along.y * offset.x;
        // A wall matters only from its free side.
        if (height >= 0 && height * height < reach * reach * square && !plane_same(wall->from, corner) &&
            !plane_same(wall->to, corner) && plane_is_within(plane_to_segment(corner, wall->from, wall->to), reach)) {
            return true;
        }
    }
    return false;
}

// The side of the thin leg that a point is on, or 0 if it is on its line, give or take rounding.
static float thicken_clear_side(const thicken_leg *leg, cubby_vec2 point)
{
    const double side = pair_cross(leg->along, plane_between(leg->from.point, point));
    const double doubt = leg->pen->search->agent->slop * (fabs(leg->along.x) + fabs(leg->along.y));
    return (float)((side > doubt) - (side < -doubt));
}

// Whether the leg is through with a gate by the time that it passes a point.
static bool thicken_is_before(const thicken_leg *leg, const path_gate *gate, cubby_vec2 point)
{
    return pair_dot(leg->along, plane_between(gate->left, point)) > 0 &&
           pair_dot(leg->along, plane_between(gate->right, point)) > 0;
}

// A corner that the leg touches is an end of a gate, or else the leg runs along the edge of a cell, which is on the
// other side.
static float thicken_side_in_corridor(const thicken_leg *leg, cubby_vec2 point)
{
    const path_gate *gates = leg->pen->search->corridor;
    for (uint32_t gate = leg->from.gate; gate <= leg->to.gate; gate++) {
        if (plane_same(gates[gate].left, point) || plane_same(gates[gate].right, point)) {
            return plane_same(gates[gate].left, point) ? 1 : -1;
        }
    }
    for (uint32_t gate = leg->from.gate; gate < leg->to.gate; gate++) {
        const blob_cell2 *cell = &level_cells2(leg->pen->search->level)[gates[gate].cell];
        double bulge = 0;
        bool has_point = false;
        for (uint32_t i = 0; i < BLOB_CELL2_EDGES; i++) {
            bulge += pair_cross(leg->along, plane_between(leg->from.point, cell2_vertex(cell, i)));
            has_point |= plane_same(cell2_vertex(cell, i), point);
        }
        if (has_point && !thicken_is_before(leg, &gates[gate + 1], point)) {
            return bulge > 0 ? -1 : 1;
        }
    }
    const double side = pair_cross(leg->along, plane_between(leg->from.point, point));
    return (float)((side > 0) - (side < 0));
}

// The side of the thin leg that an end of `owner` is on. If the leg touches it, the walls that lead away from it tell.
static float thicken_side_of(const thicken_leg *leg, const path_wall *owner, cubby_vec2 point)
{
    const path_search *search = leg->pen->search;
    float side = thicken_clear_side(leg, point);
    for (uint32_t i = 0; i < search->wall_count && side == 0; i++) {
        const path_wall *wall = &search->walls[i];
        if ((wall == owner || !wall->is_platform) && (plane_same(wall->from, point) || plane_same(wall->to, point))) {
            side = thicken_clear_side(leg, plane_same(wall->from, point) ? wall->to : wall->from);
        }
    }
    return side != 0 ? side : thicken_side_in_corridor(leg, point);
}

// Whether a leg would come down on a platform, and must keep clear of its ends.
static bool thicken_meets_platform(const thicken_leg *leg, plane_vector heading, const path_wall *platform)
{
    return pair_cross(heading, plane_between(platform->from, platform->to)) > 0 &&
           (plane_side(platform->from, platform->to, leg->from.point) >= 0 ||
            plane_side(platform->from, platform->to, leg->pen->corner.point) >= 0);
}

// Finds the corner that pushes the tangent from the pen to `target` farthest aside. Its side is 0 if there is none.
static plane_corner thicken_find_intruder(const thicken_leg *leg, const plane_corner *target, thicken_tangent tangent)
{
    const path_search *search = leg->pen->search;
    const plane_corner *from = &leg->pen->corner;
    const double radius = search->agent->keep;
    double least = radius - search->agent->slop;
    plane_corner intruder = {.side = 0};
    for (uint32_t i = 0; i < search->wall_count; i++) {
        const path_wall *wall = &search->walls[i];
        // Every corner of a wall is the start of one, but a platform has an end of its own.
        const int ends = wall->is_platform ? 2 * thicken_meets_platform(leg, tangent.heading, wall) : 1;
        for (int end = 0; end < ends; end++) {
            const cubby_vec2 point = end == 0 ? wall->from : wall->to;
            const plane_vector offset = plane_between(from->point, point);
            const double ahead = pair_dot(tangent.heading, offset);
            if (ahead <= 0 || ahead >= tangent.length || plane_same(point, target->point)) {
                continue;
            }
            const float side = thicken_side_of(leg, wall, point);
            const double clearance = side * (pair_cross(tangent.heading, offset) + from->side * radius);
            if (side != 0 && clearance < least) {
                least = clearance;
                intruder = (plane_corner){point, from->gate, side};
            }
        }
    }
    return intruder;
}

// Whether the path would turn away from a corner on its way to the next, as it does once another has pushed it aside.
static bool thicken_is_slack(const plane_corner *corner, plane_vector heading, const plane_corner *next, double radius)
{
    const plane_vector leaving = thicken_find_tangent(corner, next, radius).heading;
    return pair_dot(heading, leaving) > 0 && pair_cross(heading, leaving) * corner->side < -1e-6;
}

void cubbyi_thicken_leg2(plane_pen *pen, plane_corner next, uint32_t link)
{
    path_search *search = pen->search;
    const path_gate *gates = search->corridor;
    const thicken_leg leg = {pen, pen->corner, next, plane_between(pen->corner.point, next.point)};
    cubbyi_gather_along2(search, gates[leg.from.gate].cell, leg.from.point, next.point, 2.09F * search->agent->keep);
    plane_corner targets[THICKEN_MOST_DEPTH];
    uint32_t count = 0;
    uint32_t budget = 2 * search->wall_count;
    targets[count++] = next;
    while (count > 0) {
        const plane_corner *target = &targets[count - 1];
        const thicken_tangent tangent = thicken_find_tangent(&pen->corner, target, search->agent->keep);
        // Whether the end of a platform is a corner depends on the way that the path comes to it.
        if (target->side == 0 && (gates[next.gate].flags & PLANE_PINNED) == 0 &&
            cubbyi_is_corner2(search, next.point, tangent.heading)) {
            targets[0].side = plane_same(next.point, gates[next.gate].left) ? 1 : -1;
            continue;
        }
        const plane_corner intruder = thicken_find_intruder(&leg, target, tangent);
        if (intruder.side != 0 && count < THICKEN_MOST_DEPTH && budget > 0) {
            targets[count++] = intruder;
            budget--;
            continue;
        }
        if (count > 1 && thicken_is_slack(target, tangent.heading, target - 1, search->agent->keep)) {
            count--;
            continue;
        }
        if (pen->corner.side != 0) {
            thicken_turn(pen, tangent.heading);
        }
        pen->corner = *target;
        pen->heading = tangent.heading;
        pen->is_cramped = target->side != 0 && thicken_is_cramped(search, target->point);
        count--;
    }
    if (pen->corner.side == 0) {
        cubbyi_put_point(search->level, pen->output, plane_widen(next.point), link, pen->cost);
    }
}
