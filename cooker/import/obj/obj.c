// Each object of an OBJ file becomes volumes, walls, or else a point that marks something.
#include "cooker/import/obj/obj.h"

#include "cooker/source/gates.h"
#include "cooker/source/meshes.h"
#include "cooker/source/object_names.h"

#include <string.h>

#define PRINTED_NOISE 2e-6 // modelling tools print six decimals

typedef enum object_option {
    OPTION_PART, // only keeps a name apart from its twins in a modelling tool
    OPTION_MATERIAL,
    OPTION_TRIGGER,
    OPTION_SOLID,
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
    const char *path;
    obj_model model;
    bool is_walls;
    source_face *marks;            // for each of the model's materials; with no corners until a face has used it
    COOK_ARRAY(obj_label) markers; // one for each object of the level
    open_meshes open;
} obj_import;

static source_face marks_of(const obj_import *import, uint32_t material)
{
    if (material == CUBBY_NONE) {
        return (source_face){.material = CUBBY_NONE, .gate = CUBBY_NONE};
    }
    source_face *marks = &import->marks[material];
    if (marks->corner_count == 0) {
        const obj_material *used = &import->model.materials.items[material];
        const cubby_place at = {.file = import->path, .line = used->line};
        *marks = cook_obj_read_material(import->cook, import->level, used->name, &at, import->is_walls);
        marks->corner_count = 1;
    }
    return *marks;
}

static const char *option_of(const obj_label *label, object_option option)
{
    return label->values[option] != NULL && label->values[option][0] != '\0' ? label->values[option] : NULL;
}

// "spawn" or "goal", as the name spells it, or NULL.
static const char *role_in_name(cook_context *cook, const obj_label *label)
{
    const char *stem = cook_copy_text(cook, label->name, cook_obj_stem_length(label->name));
    return cook_equal_ignoring_case(stem, "spawn") || cook_equal_ignoring_case(stem, "goal") ? stem : NULL;
}

static bool has_volume_option(const obj_label *label)
{
    return label->values[OPTION_MATERIAL] != NULL || label->values[OPTION_TRIGGER] != NULL ||
           label->values[OPTION_SOLID] != NULL;
}

static void add_mesh(obj_import *import, const obj_object *object, const obj_label *label, const cubby_place *place)
{
    cook_context *cook = import->cook;
    const char *material = option_of(label, OPTION_MATERIAL);
    source_mesh mesh = {
        .cub = {.name = place->item, .trigger = option_of(label, OPTION_TRIGGER), .place = *place},
        .face_count = (uint32_t)object->faces.count,
        .corners = import->model.corners.items,
    };
    mesh.cub.solid = cook_obj_is_on(label->values[OPTION_SOLID]);
    mesh.cub.material =
        material != NULL ? cook_use_material(cook, import->level, material, mesh.cub.solid, place) : CUBBY_NONE;
    source_face *faces = COOK_NEW(cook, source_face, mesh.face_count);
    for (size_t index = 0; index < object->faces.count; index++) {
        faces[index] = marks_of(import, object->faces.items[index].material);
        faces[index].first_corner = object->faces.items[index].first_corner;
        faces[index].corner_count = object->faces.items[index].corner_count;
        faces[index].twin = CUBBY_NONE;
    }
    mesh.faces = faces;
    if (import->is_walls && !has_volume_option(label)) {
        cook_add_mesh_walls(cook, import->level, &mesh);
        return;
    }
    const size_t first = import->level->volume.cubs.count;
    const size_t open_count = import->open.count;
    cook_add_mesh_volumes(cook, import->level, &mesh, &import->open);
    for (size_t cub = first; cub < import->level->volume.cubs.count; cub++) {
        import->level->volume.cubs.items[cub].may_be_prop = label->values[OPTION_SOLID] == NULL || mesh.cub.solid;
    }
    // Only a marker may be open, and only carving makes it one.
    import->level->carving.is_on |= import->open.count > open_count && role_in_name(cook, label) != NULL;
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
    source_object *marker = cook_add_point_object(import->cook, import->level, cook_box_middle(&box), place);
    marker->name = place->item;
    marker->class_name =
        label->values[OPTION_CLASS] == NULL ? role_in_name(import->cook, label) : option_of(label, OPTION_CLASS);
    marker->key = option_of(label, OPTION_KEY);
    if (import->is_walls) {
        COOK_PUSH(import->cook, import->level->carving.occupants, (uint32_t)import->markers.count);
    }
    COOK_PUSH(import->cook, import->markers, *label);
}

