// Reading the values of a document.
#include "cooker/base/text.h"
#include "cooker/text/json_document.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *const kind_names[] = {"nothing",  "null",     "true or false", "a number",
                                         "a string", "an array", "an object"};

cook_json_kind cook_json_kind_of(cook_json value)
{
    if (value.node == NULL) {
        return COOK_JSON_ABSENT;
    }
    switch (value.node->type & 0xFF) {
    case cJSON_False:
    case cJSON_True:
        return COOK_JSON_BOOL;
    case cJSON_Number:
        return COOK_JSON_NUMBER;
    case cJSON_String:
        return COOK_JSON_STRING;
    case cJSON_Array:
        return COOK_JSON_ARRAY;
    case cJSON_Object:
        return COOK_JSON_OBJECT;
    default:
        return COOK_JSON_NULL;
    }
}

bool cook_json_exists(cook_json value)
{
    return value.node != NULL;
}

void cook_json_loosen(cook_json value)
{
    value.document->is_loose = true;
}

void cook_json_set_scope(cook_json value, const char *layer, uint32_t object_id)
{
    value.document->layer = layer;
    value.document->object_id = object_id;
}

cubby_place cook_json_place(cook_json value)
{
    const cook_json_document *document = value.document;
    const cook_json_origin origin = document->origins.items[value.node != NULL ? value.index : value.owner];
    return (cubby_place){.file = document->path,
                         .layer = document->layer,
                         .object_id = document->object_id,
                         .line = origin.line,
                         .column = origin.column};
}

static void append_key(cook_context *cook, cook_text *path, const char *key)
{
    cook_append(cook, path, "%s%s", path->count > 0 ? "." : "", key);
}

const char *cook_json_path(cook_json value)
{
    cook_context *cook = value.document->cook;
    const cook_json_origin *origins = value.document->origins.items;
    const uint32_t target = value.node != NULL ? value.index : value.owner;
    cook_text path = {0};
    const cJSON *node = value.document->root;
    for (uint32_t at = 0; at != target;) {
        size_t index = 0;
        for (at++, node = node->child; origins[at].end <= target; at = origins[at].end, node = node->next) {
            index++;
        }
        if (node->string != NULL) {
            append_key(cook, &path, node->string);
        } else {
            cook_append(cook, &path, "[%zu]", index);
        }
    }
    if (value.node == NULL && value.key != NULL) {
        append_key(cook, &path, value.key);
    }
    return path.count > 0 ? path.items : "";
}

void cook_json_fail(cook_json value, const char *remedy, const char *format, ...)
{
    cook_context *cook = value.document->cook;
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(cook, format, arguments);
    va_end(arguments);
    cubby_place place = cook_json_place(value);
    const char *path = cook_json_path(value);
    place.item = path[0] != 0 ? path : NULL;
    cook_fail(cook, CODE_BAD_VALUE, &place, remedy, "%s", message);
}

// Fails with what a value should be, and what it is.
_Noreturn static void fail_wanting(cook_json value, const char *wanted, const char *remedy)
{
    cook_context *cook = value.document->cook;
    const char *name = value.key != NULL ? cook_format(cook, "\"%s\"", value.key) : "the value";
    const cook_json_kind kind = cook_json_kind_of(value);
    const char *found = kind_names[kind];
    if (kind == COOK_JSON_ABSENT) {
        cook_json_fail(value, cook_format(cook, "Add it, as %s.", wanted), "%s is missing", name);
    }
    if (kind == COOK_JSON_NUMBER) {
        found = cook_format(cook, "%.15g", value.node->valuedouble);
    } else if (kind == COOK_JSON_BOOL) {
        found = cJSON_IsTrue(value.node) ? "true" : "false";
    } else if (kind == COOK_JSON_STRING && strlen(value.node->valuestring) <= 80) {
        found = cook_format(cook, "\"%s\"", value.node->valuestring);
    }
    cook_json_fail(value, remedy != NULL ? remedy : "Correct the value.", "%s must be %s, but is %s", name, wanted,
                   found);
}

