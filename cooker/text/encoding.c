// Converts UTF-16, checks UTF-8, and recognises merge conflicts.
#include "cooker/text/encoding.h"

#include "cooker/base/report.h"

#include <string.h>

enum {
    NEVER_UTF8 = 0xFF,
    MARKER_LENGTH = 7,
};

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static uint8_t *put_character(uint8_t *out, uint32_t character)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (character >= 0xD800 && character < 0xE000) {
        *out++ = NEVER_UTF8;
        return out;
    }
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (uint8_t)(leads[following] | character >> (6 * following));
    while (following-- > 0) {
        *out++ = (uint8_t)(0x80 | (character >> (6 * following) & 0x3F));
    }
    return out;
}

static cook_decoded decode_utf16(cook_context *cook, const cook_file *file, bool big_endian)
{
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    uint8_t *copy = cook_resize(cook, NULL, file->size / 2 + 1, 3);
    uint8_t *out = copy;
    for (size_t at = unit_at(bytes, big_endian) == 0xFEFF ? 2 : 0; at + 2 <= file->size; at += 2) {
        uint32_t character = unit_at(bytes + at, big_endian);
        const uint32_t next = at + 4 <= file->size ? unit_at(bytes + at + 2, big_endian) : 0;
        if ((character & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        out = put_character(out, character);
    }
    if (file->size % 2 != 0) {
        *out++ = NEVER_UTF8;
    }
    *out = 0;
    return (cook_decoded){file->path, (const char *)copy, (size_t)(out - copy), (char *)copy};
}

cook_decoded cook_decode_text(cook_context *cook, const cook_file *file)
{
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    if (file->size >= 2) {
        // Without a mark, UTF-16 shows in the zero half of the ASCII character that starts every format we read.
        const uint32_t first = unit_at(bytes, true);
        if (first == 0xFEFF || (bytes[0] == 0 && bytes[1] != 0)) {
            return decode_utf16(cook, file, true);
        }
        if (first == 0xFFFE || (bytes[0] != 0 && bytes[1] == 0)) {
            return decode_utf16(cook, file, false);
        }
    }
    const size_t mark = strncmp(file->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (cook_decoded){file->path, file->bytes + mark, file->size - mark, NULL};
}

size_t cook_utf8_length(const char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = (size_t)2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = character >= 0xD800 && character < 0xE000;
    return character < least[length] || character > 0x10FFFF || is_surrogate ? 0 : length;
}

char *cook_copy_as_utf8(cook_context *cook, const char *text, size_t length)
{
    uint8_t *copy = cook_allocate(cook, length + 1, 2);
    uint8_t *out = copy;
    for (size_t at = 0; at < length;) {
        const size_t size = cook_utf8_length(text + at);
        if (size == 0 || size > length - at) {
            out = put_character(out, (uint8_t)text[at++]);
        } else {
            memcpy(out, text + at, size);
            out += size;
            at += size;
        }
    }
    return (char *)copy;
}

// The line of the first conflict marker, or 0.
static uint32_t find_conflict(const cook_decoded *text)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>"};
    const char *end = text->bytes + text->size;
    uint32_t line = 1;
    for (const char *at = text->bytes; at != NULL; line++) {
        for (size_t i = 0; i < COOK_LENGTH(markers); i++) {
            if (strncmp(at, markers[i], MARKER_LENGTH) == 0 && at[MARKER_LENGTH] != at[0]) {
                return line;
            }
        }
        at = memchr(at, '\n', (size_t)(end - at));
        at = at == NULL ? NULL : at + 1;
    }
    return 0;
}

void cook_fail_syntax(cook_context *cook, const cook_decoded *text, uint32_t line, uint32_t column, const char *remedy,
                      const char *message)
{
    const uint32_t conflict = find_conflict(text);
    if (conflict != 0) {
        const cubby_place place = {.file = text->path, .line = conflict, .column = 1};
        cook_fail(cook, CODE_SYNTAX, &place, "Resolve the conflict, or take one side's version of the file.",
                  "the file holds a merge conflict marker");
    }
    const cubby_place place = {.file = text->path, .line = line, .column = column};
    cook_fail(cook, CODE_SYNTAX, &place, remedy, "%s", message);
}
