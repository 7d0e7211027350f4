// The start of a 2D ray that the kernels cannot take: on a wall, in a solid, outside the extent, or not a ray at all.
// The exact walk also takes over here from a kernel that has come to a tie.
#include "runtime/space2d/step2.h"

static void cast_inside_frame(const cast2 *cast)
{
    const cubby_level *level = cast->level;
    const cubby_ray2 *ray = cast->ray;
    uint32_t cell = cubby_locate2(level, ray->from, ray->cell);
    if (cell == CUBBY_NONE) {
        cubbyi_stop_at_start2(cast, CUBBY_NONE, CUBBY_ERROR_STRUCTURE);
        return;
    }
    const bool is_side_given = cell == ray->cell && !cell2_blocks(level, cell, cast->filter);
    bool is_on_platform = false;
    if (!is_side_given) {
        cell = cubbyi_choose_footing2(level, cell, ray->from, cast->filter, &is_on_platform);
    }
    if (cell2_blocks(level, cell, cast->filter)) {
        cubbyi_stop_at_start2(cast, cell, CUBBY_OK);
    } else if (same_point2(ray->from, ray->to)) {
        *cast->hit = make_miss2(ray->to, cell);
    } else {
        cubbyi_walk_exactly2(cast, cell, !is_side_given && !is_on_platform);
    }
}

// From millions of pixels away, the ray is cut where it comes near the extent, and cast from there.
static void cast_from_afar(const cast2 *cast)
{
    const cubby_ray2 *ray = cast->ray;
    const double from[2] = {ray->from.x, ray->from.y};
    const double to[2] = {ray->to.x, ray->to.y};
    const size_t major = fabs(to[1] - from[1]) > fabs(to[0] - from[0]);
    const size_t minor = 1 - major;
    const double *nearer = fabs(from[major]) < fabs(to[major]) ? from : to;
    double cut[2];
    cut[major] = (to[major] > from[major] ? -1.5 : 1.5) * BLOB_COORDINATE_LIMIT;
    cut[minor] = nearer[minor] + (to[minor] - from[minor]) / (to[major] - from[major]) * (cut[major] - nearer[major]);
    const bool is_reached = (from[major] < cut[major]) != (to[major] < cut[major]);
    if (!is_reached || !(fabs(cut[minor]) < BLOB_FRAME_LIMIT - 1)) {
        *cast->hit = make_miss2(ray->to, cubby_locate2(cast->level, ray->to, CUBBY_NONE));
        return;
    }
    const cubby_ray2 rest = {{(float)cut[0], (float)cut[1]}, ray->to, CUBBY_NONE};
    const cast2 inner = {cast->level, cast->filter, &rest, cast->hit};
    cast_inside_frame(&inner);
    if (cast->hit->hit) {
        const double skipped = (cut[major] - from[major]) / (to[major] - from[major]);
        cast->hit->fraction = (float)(skipped + (1 - skipped) * cast->hit->fraction);
    }
}

cubby_hit2 cubbyi_cast_from_anywhere2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter)
{
    cubby_hit2 hit;
    const query_filter resolved = resolve_filter(level, filter);
    const cast2 cast = {level, &resolved, ray, &hit};
    const cubby_status status = level_admits(level, 2);
    if (status != CUBBY_OK || !is_finite2(ray->from) || !is_finite2(ray->to)) {
        cubbyi_stop_at_start2(&cast, CUBBY_NONE, status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
    } else if (is_in_frame2(ray->from)) {
        cast_inside_frame(&cast);
    } else if (border_blocks2(level, &resolved)) {
        cubbyi_stop_at_start2(&cast, CUBBY_NONE, CUBBY_OK);
    } else {
        cast_from_afar(&cast);
    }
    return hit;
}

cubby_hit2 cubbyi_take_over_ray2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter,
                                 uint32_t cell)
{
    if (cell == CUBBY_NONE || !is_finite2(ray->from) || !is_finite2(ray->to) || same_point2(ray->from, ray->to)) {
        return cubbyi_cast_from_anywhere2(level, ray, filter);
    }
    cubby_hit2 hit;
    const query_filter resolved = resolve_filter(level, filter);
    const cast2 cast = {level, &resolved, ray, &hit};
    cubbyi_walk_exactly2(&cast, cell, false);
    return hit;
}
