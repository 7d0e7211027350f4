// Checks many levels, each in a job of its own that keeps only the findings, so that a tree of any size fits in memory.
#include "cooker/inspect/check/batch.h"

#include "cooker/base/files.h"
#include "cooker/inspect/view/overlays.h"

#include <string.h>

// What the threads share. The counts are under the lock.
typedef struct wave {
    const check_batch *batch;
    const cubby_source *sources;
    checked_level *levels;
    checked_level **earlier; // for each, what may be reused, or NULL
    size_t count;
    size_t started;
    size_t finished;
    bool is_cancelled;
} wave;

typedef struct level_job {
    const cubby_check_request *request;
    const cubby_source *source;
    checked_level *level;
} level_job;

void cook_free_checked_levels(checked_levels *levels)
{
    for (size_t i = 0; levels != NULL && i < levels->all.count; i++) {
        cubby_cook_result_free(&levels->all.items[i].job);
    }
}

static void release_levels(void *levels)
{
    cook_free_checked_levels(((checked_levels *)levels)->is_handed_over ? NULL : levels);
}

static const char *key_of(cook_context *cook, const char *path, bool joins_game)
{
    return cook_format(cook, "%d%s", joins_game, path);
}

check_batch cook_begin_batch(cook_context *cook, const cubby_check_request *request)
{
    check_batch batch = {.cook = cook, .request = request, .levels = COOK_NEW(cook, checked_levels, 1)};
    cook_keep(cook, batch.levels);
    cook_defer(cook, release_levels, batch.levels);
    const checked_levels *earlier = request->previous != NULL ? request->previous->remembered : NULL;
    for (uint32_t i = 0; earlier != NULL && i < earlier->all.count; i++) {
        const checked_level *level = &earlier->all.items[i];
        if (level->job.owner != NULL && level->job.status == CUBBY_COOK_OK && level->job.input_count > 0) {
            const char *key = key_of(cook, level->report.path, level->joins_game);
            if (cook_intern(cook, &batch.earlier_paths, key, strlen(key)) == batch.earlier_places.count) {
                COOK_PUSH(cook, batch.earlier_places, i);
            }
        }
    }
    return batch;
}

const char *cook_draw_report(cook_context *cook, const check_report *report)
{
    const view_options options = {.title = cook_path_name(report->path),
                                  .width = 900,
                                  .height = 720,
                                  .hidden = CUBBY_PICTURE_PART_PORTALS | CUBBY_PICTURE_PART_WAYPOINTS};
    view_plan *plan = cook_view_draw_plan(cook, report->level, &options);
    cook_view_draw_findings(plan, report);
    return cook_view_encode_svg(cook_view_finish_plan(plan)).items;
}

// A level of a game is played later, with the others, so it keeps its blob.
static void keep_for_game(cook_context *cook, check_report *report)
{
    void *blob = cook_resize(cook, NULL, report->blob.size, 1);
    report->blob.data = report->blob.size > 0 ? memcpy(blob, report->blob.data, report->blob.size) : NULL;
    cook_keep(cook, blob);
    check_lines lines = {0};
    for (size_t i = 0; i < report->lines.count; i++) {
        check_line line = report->lines.items[i];
        line.file = cook_keep_text(cook, line.file);
        COOK_PUSH(cook, lines, line);
    }
    cook_keep(cook, lines.items);
    report->lines = lines;
    report->game = cook_keep_text(cook, report->game);
}

static void check_level(cook_context *cook, void *argument)
{
    const level_job *job = argument;
    const check_options options = {.source = job->request->cooked_from,
                                   .with_notes = job->request->notes,
                                   .leaves_games = true,
                                   .doubts_materials = true,
                                   .joins_game = job->level->joins_game};
    check_report report = cook_check_source(cook, job->source, &options);
    if (report.game != NULL) {
        keep_for_game(cook, &report);
    } else if (job->request->page && report.level != NULL &&
               (job->level->is_drawn_if_clean || report.findings.count > 0)) {
        report.picture = cook_keep_text(cook, cook_draw_report(cook, &report));
    }
    for (size_t i = 0; i < report.findings.count; i++) {
        check_finding *finding = &report.findings.items[i];
        finding->diagnostic = cook_keep_diagnostic(cook, finding->diagnostic);
        cook_keep(cook, finding->trail.items);
        cook_keep(cook, finding->repeats.items);
    }
    cook_keep(cook, report.findings.items);
    report.verdicts.count = 0;
    report.path = cook_keep_text(cook, report.path);
    report.summary = cook_keep_text(cook, report.summary);
    report.level = NULL;
    job->level->report = report;
}

