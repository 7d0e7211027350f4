// Cubs may share space without being linked, so a flood crosses a side only if the shape really touches it.
#include "runtime/cub/cell3.h"
#include "runtime/sweep/flood.h"

static bool corridor_misses_box(const flood_corridor *corridor, const float *a, const float *b, const float *c)
{
    bool apart = false;
    for (int axis = 0; axis < 3; axis++) {
        const float low = a[axis] < b[axis] ? a[axis] : b[axis];
        const float high = a[axis] > b[axis] ? a[axis] : b[axis];
        const float reach = corridor->extent[axis];
        apart |= (low < c[axis] ? low : c[axis]) > corridor->middle[axis] + reach;
        apart |= (high > c[axis] ? high : c[axis]) < corridor->middle[axis] - reach;
    }
    return apart;
}

// The radius of a sphere that holds the shape, with room for rounding.
static double flood_ball_radius(const cell_flood *flood)
{
    const triple half = flood->query->shape.half;
    return flood->corridor.reach[0] - half.x + (rounded_box_is_ball(&flood->query->shape) ? 0 : triple_length(half));
}

// Reads a triangle, unless its box or its plane shows that the shape stays clear of it.
static bool read_near_triangle(const cell_flood *flood, uint32_t triangle, wall_face *face)
{
    const cubby_level *level = flood->query->level;
    const uint32_t *indices = level_triangles3(level)[triangle].vertices;
    const float *a = level_vertices3(level)[indices[0]].position;
    const float *b = level_vertices3(level)[indices[1]].position;
    const float *c = level_vertices3(level)[indices[2]].position;
    if (corridor_misses_box(&flood->corridor, a, b, c)) {
        return false;
    }
    face->corners[0] = triple_from_floats(a);
    face->corners[1] = triple_from_floats(b);
    face->corners[2] = triple_from_floats(c);
    const triple normal = triple_cross(triple_subtract(face->corners[1], face->corners[0]),
                                       triple_subtract(face->corners[2], face->corners[0]));
    const double start = triple_dot(normal, triple_subtract(flood->query->from, face->corners[0]));
    const double end = start + triple_dot(normal, flood->motion) * flood->limit;
    const double radius = flood_ball_radius(flood);
    if (start * end > 0 && smaller_double(start * start, end * end) > radius * radius * triple_dot(normal, normal)) {
        return false;
    }
    face->normal = triple_unit(normal);
    face->is_triangle = true;
    return true;
}

static bool flood_touches_portal(const cell_flood *flood, const wall_face *face)
{
    const rounded_box ball = {{0, 0, 0}, flood_ball_radius(flood)};
    shape_approach approach = {0, first_face_separation(face, &ball, flood->query->from)};
    return approach.separation.gap <= 0 || approach_obstacle(&approach, cubbyi_face_separation, face, &ball,
                                                             flood->query->from, flood->motion, flood->limit);
}

static void spread_through_side3(cell_flood *flood, const blob_side3 *side, flood_face *face)
{
    const bool is_link = side->kind == BLOB_SIDE_LINK;
    flood->is_under_sky |= side->kind == BLOB_SIDE_SKY;
    if (flood->mode != FLOOD_MEET_NOTHING) {
        face->blocker = cubbyi_find_side_blocker3(flood->query->level, side, &flood->filter);
        face->blocker.blocks |= !is_link && flood->query->sky_blocks;
        face->contents = side->contents;
    }
    const bool is_met = flood->mode == FLOOD_MEET_WALLS ? face->blocker.blocks : flood->mode == FLOOD_MEET_ALL;
    for (uint32_t i = 0; i < side->triangles.count; i++) {
        if (!is_met && (!is_link || flood_is_marked(flood, side->neighbour))) {
            return;
        }
        if (read_near_triangle(flood, side->triangles.first + i, &face->geometry) &&
            (is_met ? flood->meet(flood, face) : flood_touches_portal(flood, &face->geometry)) && is_link) {
            flood_reach_cell(flood, side->neighbour);
        }
    }
}

void cubbyi_spread_flood3(cell_flood *flood)
{
    const cubby_level *level = flood->query->level;
    flood_face face;
    face.edge = 0;
    for (uint32_t next = 0; next < flood->count; next++) {
        face.cell = flood->cells[next];
        if (flood->enter != NULL && !flood->enter(flood, face.cell)) {
            return;
        }
        const blob_range sides = level_cells3(level)[face.cell].sides;
        for (uint32_t i = 0; i < sides.count; i++) {
            spread_through_side3(flood, &level_sides3(level)[sides.first + i], &face);
        }
    }
}
