// Reads the "painted" part of the settings: the palette, and how outlines are made.
#include "cooker/source/settings/reader.h"

#include "cooker/base/limits.h"
#include "cooker/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TOLERANCE = 16,
    MOST_COLORS = 254, // a painted pixel is classed in one byte
};

static uint32_t read_color(cook_json value)
{
    const char *text = cook_json_string(value);
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') {
        cook_json_fail(value, "Write it as \"#rrggbb\", such as \"#ff8000\".", "\"%s\" is not a colour", text);
    }
    return (uint32_t)strtoul(text + 1, NULL, 16);
}

static settings_color read_entry(cook_context *cook, const cook_settings *settings, cook_json value, int64_t tolerance)
{
    static const char *const keys[] = {"color", "material", "make", "tolerance", "priority", "comment"};
    static const char *const meanings[] = {"solid", "empty", "spawn", "goal"};
    static const uint32_t roles[] = {0, 0, SOURCE_ROLE_SPAWN, SOURCE_ROLE_GOAL};
    cook_json_check_keys(cook_json_require(value, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    settings_color entry = {.place = cook_json_place(value)};
    entry.place.item = cook_format(cook, "painted.palette[%zu]", settings->painted.palette.count);
    entry.color = read_color(cook_json_member(value, "color"));
    entry.material = cook_read_material_name(cook, settings, cook_json_member(value, "material"));
    entry.tolerance = (uint32_t)cook_json_integer_or(cook_json_member(value, "tolerance"), 0, UINT8_MAX, tolerance);
    entry.priority = (int32_t)cook_json_integer_or(cook_json_member(value, "priority"), INT32_MIN, INT32_MAX, 0);

    const cook_json make = cook_json_member(value, "make");
    if (cook_json_exists(make) == (entry.material != NULL)) {
        cook_json_fail(value, "Give it a \"material\", or else \"make\": \"solid\", \"empty\", \"spawn\" or \"goal\".",
                       "the colour must have one of \"material\" and \"make\"");
    }
    if (cook_json_exists(make)) {
        const size_t meaning = cook_json_choice(make, meanings, COOK_LENGTH(meanings));
        entry.material = meaning == 0 ? "wall" : NULL;
        entry.roles = roles[meaning];
    }
    return entry;
}

void cook_read_painted(cook_context *cook, cook_json painted, cook_settings *settings)
{
    static const char *const keys[] = {"palette", "tolerance", "simplify", "speck", "pixel_masks", "comment"};
    cook_json_check_keys(painted, keys, COOK_LENGTH(keys));
    settings_painted *result = &settings->painted;
    result->simplify = cook_read_length(cook_json_member(painted, "simplify"));
    result->speck = (uint32_t)cook_json_integer_or(cook_json_member(painted, "speck"), 1, COOK_MOST_LAYER_CELLS, 0);
    result->pixel_masks = cook_json_bool_or(cook_json_member(painted, "pixel_masks"), false);
    const int64_t tolerance =
        cook_json_integer_or(cook_json_member(painted, "tolerance"), 0, UINT8_MAX, DEFAULT_TOLERANCE);

    COOK_JSON_ITEMS (item, cook_json_member(painted, "palette")) {
        const settings_color entry = read_entry(cook, settings, item, tolerance);
        for (size_t i = 0; i < result->palette.count; i++) {
            if (result->palette.items[i].color == entry.color) {
                cook_json_fail(item, "Remove one of the two.", "the palette already has #%06x", (unsigned)entry.color);
            }
        }
        if (result->palette.count == MOST_COLORS) {
            cook_json_fail(item, "Let one colour with a tolerance stand for several.", "a palette can have %d colours",
                           MOST_COLORS);
        }
        COOK_PUSH(cook, result->palette, entry);
    }
}
