// Turns JSON values into properties.
#include "cooker/source/json_properties.h"

#include "cooker/base/limits.h"

static source_property read_property(cook_context *cook, cook_json value, uint32_t depth, bool skips_nulls)
{
    if (depth > COOK_MOST_NESTING) {
        cook_json_fail(value, "Flatten them.", "properties are nested more than %d deep", COOK_MOST_NESTING);
    }
    source_property property = {.name = value.key};
    switch (cook_json_kind_of(value)) {
    case COOK_JSON_BOOL:
        property.type = SOURCE_BOOL;
        property.number = cook_json_bool(value);
        break;
    case COOK_JSON_NUMBER:
        property.number = cook_json_number(value);
        property.type =
            property.number == floor(property.number) && fabs(property.number) <= INT32_MAX ? SOURCE_INT : SOURCE_FLOAT;
        break;
    case COOK_JSON_ARRAY:
        property.type = SOURCE_LIST;
        COOK_JSON_ITEMS (item, value) {
            if (!skips_nulls || cook_json_kind_of(item) != COOK_JSON_NULL) {
                COOK_PUSH(cook, property.members, read_property(cook, item, depth + 1, skips_nulls));
            }
        }
        break;
    case COOK_JSON_OBJECT:
        property.type = SOURCE_CLASS;
        COOK_JSON_MEMBERS (member, value) {
            if (!skips_nulls || cook_json_kind_of(member) != COOK_JSON_NULL) {
                COOK_PUSH(cook, property.members, read_property(cook, member, depth + 1, skips_nulls));
            }
        }
        break;
    default:
        property.type = SOURCE_STRING;
        property.text = cook_json_string(value);
    }
    return property;
}

source_properties cook_json_properties(cook_context *cook, cook_json object)
{
    if (!cook_json_exists(object)) {
        return (source_properties){0};
    }
    return read_property(cook, cook_json_require(object, COOK_JSON_OBJECT), 0, false).members;
}

source_properties cook_json_properties_without_nulls(cook_context *cook, cook_json object)
{
    return read_property(cook, cook_json_require(object, COOK_JSON_OBJECT), 0, true).members;
}
