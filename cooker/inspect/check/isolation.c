// Checks a level in a job of its own, and keeps only the findings, so that a tree of any size fits in memory.
#include "cooker/inspect/check/check.h"

#include "cooker/inspect/load.h"

typedef struct isolated_check {
    cook_context *keep;
    const check_options *options;
    check_inspector *inspect;
    check_report kept;
} isolated_check;

static const char *keep_text(cook_context *keep, const char *text)
{
    return text != NULL ? cook_format(keep, "%s", text) : NULL;
}

static check_points keep_points(cook_context *keep, const check_points *points)
{
    check_points kept = {0};
    for (size_t i = 0; i < points->count; i++) {
        COOK_PUSH(keep, kept, points->items[i]);
    }
    return kept;
}

static void keep_finding(isolated_check *job, check_finding finding)
{
    cubby_diagnostic *diagnostic = &finding.diagnostic;
    diagnostic->message = keep_text(job->keep, diagnostic->message);
    diagnostic->remedy = keep_text(job->keep, diagnostic->remedy);
    diagnostic->place.file =
        keep_text(job->keep, diagnostic->place.file != NULL ? diagnostic->place.file : job->kept.path);
    diagnostic->place.layer = keep_text(job->keep, diagnostic->place.layer);
    diagnostic->place.item = keep_text(job->keep, diagnostic->place.item);
    finding.trail = keep_points(job->keep, &finding.trail);
    finding.repeats = keep_points(job->keep, &finding.repeats);
    COOK_PUSH(job->keep, job->kept.findings, finding);
}

static void run_isolated(cook_context *cook, void *argument)
{
    isolated_check *job = argument;
    check_report report = check_path(cook, job->kept.path, job->options);
    if (job->inspect != NULL && report.level != NULL) {
        job->inspect(cook, &report);
    }
    for (size_t i = 0; i < report.findings.count; i++) {
        keep_finding(job, report.findings.items[i]);
    }
    job->kept.dimensions = report.dimensions;
    job->kept.summary = keep_text(job->keep, report.summary);
    job->kept.picture = keep_text(job->keep, report.picture);
    job->kept.muted = report.muted;
    job->kept.is_unreadable = report.is_unreadable;
}

check_report check_in_isolation(cook_context *cook, const char *path, const check_options *options,
                                check_inspector *inspect)
{
    isolated_check job = {cook, options, inspect, {.path = path, .summary = "not checked"}};
    const cubby_cook_result *result = cli_keep_result(cook, cook_run(cook_options(cook), run_isolated, &job));
    // The job's warnings are the settings', which the cook has reported as well.
    for (size_t i = 0; result->status != CUBBY_COOK_OK && i < result->diagnostic_count; i++) {
        keep_finding(&job, (check_finding){.diagnostic = result->diagnostics[i]});
    }
    job.kept.is_unreadable |= result->status == CUBBY_COOK_BAD_FILE;
    return job.kept;
}
