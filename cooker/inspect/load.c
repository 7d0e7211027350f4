// Opens blobs, and holds the results of nested jobs.
#include "cooker/inspect/load.h"

#include "cooker/base/files.h"
#include "formats/blob.h"

#include <string.h>

static void release_result(void *result)
{
    cubby_cook_result_free(result);
}

const cubby_cook_result *cook_hold_result(cook_context *cook, cubby_cook_result result)
{
    cubby_cook_result *held = cook_try_resize(cook, NULL, sizeof *held);
    if (held == NULL) {
        cubby_cook_result_free(&result);
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    *held = result;
    cook_defer(cook, release_result, held);
    if (result.status == CUBBY_COOK_CANCELLED) {
        cook_abort(cook, result.status);
    }
    cook_adopt_inputs(cook, result.inputs, result.input_count);
    return held;
}

const char *cook_source_name(const cubby_source *source)
{
    return source->path != NULL ? source->path : "level";
}

cubby_bytes cook_find_blob(cook_context *cook, const cubby_source *source)
{
    cook_file file;
    if (source->blob.data != NULL || source->path == NULL || cook_try_read_bytes(cook, source->path, &file) != NULL) {
        return source->blob;
    }
    const bool has_magic = file.size >= BLOB_MAGIC_SIZE && memcmp(file.bytes, BLOB_MAGIC, BLOB_MAGIC_SIZE) == 0;
    if (has_magic || (cook_ends_with_ignoring_case(source->path, ".cubby") && !cook_is_lfs_pointer(&file))) {
        return (cubby_bytes){file.bytes, file.size};
    }
    cook_free(cook, file.bytes);
    return (cubby_bytes){0};
}

const cubby_level *cook_open_blob(cook_context *cook, cubby_bytes blob, const char *path, cubby_diagnostic *fault)
{
    cubby_level *level = COOK_NEW(cook, cubby_level, 1);
    cubby_status status = cubby_open_memory(level, blob.data, blob.size, NULL);
    const size_t unpack_size = status == CUBBY_OK ? cubby_unpack_size(level) : 0;
    if (unpack_size > 0) {
        status = cubby_unpack(level, cook_resize(cook, NULL, unpack_size, 1), unpack_size);
    }
    *fault = cook_new_diagnostic(CODE_DAMAGED_BLOB, (cubby_place){.file = path},
                                 "Cook it again, and copy it in binary mode.", cubby_status_text(status));
    return status == CUBBY_OK ? level : NULL;
}

static void probe_inputs(cook_context *cook, void *argument)
{
    const cubby_cook_result *earlier = argument;
    for (size_t i = 0; i < earlier->input_count; i++) {
        const cubby_cook_input *input = &earlier->inputs[i];
        cook_file file = {0};
        if (input->is_folder) {
            cook_list_folder(cook, input->path, input->pattern);
        } else if (input->hash == 0) {
            cook_file_exists(cook, input->path);
        } else if (cook_use_shared_file(cook, input->path) == NULL &&
                   cook_try_read_bytes(cook, input->path, &file) == NULL) {
            cook_free(cook, file.bytes);
        }
    }
}

cubby_cook_result cook_probe_inputs(const cook_context *outer, const cubby_cook_options *options,
                                    const cubby_cook_input *inputs, size_t count)
{
    return cook_run_nested(outer, options, probe_inputs, &(cubby_cook_result){.inputs = inputs, .input_count = count});
}

bool cook_inputs_hold(const cook_context *outer, const cubby_cook_options *options, const cubby_cook_input *inputs,
                      size_t count)
{
    cubby_cook_result now = cook_probe_inputs(outer, options, inputs, count);
    bool holds = now.status == CUBBY_COOK_OK && now.input_count == count;
    for (size_t i = 0; i < count && holds; i++) {
        holds = now.inputs[i].exists == inputs[i].exists && now.inputs[i].hash == inputs[i].hash;
    }
    cubby_cook_result_free(&now);
    return holds;
}
