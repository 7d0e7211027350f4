// Slow answers that share no code with the runtime: every wall of the level is measured, and times are found by search.
#ifndef CUBBY_TESTS_REFERENCE_H
#define CUBBY_TESTS_REFERENCE_H

#include "tests/sweep/world.h"

// A triangle, a segment (whose last two corners are the same), or a point.
typedef struct obstacle {
    triple corners[3];
    triple low;
    triple high;
} obstacle;

typedef struct obstacle_list {
    obstacle *items;
    size_t count;
} obstacle_list;

static inline obstacle make_obstacle(cubby_vec3 a, cubby_vec3 b, cubby_vec3 c)
{
    return (obstacle){{widened(a), widened(b), widened(c)},
                      {fminf(a.x, fminf(b.x, c.x)), fminf(a.y, fminf(b.y, c.y)), fminf(a.z, fminf(b.z, c.z))},
                      {fmaxf(a.x, fmaxf(b.x, c.x)), fmaxf(a.y, fmaxf(b.y, c.y)), fmaxf(a.z, fmaxf(b.z, c.z))}};
}

static inline size_t list_cell_walls2(const world *w, uint32_t index, obstacle *walls)
{
    const cubby_mask mask = w->filter.mask != 0 ? w->filter.mask : w->info.solid_materials;
    cubby_cell2 cell;
    cubby_cell2 beyond;
    size_t count = 0;
    cubby_get_cell2(w->level, index, &w->filter, &cell);
    for (uint32_t edge = 0; edge < cell.vertex_count && !cell.blocked; edge++) {
        if (cubby_get_cell2(w->level, cell.neighbours[edge], &w->filter, &beyond) &&
            (beyond.blocked || (cell.walls[edge] & mask) != 0)) {
            const cubby_vec3 end = lifted(cell.vertices[(edge + 1) % cell.vertex_count]);
            walls[count++] = make_obstacle(lifted(cell.vertices[edge]), end, end);
        }
    }
    return count;
}

static inline size_t list_cell_walls3(const world *w, uint32_t index, obstacle *walls)
{
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(w->level, &count);
    cubby_cell3 cell;
    cubby_side3 side;
    count = 0;
    cubby_get_cell3(w->level, index, &w->filter, &cell);
    for (uint32_t i = 0; i < cell.side_count && !cell.blocked; i++) {
        cubby_get_side3(w->level, cell.first_side + i, &w->filter, &side);
        for (uint32_t triangle = 0; triangle < side.triangle_count && side.blocked; triangle++) {
            const uint32_t *corners = side.triangles + 3 * triangle;
            walls[count++] = make_obstacle(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
        }
    }
    return count;
}

static inline obstacle_list list_walls(const world *w)
{
    size_t room = w->info.dimensions == 2 ? 8 * (size_t)w->info.cell_count : 1;
    cubby_side3 side;
    for (uint32_t i = 0; cubby_get_side3(w->level, i, NULL, &side); i++) {
        room += side.triangle_count;
    }
    obstacle_list walls = {test_allocate(room, sizeof(obstacle)), 0};
    for (uint32_t cell = 0; cell < w->info.cell_count; cell++) {
        walls.count +=
            (w->info.dimensions == 2 ? list_cell_walls2 : list_cell_walls3)(w, cell, walls.items + walls.count);
    }
    return walls;
}

static inline double clamped(double value, double low, double high)
{
    const double raised = value < low ? low : value;
    return raised > high ? high : raised;
}

static inline double point_to_segment(triple point, triple a, triple b)
{
    const triple along = triple_subtract(b, a);
    const triple offset = triple_subtract(point, a);
    const double square = triple_dot(along, along);
    const double part = square > 0 ? clamped(triple_dot(offset, along) / square, 0, 1) : 0;
    return triple_length(triple_subtract(offset, triple_scale(along, part)));
}

static inline double point_to_box(triple point, triple center, triple half)
{
    const triple offset = triple_subtract(point, center);
    const triple inside = {clamped(offset.x, -half.x, half.x), clamped(offset.y, -half.y, half.y),
                           clamped(offset.z, -half.z, half.z)};
    return triple_length(triple_subtract(offset, inside));
}

static inline double point_to_triangle(triple point, const triple *corners)
{
    const triple first = triple_subtract(corners[1], corners[0]);
    const triple second = triple_subtract(corners[2], corners[0]);
    const triple offset = triple_subtract(point, corners[0]);
    const triple normal = triple_cross(first, second);
    const double square = triple_dot(normal, normal);
    if (square > 0) {
        const double u = triple_dot(triple_cross(offset, second), normal) / square;
        const double v = triple_dot(triple_cross(first, offset), normal) / square;
        if (u >= 0 && v >= 0 && u + v <= 1) {
            return fabs(triple_dot(offset, normal)) / sqrt(square);
        }
    }
    return fmin(point_to_segment(point, corners[0], corners[1]),
                fmin(point_to_segment(point, corners[1], corners[2]), point_to_segment(point, corners[2], corners[0])));
}

static inline double box_to_segment(triple center, triple half, triple a, triple b)
{
    double nearest = fmin(point_to_box(a, center, half), point_to_box(b, center, half));
    int on_left = 0;
    for (int i = 0; i < 4; i++) {
        const triple corner = {center.x + (i % 2 == 0 ? half.x : -half.x), center.y + (i < 2 ? half.y : -half.y), 0};
        nearest = fmin(nearest, point_to_segment(corner, a, b));
        on_left += triple_cross(triple_subtract(b, a), triple_subtract(corner, a)).z > 0;
    }
    const bool bounds_meet = fmin(a.x, b.x) <= center.x + half.x && fmax(a.x, b.x) >= center.x - half.x &&
                             fmin(a.y, b.y) <= center.y + half.y && fmax(a.y, b.y) >= center.y - half.y;
    return bounds_meet && on_left % 4 != 0 ? 0 : nearest;
}

static inline bool segment_pierces_triangle(triple a, triple b, const triple *corners)
{
    const triple normal =
        triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0]));
    const double first = triple_dot(normal, triple_subtract(a, corners[0]));
    const double second = triple_dot(normal, triple_subtract(b, corners[0]));
    return first * second < 0 && point_to_triangle(triple_between(a, b, first / (first - second)), corners) < 1e-12;
}

