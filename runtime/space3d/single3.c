// The entry points for one 3D ray.
#include "runtime/space3d/shortcut3.h"

// Where the fast walk has brought a ray, and what it met there. That is never a portal, panes or facets.
typedef struct halt3 {
    const blob_hull3 *hull; // the first of its cell
    departure3 departure;   // named from that hull
    uint32_t exit;
} halt3;

// The other fields are set before they are read, and clearing them would cost every ray.
LANES_INLINE void start_flight3(flight3 *flight, const cubby_level *level, const cubby_ray3 *ray,
                                const cubby_filter *filter)
{
    flight->level = level;
    flight->ray = ray;
    flight->filter = filter;
    flight->gate = CUBBY_NONE;
}

// Rounding can send a ray round and round a vertex. This is asked after every STEP3_PATIENCE steps.
LANES_INLINE bool is_going_round3(flight3 *flight, uint32_t steps, departure3 latest)
{
    const bool is_stuck = steps > STEP3_PATIENCE && departure_rate3(latest) == flight->checked_rate;
    flight->checked_rate = departure_rate3(latest);
    return is_stuck;
}

LANES_APART cubby_hit3 finish_flight3(const flight3 *flight, uint32_t exit);

#define leave_cell3 LANES_NAME(leave_cell3)
#define find_pane3 LANES_NAME(find_pane3)
#define walk_single3 LANES_NAME(walk_single3)
#define prove_strike3 LANES_NAME(prove_strike3)
#define LANES_KERNEL "runtime/space3d/single3_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"

// In plain C this kernel is three times the size, for no machine that needs it.
static cubby_hit3 cast_single3_scalar(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                      uint32_t cell, uint32_t forbidden)
{
    return cast_single3_narrow(level, ray, filter, cell, forbidden);
}
#else
#include "runtime/core/vector/each_set.h"
#endif

LANES_INLINE cubby_hit3 cast_from_cell3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                        uint32_t cell, uint32_t forbidden)
{
    return LANES_CHOOSE(level, cast_single3)(level, ray, filter, cell, forbidden);
}

// For a ray whose own cell is of no use.
LANES_APART cubby_hit3 cast_located3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    const uint32_t cell = find_start3(level, ray, filter);
    return cell != CUBBY_NONE ? cast_from_cell3(level, ray, filter, cell, 0)
                              : cubbyi_take_over_ray3(level, ray, filter);
}

// Answers a ray that has halted at an exit, when the kernel has proved neither a hit nor an end there.
LANES_APART cubby_hit3 finish_flight3(const flight3 *flight, uint32_t exit)
{
    if (exit == BLOB_EXIT_SKY) {
        return make_miss3(flight->ray, CUBBY_NONE);
    }
    if (exit == STEP3_ANSWERED) {
        return flight->hit;
    }
    return (exit == STEP3_LOST ? cast_located3 : cubbyi_take_over_ray3)(flight->level, flight->ray, flight->filter);
}

LANES_INLINE cubby_hit3 cast_walking3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return lanes_likely(is_hint_usable3(level, ray->cell)) ? cast_from_cell3(level, ray, filter, ray->cell, LANES_ALL)
                                                           : cast_located3(level, ray, filter);
}

LANES_APART cubby_hit3 cast_among_obstacles3(const cubby_level *level, const cubby_ray3 *ray,
                                             const cubby_filter *filter)
{
    return LANES_RUNS_FOREMOST(level) && cubbyi_is_plainly_clear3(level, ray, false)
               ? make_miss3(ray, CUBBY_NONE)
               : cast_walking3(level, ray, filter);
}

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return level_obstacles3_count(level) == 0 ? cast_walking3(level, ray, filter)
                                              : cast_among_obstacles3(level, ray, filter);
}

#define LANES_SET LANES_FOREMOST

// As cast_single3(), without the work of making a hit.
LANES_ENTRY bool see_from_cell3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                uint32_t cell, uint32_t forbidden)
{
    flight3 flight;
    start_flight3(&flight, level, ray, filter);
    const blob_hull3 *hulls = level_hulls3(level);
    lines3 line = splat_line3(ray);
    if (!lanes_likely(lanes_signs(is_tame3(line.path)) != 0)) {
        return !finish_flight3(&flight, BLOB_EXIT_UNSURE).hit;
    }
    const halt3 halt = walk_single3(&flight, hulls, &line, cell, forbidden);
    lanes3 normal;
    strikes3 strike;
    if (halt.exit >= BLOB_EXIT_WALL && lanes_likely(prove_strike3(hulls, &halt, &line, &normal, &strike))) {
        return false;
    }
    return (halt.exit == STEP3_ENDS && lanes_likely(hulls_hold3(hulls, halt.hull, splat_point3(&flight.ray->to)))) ||
           !finish_flight3(&flight, halt.exit).hit;
}

#undef LANES_SET

LANES_APART bool see_from_anywhere3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    if (!LANES_RUNS_FOREMOST(level)) {
        return !cubby_raycast3(level, ray, filter).hit;
    }
    if (level_obstacles3_count(level) != 0 && cubbyi_is_plainly_clear3(level, ray, true)) {
        return true;
    }
    return is_hint_usable3(level, ray->cell) ? see_from_cell3(level, ray, filter, ray->cell, LANES_ALL)
                                             : !cast_located3(level, ray, filter).hit;
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    const bool is_usual =
        LANES_RUNS_FOREMOST(level) && level_obstacles3_count(level) == 0 && is_hint_usable3(level, ray->cell);
    return lanes_likely(is_usual) ? see_from_cell3(level, ray, filter, ray->cell, LANES_ALL)
                                  : see_from_anywhere3(level, ray, filter);
}
