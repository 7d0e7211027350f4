// Parses JSON with cJSON. A scan of the tokens comes first and does what cJSON cannot: it notes the line and column of
// each value, takes out big arrays of numbers, and stops at a token that cJSON would misread, such as "\u0000" or 007.
// The grammar is cJSON's alone. When that fails, a second scan goes to the same place, to say what is wrong there.
#include "cooker/base/limits.h"
#include "cooker/base/system.h"
#include "cooker/base/text.h"
#include "cooker/text/json_document.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_DEPTH = 4 * COOK_MOST_NESTING, // a nested group or property takes two levels of JSON
    MOST_NUMBER_LENGTH = 63,            // cJSON's own limit
    AFTER_KEY = 'k',
    AFTER_VALUE = 'v',
};

typedef struct scanner {
    cook_json_document *document;
    const cook_decoded *text;
    const char *bulk_key;
    bool defers; // arrays under that key, whatever they hold
    const char *at;
    const char *end;
    const char *line_start; // moved on for each continuation byte, so that columns count characters
    uint32_t line;
    uint32_t depth;
    bool in_object[MOST_DEPTH + 1]; // for each depth
    char previous;                  // the last token: one of [{,: or AFTER_KEY or AFTER_VALUE
    bool follows_bulk_key;
    cook_text kept; // what cJSON is to read
    const char *kept_up_to;
    const char *wanted; // what is wrong inside a token: the part that is missing, or else a message and its remedy
    const char *message;
    const char *remedy;
} scanner;

static bool refuse(scanner *scan, const char *remedy, const char *message)
{
    scan->remedy = remedy;
    scan->message = message;
    return false;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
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
            scan->wanted = "four hexadecimal digits after \\u";
            return 0;
        }
        unit = unit * 16 + (uint32_t)(is_digit(*scan->at) ? *scan->at - '0' : letter - 'a' + 10);
    }
    return unit;
}

static bool scan_escape(scanner *scan)
{
    if (accept(scan, "\\u")) {
        const uint32_t unit = scan_unit(scan);
        const bool is_pair = (unit & 0xFC00) == 0xD800 && accept(scan, "\\u") && (scan_unit(scan) & 0xFC00) == 0xDC00;
        return (unit != 0 && ((unit & 0xF800) != 0xD800 || is_pair)) ||
               refuse(scan, "Remove the escape.", "a \\u escape stands for zero, or for half a character");
    }
    scan->at++;
    if (*scan->at == 0 || strchr("\"\\/bfnrt", *scan->at) == NULL) {
        return refuse(scan, "Write a backslash as \\\\, or use forward slashes in paths.",
                      "a backslash starts no known escape");
    }
    scan->at++;
    return true;
}

static const char *skip_plain_text(const char *at)
{
    while ((int8_t)*at >= ' ' && *at != '"' && *at != '\\') {
        at++;
    }
    return at;
}

static bool scan_string(scanner *scan)
{
    for (scan->at = skip_plain_text(scan->at + 1); *scan->at != '"'; scan->at = skip_plain_text(scan->at)) {
        const uint8_t byte = (uint8_t)*scan->at;
        const size_t length = byte < 0x80 ? 1 : cook_utf8_length(scan->at);
        if (length == 0) {
            return refuse(scan, "Save the file as UTF-8.", "the text is not UTF-8");
        }
        if (byte < ' ' && byte != '\t') {
            return refuse(scan, "Close the quote, or write a line break as \\n.",
                          "a string holds a line break or another control character");
        }
        if (byte != '\\') {
            scan->at += length;
            scan->line_start += length - 1;
        } else if (!scan_escape(scan)) {
            return false;
        }
    }
    scan->at++;
    return true;
}

static bool scan_digits(scanner *scan)
{
    scan->wanted = is_digit(*scan->at) ? NULL : "a digit";
    while (is_digit(*scan->at)) {
        scan->at++;
    }
    return scan->wanted == NULL;
}

