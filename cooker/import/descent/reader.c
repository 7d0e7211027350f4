// Reads little-endian values from a Descent file, and fails at its end.
#include "cooker/import/descent/descent.h"

#include "cooker/base/text.h"

#include <string.h>

void cook_descent_damaged(const descent_reader *reader, const char *problem)
{
    const cubby_place place = {.file = reader->path, .item = reader->part};
    cook_fail(reader->cook, CODE_SYNTAX, &place, "Save the level again from its editor, or fetch a whole copy.",
              "%s (at byte %zu of %zu)", problem, reader->offset, reader->size);
}

void cook_descent_seek(descent_reader *reader, int64_t offset, const char *part)
{
    reader->part = part;
    if (offset < 0 || (uint64_t)offset > reader->size) {
        cook_descent_damaged(reader, "the file is cut short, or an offset points outside it");
    }
    reader->offset = (size_t)offset;
}

const uint8_t *cook_descent_take(descent_reader *reader, size_t size)
{
    if (size > reader->size - reader->offset) {
        cook_descent_damaged(reader, "the file is cut short");
    }
    const uint8_t *first = reader->bytes + reader->offset;
    reader->offset += size;
    return first;
}

uint8_t cook_descent_byte(descent_reader *reader)
{
    return *cook_descent_take(reader, 1);
}

uint16_t cook_descent_short(descent_reader *reader)
{
    const uint8_t *bytes = cook_descent_take(reader, 2);
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

int32_t cook_descent_int(descent_reader *reader)
{
    const int64_t low = cook_descent_short(reader);
    const int64_t high = cook_descent_short(reader);
    return (int32_t)(low + (high < 0x8000 ? high : high - 0x10000) * 0x10000);
}

double cook_descent_fixed(descent_reader *reader)
{
    return cook_descent_int(reader) / 65536.0;
}

triple cook_descent_vector(descent_reader *reader)
{
    const double x = cook_descent_fixed(reader);
    const double y = cook_descent_fixed(reader);
    const double z = cook_descent_fixed(reader);
    return (triple){x, y, z};
}

char *cook_descent_text(cook_context *cook, const uint8_t *bytes, size_t most)
{
    char *text = COOK_NEW(cook, char, most + 1);
    for (size_t i = 0; i < most && bytes[i] != 0 && bytes[i] != '\n'; i++) {
        text[i] = (char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
    }
    return text;
}

int32_t cook_descent_read_version(descent_reader *reader)
{
    cook_descent_seek(reader, 0, "the header");
    if (memcmp(cook_descent_take(reader, 4), "LVLP", 4) != 0) {
        cook_descent_damaged(reader, "it does not start with LVLP, as a Descent level does");
    }
    const int32_t version = cook_descent_int(reader);
    if (version >= 9 && version <= 27) {
        const cubby_place place = {.file = reader->path};
        cook_fail(reader->cook, CODE_D2X_XL_LEVEL, &place, "Save it from its editor as a standard Descent 2 level.",
                  "this is a D2X-XL level (version %d), which Cubby does not read", (int)version);
    }
    if (version < 1 || version > 8) {
        cook_descent_damaged(reader, cook_format(reader->cook, "there is no level version %d", (int)version));
    }
    return version;
}
