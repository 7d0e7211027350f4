// Runs a job in a context, and ends it early on a fatal error or a cancel.
#include "cooker/base/state.h"
#include "cooker/base/system.h"

#include <string.h>

// Static, since there may be no memory left to make it in.
static const cubby_diagnostic out_of_memory = {
    .code = "out-of-memory",
    .message = "the cook ran out of memory",
    .remedy = "Give it more memory, or split the level.",
    .severity = CUBBY_SEVERITY_ERROR,
    .count = 1,
};

static cubby_cook_result out_of_memory_result(void)
{
    return (cubby_cook_result){
        .status = CUBBY_COOK_OUT_OF_MEMORY, .diagnostics = &out_of_memory, .diagnostic_count = 1};
}

static void free_context(cook_context *cook)
{
    const cubby_allocator allocator = cook->options.allocator;
    cook_free_ring(cook, &cook->scratch);
    cook_free_ring(cook, &cook->kept);
    cook_resize_raw(&allocator, cook, 0);
}

static cubby_cook_result finish(cook_context *cook)
{
    while (cook->deferred.count > 0) {
        const cook_deferred last = cook->deferred.items[--cook->deferred.count];
        last.release(last.resource);
    }
    if (cook->status == CUBBY_COOK_OUT_OF_MEMORY) {
        free_context(cook);
        return out_of_memory_result();
    }
    cubby_cook_result result = {
        .status = cook->status == CUBBY_COOK_OK && cook->has_errors ? CUBBY_COOK_BAD_CONTENT : cook->status,
        .diagnostics = cook->diagnostics.items,
        .diagnostic_count = cook->diagnostics.count,
        .inputs = cook->inputs.items,
        .input_count = cook->inputs.count,
        .owner = cook,
    };
    if (result.status == CUBBY_COOK_OK) {
        result.blob = cook->blob;
        result.blob_size = cook->blob_size;
        cook_keep(cook, cook->blob);
    }
    cook_keep(cook, cook->diagnostics.items);
    cook_keep(cook, cook->inputs.items);
    cook_free_ring(cook, &cook->scratch);
    return result;
}

typedef struct job_call {
    cook_context *cook;
    cook_job *job;
    void *argument;
} job_call;

static void run_until_exit(void *argument)
{
    const job_call *call = argument;
    if (setjmp(call->cook->exit) == 0) {
        call->job(call->cook, call->argument);
    }
}

cubby_cook_result cook_run(const cubby_cook_options *options, cook_job *job, void *argument)
{
    return cook_run_nested(NULL, options, job, argument);
}

cubby_cook_result cook_run_nested(const cook_context *outer, const cubby_cook_options *options, cook_job *job,
                                  void *argument)
{
    const cubby_cook_options given = options != NULL ? *options : (cubby_cook_options){0};
    cook_context *cook = cook_resize_raw(&given.allocator, NULL, sizeof *cook);
    if (cook == NULL) {
        return out_of_memory_result();
    }
    memset(cook, 0, sizeof *cook);
    cook->options = given;
    cook->outer = outer;
    cook->scratch = (cook_block){.ring = {&cook->scratch, &cook->scratch}};
    cook->kept = (cook_block){.ring = {&cook->kept, &cook->kept}};
    // cJSON, strtod and printf all follow the locale, and would otherwise want its decimal separator.
    if (!cook_system_run_in_c_locale(run_until_exit, &(job_call){cook, job, argument})) {
        cook->status = CUBBY_COOK_OUT_OF_MEMORY;
    }
    return finish(cook);
}

void cubby_cook_result_free(cubby_cook_result *result)
{
    if (result == NULL) {
        return;
    }
    if (result->owner != NULL) {
        free_context(result->owner);
    }
    *result = (cubby_cook_result){0};
}

const cubby_cook_options *cook_options(const cook_context *cook)
{
    return &cook->options;
}

void cook_set_blob(cook_context *cook, void *blob, size_t size)
{
    cook->blob = blob;
    cook->blob_size = size;
}

_Noreturn void cook_abort(cook_context *cook, cubby_cook_status status)
{
    cook->status = status;
    longjmp(cook->exit, 1);
}

void cook_progress(cook_context *cook, const char *stage, double fraction)
{
    const cubby_cook_options *options = &cook->options;
    if (options->progress != NULL && !options->progress(options->progress_user, stage, (float)fraction)) {
        cook_abort(cook, CUBBY_COOK_CANCELLED);
    }
}

void cook_defer(cook_context *cook, void (*release)(void *resource), void *resource)
{
    cook_deferred *items = cook_try_resize(cook, cook->deferred.items, (cook->deferred.count + 1) * sizeof *items);
    if (items == NULL) {
        release(resource);
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    items[cook->deferred.count++] = (cook_deferred){release, resource};
    cook->deferred.items = items;
}

void cook_release(cook_context *cook, void *resource)
{
    cook_deferred *items = cook->deferred.items;
    for (size_t index = cook->deferred.count; index-- > 0;) {
        if (items[index].resource == resource) {
            const cook_deferred found = items[index];
            cook->deferred.count--;
            memmove(&items[index], &items[index + 1], (cook->deferred.count - index) * sizeof *items);
            found.release(resource);
            return;
        }
    }
}
