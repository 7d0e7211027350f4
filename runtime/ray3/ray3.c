#include "runtime/ray3/careful.h"

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    cubby_hit3 hit = {.point = ray->from, .cell = CUBBY_NONE, .gate = CUBBY_NONE, .body = CUBBY_NONE, .hit = true};
    const cubby_status status = level_admits(level, 3);
    if (status != CUBBY_OK || !point3_is_finite(ray->from) || !point3_is_finite(ray->to)) {
        hit.status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
        return hit;
    }
    const query_filter resolved = resolve_filter(level, filter);
    hit.cell = cubbyi_locate3(level, ray->from, ray->cell, &resolved,
                              wide3_subtract(wide3_from(ray->to), wide3_from(ray->from)));
    if (hit.cell == CUBBY_NONE) {
        hit.start_solid = true;
        return hit;
    }
    const query_blocker blocker = cubbyi_find_blocker(level, level_cells3(level)[hit.cell].contents, &resolved);
    if (blocker.blocks) {
        hit.start_solid = true;
        hit.material = blocker.material;
        return hit;
    }
    cubbyi_cast_carefully3(level, ray, hit.cell, &resolved, &hit);
    return hit;
}

void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count, const cubby_filter *filter,
                          cubby_hit3 *hits)
{
    for (size_t i = 0; i < count; i++) {
        hits[i] = cubby_raycast3(level, &rays[i], filter);
    }
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return !cubby_raycast3(level, ray, filter).hit;
}
