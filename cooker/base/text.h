// Strings in a context's memory. A job runs in the C locale, so numbers are read and written with a point.
#ifndef CUBBY_COOKER_BASE_TEXT_H
#define CUBBY_COOKER_BASE_TEXT_H

#include "cooker/base/array.h"

#include <stdarg.h>

char *cook_copy_text(cook_context *cook, const char *text, size_t length);
char *cook_format(cook_context *cook, const char *format, ...) COOK_PRINTF(2);
char *cook_format_list(cook_context *cook, const char *format, va_list arguments);

// Text under construction. After any append, `items` ends in a zero that `count` leaves out.
typedef COOK_ARRAY(char) cook_text;
void cook_append_bytes(cook_context *cook, cook_text *text, const void *bytes, size_t size);
void cook_append(cook_context *cook, cook_text *text, const char *format, ...) COOK_PRINTF(3);

// The names between a list's commas, without the spaces around them.
cook_names cook_split_names(cook_context *cook, const char *list);

// These fold the case of ASCII letters only.
bool cook_equal_ignoring_case(const char *left, const char *right);
bool cook_ends_with_ignoring_case(const char *text, const char *ending);

// Matches a whole string against a pattern in which * is any run of characters and ? is any one.
bool cook_matches_pattern(const char *pattern, const char *text, bool ignore_case);

// The candidate that a misspelt word most likely meant, or NULL if none is close.
const char *cook_closest_word(const char *word, const char *const *candidates, size_t count);

// Reads a finite decimal number. Returns where it ends, or NULL if there is none.
const char *cook_parse_number(const char *text, double *number);

#endif
