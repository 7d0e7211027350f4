// The report of a check as an HTML page.
// It stands alone, with no script and no file or address to fetch.
#include "cooker/inspect/check/formats.h"

#include "cooker/base/report.h"

#include <inttypes.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>Cubby level report</title>\n<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1f2633; background: #f4f5f7; margin: 0 auto;"
    " max-width: 1500px; padding: 16px 24px; overflow-wrap: anywhere; }\n"
    "h1 { font-size: 24px; margin: 8px 0 0; } h2 { font-size: 17px; margin: 0; } p { margin: 4px 0; }\n"
    "section, table { background: #fff; border: 1px solid #d9dde3; border-radius: 8px; margin: 16px 0; }\n"
    "section { padding: 16px; } table { border-spacing: 0; width: 100%; } a { color: #1d63ed; }\n"
    "th, td { padding: 5px 12px; text-align: left; } td { border-top: 1px solid #eceef1; }\n"
    "th { white-space: nowrap; }\n"
    ".level { display: flex; flex-wrap: wrap; gap: 16px; align-items: flex-start; margin-top: 8px; }\n"
    ".picture { flex: 3 1 560px; min-width: 0; position: sticky; top: 8px; }\n"
    ".picture svg { max-width: 100%; height: auto; }\n"
    "@media (max-width: 1000px) { .picture { position: static; } }\n"
    "ol { flex: 2 1 340px; list-style: none; margin: 0; padding: 0; }\n"
    "li { border-left: 4px solid var(--tone); background: #fafbfc; margin: 0 0 10px; padding: 8px 12px; }\n"
    ".error { --tone: #d92d20; } .warning { --tone: #a86200; } .note { --tone: #1d63ed; }"
    " .fine { --tone: #12824a; }\n"
    "b { color: var(--tone); } .quiet, summary { color: #5b6575; } summary { cursor: pointer; }\n"
    ".game { overflow: auto; max-height: 80vh; } .game text { font-size: 12px; text-anchor: middle; fill: #1f2633; }\n"
    ".game path { fill: none; stroke: #8993a4; stroke-width: 1.2; } .game polygon { fill: #5b6575; }\n"
    ".game .untaken { stroke-dasharray: 3 4; } .game .broken { stroke: #d92d20; } .game .border { stroke-width: 4; }\n"
    ".game rect { fill: #fff; stroke: var(--tone); stroke-width: 1.5; } .game .start rect { stroke-width: 4; }\n"
    ".game .cut rect { fill: #dfe2e7; stroke-dasharray: 5 3; } .game circle { fill: #d92d20; }\n"
    ".game .count { fill: #fff; font-weight: bold; }\n"
    "</style>\n</head>\n<body>\n";

static void append_count(cook_context *cook, cook_text *text, const check_report *report, cubby_severity severity)
{
    const uint64_t count = cook_check_count_findings(report, severity);
    cook_append(cook, text, "<td><b class=\"%s\">%" PRIu64 "</b></td>",
                count > 0 ? cook_severity_name(severity) : "fine", count);
}

static void append_row(cook_context *cook, cook_text *text, const check_report *report, size_t number)
{
    const char *path = cook_escape_markup(cook, report->path);
    if (report->findings.count > 0 || report->picture != NULL) {
        cook_append(cook, text, "<tr><td><a href=\"#level-%zu\">%s</a></td>", number, path);
    } else {
        cook_append(cook, text, "<tr><td>%s</td>", path);
    }
    append_count(cook, text, report, CUBBY_SEVERITY_ERROR);
    append_count(cook, text, report, CUBBY_SEVERITY_WARNING);
    cook_append(cook, text, "<td>%s</td></tr>\n", cook_escape_markup(cook, report->summary));
}

