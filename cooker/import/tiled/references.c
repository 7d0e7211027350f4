// Properties that point at objects, and the navigation links that they make.
#include "cooker/import/tiled/properties.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

typedef struct object_index {
    cook_context *cook;
    cook_table by_id;
    cook_interner names;
    cook_indices by_name;
} object_index;

static bool has_references(source_properties properties)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (properties.items[i].type == SOURCE_OBJECT || has_references(properties.items[i].members)) {
            return true;
        }
    }
    return false;
}

static uint32_t find_by_id(const object_index *index, double id)
{
    return id >= 1 && id <= UINT32_MAX && id == floor(id) ? cook_table_get(&index->by_id, (uint64_t)id) : CUBBY_NONE;
}

static void report_dangling(cook_context *cook, const cubby_place *place, const char *name, const char *target)
{
    cook_report(cook, CODE_DANGLING_REFERENCE, place, "Point it at another object, or clear it.",
                "the property \"%s\" refers to object %s, which is not in the map", name, target);
}

// Owners share what they inherit, so this works on a copy. With no place, nothing is reported.
static void resolve(const object_index *index, source_properties *properties, const char *list,
                    const cubby_place *place)
{
    if (!has_references(*properties)) {
        return;
    }
    source_property *copy = COOK_NEW(index->cook, source_property, properties->count);
    memcpy(copy, properties->items, properties->count * sizeof *copy);
    *properties = (source_properties){copy, properties->count, properties->count};
    for (size_t i = 0; i < properties->count; i++) {
        const char *name = copy[i].name != NULL ? copy[i].name : list;
        resolve(index, &copy[i].members, name, place);
        if (copy[i].type != SOURCE_OBJECT) {
            continue;
        }
        const uint32_t target = find_by_id(index, copy[i].number);
        if (target == CUBBY_NONE && copy[i].number != 0 && place != NULL) {
            report_dangling(index->cook, place, name, cook_format(index->cook, "%.0f", copy[i].number));
        }
        copy[i].number = target != CUBBY_NONE ? (double)target : -1;
    }
}

void cook_tiled_clear_references(cook_context *cook, source_properties *properties)
{
    resolve(&(object_index){.cook = cook}, properties, "", NULL);
}

// Before Tiled had properties of type object, people wrote an id or a name.
static uint32_t find_link_target(const object_index *index, const source_property *link, const cubby_place *place)
{
    if (link->type == SOURCE_OBJECT) {
        return link->number >= 0 ? (uint32_t)link->number : CUBBY_NONE;
    }
    const char *text = cook_marking_text(index->cook, link);
    if (text == NULL) {
        return CUBBY_NONE;
    }
    const uint32_t named = cook_find_interned(&index->names, text, strlen(text));
    if (named != CUBBY_NONE && link->type == SOURCE_STRING) {
        return index->by_name.items[named];
    }
    double id = 0;
    const char *end = cook_parse_number(text, &id);
    const uint32_t target = end != NULL && *end == 0 ? find_by_id(index, id) : CUBBY_NONE;
    const bool is_address = strpbrk(text, "/.") != NULL; // a link of the game's own kind
    if (target == CUBBY_NONE && !is_address && strcmp(text, "0") != 0) {
        report_dangling(index->cook, place, link->name, text);
    }
    return target;
}

static void add_link(source_level *source, const object_index *index, uint32_t from)
{
    const source_object *object = &source->objects.items[from];
    const source_property *link = cook_find_property(object->properties, "link");
    const uint32_t target = link != NULL ? find_link_target(index, link, &object->place) : CUBBY_NONE;
    if (target != CUBBY_NONE && target != from) {
        const source_link made = {
            .from_object = from,
            .to_object = target,
            .kind = cook_marking_text(index->cook, cook_find_property(object->properties, "link_kind")),
            .two_way = cook_property_truth(cook_find_property(object->properties, "two_way")) == SOURCE_ON,
        };
        COOK_PUSH(index->cook, source->links, made);
    }
}

void cook_tiled_resolve_references(tiled_level *level, uint32_t part_index, uint32_t first_object)
{
    source_level *source = level->source;
    object_index index = {.cook = level->cook};
    for (uint32_t i = first_object; i < source->objects.count; i++) {
        const source_object *object = &source->objects.items[i];
        if (cook_table_get(&index.by_id, object->id) == CUBBY_NONE) {
            cook_table_set(index.cook, &index.by_id, object->id, i);
        }
        if (object->name != NULL &&
            cook_intern(index.cook, &index.names, object->name, strlen(object->name)) == index.by_name.count) {
            COOK_PUSH(index.cook, index.by_name, i);
        }
    }
    source_part *part = &source->map.parts.items[part_index];
    resolve(&index, &part->properties, "", &(cubby_place){.file = level->part_paths.items[part_index]});
    for (uint32_t i = part->first_layer; i < source->map.layers.count; i++) {
        resolve(&index, &source->map.layers.items[i].properties, "", &level->layers.items[i].place);
    }
    for (uint32_t i = first_object; i < source->objects.count; i++) {
        resolve(&index, &source->objects.items[i].properties, "", &source->objects.items[i].place);
        add_link(source, &index, i);
    }
    cook_free(index.cook, index.by_id.slots);
}
