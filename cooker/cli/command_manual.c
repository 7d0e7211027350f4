// `cubby manual`: the manual page and the shell completions, from the tables that parse the command line.
#include "cooker/cli/help.h"
#include "cooker/cli/output.h"

#include <string.h>

// Copies text with a backslash before each of `specials`.
static const char *backslashed(cook_context *cook, const char *text, const char *specials)
{
    cook_text escaped = {0};
    cook_append_bytes(cook, &escaped, "", 0);
    for (; *text != '\0'; text++) {
        cook_append(cook, &escaped, strchr(specials, *text) != NULL ? "\\%c" : "%c", *text);
    }
    return escaped.items;
}

static void append_roff(cook_context *cook, cook_text *text, const char *paragraphs)
{
    const cook_names lines = cli_split(cook, paragraphs, '\n');
    bool is_verbatim = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (is_verbatim != (line[0] == ' ')) {
            is_verbatim = !is_verbatim;
            cook_append(cook, text, is_verbatim ? ".PP\n.nf\n" : ".fi\n");
        }
        cook_append(cook, text, "%s%s\n", line[0] == '\0' ? ".PP" : "\\&", backslashed(cook, line, "\\-"));
    }
    cook_append(cook, text, "%s", is_verbatim ? ".fi\n" : "");
}

static void write_manual_page(cook_context *cook, cook_text *text)
{
    cook_append(
        cook, text,
        ".TH CUBBY 1 \"\" \"cubby %s\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\ncubby \\- cook, check and query "
        "game levels\n.SH SYNOPSIS\n.B cubby\n.I COMMAND\n.RI [ ARGUMENT ...]\n.SH DESCRIPTION\n",
        CUBBY_VERSION);
    append_roff(cook, text, cli_overview);
    cook_append(cook, text, ".SH COMMANDS\n");
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        const cli_command *command = cli_get_command(i);
        cook_append(cook, text, ".SS cubby %s\n", backslashed(cook, cli_usage(cook, command), "\\-"));
        append_roff(cook, text, cli_description(cook, command));
        // The last option is always --help.
        for (size_t j = 0; cli_get_option(command, j + 1) != NULL; j++) {
            const cli_option *option = cli_get_option(command, j);
            cook_append(cook, text, ".TP\n.B %s\n", backslashed(cook, cli_option_label(cook, option), "\\-"));
            append_roff(cook, text, option->help);
        }
    }
    cook_append(cook, text, ".SH EXIT STATUS\n%s\n.SH FILES\n.TP\n.I cubby.json\n%s\n", cli_exit_statuses,
                "Settings. The nearest one at or above a source applies.");
}

static const char *join(cook_context *cook, cook_names words)
{
    cook_text text = {0};
    for (size_t i = 0; i < words.count; i++) {
        cook_append(cook, &text, "%s%s", i > 0 ? " " : "", words.items[i]);
    }
    return text.items;
}

// The words that a value or an operand can be, or NULL if they are not few.
static const char *choices_of(cook_context *cook, const char *value)
{
    if (strstr(value, "CODE") != NULL) {
        return join(cook, cli_code_names(cook));
    }
    return strchr(value, '|') != NULL ? join(cook, cli_split(cook, value, '|')) : NULL;
}

static bool names_a_file(const char *value)
{
    return strcmp(value, "FILE") == 0 || strcmp(value, "DIR") == 0 || strcmp(value, "PATH") == 0;
}

