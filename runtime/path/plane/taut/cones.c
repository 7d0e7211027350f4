// Following a cone of sight from cell to cell.
#include "runtime/path/plane/taut/taut.h"

// The kernel's types hold lanes, so each set has its own.
#define cones_sides LANES_NAME(cones_sides)
#define cones_view LANES_NAME(cones_view)
#define cones_windows LANES_NAME(cones_windows)

// What a cross product in floats may be out by, as a part of its two terms.
#define CONES_ROUNDING 0x1p-21F

static bool cones_hold_point(const taut_cone *cone, cubby_vec2 apex, cubby_vec2 point)
{
    return cone->first.sign * pair_side(apex, cone->first.point, point) >= 0 &&
           cone->last.sign * pair_side(apex, cone->last.point, point) <= 0;
}

static void cones_queue(taut_search *search, const taut_cone *cone, float key)
{
    uint32_t index = search->free_cone;
    if (index != CUBBY_NONE) {
        search->free_cone = search->cones[index].turn;
    } else if (search->cone_count < search->capacity) {
        index = search->cone_count++;
    } else {
        search->has_failed = true;
        return;
    }
    search->cones[index] = *cone;
    path_heap_push(&search->heap, key, index);
}

// Every set gives the same bits, so plain C is needed only where there are no vectors.
// NOLINTBEGIN(readability-duplicate-include)
#define LANES_SET LANES_BASELINE
#include "runtime/path/plane/taut/cones_kernel.h"
#undef LANES_SET
#if LANES_HAVE_X86
#define LANES_SET LANES_FOREMOST
#include "runtime/path/plane/taut/cones_kernel.h"
#undef LANES_SET
#endif
// NOLINTEND(readability-duplicate-include)

typedef void cones_crossing(taut_search *search, const taut_cone *cone);

void cubbyi_follow_taut_cone(taut_search *search, const taut_cone *cone)
{
    cones_crossing *cross = LANES_JOIN(cones_cross_cell, LANES_BASELINE);
    if (LANES_RUNS_FOREMOST(search->query->level)) {
        cross = LANES_JOIN(cones_cross_cell, LANES_FOREMOST);
    }
    for (; cone != NULL && search->steps_left > 0; search->steps_left--) {
        cross(search, cone);
        cone = search->urgent_count > 0 ? &search->urgent[--search->urgent_count] : NULL;
    }
    search->has_failed |= search->steps_left == 0;
}
