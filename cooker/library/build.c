// Runs the stages of a cook in their order, and cooks a file.
#include "cooker/library/build.h"

#include "cooker/base/report.h"
#include "cooker/import/import.h"
#include "cooker/nav/stages.h"
#include "cooker/source/lifts.h"
#include "cooker/source/warps.h"
#include "cooker/space2d/space2d.h"
#include "cooker/space3d/space3d.h"
#include "cooker/write/omit.h"

typedef enum stage_role {
    STAGE_GEOMETRY,
    STAGE_RECORDS,    // it sees the source without what is omitted
    STAGE_NAVIGATION, // it is skipped if navigation is omitted
} stage_role;

typedef struct stage_entry {
    const char *name;
    void (*run)(cook_context *cook, const cook_stage *stage);
    uint32_t dimensions; // 0 for both
    stage_role role;
} stage_entry;

static const stage_entry stages[] = {
    {"materials", cook_write_core, 0, STAGE_GEOMETRY},
    {"map", cook_write_map, 0, STAGE_RECORDS},
    {"agents", cook_write_agents, 0, STAGE_GEOMETRY},
    {"warps", cook_write_warps, 0, STAGE_RECORDS},
    {"pixels", cook_write_pixels, 2, STAGE_GEOMETRY},
    {"cells", cook_build_space2d, 2, STAGE_GEOMETRY},
    {"cells", cook_build_space3d, 3, STAGE_GEOMETRY},
    {"slabs", cook_build_slabs, 3, STAGE_GEOMETRY},
    {"jumps", cook_build_jump_graphs, 2, STAGE_GEOMETRY},
    {"navigation", cook_build_navigation, 0, STAGE_NAVIGATION},
    {"path tables", cook_build_path_tables, 2, STAGE_NAVIGATION},
};

void cook_build_level(cook_context *cook, source_level *source, const cook_settings *settings)
{
    cook_stop_on_errors(cook);
    cook_find_lifts(cook, settings, source);
    cook_stop_on_errors(cook);
    cook_assign_roles(source);
    cook_find_warps(cook, source, settings);
    const cook_stage stage = {source, settings, cook_new_sections(cook)};
    const uint32_t omissions = cook_omissions(cook, settings);
    const cook_stage records = {cook_omit_from_source(cook, source, omissions), settings, stage.sections};
    for (const stage_entry *entry = stages; entry < stages + COOK_LENGTH(stages); entry++) {
        const bool is_omitted = entry->role == STAGE_NAVIGATION && (omissions & CUBBY_OMIT_NAVIGATION) != 0;
        if (!is_omitted && (entry->dimensions == 0 || entry->dimensions == source->dimensions)) {
            cook_progress(cook, entry->name, 0);
            entry->run(cook, entry->role == STAGE_RECORDS ? &records : &stage);
            cook_stop_on_errors(cook);
        }
    }
    cook_omit_sections(stage.sections, omissions);
    cook_write_blob(cook, stage.sections);
}

static void cook_file_job(cook_context *cook, void *argument)
{
    const char *path = *(const char **)argument;
    cook_progress(cook, "import", 0);
    const cook_import import = cook_import_path(cook, path != NULL ? path : "");
    cook_build_level(cook, import.level, import.settings);
}

cubby_cook_result cook_file_within(const cook_context *outer, const char *path, const cubby_cook_options *options)
{
    return cook_run_nested(outer, options, cook_file_job, &path);
}

cubby_cook_result cubby_cook_file(const char *path, const cubby_cook_options *options)
{
    return cook_file_within(NULL, path, options);
}
