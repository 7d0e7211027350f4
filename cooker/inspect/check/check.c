// Gets a level from a source or a blob, and runs every check on it.
#include "cooker/inspect/check/checker.h"

#include "cooker/import/import.h"
#include "cooker/inspect/check/materials.h"
#include "cooker/inspect/load.h"
#include "cooker/library/build.h"

#include <inttypes.h>

typedef struct source_cook {
    const char *path;
    check_lines lines;
} source_cook;

// As cubby_cook_file() does, but it remembers where each object is written, which a blob does not.
static void cook_source(cook_context *cook, void *argument)
{
    source_cook *request = argument;
    const cook_import import = cook_import_path(cook, request->path);
    for (size_t i = 0; i < import.level->objects.count; i++) {
        const cubby_place *place = &import.level->objects.items[i].place;
        COOK_PUSH(cook, request->lines, (check_line){place->line, place->column, cook_keep_text(cook, place->file)});
        cook_keep(cook, request->lines.items);
    }
    cook_build_level(cook, import.level, import.settings);
}

static const cubby_level *open_blob(checker *check, const char *path, cubby_bytes blob)
{
    check_finding fault = {0};
    const cubby_level *level = cook_open_blob(check->cook, blob, path, &fault.diagnostic);
    if (level == NULL) {
        cook_check_add(check, fault);
    }
    return level;
}

static void use_level(checker *check, const cubby_level *level)
{
    check->level = level;
    if (level != NULL) {
        check->info = cubby_get_level_info(level);
        check->report.shipped = check->report.shipped.dimensions == 0 ? check->info : check->report.shipped;
    }
}

static const cubby_cook_result *cook_and_use(checker *check, const cubby_cook_options *cooking)
{
    source_cook request = {.path = check->path};
    const cubby_cook_result *result =
        cook_hold_result(check->cook, cook_run_nested(check->cook, cooking, cook_source, &request));
    if (result->status == CUBBY_COOK_OUT_OF_MEMORY) {
        cook_abort(check->cook, result->status);
    }
    check->lines = request.lines;
    check->report.status = result->status;
    if (result->status == CUBBY_COOK_OK) {
        check->report.blob = (cubby_bytes){result->blob, result->blob_size};
        use_level(check, open_blob(check, check->path, check->report.blob));
    }
    return result;
}

// The checks need the level whole, so one that omits something is cooked twice.
static void load_source(checker *check, const check_options *options, check_tables tables)
{
    cubby_cook_options cooking = *cook_options(check->cook);
    if (tables == CHECK_TABLES_IF_BUDGETED) {
        cooking.no_path_tables |= check->settings->budgets.bytes == 0;
    } else {
        cooking.no_path_tables = tables == CHECK_WITHOUT_TABLES;
        cooking.all_path_tables = tables == CHECK_ALL_TABLES;
    }
    const cubby_cook_result *result = cook_and_use(check, &cooking);
    if (check->info.omitted != 0) {
        cooking.omit_nothing = true;
        cooking.no_path_tables = true;
        check->level = NULL;
        result = cook_and_use(check, &cooking);
    }
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const cubby_diagnostic *diagnostic = &result->diagnostics[i];
        bool is_wanted = options->with_notes || diagnostic->severity != CUBBY_SEVERITY_NOTE;
        for (size_t j = 0; j < check->settings->checks.severities.count; j++) {
            is_wanted |= check->settings->checks.severities.items[j].code == cook_find_code(diagnostic->code);
        }
        if (is_wanted) {
            cook_check_add(check, (check_finding){.diagnostic = *diagnostic});
        }
    }
}

static void compare_with_source(checker *check, const cubby_level *blob, const check_options *options)
{
    const cubby_level_info cooked = cubby_get_level_info(blob);
    load_source(check, options, check_tables_like(blob));
    if (check->level == NULL) {
        return;
    }
    if (cooked.content_hash == check->report.shipped.content_hash) {
        use_level(check, cooked.omitted == 0 ? blob : check->level);
        check->report.shipped = cooked;
        cook_check_summarize(check, "up to date with %s", check->path);
        return;
    }
    cook_check_add(check, cook_check_new_finding(check, CODE_STALE_BLOB, (cubby_place){.file = check->report.path},
                                                 "Cook it again.",
                                                 "its content hash is %016" PRIx64 ", but %s now cooks to %016" PRIx64,
                                                 cooked.content_hash, check->path, check->report.shipped.content_hash));
}

static void load(checker *check, const cubby_source *source, const check_options *options)
{
    const char *path = check->report.path;
    cubby_bytes bytes = cook_find_blob(check->cook, source);
    if (bytes.data == NULL && options->source == NULL) {
        load_source(check, options, options->tables);
        if (options->joins_game || (options->leaves_games && check->is_part_of_game)) {
            check->report.game = check->settings->path != NULL ? check->settings->path : "";
        }
        return;
    }
    if (bytes.data == NULL) {
        const cook_file file = cook_read_named_file(check->cook, path);
        bytes = (cubby_bytes){file.bytes, file.size};
    }
    const cubby_level *blob = open_blob(check, path, bytes);
    if (blob != NULL && options->source != NULL) {
        compare_with_source(check, blob, options);
    } else {
        use_level(check, blob);
    }
}

static void run_checks(checker *check)
{
    if ((check->info.omitted & (CUBBY_OMIT_OBJECTS | CUBBY_OMIT_NAVIGATION)) != 0) {
        cook_check_add(check, cook_check_new_finding(check, CODE_OMITTED_DATA, (cubby_place){.file = check->path},
                                                     "Check its source, or name that with --source.",
                                                     "the blob omits objects or navigation, so it cannot be played"));
        cook_check_summarize(check, "not played");
    } else if (check->report.game == NULL) {
        cook_check_playability(check);
    }
    if (check->info.dimensions == 2) {
        cook_check_hairlines(check);
    }
    cook_check_required_properties(check);
    cook_check_budgets(check);
    cook_check_mutes(check);
}

static int compare_severities(const void *left, const void *right, const void *user)
{
    (void)user;
    return (int)((const check_finding *)right)->diagnostic.severity -
           (int)((const check_finding *)left)->diagnostic.severity;
}

void cook_sort_findings(cook_context *cook, check_report *report)
{
    cook_sort(cook, report->findings.items, report->findings.count, sizeof(check_finding), compare_severities, NULL);
}

check_report cook_check_source(cook_context *cook, const cubby_source *source, const check_options *options)
{
    const char *path = cook_source_name(source);
    checker *check = COOK_NEW(cook, checker, 1);
    check->cook = cook;
    check->path = options->source != NULL ? options->source : path;
    check->report.path = path;
    const bool has_folder = source->path != NULL || options->source != NULL;
    check->settings =
        cook_load_settings(cook, has_folder ? cook_path_folder(cook, cook_source_file(cook, check->path)) : NULL);
    check->is_part_of_game = check->settings->start != NULL;
    load(check, source, options);
    if (check->level != NULL) {
        run_checks(check);
        if (options->doubts_materials) {
            cook_check_agent_materials(check);
        }
    } else {
        cook_check_summarize(check, "nothing else checked: there is no cooked level");
    }
    check_report report = check->report;
    report.level = check->level;
    report.dimensions = check->info.dimensions;
    report.summary = check->summary.items;
    report.lines = check->lines;
    cook_sort_findings(cook, &report);
    return report;
}
