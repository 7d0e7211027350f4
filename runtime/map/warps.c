// Describes warps, and finds where one arrives.
#include "runtime/map/records.h"

bool cubby_get_warp(const cubby_level *level, uint32_t index, cubby_warp *warp)
{
    if (index >= level_warps_count(level)) {
        return false;
    }
    const blob_warp record = level_warps_at(level, index);
    *warp = (cubby_warp){
        .level = level_string(level, record.level),
        .target = level_string(level, record.target),
        .object = record.object,
        .arrival = (cubby_arrival)(record.arrival & 3),
        .position = {record.position[0], record.position[1], record.position[2]},
    };
    return true;
}

uint32_t cubby_find_warp(const cubby_level *level, uint32_t object)
{
    const uint32_t count = level_warps_count(level);
    uint32_t index = 0;
    for (uint32_t end = count; index < end;) {
        const uint32_t middle = index + (end - index) / 2;
        const bool is_before = level_warps_at(level, middle).object < object;
        index = is_before ? middle + 1 : index;
        end = is_before ? end : middle;
    }
    return index < count && level_warps_at(level, index).object == object ? index : CUBBY_NONE;
}

// The id that a text spells, or 0.
static uint32_t warp_read_id(const char *text)
{
    uint32_t id = 0;
    for (; *text >= '0' && *text <= '9' && id < 400000000; text++) {
        id = id * 10 + (uint32_t)(*text - '0');
    }
    return *text == '\0' ? id : 0;
}

// Whether something in a layer belongs to a map, or no map is asked for.
static bool warp_is_in_map(const cubby_level *level, uint32_t layer, uint32_t map)
{
    const blob_layer *record = map_layer(level, layer);
    return map == CUBBY_NONE || (record != NULL && record->map == map);
}

// By name before id. The maps of a world may each have the same one.
static bool warp_find_object(const cubby_level *level, uint32_t map, const cubby_warp *warp, cubby_object *object)
{
    const cubby_object_list named = cubby_find_objects_by_name(level, warp->target);
    for (uint32_t i = 0; warp->arrival == CUBBY_ARRIVE_AT_OBJECT && i < named.count; i++) {
        if (cubby_get_object(level, named.indices[i], object) && warp_is_in_map(level, object->layer, map)) {
            return true;
        }
    }
    const uint32_t id = warp_read_id(warp->target);
    const bool wants_spawn = warp->arrival == CUBBY_ARRIVE_AT_SPAWN;
    for (uint32_t i = 0; cubby_get_object(level, i, object); i++) {
        const bool is_wanted = wants_spawn ? (object->roles & CUBBY_ROLE_SPAWN) != 0 : id != 0 && object->id == id;
        if (is_wanted && warp_is_in_map(level, object->layer, map)) {
            return true;
        }
    }
    return false;
}

static bool warp_find_tile(const cubby_level *level, uint32_t map, cubby_vec3 tile, cubby_vec3 *point)
{
    const float most = BLOB_MOST_TILE_COORDINATE;
    const bool is_in_range = tile.x >= -most && tile.x <= most && tile.y >= -most && tile.y <= most;
    cubby_layer layer;
    for (uint32_t i = 0; is_in_range && cubby_get_layer(level, i, &layer); i++) {
        if (layer.kind == CUBBY_LAYER_TILES && warp_is_in_map(level, i, map)) {
            const cubby_vec2 center = cubby_coord_to_world(level, i, (cubby_coord){(int32_t)tile.x, (int32_t)tile.y});
            *point = (cubby_vec3){center.x, center.y, 0};
            return true;
        }
    }
    return false;
}

bool cubby_find_arrival(const cubby_level *level, uint32_t map, const cubby_warp *warp, cubby_vec3 *point)
{
    if (warp->arrival == CUBBY_ARRIVE_AT_TILE) {
        return warp_find_tile(level, map, warp->position, point);
    }
    if (warp->arrival == CUBBY_ARRIVE_AT_POSITION) {
        cubby_map part;
        const cubby_vec2 origin = cubby_get_map(level, map, &part) ? part.position : (cubby_vec2){0, 0};
        *point = (cubby_vec3){warp->position.x + origin.x, warp->position.y + origin.y, warp->position.z};
        return true;
    }
    cubby_object object;
    const bool is_found = warp_find_object(level, map, warp, &object);
    *point = is_found ? object.center : *point;
    return is_found;
}
