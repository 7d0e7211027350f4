// Generated tile maps: their spawn and goal, and their text as Tiled's JSON.
#include "cooker/generate/generators.h"

#include <string.h>

generate_map cook_new_generated_map(cook_context *cook, const generate_recipe *recipe)
{
    const double *size = recipe->values[GENERATE_SIZE].numbers;
    generate_map map = {
        .width = (uint32_t)size[0], .height = (uint32_t)size[1], .spawn = CUBBY_NONE, .goal = CUBBY_NONE};
    map.tiles = COOK_NEW(cook, uint8_t, (size_t)map.width * map.height);
    return map;
}

static bool is_roomy(const generate_map *map, uint32_t cell)
{
    bool is_clear = true;
    for (uint32_t i = 0; i < 9; i++) {
        is_clear &= map->tiles[cell - map->width - 1 + i / 3 * map->width + i % 3] == GENERATE_FLOOR;
    }
    return is_clear;
}

// The cell that is the longest walk away, preferring those with floor all round.
static uint32_t farthest_cell(cook_context *cook, const generate_map *map, uint32_t start)
{
    const size_t count = (size_t)map->width * map->height;
    uint32_t *queue = COOK_NEW(cook, uint32_t, count);
    bool *seen = COOK_NEW(cook, bool, count);
    uint32_t farthest = start;
    size_t end = 1;
    queue[0] = start;
    seen[start] = true;
    for (size_t next = 0; next < end; next++) {
        const uint32_t cell = queue[next];
        const uint32_t neighbours[4] = {cell - 1, cell + 1, cell - map->width, cell + map->width};
        farthest = is_roomy(map, cell) ? cell : farthest;
        for (size_t i = 0; i < 4; i++) {
            if (map->tiles[neighbours[i]] != GENERATE_WALL && !seen[neighbours[i]]) {
                seen[neighbours[i]] = true;
                queue[end++] = neighbours[i];
            }
        }
    }
    farthest = farthest != start ? farthest : queue[end - 1];
    cook_free(cook, queue);
    cook_free(cook, seen);
    return farthest;
}

void cook_place_spawn_and_goal(cook_context *cook, generate_map *map)
{
    const uint8_t *first = memchr(map->tiles, GENERATE_FLOOR, (size_t)map->width * map->height);
    map->goal = farthest_cell(cook, map, (uint32_t)(first - map->tiles));
    map->spawn = farthest_cell(cook, map, map->goal);
}

static void append_tiles(cook_context *cook, const generate_map *map, cook_text *text)
{
    char *row = COOK_NEW(cook, char, 3 * (size_t)map->width + 1);
    for (uint32_t y = 0; y < map->height; y++) {
        size_t length = 0;
        for (uint32_t x = 0; x < map->width; x++) {
            const int number = map->tiles[(size_t)y * map->width + x] + 1;
            if (number >= 10) {
                row[length++] = (char)('0' + number / 10);
            }
            row[length++] = (char)('0' + number % 10);
            row[length++] = ',';
        }
        length -= y + 1 == map->height;
        row[length++] = '\n';
        cook_append_bytes(cook, text, row, length);
    }
    cook_free(cook, row);
}

// Returns the id that the next object would have.
static uint32_t append_objects(cook_context *cook, const generate_map *map, uint32_t tile_size, cook_text *text)
{
    if (map->spawn == CUBBY_NONE) {
        return 1;
    }
    uint32_t id = 1;
    for (; id <= 2; id++) {
        const uint32_t cell = id == 1 ? map->spawn : map->goal;
        const char *name = id == 1 ? "spawn" : "goal";
        cook_append(cook, text,
                    "%s   {\"id\": %u, \"name\": \"%s\", \"type\": \"%s\", \"point\": true, \"x\": %u, \"y\": %u, "
                    "\"width\": 0, \"height\": 0, \"rotation\": 0, \"visible\": true}",
                    id == 1 ? "\n" : ",\n", id, name, name, cell % map->width * tile_size + tile_size / 2,
                    cell / map->width * tile_size + tile_size / 2);
    }
    for (uint32_t cell = 0; cell < map->width * map->height; cell++) {
        if (map->tiles[cell] != GENERATE_DOOR) {
            continue;
        }
        const uint32_t x = cell % map->width;
        const uint32_t y = cell / map->width;
        cook_append(cook, text,
                    ",\n   {\"id\": %u, \"name\": \"\", \"type\": \"door\", \"x\": %u, \"y\": %u, \"width\": %u, "
                    "\"height\": %u, \"rotation\": 0, \"visible\": true, \"properties\": [\n"
                    "    {\"name\": \"gate\", \"type\": \"string\", \"value\": \"door_%u_%u\"}, "
                    "{\"name\": \"material\", \"type\": \"string\", \"value\": \"door\"}, "
                    "{\"name\": \"open\", \"type\": \"bool\", \"value\": true}]}",
                    id++, x * tile_size, y * tile_size, tile_size, tile_size, x, y);
    }
    return id;
}

cook_text cook_write_generated_map(cook_context *cook, const generate_recipe *recipe, const generate_map *map)
{
    const uint32_t tile_size = (uint32_t)cook_recipe_number(recipe, GENERATE_TILE_SIZE);
    cook_text text = {0};
    cook_append(cook, &text,
                "{\"type\": \"map\", \"version\": \"1.10\", \"orientation\": \"orthogonal\", \"renderorder\": "
                "\"right-down\", \"infinite\": false,\n"
                " \"width\": %u, \"height\": %u, \"tilewidth\": %u, \"tileheight\": %u,\n \"properties\": [\n",
                map->width, map->height, tile_size, tile_size);
    cook_append_recipe(cook, recipe, &text);
    cook_append(cook, &text,
                " ],\n \"tilesets\": [{\"firstgid\": 1, \"name\": \"cubby\", \"image\": \"%s\", \"imagewidth\": %u, "
                "\"imageheight\": %u,\n  \"tilewidth\": %u, \"tileheight\": %u, \"columns\": %d, \"tilecount\": %d, "
                "\"margin\": 0, \"spacing\": 0, \"tiles\": [\n",
                cook_tileset_name(cook, recipe), GENERATE_TILESET_COLUMNS * tile_size,
                GENERATE_TILE_COUNT / GENERATE_TILESET_COLUMNS * tile_size, tile_size, tile_size,
                GENERATE_TILESET_COLUMNS, GENERATE_TILE_COUNT);
    cook_append_tile_definitions(cook, &text);
    cook_append(
        cook, &text,
        " ]}],\n \"layers\": [\n  {\"id\": 1, \"name\": \"Tiles\", \"type\": \"tilelayer\", \"x\": 0, \"y\": 0, "
        "\"width\": %u, \"height\": %u, \"opacity\": 1, \"visible\": true, \"data\": [\n",
        map->width, map->height);
    append_tiles(cook, map, &text);
    cook_append(cook, &text,
                "  ]},\n  {\"id\": 2, \"name\": \"Objects\", \"type\": \"objectgroup\", \"draworder\": \"topdown\", "
                "\"x\": 0, \"y\": 0, \"opacity\": 1, \"visible\": true, \"objects\": [");
    const uint32_t next_id = append_objects(cook, map, tile_size, &text);
    cook_append(cook, &text, "]}\n ],\n \"nextlayerid\": 3, \"nextobjectid\": %u}\n", next_id);
    return text;
}
