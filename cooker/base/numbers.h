// Arithmetic that gives the same bits on every platform. The C library's trigonometry does not.
#ifndef CUBBY_COOKER_BASE_NUMBERS_H
#define CUBBY_COOKER_BASE_NUMBERS_H

#include "formats/exact_math.h"

#include "cubby/types.h"

#include <math.h>
#include <stdint.h>

typedef struct cook_vec2 {
    double x;
    double y;
} cook_vec2;

typedef struct cook_vec3 {
    double x;
    double y;
    double z;
} cook_vec3;

// The cosine in x and the sine in y. Exact at multiples of 90 degrees.
cook_vec2 cook_direction(double degrees);

// A stream of random numbers; any state is a good seed.
typedef struct cook_random {
    uint64_t state;
} cook_random;

uint64_t cook_random_bits(cook_random *random);

// From 0 up to, but not including, `limit`.
uint32_t cook_random_below(cook_random *random, uint32_t limit);
double cook_random_between(cook_random *random, double low, double high);

static inline cook_vec3 cook_widen3(cubby_vec3 point)
{
    return (cook_vec3){point.x, point.y, point.z};
}

static inline cook_vec3 cook_add3(cook_vec3 a, cook_vec3 b)
{
    return (cook_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline cook_vec3 cook_subtract3(cook_vec3 a, cook_vec3 b)
{
    return (cook_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline cook_vec3 cook_scale3(cook_vec3 a, double factor)
{
    return (cook_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double cook_dot3(cook_vec3 a, cook_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cook_vec3 cook_cross3(cook_vec3 a, cook_vec3 b)
{
    return (cook_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double cook_length3(cook_vec3 a)
{
    return sqrt(cook_dot3(a, a));
}

// Zero stays zero.
static inline cook_vec3 cook_normalize3(cook_vec3 a)
{
    const double length = cook_length3(a);
    return length > 0 ? cook_scale3(a, 1 / length) : a;
}

#endif
