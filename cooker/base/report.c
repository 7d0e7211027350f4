// Records diagnostics, and holds the table of their codes.
#include "cooker/base/state.h"

#include <string.h>

// Past this many of one code, the rest are counted in one last diagnostic, so a broken file cannot flood the output.
enum {
    MOST_DIAGNOSTICS_OF_A_CODE = 200,
};

#define COOK_CODE(identifier, name, severity, explanation) {name, severity, explanation},
static const cook_code_info codes[] = {
#include "cooker/base/codes/all.def"
};
#undef COOK_CODE

const cook_code_info *cook_describe_code(cook_code code)
{
    return &codes[code];
}

cook_code cook_find_code(const char *name)
{
    size_t code = 0;
    while (code < COOK_CODE_COUNT && strcmp(codes[code].name, name) != 0) {
        code++;
    }
    return (cook_code)code;
}

static cubby_place keep_place(cook_context *cook, const cubby_place *place)
{
    cubby_place kept = *place;
    kept.file = cook_keep_text(cook, place->file);
    kept.layer = cook_keep_text(cook, place->layer);
    kept.item = cook_keep_text(cook, place->item);
    return kept;
}

// Takes `message`.
static void record(cook_context *cook, cook_code code, const cubby_place *given, const char *remedy, char *message)
{
    const cubby_place place = given != NULL ? *given : (cubby_place){0};
    const bool is_overflow = cook->diagnostics_of_code[code] >= MOST_DIAGNOSTICS_OF_A_CODE;
    const char *text = is_overflow ? "there are more of these than are listed; the first of the rest is here" : message;
    char *key = cook_format(cook, "%d\n%s\n%s", (int)code, place.file != NULL ? place.file : "", text);
    const uint32_t number = cook_intern(cook, &cook->diagnostic_keys, key, strlen(key));
    if (number < cook->diagnostics.count) {
        cook->diagnostics.items[number].count++;
    } else {
        const cubby_diagnostic diagnostic = {
            .code = codes[code].name,
            .message = cook_keep_text(cook, text),
            .remedy = cook_keep_text(cook, remedy != NULL ? remedy : ""),
            .place = keep_place(cook, &place),
            .severity = codes[code].severity,
            .count = 1,
        };
        COOK_PUSH(cook, cook->diagnostics, diagnostic);
        cook->diagnostics_of_code[code]++;
    }
    cook->has_errors |= codes[code].severity == CUBBY_SEVERITY_ERROR;
    cook_free(cook, key);
    cook_free(cook, message);
}

void cook_report(cook_context *cook, cook_code code, const cubby_place *place, const char *remedy, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = cook_format_list(cook, format, arguments);
    va_end(arguments);
    record(cook, code, place, remedy, message);
}

_Noreturn void cook_fail(cook_context *cook, cook_code code, const cubby_place *place, const char *remedy,
                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = cook_format_list(cook, format, arguments);
    va_end(arguments);
    record(cook, code, place, remedy, message);
    cook_abort(cook, CUBBY_COOK_BAD_CONTENT);
}

void cook_stop_on_errors(cook_context *cook)
{
    if (cook->has_errors) {
        cook_abort(cook, CUBBY_COOK_BAD_CONTENT);
    }
}
