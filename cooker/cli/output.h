// What commands print and write.
#ifndef CUBBY_COOKER_CLI_OUTPUT_H
#define CUBBY_COOKER_CLI_OUTPUT_H

#include "cooker/cli/command.h"
#include "cooker/text/escape.h"

#include <stdio.h>

const char *cli_severity_name(cubby_severity severity);

// The parts of a place besides its file and line: `layer "Walls", tile 3,4, at 48,64`. It may be "", and is not
// escaped.
const char *cli_describe_place(cook_context *cook, const cubby_place *place);

// Appends a diagnostic as a compiler would print it, with its remedy on a second line.
void cli_append_diagnostic(cook_context *cook, cook_text *text, const cubby_diagnostic *diagnostic);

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

// "X,Y" or "X,Y,Z".
const char *cli_point_text(cook_context *cook, cubby_vec3 point, uint32_t dimensions);

const char *cli_first_sentence(cook_context *cook, const char *text);

// "s", unless the count is 1.
const char *cli_plural(uint64_t count);

#endif
