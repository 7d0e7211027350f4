// Stores the sections as the options ask, and lays them out behind the header and table.
#include "cooker/base/report.h"
#include "cooker/write/codecs.h"
#include "cooker/write/sections.h"

enum {
    VECTOR_BYTES = 32,
};

static void check_size(cook_context *cook, uint64_t size, uint64_t limit)
{
    if (size >= limit) {
        cook_fail(cook, CODE_LIMIT_EXCEEDED, NULL, "Split the level.",
                  "a blob holds at most 4 GB in a section, and 32 GB in all");
    }
}

static stored_section store_section(cook_context *cook, const void *records, uint32_t kind, uint32_t size)
{
    stored_section section = {{.kind = (uint16_t)kind, .stored_size = size, .size = size}, records};
    section.entry.flags = kind == BLOB_KIND_level ? BLOB_SECTION_REQUIRED : 0;
    const cubby_compression compression = cook_options(cook)->compression;
    const blob_tier tier = compression == CUBBY_COMPRESS_AUTO ? cubbyi_section_tier(kind) : BLOB_HOT;
    if (compression == CUBBY_COMPRESS_ALL || tier == BLOB_COLD) {
        cook_compress_section(cook, &section, cubbyi_record_size(kind), compression == CUBBY_COMPRESS_ALL);
    } else if (tier == BLOB_PACKED) {
        cook_pack_section(cook, &section, cubbyi_record_size(kind));
    }
    return section;
}

// Only arrays of whole vectors gain from starting on a cache line.
static uint64_t alignment_of(const blob_section *entry)
{
    const bool has_vectors = entry->codec == BLOB_CODEC_NONE && cubbyi_record_size(entry->kind) % VECTOR_BYTES == 0;
    return has_vectors && entry->size > BLOB_ALIGNMENT ? BLOB_ALIGNMENT : BLOB_OFFSET_UNIT;
}

static void assemble(cook_context *cook, stored_section *sections, uint32_t count, uint64_t content_hash,
                     uint32_t dimensions)
{
    uint64_t size = sizeof(blob_header) + count * sizeof(blob_section);
    for (uint32_t index = 0; index < count; index++) {
        blob_section *entry = &sections[index].entry;
        const uint64_t start = (size + alignment_of(entry) - 1) / alignment_of(entry) * alignment_of(entry);
        entry->offset = (uint32_t)(start / BLOB_OFFSET_UNIT);
        size = start + entry->stored_size;
    }
    check_size(cook, size / BLOB_OFFSET_UNIT, UINT32_MAX);
    uint8_t *blob = COOK_NEW(cook, uint8_t, (size_t)size);
    for (uint32_t index = 0; index < count; index++) {
        const blob_section *entry = &sections[index].entry;
        memcpy(blob + sizeof(blob_header) + index * sizeof *entry, entry, sizeof *entry);
        memcpy(blob + (size_t)entry->offset * BLOB_OFFSET_UNIT, sections[index].bytes, entry->stored_size);
    }
    blob_header *header = (blob_header *)(void *)blob;
    memcpy(header->magic, BLOB_MAGIC, BLOB_MAGIC_SIZE);
    header->format_version = BLOB_FORMAT_VERSION;
    header->section_count = count;
    header->size = size;
    header->content_hash = content_hash;
    header->dimensions = dimensions;
    const size_t hashed_from = offsetof(blob_header, format_version);
    header->hash = cubbyi_hash(blob + hashed_from, (size_t)size - hashed_from);
    cook_set_blob(cook, blob, (size_t)size);
}

void cook_write_blob(cook_context *cook, const cook_sections *sections)
{
    const cubby_level *level = &sections->level;
    stored_section *stored = COOK_NEW(cook, stored_section, BLOB_KIND_LIMIT);
    uint64_t facts[BLOB_KIND_LIMIT][3];
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < BLOB_KIND_LIMIT; kind++) {
        const uint64_t size = (uint64_t)level->counts[kind] * cubbyi_record_size(kind);
        if (size > 0) {
            check_size(cook, size, UINT32_MAX);
            cook_progress(cook, "write", (double)kind / BLOB_KIND_LIMIT);
            facts[count][0] = kind;
            facts[count][1] = size;
            facts[count][2] = cubbyi_hash(level->arrays[kind], (size_t)size);
            stored[count++] = store_section(cook, level->arrays[kind], kind, (uint32_t)size);
        }
    }
    assemble(cook, stored, count, cubbyi_hash(facts, count * sizeof facts[0]), level_level(level)->dimensions);
    cook_progress(cook, "write", 1);
}
