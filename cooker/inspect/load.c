#include "cooker/inspect/load.h"

#include "cooker/base/limits.h"
#include "cooker/base/system.h"
#include "cooker/cli/output.h"
#include "formats/blob.h"

#include <string.h>

cubby_cook_options cli_cook_options(const cli_call *call)
{
    return (cubby_cook_options){
        .compression = (cubby_compression)cli_choice(call, "compress"),
        .no_path_tables = cli_has(call, "no-path-tables"),
        .settings_path = cli_text(call, "settings", NULL),
    };
}

static void release_result(void *result)
{
    cubby_cook_result_free(result);
}

const cubby_cook_result *cli_keep_result(cook_context *cook, cubby_cook_result result)
{
    cubby_cook_result *kept = cook_try_resize(cook, NULL, sizeof *kept);
    if (kept == NULL) {
        cubby_cook_result_free(&result);
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    *kept = result;
    cook_defer(cook, release_result, kept);
    return kept;
}

cubby_status cli_open_blob(cook_context *cook, cubby_level *level, const void *bytes, size_t size)
{
    const cubby_status status = cubby_open_memory(level, bytes, size, NULL);
    const size_t unpack_size = status == CUBBY_OK ? cubby_unpack_size(level) : 0;
    if (unpack_size == 0) {
        return status;
    }
    return cubby_unpack(level, cook_resize(cook, NULL, unpack_size, 1), unpack_size);
}

const char *cli_read_blob(cook_context *cook, const char *path, size_t *size)
{
    char *bytes = NULL;
    if (cook_system_read(cook, path, COOK_MOST_FILE_BYTES, &bytes, size) != NULL) {
        return NULL;
    }
    const bool has_magic = *size >= BLOB_MAGIC_SIZE && memcmp(bytes, BLOB_MAGIC, BLOB_MAGIC_SIZE) == 0;
    if (has_magic || cook_ends_with_ignoring_case(path, ".cubby")) {
        return bytes;
    }
    cook_free(cook, bytes);
    return NULL;
}

static const cubby_level *load(cli_call *call, const char *path, const cubby_cook_options *options)
{
    size_t size = 0;
    const void *bytes = cli_read_blob(call->cook, path, &size);
    if (bytes == NULL) {
        const cubby_cook_result *result = cli_keep_result(call->cook, cubby_cook_file(path, options));
        cli_print_diagnostics(call->cook, result, CUBBY_SEVERITY_WARNING);
        if (result->status != CUBBY_COOK_OK) {
            cli_exit(call, cli_status_of(result->status));
        }
        bytes = result->blob;
        size = result->blob_size;
    }
    cubby_level *level = COOK_NEW(call->cook, cubby_level, 1);
    const cubby_status status = cli_open_blob(call->cook, level, bytes, size);
    if (status != CUBBY_OK) {
        cli_fail(call, CLI_BAD_CONTENT, "%s: %s", path, cubby_status_text(status));
    }
    return level;
}

const cubby_level *cli_load_level(cli_call *call, const char *path)
{
    const cubby_cook_options options = cli_cook_options(call);
    return load(call, path, &options);
}

const cubby_level *cli_load_geometry(cli_call *call, const char *path)
{
    cubby_cook_options options = cli_cook_options(call);
    options.no_path_tables = true;
    return load(call, path, &options);
}
