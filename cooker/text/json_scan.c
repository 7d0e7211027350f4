// The pass that comes before cJSON's. cJSON accepts some broken files, says little about the rest, keeps no positions
// and spends 80 bytes on each number of a tile layer; this pass makes up for all four.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/text/json_document.h"

#include <string.h>

enum {
    MOST_DEPTH = 4 * COOK_MOST_NESTING, // a nested group or property takes two levels of JSON
    MOST_NUMBER_LENGTH = 63,            // cJSON's own limit
};

typedef struct scanner {
    cook_context *cook;
    cook_json_document *document;
    const cook_decoded *text;
    const char *bulk_key;
    const char *at;
    const char *end;
    const char *line_start; // moved on for each continuation byte, so that columns count characters
    uint32_t line;
    const char *kept_up_to;
    cook_text kept;
} scanner;

static cook_json_mark mark_here(const scanner *scan)
{
    return (cook_json_mark){scan->line, (uint32_t)(scan->at - scan->line_start) + 1, CUBBY_NONE};
}

_Noreturn static void fail(const scanner *scan, const char *remedy, const char *message)
{
    if (scan->at >= scan->end) {
        remedy = "Save the file again, or restore it from version control.";
        message = scan->document->marks.count <= 1 && scan->text->size == 0
                      ? "the file is empty"
                      : "the file ends too soon, so it may have been cut short";
    }
    cook_fail_syntax(scan->cook, scan->text, scan->line, mark_here(scan).column, remedy, message);
}

_Noreturn static void fail_expecting(const scanner *scan, const char *wanted)
{
    const char *remedy = "Correct the JSON here.";
    const size_t length = cook_utf8_length(scan->at);
    if (*scan->at == '/' || *scan->at == '#') {
        remedy = "Remove the comment: JSON has none.";
    } else if (*scan->at == '\'' || strncmp(scan->at, "\xE2\x80", 2) == 0) {
        remedy = "Put text between plain double quotes.";
    }
    if (length == 0 || (uint8_t)*scan->at < ' ') {
        fail(scan, "Save the file as UTF-8 text.",
             cook_format(scan->cook, "expected %s, but found the byte 0x%02X", wanted, (uint8_t)*scan->at));
    }
    fail(scan, remedy, cook_format(scan->cook, "expected %s, but found '%.*s'", wanted, (int)length, scan->at));
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static void skip_space(scanner *scan)
{
    for (; is_space(*scan->at); scan->at++) {
        if (*scan->at == '\n' || (*scan->at == '\r' && scan->at[1] != '\n')) {
            scan->line++;
            scan->line_start = scan->at + 1;
        }
    }
}

static bool accept(scanner *scan, const char *word)
{
    const size_t length = strlen(word);
    const bool found = strncmp(scan->at, word, length) == 0;
    scan->at += found ? length : 0;
    return found;
}

static uint32_t scan_unit(scanner *scan)
{
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++, scan->at++) {
        const char letter = (char)(*scan->at | 0x20);
        if (!is_digit(*scan->at) && (letter < 'a' || letter > 'f')) {
            fail_expecting(scan, "four hexadecimal digits after \\u");
        }
        unit = unit * 16 + (uint32_t)(is_digit(*scan->at) ? *scan->at - '0' : letter - 'a' + 10);
    }
    return unit;
}

static void scan_escape(scanner *scan)
{
    if (accept(scan, "\\u")) {
        const uint32_t unit = scan_unit(scan);
        const bool is_pair = (unit & 0xFC00) == 0xD800 && accept(scan, "\\u") && (scan_unit(scan) & 0xFC00) == 0xDC00;
        if (unit == 0 || ((unit & 0xF800) == 0xD800 && !is_pair)) {
            fail(scan, "Remove the escape.", "a \\u escape stands for zero, or for half a character");
        }
        return;
    }
    scan->at++;
    if (*scan->at == 0 || strchr("\"\\/bfnrt", *scan->at) == NULL) {
        fail(scan, "Write a backslash as \\\\, or use forward slashes in paths.", "a backslash starts no known escape");
    }
    scan->at++;
}

static void scan_string(scanner *scan)
{
    for (scan->at++; *scan->at != '"';) {
        const uint8_t byte = (uint8_t)*scan->at;
        if (byte == '\\') {
            scan_escape(scan);
        } else if (byte >= 0x80) {
            const size_t length = cook_utf8_length(scan->at);
            if (length == 0) {
                fail(scan, "Save the file as UTF-8.", "the text is not UTF-8");
            }
            scan->at += length;
            scan->line_start += length - 1;
        } else if (byte >= ' ' || byte == '\t') {
            scan->at++;
        } else {
            fail(scan, "Close the quote, or write a line break as \\n.",
                 "a string holds a line break or another control character");
        }
    }
    scan->at++;
}

static void scan_digits(scanner *scan)
{
    if (!is_digit(*scan->at)) {
        fail_expecting(scan, "a digit");
    }
    while (is_digit(*scan->at)) {
        scan->at++;
    }
}

static void scan_number(scanner *scan)
{
    const char *start = scan->at;
    scan->at += *scan->at == '-';
    if (*scan->at == '0' && is_digit(scan->at[1])) {
        fail(scan, "Remove the zero.", "a number has a leading zero");
    }
    scan_digits(scan);
    if (*scan->at == '.') {
        scan->at++;
        scan_digits(scan);
    }
    if (*scan->at == 'e' || *scan->at == 'E') {
        scan->at += scan->at[1] == '+' || scan->at[1] == '-' ? 2 : 1;
        scan_digits(scan);
    }
    if (scan->at - start > MOST_NUMBER_LENGTH) {
        scan->at = start;
        fail(scan, "Round it.", "a number has more than 63 characters");
    }
}

