// The reports of a run, for people and for CI services.
#ifndef CUBBY_COOKER_INSPECT_CHECK_FORMATS_H
#define CUBBY_COOKER_INSPECT_CHECK_FORMATS_H

#include "cooker/inspect/check/check.h"
#include "cooker/text/json_writer.h"

typedef struct check_run {
    COOK_ARRAY(check_report) reports;
    bool strict; // warnings fail it
} check_run;

bool cook_check_finding_fails(const check_run *run, const check_finding *finding);
bool cook_check_run_fails(const check_run *run);

// "3 levels: 1 error, 2 warnings"
const char *cook_check_describe_run(cook_context *cook, const check_run *run);

// The place, the message and the count as one sentence, not escaped.
const char *cook_check_describe_finding(cook_context *cook, const check_finding *finding);

// An array of findings, as the JSON format gives them.
void cook_check_write_findings(json_writer *json, const char *key, const check_report *report);

cook_text cook_check_format_text(cook_context *cook, const check_run *run);
cook_text cook_check_format_json(cook_context *cook, const check_run *run);
cook_text cook_check_format_sarif(cook_context *cook, const check_run *run);
cook_text cook_check_format_junit(cook_context *cook, const check_run *run);
cook_text cook_check_format_github(cook_context *cook, const check_run *run);
cook_text cook_check_format_html(cook_context *cook, const check_run *run);

#endif
