// Cooks many levels into a folder, in parallel, and skips those that are up to date.
#include "cooker/cli/cook_tree.h"

#include "cooker/base/files.h"
#include "cooker/base/report.h"
#include "cooker/base/system.h"
#include "cooker/cli/build_files.h"
#include "cooker/cli/levels.h"
#include "cooker/cli/stamps.h"
#include "cooker/library/build.h"

#include <string.h>

enum {
    PROGRESS_NAME_WIDTH = 60,
};

static const char stamps_name[] = ".cubby-stamps";
static const char clear_line[] = "\r\033[K";

typedef enum task_outcome {
    TASK_FAILED,
    TASK_COOKED,
    TASK_UP_TO_DATE,
    TASK_OUTCOME_COUNT,
} task_outcome;

typedef struct tree tree;

typedef struct task {
    const tree *tree;
    found_level level;
    const char *output;
    const char *clashing_source; // another source with the same output, or NULL
    uint32_t stamp;              // its place among the tree's
    task_outcome outcome;
    cli_status status;
    cubby_cook_result record; // its blob is the new stamp
} task;

struct tree {
    const cook_context *cook;
    cubby_cook_options options;
    bool embed;
    bool force;
    bool shows_progress;
    cubby_severity least_severity;
    const char *stamps_path;
    cli_stamps stamps;
    task *tasks;
    size_t task_count;
    size_t started; // under the lock
};

static const char *symbol_of(cook_context *cook, const task *job)
{
    return cli_c_identifier(cook, cook_format(cook, "%s_cubby", job->level.name));
}

static const char *recipe_of(cook_context *cook, const task *job)
{
    const cubby_cook_options *options = &job->tree->options;
    return cook_format(cook, "%s\n%s\n%s\n%d %d", CUBBY_VERSION, job->level.source.path,
                       options->settings_path != NULL ? options->settings_path : "", (int)options->compression,
                       options->no_path_tables ? 1 : 2 * options->all_path_tables);
}

static void print_in_turn(const tree *state, const cook_text *text)
{
    if (text->count > 0) {
        cook_system_lock();
        fprintf(stderr, "%s%s", state->shows_progress ? clear_line : "", text->items);
        cook_system_unlock();
    }
}

static void hand_over_stamp(cook_context *cook, const task *job, const cubby_cook_result *result, uint64_t output_hash)
{
    cli_stamp stamp = {.name = job->tree->stamps.items[job->stamp].name};
    stamp.digest = cli_stamp_digest(recipe_of(cook, job), result->inputs, result->input_count, output_hash);
    for (size_t i = 0; i < result->input_count; i++) {
        COOK_PUSH(cook, stamp.inputs, result->inputs[i]);
    }
    cook_text record = {0};
    cli_append_stamp(cook, &record, &stamp);
    // If this fails, so will the writing of all the stamps at the end, which is reported.
    cook_system_lock();
    cook_system_append(job->tree->stamps_path, record.items, record.count);
    cook_system_unlock();
    cook_set_blob(cook, record.items, record.count);
}

static void write_output(cook_context *cook, task *job, const cubby_cook_result *result, cook_text *messages)
{
    const void *bytes = result->blob;
    size_t size = result->blob_size;
    if (job->tree->embed) {
        const cook_text text = cli_embed_blob(cook, symbol_of(cook, job), bytes, size);
        bytes = text.items;
        size = text.count;
    }
    const char *failure = cook_system_make_folders(cook, cook_path_folder(cook, job->output));
    failure = failure != NULL ? failure : cook_system_write(cook, job->output, bytes, size);
    if (failure != NULL) {
        cook_append(cook, messages, "cubby cook: cannot write %s: %s\n", cook_escape_terminal(cook, job->output),
                    failure);
        job->status = CLI_BAD_FILE;
        return;
    }
    hand_over_stamp(cook, job, result, cook_hash(bytes, size, 0));
    job->outcome = TASK_COOKED;
}