cook_json cook_json_require(cook_json value, cook_json_kind kind)
{
    if (cook_json_kind_of(value) != kind) {
        fail_wanting(value, kind_names[kind], NULL);
    }
    return value;
}

static bool is_omitted(cook_json value)
{
    return value.node == NULL || (value.document->is_loose && cJSON_IsNull(value.node));
}

static cook_json first_in(cook_json container, cook_json_kind kind)
{
    if (is_omitted(container)) {
        return (cook_json){.document = container.document, .owner = container.owner};
    }
    const cJSON *child = cook_json_require(container, kind).node->child;
    return (cook_json){container.document, child, child != NULL ? child->string : NULL, container.index + 1,
                       container.index};
}

cook_json cook_json_first_member(cook_json object)
{
    return first_in(object, COOK_JSON_OBJECT);
}

cook_json cook_json_first_item(cook_json array)
{
    return first_in(array, COOK_JSON_ARRAY);
}

cook_json cook_json_next(cook_json value)
{
    if (value.node != NULL) {
        value.node = value.node->next;
        value.index = value.document->origins.items[value.index].end;
    }
    value.key = value.node != NULL ? value.node->string : NULL;
    return value;
}

cook_json cook_json_member(cook_json object, const char *key)
{
    cook_json member = cook_json_first_member(object);
    while (member.node != NULL && (member.node->string[0] != key[0] || strcmp(member.node->string, key) != 0)) {
        member.node = member.node->next;
        member.index = object.document->origins.items[member.index].end;
    }
    member.key = key;
    return member;
}

size_t cook_json_count(cook_json array)
{
    size_t count = 0;
    COOK_JSON_ITEMS (item, array) {
        count++;
    }
    return count;
}

static bool read_number(cook_json value, double *number)
{
    if (cJSON_IsNumber(value.node)) {
        *number = value.node->valuedouble;
        return true;
    }
    if (!cJSON_IsString(value.node) || !value.document->is_loose) {
        return false;
    }
    const char *text = value.node->valuestring;
    const char *end = cook_parse_number(text + strspn(text, " "), number);
    return end != NULL && end[strspn(end, " ")] == 0;
}

bool cook_json_bool(cook_json value)
{
    if (value.document->is_loose) {
        double number = 0;
        if (read_number(value, &number) && (number == 0 || number == 1)) {
            return number == 1;
        }
        const char *text = cJSON_IsString(value.node) ? value.node->valuestring : "";
        if (cook_equal_ignoring_case(text, "true") || cook_equal_ignoring_case(text, "false")) {
            return cook_equal_ignoring_case(text, "true");
        }
    }
    return cJSON_IsTrue(cook_json_require(value, COOK_JSON_BOOL).node);
}

double cook_json_number(cook_json value)
{
    double number = 0;
    if (!read_number(value, &number)) {
        fail_wanting(value, kind_names[COOK_JSON_NUMBER], NULL);
    }
    return number;
}

double cook_json_number_within(cook_json value, double least, double most)
{
    const double number = cook_json_number(value);
    if (number < least || number > most) {
        cook_context *cook = value.document->cook;
        fail_wanting(value,
                     most > 1e30 ? cook_format(cook, "at least %.15g", least)
                                 : cook_format(cook, "from %.15g to %.15g", least, most),
                     NULL);
    }
    return number;
}

int64_t cook_json_integer(cook_json value, int64_t least, int64_t most)
{
    const double most_exact = 9007199254740992.0;
    double number = 0;
    if (!read_number(value, &number) || number != floor(number) || fabs(number) > most_exact ||
        (int64_t)number < least || (int64_t)number > most) {
        fail_wanting(
            value, cook_format(value.document->cook, "a whole number from %" PRId64 " to %" PRId64, least, most), NULL);
    }
    return (int64_t)number;
}

const char *cook_json_string(cook_json value)
{
    return cook_json_require(value, COOK_JSON_STRING).node->valuestring;
}

static size_t find_word(const char *word, const char *const *words, size_t count)
{
    size_t index = 0;
    while (index < count && strcmp(word, words[index]) != 0) {
        index++;
    }
    return index;
}

