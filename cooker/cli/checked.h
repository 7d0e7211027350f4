// A level with its findings, for the commands that show them.
#ifndef CUBBY_COOKER_CLI_CHECKED_H
#define CUBBY_COOKER_CLI_CHECKED_H

#include "cooker/cli/command.h"
#include "cooker/inspect/check/check.h"

// If there is no level to show, it prints why and ends the command.
check_report cli_load_checked(cli_call *call, const char *path, const check_options *options);

// On standard error.
void cli_print_findings(cook_context *cook, const check_report *report);

#endif
