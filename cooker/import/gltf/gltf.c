// A glTF scene becomes a level that is carved. Each mesh is a body, and each node without one is an object. Extras and
// the options in names are markings, and a node's ancestors stand in for its layers.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/gltf/scene.h"
#include "cooker/import/import.h"
#include "cooker/source/gates.h"
#include "cooker/source/json_properties.h"
#include "cooker/source/measure.h"
#include "cooker/source/object_names.h"
#include "cooker/source/solid/verdict.h"

#include <string.h>

// What a node's or a material's name and extras say.
typedef struct gltf_label {
    const char *name; // without its options; NULL if it has none
    const char *stem; // and without the ".001" that Blender gives to a copy
    source_properties properties;
} gltf_label;

typedef struct gltf_import {
    cook_context *cook;
    source_level *level;
    gltf_file file;
    gltf_scene scene;
    gltf_label *labels; // for each node
    gltf_label *materials;
    source_judge judge;
    gltf_triangles triangles; // of the node in hand
    int64_t budget;
} gltf_import;

static size_t stem_length(const char *name)
{
    const size_t length = strlen(name);
    return length > 4 && name[length - 4] == '.' && strspn(name + length - 3, "0123456789") == 3 ? length - 4 : length;
}

// Blender exports no extras unless it is asked to, so a name may carry them: "card,class=key,key=red".
static gltf_label read_label(cook_context *cook, cook_json owner)
{
    const cook_json extras = cook_json_member(owner, "extras");
    const char *text = cook_json_string_or(cook_json_member(owner, "name"), "");
    gltf_label label = {.name = text, .stem = cook_copy_text(cook, text, stem_length(text))};
    if (cook_json_kind_of(extras) == COOK_JSON_OBJECT) {
        label.properties = cook_json_properties_without_nulls(cook, extras);
    }
    if (cook_matches_pattern("*,*=*", text, false)) {
        for (const char *option = strchr(label.stem, ','); option != NULL; option = strchr(option, ',')) {
            option += 1 + strspn(option + 1, " ");
            const size_t length = strcspn(option, "=,");
            const char *value = option + length + 1;
            source_property property = {.name = cook_copy_text(cook, option, length), .type = SOURCE_BOOL, .number = 1};
            if (option[length] == '=') {
                property =
                    (source_property){.name = property.name, .text = cook_copy_text(cook, value, strcspn(value, ","))};
            }
            COOK_PUSH(cook, label.properties, property);
        }
        const char *copy_number = text + strlen(label.stem);
        label.stem = cook_copy_text(cook, text, strcspn(text, ","));
        label.name = cook_format(cook, "%s%s", label.stem, copy_number);
    }
    label.name = label.name[0] != '\0' ? label.name : NULL;
    return label;
}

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

// A material of the scene is one of the level only if the settings declare it, since a scene may have hundreds.
static const char *declared_material(const gltf_import *import, const gltf_label *label)
{
    const char *name = cook_matches_pattern("wall_?*", label->stem, true) ? label->stem + strlen("wall_") : label->stem;
    name = cook_find_material(import->level, label->stem) != CUBBY_NONE ? label->stem : name;
    const uint32_t index = cook_find_material(import->level, name);
    return index != CUBBY_NONE && import->level->materials.items[index].declared ? name : NULL;
}

