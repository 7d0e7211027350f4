// Text that the command tables give: help, the manual page and shell completions.
#ifndef CUBBY_COOKER_CLI_HELP_H
#define CUBBY_COOKER_CLI_HELP_H

#include "cooker/cli/command.h"

extern const char cli_overview[];
extern const char cli_exit_statuses[];

// "NAME OPERANDS REQUIRED-OPTIONS [OPTION...]"
const char *cli_usage(cook_context *cook, const cli_command *command);

// "-o, --output FILE"
const char *cli_option_label(cook_context *cook, const cli_option *option);

const char *cli_description(cook_context *cook, const cli_command *command);

// Appends paragraphs, wrapped for a terminal. The first line goes on from `indent` columns, as later ones start there.
void cli_append_wrapped(cook_context *cook, cook_text *text, const char *paragraphs, size_t indent);

// Sorted.
cook_names cli_code_names(cook_context *cook);

const char *cli_program_help(cook_context *cook);
const char *cli_command_help(cook_context *cook, const cli_command *command);

#endif
