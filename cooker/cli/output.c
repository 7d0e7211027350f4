// Prints diagnostics, writes files, and ends a command.
#include "cooker/cli/output.h"

#include "cooker/base/files.h"
#include "cooker/cli/progress.h"

#include <string.h>

cook_text cli_diagnostics_text(cook_context *cook, const cubby_cook_result *result, cubby_severity least)
{
    cook_text text = {0};
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        if (result->diagnostics[i].severity >= least) {
            cook_append_diagnostic(cook, &text, &result->diagnostics[i]);
        }
    }
    return text;
}

void cli_print_diagnostics(cook_context *cook, const cubby_cook_result *result, cubby_severity least)
{
    const cook_text text = cli_diagnostics_text(cook, result, least);
    cli_clear_progress(cook);
    if (text.count > 0) {
        fputs(text.items, stderr);
    }
    cook_free(cook, text.items);
}

void cli_say(cook_context *cook, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = cook_format_list(cook, format, arguments);
    va_end(arguments);
    cli_clear_progress(cook);
    fprintf(stderr, "%s\n", cook_escape_terminal(cook, line));
}

cli_status cli_status_of(cubby_cook_status status)
{
    if (status == CUBBY_COOK_OK) {
        return CLI_FINE;
    }
    return status == CUBBY_COOK_BAD_FILE ? CLI_BAD_FILE : CLI_BAD_CONTENT;
}

void cli_exit(cli_call *call, cli_status status)
{
    call->status = status;
    cook_abort(call->cook, status == CLI_FINE ? CUBBY_COOK_OK : CUBBY_COOK_BAD_CONTENT);
}

void cli_refuse_to_replace(cli_call *call, const char *input, const char *path)
{
    const char *target = path != NULL ? cook_system_real_path(call->cook, path) : NULL;
    const char *real = target != NULL ? cook_system_real_path(call->cook, input) : NULL;
    if (real != NULL && strcmp(real, target) == 0) {
        cli_fail(call, CLI_BAD_USAGE, "%s is an input of this command, and would be overwritten.", path);
    }
}

void cli_write(cli_call *call, const char *path, const void *bytes, size_t size)
{
    cli_clear_progress(call->cook);
    if (path == NULL || strcmp(path, "-") == 0) {
        // A failure leaves the stream's error flag set, which the program checks as it ends.
        fwrite(size > 0 ? bytes : "", 1, size, stdout);
        return;
    }
    for (size_t i = 0; i < call->operands.count; i++) {
        if (cook_system_entry_kind(call->operands.items[i]) != COOK_ENTRY_FOLDER) {
            cli_refuse_to_replace(call, call->operands.items[i], path);
        }
    }
    const char *failure = cook_system_write(call->cook, path, bytes, size);
    if (failure != NULL) {
        cli_fail(call, CLI_BAD_FILE, "cannot write %s: %s", path, failure);
    }
}

const cubby_inspection *cli_hold_inspection(cli_call *call, cubby_inspection result)
{
    if (call->previous != NULL) {
        cubby_inspection_free(call->previous);
        *call->previous = result;
        cook_adopt_inputs(call->cook, result.inputs, result.input_count);
    } else {
        cook_hold_result(call->cook, (cubby_cook_result){.owner = result.owner});
    }
    if (result.status == CUBBY_COOK_BAD_REQUEST) {
        const cubby_diagnostic *refusal = &result.diagnostics[result.diagnostic_count - 1];
        cli_fail(call, CLI_BAD_USAGE, "%s. %s", refusal->message, refusal->remedy);
    }
    return memcpy(COOK_NEW(call->cook, cubby_inspection, 1), &result, sizeof result);
}

const cubby_inspection *cli_expect_success(cli_call *call, cubby_inspection result)
{
    const cubby_inspection *held = cli_hold_inspection(call, result);
    const cubby_cook_result listed = {.diagnostics = held->diagnostics, .diagnostic_count = held->diagnostic_count};
    cli_print_diagnostics(call->cook, &listed, CUBBY_SEVERITY_NOTE);
    if (held->status != CUBBY_COOK_OK) {
        cli_exit(call, cli_status_of(held->status));
    }
    return held;
}
