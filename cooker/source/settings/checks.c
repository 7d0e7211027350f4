// The settings that only `cubby check` uses.
#include "cooker/source/settings/reader.h"

static void read_severities(cook_context *cook, cook_json value, settings_checks *checks)
{
    static const char *const levels[] = {"note", "warning", "error", "off"};
    _Static_assert(CUBBY_SEVERITY_NOTE == 0 && CUBBY_SEVERITY_ERROR == 2, "the levels are in the enum's order");
    const char *codes[COOK_CODE_COUNT];
    for (size_t i = 0; i < COOK_CODE_COUNT; i++) {
        codes[i] = cook_describe_code((cook_code)i)->name;
    }
    cook_json_check_keys(value, codes, COOK_CODE_COUNT);
    COOK_JSON_MEMBERS (member, value) {
        const size_t level = cook_json_choice(member, levels, COOK_LENGTH(levels));
        const bool muted = level > CUBBY_SEVERITY_ERROR;
        const cubby_severity severity = muted ? CUBBY_SEVERITY_NOTE : (cubby_severity)level;
        COOK_PUSH(cook, checks->severities, (settings_severity){cook_find_code(member.key), severity, muted});
    }
}

static void read_checks(cook_context *cook, cook_json value, settings_checks *checks)
{
    static const char *const keys[] = {"severity", "required_properties", "sealed", "require_goal", "comment"};
    cook_json_check_keys(value, keys, COOK_LENGTH(keys));
    read_severities(cook, cook_json_member(value, "severity"), checks);
    COOK_JSON_MEMBERS (member, cook_json_member(value, "required_properties")) {
        COOK_PUSH(cook, checks->required_properties, (settings_requirement){member.key, cook_read_names(cook, member)});
    }
    checks->sealed = cook_json_bool_or(cook_json_member(value, "sealed"), false);
    checks->require_goal = cook_json_bool_or(cook_json_member(value, "require_goal"), false);
}

static void read_budgets(cook_json value, settings_budgets *budgets)
{
    static const char *const keys[] = {"bytes", "cells", "colliders", "crossings", "comment"};
    const int64_t most = INT64_C(1) << 53;
    cook_json_check_keys(value, keys, COOK_LENGTH(keys));
    budgets->bytes = (uint64_t)cook_json_integer_or(cook_json_member(value, "bytes"), 1, most, 0);
    budgets->cells = (uint64_t)cook_json_integer_or(cook_json_member(value, "cells"), 1, most, 0);
    budgets->colliders = (uint64_t)cook_json_integer_or(cook_json_member(value, "colliders"), 1, most, 0);
    budgets->crossings = cook_json_number_within_or(cook_json_member(value, "crossings"), 0.001, 1e6, 0);
}

void cook_read_check_settings(cook_context *cook, cook_json root, cook_settings *settings)
{
    read_checks(cook, cook_json_member(root, "checks"), &settings->checks);
    read_budgets(cook_json_member(root, "budgets"), &settings->budgets);
}
