#include "runtime/space2d/flight2.h"

#define LANES_KERNEL "runtime/space2d/single2_kernel.h"
#include "runtime/core/vector/each_set.h"

cubby_hit2 cubby_raycast2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, cast_single2)(level, ray, filter);
}

bool cubby_line_of_sight2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return !cubby_raycast2(level, ray, filter).hit;
}
