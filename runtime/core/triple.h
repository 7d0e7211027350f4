// The double-precision vector of the runtime and the cooker. Doubles hold the differences of floats without loss that
// matters, and one type for both dimensions (z is 0 in 2D) lets sweeps, movement and bodies each be written once.
#ifndef CUBBY_RUNTIME_CORE_TRIPLE_H
#define CUBBY_RUNTIME_CORE_TRIPLE_H

#include "formats/exact_math.h"

#include "cubby/types.h"

#include <float.h>
#include <math.h>

typedef struct triple {
    double x;
    double y;
    double z;
} triple;

static inline double larger_double(double a, double b)
{
    return a > b ? a : b;
}

static inline double smaller_double(double a, double b)
{
    return a < b ? a : b;
}

static inline triple triple_from2(cubby_vec2 v)
{
    return (triple){v.x, v.y, 0};
}

static inline triple triple_from3(cubby_vec3 v)
{
    return (triple){v.x, v.y, v.z};
}

static inline triple triple_from_floats(const float *v)
{
    return (triple){v[0], v[1], v[2]};
}

static inline cubby_vec2 triple_to2(triple v)
{
    return (cubby_vec2){(float)v.x, (float)v.y};
}

static inline cubby_vec3 triple_to3(triple v)
{
#if defined(__GNUC__) && !defined(__clang__)
    // Without `volatile`, GCC 12's vectorizer drops the rounding of a point that is widened again.
    const volatile float x = (float)v.x;
    const volatile float y = (float)v.y;
    return (cubby_vec3){x, y, (float)v.z};
#else
    return (cubby_vec3){(float)v.x, (float)v.y, (float)v.z};
#endif
}

static inline cubby_vec3 vec3_from2(cubby_vec2 v)
{
    return (cubby_vec3){v.x, v.y, 0};
}

static inline cubby_vec2 vec2_from3(cubby_vec3 v)
{
    return (cubby_vec2){v.x, v.y};
}

// The nearest point that a caller can be given.
static inline triple triple_rounded(triple v)
{
    return triple_from3(triple_to3(v));
}

static inline triple triple_add(triple a, triple b)
{
    return (triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline triple triple_subtract(triple a, triple b)
{
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline triple triple_scale(triple v, double factor)
{
    return (triple){v.x * factor, v.y * factor, v.z * factor};
}

static inline triple triple_step(triple from, triple direction, double amount)
{
    return triple_add(from, triple_scale(direction, amount));
}

static inline double triple_dot(triple a, triple b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline triple triple_cross(triple a, triple b)
{
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double triple_length(triple v)
{
    return sqrt(triple_dot(v, v));
}

static inline double triple_distance(triple a, triple b)
{
    return triple_length(triple_subtract(a, b));
}

static inline triple triple_between(triple from, triple to, double fraction)
{
    return triple_step(from, triple_subtract(to, from), fraction);
}

// Dividing, where a reciprocal would be quicker, keeps the axes exact.
static inline triple triple_divide(triple v, double divisor)
{
    return (triple){v.x / divisor, v.y / divisor, v.z / divisor};
}

// Zero stays zero.
static inline triple triple_unit(triple v)
{
    const double length = triple_length(v);
    return length > 0 ? triple_divide(v, length) : v;
}

// As triple_unit(), with one division in place of three. The last bit may differ.
static inline triple triple_unit_quick(triple v)
{
    const double length = triple_length(v);
    return length > 0 ? triple_scale(v, 1 / length) : v;
}

// The part of `v` at right angles to a unit vector.
static inline triple triple_across(triple v, triple unit)
{
    return triple_step(v, unit, -triple_dot(v, unit));
}

static inline double triple_largest(triple v)
{
    return larger_double(larger_double(fabs(v.x), fabs(v.y)), fabs(v.z));
}

// Whether a float can hold each part. False for NaN.
static inline bool triple_is_finite(triple v)
{
    return fabs(v.x) <= FLT_MAX && fabs(v.y) <= FLT_MAX && fabs(v.z) <= FLT_MAX;
}

#endif
