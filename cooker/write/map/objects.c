// Writes the objects, and their orders by name, class and id.
#include "cooker/write/map/writer.h"

#include <string.h>

#include "cubby/object.h"

_Static_assert((int)SOURCE_OBJECT_TEXT == (int)CUBBY_OBJECT_TEXT, "shapes are stored as they are");
_Static_assert((int)SOURCE_ROLE_GUESSED == (int)CUBBY_ROLE_GUESSED, "roles are stored as they are");

static void narrow_vec3(const map_writer *writer, triple vector, const cubby_place *place, float values[3])
{
    values[0] = cook_narrow(writer, vector.x, place);
    values[1] = cook_narrow(writer, vector.y, place);
    values[2] = cook_narrow(writer, vector.z, place);
}

static blob_object make_object(map_writer *writer, const source_object *object)
{
    const cubby_place *place = &object->place;
    blob_object record = {
        .id = object->id,
        .layer = object->layer < writer->source->map.layers.count ? object->layer : BLOB_NONE,
        .cub = object->cub < writer->source->volume.cubs.count ? object->cub : BLOB_NONE,
        .tile = object->tile,
        .size = {cook_narrow(writer, object->size.x, place), cook_narrow(writer, object->size.y, place)},
        .rotation = cook_narrow(writer, object->rotation, place),
        .opacity = cook_narrow(writer, object->opacity, place),
        .shape = (uint8_t)object->shape,
        .roles = (uint8_t)object->roles,
        .visible = object->visible,
    };
    narrow_vec3(writer, object->position, place, record.position);
    narrow_vec3(writer, object->center, place, record.center);
    record.name = cook_add_string(writer->cook, writer->sections, object->name);
    record.class_name = cook_add_string(writer->cook, writer->sections, object->class_name);
    record.key = cook_add_string(writer->cook, writer->sections, object->key);
    record.text = cook_add_string(writer->cook, writer->sections, object->text);
    record.points = cook_add_points(writer, object->outline.items, object->outline.count, (cook_vec2){0, 0}, place);
    record.properties = cook_add_properties(writer, &object->properties);
    return record;
}

static int compare_texts(const char *one, const char *other)
{
    return one == other ? 0 : strcmp(one != NULL ? one : "", other != NULL ? other : "");
}

static const source_object *object_at(const void *index, const void *objects)
{
    return (const source_object *)objects + *(const uint32_t *)index;
}

static int compare_names(const void *left, const void *right, const void *objects)
{
    return compare_texts(object_at(left, objects)->name, object_at(right, objects)->name);
}

static int compare_classes(const void *left, const void *right, const void *objects)
{
    return compare_texts(object_at(left, objects)->class_name, object_at(right, objects)->class_name);
}

static int compare_ids(const void *left, const void *right, const void *objects)
{
    const uint32_t one = object_at(left, objects)->id;
    const uint32_t other = object_at(right, objects)->id;
    return (one > other) - (one < other);
}

static void write_order(const map_writer *writer, blob_kind kind, cook_comparison *compare)
{
    const size_t count = writer->source->objects.count;
    uint32_t *order = COOK_NEW(writer->cook, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
    }
    cook_sort(writer->cook, order, count, sizeof(*order), compare, writer->source->objects.items);
    cook_set_section(writer->cook, writer->sections, kind, order, count);
}

void cook_write_objects(map_writer *writer)
{
    const size_t count = writer->source->objects.count;
    blob_object *records = COOK_NEW(writer->cook, blob_object, count);
    for (size_t i = 0; i < count; i++) {
        records[i] = make_object(writer, &writer->source->objects.items[i]);
    }
    cook_set_objects(writer->cook, writer->sections, records, count);
    write_order(writer, BLOB_KIND_objects_by_name, compare_names);
    write_order(writer, BLOB_KIND_objects_by_class, compare_classes);
    write_order(writer, BLOB_KIND_objects_by_id, compare_ids);
}
