// The rare turns of the fast 3D walk: finding its start, filters and facets.
#include "runtime/space3d/step3.h"

uint32_t cubbyi_locate_start3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    if (level->dimensions != 3 || !cubbyi_ray3_is_finite(ray)) {
        return CUBBY_NONE;
    }
    const query_filter resolved = resolve_filter(level, filter);
    const uint32_t cell = cubbyi_locate_ray3(level, ray, &resolved);
    return cell == CUBBY_NONE || contents_block(level, level_hulls3(level)[cell].contents, &resolved) ? CUBBY_NONE
                                                                                                      : cell;
}

meeting3 cubbyi_meet_side3(const cubby_level *level, uint32_t exit, const cubby_filter *filter)
{
    const query_filter resolved = resolve_filter(level, filter);
    query_blocker blocker = {CUBBY_NONE, BLOB_MATERIAL_WALL, false, false};
    uint32_t cell = exit - BLOB_EXIT_FILLED;
    if (exit < BLOB_EXIT_FILLED) {
        const uint32_t side = exit - BLOB_EXIT_SIDE;
        blocker = cubbyi_find_blocker(level, LEVEL_FIELD(level, sides3, blob_side3, side, contents), &resolved);
        cell = blocker.blocks ? BLOB_NONE : LEVEL_FIELD(level, sides3, blob_side3, side, neighbour);
    }
    if (cell != BLOB_NONE) {
        blocker = cubbyi_find_blocker(level, level_hulls3(level)[cell].contents, &resolved);
    }
    return (meeting3){cell != BLOB_NONE && !blocker.blocks ? cell : BLOB_EXIT_WALL + blocker.material, blocker.gate};
}

#define LANES_SET LANES_BASELINE

// Where a ray first crosses a list of facets, from either side.
typedef struct facet_crossing3 {
    const blob_facets3 *facets; // NULL unless it leaves by that one, clear of its edges
    uint32_t lane;
    float fraction;
} facet_crossing3;

// A facet that the ray leaves by counts unless it is well behind `start`, where the ray entered the cell. One that it
// enters by counts only if it is well ahead.
static facet_crossing3 cross_facet_record3(const blob_facets3 *facets, const lines3 *line, float start, float tolerance)
{
    const lanes heights = measure_heights3(&facets->planes, line->from);
    const lanes falls = lanes_subtract(lanes_splat(0), dot_points3(load_normals3(&facets->planes), line->path));
    const lanes fractions = lanes_maximum(lanes_divide(heights, falls), lanes_splat(start));
    const lanes3 points = advance_points3(line->from, line->path, fractions);
    const lanes is_behind =
        lanes_less(lanes_add(heights, lanes_splat(tolerance)), lanes_multiply(falls, lanes_splat(start)));
    lanes is_clear = lanes_less(lanes_splat(0), falls);
    lanes is_crossed = lanes_xor(is_clear, is_behind);
    for (int edge = 0; edge < 3; edge++) {
        const lanes inside = measure_heights3(&facets->edges[edge], points);
        is_crossed = lanes_and(is_crossed, lanes_less(lanes_splat(-tolerance), inside));
        is_clear = lanes_and(is_clear, lanes_less(lanes_splat(STEP3_CLEARANCE * tolerance), inside));
    }
    const lanes crossings = lanes_select(is_crossed, fractions, lanes_splat(INFINITY));
    const lanes lowest = lanes_lowest(crossings);
    const uint32_t lane = lanes_first(lanes_signs(lanes_equal(crossings, lowest)) | 0x80U);
    return (facet_crossing3){(lanes_signs(is_clear) >> lane & 1U) != 0 ? facets : NULL, lane, lanes_front(lowest)};
}

static uint32_t stop_at_facet3(flight3 *flight, const blob_hull3 *hull, const lines3 *line, facet_crossing3 crossing,
                               uint32_t exit)
{
    const lanes3 normal = splat_column3(&crossing.facets->planes.x[crossing.lane]);
    const strikes3 strike = strike_plane3(line, normal, lanes_splat(crossing.fraction), lanes_splat(hull->tolerance));
    flight->hit =
        make_strike3(&strike, normal, (uint32_t)(hull - level_hulls3(flight->level)), (meeting3){exit, flight->gate});
    const float height = lanes_front(dot_points3(normal, strike.point)) - crossing.facets->planes.offset[crossing.lane];
    const bool is_by_facet = height >= 0 && height < 0.9F * hull->tolerance;
    return is_by_facet && lanes_front_holds(strike.is_firm) && hull->shape != BLOB_HULL_FLAT ? STEP3_ANSWERED
                                                                                             : BLOB_EXIT_UNSURE;
}

static uint32_t meet_flight_side3(flight3 *flight, uint32_t exit)
{
    const meeting3 met = cubbyi_meet_side3(flight->level, exit, flight->filter);
    flight->gate = met.gate;
    return met.exit;
}

LANES_APART uint32_t cross_facets3(flight3 *flight, const blob_hull3 *hull, uint32_t exit, departure3 latest)
{
    const lines3 line = splat_line3(flight->ray);
    const float start = lanes_front(splat_fraction3(latest));
    facet_crossing3 first = {NULL, 0, INFINITY};
    uint32_t next = exit - BLOB_EXIT_FACETS;
    do {
        const blob_facets3 *facets = &level_facets3(flight->level)[next];
        const facet_crossing3 crossing = cross_facet_record3(facets, &line, start, hull->tolerance);
        first = crossing.fraction < first.fraction ? crossing : first;
        // A ray leaves a convex cell only once.
        next = first.facets != NULL && hull->shape == BLOB_HULL_CONVEX ? 0 : facets->more;
    } while (next != 0);
    if (first.facets == NULL || (first.fraction >= 1 && hull->shape != BLOB_HULL_ROUGH)) {
        return BLOB_EXIT_UNSURE;
    }
    if (first.fraction >= 1) {
        flight->hit = make_miss3(flight->ray, (uint32_t)(hull - level_hulls3(flight->level)));
        return STEP3_ANSWERED;
    }
    exit = first.facets->exits[first.lane];
    if (is_exit_of_kind3(exit, BLOB_EXIT_SIDE)) {
        exit = meet_flight_side3(flight, exit);
    }
    flight->departure = (departure3)lanes_float_bits(-1 / first.fraction) << 32;
    return exit >= BLOB_EXIT_WALL ? stop_at_facet3(flight, hull, &line, first, exit) : exit;
}

#undef LANES_SET

// Near a divider only a plain portal can be sure, since a ray that just touches the rim of an opening must pass. And a
// pane may run on as a hair, far past the cell that it leads to.
static uint32_t confirm_pane3(const flight3 *flight)
{
    const bool is_sure = flight->pane < BLOB_EXIT_SIDE &&
                         cubbyi_test_hulls3(flight->level, flight->pane, &flight->pane_point) != CELL3_MISSES;
    return is_sure ? flight->pane : BLOB_EXIT_UNSURE;
}

uint32_t cubbyi_take_detour3(flight3 *flight, const blob_hull3 *hull, uint32_t exit, departure3 latest)
{
    if (exit >= BLOB_EXIT_FACETS) {
        return cross_facets3(flight, hull, exit, latest);
    }
    return exit < BLOB_EXIT_PANES ? meet_flight_side3(flight, exit) : confirm_pane3(flight);
}
