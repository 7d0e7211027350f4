// At an edge or a vertex, "the side that the ray leaves by" means little. So this walk stops at every plane of its
// cell, gathers all the cells that meet there through open portals, and goes on in the one that holds the ray the
// longest. If none does, it has hit. That makes touching free, and takes flat and tangled cells in its stride. Each
// step ends on a plane further along the ray, or halves what is left of it, so the walk ends.
#include "runtime/space3d/careful.h"

#include "runtime/core/vector/lanes.h"

enum {
    CAREFUL_MOST_CELLS = 96,
    CAREFUL_WIDER_RINGS = 3,
    CAREFUL_SETTLING_MOVES = 20,
    CAREFUL_FINEST_MARGIN = 4096, // one over the share of its way that a ray first goes back by
    CAREFUL_TOUCH = 3,            // in tolerances: a step may end two beyond a side, since only its middle is tested
};

typedef struct careful_walk {
    const cubby_level *level;
    const query_filter *filter;
    triple from;
    triple direction;
    triple heading; // the same, of unit length
    bool sky_blocks;
    double fraction;
    uint32_t cell;
    uint32_t cells[CAREFUL_MOST_CELLS]; // those that meet where the walk has stopped
    uint32_t cell_count;
    // The best guess at what stops the ray there.
    query_blocker blocker;
    triple normal;
    double blame; // the lower the surer
    bool is_touched;
    bool is_sky;
} careful_walk;

LANES_APART triple careful_point(const careful_walk *walk, double fraction)
{
    return triple_step(walk->from, walk->direction, fraction);
}

static cell3_hold careful_test(const careful_walk *walk, uint32_t cell, double fraction)
{
    return cubbyi_test_cell3(walk->level, cell, careful_point(walk, fraction));
}

static void careful_gather(careful_walk *walk, uint32_t cell)
{
    for (uint32_t i = 0; i < walk->cell_count; i++) {
        if (walk->cells[i] == cell) {
            return;
        }
    }
    if (walk->cell_count < CAREFUL_MOST_CELLS) {
        walk->cells[walk->cell_count++] = cell;
    }
}

static void careful_meet_side(careful_walk *walk, const blob_side3 *side, double reach, bool is_wide)
{
    const query_blocker blocker = cubbyi_find_side_blocker3(walk->level, side, walk->filter);
    const bool is_sky = side->kind == BLOB_SIDE_SKY && !walk->sky_blocks;
    const bool is_open = side->kind == BLOB_SIDE_PORTAL && !blocker.blocks;
    const triple point = careful_point(walk, walk->fraction);
    for (uint32_t i = 0; i < side->triangles.count; i++) {
        triangle3_view view;
        cubbyi_view_triangle3(walk->level, side->triangles.first + i, point, &view);
        const double approach = -triple_dot(view.normal, walk->heading);
        const double distance =
            cubbyi_triangle3_distance(&view, approach > 0 ? larger_double(walk->blame, reach) : reach);
        if (is_open && (is_wide || distance < reach)) {
            careful_gather(walk, side->neighbour);
        }
        // Of the walls that it touches, the ray strikes the one that it meets most squarely. But once it has reached
        // the sky, it only touches their rims.
        const bool is_touched = distance < reach && !is_open;
        const bool has_left = is_sky && distance < reach * CELL3_NOISE;
        const double blame = has_left ? -2 : is_touched ? -approach : distance;
        if (approach > 0 && blame < walk->blame) {
            walk->blame = blame;
            walk->blocker = blocker;
            walk->normal = view.normal;
            walk->is_touched = is_touched;
            walk->is_sky = is_sky;
        }
    }
}

static void careful_meet_cell(careful_walk *walk, uint32_t index, bool is_wide)
{
    const blob_cell3 *cell = &level_cells3(walk->level)[index];
    const float own = blob_cell3_tolerance(cell);
    const float current = blob_cell3_tolerance(&level_cells3(walk->level)[walk->cell]);
    for (uint32_t i = 0; i < cell->sides.count; i++) {
        const blob_side3 side = level_sides3_at(walk->level, cell->sides.first + i);
        careful_meet_side(walk, &side, CAREFUL_TOUCH * (double)(own > current ? own : current), is_wide);
    }
}

