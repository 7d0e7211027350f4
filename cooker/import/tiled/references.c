// Properties that point at objects, and the navigation links that they make.
#include "cooker/import/tiled/properties.h"
#include "cooker/source/solid/markings.h"

#include <string.h>

typedef struct object_index {
    cook_context *cook;
    cook_table by_id;
    cook_interner names;
    cook_indices by_name;
    bool is_in_world; // a name that is not found may be in another map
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

static uint32_t find_by_name(const object_index *index, const char *name)
{
    const uint32_t named = cook_find_interned(&index->names, name, strlen(name));
    return named != CUBBY_NONE ? index->by_name.items[named] : CUBBY_NONE;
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
    const uint32_t named = find_by_name(index, text);
    if (named != CUBBY_NONE && link->type == SOURCE_STRING) {
        return named;
    }
    double id = 0;
    const char *end = cook_parse_number(text, &id);
    const uint32_t target = end != NULL && *end == 0 ? find_by_id(index, id) : CUBBY_NONE;
    const bool is_address = strpbrk(text, "/.") != NULL; // a link of the game's own kind
    const bool may_cross = index->is_in_world && link->type == SOURCE_STRING;
    if (target == CUBBY_NONE && !is_address && !may_cross && strcmp(text, "0") != 0) {
        report_dangling(index->cook, place, link->name, text);
    }
    return target;
}

static void add_link(cook_context *cook, source_level *source, uint32_t from, uint32_t target)
{
    const source_object *object = &source->objects.items[from];
    if (target != CUBBY_NONE && target != from) {
        const source_link made = {
            .from_object = from,
            .to_object = target,
            .kind = cook_marking_text(cook, cook_find_property(object->properties, "link_kind")),
            .two_way = cook_property_truth(cook_find_property(object->properties, "two_way")) == SOURCE_ON,
        };
        COOK_PUSH(cook, source->links, made);
    }
}

static void index_name(object_index *index, const char *name, uint32_t object)
{
    if (name != NULL && cook_intern(index->cook, &index->names, name, strlen(name)) == index->by_name.count) {
        COOK_PUSH(index->cook, index->by_name, object);
    }
}

static const char *map_of(const source_level *source, const source_object *object)
{
    return source->map.parts.items[source->map.layers.items[object->layer].part].name;
}

// An object goes by NAME, MAP#NAME and MAP#ID.
static object_index index_world(cook_context *cook, const source_level *source)
{
    object_index index = {.cook = cook};
    for (uint32_t i = 0; i < source->objects.count; i++) {
        const source_object *object = &source->objects.items[i];
        const char *map = map_of(source, object);
        index_name(&index, object->name, i);
        index_name(&index, object->name != NULL ? cook_format(cook, "%s#%s", map, object->name) : NULL, i);
        index_name(&index, cook_format(cook, "%s#%u", map, (unsigned)object->id), i);
    }
    return index;
}

void cook_tiled_link_across_maps(tiled_level *level)
{
    cook_context *cook = level->cook;
    source_level *source = level->source;
    object_index index = {0};
    for (uint32_t i = 0; i < source->objects.count; i++) {
        const source_object *object = &source->objects.items[i];
        const source_property *link = cook_find_property(object->properties, "link");
        const char *text = link != NULL && link->type == SOURCE_STRING ? cook_marking_text(cook, link) : NULL;
        if (text == NULL || strcmp(text, "0") == 0) {
            continue;
        }
        index = index.cook != NULL ? index : index_world(cook, source);
        const char *map = map_of(source, object);
        if (find_by_name(&index, cook_format(cook, "%s#%s", map, text)) != CUBBY_NONE) {
            continue; // it is within its map, and has been made
        }
        const bool has_map = strchr(text, '#') != NULL && strstr(text, "://") == NULL;
        const uint32_t target =
            find_by_name(&index, has_map ? cook_path_join(cook, cook_path_folder(cook, map), text) : text);
        if (target == CUBBY_NONE && (has_map || strpbrk(text, "/.") == NULL)) {
            report_dangling(cook, &object->place, link->name, text);
        }
        add_link(cook, source, i, target);
    }
}

void cook_tiled_resolve_references(tiled_level *level, uint32_t part_index, uint32_t first_object)
{
    source_level *source = level->source;
    object_index index = {.cook = level->cook, .is_in_world = source->map.parts.items[part_index].name != NULL};
    for (uint32_t i = first_object; i < source->objects.count; i++) {
        const source_object *object = &source->objects.items[i];
        if (cook_table_get(&index.by_id, object->id) == CUBBY_NONE) {
            cook_table_set(index.cook, &index.by_id, object->id, i);
        }
        index_name(&index, object->name, i);
    }
    source_part *part = &source->map.parts.items[part_index];
    resolve(&index, &part->properties, "", &(cubby_place){.file = level->part_paths.items[part_index]});
    for (uint32_t i = part->first_layer; i < source->map.layers.count; i++) {
        resolve(&index, &source->map.layers.items[i].properties, "", &level->layers.items[i].place);
    }
    for (uint32_t i = first_object; i < source->objects.count; i++) {
        resolve(&index, &source->objects.items[i].properties, "", &source->objects.items[i].place);
        const source_property *link = cook_find_property(source->objects.items[i].properties, "link");
        add_link(index.cook, source, i,
                 link != NULL ? find_link_target(&index, link, &source->objects.items[i].place) : CUBBY_NONE);
    }
    cook_free(index.cook, index.by_id.slots);
}
