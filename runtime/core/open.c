// Opens a blob in place: checks its header and table, and points the level at each section.
#include "runtime/core/container.h"
#include "runtime/core/verify.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(((cubby_level *)0)->counts) / sizeof(uint32_t) == BLOB_KIND_LIMIT, "a slot for every kind");
_Static_assert(sizeof(blob_header) == 64 && sizeof(blob_section) == 48, "the container has no hidden padding");

// A record's size, doubled, plus its tier.
#define OPEN_DESCRIBE_KIND(name, kind, record, tier) [kind] = sizeof(record) * 2 + (tier),
static const uint16_t kind_descriptions[BLOB_KIND_LIMIT] = {BLOB_SECTIONS(OPEN_DESCRIBE_KIND)};
#undef OPEN_DESCRIBE_KIND

uint32_t cubbyi_record_size(uint32_t kind)
{
    return kind < BLOB_KIND_LIMIT ? kind_descriptions[kind] / 2U : 0;
}

blob_tier cubbyi_section_tier(uint32_t kind)
{
    return (blob_tier)(kind_descriptions[kind] % 2);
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
    const blob_header *header = blob;
    if (header->format_version != BLOB_FORMAT_VERSION) {
        return CUBBY_ERROR_VERSION;
    }
    if (header->section_count > BLOB_MOST_SECTIONS) {
        return CUBBY_ERROR_STRUCTURE;
    }
    const size_t table_end = sizeof *header + header->section_count * sizeof(blob_section);
    if (size < table_end) {
        return CUBBY_ERROR_TRUNCATED;
    }
    const size_t hashed_from = offsetof(blob_header, format_version);
    if (!trusted && cubbyi_hash((const char *)blob + hashed_from, table_end - hashed_from) != header->table_hash) {
        return CUBBY_ERROR_HASH;
    }
    return size < header->size ? CUBBY_ERROR_TRUNCATED : CUBBY_OK;
}

static cubby_status check_section(const cubby_level *level, const blob_section *section)
{
    if (section->offset % BLOB_ALIGNMENT != 0 || section->offset > level->blob_size ||
        section->stored_size > level->blob_size - section->offset) {
        return CUBBY_ERROR_STRUCTURE;
    }
    if ((level->state & LEVEL_TRUSTED) == 0 &&
        cubbyi_hash(container_stored_bytes(level, section), (size_t)section->stored_size) != section->stored_hash) {
        return CUBBY_ERROR_HASH;
    }
    if (!container_is_known(section)) {
        return (section->flags & BLOB_SECTION_REQUIRED) != 0 ? CUBBY_ERROR_VERSION : CUBBY_OK;
    }
    if (section->codec > BLOB_CODEC_ZSTD) {
        return CUBBY_ERROR_VERSION;
    }
    const uint32_t record_size = cubbyi_record_size(section->kind);
    const bool is_whole = section->size % record_size == 0 && section->size / record_size < BLOB_NONE;
    const bool fits = section->codec != BLOB_CODEC_NONE || section->size == section->stored_size;
    return is_whole && fits ? CUBBY_OK : CUBBY_ERROR_STRUCTURE;
}

static cubby_status read_table(cubby_level *level)
{
    const blob_section *table = container_table(level);
    for (uint32_t index = 0; index < container_header(level)->section_count; index++) {
        const blob_section *section = &table[index];
        const bool is_in_order = index == 0 || (section->kind > section[-1].kind &&
                                                section->offset >= section[-1].offset + section[-1].stored_size);
        const cubby_status status = is_in_order ? check_section(level, section) : CUBBY_ERROR_STRUCTURE;
        if (status != CUBBY_OK) {
            return status;
        }
        if (container_is_known(section) && section->codec != BLOB_CODEC_NONE) {
            // Cold sections index hot ones, so they wait whenever the hot ones do.
            level->state |= LEVEL_COLD_PACKED | (cubbyi_section_tier(section->kind) == BLOB_HOT ? LEVEL_HOT_PACKED : 0);
            level->unpack_size += container_align(section->size);
        }
    }
    level->unpack_size += (level->state & LEVEL_COLD_PACKED) != 0 ? CONTAINER_DECODER_BYTES + BLOB_ALIGNMENT : 0;
    return level->unpack_size <= (uint64_t)PTRDIFF_MAX ? CUBBY_OK : CUBBY_ERROR_STRUCTURE;
}

void cubbyi_attach_section(cubby_level *level, const blob_section *section, const void *bytes)
{
    level->arrays[section->kind] = bytes;
    level->counts[section->kind] = (uint32_t)(section->size / cubbyi_record_size(section->kind));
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
    if (level_level_count(level) == 1) {
        cubbyi_cache_level_facts(level);
        if ((level->state & LEVEL_TRUSTED) != 0 || cubbyi_verify_level(level)) {
            return CUBBY_OK;
        }
    }
    memset(level->counts, 0, sizeof level->counts);
    level->dimensions = 0;
    level->empty_cell_count = 0;
    return CUBBY_ERROR_STRUCTURE;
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
        const blob_section *section = &container_table(level)[index];
        if (container_is_known(section) && !(is_cold_packed && cubbyi_section_tier(section->kind) == BLOB_COLD)) {
            cubbyi_attach_section(level, section, container_stored_bytes(level, section));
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