// The fraction up to which a cell holds the ray, or 0 if it does not go on there. A flat side has many triangles, whose
// planes differ by rounding. So as not to stop at each, it passes over those that it has as good as crossed.
static double careful_reach_in(const careful_walk *walk, uint32_t index)
{
    const blob_cell3 *cell = &level_cells3(walk->level)[index];
    const double tolerance = blob_cell3_tolerance(cell);
    const blob_range triangles = cell3_triangles(walk->level, index);
    double next = 1;
    for (uint32_t i = 0; i < triangles.count; i++) {
        triangle3_view view;
        cubbyi_view_triangle3(walk->level, triangles.first + i, walk->from, &view);
        const double climb = triple_dot(view.normal, walk->direction);
        const double height = view.height + climb * walk->fraction;
        const double crossing = -view.height / climb;
        const bool is_ahead = height > tolerance * CELL3_NOISE || height < -tolerance;
        next = is_ahead && crossing > walk->fraction && crossing < next ? crossing : next;
    }
    const double middle = (walk->fraction + next) / 2;
    if ((cell->flags & BLOB_CELL3_FLAT) != 0 || careful_test(walk, index, middle) == CELL3_MISSES) {
        return 0;
    }
    // A caller may go on from the ray's end, so that must be held as well. Any other step may end a little beyond the
    // cell, but past the tip of a thin wedge it could be far into the rock. The walk closes in on such an end.
    triple away;
    const bool ends_well = careful_test(walk, index, next) != CELL3_MISSES ||
                           (next < 1 && cubbyi_cell3_depth(walk->level, index, careful_point(walk, next), &away) >
                                            -CAREFUL_TOUCH * tolerance);
    return ends_well ? next : middle > walk->fraction ? middle : 0;
}

// Returns false if the ray goes on in no cell.
static bool careful_step(careful_walk *walk)
{
    walk->cells[0] = walk->cell;
    walk->cell_count = 1;
    walk->blame = 1e30;
    walk->is_touched = false;
    for (uint32_t i = 0; i < walk->cell_count; i++) {
        careful_meet_cell(walk, walk->cells[i], false);
    }
    double furthest = 0;
    uint32_t tried = 0;
    for (int ring = 0;; ring++) {
        const uint32_t first = tried;
        for (; tried < walk->cell_count; tried++) {
            const double reach = careful_reach_in(walk, walk->cells[tried]);
            if (reach > furthest) {
                furthest = reach;
                walk->cell = walk->cells[tried];
            }
        }
        if (furthest > 0 || walk->is_touched || ring == CAREFUL_WIDER_RINGS) {
            break;
        }
        // No wall is here, so the ray has entered a cub that is inside out. It goes on in a cub beyond that one.
        for (uint32_t i = first; i < tried; i++) {
            careful_meet_cell(walk, walk->cells[i], true);
        }
    }
    walk->fraction = furthest > 0 ? furthest : walk->fraction;
    return furthest > 0;
}

// Moves a point that is within a few tolerances of the walk's cell until it is `wanted` deep. Stepping off the nearest
// triangle does that, but in a thin wedge only leads to and fro. So every other move is towards the centre, where the
// cell widens. Those grow, and the others shrink so as to fit between walls that are close.
static cubby_vec3 careful_settle(const careful_walk *walk, triple point, double wanted)
{
    const blob_cell3 *cell = &level_cells3(walk->level)[walk->cell];
    const triple inward = cell3_direction(triple_subtract(triple_from_floats(cell->center), point));
    double lift = (double)blob_cell3_tolerance(cell) / 2;
    double stride = lift;
    cubby_vec3 best = triple_to3(point);
    double best_depth = -1e30;
    for (int move = 0; move < CAREFUL_SETTLING_MOVES && best_depth < wanted; move++) {
        const cubby_vec3 trial = triple_to3(point);
        triple away;
        const double depth = cubbyi_cell3_depth(walk->level, walk->cell, triple_from3(trial), &away);
        if (depth > best_depth) {
            best_depth = depth;
            best = trial;
        }
        if (move % 2 == 0) {
            point = triple_step(triple_from3(trial), away, lift - depth);
            lift *= 0.75;
        } else {
            // Beyond a wedge's tip, the nearest triangle may face away from the cell, so that stepping off it led out.
            point = triple_step(depth < best_depth && depth < -lift ? triple_from3(best) : point, inward, stride);
            stride *= 2;
        }
    }
    return best;
}

