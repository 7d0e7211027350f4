// A line on the terminal that shows how far a long command has come.
#ifndef CUBBY_COOKER_CLI_PROGRESS_H
#define CUBBY_COOKER_CLI_PROGRESS_H

#include "cooker/base/context.h"

typedef struct cli_progress {
    uint64_t due; // by cook_system_milliseconds(): when the line may next be drawn
    bool is_shown;
} cli_progress;

// Makes cooks with these options show progress, if standard error is a terminal.
void cli_show_progress(cubby_cook_options *options, cli_progress *progress);

// Call it before a job prints anything else.
void cli_clear_progress(const cook_context *cook);

#endif