// Judges the part of a node that has one material, or with CUBBY_NONE the node alone.
static source_verdict judge_part(gltf_import *import, source_subject subject, uint32_t material)
{
    cook_context *cook = import->cook;
    const gltf_label *label = material != CUBBY_NONE ? &import->materials[material] : &(gltf_label){.stem = ""};
    const char *names[2] = {label->stem, label->name};
    subject.textures = names;
    subject.texture_count = label->name != NULL ? 2 : 0;
    source_properties all = {0};
    for (size_t i = 0; i < subject.properties.count + label->properties.count; i++) {
        const size_t own = subject.properties.count;
        COOK_PUSH(cook, all, i < own ? subject.properties.items[i] : label->properties.items[i - own]);
    }
    if (declared_material(import, label) != NULL) {
        COOK_PUSH(cook, all, (source_property){.name = "material", .text = declared_material(import, label)});
    }
    subject.properties = all;
    source_verdict verdict = {
        .outcome = SOURCE_OUTCOME_SOLID, .reason = REASON_FORMAT, .cause = "the default for meshes"};
    const source_switch flag = cook_solid_flag(all);
    const source_layer_markings *layer = &import->judge.markings[subject.layer];
    if (import->judge.settings->no_defaults) {
        verdict = (source_verdict){.reason = REASON_SWITCHED_OFF};
    } else if (flag == SOURCE_OFF || (flag == SOURCE_UNSET && layer->solid == SOURCE_OFF)) {
        verdict = (source_verdict){.reason = flag == SOURCE_OFF ? REASON_OBJECT_FLAG : layer->reason};
    }
    verdict = cook_refine_verdict(&import->judge, &subject, verdict);
    cook_free(cook, all.items);
    return verdict;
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

// Whether the triangles enclose something: their areas cancel, as vectors, and their volume does not.
static bool is_closed(const gltf_triangles *triangles)
{
    triple sum = {0};
    double area = 0;
    double volume = 0;
    for (size_t i = 0; i < triangles->count; i++) {
        const triple *corners = triangles->items[i].corners;
        const triple normal =
            triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0]));
        sum = triple_add(sum, normal);
        area += triple_length(normal);
        volume += triple_dot(normal, triple_subtract(corners[0], triangles->items[0].corners[0]));
    }
    return triple_length(sum) <= 1e-6 * area && fabs(volume) > 1e-6 * area * sqrt(area);
}

static source_skin skin_of(gltf_import *import, const source_verdict *verdict, const source_body *body, triple center)
{
    source_skin skin = cook_plain_skin();
    skin.wall = verdict->outcome != SOURCE_OUTCOME_GATE;
    if (verdict->outcome == SOURCE_OUTCOME_ONE_WAY) {
        cook_fail(import->cook, CODE_BAD_VALUE, &body->place, "Make it solid, or give the rule a \"map\" pattern.",
                  "a rule or a property makes this mesh one-way, which only a 2D level can be");
    }
    if (verdict->material != NULL) {
        const bool is_solid = verdict->outcome != SOURCE_OUTCOME_SENSOR && verdict->outcome != SOURCE_OUTCOME_PASSABLE;
        skin.material = cook_use_material(import->cook, import->level, verdict->material, is_solid, &body->place);
    }
    if (verdict->outcome == SOURCE_OUTCOME_GATE) {
        const source_gate gate = {verdict->gate, verdict->needs, skin.material, body->object,
                                  verdict->open, center,         body->place};
        skin.gate = cook_use_gate(import->cook, import->level, &gate);
    }
    return skin;
}

// A closed mesh that is a sensor or a liquid all over is a volume. Anything else is walls.
static void choose_effect(gltf_import *import, const source_subject *subject, const source_verdict *verdict,
                          source_body *body)
{
    const bool is_sensor = verdict->outcome == SOURCE_OUTCOME_SENSOR;
    if ((!is_sensor && verdict->outcome != SOURCE_OUTCOME_PASSABLE) || !is_closed(&import->triangles)) {
        return;
    }
    body->effect = is_sensor ? SOURCE_BODY_SENSOR : SOURCE_BODY_FILL;
    body->material = skin_of(import, verdict, body, (triple){0}).material;
    if (is_sensor) {
        body->owner = (uint32_t)import->level->sensors.count;
        const uint32_t material = body->material != CUBBY_NONE ? body->material : 0;
        COOK_PUSH(import->cook, import->level->sensors,
                  (source_sensor){subject->name, material, body->object, CUBBY_NONE});
    }
}

