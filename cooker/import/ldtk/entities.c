// Entities become objects, and their fields properties. A reference between two may also be a way for paths.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/import/ldtk/level.h"
#include "cooker/source/json_properties.h"

#include <stdlib.h>
#include <string.h>

uint32_t cook_ldtk_color(cook_json value)
{
    const char *text = cook_json_string(value);
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') {
        cook_json_fail(value, "Write it as \"#rrggbb\".", "\"%.40s\" is not a colour", text);
    }
    return 0xFF000000U | (uint32_t)strtoul(text + 1, NULL, 16);
}

static cook_vec2 entity_pivot(cook_json json, cook_json definition)
{
    if (cook_ldtk_has(json, "__pivot")) {
        return cook_ldtk_pair(cook_json_member(json, "__pivot"));
    }
    const double x = cook_ldtk_number(definition, "pivotX", 0);
    return (cook_vec2){x, cook_ldtk_number(definition, "pivotY", 0)};
}

// An entity's `px` is its pivot. Old versions leave the pivot and the size to its definition.
static source_object place_entity(const ldtk_level *level, cook_json json, cook_vec2 offset)
{
    const ldtk_definitions *definitions = &level->project.entities;
    const cook_json definition =
        definitions->list.items[cook_ldtk_find_definition(definitions, cook_json_member(json, "defUid"))];
    const cook_vec2 at = cook_ldtk_pair(cook_json_member(json, "px"));
    const cook_vec2 pivot = entity_pivot(json, definition);
    source_object object = {.cub = CUBBY_NONE,
                            .shape = SOURCE_OBJECT_RECTANGLE,
                            .visible = true,
                            .opacity = 1,
                            .place = cook_json_place(json)};
    object.size.x = cook_ldtk_number(json, "width", cook_ldtk_number(definition, "width", 0));
    object.size.y = cook_ldtk_number(json, "height", cook_ldtk_number(definition, "height", 0));
    object.position = (triple){offset.x + at.x - pivot.x * object.size.x, offset.y + at.y - pivot.y * object.size.y, 0};
    object.center = triple_add(object.position, (triple){object.size.x / 2, object.size.y / 2, 0});
    if (object.size.x < 0 || object.size.y < 0 ||
        triple_largest(object.position) + fmax(object.size.x, object.size.y) > COOK_MOST_COORDINATE) {
        cook_json_fail(json, "Correct its place, size or pivot.",
                       "the entity has a negative size, or reaches more than %d from the origin", COOK_MOST_COORDINATE);
    }
    object.place.position[0] = object.center.x;
    object.place.position[1] = object.center.y;
    object.place.position_size = 2;
    return object;
}

void cook_ldtk_add_entities(ldtk_level *level, cook_json json)
{
    cook_context *cook = level->cook;
    source_level *source = level->source;
    source_layer *layer = &source->map.layers.items[source->map.layers.count - 1];
    layer->first_object = (uint32_t)source->objects.count;
    COOK_JSON_ITEMS (entity, cook_json_member(json, "entityInstances")) {
        const uint32_t index = (uint32_t)source->objects.count;
        cook_json_set_scope(json, layer->name, index + 1);
        source_object object = place_entity(level, entity, layer->offset);
        object.id = index + 1;
        object.layer = (uint32_t)source->map.layers.count - 1;
        object.class_name = cook_json_string(cook_json_member(entity, "__identifier"));
        object.outline = (source_points){COOK_NEW(cook, cook_vec2, 4), 4, 4};
        for (size_t corner = 0; corner < 4; corner++) {
            object.outline.items[corner].x = object.position.x + (corner == 1 || corner == 2 ? object.size.x : 0);
            object.outline.items[corner].y = object.position.y + (corner >= 2 ? object.size.y : 0);
        }
        const char *iid = cook_ldtk_text(entity, "iid");
        if (iid != NULL && cook_intern(cook, &level->iids, iid, strlen(iid)) == level->objects_by_iid.count) {
            COOK_PUSH(cook, level->objects_by_iid, index);
        }
        COOK_PUSH(cook, source->objects, object);
        COOK_PUSH(cook, level->entities, entity);
        layer->object_count++;
    }
}

static const ldtk_entry *level_of_reference(const ldtk_level *level, cook_json reference)
{
    const char *iid = cook_ldtk_text(reference, "levelIid");
    const uint32_t number = iid != NULL ? cook_find_interned(&level->project.level_iids, iid, strlen(iid)) : CUBBY_NONE;
    return number != CUBBY_NONE ? &level->project.levels.items[level->project.levels_by_iid.items[number]] : NULL;
}

