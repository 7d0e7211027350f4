// `cubby cook`: one source to one file, or else a tree.
#include "cooker/base/system.h"
#include "cooker/cli/build_files.h"
#include "cooker/cli/cook_tree.h"
#include "cooker/cli/levels.h"

#include <string.h>

static bool is_tree(const cli_call *call)
{
    const char *output = cli_text(call, "output", NULL);
    return call->operands.count > 1 || output[strlen(output) - 1] == '/' ||
           cook_system_entry_kind(call->operands.items[0]) == COOK_ENTRY_FOLDER;
}

static void refuse_to_replace_input(cli_call *call, const cubby_cook_result *result, const char *path)
{
    for (size_t i = 0; i < result->input_count; i++) {
        if (!result->inputs[i].is_folder) {
            cli_refuse_to_replace(call, result->inputs[i].path, path);
        }
    }
}

static const char *choose_symbol(cli_call *call, const char *output)
{
    const char *given = cli_text(call, "symbol", NULL);
    if (given == NULL) {
        const char *named = strcmp(output, "-") == 0 ? call->operands.items[0] : output;
        return cli_c_identifier(call->cook, cook_format(call->cook, "%s_cubby", cook_file_stem(call->cook, named)));
    }
    if (!cli_has(call, "embed") || strcmp(given, cli_c_identifier(call->cook, given)) != 0) {
        cli_fail(call, CLI_BAD_USAGE, "--symbol goes with --embed, and takes a C identifier.");
    }
    return given;
}

static cli_status cook_one(cli_call *call)
{
    cook_context *cook = call->cook;
    const char *output = cli_text(call, "output", NULL);
    const char *depfile = cli_text(call, "depfile", NULL);
    const char *symbol = choose_symbol(call, output);
    if (cook_system_entry_kind(output) == COOK_ENTRY_FOLDER) {
        cli_fail(call, CLI_BAD_FILE, "cannot write %s: it is a folder. End it with / to cook into it.", output);
    }
    const cubby_cook_result *result =
        cook_hold_result(cook, cubby_cook_file(call->operands.items[0], cook_options(cook)));
    cli_print_diagnostics(cook, result, cli_has(call, "quiet") ? CUBBY_SEVERITY_WARNING : CUBBY_SEVERITY_NOTE);
    if (result->status != CUBBY_COOK_OK) {
        return cli_status_of(result->status);
    }
    refuse_to_replace_input(call, result, output);
    refuse_to_replace_input(call, result, depfile);
    // The depfile comes first, so that a new blob never stands beside an old list of what it depends on.
    if (depfile != NULL) {
        cook_text rule = {0};
        cli_append_dependencies(call, &rule, output, result->inputs, result->input_count);
        cli_write(call, depfile, rule.items, rule.count);
    }
    if (cli_has(call, "embed")) {
        const cook_text text = cli_embed_blob(cook, symbol, result->blob, result->blob_size);
        cli_write(call, output, text.items, text.count);
    } else {
        cli_write(call, output, result->blob, result->blob_size);
    }
    return CLI_FINE;
}

static cli_status run_cook(cli_call *call)
{
    if (cli_has(call, "watch") && (cli_has(call, "force") || strcmp(cli_text(call, "output", NULL), "-") == 0)) {
        cli_fail(call, CLI_BAD_USAGE,
                 "--watch writes files, and only those that a change touches. Leave out --force or -o -.");
    }
    if (!is_tree(call)) {
        return cook_one(call);
    }
    if (cli_has(call, "symbol")) {
        cli_fail(call, CLI_BAD_USAGE, "--symbol names one array, so it takes one source and one output file.");
    }
    if (strcmp(cli_text(call, "output", NULL), "-") == 0) {
        cli_fail(call, CLI_BAD_USAGE, "several levels cannot go to standard output. Name a folder after -o.");
    }
    return cli_cook_tree(call);
}

static const cli_option own_options[] = {
    {.name = "output", .letter = 'o', .value = "PATH", .help = "The blob or the folder to write.", .required = true},
    {.name = "compress",
     .value = "auto|all|none",
     .help = "auto, the default, compresses only what a game reads once. all gives the smallest file, which must be "
             "unpacked before any query."},
    {.name = "depfile", .value = "FILE", .help = "Write a rule for Make or Ninja that lists every file read."},
    {.name = "build-tool", .value = "both|make|ninja", .help = "Spell the depfile's odd names for this tool."},
    {.name = "embed", .help = "Write C source that holds the blob as an aligned array, NAME_cubby."},
    {.name = "symbol", .value = "NAME", .help = "Name that array."},
    {.name = "jobs", .letter = 'j', .value = "N", .help = "Cook so many levels at once; by default, one a processor."},
    {.name = "force", .help = "Cook even the levels of a tree that are up to date."},
    {.name = "watch", .help = "Keep running, and cook again whenever an input changes."},
    {.name = "quiet", .letter = 'q', .help = "Print only warnings and errors."},
    {.name = "verbose", .letter = 'v', .help = "Print notes for the levels of a tree, as for a single level."},
    {0},
};

const cli_command cli_command_cook = {
    .name = "cook",
    .operands = "SOURCE...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .summary = "Cook a level, or a folder of levels, into blobs",
    .description =
        "Cooks a Tiled map or world, a PNG picture, a .cubs.json file, an OBJ file or a Descent level into a blob, "
        "which is written whole or not at all. ARCHIVE.hog#LEVEL.rdl names one level of an archive.\n\n"
        "Given a folder, several sources, or an output that ends in /, it cooks a tree. The output mirrors the "
        "sources, levels whose inputs have the same content as last time are skipped, and a failure does not stop the "
        "rest. In a folder, Tiled maps, .cubs.json files and Descent files are levels; the settings `sources` and "
        "`exclude` add and remove others.",
    .options = own_options,
    .cooks = true,
    .run = run_cook,
};