static const char *list_words(cook_context *cook, const char *const *words, size_t count)
{
    cook_text list = {0};
    for (size_t i = 0; i < count; i++) {
        const char *separator = i + 1 == count ? " or " : ", ";
        cook_append(cook, &list, "%s\"%s\"", i == 0 ? "" : separator, words[i]);
    }
    return count > 0 ? list.items : "none";
}

size_t cook_json_choice(cook_json value, const char *const *choices, size_t count)
{
    cook_context *cook = value.document->cook;
    if (!cJSON_IsString(value.node)) {
        fail_wanting(value, list_words(cook, choices, count), NULL);
    }
    const size_t index = find_word(value.node->valuestring, choices, count);
    if (index == count) {
        const char *nearest = cook_closest_word(value.node->valuestring, choices, count);
        fail_wanting(value, list_words(cook, choices, count),
                     nearest != NULL ? cook_format(cook, "Did you mean \"%s\"?", nearest) : NULL);
    }
    return index;
}

void cook_json_numbers(cook_json value, double *numbers, size_t count)
{
    if (!cJSON_IsArray(value.node)) {
        fail_wanting(value, cook_format(value.document->cook, "an array of %zu numbers", count), NULL);
    }
    if (cook_json_count(value) != count) {
        cook_json_fail(value, "Correct the array.", "the array must have %zu numbers, but has %zu", count,
                       cook_json_count(value));
    }
    COOK_JSON_ITEMS (item, value) {
        *numbers++ = cook_json_number(item);
    }
}

bool cook_json_bool_or(cook_json value, bool fallback)
{
    return value.node != NULL ? cook_json_bool(value) : fallback;
}

double cook_json_number_or(cook_json value, double fallback)
{
    return value.node != NULL ? cook_json_number(value) : fallback;
}

double cook_json_number_within_or(cook_json value, double least, double most, double fallback)
{
    return value.node != NULL ? cook_json_number_within(value, least, most) : fallback;
}

int64_t cook_json_integer_or(cook_json value, int64_t least, int64_t most, int64_t fallback)
{
    return value.node != NULL ? cook_json_integer(value, least, most) : fallback;
}

const char *cook_json_string_or(cook_json value, const char *fallback)
{
    return is_omitted(value) ? fallback : cook_json_string(value);
}

void cook_json_check_keys(cook_json object, const char *const *keys, size_t count)
{
    cook_context *cook = object.document->cook;
    const char *path = NULL;
    COOK_JSON_MEMBERS (member, object) {
        if (find_word(member.key, keys, count) < count) {
            continue;
        }
        path = path != NULL ? path : cook_json_path(object);
        cubby_place place = cook_json_place(member);
        place.item = path[0] != 0 ? path : NULL;
        const char *nearest = cook_closest_word(member.key, keys, count);
        if (nearest != NULL) {
            cook_report(cook, CODE_UNKNOWN_KEY, &place, "Correct its spelling, or remove it.",
                        "unknown key \"%s\"; did you mean \"%s\"?", member.key, nearest);
        } else {
            cook_report(cook, CODE_UNKNOWN_KEY, &place,
                        cook_format(cook, "Remove it, or use %s.", list_words(cook, keys, count)), "unknown key \"%s\"",
                        member.key);
        }
    }
    if (path != NULL) {
        cook_stop_on_errors(cook);
    }
}

cook_indices cook_json_take_bulk(cook_json array)
{
    cook_json_document *document = array.document;
    const uint32_t bulk = document->origins.items[cook_json_require(array, COOK_JSON_ARRAY).index].bulk;
    cook_indices numbers = {0};
    if (bulk < document->bulks.count) {
        numbers = document->bulks.items[bulk];
        document->bulks.items[bulk] = (cook_indices){0};
    }
    COOK_JSON_ITEMS (item, array) {
        COOK_PUSH(document->cook, numbers, (uint32_t)cook_json_integer(item, 0, UINT32_MAX));
    }
    return numbers;
}
