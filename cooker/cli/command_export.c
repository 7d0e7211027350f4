// `cubby export`: a level's geometry, for other programs.
#include "cooker/cli/levels.h"

static cli_status run_export(cli_call *call)
{
    const char *output = cli_text(call, "output", NULL);
    cubby_export_request request = {.level.path = call->operands.items[0]};
    if (cli_has(call, "format")) {
        request.format = (cubby_export_format)(CUBBY_EXPORT_COLLIDERS + cli_choice(call, "format"));
    } else if (output != NULL && cook_ends_with_ignoring_case(output, ".obj")) {
        request.format = CUBBY_EXPORT_OBJ;
    } else if (output != NULL && cook_ends_with_ignoring_case(output, ".gltf")) {
        request.format = CUBBY_EXPORT_GLTF;
    }
    const cubby_inspection *result = cli_expect_success(call, cubby_inspect_export(&request, cook_options(call->cook)));
    cli_write(call, output, result->text.data, result->text.size);
    return CLI_FINE;
}

static const cli_option export_options[] = {
    {.name = "format",
     .value = "json|cubs|obj|obj-volumes|gltf",
     .help = "By default, obj or gltf for an output that ends so, and otherwise json in 2D and cubs in 3D."},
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
                   "  obj-volumes  3D: one OBJ object for each cub, to edit in a modelling tool and cook again\n"
                   "  gltf         3D: the mesh with normals, UVs and materials, a node for each gate, and the objects",
    .options = export_options,
    .cooks = true,
    .run = run_export,
};
