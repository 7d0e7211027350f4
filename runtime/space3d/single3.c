// The entry points for one 3D ray.
#include "runtime/space3d/step3.h"

// Where the fast walk has brought a ray, and what it met there. That is never a portal, panes or facets.
typedef struct halt3 {
    uint32_t cell;
    hull_exit3 exit;
    meeting3 met;
} halt3;

#define leave_hulls3 LANES_NAME(leave_hulls3)
#define walk_single3 LANES_NAME(walk_single3)
#define is_proved3 LANES_NAME(is_proved3)
#define LANES_KERNEL "runtime/space3d/single3_kernel.h"
#include "runtime/core/vector/each_set.h"

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return LANES_CHOOSE(level, cast_single3)(level, ray, filter, CUBBY_NONE);
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return !cubby_raycast3(level, ray, filter).hit;
}
