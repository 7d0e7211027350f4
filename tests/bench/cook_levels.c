#include "tests/bench/cook_levels.h"

#include "cooker/base/numbers.h"

#include <stdlib.h>
#include <string.h>

static made_level new_grid(size_t size, uint8_t fill)
{
    const uint32_t side = (uint32_t)sqrt((double)size);
    made_level level = {.cells = bench_allocate(side, side)};
    memset(level.cells, fill, (size_t)side * side);
    level.geometry.grid = (cubby_cook_grid){.cells = level.cells, .width = side, .height = side};
    return level;
}

static void dig(const made_level *level, size_t left, size_t top, size_t width, size_t height)
{
    for (size_t row = top; row < top + height; row++) {
        memset(level->cells + row * level->geometry.grid.width + left, 0, width);
    }
}

// Noise, smoothed by the usual automaton: a tile becomes what most of the nine around it are.
made_level make_cave(size_t size)
{
    made_level level = new_grid(size, 1);
    const size_t side = level.geometry.grid.width;
    cook_random random = {1};
    uint8_t *before = bench_allocate(side, side);
    for (size_t tile = 0; tile < side * side; tile++) {
        before[tile] = cook_random_below(&random, 100) < 45;
    }
    for (int pass = 0; pass < 5; pass++) {
        for (size_t row = 1; row + 1 < side; row++) {
            for (size_t tile = row * side + 1; tile < (row + 1) * side - 1; tile++) {
                int rock = 0;
                for (size_t middle = tile - side; middle <= tile + side; middle += side) {
                    rock += before[middle - 1] + before[middle] + before[middle + 1];
                }
                level.cells[tile] = rock >= 5;
            }
        }
        memcpy(before, level.cells, side * side);
    }
    free(before);
    return level;
}

// A room in each block of 16 by 16 tiles, and corridors from the middle of one block to the next.
made_level make_dungeon(size_t size)
{
    const made_level level = new_grid(size, 1);
    const size_t blocks = level.geometry.grid.width / 16;
    cook_random random = {2};
    for (size_t block = 0; block < blocks * blocks; block++) {
        const size_t x = block % blocks * 16 + 8;
        const size_t y = block / blocks * 16 + 8;
        size_t reach[4];
        for (int side = 0; side < 4; side++) {
            reach[side] = 2 + cook_random_below(&random, 6);
        }
        dig(&level, x - reach[0], y - reach[1], reach[0] + reach[2], reach[1] + reach[3]);
        if (x > 16) {
            dig(&level, x - 16, y - cook_random_below(&random, 2), 16, 1);
        }
        if (y > 16 && (x < 16 || cook_random_below(&random, 2) == 0)) {
            dig(&level, x - cook_random_below(&random, 2), y - 16, 1, 16);
        }
    }
    return level;
}

made_level make_checkerboard(size_t size)
{
    const made_level level = new_grid(size, 0);
    const size_t side = level.geometry.grid.width;
    for (size_t tile = 0; tile < side * side; tile++) {
        level.cells[tile] = (uint8_t)((tile / side + tile % side) % 2);
    }
    return level;
}

made_level make_empty_room(size_t size)
{
    const made_level level = new_grid(size, 1);
    dig(&level, 1, 1, level.geometry.grid.width - 2, level.geometry.grid.height - 2);
    return level;
}

static made_level new_shapes(size_t count, size_t point_count)
{
    made_level level = {.shapes = bench_allocate(count, sizeof(cubby_cook_shape)),
                        .points = bench_allocate(count * point_count, sizeof(cubby_vec2))};
    for (size_t shape = 0; shape < count; shape++) {
        level.shapes[shape].points = level.points + shape * point_count;
        level.shapes[shape].point_count = point_count;
    }
    level.geometry.shapes = level.shapes;
    level.geometry.shape_count = count;
    return level;
}

made_level make_small_polygons(size_t size)
{
    const made_level level = new_shapes(size, 5);
    const double side = 48 * sqrt((double)size);
    cook_random random = {3};
    for (size_t shape = 0; shape < size; shape++) {
        const double x = cook_random_between(&random, 0, side);
        const double y = cook_random_between(&random, 0, side);
        for (size_t point = 0; point < 5; point++) {
            const cook_vec2 out = cook_direction(72.0 * (double)point + cook_random_between(&random, 0, 50));
            const double radius = cook_random_between(&random, 5, 10);
            level.points[5 * shape + point] = (cubby_vec2){(float)(x + radius * out.x), (float)(y + radius * out.y)};
        }
    }
    return level;
}

static void set_beam(cubby_vec2 *points, cubby_vec2 from, cubby_vec2 to, cubby_vec2 thickness)
{
    points[0] = from;
    points[1] = to;
    points[2] = (cubby_vec2){to.x + thickness.x, to.y + thickness.y};
    points[3] = (cubby_vec2){from.x + thickness.x, from.y + thickness.y};
}

// Half run across and half down, so each pair of the two kinds makes four crossings.
made_level make_crossing_beams(size_t size)
{
    const size_t count = (size_t)sqrt((double)size);
    const made_level level = new_shapes(count, 4);
    const float side = 20.0F * (float)count;
    cook_random random = {4};
    for (size_t beam = 0; beam < count; beam++) {
        const float start = 20.0F * (float)beam;
        const float end = start + (float)cook_random_between(&random, -20, 20);
        if (beam % 2 == 0) {
            set_beam(level.points + 4 * beam, (cubby_vec2){-30, start}, (cubby_vec2){side, end}, (cubby_vec2){0, 5});
        } else {
            set_beam(level.points + 4 * beam, (cubby_vec2){start, -30}, (cubby_vec2){end, side}, (cubby_vec2){5, 0});
        }
    }
    return level;
}

// None crosses another, but the boxes of all of them overlap.
made_level make_parallel_beams(size_t size)
{
    const made_level level = new_shapes(size, 4);
    const float length = 8.0F * (float)size;
    for (size_t beam = 0; beam < size; beam++) {
        const cubby_vec2 from = {4.0F * (float)beam, -4.0F * (float)beam};
        set_beam(level.points + 4 * beam, from, (cubby_vec2){from.x + length, from.y + length}, (cubby_vec2){2, -2});
    }
    return level;
}

made_level make_nested_boxes(size_t size)
{
    const made_level level = new_shapes(size, 4);
    for (size_t box = 0; box < size; box++) {
        const float half = 2.0F * (float)(box + 1);
        set_beam(level.points + 4 * box, (cubby_vec2){-half, -half}, (cubby_vec2){half, -half},
                 (cubby_vec2){0, 2 * half});
    }
    return level;
}

made_level make_mine(size_t size)
{
    const mine_plan plan = {.seed = 1, .cub_count = (uint32_t)size, .moved = MINE_USUAL_MOVED, .reach = 4};
    return (made_level){.dug = dig_mine(plan)};
}

void free_made_level(made_level *level)
{
    free_mine(&level->dug);
    free(level->cells);
    free(level->shapes);
    free(level->points);
}
