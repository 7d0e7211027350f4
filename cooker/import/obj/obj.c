// Each object of an OBJ file becomes a cub, or else a point that marks something.
#include "cooker/import/obj/obj.h"

#include "cooker/base/limits.h"
#include "cooker/source/gates.h"
#include "cooker/source/object_names.h"
#include "cooker/source/polyhedron.h"

typedef enum object_option {
    OPTION_MATERIAL,
    OPTION_TRIGGER,
    OPTION_CLASS,
    OPTION_KEY,
    OPTION_LINK,
    OPTION_LINK_KIND,
    OPTION_TWO_WAY,
    OPTION_COUNT
} object_option;

typedef struct obj_import {
    cook_context *cook;
    source_level *level;
    obj_model model;
    source_face *marks;            // for each of the model's materials; with no corners until a face has used it
    COOK_ARRAY(obj_label) markers; // one for each object of the level
} obj_import;

static const source_face *marks_of(const obj_import *import, uint32_t material, const cubby_place *place)
{
    source_face *marks = &import->marks[material];
    if (marks->corner_count == 0) {
        const obj_material *used = &import->model.materials.items[material];
        const cubby_place at = {.file = place->file, .line = used->line};
        *marks = cook_obj_read_material(import->cook, import->level, used->name, &at);
        marks->corner_count = 1;
    }
    return marks;
}

static const char *option_of(const obj_label *label, object_option option)
{
    return label->values[option] != NULL && label->values[option][0] != '\0' ? label->values[option] : NULL;
}

static void add_cub(const obj_import *import, const obj_object *object, const obj_label *label, cubby_place place)
{
    cook_context *cook = import->cook;
    source_volume *volume = &import->level->volume;
    if (volume->cubs.count >= COOK_MOST_CUBS) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, &place, "Split the level.", "the file has more than %d objects",
                  COOK_MOST_CUBS);
    }
    cook_begin_cub(cook, volume);
    source_cub *cub = cook_label_cub(volume, (uint32_t)volume->cubs.count - 1, place.item, place);
    place = cub->place;
    cub->trigger = option_of(label, OPTION_TRIGGER);
    if (option_of(label, OPTION_MATERIAL) != NULL) {
        cub->material = cook_use_material(cook, import->level, option_of(label, OPTION_MATERIAL), false, &place);
    }
    for (size_t index = 0; index < object->faces.count; index++) {
        const obj_face *given = &object->faces.items[index];
        source_face *face = cook_begin_face(cook, volume);
        if (given->material != CUBBY_NONE) {
            const source_face *marks = marks_of(import, given->material, &place);
            face->material = marks->material;
            face->gate = marks->gate;
            face->wall = marks->wall;
            face->sky = marks->sky;
        }
        for (uint32_t corner = 0; corner < given->corner_count; corner++) {
            cook_add_corner(cook, volume, import->model.corners.items[given->first_corner + corner]);
        }
    }
    if (!cook_close_cub(cook, volume, place.cub)) {
        return;
    }
    if (cook_cub_signed_volume(volume, place.cub) == 0) {
        const cubby_place at = cook_place_at3(&place, cook_cub_center(volume, place.cub));
        cook_report(cook, CODE_OPEN_VOLUME, &at, "Give it some thickness, or delete it.", "%s encloses no volume",
                    cook_describe_cub(cook, volume, place.cub));
    } else if (cook_obj_check_convex(cook, volume, place.cub)) {
        cook_obj_merge_faces(cook, volume);
    }
}

