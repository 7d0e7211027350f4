// cubby_inspect_list(): the levels that a folder or an archive holds, without cooking any.
#include "cooker/inspect/find_levels.h"
#include "cooker/inspect/inspection.h"
#include "cooker/text/json_writer.h"

static void run_list(inspection *job, const void *source)
{
    const found_levels levels = cook_find_levels(job->cook, source, 1);
    json_writer json = {.cook = job->cook, .broken_depth = 2};
    cook_begin_object(&json, NULL);
    cook_begin_array(&json, "levels");
    for (size_t i = 0; i < levels.found.count; i++) {
        cook_put_string(&json, NULL, cook_source_name(&levels.found.items[i].source));
    }
    cook_end_array(&json);
    cook_begin_array(&json, "others");
    for (skip_reason reason = SKIP_MESH; reason <= SKIP_WORLD; reason++) {
        for (size_t i = 0; i < levels.skipped[reason].count; i++) {
            cook_put_string(&json, NULL, levels.skipped[reason].items[i]);
        }
    }
    cook_end_array(&json);
    cook_end_object(&json);
    for (size_t i = 0; i < levels.problems.count; i++) {
        cook_inspection_add(job, &levels.problems.items[i]);
    }
    job->result.text = cook_inspection_keep(job, json.text);
    job->result.status = levels.status;
}

cubby_inspection cubby_inspect_list(const cubby_source *source, const cubby_cook_options *options)
{
    return cook_inspect(run_list, source, options);
}
