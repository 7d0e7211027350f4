// Tiled's XML as the tree that its JSON would give. Attributes stay strings, which a loose document reads as numbers.
#include "cooker/import/tiled/files.h"
#include "cooker/text/json_document.h"
#include "cooker/text/xml.h"

#include <string.h>

typedef enum element_form {
    FORM_ITEM,    // an object in the array `key`
    FORM_MEMBER,  // the object `key`
    FORM_MARK,    // `key` is true
    FORM_POINTS,  // `key` is its list of points, as text
    FORM_WRAPPER, // its children are its parent's
    FORM_IMAGE,   // its attributes are its parent's, under other names
    FORM_DATA,    // its attributes, tiles and chunks are its parent's
} element_form;

typedef struct element_rule {
    const char *parent; // NULL for any
    const char *name;
    element_form form;
    const char *key;
    const char *type;
    const char *text_key; // for the text in it
} element_rule;

// The first that fits applies. Elements without a rule, such as Wang sets, serve only the editor.
static const element_rule element_rules[] = {
    {"objectgroup", "object", FORM_ITEM, "objects", NULL, NULL},
    {"objecttypes", "objecttype", FORM_ITEM, "objecttypes", NULL, NULL},
    {"template", "object", FORM_MEMBER, "object", NULL, NULL},
    {"template", "tileset", FORM_MEMBER, "tileset", NULL, NULL},
    {"map", "tileset", FORM_ITEM, "tilesets", NULL, NULL},
    {"tileset", "tile", FORM_ITEM, "tiles", NULL, NULL},
    {"tileset", "tileoffset", FORM_MEMBER, "tileoffset", NULL, NULL},
    {"tileset", "grid", FORM_MEMBER, "grid", NULL, NULL},
    {"tile", "objectgroup", FORM_MEMBER, "objectgroup", NULL, NULL},
    {"tile", "animation", FORM_WRAPPER, NULL, NULL, NULL},
    {"tile", "frame", FORM_ITEM, "animation", NULL, NULL},
    {"layer", "data", FORM_DATA, NULL, NULL, NULL},
    {"object", "ellipse", FORM_MARK, "ellipse", NULL, NULL},
    {"object", "capsule", FORM_MARK, "capsule", NULL, NULL},
    {"object", "point", FORM_MARK, "point", NULL, NULL},
    {"object", "polygon", FORM_POINTS, "polygon", NULL, NULL},
    {"object", "polyline", FORM_POINTS, "polyline", NULL, NULL},
    {"object", "text", FORM_MEMBER, "text", NULL, "text"},
    {"property", "property", FORM_ITEM, "value", NULL, "value"},
    {"item", "property", FORM_ITEM, "value", NULL, "value"},
    {NULL, "item", FORM_ITEM, "value", NULL, "value"},
    {NULL, "property", FORM_ITEM, "properties", NULL, "value"},
    {NULL, "properties", FORM_WRAPPER, NULL, NULL, NULL},
    {NULL, "image", FORM_IMAGE, NULL, NULL, NULL},
    {NULL, "layer", FORM_ITEM, "layers", "tilelayer", NULL},
    {NULL, "objectgroup", FORM_ITEM, "layers", "objectgroup", NULL},
    {NULL, "imagelayer", FORM_ITEM, "layers", "imagelayer", NULL},
    {NULL, "group", FORM_ITEM, "layers", "group", NULL},
};

typedef struct converter {
    cook_context *cook;
    cook_json_document *document;
    cook_xml xml;
    const char *layer; // the name of the last layer begun
} converter;

static const element_rule *find_rule(const char *parent, const char *name)
{
    for (size_t i = 0; i < COOK_LENGTH(element_rules); i++) {
        const element_rule *rule = &element_rules[i];
        if (strcmp(rule->name, name) == 0 && (rule->parent == NULL || strcmp(rule->parent, parent) == 0)) {
            return rule;
        }
    }
    return NULL;
}

static cubby_place place_of(const converter *convert, const cook_xml_element *element)
{
    return (cubby_place){.file = convert->document->path, .line = element->line, .column = element->column};
}

