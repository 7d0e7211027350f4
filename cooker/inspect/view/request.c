// cubby_inspect_view(): reads a request, and draws the plan or the first-person picture that it asks for.
#include "cooker/inspect/view/request.h"

#include "cooker/base/files.h"
#include "cooker/inspect/check/travel.h"
#include "cooker/inspect/view/first_person.h"
#include "cooker/inspect/view/overlays.h"

enum {
    DEFAULT_WIDTH = 1280
};

view_options cook_view_read_options(inspection *job, const cubby_picture_options *asked, const char *title)
{
    const cook_vec2 origin = {asked->region_origin.x, asked->region_origin.y};
    const cook_vec2 size = {asked->region_size.x, asked->region_size.y};
    view_options options = {
        .title = title,
        .width = asked->width != 0 ? asked->width : DEFAULT_WIDTH,
        .hidden = asked->hidden,
        .has_region = size.x != 0 || size.y != 0,
        .region = {origin, {origin.x + size.x, origin.y + size.y}},
    };
    options.height = asked->height != 0 ? asked->height : (options.width * 3 + 3) / 4;
    if (options.width > VIEW_MOST_PIXELS_A_SIDE || options.height > VIEW_MOST_PIXELS_A_SIDE ||
        (uint32_t)asked->format > CUBBY_PICTURE_PNG) {
        cook_refuse_request(job, "Ask for another.", "a picture is SVG or PNG, of at most %d pixels a side",
                            VIEW_MOST_PIXELS_A_SIDE);
    }
    if (options.has_region &&
        !(size.x > 0 && size.y > 0 && fabs(origin.x) + fabs(origin.y) + size.x + size.y <= VIEW_MOST_COORDINATE)) {
        cook_refuse_request(job, "Give it a width and a height above 0.", "the region is empty or too far away");
    }
    return options;
}

cubby_bytes cook_view_keep_picture(inspection *job, const view_picture *picture, cubby_picture_format format)
{
    const view_image image = format == CUBBY_PICTURE_PNG ? cook_view_render(picture) : (view_image){0};
    const cubby_text file = cook_inspection_keep(
        job, format == CUBBY_PICTURE_PNG ? cook_view_encode_png(job->cook, &image) : cook_view_encode_svg(picture));
    return (cubby_bytes){file.data, file.size};
}

// The markers of a painted level or a mine have a class and no name.
static uint32_t find_named(const cubby_level *level, const char *name)
{
    const uint32_t named = cubby_find_object(level, name);
    const cubby_object_list of_class = cubby_find_objects_by_class(level, name);
    return named == CUBBY_NONE && of_class.count > 0 ? of_class.indices[0] : named;
}

static bool is_given(const cubby_view_point *point)
{
    return point->object != NULL || point->position_size != 0 || point->position.x != 0 || point->position.y != 0 ||
           point->position.z != 0;
}

static cubby_vec3 read_point(inspection *job, const cubby_level *level, const cubby_view_point *point)
{
    const char *remedy = "Give a point's coordinates, or the name or class of an object.";
    const uint32_t dimensions = cubby_get_level_info(level).dimensions;
    cubby_object object = {.center = {point->position.x, point->position.y, dimensions == 3 ? point->position.z : 0}};
    const double reach = fabsf(object.center.x) + fabsf(object.center.y) + fabsf(object.center.z);
    if (point->object != NULL && !cubby_get_object(level, find_named(level, point->object), &object)) {
        cook_refuse_request(job, remedy, "no object has the name or class '%s'", point->object);
    }
    if (point->object == NULL && !(point->position_size == dimensions && reach < VIEW_MOST_COORDINATE)) {
        cook_refuse_request(job, remedy, "a point of this level takes %u finite numbers", (unsigned)dimensions);
    }
    return object.center;
}

static void draw_ray(view_plan *plan, const traveller *agent, const cubby_vec3 ends[2])
{
    const cubby_hit3 hit = cook_travel_raycast(agent, (travel_spot){ends[0], CUBBY_NONE}, ends[1]);
    cook_view_begin(&plan->picture, "ray-beyond", (view_style){.stroke = 0xE0399B60, .width = 1.2});
    cook_view_add_line(&plan->picture, cook_view_project(plan, hit.point), cook_view_project(plan, ends[1]));
    cook_view_draw_route(plan, (const cubby_vec3[]){ends[0], hit.point}, 2, 0xE0399BFF, "ray");
}

