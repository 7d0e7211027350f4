// Writes what every level has: its facts, materials, gates and sensors.
#include "cooker/write/stage.h"

#include <string.h>

static void write_materials(cook_context *cook, const source_level *source, cook_sections *sections)
{
    blob_material *materials = COOK_NEW(cook, blob_material, source->materials.count);
    for (size_t index = 0; index < source->materials.count; index++) {
        const source_material *material = &source->materials.items[index];
        materials[index] = (blob_material){
            .name = cook_add_string(cook, sections, material->name),
            .friction = (float)material->friction,
            .restitution = (float)material->restitution,
            .cost = (float)material->cost,
        };
        sections->facts.solid_materials |= (uint64_t)material->solid << index;
    }
    cook_set_materials(cook, sections, materials, source->materials.count);
}

static int compare_gate_names(const void *left, const void *right, const void *user)
{
    const source_gate *gates = user;
    return strcmp(gates[*(const uint32_t *)left].name, gates[*(const uint32_t *)right].name);
}

static void write_gates(cook_context *cook, const source_level *source, cook_sections *sections)
{
    const size_t count = source->gates.count;
    blob_gate *gates = COOK_NEW(cook, blob_gate, count);
    uint32_t *by_name = COOK_NEW(cook, uint32_t, count);
    for (uint32_t index = 0; index < count; index++) {
        const source_gate *gate = &source->gates.items[index];
        gates[index] = (blob_gate){
            .object = gate->object,
            .material = (uint8_t)gate->material,
            .open = gate->open,
            .center = {(float)gate->center.x, (float)gate->center.y, (float)gate->center.z},
        };
        // Not in the initializer, where the compiler would choose the order and so the offsets.
        gates[index].name = cook_add_string(cook, sections, gate->name);
        gates[index].needs = cook_add_string(cook, sections, gate->needs);
        by_name[index] = index;
    }
    cook_sort(cook, by_name, count, sizeof *by_name, compare_gate_names, source->gates.items);
    cook_set_gates(cook, sections, gates, count);
    cook_set_gates_by_name(cook, sections, by_name, count);
}

static void write_sensors(cook_context *cook, const source_level *source, cook_sections *sections)
{
    blob_sensor *sensors = COOK_NEW(cook, blob_sensor, source->sensors.count);
    for (size_t index = 0; index < source->sensors.count; index++) {
        const source_sensor *sensor = &source->sensors.items[index];
        sensors[index] = (blob_sensor){
            .name = cook_add_string(cook, sections, sensor->name),
            .object = sensor->object,
            .layer = sensor->layer,
            .material = sensor->material,
        };
    }
    cook_set_sensors(cook, sections, sensors, source->sensors.count);
}

void cook_write_core(cook_context *cook, const cook_stage *stage)
{
    const source_level *source = stage->source;
    const bool is_flat = source->dimensions == 2;
    const triple up = is_flat ? (triple){0, -1, 0} : triple_unit_quick(source->volume.up);
    blob_level *facts = &stage->sections->facts;
    facts->dimensions = source->dimensions;
    facts->flags |= is_flat && source->plane.closed_border ? BLOB_LEVEL_CLOSED_BORDER : 0;
    facts->flags |= is_flat && cook_options(cook)->no_path_tables ? BLOB_LEVEL_WITHOUT_PATH_TABLES : 0;
    facts->up[0] = (float)up.x;
    facts->up[1] = (float)up.y;
    facts->up[2] = (float)up.z;
    write_materials(cook, source, stage->sections);
    write_gates(cook, source, stage->sections);
    write_sensors(cook, source, stage->sections);
}