// As far as a point that is well inside a cell, the fast walk's way is as sure as that of a ray which ends there.
static void careful_skip_ahead(careful_walk *walk, uint32_t cell, double last_fraction)
{
    for (int margin = CAREFUL_FINEST_MARGIN; margin > 1 && cell != CUBBY_NONE; margin /= 8) {
        const double fraction = last_fraction - last_fraction / margin;
        if (careful_test(walk, cell, fraction) == CELL3_HOLDS) {
            walk->cell = cell;
            walk->fraction = fraction;
            return;
        }
    }
}

// Fills in a hit that is blank but for being one.
static void careful_answer(const careful_walk *walk, const cubby_ray3 *ray, cubby_hit3 *hit)
{
    const double tolerance = blob_cell3_tolerance(&level_cells3(walk->level)[walk->cell]);
    hit->cell = walk->cell;
    hit->hit = walk->fraction < 1 && !walk->is_sky;
    hit->fraction = hit->hit ? (float)walk->fraction : 1;
    hit->point = ray->to;
    triple point = triple_from3(ray->to);
    if (hit->hit) {
        point = triple_step(careful_point(walk, walk->fraction), walk->normal, tolerance / 2);
        hit->normal = triple_to3(walk->normal);
        hit->gate = walk->blocker.blocks ? walk->blocker.gate : CUBBY_NONE;
        hit->material = walk->blocker.blocks ? walk->blocker.material : BLOB_MATERIAL_WALL;
    } else if (walk->fraction < 1) {
        hit->cell = CUBBY_NONE;
        return;
    }
    hit->point = careful_settle(walk, point, tolerance * (hit->hit ? 0.0625 : -CELL3_NOISE));
}

bool cubbyi_ray3_is_finite(const cubby_ray3 *ray)
{
    return point3_is_finite(ray->from) && point3_is_finite(ray->to);
}

uint32_t cubbyi_locate_ray3(const cubby_level *level, const cubby_ray3 *ray, const query_filter *filter)
{
    const triple heading = triple_subtract(triple_from3(ray->to), triple_from3(ray->from));
    return cubbyi_locate3(level, ray->from, ray->cell, filter, heading);
}

cubby_hit3 cubbyi_cast_carefully3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter,
                                  careful_options options)
{
    cubby_hit3 hit = {.point = ray->from, .cell = CUBBY_NONE, .gate = CUBBY_NONE, .body = CUBBY_NONE, .hit = true};
    const cubby_status status = level_admits(level, 3);
    if (status != CUBBY_OK || !cubbyi_ray3_is_finite(ray)) {
        hit.status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT);
        return hit;
    }
    const query_filter resolved = resolve_filter(level, filter);
    hit.cell = cubbyi_locate_ray3(level, ray, &resolved);
    const query_blocker blocker = hit.cell == CUBBY_NONE
                                      ? (query_blocker){CUBBY_NONE, BLOB_MATERIAL_WALL, true, false}
                                      : cubbyi_find_blocker(level, level_hulls3(level)[hit.cell].contents, &resolved);
    hit.start_solid = blocker.blocks;
    hit.material = blocker.material;
    hit.gate = blocker.gate;
    if (blocker.blocks) {
        return hit;
    }
    careful_walk walk = {.level = level,
                         .filter = &resolved,
                         .from = triple_from3(ray->from),
                         .sky_blocks = options.sky_blocks,
                         .cell = hit.cell};
    walk.direction = triple_subtract(triple_from3(ray->to), walk.from);
    walk.heading = cell3_direction(walk.direction);
    careful_skip_ahead(&walk, options.last_cell, options.last_fraction);
    bool goes_on = true;
    while (goes_on && walk.fraction < 1) {
        goes_on = careful_step(&walk);
    }
    careful_answer(&walk, ray, &hit);
    return hit;
}
