// Formatting, comparing and matching strings, and reading numbers.
#include "cooker/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
// The formats were checked where they were written, by the attribute on the functions that pass them here.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#endif

char *cook_copy_text(cook_context *cook, const char *text, size_t length)
{
    cook_text copy = {0};
    cook_append_bytes(cook, &copy, text, length);
    return copy.items;
}

void cook_append_bytes(cook_context *cook, cook_text *text, const void *bytes, size_t size)
{
    COOK_RESERVE(cook, *text, text->count + size + 1);
    if (size > 0) {
        memcpy(text->items + text->count, bytes, size);
    }
    text->count += size;
    text->items[text->count] = '\0';
}

static void append_list(cook_context *cook, cook_text *text, const char *format, va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    const int written = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    const size_t length = written > 0 ? (size_t)written : 0;
    if (length < sizeof brief) {
        cook_append_bytes(cook, text, brief, length);
        return;
    }
    COOK_RESERVE(cook, *text, text->count + length + 1);
    vsnprintf(text->items + text->count, length + 1, format, arguments);
    text->count += length;
}

void cook_append(cook_context *cook, cook_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(cook, text, format, arguments);
    va_end(arguments);
}

char *cook_format_list(cook_context *cook, const char *format, va_list arguments)
{
    cook_text text = {0};
    append_list(cook, &text, format, arguments);
    return text.items;
}

char *cook_format(cook_context *cook, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = cook_format_list(cook, format, arguments);
    va_end(arguments);
    return text;
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

cook_names cook_split_names(cook_context *cook, const char *list)
{
    cook_names names = {0};
    for (list += strspn(list, ", "); *list != '\0'; list += strspn(list, ", ")) {
        size_t length = strcspn(list, ",");
        while (list[length - 1] == ' ') {
            length--;
        }
        COOK_PUSH(cook, names, cook_copy_text(cook, list, length));
        list += length;
    }
    return names;
}

bool cook_equal_ignoring_case(const char *left, const char *right)
{
    while (*left != '\0' && fold(*left) == fold(*right)) {
        left++;
        right++;
    }
    return *left == *right;
}

bool cook_ends_with_ignoring_case(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    const size_t ending_length = strlen(ending);
    return length >= ending_length && cook_equal_ignoring_case(text + length - ending_length, ending);
}

static const char *next_character(const char *text)
{
    do {
        text++;
    } while (((unsigned char)*text & 0xC0) == 0x80);
    return text;
}

bool cook_matches_pattern(const char *pattern, const char *text, bool ignore_case)
{
    // Only the latest star ever needs to take more, which keeps the cost quadratic at worst.
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?') {
            pattern++;
            text = next_character(text);
        } else if (*pattern == *text || (ignore_case && fold(*pattern) == fold(*text))) {
            pattern++;
            text++;
        } else if (after_star != NULL) {
            pattern = after_star;
            star_end = next_character(star_end);
            text = star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

enum {
    LONGEST_WORD = 63,
};

static size_t least(size_t left, size_t right)
{
    return left < right ? left : right;
}

// Insertions, deletions, changes and swaps of neighbours that turn one word into the other.
static size_t edit_distance(const char *left, size_t left_length, const char *right, size_t right_length)
{
    uint8_t costs[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t row = 0; row <= left_length; row++) {
        for (size_t column = 0; column <= right_length; column++) {
            size_t cost = row + column;
            if (row > 0 && column > 0) {
                cost = least(costs[row - 1][column], costs[row][column - 1]) + 1;
                cost =
                    least(cost, (size_t)costs[row - 1][column - 1] + (fold(left[row - 1]) != fold(right[column - 1])));
            }
            if (row > 1 && column > 1 && left[row - 1] == right[column - 2] && left[row - 2] == right[column - 1]) {
                cost = least(cost, (size_t)costs[row - 2][column - 2] + 1);
            }
            costs[row][column] = (uint8_t)cost;
        }
    }
    return costs[left_length][right_length];
}

const char *cook_closest_word(const char *word, const char *const *candidates, size_t count)
{
    const size_t length = strlen(word);
    const char *closest = NULL;
    size_t bound = length / 3 + 2;
    for (size_t index = 0; index < count && length <= LONGEST_WORD; index++) {
        const size_t other_length = strlen(candidates[index]);
        if (other_length > LONGEST_WORD) {
            continue;
        }
        const size_t distance = edit_distance(word, length, candidates[index], other_length);
        if (distance < bound && (distance < length || distance == 0)) {
            bound = distance;
            closest = candidates[index];
        }
    }
    return closest;
}

const char *cook_parse_number(const char *text, double *number)
{
    // strtod also takes leading space, hexadecimal and words such as "nan", which no format of ours has.
    char *end = NULL;
    *number = strtod(text, &end);
    for (const char *at = text; at < end; at++) {
        if ((*at < '0' || *at > '9') && *at != '.' && *at != '-' && *at != '+' && fold(*at) != 'e') {
            return NULL;
        }
    }
    return end > text && isfinite(*number) ? end : NULL;
}