static cJSON *add(converter *convert, const cook_xml_element *element, cJSON *parent, const char *key, cJSON *node)
{
    const cook_json_origin origin = {element->line, element->column, CUBBY_NONE, 0};
    return cook_json_attach(convert->document, parent, key, node, origin);
}

static void refuse_second(const converter *convert, const cook_xml_element *element, const cJSON *existing)
{
    if (existing != NULL) {
        const cubby_place place = place_of(convert, element);
        cook_fail(convert->cook, CODE_SYNTAX, &place, "Keep one of the two.", "<%s> gives \"%s\" a second time",
                  element->name, existing->string);
    }
}

static cJSON *add_item(converter *convert, const cook_xml_element *element, cJSON *parent, const char *key)
{
    cJSON *array = cJSON_GetObjectItemCaseSensitive(parent, key);
    if (!cJSON_IsArray(array)) {
        // An empty attribute, as in <property type="class" value="">, gives way to the children.
        const bool is_blank = cJSON_IsString(array) && array->valuestring[0] == 0;
        refuse_second(convert, element, is_blank ? NULL : array);
        cJSON_DeleteItemFromObjectCaseSensitive(parent, key);
        array = add(convert, element, parent, key, cJSON_CreateArray());
    }
    return add(convert, element, array, NULL, cJSON_CreateObject());
}

static void add_attributes(converter *convert, const cook_xml_element *element, cJSON *node)
{
    for (const char *name = element->attributes; *name != 0; name = cook_xml_following(cook_xml_following(name))) {
        add(convert, element, node, name, cJSON_CreateString(cook_xml_following(name)));
    }
}

static void add_renamed(converter *convert, const cook_xml_element *element, cJSON *node, const char *name,
                        const char *key)
{
    const char *value = cook_xml_attribute(element, name);
    if (value != NULL) {
        refuse_second(convert, element, cJSON_GetObjectItemCaseSensitive(node, key));
        add(convert, element, node, key, cJSON_CreateString(value));
    }
}

static bool is_blank(const char *text)
{
    return text[strspn(text, " \t\r\n")] == 0;
}

static cook_indices read_numbers(converter *convert, const cook_xml_element *element, const char *text)
{
    cook_indices numbers;
    const char *stop = cook_scan_bulk(convert->cook, text, text + strlen(text), &numbers);
    stop += *stop == ',';
    stop += strspn(stop, " \t\r\n");
    if (*stop != 0) {
        cubby_place place = place_of(convert, element);
        place.layer = convert->layer;
        for (const char *at = text; at < stop; at++) {
            place.column = *at == '\n' ? 1 : place.column + 1;
            place.line += *at == '\n';
        }
        cook_fail(convert->cook, CODE_BAD_VALUE, &place, "Write whole numbers from 0 to 4294967295, between commas.",
                  "the tile data has something other than a tile id after its first %zu", numbers.count);
    }
    return numbers;
}

static uint32_t read_tile_element(converter *convert, const cook_xml_element *element)
{
    const char *text = cook_xml_attribute(element, "gid");
    const cook_indices numbers = read_numbers(convert, element, text != NULL ? text : "0");
    if (numbers.count != 1) {
        const cubby_place place = place_of(convert, element);
        cook_fail(convert->cook, CODE_BAD_VALUE, &place, "Correct the value.", "\"gid\" must be one whole number");
    }
    const uint32_t tile = numbers.items[0];
    cook_free(convert->cook, numbers.items);
    cook_xml_leave(&convert->xml);
    return tile;
}

