// Looks up the properties of objects, tiles, layers and the like.
#include "runtime/map/records.h"

#include <string.h>

// The list at `offset` bytes into one record of a section.
static cubby_properties properties_in(const cubby_level *level, blob_kind kind, uint32_t index, size_t record_size,
                                      size_t offset)
{
    if (index >= level->counts[kind]) {
        return (cubby_properties){0, 0};
    }
    return (cubby_properties){packed_or_plain_word(level->arrays[kind], record_size, index, offset / 4),
                              packed_or_plain_word(level->arrays[kind], record_size, index, offset / 4 + 1)};
}

cubby_properties cubby_get_properties(const cubby_level *level, cubby_owner owner, uint32_t index)
{
    cubby_tile_info tile;
    switch (owner) {
    case CUBBY_OWNER_LEVEL:
        return properties_in(level, BLOB_KIND_map_summary, index, sizeof(blob_map_summary),
                             offsetof(blob_map_summary, properties));
    case CUBBY_OWNER_OBJECT:
        return properties_in(level, BLOB_KIND_objects, index, sizeof(blob_object), offsetof(blob_object, properties));
    case CUBBY_OWNER_MATERIAL:
        return properties_in(level, BLOB_KIND_material_properties, index, sizeof(blob_range), 0);
    case CUBBY_OWNER_CUB:
        return properties_in(level, BLOB_KIND_cub_properties, index, sizeof(blob_range), 0);
    case CUBBY_OWNER_LAYER:
        return properties_in(level, BLOB_KIND_layers, index, sizeof(blob_layer), offsetof(blob_layer, properties));
    case CUBBY_OWNER_TILESET:
        return properties_in(level, BLOB_KIND_tilesets, index, sizeof(blob_tileset),
                             offsetof(blob_tileset, properties));
    case CUBBY_OWNER_TILE:
        return cubby_get_tile_info(level, index, &tile) ? tile.properties : (cubby_properties){0, 0};
    }
    return (cubby_properties){0, 0};
}

// A list may have come from another level.
static bool properties_exist(const cubby_level *level, cubby_properties properties)
{
    return (uint64_t)properties.first + properties.count <= level_properties_count(level);
}

bool cubby_get_property(const cubby_level *level, cubby_properties properties, uint32_t index, cubby_property *property)
{
    if (index >= properties.count || !properties_exist(level, properties)) {
        return false;
    }
    const blob_property record = level_properties_at(level, properties.first + index);
    const bool is_reference = record.type == CUBBY_PROPERTY_OBJECT;
    const bool has_target = is_reference && record.number >= 0 && record.number < level_objects_count(level);
    *property = (cubby_property){
        .name = level_string(level, record.name),
        .custom_type = level_string(level, record.custom_type),
        .text = level_string(level, record.text),
        .number = is_reference ? 0 : record.number,
        .members = map_properties(record.members),
        .type = record.type <= CUBBY_PROPERTY_LIST ? (cubby_property_type)record.type : CUBBY_PROPERTY_STRING,
        .object = has_target ? (uint32_t)record.number : CUBBY_NONE,
    };
    return true;
}

bool cubby_find_property(const cubby_level *level, cubby_properties properties, const char *name,
                         cubby_property *property)
{
    uint32_t low = 0;
    uint32_t high = name != NULL && properties_exist(level, properties) ? properties.count : 0;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const blob_string key = LEVEL_FIELD(level, properties, blob_property, properties.first + middle, name);
        const int order = strcmp(level_string(level, key), name);
        if (order == 0) {
            return property == NULL || cubby_get_property(level, properties, middle, property);
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

double cubby_property_number(const cubby_level *level, cubby_properties properties, const char *name, double fallback)
{
    cubby_property property;
    const bool is_number = cubby_find_property(level, properties, name, &property) &&
                           property.type >= CUBBY_PROPERTY_INT && property.type <= CUBBY_PROPERTY_COLOR;
    return is_number ? property.number : fallback;
}

const char *cubby_property_text(const cubby_level *level, cubby_properties properties, const char *name,
                                const char *fallback)
{
    cubby_property property;
    const bool is_text = cubby_find_property(level, properties, name, &property) &&
                         (property.type == CUBBY_PROPERTY_STRING || property.type == CUBBY_PROPERTY_FILE);
    return is_text ? property.text : fallback;
}
