#include "runtime/ray/flight2.h"

#define LANES_SET scalar
#include "runtime/ray/single2_kernel.h"
#undef LANES_SET
#if LANES_HAVE_NARROW
#define LANES_SET narrow
#include "runtime/ray/single2_kernel.h"
#undef LANES_SET
#endif
#if LANES_HAVE_X86
#define LANES_SET avx2
#include "runtime/ray/single2_kernel.h"
#undef LANES_SET
#endif

cubby_hit2 cubby_raycast2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, cast_single2)(level, ray, filter);
}

bool cubby_line_of_sight2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    return !cubby_raycast2(level, ray, filter).hit;
}
