// Choosing a velocity in the plane, among half-planes of those that are allowed.
#ifndef CUBBY_RUNTIME_SHAPE_CROWD_VELOCITY_H
#define CUBBY_RUNTIME_SHAPE_CROWD_VELOCITY_H

#include "runtime/core/triple.h"

// Velocities v with dot(normal, v) >= least are allowed. The normal is of unit length.
typedef struct velocity_limit {
    cubby_vec2 normal;
    float least;
} velocity_limit;

// One agent as another sees it.
typedef struct crowd_encounter {
    cubby_vec2 offset; // from the one who sees
    cubby_vec2 own_velocity;
    cubby_vec2 other_velocity;
    float radius; // the sum of the two
    float share;  // of the swerve, that the one who sees takes on
} crowd_encounter;

// The velocities that avoid the other for `horizon` seconds, or that part the two within `seconds` if they overlap.
velocity_limit cubbyi_limit_for_encounter(const crowd_encounter *encounter, float horizon, float seconds);

// The nearest velocity to the wish that is no faster than `speed`. A limit that cannot be met together with the earlier
// ones is loosened until it can, so the most important go first.
cubby_vec2 cubbyi_choose_velocity(velocity_limit *limits, uint32_t count, cubby_vec2 wish, float speed);

static inline float flat_dot(cubby_vec2 a, cubby_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float flat_cross(cubby_vec2 a, cubby_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline cubby_vec2 flat_scale(cubby_vec2 v, float factor)
{
    return (cubby_vec2){v.x * factor, v.y * factor};
}

static inline cubby_vec2 flat_step(cubby_vec2 from, cubby_vec2 direction, float amount)
{
    return (cubby_vec2){from.x + direction.x * amount, from.y + direction.y * amount};
}

// A quarter turn, from x towards y.
static inline cubby_vec2 flat_turned(cubby_vec2 v)
{
    return (cubby_vec2){-v.y, v.x};
}

static inline cubby_vec2 flat_no_longer_than(cubby_vec2 v, float length)
{
    const float square = flat_dot(v, v);
    return square > length * length ? flat_scale(v, length / sqrtf(square)) : v;
}

#endif
