// The queries about layers, tiles and objects, and `origin`.
#include "cooker/cli/query_map.h"

#include "cooker/base/limits.h"

#include <math.h>
#include <string.h>

void query_write_coord(query_line *query, const char *key, cubby_coord coord)
{
    cook_begin_array(query->json, key);
    cook_put_integer(query->json, NULL, coord.column);
    cook_put_integer(query->json, NULL, coord.row);
    cook_end_array(query->json);
}

cubby_coord query_coord(query_line *query)
{
    const cubby_vec2 point = query_point2(query, 0);
    const float limit = 1 << 24;
    if (point.x != floorf(point.x) || point.y != floorf(point.y) || fabsf(point.x) > limit || fabsf(point.y) > limit) {
        query_refuse(query, "a column and a row are whole numbers, at most %.0f from 0.", (double)limit);
        return (cubby_coord){0, 0};
    }
    return (cubby_coord){(int32_t)point.x, (int32_t)point.y};
}

// Reads #7, or returns CUBBY_NONE.
static uint32_t parse_numbered(const char *word)
{
    double number = 0;
    const bool is_number = word[0] == '#' && cli_parse_numbers(word + 1, &number, 1) == 1;
    return is_number && number >= 0 && number < CUBBY_NONE && number == floor(number) ? (uint32_t)number : CUBBY_NONE;
}

uint32_t query_layer(query_line *query, const char *word)
{
    const uint32_t named = cubby_find_layer(query->level, word);
    const uint32_t index = named != CUBBY_NONE ? named : parse_numbered(word);
    if (index < cubby_get_map_info(query->level).layer_count) {
        return index;
    }
    cook_names names = {0};
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(query->level, i, &layer); i++) {
        COOK_PUSH(query->cook, names, layer.name);
    }
    query_refuse(query, "the level has no layer '%s'.%s", word,
                 cli_suggest(query->cook, word, names.items, names.count));
    cook_free(query->cook, names.items);
    return CUBBY_NONE;
}

static void write_color(query_line *query, const char *key, double color)
{
    char *text = cook_format(query->cook, "#%08x", color >= 0 && color <= UINT32_MAX ? (unsigned)color : 0U);
    cook_put_string(query->json, key, text);
    cook_free(query->cook, text);
}

static void write_members(query_line *query, cubby_properties list, bool are_named, uint32_t depth);

static void write_value(query_line *query, const char *key, const cubby_property *property, uint32_t depth)
{
    switch (property->type) {
    case CUBBY_PROPERTY_STRING:
    case CUBBY_PROPERTY_FILE:
        cook_put_string(query->json, key, property->text);
        break;
    case CUBBY_PROPERTY_INT:
    case CUBBY_PROPERTY_FLOAT:
        cook_put_double(query->json, key, property->number);
        break;
    case CUBBY_PROPERTY_BOOL:
        cook_put_bool(query->json, key, property->number != 0);
        break;
    case CUBBY_PROPERTY_COLOR:
        write_color(query, key, property->number);
        break;
    case CUBBY_PROPERTY_OBJECT: {
        cubby_object object;
        cook_put_index(query->json, key,
                       cubby_get_object(query->level, property->object, &object) ? object.id : CUBBY_NONE);
        break;
    }
    case CUBBY_PROPERTY_CLASS:
        cook_begin_object(query->json, key);
        write_members(query, property->members, true, depth + 1);
        cook_end_object(query->json);
        break;
    case CUBBY_PROPERTY_LIST:
        cook_begin_array(query->json, key);
        write_members(query, property->members, false, depth + 1);
        cook_end_array(query->json);
        break;
    }
}

static void write_members(query_line *query, cubby_properties list, bool are_named, uint32_t depth)
{
    // Equal lists are stored once, so a small blob that was tampered with could unfold without end.
    if (depth > 2 * COOK_MOST_NESTING || query->json->text.count > (size_t)1 << 28) {
        query_refuse(query, "the properties are too many to print.");
    }
    cubby_property property;
    for (uint32_t i = 0; query->error == NULL && cubby_get_property(query->level, list, i, &property); i++) {
        write_value(query, are_named ? property.name : NULL, &property, depth);
    }
}

