// Tilesets, with their enum tags and custom data. The values of an IntGrid layer are a tileset too, without a picture,
// so that a game reads them as it reads tiles, and rules match them alike.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/ldtk/level.h"

typedef struct tile_list {
    cook_context *cook;
    source_tileset *tileset;
    cook_table by_id;
} tile_list;

static source_tile *use_tile(tile_list *list, uint32_t id)
{
    uint32_t index = cook_table_get(&list->by_id, id);
    if (index == CUBBY_NONE) {
        index = (uint32_t)list->tileset->tiles.count;
        cook_table_set(list->cook, &list->by_id, id, index);
        COOK_PUSH(list->cook, list->tileset->tiles, (source_tile){.id = id});
    }
    return &list->tileset->tiles.items[index];
}

static int compare_ids(const void *left, const void *right, const void *user)
{
    (void)user;
    const uint32_t a = ((const source_tile *)left)->id;
    const uint32_t b = ((const source_tile *)right)->id;
    return (a > b) - (a < b);
}

static uint32_t add_tileset(ldtk_level *level, source_tileset tileset, const cubby_place *place)
{
    source_map *map = &level->source->map;
    const source_tileset *last = map->tilesets.count > 0 ? &map->tilesets.items[map->tilesets.count - 1] : NULL;
    tileset.first_tile = last != NULL ? last->first_tile + last->tile_count : 1;
    if (tileset.tile_count > SOURCE_TILE_NUMBER - tileset.first_tile) {
        cook_fail(level->cook, CODE_LIMIT_EXCEEDED, place, "Use smaller tilesets, or smaller IntGrid values.",
                  "the project has more than %u tiles", SOURCE_TILE_NUMBER);
    }
    cook_sort(level->cook, tileset.tiles.items, tileset.tiles.count, sizeof(source_tile), compare_ids, NULL);
    COOK_PUSH(level->cook, map->tilesets, tileset);
    return (uint32_t)map->tilesets.count - 1;
}

static uint32_t read_count(cook_json owner, const char *key, int64_t least)
{
    return cook_ldtk_has(owner, key)
               ? (uint32_t)cook_json_integer(cook_json_member(owner, key), least, COOK_MOST_COORDINATE)
               : (uint32_t)least;
}

// LDtk counts a tile that the picture's edge cuts short.
static uint32_t count_tiles(const source_tileset *tileset, uint32_t pixels)
{
    const uint32_t step = tileset->tile_width + tileset->spacing;
    return pixels > 2 * tileset->margin ? (pixels - 2 * tileset->margin + step - 1) / step : 1;
}

static uint32_t read_tile_id(cook_json value, source_tileset *tileset)
{
    const uint32_t id = (uint32_t)cook_json_integer(value, 0, SOURCE_TILE_NUMBER - 1);
    tileset->tile_count = id < tileset->tile_count ? tileset->tile_count : id + 1;
    return id;
}

static source_tileset read_tileset(cook_context *cook, cook_json json)
{
    source_tileset tileset = {.name = cook_json_string(cook_json_member(json, "identifier"))};
    const char *path = cook_ldtk_text(json, "relPath");
    tileset.image.path = path != NULL ? cook_path_join(cook, ".", path) : cook_ldtk_text(json, "embedAtlas");
    tileset.image.width = read_count(json, "pxWid", 0);
    tileset.image.height = read_count(json, "pxHei", 0);
    tileset.tile_width = read_count(json, "tileGridSize", 1);
    tileset.tile_height = tileset.tile_width;
    tileset.margin = read_count(json, "padding", 0);
    tileset.spacing = read_count(json, "spacing", 0);
    tileset.columns = count_tiles(&tileset, tileset.image.width);
    const uint64_t count = (uint64_t)tileset.columns * count_tiles(&tileset, tileset.image.height);
    tileset.tile_count = count < SOURCE_TILE_NUMBER ? (uint32_t)count : SOURCE_TILE_NUMBER;
    tile_list list = {.cook = cook, .tileset = &tileset};
    COOK_JSON_ITEMS (tag, cook_json_member(json, "enumTags")) {
        const source_property flag = {
            .name = cook_json_string(cook_json_member(tag, "enumValueId")), .type = SOURCE_BOOL, .number = 1};
        COOK_JSON_ITEMS (id, cook_json_member(tag, "tileIds")) {
            source_tile *tile = use_tile(&list, read_tile_id(id, &tileset));
            COOK_PUSH(cook, tile->properties, flag);
        }
    }
    COOK_JSON_ITEMS (custom, cook_json_member(json, "customData")) {
        source_tile *tile = use_tile(&list, read_tile_id(cook_json_member(custom, "tileId"), &tileset));
        COOK_PUSH(cook, tile->properties, cook_ldtk_string_property("__customData", cook_ldtk_text(custom, "data")));
    }
    cook_free(cook, list.by_id.slots);
    return tileset;
}

