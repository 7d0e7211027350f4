// Custom properties, and the defaults that a project's classes give them.
#include "cooker/import/tiled/properties.h"
#include "cooker/import/tiled/files.h"
#include "cooker/import/tiled/members.h"

#include <string.h>

enum {
    MOST_INHERITED_PROPERTIES = 1 << 24, // in a level; classes within classes can make a few lines mean any number
};

static const char *const type_names[] = {
    [SOURCE_STRING] = "string", [SOURCE_INT] = "int",     [SOURCE_FLOAT] = "float",
    [SOURCE_BOOL] = "bool",     [SOURCE_COLOR] = "color", [SOURCE_FILE] = "file",
    [SOURCE_OBJECT] = "object", [SOURCE_CLASS] = "class", [SOURCE_LIST] = "list",
};

static const source_property *find_exactly(source_properties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0) {
            return &properties.items[i];
        }
    }
    return NULL;
}

// An inherited property shares its members, but they will be written out for every owner.
static void count_inherited(tiled_reader *reader, const source_property *property, cook_json owner, uint32_t depth)
{
    if (++reader->property_count > MOST_INHERITED_PROPERTIES || depth > COOK_MOST_NESTING) {
        const cubby_place place = cook_json_place(owner);
        cook_fail(reader->cook, CODE_LIMIT_EXCEEDED, &place, "Give classes and templates fewer members.",
                  "inherited properties number more than %d, or are nested more than %d deep",
                  MOST_INHERITED_PROPERTIES, COOK_MOST_NESTING);
    }
    for (size_t i = 0; i < property->members.count; i++) {
        count_inherited(reader, &property->members.items[i], owner, depth + 1);
    }
}

void cook_tiled_inherit(tiled_reader *reader, source_properties *properties, source_properties inherited,
                        cook_json owner)
{
    const size_t own_count = properties->count;
    for (size_t i = 0; i < inherited.count; i++) {
        if (find_exactly((source_properties){properties->items, own_count, 0}, inherited.items[i].name) == NULL) {
            count_inherited(reader, &inherited.items[i], owner, 0);
            COOK_PUSH(reader->cook, *properties, inherited.items[i]);
        }
    }
}

// A value whose type is not given, or does not fit it, is kept as what it is.
static source_property_type type_of(cook_json value, const char *declared)
{
    const cook_json_kind kind = cook_json_kind_of(value);
    size_t type = 0;
    while (type < COOK_LENGTH(type_names) && strcmp(type_names[type], declared) != 0) {
        type++;
    }
    const bool is_numeric = type == SOURCE_INT || type == SOURCE_FLOAT || type == SOURCE_OBJECT || type == SOURCE_BOOL;
    switch (kind) {
    case COOK_JSON_BOOL:
        return SOURCE_BOOL;
    case COOK_JSON_NUMBER:
        if (is_numeric) {
            return (source_property_type)type;
        }
        return cook_json_number(value) == floor(cook_json_number(value)) ? SOURCE_INT : SOURCE_FLOAT;
    case COOK_JSON_OBJECT:
        return SOURCE_CLASS;
    case COOK_JSON_ARRAY:
        return type == SOURCE_CLASS ? SOURCE_CLASS : SOURCE_LIST;
    default:
        return type < COOK_LENGTH(type_names) ? (source_property_type)type : SOURCE_STRING;
    }
}

// Returns whether the text spells a value of the property's type.
static bool convert_text(cook_context *cook, const tiled_file *file, const char *text, source_property *property)
{
    uint32_t color = 0;
    switch (property->type) {
    case SOURCE_STRING:
        return false;
    case SOURCE_FILE:
        property->text = text[0] != 0 ? cook_tiled_stored_path(cook, file, text) : "";
        return true;
    case SOURCE_COLOR: {
        const bool is_color = text[0] == 0 || cook_tiled_parse_color(text, &color);
        property->number = color;
        return is_color;
    }
    case SOURCE_BOOL:
        if (cook_equal_ignoring_case(text, "true") || cook_equal_ignoring_case(text, "false")) {
            property->number = cook_equal_ignoring_case(text, "true");
            return true;
        }
        break;
    default:
        break;
    }
    const char *end = text[0] != 0 ? cook_parse_number(text, &property->number) : text;
    return end != NULL && *end == 0;
}

static source_property read_record(tiled_reader *reader, const tiled_file *file, cook_json record, bool is_named);

static void read_value(tiled_reader *reader, const tiled_file *file, cook_json value, const char *type,
                       source_property *property);

