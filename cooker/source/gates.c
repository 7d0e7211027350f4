// Joins the faces that name one gate.
#include "cooker/source/gates.h"

#include "cooker/base/report.h"
#include "cooker/source/measure.h"

#include <string.h>

uint32_t cook_use_gate(cook_context *cook, source_level *level, const source_gate *gate)
{
    const uint32_t index = cook_find_gate(level, gate->name);
    if (index == CUBBY_NONE) {
        return cook_add_gate(cook, level, gate);
    }
    source_gate *known = &level->gates.items[index];
    const bool keys_differ = known->needs != NULL && gate->needs != NULL && strcmp(known->needs, gate->needs) != 0;
    const bool materials_differ =
        known->material != CUBBY_NONE && gate->material != CUBBY_NONE && known->material != gate->material;
    if (keys_differ || materials_differ) {
        cook_fail(cook, CODE_BAD_VALUE, &gate->place, "Make them agree, or give the two gates different names.",
                  "gate \"%s\" has another %s elsewhere in the file", gate->name, keys_differ ? "key" : "material");
    }
    known->needs = known->needs != NULL ? known->needs : gate->needs;
    known->material = known->material != CUBBY_NONE ? known->material : gate->material;
    known->object = known->object != CUBBY_NONE ? known->object : gate->object;
    known->open |= gate->open;
    return index;
}

void cook_center_gates(cook_context *cook, source_level *level)
{
    uint32_t *counts = COOK_NEW(cook, uint32_t, level->gates.count);
    for (size_t index = 0; index < level->gates.count; index++) {
        source_gate *gate = &level->gates.items[index];
        gate->material = gate->material != CUBBY_NONE ? gate->material : 0;
    }
    for (uint32_t index = 0; index < level->volume.faces.count; index++) {
        source_face *face = &level->volume.faces.items[index];
        if (face->gate != CUBBY_NONE) {
            source_gate *gate = &level->gates.items[face->gate];
            gate->center = cook_mix3(gate->center, cook_face_center(&level->volume, index), 1.0 / ++counts[face->gate]);
            face->material = gate->material;
        }
    }
    for (size_t index = 0; index < level->carving.polygons.count; index++) {
        source_polygon *polygon = &level->carving.polygons.items[index];
        for (uint32_t i = 0; i < polygon->point_count && polygon->skin.gate != CUBBY_NONE; i++) {
            source_gate *gate = &level->gates.items[polygon->skin.gate];
            const triple point = level->carving.points.items[polygon->first_point + i];
            gate->center = cook_mix3(gate->center, point, 1.0 / ++counts[polygon->skin.gate]);
            polygon->skin.material = gate->material;
        }
    }
    cook_free(cook, counts);
}
