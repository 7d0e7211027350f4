// OBJ carries nothing but names, so the names of objects and materials carry the markings.
#include "cooker/import/obj/obj.h"

#include "cooker/source/gates.h"
#include "cooker/text/encoding.h"

#include <string.h>

static int hex_digit(char letter)
{
    static const char digits[] = "0123456789ABCDEF";
    const char *found = letter != '\0' ? strchr(digits, letter) : NULL;
    return found != NULL ? (int)(found - digits) : -1;
}

// OBJ names no encoding, so a byte that is not UTF-8 is taken as Latin-1.
char *cook_obj_unescape(cook_context *cook, const char *text)
{
    char *bytes = COOK_NEW(cook, char, strlen(text) + 1);
    for (char *next = bytes; *text != '\0'; text++) {
        const bool is_escape = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        const int value = is_escape ? 16 * hex_digit(text[1]) + hex_digit(text[2]) : 0;
        *next++ = (char)(value != 0 ? value : *text);
        text += value != 0 ? 2 : 0;
    }
    cook_text name = {0};
    cook_append_bytes(cook, &name, "", 0);
    for (const char *next = bytes; *next != '\0';) {
        const size_t length = cook_utf8_length(next);
        const uint8_t latin[2] = {(uint8_t)(0xC0 | (uint8_t)*next >> 6), (uint8_t)(0x80 | (*next & 0x3F))};
        cook_append_bytes(cook, &name, length > 0 ? (const void *)next : latin, length > 0 ? length : sizeof latin);
        next += length > 0 ? length : 1;
    }
    cook_free(cook, bytes);
    return name.items;
}

bool cook_obj_is_on(const char *value)
{
    return value != NULL && !cook_equal_ignoring_case(value, "false") && strcmp(value, "0") != 0;
}

size_t cook_obj_stem_length(const char *name)
{
    const size_t length = strlen(name);
    return length > 4 && name[length - 4] == '.' && strspn(name + length - 3, "0123456789") == 3 ? length - 4 : length;
}

obj_label cook_obj_read_label(cook_context *cook, const char *text, const char *const *keys, size_t key_count,
                              const cubby_place *place)
{
    obj_label label = {.raw = cook_copy_text(cook, text, strcspn(text, ","))};
    const char *stem = cook_copy_text(cook, text, cook_obj_stem_length(text));
    for (const char *option = strchr(stem, ','); option != NULL; option = strchr(option, ',')) {
        // Blender writes a space in a name as an underscore.
        option += 1 + strspn(option + 1, " _");
        const char *key = cook_copy_text(cook, option, strcspn(option, "=,"));
        const char *value = option + strlen(key) + (option[strlen(key)] == '=');
        size_t index = 0;
        while (index < key_count && strcmp(key, keys[index]) != 0) {
            index++;
        }
        if (index == key_count) {
            const char *closest = cook_closest_word(key, keys, key_count);
            cook_fail(cook, CODE_UNKNOWN_KEY, place,
                      closest != NULL ? cook_format(cook, "Did you mean \"%s\"?", closest)
                                      : "A comma starts an option. To have one in a name, write %2C.",
                      "the name \"%s\" has the unknown option \"%s\"", text, key);
        }
        label.values[index] = cook_obj_unescape(cook, cook_copy_text(cook, value, strcspn(value, ",")));
    }
    label.name = cook_obj_unescape(cook, label.raw);
    return label;
}

// What follows a keyword and its separator, "" if the name is the keyword alone, or NULL if it starts otherwise.
static const char *after_keyword(cook_context *cook, const char *name, const char *keyword)
{
    const size_t length = strcspn(name, "_:.- ");
    if (!cook_equal_ignoring_case(cook_copy_text(cook, name, length), keyword)) {
        return NULL;
    }
    return cook_obj_unescape(cook, name + length + (name[length] != '\0'));
}

// Names that tools give to a face with no material of its own.
static bool is_placeholder(const char *name)
{
    static const char *const placeholders[] = {
        "", "default", "portal", "material", "none", "(null)", "initialShadingGroup"};
    bool is_one = false;
    for (size_t i = 0; i < COOK_LENGTH(placeholders); i++) {
        is_one |= cook_equal_ignoring_case(name, placeholders[i]);
    }
    return is_one;
}

source_face cook_obj_read_material(cook_context *cook, source_level *level, const char *text, const cubby_place *place)
{
    enum {
        NEEDS,
        OPEN,
        MATERIAL
    };
    static const char *const keys[] = {[NEEDS] = "needs", [OPEN] = "open", [MATERIAL] = "material"};
    const char *stem = cook_copy_text(cook, text, cook_obj_stem_length(text));
    const bool is_gate = after_keyword(cook, cook_copy_text(cook, stem, strcspn(stem, ",")), "gate") != NULL;
    // A copy of a gate's material is another gate, so its number is part of its name.
    const obj_label label =
        cook_obj_read_label(cook, is_gate ? text : stem, keys, is_gate ? COOK_LENGTH(keys) : 0, place);
    const char *wall = after_keyword(cook, label.raw, "wall");
    const char *material = is_gate ? label.values[MATERIAL] : wall != NULL ? wall : label.name;
    source_face face = {.material = CUBBY_NONE, .gate = CUBBY_NONE, .wall = wall != NULL};
    face.sky = cook_equal_ignoring_case(label.raw, "sky");
    if (!face.sky && material != NULL && material[0] != '\0' && !is_placeholder(label.raw)) {
        face.material = cook_use_material(cook, level, material, true, place);
    }
    if (is_gate) {
        const char *name = after_keyword(cook, label.raw, "gate");
        const char *copy_number = strchr(text, ',') != NULL ? text + strlen(stem) : "";
        const source_gate gate = {
            .name = cook_format(cook, "%s%s", name[0] != '\0' ? name : "gate", copy_number),
            .needs = label.values[NEEDS] != NULL && label.values[NEEDS][0] != '\0' ? label.values[NEEDS] : NULL,
            .material = face.material,
            .object = CUBBY_NONE,
            .open = cook_obj_is_on(label.values[OPEN]),
            .place = *place,
        };
        face.gate = cook_use_gate(cook, level, &gate);
    }
    return face;
}