// One in this level is its object. One in another is the name of that level, and the entity's iid.
static source_property read_reference(const ldtk_level *level, cook_json value, const char *name)
{
    source_property property = {.type = SOURCE_OBJECT, .number = -1};
    const char *iid = cook_ldtk_text(value, "entityIid");
    if (iid == NULL) {
        return property;
    }
    const uint32_t number = cook_find_interned(&level->iids, iid, strlen(iid));
    const ldtk_entry *other = level_of_reference(level, value);
    if (number != CUBBY_NONE) {
        property.number = level->objects_by_iid.items[number];
    } else if (other != NULL && other != level->entry) {
        property = (source_property){.type = SOURCE_CLASS, .custom_type = "EntityRef"};
        COOK_PUSH(level->cook, property.members, cook_ldtk_string_property("level", other->member));
        COOK_PUSH(level->cook, property.members, cook_ldtk_string_property("iid", iid));
    } else {
        const cubby_place place = cook_json_place(value);
        cook_report(level->cook, CODE_DANGLING_REFERENCE, &place, "Point it at an entity that exists, or clear it.",
                    "the field \"%s\" refers to an entity that is not in the project", name);
    }
    return property;
}

static source_property read_point(const ldtk_level *level, cook_json value, const source_layer *layer)
{
    source_property property = {.type = SOURCE_CLASS, .custom_type = "Point"};
    const cook_vec2 cell = {cook_ldtk_number(value, "cx", 0), cook_ldtk_number(value, "cy", 0)};
    const double grid = layer->geometry.tile_width;
    const source_property members[] = {
        cook_ldtk_integer_property("cx", floor(cell.x)),
        cook_ldtk_integer_property("cy", floor(cell.y)),
        {.name = "x", .type = SOURCE_FLOAT, .number = layer->offset.x + (cell.x + 0.5) * grid},
        {.name = "y", .type = SOURCE_FLOAT, .number = layer->offset.y + (cell.y + 0.5) * grid},
    };
    for (size_t i = 0; i < COOK_LENGTH(members); i++) {
        COOK_PUSH(level->cook, property.members, members[i]);
    }
    return property;
}

typedef struct field {
    const char *name;
    const char *type; // of its items, if it is an array
    const source_layer *layer;
} field;

static source_property read_value(const ldtk_level *level, const field *about, cook_json value)
{
    const char *type = about->type;
    if (strcmp(type, "EntityRef") == 0) {
        return read_reference(level, value, about->name);
    }
    switch (cook_json_kind_of(value)) {
    case COOK_JSON_BOOL:
        return (source_property){.type = SOURCE_BOOL, .number = cook_json_bool(value)};
    case COOK_JSON_NUMBER: {
        const double number = cook_json_number(value);
        const bool is_whole = strcmp(type, "Float") != 0 && number == floor(number) && fabs(number) <= INT32_MAX;
        return (source_property){.type = is_whole ? SOURCE_INT : SOURCE_FLOAT, .number = number};
    }
    case COOK_JSON_OBJECT:
        if (strcmp(type, "Point") == 0) {
            return read_point(level, value, about->layer);
        }
        return (source_property){.type = SOURCE_CLASS,
                                 .custom_type = type,
                                 .members = cook_json_properties_without_nulls(level->cook, value)};
    default:
        break;
    }
    const char *text = cook_json_string_or(value, "");
    if (strcmp(type, "Color") == 0 && text[0] != '\0') {
        return (source_property){.type = SOURCE_COLOR, .number = cook_ldtk_color(value)};
    }
    const char *dot = strchr(type, '.'); // as in LocalEnum.Item
    return (source_property){.type = strcmp(type, "FilePath") == 0 ? SOURCE_FILE : SOURCE_STRING,
                             .custom_type = dot != NULL ? dot + 1 : NULL,
                             .text = text};
}

source_properties cook_ldtk_read_fields(ldtk_level *level, cook_json owner, const source_layer *layer)
{
    cook_context *cook = level->cook;
    source_properties properties = {0};
    COOK_JSON_ITEMS (json, cook_json_member(owner, "fieldInstances")) {
        field about = {cook_json_string(cook_json_member(json, "__identifier")),
                       cook_json_string(cook_json_member(json, "__type")), layer};
        const cook_json value = cook_json_member(json, "__value");
        if (cook_json_kind_of(value) <= COOK_JSON_NULL) {
            continue;
        }
        source_property property = {.type = SOURCE_LIST};
        if (cook_matches_pattern("Array<*>", about.type, false)) {
            about.type = cook_copy_text(cook, about.type + strlen("Array<"), strlen(about.type) - strlen("Array<>"));
            COOK_JSON_ITEMS (item, value) {
                COOK_PUSH(cook, property.members, read_value(level, &about, item));
            }
        } else {
            property = read_value(level, &about, value);
        }
        property.name = about.name;
        COOK_PUSH(cook, properties, property);
    }
    return properties;
}

// A switch refers to its door just as a teleporter refers to its twin, so only names tell that a reference is a way.
static bool is_way(const source_object *object, const source_property *property)
{
    static const char *const words =
        " warp warps teleport teleporter teleports portal destination dest exit entrance stairs ";
    return cook_has_word(property->name, words) || cook_has_word(object->class_name, words);
}

