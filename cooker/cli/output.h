// What commands print and write.
#ifndef CUBBY_COOKER_CLI_OUTPUT_H
#define CUBBY_COOKER_CLI_OUTPUT_H

#include "cooker/cli/command.h"
#include "cooker/inspect/load.h"

#include <stdio.h>

// Those of a result that are at least so severe, as text or on standard error.
cook_text cli_diagnostics_text(cook_context *cook, const cubby_cook_result *result, cubby_severity least);
void cli_print_diagnostics(cook_context *cook, const cubby_cook_result *result, cubby_severity least);

// Prints one line on standard error, made harmless.
void cli_say(cook_context *cook, const char *format, ...) COOK_PRINTF(2);

cli_status cli_status_of(cubby_cook_status status);

// Ends the command without a word.
_Noreturn void cli_exit(cli_call *call, cli_status status);

// Ends the command if `path`, which may be NULL, is the same file as `input`.
void cli_refuse_to_replace(cli_call *call, const char *input, const char *path);

// Writes a file whole or not at all, and never over an operand, or else ends the command. A path of NULL or "-" is
// standard output.
void cli_write(cli_call *call, const char *path, const void *bytes, size_t size);

// Holds a tool's result until the command ends, or with --watch until the next. A request that the tool refused is a
// usage error.
const cubby_inspection *cli_hold_inspection(cli_call *call, cubby_inspection result);

// Prints a tool's diagnostics, and ends the command if the tool failed.
const cubby_inspection *cli_expect_success(cli_call *call, cubby_inspection result);

#endif
