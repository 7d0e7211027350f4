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
    cook_begin_array(json, "properties");
    cubby_property property;
    for (uint32_t i = 0; cubby_get_property(level, properties, i, &property); i++) {
        cook_begin_object(json, NULL);
        cook_put_string(json, "name", property.name);
        cook_put_string(json, "type", types[property.type]);
        if (property.type == CUBBY_PROPERTY_STRING || property.type == CUBBY_PROPERTY_FILE) {
            cook_put_string(json, "value", property.text);
        } else {
            cook_put_double(json, "value", property.number);
        }
        cook_end_object(json);
    }
    cook_end_array(json);
}

static void write_objects(json_writer *json, const cubby_level *level, const cubby_layer *layer)
{
    cook_begin_array(json, "objects");
    cubby_object object;
    for (uint32_t i = 0; i < layer->object_count && cubby_get_object(level, layer->first_object + i, &object); i++) {
        cook_begin_object(json, NULL);
        cook_put_integer(json, "id", object.id);
        cook_put_string(json, "name", object.name);
        cook_put_string(json, "type", object.class_name);
        cook_put_float(json, "x", object.position.x);
        cook_put_float(json, "y", object.position.y);
        cook_put_float(json, "width", object.size.x);
        cook_put_float(json, "height", object.size.y);
        cook_put_float(json, "rotation", object.rotation);
        cook_put_bool(json, "visible", object.visible);
        write_properties(json, level, object.properties);
        cook_end_object(json);
    }
    cook_end_array(json);
}

static cubby_coord coord_in(cubby_region region, size_t place)
{
    return (cubby_coord){region.first.column + (int32_t)(place % region.columns),
                         region.first.row + (int32_t)(place / region.columns)};
}

static void write_layer(json_writer *json, const cubby_level *level, uint32_t index, const cubby_layer *layer)
{
    cook_begin_object(json, NULL);
    cook_put_string(json, "name", layer->name);
    write_properties(json, level, layer->properties);
    if (layer->kind == CUBBY_LAYER_TILES) {
        cook_put_integer(json, "width", layer->region.columns);
        cook_put_integer(json, "height", layer->region.rows);
        cook_begin_array(json, "data");
        for (size_t i = 0; i < (size_t)layer->region.columns * layer->region.rows; i++) {
            cook_append(json->cook, &json->text, "%s%u", i == 0 ? "" : ", ",
                        (unsigned)cubby_get_tile(level, index, coord_in(layer->region, i)));
        }
        cook_end_array(json);
    } else if (layer->kind == CUBBY_LAYER_OBJECTS) {
        write_objects(json, level, layer);
    }
    cook_end_object(json);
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
    cook_begin_object(&json, NULL);
    cook_begin_array(&json, "layers");
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(level, i, &layer); i++) {
        write_layer(&json, level, i, &layer);
    }
    cook_end_array(&json);
    cook_end_object(&json);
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
