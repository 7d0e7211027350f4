// Vectors of the plane in double precision, where products of differences of vertices are exact. "Left" is the side of
// positive cross products, which is a cell's inside as seen along its edges.
#ifndef CUBBY_RUNTIME_PATH_PLANE_PAIR_H
#define CUBBY_RUNTIME_PATH_PLANE_PAIR_H

#include "runtime/path/agent.h"

typedef struct pair2 {
    double x;
    double y;
} pair2;

static inline pair2 pair_of(double x, double y)
{
    const pair2 result = {x, y};
    return result;
}

static inline pair2 pair_from(cubby_vec2 a)
{
    return pair_of(a.x, a.y);
}

static inline cubby_vec2 pair_to(pair2 a)
{
    const cubby_vec2 result = {(float)a.x, (float)a.y};
    return result;
}

static inline pair2 pair_between(cubby_vec2 from, cubby_vec2 to)
{
    return pair_of((double)to.x - from.x, (double)to.y - from.y);
}

static inline pair2 pair_scale(pair2 a, double factor)
{
    return pair_of(a.x * factor, a.y * factor);
}

static inline pair2 pair_step(pair2 a, pair2 direction, double amount)
{
    return pair_of(a.x + direction.x * amount, a.y + direction.y * amount);
}

static inline cubby_vec2 pair_move(cubby_vec2 point, pair2 direction, double amount)
{
    return pair_to(pair_step(pair_from(point), direction, amount));
}

static inline double pair_cross(pair2 a, pair2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double pair_dot(pair2 a, pair2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double pair_length(pair2 a)
{
    return sqrt(pair_dot(a, a));
}

static inline double pair_distance(cubby_vec2 a, cubby_vec2 b)
{
    return pair_length(pair_between(a, b));
}

// A quarter turn to the left.
static inline pair2 pair_left(pair2 a)
{
    return pair_of(-a.y, a.x);
}

// Turns by the angle whose cosine and sine are `turn`.
static inline pair2 pair_turn(pair2 a, pair2 turn)
{
    return pair_step(pair_scale(a, turn.x), pair_left(a), turn.y);
}

// Zero gives the x axis.
static inline pair2 pair_unit(pair2 a)
{
    const double length = pair_length(a);
    return length > 0 ? pair_scale(a, 1 / length) : pair_of(1, 0);
}

static inline bool pair_is_within(pair2 a, double distance)
{
    return pair_dot(a, a) < distance * distance;
}

// Positive if `point` is to the left of the line from `from` through `to`.
static inline double pair_side(cubby_vec2 from, cubby_vec2 to, cubby_vec2 point)
{
    return pair_cross(pair_between(from, to), pair_between(from, point));
}

// The way from a point to the nearest point of a segment.
static inline pair2 pair_to_segment(cubby_vec2 point, cubby_vec2 from, cubby_vec2 to)
{
    const pair2 along = pair_between(from, to);
    const pair2 offset = pair_between(point, from);
    return pair_step(offset, along, path_clamp(-pair_dot(offset, along) / pair_dot(along, along), 0, 1));
}

// Most segments are ruled out by their lines, which needs no division.
static inline bool pair_is_near_segment(cubby_vec2 point, cubby_vec2 from, cubby_vec2 to, double distance)
{
    const pair2 along = pair_between(from, to);
    const double height = pair_cross(along, pair_between(from, point));
    return height * height < distance * distance * pair_dot(along, along) &&
           pair_is_within(pair_to_segment(point, from, to), distance);
}

#endif
