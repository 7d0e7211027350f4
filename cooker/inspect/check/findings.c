// Makes findings, and decides what becomes of each: muted, changed in severity, folded or listed.
#include "cooker/inspect/check/checker.h"

#include <string.h>

enum {
    MOST_LISTED_OF_A_CODE = 50, // but for errors, which are all listed
    MOST_REPEATS_KEPT = 500,
};

static const char mute_property[] = "cubby_mute";

cubby_place cook_check_point_place(const checker *check, cubby_vec3 point)
{
    return (cubby_place){
        .file = check->path, .position = {point.x, point.y, point.z}, .position_size = (uint8_t)check->info.dimensions};
}

cubby_place cook_check_object_place(const checker *check, uint32_t object)
{
    cubby_object described;
    if (!cubby_get_object(check->level, object, &described)) {
        return (cubby_place){.file = check->path};
    }
    cubby_place place = cook_check_point_place(check, described.center);
    place.object_id = described.id;
    cubby_layer layer;
    if (cubby_get_layer(check->level, described.layer, &layer)) {
        place.layer = layer.name;
    }
    if (object < check->lines.count && check->lines.items[object].file != NULL) {
        place.file = check->lines.items[object].file;
        place.line = check->lines.items[object].line;
        place.column = check->lines.items[object].column;
    }
    return place;
}

const char *cook_check_point_text(const checker *check, cubby_vec3 point)
{
    return cook_point_text(check->cook, point, check->info.dimensions);
}

const char *cook_check_object_text(const checker *check, const char *noun, uint32_t object)
{
    cubby_object described;
    cubby_get_object(check->level, object, &described);
    return described.name[0] != '\0' ? cook_format(check->cook, "%s \"%s\"", noun, described.name)
                                     : cook_format(check->cook, "%s (object %u)", noun, (unsigned)described.id);
}

void cook_check_summarize(checker *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *clause = cook_format_list(check->cook, format, arguments);
    va_end(arguments);
    cook_append(check->cook, &check->summary, "%s%s", check->summary.count > 0 ? "; " : "", clause);
}

check_finding cook_check_new_finding(checker *check, cook_code code, cubby_place place, const char *remedy,
                                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(check->cook, format, arguments);
    va_end(arguments);
    return (check_finding){.diagnostic = cook_new_diagnostic(code, place, remedy, message)};
}

// The codes in an owner's `cubby_mute`, which commas or spaces separate.
static cook_names muted_codes(const checker *check, cubby_owner owner, uint32_t index)
{
    const cubby_properties properties = cubby_get_properties(check->level, owner, index);
    cook_names names = {0};
    for (const char *at = cubby_property_text(check->level, properties, mute_property, ""); *at != '\0';) {
        const size_t length = strcspn(at, ", \n");
        if (length > 0) {
            COOK_PUSH(check->cook, names, cook_copy_text(check->cook, at, length));
        }
        at += length + (at[length] != '\0');
    }
    return names;
}

static bool owner_mutes(const checker *check, cubby_owner owner, uint32_t index, cook_code code)
{
    const cook_names names = muted_codes(check, owner, index);
    for (size_t i = 0; i < names.count; i++) {
        if (cook_find_code(names.items[i]) == code) {
            return true;
        }
    }
    return false;
}

bool cook_check_object_mutes(const checker *check, uint32_t object, cook_code code)
{
    return object != CUBBY_NONE && owner_mutes(check, CUBBY_OWNER_OBJECT, object, code);
}

static void check_mutes_of(checker *check, cubby_owner owner, uint32_t index)
{
    const cook_names names = muted_codes(check, owner, index);
    for (size_t i = 0; i < names.count; i++) {
        if (cook_find_code(names.items[i]) == COOK_CODE_COUNT) {
            const cubby_place place = cook_check_object_place(check, owner == CUBBY_OWNER_OBJECT ? index : CUBBY_NONE);
            cook_check_add(
                check, cook_check_new_finding(check, CODE_UNKNOWN_MUTE, place, "`cubby explain` lists the codes.",
                                              "%s names \"%s\", which is not a code", mute_property, names.items[i]));
        }
    }
}

