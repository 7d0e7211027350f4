// The report of a check as Cubby's own JSON, and as SARIF 2.1.0.
#include "cooker/inspect/check/formats.h"

#include "cooker/base/files.h"
#include "cooker/base/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void write_points(json_writer *json, const char *key, const check_points *points, uint32_t dimensions)
{
    if (points->count == 0) {
        return;
    }
    cook_begin_array(json, key);
    for (size_t i = 0; i < points->count; i++) {
        cook_put_point(json, NULL, points->items[i], dimensions);
    }
    cook_end_array(json);
}

// What is not known is left out.
static void write_details(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_place *place = &finding->diagnostic.place;
    cook_put_integer(json, "count", finding->diagnostic.count);
    if (place->layer != NULL) {
        cook_put_string(json, "layer", place->layer);
    }
    if (place->has_tile) {
        cook_put_point2(json, "tile", (cubby_vec2){(float)place->tile_x, (float)place->tile_y});
    }
    if (place->object_id != 0) {
        cook_put_integer(json, "object", place->object_id);
    }
    if (place->has_cub) {
        cook_put_integer(json, "cub", place->cub);
    }
    if (place->item != NULL) {
        cook_put_string(json, "item", place->item);
    }
    if (place->position_size > 0) {
        cook_put_point(json, "position", check_position(place), place->position_size);
    }
    if (finding->gap_width > 0) {
        cook_begin_object(json, "gap");
        cook_put_double(json, "width", strtod(cook_format(json->cook, "%.4g", finding->gap_width), NULL));
        cook_put_point(json, "position", finding->gap, report->dimensions);
        cook_end_object(json);
    }
    write_points(json, "trail", &finding->trail, report->dimensions);
    write_points(json, "repeats", &finding->repeats, report->dimensions);
}

static void write_finding(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    cook_begin_object(json, NULL);
    cook_put_string(json, "code", diagnostic->code);
    cook_put_string(json, "severity", cook_severity_name(diagnostic->severity));
    cook_put_string(json, "file", diagnostic->place.file);
    cook_put_string(json, "message", diagnostic->message);
    cook_put_string(json, "remedy", diagnostic->remedy);
    cook_put_string(json, "level", report->path);
    if (diagnostic->place.line != 0) {
        cook_put_integer(json, "line", diagnostic->place.line);
        cook_put_integer(json, "column", diagnostic->place.column);
    }
    write_details(json, report, finding);
    cook_end_object(json);
}

typedef void finding_writer(json_writer *json, const check_report *report, const check_finding *finding);

static void write_findings(json_writer *json, const char *key, const check_run *run, finding_writer *write)
{
    cook_begin_array(json, key);
    for (size_t i = 0; i < run->reports.count; i++) {
        for (size_t j = 0; j < run->reports.items[i].findings.count; j++) {
            write(json, &run->reports.items[i], &run->reports.items[i].findings.items[j]);
        }
    }
    cook_end_array(json);
}

void cook_check_write_findings(json_writer *json, const char *key, const check_report *report)
{
    check_report only = *report;
    write_findings(json, key, &(check_run){.reports = {&only, 1, 1}}, write_finding);
}

