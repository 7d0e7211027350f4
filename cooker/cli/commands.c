// Chooses a command, runs it as a job, and turns the outcome into an exit status.
#include "cooker/cli/help.h"
#include "cooker/cli/levels.h"

#include <errno.h>
#include <string.h>

static const cli_command *const commands[] = {
    &cli_command_cook,     &cli_command_check,   &cli_command_view,   &cli_command_diff,
    &cli_command_info,     &cli_command_query,   &cli_command_export, &cli_command_init,
    &cli_command_generate, &cli_command_explain, &cli_command_manual,
};

typedef struct invocation {
    cli_call call;
    int count;
    char *const *words;
} invocation;

const cli_command *cli_get_command(size_t index)
{
    return index < COOK_LENGTH(commands) ? commands[index] : NULL;
}

void cli_fail(cli_call *call, cli_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(call->cook, format, arguments);
    va_end(arguments);
    const char *name = call->command == NULL ? "cubby" : cook_format(call->cook, "cubby %s", call->command->name);
    fprintf(stderr, "%s: %s\n", name, cook_escape_terminal(call->cook, message));
    if (status == CLI_BAD_USAGE) {
        fprintf(stderr, "Run '%s --help' for its usage.\n", name);
    }
    cli_exit(call, status);
}

static const cli_command *find_command(cli_call *call, const char *word)
{
    const char *names[COOK_LENGTH(commands) + 2] = {"--help", "--version"};
    for (size_t i = 0; i < COOK_LENGTH(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return commands[i];
        }
        names[i + 2] = commands[i]->name;
    }
    cli_fail(call, CLI_BAD_USAGE, "unknown %s '%s'.%s", word[0] == '-' ? "option" : "command", word,
             cli_suggest(call->cook, word, names, COOK_LENGTH(names)));
}

static void run_in_job(cook_context *cook, void *argument)
{
    cli_call *call = argument;
    call->cook = cook;
    call->status = call->command->run(call);
}

// The job has the command's cooking options, so whatever it imports or looks up obeys --settings.
static cli_status run_command(const cli_call *parsed)
{
    const cubby_cook_options options = cli_cook_options(parsed);
    cli_call call = *parsed;
    const cubby_cook_result *result = cook_hold_result(parsed->cook, cook_run(&options, run_in_job, &call));
    cli_print_diagnostics(parsed->cook, result, CUBBY_SEVERITY_NOTE);
    return call.status != CLI_FINE ? call.status : cli_status_of(result->status);
}

static cli_status dispatch(cli_call *call, int count, char *const *words)
{
    if (count < 2) {
        fputs(cli_program_help(call->cook), stderr);
        return CLI_BAD_USAGE;
    }
    const char *first = words[1];
    if (strcmp(first, "--version") == 0) {
        puts("cubby " CUBBY_VERSION);
        return CLI_FINE;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        fputs(count > 2 ? cli_command_help(call->cook, find_command(call, words[2])) : cli_program_help(call->cook),
              stdout);
        return CLI_FINE;
    }
    call->command = find_command(call, first);
    cli_parse(call, count - 2, words + 2);
    if (cli_has(call, "help")) {
        fputs(cli_command_help(call->cook, call->command), stdout);
        return CLI_FINE;
    }
    return run_command(call);
}

static void run_invocation(cook_context *cook, void *argument)
{
    invocation *run = argument;
    run->call.cook = cook;
    run->call.status = dispatch(&run->call, run->count, run->words);
}

int cli_main(int count, char *const *words)
{
    invocation run = {.count = count, .words = words};
    cubby_cook_result result = cook_run(NULL, run_invocation, &run);
    if (result.status == CUBBY_COOK_OUT_OF_MEMORY) {
        fputs("cubby: out of memory\n", stderr);
    }
    const cli_status status = run.call.status != CLI_FINE ? run.call.status : cli_status_of(result.status);
    cubby_cook_result_free(&result);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "cubby: cannot write to standard output: %s\n", strerror(errno));
        return CLI_BAD_FILE;
    }
    return (int)status;
}
