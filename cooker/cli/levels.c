// The levels that a command's arguments name.
#include "cooker/cli/levels.h"

cubby_cook_options cli_cook_options(const cli_call *call)
{
    return (cubby_cook_options){
        .compression = (cubby_compression)cli_choice(call, "compress"),
        .no_path_tables = cli_has(call, "no-path-tables"),
        .all_path_tables = cli_has(call, "path-tables"),
        .settings_path = cli_text(call, "settings", NULL),
    };
}

const cubby_source *cli_sources(const cli_call *call)
{
    cubby_source *sources = COOK_NEW(call->cook, cubby_source, call->operands.count);
    for (size_t i = 0; i < call->operands.count; i++) {
        sources[i].path = call->operands.items[i];
    }
    return sources;
}

const cubby_level *cli_load_level(cli_call *call, const char *path)
{
    cubby_bytes blob = cook_find_blob(call->cook, &(cubby_source){.path = path});
    if (blob.data == NULL) {
        const cubby_cook_result *result = cook_hold_result(call->cook, cubby_cook_file(path, cook_options(call->cook)));
        cli_print_diagnostics(call->cook, result, CUBBY_SEVERITY_WARNING);
        if (result->status != CUBBY_COOK_OK) {
            cli_exit(call, cli_status_of(result->status));
        }
        blob = (cubby_bytes){result->blob, result->blob_size};
    }
    cubby_diagnostic fault;
    const cubby_level *level = cook_open_blob(call->cook, blob, path, &fault);
    if (level == NULL) {
        cli_fail(call, CLI_BAD_CONTENT, "%s: %s", path, fault.message);
    }
    return level;
}
