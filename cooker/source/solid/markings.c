// Reads flags from properties, and words from names.
#include "cooker/source/solid/markings.h"

#include "cooker/base/report.h"
#include "cooker/base/text.h"
#include "cooker/source/solid/side.h"

#include <string.h>

enum {
    WORD_ROOM = 24, // more than the longest word of interest
};

static const char *const solid_flags[] = {"collides", "collide", "collision", "collidable", "solid", "ge_collide"};
static const char *const one_way_flags[] = {"oneway", "one_way", "unisolid", "nez:isOneWayPlatform"};
static const char *const collision_words =
    " collision collisions collider colliders collide collides collidable solid solids blocking blocker ";

const source_property *cook_find_property(source_properties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (properties.items[i].name != NULL && cook_equal_ignoring_case(properties.items[i].name, name)) {
            return &properties.items[i];
        }
    }
    return NULL;
}

source_switch cook_property_truth(const source_property *property)
{
    if (property == NULL) {
        return SOURCE_UNSET;
    }
    if (property->type == SOURCE_STRING) {
        // Old maps have nothing but strings.
        if (cook_equal_ignoring_case(property->text, "true") || strcmp(property->text, "1") == 0) {
            return SOURCE_ON;
        }
        const bool is_off = cook_equal_ignoring_case(property->text, "false") || strcmp(property->text, "0") == 0;
        return is_off ? SOURCE_OFF : SOURCE_UNSET;
    }
    const bool is_number =
        property->type == SOURCE_BOOL || property->type == SOURCE_INT || property->type == SOURCE_FLOAT;
    if (!is_number || (property->number != 0 && property->number != 1)) {
        return SOURCE_UNSET;
    }
    return property->number == 1 ? SOURCE_ON : SOURCE_OFF;
}

const char *cook_marking_text(cook_context *cook, const source_property *property)
{
    if (property != NULL && property->type == SOURCE_INT) {
        return cook_format(cook, "%.0f", property->number);
    }
    return property != NULL && property->type == SOURCE_STRING && property->text[0] != 0 ? property->text : NULL;
}

double cook_marking_number(const source_property *property)
{
    double number = NAN;
    if (property != NULL && property->type == SOURCE_STRING) {
        const char *end = cook_parse_number(property->text, &number);
        return end != NULL && *end == '\0' ? number : NAN;
    }
    return property != NULL && (property->type == SOURCE_INT || property->type == SOURCE_FLOAT) ? property->number
                                                                                                : NAN;
}

static source_switch strongest(source_properties properties, const char *const *names, size_t name_count)
{
    source_switch result = SOURCE_UNSET;
    for (size_t i = 0; i < properties.count; i++) {
        for (size_t name = 0; name < name_count; name++) {
            if (cook_equal_ignoring_case(properties.items[i].name, names[name])) {
                const source_switch value = cook_property_truth(&properties.items[i]);
                result = value > result ? value : result;
            }
        }
    }
    return result;
}

source_switch cook_solid_flag(source_properties properties)
{
    return strongest(properties, solid_flags, COOK_LENGTH(solid_flags));
}

source_switch cook_one_way_flag(source_properties properties)
{
    return strongest(properties, one_way_flags, COOK_LENGTH(one_way_flags));
}

static bool is_alphanumeric(char c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// Spaces, punctuation, and the no-break space that comes with pasted text.
static const char *skip_filler(const char *text)
{
    while (strncmp(text, "\xC2\xA0", 2) == 0 || (*text != 0 && (uint8_t)*text < 0x80 && !is_alphanumeric(*text))) {
        text += (uint8_t)*text < 0x80 ? 1 : 2;
    }
    return text;
}

// Whether two names differ only in case, spaces and punctuation.
static bool look_alike(const char *left, const char *right)
{
    for (;; left++, right++) {
        left = skip_filler(left);
        right = skip_filler(right);
        if (*left == 0 || *right == 0 || (*left | 0x20) != (*right | 0x20)) {
            return *left == *right;
        }
    }
}

static const char *find_alike(const char *name, const char *const *names, size_t count)
{
    const char *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (look_alike(name, names[i]) && (found == NULL || cook_equal_ignoring_case(name, names[i]))) {
            found = names[i];
        }
    }
    return found;
}

