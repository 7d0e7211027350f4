// What the generators share.
#ifndef CUBBY_COOKER_GENERATE_GENERATORS_H
#define CUBBY_COOKER_GENERATE_GENERATORS_H

#include "cooker/generate/generate.h"

enum {
    GENERATE_BIOME_COUNT = 5,
    GENERATE_BLENDS = 4, // tiles between one biome and the next: two that count as each
    GENERATE_BIOME_STRIDE = GENERATE_BLENDS + 1,
    GENERATE_TILESET_COLUMNS = 5,
};

// In the order of the tileset. The biomes run from water to mountain, with their blends between them.
typedef enum generate_tile {
    GENERATE_WALL,
    GENERATE_FLOOR,
    GENERATE_CORRIDOR,
    GENERATE_DOOR,
    GENERATE_FIRST_BIOME,
    GENERATE_TILE_COUNT = GENERATE_FIRST_BIOME + (GENERATE_BIOME_COUNT - 1) * GENERATE_BIOME_STRIDE + 1,
} generate_tile;

// A cell is numbered row by row.
typedef struct generate_map {
    uint32_t width;
    uint32_t height;
    uint8_t *tiles;
    uint32_t spawn; // a cell, or CUBBY_NONE
    uint32_t goal;
} generate_map;

// The first number of a parameter.
static inline double cook_recipe_number(const generate_recipe *recipe, generate_parameter parameter)
{
    return recipe->values[parameter].numbers[0];
}

static inline bool cook_random_chance(cook_random *random, double chance)
{
    return cook_random_between(random, 0, 1) < chance;
}

// A map of the recipe's size, all wall.
generate_map cook_new_generated_map(cook_context *cook, const generate_recipe *recipe);

// Puts the spawn and the goal far apart on the floor, which must be all one piece, within a border of wall.
void cook_place_spawn_and_goal(cook_context *cook, generate_map *map);

generate_map cook_generate_dungeon(cook_context *cook, const generate_recipe *recipe);
generate_map cook_generate_cave(cook_context *cook, const generate_recipe *recipe);
generate_map cook_generate_terrain(cook_context *cook, const generate_recipe *recipe);
cook_text cook_generate_mine(cook_context *cook, const generate_recipe *recipe);

cook_text cook_write_generated_map(cook_context *cook, const generate_recipe *recipe, const generate_map *map);

// Appends the items of the tileset's "tiles": what each is called, and whether it is solid.
void cook_append_tile_definitions(cook_context *cook, cook_text *text);

typedef enum generate_pixels {
    GENERATE_GREY16 = 2, // each value is the bytes of a pixel
    GENERATE_RGB8 = 3,
} generate_pixels;

cook_bytes cook_encode_plain_png(cook_context *cook, const uint8_t *pixels, uint32_t width, uint32_t height,
                                 generate_pixels format);

#endif
