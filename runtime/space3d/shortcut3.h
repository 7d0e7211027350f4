// Quick ways to find a ray's first cell, and to see that it meets nothing. They change no answer, so only the foremost
// set of vectors has them.
#ifndef CUBBY_RUNTIME_SPACE3D_SHORTCUT3_H
#define CUBBY_RUNTIME_SPACE3D_SHORTCUT3_H

#include "runtime/space3d/step3.h"

// Whether the fast walk may try a cell as a ray's first without asking the filter.
LANES_INLINE bool is_hint_usable3(const cubby_level *level, uint32_t cell)
{
    return cell < level_cells3_count(level) && level_hulls3(level)[cell].contents == BLOB_CONTENTS_EMPTY;
}

// The cell that cubbyi_locate3() would give with no hint, if the point is well inside it and it is empty. Otherwise
// CUBBY_NONE.
uint32_t cubbyi_find_plain_cell3(const cubby_level *level, const cubby_vec3 *point);

// As cubbyi_locate_start3(), but for a ray that may not be tame.
LANES_INLINE uint32_t find_start3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    const bool is_quick = ray->cell >= level_cells3_count(level) && LANES_RUNS_FOREMOST(level);
    const uint32_t cell = is_quick ? cubbyi_find_plain_cell3(level, &ray->from) : CUBBY_NONE;
    return lanes_likely(cell != CUBBY_NONE) ? cell : cubbyi_locate_start3(level, ray, filter);
}

// In open air, a ray that leaves the level and misses every obstacle cannot have started in a solid.
LANES_INLINE bool must_prove_start3(const cubby_level *level, bool may_end_inside)
{
    return may_end_inside || (level_level(level)->flags & BLOB_LEVEL_IN_OPEN_AIR) == 0;
}

// Whether a ray starts in the air and misses all of the level's obstacles. Unless it `may_end_inside`, it must also end
// outside the level, and so in no cell.
bool cubbyi_is_plainly_clear3(const cubby_level *level, const cubby_ray3 *ray, bool may_end_inside);

#define LANES_SET LANES_FOREMOST

LANES_FUNCTION lanes measure_axis_overhang3(const blob_level *facts, lanes coordinate, int axis)
{
    return lanes_maximum(lanes_subtract(lanes_load_splat(&facts->minimum[axis]), coordinate),
                         lanes_subtract(coordinate, lanes_load_splat(&facts->maximum[axis])));
}

// How far a point is beyond the level's extent, negative within it.
LANES_FUNCTION lanes measure_overhang3(const cubby_level *level, lanes3 point)
{
    const blob_level *facts = level_level(level);
    return lanes_maximum(
        lanes_maximum(measure_axis_overhang3(facts, point.x, 0), measure_axis_overhang3(facts, point.y, 1)),
        measure_axis_overhang3(facts, point.z, 2));
}

// Whether a ray goes from within the level's extent to well beyond it.
LANES_FUNCTION lanes leaves_level3(const cubby_level *level, lanes3 from, lanes3 to)
{
    return lanes_and(lanes_less(measure_overhang3(level, from), lanes_splat(0)),
                     lanes_less(lanes_splat(level->reach * BLOB_OBSTACLE3_MARGIN), measure_overhang3(level, to)));
}

// A ray made ready for boxes.
typedef struct ray_axes3 {
    lanes3 from;
    lanes3 pace;    // the share of the ray that covers one unit
    lanes3 inverse; // the same, with the sign of its direction
} ray_axes3;

LANES_FUNCTION lanes measure_pace3(lanes path)
{
    return lanes_divide(lanes_splat(1), lanes_maximum(lanes_absolute(path), lanes_splat(STEP3_LEAST_HEIGHT)));
}

LANES_FUNCTION ray_axes3 aim_axes3(const lines3 *line)
{
    const lanes sign = lanes_splat(-0.0F);
    const lanes3 pace = {measure_pace3(line->path.x), measure_pace3(line->path.y), measure_pace3(line->path.z)};
    return (ray_axes3){line->from,
                       pace,
                       {lanes_or(pace.x, lanes_and(line->path.x, sign)),
                        lanes_or(pace.y, lanes_and(line->path.y, sign)),
                        lanes_or(pace.z, lanes_and(line->path.z, sign))}};
}

// The slab test of Kay and Kajiya: along each axis, the ray is in the box for `spread` either side of `middle`.
LANES_FUNCTION lanes misses_box3(const ray_axes3 *ray, lanes3 center, lanes3 half)
{
    const lanes3 middle = {lanes_multiply(lanes_subtract(center.x, ray->from.x), ray->inverse.x),
                           lanes_multiply(lanes_subtract(center.y, ray->from.y), ray->inverse.y),
                           lanes_multiply(lanes_subtract(center.z, ray->from.z), ray->inverse.z)};
    const lanes3 spread = {lanes_multiply(half.x, ray->pace.x), lanes_multiply(half.y, ray->pace.y),
                           lanes_multiply(half.z, ray->pace.z)};
    const lanes first =
        lanes_maximum(lanes_maximum(lanes_subtract(middle.x, spread.x), lanes_subtract(middle.y, spread.y)),
                      lanes_maximum(lanes_subtract(middle.z, spread.z), lanes_splat(0)));
    const lanes last = lanes_minimum(lanes_minimum(lanes_add(middle.x, spread.x), lanes_add(middle.y, spread.y)),
                                     lanes_minimum(lanes_add(middle.z, spread.z), lanes_splat(1)));
    return lanes_less(last, first);
}

#undef LANES_SET

#endif
