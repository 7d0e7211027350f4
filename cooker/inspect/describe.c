// Diagnostics, places and points, as values and in words.
#include "cooker/inspect/describe.h"

#include <inttypes.h>
#include <string.h>

cubby_diagnostic cook_new_diagnostic(cook_code code, cubby_place place, const char *remedy, const char *message)
{
    const cook_code_info *info = cook_describe_code(code);
    return (cubby_diagnostic){info->name, message, remedy, place, info->severity, 1, {0}};
}

cubby_diagnostic cook_keep_diagnostic(cook_context *cook, cubby_diagnostic diagnostic)
{
    diagnostic.message = cook_keep_text(cook, diagnostic.message);
    diagnostic.remedy = cook_keep_text(cook, diagnostic.remedy);
    diagnostic.place.file = cook_keep_text(cook, diagnostic.place.file);
    diagnostic.place.layer = cook_keep_text(cook, diagnostic.place.layer);
    diagnostic.place.item = cook_keep_text(cook, diagnostic.place.item);
    return diagnostic;
}

const char *cook_severity_name(cubby_severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *cook_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

const char *cook_first_sentence(cook_context *cook, const char *text)
{
    const char *end = strstr(text, ". ");
    return end != NULL ? cook_copy_text(cook, text, (size_t)(end - text) + 1) : text;
}

// The middle of a symmetrical shape may come out as 1e-16, or as -0.
static double zero_if_tiny(double coordinate)
{
    return coordinate > -1e-9 && coordinate < 1e-9 ? 0 : coordinate;
}

const char *cook_point_text(cook_context *cook, cubby_vec3 point, uint32_t dimensions)
{
    const char *flat = cook_format(cook, "%.7g,%.7g", zero_if_tiny(point.x), zero_if_tiny(point.y));
    return dimensions == 3 ? cook_format(cook, "%s,%.7g", flat, zero_if_tiny(point.z)) : flat;
}

const char *cook_describe_place(cook_context *cook, const cubby_place *place)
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
        cook_append(cook, &text, "%s%.7g", axis == 0 ? ", at " : ",", zero_if_tiny(place->position[axis]));
    }
    return text.count == 0 ? "" : text.items + strlen(", ");
}

void cook_append_diagnostic(cook_context *cook, cook_text *text, const cubby_diagnostic *diagnostic)
{
    const cubby_place *place = &diagnostic->place;
    cook_append(cook, text, "%s:", place->file != NULL ? cook_escape_terminal(cook, place->file) : "cubby");
    if (place->line != 0) {
        cook_append(cook, text, "%" PRIu32 ":", place->line);
    }
    if (place->line != 0 && place->column != 0) {
        cook_append(cook, text, "%" PRIu32 ":", place->column);
    }
    const char *where = cook_escape_terminal(cook, cook_describe_place(cook, place));
    cook_append(cook, text, " %s: %s%s%s", cook_severity_name(diagnostic->severity), where,
                where[0] != '\0' ? ": " : "", cook_escape_terminal(cook, diagnostic->message));
    if (diagnostic->count > 1) {
        cook_append(cook, text, " (and %" PRIu32 " more like it)", diagnostic->count - 1);
    }
    cook_append(cook, text, " [%s]\n", diagnostic->code);
    if (diagnostic->remedy != NULL && diagnostic->remedy[0] != '\0') {
        cook_append(cook, text, "    %s\n", cook_escape_terminal(cook, diagnostic->remedy));
    }
}
