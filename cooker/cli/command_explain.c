// `cubby explain`: what a code means.
#include "cooker/base/report.h"
#include "cooker/cli/help.h"
#include "cooker/cli/output.h"

#include <string.h>

static cli_status run_explain(cli_call *call)
{
    cook_context *cook = call->cook;
    const cook_names names = cli_code_names(cook);
    cook_text text = {0};
    for (size_t i = 0; call->operands.count == 0 && i < names.count; i++) {
        const cook_code_info *info = cook_describe_code(cook_find_code(names.items[i]));
        const char *label = cook_format(cook, "%-26s %-8s ", info->name, cook_severity_name(info->severity));
        cook_append(cook, &text, "%s", label);
        cli_append_wrapped(cook, &text, cook_first_sentence(cook, info->explanation), strlen(label));
    }
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *name = call->operands.items[i];
        if (cook_find_code(name) == COOK_CODE_COUNT) {
            cli_fail(call, CLI_BAD_USAGE, "there is no code '%s'.%s", name,
                     cli_suggest(cook, name, names.items, names.count));
        }
        const cook_code_info *info = cook_describe_code(cook_find_code(name));
        cook_append(cook, &text, "%s%s (by default, %s)\n\n", i > 0 ? "\n" : "", name,
                    cook_severity_name(info->severity));
        cli_append_wrapped(cook, &text, info->explanation, 0);
    }
    cli_write(call, NULL, text.items, text.count);
    return CLI_FINE;
}

const cli_command cli_command_explain = {
    .name = "explain",
    .operands = "[CODE...]",
    .most_operands = CLI_ANY_NUMBER,
    .summary = "Describe the code of a finding, or list all codes",
    .description = "Says what a code means, and its default severity. With no code, it lists them all.",
    .run = run_explain,
};
