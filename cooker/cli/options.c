// Parses a command line against a command's table, and reads the values.
#include "cooker/cli/command.h"

#include <inttypes.h>
#include <string.h>

static const cli_option cooking_options[] = {
    {.name = "settings", .value = "FILE", .help = "Use these settings, and not the nearest cubby.json."},
    {.name = "path-tables", .help = "Build the path tables whatever they cost, for the quickest 2D paths."},
    {.name = "no-path-tables", .help = "Leave out the path tables, even where they are small."},
};

static const cli_option help_option = {.name = "help", .letter = 'h', .help = "Show this help."};

const cli_option *cli_get_option(const cli_command *command, size_t index)
{
    size_t own = 0;
    while (command->options != NULL && command->options[own].name != NULL) {
        own++;
    }
    if (index < own) {
        return &command->options[index];
    }
    const size_t shared = command->cooks ? COOK_LENGTH(cooking_options) : 0;
    if (index - own < shared) {
        return &cooking_options[index - own];
    }
    return index - own == shared ? &help_option : NULL;
}

cook_names cli_split(cook_context *cook, const char *text, char separator)
{
    cook_names parts = {0};
    for (const char *end = strchr(text, separator); end != NULL; end = strchr(text, separator)) {
        COOK_PUSH(cook, parts, cook_copy_text(cook, text, (size_t)(end - text)));
        text = end + 1;
    }
    COOK_PUSH(cook, parts, cook_copy_text(cook, text, strlen(text)));
    return parts;
}

const char *cli_suggest(cook_context *cook, const char *word, const char *const *candidates, size_t count)
{
    const char *closest = cook_closest_word(word, candidates, count);
    return closest == NULL ? "" : cook_format(cook, " Did you mean '%s'?", closest);
}

