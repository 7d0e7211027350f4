// The blockout mesh of a 3D level as glTF 2.0, with its buffer embedded: a node for the walls, one for each gate, and
// an empty one for each object.
#include "cooker/inspect/export/export.h"

#include "cooker/text/escape.h"
#include "cooker/text/json_writer.h"
#include "runtime/core/triple.h"

#include <string.h>

// The specification takes these numbers from OpenGL.
enum {
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
};

static const char *const attribute_names[] = {"POSITION", "NORMAL", "TEXCOORD_0"};

typedef struct gltf_primitive {
    cubby_mesh_range indices;
    uint32_t material;
    uint32_t gate; // or CUBBY_NONE
} gltf_primitive;

typedef struct gltf_export {
    json_writer json;
    const cubby_level *level;
    cubby_mesh mesh;
    COOK_ARRAY(gltf_primitive) primitives; // those of the walls, then one for each gate
    size_t wall_count;
} gltf_export;

static cubby_mesh build_mesh(cook_context *cook, const cubby_level *level)
{
    void *memory = cook_allocate(cook, cubby_mesher_size(level), 1);
    cubby_mesher *mesher = cubby_mesher_init(level, memory, cubby_mesher_size(level));
    cubby_mesh mesh = cubby_measure_mesh(mesher);
    mesh.vertices = COOK_NEW(cook, cubby_mesh_vertex, mesh.vertex_count);
    mesh.indices = COOK_NEW(cook, uint32_t, mesh.index_count);
    mesh.parts = COOK_NEW(cook, cubby_mesh_part, mesh.part_count);
    cubby_write_mesh(mesher, &mesh);
    cook_free(cook, memory);
    return mesh;
}

// A gate has a part in each cell that it faces. Their indices are brought together, to make one primitive.
static void gather_gates(cook_context *cook, gltf_export *file)
{
    const cubby_mesh *mesh = &file->mesh;
    COOK_ARRAY(cook_keyed) order = {0};
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        if (mesh->parts[i].gate != CUBBY_NONE) {
            COOK_PUSH(cook, order, (cook_keyed){mesh->parts[i].gate, i});
        }
    }
    cook_sort_keyed(cook, order.items, order.count);
    uint32_t *indices = COOK_NEW(cook, uint32_t, mesh->gates.count);
    uint32_t count = 0;
    for (size_t i = 0; i < order.count; i++) {
        const cubby_mesh_part *part = &mesh->parts[order.items[i].value];
        if (i == 0 || order.items[i].key != order.items[i - 1].key) {
            COOK_PUSH(cook, file->primitives,
                      (gltf_primitive){{mesh->gates.first + count, 0}, part->material, part->gate});
        }
        memcpy(&indices[count], &mesh->indices[part->indices.first], part->indices.count * sizeof *indices);
        count += part->indices.count;
        file->primitives.items[file->primitives.count - 1].indices.count += part->indices.count;
    }
    memcpy(&mesh->indices[mesh->gates.first], indices, count * sizeof *indices);
}

static void put_floats(json_writer *json, const char *key, const double *values, size_t count)
{
    cook_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        cook_put_double(json, NULL, values[i]);
    }
    cook_end_array(json);
}

// glTF has +y up. This is the quaternion of the shortest turn from the level's up to that.
static void put_turn(json_writer *json, cubby_vec3 level_up)
{
    const triple up = triple_unit(triple_from3(level_up));
    const triple axis = up.y > -0.999999 ? triple_cross(up, (triple){0, 1, 0}) : (triple){1, 0, 0};
    const double length = sqrt(triple_dot(axis, axis) + (1 + up.y) * (1 + up.y));
    if (up.y < 1) {
        put_floats(json, "rotation", (double[]){axis.x / length, axis.y / length, axis.z / length, (1 + up.y) / length},
                   4);
    }
}

static void put_object_nodes(gltf_export *file)
{
    cubby_object object;
    for (uint32_t i = 0; cubby_get_object(file->level, i, &object); i++) {
        cook_begin_object(&file->json, NULL);
        cook_put_string(&file->json, "name", object.name[0] != '\0' ? object.name : object.class_name);
        cook_put_point3(&file->json, "translation", object.center);
        if (object.class_name[0] != '\0') {
            cook_begin_object(&file->json, "extras");
            cook_put_string(&file->json, "class", object.class_name);
            cook_end_object(&file->json);
        }
        cook_end_object(&file->json);
    }
}

