// The plain form of a 3D level: vertices, cubs and objects, with no building steps.
#include "cooker/inspect/export/export.h"

#include "cooker/inspect/export/side_polygons.h"
#include "cooker/text/json_writer.h"

#include <string.h>

typedef struct cubs_writer {
    json_writer json;
    const source_level *level;
    const source_volume *volume;
    uint32_t *cub_of_face;
    bool *has_corners; // for each cub
} cubs_writer;

static void write_text(json_writer *json, const char *key, const char *text)
{
    if (text != NULL) {
        cook_put_string(json, key, text);
    }
}

static void write_flag(json_writer *json, const char *key, bool is_on)
{
    if (is_on) {
        cook_put_bool(json, key, true);
    }
}

// The cooker rounds vertices to floats, so more digits would say nothing.
static void write_point(json_writer *json, const char *key, triple point)
{
    cook_put_point3(json, key, (cubby_vec3){(float)point.x, (float)point.y, (float)point.z});
}

static void write_members(json_writer *json, const char *key, const source_properties *properties, bool is_list)
{
    (is_list ? cook_begin_array : cook_begin_object)(json, key);
    for (size_t index = 0; index < properties->count; index++) {
        const source_property *property = &properties->items[index];
        const char *name = is_list ? NULL : property->name;
        if (property->type == SOURCE_CLASS || property->type == SOURCE_LIST) {
            write_members(json, name, &property->members, property->type == SOURCE_LIST);
        } else if (property->type == SOURCE_STRING || property->type == SOURCE_FILE) {
            cook_put_string(json, name, property->text);
        } else if (property->type == SOURCE_BOOL) {
            cook_put_bool(json, name, property->number != 0);
        } else {
            cook_put_double(json, name, property->number);
        }
    }
    (is_list ? cook_end_array : cook_end_object)(json);
}

static void write_properties(json_writer *json, const source_properties *properties)
{
    if (properties->count > 0) {
        write_members(json, "properties", properties, false);
    }
}

static void write_indices(json_writer *json, const char *key, const uint32_t *indices, uint32_t count)
{
    cook_begin_array(json, key);
    for (uint32_t i = 0; i < count; i++) {
        cook_put_integer(json, NULL, indices[i]);
    }
    cook_end_array(json);
}

static const uint32_t *corners_of(const source_volume *volume, uint32_t face)
{
    return &volume->corners.items[volume->faces.items[face].first_corner];
}

static bool is_same_quad(const uint32_t *left, const uint32_t *right)
{
    bool is_same = false;
    for (uint32_t start = 0; start < 4; start++) {
        is_same |= left[0] == right[start] && left[2] == right[(start + 2) % 4] &&
                   ((left[1] == right[(start + 1) % 4] && left[3] == right[(start + 3) % 4]) ||
                    (left[1] == right[(start + 3) % 4] && left[3] == right[(start + 1) % 4]));
    }
    return is_same;
}

static bool corners_give_faces(cook_context *cook, const source_volume *volume, uint32_t first_face,
                               const uint32_t corners[8])
{
    source_volume trial = {0};
    cook_add_hexahedron(cook, &trial, corners);
    bool is_same = true;
    for (uint32_t face = 0; face < 6; face++) {
        is_same &= is_same_quad(corners_of(&trial, face), corners_of(volume, first_face + face));
    }
    cook_free(cook, trial.corners.items);
    cook_free(cook, trial.faces.items);
    cook_free(cook, trial.cubs.items);
    return is_same;
}

static bool quad_has(const uint32_t *quad, uint32_t vertex)
{
    return quad[0] == vertex || quad[1] == vertex || quad[2] == vertex || quad[3] == vertex;
}

