// `cubby cook` for many levels at once.
#ifndef CUBBY_COOKER_CLI_COOK_TREE_H
#define CUBBY_COOKER_CLI_COOK_TREE_H

#include "cooker/cli/command.h"

// Cooks every level of the operands into the output folder, and goes on after a failure.
cli_status cli_cook_tree(cli_call *call);

#endif
