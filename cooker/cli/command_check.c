// `cubby check`: every finding about every level, in one run.
#include "cooker/base/files.h"
#include "cooker/base/system.h"
#include "cooker/cli/find_levels.h"
#include "cooker/cli/output.h"
#include "cooker/inspect/check/formats.h"
#include "cooker/inspect/view/overlays.h"

// In a longer run, the page draws only the levels that have findings.
enum {
    MOST_CLEAN_LEVELS_DRAWN = 20
};

// In the order of the choices of --format.
static cook_text (*const formats[])(cook_context *cook, const check_run *run) = {
    check_format_text, check_format_json, check_format_sarif, check_format_junit, check_format_github,
};

static void draw_level(cook_context *cook, check_report *report)
{
    const view_options options = {
        .title = cook_path_name(report->path), .width = 900, .height = 720, .hidden = VIEW_PORTALS | VIEW_WAYPOINTS};
    view_plan *plan = view_draw_plan(cook, report->level, &options);
    view_draw_findings(plan, report);
    report->picture = view_encode_svg(view_finish_plan(plan)).items;
}

static void draw_level_with_findings(cook_context *cook, check_report *report)
{
    if (report->findings.count > 0) {
        draw_level(cook, report);
    }
}

static void write_report(cli_call *call, const check_run *run)
{
    const char *folder = cli_text(call, "report", NULL);
    const char *failure = cook_system_make_folders(call->cook, folder);
    if (failure != NULL) {
        cli_fail(call, CLI_BAD_FILE, "cannot make the folder %s: %s", folder, failure);
    }
    const cook_text page = check_format_html(call->cook, run);
    cli_write(call, cook_path_join(call->cook, folder, "index.html"), page.items, page.count);
}

static void add_problems(cook_context *cook, check_run *run, const cli_levels *levels)
{
    for (size_t i = 0; i < levels->problems.count; i++) {
        check_finding finding = {.diagnostic = levels->problems.items[i]};
        cubby_place *place = &finding.diagnostic.place;
        place->file = place->file != NULL ? place->file : ".";
        check_report report = {.path = place->file, .summary = "nothing that depends on it was checked"};
        COOK_PUSH(cook, report.findings, finding);
        COOK_PUSH(cook, run->reports, report);
    }
}

static cli_status run_check(cli_call *call)
{
    const check_options options = {.source = cli_text(call, "source", NULL), .with_notes = cli_has(call, "notes")};
    if (options.source != NULL &&
        (call->operands.count > 1 || cook_system_entry_kind(call->operands.items[0]) == COOK_ENTRY_FOLDER)) {
        cli_fail(call, CLI_BAD_USAGE, "--source goes with one blob.");
    }
    const cli_levels levels = cli_find_levels(call);
    check_run run = {.strict = cli_has(call, "strict")};
    add_problems(call->cook, &run, &levels);
    check_inspector *draw = levels.found.count <= MOST_CLEAN_LEVELS_DRAWN ? draw_level : draw_level_with_findings;
    bool is_unreadable = levels.status == CLI_BAD_FILE;
    for (size_t i = 0; i < levels.found.count; i++) {
        const check_report report =
            check_in_isolation(call->cook, levels.found.items[i].path, &options, cli_has(call, "report") ? draw : NULL);
        is_unreadable |= report.is_unreadable;
        COOK_PUSH(call->cook, run.reports, report);
    }
    const cook_text text = formats[cli_choice(call, "format")](call->cook, &run);
    cli_write(call, cli_text(call, "output", NULL), text.items, text.count);
    if (cli_has(call, "report")) {
        write_report(call, &run);
    }
    if (is_unreadable) {
        return CLI_BAD_FILE;
    }
    return check_run_fails(&run) ? CLI_BAD_CONTENT : CLI_FINE;
}

static const cli_option own_options[] = {
    {.name = "format",
     .value = "text|json|sarif|junit|github",
     .help = "text is like a compiler's, sarif is SARIF 2.1.0, and github makes annotations in a workflow."},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to this file, and not to standard output."},
    {.name = "report", .value = "DIR", .help = "Also write DIR/index.html, with each finding marked on its level."},
    {.name = "source", .value = "FILE", .help = "Report the blob as stale unless this source cooks to its content."},
    {.name = "strict", .help = "Fail on warnings too."},
    {.name = "notes", .help = "Include the cooker's notes, such as which rule made what solid."},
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
        "and broken budgets. 2D reachability ignores gravity.\n\n"
        "The exit status is 1 if there is an error. cubby.json can change a code's severity or mute it, and so can the "
        "property cubby_mute on one object. 'cubby explain CODE' describes a code.",
    .options = own_options,
    .cooks = true,
    .run = run_check,
};
