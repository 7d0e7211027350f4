// One level of an LDtk project, in its own coordinates: its layers from back to front, and what is known about it.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/import.h"
#include "cooker/import/ldtk/level.h"
#include "cooker/source/json_properties.h"

#include <string.h>

bool cook_ldtk_is_backdrop(cook_json definition)
{
    return cook_ldtk_number(definition, "parallaxFactorX", 0) != 0 ||
           cook_ldtk_number(definition, "parallaxFactorY", 0) != 0 ||
           cook_ldtk_meaning(cook_ldtk_text(definition, "identifier")) == LDTK_EMPTY;
}

source_layer *cook_ldtk_add_layer(ldtk_level *level, const source_layer *layer, ldtk_layer about)
{
    source_level *source = level->source;
    COOK_PUSH(level->cook, level->layers, about);
    COOK_PUSH(level->cook, source->plane.layer_names, layer->name);
    COOK_PUSH(level->cook, source->map.layers, *layer);
    return &source->map.layers.items[source->map.layers.count - 1];
}

uint32_t *cook_ldtk_new_cells(ldtk_level *level, uint64_t count, const cubby_place *place)
{
    level->cell_count += count;
    if (count > COOK_MOST_LAYER_CELLS || level->cell_count > COOK_MOST_LEVEL_CELLS) {
        cook_fail(level->cook, CODE_LIMIT_EXCEEDED, place, "Split the level.",
                  "the layer passes the limit of %d cells, or of %d in a level", COOK_MOST_LAYER_CELLS,
                  COOK_MOST_LEVEL_CELLS);
    }
    return COOK_NEW(level->cook, uint32_t, (size_t)count);
}

static source_geometry grid_over(const ldtk_level *level, cook_json size)
{
    const int32_t grid = (int32_t)cook_json_integer(size, 1, COOK_MOST_COORDINATE);
    const cook_vec2 pixels = level->entry->size;
    return (source_geometry){.width = (int32_t)ceil(pixels.x / grid),
                             .height = (int32_t)ceil(pixels.y / grid),
                             .tile_width = grid,
                             .tile_height = grid};
}

static source_layer plain_layer(source_layer_kind kind, const char *name, source_geometry geometry)
{
    return (source_layer){.kind = kind,
                          .name = name,
                          .parent = CUBBY_NONE,
                          .visible = true,
                          .opacity = 1,
                          .tint = UINT32_MAX,
                          .parallax = {1, 1},
                          .geometry = geometry,
                          .draw_by_index = true};
}

// Before version 0.8 the cells are sparse, and count from 0.
static uint32_t *read_values(ldtk_level *level, cook_json json, uint64_t count, const cubby_place *place)
{
    const cook_json dense = cook_json_member(json, "intGridCsv");
    if (!cook_json_exists(dense)) {
        uint32_t *cells = cook_ldtk_new_cells(level, count, place);
        COOK_JSON_ITEMS (cell, cook_json_require(cook_json_member(json, "intGrid"), COOK_JSON_ARRAY)) {
            const int64_t index = cook_json_integer(cook_json_member(cell, "coordId"), 0, (int64_t)count - 1);
            cells[index] = (uint32_t)(cook_json_integer(cook_json_member(cell, "v"), -1, INT32_MAX) + 1);
        }
        return cells;
    }
    const cook_indices values = cook_json_take_bulk(dense);
    if (values.count != count) {
        cook_json_fail(dense, "Save the project again from LDtk, or restore it from version control.",
                       "the layer has %zu cells, but its size calls for %llu", values.count, (unsigned long long)count);
    }
    uint32_t *cells = memcpy(cook_ldtk_new_cells(level, count, place), values.items, values.count * sizeof(uint32_t));
    cook_free(level->cook, values.items);
    return cells;
}

static void add_values(ldtk_level *level, cook_json json, source_layer layer, ldtk_layer about)
{
    source_chunk chunk = {.width =
                              (uint32_t)cook_json_integer(cook_json_member(json, "__cWid"), 1, COOK_MOST_COORDINATE)};
    chunk.height = (uint32_t)cook_json_integer(cook_json_member(json, "__cHei"), 1, COOK_MOST_COORDINATE);
    chunk.tiles = read_values(level, json, (uint64_t)chunk.width * chunk.height, &about.place);
    const source_tileset *values = &level->source->map.tilesets.items[about.tileset];
    for (size_t i = 0; i < (size_t)chunk.width * chunk.height; i++) {
        if (chunk.tiles[i] >= values->tile_count) {
            cook_report(level->cook, CODE_TILE_PAST_TILESET, &about.place, "Paint over it, or define the value.",
                        "value %u is left out, since layer \"%s\" does not define it", chunk.tiles[i], layer.name);
            chunk.tiles[i] = 0;
        }
        chunk.tiles[i] += chunk.tiles[i] != 0 ? values->first_tile : 0;
    }
    layer.holds_values = true;
    layer.visible = false;
    COOK_PUSH(level->cook, layer.chunks, chunk);
    cook_ldtk_add_layer(level, &layer, about);
}