// Any model may be cooked as walls, so there a comma starts options only if the first is one of ours.
static obj_label read_object_label(const obj_import *import, const char *name, const cubby_place *place)
{
    static const char *const keys[OPTION_COUNT] = {"part", "material", "trigger",   "solid",  "class",
                                                   "key",  "link",     "link_kind", "two_way"};
    const char *comma = strchr(name, ',');
    bool has_options = comma == NULL || !import->is_walls || strchr(comma, '=') != NULL;
    for (size_t i = 0; i < OPTION_COUNT && !has_options; i++) {
        has_options = strncmp(comma + 1 + strspn(comma + 1, " _"), keys[i], strlen(keys[i])) == 0;
    }
    return has_options ? cook_obj_read_label(import->cook, name, keys, OPTION_COUNT, place)
                       : (obj_label){.raw = name, .name = cook_obj_unescape(import->cook, name)};
}

static void add_object(obj_import *import, const obj_object *object)
{
    cubby_place place = {.file = import->path, .line = object->line};
    const obj_label label = read_object_label(import, object->name, &place);
    place.item = label.name[0] != '\0' ? label.name : NULL;
    bool is_marker = object->faces.count == 0;
    for (size_t option = OPTION_CLASS; option < OPTION_COUNT; option++) {
        is_marker |= label.values[option] != NULL;
    }
    if (is_marker && has_volume_option(&label)) {
        cook_fail(import->cook, CODE_BAD_VALUE, &place, "Make the volume and the marker two objects.",
                  "\"%s\" is a marker, which can have no material or trigger and cannot be solid", object->name);
    }
    is_marker |= import->level->carving.is_on && !has_volume_option(&label) && label.values[OPTION_PART] == NULL &&
                 role_in_name(import->cook, &label) != NULL;
    if (!is_marker) {
        add_mesh(import, object, &label, &place);
    } else if (object->faces.count > 0 || object->vertex_count > 0) {
        add_marker(import, object, &label, &place);
    }
}

// Carving changes what objects mean, so if one of them turns it on, they are all read again.
static void add_objects(obj_import *import)
{
    source_level *level = import->level;
    for (size_t index = 0; index < import->model.objects.count;) {
        cook_progress(import->cook, "volumes", (double)index / (double)import->model.objects.count);
        const bool was_carving = level->carving.is_on;
        add_object(import, &import->model.objects.items[index++]);
        if (level->carving.is_on != was_carving) {
            index = 0;
            level->volume.cubs.count = 0;
            level->volume.faces.count = 0;
            level->volume.corners.count = 0;
            level->objects.count = 0;
            import->markers.count = 0;
            import->open.count = 0;
        }
    }
    cook_settle_open_meshes(import->cook, level, &import->open);
    cook_stop_on_errors(import->cook);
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
    obj_import state = {.cook = cook, .level = level, .path = import->file.path};
    state.model = cook_obj_parse(cook, &import->file, &level->volume);
    state.marks = COOK_NEW(cook, source_face, state.model.materials.count);
    state.is_walls = import->settings->meshes == SETTINGS_MESHES_WALLS;
    level->carving.is_on |= state.is_walls;
    level->carving.is_under_sky = state.is_walls;
    level->carving.weld = level->volume.weld > 0 ? level->volume.weld : PRINTED_NOISE;
    add_objects(&state);
    if (level->volume.cubs.count == 0 && (!state.is_walls || level->carving.polygons.count == 0)) {
        cook_fail(cook, CODE_BAD_VALUE, &(cubby_place){.file = state.path},
                  state.is_walls ? "Export the meshes too."
                                 : "Model each volume of air as a mesh object, and export them all.",
                  "the file has no %s", state.is_walls ? "faces" : "volumes");
    }
    add_links(&state);
    cook_center_gates(cook, level);
    cook_assign_roles(level);
}
