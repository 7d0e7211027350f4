// `cubby view`: a picture of what was cooked.
#include "cooker/base/files.h"
#include "cooker/cli/checked.h"
#include "cooker/cli/output.h"
#include "cooker/cli/pictures.h"
#include "cooker/inspect/check/travel.h"
#include "cooker/inspect/load.h"
#include "cooker/inspect/view/first_person.h"
#include "cooker/inspect/view/overlays.h"

#include <string.h>

#define MOST_COORDINATE 1e9

// The markers of a painted level or a mine have a class and no name.
static uint32_t find_named(const cubby_level *level, const char *name)
{
    const uint32_t named = cubby_find_object(level, name);
    const cubby_object_list of_class = cubby_find_objects_by_class(level, name);
    return named == CUBBY_NONE && of_class.count > 0 ? of_class.indices[0] : named;
}

// Reads `count` points from an option's value: each is its coordinates, or the name or class of an object.
static void read_points(cli_call *call, const cubby_level *level, const cli_argument *argument, cubby_vec3 *points,
                        size_t count)
{
    const uint32_t dimensions = cubby_get_level_info(level).dimensions;
    double numbers[6] = {0};
    const cook_names names = cli_split(call->cook, argument->value, ',');
    const bool has_numbers = cli_parse_numbers(argument->value, numbers, COOK_LENGTH(numbers)) == count * dimensions;
    for (size_t i = 0; i < count; i++) {
        const double *at = numbers + i * dimensions;
        const double depth = dimensions == 3 ? at[2] : 0;
        cubby_object object;
        if (has_numbers && fabs(at[0]) + fabs(at[1]) + fabs(depth) < MOST_COORDINATE) {
            points[i] = view_narrow((triple){at[0], at[1], depth});
        } else if (names.count == count && cubby_get_object(level, find_named(level, names.items[i]), &object)) {
            points[i] = object.center;
        } else {
            cli_fail(call, CLI_BAD_USAGE, "--%s takes %zu numbers or the name%s of %zu object%s, not '%s'.",
                     argument->option->name, count * dimensions, cli_plural(count), count, cli_plural(count),
                     argument->value);
        }
    }
}

static void draw_ray(view_plan *plan, const traveller *agent, const cubby_vec3 ends[2])
{
    const cubby_hit3 hit = travel_raycast(agent, (travel_spot){ends[0], CUBBY_NONE}, ends[1]);
    view_begin(&plan->picture, "ray-beyond", (view_style){.stroke = 0xE0399B60, .width = 1.2});
    view_add_line(&plan->picture, view_project(plan, hit.point), view_project(plan, ends[1]));
    view_draw_route(plan, (const cubby_vec3[]){ends[0], hit.point}, 2, 0xE0399BFF, "ray");
}

static void draw_path(view_plan *plan, const traveller *agent, const cubby_vec3 ends[2])
{
    cubby_path path;
    const check_points points =
        travel_route(agent, (travel_spot){ends[0], CUBBY_NONE}, (travel_spot){ends[1], CUBBY_NONE}, &path);
    if (!path.found) {
        cli_say(agent->cook, "cubby view: no path leads from %s to %s; the picture shows how near one gets",
                cli_point_text(agent->cook, ends[0], agent->dimensions),
                cli_point_text(agent->cook, ends[1], agent->dimensions));
    }
    view_draw_route(plan, points.items, points.count, path.found ? VIEW_BLUE : VIEW_RED,
                    path.found ? "path" : "path that is cut off");
}

static const view_picture *draw_plan(cli_call *call, const check_report *report, const view_options *options)
{
    view_plan *plan = view_draw_plan(call->cook, report->level, options);
    traveller agent = travel_begin(call->cook, report->level);
    agent.options.radius = (float)cli_number(call, "radius", 0, 0, MOST_COORDINATE);
    agent.options.filter.gates = travel_make_gates(&agent, cli_has(call, "open-gates"));
    for (size_t i = 0; i < call->arguments.count; i++) {
        const cli_argument *argument = &call->arguments.items[i];
        const bool is_ray = strcmp(argument->option->name, "ray") == 0;
        if (is_ray || strcmp(argument->option->name, "path") == 0) {
            cubby_vec3 ends[2];
            read_points(call, report->level, argument, ends, 2);
            (is_ray ? draw_ray : draw_path)(plan, &agent, ends);
        }
    }
    view_draw_findings(plan, report);
    return view_finish_plan(plan);
}

static bool read_point(cli_call *call, const cubby_level *level, const char *option, cubby_vec3 *point)
{
    for (size_t i = 0; i < call->arguments.count; i++) {
        if (strcmp(call->arguments.items[i].option->name, option) == 0) {
            read_points(call, level, &call->arguments.items[i], point, 1);
            return true;
        }
    }
    return false;
}

static const view_picture *draw_first_person(cli_call *call, const cubby_level *level, view_options options)
{
    if (cubby_get_level_info(level).dimensions != 3) {
        cli_fail(call, CLI_BAD_USAGE, "only a 3D level can be seen in the first person.");
    }
    if (cli_has(call, "ray") || cli_has(call, "path") || options.has_region) {
        cli_fail(call, CLI_BAD_USAGE, "--ray, --path and --region apply only to a plan.");
    }
    view_camera camera = {.cell = CUBBY_NONE, .field_of_view = cli_number(call, "fov", 90, 1, 170)};
    if (!read_point(call, level, "eye", &camera.eye)) {
        camera.eye = view_default_eye(level, &camera.cell);
    }
    const cubby_point_info there = cubby_test_point3(level, camera.eye, camera.cell, NULL);
    if (there.solid || there.outside) {
        cli_fail(call, CLI_BAD_USAGE, "the eye, at %s, is not in free space. Place it with --eye.",
                 cli_point_text(call->cook, camera.eye, 3));
    }
    camera.cell = there.cell;
    if (!read_point(call, level, "look", &camera.target)) {
        camera.target = view_default_target(level, camera.eye, camera.cell);
    }
    if (travel_distance(camera.eye, camera.target) == 0) {
        cli_fail(call, CLI_BAD_USAGE, "--look must differ from the eye.");
    }
    options.height = cli_has(call, "size") ? options.height : options.width * 9 / 16;
    return view_draw_first_person(call->cook, level, &camera, &options);
}

static cli_status run_view(cli_call *call)
{
    const char *path = call->operands.items[0];
    const char *output = cli_text(call, "output", NULL);
    const view_options options = cli_view_options(call, cook_path_name(path), output);
    if (cli_has(call, "first-person") || cli_has(call, "eye") || cli_has(call, "look") || cli_has(call, "fov")) {
        cli_write_picture(call, output, draw_first_person(call, cli_load_geometry(call, path), options));
        return CLI_FINE;
    }
    const bool needs_tables = cli_has(call, "path");
    check_report report = {0};
    if ((options.hidden & VIEW_FINDINGS) != 0) {
        report.level = needs_tables ? cli_load_level(call, path) : cli_load_geometry(call, path);
    } else {
        report = cli_load_checked(
            call, path, &(check_options){.tables = needs_tables ? CHECK_WITH_TABLES : CHECK_TABLES_IF_BUDGETED});
        cli_print_findings(call->cook, &report);
    }
    cli_write_picture(call, output, draw_plan(call, &report, &options));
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
