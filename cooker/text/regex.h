// Regular expressions from a user's file, run by PCRE2 as Tiled runs them, over UTF-8 and with a limit on their work.
#ifndef CUBBY_COOKER_TEXT_REGEX_H
#define CUBBY_COOKER_TEXT_REGEX_H

#include "cooker/text/json.h"

typedef struct cook_regex cook_regex;

// Compiles the pattern that a JSON string holds, or fails at its place. It lasts until the job ends, but the value's
// document must stay open while it is used.
cook_regex *cook_regex_compile(cook_context *cook, cook_json pattern);

uint32_t cook_regex_group_count(const cook_regex *regex);

// The number of a named group, or CUBBY_NONE.
uint32_t cook_regex_find_group(const cook_regex *regex, const char *name);

// Whether the pattern matches anywhere in a text. If that takes too much work, it fails at the pattern's place.
bool cook_regex_search(cook_regex *regex, const char *text);

// A copy of what a group, counted from 1, captured in the last match. NULL if it took no part, or is CUBBY_NONE.
char *cook_regex_group(const cook_regex *regex, uint32_t group);

#endif