static bool scan_number(scanner *scan)
{
    const char *start = scan->at;
    scan->at += *scan->at == '-';
    if (*scan->at == '0' && is_digit(scan->at[1])) {
        return refuse(scan, "Remove the zero.", "a number has a leading zero");
    }
    bool is_good = scan_digits(scan) && (!accept(scan, ".") || scan_digits(scan));
    if (is_good && (*scan->at == 'e' || *scan->at == 'E')) {
        scan->at += scan->at[1] == '+' || scan->at[1] == '-' ? 2 : 1;
        is_good = scan_digits(scan);
    }
    if (scan->at - start > MOST_NUMBER_LENGTH) {
        scan->at = start;
        return refuse(scan, "Round it.", "a number has more than 63 characters");
    }
    return is_good;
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

static void keep_text(scanner *scan, const char *end)
{
    cook_append_bytes(scan->document->cook, &scan->kept, scan->kept_up_to, (size_t)(end - scan->kept_up_to));
}

static uint32_t column_of(const scanner *scan)
{
    return (uint32_t)(scan->at - scan->line_start) + 1;
}

// Moves on to `close`, and keeps the text that it passes from cJSON.
static void leave_out(scanner *scan, const char *close)
{
    keep_text(scan, scan->at);
    for (const char *at = scan->at; (at = memchr(at, '\n', (size_t)(close - at))) != NULL; scan->line++) {
        scan->line_start = ++at;
    }
    scan->kept_up_to = close;
    scan->at = close;
}

// Takes the contents of the array that has just begun out of the text, if they are all whole numbers.
static void take_out_bulk(scanner *scan)
{
    cook_json_document *document = scan->document;
    const size_t rest = (size_t)(scan->end - scan->at);
    uint32_t number = 0;
    const char *close = scan_whole(scan->at, &number) == NULL ? NULL : memchr(scan->at, ']', rest);
    cook_indices numbers = {0};
    if (close == NULL || cook_scan_bulk(document->cook, scan->at, close, &numbers) != close) {
        cook_free(document->cook, numbers.items);
        return;
    }
    document->origins.items[document->origins.count - 1].bulk = (uint32_t)document->bulks.count;
    COOK_PUSH(document->cook, document->bulks, numbers);
    leave_out(scan, close);
}

// Takes out the contents of the array that has just begun, by matching brackets, to be parsed if they are asked for.
static void defer_array(scanner *scan)
{
    const char *at = scan->at;
    for (size_t depth = 1; depth > 0; at++) {
        at += strcspn(at, "\"[]");
        for (bool in_string = *at == '"'; in_string; in_string = *at == '\\' && *++at != '\0') {
            at += 1 + strcspn(at + 1, "\"\\");
        }
        if (*at == '\0') {
            return;
        }
        depth += (size_t)(*at == '[') - (*at == ']');
    }
    cook_json_document *document = scan->document;
    document->origins.items[document->origins.count - 1].bulk = (uint32_t)document->deferred.count;
    COOK_PUSH(document->cook, document->deferred, (cook_json_span){scan->at - 1, at, scan->line, column_of(scan) - 1});
    leave_out(scan, at - 1);
}

static bool wants_key(const scanner *scan)
{
    return scan->in_object[scan->depth] && (scan->previous == '{' || scan->previous == ',');
}

// Returns false, without moving past it, at something that is not a good token.
static bool scan_token(scanner *scan)
{
    const char *start = scan->at;
    char token = *start;
    if (token == '[' || token == '{') {
        if (scan->depth == MOST_DEPTH) {
            const cubby_place place = {.file = scan->text->path, .line = scan->line, .column = column_of(scan)};
            cook_fail(scan->document->cook, CODE_LIMIT_EXCEEDED, &place, "Flatten the file.",
                      "values are nested more than %d deep", MOST_DEPTH);
        }
        scan->in_object[++scan->depth] = *scan->at++ == '{';
        if (token == '[' && scan->previous == ':' && scan->follows_bulk_key) {
            (scan->defers ? defer_array : take_out_bulk)(scan);
        }
    } else if ((token == ']' || token == '}') && scan->depth > 0) {
        scan->depth--;
        scan->at++;
        token = AFTER_VALUE;
    } else if (token == ',' || token == ':') {
        scan->at++;
    } else if (token == '"' && scan_string(scan)) {
        const size_t length = (size_t)(scan->at - start) - 2;
        scan->follows_bulk_key = scan->bulk_key != NULL && length == strlen(scan->bulk_key) &&
                                 memcmp(start + 1, scan->bulk_key, length) == 0;
        token = wants_key(scan) ? AFTER_KEY : AFTER_VALUE;
    } else if (token == '-' || is_digit(token)
                   ? scan_number(scan)
                   : token != '"' && (accept(scan, "true") || accept(scan, "false") || accept(scan, "null"))) {
        token = AFTER_VALUE;
    } else {
        return false;
    }
    scan->previous = token;
    return true;
}

static void skip_space(scanner *scan)
{
    const char *at = scan->at;
    for (; at < scan->end && is_space(*at); at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            scan->line++;
            scan->line_start = at + 1;
        }
    }
    scan->at = at;
}

// Goes on to the end, a bad token, or the token that is `limit` bytes into the kept text. Returns that token's start.
static const char *scan_up_to(scanner *scan, size_t limit)
{
    for (;;) {
        skip_space(scan);
        // Where a key should be and is not, cJSON points one byte too far.
        const char *start = scan->at;
        const size_t offset = scan->kept.count + (size_t)(start - scan->kept_up_to);
        const bool lacks_key = wants_key(scan) && *start != '"' && (*start != '}' || scan->previous == ',');
        if (offset + lacks_key >= limit || start >= scan->end) {
            return start;
        }
        if ((scan->previous == '[' || scan->previous == '{' || scan->previous == ',') && *start != ']' &&
            *start != '}') {
            COOK_PUSH(scan->document->cook, scan->document->origins,
                      (cook_json_origin){scan->line, column_of(scan), CUBBY_NONE, 0});
        }
        if (!scan_token(scan)) {
            return start;
        }
    }
}

