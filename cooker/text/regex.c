// PCRE2, in the context's memory, so that the end of the job frees all of it.
#include "cooker/text/regex.h"

#include "cooker/base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MOST_STEPS = 1000 * 1000, // for one text
    MOST_KILOBYTES = 16 * 1024,
};

struct cook_regex {
    cook_context *cook;
    cook_json pattern;
    pcre2_code *code;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    const char *text;
};

static void *allocate(size_t size, void *cook)
{
    return cook_try_resize(cook, NULL, size);
}

static void release(void *memory, void *cook)
{
    cook_free(cook, memory);
}

static void *require(cook_context *cook, void *made)
{
    if (made == NULL) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    return made;
}

_Noreturn static void fail(const cook_regex *regex, int error, const char *remedy, const char *what)
{
    if (error == PCRE2_ERROR_NOMEMORY || error == PCRE2_ERROR_HEAP_FAILED) {
        cook_abort(regex->cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(error, reason, sizeof reason);
    cook_json_fail(regex->pattern, remedy, "the pattern %s: %s", what, (const char *)reason);
}

cook_regex *cook_regex_compile(cook_context *cook, cook_json pattern)
{
    cook_regex *regex = COOK_NEW(cook, cook_regex, 1);
    *regex = (cook_regex){.cook = cook, .pattern = pattern};
    pcre2_general_context *memory = require(cook, pcre2_general_context_create(allocate, release, cook));
    pcre2_compile_context *options = require(cook, pcre2_compile_context_create(memory));
    int error = 0;
    size_t offset = 0;
    regex->code = pcre2_compile((PCRE2_SPTR)cook_json_string(pattern), PCRE2_ZERO_TERMINATED,
                                PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C, &error, &offset, options);
    if (regex->code == NULL) {
        fail(regex, error, "Correct the regular expression.", cook_format(cook, "is broken after %zu bytes", offset));
    }
    regex->match = require(cook, pcre2_match_data_create_from_pattern(regex->code, memory));
    regex->limits = require(cook, pcre2_match_context_create(memory));
    pcre2_set_match_limit(regex->limits, MOST_STEPS);
    pcre2_set_heap_limit(regex->limits, MOST_KILOBYTES);
    return regex;
}

uint32_t cook_regex_group_count(const cook_regex *regex)
{
    return pcre2_get_ovector_count(regex->match) - 1;
}

uint32_t cook_regex_find_group(const cook_regex *regex, const char *name)
{
    const int number = pcre2_substring_number_from_name(regex->code, (PCRE2_SPTR)name);
    return number > 0 ? (uint32_t)number : CUBBY_NONE;
}

bool cook_regex_search(cook_regex *regex, const char *text)
{
    regex->text = text;
    const int result =
        pcre2_match(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, regex->match, regex->limits);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) {
        fail(regex, result, "Simplify the pattern.", "takes too long to match");
    }
    return result >= 0;
}

char *cook_regex_group(const cook_regex *regex, uint32_t group)
{
    size_t length = 0;
    if (pcre2_substring_length_bynumber(regex->match, group, &length) != 0) {
        return NULL;
    }
    return cook_copy_text(regex->cook, regex->text + pcre2_get_ovector_pointer(regex->match)[2 * (size_t)group],
                          length);
}
