// cubby_inspect_diff(): compares two levels, and says what changed for the player.
#include "cooker/base/files.h"
#include "cooker/inspect/check/formats.h"
#include "cooker/inspect/measures.h"
#include "cooker/inspect/view/overlays.h"
#include "cooker/inspect/view/request.h"

#include <inttypes.h>
#include <string.h>

typedef COOK_ARRAY(check_verdict) verdict_list;

typedef struct difference {
    cook_context *cook;
    check_report before;
    check_report after;
    bool differs;
    change_geometry geometry;
    change_objects objects;
    change_gates gates;
    change_layers layers;
    verdict_list goals; // the later verdicts that are not as they were
    check_report fresh; // the findings that only the later level has
    check_report mended;
    level_measures measures[2];
} difference;

#define DEFAULT_TOLERANCE 1e-5 // of the largest coordinate

static const char *const change_names[CHANGE_KIND_COUNT] = {"added", "removed", "changed"};

static const char *const area_keys[2][CHANGE_KIND_COUNT] = {
    {"solid_added", "solid_removed", "material_changed"},
    {"cubs_added", "cubs_removed", "cubs_changed"},
};

// A source is cooked as the blob beside it was, or their hashes could never agree. Two sources need no tables.
static check_tables choose_tables(cook_context *cook, const cubby_source *other)
{
    cubby_diagnostic fault;
    const cubby_level *level = cook_open_blob(cook, cook_find_blob(cook, other), NULL, &fault);
    return level != NULL ? check_tables_like(level) : CHECK_TABLES_IF_BUDGETED;
}

static void compare_goals(difference *diff)
{
    const uint32_t *matches = cook_check_match_objects(diff->cook, diff->before.level, diff->after.level);
    for (size_t i = 0; i < diff->after.verdicts.count; i++) {
        const check_verdict *verdict = &diff->after.verdicts.items[i];
        // A new goal is reported only if it cannot be reached.
        bool was_reachable = true;
        for (size_t j = 0; j < diff->before.verdicts.count; j++) {
            const check_verdict *old = &diff->before.verdicts.items[j];
            if (old->object == matches[verdict->object] && strcmp(old->agent, verdict->agent) == 0) {
                was_reachable = old->reachable;
            }
        }
        if (verdict->reachable != was_reachable) {
            COOK_PUSH(diff->cook, diff->goals, *verdict);
        }
    }
}

// The findings of one report that another lacks.
static check_report subtract_findings(cook_context *cook, const check_report *report, const check_report *other)
{
    check_report rest = {.path = report->path, .level = report->level, .dimensions = report->dimensions};
    for (size_t i = 0; i < report->findings.count; i++) {
        const cubby_diagnostic *own = &report->findings.items[i].diagnostic;
        bool is_shared = false;
        for (size_t j = 0; j < other->findings.count && !is_shared; j++) {
            const cubby_diagnostic *like = &other->findings.items[j].diagnostic;
            is_shared = strcmp(own->code, like->code) == 0 && strcmp(own->message, like->message) == 0 &&
                        own->count <= like->count;
        }
        if (!is_shared) {
            COOK_PUSH(cook, rest.findings, report->findings.items[i]);
        }
    }
    return rest;
}

// 2D coordinates are exact.
static double choose_tolerance(const cubby_diff_request *request, const cubby_level *level)
{
    const cubby_level_info info = cubby_get_level_info(level);
    const double reach = fmax(triple_largest(triple_from3(info.minimum)), triple_largest(triple_from3(info.maximum)));
    return request->tolerance > 0 || info.dimensions == 2 ? request->tolerance : DEFAULT_TOLERANCE * reach;
}

