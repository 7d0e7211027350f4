#include "runtime/shape/sight/outline.h"

#include "runtime/space2d/cell2.h"

static bool is_same_sight_point(cubby_vec2 a, cubby_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

void cubbyi_add_sight_corner(sight_outline *outline, cubby_vec2 point)
{
    if (outline->count > 0 && is_same_sight_point(point, outline->last)) {
        return;
    }
    if (outline->count < outline->capacity) {
        outline->points[outline->count] = point;
    }
    outline->first = outline->count == 0 ? point : outline->first;
    outline->last = point;
    outline->count++;
}

static void add_circle_corner(sight_outline *outline, triple direction)
{
    cubbyi_add_sight_corner(outline, triple_to2(triple_step(outline->eye, triple_unit(direction), outline->range)));
}

// Passes the circle's corners up to a direction, and adds them if the outline is on the circle.
static void turn_sight_to(sight_outline *outline, triple direction)
{
    while (triple_cross(outline->next_corner, direction).z > triple_largest(direction) * FLT_EPSILON) {
        if (outline->is_on_circle) {
            add_circle_corner(outline, outline->next_corner);
        }
        outline->next_corner = sight_turned(outline->next_corner, outline->turn);
    }
}

static void follow_sight_circle(sight_outline *outline, triple from, triple to)
{
    if (!outline->is_on_circle) {
        add_circle_corner(outline, from);
        outline->is_on_circle = true;
    }
    turn_sight_to(outline, to);
}

// A wall that goes straight on from the last, as those of a row of tiles do, adds no corner.
static void follow_sight_wall(sight_outline *outline, const cubby_vec2 *edge, cubby_vec2 from, cubby_vec2 to)
{
    const bool goes_on = !outline->is_on_circle && outline->count > 1 &&
                         !is_same_sight_point(outline->wall[0], outline->wall[1]) &&
                         cubbyi_orient2(outline->wall[0], outline->wall[1], edge[0]) == 0 &&
                         cubbyi_orient2(outline->wall[0], outline->wall[1], edge[1]) == 0;
    if (!goes_on) {
        cubbyi_add_sight_corner(outline, from);
        // Unless this stretch has a length, there is no corner of its own for the next to take the place of.
        outline->wall[0] = edge[0];
        outline->wall[1] = edge[is_same_sight_point(from, to) ? 0 : 1];
    } else if (!is_same_sight_point(to, outline->last)) {
        outline->count--;
    }
    cubbyi_add_sight_corner(outline, to);
    outline->is_on_circle = false;
}

// The fraction of an edge at which the ray through a point crosses it. `start` is about the eye.
static double cross_sight_edge(triple start, triple along, triple ray)
{
    const double fraction = triple_cross(start, ray).z / triple_cross(ray, along).z;
    return smaller_double(larger_double(fraction, 0), 1);
}

void cubbyi_add_seen_edge(sight_outline *outline, const cubby_vec2 *edge, cubby_vec2 from, cubby_vec2 to)
{
    const triple first_ray = triple_subtract(triple_from2(from), outline->eye);
    const triple last_ray = triple_subtract(triple_from2(to), outline->eye);
    const triple start = triple_subtract(triple_from2(edge[0]), outline->eye);
    const triple along = triple_subtract(triple_from2(edge[1]), triple_from2(edge[0]));
    const double first = is_same_sight_point(from, edge[0]) ? 0 : cross_sight_edge(start, along, first_ray);
    const double last = is_same_sight_point(to, edge[1]) ? 1 : cross_sight_edge(start, along, last_ray);
    // The edge's line is within the range for `spread` to either side of `middle`.
    const double square = triple_dot(along, along);
    const double middle = -triple_dot(start, along) / square;
    const triple nearest = triple_step(start, along, middle);
    const double room = outline->range * outline->range - triple_dot(nearest, nearest);
    const double spread = sqrt(larger_double(room, 0) / square);
    const double entry = larger_double(first, middle - spread);
    const double exit = smaller_double(last, middle + spread);
    if (!(room > 0 && entry <= exit)) {
        follow_sight_circle(outline, first_ray, last_ray);
        return;
    }
    if (entry > first) {
        follow_sight_circle(outline, first_ray, triple_step(start, along, entry));
    }
    const triple origin = triple_from2(edge[0]);
    if (outline->is_on_circle) {
        add_circle_corner(outline, entry > first ? triple_step(start, along, entry) : first_ray);
    }
    follow_sight_wall(outline, edge, triple_to2(triple_step(origin, along, entry)),
                      triple_to2(triple_step(origin, along, exit)));
    if (exit < last) {
        turn_sight_to(outline, triple_step(start, along, exit));
        outline->is_on_circle = true;
    }
    turn_sight_to(outline, last_ray);
}

void cubbyi_end_sight_outline(sight_outline *outline, cubby_vec2 to)
{
    if (outline->is_on_circle) {
        add_circle_corner(outline, triple_subtract(triple_from2(to), outline->eye));
    }
    if (outline->count > 1 && is_same_sight_point(outline->first, outline->last)) {
        outline->count--;
    }
}
