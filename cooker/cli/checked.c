#include "cooker/cli/checked.h"

#include "cooker/cli/output.h"

void cli_print_findings(cook_context *cook, const check_report *report)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        cook_text text = {0};
        cli_append_diagnostic(cook, &text, &report->findings.items[i].diagnostic);
        fputs(text.items, stderr);
    }
}

check_report cli_load_checked(cli_call *call, const char *path, const check_options *options)
{
    const check_report report = check_path(call->cook, path, options);
    if (report.level == NULL) {
        cli_print_findings(call->cook, &report);
        cli_exit(call, report.is_unreadable ? CLI_BAD_FILE : CLI_BAD_CONTENT);
    }
    return report;
}