// The id that an entity has as an object of another level, or 0. Ids count from the back layer to the front.
static uint32_t find_id_elsewhere(ldtk_level *level, const ldtk_entry *other, const char *iid)
{
    if (level->other_layers == NULL) {
        level->other_layers = COOK_NEW(level->cook, cook_json, level->project.levels.count);
    }
    cook_json *layers = &level->other_layers[other - level->project.levels.items];
    if (!cook_json_exists(*layers)) {
        cook_ldtk_load_level(&level->project, other, layers);
    }
    uint32_t id = 0;
    COOK_JSON_ITEMS (layer, *layers) {
        const bool is_behind = id != 0;
        uint32_t count = 0;
        COOK_JSON_ITEMS (entity, cook_json_member(layer, "entityInstances")) {
            count++;
            id = !is_behind && strcmp(cook_json_string_or(cook_json_member(entity, "iid"), ""), iid) == 0 ? count : id;
        }
        id += is_behind ? count : 0;
    }
    return id;
}

// An entity that is gone is named by its iid, so that a check of the game reports the warp.
static void add_warp(ldtk_level *level, uint32_t index, const source_property *reference)
{
    const char *member = reference->members.items[0].text;
    const char *iid = reference->members.items[1].text;
    const uint32_t id = find_id_elsewhere(level, cook_ldtk_find_level(&level->project, member), iid);
    const source_warp warp = {
        .object = index,
        .level = cook_format(level->cook, "%s#%s", cook_path_name(level->project.path), member),
        .arrival = SOURCE_ARRIVE_AT_OBJECT,
        .target = id != 0 ? cook_format(level->cook, "%u", id) : iid,
    };
    COOK_PUSH(level->cook, level->source->warps, warp);
}

static void add_ways(ldtk_level *level, uint32_t index)
{
    const source_object *object = &level->source->objects.items[index];
    for (size_t i = 0; i < object->properties.count; i++) {
        const source_property *property = &object->properties.items[i];
        const bool is_link = cook_equal_ignoring_case(property->name, "link");
        if (property->type == SOURCE_OBJECT && property->number >= 0 && property->number != index &&
            (is_link || is_way(object, property))) {
            source_link link = {.from_object = index, .to_object = (uint32_t)property->number};
            link.kind = cook_marking_text(level->cook, cook_find_property(object->properties, "link_kind"));
            link.kind = link.kind != NULL || is_link ? link.kind : "teleport";
            link.two_way = cook_property_truth(cook_find_property(object->properties, "two_way")) == SOURCE_ON;
            COOK_PUSH(level->cook, level->source->links, link);
        } else if (property->type == SOURCE_CLASS && strcmp(property->custom_type, "EntityRef") == 0 &&
                   (is_link || is_way(object, property))) {
            add_warp(level, index, property);
        }
    }
}

// What LDtk says of an entity besides its fields. The names with two underscores cannot be those of fields.
static void add_details(const ldtk_level *level, cook_json json, source_properties *properties)
{
    cook_context *cook = level->cook;
    const ldtk_definitions *definitions = &level->project.entities;
    const cook_json definition =
        definitions->list.items[cook_ldtk_find_definition(definitions, cook_json_member(json, "defUid"))];
    COOK_JSON_ITEMS (tag, cook_json_member(definition, "tags")) {
        if (cook_find_property(*properties, cook_json_string(tag)) == NULL) {
            COOK_PUSH(cook, *properties,
                      (source_property){.name = cook_json_string(tag), .type = SOURCE_BOOL, .number = 1});
        }
    }
    if (cook_ldtk_has(json, "iid")) {
        COOK_PUSH(cook, *properties, cook_ldtk_string_property("__iid", cook_ldtk_text(json, "iid")));
    }
    const cook_vec2 pivot = entity_pivot(json, definition);
    COOK_PUSH(cook, *properties, (source_property){.name = "__pivotX", .type = SOURCE_FLOAT, .number = pivot.x});
    COOK_PUSH(cook, *properties, (source_property){.name = "__pivotY", .type = SOURCE_FLOAT, .number = pivot.y});
    if (cook_ldtk_has(json, "__tile")) {
        const source_properties members = cook_json_properties_without_nulls(cook, cook_json_member(json, "__tile"));
        COOK_PUSH(cook, *properties,
                  (source_property){.name = "__tile", .custom_type = "Tile", .type = SOURCE_CLASS, .members = members});
    }
}

void cook_ldtk_add_fields(ldtk_level *level)
{
    for (uint32_t index = 0; index < level->entities.count; index++) {
        source_object *object = &level->source->objects.items[index];
        const source_layer *layer = &level->source->map.layers.items[object->layer];
        const cook_json json = level->entities.items[index];
        cook_json_set_scope(json, layer->name, object->id);
        object->properties = cook_ldtk_read_fields(level, json, layer);
        object->name = cook_marking_text(level->cook, cook_find_property(object->properties, "name"));
        object->key = cook_marking_text(level->cook, cook_find_property(object->properties, "key"));
        add_ways(level, index);
        add_details(level, json, &object->properties);
        cook_json_set_scope(json, NULL, 0);
    }
}
