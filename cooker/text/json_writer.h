// Writes JSON into memory. Every value takes its key, which is NULL inside an array and at the top.
#ifndef CUBBY_COOKER_TEXT_JSON_WRITER_H
#define CUBBY_COOKER_TEXT_JSON_WRITER_H

#include "cooker/base/text.h"

// Start from {.cook = cook}. A line ends after each complete top-level value.
typedef struct json_writer {
    cook_context *cook;
    cook_text text;
    uint32_t broken_depth; // containers down to this depth put each member on a line; 0 for all on one line
    uint32_t depth;
    bool has_member;
} json_writer;

void cook_begin_object(json_writer *json, const char *key);
void cook_end_object(json_writer *json);
void cook_begin_array(json_writer *json, const char *key);
void cook_end_array(json_writer *json);

// Any bytes will do. NULL is written as null.
void cook_put_string(json_writer *json, const char *key, const char *value);
void cook_put_bool(json_writer *json, const char *key, bool value);
void cook_put_integer(json_writer *json, const char *key, int64_t value);

// CUBBY_NONE is written as null.
void cook_put_index(json_writer *json, const char *key, uint32_t index);

// With just enough digits to read back the same. A float that is a multiple of 1/16, as every 2D vertex is, is exact
// even when read as a double. NaN and infinity are written as null.
void cook_put_double(json_writer *json, const char *key, double value);
void cook_put_float(json_writer *json, const char *key, float value);

// [x, y], or [x, y, z].
void cook_put_point2(json_writer *json, const char *key, cubby_vec2 point);
void cook_put_point3(json_writer *json, const char *key, cubby_vec3 point);
void cook_put_point(json_writer *json, const char *key, cubby_vec3 point, uint32_t dimensions);

// The digits of cook_put_float(), for other text formats. The value must be finite.
void cook_append_float(cook_context *cook, cook_text *text, float value);

#endif
