// The common case of walk3.c, and its two searches, in terms of lanes.h. It is included once for each vector set.

typedef struct LANES_NAME(walk3_point) {
    lanes x;
    lanes y;
    lanes z;
} LANES_NAME(walk3_point);
#define walk3_point LANES_NAME(walk3_point)

typedef struct LANES_NAME(walk3_line) {
    walk3_point from;
    walk3_point direction;
} LANES_NAME(walk3_line);
#define walk3_line LANES_NAME(walk3_line)

LANES_FUNCTION walk3_point LANES_NAME(walk3_splat)(const cubby_vec3 *point)
{
    return (walk3_point){lanes_splat(point->x), lanes_splat(point->y), lanes_splat(point->z)};
}

LANES_FUNCTION cubby_vec3 LANES_NAME(walk3_front)(walk3_point point)
{
    return (cubby_vec3){lanes_front(point.x), lanes_front(point.y), lanes_front(point.z)};
}

LANES_FUNCTION walk3_line LANES_NAME(walk3_load)(const cubby_ray3 *ray)
{
    const walk3_point from = LANES_NAME(walk3_splat)(&ray->from);
    const walk3_point to = LANES_NAME(walk3_splat)(&ray->to);
    return (walk3_line){from,
                        {lanes_subtract(to.x, from.x), lanes_subtract(to.y, from.y), lanes_subtract(to.z, from.z)}};
}

LANES_FUNCTION walk3_point LANES_NAME(walk3_along)(walk3_point from, walk3_point direction, lanes amount)
{
    return (walk3_point){lanes_add(from.x, lanes_multiply(direction.x, amount)),
                         lanes_add(from.y, lanes_multiply(direction.y, amount)),
                         lanes_add(from.z, lanes_multiply(direction.z, amount))};
}

LANES_FUNCTION lanes LANES_NAME(walk3_heights)(const blob_planes3 *planes, walk3_point point)
{
    return lanes_add(
        lanes_add(lanes_multiply(lanes_load(planes->x), point.x), lanes_multiply(lanes_load(planes->y), point.y)),
        lanes_subtract(lanes_multiply(lanes_load(planes->z), point.z), lanes_load(planes->offset)));
}

LANES_FUNCTION lanes LANES_NAME(walk3_climbs)(const blob_planes3 *planes, walk3_point direction)
{
    return lanes_add(lanes_add(lanes_multiply(lanes_load(planes->x), direction.x),
                               lanes_multiply(lanes_load(planes->y), direction.y)),
                     lanes_multiply(lanes_load(planes->z), direction.z));
}

// Sets bits in `outside` if the ray does not start within the hull.
LANES_FUNCTION lanes LANES_NAME(walk3_paces)(const blob_hull3 *hull, const walk3_line *line, uint32_t *outside)
{
    const lanes heights = LANES_NAME(walk3_heights)(&hull->planes, line->from);
    *outside |= lanes_signs(heights);
    return lanes_divide(LANES_NAME(walk3_climbs)(&hull->planes, line->direction),
                        lanes_maximum(heights, lanes_splat(WALK3_LEAST_HEIGHT)));
}

// One step of the walk. Which of a cell's hulls the ray leaves by is a coin toss, so that is chosen without a branch.
LANES_FUNCTION walk3_exit LANES_NAME(walk3_step)(const blob_hull3 *hulls, uint32_t cell, const walk3_line *line,
                                                 uint32_t *outside)
{
    const blob_hull3 *hull = &hulls[cell];
    lanes paces = LANES_NAME(walk3_paces)(hull, line, outside);
    lanes lowest = lanes_lowest(paces);
    for (uint32_t more = hull->more; !lanes_likely(more == 0); more = hulls[more].more) {
        const lanes others = LANES_NAME(walk3_paces)(&hulls[more], line, outside);
        const lanes others_lowest = lanes_lowest(others);
        const lanes is_sooner = lanes_less(others_lowest, lowest);
        paces = lanes_select(is_sooner, others, paces);
        lowest = lanes_minimum(others_lowest, lowest);
        cell ^= (cell ^ more) & (0 - (lanes_signs(is_sooner) & 1U));
        hull = &hulls[cell];
    }
    return (walk3_exit){hull, lanes_first(lanes_signs(lanes_equal(paces, lowest)) | 0x80U), lanes_front(lowest)};
}

