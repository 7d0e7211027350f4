// The objects of a .cubs.json file, with the keys, gates and links that they carry.
#include "cooker/import/cubs/blocks.h"
#include "cooker/import/cubs/select.h"
#include "cooker/import/cubs/steps.h"
#include "cooker/source/gates.h"
#include "cooker/source/json_properties.h"
#include "cooker/source/object_names.h"

// A marking may stand among the properties, as it does in a Tiled map.
static cook_json marking(cook_json object, const char *key)
{
    const cook_json direct = cook_json_member(object, key);
    const cook_json property = cook_json_member(cook_json_member(object, "properties"), key);
    return cook_json_exists(direct) || !cook_json_exists(property) ? direct : property;
}

static triple read_position(const cubs_document *document, cook_json json)
{
    const cook_json within = cook_json_member(json, "in");
    const cook_json position = cook_json_member(json, "position");
    if (cook_json_exists(within) == cook_json_exists(position)) {
        cook_json_fail(json, "Give \"position\": [x, y, z], or \"in\": the name of a cub.",
                       "an object needs either a position or a cub to stand in");
    }
    triple point = cook_cubs_point_or(cook_json_member(json, "offset"), (triple){0});
    if (cook_json_exists(position)) {
        point = triple_add(point, cook_cubs_point(position));
    } else {
        const cubs_selection selection = cook_cubs_select(document, within);
        point = triple_add(point, cook_cubs_selected_center(document, &selection));
    }
    cook_cubs_check_position(document, json, point);
    return point;
}

// An object has no shape to be a gate with, so it stands for the gate that some side names.
static void read_gate(const cubs_document *document, cook_json json, uint32_t object)
{
    const cook_json name = marking(json, "gate");
    const source_gate gate = {
        .name = cook_cubs_name_or(name, NULL),
        .needs = cook_cubs_name_or(marking(json, "needs"), NULL),
        .material = CUBBY_NONE,
        .object = object,
        .open = cook_json_bool_or(marking(json, "open"), false),
        .place = cook_json_place(json),
    };
    if (cook_find_gate(document->level, gate.name) == CUBBY_NONE) {
        cook_cubs_fail(document, CODE_UNKNOWN_NAME, name, "Put the gate on a side, with \"gate\" among its marks.",
                       "no side has the gate \"%s\"", gate.name);
    }
    cook_use_gate(document->cook, document->level, &gate);
}

static void read_object(cubs_document *document, cook_json json)
{
    static const char *const keys[] = {"name", "class",     "position", "in",         "offset",
                                       "cub",  "key",       "gate",     "needs",      "open",
                                       "link", "link_kind", "two_way",  "properties", "comment"};
    cook_json_check_keys(cook_json_require(json, COOK_JSON_OBJECT), keys, COOK_LENGTH(keys));
    const cubby_place place = cook_json_place(json);
    source_object *object =
        cook_add_point_object(document->cook, document->level, read_position(document, json), &place);
    object->name = cook_json_string_or(cook_json_member(json, "name"), NULL);
    object->place.item = object->name;
    object->class_name = cook_json_string_or(cook_json_member(json, "class"), NULL);
    object->key = cook_cubs_name_or(marking(json, "key"), NULL);
    object->cub = (uint32_t)cook_json_integer_or(cook_json_member(json, "cub"), 0,
                                                 (int64_t)document->volume->cubs.count - 1, CUBBY_NONE);
    object->properties = cook_json_properties(document->cook, cook_json_member(json, "properties"));
    if (cook_json_exists(marking(json, "gate"))) {
        read_gate(document, json, object->id - 1);
    } else if (cook_json_exists(cook_json_member(json, "needs")) || cook_json_exists(cook_json_member(json, "open"))) {
        cook_json_fail(json, "Add \"gate\": \"NAME\".", "\"needs\" and \"open\" belong to a gate, and none is named");
    }
}

static uint32_t find_target(const cubs_document *document, const cook_object_names *index, cook_json link)
{
    if (cook_json_kind_of(link) == COOK_JSON_NUMBER) {
        return (uint32_t)cook_json_integer(link, 1, (int64_t)document->level->objects.count) - 1;
    }
    const cubby_place place = cook_json_place(link);
    return cook_find_named_object(document->cook, index, cook_json_string(link), &place);
}

void cook_cubs_read_objects(cubs_document *document, cook_json objects)
{
    COOK_JSON_ITEMS (json, objects) {
        read_object(document, json);
    }
    const cook_object_names index = cook_index_object_names(document->cook, document->level);
    uint32_t object = 0;
    COOK_JSON_ITEMS (json, objects) {
        if (cook_json_exists(marking(json, "link"))) {
            const source_link link = {
                .from_object = object,
                .to_object = find_target(document, &index, marking(json, "link")),
                .kind = cook_json_string_or(marking(json, "link_kind"), NULL),
                .two_way = cook_json_bool_or(marking(json, "two_way"), false),
            };
            COOK_PUSH(document->cook, document->level->links, link);
        }
        object++;
    }
}
