// Verifies the sections that every level has.
#include "runtime/core/verify.h"

// The object and layer of a gate or sensor are only handed to the caller, whose look-ups check them.
static const verify_rule core_rules[] = {
    VERIFY_FLOATS(level, blob_level, minimum, 9),
    VERIFY_FIELD(materials, blob_material, name, VERIFY_INDEX, strings),
    VERIFY_FLOATS(materials, blob_material, friction, 3),
    VERIFY_FIELDS(gates, blob_gate, name, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(gates, blob_gate, material, VERIFY_BYTE_INDEX, materials),
    VERIFY_FLOATS(gates, blob_gate, center, 3),
    VERIFY_ITEMS(gates_by_name, VERIFY_INDEX, gates),
    VERIFY_FIELD(sensors, blob_sensor, name, VERIFY_INDEX, strings),
    VERIFY_FIELD(sensors, blob_sensor, material, VERIFY_INDEX, materials),
};

static bool verify_contents_record(const cubby_level *level, const blob_contents *contents, cubby_mask known)
{
    const uint64_t member_count = (uint64_t)contents->gate_count + contents->sensor_count;
    if (((contents->materials | contents->one_way_materials) & ~known) != 0 ||
        contents->first_member + member_count > level_contents_members_count(level)) {
        return false;
    }
    for (uint32_t member = 0; member < member_count; member++) {
        const uint32_t limit = member < contents->gate_count ? level_gates_count(level) : level_sensors_count(level);
        if (level_contents_members(level)[contents->first_member + member] >= limit) {
            return false;
        }
    }
    return true;
}

bool cubbyi_verify_core(const cubby_level *level)
{
    const uint32_t string_bytes = level_strings_count(level);
    const uint32_t material_count = level_materials_count(level);
    const uint32_t cell_count = level->dimensions == 2 ? level_cells2_count(level) : level_cells3_count(level);
    const uint32_t all_cells = level_cells2_count(level) + level_cells3_count(level);
    if ((level->dimensions != 2 && level->dimensions != 3) || cell_count == 0 || cell_count != all_cells ||
        string_bytes == 0 || level_strings(level)[string_bytes - 1] != '\0' || level_contents_count(level) == 0 ||
        material_count == 0 || material_count > BLOB_MOST_MATERIALS || !VERIFY_RULES(level, core_rules)) {
        return false;
    }
    const cubby_mask known = UINT64_MAX >> (BLOB_MOST_MATERIALS - material_count);
    bool holds = (level->solid_materials & ~known) == 0 && level->reach <= BLOB_FRAME_LIMIT &&
                 level->empty_cell_count <= level_cells2_count(level);
    for (size_t axis = 0; axis < 3; axis++) {
        holds &= level_level(level)->minimum[axis] <= level_level(level)->maximum[axis];
    }
    for (uint32_t index = 0; index < material_count; index++) {
        holds &= level_materials(level)[index].cost >= 1;
    }
    for (uint32_t index = 0; holds && index < level_contents_count(level); index++) {
        holds = verify_contents_record(level, &level_contents(level)[index], known);
    }
    return holds;
}
