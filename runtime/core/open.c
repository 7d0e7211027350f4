// Opens a blob in place: checks its header and table, and points the level at each section.
#include "runtime/core/container.h"
#include "runtime/core/verify.h"

#include <math.h>
#include <string.h>

static_assert(sizeof(((cubby_level *)0)->counts) / sizeof(uint32_t) == BLOB_KIND_LIMIT, "a slot for every kind");
static_assert(sizeof(blob_header) == 64 && sizeof(blob_section) == 16 && sizeof(blob_section1) == 48,
              "the container has no hidden padding");

// A record's size, times four, plus its tier.
static uint16_t describe_kind(uint32_t kind)
{
#define OPEN_DESCRIBE_KIND(name, kind, record, tier)                                                                   \
    case kind:                                                                                                         \
        return sizeof(record) * 4 + (tier);
    switch (kind) {
        BLOB_SECTIONS(OPEN_DESCRIBE_KIND) // NOLINT(bugprone-branch-clone): many records are of one size
    default:
        return 0;
    }
#undef OPEN_DESCRIBE_KIND
}

#define OPEN_FITS_TIER(name, kind, record, tier) &&((tier) != BLOB_PACKED || sizeof(record) % 4 == 0)
static_assert(true BLOB_SECTIONS(OPEN_FITS_TIER), "a packed record is made of 32-bit words");
#undef OPEN_FITS_TIER

uint32_t cubbyi_record_size(uint32_t kind)
{
    return describe_kind(kind) / 4U;
}

blob_tier cubbyi_section_tier(uint32_t kind)
{
    return (blob_tier)(describe_kind(kind) % 4);
}

static const blob_section1 *format1_table(const blob_header *header)
{
    return (const blob_section1 *)(const void *)(header + 1);
}

blob_section cubbyi_section_entry(const cubby_level *level, uint32_t index)
{
    const blob_header *header = container_header(level);
    if (header->format_version != 1) {
        return ((const blob_section *)(const void *)(header + 1))[index];
    }
    const blob_section1 *old = &format1_table(header)[index];
    return (blob_section){
        (uint16_t)old->kind,        old->codec,         old->flags, (uint32_t)(old->offset / BLOB_OFFSET_UNIT),
        (uint32_t)old->stored_size, (uint32_t)old->size};
}

static cubby_status check_header(const void *blob, size_t size, bool trusted)
{
    if (blob == NULL || size == 0 || memcmp(blob, BLOB_MAGIC, size < BLOB_MAGIC_SIZE ? size : BLOB_MAGIC_SIZE) != 0) {
        return CUBBY_ERROR_NOT_A_BLOB;
    }
    if ((uintptr_t)blob % sizeof(uint64_t) != 0) {
        return CUBBY_ERROR_ALIGNMENT;
    }
    if (size < sizeof(blob_header)) {
        return CUBBY_ERROR_TRUNCATED;
    }
    const blob_header *header = (const blob_header *)blob;
    if (header->format_version - 1 >= BLOB_FORMAT_VERSION) {
        return CUBBY_ERROR_VERSION;
    }
    const bool is_old = header->format_version == 1;
    const size_t table_end =
        sizeof *header + header->section_count * (is_old ? sizeof(blob_section1) : sizeof(blob_section));
    if (header->section_count > BLOB_MOST_SECTIONS || header->size < table_end) {
        return CUBBY_ERROR_STRUCTURE;
    }
    if (size < header->size) {
        return CUBBY_ERROR_TRUNCATED;
    }
    const size_t from = offsetof(blob_header, format_version);
    const size_t end = is_old ? table_end : (size_t)header->size;
    return trusted || cubbyi_hash((const char *)blob + from, end - from) == header->hash ? CUBBY_OK : CUBBY_ERROR_HASH;
}

static cubby_status check_section(const cubby_level *level, uint32_t index, const blob_section *section)
{
    const blob_header *header = container_header(level);
    const bool is_trusted = (level->state & LEVEL_TRUSTED) != 0;
    const uint8_t *stored = container_stored_bytes(level, section);
    if (header->format_version == 1 && !is_trusted &&
        cubbyi_hash(stored, section->stored_size) != format1_table(header)[index].stored_hash) {
        return CUBBY_ERROR_HASH;
    }
    const uint32_t record_size = cubbyi_record_size(section->kind);
    if (record_size == 0) {
        return (section->flags & BLOB_SECTION_REQUIRED) != 0 ? CUBBY_ERROR_VERSION : CUBBY_OK;
    }
    if (section->codec > BLOB_CODEC_PACKED || section->flags >= BLOB_SECTION_FLAG_LIMIT) {
        return CUBBY_ERROR_VERSION;
    }
    bool holds = section->size % record_size == 0 && section->size != BLOB_NONE;
    if (section->codec == BLOB_CODEC_NONE) {
        holds &= section->size == section->stored_size;
    } else if (section->codec == BLOB_CODEC_PACKED && !is_trusted) {
        holds &= cubbyi_section_tier(section->kind) == BLOB_PACKED &&
                 cubbyi_verify_packing((const blob_packing *)(const void *)stored, section->stored_size, record_size,
                                       section->size / record_size);
    }
    return holds ? CUBBY_OK : CUBBY_ERROR_STRUCTURE;
}

