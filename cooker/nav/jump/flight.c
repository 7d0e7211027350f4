// A platformer's free flight, and the working memory of its ticks.
#include "cooker/nav/jump/flight.h"

#include "runtime/internal.h"

#include <string.h>

enum {
    FLIGHT_MOST_TICKS = 100000
};

double cook_launch_height(const cubby_platformer *platformer, float speed)
{
    double height = 0;
    float descent = platformer_pull(platformer, -speed);
    for (int tick = 0; descent < 0 && tick < FLIGHT_MOST_TICKS; tick++) {
        height -= descent / platformer_tick_rate(platformer);
        descent = platformer_pull(platformer, descent);
    }
    return height;
}

double cook_ledge_height(const cubby_platformer *platformer)
{
    return cook_launch_height(platformer, platformer->jump_speed) * (1 + platformer->air_jumps) + platformer->step;
}

// Each air jump is kept until the body is about to fall too low.
double cook_jump_length(const cubby_platformer *platformer, double rise)
{
    const double rate = platformer_tick_rate(platformer);
    const double height_of_one = cook_launch_height(platformer, platformer->jump_speed);
    uint32_t jumps = platformer->air_jumps;
    float descent = -platformer->jump_speed;
    double height = 0;
    int ticks = 1;
    for (; ticks < FLIGHT_MOST_TICKS; ticks++) {
        descent = platformer_pull(platformer, descent);
        height -= descent / rate;
        if (descent >= 0 && height + platformer->step + jumps * height_of_one < rise) {
            if (jumps == 0) {
                break;
            }
            jumps--;
            height += descent / rate;
            descent = -platformer->jump_speed;
            ticks--;
        }
    }
    return (double)(ticks + platformer_coyote_ticks(platformer)) * platformer->run_speed / rate;
}

cubby_gates *cook_unlocked_gates(cook_context *cook, const cubby_level *level, const cubby_gates *gates, uint64_t keys)
{
    const size_t size = cubby_gates_size(level);
    cubby_gates *copy = cubby_gates_init(level, cook_allocate(cook, size, 1), size);
    if (gates != NULL) {
        memcpy(copy, gates, size);
    }
    cubby_gates_unlock(level, copy, keys);
    return copy;
}

cubby_scratch *cook_new_scratch(cook_context *cook, const cubby_level *level)
{
    const size_t size = cubby_scratch_size(level);
    return cubby_scratch_init(level, cook_allocate(cook, size, 1), size);
}
