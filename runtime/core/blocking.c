// Decides whether the contents of a cell or face stop a query, given its mask and gates.
#include "runtime/core/blocking.h"

static uint8_t lowest_material(cubby_mask materials)
{
    uint8_t material = 0;
    while (((materials >> material) & 1U) == 0) {
        material++;
    }
    return material;
}

query_blocker cubbyi_find_blocker(const cubby_level *level, uint32_t contents, const query_filter *filter)
{
    const blob_contents *record = &level_contents(level)[contents];
    if ((record->materials & filter->mask) != 0) {
        return (query_blocker){CUBBY_NONE, lowest_material(record->materials & filter->mask), true, false};
    }
    for (uint32_t member = 0; member < record->gate_count; member++) {
        const uint32_t gate = level_contents_members(level)[record->first_member + member];
        const uint8_t material = level_gates(level)[gate].material;
        if (((filter->mask >> material) & 1U) != 0 && !gate_is_open(level, filter->gates, gate)) {
            return (query_blocker){gate, material, true, false};
        }
    }
    const cubby_mask platforms = record->one_way_materials & filter->one_way_mask;
    if (platforms != 0) {
        return (query_blocker){CUBBY_NONE, lowest_material(platforms), true, true};
    }
    return (query_blocker){.gate = CUBBY_NONE};
}

cubby_mask cubbyi_present_materials(const cubby_level *level, uint32_t contents, const cubby_gates *gates)
{
    const blob_contents *record = &level_contents(level)[contents];
    cubby_mask materials = record->materials;
    for (uint32_t member = 0; member < record->gate_count + record->sensor_count; member++) {
        const uint32_t index = level_contents_members(level)[record->first_member + member];
        if (member >= record->gate_count) {
            materials |= (cubby_mask)1 << level_sensors(level)[index].material;
        } else if (!gate_is_open(level, gates, index)) {
            materials |= (cubby_mask)1 << level_gates(level)[index].material;
        }
    }
    return materials;
}