LANES_NAME(LANES_TARGET) bool LANES_NAME(cubbyi_walk3_find_exit)(walk3_state *walk)
{
    const walk3_line line = LANES_NAME(walk3_load)(walk->ray);
    uint32_t outside = 0;
    walk->exit = LANES_NAME(walk3_step)(level_hulls3(walk->level), walk->cell, &line, &outside);
    return outside == 0;
}

LANES_NAME(LANES_TARGET) walk3_crossing LANES_NAME(cubbyi_walk3_find_facet)(const walk3_state *walk, uint32_t first)
{
    const walk3_line line = LANES_NAME(walk3_load)(walk->ray);
    const lanes start = lanes_splat(-1 / walk->entry_pace);
    const float tolerance = level_hulls3(walk->level)[walk->cell].tolerance;
    walk3_crossing found = {NULL, 0, INFINITY};
    uint32_t next = first;
    do {
        const blob_facets3 *facets = &level_facets3(walk->level)[next];
        const lanes heights = LANES_NAME(walk3_heights)(&facets->planes, line.from);
        const lanes falls = lanes_subtract(lanes_splat(0), LANES_NAME(walk3_climbs)(&facets->planes, line.direction));
        const lanes fractions = lanes_maximum(lanes_divide(heights, falls), start);
        const walk3_point points = LANES_NAME(walk3_along)(line.from, line.direction, fractions);
        lanes is_clear = lanes_less(lanes_splat(0), falls);
        lanes is_crossed =
            lanes_xor(is_clear, lanes_less(lanes_add(heights, lanes_splat(tolerance)), lanes_multiply(falls, start)));
        for (int edge = 0; edge < 3; edge++) {
            const lanes inside = LANES_NAME(walk3_heights)(&facets->edges[edge], points);
            is_crossed = lanes_and(is_crossed, lanes_less(lanes_splat(-tolerance), inside));
            is_clear = lanes_and(is_clear, lanes_less(lanes_splat(WALK3_CLEARANCE * tolerance), inside));
        }
        const lanes crossings = lanes_select(is_crossed, fractions, lanes_splat(INFINITY));
        const lanes lowest = lanes_lowest(crossings);
        const uint32_t lane = lanes_first(lanes_signs(lanes_equal(crossings, lowest)) | 0x80U);
        if (lanes_front(lowest) < found.fraction) {
            found =
                (walk3_crossing){(lanes_signs(is_clear) >> lane & 1U) != 0 ? facets : NULL, lane, lanes_front(lowest)};
        }
        next = walk3_next_facets(walk, facets, found);
    } while (next != 0);
    return found;
}

// Whether a point is in a cell's hull, and `clearance` from all its openings.
LANES_FUNCTION bool LANES_NAME(walk3_holds)(const blob_hull3 *hulls, uint32_t cell, walk3_point point, float clearance)
{
    uint32_t sound = 0xFF;
    for (const blob_hull3 *hull = &hulls[cell];; hull = &hulls[hull->more]) {
        const lanes heights = LANES_NAME(walk3_heights)(&hull->planes, point);
        const lanes is_by_wall = lanes_and(lanes_less_or_equal(lanes_splat(0), heights), lanes_load(hull->exits));
        sound &= lanes_signs(lanes_or(lanes_less_or_equal(lanes_splat(clearance), heights), is_by_wall));
        if (lanes_likely(hull->more == 0)) {
            return sound == 0xFF;
        }
    }
}

