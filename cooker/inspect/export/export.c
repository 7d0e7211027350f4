// cubby_inspect_export(): chooses a format that suits the level, and writes it.
#include "cooker/inspect/export/export.h"

#include "cooker/import/import.h"
#include "cooker/inspect/inspection.h"

typedef struct export_job {
    const cubby_source *source;
    const cubby_level *level;
    cubby_export_format format;
} export_job;

static cook_text write_format(cook_context *cook, const export_job *job)
{
    switch (job->format) {
    case CUBBY_EXPORT_COLLIDERS:
        return cook_export_colliders_json(cook, job->level);
    case CUBBY_EXPORT_CUBS: {
        const bool is_blob = cook_find_blob(cook, job->source).data != NULL;
        return cook_export_cubs_json(cook, job->level,
                                     is_blob ? NULL : cook_import_path(cook, job->source->path).level);
    }
    case CUBBY_EXPORT_OBJ:
        return cook_export_obj_mesh(cook, job->level);
    case CUBBY_EXPORT_GLTF:
        return cook_export_gltf(cook, job->level);
    default:
        return cook_export_obj_volumes(cook, job->level);
    }
}

static void write_as_blob(cook_context *cook, void *job)
{
    const cook_text text = write_format(cook, job);
    cook_set_blob(cook, text.items, text.count);
}

static void run_export(inspection *job, const void *argument)
{
    const cubby_export_request *request = argument;
    export_job nested = {&request->level, cook_inspection_load(job, &request->level), request->format};
    const bool is_flat = cubby_get_level_info(nested.level).dimensions == 2;
    if (nested.format == CUBBY_EXPORT_DEFAULT) {
        nested.format = is_flat ? CUBBY_EXPORT_COLLIDERS : CUBBY_EXPORT_CUBS;
    }
    if ((nested.format == CUBBY_EXPORT_COLLIDERS) != is_flat || (uint32_t)nested.format > CUBBY_EXPORT_GLTF) {
        cook_refuse_request(job, is_flat ? "Use --format json." : "Use --format cubs, obj, obj-volumes or gltf.",
                            "%s is a %dD level", cook_source_name(&request->level), is_flat ? 2 : 3);
    }
    if (cubby_get_collider_info(nested.level).status == CUBBY_ERROR_OMITTED) {
        cook_refuse_request(job, "Export its source.", "%s omits its colliders", cook_source_name(&request->level));
    }
    // Cubs are written from the source, which is read again. A job of its own keeps its warnings from coming twice.
    const cubby_cook_result *written =
        cook_hold_result(job->cook, cook_run(cook_options(job->cook), write_as_blob, &nested));
    const bool is_of_source = nested.format == CUBBY_EXPORT_CUBS && !cubby_get_space_info3(nested.level).carved;
    cook_inspection_adopt(job, written, is_of_source ? CUBBY_SEVERITY_ERROR : CUBBY_SEVERITY_WARNING);
    cook_text text = {0};
    cook_append_bytes(job->cook, &text, written->blob, written->blob_size);
    job->result.text = cook_inspection_keep(job, text);
}

cubby_inspection cubby_inspect_export(const cubby_export_request *request, const cubby_cook_options *options)
{
    return cook_inspect(run_export, request, options);
}
