// The tileset of every generated map: placeholder art, and the properties that make tiles solid.
#include "cooker/generate/generators.h"

typedef struct tile_style {
    const char *name;
    const char *material; // NULL unless it is solid
    uint32_t color;
} tile_style;

static const tile_style styles[GENERATE_FIRST_BIOME + GENERATE_BIOME_COUNT] = {
    {"wall", "wall", 0x3A3F4B}, {"floor", NULL, 0xC9BFA5},    {"corridor", NULL, 0xA2977E},
    {"door", NULL, 0xA5622B},   {"water", "water", 0x3671B0}, {"beach", NULL, 0xE2D195},
    {"grass", NULL, 0x7DB354},  {"forest", NULL, 0x2F7040},   {"mountain", "mountain", 0x858089},
};

// The style that a tile counts as, which for a blend is that of the nearer biome. A `bias` from -2 to 2 asks instead
// for the style of a tile that many places on.
static const tile_style *style_of(uint32_t tile, int32_t bias)
{
    if (tile < GENERATE_FIRST_BIOME) {
        return &styles[tile];
    }
    const int32_t place = (int32_t)tile - GENERATE_FIRST_BIOME + GENERATE_BLENDS / 2 + bias;
    return &styles[GENERATE_FIRST_BIOME + place / GENERATE_BIOME_STRIDE];
}

void cook_append_tile_definitions(cook_context *cook, cook_text *text)
{
    for (uint32_t tile = 0; tile < GENERATE_TILE_COUNT; tile++) {
        const tile_style *style = style_of(tile, 0);
        cook_append(cook, text, "  {\"id\": %u, \"type\": \"%s\"", tile, style->name);
        if (style->material != NULL) {
            cook_append(cook, text,
                        ", \"properties\": [{\"name\": \"collides\", \"type\": \"bool\", \"value\": true}, "
                        "{\"name\": \"material\", \"type\": \"string\", \"value\": \"%s\"}]",
                        style->material);
        }
        cook_append(cook, text, "}%s\n", tile + 1 < GENERATE_TILE_COUNT ? "," : "");
    }
}

// How much lighter than its colour a pixel is: bricks on a wall, joints on a floor and planks on a door.
static int32_t pattern(uint32_t tile, uint32_t x, uint32_t y, uint32_t size)
{
    const uint32_t half = size / 2;
    switch (tile) {
    case GENERATE_WALL:
        return y % half == 0 || x == (y < half ? 0 : half) ? -14 : 0;
    case GENERATE_FLOOR:
    case GENERATE_CORRIDOR:
        return x == 0 || y == 0 ? -12 : 0;
    case GENERATE_DOOR:
        return x % (size / 4) == 0 || y == 0 || y + 1 == size ? -36 : 0;
    default:
        return 0;
    }
}

// A blend is a stipple of its two biomes, in proportion to how far it is between them.
static void paint_pixel(uint32_t tile, uint32_t x, uint32_t y, uint32_t size, uint8_t *pixel)
{
    cook_random random = cook_random_at(tile, x, y, 0);
    const int32_t bias = (int32_t)cook_random_below(&random, GENERATE_BIOME_STRIDE) - GENERATE_BLENDS / 2;
    const int32_t grain = (int32_t)cook_random_below(&random, 9) - 4;
    const uint32_t color = style_of(tile, bias)->color;
    for (uint32_t channel = 0; channel < 3; channel++) {
        pixel[channel] = (uint8_t)((int32_t)(color >> (16 - 8 * channel) & 0xFF) + grain + pattern(tile, x, y, size));
    }
}

cook_bytes cook_generate_tileset(cook_context *cook, const generate_recipe *recipe)
{
    const uint32_t size = (uint32_t)cook_recipe_number(recipe, GENERATE_TILE_SIZE);
    const uint32_t width = GENERATE_TILESET_COLUMNS * size;
    const uint32_t height = GENERATE_TILE_COUNT / GENERATE_TILESET_COLUMNS * size;
    uint8_t *pixels = COOK_NEW(cook, uint8_t, (size_t)width * height * GENERATE_RGB8);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            paint_pixel(y / size * GENERATE_TILESET_COLUMNS + x / size, x % size, y % size, size,
                        &pixels[((size_t)y * width + x) * GENERATE_RGB8]);
        }
    }
    const cook_bytes image = cook_encode_plain_png(cook, pixels, width, height, GENERATE_RGB8);
    cook_free(cook, pixels);
    return image;
}

const char *cook_tileset_name(cook_context *cook, const generate_recipe *recipe)
{
    return cook_format(cook, "cubby-tiles-%u.png", (uint32_t)cook_recipe_number(recipe, GENERATE_TILE_SIZE));
}
