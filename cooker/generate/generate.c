// cubby_cook_recipe(): generates a level and cooks it in memory.
#include "cooker/generate/generators.h"

#include "cooker/base/report.h"
#include "cooker/import/import.h"
#include "cooker/library/build.h"

cook_text cook_generate_source(cook_context *cook, const generate_recipe *recipe)
{
    if (recipe->kind == GENERATE_MINE) {
        return cook_generate_mine(cook, recipe);
    }
    const generate_map map = recipe->kind == GENERATE_DUNGEON ? cook_generate_dungeon(cook, recipe)
                             : recipe->kind == GENERATE_CAVE  ? cook_generate_cave(cook, recipe)
                                                              : cook_generate_terrain(cook, recipe);
    const cook_text text = cook_write_generated_map(cook, recipe, &map);
    cook_free(cook, map.tiles);
    return text;
}

// It reads the text that the command would write, so that the two cannot come to differ.
static void cook_recipe(cook_context *cook, void *argument)
{
    generate_recipe recipe;
    const char *problem = cook_parse_recipe(cook, argument, &recipe);
    if (problem != NULL) {
        cook_fail(cook, CODE_BAD_RECIPE, NULL, "See `cubby generate --help` for the kinds and their parameters.", "%s",
                  problem);
    }
    const cook_text text = cook_generate_source(cook, &recipe);
    const char *name = cook_generator_kinds[recipe.kind];
    cook_import import = {
        .file = {.path = name, .bytes = text.items, .size = text.count},
        .settings = cook_load_settings(cook, NULL),
        .level = cook_new_source(cook, NULL), // with no path, no Tiled project is looked for
    };
    cook_apply_settings(cook, import.settings, import.level);
    (recipe.kind == GENERATE_MINE ? cook_import_cubs : cook_import_tiled)(cook, &import);
    cook_stop_on_errors(cook);
    cook_build_level(cook, import.level, import.settings);
}

cubby_cook_result cubby_cook_recipe(const cubby_recipe *recipe, const cubby_cook_options *options)
{
    cubby_recipe copy = recipe != NULL ? *recipe : (cubby_recipe){0};
    return cook_run(options, cook_recipe, &copy);
}
