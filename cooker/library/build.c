// Runs the stages of a cook in their order, and cooks a file.
#include "cooker/library/build.h"

#include "cooker/base/report.h"
#include "cooker/import/import.h"
#include "cooker/nav/stages.h"
#include "cooker/source/lifts.h"
#include "cooker/source/warps.h"
#include "cooker/space2d/space2d.h"
#include "cooker/space3d/space3d.h"

typedef struct stage_entry {
    const char *name;
    void (*run)(cook_context *cook, const cook_stage *stage);
    uint32_t dimensions; // 0 for both
} stage_entry;

static const stage_entry stages[] = {
    {"materials", cook_write_core, 0},          {"map", cook_write_map, 0},
    {"agents", cook_write_agents, 0},           {"warps", cook_write_warps, 0},
    {"pixels", cook_write_pixels, 2},           {"cells", cook_build_space2d, 2},
    {"cells", cook_build_space3d, 3},           {"slabs", cook_build_slabs, 3},
    {"jumps", cook_build_jump_graphs, 2},       {"navigation", cook_build_navigation, 0},
    {"path tables", cook_build_path_tables, 2},
};

void cook_build_level(cook_context *cook, source_level *source, const cook_settings *settings)
{
    cook_stop_on_errors(cook);
    cook_find_lifts(cook, settings, source);
    cook_stop_on_errors(cook);
    cook_assign_roles(source);
    cook_find_warps(cook, source, settings);
    const cook_stage stage = {source, settings, cook_new_sections(cook)};
    for (size_t index = 0; index < COOK_LENGTH(stages); index++) {
        if (stages[index].dimensions == 0 || stages[index].dimensions == source->dimensions) {
            cook_progress(cook, stages[index].name, 0);
            stages[index].run(cook, &stage);
            cook_stop_on_errors(cook);
        }
    }
    cook_write_blob(cook, stage.sections);
}

static void cook_file_job(cook_context *cook, void *argument)
{
    const char *path = *(const char **)argument;
    cook_progress(cook, "import", 0);
    const cook_import import = cook_import_path(cook, path != NULL ? path : "");
    cook_build_level(cook, import.level, import.settings);
}

cubby_cook_result cubby_cook_file(const char *path, const cubby_cook_options *options)
{
    return cook_run(options, cook_file_job, &path);
}