static difference compare(inspection *job, const cubby_diff_request *request)
{
    cook_context *cook = job->cook;
    difference diff = {.cook = cook,
                       .before = cook_inspection_check(job, &request->before, choose_tables(cook, &request->after))};
    diff.after = cook_inspection_check(job, &request->after, choose_tables(cook, &request->before));
    const cubby_level *before = diff.before.level;
    const cubby_level *after = diff.after.level;
    if (diff.before.dimensions != diff.after.dimensions) {
        cook_fail(cook, CODE_OTHER_DIMENSIONS, NULL, "Compare two versions of one level.",
                  "they differ: one is a 2D level, and the other a 3D one");
    }
    diff.differs = diff.before.shipped.content_hash != diff.after.shipped.content_hash;
    if (!diff.differs) {
        return diff;
    }
    const double tolerance = choose_tolerance(request, after);
    diff.geometry = cook_check_compare_geometry(cook, before, after, tolerance);
    diff.objects = cook_check_compare_objects(cook, before, after, tolerance);
    diff.gates = cook_compare_gates(cook, before, after, tolerance);
    diff.layers = cook_compare_tiles(cook, before, after);
    compare_goals(&diff);
    diff.fresh = subtract_findings(cook, &diff.after, &diff.before);
    diff.mended = subtract_findings(cook, &diff.before, &diff.after);
    diff.measures[0] = cook_measure_level(cook, before);
    diff.measures[1] = cook_measure_level(cook, after);
    return diff;
}

static double to_thousandths(double amount)
{
    return floor(amount * 1000 + 0.5) / 1000;
}

static double amount_of(const difference *diff, change_kind kind)
{
    const change_shapes *shapes = &diff->geometry.areas[kind];
    return diff->after.dimensions == 2 ? to_thousandths(shapes->amount) : (double)shapes->count;
}

static const char *change_name(const change_object *change)
{
    return change->moved ? "moved" : change_names[change->kind];
}

// The later object, and the earlier; where one is absent, the other stands in for it.
static void get_objects(const difference *diff, const change_object *change, cubby_object *object, cubby_object *old)
{
    if (!cubby_get_object(diff->before.level, change->old_index, old)) {
        cubby_get_object(diff->after.level, change->new_index, old);
    }
    if (!cubby_get_object(diff->after.level, change->new_index, object)) {
        *object = *old;
    }
}

static void write_identity(json_writer *json, const cubby_object *object)
{
    cook_put_integer(json, "id", object->id);
    cook_put_string(json, "name", object->name);
    cook_put_string(json, "class", object->class_name);
}