static void add_body(gltf_import *import, const source_subject *subject, source_body body)
{
    const gltf_triangle *triangles = import->triangles.items;
    const size_t count = import->triangles.count;
    bool has_one_material = true;
    for (size_t i = 1; i < count; i++) {
        has_one_material &= triangles[i].material == triangles[0].material;
    }
    const source_verdict whole = judge_part(import, *subject, has_one_material ? triangles[0].material : CUBBY_NONE);
    choose_effect(import, subject, &whole, &body);
    source_carving *carving = &import->level->carving;
    const uint32_t index = cook_begin_body(import->cook, carving, &body);
    const triple center =
        body.object != CUBBY_NONE ? import->level->objects.items[body.object].center : triangles[0].corners[0];
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t material = triangles[first].material;
        while (end < count && triangles[end].material == material) {
            end++;
        }
        const bool is_walls = body.effect == SOURCE_BODY_WALLS;
        const source_verdict verdict = is_walls ? judge_part(import, *subject, material) : whole;
        if (is_walls && verdict.outcome == SOURCE_OUTCOME_SENSOR) {
            cook_report(import->cook, CODE_SHAPE_WITHOUT_SIZE, &body.place, "Close the mesh, and mark the whole node.",
                        "a mesh is marked as \"sensor\", but it encloses nothing and so does nothing");
        } else if (verdict.outcome != SOURCE_OUTCOME_EMPTY) {
            source_skin skin = is_walls ? skin_of(import, &verdict, &body, center) : cook_plain_skin();
            skin.texture = material != CUBBY_NONE ? import->materials[material].name : NULL;
            for (size_t i = first; i < end; i++) {
                cook_add_body_polygon(import->cook, carving, triangles[i].corners, 3, &skin);
            }
        }
    }
    carving->bodies.count -= carving->bodies.items[index].polygon_count == 0;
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
    const source_verdict verdict = judge_part(import, subject, CUBBY_NONE);
    const bool marks = is_marker(import, label, &subject, verdict.roles);
    const bool is_plain = has_mesh && !marks && label->properties.count == 0 &&
                          verdict.outcome != SOURCE_OUTCOME_GATE && verdict.outcome != SOURCE_OUTCOME_SENSOR;
    source_body body = cook_plain_body(SOURCE_BODY_WALLS, &place);
    body.name = label->name;
    body.object = is_plain ? CUBBY_NONE : add_object(import, placed, &subject, verdict.roles, &place);

    // A node that only gathers others, or that looks at the level or lights it, may stand anywhere.
    const bool is_apparatus = cook_json_exists(cook_json_member(placed->node, "camera")) ||
                              cook_json_exists(cook_json_member(placed->node, "extensions")) ||
                              cook_json_count(cook_json_member(placed->node, "children")) > 0;
    if (marks || (!has_mesh && !is_apparatus)) {
        import->level->objects.items[body.object].position = import->level->objects.items[body.object].center;
        COOK_PUSH(import->cook, import->level->carving.occupants, body.object);
    } else if (import->triangles.count > 0) {
        add_body(import, &subject, body);
    }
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

static gltf_label *read_labels(cook_context *cook, const gltf_list *list)
{
    gltf_label *labels = COOK_NEW(cook, gltf_label, list->count);
    for (size_t i = 0; i < list->count; i++) {
        labels[i] = read_label(cook, list->items[i]);
    }
    return labels;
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
    import.labels = read_labels(cook, &import.file.nodes);
    import.materials = read_labels(cook, &import.file.materials);
    level->dimensions = 3;
    level->properties = read_label(cook, import.scene.json).properties;
    level->carving.is_on = true;
    level->carving.is_under_sky = true;
    level->carving.weld = level->volume.weld;
    begin_judging(&import, source->settings);
    for (uint32_t i = 0; i < import.scene.placed.count; i++) {
        cook_progress(cook, "import", (double)i / (double)import.scene.placed.count);
        add_node(&import, i);
    }
    if (level->carving.bodies.count == 0) {
        cook_json_fail(import.file.root, "Export the meshes too, or check the settings.",
                       "the scene has no triangles to cook");
    }
    for (size_t i = 0; i < level->gates.count; i++) {
        level->gates.items[i].material =
            level->gates.items[i].material != CUBBY_NONE ? level->gates.items[i].material : 0;
    }
    add_links(&import);
    cook_assign_roles(level);
    cook_report_unused_rules(&import.judge);
    for (size_t i = 0; i < import.file.accessors.count; i++) {
        cook_free(cook, import.file.decoded[i].values);
    }
    cook_free(cook, import.triangles.items);
}