static void write_properties(query_line *query, cubby_properties properties)
{
    const cubby_property whole = {.type = CUBBY_PROPERTY_CLASS, .members = properties};
    write_value(query, "properties", &whole, 0);
}

static void write_layer_name(query_line *query, const char *key, uint32_t index)
{
    cubby_layer layer;
    cook_put_string(query->json, key, cubby_get_layer(query->level, index, &layer) ? layer.name : NULL);
}

static void write_layer(query_line *query, const cubby_layer *layer)
{
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    cook_begin_object(query->json, NULL);
    cook_put_string(query->json, "name", layer->name);
    cook_put_string(query->json, "kind", kinds[layer->kind]);
    cook_put_string(query->json, "class", layer->class_name);
    cook_put_index(query->json, "parent", layer->parent);
    cook_put_bool(query->json, "visible", layer->visible);
    cook_put_float(query->json, "opacity", layer->opacity);
    write_color(query, "tint", layer->tint);
    cook_put_point2(query->json, "offset", layer->offset);
    cook_put_point2(query->json, "parallax", layer->parallax);
    if (layer->kind == CUBBY_LAYER_TILES) {
        query_write_coord(query, "first", layer->region.first);
        cook_put_integer(query->json, "columns", layer->region.columns);
        cook_put_integer(query->json, "rows", layer->region.rows);
    } else if (layer->kind == CUBBY_LAYER_IMAGE) {
        cook_put_string(query->json, "image", layer->image.path);
    }
    write_properties(query, layer->properties);
    cook_end_object(query->json);
}

static void answer_map(query_line *query)
{
    write_properties(query, cubby_get_properties(query->level, CUBBY_OWNER_LEVEL, 0));
    cook_begin_array(query->json, "layers");
    cubby_layer layer;
    for (uint32_t i = 0; cubby_get_layer(query->level, i, &layer); i++) {
        write_layer(query, &layer);
    }
    cook_end_array(query->json);
}

static void write_tile(query_line *query, uint32_t tile)
{
    static const char *const flips[] = {"x", "y", "diagonal", "120"};
    cook_put_integer(query->json, "tile", tile & CUBBY_TILE_NUMBER);
    cook_begin_array(query->json, "flips");
    for (uint32_t i = 0; i < COOK_LENGTH(flips); i++) {
        if ((tile & (CUBBY_TILE_FLIP_X >> i)) != 0) {
            cook_put_string(query->json, NULL, flips[i]);
        }
    }
    cook_end_array(query->json);
}

static void answer_tile(query_line *query)
{
    const uint32_t layer = query_layer(query, query->words.items[0]);
    const cubby_coord coord = query_coord(query);
    const uint32_t tile = cubby_get_tile(query->level, layer, coord);
    write_tile(query, tile);
    cook_put_point2(query->json, "center", cubby_coord_to_world(query->level, layer, coord));
    cubby_tile_info info;
    cubby_tileset tileset;
    if (!cubby_get_tile_info(query->level, tile, &info) || !cubby_get_tileset(query->level, info.tileset, &tileset)) {
        return;
    }
    cook_put_string(query->json, "tileset", tileset.name);
    cook_put_integer(query->json, "id", info.id);
    cook_put_string(query->json, "class", info.class_name);
    cook_put_string(query->json, "image", info.image.path);
    const uint32_t rectangle[] = {info.x, info.y, info.width, info.height};
    cook_begin_array(query->json, "rectangle");
    for (size_t i = 0; i < COOK_LENGTH(rectangle); i++) {
        cook_put_integer(query->json, NULL, rectangle[i]);
    }
    cook_end_array(query->json);
    cook_put_integer(query->json, "frames", info.frame_count);
    write_properties(query, info.properties);
}

static void answer_coord(query_line *query)
{
    const uint32_t layer = query_layer(query, query->words.items[0]);
    const cubby_coord coord = cubby_world_to_coord(query->level, layer, query_point2(query, 0));
    query_write_coord(query, "coord", coord);
    cook_put_point2(query->json, "center", cubby_coord_to_world(query->level, layer, coord));
    write_tile(query, cubby_get_tile(query->level, layer, coord));
}

