#include "cooker/import/tiled/pattern.h"

#include "cooker/base/numbers.h"

#include <string.h>

enum {
    MOST_PATTERN_LENGTH = 500,
    MOST_STEPS = 1000 * 1000, // for one name
};

typedef struct matcher {
    cook_json value;
    const char *pattern;
    const char *name;
    uint8_t capture_at[MOST_PATTERN_LENGTH]; // for a bracket of a capturing group, 1 + its index into `bounds`
    const char *bounds[4];
    uint32_t steps;
} matcher;

typedef struct repeat {
    size_t least;
    size_t most;
    bool is_lazy;
    const char *end;
} repeat;

_Noreturn static void refuse(const matcher *match, const char *reason)
{
    cook_json_fail(match->value, "Simplify the pattern, or list the maps under \"maps\".", "the pattern %s", reason);
}

static bool is_in_class(char letter, char c)
{
    const bool is_digit = c >= '0' && c <= '9';
    const bool is_word = is_digit || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    const char *found = strchr("dDwWsS", letter);
    if (found == NULL) {
        return c == letter;
    }
    const bool is_space = c == ' ' || c == '\t';
    const int lower = letter | 0x20;
    return (lower == 'd' ? is_digit : lower == 'w' ? is_word : is_space) == (letter == lower);
}

// The end of the character, escape or class that starts here.
static const char *atom_end(const matcher *match, const char *at)
{
    if (*at == '\\') {
        if (at[1] == 0 || (is_in_class('w', at[1]) && strchr("dDwWsS_", at[1]) == NULL)) {
            refuse(match, "has an escape that Cubby does not know");
        }
        return at + 2;
    }
    if (*at != '[') {
        return at + 1;
    }
    at += at[1] == '^' ? 2 : 1;
    do {
        if (*at == 0 || strncmp(at, "[:", 2) == 0) {
            refuse(match, "has a class that is not closed, or that Cubby does not know");
        }
        at = *at == '\\' ? atom_end(match, at) : at + 1;
    } while (*at != ']');
    return at + 1;
}

static bool atom_accepts(const char *at, const char *end, char c)
{
    if (*at != '[') {
        return *at == '\\' ? is_in_class(at[1], c) : *at == '.' || *at == c;
    }
    const bool is_negated = at[1] == '^';
    bool found = false;
    for (at += is_negated ? 2 : 1; at < end - 1;) {
        const bool is_range = at[0] != '\\' && at[1] == '-' && at + 2 < end - 1;
        if (is_range) {
            found |= c >= at[0] && c <= at[2];
        } else {
            found |= at[0] == '\\' ? is_in_class(at[1], c) : c == at[0];
        }
        at += is_range ? 3 : 1 + (at[0] == '\\');
    }
    return found != is_negated;
}

static size_t read_count(const char **at, size_t fallback)
{
    const size_t length = strspn(*at, "0123456789");
    size_t count = 0;
    for (size_t i = 0; i < length; i++, (*at)++) {
        count = count < MOST_STEPS ? count * 10 + (size_t)(**at - '0') : count;
    }
    return length > 0 ? count : fallback;
}

static repeat read_repeat(const matcher *match, const char *at)
{
    repeat times = {*at == '+', *at == '?' ? 1 : SIZE_MAX, false, at};
    if (*at == '{') {
        at++;
        times.least = read_count(&at, 0);
        times.most = times.least;
        if (*at == ',') {
            at++;
            times.most = read_count(&at, SIZE_MAX);
        }
        if (*at != '}') {
            refuse(match, "has a count that is not closed");
        }
    } else if (*at != '*' && *at != '+' && *at != '?') {
        return (repeat){1, 1, false, at};
    }
    times.is_lazy = at[1] == '?';
    times.end = at + 1 + times.is_lazy;
    return times;
}

// The bar or bracket that ends the alternative which holds `at`, or else the end of the pattern.
static const char *alternative_end(const matcher *match, const char *at)
{
    for (int depth = 0; *at != 0 && (depth > 0 || (*at != '|' && *at != ')')); at = atom_end(match, at)) {
        depth += (*at == '(') - (*at == ')');
    }
    return at;
}

static const char *group_end(const matcher *match, const char *at)
{
    at = alternative_end(match, at);
    return *at == '|' ? group_end(match, at + 1) : at;
}

