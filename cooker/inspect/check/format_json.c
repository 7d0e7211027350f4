// The report of a check as Cubby's own JSON, and as SARIF 2.1.0.
#include "cooker/inspect/check/formats.h"

#include "cooker/base/files.h"
#include "cooker/base/report.h"

#include <stdlib.h>
#include <string.h>

static void write_points(json_writer *json, const char *key, const check_points *points, uint32_t dimensions)
{
    if (points->count == 0) {
        return;
    }
    json_begin_array(json, key);
    for (size_t i = 0; i < points->count; i++) {
        json_point(json, NULL, points->items[i], dimensions);
    }
    json_end_array(json);
}

// What is not known is left out.
static void write_details(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_place *place = &finding->diagnostic.place;
    json_integer(json, "count", finding->diagnostic.count);
    if (place->layer != NULL) {
        json_string(json, "layer", place->layer);
    }
    if (place->has_tile) {
        json_point2(json, "tile", (cubby_vec2){(float)place->tile_x, (float)place->tile_y});
    }
    if (place->object_id != 0) {
        json_integer(json, "object", place->object_id);
    }
    if (place->has_cub) {
        json_integer(json, "cub", place->cub);
    }
    if (place->item != NULL) {
        json_string(json, "item", place->item);
    }
    if (place->position_size > 0) {
        json_point(json, "position", check_position(place), place->position_size);
    }
    if (finding->gap_width > 0) {
        json_begin_object(json, "gap");
        json_double(json, "width", strtod(cook_format(json->cook, "%.4g", finding->gap_width), NULL));
        json_point(json, "position", finding->gap, report->dimensions);
        json_end_object(json);
    }
    write_points(json, "trail", &finding->trail, report->dimensions);
    write_points(json, "repeats", &finding->repeats, report->dimensions);
}

static void write_finding(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    json_begin_object(json, NULL);
    json_string(json, "code", diagnostic->code);
    json_string(json, "severity", cook_severity_name(diagnostic->severity));
    json_string(json, "file", diagnostic->place.file);
    json_string(json, "message", diagnostic->message);
    json_string(json, "remedy", diagnostic->remedy);
    json_string(json, "level", report->path);
    if (diagnostic->place.line != 0) {
        json_integer(json, "line", diagnostic->place.line);
        json_integer(json, "column", diagnostic->place.column);
    }
    write_details(json, report, finding);
    json_end_object(json);
}

typedef void finding_writer(json_writer *json, const check_report *report, const check_finding *finding);

static void write_findings(json_writer *json, const char *key, const check_run *run, finding_writer *write)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < run->reports.count; i++) {
        for (size_t j = 0; j < run->reports.items[i].findings.count; j++) {
            write(json, &run->reports.items[i], &run->reports.items[i].findings.items[j]);
        }
    }
    json_end_array(json);
}

void cook_check_write_findings(json_writer *json, const char *key, const check_report *report)
{
    check_report only = *report;
    write_findings(json, key, &(check_run){.reports = {&only, 1, 1}}, write_finding);
}

static void write_levels(json_writer *json, const check_run *run)
{
    json_begin_array(json, "levels");
    for (size_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        json_begin_object(json, NULL);
        json_string(json, "file", report->path);
        json_string(json, "summary", report->summary);
        json_integer(json, "errors", (int64_t)cook_check_count_findings(report, CUBBY_SEVERITY_ERROR));
        json_integer(json, "warnings", (int64_t)cook_check_count_findings(report, CUBBY_SEVERITY_WARNING));
        json_integer(json, "muted", report->muted);
        json_end_object(json);
    }
    json_end_array(json);
}

cook_text cook_check_format_json(cook_context *cook, const check_run *run)
{
    json_writer json = {.cook = cook, .broken_depth = 2};
    json_begin_object(&json, NULL);
    write_findings(&json, "findings", run, write_finding);
    write_levels(&json, run);
    json_bool(&json, "passed", !cook_check_run_fails(run));
    json_end_object(&json);
    return json.text;
}

