// Compresses the sections as the options ask, and lays them out behind the header and table.
#include "cooker/write/sections.h"
#include "runtime/internal.h"

#include <string.h>

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

// `auto` is every build's default, so it must be quick. `all` is asked for by those who ship.
enum {
    QUICK_LEVEL = 1,
    THOROUGH_LEVEL = 15,
};

typedef struct packed_section {
    blob_section entry;
    const void *bytes;
} packed_section;

// zstd works in the context's memory, so that it obeys the caller's allocator and a failure leaks nothing.
static void compress_section(cook_context *cook, packed_section *section, int level)
{
    const size_t size = (size_t)section->entry.size;
    const size_t workspace_size = ZSTD_estimateCCtxSize_usingCParams(ZSTD_getCParams(level, size, 0));
    void *workspace = cook_resize(cook, NULL, workspace_size, 1);
    void *output = cook_resize(cook, NULL, size, 1);
    ZSTD_CCtx *encoder = ZSTD_initStaticCCtx(workspace, workspace_size);
    const size_t stored_size =
        encoder != NULL ? ZSTD_compressCCtx(encoder, output, size, section->bytes, size, level) : size;
    cook_free(cook, workspace);
    if (ZSTD_isError(stored_size) || stored_size >= size) {
        cook_free(cook, output);
        return;
    }
    section->bytes = cook_resize(cook, output, stored_size, 1);
    section->entry.codec = BLOB_CODEC_ZSTD;
    section->entry.stored_size = stored_size;
    section->entry.stored_hash = cubbyi_hash(section->bytes, stored_size);
}

static packed_section pack_section(cook_context *cook, const cubby_level *level, uint32_t kind)
{
    const size_t size = (size_t)level->counts[kind] * cubbyi_record_size(kind);
    const uint64_t hash = cubbyi_hash(level->arrays[kind], size);
    packed_section section = {
        .entry = {.kind = kind, .version = BLOB_SECTION_VERSION, .stored_size = size, .size = size},
        .bytes = level->arrays[kind],
    };
    section.entry.flags = kind == BLOB_KIND_level ? BLOB_SECTION_REQUIRED : 0;
    section.entry.stored_hash = hash;
    section.entry.content_hash = hash;
    const cubby_compression compression = cook_options(cook)->compression;
    if (compression == CUBBY_COMPRESS_ALL) {
        compress_section(cook, &section, THOROUGH_LEVEL);
    } else if (compression == CUBBY_COMPRESS_AUTO && cubbyi_section_tier(kind) == BLOB_COLD) {
        compress_section(cook, &section, QUICK_LEVEL);
    }
    return section;
}

static uint64_t hash_content(const packed_section *sections, uint32_t count)
{
    uint64_t facts[BLOB_KIND_LIMIT][3];
    for (uint32_t index = 0; index < count; index++) {
        facts[index][0] = sections[index].entry.kind;
        facts[index][1] = sections[index].entry.size;
        facts[index][2] = sections[index].entry.content_hash;
    }
    return cubbyi_hash(facts, count * sizeof facts[0]);
}

static void assemble(cook_context *cook, packed_section *sections, uint32_t count)
{
    const size_t table_end = sizeof(blob_header) + count * sizeof(blob_section);
    uint64_t size = table_end;
    for (uint32_t index = 0; index < count; index++) {
        sections[index].entry.offset = container_align(size);
        size = sections[index].entry.offset + sections[index].entry.stored_size;
    }
    uint8_t *blob = COOK_NEW(cook, uint8_t, (size_t)size);
    for (uint32_t index = 0; index < count; index++) {
        const blob_section *entry = &sections[index].entry;
        memcpy(blob + sizeof(blob_header) + index * sizeof *entry, entry, sizeof *entry);
        memcpy(blob + entry->offset, sections[index].bytes, (size_t)entry->stored_size);
    }
    blob_header *header = (blob_header *)(void *)blob;
    memcpy(header->magic, BLOB_MAGIC, BLOB_MAGIC_SIZE);
    header->format_version = BLOB_FORMAT_VERSION;
    header->section_count = count;
    header->size = size;
    header->content_hash = hash_content(sections, count);
    const size_t hashed_from = offsetof(blob_header, format_version);
    header->table_hash = cubbyi_hash(blob + hashed_from, table_end - hashed_from);
    cook_set_blob(cook, blob, (size_t)size);
}

void cook_write_blob(cook_context *cook, const cook_sections *sections)
{
    packed_section *packed = COOK_NEW(cook, packed_section, BLOB_KIND_LIMIT);
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < BLOB_KIND_LIMIT; kind++) {
        if (sections->level.counts[kind] > 0) {
            cook_progress(cook, "write", (double)kind / BLOB_KIND_LIMIT);
            packed[count++] = pack_section(cook, &sections->level, kind);
        }
    }
    assemble(cook, packed, count);
    cook_progress(cook, "write", 1);
}