static void write_points(query_line *query, const char *key, const cubby_vec2 *points, uint32_t count)
{
    cook_begin_array(query->json, key);
    for (uint32_t i = 0; i < count; i++) {
        cook_put_point2(query->json, NULL, points[i]);
    }
    cook_end_array(query->json);
}

static void answer_tiles(query_line *query)
{
    const cubby_view view = {.minimum = query_point2(query, 0), .maximum = query_point2(query, 1)};
    cubby_tile_cursor cursor = cubby_visit_tiles(query->level, query_layer(query, query->words.items[0]), &view);
    cook_begin_array(query->json, "tiles");
    for (cubby_placed_tile placed; cubby_next_tile(&cursor, &placed);) {
        cook_begin_object(query->json, NULL);
        query_write_coord(query, "coord", placed.coord);
        write_tile(query, placed.tile);
        write_points(query, "corners", placed.corners, 4);
        cook_end_object(query->json);
    }
    cook_end_array(query->json);
}

static void write_object(query_line *query, const cubby_object *object)
{
    static const char *const shapes[] = {"point",   "rectangle", "ellipse", "capsule",
                                         "polygon", "polyline",  "tile",    "text"};
    cook_put_integer(query->json, "id", object->id);
    cook_put_string(query->json, "name", object->name);
    cook_put_string(query->json, "class", object->class_name);
    cook_put_point(query->json, "position", object->position, query->dimensions);
    cook_put_point(query->json, "center", object->center, query->dimensions);
    cook_put_bool(query->json, "spawn", (object->roles & CUBBY_ROLE_SPAWN) != 0);
    cook_put_bool(query->json, "goal", (object->roles & CUBBY_ROLE_GOAL) != 0);
    cook_put_string(query->json, "key", object->key[0] != '\0' ? object->key : NULL);
    if (query->dimensions == 2) {
        write_layer_name(query, "layer", object->layer);
        cook_put_string(query->json, "shape", shapes[object->shape]);
        cook_put_point2(query->json, "size", object->size);
        cook_put_float(query->json, "rotation", object->rotation);
        write_points(query, "points", object->points, object->point_count);
    } else {
        cook_put_index(query->json, "cub", object->cub);
    }
    if (object->shape == CUBBY_OBJECT_TILE) {
        write_tile(query, object->tile);
    } else if (object->shape == CUBBY_OBJECT_TEXT) {
        cook_put_string(query->json, "text", object->text);
    }
    write_properties(query, object->properties);
}

static void answer_object(query_line *query)
{
    const char *word = query->words.items[0];
    uint32_t index = cubby_find_object(query->level, word);
    if (index == CUBBY_NONE && parse_numbered(word) != CUBBY_NONE) {
        index = cubby_find_object_by_id(query->level, parse_numbered(word));
    }
    cubby_object object;
    const bool found = cubby_get_object(query->level, index, &object);
    cook_put_bool(query->json, "found", found);
    if (found) {
        write_object(query, &object);
    }
}

static void answer_objects(query_line *query)
{
    const char *name = query_text(query, "name", NULL);
    const char *class_name = query_text(query, "class", NULL);
    const cubby_object_list members = cubby_find_objects_by_class(query->level, class_name);
    const uint32_t count = class_name != NULL ? members.count : cubby_object_count(query->level);
    cook_begin_array(query->json, "objects");
    for (uint32_t i = 0; i < count; i++) {
        cubby_object object;
        if (cubby_get_object(query->level, class_name != NULL ? members.indices[i] : i, &object) &&
            (name == NULL || strcmp(object.name, name) == 0)) {
            cook_begin_object(query->json, NULL);
            write_object(query, &object);
            cook_end_object(query->json);
        }
    }
    cook_end_array(query->json);
}

static void answer_origin3(query_line *query)
{
    const cubby_ray3 ray = {query->points[0], query->points[1], query->cell};
    const cubby_hit3 hit = cubby_raycast3(query->level, &ray, &query->filter);
    query_write_hit3(query, &hit);
    cubby_origin3 origin;
    cubby_find_origin3(query->level, &hit, NULL, &origin);
    cubby_object object;
    const bool has_object = cubby_get_object(query->level, origin.object, &object);
    cook_put_string(query->json, "name", origin.name[0] != '\0' ? origin.name : NULL);
    cook_put_string(query->json, "texture", origin.texture[0] != '\0' ? origin.texture : NULL);
    cook_put_index(query->json, "object", has_object ? object.id : CUBBY_NONE);
    cook_put_string(query->json, "class", has_object ? object.class_name : NULL);
    cook_put_index(query->json, "cub", origin.cub);
    cook_put_index(query->json, "brush", origin.brush);
    cook_put_index(query->json, "face", origin.face);
}

