// Objects and their templates.
#include "cooker/import/tiled/files.h"
#include "cooker/import/tiled/map.h"
#include "cooker/import/tiled/members.h"
#include "cooker/import/tiled/placement.h"
#include "cooker/import/tiled/properties.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

// XML has them as "x,y x,y".
static source_points parse_points(cook_context *cook, cook_json value)
{
    source_points points = {0};
    const char *at = cook_json_string(value);
    for (at += strspn(at, " "); *at != 0; at += strspn(at, " ")) {
        cook_vec2 point = {0};
        at = cook_parse_number(at, &point.x);
        at = at != NULL && *at == ',' ? cook_parse_number(at + 1, &point.y) : NULL;
        if (at == NULL || (*at != 0 && *at != ' ') || fmax(fabs(point.x), fabs(point.y)) > TILED_MOST_NUMBER) {
            cook_json_fail(value, "Write points as \"x,y x,y\".", "point %zu is not two numbers of a level's size",
                           points.count + 1);
        }
        COOK_PUSH(cook, points, point);
    }
    return points;
}

static source_points read_points(cook_context *cook, cook_json value)
{
    if (cook_json_kind_of(value) == COOK_JSON_STRING) {
        return parse_points(cook, value);
    }
    const size_t count = cook_json_count(value);
    source_points points = {COOK_NEW(cook, cook_vec2, count), 0, count};
    COOK_JSON_ITEMS (item, value) {
        cook_vec2 *point = &points.items[points.count++];
        point->x = cook_json_number_within(cook_json_member(item, "x"), -TILED_MOST_NUMBER, TILED_MOST_NUMBER);
        point->y = cook_json_number_within(cook_json_member(item, "y"), -TILED_MOST_NUMBER, TILED_MOST_NUMBER);
    }
    return points;
}

static void read_shape(cook_context *cook, cook_json value, tiled_object *object)
{
    static const char *const keys[] = {
        [SOURCE_OBJECT_POINT] = "point",     [SOURCE_OBJECT_ELLIPSE] = "ellipse",   [SOURCE_OBJECT_CAPSULE] = "capsule",
        [SOURCE_OBJECT_POLYGON] = "polygon", [SOURCE_OBJECT_POLYLINE] = "polyline", [SOURCE_OBJECT_TEXT] = "text",
    };
    for (size_t shape = 0; shape < COOK_LENGTH(keys); shape++) {
        const cook_json member = keys[shape] != NULL ? cook_json_member(value, keys[shape]) : (cook_json){0};
        if (cook_json_kind_of(member) <= COOK_JSON_NULL) {
            continue;
        }
        if (shape == SOURCE_OBJECT_POLYGON || shape == SOURCE_OBJECT_POLYLINE) {
            object->points = read_points(cook, member);
        } else if (shape == SOURCE_OBJECT_TEXT) {
            const bool is_plain = cook_json_kind_of(member) == COOK_JSON_STRING;
            object->text = cook_tiled_text(cook, is_plain ? value : member, "text");
        } else if (!cook_json_bool(member)) {
            continue;
        }
        object->shape = (source_object_shape)shape;
    }
}

static tiled_object load_template(tiled_reader *reader, const tiled_file *from, cook_json reference)
{
    cook_context *cook = reader->cook;
    // Thousands of objects may name one template, so it is found again by how they spell it.
    char *spelling = cook_format(cook, "%s\n%s", from->path.stored, cook_json_string(reference));
    const uint32_t index = cook_intern(cook, &reader->template_paths, spelling, strlen(spelling));
    cook_free(cook, spelling);
    if (index == reader->templates.count) {
        COOK_PUSH(cook, reader->templates, (tiled_template){0});
        tiled_file file = cook_tiled_open(reader, cook_tiled_resolve(reader, from, reference), reference, "template");
        const cook_json tileset = cook_json_member(file.root, "tileset");
        if (cook_json_kind_of(tileset) > COOK_JSON_NULL) {
            cook_tiled_add_tileset(reader, &file, tileset);
        }
        const cook_json value = cook_json_require(cook_json_member(file.root, "object"), COOK_JSON_OBJECT);
        const tiled_object object = cook_tiled_read_object(reader, &file, value);
        reader->templates.items[index] = (tiled_template){object, true};
        cook_tiled_close(reader, &file);
    }
    if (!reader->templates.items[index].is_read) {
        cook_json_fail(reference, "Remove the reference.", "the template \"%s\" refers to itself",
                       cook_json_string(reference));
    }
    return reader->templates.items[index].object;
}

