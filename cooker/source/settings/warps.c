// Reads the "warps" of the settings: the rules by which a game's own objects lead to other levels.
#include "cooker/source/settings/reader.h"

#include "cooker/base/text.h"
#include "cooker/text/regex.h"

#include <string.h>

// The first are in the order of settings_warp_part.
static const char *const keys[] = {"level", "object", "column", "row",  "x",        "y",       "z",
                                   "map",   "layer",  "class",  "name", "property", "pattern", "comment"};

// Without a template, a part is the pattern's group of the same name.
static const char *read_template(cook_context *cook, cook_json value, const cook_regex *pattern, const char *key)
{
    const char *text = cook_read_name(value);
    bool is_open = false;
    for (const char *brace = text != NULL ? strpbrk(text, "{}") : NULL; brace != NULL;
         brace = strpbrk(brace + 1, "{}")) {
        if (is_open == (*brace == '{') || (*brace == '{' && (brace[1] == '}' || strchr(brace, '}') == NULL))) {
            cook_json_fail(value, "Write a property or a group in braces, as in \"{map}.tmx\".",
                           "its braces do not pair up around a name");
        }
        is_open = !is_open;
    }
    const bool has_group = pattern != NULL && cook_regex_find_group(pattern, key) != CUBBY_NONE;
    return text == NULL && has_group ? cook_format(cook, "{%s}", key) : text;
}

static settings_warp read_rule(cook_context *cook, cook_json value)
{
    cook_json_check_keys(cook_json_require(value, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    settings_warp rule = {.place = cook_json_place(value)};
    rule.map = cook_read_name(cook_json_member(value, "map"));
    rule.layer = cook_read_name(cook_json_member(value, "layer"));
    rule.class_name = cook_read_name(cook_json_member(value, "class"));
    rule.name = cook_read_name(cook_json_member(value, "name"));
    rule.property = cook_read_name(cook_json_member(value, "property"));
    const cook_json pattern = cook_json_member(value, "pattern");
    rule.pattern = cook_read_name(pattern) != NULL ? cook_regex_compile(cook, pattern) : NULL;
    for (size_t i = 0; i < SETTINGS_WARP_PART_COUNT; i++) {
        rule.parts[i] = read_template(cook, cook_json_member(value, keys[i]), rule.pattern, keys[i]);
    }
    const char *const *parts = rule.parts;
    if (parts[SETTINGS_WARP_LEVEL] == NULL) {
        cook_json_fail(value, "Add \"level\", as in \"{map}.tmx\", or a group of that name to \"pattern\".",
                       "the rule does not say which level the warp leads to");
    }
    if ((parts[SETTINGS_WARP_COLUMN] == NULL) != (parts[SETTINGS_WARP_ROW] == NULL) ||
        (parts[SETTINGS_WARP_X] == NULL) != (parts[SETTINGS_WARP_Y] == NULL) ||
        (parts[SETTINGS_WARP_Z] != NULL && parts[SETTINGS_WARP_X] == NULL)) {
        cook_json_fail(value, "Give \"column\" with \"row\", and \"x\" with \"y\".",
                       "the rule gives only part of a place");
    }
    if (strchr(parts[SETTINGS_WARP_LEVEL], '{') == NULL && rule.layer == NULL && rule.class_name == NULL &&
        rule.name == NULL && rule.property == NULL && rule.pattern == NULL) {
        cook_json_fail(value, "Add \"layer\", \"class\", \"name\" or \"property\".",
                       "the rule would make a warp of every object");
    }
    return rule;
}

void cook_read_warps(cook_context *cook, cook_json root, cook_settings *settings)
{
    settings->start = cook_read_name(cook_json_member(root, "start"));
    settings->start_place = cook_json_place(cook_json_member(root, "start"));
    COOK_JSON_ITEMS (item, cook_json_member(root, "warps")) {
        settings_warp rule = read_rule(cook, item);
        rule.place.item = cook_format(cook, "warps[%zu]", settings->warps.count);
        COOK_PUSH(cook, settings->warps, rule);
    }
}