static void write_levels(json_writer *json, const check_run *run)
{
    cook_begin_array(json, "levels");
    for (size_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        cook_begin_object(json, NULL);
        cook_put_string(json, "file", report->path);
        cook_put_string(json, "summary", report->summary);
        cook_put_integer(json, "errors", (int64_t)cook_check_count_findings(report, CUBBY_SEVERITY_ERROR));
        cook_put_integer(json, "warnings", (int64_t)cook_check_count_findings(report, CUBBY_SEVERITY_WARNING));
        cook_put_integer(json, "muted", report->muted);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static void write_game(json_writer *json, const check_game *game)
{
    cook_begin_object(json, NULL);
    cook_put_string(json, "start", game->start);
    cook_put_string(json, "summary", game->summary);
    cook_begin_array(json, "levels");
    for (size_t i = 0; i < game->places.count; i++) {
        cook_begin_object(json, NULL);
        cook_put_string(json, "file", game->places.items[i].path);
        cook_put_bool(json, "reached", game->places.items[i].is_reached && !game->places.items[i].is_cut_off);
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_begin_array(json, "ways");
    for (size_t i = 0; i < game->ways.count; i++) {
        const check_way *way = &game->ways.items[i];
        cook_begin_object(json, NULL);
        cook_put_string(json, "kind", way->warp != CUBBY_NONE ? "warp" : "border");
        cook_put_index(json, "from", way->from);
        cook_put_index(json, "to", way->to);
        cook_put_bool(json, "reached", way->is_taken);
        cook_put_bool(json, "broken", way->is_broken);
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_end_object(json);
}

static void write_games_and_skipped(json_writer *json, const check_run *run)
{
    cook_begin_array(json, "games");
    for (size_t i = 0; i < run->games.count; i++) {
        write_game(json, &run->games.items[i]);
    }
    cook_end_array(json);
    cook_begin_array(json, "skipped");
    for (size_t reason = 0; reason < SKIP_SILENTLY; reason++) {
        for (size_t i = 0; i < run->skipped[reason].count; i++) {
            cook_begin_object(json, NULL);
            cook_put_string(json, "file", run->skipped[reason].items[i]);
            cook_put_string(json, "reason", cook_skip_text((skip_reason)reason));
            cook_end_object(json);
        }
    }
    cook_end_array(json);
}

cook_text cook_check_format_json(cook_context *cook, const check_run *run)
{
    json_writer json = {.cook = cook, .broken_depth = 2};
    cook_begin_object(&json, NULL);
    write_findings(&json, "findings", run, write_finding);
    write_levels(&json, run);
    write_games_and_skipped(&json, run);
    cook_put_bool(&json, "passed", !cook_check_run_fails(run));
    cook_end_object(&json);
    return json.text;
}

static void write_sarif_text(json_writer *json, const char *key, const char *text)
{
    cook_begin_object(json, key);
    cook_put_string(json, "text", text);
    cook_end_object(json);
}

static void write_sarif_tool(json_writer *json)
{
    cook_begin_object(json, "tool");
    cook_begin_object(json, "driver");
    cook_put_string(json, "name", "cubby");
    cook_put_string(json, "version", CUBBY_VERSION);
    cook_begin_array(json, "rules");
    for (size_t code = 0; code < COOK_CODE_COUNT; code++) {
        const cook_code_info *info = cook_describe_code((cook_code)code);
        cook_begin_object(json, NULL);
        cook_put_string(json, "id", info->name);
        write_sarif_text(json, "shortDescription", cook_first_sentence(json->cook, info->explanation));
        write_sarif_text(json, "fullDescription", info->explanation);
        write_sarif_text(json, "help", info->explanation);
        cook_begin_object(json, "defaultConfiguration");
        cook_put_string(json, "level", cook_severity_name(info->severity));
        cook_end_object(json);
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_end_object(json);
    cook_end_object(json);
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
    cook_begin_array(json, "locations");
    cook_begin_object(json, NULL);
    cook_begin_object(json, "physicalLocation");
    cook_begin_object(json, "artifactLocation");
    cook_put_string(json, "uri", uri_of(json->cook, place->file));
    cook_end_object(json);
    // GitHub shows nothing that has no line.
    cook_begin_object(json, "region");
    cook_put_integer(json, "startLine", place->line > 0 ? place->line : 1);
    cook_put_integer(json, "startColumn", place->column > 0 ? place->column : 1);
    // A place is a point, so its region is the one character there.
    cook_put_integer(json, "endLine", place->line > 0 ? place->line : 1);
    cook_put_integer(json, "endColumn", place->column > 0 ? (int64_t)place->column + 1 : 2);
    cook_end_object(json);
    cook_end_object(json);
    cook_end_object(json);
    cook_end_array(json);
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

// Services follow a finding from commit to commit by this, so it leaves out lines, and positions where an object is
// known.
static void write_sarif_fingerprint(json_writer *json, const cubby_diagnostic *diagnostic)
{
    cubby_place place = diagnostic->place;
    place.position_size = place.object_id != 0 ? 0 : place.position_size;
    const char *identity = cook_format(json->cook, "%s\n%s\n%s\n%.*s", diagnostic->code, uri_of(json->cook, place.file),
                                       cook_describe_place(json->cook, &place), (int)strcspn(diagnostic->message, ":"),
                                       diagnostic->message);
    cook_begin_object(json, "partialFingerprints");
    cook_put_string(json, "cubbyFinding/v1",
                    cook_format(json->cook, "%016" PRIx64, cook_hash(identity, strlen(identity), 0)));
    cook_end_object(json);
}

static void write_sarif_result(json_writer *json, const check_report *report, const check_finding *finding)
{
    const cubby_diagnostic *diagnostic = &finding->diagnostic;
    cook_begin_object(json, NULL);
    cook_put_string(json, "ruleId", diagnostic->code);
    cook_put_integer(json, "ruleIndex", cook_find_code(diagnostic->code));
    cook_put_string(json, "level", cook_severity_name(diagnostic->severity));
    write_sarif_text(json, "message", sarif_message(json->cook, finding));
    write_sarif_location(json, &diagnostic->place);
    write_sarif_fingerprint(json, diagnostic);
    cook_put_integer(json, "occurrenceCount", diagnostic->count);
    cook_begin_object(json, "properties");
    write_details(json, report, finding);
    cook_end_object(json);
    cook_end_object(json);
}

cook_text cook_check_format_sarif(cook_context *cook, const check_run *run)
{
    json_writer json = {.cook = cook, .broken_depth = 6};
    cook_begin_object(&json, NULL);
    cook_put_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    cook_put_string(&json, "version", "2.1.0");
    cook_begin_array(&json, "runs");
    cook_begin_object(&json, NULL);
    write_sarif_tool(&json);
    cook_put_string(&json, "columnKind", "unicodeCodePoints");
    write_findings(&json, "results", run, write_sarif_result);
    cook_begin_object(&json, "properties");
    write_levels(&json, run);
    cook_end_object(&json);
    cook_end_object(&json);
    cook_end_array(&json);
    cook_end_object(&json);
    return json.text;
}
