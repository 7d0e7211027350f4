// Arithmetic that gives the same bits on every platform. The C library's trigonometry does not.
#ifndef CUBBY_COOKER_BASE_NUMBERS_H
#define CUBBY_COOKER_BASE_NUMBERS_H

#include "runtime/core/triple.h"

#include <stdint.h>

typedef struct cook_vec2 {
    double x;
    double y;
} cook_vec2;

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

#endif
