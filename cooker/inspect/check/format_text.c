// The formats that are made of lines: a compiler's, GitHub's workflow commands, and JUnit.
#include "cooker/inspect/check/formats.h"

#include "cooker/base/report.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_POINTS_SHOWN = 12,
    MOST_SKIPPED_NAMED = 3,
};

bool cook_check_finding_fails(const check_run *run, const check_finding *finding)
{
    return finding->diagnostic.severity >= (run->strict ? CUBBY_SEVERITY_WARNING : CUBBY_SEVERITY_ERROR);
}

static size_t count_failures(const check_run *run, const check_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->findings.count; i++) {
        count += cook_check_finding_fails(run, &report->findings.items[i]);
    }
    return count;
}

bool cook_check_run_fails(const check_run *run)
{
    for (size_t i = 0; i < run->reports.count; i++) {
        if (count_failures(run, &run->reports.items[i]) > 0) {
            return true;
        }
    }
    return false;
}

const char *cook_check_describe_run(cook_context *cook, const check_run *run)
{
    uint64_t errors = 0;
    uint64_t warnings = 0;
    uint64_t muted = 0;
    for (size_t i = 0; i < run->reports.count; i++) {
        errors += cook_check_count_findings(&run->reports.items[i], CUBBY_SEVERITY_ERROR);
        warnings += cook_check_count_findings(&run->reports.items[i], CUBBY_SEVERITY_WARNING);
        muted += run->reports.items[i].muted;
    }
    return cook_format(cook, "%zu level%s: %" PRIu64 " error%s, %" PRIu64 " warning%s%s", run->reports.count,
                       cook_plural(run->reports.count), errors, cook_plural(errors), warnings, cook_plural(warnings),
                       muted > 0 ? cook_format(cook, ", %" PRIu64 " muted", muted) : "");
}

cook_names cook_check_closing_lines(cook_context *cook, const check_run *run)
{
    cook_names lines = {0};
    for (size_t i = 0; i < run->games.count; i++) {
        COOK_PUSH(cook, lines,
                  cook_format(cook, "game from %s: %s", run->games.items[i].start, run->games.items[i].summary));
    }
    for (size_t reason = 0; reason < SKIP_SILENTLY; reason++) {
        const cook_names *files = &run->skipped[reason];
        cook_text names = {0};
        for (size_t i = 0; i < files->count && i < MOST_SKIPPED_NAMED; i++) {
            cook_append(cook, &names, "%s%s", i > 0 ? ", " : "", files->items[i]);
        }
        if (files->count > MOST_SKIPPED_NAMED) {
            cook_append(cook, &names, " and %zu more", files->count - MOST_SKIPPED_NAMED);
        }
        if (files->count > 0) {
            COOK_PUSH(cook, lines,
                      cook_format(cook, "skipped %s: %s", names.items, cook_skip_text((skip_reason)reason)));
        }
    }
    return lines;
}

const char *cook_check_describe_finding(cook_context *cook, const check_finding *finding)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    const char *place = cook_describe_place(cook, &diagnostic->place);
    const char *more = cook_format(cook, " (and %" PRIu32 " more like it)", diagnostic->count - 1);
    return cook_format(cook, "%s%s%s%s", place, place[0] != '\0' ? ": " : "", diagnostic->message,
                       diagnostic->count > 1 ? more : "");
}

static void append_points(cook_context *cook, cook_text *text, const char *label, const check_points *points,
                          uint32_t dimensions)
{
    for (size_t i = 0; i < points->count; i++) {
        // The ends of a long trail say the most.
        const bool is_shown = i < MOST_POINTS_SHOWN / 2 || i + MOST_POINTS_SHOWN / 2 >= points->count;
        if (is_shown || i == MOST_POINTS_SHOWN / 2) {
            cook_append(cook, text, "%s %s", i == 0 ? label : "",
                        is_shown ? cook_point_text(cook, points->items[i], dimensions) : "...");
        }
    }
    cook_append(cook, text, "%s", points->count > 0 ? "\n" : "");
}

static void append_finding(cook_context *cook, cook_text *text, const check_report *report,
                           const check_finding *finding)
{
    cook_append_diagnostic(cook, text, &finding->diagnostic);
    append_points(cook, text, "    also at:", &finding->repeats, report->dimensions);
    if (cook_find_code(finding->diagnostic.code) == CODE_LEAK) {
        append_points(cook, text, "    trail:", &finding->trail, report->dimensions);
    }
}

cook_text cook_check_format_text(cook_context *cook, const check_run *run)
{
    cook_text text = {0};
    for (size_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        for (size_t j = 0; j < report->findings.count; j++) {
            append_finding(cook, &text, report, &report->findings.items[j]);
        }
        cook_append(cook, &text, "%s: %s\n", cook_escape_terminal(cook, report->path),
                    cook_escape_terminal(cook, report->summary));
    }
    const cook_names lines = cook_check_closing_lines(cook, run);
    for (size_t i = 0; i < lines.count; i++) {
        cook_append(cook, &text, "%s\n", cook_escape_terminal(cook, lines.items[i]));
    }
    cook_append(cook, &text, "%s\n", cook_check_describe_run(cook, run));
    return text;
}

