// Levels from a seed, cooked in memory. They are the ones that `cubby generate` writes, the same on every platform.
#ifndef CUBBY_GENERATE_H
#define CUBBY_GENERATE_H

#include "cubby/cook.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_recipe {
    const char *kind;       ///< "dungeon", "cave", "terrain" or "mine"
    const char *seed;       ///< any UTF-8 text; NULL is "0"
    const char *parameters; ///< the command's options, as in "size=96x64 doors=0.25"; NULL for the defaults
    uint64_t reserved[4];
} cubby_recipe;

/// Generates a level and cooks it, as cubby_cook_geometry2() cooks one: no file is written, and any number of threads
/// may call it. A recipe that is not understood gives a `bad-recipe` error.
CUBBY_API cubby_cook_result cubby_cook_recipe(const cubby_recipe *recipe, const cubby_cook_options *options);

CUBBY_END_DECLARATIONS

#endif
