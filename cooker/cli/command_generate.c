// `cubby generate`: an ordinary source, from a seed.
#include "cooker/base/system.h"
#include "cooker/cli/output.h"
#include "cooker/generate/generate.h"

#include <string.h>

// Those from FIRST_PARAMETER on are the recipe's parameters, and are passed on by name.
static const cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "Write the source here: NAME.tmj, or NAME.cubs.json for a mine."},
    {.name = "from", .value = "FILE", .help = "Make a generated file again. Without --output, only compare."},
    {.name = "heights", .value = "FILE", .help = "terrain: also write the height field, as a 16-bit grey PNG."},
    {.name = "seed", .value = "SEED", .help = "A number or any text (default 0)."},
    {.name = "size", .value = "WxH", .help = "In tiles (default 64x64). For a mine, the number of cubs (default 500)."},
    {.name = "tile-size", .value = "N", .help = "The pixels across a tile (default 16)."},
    {.name = "room-size", .value = "N", .help = "dungeon: the most tiles across a room (default 12)."},
    {.name = "doors", .value = "SHARE", .help = "dungeon: of doorways that get a door (default 0.6)."},
    {.name = "fill", .value = "SHARE", .help = "cave: of tiles that start as rock (default 0.47)."},
    {.name = "smoothing", .value = "N", .help = "cave: the passes that smooth the rock (default 4)."},
    {.name = "origin", .value = "X,Y", .help = "terrain: the world's tile at this piece's top left (default 0,0)."},
    {.name = "scale", .value = "N", .help = "terrain: the tiles across the largest features (default 48)."},
    {.name = "weights", .value = "LIST", .help = "terrain: one for each octave (default 1,0.5,0.25,0.125)."},
    {.name = "thresholds",
     .value = "LIST",
     .help = "terrain: the heights where beach, grass, forest and mountain begin (default 0.38,0.43,0.56,0.68)."},
    {.name = "blend", .value = "HEIGHT", .help = "terrain: how far from a threshold tiles are blended (default 0.02)."},
    {.name = "warp", .value = "SHARE", .help = "mine: of sides that are not flat (default 0.2)."},
    {.name = "rooms", .value = "SHARE", .help = "mine: of tunnels that end in a room (default 0.3)."},
    {.name = "loops", .value = "SHARE", .help = "mine: of tunnels that break into one they meet (default 0.15)."},
    {0},
};

enum {
    FIRST_PARAMETER = 4
};

static generate_recipe recipe_of_options(cli_call *call)
{
    cook_text parameters = {0};
    for (const cli_option *option = &options[FIRST_PARAMETER]; option->name != NULL; option++) {
        if (!cli_has(call, option->name)) {
            continue;
        }
        cook_append(call->cook, &parameters, " %s=", option->name);
        // A space may follow a comma, but would end the word.
        for (const char *letter = cli_text(call, option->name, ""); *letter != '\0'; letter++) {
            if (*letter != ' ' || parameters.items[parameters.count - 1] != ',') {
                cook_append(call->cook, &parameters, "%c", *letter == ' ' ? ',' : *letter);
            }
        }
    }
    const cubby_recipe given = {
        .kind = call->operands.items[0], .seed = cli_text(call, "seed", NULL), .parameters = parameters.items};
    generate_recipe recipe;
    const char *problem = cook_parse_recipe(call->cook, &given, &recipe);
    if (problem != NULL) {
        cli_fail(call, CLI_BAD_USAGE, "%s.", problem);
    }
    return recipe;
}

static void check_usage(cli_call *call)
{
    if (!cli_has(call, "from")) {
        if (call->operands.count == 0) {
            cli_fail(call, CLI_BAD_USAGE, "give a kind (dungeon, cave, terrain or mine), or --from FILE.");
        }
        if (!cli_has(call, "output")) {
            cli_fail(call, CLI_BAD_USAGE, "give the file to write with -o FILE, or -o - for standard output.");
        }
        return;
    }
    bool has_recipe = call->operands.count > 0 || cli_has(call, "seed");
    for (const cli_option *option = &options[FIRST_PARAMETER]; option->name != NULL; option++) {
        has_recipe |= cli_has(call, option->name);
    }
    if (has_recipe) {
        cli_fail(call, CLI_BAD_USAGE, "--from takes the kind, the seed and the parameters from its file; give none.");
    }
}

