// What a command is, and what it is handed. One table describes each, and gives its parsing, its --help, the manual
// page and the shell completions.
//
// A command runs as a job of the cooker, so it allocates from `call->cook` and may give up at any depth. Whatever it
// reports with cook_report() or cook_fail() is printed when it ends, and an error makes the exit status 1.
#ifndef CUBBY_COOKER_CLI_COMMAND_H
#define CUBBY_COOKER_CLI_COMMAND_H

#include "cooker/base/text.h"

typedef enum cli_status {
    CLI_FINE,
    CLI_BAD_CONTENT,
    CLI_BAD_USAGE,
    CLI_BAD_FILE, // one named on the command line could not be read or written
} cli_status;

enum {
    CLI_ANY_NUMBER = INT32_MAX
};

typedef struct cli_option {
    const char *name;  // without its dashes; NULL ends a table
    const char *value; // NULL for a switch; a word such as FILE, DIR or N; or the only choices, as "auto|all|none"
    const char *help;
    char letter; // its short form, or 0
    bool required;
    bool repeats;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands; // as the usage line shows them
    uint32_t least_operands;
    uint32_t most_operands;
    const char *summary;     // one line, with no full stop
    const char *description; // paragraphs are wrapped to fit; lines that start with a space keep their layout
    const cli_option *options;
    bool cooks; // it also takes --settings and --no-path-tables
    cli_status (*run)(cli_call *call);
    void (*describe)(cook_context *cook, cook_text *text); // optional: appends to the description
} cli_command;

typedef struct cli_argument {
    const cli_option *option;
    const char *value; // "" for a switch
} cli_argument;

struct cli_call {
    cook_context *cook;
    const cli_command *command; // NULL until one is chosen
    cook_names operands;
    COOK_ARRAY(cli_argument) arguments;
    cli_status status;
    struct cubby_inspection *previous; // with --watch: the last check, which lasts from one run to the next
};

bool cli_has(const cli_call *call, const char *option);

// These give an option's value, or the fallback if it is absent. A malformed value is a usage error.
const char *cli_text(const cli_call *call, const char *option, const char *fallback);
double cli_number(cli_call *call, const char *option, double fallback, double least, double most);
uint64_t cli_whole_number(cli_call *call, const char *option, uint64_t fallback, uint64_t least, uint64_t most);

// The value of --jobs.
uint32_t cli_job_count(cli_call *call);

// The place of the value among the option's choices, or 0 if it is absent.
uint32_t cli_choice(const cli_call *call, const char *option);

// Reads WxH or WxHxD into whole numbers from 1 to `most`. Returns how many there were, or 0 if the option is absent.
uint32_t cli_size(cli_call *call, const char *option, uint32_t most, uint32_t size[3]);

// Reads numbers separated by commas or spaces. Returns how many there were, or 0 for anything else or too many.
uint32_t cli_parse_numbers(const char *text, double *numbers, uint32_t capacity);

// Prints "cubby COMMAND: message" on standard error, and ends the command.
_Noreturn void cli_fail(cli_call *call, cli_status status, const char *format, ...) COOK_PRINTF(3);

// " Did you mean 'WORD'?" with the closest candidate, or "".
const char *cli_suggest(cook_context *cook, const char *word, const char *const *candidates, size_t count);

// The parts of a text between separators.
cook_names cli_split(cook_context *cook, const char *text, char separator);

// Option `index` of a command, counting the shared ones and --help, or NULL past the last.
const cli_option *cli_get_option(const cli_command *command, size_t index);

// Fills in a call's operands and arguments. It checks nothing more once it meets --help.
void cli_parse(cli_call *call, int count, char *const *words);

// The commands, in the order that help lists them, or NULL past the last.
const cli_command *cli_get_command(size_t index);

// The whole program. `words` are UTF-8, and start with the program's name.
int cli_main(int count, char *const *words);

extern const cli_command cli_command_check;
extern const cli_command cli_command_cook;
extern const cli_command cli_command_diff;
extern const cli_command cli_command_explain;
extern const cli_command cli_command_export;
extern const cli_command cli_command_generate;
extern const cli_command cli_command_info;
extern const cli_command cli_command_init;
extern const cli_command cli_command_manual;
extern const cli_command cli_command_query;
extern const cli_command cli_command_view;

#endif