// A runner acts on "::" at the start of a line and on "##[" anywhere, so neither may come from a level.
static void append_for_github(cook_context *cook, cook_text *text, const char *value, const char *specials)
{
    for (const char *at = cook_escape_terminal(cook, value); *at != '\0'; at++) {
        if (strchr(specials, *at) != NULL) {
            cook_append(cook, text, "%%%02X", (unsigned)*at);
        } else {
            cook_append(cook, text, strncmp(at, "#[", 2) == 0 ? "%c " : "%c", *at);
        }
    }
}

static void append_annotation(cook_context *cook, cook_text *text, const cubby_diagnostic *diagnostic,
                              const char *message)
{
    static const char *const commands[] = {"notice", "warning", "error"};
    const cubby_place *place = &diagnostic->place;
    cook_append(cook, text, "::%s file=", commands[diagnostic->severity]);
    append_for_github(cook, text, place->file, "%:,");
    if (place->line != 0) {
        cook_append(cook, text, ",line=%" PRIu32, place->line);
    }
    if (place->line != 0 && place->column != 0) {
        cook_append(cook, text, ",col=%" PRIu32, place->column);
    }
    cook_append(cook, text, ",title=%s::", diagnostic->code);
    append_for_github(cook, text, message, "%");
    cook_append(cook, text, "%%0A");
    append_for_github(cook, text, diagnostic->remedy, "%");
    cook_append(cook, text, "\n");
}

cook_text cook_check_format_github(cook_context *cook, const check_run *run)
{
    cook_text text = {0};
    for (size_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        for (size_t j = 0; j < report->findings.count; j++) {
            const check_finding *finding = &report->findings.items[j];
            append_annotation(cook, &text, &finding->diagnostic, cook_check_describe_finding(cook, finding));
        }
        append_for_github(cook, &text, cook_format(cook, "checked %s: %s", report->path, report->summary), "");
        cook_append(cook, &text, "\n");
    }
    const cook_names lines = cook_check_closing_lines(cook, run);
    for (size_t i = 0; i < lines.count; i++) {
        append_for_github(cook, &text, lines.items[i], "");
        cook_append(cook, &text, "\n");
    }
    cook_append(cook, &text, "%s\n", cook_check_describe_run(cook, run));
    return text;
}

// Each finding is a test case, and one more passes with the summary, so that a clean level is counted too.
static void append_test_suite(cook_context *cook, cook_text *text, const check_run *run, const check_report *report)
{
    const char *path = cook_escape_markup(cook, report->path);
    cook_append(cook, text, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\">\n",
                path, report->findings.count + 1, count_failures(run, report));
    for (size_t i = 0; i < report->findings.count; i++) {
        const check_finding *finding = &report->findings.items[i];
        const cubby_diagnostic *diagnostic = &finding->diagnostic;
        const char *message = cook_escape_markup(cook, cook_check_describe_finding(cook, finding));
        const char *remedy = cook_escape_markup(cook, diagnostic->remedy);
        cook_append(cook, text, "    <testcase classname=\"%s\" name=\"%s %zu\" file=\"%s\">\n", path, diagnostic->code,
                    i + 1, cook_escape_markup(cook, diagnostic->place.file));
        if (cook_check_finding_fails(run, finding)) {
            cook_append(cook, text, "      <failure type=\"%s\" message=\"%s\">%s\n%s</failure>\n", diagnostic->code,
                        message, message, remedy);
        } else {
            cook_append(cook, text, "      <system-out>%s: %s\n%s</system-out>\n",
                        cook_severity_name(diagnostic->severity), message, remedy);
        }
        cook_append(cook, text, "    </testcase>\n");
    }
    cook_append(cook, text,
                "    <testcase classname=\"%s\" name=\"summary\">\n      <system-out>%s</system-out>\n"
                "    </testcase>\n  </testsuite>\n",
                path, cook_escape_markup(cook, report->summary));
}

cook_text cook_check_format_junit(cook_context *cook, const check_run *run)
{
    size_t tests = 0;
    size_t failures = 0;
    for (size_t i = 0; i < run->reports.count; i++) {
        tests += run->reports.items[i].findings.count + 1;
        failures += count_failures(run, &run->reports.items[i]);
    }
    cook_text text = {0};
    cook_append(cook, &text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<testsuites name=\"cubby check\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                tests, failures);
    for (size_t i = 0; i < run->reports.count; i++) {
        append_test_suite(cook, &text, run, &run->reports.items[i]);
    }
    cook_append(cook, &text, "</testsuites>\n");
    return text;
}