// Ends a ray on a wall, and returns whether that is sure.
LANES_FUNCTION bool LANES_NAME(walk3_strike)(const blob_hull3 *hulls, uint32_t cell, const walk3_line *line,
                                             walk3_exit exit, cubby_hit3 *hit)
{
    const cubby_vec3 normal = walk3_normal(&exit.hull->planes, exit.lane);
    const float fraction = -1 / exit.pace;
    const float tolerance = hulls[cell].tolerance;
    const walk3_point point =
        LANES_NAME(walk3_along)(LANES_NAME(walk3_along)(line->from, line->direction, lanes_splat(fraction)),
                                LANES_NAME(walk3_splat)(&normal), lanes_splat(WALK3_LIFT * tolerance));
    const float climb = walk3_dot(normal, LANES_NAME(walk3_front)(line->direction));
    *hit = walk3_hit(LANES_NAME(walk3_front)(point), normal, walk3_true_fraction(fraction, climb), cell,
                     exit.hull->exits[exit.lane]);
    return climb * (fraction - 1) > WALK3_CLEARANCE * tolerance &&
           LANES_NAME(walk3_holds)(hulls, cell, point, WALK3_CLEARANCE * tolerance);
}

// Whether a ray that ends within a hull surely ends in its cell.
LANES_FUNCTION bool LANES_NAME(walk3_ends_in)(const blob_hull3 *hulls, uint32_t cell, const cubby_ray3 *ray)
{
    const walk3_point end = LANES_NAME(walk3_splat)(&ray->to);
    const lanes heights = LANES_NAME(walk3_heights)(&hulls[hulls[cell].folds].planes, end);
    const uint32_t crossed = hull3_folds_crossed(lanes_signs(heights)) & (0 - (uint32_t)(hulls[cell].folds != 0));
    return crossed == 0 && hulls[cell].shape == BLOB_HULL_CONVEX && LANES_NAME(walk3_holds)(hulls, cell, end, 0);
}

LANES_ENTRY cubby_hit3 LANES_NAME(walk3_cast)(const cubby_level *level, const cubby_ray3 *ray,
                                              const cubby_filter *filter)
{
    const blob_hull3 *hulls = level_hulls3(level);
    uint32_t cell = ray->cell;
    walk3_line line = LANES_NAME(walk3_load)(ray);
    if (!lanes_likely(walk3_is_air(level, cell) && walk3_is_tame(ray))) {
        return cubbyi_walk3_cast(level, ray, filter);
    }
    float entry_pace = -INFINITY;
    for (int steps = 0;; steps++) {
        uint32_t outside = 0;
        const walk3_exit exit = LANES_NAME(walk3_step)(hulls, cell, &line, &outside);
        const uint32_t next = exit.hull->exits[exit.lane];
        if (steps == 0 && !lanes_likely(outside == 0)) {
            return cubbyi_walk3_recover(level, ray, filter);
        }
        cubby_hit3 hit;
        if (!(exit.pace < -1)) {
            if (lanes_likely(LANES_NAME(walk3_ends_in)(hulls, cell, ray))) {
                return walk3_miss(ray, cell);
            }
        } else if (next < BLOB_EXIT_SIDE && lanes_likely(steps < WALK3_PATIENCE)) {
            cell = next;
            entry_pace = exit.pace;
            continue;
        } else if (lanes_likely(next >= BLOB_EXIT_WALL && LANES_NAME(walk3_strike)(hulls, cell, &line, exit, &hit))) {
            return hit;
        } else if (next == BLOB_EXIT_SKY) {
            return walk3_miss(ray, CUBBY_NONE);
        }
        cubby_hit3 answer;
        walk3_state walk = {level, filter, ray, &answer, cell, entry_pace, exit};
        cell = cubbyi_walk3_detour(&walk, steps >= WALK3_PATIENCE);
        if (cell == WALK3_ANSWERED) {
            return answer;
        }
        entry_pace = walk.exit.pace;
        line = LANES_NAME(walk3_load)(ray);
    }
}

#include "runtime/space3d/batch3.h"

#undef walk3_point
#undef walk3_line