// The eight corners that give a cub's faces in their order, if there are such.
static bool find_corners(cook_context *cook, const source_volume *volume, const source_cub *cub, uint32_t corners[8])
{
    bool has_six_quads = cub->face_count == 6;
    for (uint32_t face = 0; face < cub->face_count; face++) {
        has_six_quads &= volume->faces.items[cub->first_face + face].corner_count == 4;
    }
    if (!has_six_quads) {
        return false;
    }
    // First as cook_add_hexahedron() left them, which holds even where corners repeat.
    const uint32_t *front = corners_of(volume, cub->first_face + 4);
    const uint32_t *back = corners_of(volume, cub->first_face + 5);
    cook_hexahedron_corners(volume, (uint32_t)(cub - volume->cubs.items), corners);
    if (corners_give_faces(cook, volume, cub->first_face, corners)) {
        return true;
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t vertex = (corner < 4 ? front : back)[i];
            if (quad_has(corners_of(volume, cub->first_face + (corner & 1)), vertex) &&
                quad_has(corners_of(volume, cub->first_face + 2 + (corner >> 1 & 1)), vertex)) {
                corners[corner] = vertex;
            }
        }
    }
    return corners_give_faces(cook, volume, cub->first_face, corners);
}

static void write_link(cubs_writer *writer, uint32_t twin)
{
    const uint32_t cub = writer->cub_of_face[twin];
    const uint32_t side = twin - writer->volume->cubs.items[cub].first_face;
    cook_begin_array(&writer->json, "to");
    cook_put_integer(&writer->json, NULL, cub);
    if (writer->has_corners[cub]) {
        cook_put_string(&writer->json, NULL, cook_cubs_side_names[side]);
    } else {
        cook_put_integer(&writer->json, NULL, side);
    }
    cook_end_array(&writer->json);
}

static bool has_material(const source_face *face)
{
    return face->material != CUBBY_NONE && face->material != 0;
}

static bool is_marked(const cubs_writer *writer, const source_face *face)
{
    return face->wall || face->sky || has_material(face) || face->gate != CUBBY_NONE ||
           (writer->volume->explicit_links && face->twin != CUBBY_NONE);
}

static void write_side(cubs_writer *writer, const char *key, const source_face *face)
{
    json_writer *json = &writer->json;
    cook_begin_object(json, key);
    if (writer->volume->explicit_links && face->twin != CUBBY_NONE) {
        write_link(writer, face->twin);
    }
    write_flag(json, "wall", face->wall);
    write_flag(json, "sky", face->sky);
    write_text(json, "material", has_material(face) ? writer->level->materials.items[face->material].name : NULL);
    if (face->gate != CUBBY_NONE) {
        const source_gate *gate = &writer->level->gates.items[face->gate];
        write_text(json, "gate", gate->name);
        write_text(json, "needs", gate->needs);
        write_flag(json, "open", gate->open);
    }
    cook_end_object(json);
}

static void write_sides(cubs_writer *writer, const source_cub *cub, bool has_corners)
{
    bool has_begun = false;
    for (uint32_t side = 0; side < cub->face_count; side++) {
        const source_face *face = &writer->volume->faces.items[cub->first_face + side];
        if (!is_marked(writer, face)) {
            continue;
        }
        if (!has_begun) {
            cook_begin_object(&writer->json, "sides");
            has_begun = true;
        }
        write_side(writer, has_corners ? cook_cubs_side_names[side] : cook_format(writer->json.cook, "%u", side), face);
    }
    if (has_begun) {
        cook_end_object(&writer->json);
    }
}

static void write_cub(cubs_writer *writer, const source_cub *cub)
{
    json_writer *json = &writer->json;
    cook_begin_object(json, NULL);
    write_text(json, "name", cub->name);
    uint32_t corners[8];
    const bool has_corners = find_corners(json->cook, writer->volume, cub, corners);
    if (has_corners) {
        write_indices(json, "corners", corners, 8);
    } else {
        cook_begin_array(json, "faces");
        for (uint32_t face = cub->first_face; face < cub->first_face + cub->face_count; face++) {
            write_indices(json, NULL, corners_of(writer->volume, face), writer->volume->faces.items[face].corner_count);
        }
        cook_end_array(json);
    }
    write_text(json, "material",
               cub->material != CUBBY_NONE ? writer->level->materials.items[cub->material].name : NULL);
    write_text(json, "trigger", cub->trigger);
    write_flag(json, "solid", cub->solid);
    if (cub->yields && writer->level->carving.is_on) {
        cook_put_bool(json, "carve", false);
    }
    write_sides(writer, cub, has_corners);
    write_properties(json, &cub->properties);
    cook_end_object(json);
}

