// The trail of a leak as a point file, which TrenchBroom and Radiant draw as a line: x, y and z, a point a line.
#include "cooker/inspect/check/formats.h"

#include <string.h>

static const check_finding *first_leak(const check_run *run)
{
    for (size_t i = 0; i < run->reports.count; i++) {
        const check_report *report = &run->reports.items[i];
        for (size_t j = 0; j < report->findings.count; j++) {
            if (strcmp(report->findings.items[j].diagnostic.code, cook_describe_code(CODE_LEAK)->name) == 0) {
                return &report->findings.items[j];
            }
        }
    }
    return NULL;
}

cook_text cook_check_format_point_file(cook_context *cook, const check_run *run)
{
    cook_text text = {0};
    cook_append_bytes(cook, &text, "", 0);
    const check_finding *leak = first_leak(run);
    for (size_t i = 0; leak != NULL && i < leak->trail.count; i++) {
        const float coordinates[3] = {leak->trail.items[i].x, leak->trail.items[i].y, leak->trail.items[i].z};
        for (int axis = 0; axis < 3; axis++) {
            cook_append_float(cook, &text, coordinates[axis]);
            cook_append(cook, &text, "%c", axis < 2 ? ' ' : '\n');
        }
    }
    return text;
}
