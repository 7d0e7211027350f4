#include "tests/bench/arena.h"

#include <stdlib.h>

enum {
    BLOCKS_SIDE = 256,
    WARREN_SIDE = 16,
};

static const cubby_cook_options arena_options = {.no_path_tables = true};

static void visit_and_close(const bench_run *run, bench_level *level, arena_visitor *visit)
{
    const size_t size = cubby_scratch_size(&level->level);
    void *memory = bench_allocate(size, 1);
    bench_arena arena = {level->name,
                         &level->level,
                         cubby_get_level_info(&level->level),
                         cubby_scratch_init(&level->level, memory, size),
                         16,
                         {1}};
    if (arena.info.dimensions == 3) {
        const cubby_space_info3 space = cubby_get_space_info3(arena.level);
        // A carved level is one cub. A room of it is cut into about sixteen cells.
        const double rooms = fmax(space.cub_count, space.cub_count == 1 ? arena.info.cell_count / 16.0 : 0);
        arena.tile = (float)cbrt(space.volume / rooms);
    }
    visit(run, &arena);
    free(memory);
    bench_close(level);
}

static void visit_cooked(bench_run *run, const char *name, cubby_cook_result result, arena_visitor *visit)
{
    bench_level level;
    if (bench_open_result(run, name, result, &level)) {
        visit_and_close(run, &level, visit);
    }
}

static cubby_cook_result cook_blocks(uint32_t side, uint32_t block_count)
{
    uint8_t *cells = bench_allocate((size_t)side * side, 1);
    cook_random random = {1};
    for (uint32_t block = 0; block < block_count; block++) {
        const uint32_t corner = cook_random_below(&random, side * (side - 4));
        const uint32_t width = 1 + cook_random_below(&random, 4);
        for (uint32_t i = width * (1 + cook_random_below(&random, 4)); i-- > 0;) {
            cells[corner + i / width * side + i % width] = 1;
        }
    }
    const cubby_geometry2 geometry = {.grid = {.cells = cells, .width = side, .height = side}, .closed_border = true};
    const cubby_cook_result result = cubby_cook_geometry2(&geometry, &arena_options);
    free(cells);
    return result;
}

// `side` cubs along each axis, each `size` across. A warren has a third of them left out, and its corners moved.
static cubby_cook_result cook_cubs(uint32_t side, float size, bool is_warren)
{
    const uint32_t row = side + 1;
    cubby_vec3 *vertices = bench_allocate((size_t)row * row * row, sizeof(*vertices));
    cubby_cook_cub *cubs = bench_allocate((size_t)side * side * side, sizeof(*cubs));
    cubby_geometry3 geometry = {.vertices = vertices, .vertex_count = (size_t)row * row * row, .cubs = cubs};
    cook_random random = {1};
    const double warp = is_warren ? 0.1 : 0;
    for (uint32_t i = 0; i < geometry.vertex_count; i++) {
        const uint32_t place[3] = {i % row, i / row % row, i / row / row};
        vertices[i].x = size * (float)(place[0] + cook_random_between(&random, -warp, warp));
        vertices[i].y = size * (float)(place[1] + cook_random_between(&random, -warp, warp));
        vertices[i].z = size * (float)(place[2] + cook_random_between(&random, -warp, warp));
    }
    for (uint32_t i = 0; i < side * side * side; i++) {
        const uint32_t first = i % side + i / side % side * row + i / side / side * row * row;
        for (uint32_t corner = 0; corner < 8; corner++) {
            cubs[geometry.cub_count].corners[corner] =
                first + corner % 2 + corner / 2 % 2 * row + corner / 4 * row * row;
        }
        geometry.cub_count += !is_warren || cook_random_below(&random, 3) != 0 ? 1 : 0;
    }
    const cubby_cook_result result = cubby_cook_geometry3(&geometry, &arena_options);
    free(vertices);
    free(cubs);
    return result;
}

void visit_source_arenas(bench_run *run, arena_visitor *visit)
{
    for (size_t i = 0; i < run->source_count; i++) {
        bench_level level;
        if (bench_open(run, run->sources[i], &arena_options, &level)) {
            visit_and_close(run, &level, visit);
        }
    }
    if (run->source_count == 0) {
        visit_cooked(run, "blocks", cook_blocks(BLOCKS_SIDE, 1500), visit);
        visit_cooked(run, "warren", cook_cubs(WARREN_SIDE, 4, true), visit);
    }
}

void visit_room_arenas(bench_run *run, arena_visitor *visit)
{
    visit_cooked(run, "room-2d", cook_blocks(64, 0), visit);
    visit_cooked(run, "room-3d", cook_cubs(1, 64, false), visit);
}

static cubby_vec3 pick_arena_point(bench_arena *arena, uint32_t *hint)
{
    cubby_cell3 cell = {.minimum = arena->info.minimum, .maximum = arena->info.maximum};
    *hint = cook_random_below(&arena->random, arena->info.cell_count);
    cubby_get_cell3(arena->level, *hint, NULL, &cell);
    cubby_vec3 point;
    point.x = (float)cook_random_between(&arena->random, cell.minimum.x, cell.maximum.x);
    point.y = (float)cook_random_between(&arena->random, cell.minimum.y, cell.maximum.y);
    point.z = (float)cook_random_between(&arena->random, cell.minimum.z, cell.maximum.z);
    return point;
}

bool pick_arena_path(bench_arena *arena, cubby_shape3 shape, float length, cubby_ray3 *path)
{
    const bool is_flat = arena->info.dimensions == 2;
    for (int attempt = 0; attempt < 10000; attempt++) {
        const cubby_vec3 from = pick_arena_point(arena, &path->cell);
        const cubby_overlap overlap =
            is_flat ? cubby_overlap2(arena->level, (cubby_vec2){from.x, from.y}, CUBBY_NONE, flatten_arena_shape(shape),
                                     NULL, arena->scratch, NULL)
                    : cubby_overlap_shape3(arena->level, from, path->cell, shape, NULL, arena->scratch, NULL);
        const cook_vec2 heading = cook_direction(cook_random_between(&arena->random, 0, 360));
        const double height = is_flat ? 0 : cook_random_between(&arena->random, -1, 1);
        const double across = length * sqrt(1 - height * height);
        const cubby_vec3 to = {from.x + (float)(heading.x * across), from.y + (float)(heading.y * across),
                               from.z + (float)height * length};
        *path = (cubby_ray3){from, to, overlap.cell};
        if (!overlap.solid) {
            return true;
        }
    }
    return false;
}
