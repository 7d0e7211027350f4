// TrenchBroom's layers and groups. Each is an entity with an id, which its members name.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/brushes/level.h"

#include <string.h>

typedef struct layer_sorter {
    map_level *build;
    cook_interner ids;
    cook_indices owners; // the entity of each id
    bool *is_sorted;
    uint32_t default_layer;
} layer_sorter;

static const char *own_id(const map_entity *entity)
{
    return cook_map_value(entity, "_tb_type") != NULL ? cook_map_value(entity, "_tb_id") : NULL;
}

static bool is_omitted(const map_entity *entity)
{
    return cook_map_number(entity, "_tb_layer_omit_from_export", 0) == 1;
}

static uint32_t add_layer(map_level *build, const char *name, uint32_t parent)
{
    const source_layer layer = {.kind = SOURCE_LAYER_OBJECTS, .name = name != NULL ? name : "", .parent = parent};
    COOK_PUSH(build->cook, build->level->groups, layer);
    return (uint32_t)build->level->groups.count - 1;
}

// As in TrenchBroom, an entity whose group or layer is missing belongs to the default layer.
static uint32_t find_owner(const layer_sorter *sorter, const map_entity *entity)
{
    const char *id = cook_map_value(entity, "_tb_group");
    id = id != NULL ? id : cook_map_value(entity, "_tb_layer");
    const uint32_t number = id != NULL ? cook_find_interned(&sorter->ids, id, strlen(id)) : CUBBY_NONE;
    return number != CUBBY_NONE ? sorter->owners.items[number] : CUBBY_NONE;
}

static uint32_t sort_entity(layer_sorter *sorter, uint32_t index, uint32_t depth)
{
    map_level *build = sorter->build;
    const map_entity *entity = &build->map->entities.items[index];
    if (sorter->is_sorted[index]) {
        return build->placed[index].layer;
    }
    if (depth > COOK_MOST_NESTING) {
        cook_fail(build->cook, CODE_LIMIT_EXCEEDED, &entity->place, "Ungroup some, or correct `_tb_group`.",
                  "groups hold each other, or are nested more than %d deep", COOK_MOST_NESTING);
    }
    const uint32_t owner = find_owner(sorter, entity);
    uint32_t layer = owner != CUBBY_NONE ? sort_entity(sorter, owner, depth + 1) : sorter->default_layer;
    const char *name = cook_map_value(entity, "_tb_name");
    if (own_id(entity) != NULL && strcmp(cook_map_value(entity, "_tb_type"), "_tb_layer") == 0) {
        layer = is_omitted(entity) ? CUBBY_NONE : add_layer(build, name, CUBBY_NONE);
    } else if (own_id(entity) != NULL && layer != CUBBY_NONE) {
        layer = add_layer(build, name, layer);
    }
    sorter->is_sorted[index] = true;
    build->placed[index].layer = layer;
    return layer;
}

void cook_map_sort_into_layers(map_level *build)
{
    cook_context *cook = build->cook;
    const size_t count = build->map->entities.count;
    layer_sorter sorter = {.build = build, .is_sorted = COOK_NEW(cook, bool, count)};
    sorter.default_layer = add_layer(build, "Default Layer", CUBBY_NONE);
    for (uint32_t index = 0; index < count; index++) {
        const map_entity *entity = &build->map->entities.items[index];
        const char *id = own_id(entity);
        if (id != NULL && cook_intern(cook, &sorter.ids, id, strlen(id)) == sorter.owners.count) {
            COOK_PUSH(cook, sorter.owners, index);
        }
        if (cook_equal_ignoring_case(entity->class_name, "worldspawn")) {
            build->level->properties = entity->keys;
            sorter.default_layer = is_omitted(entity) ? CUBBY_NONE : sorter.default_layer;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        sort_entity(&sorter, index, 0);
    }
    cook_free(cook, sorter.is_sorted);
}
