// Members that many kinds of owner have. Strings are copies, and NULL if absent or empty.
#ifndef CUBBY_COOKER_IMPORT_TILED_MEMBERS_H
#define CUBBY_COOKER_IMPORT_TILED_MEMBERS_H

#include "cooker/import/tiled/reader.h"

// Far past any level, and yet small enough that no product of a few such numbers overflows a float.
#define TILED_MOST_NUMBER 1e9

const char *cook_tiled_text(cook_context *cook, cook_json owner, const char *key);
const char *cook_tiled_class_name(cook_context *cook, cook_json owner); // of an object or a tile
double cook_tiled_number(cook_json owner, const char *key, double fallback);
cook_vec2 cook_tiled_pair(cook_json owner, const char *x_key, const char *y_key, double fallback);
uint32_t cook_tiled_count(cook_json owner, const char *key, uint32_t fallback);
uint32_t cook_tiled_color(cook_json owner, const char *key, uint32_t fallback);
bool cook_tiled_parse_color(const char *text, uint32_t *color);

// The index of a member among `choices`, or 0 if it is absent.
size_t cook_tiled_choice(cook_json owner, const char *key, const char *const *choices, size_t count);

// `path` receives where the picture is on disk.
source_image cook_tiled_read_image(tiled_reader *reader, const tiled_file *file, cook_json owner, tiled_path *path);

#endif
