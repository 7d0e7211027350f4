// Text from a user's file stays text in every output. These accept any bytes, and give valid UTF-8.
#ifndef CUBBY_COOKER_TEXT_ESCAPE_H
#define CUBBY_COOKER_TEXT_ESCAPE_H

#include "cooker/base/text.h"

// Reads one character and steps past it. A byte that is not part of valid UTF-8 reads as U+FFFD.
uint32_t cook_next_character(const char **text);

// For a terminal: one line, with control characters spelt as escapes.
const char *cook_escape_terminal(cook_context *cook, const char *text);

// For the content or a quoted attribute of XML, SVG and HTML.
const char *cook_escape_markup(cook_context *cook, const char *text);

// Appends a JSON string, with its quotes.
void cook_append_json_string(cook_context *cook, cook_text *text, const char *string);

// Writes every byte as %XX but letters, digits and those in `kept`.
const char *cook_escape_percent(cook_context *cook, const char *text, const char *kept);

// Appends bytes as base64, with padding.
void cook_append_base64(cook_context *cook, cook_text *text, const void *bytes, size_t size);

#endif
