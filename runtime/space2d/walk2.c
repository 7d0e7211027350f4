// The exact walk of a 2D ray, which settles every tie by the rule that touching is free.
//
// A ray that meets a vertex passes if it can turn around that vertex, either way, from the cell it came by to a cell
// that lies ahead. Along an edge it is in the cells on both sides at once, as far as it could reach each, because only
// a later vertex shows which side gets through.
#include "runtime/space2d/cast2.h"

typedef struct walk2 {
    const cast2 *cast;
    uint32_t cell;      // the cell whose interior the ray is crossing, or CUBBY_NONE
    corner2 corners[2]; // else the vertex that it is at or running towards, in the cells to its left and right
    bool is_side_open;
    uint64_t budget; // ends a walk over damaged cells
} walk2;

// The wall at a vertex that faces the ray most squarely.
typedef struct obstacle2 {
    query_blocker blocker;
    cubby_vec2 normal;
    double facing;
} obstacle2;

static const corner2 no_corner2 = {CUBBY_NONE, 0};

static int side_of_ray(const cubby_ray2 *ray, cubby_vec2 point)
{
    return cubbyi_orient2(ray->from, ray->to, point);
}

// For two points on the ray's line, whether the second is farther along it.
static bool is_farther_along(const cubby_ray2 *ray, cubby_vec2 point, cubby_vec2 other)
{
    if (ray->from.x != ray->to.x) {
        return ray->from.x < ray->to.x ? point.x < other.x : point.x > other.x;
    }
    return ray->from.y < ray->to.y ? point.y < other.y : point.y > other.y;
}

// Takes a ray over an edge that it crosses. Returns the next cell, or CUBBY_NONE once the answer is written.
static uint32_t cross_edge2(const cast2 *cast, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = cast->level;
    const query_blocker blocker = cubbyi_find_edge_blocker2(level, cell, edge, cast->filter);
    if (blocker.blocks) {
        cubbyi_stop_at_edge2(cast, cell, edge, blocker);
        return CUBBY_NONE;
    }
    if (edge_leaves_extent2(level, cell, edge)) {
        *cast->hit = make_miss2(cast->ray->to, CUBBY_NONE);
        return CUBBY_NONE;
    }
    return blob_exit2_cell(level_cells2(level)[cell].exits[edge]);
}

// Each step returns false once the answer is written.
static bool step_through_cell(walk2 *walk)
{
    const cast2 *cast = walk->cast;
    const blob_cell2 *cell = &level_cells2(cast->level)[walk->cell];
    const uint32_t count = cell2_style(cast->level, walk->cell)->vertex_count;
    int side = side_of_ray(cast->ray, cell2_vertex(cell, 0));
    for (uint32_t edge = 0; edge < count; edge++) {
        const int next = side_of_ray(cast->ray, cell2_vertex(cell, edge + 1));
        if (side >= 0 || next < 0) {
            side = next;
            continue;
        }
        if (next == 0) {
            walk->corners[0] = (corner2){walk->cell, (edge + 1) % count};
            walk->corners[1] = no_corner2;
            walk->cell = CUBBY_NONE;
            return true;
        }
        if (cubbyi_orient2(cell2_vertex(cell, edge), cell2_vertex(cell, edge + 1), cast->ray->to) >= 0) {
            *cast->hit = make_miss2(cast->ray->to, walk->cell);
            return false;
        }
        walk->cell = cross_edge2(cast, walk->cell, edge);
        return walk->cell != CUBBY_NONE;
    }
    cubbyi_stop_at_start2(cast, CUBBY_NONE, CUBBY_ERROR_STRUCTURE);
    return false;
}

// Notes a corner, if the ray goes on into its cell or along one of its edges.
static void consider_way_on(walk2 *walk, corner2 corner)
{
    const cubby_level *level = walk->cast->level;
    const cubby_ray2 *ray = walk->cast->ray;
    const blob_cell2 *cell = &level_cells2(level)[corner.cell];
    const uint32_t before = cubbyi_corner_edge2(level, corner, true);
    const uint32_t after = (corner.vertex + 1) % cell2_style(level, corner.cell)->vertex_count;
    const cubby_vec2 vertex = cell2_vertex(cell, corner.vertex);
    const int side_before = side_of_ray(ray, cell2_vertex(cell, before));
    const int side_after = side_of_ray(ray, cell2_vertex(cell, after));
    if (side_after < 0 && side_before > 0) {
        walk->cell = corner.cell;
    } else if (side_after == 0 && is_farther_along(ray, vertex, cell2_vertex(cell, after))) {
        walk->corners[0] = (corner2){corner.cell, after};
    } else if (side_before == 0 && is_farther_along(ray, vertex, cell2_vertex(cell, before))) {
        walk->corners[1] = (corner2){corner.cell, before};
    }
}