void cook_check_mutes(checker *check)
{
    check_mutes_of(check, CUBBY_OWNER_LEVEL, 0);
    for (uint32_t i = 0; i < cubby_object_count(check->level); i++) {
        check_mutes_of(check, CUBBY_OWNER_OBJECT, i);
    }
}

static bool is_muted_in_level(const checker *check, const cubby_diagnostic *diagnostic, cook_code code)
{
    if (owner_mutes(check, CUBBY_OWNER_LEVEL, 0, code)) {
        return true;
    }
    // One that the cooker folded stands for others too, whose places are lost.
    const cubby_place *place = &diagnostic->place;
    if (diagnostic->count > 1) {
        return false;
    }
    return (place->object_id != 0 &&
            cook_check_object_mutes(check, cubby_find_object_by_id(check->level, place->object_id), code)) ||
           (place->has_cub && owner_mutes(check, CUBBY_OWNER_CUB, place->cub, code));
}

// Returns false if it is muted. An error that stopped the cook stays one, since there is no level to vouch for.
static bool apply_settings(const checker *check, cubby_diagnostic *diagnostic, cook_code code)
{
    if (check->level == NULL && diagnostic->severity == CUBBY_SEVERITY_ERROR) {
        return true;
    }
    bool is_muted = false;
    for (size_t i = 0; i < check->settings->checks.severities.count; i++) {
        const settings_severity *setting = &check->settings->checks.severities.items[i];
        if (setting->code == code) {
            is_muted = setting->muted;
            diagnostic->severity = setting->severity;
        }
    }
    return !is_muted && (check->level == NULL || !is_muted_in_level(check, diagnostic, code));
}

static void fold(checker *check, check_finding *first, const cubby_diagnostic *repeat)
{
    first->diagnostic.count += repeat->count;
    if (repeat->place.position_size > 0 && first->repeats.count < MOST_REPEATS_KEPT) {
        COOK_PUSH(check->cook, first->repeats, check_position(&repeat->place));
    }
}

void cook_check_add(checker *check, check_finding finding)
{
    cubby_diagnostic *diagnostic = &finding.diagnostic;
    const cook_code code = cook_find_code(diagnostic->code);
    if (!apply_settings(check, diagnostic, code)) {
        check->report.muted += diagnostic->count;
        return;
    }
    if (diagnostic->place.file == NULL) {
        diagnostic->place.file = check->path;
    }
    const bool is_error = diagnostic->severity == CUBBY_SEVERITY_ERROR;
    if (!is_error && check->listed[code] >= MOST_LISTED_OF_A_CODE) {
        diagnostic->message = "there are more of these than are listed; the first of the rest is here";
    }
    // Errors are never folded, so that each keeps its place.
    const char *place = cook_describe_place(check->cook, &diagnostic->place);
    const char *key = cook_format(check->cook, "%s\n%d\n%s\n%s\n%s", diagnostic->code, (int)diagnostic->severity,
                                  diagnostic->place.file, diagnostic->message, is_error ? place : "");
    const uint32_t number = cook_intern(check->cook, &check->folds, key, strlen(key));
    if (number < check->report.findings.count) {
        fold(check, &check->report.findings.items[number], diagnostic);
        return;
    }
    check->listed[code]++;
    COOK_PUSH(check->cook, check->report.findings, finding);
}

uint64_t cook_check_count_findings(const check_report *report, cubby_severity severity)
{
    uint64_t count = 0;
    for (size_t i = 0; i < report->findings.count; i++) {
        const cubby_diagnostic *diagnostic = &report->findings.items[i].diagnostic;
        // The pockets of a level are one matter, however many there are.
        const uint32_t repeats = cook_find_code(diagnostic->code) == CODE_POCKET ? 1 : diagnostic->count;
        count += diagnostic->severity == severity ? repeats : 0;
    }
    return count;
}