static void write_sarif_text(json_writer *json, const char *key, const char *text)
{
    json_begin_object(json, key);
    json_string(json, "text", text);
    json_end_object(json);
}

static void write_sarif_tool(json_writer *json)
{
    json_begin_object(json, "tool");
    json_begin_object(json, "driver");
    json_string(json, "name", "cubby");
    json_string(json, "version", CUBBY_VERSION);
    json_begin_array(json, "rules");
    for (size_t code = 0; code < COOK_CODE_COUNT; code++) {
        const cook_code_info *info = cook_describe_code((cook_code)code);
        json_begin_object(json, NULL);
        json_string(json, "id", info->name);
        write_sarif_text(json, "shortDescription", cook_first_sentence(json->cook, info->explanation));
        write_sarif_text(json, "fullDescription", info->explanation);
        write_sarif_text(json, "help", info->explanation);
        json_begin_object(json, "defaultConfiguration");
        json_string(json, "level", cook_severity_name(info->severity));
        json_end_object(json);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    json_end_object(json);
}

// Services match a relative path against the repository, so one under the working folder is made relative.
static const char *uri_of(cook_context *cook, const char *path)
{
    const char *folder = cook_working_folder(cook);
    const char *absolute = cook_path_join(cook, folder, path);
    const char *relative = cook_path_relative(cook, folder, absolute);
    if (strncmp(relative, "../", 3) != 0 && strcmp(relative, absolute) != 0) {
        return cook_escape_percent(cook, relative, "/-._~");
    }
    return cook_format(cook, "file://%s%s", absolute[0] == '/' ? "" : "/",
                       cook_escape_percent(cook, absolute, "/-._~:"));
}

static void write_sarif_location(json_writer *json, const cubby_place *place)
{
    json_begin_array(json, "locations");
    json_begin_object(json, NULL);
    json_begin_object(json, "physicalLocation");
    json_begin_object(json, "artifactLocation");
    json_string(json, "uri", uri_of(json->cook, place->file));
    json_end_object(json);
    // GitHub shows nothing that has no line.
    json_begin_object(json, "region");
    json_integer(json, "startLine", place->line > 0 ? place->line : 1);
    json_integer(json, "startColumn", place->column > 0 ? place->column : 1);
    json_end_object(json);
    json_end_object(json);
    json_end_object(json);
    json_end_array(json);
}

// In a SARIF message, brackets make a link and braces a placeholder.
static const char *sarif_message(cook_context *cook, const check_finding *finding)
{
    cook_text text = {0};
    const char *plain =
        cook_format(cook, "%s. %s", cook_check_describe_finding(cook, finding), finding->diagnostic.remedy);
    for (const char *at = plain; *at != '\0'; at++) {
        if (strchr("[]{}", *at) != NULL) {
            cook_append_bytes(cook, &text, *at == '[' || *at == ']' ? "\\" : at, 1);
        }
        cook_append_bytes(cook, &text, at, 1);
    }
    return text.items;
}

static void write_sarif_result(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    json_begin_object(json, NULL);
    json_string(json, "ruleId", diagnostic->code);
    json_integer(json, "ruleIndex", cook_find_code(diagnostic->code));
    json_string(json, "level", cook_severity_name(diagnostic->severity));
    write_sarif_text(json, "message", sarif_message(json->cook, finding));
    write_sarif_location(json, &diagnostic->place);
    json_integer(json, "occurrenceCount", diagnostic->count);
    json_begin_object(json, "properties");
    write_details(json, report, finding);
    json_end_object(json);
    json_end_object(json);
}

cook_text cook_check_format_sarif(cook_context *cook, const check_run *run)
{
    json_writer json = {.cook = cook, .broken_depth = 6};
    json_begin_object(&json, NULL);
    json_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_string(&json, "version", "2.1.0");
    json_begin_array(&json, "runs");
    json_begin_object(&json, NULL);
    write_sarif_tool(&json);
    write_findings(&json, "results", run, write_sarif_result);
    json_begin_object(&json, "properties");
    write_levels(&json, run);
    json_end_object(&json);
    json_end_object(&json);
    json_end_array(&json);
    json_end_object(&json);
    return json.text;
}
