// How far a shape is from a convex obstacle, and when it first touches one.
#ifndef CUBBY_RUNTIME_SHAPE_SWEEP_SEPARATION_H
#define CUBBY_RUNTIME_SHAPE_SWEEP_SEPARATION_H

#include "runtime/core/triple.h"

// As parts of a shape's size, and both far below what a float can show. A sweep lets the shape sink in by the first,
// which is what makes touching free; only the second counts as an overlap, so no sweep can end in one.
#define SHAPE_SLACK 1e-10
#define SHAPE_OVERLAP 1e-9

enum {
    APPROACH_MOST_STEPS = 48,
};

// An upright box grown by a radius: a point, a ball, a box or a capsule.
typedef struct rounded_box {
    triple half;
    double radius;
} rounded_box;

static inline double rounded_box_size(const rounded_box *shape)
{
    return shape->radius + shape->half.x + shape->half.y + shape->half.z;
}

static inline bool rounded_box_is_ball(const rounded_box *shape)
{
    return shape->half.x + shape->half.y + shape->half.z == 0;
}

// At least the spacing of floats where a shape stands, and at most a few times that.
static inline double float_spacing_at(triple center, const rounded_box *shape)
{
    return (larger_double(triple_largest(center), rounded_box_size(shape)) + FLT_MIN) * FLT_EPSILON;
}

// A segment in 2D, or a triangle in 3D.
typedef struct wall_face {
    triple corners[3];
    triple normal; // of unit length, into the cell that it bounds; zero for a triangle without area
    bool is_triangle;
} wall_face;

typedef struct shape_separation {
    double gap;    // below zero, how deep the overlap is
    triple normal; // the direction in which the gap grows fastest
} shape_separation;

static inline bool separation_overlaps(const shape_separation *separation, const rounded_box *shape)
{
    return separation->gap < -SHAPE_OVERLAP * rounded_box_size(shape);
}

typedef shape_separation separation_measure(const void *obstacle, const rounded_box *shape, triple center);

// How far a box reaches from its centre along a direction, times the direction's length.
static inline double box_reach_along(triple half, triple direction)
{
    return fabs(direction.x) * half.x + fabs(direction.y) * half.y + fabs(direction.z) * half.z;
}

static inline double reach_towards_face(const wall_face *face, triple half)
{
    return box_reach_along(half, face->normal);
}

// From a point to the nearest point of a box.
static inline triple offset_to_box(triple point, triple center, triple half)
{
    const triple offset = triple_subtract(center, point);
    return (triple){offset.x - larger_double(-half.x, smaller_double(offset.x, half.x)),
                    offset.y - larger_double(-half.y, smaller_double(offset.y, half.y)),
                    offset.z - larger_double(-half.z, smaller_double(offset.z, half.z))};
}

// From the whole line or plane of a face, for a shape that reaches so far towards it.
static inline shape_separation separation_from_plane(const wall_face *face, double reach, triple center)
{
    const double height = triple_dot(face->normal, triple_subtract(center, face->corners[0]));
    return (shape_separation){fabs(height) - reach, triple_scale(face->normal, copysign(1, height))};
}

static inline shape_separation separation_along(triple offset, const wall_face *face, double radius)
{
    const double distance = triple_length(offset);
    return (shape_separation){distance - radius, distance > 0 ? triple_divide(offset, distance) : face->normal};
}

static inline shape_separation ball_from_segment(const wall_face *face, double radius, triple center)
{
    const triple along = triple_subtract(face->corners[1], face->corners[0]);
    const triple from_first = triple_subtract(center, face->corners[0]);
    const triple from_second = triple_subtract(center, face->corners[1]);
    const bool is_before = from_first.x * along.x + from_first.y * along.y < 0;
    if (is_before || from_second.x * along.x + from_second.y * along.y > 0) {
        return separation_along(is_before ? from_first : from_second, face, radius);
    }
    return separation_from_plane(face, radius, center);
}

shape_separation cubbyi_ball_from_triangle(const wall_face *face, double radius, const triple *point);
shape_separation cubbyi_box_from_segment(const wall_face *face, const rounded_box *shape, const triple *point);
shape_separation cubbyi_box_from_triangle(const wall_face *face, const rounded_box *shape, const triple *point);

// The separation_measure of a wall_face.
static inline shape_separation face_separation(const void *obstacle, const rounded_box *shape, triple center)
{
    const wall_face *face = (const wall_face *)obstacle;
    if (!face->is_triangle && rounded_box_is_ball(shape)) {
        return ball_from_segment(face, shape->radius, center);
    }
    const triple point = center;
    if (!face->is_triangle) {
        return cubbyi_box_from_segment(face, shape, &point);
    }
    return rounded_box_is_ball(shape) ? cubbyi_ball_from_triangle(face, shape->radius, &point)
                                      : cubbyi_box_from_triangle(face, shape, &point);
}

// The same, compiled once, for where a call costs nothing that matters.
separation_measure cubbyi_face_separation;

// What an approach to a face starts from. The gap to its plane is cheaper, and serves as well if there is one.
static inline shape_separation first_face_separation(const wall_face *face, const rounded_box *shape, triple center)
{
    const shape_separation plane =
        separation_from_plane(face, shape->radius + reach_towards_face(face, shape->half), center);
    return plane.gap > 0 ? plane : cubbyi_face_separation(face, shape, center);
}

typedef struct shape_approach {
    double fraction;
    shape_separation separation; // at that fraction of the motion
} shape_approach;

// Carries an approach on to the first contact, and returns whether that comes before `limit`.
//
// The gap to a convex obstacle is a convex function of the fraction, so Newton's method closes on its first zero from
// before it and can never step over it. That takes one step against a flat face and a handful against a corner.
static inline bool approach_obstacle(shape_approach *approach, separation_measure *measure, const void *obstacle,
                                     const rounded_box *shape, triple from, triple motion, double limit)
{
    const double slack = SHAPE_SLACK * rounded_box_size(shape);
    for (int step = 0; step < APPROACH_MOST_STEPS; step++) {
        const double closing = -triple_dot(approach->separation.normal, motion);
        const double gap = approach->separation.gap + slack;
        if (!(closing > 0) || larger_double(gap, 0) >= closing * (limit - approach->fraction)) {
            return false;
        }
        const double next = approach->fraction + gap / closing;
        if (gap <= slack / 16 || next == approach->fraction) {
            break;
        }
        approach->fraction = next;
        approach->separation = measure(obstacle, shape, triple_step(from, motion, next));
    }
    return true;
}

#endif