// One number, with the space around it. Returns what follows, or NULL.
static inline const char *scan_whole(const char *at, uint32_t *number)
{
    while (is_space(*at)) {
        at++;
    }
    uint64_t value = (uint64_t)(uint8_t)*at - '0';
    if (value > 9) {
        return NULL;
    }
    for (at++; is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
        if (value > UINT32_MAX) {
            return NULL;
        }
    }
    *number = (uint32_t)value;
    while (*at != ',' && is_space(*at)) {
        at++;
    }
    return at;
}

const char *cook_scan_bulk(cook_context *cook, const char *text, const char *end, cook_indices *numbers)
{
    // A number and its comma take two bytes or more. The part of this that goes unused is never touched.
    uint32_t *items = cook_resize(cook, NULL, (size_t)(end - text) / 2 + 1, sizeof(uint32_t));
    size_t count = 0;
    const char *at = text;
    for (const char *start = text;; start = at + 1) {
        const char *next = scan_whole(start, &items[count]);
        if (next == NULL) {
            break;
        }
        count++;
        at = next;
        if (*at != ',') {
            break;
        }
    }
    *numbers = (cook_indices){cook_resize(cook, items, count, sizeof(uint32_t)), count, count};
    return at;
}

// Takes the array that starts here out of the text, if it holds only whole numbers.
static bool lift_bulk(scanner *scan)
{
    const char *first = scan->at + 1;
    uint32_t number = 0;
    const char *close = scan_whole(first, &number) == NULL ? NULL : memchr(first, ']', (size_t)(scan->end - first));
    if (close == NULL) {
        return false;
    }
    cook_indices numbers;
    if (cook_scan_bulk(scan->cook, first, close, &numbers) != close) {
        cook_free(scan->cook, numbers.items);
        return false;
    }
    cook_json_document *document = scan->document;
    document->marks.items[document->marks.count - 1].bulk = (uint32_t)document->bulks.count;
    COOK_PUSH(scan->cook, document->bulks, numbers);
    cook_append_bytes(scan->cook, &scan->kept, scan->kept_up_to, (size_t)(first - scan->kept_up_to));
    for (const char *at = first; (at = memchr(at, '\n', (size_t)(close - at))) != NULL; scan->line++) {
        scan->line_start = ++at;
    }
    scan->kept_up_to = close;
    scan->at = close + 1;
    return true;
}

// Returns whether it is the bulk key.
static bool scan_key(scanner *scan)
{
    if (*scan->at != '"') {
        fail_expecting(scan, "a key in double quotes");
    }
    const char *key = scan->at + 1;
    scan_string(scan);
    const size_t length = (size_t)(scan->at - key) - 1;
    skip_space(scan);
    if (*scan->at != ':') {
        fail_expecting(scan, "a colon");
    }
    scan->at++;
    skip_space(scan);
    return scan->bulk_key != NULL && length == strlen(scan->bulk_key) && memcmp(key, scan->bulk_key, length) == 0;
}

static void scan_value(scanner *scan, bool has_key, uint32_t depth);

static void scan_container(scanner *scan, uint32_t depth)
{
    const bool is_object = *scan->at == '{';
    const char close = is_object ? '}' : ']';
    if (depth >= MOST_DEPTH) {
        const cubby_place place = {.file = scan->text->path, .line = scan->line, .column = mark_here(scan).column};
        cook_fail(scan->cook, CODE_LIMIT_EXCEEDED, &place, "Flatten the file.", "values are nested more than %d deep",
                  MOST_DEPTH);
    }
    scan->at++;
    skip_space(scan);
    for (bool more = *scan->at != close; more;) {
        scan_value(scan, is_object, depth + 1);
        skip_space(scan);
        more = *scan->at == ',';
        if (more) {
            scan->at++;
            skip_space(scan);
        }
        if (more && *scan->at == close) {
            fail(scan, "Remove the comma before this bracket.", "a comma has nothing after it");
        }
    }
    if (*scan->at != close) {
        fail_expecting(scan, is_object ? "a comma or '}'" : "a comma or ']'");
    }
    scan->at++;
}

static void scan_value(scanner *scan, bool has_key, uint32_t depth)
{
    COOK_PUSH(scan->cook, scan->document->marks, mark_here(scan));
    if (has_key && scan_key(scan) && *scan->at == '[' && lift_bulk(scan)) {
        return;
    }
    if (*scan->at == '{' || *scan->at == '[') {
        scan_container(scan, depth);
    } else if (*scan->at == '"') {
        scan_string(scan);
    } else if (*scan->at == '-' || is_digit(*scan->at)) {
        scan_number(scan);
    } else if (!accept(scan, "true") && !accept(scan, "false") && !accept(scan, "null")) {
        fail_expecting(scan, "a value");
    }
}

char *cook_json_scan(cook_json_document *document, const cook_decoded *text, const char *bulk_key)
{
    scanner scan = {.cook = document->cook,
                    .document = document,
                    .text = text,
                    .bulk_key = bulk_key,
                    .at = text->bytes,
                    .end = text->bytes + text->size,
                    .line_start = text->bytes,
                    .line = 1,
                    .kept_up_to = text->bytes};
    skip_space(&scan);
    scan_value(&scan, false, 0);
    cook_append_bytes(scan.cook, &scan.kept, scan.kept_up_to, (size_t)(scan.at - scan.kept_up_to));
    skip_space(&scan);
    if (scan.at != scan.end) {
        fail(&scan, "Remove it, or look for a bracket that closes too soon.",
             "there is text after the end of the JSON");
    }
    return scan.kept.items;
}