static void read_members(tiled_reader *reader, const tiled_file *file, cook_json value, source_property *property)
{
    const source_properties defaults = cook_tiled_class_defaults(reader, property->custom_type, NULL);
    if (cook_json_kind_of(value) == COOK_JSON_OBJECT) {
        // JSON gives members no types, so they take those of the class.
        COOK_JSON_MEMBERS (item, value) {
            const source_property *model = find_exactly(defaults, item.key);
            source_property member = {.name = cook_format(reader->cook, "%s", item.key),
                                      .custom_type = model != NULL ? model->custom_type : NULL};
            read_value(reader, file, item, model != NULL ? type_names[model->type] : "", &member);
            if (model != NULL && member.type == SOURCE_CLASS && model->type == SOURCE_CLASS) {
                cook_tiled_inherit(reader, &member.members, model->members, item);
            }
            COOK_PUSH(reader->cook, property->members, member);
        }
    } else if (cook_json_kind_of(value) == COOK_JSON_ARRAY) {
        COOK_JSON_ITEMS (item, value) {
            COOK_PUSH(reader->cook, property->members, read_record(reader, file, item, property->type == SOURCE_CLASS));
        }
    }
    if (property->type == SOURCE_CLASS) {
        cook_tiled_inherit(reader, &property->members, defaults, value);
    }
}

static void read_value(tiled_reader *reader, const tiled_file *file, cook_json value, const char *type,
                       source_property *property)
{
    property->type = type_of(value, type);
    if (property->type == SOURCE_CLASS || property->type == SOURCE_LIST) {
        if (++reader->depth > COOK_MOST_NESTING) {
            const cubby_place place = cook_json_place(value);
            cook_fail(reader->cook, CODE_LIMIT_EXCEEDED, &place, "Flatten them.",
                      "properties are nested more than %d deep", COOK_MOST_NESTING);
        }
        read_members(reader, file, value, property);
        reader->depth--;
    } else if (cook_json_kind_of(value) == COOK_JSON_BOOL) {
        property->number = cook_json_bool(value);
    } else if (cook_json_kind_of(value) == COOK_JSON_NUMBER) {
        property->number = cook_json_number(value);
    } else if (!convert_text(reader->cook, file, cook_json_string_or(value, ""), property)) {
        *property = (source_property){.name = property->name,
                                      .custom_type = property->custom_type,
                                      .text = cook_format(reader->cook, "%s", cook_json_string_or(value, ""))};
    }
    if (property->type == SOURCE_BOOL) {
        property->number = property->number != 0;
    }
}

// A property, a member of a class or an item of a list: {"name", "type", "value"}.
static source_property read_record(tiled_reader *reader, const tiled_file *file, cook_json record, bool is_named)
{
    source_property property = {0};
    if (!is_named &&
        (cook_json_kind_of(record) != COOK_JSON_OBJECT || !cook_json_exists(cook_json_member(record, "value")))) {
        read_value(reader, file, record, "", &property);
        return property;
    }
    if (is_named) {
        property.name = cook_format(reader->cook, "%s", cook_json_string(cook_json_member(record, "name")));
    }
    property.custom_type = cook_tiled_text(reader->cook, record, "propertytype");
    if (property.custom_type == NULL) {
        property.custom_type = cook_tiled_text(reader->cook, record, "propertyType");
    }
    const char *type = cook_json_string_or(cook_json_member(record, "type"), "");
    const bool has_default = file == &reader->object_types && cook_json_exists(cook_json_member(record, "default"));
    read_value(reader, file, cook_json_member(record, has_default ? "default" : "value"), type, &property);
    return property;
}

source_properties cook_tiled_read_properties(tiled_reader *reader, const tiled_file *file, cook_json values,
                                             cook_json types)
{
    source_properties properties = {0};
    if (cook_json_kind_of(values) != COOK_JSON_OBJECT) {
        COOK_JSON_ITEMS (record, values) {
            COOK_PUSH(reader->cook, properties, read_record(reader, file, record, true));
        }
        return properties;
    }
    COOK_JSON_MEMBERS (value, values) {
        source_property property = {.name = cook_format(reader->cook, "%s", value.key)};
        read_value(reader, file, value, cook_json_string_or(cook_json_member(types, value.key), ""), &property);
        COOK_PUSH(reader->cook, properties, property);
    }
    return properties;
}

source_properties cook_tiled_own_properties(tiled_reader *reader, const tiled_file *file, cook_json owner)
{
    return cook_tiled_read_properties(reader, file, cook_json_member(owner, "properties"),
                                      cook_json_member(owner, "propertytypes"));
}

