#include "cooker/cli/output.h"

#include "cooker/base/system.h"

#include <inttypes.h>
#include <string.h>

const char *cli_severity_name(cubby_severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

const char *cli_first_sentence(cook_context *cook, const char *text)
{
    const char *end = strstr(text, ". ");
    return end != NULL ? cook_copy_text(cook, text, (size_t)(end - text) + 1) : text;
}

// The middle of a symmetrical shape may come out as 1e-16, or as -0.
static double without_dust(double coordinate)
{
    return coordinate > -1e-9 && coordinate < 1e-9 ? 0 : coordinate;
}

const char *cli_point_text(cook_context *cook, cubby_vec3 point, uint32_t dimensions)
{
    const char *flat = cook_format(cook, "%.7g,%.7g", without_dust(point.x), without_dust(point.y));
    return dimensions == 3 ? cook_format(cook, "%s,%.7g", flat, without_dust(point.z)) : flat;
}

const char *cli_describe_place(cook_context *cook, const cubby_place *place)
{
    cook_text text = {0};
    if (place->layer != NULL) {
        cook_append(cook, &text, ", layer \"%s\"", place->layer);
    }
    if (place->has_tile) {
        cook_append(cook, &text, ", tile %" PRId32 ",%" PRId32, place->tile_x, place->tile_y);
    }
    if (place->object_id != 0) {
        cook_append(cook, &text, ", object %" PRIu32, place->object_id);
    }
    if (place->has_cub) {
        cook_append(cook, &text, ", cub %" PRIu32, place->cub);
    }
    if (place->item != NULL && place->item[0] != '\0') {
        cook_append(cook, &text, ", %s", place->item);
    }
    for (uint32_t axis = 0; axis < place->position_size; axis++) {
        cook_append(cook, &text, "%s%.7g", axis == 0 ? ", at " : ",", without_dust(place->position[axis]));
    }
    return text.count == 0 ? "" : text.items + strlen(", ");
}

void cli_append_diagnostic(cook_context *cook, cook_text *text, const cubby_diagnostic *diagnostic)
{
    const cubby_place *place = &diagnostic->place;
    cook_append(cook, text, "%s:", place->file != NULL ? cook_escape_terminal(cook, place->file) : "cubby");
    if (place->line != 0) {
        cook_append(cook, text, "%" PRIu32 ":", place->line);
    }
    if (place->line != 0 && place->column != 0) {
        cook_append(cook, text, "%" PRIu32 ":", place->column);
    }
    const char *where = cook_escape_terminal(cook, cli_describe_place(cook, place));
    cook_append(cook, text, " %s: %s%s%s", cli_severity_name(diagnostic->severity), where, where[0] != '\0' ? ": " : "",
                cook_escape_terminal(cook, diagnostic->message));
    if (diagnostic->count > 1) {
        cook_append(cook, text, " (and %" PRIu32 " more like it)", diagnostic->count - 1);
    }
    cook_append(cook, text, " [%s]\n", diagnostic->code);
    if (diagnostic->remedy != NULL && diagnostic->remedy[0] != '\0') {
        cook_append(cook, text, "    %s\n", cook_escape_terminal(cook, diagnostic->remedy));
    }
}

cook_text cli_diagnostics_text(cook_context *cook, const cubby_cook_result *result, cubby_severity least)
{
    cook_text text = {0};
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        if (result->diagnostics[i].severity >= least) {
            cli_append_diagnostic(cook, &text, &result->diagnostics[i]);
        }
    }
    return text;
}

void cli_print_diagnostics(cook_context *cook, const cubby_cook_result *result, cubby_severity least)
{
    const cook_text text = cli_diagnostics_text(cook, result, least);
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
    cook_abort(call->cook, status == CLI_FINE ? CUBBY_COOK_OK : CUBBY_COOK_CANCELLED);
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
