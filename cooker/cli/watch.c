// Polls files by their names. That follows an editor that saves by renaming, and works the same on every platform and
// on network drives. Times and sizes only say when to look: content decides.
#include "cooker/cli/watch.h"

#include "cooker/base/system.h"
#include "cooker/inspect/load.h"

enum {
    POLL_MILLISECONDS = 100,
    INPUTS_FOR_EACH_MILLISECOND = 20, // a large tree is polled less often
};

static uint64_t mark_inputs(const cubby_cook_result *result)
{
    uint64_t all = 1;
    for (size_t i = 0; i < result->input_count; i++) {
        const uint64_t mark = cook_system_file_mark(result->inputs[i].path);
        all = cook_hash(&mark, sizeof mark, all);
    }
    return all;
}

void cli_wait_for_change(const cubby_cook_result *result, uint64_t *seen)
{
    const uint32_t pause = POLL_MILLISECONDS + (uint32_t)(result->input_count / INPUTS_FOR_EACH_MILLISECOND);
    for (uint64_t before = mark_inputs(result);;) {
        cook_system_sleep(pause);
        const uint64_t now = mark_inputs(result);
        if (now == before && now != *seen) {
            *seen = now;
            if (!cook_inputs_hold(NULL, NULL, result->inputs, result->input_count)) {
                return;
            }
        }
        before = now;
    }
}