static void draw_path(inspection *job, view_plan *plan, const traveller *agent, const cubby_vec3 ends[2])
{
    cubby_path path;
    const check_points points =
        cook_travel_route(agent, (travel_spot){ends[0], CUBBY_NONE}, (travel_spot){ends[1], CUBBY_NONE}, &path);
    if (!path.found) {
        const cubby_diagnostic warning = cook_new_diagnostic(
            CODE_NO_PATH, (cubby_place){0}, "",
            cook_format(job->cook, "no path leads from %s to %s; the picture shows how near one gets",
                        cook_point_text(job->cook, ends[0], agent->dimensions),
                        cook_point_text(job->cook, ends[1], agent->dimensions)));
        cook_inspection_add(job, &warning);
    }
    cook_view_draw_route(plan, points.items, points.count, path.found ? VIEW_BLUE : VIEW_RED,
                         path.found ? "path" : "path that is cut off");
}

static void draw_routes(inspection *job, view_plan *plan, const cubby_view_request *request)
{
    traveller agent = cook_travel_begin(job->cook, plan->level);
    for (size_t i = 0; i < request->route_count; i++) {
        const cubby_view_route *route = &request->routes[i];
        if (!(route->radius >= 0 && route->radius <= VIEW_MOST_COORDINATE) || (uint32_t)route->kind > CUBBY_ROUTE_RAY) {
            cook_refuse_request(job, "Correct the request.", "route %zu has a bad kind or radius", i);
        }
        cubby_vec3 ends[2] = {read_point(job, plan->level, &route->from)};
        ends[1] = read_point(job, plan->level, &route->to);
        agent.options.radius = route->radius;
        agent.options.filter.gates = cook_travel_make_gates(&agent, route->open_gates);
        if (route->kind == CUBBY_ROUTE_RAY) {
            draw_ray(plan, &agent, ends);
        } else {
            draw_path(job, plan, &agent, ends);
        }
    }
}

static const view_picture *draw_plan(inspection *job, const cubby_view_request *request, const view_options *options)
{
    check_report report = {0};
    if ((options->hidden & CUBBY_PICTURE_PART_FINDINGS) != 0) {
        report.level = cook_inspection_load(job, &request->level);
    } else {
        report = cook_inspection_check(job, &request->level, CHECK_TABLES_IF_BUDGETED);
        cook_inspection_add_findings(job, &report);
    }
    view_plan *plan = cook_view_draw_plan(job->cook, report.level, options);
    draw_routes(job, plan, request);
    cook_view_draw_findings(plan, &report);
    return cook_view_finish_plan(plan);
}

static const view_picture *draw_first_person(inspection *job, const cubby_view_request *request, view_options options)
{
    const cubby_level *level = cook_inspection_load(job, &request->level);
    if (cubby_get_level_info(level).dimensions != 3) {
        cook_refuse_request(job, "Draw its plan.", "only a 3D level can be seen in the first person");
    }
    if (request->route_count > 0 || options.has_region) {
        cook_refuse_request(job, "Leave them out.", "rays, paths and a region apply only to a plan");
    }
    view_camera camera = {.cell = CUBBY_NONE,
                          .field_of_view = request->field_of_view != 0 ? request->field_of_view : 90};
    if (!(camera.field_of_view >= 1 && camera.field_of_view <= 170)) {
        cook_refuse_request(job, "Give 1 to 170 degrees.", "the field of view is out of range");
    }
    camera.eye =
        is_given(&request->eye) ? read_point(job, level, &request->eye) : cook_view_default_eye(level, &camera.cell);
    const cubby_point_info there = cubby_test_point3(level, camera.eye, camera.cell, NULL);
    if (there.solid || there.outside) {
        cook_refuse_request(job, "Place it with --eye.", "the eye, at %s, is not in free space",
                            cook_point_text(job->cook, camera.eye, 3));
    }
    camera.cell = there.cell;
    camera.target = is_given(&request->look) ? read_point(job, level, &request->look)
                                             : cook_view_default_target(level, camera.eye, camera.cell);
    if (cook_travel_distance(camera.eye, camera.target) == 0) {
        cook_refuse_request(job, "Move one of them.", "the point to look at must differ from the eye");
    }
    options.height = request->picture.height != 0 ? options.height : (options.width * 9 + 15) / 16;
    return cook_view_draw_first_person(job->cook, level, &camera, &options);
}

static void run_view(inspection *job, const void *argument)
{
    const cubby_view_request *request = argument;
    if (request->routes == NULL && request->route_count > 0) {
        cook_refuse_request(job, "Correct the request.", "`routes` is NULL");
    }
    const view_options options =
        cook_view_read_options(job, &request->picture, cook_path_name(cook_source_name(&request->level)));
    const view_picture *picture =
        request->first_person ? draw_first_person(job, request, options) : draw_plan(job, request, &options);
    job->result.picture = cook_view_keep_picture(job, picture, request->picture.format);
}

cubby_inspection cubby_inspect_view(const cubby_view_request *request, const cubby_cook_options *options)
{
    return cook_inspect(run_view, request, options);
}
