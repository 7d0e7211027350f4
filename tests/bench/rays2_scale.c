#include "cooker/base/numbers.h"
#include "tests/bench/rays2.h"

#include <stdlib.h>

enum {
    PATCH_TILES = 128,
    BLOCK_TILES = 8,
    TILE_PIXELS = 16,
};

// Copies of one patch of scattered blocks. Its rim is a wall, so that rays behave alike in every copy.
static bool open_patches(bench_run *run, uint32_t copies, bench_level *level)
{
    static uint8_t patch[PATCH_TILES][PATCH_TILES];
    cook_random random = {1};
    for (uint32_t block = 0; block < PATCH_TILES * PATCH_TILES / 40; block++) {
        const uint32_t left = cook_random_below(&random, PATCH_TILES - BLOCK_TILES);
        const uint32_t top = cook_random_below(&random, PATCH_TILES - BLOCK_TILES);
        const uint32_t width = 1 + cook_random_below(&random, BLOCK_TILES / 2);
        const uint32_t area = width * (1 + cook_random_below(&random, BLOCK_TILES / 2));
        for (uint32_t tile = 0; tile < area; tile++) {
            patch[top + tile / width][left + tile % width] = 1;
        }
    }
    const uint32_t side = copies * PATCH_TILES;
    uint8_t *cells = bench_allocate(side, side);
    for (uint32_t index = 0; index < side * side; index++) {
        const uint32_t row = index / side % PATCH_TILES;
        const uint32_t column = index % PATCH_TILES;
        cells[index] = patch[row][column] || row % (PATCH_TILES - 1) == 0 || column % (PATCH_TILES - 1) == 0;
    }
    const cubby_geometry2 geometry = {.grid = {.cells = cells, .width = side, .height = side}};
    const bool is_open = bench_open_result(
        run, "patches", cubby_cook_geometry2(&geometry, &(cubby_cook_options){.no_path_tables = true}), level);
    free(cells);
    return is_open;
}

static void compare_sizes(bench_run *run, const bench_level levels[2], const char *case_name, bool is_scattered)
{
    const float patch = PATCH_TILES * TILE_PIXELS;
    const float spread = is_scattered ? cubby_get_level_info(&levels[0].level).maximum.x : patch;
    rays2_volley large =
        rays2_make_volley(&levels[0].level, (cubby_vec2){0, 0}, (cubby_vec2){spread, spread}, 2 * patch);
    rays2_volley small = rays2_make_volley(&levels[1].level, (cubby_vec2){0, 0}, (cubby_vec2){patch, patch}, 2 * patch);
    void (*const cast)(void *) = is_scattered ? rays2_cast_batch : rays2_cast_singly;
    bench_task tasks[] = {{cast, &large, 0}, {cast, &small, 0}};
    bench_time(run, tasks, 2, large.count, false);
    bench_row row = {.level = "patches", .case_name = case_name, .peer = "small-level"};
    row.ours_ns = tasks[0].nanoseconds;
    row.peer_ns = tasks[1].nanoseconds;
    row.figures[0] = (bench_figure){"cells", cubby_get_level_info(&levels[0].level).cell_count};
    row.figures[1] = (bench_figure){"peer_cells", cubby_get_level_info(&levels[1].level).cell_count};
    for (size_t index = 0; !is_scattered && index < large.count; index++) {
        row.mismatches += fabsf(large.hits[index].fraction - small.hits[index].fraction) > 1e-5F;
    }
    rays_report(run, &row, large.count);
    rays2_free_volley(&large);
    rays2_free_volley(&small);
}

void rays2_measure_scale(bench_run *run)
{
    bench_level levels[2] = {{0}, {0}};
    if (open_patches(run, 10, &levels[0]) && open_patches(run, 1, &levels[1])) {
        compare_sizes(run, levels, "scale-local", false);
        compare_sizes(run, levels, "scale-scattered", true);
    }
    bench_close(&levels[0]);
    bench_close(&levels[1]);
}
