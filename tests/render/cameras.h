// Random cameras, whose visible cells are checked by segments against every opaque triangle, and by rays.
#ifndef CUBBY_TESTS_RENDER_CAMERAS_H
#define CUBBY_TESTS_RENDER_CAMERAS_H

#include "tests/render/levels.h"

typedef struct scene {
    const cubby_level *level;
    uint32_t cell_count;
    cubby_viewer *viewer;
    cubby_filter filter;
    uint32_t *cells;
    bool *is_listed;
    triple (*walls)[3];
    size_t wall_count;
} scene;

static inline scene make_scene(const cubby_level *level, cubby_filter filter)
{
    scene world = {.level = level, .cell_count = cubby_get_level_info(level).cell_count, .filter = filter};
    world.viewer = cubby_viewer_init(level, test_allocate(cubby_viewer_size(level), 1), cubby_viewer_size(level));
    world.cells = test_allocate(world.cell_count, sizeof(uint32_t));
    world.is_listed = test_allocate(world.cell_count, sizeof(bool));
    cubby_side3 side;
    size_t most = 0;
    for (uint32_t i = 0; cubby_get_side3(level, i, NULL, &side); i++) {
        most += side.triangle_count;
    }
    world.walls = test_allocate(most, sizeof *world.walls);
    for (uint32_t i = 0; cubby_get_side3(level, i, &filter, &side); i++) {
        for (uint32_t k = 0; (side.blocked || side.kind == CUBBY_SIDE_SKY) && k < 3 * side.triangle_count; k++) {
            world.walls[world.wall_count][k % 3] = side_corner(level, &side, k);
            world.wall_count += k % 3 == 2;
        }
    }
    return world;
}

// Also checks that no cell is listed twice.
static inline cubby_visible_cells look(const scene *world, const cubby_camera *camera)
{
    const cubby_visible_cells seen =
        cubby_find_visible_cells(world->level, camera, &world->filter, world->viewer, world->cells, world->cell_count);
    memset(world->is_listed, 0, world->cell_count);
    uint32_t repeats = 0;
    for (uint32_t i = 0; i < seen.cell_count; i++) {
        repeats += world->is_listed[world->cells[i]];
        world->is_listed[world->cells[i]] = true;
    }
    ck_assert(seen.status == CUBBY_OK && repeats == 0);
    return seen;
}

// Moller and Trumbore's test. A segment that grazes a wall counts as stopped.
static inline bool is_clear(const scene *world, triple from, triple to)
{
    const triple along = triple_subtract(to, from);
    for (size_t i = 0; i < world->wall_count; i++) {
        const triple first = triple_subtract(world->walls[i][1], world->walls[i][0]);
        const triple second = triple_subtract(world->walls[i][2], world->walls[i][0]);
        const triple offset = triple_subtract(from, world->walls[i][0]);
        const triple across = triple_cross(along, second);
        const double scale = 1 / triple_dot(first, across);
        const double u = triple_dot(offset, across) * scale;
        if (u >= -1e-5 && u <= 1.00001) {
            const double v = triple_dot(along, triple_cross(offset, first)) * scale;
            const double t = triple_dot(second, triple_cross(offset, first)) * scale;
            if (v >= -1e-5 && u + v <= 1.00001 && t >= -1e-5 && t <= 1.00001) {
                return false;
            }
        }
    }
    return true;
}

// Between a cell's centre and its surface, at a corner, an edge or a face. A `share` of 1 is on the surface.
static inline triple point_in_cell(const scene *world, uint32_t index, double share, cook_random *random)
{
    cubby_cell3 cell;
    cubby_side3 side;
    cubby_get_cell3(world->level, index, NULL, &cell);
    cubby_get_side3(world->level, cell.first_side + cook_random_below(random, cell.side_count), NULL, &side);
    const uint32_t first = 3 * cook_random_below(random, side.triangle_count);
    triple point = side_corner(world->level, &side, first + cook_random_below(random, 3));
    for (uint32_t blends = cook_random_below(random, 4); blends > 0; blends--) {
        point = blend(point, side_corner(world->level, &side, first + blends - 1), 0.5);
    }
    return blend(from_floats(cell.center), point, share);
}

static inline cubby_camera random_camera(const scene *world, uint32_t round, cook_random *random)
{
    const double shares[] = {0.3, 0.9, 0.99999, 1};
    cubby_camera camera = {.cell = cook_random_below(random, world->cell_count)};
    camera.position = to_floats(point_in_cell(world, camera.cell, shares[round % 4], random));
    camera.forward = round % 7 == 0 ? camera.forward : to_floats(random_heading(random));
    camera.up = to_floats(random_heading(random));
    camera.spread.x = (float)cook_random_between(random, 0.05, 3);
    camera.spread.y = (float)cook_random_between(random, 0.05, 2);
    camera.range = round % 5 == 0 ? (float)cook_random_between(random, 3, 40) : 0;
    return camera;
}

static inline bool is_in_view(const cubby_camera *camera, triple point)
{
    const triple offset = triple_subtract(point, from_floats(camera->position));
    const triple forward = triple_unit(from_floats(camera->forward));
    const triple across = triple_unit(triple_cross(forward, from_floats(camera->up)));
    const double depth = triple_length(forward) > 0 ? triple_dot(offset, forward) : triple_length(offset);
    return fabs(triple_dot(offset, across)) <= depth * camera->spread.x &&
           fabs(triple_dot(offset, triple_cross(across, forward))) <= depth * camera->spread.y &&
           (camera->range == 0 || depth <= camera->range);
}

// Aims at each cell that was not listed, and counts the times that something unlisted is reached.
static inline uint32_t count_omissions(const scene *world, const cubby_camera *camera, cook_random *random)
{
    uint32_t omissions = 0;
    for (uint32_t i = 0; i < 4 * world->cell_count; i++) {
        const triple target = point_in_cell(world, i / 4, 0.999, random);
        if (!world->is_listed[i / 4] && is_in_view(camera, target)) {
            const cubby_hit3 hit = cubby_raycast3(
                world->level, &(cubby_ray3){camera->position, to_floats(target), camera->cell}, &world->filter);
            const bool has_moved = triple_distance(from_floats(hit.point), from_floats(camera->position)) > 0.01;
            omissions += has_moved && hit.cell != CUBBY_NONE && !world->is_listed[hit.cell];
            omissions += i % 4 == 0 && is_clear(world, from_floats(camera->position), target) &&
                         !world->is_listed[cubby_locate3(world->level, to_floats(target), i / 4)];
        }
    }
    return omissions;
}

#endif
