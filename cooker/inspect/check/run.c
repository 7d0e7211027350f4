// cubby_inspect_check(): checks each level in a job of its own and keeps only the findings, so that any tree fits in
// memory.
#include "cooker/base/files.h"
#include "cooker/inspect/check/formats.h"
#include "cooker/inspect/find_levels.h"
#include "cooker/inspect/inspection.h"
#include "cooker/inspect/view/overlays.h"

// In a longer run, the page draws only the levels that have findings.
enum {
    MOST_CLEAN_LEVELS_DRAWN = 20
};

// In the order of cubby_report_format.
static cook_text (*const formats[])(cook_context *cook, const check_run *run) = {
    cook_check_format_text,  cook_check_format_json,   cook_check_format_sarif,
    cook_check_format_junit, cook_check_format_github,
};

typedef struct level_check {
    const cubby_check_request *request;
    const cubby_source *source;
    bool is_drawn_if_clean;
    check_report report;
} level_check;

static const char *draw_level(cook_context *cook, const check_report *report)
{
    const view_options options = {.title = cook_path_name(report->path),
                                  .width = 900,
                                  .height = 720,
                                  .hidden = CUBBY_PART_PORTALS | CUBBY_PART_WAYPOINTS};
    view_plan *plan = cook_view_draw_plan(cook, report->level, &options);
    cook_view_draw_findings(plan, report);
    return cook_view_encode_svg(cook_view_finish_plan(plan)).items;
}

static void check_level(cook_context *cook, void *argument)
{
    level_check *job = argument;
    const check_options options = {.source = job->request->cooked_from, .with_notes = job->request->notes};
    check_report report = cook_check_source(cook, job->source, &options);
    if (job->request->page && report.level != NULL && (job->is_drawn_if_clean || report.findings.count > 0)) {
        report.picture = cook_keep_text(cook, draw_level(cook, &report));
    }
    for (size_t i = 0; i < report.findings.count; i++) {
        check_finding *finding = &report.findings.items[i];
        finding->diagnostic = cook_keep_diagnostic(cook, finding->diagnostic);
        cook_keep(cook, finding->trail.items);
        cook_keep(cook, finding->repeats.items);
    }
    cook_keep(cook, report.findings.items);
    cook_keep(cook, report.verdicts.items);
    report.summary = cook_keep_text(cook, report.summary);
    report.level = NULL;
    job->report = report;
}

static check_report report_of_faults(cook_context *cook, const char *path, const char *summary,
                                     const cubby_diagnostic *faults, size_t count)
{
    check_report report = {.path = path, .summary = summary};
    for (size_t i = 0; i < count; i++) {
        check_finding finding = {.diagnostic = faults[i]};
        finding.diagnostic.place.file = faults[i].place.file != NULL ? faults[i].place.file : path;
        COOK_PUSH(cook, report.findings, finding);
    }
    return report;
}

static check_report check_in_own_job(cook_context *cook, level_check job)
{
    const cubby_cook_result *result = cook_hold_result(cook, cook_run(cook_options(cook), check_level, &job));
    // Otherwise the job's diagnostics are only the settings' warnings, which the cook has reported as well.
    if (result->status != CUBBY_COOK_OK) {
        job.report = report_of_faults(cook, cook_source_name(job.source), "not checked", result->diagnostics,
                                      result->diagnostic_count);
        job.report.status = result->status;
    }
    return job.report;
}

static void run_check(inspection *job, const void *argument)
{
    const cubby_check_request *request = argument;
    cook_context *cook = job->cook;
    if ((size_t)request->format >= COOK_LENGTH(formats) || (request->levels == NULL && request->level_count > 0)) {
        cook_refuse_request(job, "Correct the request.", "the format is unknown, or `levels` is NULL");
    }
    const found_levels levels = cook_find_levels(cook, request->levels, request->level_count);
    if (request->cooked_from != NULL && levels.found.count > 1) {
        cook_refuse_request(job, "Check them one at a time.", "one source is given for several blobs");
    }
    check_run run = {.strict = request->strict};
    for (size_t i = 0; i < levels.problems.count; i++) {
        const cubby_diagnostic *problem = &levels.problems.items[i];
        COOK_PUSH(cook, run.reports,
                  report_of_faults(cook, problem->place.file != NULL ? problem->place.file : ".",
                                   "nothing that depends on it was checked", problem, 1));
    }
    for (size_t i = 0; i < levels.found.count; i++) {
        const level_check level = {.request = request,
                                   .source = &levels.found.items[i].source,
                                   .is_drawn_if_clean = levels.found.count <= MOST_CLEAN_LEVELS_DRAWN};
        COOK_PUSH(cook, run.reports, check_in_own_job(cook, level));
    }
    job->result.status =
        cook_check_run_fails(&run) && levels.status == CUBBY_COOK_OK ? CUBBY_COOK_BAD_CONTENT : levels.status;
    for (size_t i = 0; i < run.reports.count; i++) {
        cook_inspection_add_findings(job, &run.reports.items[i]);
        const cubby_cook_status status = run.reports.items[i].status;
        job->result.status = status > job->result.status ? status : job->result.status;
    }
    job->result.text = cook_inspection_keep(job, formats[request->format](cook, &run));
    if (request->page) {
        job->result.page = cook_inspection_keep(job, cook_check_format_html(cook, &run));
    }
}

cubby_inspection cubby_inspect_check(const cubby_check_request *request, const cubby_cook_options *options)
{
    return cook_inspect(run_check, request, options);
}