static bool match_from(matcher *match, const char *at, const char *text);

static bool match_alternatives(matcher *match, const char *at, const char *text)
{
    const char *end = alternative_end(match, at);
    return match_from(match, at, text) || (*end == '|' && match_alternatives(match, end + 1, text));
}

static bool match_bracket(matcher *match, const char *at, const char *text)
{
    const uint8_t capture = match->capture_at[at - match->pattern];
    const char *before = capture > 0 ? match->bounds[capture - 1] : NULL;
    if (capture > 0) {
        match->bounds[capture - 1] = text;
    }
    if (*at == ')' ? match_from(match, at + 1 + (at[1] == '?'), text)
                   : match_alternatives(match, at + (capture > 0 ? 1 : 3), text)) {
        return true;
    }
    if (capture > 0) {
        match->bounds[capture - 1] = before;
    }
    const char *close = *at == '(' ? group_end(match, at + 1) : NULL;
    return close != NULL && close[1] == '?' && match_from(match, close + 2, text);
}

static bool match_from(matcher *match, const char *at, const char *text)
{
    if (++match->steps > MOST_STEPS) {
        refuse(match, "takes too long to match");
    }
    switch (*at) {
    case 0:
        return true;
    case '^':
        return text == match->name && match_from(match, at + 1, text);
    case '$':
        return *text == 0 && match_from(match, at + 1, text);
    case '|':
        return match_from(match, group_end(match, at), text);
    case '(':
    case ')':
        return match_bracket(match, at, text);
    default:
        break;
    }
    const char *end = atom_end(match, at);
    const repeat times = read_repeat(match, end);
    size_t longest = 0;
    while (longest < times.most && text[longest] != 0 && atom_accepts(at, end, text[longest])) {
        longest++;
    }
    for (size_t count = times.least; count <= longest; count++) {
        if (match_from(match, times.end, text + (times.is_lazy ? count : longest + times.least - count))) {
            return true;
        }
    }
    return false;
}

static void check_pattern(matcher *match)
{
    if (strlen(match->pattern) >= MOST_PATTERN_LENGTH) {
        refuse(match, "is too long");
    }
    uint32_t groups = 0;
    for (const char *at = match->pattern; *at != 0;) {
        if (*at == '(') {
            const bool captures = at[1] != '?';
            const char *close = group_end(match, at + 1);
            if (*close != ')' || (!captures && at[2] != ':')) {
                refuse(match, "has a group that is not closed, or of a kind that Cubby does not know");
            }
            if (captures && groups++ < 2) {
                match->capture_at[at - match->pattern] = (uint8_t)(2 * groups - 1);
                match->capture_at[close - match->pattern] = (uint8_t)(2 * groups);
            }
            at += captures ? 1 : 3;
        } else if (strchr("*+?{", *at) != NULL) {
            refuse(match, "repeats something other than one character");
        } else if (strchr(")|^$", *at) != NULL) {
            at += 1 + (at[0] == ')' && at[1] == '?');
        } else {
            at = read_repeat(match, atom_end(match, at)).end;
        }
    }
    if (groups != 2 || *group_end(match, match->pattern) != 0) {
        refuse(match, "must have two groups in brackets, which capture x and y");
    }
}

// As in Tiled, what is not a whole number counts as 0.
static double captured_number(const char *start, const char *end)
{
    const bool is_captured = start != NULL && end != NULL && start < end;
    const double sign = is_captured && *start == '-' ? -1 : 1;
    double number = 0;
    for (const char *at = is_captured ? start + (*start == '-' || *start == '+') : end; at != end; at++) {
        if (*at < '0' || *at > '9') {
            return 0;
        }
        number = fmin(number * 10 + (*at - '0'), INT32_MAX);
    }
    return sign * number;
}

bool cook_tiled_match_name(cook_json pattern, const char *name, double captures[2])
{
    matcher match = {.value = pattern, .pattern = cook_json_string(pattern), .name = name};
    check_pattern(&match);
    for (const char *text = name; *text != 0; text++) {
        if (match_alternatives(&match, match.pattern, text)) {
            captures[0] = captured_number(match.bounds[0], match.bounds[1]);
            captures[1] = captured_number(match.bounds[2], match.bounds[3]);
            return true;
        }
    }
    return false;
}
