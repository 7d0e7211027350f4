// JSON, parsed by cJSON. This layer is strict, knows the line and column of every value, and ends the job with a
// diagnostic when a file or a value is not what the caller asks for. All that it returns lasts until cook_json_close()
// or the job's end.
#ifndef CUBBY_COOKER_TEXT_JSON_H
#define CUBBY_COOKER_TEXT_JSON_H

#include "cooker/base/files.h"
#include "cooker/base/report.h"

typedef struct cook_json_document cook_json_document;

// A value, or the absence of one. Pass it by value.
typedef struct cook_json {
    cook_json_document *document;
    const struct cJSON *node; // NULL if absent
    const char *key;          // NULL unless it is a member of an object
    uint32_t index;           // among the document's values, in the order of the text
    uint32_t owner;           // the index of the nearest container that exists, to say where an absent value belongs
} cook_json;

typedef enum cook_json_kind {
    COOK_JSON_ABSENT,
    COOK_JSON_NULL,
    COOK_JSON_BOOL,
    COOK_JSON_NUMBER,
    COOK_JSON_STRING,
    COOK_JSON_ARRAY,
    COOK_JSON_OBJECT,
} cook_json_kind;

// Parses UTF-8 or UTF-16, with or without a byte order mark. It refuses merge conflicts, text after the value,
// repeated keys, bad escapes, bad UTF-8 and numbers that are not finite. The file's bytes are not changed or kept.
cook_json cook_json_parse(cook_context *cook, const cook_file *file);

// A view of another job's document, whose faults end this job instead. It must not be closed, or have bulks taken.
cook_json_document *cook_json_borrow(cook_context *cook, const cook_json_document *document);

// Optional, but it keeps the peak low.
void cook_json_close(cook_json root);

cook_json_kind cook_json_kind_of(cook_json value);
bool cook_json_exists(cook_json value);

// Each of these fails if its argument is present and of the wrong kind. An absent container has nothing in it.
cook_json cook_json_member(cook_json object, const char *key);
cook_json cook_json_first_member(cook_json object);
cook_json cook_json_first_item(cook_json array);
size_t cook_json_count(cook_json array);

// The next member or item, which is absent after the last.
cook_json cook_json_next(cook_json value);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define COOK_JSON_ITEMS(item, array)                                                                                   \
    for (cook_json item = cook_json_first_item(array); (item).node != NULL; (item) = cook_json_next(item))
#define COOK_JSON_MEMBERS(member, object)                                                                              \
    for (cook_json member = cook_json_first_member(object); (member).node != NULL; (member) = cook_json_next(member))
// NOLINTEND(bugprone-macro-parentheses)

// Returns the value, or fails if it is absent or of another kind.
cook_json cook_json_require(cook_json value, cook_json_kind kind);

// These fail if the value is absent, of another kind, or out of range. Bounds are inclusive.
bool cook_json_bool(cook_json value);
double cook_json_number(cook_json value);
double cook_json_number_within(cook_json value, double least, double most);
int64_t cook_json_integer(cook_json value, int64_t least, int64_t most);
const char *cook_json_string(cook_json value);

// The index of a string among `choices`. Anything else fails, with the nearest choice as a hint.
size_t cook_json_choice(cook_json value, const char *const *choices, size_t count);

// An array of exactly `count` numbers.
void cook_json_numbers(cook_json value, double *numbers, size_t count);

// As above, but an absent value gives the fallback. A null does not.
bool cook_json_bool_or(cook_json value, bool fallback);
double cook_json_number_or(cook_json value, double fallback);
double cook_json_number_within_or(cook_json value, double least, double most, double fallback);
int64_t cook_json_integer_or(cook_json value, int64_t least, int64_t most, int64_t fallback);
const char *cook_json_string_or(cook_json value, const char *fallback);

// Reports each key of an object that is not among `keys` as an unknown-key error, with "did you mean", and then ends
// the job if there was one.
void cook_json_check_keys(cook_json object, const char *const *keys, size_t count);

// The file, line and column of a value, or of the container that lacks it. It takes constant time.
cubby_place cook_json_place(cook_json value);

// The way to a value from the root, such as "rules[2].layer". It searches, so keep it for diagnostics.
const char *cook_json_path(cook_json value);

// Fails with a bad-value error at the value's place, with its path as the place's `item`.
_Noreturn void cook_json_fail(cook_json value, const char *remedy, const char *format, ...) COOK_PRINTF(3);

// As cook_json_parse(), but an array of whole 32-bit numbers under the key `bulk_key` never becomes a node for each
// number. It reads as empty, except through cook_json_take_bulk().
cook_json cook_json_parse_bulk(cook_context *cook, const cook_file *file, const char *bulk_key);

// The numbers of an array that holds whole numbers of 32 bits, bulk or not. They are the caller's, so take them once.
cook_indices cook_json_take_bulk(cook_json array);

// As cook_json_parse(), but an array under the key `deferred_key` is only skimmed, and reads as empty. That keeps a
// file of many levels quick to take one from. The file's bytes must outlive the document.
cook_json cook_json_parse_deferring(cook_context *cook, const cook_file *file, const char *deferred_key);

// Parses such an array, with bulks under `bulk_key`, as a document of its own. Any other value is returned as it is.
cook_json cook_json_parse_deferred(cook_json array, const char *bulk_key);

// From now on this value's document is read as Tiled reads: a string may spell a number or a truth value, 0 and 1 are
// truth values, and null is an absent string or container.
void cook_json_loosen(cook_json value);

// Names the layer and object that places in this value's document lie in, until the next call. NULL and 0 are none.
void cook_json_set_scope(cook_json value, const char *layer, uint32_t object_id);

#endif
