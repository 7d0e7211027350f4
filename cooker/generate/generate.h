// Makes an ordinary source from a recipe. docs/generate.md describes the kinds and their parameters.
//
// Nothing draws from a shared stream of random numbers. Each feature, and each region of it, hashes a seed of its own
// from the level's, so that a change to one leaves the others alone.
#ifndef CUBBY_COOKER_GENERATE_GENERATE_H
#define CUBBY_COOKER_GENERATE_GENERATE_H

#include "cooker/base/files.h"
#include "cooker/base/numbers.h"
#include "cooker/base/text.h"
#include "cubby/generate.h"

enum {
    GENERATE_VERSION = 1, // rises whenever any recipe would give other bytes than before
    GENERATE_MOST_NUMBERS = 12,
};

typedef enum generate_kind {
    GENERATE_DUNGEON,
    GENERATE_CAVE,
    GENERATE_TERRAIN,
    GENERATE_MINE,
    GENERATE_KIND_COUNT
} generate_kind;

typedef enum generate_parameter {
    GENERATE_SIZE,
    GENERATE_CUBS,
    GENERATE_TILE_SIZE,
    GENERATE_ROOM_SIZE,
    GENERATE_DOORS,
    GENERATE_FILL,
    GENERATE_SMOOTHING,
    GENERATE_ORIGIN,
    GENERATE_SCALE,
    GENERATE_WEIGHTS,
    GENERATE_THRESHOLDS,
    GENERATE_BLEND,
    GENERATE_WARP,
    GENERATE_ROOMS,
    GENERATE_LOOPS,
    GENERATE_PARAMETER_COUNT
} generate_parameter;

typedef struct generate_value {
    double numbers[GENERATE_MOST_NUMBERS];
    uint32_t count;
} generate_value;

typedef struct generate_recipe {
    generate_kind kind;
    const char *seed;
    const char *parameters; // all that the kind has, defaults included, in a fixed order
    generate_value values[GENERATE_PARAMETER_COUNT];
} generate_recipe;

extern const char *const cook_generator_kinds[GENERATE_KIND_COUNT];

// Returns NULL, or what is wrong with the recipe.
const char *cook_parse_recipe(cook_context *cook, const cubby_recipe *given, generate_recipe *recipe);

// The seed of one feature of a level, and the random numbers of one place or region within a feature.
uint64_t cook_feature_seed(const generate_recipe *recipe, const char *feature);
cook_random cook_random_at(uint64_t seed, int64_t x, int64_t y, int64_t z);

// The text of the source: a Tiled map, or for a mine a .cubs.json file.
cook_text cook_generate_source(cook_context *cook, const generate_recipe *recipe);

// The picture that a generated map refers to, as a PNG file, and its name. A mine has none.
cook_bytes cook_generate_tileset(cook_context *cook, const generate_recipe *recipe);
const char *cook_tileset_name(cook_context *cook, const generate_recipe *recipe);

// The height field of a terrain, as a 16-bit grey PNG file with a pixel for each tile.
cook_bytes cook_generate_heights(cook_context *cook, const generate_recipe *recipe);

// The recipe that a generated file records. Ends the job, saying which parts no longer match, unless it would give the
// level that it gave before.
generate_recipe cook_read_recipe(cook_context *cook, const cook_file *file);

// Appends the record of a recipe, as the members of a JSON object or the items of Tiled's list of properties.
void cook_append_recipe(cook_context *cook, const generate_recipe *recipe, cook_text *text);

#endif
