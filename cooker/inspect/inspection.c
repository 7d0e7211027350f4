// Runs a public tool as a job, and turns the outcome into its result.
#include "cooker/inspect/inspection.h"

#include "cooker/base/release.h"
#include "cooker/inspect/check/batch.h"

typedef struct tool_call {
    inspection job;
    inspection_tool *tool;
    const void *request;
} tool_call;

static void run_tool(cook_context *cook, void *argument)
{
    tool_call *call = argument;
    call->job.cook = cook;
    if (call->request == NULL) {
        cook_refuse_request(&call->job, "Pass a request.", "the request is NULL");
    }
    call->tool(&call->job, call->request);
}

cubby_inspection cook_inspect(inspection_tool *tool, const void *request, const cubby_cook_options *options)
{
    tool_call call = {.tool = tool, .request = request};
    const cubby_cook_result ended = cook_run(options, run_tool, &call);
    cubby_inspection result = {
        .status = ended.status, .diagnostics = ended.diagnostics, .diagnostic_count = ended.diagnostic_count};
    // The job's own diagnostics matter only if it failed before the tool had any, as it does on faulty settings.
    if (ended.status != CUBBY_COOK_OUT_OF_MEMORY && (ended.status == CUBBY_COOK_OK || call.job.diagnostics.count > 0)) {
        result = call.job.result;
        result.status = ended.status != CUBBY_COOK_OK ? ended.status : result.status;
        result.diagnostics = call.job.diagnostics.items;
        result.diagnostic_count = call.job.diagnostics.count;
    }
    result.inputs = ended.inputs;
    result.input_count = ended.input_count;
    result.owner = ended.owner;
    return result;
}

void cubby_inspection_free(cubby_inspection *result)
{
    cook_free_checked_levels(result != NULL ? result->remembered : NULL);
    COOK_FREE_RESULT(result);
}

cubby_text cook_inspection_keep(inspection *job, cook_text text)
{
    cook_append_bytes(job->cook, &text, "", 0);
    cook_keep(job->cook, text.items);
    return (cubby_text){text.items, text.count};
}

void cook_inspection_add(inspection *job, const cubby_diagnostic *diagnostic)
{
    const cubby_diagnostic kept = cook_keep_diagnostic(job->cook, *diagnostic);
    COOK_PUSH(job->cook, job->diagnostics, kept);
    cook_keep(job->cook, job->diagnostics.items);
}

void cook_inspection_add_findings(inspection *job, const check_report *report)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        cook_inspection_add(job, &report->findings.items[i].diagnostic);
    }
}

void cook_inspection_adopt(inspection *job, const cubby_cook_result *nested, cubby_severity least)
{
    for (size_t i = 0; i < nested->diagnostic_count; i++) {
        if (nested->diagnostics[i].severity >= least) {
            cook_inspection_add(job, &nested->diagnostics[i]);
        }
    }
    if (nested->status != CUBBY_COOK_OK) {
        cook_abort(job->cook, nested->status);
    }
}

void cook_refuse_request(inspection *job, const char *remedy, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(job->cook, format, arguments);
    va_end(arguments);
    const cubby_diagnostic refusal = cook_new_diagnostic(CODE_BAD_REQUEST, (cubby_place){0}, remedy, message);
    cook_inspection_add(job, &refusal);
    cook_abort(job->cook, CUBBY_COOK_BAD_REQUEST);
}

const cubby_level *cook_inspection_load(inspection *job, const cubby_source *source)
{
    cubby_bytes blob = cook_find_blob(job->cook, source);
    if (blob.data == NULL) {
        cubby_cook_options options = *cook_options(job->cook);
        options.no_path_tables = true;
        options.omit_nothing = true;
        const cubby_cook_result *cooked = cook_hold_result(job->cook, cubby_cook_file(source->path, &options));
        cook_inspection_adopt(job, cooked, CUBBY_SEVERITY_WARNING);
        blob = (cubby_bytes){cooked->blob, cooked->blob_size};
    }
    cubby_diagnostic fault;
    const cubby_level *level = cook_open_blob(job->cook, blob, cook_source_name(source), &fault);
    if (level == NULL) {
        cook_inspection_add(job, &fault);
        cook_abort(job->cook, CUBBY_COOK_BAD_CONTENT);
    }
    return level;
}

check_report cook_inspection_check(inspection *job, const cubby_source *source, check_tables tables)
{
    const check_report report = cook_check_source(job->cook, source, &(check_options){.tables = tables});
    if (report.level == NULL) {
        cook_inspection_add_findings(job, &report);
        cook_abort(job->cook, report.status != CUBBY_COOK_OK ? report.status : CUBBY_COOK_BAD_CONTENT);
    }
    return report;
}
