// A sine and cosine from their series, and random numbers (SplitMix64).
#include "cooker/base/numbers.h"

// Taylor series, summed from the small end. Up to 45 degrees, ten terms are below a double's precision.
static cook_vec2 small_direction(double degrees)
{
    const double angle = degrees * (3.14159265358979323846 / 180);
    const double square = angle * angle;
    double cosine = 1;
    double sine = 1;
    for (int power = 20; power > 0; power -= 2) {
        cosine = 1 - cosine * square / (power * (power - 1));
        sine = 1 - sine * square / (power * (power + 1));
    }
    return (cook_vec2){cosine, sine * angle};
}

cook_vec2 cook_direction(double degrees)
{
    const double turn = isfinite(degrees) ? fmod(degrees, 360) : 0;
    const double quarters = floor(turn / 90 + 0.5);
    cook_vec2 direction = small_direction(turn - quarters * 90);
    for (int remaining = ((int)quarters + 4) % 4; remaining > 0; remaining--) {
        direction = (cook_vec2){0 - direction.y, direction.x};
    }
    return direction;
}

// SplitMix64.
uint64_t cook_random_bits(cook_random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

uint32_t cook_random_below(cook_random *random, uint32_t limit)
{
    return (uint32_t)(((cook_random_bits(random) >> 32) * limit) >> 32);
}

double cook_random_between(cook_random *random, double low, double high)
{
    return low + (high - low) * ((double)(cook_random_bits(random) >> 11) * 0x1p-53);
}