// A picture that is already there is kept, since it may have been painted over.
static void write_tileset(cli_call *call, const generate_recipe *recipe, const char *output)
{
    cook_context *cook = call->cook;
    const char *path = cook_path_join(cook, cook_path_folder(cook, output), cook_tileset_name(cook, recipe));
    if (cook_system_entry_kind(path) == COOK_ENTRY_MISSING) {
        const cook_bytes image = cook_generate_tileset(cook, recipe);
        cli_write(call, path, image.items, image.count);
    }
}

// Line ends do not count, since a checkout may have changed them.
static bool is_same_text(const cook_file *file, const cook_text *text)
{
    size_t matched = 0;
    for (size_t i = 0; i < file->size; i++) {
        if (file->bytes[i] != '\r' && (matched == text->count || file->bytes[i] != text->items[matched++])) {
            return false;
        }
    }
    return matched == text->count;
}

static cli_status run_generate(cli_call *call)
{
    cook_context *cook = call->cook;
    check_usage(call);
    const char *from = cli_text(call, "from", NULL);
    const char *output = cli_text(call, "output", NULL);
    const cook_file original = from != NULL ? cook_read_named_file(cook, from) : (cook_file){0};
    const generate_recipe recipe = from != NULL ? cook_read_recipe(cook, &original) : recipe_of_options(call);
    if (cli_has(call, "heights") && recipe.kind != GENERATE_TERRAIN) {
        cli_fail(call, CLI_BAD_USAGE, "only terrain has a height field for --heights.");
    }
    if (output != NULL &&
        (cook_ends_with_ignoring_case(output, ".tmx") ||
         cook_ends_with_ignoring_case(output, recipe.kind == GENERATE_MINE ? ".tmj" : ".cubs.json"))) {
        cli_fail(call, CLI_BAD_USAGE, "the name of a generated %s should end in %s.", cook_generator_kinds[recipe.kind],
                 recipe.kind == GENERATE_MINE ? ".cubs.json" : ".tmj");
    }
    const cook_text source = cook_generate_source(cook, &recipe);
    if (output != NULL) {
        cli_write(call, output, source.items, source.count);
    }
    if (output != NULL && strcmp(output, "-") != 0 && recipe.kind != GENERATE_MINE) {
        write_tileset(call, &recipe, output);
    }
    if (cli_has(call, "heights")) {
        const cook_bytes image = cook_generate_heights(cook, &recipe);
        cli_write(call, cli_text(call, "heights", NULL), image.items, image.count);
    }
    if (from != NULL && !is_same_text(&original, &source)) {
        cli_say(cook, "%s is not what its recipe makes: it has been edited or saved again since.", from);
        return output != NULL ? CLI_FINE : CLI_BAD_CONTENT;
    }
    if (output == NULL) {
        cli_say(cook, "%s is exactly what its recipe makes.", from);
    }
    return CLI_FINE;
}

const cli_command cli_command_generate = {
    .name = "generate",
    .operands = "[KIND]",
    .most_operands = 1,
    .summary = "Write a dungeon, cave, terrain or mine from a seed",
    .description =
        "Writes an ordinary source, which is the same on every platform. KIND is one of:\n"
        "  dungeon  rooms, corridors and doors, with a spawn and a goal\n"
        "  cave     joined caverns, with a spawn and a goal\n"
        "  terrain  water, beach, grass, forest and mountain, in pieces that join up\n"
        "  mine     3D tunnels and rooms with warped sides, with a spawn and a goal\n"
        "A map opens in Tiled, and its tileset picture is written beside it. The file records its recipe, so "
        "--from makes it again exactly, or says what no longer matches. A SHARE is from 0 to 1.",
    .options = options,
    .run = run_generate,
};