static const cli_option *find_long_option(cli_call *call, const char *word)
{
    cook_names names = {0};
    for (size_t i = 0; cli_get_option(call->command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(call->command, i);
        if (strcmp(word + 2, option->name) == 0) {
            return option;
        }
        COOK_PUSH(call->cook, names, cook_format(call->cook, "--%s", option->name));
    }
    cli_fail(call, CLI_BAD_USAGE, "unknown option '%s'.%s", word,
             cli_suggest(call->cook, word, names.items, names.count));
}

static const cli_option *find_short_option(cli_call *call, const char *word)
{
    const cli_option *found = NULL;
    for (size_t i = 0; cli_get_option(call->command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(call->command, i);
        if (strcmp(word + 1, option->name) == 0) {
            cli_fail(call, CLI_BAD_USAGE, "unknown option '%s'. Did you mean '-%s'?", word, word);
        }
        found = option->letter == word[1] ? option : found;
    }
    if (found == NULL) {
        cli_fail(call, CLI_BAD_USAGE, "unknown option '%s'.", word);
    }
    return found;
}

static uint32_t find_choice(cook_names choices, const char *value)
{
    for (uint32_t i = 0; i < choices.count; i++) {
        if (strcmp(choices.items[i], value) == 0) {
            return i;
        }
    }
    return CUBBY_NONE;
}

static void add_argument(cli_call *call, const cli_option *option, const char *value)
{
    if (option->value == NULL && value != NULL) {
        cli_fail(call, CLI_BAD_USAGE, "--%s takes no value.", option->name);
    }
    if (option->value != NULL && (value == NULL || value[0] == '\0')) {
        cli_fail(call, CLI_BAD_USAGE, "--%s needs a value: %s.", option->name, option->value);
    }
    if (option->value != NULL && !option->repeats && cli_has(call, option->name)) {
        cli_fail(call, CLI_BAD_USAGE, "--%s is given twice.", option->name);
    }
    if (option->value != NULL && strchr(option->value, '|') != NULL) {
        const cook_names choices = cli_split(call->cook, option->value, '|');
        if (find_choice(choices, value) == CUBBY_NONE) {
            cli_fail(call, CLI_BAD_USAGE, "--%s takes %s, not '%s'.%s", option->name, option->value, value,
                     cli_suggest(call->cook, value, choices.items, choices.count));
        }
    }
    COOK_PUSH(call->cook, call->arguments, (cli_argument){option, value == NULL ? "" : value});
}

// Returns whether the option took the next word, which may be NULL, as its value.
static bool parse_option(cli_call *call, const char *word, const char *next)
{
    const cli_option *option = NULL;
    const char *value = NULL;
    if (word[1] == '-') {
        const size_t length = strcspn(word, "=");
        option = find_long_option(call, cook_copy_text(call->cook, word, length));
        value = word[length] == '=' ? word + length + 1 : NULL;
    } else {
        option = find_short_option(call, word);
        value = word[2] != '\0' ? word + 2 : NULL;
    }
    const bool takes_next = option->value != NULL && value == NULL && next != NULL && strncmp(next, "--", 2) != 0;
    add_argument(call, option, takes_next ? next : value);
    return takes_next;
}

static void check_complete(cli_call *call)
{
    const cli_command *command = call->command;
    if (call->operands.count < command->least_operands) {
        cli_fail(call, CLI_BAD_USAGE, "expected %s.", command->operands);
    }
    if (call->operands.count > command->most_operands) {
        cli_fail(call, CLI_BAD_USAGE, "unexpected argument '%s'.", call->operands.items[command->most_operands]);
    }
    for (size_t i = 0; cli_get_option(command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(command, i);
        if (option->required && !cli_has(call, option->name)) {
            cli_fail(call, CLI_BAD_USAGE, "--%s %s is required.", option->name, option->value);
        }
    }
}

void cli_parse(cli_call *call, int count, char *const *words)
{
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            COOK_PUSH(call->cook, call->operands, word);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (parse_option(call, word, i + 1 < count ? words[i + 1] : NULL)) {
            i++;
        }
        if (cli_has(call, "help")) {
            return;
        }
    }
    check_complete(call);
}

static const cli_argument *find_argument(const cli_call *call, const char *option)
{
    for (size_t i = 0; i < call->arguments.count; i++) {
        if (strcmp(call->arguments.items[i].option->name, option) == 0) {
            return &call->arguments.items[i];
        }
    }
    return NULL;
}

bool cli_has(const cli_call *call, const char *option)
{
    return find_argument(call, option) != NULL;
}

const char *cli_text(const cli_call *call, const char *option, const char *fallback)
{
    const cli_argument *argument = find_argument(call, option);
    return argument == NULL ? fallback : argument->value;
}

uint32_t cli_choice(const cli_call *call, const char *option)
{
    const cli_argument *argument = find_argument(call, option);
    return argument == NULL ? 0 : find_choice(cli_split(call->cook, argument->option->value, '|'), argument->value);
}

uint32_t cli_parse_numbers(const char *text, double *numbers, uint32_t capacity)
{
    static const char separators[] = ", ";
    uint32_t count = 0;
    while (*text != '\0') {
        const char *end = count < capacity ? cook_parse_number(text, &numbers[count]) : NULL;
        if (end == NULL || (*end != '\0' && strchr(separators, *end) == NULL)) {
            return 0;
        }
        count++;
        text = end + strspn(end, separators);
    }
    return count;
}

double cli_number(cli_call *call, const char *option, double fallback, double least, double most)
{
    const char *text = cli_text(call, option, NULL);
    double number = fallback;
    if (text != NULL && (cli_parse_numbers(text, &number, 1) != 1 || number < least || number > most)) {
        cli_fail(call, CLI_BAD_USAGE, "--%s takes a number from %g to %g, not '%s'.", option, least, most, text);
    }
    return number;
}

// Returns where the digits end, or NULL if there are none or they overflow.
static const char *parse_digits(const char *text, uint64_t *number)
{
    const char *end = text;
    for (*number = 0; *end >= '0' && *end <= '9'; end++) {
        const uint64_t digit = (uint64_t)(*end - '0');
        if (*number > (UINT64_MAX - digit) / 10) {
            return NULL;
        }
        *number = *number * 10 + digit;
    }
    return end == text ? NULL : end;
}

uint64_t cli_whole_number(cli_call *call, const char *option, uint64_t fallback, uint64_t least, uint64_t most)
{
    const char *text = cli_text(call, option, NULL);
    if (text == NULL) {
        return fallback;
    }
    uint64_t number = 0;
    const char *end = parse_digits(text, &number);
    if (end == NULL || *end != '\0' || number < least || number > most) {
        cli_fail(call, CLI_BAD_USAGE, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'.", option,
                 least, most, text);
    }
    return number;
}

uint32_t cli_size(cli_call *call, const char *option, uint32_t most, uint32_t size[3])
{
    const char *text = cli_text(call, option, NULL);
    if (text == NULL) {
        return 0;
    }
    const cook_names parts = cli_split(call->cook, text, 'x');
    bool is_valid = parts.count == 2 || parts.count == 3;
    for (size_t i = 0; is_valid && i < parts.count; i++) {
        uint64_t number = 0;
        const char *end = parse_digits(parts.items[i], &number);
        is_valid = end != NULL && *end == '\0' && number >= 1 && number <= most;
        size[i] = (uint32_t)number;
    }
    if (!is_valid) {
        cli_fail(call, CLI_BAD_USAGE, "--%s takes a size such as 640x480, each from 1 to %" PRIu32 ", not '%s'.",
                 option, most, text);
    }
    return (uint32_t)parts.count;
}
