// The entry points for one 3D ray.
#include "runtime/space3d/shortcut3.h"

// What may be demanded of the kernel.
enum {
    SINGLE3_CHECKED_START = LANES_ALL, // as the planes that it must not be below: the first cell may not hold it
    SINGLE3_END_CELL = LANES_ALL + 1,  // a miss must name the right cell, which a line of sight has no use for
};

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

LANES_APART cubby_hit3 finish_flight3(const flight3 *flight, uint32_t exit, uint32_t cell, departure3 departure);

#define leave_cell3 LANES_NAME(leave_cell3)
#define find_pane3 LANES_NAME(find_pane3)
#define walk_single3 LANES_NAME(walk_single3)
#define prove_strike3 LANES_NAME(prove_strike3)
#define prove_end3 LANES_NAME(prove_end3)
#define LANES_KERNEL "runtime/space3d/single3_kernel.h"
#if LANES_HAVE_NARROW
#include "runtime/core/vector/each_vector_set.h"

// In plain C this kernel is three times the size, for no machine that needs it.
static cubby_hit3 cast_single3_scalar(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                      uint32_t cell, uint32_t demands)
{
    return cast_single3_narrow(level, ray, filter, cell, demands);
}
#else
#include "runtime/core/vector/each_set.h"
#endif

LANES_INLINE cubby_hit3 cast_from_cell3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                        uint32_t cell, uint32_t demands)
{
    return LANES_CHOOSE(level, cast_single3)(level, ray, filter, cell, demands);
}

// For a ray whose own cell is of no use.
LANES_APART cubby_hit3 cast_located3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    const uint32_t cell = find_start3(level, ray, filter);
    return cell != CUBBY_NONE ? cast_from_cell3(level, ray, filter, cell, SINGLE3_END_CELL)
                              : cubbyi_cast_carefully3(level, ray, filter, (careful_options){CUBBY_NONE, 0, false});
}

// Answers a ray that has halted at an exit of `cell`, when the kernel has proved neither a hit nor an end there.
LANES_APART cubby_hit3 finish_flight3(const flight3 *flight, uint32_t exit, uint32_t cell, departure3 departure)
{
    if (exit == STEP3_ANSWERED) {
        return flight->hit;
    }
    if (exit == STEP3_LOST) {
        return cast_located3(flight->level, flight->ray, flight->filter);
    }
    const bool is_convex = cell != CUBBY_NONE && level_hulls3(flight->level)[cell].shape == BLOB_HULL_CONVEX;
    const uint32_t rate_bits =
        departure_rate3(departure) > STEP3_RATE_AT_END ? departure_rate3(departure) : STEP3_RATE_AT_END;
    float rate = 0;
    memcpy(&rate, &rate_bits, sizeof rate);
    return cubbyi_cast_carefully3(flight->level, flight->ray, flight->filter,
                                  (careful_options){is_convex ? cell : CUBBY_NONE, -1 / rate, false});
}

LANES_INLINE cubby_hit3 cast_walking3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                      uint32_t demands)
{
    return lanes_likely(is_hint_usable3(level, ray->cell))
               ? cast_from_cell3(level, ray, filter, ray->cell, demands | SINGLE3_CHECKED_START)
               : cast_located3(level, ray, filter);
}

LANES_APART cubby_hit3 cast_among_obstacles3(const cubby_level *level, const cubby_ray3 *ray,
                                             const cubby_filter *filter)
{
    return LANES_RUNS_FOREMOST(level) && cubbyi_is_plainly_clear3(level, ray, false)
               ? make_miss3(ray, CUBBY_NONE)
               : cast_walking3(level, ray, filter, SINGLE3_END_CELL);
}

cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    return level_obstacles3_count(level) == 0 ? cast_walking3(level, ray, filter, SINGLE3_END_CELL)
                                              : cast_among_obstacles3(level, ray, filter);
}

bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    const bool has_boxes = level_obstacles3_count(level) != 0 && LANES_RUNS_FOREMOST(level);
    return (has_boxes && cubbyi_is_plainly_clear3(level, ray, true)) || !cast_walking3(level, ray, filter, 0).hit;
}
