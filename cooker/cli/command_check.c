// `cubby check`: every finding about every level, in one run.
#include "cooker/base/files.h"
#include "cooker/cli/levels.h"

static void write_page(cli_call *call, cubby_text page)
{
    const char *folder = cli_text(call, "report", NULL);
    const char *failure = cook_system_make_folders(call->cook, folder);
    if (failure != NULL) {
        cli_fail(call, CLI_BAD_FILE, "cannot make the folder %s: %s", folder, failure);
    }
    cli_write(call, cook_path_join(call->cook, folder, "index.html"), page.data, page.size);
}

static cli_status run_check(cli_call *call)
{
    const cubby_check_request request = {
        .levels = cli_sources(call),
        .level_count = call->operands.count,
        .cooked_from = cli_text(call, "source", NULL),
        .format = (cubby_report_format)cli_choice(call, "format"),
        .page = cli_has(call, "report"),
        .strict = cli_has(call, "strict"),
        .notes = cli_has(call, "notes"),
        .remember = call->previous != NULL,
        .threads = cli_job_count(call),
        .previous = call->previous,
    };
    if (request.cooked_from != NULL &&
        (call->operands.count > 1 || cook_system_entry_kind(call->operands.items[0]) == COOK_ENTRY_FOLDER)) {
        cli_fail(call, CLI_BAD_USAGE, "--source goes with one blob.");
    }
    const cubby_inspection checked = cubby_inspect_check(&request, cook_options(call->cook));
    const cubby_inspection *result =
        (checked.text.data != NULL ? cli_hold_inspection : cli_expect_success)(call, checked);
    cli_write(call, cli_text(call, "output", NULL), result->text.data, result->text.size);
    if (request.page) {
        write_page(call, result->page);
    }
    return cli_status_of(result->status);
}

static const cli_option own_options[] = {
    {.name = "format",
     .value = "text|json|sarif|junit|github|pointfile",
     .help = "text is like a compiler's, sarif is SARIF 2.1.0, github makes annotations in a workflow, and pointfile "
             "is the trail of a leak, for a map editor."},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to this file, and not to standard output."},
    {.name = "report", .value = "DIR", .help = "Also write DIR/index.html, with each finding marked on its level."},
    {.name = "source", .value = "FILE", .help = "Report the blob as stale unless this source cooks to its content."},
    {.name = "strict", .help = "Fail on warnings too."},
    {.name = "notes", .help = "Include the cooker's notes, such as which rule made what solid."},
    {.name = "jobs", .letter = 'j', .value = "N", .help = "Check so many levels at once; by default, one a processor."},
    {.name = "watch", .help = "Keep running, and check again whenever an input changes."},
    {0},
};

const cli_command cli_command_check = {
    .name = "check",
    .operands = "LEVEL...",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .summary = "Find what is broken or unplayable in levels",
    .description =
        "Checks sources, folders of sources and blobs. It plays each level from its spawns, with its keys and gates, "
        "to prove that every goal can be reached, and looks for leaks, pockets, hairline gaps, faults in the content "
        "and broken budgets. With the setting `start`, it plays the levels as one game, through their warps.\n\n"
        "The exit status is 1 if there is an error. cubby.json can change a code's severity or mute it, and so can the "
        "property cubby_mute on one object. 'cubby explain CODE' describes a code.",
    .options = own_options,
    .cooks = true,
    .run = run_check,
};
