// cubby init: shows how a project's maps are read, and starts its settings.
#include "cooker/base/system.h"
#include "cooker/cli/levels.h"
#include "cooker/import/import.h"

#include <inttypes.h>
#include <string.h>

static const char starter[] = "{\n"
                              "  \"carve\": true,\n"
                              "  \"materials\": {\n"
                              "    \"wall\": {\"friction\": 0.6, \"restitution\": 0}\n"
                              "  },\n"
                              "  \"rules\": [\n"
                              "  ]\n"
                              "}\n";

static void print_layer(cook_context *cook, const source_layer *layer, const char *kind)
{
    uint64_t solid = 0;
    uint64_t empty = 0;
    for (size_t i = 0; i < layer->tallies.count; i++) {
        const source_tally *tally = &layer->tallies.items[i];
        solid += tally->outcome == SOURCE_OUTCOME_SOLID ? tally->count : 0;
        empty += tally->outcome == SOURCE_OUTCOME_EMPTY ? tally->count : 0;
    }
    printf("  %s layer \"%s\": %" PRIu64 " solid, %" PRIu64 " empty\n", kind, cook_escape_terminal(cook, layer->name),
           solid, empty);
    for (size_t i = 0; i < layer->tallies.count; i++) {
        const source_tally *tally = &layer->tallies.items[i];
        printf("  %9" PRIu64 " %-8s  %s\n", tally->count, cook_outcome_name(tally->outcome), tally->reason);
    }
}

// A job of its own, so that one broken map does not hide the rest.
static void survey_level(cook_context *cook, void *argument)
{
    const found_level *level = argument;
    const source_level *source = cook_import_path(cook, level->source.path).level;
    const source_map *map = &source->map;
    if (map->is_present || source->groups.count > 0) {
        printf("%s\n", cook_escape_terminal(cook, level->source.path));
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        const source_layer *layer = &map->layers.items[i];
        const bool is_further_sheet = i > 0 && layer->tallies.count == 0 && layer->name == layer[-1].name;
        if ((layer->kind == SOURCE_LAYER_TILES && !is_further_sheet) || layer->kind == SOURCE_LAYER_OBJECTS) {
            print_layer(cook, layer,
                        layer->holds_values                 ? "IntGrid"
                        : layer->kind == SOURCE_LAYER_TILES ? "tile"
                                                            : "object");
        }
    }
    for (size_t i = 0; i < source->groups.count; i++) {
        if (source->groups.items[i].tallies.count > 0) {
            print_layer(cook, &source->groups.items[i], "brush");
        }
    }
}

static void write_starter(cli_call *call, const char *folder)
{
    cook_context *cook = call->cook;
    const char *existing = cook_find_upwards(cook, folder, "cubby.json");
    if (existing != NULL) {
        cli_say(cook, "%s already holds the settings, and is left as it is.", existing);
        return;
    }
    const char *path = cook_path_join(cook, folder, "cubby.json");
    cli_write(call, path, starter, strlen(starter));
    cli_say(cook, "Wrote %s. Add rules to it where a layer is read wrongly, and run this again.", path);
}

static cli_status run_init(cli_call *call)
{
    cook_context *cook = call->cook;
    if (call->operands.count == 0) {
        COOK_PUSH(cook, call->operands, ".");
    }
    const char *folder = call->operands.items[0];
    if (cook_system_entry_kind(folder) != COOK_ENTRY_FOLDER) {
        cli_fail(call, CLI_BAD_FILE, "'%s' is not a folder. Name the one that holds the project's maps.", folder);
    }
    const found_levels levels = cook_find_levels(cook, cli_sources(call), call->operands.count);
    const cubby_cook_result problems = {.diagnostics = levels.problems.items,
                                        .diagnostic_count = levels.problems.count};
    cli_print_diagnostics(cook, &problems, CUBBY_SEVERITY_WARNING);
    cli_status status = cli_status_of(levels.status);
    for (size_t i = 0; i < levels.found.count; i++) {
        const cubby_cook_result *result =
            cook_hold_result(cook, cook_run_nested(cook, NULL, survey_level, &levels.found.items[i]));
        fflush(stdout);
        cli_print_diagnostics(cook, result, CUBBY_SEVERITY_WARNING);
        status = status == CLI_FINE && result->status != CUBBY_COOK_OK ? CLI_BAD_CONTENT : status;
    }
    write_starter(call, folder);
    return status;
}

static const cli_option options[] = {{0}};

const cli_command cli_command_init = {
    .name = "init",
    .operands = "[DIR]",
    .most_operands = 1,
    .summary = "Show what is solid in a project's maps, and start its cubby.json",
    .description = "Lists each layer of each map under DIR, or under the working folder, with how many of its tiles or "
                   "objects are solid and empty, and the rule that decided. Where the default rules look wrong, it "
                   "warns and gives the line of settings to paste.\n\n"
                   "It writes a starter cubby.json in DIR, unless there is one in DIR or above it. Settings that exist "
                   "are applied and never changed, so run it again to see what a new rule does.",
    .options = options,
    .run = run_init,
};
