// Members that many kinds of owner have.
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/files.h"

#include <string.h>

const char *cook_tiled_text(cook_context *cook, cook_json owner, const char *key)
{
    const cook_json value = cook_json_member(owner, key);
    if (cook_json_kind_of(value) == COOK_JSON_NUMBER) {
        return cook_format(cook, "%.0f", cook_json_number(value));
    }
    const char *text = cook_json_string_or(value, "");
    return text[0] != 0 ? cook_copy_text(cook, text, strlen(text)) : NULL;
}

const char *cook_tiled_class_name(cook_context *cook, cook_json owner)
{
    const char *name = cook_tiled_text(cook, owner, "class");
    return name != NULL ? name : cook_tiled_text(cook, owner, "type");
}

double cook_tiled_number(cook_json owner, const char *key, double fallback)
{
    const cook_json value = cook_json_member(owner, key);
    return cook_json_exists(value) ? cook_json_number_within(value, -TILED_MOST_NUMBER, TILED_MOST_NUMBER) : fallback;
}

cook_vec2 cook_tiled_pair(cook_json owner, const char *x_key, const char *y_key, double fallback)
{
    const double x = cook_tiled_number(owner, x_key, fallback);
    return (cook_vec2){x, cook_tiled_number(owner, y_key, fallback)};
}

uint32_t cook_tiled_count(cook_json owner, const char *key, uint32_t fallback)
{
    return (uint32_t)cook_json_integer_or(cook_json_member(owner, key), 0, INT32_MAX, fallback);
}

bool cook_tiled_parse_color(const char *text, uint32_t *color)
{
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != 0 || (length != 6 && length != 8)) {
        return false;
    }
    *color = 0xFF; // opaque, unless eight digits give an alpha
    for (; *text != 0; text++) {
        *color = *color << 4 | (uint32_t)(*text <= '9' ? *text - '0' : (*text | 0x20) - 'a' + 10);
    }
    return true;
}

uint32_t cook_tiled_color(cook_json owner, const char *key, uint32_t fallback)
{
    const cook_json value = cook_json_member(owner, key);
    const char *text = cook_json_string_or(value, "");
    uint32_t color = fallback;
    if (text[0] != 0 && !cook_tiled_parse_color(text, &color)) {
        cook_json_fail(value, "Write it as #RRGGBB or #AARRGGBB.", "\"%s\" is not a colour", text);
    }
    return color;
}

size_t cook_tiled_choice(cook_json owner, const char *key, const char *const *choices, size_t count)
{
    const cook_json value = cook_json_member(owner, key);
    return cook_json_string_or(value, "")[0] != 0 ? cook_json_choice(value, choices, count) : 0;
}

source_image cook_tiled_read_image(tiled_reader *reader, const tiled_file *file, cook_json owner, tiled_path *path)
{
    const cook_json reference = cook_json_member(owner, "image");
    *path = cook_json_string_or(reference, "")[0] != 0 ? cook_tiled_resolve(reader, file, reference) : (tiled_path){0};
    // Tiled writes -1 for a picture that it could not load.
    const cook_vec2 size = cook_tiled_pair(owner, "imagewidth", "imageheight", 0);
    return (source_image){.path = path->stored,
                          .width = (uint32_t)fmax(size.x, 0),
                          .height = (uint32_t)fmax(size.y, 0),
                          .transparent_color = cook_tiled_color(owner, "transparentcolor", 0)};
}