// What should have come where a scan has stopped.
static const char *expected_token(const scanner *scan)
{
    if (scan->previous == AFTER_VALUE) {
        return scan->in_object[scan->depth] ? "a comma or '}'" : "a comma or ']'";
    }
    return scan->previous == AFTER_KEY ? "a colon" : wants_key(scan) ? "a key in double quotes" : "a value";
}

static void explain(scanner *scan)
{
    cook_context *cook = scan->document->cook;
    const char found = *scan->at;
    const char *wanted = scan->wanted != NULL ? scan->wanted : expected_token(scan);
    const size_t length = cook_utf8_length(scan->at);
    if (scan->at == scan->text->bytes + scan->text->size) {
        refuse(scan, "Save the file again, or restore it from version control.",
               scan->text->size == 0 ? "the file is empty" : "the file ends too soon, so it may have been cut short");
    } else if (scan->message != NULL && scan->wanted == NULL) {
        return;
    } else if (scan->depth == 0 && scan->previous == AFTER_VALUE) {
        refuse(scan, "Remove it, or look for a bracket that closes too soon.",
               "there is text after the end of the JSON");
    } else if (scan->previous == ',' && scan->depth > 0 && found == (scan->in_object[scan->depth] ? '}' : ']') &&
               scan->wanted == NULL) {
        refuse(scan, "Remove the comma before this bracket.", "a comma has nothing after it");
    } else if (length == 0 || (uint8_t)found < ' ') {
        refuse(scan, "Save the file as UTF-8 text.",
               cook_format(cook, "expected %s, but found the byte 0x%02X", wanted, (uint8_t)found));
    } else {
        const bool is_quote = found == '\'' || strncmp(scan->at, "\xE2\x80", 2) == 0;
        const char *remedy = is_quote ? "Put text between plain double quotes." : "Correct the JSON here.";
        refuse(scan, found == '/' || found == '#' ? "Remove the comment: JSON has none." : remedy,
               cook_format(cook, "expected %s, but found '%.*s'", wanted, (int)length, scan->at));
    }
}

static cook_json parse_span(cook_context *cook, const cook_decoded *text, cook_json_span span, const char *key,
                            bool defers)
{
    cook_json_document *document = cook_json_new_document(cook, text->path);
    const scanner fresh = {.document = document,
                           .text = text,
                           .bulk_key = key,
                           .defers = defers,
                           .at = span.start,
                           .end = span.end,
                           .line_start = span.start - (span.column - 1),
                           .line = span.line,
                           .previous = ',',
                           .kept_up_to = span.start};
    scanner scan = fresh;
    const char *last = scan_up_to(&scan, SIZE_MAX);
    keep_text(&scan, last);

    const char *stop = scan.kept.items;
    cook_system_lock(); // every parse writes cJSON's one error pointer
    errno = 0;
    document->root = cJSON_ParseWithOpts(scan.kept.items, &stop, true);
    const bool lacks_memory = document->root == NULL && errno == ENOMEM;
    cook_system_unlock();
    if (lacks_memory) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    if (document->root == NULL || last != span.end) {
        if (defers) {
            return parse_span(cook, text, span, NULL, false); // the fault may lie in what was skimmed
        }
        // A bad token is the fault only if cJSON accepted all before it, and wanted a token of its kind there.
        const size_t limit = (size_t)(stop - scan.kept.items);
        const bool is_in_place =
            scan.previous != AFTER_KEY && scan.previous != AFTER_VALUE && (*last == '"' || !wants_key(&scan));
        scanner again = fresh;
        scanner *fault = scan_up_to(&again, limit) == last && is_in_place ? &scan : &again;
        explain(fault);
        cook_fail_syntax(cook, text, fault->line, column_of(fault), fault->remedy, fault->message);
    }
    cook_free(cook, scan.kept.items);
    return cook_json_finish(document);
}

static cook_json_span whole_of(const cook_decoded *text)
{
    return (cook_json_span){text->bytes, text->bytes + text->size, 1, 1};
}

cook_json cook_json_parse_bulk(cook_context *cook, const cook_file *file, const char *bulk_key)
{
    const cook_decoded text = cook_decode_text(cook, file);
    const cook_json root = parse_span(cook, &text, whole_of(&text), bulk_key, false);
    cook_free(cook, text.copy);
    return root;
}

cook_json cook_json_parse_deferring(cook_context *cook, const cook_file *file, const char *deferred_key)
{
    const cook_decoded text = cook_decode_text(cook, file);
    const cook_json root = parse_span(cook, &text, whole_of(&text), deferred_key, true);
    root.document->text = text;
    return root;
}

cook_json cook_json_parse_deferred(cook_json array, const char *bulk_key)
{
    const cook_json_document *document = array.document;
    const uint32_t index = array.node != NULL ? document->origins.items[array.index].bulk : CUBBY_NONE;
    if (index >= document->deferred.count) {
        return array;
    }
    return parse_span(document->cook, &document->text, document->deferred.items[index], bulk_key, false);
}

cook_json cook_json_parse(cook_context *cook, const cook_file *file)
{
    return cook_json_parse_bulk(cook, file, NULL);
}
