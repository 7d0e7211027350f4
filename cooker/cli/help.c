// Lays out the text of --help from the tables of commands and options.
#include "cooker/cli/help.h"

#include "cooker/base/report.h"

#include <string.h>

enum {
    HELP_WIDTH = 100,
    HELP_LABEL_WIDTH = 28,
};

const char cli_overview[] =
    "Cubby cooks Tiled maps, painted masks and 3D cub levels into blobs that a game maps and queries in place. A "
    "command that reads a blob also takes a source, and cooks it in memory. Results go to standard output, and "
    "everything else to standard error.";

const char cli_exit_statuses[] = "0 fine, 1 the content is at fault, 2 wrong usage, 3 a file named on the command line "
                                 "could not be read or written.";

const char *cli_usage(cook_context *cook, const cli_command *command)
{
    cook_text text = {0};
    cook_append(cook, &text, "%s%s%s", command->name, command->operands[0] != '\0' ? " " : "", command->operands);
    for (size_t i = 0; cli_get_option(command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(command, i);
        if (option->required && option->letter != 0) {
            cook_append(cook, &text, " -%c %s", option->letter, option->value);
        } else if (option->required) {
            cook_append(cook, &text, " --%s %s", option->name, option->value);
        }
    }
    cook_append(cook, &text, "%s", cli_get_option(command, 1) != NULL ? " [OPTION...]" : "");
    return text.items;
}

const char *cli_option_label(cook_context *cook, const cli_option *option)
{
    const char *letter = option->letter != 0 ? cook_format(cook, "-%c, ", option->letter) : "";
    const char *value = option->value != NULL ? cook_format(cook, " %s", option->value) : "";
    return cook_format(cook, "%s--%s%s", letter, option->name, value);
}

const char *cli_description(cook_context *cook, const cli_command *command)
{
    cook_text text = {0};
    cook_append(cook, &text, "%s", command->description);
    if (command->describe != NULL) {
        command->describe(cook, &text);
    }
    return text.items;
}

// How much of a line fits in a width, ending at a word.
static size_t fitting_length(const char *line, size_t width)
{
    if (strlen(line) <= width) {
        return strlen(line);
    }
    size_t length = width;
    while (length > 0 && line[length] != ' ') {
        length--;
    }
    return length > 0 ? length : strcspn(line, " ");
}

void cli_append_wrapped(cook_context *cook, cook_text *text, const char *paragraphs, size_t indent)
{
    const cook_names lines = cli_split(cook, paragraphs, '\n');
    int padding = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *rest = lines.items[i];
        const size_t lead = strspn(rest, " ");
        size_t hang = 0;
        do {
            const size_t length = fitting_length(rest, HELP_WIDTH - indent - hang);
            cook_append(cook, text, "%*s%.*s\n", length > 0 ? padding + (int)hang : 0, "", (int)length, rest);
            rest += length + strspn(rest + length, " ");
            padding = (int)indent;
            hang = lead > 0 ? lead + 2 : 0;
        } while (*rest != '\0');
    }
}

static int compare_names(const void *left, const void *right, const void *user)
{
    (void)user;
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

cook_names cli_code_names(cook_context *cook)
{
    cook_names names = {0};
    for (size_t code = 0; code < COOK_CODE_COUNT; code++) {
        COOK_PUSH(cook, names, cook_describe_code((cook_code)code)->name);
    }
    cook_sort(cook, names.items, names.count, sizeof *names.items, compare_names, NULL);
    return names;
}

const char *cli_program_help(cook_context *cook)
{
    cook_text text = {0};
    cook_append(cook, &text, "Usage: cubby COMMAND [ARGUMENT...]\n       cubby --version\n\n");
    cli_append_wrapped(cook, &text, cli_overview, 0);
    cook_append(cook, &text, "\nCommands:\n");
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        cook_append(cook, &text, "  %-10s %s\n", cli_get_command(i)->name, cli_get_command(i)->summary);
    }
    cook_append(cook, &text, "\n");
    cli_append_wrapped(cook, &text, cook_format(cook, "Exit status: %s", cli_exit_statuses), 0);
    cook_append(cook, &text, "\nRun 'cubby COMMAND --help' for a command's options.\n");
    return text.items;
}

const char *cli_command_help(cook_context *cook, const cli_command *command)
{
    cook_text text = {0};
    cook_append(cook, &text, "Usage: cubby %s\n\n", cli_usage(cook, command));
    cli_append_wrapped(cook, &text, cli_description(cook, command), 0);
    cook_append(cook, &text, "\nOptions:\n");
    for (size_t i = 0; cli_get_option(command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(command, i);
        const char *label = cook_format(cook, "  %s  ", cli_option_label(cook, option));
        if (strlen(label) > HELP_LABEL_WIDTH) {
            cook_append(cook, &text, "%.*s\n", (int)strlen(label) - 2, label);
            label = "";
        }
        cook_append(cook, &text, "%-*s", HELP_LABEL_WIDTH, label);
        cli_append_wrapped(cook, &text, option->help, HELP_LABEL_WIDTH);
    }
    return text.items;
}
