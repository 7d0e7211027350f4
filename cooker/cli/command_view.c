// `cubby view`: a picture of what was cooked.
#include "cooker/cli/levels.h"
#include "cooker/cli/pictures.h"
#include "cooker/inspect/view/request.h"

#include <string.h>

// Reads `count` points from an option's value: all their coordinates, or the name or class of an object for each.
static void read_points(cli_call *call, const char *option, const char *value, cubby_view_point *points, uint32_t count)
{
    double numbers[7] = {0};
    const cook_names names = cli_split(call->cook, value, ',');
    const uint32_t given = cli_parse_numbers(value, numbers, 3 * count);
    const uint32_t size = given == 2 * count || given == 3 * count ? given / count : 0;
    if (size == 0 && names.count != count) {
        cli_fail(call, CLI_BAD_USAGE, "--%s takes %u numbers (%u in 3D) or the name%s of %u object%s, not '%s'.",
                 option, 2U * count, 3U * count, cook_plural(count), (unsigned)count, cook_plural(count), value);
    }
    for (size_t i = 0; i < count; i++) {
        const double *at = numbers + i * size;
        points[i] = (cubby_view_point){size == 0 ? names.items[i] : NULL,
                                       triple_to3((triple){at[0], at[1], size == 3 ? at[2] : 0}), size};
    }
}

static void read_routes(cli_call *call, cubby_view_request *request)
{
    cubby_view_route *routes = COOK_NEW(call->cook, cubby_view_route, call->arguments.count);
    const float radius = (float)cli_number(call, "radius", 0, 0, VIEW_MOST_COORDINATE);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const char *option = call->arguments.items[i].option->name;
        const bool is_ray = strcmp(option, "ray") == 0;
        if (is_ray || strcmp(option, "path") == 0) {
            cubby_view_point ends[2];
            read_points(call, option, call->arguments.items[i].value, ends, 2);
            routes[request->route_count++] = (cubby_view_route){
                .kind = is_ray ? CUBBY_ROUTE_RAY : CUBBY_ROUTE_PATH,
                .from = ends[0],
                .to = ends[1],
                .radius = radius,
                .open_gates = cli_has(call, "open-gates"),
            };
        }
    }
    request->routes = routes;
}

static cli_status run_view(cli_call *call)
{
    const char *output = cli_text(call, "output", NULL);
    cubby_view_request request = {
        .level.path = call->operands.items[0],
        .picture = cli_picture_options(call, output),
        .first_person =
            cli_has(call, "first-person") || cli_has(call, "eye") || cli_has(call, "look") || cli_has(call, "fov"),
        .field_of_view = (float)cli_number(call, "fov", 0, 1, 170),
    };
    read_routes(call, &request);
    if (cli_has(call, "eye")) {
        read_points(call, "eye", cli_text(call, "eye", ""), &request.eye, 1);
    }
    if (cli_has(call, "look")) {
        read_points(call, "look", cli_text(call, "look", ""), &request.look, 1);
    }
    const cubby_inspection *result = cli_expect_success(call, cubby_inspect_view(&request, cook_options(call->cook)));
    cli_write(call, output, result->picture.data, result->picture.size);
    return CLI_FINE;
}

static const cli_option own_options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "A .svg or .png file; by default, standard output."},
    {.name = "format", .value = "svg|png", .help = "The format, if the file's name does not tell it."},
    {.name = "size", .value = "WxH", .help = "Fit the level into so many pixels; by default, 1280x960."},
    {.name = "region", .value = "X,Y,W,H", .help = "Show only this part. In 3D, X and Y are the axes besides up."},
    {.name = "hide", .value = "LIST", .help = "Leave out any of portals,waypoints,objects,labels,findings,legend."},
    {.name = "ray", .value = "FROM,TO", .help = "Cast a ray, and draw it. It may be repeated.", .repeats = true},
    {.name = "path", .value = "FROM,TO", .help = "Find a path, and draw it. It may be repeated.", .repeats = true},
    {.name = "radius", .value = "R", .help = "The radius of the agent on those paths."},
    {.name = "open-gates", .help = "Open every gate for those rays and paths."},
    {.name = "first-person", .help = "3D: look from the first spawn, along the longest level line of sight."},
    {.name = "eye", .value = "POINT", .help = "3D: look from here."},
    {.name = "look", .value = "POINT", .help = "3D: look towards here."},
    {.name = "fov", .value = "DEGREES", .help = "3D: the field of view from side to side; by default, 90."},
    {0},
};

const cli_command cli_command_view = {
    .name = "view",
    .operands = "LEVEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw a cooked level as SVG or PNG",
    .description =
        "Draws what was cooked: solids by material, cells and their portals, waypoints, objects, the "
        "findings of 'cubby check' and a legend. A 3D level is drawn as a plan, or in the first person, "
        "traced by the runtime's own rays.\n\n"
        "A point is its coordinates, separated by commas, or the name or class of an object: --path 24,16,88,16 or "
        "--path spawn,goal.",
    .options = own_options,
    .cooks = true,
    .run = run_view,
};