static void write_objects(json_writer *json, const difference *diff)
{
    cook_begin_array(json, "objects");
    for (size_t i = 0; i < diff->objects.count; i++) {
        const change_object *change = &diff->objects.items[i];
        cubby_object object;
        cubby_object old;
        get_objects(diff, change, &object, &old);
        cook_begin_object(json, NULL);
        cook_put_string(json, "change", change_name(change));
        write_identity(json, &object);
        cook_put_point(json, "from", old.position, diff->after.dimensions);
        cook_put_point(json, "to", object.position, diff->after.dimensions);
        cook_put_bool(json, "edited", change->edited);
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_begin_array(json, "goals");
    for (size_t i = 0; i < diff->goals.count; i++) {
        cubby_object goal;
        cubby_get_object(diff->after.level, diff->goals.items[i].object, &goal);
        cook_begin_object(json, NULL);
        write_identity(json, &goal);
        cook_put_string(json, "agent", diff->goals.items[i].agent);
        cook_put_bool(json, "reachable", diff->goals.items[i].reachable);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static void write_lines_gates_and_tiles(json_writer *json, const difference *diff)
{
    for (size_t kind = 0; kind < 2 && diff->after.dimensions == 2; kind++) {
        cook_put_double(json, cook_format(json->cook, "thin_walls_%s", change_names[kind]),
                        to_thousandths(diff->geometry.walls[kind].amount));
        cook_put_double(json, cook_format(json->cook, "platforms_%s", change_names[kind]),
                        to_thousandths(diff->geometry.platforms[kind].amount));
    }
    cook_begin_array(json, "gates");
    for (size_t i = 0; i < diff->gates.count; i++) {
        cook_begin_object(json, NULL);
        cook_put_string(json, "change", change_names[diff->gates.items[i].kind]);
        cook_put_string(json, "name", diff->gates.items[i].name);
        cook_put_string(json, "how", diff->gates.items[i].how);
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_begin_array(json, "tiles");
    for (size_t i = 0; i < diff->layers.count; i++) {
        const change_layer *layer = &diff->layers.items[i];
        cook_begin_object(json, NULL);
        cook_put_string(json, "layer", layer->name);
        for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
            cook_put_integer(json, change_names[kind], (int64_t)layer->counts[kind]);
        }
        cook_put_point2(json, "from", (cubby_vec2){(float)layer->first.column, (float)layer->first.row});
        cook_put_point2(json, "to", (cubby_vec2){(float)layer->last.column, (float)layer->last.row});
        cook_end_object(json);
    }
    cook_end_array(json);
}

static cook_text describe_as_json(const difference *diff)
{
    json_writer json = {.cook = diff->cook, .broken_depth = 2};
    cook_begin_object(&json, NULL);
    cook_put_bool(&json, "differ", diff->differs);
    for (uint32_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        cook_put_double(&json, area_keys[diff->after.dimensions - 2][kind], amount_of(diff, (change_kind)kind));
    }
    write_lines_gates_and_tiles(&json, diff);
    write_objects(&json, diff);
    cook_begin_object(&json, "measures");
    for (size_t i = 0; i < diff->measures[0].count; i++) {
        cook_begin_object(&json, diff->measures[0].items[i].name);
        cook_put_double(&json, "old", diff->measures[0].items[i].value);
        cook_put_double(&json, "new", diff->measures[1].items[i].value);
        cook_end_object(&json);
    }
    cook_end_object(&json);
    cook_check_write_findings(&json, "new_findings", &diff->fresh);
    cook_check_write_findings(&json, "mended_findings", &diff->mended);
    cook_end_object(&json);
    return json.text;
}

static const char *object_text(cook_context *cook, const cubby_object *object)
{
    const char *name = object->name[0] != '\0' ? cook_format(cook, " \"%s\"", object->name) : "";
    return cook_escape_terminal(cook, cook_format(cook, "%s%s (id %u)",
                                                  object->class_name[0] != '\0' ? object->class_name : "object", name,
                                                  (unsigned)object->id));
}

static void append_objects(const difference *diff, cook_text *text)
{
    cook_context *cook = diff->cook;
    for (size_t i = 0; i < diff->objects.count; i++) {
        const change_object *change = &diff->objects.items[i];
        cubby_object object;
        cubby_object old;
        get_objects(diff, change, &object, &old);
        const char *from = cook_format(cook, "from %s to", cook_point_text(cook, old.position, diff->after.dimensions));
        cook_append(cook, text, "%s: %s %s %s%s\n", object_text(cook, &object), change_name(change),
                    change->moved ? from : "at", cook_point_text(cook, object.position, diff->after.dimensions),
                    change->moved && change->edited ? ", and changed" : "");
    }
    for (size_t i = 0; i < diff->goals.count; i++) {
        const check_verdict *verdict = &diff->goals.items[i];
        cubby_object goal;
        cubby_get_object(diff->after.level, verdict->object, &goal);
        const char *who = verdict->agent[0] != '\0' ? cook_format(cook, " for agent \"%s\"", verdict->agent) : "";
        cook_append(cook, text, "%s: became %s%s\n", object_text(cook, &goal),
                    verdict->reachable ? "reachable" : "unreachable", cook_escape_terminal(cook, who));
    }
}

static void append_findings(cook_context *cook, cook_text *text, const char *prefix, const check_report *report)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        const check_finding *finding = &report->findings.items[i];
        cook_append(cook, text, "%s %s: %s [%s]\n", prefix, cook_severity_name(finding->diagnostic.severity),
                    cook_escape_terminal(cook, cook_check_describe_finding(cook, finding)), finding->diagnostic.code);
    }
}

static void append_lines(cook_context *cook, cook_text *text, const char *noun, const change_shapes lines[2])
{
    for (size_t kind = 0; kind < 2; kind++) {
        if (lines[kind].points.count > 0) {
            cook_append(cook, text, "%s %s: %.12g px, as at %s\n", noun, change_names[kind],
                        to_thousandths(lines[kind].amount), cook_point_text(cook, lines[kind].points.items[0], 2));
        }
    }
}

static void append_gates_and_tiles(const difference *diff, cook_text *text)
{
    cook_context *cook = diff->cook;
    for (size_t i = 0; i < diff->gates.count; i++) {
        const change_gate *gate = &diff->gates.items[i];
        const char *how = gate->kind == CHANGE_ALTERED ? gate->how : change_names[gate->kind];
        cook_append(cook, text, "%s\n",
                    cook_escape_terminal(cook, cook_format(cook, "gate \"%s\": %s", gate->name, how)));
    }
    for (size_t i = 0; i < diff->layers.count; i++) {
        const change_layer *layer = &diff->layers.items[i];
        cook_append(cook, text, "tiles of layer \"%s\": ", cook_escape_terminal(cook, layer->name));
        for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
            if (layer->counts[kind] > 0) {
                cook_append(cook, text, "%" PRIu64 " %s, ", layer->counts[kind], change_names[kind]);
            }
        }
        cook_append(cook, text, "from tile %" PRId32 ",%" PRId32 " to %" PRId32 ",%" PRId32 "\n", layer->first.column,
                    layer->first.row, layer->last.column, layer->last.row);
    }
}