static void answer_origin(query_line *query)
{
    if (query->dimensions == 3) {
        answer_origin3(query);
        return;
    }
    const cubby_ray2 ray = {query_point2(query, 0), query_point2(query, 1), query->cell};
    const cubby_hit2 hit = cubby_raycast2(query->level, &ray, &query->filter);
    query_write_hit2(query, &hit);
    cubby_origin origin;
    cubby_object object;
    cubby_find_origin2(query->level, &hit, NULL, &origin);
    write_layer_name(query, "layer", origin.layer);
    cook_put_index(query->json, "object",
                   cubby_get_object(query->level, origin.object, &object) ? object.id : CUBBY_NONE);
    if (origin.tile != 0) {
        query_write_coord(query, "coord", origin.coord);
        write_tile(query, origin.tile);
    }
}

const query_verb query_map_verbs[] = {
    {.name = "map", .usage = "", .summary = "properties, layers", .answer = answer_map},
    {.name = "tile",
     .usage = "LAYER COLUMN ROW",
     .summary =
         "tile (0 for none), flips, center, tileset, id, image, rectangle, properties; LAYER is a name or #INDEX",
     .word_count = 1,
     .point_count = 1,
     .dimensions = 2,
     .answer = answer_tile},
    {.name = "coord",
     .usage = "LAYER P",
     .summary = "coord (the column and row that hold P), center, tile, flips",
     .word_count = 1,
     .point_count = 1,
     .dimensions = 2,
     .answer = answer_coord},
    {.name = "tiles",
     .usage = "LAYER MINIMUM MAXIMUM",
     .summary = "tiles: those that a camera sees, in drawing order, each with coord, tile, flips, corners",
     .word_count = 1,
     .point_count = 2,
     .dimensions = 2,
     .answer = answer_tiles},
    {.name = "object",
     .usage = "NAME|#ID",
     .summary = "found, id, name, class, position, center, shape, points, properties",
     .word_count = 1,
     .answer = answer_object},
    {.name = "objects",
     .usage = "[class=C] [name=N]",
     .summary = "objects, each as for object",
     .keys = "class name",
     .answer = answer_objects},
    {.name = "origin",
     .usage = "FROM TO",
     .summary = "as ray, and what was struck: object (its id); in 2D layer, coord, tile; in 3D name, texture, class, "
                "cub, brush, face",
     .point_count = 2,
     .answer = answer_origin},
    {.name = "neighbours",
     .usage = "COLUMN ROW [layer=L | size=W,H] [diagonals=true]",
     .summary = "neighbours",
     .point_count = 1,
     .keys = "layer size diagonals",
     .dimensions = 2,
     .answer = query_answer_neighbours},
    {.name = "range",
     .usage = "COLUMN ROW budget=B [to=COLUMN,ROW] [layer=L | size=W,H] [diagonals=true] [cut_corners=true]",
     .summary = "squares, each with coord, cost, previous; with to, the route there",
     .point_count = 1,
     .keys = "budget to layer size diagonals cut_corners diagonal_cost",
     .dimensions = 2,
     .answer = query_answer_range},
    {.name = "route",
     .usage = "COLUMN ROW to=COLUMN,ROW [budget=B] [layer=L | size=W,H] [diagonals=true] [cut_corners=true]",
     .summary = "found, cost, route (both squares included)",
     .point_count = 1,
     .keys = "budget to layer size diagonals cut_corners diagonal_cost",
     .dimensions = 2,
     .answer = query_answer_route},
    {.name = "attack",
     .usage = "COLUMN ROW farthest=N [nearest=N] [sight=true] [layer=L | size=W,H] [diagonals=true]",
     .summary = "targets",
     .point_count = 1,
     .keys = "farthest nearest sight layer size diagonals",
     .dimensions = 2,
     .answer = query_answer_attack},
    {0},
};
