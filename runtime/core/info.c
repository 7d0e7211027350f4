// Describes an open level: its facts, sections, materials and statuses.
#include "runtime/core/container.h"

#include <string.h>

const char *cubby_status_text(cubby_status status)
{
    switch (status) {
    case CUBBY_OK:
        return "no error";
    case CUBBY_ERROR_FILE:
        return "the file could not be opened or mapped; check its path and permissions";
    case CUBBY_ERROR_NOT_A_BLOB:
        return "this is not a Cubby blob; cook the source first, and copy blobs as binary files";
    case CUBBY_ERROR_VERSION:
        return "the blob needs a later release of Cubby; update the runtime, or cook it with this release";
    case CUBBY_ERROR_TRUNCATED:
        return "the blob is cut short; copy or cook it again";
    case CUBBY_ERROR_HASH:
        return "the blob is damaged, since a hash does not match; copy or cook it again";
    case CUBBY_ERROR_STRUCTURE:
        return "the blob is damaged, since its records contradict each other; cook it again";
    case CUBBY_ERROR_ALIGNMENT:
        return "the memory is not aligned to 8 bytes; take it from malloc, or align it";
    case CUBBY_ERROR_BUFFER_FULL:
        return "a buffer is too small; the matching _size function says how much is needed";
    case CUBBY_ERROR_ARGUMENT:
        return "an argument is not finite, is out of range, or is for a level of the other dimension";
    case CUBBY_ERROR_PACKED:
        return "the data is compressed; call cubby_unpack() first";
    case CUBBY_ERROR_OMITTED:
        return "the blob was cooked without this data; take it out of the setting \"omit\"";
    }
    return "unknown status";
}

cubby_level_info cubby_get_level_info(const cubby_level *level)
{
    cubby_level_info info = {
        .content_hash = level->content_hash,
        .blob_size = level->blob_size,
        .format_version = level->blob != NULL ? container_header(level)->format_version : 0,
        .kernel = (cubby_kernel)level->kernel,
    };
    if (level->dimensions == 0) {
        return info;
    }
    const blob_level *facts = level_level(level);
    info.dimensions = level->dimensions;
    info.minimum = (cubby_vec3){facts->minimum[0], facts->minimum[1], facts->minimum[2]};
    info.maximum = (cubby_vec3){facts->maximum[0], facts->maximum[1], facts->maximum[2]};
    info.up = (cubby_vec3){facts->up[0], facts->up[1], facts->up[2]};
    info.cell_count = level->dimensions == 2 ? level_cells2_count(level) : level_cells3_count(level);
    info.material_count = level_materials_count(level);
    info.gate_count = level_gates_count(level);
    info.sensor_count = level_sensors_count(level);
    info.closed_border = (facts->flags & BLOB_LEVEL_CLOSED_BORDER) != 0;
    info.path_tables_declined = (facts->flags & BLOB_LEVEL_WITHOUT_PATH_TABLES) != 0;
    info.omitted = facts->flags >> BLOB_LEVEL_OMISSIONS_SHIFT;
    info.solid_materials = facts->solid_materials;
    return info;
}

// The names end to end, each after a byte that holds its kind, which is far smaller than a table of pointers.
#define INFO_NAME_FIELD(name, kind, record, tier)                                                                      \
    uint8_t kind_of_##name;                                                                                            \
    char name_of_##name[sizeof #name];
#define INFO_NAME_VALUE(name, kind, record, tier) kind, #name,
static const struct {
    BLOB_SECTIONS(INFO_NAME_FIELD)
} section_names = {BLOB_SECTIONS(INFO_NAME_VALUE)};

static const char *section_name(uint32_t kind)
{
    const char *entry = (const char *)&section_names;
    for (const char *end = entry + sizeof section_names; entry < end; entry += strlen(entry + 1) + 2) {
        if ((uint8_t)*entry == kind) {
            return entry + 1;
        }
    }
    return "unknown";
}

bool cubby_get_section(const cubby_level *level, uint32_t index, cubby_section_info *section)
{
    if (level->blob == NULL || index >= container_header(level)->section_count) {
        return false;
    }
    const blob_section entry = cubbyi_section_entry(level, index);
    *section = (cubby_section_info){
        .name = section_name(entry.kind),
        .kind = entry.kind,
        .compressed = entry.codec == BLOB_CODEC_ZSTD,
        .stored_size = entry.stored_size,
        .size = entry.size,
    };
    return true;
}

bool cubby_get_material(const cubby_level *level, uint32_t index, cubby_material *material)
{
    if (index >= level_materials_count(level)) {
        return false;
    }
    const blob_material *record = &level_materials(level)[index];
    *material = (cubby_material){
        .name = level_string(level, record->name),
        .solid = ((level->solid_materials >> index) & 1U) != 0,
        .friction = record->friction,
        .restitution = record->restitution,
        .cost = record->cost,
    };
    return true;
}

uint32_t cubby_find_material(const cubby_level *level, const char *name)
{
    for (uint32_t index = 0; name != NULL && index < level_materials_count(level); index++) {
        if (strcmp(level_string(level, level_materials(level)[index].name), name) == 0) {
            return index;
        }
    }
    return CUBBY_NONE;
}

cubby_mask cubby_material_mask(const cubby_level *level, const char *name)
{
    const uint32_t index = cubby_find_material(level, name);
    return index == CUBBY_NONE ? 0 : (cubby_mask)1 << index;
}

bool cubby_get_sensor(const cubby_level *level, uint32_t index, cubby_sensor *sensor)
{
    if (index >= level_sensors_count(level)) {
        return false;
    }
    const blob_sensor *record = &level_sensors(level)[index];
    *sensor = (cubby_sensor){
        .name = level_string(level, record->name),
        .object = record->object,
        .layer = record->layer,
        .material = record->material,
    };
    return true;
}