static cubby_status read_table(cubby_level *level)
{
    uint32_t least_kind = 0;
    uint64_t end = 0;
    for (uint32_t index = 0; index < container_header(level)->section_count; index++) {
        const blob_section section = cubbyi_section_entry(level, index);
        const uint64_t start = (uint64_t)section.offset * BLOB_OFFSET_UNIT;
        const bool is_in_place =
            section.kind >= least_kind && start >= end && start + section.stored_size <= level->blob_size;
        const cubby_status status = is_in_place ? check_section(level, index, &section) : CUBBY_ERROR_STRUCTURE;
        if (status != CUBBY_OK) {
            return status;
        }
        least_kind = section.kind + 1U;
        end = start + section.stored_size;
        if (cubbyi_record_size(section.kind) != 0 && section.codec == BLOB_CODEC_ZSTD) {
            // Cold sections index the others, so they wait whenever those do.
            level->state |= LEVEL_COLD_PACKED | (cubbyi_section_tier(section.kind) != BLOB_COLD ? LEVEL_HOT_PACKED : 0);
            level->unpack_size += container_align(section.size);
        }
    }
    level->unpack_size += (level->state & LEVEL_COLD_PACKED) != 0 ? CONTAINER_DECODER_BYTES + BLOB_ALIGNMENT : 0;
    return level->unpack_size <= (uint64_t)PTRDIFF_MAX ? CUBBY_OK : CUBBY_ERROR_STRUCTURE;
}

void cubbyi_attach_section(cubby_level *level, const blob_section *section, const void *bytes)
{
    level->arrays[section->kind] = (const uint8_t *)bytes + (section->codec == BLOB_CODEC_PACKED);
    level->counts[section->kind] = section->size / cubbyi_record_size(section->kind);
}

void cubbyi_cache_level_facts(cubby_level *level)
{
    const blob_level *facts = level_level(level);
    level->dimensions = facts->dimensions;
    level->solid_materials = facts->solid_materials;
    level->empty_cell_count = facts->empty_cell_count;
    level->reach = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        level->reach = fabsf(facts->minimum[axis]) > level->reach ? fabsf(facts->minimum[axis]) : level->reach;
        level->reach = fabsf(facts->maximum[axis]) > level->reach ? fabsf(facts->maximum[axis]) : level->reach;
    }
}

cubby_status cubbyi_activate(cubby_level *level)
{
    const bool has_facts = level_level_count(level) == 1;
    const bool is_left_out = CUBBY_DIMENSIONS != 0 && has_facts && level_level(level)->dimensions != CUBBY_DIMENSIONS;
    if (has_facts && !is_left_out) {
        cubbyi_cache_level_facts(level);
        if ((level->state & LEVEL_TRUSTED) != 0 || cubbyi_verify_level(level)) {
            return CUBBY_OK;
        }
    }
    memset(level->counts, 0, sizeof level->counts);
    level->dimensions = 0;
    level->empty_cell_count = 0;
    return is_left_out ? CUBBY_ERROR_VERSION : CUBBY_ERROR_STRUCTURE;
}

static cubby_status open_container(cubby_level *level, const void *blob, size_t size)
{
    cubby_status status = check_header(blob, size, (level->state & LEVEL_TRUSTED) != 0);
    if (status != CUBBY_OK) {
        return status;
    }
    level->blob = blob;
    level->blob_size = container_header(level)->size;
    level->content_hash = container_header(level)->content_hash;
    status = read_table(level);
    if (status != CUBBY_OK || (level->state & LEVEL_HOT_PACKED) != 0) {
        return status;
    }
    const bool is_cold_packed = (level->state & LEVEL_COLD_PACKED) != 0;
    for (uint32_t index = 0; index < container_header(level)->section_count; index++) {
        const blob_section section = cubbyi_section_entry(level, index);
        if (cubbyi_record_size(section.kind) != 0 &&
            !(is_cold_packed && cubbyi_section_tier(section.kind) == BLOB_COLD)) {
            cubbyi_attach_section(level, &section, container_stored_bytes(level, &section));
        }
    }
    return cubbyi_activate(level);
}

cubby_status cubby_open_memory(cubby_level *level, const void *blob, size_t size, const cubby_open_options *options)
{
    memset(level, 0, sizeof *level);
    level->kernel = cubbyi_choose_kernel(options != NULL ? options->kernel : CUBBY_KERNEL_BEST);
    level->state = options != NULL && options->trusted ? LEVEL_TRUSTED : 0;
    const cubby_status status =
        level->kernel == CUBBY_KERNEL_BEST ? CUBBY_ERROR_ARGUMENT : open_container(level, blob, size);
    if (status != CUBBY_OK) {
        memset(level, 0, sizeof *level);
    }
    return status;
}

size_t cubby_unpack_size(const cubby_level *level)
{
    return (size_t)level->unpack_size;
}
