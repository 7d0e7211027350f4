// The levels that a command's arguments name.
#ifndef CUBBY_COOKER_CLI_LEVELS_H
#define CUBBY_COOKER_CLI_LEVELS_H

#include "cooker/cli/output.h"
#include "cooker/inspect/find_levels.h"

// What --settings, --no-path-tables and --compress ask for.
cubby_cook_options cli_cook_options(const cli_call *call);

// One for each operand.
const cubby_source *cli_sources(const cli_call *call);

// Opens a blob, or cooks a source in memory and prints its warnings. A failure ends the command.
const cubby_level *cli_load_level(cli_call *call, const char *path);

#endif