static void note_obstacle(const cast2 *cast, uint32_t cell, uint32_t edge, obstacle2 *obstacle)
{
    const cubby_ray2 *ray = cast->ray;
    const cubby_vec2 normal = cubbyi_edge_normal2(&level_cells2(cast->level)[cell], edge);
    const double facing = ((double)ray->from.x - ray->to.x) * normal.x + ((double)ray->from.y - ray->to.y) * normal.y;
    if (!obstacle->blocker.blocks || facing > obstacle->facing) {
        *obstacle = (obstacle2){cubbyi_find_edge_blocker2(cast->level, cell, edge, cast->filter), normal, facing};
    }
}

static void turn_around_vertex(walk2 *walk, corner2 start, bool is_backward, obstacle2 *obstacle)
{
    const cubby_level *level = walk->cast->level;
    const query_filter *filter = walk->cast->filter;
    for (corner2 corner = start; walk->budget > 1; walk->budget--) {
        const bool is_free = !walk->is_side_open || !cell2_blocks(level, corner.cell, filter);
        const uint32_t edge = cubbyi_corner_edge2(level, corner, is_backward);
        if (is_free) {
            consider_way_on(walk, corner);
        }
        if (is_free && cell2_edge_blocks(level, corner.cell, edge, filter)) {
            note_obstacle(walk->cast, corner.cell, edge, obstacle);
            if (!walk->is_side_open) {
                return;
            }
        }
        corner = cubbyi_turn_corner2(level, corner, is_backward);
        if (corner.cell == CUBBY_NONE || corner.cell == start.cell) {
            return;
        }
    }
}

static bool step_past_vertex(walk2 *walk)
{
    const cast2 *cast = walk->cast;
    const corner2 arrivals[2] = {walk->corners[0], walk->corners[1]};
    const corner2 arrival = arrivals[arrivals[0].cell == CUBBY_NONE];
    const cubby_vec2 vertex = cell2_vertex(&level_cells2(cast->level)[arrival.cell], arrival.vertex);
    if (!is_farther_along(cast->ray, vertex, cast->ray->to)) {
        *cast->hit = make_miss2(cast->ray->to, arrival.cell);
        return false;
    }
    walk->corners[0] = no_corner2;
    walk->corners[1] = no_corner2;
    obstacle2 obstacle = {0};
    for (uint32_t turn = 0; turn < 4; turn++) {
        if (arrivals[turn / 2].cell != CUBBY_NONE) {
            turn_around_vertex(walk, arrivals[turn / 2], turn % 2 != 0, &obstacle);
        }
    }
    walk->is_side_open = false;
    if (walk->cell != CUBBY_NONE || walk->corners[0].cell != CUBBY_NONE || walk->corners[1].cell != CUBBY_NONE) {
        return true;
    }
    if (obstacle.blocker.blocks) {
        cubbyi_stop_at_vertex2(cast, arrival, obstacle.normal, obstacle.blocker);
    } else {
        *cast->hit = make_miss2(cast->ray->to, CUBBY_NONE); // out by a corner of the frame
    }
    return false;
}

static void start_on_edge(walk2 *walk, uint32_t cell, uint32_t edge)
{
    const cubby_level *level = walk->cast->level;
    const cubby_ray2 *ray = walk->cast->ray;
    const cubby_vec2 start = cell2_vertex(&level_cells2(level)[cell], edge);
    const cubby_vec2 end = cell2_vertex(&level_cells2(level)[cell], edge + 1);
    const uint32_t beyond = cubbyi_turn_corner2(level, (corner2){cell, edge}, false).cell;
    const bool can_cross =
        beyond != CUBBY_NONE && (walk->is_side_open ? !cell2_blocks(level, beyond, walk->cast->filter)
                                                    : !cell2_edge_blocks(level, cell, edge, walk->cast->filter));
    const int heading = cubbyi_orient2(start, end, ray->to);
    if (heading != 0) {
        walk->cell = heading < 0 && can_cross && walk->is_side_open ? beyond : cell;
        return;
    }
    const bool is_with_edge = is_farther_along(ray, start, end);
    walk->cell = CUBBY_NONE;
    walk->corners[0] = (corner2){cell, (edge + is_with_edge) % cell2_style(level, cell)->vertex_count};
    walk->corners[1] = can_cross ? cubbyi_turn_corner2(level, walk->corners[0], is_with_edge) : no_corner2;
}

void cubbyi_walk_exactly2(const cast2 *cast, uint32_t cell, bool is_side_open)
{
    walk2 walk = {cast, cell, {no_corner2, no_corner2}, is_side_open, 64 * (uint64_t)level_cells2_count(cast->level)};
    const contact2 contact = cubbyi_find_contact2(cast->level, cell, cast->ray->from);
    if (contact.vertex != CUBBY_NONE) {
        walk.cell = CUBBY_NONE;
        walk.corners[0] = (corner2){cell, contact.vertex};
    } else if (contact.edge != CUBBY_NONE) {
        start_on_edge(&walk, cell, contact.edge);
    }
    walk.is_side_open &= contact.vertex != CUBBY_NONE;
    while (walk.cell != CUBBY_NONE ? step_through_cell(&walk) : step_past_vertex(&walk)) {
        if (--walk.budget == 0) {
            cubbyi_stop_at_start2(cast, CUBBY_NONE, CUBBY_ERROR_STRUCTURE);
            return;
        }
    }
}
