// Chooses a command, runs it as a job, and turns the outcome into an exit status.
#include "cooker/base/system.h"
#include "cooker/cli/help.h"
#include "cooker/cli/levels.h"
#include "cooker/cli/progress.h"
#include "cooker/cli/watch.h"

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

uint32_t cli_job_count(cli_call *call)
{
    const uint64_t most = 256;
    return (uint32_t)cli_whole_number(call, "jobs", cook_system_processor_count(), 1, most);
}

void cli_fail(cli_call *call, cli_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cook_format_list(call->cook, format, arguments);
    va_end(arguments);
    const char *name = call->command == NULL ? "cubby" : cook_format(call->cook, "cubby %s", call->command->name);
    cli_clear_progress(call->cook);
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
    cli_clear_progress(cook);
}

// The job has the command's cooking options, so whatever it imports or looks up obeys --settings.
static cubby_cook_result run_once(cli_call *call)
{
    cubby_cook_options options = cli_cook_options(call);
    cli_progress progress;
    if (!cli_has(call, "quiet")) {
        cli_show_progress(&options, &progress);
    }
    return cook_run(&options, run_in_job, call);
}

static void print_result(cook_context *cook, void *result)
{
    cli_print_diagnostics(cook, result, CUBBY_SEVERITY_NOTE);
}

// With --watch it ends only on a usage error, or when it is interrupted.
static cli_status run_command(const cli_call *parsed)
{
    cubby_inspection previous = {0};
    for (uint64_t seen = 0;;) {
        cli_call call = *parsed;
        call.previous = cli_has(parsed, "watch") ? &previous : NULL;
        cubby_cook_result result = run_once(&call);
        cubby_cook_result printed = cook_run(NULL, print_result, &result);
        cubby_cook_result_free(&printed);
        const cli_status status = call.status != CLI_FINE ? call.status : cli_status_of(result.status);
        const bool goes_on =
            call.previous != NULL && status != CLI_BAD_USAGE && result.input_count > 0 && fflush(stdout) == 0;
        if (goes_on) {
            fprintf(stderr, "cubby %s: %s; watching for changes\n", parsed->command->name,
                    status == CLI_FINE ? "done" : "failed");
            cli_wait_for_change(&result, &seen);
        }
        cubby_cook_result_free(&result);
        if (!goes_on) {
            cubby_inspection_free(&previous);
            return status;
        }
    }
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
