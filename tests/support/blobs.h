// Editing cooked blobs, as damage or a later release would.
#ifndef CUBBY_TESTS_BLOBS_H
#define CUBBY_TESTS_BLOBS_H

#include "runtime/core/container.h"

static inline size_t blob_entry_size(const blob_header *header)
{
    return header->format_version == 1 ? sizeof(blob_section1) : sizeof(blob_section);
}

static inline bool blob_has_table(const uint8_t *bytes, size_t size)
{
    const blob_header *header = (const blob_header *)(const void *)bytes;
    return size >= sizeof *header && header->section_count <= (size - sizeof *header) / blob_entry_size(header);
}

// An entry of a blob that has its table. One that reaches past the end is given no bytes.
static inline blob_section blob_entry(const uint8_t *bytes, size_t size, uint32_t index)
{
    const cubby_level level = {.blob = bytes};
    const blob_section entry = cubbyi_section_entry(&level, index);
    return (uint64_t)entry.offset * BLOB_OFFSET_UNIT + entry.stored_size <= size ? entry : (blob_section){0};
}

// Makes every hash of a blob match its bytes again, so that opening it reaches the structural checks.
static inline void rehash_blob(uint8_t *bytes, size_t size)
{
    if (!blob_has_table(bytes, size)) {
        return;
    }
    blob_header *header = (blob_header *)(void *)bytes;
    const size_t from = offsetof(blob_header, format_version);
    size_t end = header->size >= from && header->size <= size ? (size_t)header->size : size;
    if (header->format_version == 1) {
        blob_section1 *table = (blob_section1 *)(void *)(header + 1);
        for (uint32_t index = 0; index < header->section_count; index++) {
            const blob_section entry = blob_entry(bytes, size, index);
            table[index].stored_hash = cubbyi_hash(bytes + (size_t)entry.offset * BLOB_OFFSET_UNIT, entry.stored_size);
        }
        end = sizeof *header + header->section_count * sizeof *table;
    }
    header->hash = cubbyi_hash(bytes + from, end - from);
}

#endif
