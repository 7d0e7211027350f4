#include "cooker/cli/output.h"

static cli_status run_generate(cli_call *call)
{
    cli_fail(call, CLI_BAD_USAGE, "this build does not have the command.");
}

static const cli_option options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to this file."},
    {0},
};

const cli_command cli_command_generate = {
    .name = "generate",
    .operands = "WHAT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Not in this build",
    .description = "Not in this build.",
    .options = options,
    .run = run_generate,
};
