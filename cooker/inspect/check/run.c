// cubby_inspect_check(): finds the levels, checks each, plays the games among them, and writes the reports.
#include "cooker/base/files.h"
#include "cooker/inspect/check/checker.h"
#include "cooker/inspect/check/game.h"
#include "cooker/inspect/check/materials.h"
#include "cooker/inspect/check/meshes.h"
#include "cooker/inspect/inspection.h"

#include <string.h>

// In a longer run, the page draws only the levels that have findings.
enum {
    MOST_CLEAN_LEVELS_DRAWN = 20
};

// In the order of cubby_report_format.
static cook_text (*const formats[])(cook_context *cook, const check_run *run) = {
    cook_check_format_text,  cook_check_format_json,   cook_check_format_sarif,
    cook_check_format_junit, cook_check_format_github, cook_check_format_point_file,
};

static void add_problems(cook_context *cook, check_run *run, const found_levels *levels)
{
    for (size_t i = 0; i < levels->problems.count; i++) {
        const cubby_diagnostic *problem = &levels->problems.items[i];
        COOK_PUSH(cook, run->reports,
                  cook_report_of_faults(cook, problem->place.file != NULL ? problem->place.file : ".",
                                        "nothing that depends on it was checked", problem, 1));
    }
}

// The settings of its folder may mute an empty file, or make it an error.
static void add_empty_files(cook_context *cook, check_run *run, const cook_names *files)
{
    for (size_t i = 0; i < files->count; i++) {
        checker check = {
            .cook = cook, .path = files->items[i], .report = {.path = files->items[i], .summary = "not checked"}};
        check.settings = cook_load_settings(cook, cook_path_folder(cook, check.path));
        cook_check_add(&check, cook_check_new_finding(&check, CODE_EMPTY_FILE, (cubby_place){0},
                                                      "Restore it, delete it, or list it under `exclude`.",
                                                      "the file is empty, and so was not checked"));
        COOK_PUSH(cook, run->reports, check.report);
    }
}

static void check_all(check_batch *batch, check_run *run, const found_levels *levels)
{
    cook_context *cook = batch->cook;
    cubby_source *sources = COOK_NEW(cook, cubby_source, levels->found.count);
    for (size_t i = 0; i < levels->found.count; i++) {
        sources[i] = levels->found.items[i].source;
    }
    cook_check_levels(batch, sources, levels->found.count, false);
    for (size_t i = 0; i < levels->found.count; i++) {
        const check_report report = cook_batch_report(batch, i, cook_source_name(&sources[i]));
        COOK_PUSH(cook, run->reports, report);
    }
    bool has_folder = false;
    for (size_t i = 0; i < batch->request->level_count; i++) {
        const char *path = batch->request->levels[i].path;
        has_folder |= path != NULL && cook_entry_kind_of(cook, path) == COOK_ENTRY_FOLDER;
    }
    for (size_t i = 0; i < run->reports.count; i++) {
        if (run->reports.items[i].game != NULL) {
            cook_check_game(batch, run, i, &levels->skipped[SKIP_WORLD], has_folder);
        }
    }
}

// A tileset or its picture is no level, but was not skipped either; nor was a world that joins the levels of a game.
static void forget_used_files(const check_batch *batch, const check_run *run, cook_names *skipped)
{
    cook_interner used = {0};
    for (size_t i = 0; i < batch->levels->all.count; i++) {
        const cubby_cook_result *job = &batch->levels->all.items[i].job;
        for (size_t j = 0; j < job->input_count; j++) {
            cook_intern(batch->cook, &used, job->inputs[j].path, strlen(job->inputs[j].path));
        }
    }
    for (size_t reason = 0; reason < SKIP_SILENTLY; reason++) {
        cook_names *files = &skipped[reason];
        size_t kept = 0;
        for (size_t i = 0; i < files->count && (reason != SKIP_WORLD || run->games.count == 0); i++) {
            files->items[kept] = files->items[i];
            kept += cook_find_interned(&used, files->items[i], strlen(files->items[i])) == CUBBY_NONE;
        }
        files->count = kept;
    }
}

static void run_check(inspection *job, const void *argument)
{
    const cubby_check_request *request = argument;
    cook_context *cook = job->cook;
    if ((size_t)request->format >= COOK_LENGTH(formats) || (request->levels == NULL && request->level_count > 0)) {
        cook_refuse_request(job, "Correct the request.", "the format is unknown, or `levels` is NULL");
    }
    found_levels levels = cook_find_levels(cook, request->levels, request->level_count);
    cook_take_up_meshes(cook, &levels);
    if (request->cooked_from != NULL && levels.found.count > 1) {
        cook_refuse_request(job, "Check them one at a time.", "one source is given for several blobs");
    }
    check_run run = {.skipped = levels.skipped, .strict = request->strict};
    check_batch batch = cook_begin_batch(cook, request);
    batch.is_drawn_if_clean = levels.found.count <= MOST_CLEAN_LEVELS_DRAWN;
    add_problems(cook, &run, &levels);
    add_empty_files(cook, &run, &levels.skipped[SKIP_EMPTY]);
    check_all(&batch, &run, &levels);
    cook_settle_agent_materials(cook, &run);
    forget_used_files(&batch, &run, levels.skipped);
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
    batch.levels->is_handed_over = request->remember;
    job->result.remembered = request->remember ? batch.levels : NULL;
}

cubby_inspection cubby_inspect_check(const cubby_check_request *request, const cubby_cook_options *options)
{
    return cook_inspect(run_check, request, options);
}
