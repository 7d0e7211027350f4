// Looks up objects by index, name, class and id.
#include "runtime/map/records.h"

#include <string.h>

uint32_t cubby_object_count(const cubby_level *level)
{
    return level_objects_count(level);
}

bool cubby_get_object(const cubby_level *level, uint32_t index, cubby_object *object)
{
    if (index >= level_objects_count(level)) {
        return false;
    }
    const blob_object record = level_objects_at(level, index);
    const cubby_vec2 *points =
        record.points.count != 0 ? (const cubby_vec2 *)&level_map_points(level)[record.points.first] : NULL;
    *object = (cubby_object){
        .name = level_string(level, record.name),
        .class_name = level_string(level, record.class_name),
        .key = level_string(level, record.key),
        .text = level_string(level, record.text),
        .points = points,
        .point_count = record.points.count,
        .id = record.id,
        .layer = record.layer,
        .cub = record.cub,
        .tile = record.tile,
        .roles = record.roles,
        .shape = record.shape <= CUBBY_OBJECT_TEXT ? (cubby_object_shape)record.shape : CUBBY_OBJECT_POINT,
        .position = {record.position[0], record.position[1], record.position[2]},
        .center = {record.center[0], record.center[1], record.center[2]},
        .size = map_vec2(record.size),
        .rotation = record.rotation,
        .opacity = record.opacity,
        .visible = record.visible != 0,
        .properties = map_properties(record.properties),
    };
    return true;
}

// How many objects of a list, sorted by class or by name, compare to `text` at less than `limit`.
static uint32_t count_objects_before(const cubby_level *level, cubby_object_list order, bool by_class, const char *text,
                                     int limit)
{
    uint32_t low = 0;
    uint32_t high = order.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t object = order.indices[middle];
        const blob_string key = by_class ? LEVEL_FIELD(level, objects, blob_object, object, class_name)
                                         : LEVEL_FIELD(level, objects, blob_object, object, name);
        if (strcmp(level_string(level, key), text) < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static cubby_object_list find_run_of_objects(const cubby_level *level, cubby_object_list order, bool by_class,
                                             const char *text)
{
    if (text == NULL || order.count == 0) {
        return (cubby_object_list){NULL, 0};
    }
    const uint32_t first = count_objects_before(level, order, by_class, text, 0);
    const cubby_object_list rest = {order.indices + first, order.count - first};
    return (cubby_object_list){rest.indices, count_objects_before(level, rest, by_class, text, 1)};
}

cubby_object_list cubby_find_objects_by_name(const cubby_level *level, const char *name)
{
    const cubby_object_list order = {level_objects_by_name(level), level_objects_by_name_count(level)};
    return find_run_of_objects(level, order, false, name);
}

cubby_object_list cubby_find_objects_by_class(const cubby_level *level, const char *class_name)
{
    const cubby_object_list order = {level_objects_by_class(level), level_objects_by_class_count(level)};
    return find_run_of_objects(level, order, true, class_name);
}

uint32_t cubby_find_object(const cubby_level *level, const char *name)
{
    const cubby_object_list found = cubby_find_objects_by_name(level, name);
    return found.count != 0 ? found.indices[0] : CUBBY_NONE;
}

uint32_t cubby_find_object_by_id(const cubby_level *level, uint32_t id)
{
    const uint32_t count = level_objects_by_id_count(level);
    uint32_t low = 0;
    uint32_t high = count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (LEVEL_FIELD(level, objects, blob_object, level_objects_by_id_at(level, middle), id) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const uint32_t found = low < count ? level_objects_by_id_at(level, low) : CUBBY_NONE;
    return found != CUBBY_NONE && LEVEL_FIELD(level, objects, blob_object, found, id) == id ? found : CUBBY_NONE;
}
