// A glTF scene becomes a level that is carved. Each mesh is a body, and each node without one is an object. Extras and
// the options in names are markings, and a node's ancestors stand in for its layers.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/gltf/level.h"
#include "cooker/import/import.h"
#include "cooker/source/gates.h"
#include "cooker/source/object_names.h"

static const char *text_of(const gltf_import *import, const gltf_label *label, const char *key)
{
    return cook_marking_text(import->cook, cook_find_property(label->properties, key));
}

static const char *class_of(const gltf_import *import, const gltf_placed *placed)
{
    const gltf_label *label = &import->labels[placed->index];
    if (text_of(import, label, "class") != NULL) {
        return text_of(import, label, "class");
    }
    if (cook_equal_ignoring_case(label->stem, "spawn") || cook_equal_ignoring_case(label->stem, "goal")) {
        return label->stem;
    }
    if (cook_json_exists(cook_json_member(cook_json_member(placed->node, "extensions"), "KHR_lights_punctual"))) {
        return "light";
    }
    return cook_json_exists(cook_json_member(placed->node, "camera")) ? "camera" : NULL;
}

static uint32_t add_object(gltf_import *import, const gltf_placed *placed, const source_subject *subject,
                           uint32_t roles, const cubby_place *place)
{
    const triple origin = placed->transform.origin;
    cook_box box = cook_empty_box();
    for (size_t i = 0; i < 3 * import->triangles.count; i++) {
        cook_grow_box(&box, import->triangles.items[i / 3].corners[i % 3]);
    }
    const triple middle = {(box.low[0] + box.high[0]) / 2, (box.low[1] + box.high[1]) / 2,
                           (box.low[2] + box.high[2]) / 2};
    const triple center = import->triangles.count > 0 ? middle : origin;
    if (!triple_is_finite(center) || !triple_is_finite(origin) || triple_largest(center) > COOK_MOST_COORDINATE ||
        triple_largest(origin) > COOK_MOST_COORDINATE) {
        cook_fail(import->cook, CODE_LIMIT_EXCEEDED, place, "Move it nearer to the origin, or use larger units.",
                  "the node is not within %d units of the origin", COOK_MOST_COORDINATE);
    }
    source_object *object = cook_add_point_object(import->cook, import->level, center, place);
    object->position = origin;
    object->id = placed->index + 1;
    object->name = import->labels[placed->index].name;
    object->class_name = subject->class_name;
    object->properties = subject->properties;
    object->key = text_of(import, &import->labels[placed->index], "key");
    object->roles = roles;
    return (uint32_t)import->level->objects.count - 1;
}

static bool is_marker(const gltf_import *import, const gltf_label *label, const source_subject *subject, uint32_t roles)
{
    const char *class_name = subject->class_name != NULL ? subject->class_name : "";
    return roles != 0 || cook_equal_ignoring_case(class_name, "spawn") ||
           cook_equal_ignoring_case(class_name, "goal") || text_of(import, label, "key") != NULL ||
           text_of(import, label, "link") != NULL;
}

static void add_node(gltf_import *import, uint32_t index)
{
    const gltf_placed *placed = &import->scene.placed.items[index];
    const gltf_label *label = &import->labels[placed->index];
    cubby_place place = cook_json_place(placed->node);
    place.item = label->name;
    const source_subject subject = {
        .layer = index,
        .is_object = true,
        .id = placed->index + 1,
        .name = label->name != NULL ? label->name : cook_format(import->cook, "node@%u", placed->index),
        .class_name = class_of(import, placed),
        .properties = label->properties,
    };
    const bool has_mesh = cook_json_exists(cook_json_member(placed->node, "mesh"));
    import->triangles.count = 0;
    if (has_mesh) {
        cook_gltf_read_mesh(&import->file, placed, &import->triangles, &import->budget);
    }
    const source_verdict verdict = cook_gltf_judge_part(import, subject, CUBBY_NONE);
    const bool marks = is_marker(import, label, &subject, verdict.roles);
    const bool is_plain = has_mesh && !marks && label->properties.count == 0 &&
                          verdict.outcome != SOURCE_OUTCOME_GATE && verdict.outcome != SOURCE_OUTCOME_SENSOR;
    source_body body = cook_plain_body(SOURCE_BODY_WALLS, &place);
    body.name = label->name;
    body.object = is_plain ? CUBBY_NONE : add_object(import, placed, &subject, verdict.roles, &place);

    // A node that only gathers others, that is a bone, or that looks at the level or lights it, may stand anywhere.
    const bool is_apparatus = import->is_joint[placed->index] ||
                              cook_json_exists(cook_json_member(placed->node, "camera")) ||
                              cook_json_exists(cook_json_member(placed->node, "extensions")) ||
                              cook_json_count(cook_json_member(placed->node, "children")) > 0;
    if (marks || (!has_mesh && !is_apparatus)) {
        import->level->objects.items[body.object].position = import->level->objects.items[body.object].center;
        COOK_PUSH(import->cook, import->level->carving.occupants, body.object);
    } else if (import->triangles.count > 0 && !import->level->carving.is_under_sky) {
        cook_gltf_add_volumes(import, &subject, &body);
    } else if (import->triangles.count > 0) {
        cook_gltf_add_body(import, &subject, body);
    }
}