static cook_text describe_as_text(const difference *diff)
{
    static const char *const labels[2][CHANGE_KIND_COUNT] = {
        {"solid area added", "solid area removed", "solid area of another material"},
        {"cubs added", "cubs removed", "cubs with other sides or contents"},
    };
    cook_context *cook = diff->cook;
    cook_text text = {0};
    for (uint32_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (amount_of(diff, (change_kind)kind) > 0) {
            cook_append(cook, &text, "%s: %.12g%s\n", labels[diff->after.dimensions - 2][kind],
                        amount_of(diff, (change_kind)kind), diff->after.dimensions == 2 ? " square px" : "");
        }
    }
    append_lines(cook, &text, "thin walls", diff->geometry.walls);
    append_lines(cook, &text, "platforms", diff->geometry.platforms);
    append_gates_and_tiles(diff, &text);
    append_objects(diff, &text);
    append_findings(cook, &text, "new", &diff->fresh);
    append_findings(cook, &text, "mended", &diff->mended);
    if (text.count == 0) {
        cook_append(cook, &text, "%s\n",
                    diff->differs
                        ? "shapes, gates, tiles and objects are the same, within the tolerance; something else differs"
                        : "no difference");
    }
    for (size_t i = 0; i < diff->measures[0].count; i++) {
        const level_measure *old = &diff->measures[0].items[i];
        const double value = diff->measures[1].items[i].value;
        if (value != old->value) {
            cook_append(cook, &text, "%s: %.12g -> %.12g\n", old->label, old->value, value);
        }
    }
    return text;
}

static cubby_bytes draw(inspection *job, const difference *diff, const cubby_picture_options *asked)
{
    const char *title =
        cook_format(job->cook, "%s -> %s", cook_path_name(diff->before.path), cook_path_name(diff->after.path));
    view_options options = cook_view_read_options(job, asked, title);
    options.hidden |= CUBBY_PICTURE_PART_PORTALS | CUBBY_PICTURE_PART_WAYPOINTS;
    options.companion = diff->before.level;
    view_plan *plan = cook_view_draw_plan(job->cook, diff->after.level, &options);
    cook_view_draw_changes(plan, diff->before.level, &diff->geometry, &diff->objects);
    if ((options.hidden & CUBBY_PICTURE_PART_FINDINGS) == 0) {
        cook_view_draw_findings(plan, &diff->fresh);
    }
    return cook_view_keep_picture(job, cook_view_finish_plan(plan), asked->format);
}

static void run_diff(inspection *job, const void *argument)
{
    const cubby_diff_request *request = argument;
    if (request->format != CUBBY_REPORT_TEXT && request->format != CUBBY_REPORT_JSON) {
        cook_refuse_request(job, "Ask for text or JSON.", "a diff has no such format");
    }
    if (!(request->tolerance >= 0 && isfinite(request->tolerance))) {
        cook_refuse_request(job, "Give a distance, or 0.", "the tolerance is negative or not finite");
    }
    const difference diff = compare(job, request);
    job->result.differs = diff.differs;
    job->result.text = cook_inspection_keep(job, request->format == CUBBY_REPORT_JSON ? describe_as_json(&diff)
                                                                                      : describe_as_text(&diff));
    if (request->picture != NULL) {
        job->result.picture = draw(job, &diff, request->picture);
    }
}

cubby_inspection cubby_inspect_diff(const cubby_diff_request *request, const cubby_cook_options *options)
{
    return cook_inspect(run_diff, request, options);
}
