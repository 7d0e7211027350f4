// OBJ carries nothing but names, so the names of objects and materials carry the markings.
#include "cooker/import/obj/obj.h"

#include "cooker/source/gates.h"
#include "cooker/text/decode.h"
#include "cooker/text/encoding.h"

#include <string.h>

char *cook_obj_unescape(cook_context *cook, const char *text)
{
    char *bytes = cook_decode_percent(cook, text);
    char *name = cook_copy_as_utf8(cook, bytes, strlen(bytes));
    cook_free(cook, bytes);
    return name;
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

static bool names_gate(cook_context *cook, const char *stem)
{
    return after_keyword(cook, cook_copy_text(cook, stem, strcspn(stem, ",")), "gate") != NULL;
}

// A copy of a gate's material is another gate, so its number is part of its name.
static source_face read_gate(cook_context *cook, source_level *level, const char *text, const cubby_place *place)
{
    enum {
        NEEDS,
        OPEN,
        MATERIAL
    };
    static const char *const keys[] = {[NEEDS] = "needs", [OPEN] = "open", [MATERIAL] = "material"};
    const obj_label label = cook_obj_read_label(cook, text, keys, COOK_LENGTH(keys), place);
    const char *material = label.values[MATERIAL];
    const char *name = after_keyword(cook, label.raw, "gate");
    const char *copy_number = strchr(text, ',') != NULL ? text + cook_obj_stem_length(text) : "";
    const source_gate gate = {
        .name = cook_format(cook, "%s%s", name[0] != '\0' ? name : "gate", copy_number),
        .needs = label.values[NEEDS] != NULL && label.values[NEEDS][0] != '\0' ? label.values[NEEDS] : NULL,
        .material = material != NULL && material[0] != '\0' ? cook_use_material(cook, level, material, true, place)
                                                            : CUBBY_NONE,
        .object = CUBBY_NONE,
        .open = cook_obj_is_on(label.values[OPEN]),
        .place = *place,
    };
    cook_report(cook, CODE_MARKING_NAME, place, "If it is not meant to be one, start its name with another word.",
                "the name of material \"%s\" makes its faces the gate \"%s\"", label.name, gate.name);
    return (source_face){.material = gate.material, .gate = cook_use_gate(cook, level, &gate), .texture = label.name};
}

static source_face read_plain_material(cook_context *cook, source_level *level, const char *stem,
                                       const cubby_place *place)
{
    const obj_label label = cook_obj_read_label(cook, stem, NULL, 0, place);
    const char *wall = after_keyword(cook, label.raw, "wall");
    const char *material = wall != NULL ? wall : label.name;
    source_face face = {.material = CUBBY_NONE, .gate = CUBBY_NONE, .wall = wall != NULL, .texture = label.name};
    face.sky = cook_equal_ignoring_case(label.raw, "sky");
    if (!face.sky && material[0] != '\0' && !is_placeholder(label.raw)) {
        face.material = cook_use_material(cook, level, material, true, place);
    }
    if (face.wall) {
        COOK_PUSH(cook, level->volume.wall_names,
                  (source_wall_name){label.name, face.material != CUBBY_NONE ? face.material : 0, *place});
    }
    return face;
}

static uint32_t declared_material(const source_level *level, const char *name)
{
    const uint32_t index = name != NULL ? cook_find_material(level, name) : CUBBY_NONE;
    return index != CUBBY_NONE && level->materials.items[index].declared ? index : CUBBY_NONE;
}

source_face cook_obj_read_material(cook_context *cook, source_level *level, const char *text, const cubby_place *place,
                                   bool is_walls)
{
    const char *stem = cook_copy_text(cook, text, cook_obj_stem_length(text));
    if (names_gate(cook, stem)) {
        return read_gate(cook, level, text, place);
    }
    if (!is_walls) {
        return read_plain_material(cook, level, stem, place);
    }
    const uint32_t own = declared_material(level, cook_obj_unescape(cook, stem));
    return (source_face){.material =
                             own != CUBBY_NONE ? own : declared_material(level, after_keyword(cook, stem, "wall")),
                         .gate = CUBBY_NONE,
                         .sky = cook_equal_ignoring_case(stem, "sky"),
                         .texture = cook_obj_unescape(cook, text)};
}