static void add_layer(ldtk_level *level, cook_json json)
{
    static const char *const types[] = {"Entities", "IntGrid", "Tiles", "AutoLayer"};
    const char *name = cook_json_string(cook_json_member(json, "__identifier"));
    cook_json_set_scope(json, name, 0);
    const size_t type = cook_json_choice(cook_json_member(json, "__type"), types, COOK_LENGTH(types));
    const cook_json uid = cook_json_member(json, "layerDefUid");
    const uint32_t index = cook_ldtk_find_definition(&level->project.layers, uid);
    const cook_json definition = level->project.layers.list.items[index];
    source_layer layer = plain_layer(type == 0 ? SOURCE_LAYER_OBJECTS : SOURCE_LAYER_TILES, name,
                                     grid_over(level, cook_json_member(json, "__gridSize")));
    layer.id = (uint32_t)cook_json_number(uid);
    layer.class_name = types[type];
    layer.visible = cook_json_bool_or(cook_json_member(json, "visible"), true);
    layer.opacity = cook_ldtk_number(json, "__opacity", 1);
    layer.offset.x = cook_ldtk_number(json, "__pxTotalOffsetX", 0);
    layer.offset.y = cook_ldtk_number(json, "__pxTotalOffsetY", 0);
    layer.parallax.x = 1 - cook_ldtk_number(definition, "parallaxFactorX", 0);
    layer.parallax.y = 1 - cook_ldtk_number(definition, "parallaxFactorY", 0);
    ldtk_layer about = {cook_json_place(json), cook_ldtk_value_tileset(level, index), (uint32_t)level->layers.count,
                        cook_ldtk_is_backdrop(definition)};
    if (type == 0) {
        cook_ldtk_add_layer(level, &layer, about);
        cook_ldtk_add_entities(level, json);
        return;
    }
    if (type == 1) {
        if (about.tileset == CUBBY_NONE) {
            cook_json_fail(uid, "Save the project again from LDtk.",
                           "the layer is an IntGrid, but its definition is not");
        }
        add_values(level, json, layer, about);
        layer.class_name = "AutoLayer";
        about.first++;
    }
    cook_ldtk_add_tiles(level, json, &layer, about);
    if (type != 1 && level->layers.count == about.first) {
        cook_ldtk_add_layer(level, &layer, about);
    }
}

// How the picture is cropped and scaled is in the layer's properties, as LDtk gives it.
static void add_background(ldtk_level *level, cook_json json, source_geometry geometry)
{
    const char *path = cook_ldtk_text(json, "bgRelPath");
    const cook_json placement = cook_json_member(json, "__bgPos");
    if (path == NULL) {
        return;
    }
    source_layer layer = plain_layer(SOURCE_LAYER_IMAGE, "__background", geometry);
    layer.image.path = cook_path_join(level->cook, ".", path);
    if (cook_ldtk_has(placement, "topLeftPx")) {
        layer.offset = cook_ldtk_pair(cook_json_member(placement, "topLeftPx"));
        layer.properties = cook_json_properties_without_nulls(level->cook, placement);
    }
    cook_ldtk_add_layer(level, &layer, (ldtk_layer){.place = cook_json_place(json)});
}

static source_properties describe_level(ldtk_level *level, cook_json json, source_geometry geometry)
{
    const ldtk_entry *entry = level->entry;
    source_properties properties = cook_ldtk_read_fields(level, json, &(source_layer){.geometry = geometry});
    const source_property details[] = {
        cook_ldtk_string_property("__identifier", entry->identifier),
        cook_ldtk_string_property("__iid", entry->iid),
        cook_ldtk_string_property("__world", entry->world),
        cook_ldtk_integer_property("__worldX", entry->position.x),
        cook_ldtk_integer_property("__worldY", entry->position.y),
        cook_ldtk_integer_property("__worldDepth", entry->depth),
    };
    for (size_t i = 0; i < COOK_LENGTH(details); i++) {
        COOK_PUSH(level->cook, properties, details[i]);
    }
    return properties;
}

// Besides the names that suggest a spawn in any format, LDtk's users call theirs Hero.
static void assign_roles(source_level *source)
{
    cook_assign_roles(source);
    for (size_t i = 0; i < source->objects.count; i++) {
        if ((source->objects.items[i].roles & SOURCE_ROLE_SPAWN) != 0) {
            return;
        }
    }
    for (size_t i = 0; i < source->objects.count; i++) {
        source_object *object = &source->objects.items[i];
        object->roles |=
            cook_equal_ignoring_case(object->class_name, "hero") ? SOURCE_ROLE_SPAWN | SOURCE_ROLE_GUESSED : 0;
    }
}

void cook_import_ldtk(cook_context *cook, cook_import *import)
{
    source_level *source = import->level;
    ldtk_level level = {.cook = cook, .source = source};
    level.project =
        import->parsed != NULL ? cook_ldtk_borrow(cook, import->parsed) : cook_ldtk_open(cook, &import->file);
    level.entry = cook_ldtk_find_level(&level.project, import->member);
    cook_json layers;
    const cook_json json = cook_ldtk_load_level(&level.project, level.entry, &layers);
    source_part part = {.geometry = grid_over(&level, cook_json_member(level.project.root, "defaultGridSize"))};
    part.background_color = cook_ldtk_has(json, "__bgColor") ? cook_ldtk_color(cook_json_member(json, "__bgColor")) : 0;
    source->dimensions = 2;
    source->map.is_present = true;
    source->plane.maximum = level.entry->size;
    cook_ldtk_add_tilesets(&level);
    add_background(&level, json, part.geometry);

    COOK_ARRAY(cook_json) front_to_back = {0};
    COOK_JSON_ITEMS (layer, layers) {
        COOK_PUSH(cook, front_to_back, layer);
    }
    while (front_to_back.count > 0) {
        cook_progress(cook, "import", 0);
        add_layer(&level, front_to_back.items[--front_to_back.count]);
    }
    cook_json_set_scope(layers, NULL, 0);
    cook_ldtk_add_fields(&level);
    source->properties = describe_level(&level, json, part.geometry);
    part.properties = source->properties;
    part.layer_count = (uint32_t)source->map.layers.count;
    COOK_PUSH(cook, source->map.parts, part);

    level.judge = cook_new_judge(cook, source, import->settings, source->map.layers.items, source->map.layers.count);
    level.judge.map_name = level.entry->identifier;
    cook_ldtk_build_shapes(&level);
    assign_roles(source);
}