// The distance is convex along the segment, so a search by the golden section finds its least value.
static inline double box_to_segment3(triple center, triple half, triple a, triple b)
{
    double outer = 0;
    double far_end = 1;
    double inner = 0.3819660112501051;
    double least = point_to_box(triple_between(a, b, inner), center, half);
    for (int step = 0; step < 48 && least > 0; step++) {
        const double trial = inner + (far_end - inner) * 0.3819660112501051;
        const double distance = point_to_box(triple_between(a, b, trial), center, half);
        if (distance < least) {
            outer = inner;
            inner = trial;
            least = distance;
        } else {
            far_end = outer;
            outer = trial;
        }
    }
    return least;
}

static inline double box_to_triangle(triple center, triple half, const triple *corners)
{
    double nearest = point_to_triangle(center, corners);
    for (int i = 0; i < 8; i++) {
        const triple corner = {center.x + (i & 1 ? half.x : -half.x), center.y + (i & 2 ? half.y : -half.y),
                               center.z + (i & 4 ? half.z : -half.z)};
        nearest =
            segment_pierces_triangle(center, corner, corners) ? 0 : fmin(nearest, point_to_triangle(corner, corners));
    }
    for (int i = 0; i < 3 && nearest > 0; i++) {
        nearest = fmin(nearest, box_to_segment3(center, half, corners[i], corners[(i + 1) % 3]));
    }
    return nearest;
}

// From an obstacle to a box about `center`; 0 if they meet.
static inline double core_distance(const obstacle *item, triple center, triple half)
{
    if (triple_length(triple_subtract(item->high, item->low)) == 0) {
        return point_to_box(item->low, center, half);
    }
    if (half.x + half.y + half.z == 0) {
        return point_to_triangle(center, item->corners);
    }
    if (triple_distance(item->corners[1], item->corners[2]) > 0) {
        return box_to_triangle(center, half, item->corners);
    }
    return box_to_segment(center, half, item->corners[0], item->corners[1]);
}

static inline solid_shape grown_shape(solid_shape shape, double amount)
{
    if (shape.radius > 0) {
        return (solid_shape){shape.half, shape.radius + amount};
    }
    return (solid_shape){{shape.half.x + amount, shape.half.y + amount, shape.half.z > 0 ? shape.half.z + amount : 0},
                         0};
}

static inline bool bounds_are_apart(const obstacle *item, const obstacle *path, solid_shape shape)
{
    const triple reach = triple_add(shape.half, (triple){shape.radius, shape.radius, shape.radius});
    return item->low.x > path->high.x + reach.x || item->high.x < path->low.x - reach.x ||
           item->low.y > path->high.y + reach.y || item->high.y < path->low.y - reach.y ||
           item->low.z > path->high.z + reach.z || item->high.z < path->low.z - reach.z;
}

static inline double distance_on_path(const obstacle *item, const obstacle *path, solid_shape shape, double fraction)
{
    const triple motion = triple_subtract(path->corners[1], path->corners[0]);
    return core_distance(item, triple_add(path->corners[0], triple_scale(motion, fraction)), shape.half) - shape.radius;
}

// Whether a shape touches an obstacle by some fraction of its path. The distance is convex in the fraction, so a search
// by thirds closes in on its least value, and may give up once the path is too short to make up the difference.
static inline bool touches_by(const obstacle *item, const obstacle *path, solid_shape shape, double last)
{
    if (bounds_are_apart(item, path, shape)) {
        return false;
    }
    const double length = triple_length(triple_subtract(path->corners[1], path->corners[0]));
    double first = 0;
    double least = fmin(distance_on_path(item, path, shape, first), distance_on_path(item, path, shape, last));
    for (int step = 0; step < 70 && least > 0 && least < (last - first) * length; step++) {
        const double third = (last - first) / 3;
        const double early = distance_on_path(item, path, shape, first + third);
        const double late = distance_on_path(item, path, shape, last - third);
        least = fmin(least, fmin(early, late));
        first += early > late ? third : 0;
        last -= early > late ? 0 : third;
    }
    return least <= 0;
}

static inline bool touches_any_by(obstacle_list walls, cubby_vec3 from, cubby_vec3 to, solid_shape shape, double last)
{
    const obstacle path = make_obstacle(from, to, to);
    for (size_t i = 0; i < walls.count; i++) {
        if (touches_by(&walls.items[i], &path, shape, last)) {
            return true;
        }
    }
    return false;
}

static inline bool touches_any(obstacle_list walls, cubby_vec3 center, solid_shape shape)
{
    return touches_any_by(walls, center, center, shape, 0);
}

#endif
