// What the importers and the tools ask of settings that have been read.
#include "cooker/source/settings/settings.h"

#include "cooker/base/files.h"
#include "cooker/base/text.h"

#include <string.h>

void cook_apply_settings(cook_context *cook, const cook_settings *settings, source_level *level)
{
    const cubby_place place = {.file = settings->path};
    for (size_t i = 0; i < settings->materials.count; i++) {
        const source_material *declared = &settings->materials.items[i];
        const uint32_t index = cook_use_material(cook, level, declared->name, declared->solid, &place);
        level->materials.items[index] = *declared;
    }
    level->plane.weld = settings->weld;
    level->plane.closed_border = settings->closed_border;
    level->volume.weld = settings->cub_weld;
    level->carving.is_on = settings->carve;
}

bool cook_ranges_hold(const settings_id_ranges *ranges, uint32_t id)
{
    for (size_t i = 0; i < ranges->count; i++) {
        if (id >= ranges->items[i].first && id <= ranges->items[i].last) {
            return true;
        }
    }
    return ranges->count == 0;
}

bool cook_rule_accepts_tile(const settings_rule *rule, uint32_t id)
{
    return cook_ranges_hold(&rule->tiles, id);
}

// Old maps keep every value as text, so "true", true and 1 must all be one value.
static bool text_as_number(const char *text, double *number)
{
    if (cook_equal_ignoring_case(text, "true") || cook_equal_ignoring_case(text, "false")) {
        *number = cook_equal_ignoring_case(text, "true") ? 1 : 0;
        return true;
    }
    const char *end = cook_parse_number(text, number);
    return end != NULL && *end == '\0';
}

static bool property_as_number(const source_property *property, double *number)
{
    if (property->type == SOURCE_STRING) {
        return property->text != NULL && text_as_number(property->text, number);
    }
    *number = property->number;
    return property->type == SOURCE_INT || property->type == SOURCE_FLOAT || property->type == SOURCE_BOOL;
}

static bool color_matches(cook_context *cook, const char *pattern, uint32_t color)
{
    char *full = cook_format(cook, "#%08x", (unsigned)color);
    char *opaque = cook_format(cook, "#%06x", (unsigned)(color & 0xFFFFFFU));
    const bool matches = cook_matches_pattern(pattern, full, true) || cook_matches_pattern(pattern, opaque, true);
    cook_free(cook, full);
    cook_free(cook, opaque);
    return matches;
}

bool cook_rule_accepts_property(cook_context *cook, const settings_rule *rule, const source_property *property)
{
    if (property->name == NULL || !cook_matches_pattern(rule->property, property->name, true)) {
        return false;
    }
    double number = 0;
    const bool is_number = property_as_number(property, &number);
    if (rule->value == NULL) {
        return !is_number || number != 0;
    }
    double wanted = 0;
    if (is_number && text_as_number(rule->value, &wanted)) {
        return number == wanted;
    }
    if (property->type == SOURCE_COLOR) {
        return color_matches(cook, rule->value, (uint32_t)property->number);
    }
    return cook_matches_pattern(rule->value, property->text != NULL ? property->text : "", true);
}

// Tries a pattern on each folder above the file, and on the file. `path` is cut short and mended along the way.
static bool path_matches(const char *pattern, char *path, bool is_anchored)
{
    const char *name = path;
    for (char *end = path;; end++) {
        const char separator = *end;
        if (separator != '/' && separator != '\0') {
            continue;
        }
        *end = '\0';
        const bool matches = cook_matches_pattern(pattern, is_anchored ? path : name, true);
        *end = separator;
        if (matches || separator == '\0') {
            return matches;
        }
        name = end + 1;
    }
}

bool cook_settings_list_holds(cook_context *cook, const cook_settings *settings, const cook_names *patterns,
                              const char *path)
{
    if (patterns->count == 0) {
        return false;
    }
    char *relative = cook_path_relative(cook, settings->folder, path);
    bool holds = false;
    for (size_t i = 0; i < patterns->count && !holds; i++) {
        const char *pattern = patterns->items[i];
        const bool is_anchored = strchr(pattern, '/') != NULL;
        // "./art/", "/art" and "**/art" all come from other tools' habits.
        pattern += strncmp(pattern, "./", 2) == 0 ? 2 : pattern[0] == '/';
        const size_t length = strlen(pattern);
        char *plain = cook_copy_text(cook, pattern, length - (length > 0 && pattern[length - 1] == '/'));
        holds = path_matches(plain, relative, is_anchored) ||
                (strncmp(plain, "**/", 3) == 0 && path_matches(plain + 3, relative, true));
        cook_free(cook, plain);
    }
    cook_free(cook, relative);
    return holds;
}