static void print_progress(cook_context *cook, const task *job)
{
    cook_text line = {0};
    cook_append(cook, &line, "[%zu/%zu] %.*s", (size_t)(job - job->tree->tasks) + 1, job->tree->task_count,
                PROGRESS_NAME_WIDTH, cook_escape_terminal(cook, job->level.name));
    print_in_turn(job->tree, &line);
}

static void run_task(cook_context *cook, void *argument)
{
    task *job = argument;
    const tree *state = job->tree;
    if (state->shows_progress) {
        print_progress(cook, job);
    }
    if (job->clashing_source != NULL) {
        cook_fail(cook, CODE_OUTPUT_COLLISION, &(cubby_place){.file = job->level.source.path},
                  "Rename one of them, or list one under `exclude` in cubby.json.",
                  "this and %s would both be cooked to %s", job->clashing_source,
                  state->embed ? symbol_of(cook, job) : job->output);
    }
    if (!state->force && cli_stamp_holds(cook, &state->stamps.items[job->stamp], recipe_of(cook, job), job->output)) {
        job->outcome = TASK_UP_TO_DATE;
        return;
    }
    const cubby_cook_result *result =
        cook_hold_result(cook, cook_file_within(cook, job->level.source.path, &state->options));
    job->status = cli_status_of(result->status);
    cook_text messages = cli_diagnostics_text(cook, result, state->least_severity);
    if (result->status == CUBBY_COOK_OK) {
        write_output(cook, job, result, &messages);
    }
    print_in_turn(state, &messages);
}

static void work(void *argument)
{
    tree *state = argument;
    for (;;) {
        cook_system_lock();
        const size_t index = state->started++;
        cook_system_unlock();
        if (index >= state->task_count) {
            return;
        }
        state->tasks[index].record = cook_run_nested(state->cook, NULL, run_task, &state->tasks[index]);
    }
}

// Names that differ only in case are one file on Windows and macOS.
static uint32_t intern_folded(cook_context *cook, cook_interner *names, const char *name)
{
    char *folded = cook_format(cook, "%s", name);
    for (char *at = folded; *at != '\0'; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
    }
    return cook_intern(cook, names, folded, strlen(folded));
}

// Gives each task a stamp, which is the last cook's if there is one. Stamps of other outputs stay as they are.
static void plan_tasks(cook_context *cook, tree *state, const found_levels *levels, const char *folder)
{
    cook_interner names = {0};
    const cli_stamps old = state->stamps;
    state->stamps = (cli_stamps){0};
    for (size_t i = old.count; i-- > 0;) {
        if (intern_folded(cook, &names, old.items[i].name) == state->stamps.count) {
            COOK_PUSH(cook, state->stamps, old.items[i]);
        }
    }
    cook_interner claimed = {0};
    cook_table claims = {0};
    state->tasks = COOK_NEW(cook, task, levels->found.count);
    for (; state->task_count < levels->found.count; state->task_count++) {
        task *job = &state->tasks[state->task_count];
        *job = (task){.tree = state, .level = levels->found.items[state->task_count]};
        const char *name = cook_format(cook, "%s%s", job->level.name, state->embed ? ".c" : ".cubby");
        job->output = cook_path_join(cook, folder, name);
        job->stamp = intern_folded(cook, &names, name);
        if (job->stamp == state->stamps.count) {
            COOK_PUSH(cook, state->stamps, (cli_stamp){.name = name});
        }
        // Different files may still hold arrays of one name.
        const uint32_t claim = intern_folded(cook, &claimed, state->embed ? symbol_of(cook, job) : name);
        const uint32_t earlier = cook_table_get(&claims, claim);
        if (earlier != CUBBY_NONE) {
            job->clashing_source = state->tasks[earlier].level.source.path;
            state->tasks[earlier].clashing_source = job->level.source.path;
        }
        cook_table_set(cook, &claims, claim, (uint32_t)state->task_count);
    }
}

