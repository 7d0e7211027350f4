// Writes JSON, with the fewest digits that read back as the same number.
#include "cooker/text/json_writer.h"

#include "cooker/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(json_writer *json, const char *text)
{
    cook_append_bytes(json->cook, &json->text, text, strlen(text));
}

static void break_line(json_writer *json, uint32_t depth)
{
    cook_append(json->cook, &json->text, "\n%*s", (int)(2 * depth), "");
}

static void begin_value(json_writer *json, const char *key)
{
    const bool is_broken = json->depth > 0 && json->depth <= json->broken_depth;
    if (json->has_member) {
        append(json, is_broken ? "," : ", ");
    }
    if (is_broken) {
        break_line(json, json->depth);
    }
    if (key != NULL) {
        cook_append_json_string(json->cook, &json->text, key);
        append(json, ": ");
    }
}

static void end_value(json_writer *json)
{
    json->has_member = json->depth > 0;
    if (json->depth == 0) {
        append(json, "\n");
    }
}

static void write_word(json_writer *json, const char *key, const char *word)
{
    begin_value(json, key);
    append(json, word);
    end_value(json);
}

static void begin_container(json_writer *json, const char *key, const char *bracket)
{
    begin_value(json, key);
    append(json, bracket);
    json->depth++;
    json->has_member = false;
}

static void end_container(json_writer *json, const char *bracket)
{
    if (json->has_member && json->depth <= json->broken_depth) {
        break_line(json, json->depth - 1);
    }
    json->depth--;
    append(json, bracket);
    end_value(json);
}

void cook_begin_object(json_writer *json, const char *key)
{
    begin_container(json, key, "{");
}

void cook_end_object(json_writer *json)
{
    end_container(json, "}");
}

void cook_begin_array(json_writer *json, const char *key)
{
    begin_container(json, key, "[");
}

void cook_end_array(json_writer *json)
{
    end_container(json, "]");
}

void cook_put_string(json_writer *json, const char *key, const char *value)
{
    if (value == NULL) {
        write_word(json, key, "null");
        return;
    }
    begin_value(json, key);
    cook_append_json_string(json->cook, &json->text, value);
    end_value(json);
}

void cook_put_bool(json_writer *json, const char *key, bool value)
{
    write_word(json, key, value ? "true" : "false");
}

void cook_put_integer(json_writer *json, const char *key, int64_t value)
{
    begin_value(json, key);
    cook_append(json->cook, &json->text, "%" PRId64, value);
    end_value(json);
}

void cook_put_index(json_writer *json, const char *key, uint32_t index)
{
    if (index == CUBBY_NONE) {
        write_word(json, key, "null");
    } else {
        cook_put_integer(json, key, index);
    }
}

static void append_number(cook_context *cook, cook_text *text, double value, bool is_float)
{
    char digits[40];
    const bool is_single = is_float && (value * 16 != floor(value * 16) || fabs(value) > 1e9);
    for (int precision = is_single ? 6 : 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value == 0 ? 0 : value);
        const double read = strtod(digits, NULL);
        if (is_single ? (float)read == (float)value : read == value) {
            break;
        }
    }
    cook_append_bytes(cook, text, digits, strlen(digits));
}

void cook_append_float(cook_context *cook, cook_text *text, float value)
{
    append_number(cook, text, value, true);
}

static void write_number(json_writer *json, const char *key, double value, bool is_float)
{
    begin_value(json, key);
    if (isfinite(value)) {
        append_number(json->cook, &json->text, value, is_float);
    } else {
        append(json, "null");
    }
    end_value(json);
}

void cook_put_double(json_writer *json, const char *key, double value)
{
    write_number(json, key, value, false);
}

void cook_put_float(json_writer *json, const char *key, float value)
{
    write_number(json, key, value, true);
}

void cook_put_point(json_writer *json, const char *key, cubby_vec3 point, uint32_t dimensions)
{
    const uint32_t broken_depth = json->broken_depth;
    cook_begin_array(json, key);
    json->broken_depth = 0;
    cook_put_float(json, NULL, point.x);
    cook_put_float(json, NULL, point.y);
    if (dimensions == 3) {
        cook_put_float(json, NULL, point.z);
    }
    cook_end_array(json);
    json->broken_depth = broken_depth;
}

void cook_put_point2(json_writer *json, const char *key, cubby_vec2 point)
{
    cook_put_point(json, key, (cubby_vec3){point.x, point.y, 0}, 2);
}

void cook_put_point3(json_writer *json, const char *key, cubby_vec3 point)
{
    cook_put_point(json, key, point, 3);
}
