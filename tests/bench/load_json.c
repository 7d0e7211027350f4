#include "tests/bench/load_json.h"

#include "cooker/base/files.h"
#include "cooker/text/json_writer.h"

#include <string.h>

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void write_properties(json_writer *json, const cubby_level *level, cubby_properties properties)
{
    static const char *const types[] = {"string", "int", "float", "bool", "color", "file", "object", "class", "list"};
    if (properties.count == 0) {
        return;
    }
    json_begin_array(json, "properties");
    cubby_property property;
    for (uint32_t i = 0; cubby_get_property(level, properties, i, &property); i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", property.name);
        json_string(json, "type", types[property.type]);
        if (property.type == CUBBY_PROPERTY_STRING || property.type == CUBBY_PROPERTY_FILE) {
            json_string(json, "value", property.text);
        } else {
            json_double(json, "value", property.number);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_objects(json_writer *json, const cubby_level *level, const cubby_layer *layer)
{
    json_begin_array(json, "objects");
    cubby_object object;
    for (uint32_t i = 0; i < layer->object_count && cubby_get_object(level, layer->first_object + i, &object); i++) {
        json_begin_object(json, NULL);
        json_integer(json, "id", object.id);
        json_string(json, "name", object.name);
        json_string(json, "type", object.class_name);
        json_float(json, "x", object.position.x);
        json_float(json, "y", object.position.y);
        json_float(json, "width", object.size.x);
        json_float(json, "height", object.size.y);
        json_float(json, "rotation", object.rotation);
        json_bool(json, "visible", object.visible);
        write_properties(json, level, object.properties);
        json_end_object(json);
    }
    json_end_array(json);
}

static cubby_coord coord_in(cubby_region region, size_t place)
{
    return (cubby_coord){region.first.column + (int32_t)(place % region.columns),
                         region.first.row + (int32_t)(place / region.columns)};
}

static void write_layer(json_writer *json, const cubby_level *level, uint32_t index, const cubby_layer *layer)
{
    json_begin_object(json, NULL);
    json_string(json, "name", layer->name);
    write_properties(json, level, layer->properties);
    if (layer->kind == CUBBY_LAYER_TILES) {
        json_integer(json, "width", layer->region.columns);
        json_integer(json, "height", layer->region.rows);
        json_begin_array(json, "data");
        for (size_t i = 0; i < (size_t)layer->region.columns * layer->region.rows; i++) {
            cook_append(json->cook, &json->text, "%s%u", i == 0 ? "" : ", ",
                        (unsigned)cubby_get_tile(level, index, coord_in(layer->region, i)));
        }
        json_end_array(json);
    } else if (layer->kind == CUBBY_LAYER_OBJECTS) {
        write_objects(json, level, layer);
    }
    json_end_object(json);
}

cook_text bench_map_as_json(cook_context *cook, const char *source, const cubby_level *level)
{
    const cook_file file = cook_read_named_file(cook, source);
    cJSON *parsed = cJSON_ParseWithLength(file.bytes, file.size);
    const bool is_suitable = member(parsed, "layers") != NULL && strstr(file.bytes, "\"base64\"") == NULL &&
                             !cJSON_IsTrue(member(parsed, "infinite"));
    cJSON_Delete(parsed);
    if (is_suitable) {
        return (cook_text){file.bytes, file.size, file.size};
    }
    json_writer json = {.cook = cook};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "layers");
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(level, i, &layer); i++) {
        write_layer(&json, level, i, &layer);
    }
    json_end_array(&json);
    json_end_object(&json);
    return json.text;
}

// Groups come before their members, in the file as in the level.
static uint64_t compare_layers(const cJSON *owner, const cubby_level *level, uint32_t *index)
{
    uint64_t mismatches = 0;
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, member(owner, "layers")) {
        cubby_layer layer;
        if (!cubby_get_layer(level, *index, &layer)) {
            return mismatches + 1;
        }
        size_t place = 0;
        const cJSON *number = NULL;
        cJSON_ArrayForEach (number, member(node, "data")) {
            const uint32_t tile = (uint32_t)number->valuedouble;
            const uint32_t expected = (tile & CUBBY_TILE_NUMBER) != 0 ? tile : 0;
            mismatches += cubby_get_tile(level, *index, coord_in(layer.region, place++)) != expected;
        }
        ++*index;
        mismatches += compare_layers(node, level, index);
    }
    return mismatches;
}

uint64_t bench_count_tile_mismatches(const cJSON *map, const cubby_level *level)
{
    uint32_t index = 0;
    const uint64_t mismatches = compare_layers(map, level, &index);
    return mismatches + (index != cubby_get_map_info(level).layer_count);
}
