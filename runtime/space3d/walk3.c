#include "runtime/space3d/walk3.h"

bool cubbyi_walk3_find_exit_scalar(walk3_state *walk)
{
    const cubby_vec3 direction = walk3_direction(walk->ray);
    bool holds_start = true;
    walk->exit.hull = NULL;
    uint32_t next = walk->cell;
    do {
        const blob_hull3 *hull = &level_hulls3(walk->level)[next];
        for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
            const float height = planes3_height(&hull->planes, lane, walk->ray->from);
            const float pace = walk3_dot(walk3_normal(&hull->planes, lane), direction) /
                               (height > WALK3_LEAST_HEIGHT ? height : WALK3_LEAST_HEIGHT);
            holds_start = holds_start && !signbit(height);
            if (walk->exit.hull == NULL || pace < walk->exit.pace) {
                walk->exit = (walk3_exit){hull, lane, pace};
            }
        }
        next = hull->more;
    } while (next != 0);
    return holds_start;
}

// A facet that the ray leaves by counts unless it is well behind where the ray entered the cell. One that it enters by
// counts only if it is well ahead.
walk3_crossing cubbyi_walk3_find_facet_scalar(const walk3_state *walk, uint32_t first)
{
    const cubby_vec3 direction = walk3_direction(walk->ray);
    const float start = -1 / walk->entry_pace;
    const float tolerance = level_hulls3(walk->level)[walk->cell].tolerance;
    walk3_crossing found = {NULL, 0, INFINITY};
    uint32_t next = first;
    do {
        const blob_facets3 *facets = &level_facets3(walk->level)[next];
        for (uint32_t lane = 0; lane < BLOB_LANES3; lane++) {
            const float height = planes3_height(&facets->planes, lane, walk->ray->from);
            const float fall = 0 - walk3_dot(walk3_normal(&facets->planes, lane), direction);
            const float fraction = height / fall > start ? height / fall : start;
            bool is_crossed = (fall > 0) != (height + tolerance < fall * start) && fraction < found.fraction;
            bool is_clear = fall > 0;
            for (int edge = 0; edge < 3 && is_crossed; edge++) {
                const float inside =
                    planes3_height(&facets->edges[edge], lane, walk3_advance(walk->ray->from, direction, fraction));
                is_crossed = inside > -tolerance;
                is_clear = is_clear && inside > WALK3_CLEARANCE * tolerance;
            }
            found = is_crossed ? (walk3_crossing){is_clear ? facets : NULL, lane, fraction} : found;
        }
        next = walk3_next_facets(walk, facets, found);
    } while (next != 0);
    return found;
}

// Whether a point is in the cell's hull, and `clearance` from all its openings but that of the exit.
static bool walk3_hull_holds(const walk3_state *walk, cubby_vec3 point, float clearance)
{
    uint32_t next = walk->cell;
    do {
        const blob_hull3 *hull = &level_hulls3(walk->level)[next];
        for (uint32_t near = cubbyi_planes3_below(&hull->planes, point, clearance); near != 0; near &= near - 1) {
            const uint32_t lane = lanes_first(near);
            const bool is_exit = hull == walk->exit.hull && lane == walk->exit.lane;
            if (!(planes3_height(&hull->planes, lane, point) >= 0) ||
                (hull->exits[lane] < BLOB_EXIT_WALL && !is_exit)) {
                return false;
            }
        }
        next = hull->more;
    } while (next != 0);
    return true;
}

static uint32_t walk3_end_in_hull(const walk3_state *walk)
{
    const blob_hull3 *hulls = level_hulls3(walk->level);
    uint32_t cell = walk->cell;
    if (hulls[cell].folds != 0) {
        const blob_hull3 *folds = &hulls[hulls[cell].folds];
        const uint32_t crossed = hull3_folds_crossed(cubbyi_planes3_below(&folds->planes, walk->ray->to, 0));
        cell = crossed != 0 ? folds->exits[lanes_first(crossed)] : cell;
    }
    *walk->hit = walk3_miss(walk->ray, cell);
    return cell < BLOB_EXIT_SIDE && walk3_hull_holds(walk, walk->ray->to, 0) ? WALK3_ANSWERED : WALK3_IN_DOUBT;
}