// The primitives of a mesh: all the walls', or one gate's.
static cubby_mesh_range primitives_of(const gltf_export *file, uint32_t mesh)
{
    const uint32_t walls = (uint32_t)file->wall_count;
    return walls > 0 && mesh == 0 ? (cubby_mesh_range){0, walls} : (cubby_mesh_range){walls + mesh - (walls > 0), 1};
}

static uint32_t count_meshes(const gltf_export *file)
{
    return (uint32_t)(file->primitives.count - file->wall_count) + (file->wall_count > 0);
}

static void put_nodes(gltf_export *file)
{
    json_writer *json = &file->json;
    const uint32_t child_count = count_meshes(file) + cubby_object_count(file->level);
    cook_begin_array(json, "nodes");
    cook_begin_object(json, NULL);
    cook_put_string(json, "name", "level");
    put_turn(json, cubby_get_level_info(file->level).up);
    if (child_count > 0) {
        cook_begin_array(json, "children");
        for (uint32_t child = 1; child <= child_count; child++) {
            cook_put_integer(json, NULL, child);
        }
        cook_end_array(json);
    }
    cook_end_object(json);
    for (uint32_t mesh = 0; mesh < count_meshes(file); mesh++) {
        cubby_gate gate = {.name = "walls"};
        cubby_get_gate(file->level, file->primitives.items[primitives_of(file, mesh).first].gate, &gate);
        cook_begin_object(json, NULL);
        cook_put_string(json, "name", gate.name);
        cook_put_integer(json, "mesh", mesh);
        cook_end_object(json);
    }
    put_object_nodes(file);
    cook_end_array(json);
}

static void put_meshes(gltf_export *file)
{
    json_writer *json = &file->json;
    cook_begin_array(json, "meshes");
    for (uint32_t mesh = 0; mesh < count_meshes(file); mesh++) {
        const cubby_mesh_range range = primitives_of(file, mesh);
        cook_begin_object(json, NULL);
        cook_begin_array(json, "primitives");
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            cook_begin_object(json, NULL);
            cook_begin_object(json, "attributes");
            for (uint32_t attribute = 0; attribute < COOK_LENGTH(attribute_names); attribute++) {
                cook_put_integer(json, attribute_names[attribute], attribute);
            }
            cook_end_object(json);
            cook_put_integer(json, "indices", (int64_t)COOK_LENGTH(attribute_names) + i);
            cook_put_integer(json, "material", file->primitives.items[i].material);
            cook_end_object(json);
        }
        cook_end_array(json);
        cook_end_object(json);
    }
    cook_end_array(json);
}

// Walls are grey. Each other material has a colour of its own, and one that can be passed is translucent.
static void put_materials(gltf_export *file)
{
    json_writer *json = &file->json;
    cubby_material material;
    cook_begin_array(json, "materials");
    for (uint32_t i = 0; cubby_get_material(file->level, i, &material); i++) {
        const uint64_t hash = i == 0 ? 0x999999 : cook_hash(material.name, strlen(material.name), 0);
        const double color[4] = {(double)(hash & 0xF0) / 256, (double)(hash >> 8 & 0xF0) / 256,
                                 (double)(hash >> 16 & 0xF0) / 256, material.solid ? 1 : 0.5};
        cook_begin_object(json, NULL);
        cook_put_string(json, "name", material.name);
        cook_put_string(json, "alphaMode", material.solid ? "OPAQUE" : "BLEND");
        cook_begin_object(json, "pbrMetallicRoughness");
        put_floats(json, "baseColorFactor", color, 4);
        cook_put_integer(json, "metallicFactor", 0);
        cook_end_object(json);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static void begin_accessor(json_writer *json, const char *type, size_t offset, uint32_t count)
{
    const bool is_index = strcmp(type, "SCALAR") == 0;
    cook_begin_object(json, NULL);
    cook_put_integer(json, "bufferView", is_index);
    cook_put_integer(json, "byteOffset", (int64_t)offset);
    cook_put_integer(json, "componentType", is_index ? GLTF_UNSIGNED_INT : GLTF_FLOAT);
    cook_put_integer(json, "count", count);
    cook_put_string(json, "type", type);
}

static void put_accessors(gltf_export *file)
{
    json_writer *json = &file->json;
    const cubby_mesh *mesh = &file->mesh;
    double low[3] = {DBL_MAX, DBL_MAX, DBL_MAX};
    double high[3] = {-DBL_MAX, -DBL_MAX, -DBL_MAX};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const cubby_vec3 point = mesh->vertices[i].position;
        const double parts[3] = {point.x, point.y, point.z};
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = smaller_double(low[axis], parts[axis]);
            high[axis] = larger_double(high[axis], parts[axis]);
        }
    }
    cook_begin_array(json, "accessors");
    begin_accessor(json, "VEC3", offsetof(cubby_mesh_vertex, position), mesh->vertex_count);
    put_floats(json, "min", low, 3);
    put_floats(json, "max", high, 3);
    cook_end_object(json);
    begin_accessor(json, "VEC3", offsetof(cubby_mesh_vertex, normal), mesh->vertex_count);
    cook_end_object(json);
    begin_accessor(json, "VEC2", offsetof(cubby_mesh_vertex, uv), mesh->vertex_count);
    cook_end_object(json);
    for (size_t i = 0; i < file->primitives.count; i++) {
        const cubby_mesh_range indices = file->primitives.items[i].indices;
        begin_accessor(json, "SCALAR", indices.first * sizeof(uint32_t), indices.count);
        cook_end_object(json);
    }
    cook_end_array(json);
}

