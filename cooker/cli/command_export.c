// `cubby export`: a level's geometry, for other programs.
#include "cooker/cli/output.h"
#include "cooker/import/import.h"
#include "cooker/inspect/export/export.h"
#include "cooker/inspect/load.h"

// In the order of the choices of --format.
typedef enum export_format {
    FORMAT_JSON,
    FORMAT_CUBS,
    FORMAT_OBJ,
    FORMAT_OBJ_VOLUMES,
} export_format;

typedef struct export_request {
    const char *path;
    const cubby_level *level;
    export_format format;
} export_request;

static export_format choose_format(const cli_call *call, uint32_t dimensions)
{
    if (cli_has(call, "format")) {
        return (export_format)cli_choice(call, "format");
    }
    if (cook_ends_with_ignoring_case(cli_text(call, "output", ""), ".obj")) {
        return FORMAT_OBJ;
    }
    return dimensions == 2 ? FORMAT_JSON : FORMAT_CUBS;
}

static const source_level *find_source(cook_context *cook, const char *path)
{
    size_t size = 0;
    return cli_read_blob(cook, path, &size) != NULL ? NULL : cook_import_path(cook, path).level;
}

static cook_text write_format(cook_context *cook, const export_request *request)
{
    switch (request->format) {
    case FORMAT_JSON:
        return export_colliders_json(cook, request->level);
    case FORMAT_CUBS:
        return export_cubs_json(cook, request->level, find_source(cook, request->path));
    case FORMAT_OBJ:
        return export_obj_mesh(cook, request->level);
    default:
        return export_obj_volumes(cook, request->level);
    }
}

static void export_job(cook_context *cook, void *request)
{
    const cook_text text = write_format(cook, request);
    cook_set_blob(cook, text.items, text.count);
}

static cli_status run_export(cli_call *call)
{
    export_request request = {.path = call->operands.items[0]};
    request.level = cli_load_geometry(call, request.path);
    const uint32_t dimensions = cubby_get_level_info(request.level).dimensions;
    request.format = choose_format(call, dimensions);
    if ((request.format == FORMAT_JSON) != (dimensions == 2)) {
        cli_fail(call, CLI_BAD_USAGE, "%s is a %uD level. Use --format %s.", request.path, (unsigned)dimensions,
                 dimensions == 2 ? "json" : "cubs, obj or obj-volumes");
    }
    // The format `cubs` reads the source again. A job of its own keeps those warnings from being printed twice.
    const cubby_cook_options options = cli_cook_options(call);
    const cubby_cook_result *result = cli_keep_result(call->cook, cook_run(&options, export_job, &request));
    cli_print_diagnostics(call->cook, result,
                          request.format == FORMAT_CUBS ? CUBBY_SEVERITY_ERROR : CUBBY_SEVERITY_WARNING);
    if (result->status == CUBBY_COOK_OK) {
        cli_write(call, cli_text(call, "output", NULL), result->blob, result->blob_size);
    }
    return cli_status_of(result->status);
}

static const cli_option export_options[] = {
    {.name = "format",
     .value = "json|cubs|obj|obj-volumes",
     .help = "By default, obj for an output that ends in .obj, and otherwise json in 2D and cubs in 3D."},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "Write to this file, and not to standard output."},
    {0},
};

const cli_command cli_command_export = {
    .name = "export",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a level's colliders, cubs or mesh for other programs",
    .description = "Writes the geometry of a cooked level in one of these formats:\n"
                   "  json         2D: boxes and convex polygons that tile the solids, and chains that outline them\n"
                   "  cubs         3D: a .cubs.json source\n"
                   "  obj          3D: the walls, as a Wavefront OBJ triangle mesh\n"
                   "  obj-volumes  3D: one OBJ object for each cub, to edit in a modelling tool and cook again",
    .options = export_options,
    .cooks = true,
    .run = run_export,
};