// Takes an exit that does not lead to facets. If the ray is stopped there, this writes the hit and returns
// WALK3_IN_DOUBT, since the hit has yet to be proved. Its `hit` is false if the ray does no more than touch.
static uint32_t walk3_pass(const walk3_state *walk, uint32_t exit, cubby_vec3 normal, float fraction)
{
    query_blocker blocker = {.gate = CUBBY_NONE, .material = (uint8_t)exit};
    if (exit < BLOB_EXIT_SIDE) {
        return exit;
    }
    if (exit == BLOB_EXIT_SKY) {
        *walk->hit = walk3_miss(walk->ray, CUBBY_NONE);
        return WALK3_ANSWERED;
    }
    if (exit < BLOB_EXIT_WALL) {
        const blob_side3 *side = &level_sides3(walk->level)[exit - BLOB_EXIT_SIDE];
        const query_filter filter = resolve_filter(walk->level, walk->filter);
        blocker = cubbyi_find_side_blocker3(walk->level, side, &filter);
        if (!blocker.blocks && side->kind == BLOB_SIDE_PORTAL) {
            return side->neighbour;
        }
    }
    const float tolerance = level_hulls3(walk->level)[walk->cell].tolerance;
    const cubby_vec3 direction = walk3_direction(walk->ray);
    const cubby_vec3 point =
        walk3_advance(walk3_advance(walk->ray->from, direction, fraction), normal, WALK3_LIFT * tolerance);
    const float climb = walk3_dot(normal, direction);
    *walk->hit = walk3_hit(point, normal, walk3_true_fraction(fraction, climb), walk->cell, blocker.material);
    walk->hit->gate = blocker.gate;
    walk->hit->hit = climb * (fraction - 1) > WALK3_CLEARANCE * tolerance;
    return WALK3_IN_DOUBT;
}

static uint32_t walk3_cross_facets(walk3_state *walk, uint32_t first)
{
    const blob_hull3 *hull = &level_hulls3(walk->level)[walk->cell];
    const walk3_crossing crossing = LANES_CHOOSE(walk->level, cubbyi_walk3_find_facet)(walk, first);
    if (crossing.facets == NULL) {
        return WALK3_IN_DOUBT;
    }
    if (crossing.fraction >= 1) {
        *walk->hit = walk3_miss(walk->ray, walk->cell);
        return hull->shape == BLOB_HULL_ROUGH ? WALK3_ANSWERED : WALK3_IN_DOUBT;
    }
    const blob_planes3 *planes = &crossing.facets->planes;
    const uint32_t next =
        walk3_pass(walk, crossing.facets->exits[crossing.lane], walk3_normal(planes, crossing.lane), crossing.fraction);
    walk->exit.pace = -1 / crossing.fraction;
    if (next != WALK3_IN_DOUBT || !walk->hit->hit || hull->shape == BLOB_HULL_FLAT) {
        return next;
    }
    const float height = planes3_height(planes, crossing.lane, walk->hit->point);
    return height >= 0 && height < 0.9F * hull->tolerance ? WALK3_ANSWERED : WALK3_IN_DOUBT;
}

// Returns the next cell, WALK3_ANSWERED or WALK3_IN_DOUBT.
static uint32_t walk3_take_exit(walk3_state *walk)
{
    const blob_hull3 *hull = &level_hulls3(walk->level)[walk->cell];
    const uint32_t exit = walk->exit.hull->exits[walk->exit.lane];
    if (!(walk->exit.pace < -1) && hull->shape == BLOB_HULL_CONVEX) {
        return walk3_end_in_hull(walk);
    }
    if (exit >= BLOB_EXIT_FACETS && exit < BLOB_EXIT_SKY) {
        return walk3_cross_facets(walk, exit - BLOB_EXIT_FACETS);
    }
    const uint32_t next =
        walk3_pass(walk, exit, walk3_normal(&walk->exit.hull->planes, walk->exit.lane), -1 / walk->exit.pace);
    if (next != WALK3_IN_DOUBT || !walk->hit->hit) {
        return next;
    }
    return walk3_hull_holds(walk, walk->hit->point, WALK3_CLEARANCE * hull->tolerance) ? WALK3_ANSWERED
                                                                                       : WALK3_IN_DOUBT;
}

