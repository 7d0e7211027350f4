// The stage that stores all of a level that is not geometry, and the lists that its records share.
#include "cooker/write/map/writer.h"

#include <float.h>
#include <string.h>

#include "cubby/object.h"

_Static_assert((int)SOURCE_LIST == (int)CUBBY_PROPERTY_LIST, "property types are stored as they are");

blob_range cook_add_to_pool(cook_context *cook, map_pool *pool, const void *records, size_t count)
{
    if (count == 0) {
        return (blob_range){0, 0};
    }
    const uint32_t run = cook_intern(cook, &pool->runs, records, count * pool->record_size);
    return (blob_range){(uint32_t)(pool->runs.offsets.items[run] / pool->record_size), (uint32_t)count};
}

static void set_pool(const map_writer *writer, blob_kind kind, const map_pool *pool)
{
    cook_set_section(writer->cook, writer->sections, kind, pool->runs.bytes.items,
                     pool->runs.bytes.count / pool->record_size);
}

float cook_narrow(const map_writer *writer, double value, const cubby_place *place)
{
    if (!(fabs(value) <= (double)FLT_MAX)) {
        const cubby_place file = {.file = writer->source->path};
        cook_fail(writer->cook, CODE_LIMIT_EXCEEDED, place != NULL ? place : &file,
                  "give it a position and a size within the level", "the number %g is too large to store", value);
    }
    return (float)value + 0.0F; // The sum turns -0 into 0, so that equal content has equal bytes.
}

blob_range cook_add_points(map_writer *writer, const cook_vec2 *points, size_t count, cook_vec2 origin,
                           const cubby_place *place)
{
    blob_point2 *records = COOK_NEW(writer->cook, blob_point2, count);
    for (size_t i = 0; i < count; i++) {
        records[i].x = cook_narrow(writer, points[i].x - origin.x, place);
        records[i].y = cook_narrow(writer, points[i].y - origin.y, place);
    }
    const blob_range range = cook_add_to_pool(writer->cook, &writer->points, records, count);
    cook_free(writer->cook, records);
    return range;
}

static int compare_property_names(const void *left, const void *right, const void *user)
{
    (void)user;
    const char *one = ((const source_property *)left)->name;
    const char *other = ((const source_property *)right)->name;
    return strcmp(one != NULL ? one : "", other != NULL ? other : "");
}

static blob_range add_property_list(map_writer *writer, const source_properties *properties, bool by_name);

static blob_property make_property(map_writer *writer, const source_property *property)
{
    const bool is_text = property->type == SOURCE_STRING || property->type == SOURCE_FILE;
    const bool is_nested = property->type == SOURCE_CLASS || property->type == SOURCE_LIST;
    // One statement each, since the order in which strings are added decides their offsets.
    blob_property record = {.number = is_text || is_nested ? 0 : property->number, .type = property->type};
    record.name = cook_add_string(writer->cook, writer->sections, property->name);
    record.custom_type = cook_add_string(writer->cook, writer->sections, property->custom_type);
    record.text = cook_add_string(writer->cook, writer->sections, is_text ? property->text : NULL);
    record.members = add_property_list(writer, &property->members, property->type != SOURCE_LIST);
    return record;
}

static blob_range add_property_list(map_writer *writer, const source_properties *properties, bool by_name)
{
    const size_t count = properties->count;
    if (count == 0) {
        return (blob_range){0, 0};
    }
    source_property *sorted = COOK_NEW(writer->cook, source_property, count);
    memcpy(sorted, properties->items, count * sizeof(*sorted));
    if (by_name) {
        cook_sort(writer->cook, sorted, count, sizeof(*sorted), compare_property_names, NULL);
    }
    blob_property *records = COOK_NEW(writer->cook, blob_property, count);
    for (size_t i = 0; i < count; i++) {
        records[i] = make_property(writer, &sorted[i]);
    }
    const blob_range range = cook_add_to_pool(writer->cook, &writer->properties, records, count);
    cook_free(writer->cook, records);
    cook_free(writer->cook, sorted);
    return range;
}

blob_range cook_add_properties(map_writer *writer, const source_properties *properties)
{
    return add_property_list(writer, properties, true);
}

typedef COOK_ARRAY(blob_range) range_array;

// Owners come in rising order. Those after the last that has properties take no room.
static void add_owner(map_writer *writer, range_array *ranges, size_t owner, const source_properties *properties)
{
    if (properties->count == 0) {
        return;
    }
    while (ranges->count < owner) {
        COOK_PUSH(writer->cook, *ranges, (blob_range){0, 0});
    }
    const blob_range range = cook_add_properties(writer, properties);
    COOK_PUSH(writer->cook, *ranges, range);
}

static void write_owned_properties(map_writer *writer)
{
    const source_level *source = writer->source;
    range_array materials = {0};
    for (size_t i = 0; i < source->materials.count; i++) {
        add_owner(writer, &materials, i, &source->materials.items[i].properties);
    }
    cook_set_material_properties(writer->cook, writer->sections, materials.items, materials.count);

    range_array cubs = {0};
    for (size_t i = 0; i < source->volume.cubs.count; i++) {
        add_owner(writer, &cubs, i, &source->volume.cubs.items[i].properties);
    }
    cook_set_cub_properties(writer->cook, writer->sections, cubs.items, cubs.count);
}

void cook_write_map(cook_context *cook, const cook_stage *stage)
{
    map_writer writer = {
        .cook = cook,
        .source = stage->source,
        .sections = stage->sections,
        .summary = COOK_NEW(cook, blob_map_summary, 1),
        .properties = {.record_size = sizeof(blob_property)},
        .points = {.record_size = sizeof(blob_point2)},
        .tile_bytes = {.record_size = 1},
    };
    writer.summary->properties = cook_add_properties(&writer, &stage->source->properties);
    write_owned_properties(&writer);
    cook_write_objects(&writer);
    cook_write_tilesets(&writer);
    cook_write_layers(&writer);
    if (writer.chunks.count > 0) {
        COOK_PUSH(cook, writer.tile_bytes.runs.bytes, 0); // codes are read two bytes at a time
    }
    set_pool(&writer, BLOB_KIND_tile_bytes, &writer.tile_bytes);
    cook_write_origins(&writer);
    set_pool(&writer, BLOB_KIND_properties, &writer.properties);
    set_pool(&writer, BLOB_KIND_map_points, &writer.points);
    cook_set_map_summary(cook, stage->sections, writer.summary, 1);
}
