// The entry points for one 3D ray.
#include "runtime/space3d/step3.h"

// A ray on its way.
typedef struct flight3 {
    const cubby_level *level;
    const cubby_ray3 *ray;
    const cubby_filter *filter;
    facet_walk3 *facets; // for their use, and for any answer that they give
} flight3;

// Where the fast walk has brought a ray, and what it met there. That is never a portal, panes or facets.
typedef struct halt3 {
    uint32_t cell;
    hull_exit3 exit;
    meeting3 met;
} halt3;

#define leave_hulls3 LANES_NAME(leave_hulls3)
#define take_exit3 LANES_NAME(take_exit3)
#define walk_single3 LANES_NAME(walk_single3)
#define is_proved3 LANES_NAME(is_proved3)
#define LANES_KERNEL "runtime/space3d/single3_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"

// In plain C this kernel is three times the size, for no machine that needs it.
static cubby_hit3 cast_single3_scalar(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                      uint32_t located)
{
    return cast_single3_narrow(level, ray, filter, located);
}
#else
#include "runtime/core/vector/each_set.h"
#endif

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, cast_single3)(level, ray, filter, CUBBY_NONE);
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return !cubby_raycast3(level, ray, filter).hit;
}