static void add_class(tiled_reader *reader, cook_json definition, const tiled_file *file)
{
    const char *name = cook_json_string_or(cook_json_member(definition, "name"), "");
    if (cook_intern(reader->cook, &reader->class_names, name, strlen(name) + 1) == reader->classes.count) {
        COOK_PUSH(reader->cook, reader->classes, (tiled_class){.definition = definition, .file = file});
    }
}

// Tiled 1.4 to 1.8 keep classes in a file of their own: an XML document, or a JSON array.
static void load_object_types(tiled_reader *reader, cook_json reference)
{
    cook_context *cook = reader->cook;
    tiled_file *types = &reader->object_types;
    types->path = cook_tiled_resolve(reader, &reader->project, reference);
    cook_file file;
    const char *failure = cook_try_read_file(cook, types->path.disk, &file);
    if (failure != NULL) {
        const cubby_place place = cook_json_place(reference);
        cook_report(cook, CODE_MISSING_OBJECT_TYPES, &place, "Restore the file, or clear `objectTypesFile`.",
                    "the object types in \"%s\", which give classes their defaults, cannot be read: %s",
                    cook_json_string(reference), failure);
        return;
    }
    types->root = cook_tiled_parse_any(cook, &file);
    const bool is_list = cook_json_kind_of(types->root) == COOK_JSON_ARRAY;
    COOK_JSON_ITEMS (type, is_list ? types->root : cook_json_member(types->root, "objecttypes")) {
        add_class(reader, type, types);
    }
}

// A map does not name its project, so the nearest one is taken, once a class is met.
static void load_project(tiled_reader *reader)
{
    cook_context *cook = reader->cook;
    const char *path = cook_find_upwards(cook, reader->project_folder, "*.tiled-project");
    reader->project_folder = NULL;
    if (path == NULL) {
        return;
    }
    cook_file file;
    const char *failure = cook_try_read_file(cook, path, &file);
    if (failure != NULL) {
        cook_fail(cook, CODE_MISSING_REFERENCE, &(cubby_place){.file = path}, "Check its permissions.",
                  "the project, which gives classes their defaults, cannot be read: %s", failure);
    }
    const char *level_folder = cook_path_folder(cook, reader->level->path);
    reader->project.path = (tiled_path){path, cook_path_relative(cook, level_folder, path), true};
    reader->project.root = cook_tiled_parse(cook, &file);
    COOK_JSON_ITEMS (type, cook_json_member(reader->project.root, "propertyTypes")) {
        if (cook_json_exists(cook_json_member(type, "members"))) {
            add_class(reader, type, &reader->project);
        }
    }
    const cook_json object_types = cook_json_member(reader->project.root, "objectTypesFile");
    if (cook_json_string_or(object_types, "")[0] != 0) {
        load_object_types(reader, object_types);
    }
}

static bool may_be_used_as(const tiled_reader *reader, const tiled_class *type, const char *use)
{
    if (type->file == &reader->object_types) {
        return use != NULL && (strcmp(use, "object") == 0 || strcmp(use, "tile") == 0);
    }
    const cook_json uses = cook_json_member(type->definition, "useAs");
    bool allowed = use == NULL || !cook_json_exists(uses);
    COOK_JSON_ITEMS (item, uses) {
        allowed = allowed || strcmp(cook_json_string(item), use) == 0;
    }
    return allowed;
}

source_properties cook_tiled_class_defaults(tiled_reader *reader, const char *name, const char *use)
{
    if (name != NULL && reader->project_folder != NULL) {
        load_project(reader);
    }
    const uint32_t index = name != NULL ? cook_find_interned(&reader->class_names, name, strlen(name) + 1) : CUBBY_NONE;
    if (index == CUBBY_NONE || !may_be_used_as(reader, &reader->classes.items[index], use)) {
        return (source_properties){0};
    }
    tiled_class *type = &reader->classes.items[index];
    if (!type->is_read) {
        if (type->is_started) {
            cook_json_fail(type->definition, "Remove the member that leads back to it.",
                           "the class \"%s\" contains itself", name);
        }
        type->is_started = true;
        const cook_json members =
            cook_json_member(type->definition, type->file == &reader->project ? "members" : "properties");
        type->members = cook_tiled_read_properties(reader, type->file, members,
                                                   cook_json_member(type->definition, "propertytypes"));
        type->is_read = true;
    }
    return type->members;
}