static bool *find_joints(const gltf_file *file)
{
    bool *is_joint = COOK_NEW(file->cook, bool, file->nodes.count);
    COOK_JSON_ITEMS (skin, cook_json_member(file->root, "skins")) {
        COOK_JSON_ITEMS (joint, cook_json_member(skin, "joints")) {
            is_joint[cook_gltf_index(&file->nodes, joint)] = true;
        }
    }
    return is_joint;
}

static void add_links(gltf_import *import)
{
    source_level *level = import->level;
    const cook_object_names names = cook_index_object_names(import->cook, level);
    for (uint32_t index = 0; index < level->objects.count; index++) {
        const source_object *object = &level->objects.items[index];
        const gltf_label label = {.properties = object->properties};
        if (text_of(import, &label, "link") != NULL) {
            const source_link link = {
                .from_object = index,
                .to_object =
                    cook_find_named_object(import->cook, &names, text_of(import, &label, "link"), &object->place),
                .kind = text_of(import, &label, "link_kind"),
                .two_way = cook_property_truth(cook_find_property(object->properties, "two_way")) == SOURCE_ON,
            };
            COOK_PUSH(import->cook, level->links, link);
        }
    }
}

static void begin_judging(gltf_import *import, const cook_settings *settings)
{
    const size_t count = import->scene.placed.count;
    source_layer *layers = COOK_NEW(import->cook, source_layer, count);
    import->judge = cook_new_judge(import->cook, import->level, settings, layers, count);
    for (uint32_t i = 0; i < count; i++) {
        const gltf_placed *placed = &import->scene.placed.items[i];
        const gltf_label *label = &import->labels[placed->index];
        layers[i] = (source_layer){.kind = SOURCE_LAYER_GROUP,
                                   .name = label->name != NULL ? label->name : "",
                                   .parent = placed->parent,
                                   .properties = label->properties};
        cook_judge_layer(&import->judge, i, import->level->path);
    }
}

void cook_import_gltf(cook_context *cook, cook_import *source)
{
    source_level *level = source->level;
    gltf_import import = {.cook = cook,
                          .level = level,
                          .file = cook_gltf_open(cook, &source->file),
                          .budget = INT64_C(2) * COOK_MOST_CARVED_POLYGONS};
    import.scene = cook_gltf_read_scene(&import.file);
    import.labels = cook_gltf_read_labels(cook, &import.file.nodes);
    import.is_joint = find_joints(&import.file);
    import.materials = cook_gltf_read_labels(cook, &import.file.materials);
    level->dimensions = 3;
    level->properties = cook_gltf_read_label(cook, import.scene.json).properties;
    level->carving.is_on = true;
    level->carving.is_under_sky = source->settings->meshes != SETTINGS_MESHES_AIR;
    level->carving.weld = level->volume.weld;
    begin_judging(&import, source->settings);
    for (uint32_t i = 0; i < import.scene.placed.count; i++) {
        cook_progress(cook, "import", (double)i / (double)import.scene.placed.count);
        add_node(&import, i);
    }
    cook_settle_open_meshes(cook, level, &import.open);
    cook_stop_on_errors(cook);
    if (level->carving.bodies.count == 0 && level->volume.cubs.count == 0) {
        cook_json_fail(import.file.root, "Export the meshes too, or check the settings.",
                       "the scene has no triangles to cook");
    }
    cook_center_gates(cook, level);
    add_links(&import);
    cook_assign_roles(level);
    cook_report_unused_rules(&import.judge);
    for (size_t i = 0; i < import.file.accessors.count; i++) {
        cook_free(cook, import.file.decoded[i].values);
    }
    cook_free(cook, import.triangles.items);
}
