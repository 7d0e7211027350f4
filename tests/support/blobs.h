// Editing cooked blobs, as damage or a later release would.
#ifndef CUBBY_TESTS_BLOBS_H
#define CUBBY_TESTS_BLOBS_H

#include "runtime/core/container.h"

// Makes every hash of a blob match its bytes again, so that opening it reaches the structural checks.
static inline void rehash_blob(uint8_t *bytes, size_t size)
{
    blob_header *header = (blob_header *)(void *)bytes;
    if (size < sizeof *header || header->section_count > (size - sizeof *header) / sizeof(blob_section)) {
        return;
    }
    blob_section *table = (blob_section *)(void *)(header + 1);
    for (blob_section *section = table; section < table + header->section_count; section++) {
        if (section->offset <= size && section->stored_size <= size - section->offset) {
            section->stored_hash = cubbyi_hash(bytes + section->offset, (size_t)section->stored_size);
        }
    }
    const size_t from = offsetof(blob_header, format_version);
    header->table_hash = cubbyi_hash(bytes + from, sizeof *header + header->section_count * sizeof *table - from);
}

#endif