// A marker stands at the middle of its box. With no class of its own, one named spawn or goal is of that class.
static void add_marker(obj_import *import, const obj_object *object, const obj_label *label, const cubby_place *place)
{
    const triple *vertices = import->level->volume.vertices.items;
    cook_box box = cook_empty_box();
    for (uint32_t i = 0; object->faces.count == 0 && i < object->vertex_count; i++) {
        cook_grow_box(&box, vertices[object->first_vertex + i]);
    }
    for (size_t index = 0; index < object->faces.count; index++) {
        const obj_face *face = &object->faces.items[index];
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            cook_grow_box(&box, vertices[import->model.corners.items[face->first_corner + corner]]);
        }
    }
    const triple middle = {(box.low[0] + box.high[0]) / 2, (box.low[1] + box.high[1]) / 2,
                           (box.low[2] + box.high[2]) / 2};
    source_object *marker = cook_add_point_object(import->cook, import->level, middle, place);
    const char *stem = cook_copy_text(import->cook, label->name, cook_obj_stem_length(label->name));
    const bool has_role = cook_equal_ignoring_case(stem, "spawn") || cook_equal_ignoring_case(stem, "goal");
    marker->name = place->item;
    marker->class_name = label->values[OPTION_CLASS] == NULL && has_role ? stem : option_of(label, OPTION_CLASS);
    marker->key = option_of(label, OPTION_KEY);
    COOK_PUSH(import->cook, import->markers, *label);
}

static void add_object(obj_import *import, const obj_object *object, const char *path)
{
    static const char *const keys[OPTION_COUNT] = {"material", "trigger",   "class",  "key",
                                                   "link",     "link_kind", "two_way"};
    cubby_place place = {.file = path, .line = object->line};
    const obj_label label = cook_obj_read_label(import->cook, object->name, keys, OPTION_COUNT, &place);
    place.item = label.name[0] != '\0' ? label.name : NULL;
    bool is_marker = object->faces.count == 0;
    for (size_t option = OPTION_CLASS; option < OPTION_COUNT; option++) {
        is_marker |= label.values[option] != NULL;
    }
    if (is_marker && (label.values[OPTION_MATERIAL] != NULL || label.values[OPTION_TRIGGER] != NULL)) {
        cook_fail(import->cook, CODE_BAD_VALUE, &place, "Make the volume and the marker two objects.",
                  "\"%s\" is a marker, which can have no material or trigger", object->name);
    }
    if (!is_marker) {
        add_cub(import, object, &label, place);
    } else if (object->faces.count > 0 || object->vertex_count > 0) {
        add_marker(import, object, &label, &place);
    }
}

static void add_links(const obj_import *import)
{
    const cook_object_names names = cook_index_object_names(import->cook, import->level);
    for (uint32_t from = 0; from < import->markers.count; from++) {
        const obj_label *label = &import->markers.items[from];
        if (option_of(label, OPTION_LINK) != NULL) {
            const source_link link = {
                .from_object = from,
                .to_object = cook_find_named_object(import->cook, &names, option_of(label, OPTION_LINK),
                                                    &import->level->objects.items[from].place),
                .kind = option_of(label, OPTION_LINK_KIND),
                .two_way = cook_obj_is_on(label->values[OPTION_TWO_WAY]),
            };
            COOK_PUSH(import->cook, import->level->links, link);
        }
    }
}

void cook_import_obj(cook_context *cook, cook_import *import)
{
    source_level *level = import->level;
    level->dimensions = 3;
    obj_import state = {.cook = cook, .level = level, .model = cook_obj_parse(cook, &import->file, &level->volume)};
    state.marks = COOK_NEW(cook, source_face, state.model.materials.count);
    for (size_t index = 0; index < state.model.objects.count; index++) {
        cook_progress(cook, "volumes", (double)index / (double)state.model.objects.count);
        add_object(&state, &state.model.objects.items[index], import->file.path);
    }
    if (level->volume.cubs.count == 0) {
        const cubby_place place = {.file = import->file.path};
        cook_fail(cook, CODE_BAD_VALUE, &place, "Model each volume of air as a mesh object, and export them all.",
                  "the file has no volumes");
    }
    cook_stop_on_errors(cook);
    add_links(&state);
    cook_center_gates(cook, level);
    cook_assign_roles(level);
}