static void append_bash_command(cook_context *cook, cook_text *text, const cli_command *command)
{
    cook_names names = {0};
    cook_append(cook, text, "    %s)\n        case $previous in\n", command->name);
    for (size_t i = 0; cli_get_option(command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(command, i);
        COOK_PUSH(cook, names, cook_format(cook, "--%s", option->name));
        const char *choices = option->value != NULL ? choices_of(cook, option->value) : NULL;
        if (choices != NULL) {
            cook_append(cook, text, "        --%s) choices=\"%s\" ;;\n", option->name, choices);
        }
    }
    const char *operands = choices_of(cook, command->operands);
    cook_append(cook, text, "        *) choices=\"%s\" ;;\n        esac\n        options=\"%s\" ;;\n",
                operands != NULL ? operands : "", join(cook, names));
}

static void write_bash_completion(cook_context *cook, cook_text *text)
{
    cook_names names = {0};
    cook_append(cook, text,
                "_cubby() {\n    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
                "    local options= choices=\n    case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        append_bash_command(cook, text, cli_get_command(i));
        COOK_PUSH(cook, names, cli_get_command(i)->name);
    }
    cook_append(cook, text,
                "    esac\n    if ((COMP_CWORD == 1)); then\n        options=\"--help --version\" choices=\"%s\"\n"
                "    fi\n    [[ $current == -* ]] && choices=$options\n"
                "    COMPREPLY=($(compgen -W \"$choices\" -- \"$current\"))\n}\n"
                "complete -o default -F _cubby cubby\n",
                join(cook, names));
}

// For the inside of double quotes, and of the brackets of _arguments.
static const char *zsh_text(cook_context *cook, const char *text)
{
    return backslashed(cook, backslashed(cook, cook_first_sentence(cook, text), "[]"), "\"`$\\");
}

static const char *zsh_action(cook_context *cook, const char *value, bool is_file)
{
    const char *choices = choices_of(cook, value);
    if (choices != NULL) {
        return cook_format(cook, "(%s)", choices);
    }
    return is_file ? "_files" : " ";
}

static void append_zsh_command(cook_context *cook, cook_text *text, const cli_command *command)
{
    cook_append(cook, text, "%s)\n    _arguments", command->name);
    for (size_t i = 0; cli_get_option(command, i) != NULL; i++) {
        const cli_option *option = cli_get_option(command, i);
        const char *names = option->letter != 0 ? cook_format(cook, "{-%c,--%s}", option->letter, option->name)
                                                : cook_format(cook, "--%s", option->name);
        cook_append(cook, text, " \\\n        %s%s\"[%s]", option->repeats ? "'*'" : "", names,
                    zsh_text(cook, option->help));
        if (option->value != NULL) {
            cook_append(cook, text, ":%s:%s", option->name,
                        zsh_action(cook, option->value, names_a_file(option->value)));
        }
        cook_append(cook, text, "\"");
    }
    cook_append(cook, text, " \\\n        \"*:operand:%s\" ;;\n", zsh_action(cook, command->operands, true));
}

static void write_zsh_completion(cook_context *cook, cook_text *text)
{
    cook_append(cook, text, "#compdef cubby\nif ((CURRENT == 2)); then\n    local -a verbs=(\n");
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        const cli_command *command = cli_get_command(i);
        cook_append(cook, text, "        \"%s:%s\"\n", command->name, zsh_text(cook, command->summary));
    }
    cook_append(cook, text,
                "    )\n    _describe command verbs\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (size_t i = 0; cli_get_command(i) != NULL; i++) {
        append_zsh_command(cook, text, cli_get_command(i));
    }
    cook_append(cook, text, "esac\n");
}

static cli_status run_manual(cli_call *call)
{
    static void (*const writers[])(cook_context * cook, cook_text * text) = {write_manual_page, write_bash_completion,
                                                                             write_zsh_completion};
    cook_text text = {0};
    writers[cli_choice(call, "format")](call->cook, &text);
    cli_write(call, cli_text(call, "output", NULL), text.items, text.count);
    return CLI_FINE;
}

static const cli_option own_options[] = {
    {.name = "format", .value = "man|bash|zsh", .help = "The manual page, or the completions of a shell."},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to this file, and not to standard output."},
    {0},
};

const cli_command cli_command_manual = {
    .name = "manual",
    .operands = "",
    .summary = "Write the manual page or shell completions",
    .description = "Writes the manual page, or a completion script, for this build of the command:\n"
                   "  cubby manual | man -l -\n"
                   "  source <(cubby manual --format bash)",
    .options = own_options,
    .run = run_manual,
};