// Takes one exit, or with `is_last` all that are left. Rounding can send a ray round and round a vertex, so its pace
// must keep rising.
static uint32_t walk3_go_on(walk3_state *walk, bool is_last)
{
    float checked_pace = -INFINITY;
    for (uint32_t steps = 1;; steps++) {
        walk->cell = walk3_take_exit(walk);
        if (walk->cell >= WALK3_ANSWERED || !is_last) {
            return walk->cell;
        }
        walk->entry_pace = walk->exit.pace;
        if (steps % WALK3_PATIENCE == 0) {
            if (!(walk->entry_pace > checked_pace)) {
                return WALK3_IN_DOUBT;
            }
            checked_pace = walk->entry_pace;
        }
        LANES_CHOOSE(walk->level, cubbyi_walk3_find_exit)(walk);
    }
}

uint32_t cubbyi_walk3_detour(walk3_state *walk, bool is_last)
{
    const uint32_t next = walk3_go_on(walk, is_last);
    if (next != WALK3_IN_DOUBT) {
        return next;
    }
    *walk->hit = cubbyi_walk3_recover(walk->level, walk->ray, walk->filter);
    return WALK3_ANSWERED;
}

cubby_hit3 cubbyi_walk3_cast(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    cubby_hit3 hit;
    walk3_state walk = {
        .level = level, .filter = filter, .ray = ray, .hit = &hit, .cell = ray->cell, .entry_pace = -INFINITY};
    const query_filter resolved = resolve_filter(level, filter);
    if (ray->cell >= level_cells3_count(level) || !walk3_is_tame(ray) ||
        contents_block(level, level_hulls3(level)[ray->cell].contents, &resolved) ||
        !LANES_CHOOSE(level, cubbyi_walk3_find_exit)(&walk)) {
        return cubbyi_walk3_recover(level, ray, filter);
    }
    cubbyi_walk3_detour(&walk, true);
    return hit;
}

cubby_hit3 cubbyi_walk3_recover(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter)
{
    cubby_hit3 hit = walk3_hit(ray->from, (cubby_vec3){0, 0, 0}, 0, CUBBY_NONE, BLOB_MATERIAL_WALL);
    const cubby_status status = level_admits(level, 3);
    if (status != CUBBY_OK || !point3_is_finite(ray->from) || !point3_is_finite(ray->to)) {
        hit.status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
        return hit;
    }
    const query_filter resolved = resolve_filter(level, filter);
    const triple heading = triple_subtract(triple_from3(ray->to), triple_from3(ray->from));
    const uint32_t cell = cubbyi_locate3(level, ray->from, ray->cell, &resolved, heading);
    const uint32_t contents = cell == CUBBY_NONE ? BLOB_CONTENTS_EMPTY : level_hulls3(level)[cell].contents;
    if (cell == CUBBY_NONE || contents_block(level, contents, &resolved)) {
        hit.start_solid = true;
        hit.cell = cell;
        hit.material =
            cell == CUBBY_NONE ? BLOB_MATERIAL_WALL : cubbyi_find_blocker(level, contents, &resolved).material;
        return hit;
    }
    if (cell != ray->cell) {
        // A cell that has been located is taken at its word the second time, so this goes no deeper.
        return cubby_raycast3(level, &(cubby_ray3){ray->from, ray->to, cell}, filter);
    }
    walk3_state walk = {
        .level = level, .filter = filter, .ray = ray, .hit = &hit, .cell = cell, .entry_pace = -INFINITY};
    LANES_CHOOSE(level, cubbyi_walk3_find_exit)(&walk);
    if (!walk3_is_tame(ray) || walk3_go_on(&walk, true) == WALK3_IN_DOUBT) {
        cubbyi_cast_carefully3(level, ray, cell, &resolved, &hit);
    }
    return hit;
}