// The vertices are one buffer, and the indices another.
static void put_buffers(gltf_export *file)
{
    json_writer *json = &file->json;
    const void *bytes[2] = {file->mesh.vertices, file->mesh.indices};
    const size_t sizes[2] = {file->mesh.vertex_count * sizeof(cubby_mesh_vertex),
                             file->mesh.index_count * sizeof(uint32_t)};
    cook_begin_array(json, "bufferViews");
    for (int i = 0; i < 2; i++) {
        cook_begin_object(json, NULL);
        cook_put_integer(json, "buffer", i);
        cook_put_integer(json, "byteLength", (int64_t)sizes[i]);
        cook_put_integer(json, "target", i == 0 ? GLTF_ARRAY_BUFFER : GLTF_ELEMENT_ARRAY_BUFFER);
        if (i == 0) {
            cook_put_integer(json, "byteStride", sizeof(cubby_mesh_vertex));
        }
        cook_end_object(json);
    }
    cook_end_array(json);
    cook_begin_array(json, "buffers");
    for (int i = 0; i < 2; i++) {
        cook_text uri = {0};
        cook_append(json->cook, &uri, "data:application/octet-stream;base64,");
        cook_append_base64(json->cook, &uri, bytes[i], sizes[i]);
        cook_begin_object(json, NULL);
        cook_put_integer(json, "byteLength", (int64_t)sizes[i]);
        cook_put_string(json, "uri", uri.items);
        cook_end_object(json);
        cook_free(json->cook, uri.items);
    }
    cook_end_array(json);
}

static void put_scene(json_writer *json)
{
    cook_begin_object(json, "asset");
    cook_put_string(json, "version", "2.0");
    cook_put_string(json, "generator", "Cubby");
    cook_end_object(json);
    cook_put_integer(json, "scene", 0);
    cook_begin_array(json, "scenes");
    cook_begin_object(json, NULL);
    cook_begin_array(json, "nodes");
    cook_put_integer(json, NULL, 0);
    cook_end_array(json);
    cook_end_object(json);
    cook_end_array(json);
}

cook_text cook_export_gltf(cook_context *cook, const cubby_level *level)
{
    gltf_export file = {.json = {.cook = cook, .broken_depth = 2}, .level = level, .mesh = build_mesh(cook, level)};
    for (uint32_t material = 0; material < COOK_LENGTH(file.mesh.materials); material++) {
        if (file.mesh.materials[material].count > 0) {
            COOK_PUSH(cook, file.primitives, (gltf_primitive){file.mesh.materials[material], material, CUBBY_NONE});
        }
    }
    file.wall_count = file.primitives.count;
    gather_gates(cook, &file);
    cook_begin_object(&file.json, NULL);
    put_scene(&file.json);
    put_nodes(&file);
    // glTF allows no empty list.
    if (file.primitives.count > 0) {
        put_meshes(&file);
        put_materials(&file);
        put_accessors(&file);
        put_buffers(&file);
    }
    cook_end_object(&file.json);
    return file.json.text;
}
