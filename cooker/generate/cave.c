// A cave by cellular automaton: scattered rock, smoothed by a vote of neighbours, with tunnels dug to join its caverns.
#include "cooker/generate/generators.h"

#include <string.h>

enum {
    SMALLEST_CAVERN = 12 // cells; less than this is filled in
};

static bool is_inner(const generate_map *map, uint32_t cell)
{
    const uint32_t x = cell % map->width;
    return cell > map->width && cell < (map->height - 1) * map->width && x > 0 && x + 1 < map->width;
}

static void scatter(const generate_recipe *recipe, const generate_map *map)
{
    const uint64_t seed = cook_feature_seed(recipe, "rock");
    for (uint32_t y = 1; y + 1 < map->height; y++) {
        for (uint32_t x = 1; x + 1 < map->width; x++) {
            cook_random random = cook_random_at(seed, x, y, 0);
            const bool is_rock = cook_random_chance(&random, cook_recipe_number(recipe, GENERATE_FILL));
            map->tiles[y * map->width + x] = is_rock ? GENERATE_WALL : GENERATE_FLOOR;
        }
    }
}

static void smooth(const generate_map *map, uint8_t *smoothed)
{
    for (uint32_t y = 1; y + 1 < map->height; y++) {
        for (uint32_t x = 1; x + 1 < map->width; x++) {
            uint32_t floors = 0;
            for (uint32_t i = 0; i < 9; i++) {
                floors += map->tiles[(y - 1 + i / 3) * map->width + x - 1 + i % 3] == GENERATE_FLOOR;
            }
            smoothed[y * map->width + x] = floors >= 5 ? GENERATE_FLOOR : GENERATE_WALL;
        }
    }
}

// A search outward from one cavern, through rock as well, that knows the way back from every cell.
typedef struct cave_search {
    const generate_map *map;
    uint32_t *came_from; // 0, which is a corner of the border, for a cell not yet reached
    uint32_t *queue;
    size_t end;
} cave_search;

static void reach_neighbours(cave_search *search, uint32_t cell, bool through_rock)
{
    const generate_map *map = search->map;
    const uint32_t neighbours[4] = {cell - 1, cell + 1, cell - map->width, cell + map->width};
    for (size_t i = 0; i < 4; i++) {
        const uint32_t next = neighbours[i];
        if (search->came_from[next] == 0 &&
            (map->tiles[next] == GENERATE_FLOOR || (through_rock && is_inner(map, next)))) {
            search->came_from[next] = cell;
            search->queue[search->end++] = next;
        }
    }
}

// Queues a whole cavern, and returns its size.
static size_t reach_cavern(cave_search *search, uint32_t cell)
{
    const size_t first = search->end;
    search->came_from[cell] = cell;
    search->queue[search->end++] = cell;
    for (size_t next = first; next < search->end; next++) {
        reach_neighbours(search, search->queue[next], false);
    }
    return search->end - first;
}

// Returns a cell of the largest cavern. If there is none worth keeping, it digs one.
static uint32_t fill_small_caverns(cave_search *search)
{
    const generate_map *map = search->map;
    uint32_t largest = (map->height / 2 - 2) * map->width + map->width / 2 - 2;
    size_t largest_size = 0;
    for (uint32_t cell = 0; cell < map->width * map->height; cell++) {
        if (map->tiles[cell] != GENERATE_FLOOR || search->came_from[cell] != 0) {
            continue;
        }
        search->end = 0;
        const size_t size = reach_cavern(search, cell);
        for (size_t i = 0; size < SMALLEST_CAVERN && i < size; i++) {
            map->tiles[search->queue[i]] = GENERATE_WALL;
        }
        if (size >= SMALLEST_CAVERN && size > largest_size) {
            largest = cell;
            largest_size = size;
        }
    }
    for (uint32_t i = 0; largest_size == 0 && i < 16; i++) {
        map->tiles[largest + i / 4 * map->width + i % 4] = GENERATE_FLOOR;
    }
    return largest;
}

// Each cavern that the search meets is joined by the way that it came, and the search goes on from all of it.
static void join_caverns(cave_search *search, uint32_t start)
{
    const generate_map *map = search->map;
    search->end = 0;
    reach_cavern(search, start);
    for (size_t next = 0; next < search->end; next++) {
        const uint32_t cell = search->queue[next];
        const uint32_t neighbours[4] = {cell - 1, cell + 1, cell - map->width, cell + map->width};
        for (size_t i = 0; i < 4; i++) {
            if (map->tiles[neighbours[i]] != GENERATE_FLOOR || search->came_from[neighbours[i]] != 0) {
                continue;
            }
            reach_cavern(search, neighbours[i]);
            for (uint32_t rock = cell; map->tiles[rock] == GENERATE_WALL; rock = search->came_from[rock]) {
                map->tiles[rock] = GENERATE_FLOOR;
            }
        }
        reach_neighbours(search, cell, true);
    }
}

generate_map cook_generate_cave(cook_context *cook, const generate_recipe *recipe)
{
    generate_map map = cook_new_generated_map(cook, recipe);
    const size_t count = (size_t)map.width * map.height;
    scatter(recipe, &map);
    const uint32_t passes = (uint32_t)cook_recipe_number(recipe, GENERATE_SMOOTHING);
    for (uint32_t pass = 0; pass < passes; pass++) {
        cook_progress(cook, "generate", (double)pass / passes);
        uint8_t *smoothed = COOK_NEW(cook, uint8_t, count);
        smooth(&map, smoothed);
        cook_free(cook, map.tiles);
        map.tiles = smoothed;
    }
    cave_search search = {&map, COOK_NEW(cook, uint32_t, count), COOK_NEW(cook, uint32_t, count), 0};
    const uint32_t start = fill_small_caverns(&search);
    memset(search.came_from, 0, count * sizeof(uint32_t));
    join_caverns(&search, start);
    cook_free(cook, search.came_from);
    cook_free(cook, search.queue);
    cook_place_spawn_and_goal(cook, &map);
    return map;
}
