// Finds the spawns and goals among the objects.
#include "cooker/base/text.h"
#include "cooker/source/level.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

size_t cook_word_length(const char *text)
{
    size_t length = 0;
    while (is_upper(text[length]) && (length == 0 || !is_lower(text[length + 1]))) {
        length++;
    }
    while (is_lower(text[length])) {
        length++;
    }
    return length;
}

// "Player start" suggests a spawn. "Player's house sign" is a sign, and "enemy spawn" is someone else's.
static bool suggests_spawn(const char *text)
{
    static const char spawn_words[] = " spawn start player ";
    static const char place_words[] = " point pos position location loc place spot marker area zone here one two "
                                      "character entity object default initial left right top bottom a b s ";
    static const char other_words[] = " enemy enemies npc monster mob boss item coin bullet ";
    bool is_suggested = false;
    while (text != NULL && *text != '\0') {
        const size_t length = cook_word_length(text);
        char word[16] = {0};
        memcpy(word, text, length < sizeof word ? length : 0);
        if (cook_has_word(word, other_words)) {
            return false;
        }
        is_suggested =
            cook_has_word(word, spawn_words) || (is_suggested && (length == 0 || cook_has_word(word, place_words)));
        text += length > 0 ? length : 1;
    }
    return is_suggested;
}

static bool has_class(const source_object *object, const char *name)
{
    return object->class_name != NULL && cook_equal_ignoring_case(object->class_name, name);
}

void cook_assign_roles(source_level *level)
{
    bool has_spawn = false;
    for (size_t index = 0; index < level->objects.count; index++) {
        source_object *object = &level->objects.items[index];
        object->roles |= has_class(object, "spawn") ? SOURCE_ROLE_SPAWN : 0;
        object->roles |= has_class(object, "goal") ? SOURCE_ROLE_GOAL : 0;
        has_spawn |= (object->roles & SOURCE_ROLE_SPAWN) != 0;
    }
    for (size_t index = 0; index < level->objects.count && !has_spawn; index++) {
        source_object *object = &level->objects.items[index];
        if (suggests_spawn(object->class_name) || suggests_spawn(object->name)) {
            object->roles |= SOURCE_ROLE_SPAWN | SOURCE_ROLE_GUESSED;
        }
    }
}