static void gather_task(cli_call *call, tree *state, task *job, cook_text *dependencies)
{
    cook_context *cook = call->cook;
    const cubby_cook_result *record = cook_hold_result(cook, job->record);
    cli_print_diagnostics(cook, record, CUBBY_SEVERITY_NOTE);
    cli_stamp *stamp = &state->stamps.items[job->stamp];
    if (record->status != CUBBY_COOK_OK) {
        job->status = cli_status_of(record->status);
        job->outcome = TASK_FAILED;
    } else if (job->outcome == TASK_COOKED) {
        const char *bytes = record->blob;
        *stamp = cli_take_stamp(cook, &bytes, bytes + record->blob_size);
    }
    if (job->outcome != TASK_FAILED && cli_has(call, "depfile")) {
        cli_append_dependencies(call, dependencies, job->output, stamp->inputs.items, stamp->inputs.count);
    }
}

static cli_status finish(cli_call *call, tree *state, cli_status status)
{
    const char *stamps_path = state->stamps_path;
    size_t counts[TASK_OUTCOME_COUNT] = {0};
    cook_text dependencies = {0};
    for (size_t i = 0; i < state->task_count; i++) {
        task *job = &state->tasks[i];
        gather_task(call, state, job, &dependencies);
        counts[job->outcome]++;
        status = job->status > status ? job->status : status;
    }
    const char *failure = counts[TASK_COOKED] > 0 ? cli_write_stamps(call->cook, stamps_path, &state->stamps) : NULL;
    if (failure != NULL) {
        cli_fail(call, CLI_BAD_FILE, "cannot write %s: %s", stamps_path, failure);
    }
    if (cli_has(call, "depfile")) {
        cli_write(call, cli_text(call, "depfile", NULL), dependencies.items, dependencies.count);
    }
    if (!cli_has(call, "quiet") || status != CLI_FINE) {
        cli_say(call->cook, "%zu level%s: %zu cooked, %zu up to date, %zu failed", state->task_count,
                cook_plural(state->task_count), counts[TASK_COOKED], counts[TASK_UP_TO_DATE], counts[TASK_FAILED]);
    }
    return status;
}

cli_status cli_cook_tree(cli_call *call)
{
    cook_context *cook = call->cook;
    const uint32_t jobs = cli_job_count(call);
    const found_levels levels = cook_find_levels(cook, cli_sources(call), call->operands.count);
    const cubby_cook_result problems = {.diagnostics = levels.problems.items,
                                        .diagnostic_count = levels.problems.count};
    cli_print_diagnostics(cook, &problems, CUBBY_SEVERITY_NOTE);
    const char *folder = cli_text(call, "output", NULL);
    const char *failure = levels.found.count > 0 ? cook_system_make_folders(cook, folder) : NULL;
    if (failure != NULL) {
        cli_fail(call, CLI_BAD_FILE, "cannot make the folder %s: %s", folder, failure);
    }
    const char *stamps_path = cook_path_join(cook, folder, stamps_name);
    tree state = {
        .cook = cook,
        .options = cli_cook_options(call),
        .embed = cli_has(call, "embed"),
        .force = cli_has(call, "force"),
        .shows_progress = !cli_has(call, "quiet") && cook_system_is_terminal(stderr),
        .least_severity = cli_has(call, "verbose") ? CUBBY_SEVERITY_NOTE : CUBBY_SEVERITY_WARNING,
        .stamps_path = stamps_path,
        .stamps = cli_read_stamps(cook, stamps_path),
    };
    plan_tasks(cook, &state, &levels, folder);
    cook_system_run_threads(jobs < state.task_count ? jobs : (uint32_t)state.task_count, work, &state);
    if (state.shows_progress) {
        fputs(clear_line, stderr);
    }
    return finish(call, &state, cli_status_of(levels.status));
}