// The contents of <data> or <chunk>.
static void convert_tiles(converter *convert, const cook_xml_element *element, cJSON *node, const char *encoding)
{
    const bool is_csv = encoding == NULL || strcmp(encoding, "csv") == 0;
    cook_indices tiles = is_csv ? read_numbers(convert, element, element->text) : (cook_indices){0};
    cook_xml_element child;
    while (cook_xml_enter(&convert->xml, &child)) {
        if (strcmp(child.name, "chunk") == 0 && strcmp(element->name, "data") == 0) {
            cJSON *chunk = add_item(convert, &child, node, "chunks");
            add_attributes(convert, &child, chunk);
            convert_tiles(convert, &child, chunk, encoding);
        } else if (strcmp(child.name, "tile") == 0) {
            COOK_PUSH(convert->cook, tiles, read_tile_element(convert, &child));
        } else {
            cook_xml_leave(&convert->xml);
        }
    }
    refuse_second(convert, element, cJSON_GetObjectItemCaseSensitive(node, "data"));
    if (tiles.count > 0) {
        cook_json_document *document = convert->document;
        const cook_json_origin origin = {element->line, element->column, (uint32_t)document->bulks.count, 0};
        COOK_PUSH(convert->cook, document->bulks, tiles);
        cook_json_attach(document, node, "data", cJSON_CreateArray(), origin);
    } else if (!is_blank(element->text)) {
        add(convert, element, node, "data", cJSON_CreateString(element->text));
    }
}

static void convert_children(converter *convert, const char *name, cJSON *node);

static void convert_object(converter *convert, const cook_xml_element *element, const element_rule *rule, cJSON *node)
{
    if (rule->type != NULL) {
        add(convert, element, node, "type", cJSON_CreateString(rule->type));
        convert->layer = cook_xml_attribute(element, "name");
    }
    add_attributes(convert, element, node);
    convert_children(convert, element->name, node);
    if (rule->text_key != NULL && cJSON_GetObjectItemCaseSensitive(node, rule->text_key) == NULL) {
        add(convert, element, node, rule->text_key, cJSON_CreateString(element->text));
    }
}

static void convert_element(converter *convert, const cook_xml_element *element, const char *parent_name, cJSON *parent)
{
    const element_rule *rule = find_rule(parent_name, element->name);
    if (rule == NULL) {
        cook_xml_leave(&convert->xml);
        return;
    }
    if (rule->key != NULL && rule->form != FORM_ITEM) {
        refuse_second(convert, element, cJSON_GetObjectItemCaseSensitive(parent, rule->key));
    }
    switch (rule->form) {
    case FORM_ITEM:
        convert_object(convert, element, rule, add_item(convert, element, parent, rule->key));
        return;
    case FORM_MEMBER:
        convert_object(convert, element, rule, add(convert, element, parent, rule->key, cJSON_CreateObject()));
        return;
    case FORM_WRAPPER:
        convert_children(convert, parent_name, parent);
        return;
    case FORM_DATA:
        add_renamed(convert, element, parent, "encoding", "encoding");
        add_renamed(convert, element, parent, "compression", "compression");
        convert_tiles(convert, element, parent, cook_xml_attribute(element, "encoding"));
        return;
    case FORM_MARK:
        add(convert, element, parent, rule->key, cJSON_CreateTrue());
        break;
    case FORM_POINTS: {
        const char *points = cook_xml_attribute(element, "points");
        add(convert, element, parent, rule->key, points != NULL ? cJSON_CreateString(points) : cJSON_CreateFalse());
        break;
    }
    case FORM_IMAGE:
        add_renamed(convert, element, parent, "source", "image");
        add_renamed(convert, element, parent, "width", "imagewidth");
        add_renamed(convert, element, parent, "height", "imageheight");
        add_renamed(convert, element, parent, "trans", "transparentcolor");
        break;
    }
    cook_xml_leave(&convert->xml);
}

static void convert_children(converter *convert, const char *name, cJSON *node)
{
    cook_xml_element child;
    while (cook_xml_enter(&convert->xml, &child)) {
        convert_element(convert, &child, name, node);
    }
}

cook_json cook_tiled_parse_xml(cook_context *cook, const cook_decoded *text)
{
    converter convert = {cook, cook_json_new_document(cook, text->path), cook_xml_parse(cook, text), NULL};
    cook_xml_element element = {0};
    cook_xml_enter(&convert.xml, &element);
    cJSON *root = add(&convert, &element, NULL, NULL, cJSON_CreateObject());
    convert_object(&convert, &element, &(element_rule){.type = element.name}, root);
    if (strcmp(element.name, "map") == 0 && cJSON_GetObjectItemCaseSensitive(root, "layers") == NULL) {
        add(&convert, &element, root, "layers", cJSON_CreateArray());
    }
    cook_free(cook, convert.xml.records);
    return cook_json_finish(convert.document);
}
