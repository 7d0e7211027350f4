// Reads the words of a name, in any case and without a final s. Neighbours also count as one word, so one_way is
// oneway.
#include "cooker/import/ldtk/meanings.h"

#include "cooker/source/solid/markings.h"

#include <string.h>

enum {
    WORD_ROOM = 32,
};

// `words` are in lower case, each between spaces.
static bool is_listed(const char *word, size_t length, const char *words)
{
    char spaced[2 * WORD_ROOM + 3] = " ";
    length -= length > 1 && word[length - 1] == 's';
    memcpy(spaced + 1, word, length);
    spaced[length + 1] = ' ';
    return length > 0 && strstr(words, spaced) != NULL;
}

static bool has_word(const char *name, const char *words)
{
    char pair[2 * WORD_ROOM]; // the word before, and then this one
    size_t before = 0;
    while (name != NULL && *name != '\0') {
        const size_t length = cook_word_length(name);
        if (length > 0 && length < WORD_ROOM) {
            for (size_t i = 0; i < length; i++) {
                pair[before + i] = (char)(name[i] | 0x20);
            }
            if (is_listed(pair + before, length, words) || is_listed(pair, before + length, words)) {
                return true;
            }
            memmove(pair, pair + before, length);
            before = length;
        }
        name += length > 0 ? length : 1;
    }
    return false;
}

ldtk_meaning cook_ldtk_meaning(const char *name)
{
    static const char *const rows[] = {
        [LDTK_EMPTY] = " bg background decor decoration sky empty ",
        [LDTK_ONE_WAY] = " oneway semisolid platform ",
        [LDTK_LADDER] = " ladder ",
        [LDTK_HAZARD] = " spike lava acid hazard ",
        [LDTK_WATER] = " water ",
        [LDTK_SOLID] = " wall block ",
    };
    const source_switch collides = cook_collision_name(name);
    if (collides == SOURCE_OFF) {
        return LDTK_EMPTY;
    }
    for (size_t row = LDTK_EMPTY; row < COOK_LENGTH(rows); row++) {
        if (has_word(name, rows[row])) {
            return (ldtk_meaning)row;
        }
    }
    return collides == SOURCE_ON ? LDTK_SOLID : LDTK_UNDECIDED;
}

bool cook_ldtk_suggests_ground(const char *name, uint32_t value)
{
    return name != NULL ? has_word(name, " ground terrain floor dirt stone rock brick ") : value == 1;
}
