// Checks many levels, each in a job of its own, in parallel, and reusing what an earlier check found.
#ifndef CUBBY_COOKER_INSPECT_CHECK_BATCH_H
#define CUBBY_COOKER_INSPECT_CHECK_BATCH_H

#include "cooker/inspect/check/check.h"

// What was found in one level by itself. Its job's result owns all that it points to, so it can outlive the run.
typedef struct checked_level {
    cubby_cook_result job;
    check_report report;
    bool joins_game; // even if its own settings have no `start`
    bool is_drawn_if_clean;
} checked_level;

typedef struct checked_levels {
    COOK_ARRAY(checked_level) all;
    bool is_handed_over;
} checked_levels;

typedef struct check_batch {
    cook_context *cook;
    const cubby_check_request *request;
    bool is_drawn_if_clean;
    checked_levels *levels;
    cook_interner earlier_paths; // of the request's `previous`
    cook_indices earlier_places;
} check_batch;

check_batch cook_begin_batch(cook_context *cook, const cubby_check_request *request);

// Appends a level to the batch for each source, and returns the place of the first.
size_t cook_check_levels(check_batch *batch, const cubby_source *sources, size_t count, bool joins_game);

// A level's report, or if its job failed, a report of that. Its arrays may be added to.
check_report cook_batch_report(const check_batch *batch, size_t index, const char *path);

// A report that holds only some faults.
check_report cook_report_of_faults(cook_context *cook, const char *path, const char *summary,
                                   const cubby_diagnostic *faults, size_t count);

// The <svg> element of a level with its findings.
const char *cook_draw_report(cook_context *cook, const check_report *report);

void cook_free_checked_levels(checked_levels *levels);

#endif
