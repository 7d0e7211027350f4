#include "cooker/cli/load.h"
#include "cooker/cli/output.h"

static cli_status run_cook(cli_call *call)
{
    const cubby_cook_options options = cli_cook_options(call);
    const cubby_cook_result *result = cli_keep_result(call->cook, cubby_cook_file(call->operands.items[0], &options));
    cli_print_diagnostics(call->cook, result, CUBBY_SEVERITY_NOTE);
    if (result->status == CUBBY_COOK_OK) {
        cli_write(call, cli_text(call, "output", NULL), result->blob, result->blob_size);
    }
    return cli_status_of(result->status);
}

static const cli_option cook_command_options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "The blob to write.", .required = true},
    {.name = "compress", .value = "auto|all|none", .help = "Which sections to compress."},
    {0},
};

const cli_command cli_command_cook = {
    .name = "cook",
    .operands = "SOURCE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Cook a level, or a folder of levels, into blobs",
    .description = "Cooks a source into a blob.",
    .options = cook_command_options,
    .cooks = true,
    .run = run_cook,
};
