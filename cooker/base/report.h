// Diagnostics. Every one has a code from cooker/base/codes, a place, a message that gives the cause, and a remedy.
#ifndef CUBBY_COOKER_BASE_REPORT_H
#define CUBBY_COOKER_BASE_REPORT_H

#include "cooker/base/context.h"

#define COOK_CODE(identifier, name, severity, explanation) CODE_##identifier,
typedef enum cook_code {
#include "cooker/base/codes/all.def"
    COOK_CODE_COUNT
} cook_code;
#undef COOK_CODE

typedef struct cook_code_info {
    const char *name;
    cubby_severity severity;
    const char *explanation;
} cook_code_info;

const cook_code_info *cook_describe_code(cook_code code);

// COOK_CODE_COUNT if there is none of that name.
cook_code cook_find_code(const char *name);

// Records a diagnostic and carries on; after an error the job ends without a blob. All strings are copied, and `place`
// may be NULL. A repeat of a code and message in one file adds to the count of the first.
void cook_report(cook_context *cook, cook_code code, const cubby_place *place, const char *remedy, const char *format,
                 ...) COOK_PRINTF(5);

// Records an error and ends the job.
_Noreturn void cook_fail(cook_context *cook, cook_code code, const cubby_place *place, const char *remedy,
                         const char *format, ...) COOK_PRINTF(5);

// Ends the job if an error has been recorded.
void cook_stop_on_errors(cook_context *cook);

#endif
