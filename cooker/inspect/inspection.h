// What the public tools share: one job that gathers outputs and diagnostics into a cubby_inspection.
#ifndef CUBBY_COOKER_INSPECT_INSPECTION_H
#define CUBBY_COOKER_INSPECT_INSPECTION_H

#include "cooker/base/report.h"
#include "cooker/inspect/check/check.h"
#include "cubby/inspect.h"

typedef struct inspection {
    cook_context *cook;
    cubby_inspection result;
    COOK_ARRAY(cubby_diagnostic) diagnostics;
} inspection;

typedef void inspection_tool(inspection *job, const void *request);
cubby_inspection cook_inspect(inspection_tool *tool, const void *request, const cubby_cook_options *options);

// Hands a text over to the result.
cubby_text cook_inspection_keep(inspection *job, cook_text text);

// These copy diagnostics into the result. Unlike cook_report(), they leave the status alone.
void cook_inspection_add(inspection *job, const cubby_diagnostic *diagnostic);
void cook_inspection_add_findings(inspection *job, const check_report *report);

// Adds those that are at least so severe, and ends the job if the nested one failed.
void cook_inspection_adopt(inspection *job, const cubby_cook_result *nested, cubby_severity least);

// Ends the job with CUBBY_COOK_BAD_REQUEST.
_Noreturn void cook_refuse_request(inspection *job, const char *remedy, const char *format, ...) COOK_PRINTF(3);

// These get a level, with the cook's warnings or with its findings. If there is none, they end the job and say why.
const cubby_level *cook_inspection_load(inspection *job, const cubby_source *source);
check_report cook_inspection_check(inspection *job, const cubby_source *source, check_tables tables);

#endif
