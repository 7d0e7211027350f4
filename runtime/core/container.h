// The blob's header and section table, as opening and unpacking both read them.
#ifndef CUBBY_RUNTIME_CORE_CONTAINER_H
#define CUBBY_RUNTIME_CORE_CONTAINER_H

#include "runtime/core/sections.h"

static inline const blob_header *container_header(const cubby_level *level)
{
    return (const blob_header *)level->blob;
}

// An entry of the table, in either format. The blob must have passed the checks of opening.
blob_section cubbyi_section_entry(const cubby_level *level, uint32_t index);

static inline const uint8_t *container_stored_bytes(const cubby_level *level, const blob_section *section)
{
    return (const uint8_t *)level->blob + (size_t)section->offset * BLOB_OFFSET_UNIT;
}

static inline uint64_t container_align(uint64_t size)
{
    return (size + BLOB_ALIGNMENT - 1) / BLOB_ALIGNMENT * BLOB_ALIGNMENT;
}

// Room that cubby_unpack() leaves for zstd's state, which takes 96 KB in zstd 1.5 and 160 KB in 1.4. Between
// sections, it serves to undo BLOB_FILTER_PLANES.
enum {
    CONTAINER_DECODER_BYTES = 192 * 1024,
};

// The size of a record of this kind, or 0 if this release does not know the kind.
uint32_t cubbyi_record_size(uint32_t kind);
blob_tier cubbyi_section_tier(uint32_t kind);

uint64_t cubbyi_hash(const void *bytes, size_t size);

// Points the level at one section's records, plain or packed.
void cubbyi_attach_section(cubby_level *level, const blob_section *section, const void *bytes);

// Verifies the attached sections, unless the level is trusted, and readies it for queries. A failure detaches them.
cubby_status cubbyi_activate(cubby_level *level);

// Fills in the fields that queries read on every call, from the `level` section.
void cubbyi_cache_level_facts(cubby_level *level);

// The kernel that a request comes to on this processor, or CUBBY_KERNEL_BEST if it cannot be met.
cubby_kernel cubbyi_choose_kernel(cubby_kernel wanted);

#endif