static void append_finding(cook_context *cook, cook_text *text, const check_finding *finding, size_t number)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    const cubby_place *place = &diagnostic->place;
    const char *severity = cook_severity_name(diagnostic->severity);
    cook_append(cook, text, "<li class=\"%s\"><b>%zu. %s: %s</b>", severity, number, severity, diagnostic->code);
    if (diagnostic->count > 1) {
        cook_append(cook, text, " &times; %" PRIu32, diagnostic->count);
    }
    cook_append(cook, text, "\n<p>%s</p>\n<p class=\"quiet\">%s", cook_escape_markup(cook, diagnostic->message),
                cook_escape_markup(cook, place->file));
    if (place->line != 0) {
        cook_append(cook, text, ":%" PRIu32, place->line);
    }
    cook_append(cook, text, " %s</p>\n<p>%s</p>\n<details><summary>About this code</summary>%s</details></li>\n",
                cook_escape_markup(cook, cook_describe_place(cook, place)),
                cook_escape_markup(cook, diagnostic->remedy),
                cook_escape_markup(cook, cook_describe_code(cook_find_code(diagnostic->code))->explanation));
}

static void append_section(cook_context *cook, cook_text *text, const check_report *report, size_t number)
{
    if (report->findings.count == 0 && report->picture == NULL) {
        return;
    }
    cook_append(cook, text,
                "<section id=\"level-%zu\">\n<h2>%s</h2>\n<p class=\"quiet\">%s</p>\n<div class=\"level\">\n", number,
                cook_escape_markup(cook, report->path), cook_escape_markup(cook, report->summary));
    if (report->picture != NULL) {
        cook_append(cook, text, "<div class=\"picture\">%s</div>\n", report->picture);
    }
    cook_append(cook, text, "<ol>\n");
    for (size_t i = 0; i < report->findings.count; i++) {
        append_finding(cook, text, &report->findings.items[i], i + 1);
    }
    cook_append(cook, text, "</ol>\n</div>\n</section>\n");
}

static void append_games(cook_context *cook, cook_text *text, const check_run *run)
{
    const cook_names lines = cook_check_closing_lines(cook, run);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = cook_escape_markup(cook, lines.items[i]);
        if (i >= run->games.count || run->games.items[i].places.count == 0) {
            cook_append(cook, text, "<p class=\"quiet\">%s</p>\n", line);
            continue;
        }
        cook_append(cook, text,
                    "<section>\n<h2>The %s</h2>\n<div class=\"game\">%s</div>\n<p class=\"quiet\">Arrows are warps, "
                    "dashed if they "
                    "cannot be reached, and thick lines are open borders. Grey levels are cut off. A red number counts "
                    "a level's broken warps.</p>\n</section>\n",
                    line, cook_draw_game(cook, run, &run->games.items[i]));
    }
}

// Levels with errors come first, then those with warnings.
static cook_keyed *order_reports(cook_context *cook, const check_run *run)
{
    cook_keyed *order = COOK_NEW(cook, cook_keyed, run->reports.count);
    for (uint32_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        const cubby_severity worst =
            report->findings.count > 0 ? report->findings.items[0].diagnostic.severity : CUBBY_SEVERITY_NOTE;
        order[i] = (cook_keyed){(uint64_t)(CUBBY_SEVERITY_ERROR - worst), i};
    }
    cook_sort_keyed(cook, order, run->reports.count);
    return order;
}

cook_text cook_check_format_html(cook_context *cook, const check_run *run)
{
    const cook_keyed *order = order_reports(cook, run);
    const bool fails = cook_check_run_fails(run);
    cook_text text = {0};
    cook_append(cook, &text, "%s<h1>Cubby level report</h1>\n<p><b class=\"%s\">%s.</b> %s</p>\n", head,
                fails ? "error" : "fine", fails ? "Failed" : "Passed", cook_check_describe_run(cook, run));
    append_games(cook, &text, run);
    cook_append(cook, &text, "<table>\n<tr><th>Level</th><th>Errors</th><th>Warnings</th><th>Summary</th></tr>\n");
    for (size_t i = 0; i < run->reports.count; i++) {
        append_row(cook, &text, &run->reports.items[order[i].value], i + 1);
    }
    cook_append(cook, &text, "</table>\n");
    for (size_t i = 0; i < run->reports.count; i++) {
        append_section(cook, &text, &run->reports.items[order[i].value], i + 1);
    }
    cook_append(cook, &text, "</body>\n</html>\n");
    return text;
}
