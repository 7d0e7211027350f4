// Waiting for the inputs of a command to change.
#ifndef CUBBY_COOKER_CLI_WATCH_H
#define CUBBY_COOKER_CLI_WATCH_H

#include "cooker/base/text.h"

// Returns once an input's content is no longer what the result says, and its files have been still for a moment.
// `seen` carries what the last call saw; start it at 0.
void cli_wait_for_change(const cubby_cook_result *result, uint64_t *seen);

#endif