// With several levels, the caller hears only how many are done.
static bool tell_progress(void *argument, const char *stage, float fraction)
{
    wave *work = argument;
    const cubby_cook_options *options = cook_options(work->batch->cook);
    const bool is_alone = work->count == 1;
    cook_system_lock();
    if (!work->is_cancelled && options->progress != NULL) {
        work->is_cancelled = !options->progress(options->progress_user, is_alone ? stage : "levels",
                                                is_alone ? fraction : (float)work->finished / (float)work->count);
    }
    const bool goes_on = !work->is_cancelled;
    cook_system_unlock();
    return goes_on;
}

static void check_or_reuse(wave *work, size_t index)
{
    cubby_cook_options options = *cook_options(work->batch->cook);
    options.progress = tell_progress;
    options.progress_user = work;
    checked_level *level = &work->levels[index];
    checked_level *earlier = work->earlier[index];
    if (earlier != NULL && earlier->is_drawn_if_clean == level->is_drawn_if_clean &&
        cook_inputs_hold(work->batch->cook, &options, earlier->job.inputs, earlier->job.input_count)) {
        *level = *earlier;
        earlier->job = (cubby_cook_result){0};
    } else {
        level->job = cook_run_nested(work->batch->cook, &options, check_level,
                                     &(level_job){work->batch->request, &work->sources[index], level});
    }
}

static void work_through(void *argument)
{
    wave *work = argument;
    for (bool is_first = true;; is_first = false) {
        cook_system_lock();
        work->finished += !is_first;
        const size_t index = work->is_cancelled ? work->count : work->started++;
        cook_system_unlock();
        if (index >= work->count) {
            return;
        }
        check_or_reuse(work, index);
    }
}

// Each earlier level is offered once, since reusing it takes it over.
static checked_level *find_earlier(check_batch *batch, const cubby_source *source, bool joins_game)
{
    const char *key = key_of(batch->cook, cook_source_name(source), joins_game);
    const uint32_t number = cook_find_interned(&batch->earlier_paths, key, strlen(key));
    if (source->blob.data != NULL || number == CUBBY_NONE || batch->earlier_places.items[number] == CUBBY_NONE) {
        return NULL;
    }
    const checked_levels *earlier = batch->request->previous->remembered;
    checked_level *level = &earlier->all.items[batch->earlier_places.items[number]];
    batch->earlier_places.items[number] = CUBBY_NONE;
    return level;
}

size_t cook_check_levels(check_batch *batch, const cubby_source *sources, size_t count, bool joins_game)
{
    cook_context *cook = batch->cook;
    const size_t first = batch->levels->all.count;
    wave work = {.batch = batch, .sources = sources, .earlier = COOK_NEW(cook, checked_level *, count), .count = count};
    for (size_t i = 0; i < count; i++) {
        COOK_PUSH(cook, batch->levels->all,
                  (checked_level){.joins_game = joins_game, .is_drawn_if_clean = batch->is_drawn_if_clean});
        cook_keep(cook, batch->levels->all.items);
        work.earlier[i] = find_earlier(batch, &sources[i], joins_game);
    }
    if (count > 0) {
        const uint32_t threads = batch->request->threads;
        work.levels = &batch->levels->all.items[first];
        cook_system_run_threads(threads == 0 ? 1 : (uint32_t)(threads < count ? threads : count), work_through, &work);
    }
    if (work.is_cancelled) {
        cook_abort(cook, CUBBY_COOK_CANCELLED);
    }
    for (size_t i = 0; i < count; i++) {
        cook_adopt_inputs(cook, work.levels[i].job.inputs, work.levels[i].job.input_count);
    }
    return first;
}

check_report cook_report_of_faults(cook_context *cook, const char *path, const char *summary,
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

check_report cook_batch_report(const check_batch *batch, size_t index, const char *path)
{
    const checked_level *level = &batch->levels->all.items[index];
    // Otherwise the job's diagnostics are only the settings' warnings, which the cook has reported as well.
    if (level->job.status != CUBBY_COOK_OK) {
        check_report report = cook_report_of_faults(batch->cook, path, "not checked", level->job.diagnostics,
                                                    level->job.diagnostic_count);
        report.status = level->job.status;
        return report;
    }
    check_report report = level->report;
    report.findings = (check_findings){0};
    for (size_t i = 0; i < level->report.findings.count; i++) {
        COOK_PUSH(batch->cook, report.findings, level->report.findings.items[i]);
    }
    return report;
}