static const char *group_name(cook_json layer, cook_json value)
{
    const double uid = cook_ldtk_number(value, "groupUid", 0);
    COOK_JSON_ITEMS (group, cook_json_member(layer, "intGridValuesGroups")) {
        if (cook_ldtk_number(group, "uid", -1) == uid) {
            return cook_ldtk_text(group, "identifier");
        }
    }
    return NULL;
}

static source_tileset read_values(cook_context *cook, cook_json layer)
{
    source_tileset tileset = {
        .name = cook_json_string(cook_json_member(layer, "identifier")), .class_name = "IntGrid", .tile_count = 1};
    tileset.tile_width = read_count(layer, "gridSize", 1);
    tileset.tile_height = tileset.tile_width;
    tile_list list = {.cook = cook, .tileset = &tileset};
    uint32_t position = 0;
    COOK_JSON_ITEMS (value, cook_json_member(layer, "intGridValues")) {
        // Before version 0.8, a value is its place in the list.
        tileset.tile_count += ++position == tileset.tile_count;
        const uint32_t id =
            cook_ldtk_has(value, "value") ? read_tile_id(cook_json_member(value, "value"), &tileset) : position;
        source_tile *tile = use_tile(&list, id);
        tile->class_name = cook_ldtk_text(value, "identifier");
        COOK_PUSH(cook, tile->properties, cook_ldtk_integer_property("__value", id));
        if (group_name(layer, value) != NULL) {
            COOK_PUSH(cook, tile->properties, cook_ldtk_string_property("__group", group_name(layer, value)));
        }
    }
    cook_free(cook, list.by_id.slots);
    return tileset;
}

static uint64_t value_key(uint32_t layer_definition)
{
    return (uint64_t)layer_definition << 32;
}

void cook_ldtk_add_tilesets(ldtk_level *level)
{
    const ldtk_project *project = &level->project;
    for (size_t i = 0; i < project->tilesets.list.count; i++) {
        const cubby_place place = cook_json_place(project->tilesets.list.items[i]);
        add_tileset(level, read_tileset(level->cook, project->tilesets.list.items[i]), &place);
    }
    for (uint32_t i = 0; i < project->layers.list.count; i++) {
        const cook_json layer = project->layers.list.items[i];
        if (cook_equal_ignoring_case(cook_json_string(cook_json_member(layer, "__type")), "IntGrid")) {
            const cubby_place place = cook_json_place(layer);
            cook_table_set(level->cook, &level->fitted_tilesets, value_key(i),
                           add_tileset(level, read_values(level->cook, layer), &place));
        }
    }
}

uint32_t cook_ldtk_value_tileset(const ldtk_level *level, uint32_t layer_definition)
{
    return cook_table_get(&level->fitted_tilesets, value_key(layer_definition));
}

// LDtk hangs a tile from the top of its cell, and the blob stands it on the bottom. Where the two differ in size, a
// copy of the tileset has the offset that makes up for it.
uint32_t cook_ldtk_fit_tileset(ldtk_level *level, uint32_t definition, int32_t grid)
{
    source_tileset copy = level->source->map.tilesets.items[definition];
    const uint64_t key = value_key(definition) | (uint32_t)grid;
    if (copy.tile_height == (uint32_t)grid) {
        return definition;
    }
    if (cook_table_get(&level->fitted_tilesets, key) == CUBBY_NONE) {
        const cubby_place place = cook_json_place(level->project.tilesets.list.items[definition]);
        copy.tile_offset.y = (double)copy.tile_height - grid;
        cook_table_set(level->cook, &level->fitted_tilesets, key, add_tileset(level, copy, &place));
    }
    return cook_table_get(&level->fitted_tilesets, key);
}