tiled_object cook_tiled_read_object(tiled_reader *reader, const tiled_file *file, cook_json value)
{
    cook_context *cook = reader->cook;
    const cook_json reference = cook_json_member(cook_json_require(value, COOK_JSON_OBJECT), "template");
    const bool is_instance = cook_json_string_or(reference, "")[0] != 0;
    tiled_object object = {.shape = SOURCE_OBJECT_RECTANGLE, .opacity = 1, .visible = true};
    if (is_instance) {
        object = load_template(reader, file, reference);
    }
    const char *name = cook_tiled_text(cook, value, "name");
    const char *class_name = cook_tiled_class_name(cook, value);
    const cook_vec2 size = cook_tiled_pair(value, "width", "height", 0);
    object.name = name != NULL ? name : object.name;
    object.class_name = class_name != NULL ? class_name : object.class_name;
    object.size = !is_instance || (size.x > 0 && size.y > 0) ? size : object.size;
    object.position = cook_tiled_pair(value, "x", "y", 0);
    object.rotation = cook_tiled_number(value, "rotation", object.rotation);
    object.opacity = cook_tiled_number(value, "opacity", object.opacity);
    object.visible = cook_json_bool_or(cook_json_member(value, "visible"), object.visible);
    read_shape(cook, value, &object);

    // Some old versions wrote flipped ids as negative numbers.
    const uint32_t global_id = (uint32_t)cook_json_integer_or(cook_json_member(value, "gid"), INT32_MIN, UINT32_MAX, 0);
    if ((global_id & SOURCE_TILE_NUMBER) != 0) {
        const cubby_place place = cook_json_place(value);
        object.cell = cook_tiled_use_tile(cook, file, global_id, &place);
    }
    object.shape = object.cell.tileset != NULL ? SOURCE_OBJECT_TILE : object.shape;

    const source_properties inherited = object.properties;
    object.properties = cook_tiled_own_properties(reader, file, value);
    cook_tiled_inherit(reader, &object.properties, inherited, value);
    return object;
}

// Tiled's order: the object, its template, its tile, its class.
static void inherit_from_tile_and_class(tiled_reader *reader, tiled_object *object, cook_json value)
{
    const tiled_tile *tile = cook_tiled_find_tile(object->cell);
    object->own_property_count = object->properties.count;
    if (tile != NULL) {
        source_properties inherited = tile->source.properties;
        if (object->class_name == NULL) {
            object->class_name = tile->source.class_name;
        } else {
            inherited.count = tile->own_property_count;
        }
        cook_tiled_inherit(reader, &object->properties, inherited, value);
    }
    cook_tiled_inherit(reader, &object->properties, cook_tiled_class_defaults(reader, object->class_name, "object"),
                       value);
}

static void place_object(tiled_reader *reader, const tiled_object *object, source_object *placed)
{
    const source_layer *layer = &reader->level->source->map.layers.items[placed->layer];
    const tiled_transform transform = cook_tiled_object_transform(layer, object);
    const cook_vec2 corners[4] = {{0, 0}, {object->size.x, 0}, object->size, {0, object->size.y}};
    const bool has_points = object->shape == SOURCE_OBJECT_POLYGON || object->shape == SOURCE_OBJECT_POLYLINE;
    const size_t count = has_points ? object->points.count : 4;
    reader->point_count += count;
    cook_tiled_check_point_count(reader->cook, reader->point_count, &placed->place);

    placed->outline = (source_points){COOK_NEW(reader->cook, cook_vec2, count), count, count};
    for (size_t i = 0; i < count; i++) {
        placed->outline.items[i] = cook_tiled_apply(transform, has_points ? object->points.items[i] : corners[i]);
    }
    const cook_vec2 anchor = cook_tiled_project(layer, object->position);
    const cook_vec2 center = count > 0 ? cook_tiled_middle(placed->outline.items, count) : anchor;
    placed->position = (triple){anchor.x, anchor.y, 0};
    placed->center = (triple){center.x, center.y, 0};
    placed->place.position[0] = center.x;
    placed->place.position[1] = center.y;
    placed->place.position_size = 2;
}

void cook_tiled_add_object(tiled_reader *reader, const tiled_file *file, cook_json value, uint32_t layer)
{
    tiled_level *level = reader->level;
    const char *layer_name = level->source->map.layers.items[layer].name;
    const uint32_t id = cook_tiled_count(value, "id", 0);
    cook_json_set_scope(value, layer_name, id);
    tiled_object object = cook_tiled_read_object(reader, file, value);
    object.id = id;
    inherit_from_tile_and_class(reader, &object, value);
    if (object.shape == SOURCE_OBJECT_TILE) {
        const cook_vec2 natural = cook_tiled_tile_size(object.cell);
        object.size.x = object.size.x != 0 ? object.size.x : natural.x;
        object.size.y = object.size.y != 0 ? object.size.y : natural.y;
    } else if (object.shape == SOURCE_OBJECT_POINT) {
        object.size = (cook_vec2){0, 0};
    }
    source_object placed = {
        .id = id,
        .name = object.name,
        .class_name = object.class_name,
        .key = cook_marking_text(reader->cook, cook_find_property(object.properties, "key")),
        .text = object.text,
        .layer = layer,
        .cub = CUBBY_NONE,
        .shape = object.shape,
        .visible = object.visible,
        .opacity = object.opacity,
        .size = object.size,
        .rotation = object.rotation,
        .properties = object.properties,
        .place = cook_json_place(value),
    };
    place_object(reader, &object, &placed);
    COOK_PUSH(reader->cook, level->objects, object);
    COOK_PUSH(reader->cook, level->source->objects, placed);
    cook_json_set_scope(value, layer_name, 0);
}
