// The grid walk of Amanatides and Woo, as a careful game would write it: one byte a tile, a rim that saves the bounds
// test, and a step that the compiler can make without a branch.
#include "tests/bench/rays2.h"

#include <math.h>
#include <stdlib.h>

enum {
    TILE_FREE,
    TILE_SOLID,
    TILE_RIM,
    SMALLEST_TILE = 4,
};

typedef struct tile_grid {
    cubby_vec2 origin;
    float tiles_per_pixel;
    ptrdiff_t stride;
    uint8_t tiles[];
} tile_grid;

static uint32_t common_divisor(uint32_t divisor, float length)
{
    uint32_t other = length == floorf(length) ? (uint32_t)fabsf(length) : 1;
    while (other != 0) {
        const uint32_t rest = divisor % other;
        divisor = other;
        other = rest;
    }
    return divisor;
}

// The largest square tile on which the level lies, or 1 if it has slopes or thin walls.
static uint32_t find_tile_size(const rays2_world *world, const cubby_level_info *info)
{
    uint32_t size =
        common_divisor(common_divisor(0, info->maximum.x - info->minimum.x), info->maximum.y - info->minimum.y);
    for (const rays2_wall *wall = world->walls; wall < world->walls + world->wall_count; wall++) {
        const bool is_slope = wall->start.x != wall->end.x && wall->start.y != wall->end.y;
        size = common_divisor(common_divisor(is_slope ? 1 : size, wall->start.x - info->minimum.x),
                              wall->start.y - info->minimum.y);
    }
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(world->level, index, &chain); index++) {
        size = chain.two_sided && chain.collider.role != CUBBY_COLLIDER_PLATFORM ? 1 : size;
    }
    return size;
}

static void *build_grid(const rays2_world *world)
{
    const cubby_level_info info = cubby_get_level_info(world->level);
    const float size = (float)find_tile_size(world, &info);
    if (size < SMALLEST_TILE || info.closed_border) {
        return NULL;
    }
    const size_t columns = (size_t)((info.maximum.x - info.minimum.x) / size) + 2;
    const size_t rows = (size_t)((info.maximum.y - info.minimum.y) / size) + 2;
    tile_grid *grid = bench_allocate(sizeof *grid + columns * rows, 1);
    grid->origin = (cubby_vec2){info.minimum.x - size, info.minimum.y - size};
    grid->tiles_per_pixel = 1 / size;
    grid->stride = (ptrdiff_t)columns;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const cubby_vec2 center = {grid->origin.x + ((float)column + 0.5F) * size,
                                       grid->origin.y + ((float)row + 0.5F) * size};
            const cubby_point_info tile = cubby_test_point2(world->level, center, CUBBY_NONE, NULL);
            grid->tiles[row * columns + column] = tile.outside ? TILE_RIM : tile.solid;
        }
    }
    return grid;
}

static rays2_answer walk_grid(const tile_grid *grid, const cubby_ray2 *ray)
{
    const float x = (ray->from.x - grid->origin.x) * grid->tiles_per_pixel;
    const float y = (ray->from.y - grid->origin.y) * grid->tiles_per_pixel;
    const float run_x = (ray->to.x - ray->from.x) * grid->tiles_per_pixel;
    const float run_y = (ray->to.y - ray->from.y) * grid->tiles_per_pixel;
    const float pace_x = 1 / fabsf(run_x);
    const float pace_y = 1 / fabsf(run_y);
    const ptrdiff_t step_x = run_x < 0 ? -1 : 1;
    const ptrdiff_t step_y = run_y < 0 ? -grid->stride : grid->stride;
    float next_x = fabsf((float)((int32_t)x + (run_x >= 0)) - x) * pace_x;
    float next_y = fabsf((float)((int32_t)y + (run_y >= 0)) - y) * pace_y;
    const uint8_t *tile = &grid->tiles[(ptrdiff_t)y * grid->stride + (ptrdiff_t)x];
    for (;;) {
        const bool is_across = next_x < next_y;
        const float time = is_across ? next_x : next_y;
        tile += is_across ? step_x : step_y;
        if (time >= 1 || *tile != TILE_FREE) {
            const cubby_vec2 normal = {is_across ? copysignf(1, -run_x) : 0, is_across ? 0 : copysignf(1, -run_y)};
            return (rays2_answer){time < 1 && *tile == TILE_SOLID ? time : 1, normal};
        }
        next_x += is_across ? pace_x : 0;
        next_y += is_across ? 0 : pace_y;
    }
}

static void cast_on_grid(void *scene, const cubby_ray2 *rays, size_t count, rays2_answer *answers)
{
    for (size_t index = 0; index < count; index++) {
        answers[index] = walk_grid(scene, &rays[index]);
    }
}

const rays2_peer rays2_dda = {"dda", build_grid, free, {cast_on_grid}, {NULL}};
