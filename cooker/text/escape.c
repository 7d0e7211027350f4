// Escaping for terminals, markup, JSON and URLs.
#include "cooker/text/escape.h"

#include "cooker/text/encoding.h"

#include <inttypes.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

uint32_t cook_next_character(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)*text;
    const size_t length = cook_utf8_length(*text);
    uint32_t character = length > 1 ? bytes[0] & (0x7FU >> length) : bytes[0];
    for (size_t i = 1; i < length; i++) {
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

// Those that move a cursor, end a line or reorder the text around them, and the two that XML forbids.
static bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069) ||
           character == 0xFFFE || character == 0xFFFF;
}

// Copies a string, but spells out control characters, and puts replacements[i] for each specials[i].
static void append_escaped(cook_context *cook, cook_text *text, const char *string, const char *specials,
                           const char *const *replacements)
{
    cook_append_bytes(cook, text, "", 0);
    while (*string != '\0') {
        const char *start = string;
        const uint32_t character = cook_next_character(&string);
        const char *special = character < 0x80 ? strchr(specials, (int)character) : NULL;
        if (special != NULL) {
            cook_append(cook, text, "%s", replacements[special - specials]);
        } else if (is_control(character)) {
            cook_append(cook, text, "\\u%04" PRIx32, character);
        } else if (character == REPLACEMENT_CHARACTER) {
            cook_append(cook, text, "\xEF\xBF\xBD");
        } else {
            cook_append_bytes(cook, text, start, (size_t)(string - start));
        }
    }
}

const char *cook_escape_terminal(cook_context *cook, const char *text)
{
    static const char *const replacements[] = {"\\n", "\\t"};
    cook_text escaped = {0};
    append_escaped(cook, &escaped, text, "\n\t", replacements);
    return escaped.items;
}

const char *cook_escape_markup(cook_context *cook, const char *text)
{
    static const char *const replacements[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "\\n"};
    cook_text escaped = {0};
    append_escaped(cook, &escaped, text, "&<>\"'\n", replacements);
    return escaped.items;
}

void cook_append_json_string(cook_context *cook, cook_text *text, const char *string)
{
    static const char *const replacements[] = {"\\\"", "\\\\", "\\n", "\\t"};
    cook_append_bytes(cook, text, "\"", 1);
    append_escaped(cook, text, string, "\"\\\n\t", replacements);
    cook_append_bytes(cook, text, "\"", 1);
}

const char *cook_escape_percent(cook_context *cook, const char *text, const char *kept)
{
    cook_text escaped = {0};
    cook_append_bytes(cook, &escaped, "", 0);
    for (; *text != '\0'; text++) {
        const int lower = *text | 0x20;
        if ((lower >= 'a' && lower <= 'z') || (*text >= '0' && *text <= '9') || strchr(kept, *text) != NULL) {
            cook_append_bytes(cook, &escaped, text, 1);
        } else {
            cook_append(cook, &escaped, "%%%02X", (unsigned)(uint8_t)*text);
        }
    }
    return escaped.items;
}

void cook_append_base64(cook_context *cook, cook_text *text, const void *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const uint8_t *next = bytes;
    for (size_t first = 0; first < size; first += 3, next += 3) {
        const size_t rest = size - first;
        const uint32_t bits = (uint32_t)(next[0] << 16 | (rest > 1 ? next[1] << 8 : 0) | (rest > 2 ? next[2] : 0));
        const char group[4] = {digits[bits >> 18], digits[bits >> 12 & 63], digits[rest > 1 ? bits >> 6 & 63 : 64],
                               digits[rest > 2 ? bits & 63 : 64]};
        cook_append_bytes(cook, text, group, sizeof group);
    }
}