static void review_material(cook_context *cook, const source_level *source, const char *name, const cubby_place *place)
{
    const uint32_t exact = cook_find_material(source, name);
    for (size_t i = 0; i < source->materials.count && (exact == CUBBY_NONE || !source->materials.items[exact].declared);
         i++) {
        const source_material *material = &source->materials.items[i];
        if (material->declared && look_alike(name, material->name)) {
            cook_report(cook, CODE_DOUBTFUL_MARKING, place, "Spell the two alike, or declare both.",
                        "the material \"%s\" is not the \"%s\" that the settings declare", name, material->name);
        }
    }
}

void cook_review_markings(cook_context *cook, const source_level *level, source_properties properties,
                          const cubby_place *place)
{
    static const char *const others[] = {"sensor", "gate", "material", "one_way_side"};
    cook_review_side(cook, properties, place);
    for (size_t i = 0; i < properties.count; i++) {
        const source_property *property = &properties.items[i];
        const char *flag = find_alike(property->name, solid_flags, COOK_LENGTH(solid_flags));
        flag = flag != NULL ? flag : find_alike(property->name, one_way_flags, COOK_LENGTH(one_way_flags));
        const char *meant = flag != NULL ? flag : find_alike(property->name, others, COOK_LENGTH(others));
        const char *text = meant != NULL ? cook_marking_text(cook, property) : NULL;
        if (meant != NULL && !cook_equal_ignoring_case(property->name, meant)) {
            cook_report(cook, CODE_DOUBTFUL_MARKING, place, "Rename it, or match it with a rule in cubby.json.",
                        "the property \"%s\" has no effect; did you mean \"%s\"?", property->name, meant);
        } else if (flag != NULL && text != NULL && cook_property_truth(property) == SOURCE_UNSET) {
            cook_report(
                cook, CODE_DOUBTFUL_MARKING, place, "Make it true or false, or match it with a rule in cubby.json.",
                "the property \"%s\" has no effect, since \"%s\" is neither true nor false", property->name, text);
        } else if (text != NULL && strcmp(meant, "material") == 0) {
            review_material(cook, level, text, place);
        }
    }
}

// Copies the next word in lower case, or "" if it is too long. Returns what follows it, or NULL if there is none.
static const char *next_word(const char *text, char word[WORD_ROOM])
{
    for (; text != NULL && *text != 0; text++) {
        const size_t length = cook_word_length(text);
        if (length > 0) {
            const size_t kept = length < WORD_ROOM ? length : 0;
            for (size_t i = 0; i < kept; i++) {
                word[i] = (char)(text[i] | 0x20);
            }
            word[kept] = 0;
            return text + length;
        }
    }
    return NULL;
}

static bool is_among(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at + 1, word)) != NULL;) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool cook_has_word(const char *name, const char *words)
{
    char word[WORD_ROOM];
    while ((name = next_word(name, word)) != NULL) {
        if (is_among(word, words)) {
            return true;
        }
    }
    return false;
}

// "nocollision", "nonblocking" and "notsolid".
static bool is_negated_word(const char *word)
{
    if (strncmp(word, "no", 2) != 0) {
        return false;
    }
    return is_among(word + 2, collision_words) ||
           ((word[2] == 'n' || word[2] == 't') && is_among(word + 3, collision_words));
}

source_switch cook_collision_name(const char *name)
{
    char word[WORD_ROOM];
    for (const char *rest = name; (rest = next_word(rest, word)) != NULL;) {
        if (is_negated_word(word)) {
            return SOURCE_OFF;
        }
    }
    if (!cook_has_word(name, collision_words)) {
        return SOURCE_UNSET;
    }
    return cook_has_word(name, " no non not ") ? SOURCE_OFF : SOURCE_ON;
}