static void write_geometry(cubs_writer *writer)
{
    const source_volume *volume = writer->volume;
    writer->cub_of_face = COOK_NEW(writer->json.cook, uint32_t, volume->faces.count);
    writer->has_corners = COOK_NEW(writer->json.cook, bool, volume->cubs.count);
    for (uint32_t index = 0; index < volume->cubs.count; index++) {
        const source_cub *cub = &volume->cubs.items[index];
        uint32_t corners[8];
        writer->has_corners[index] = find_corners(writer->json.cook, volume, cub, corners);
        for (uint32_t face = 0; face < cub->face_count; face++) {
            writer->cub_of_face[cub->first_face + face] = index;
        }
    }
    cook_begin_array(&writer->json, "vertices");
    for (size_t index = 0; index < volume->vertices.count; index++) {
        write_point(&writer->json, NULL, volume->vertices.items[index]);
    }
    cook_end_array(&writer->json);
    cook_begin_array(&writer->json, "cubs");
    for (size_t index = 0; index < volume->cubs.count; index++) {
        write_cub(writer, &volume->cubs.items[index]);
    }
    cook_end_array(&writer->json);
}

static void write_objects(json_writer *json, const source_level *level)
{
    const source_link **links = cook_export_links_by_object(json->cook, level);
    const char **gates = COOK_NEW(json->cook, const char *, level->objects.count);
    for (size_t index = 0; index < level->gates.count; index++) {
        if (level->gates.items[index].object < level->objects.count) {
            gates[level->gates.items[index].object] = level->gates.items[index].name;
        }
    }
    cook_begin_array(json, "objects");
    for (size_t index = 0; index < level->objects.count; index++) {
        const source_object *object = &level->objects.items[index];
        cook_begin_object(json, NULL);
        write_text(json, "name", object->name);
        write_text(json, "class", object->class_name);
        write_point(json, "position", object->position);
        if (object->cub != CUBBY_NONE) {
            cook_put_integer(json, "cub", object->cub);
        }
        write_text(json, "key", object->key);
        write_text(json, "gate", gates[index]);
        if (links[index] != NULL) {
            cook_put_integer(json, "link", links[index]->to_object + 1);
            write_text(json, "link_kind", links[index]->kind);
            write_flag(json, "two_way", links[index]->two_way);
        }
        write_properties(json, &object->properties);
        cook_end_object(json);
    }
    cook_end_array(json);
}

// Brushes, walls and the props of meshes have no form in a cubs file, so such a level is written as its cells.
static bool is_only_cubs(const source_level *source, const cubby_level *level)
{
    return !cubby_get_space_info3(level).carved ||
           (source->carving.bodies.count == 0 && !source->carving.is_under_sky &&
            !source->volume.cubs.items[0].may_be_prop);
}

cook_text cook_export_cubs_json(cook_context *cook, const cubby_level *level, const source_level *source)
{
    source = source != NULL && is_only_cubs(source, level) ? source : cook_export_source_of(cook, level);
    cubs_writer writer = {.json = {.cook = cook, .broken_depth = 2}, .level = source, .volume = &source->volume};
    json_writer *json = &writer.json;
    cook_begin_object(json, NULL);
    cook_put_string(json, "format", "cubs");
    cook_put_integer(json, "version", 1);
    json->broken_depth = 1;
    write_point(json, "up", source->volume.up);
    json->broken_depth = 2;
    if (source->volume.weld > 0) {
        cook_put_double(json, "weld", source->volume.weld);
    }
    write_flag(json, "carve", source->carving.is_on && !source->volume.explicit_links);
    write_text(json, "links", source->volume.explicit_links ? "explicit" : NULL);
    write_properties(json, &source->properties);
    write_geometry(&writer);
    write_objects(json, source);
    cook_end_object(json);
    return json->text;
}
