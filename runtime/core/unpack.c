// Decodes compressed sections. Only this file calls zstd, so a program that never unpacks does not link it.
#include "runtime/core/container.h"

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

static cubby_status decode_section(const cubby_level *level, const blob_section *section, ZSTD_DCtx *decoder,
                                   uint8_t *output)
{
    const size_t size = (size_t)section->size;
    const uint8_t *stored = container_stored_bytes(level, section);
    if (ZSTD_decompressDCtx(decoder, output, size, stored, (size_t)section->stored_size) != size) {
        return CUBBY_ERROR_STRUCTURE;
    }
    const bool is_intact = (level->state & LEVEL_TRUSTED) != 0 || cubbyi_hash(output, size) == section->content_hash;
    return is_intact ? CUBBY_OK : CUBBY_ERROR_HASH;
}

static cubby_status decode_sections(cubby_level *level, uint8_t *output)
{
    ZSTD_DCtx *decoder = ZSTD_initStaticDCtx(output, CONTAINER_DECODER_BYTES);
    if (decoder == NULL) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    output += CONTAINER_DECODER_BYTES;
    for (uint32_t index = 0; index < container_header(level)->section_count; index++) {
        const blob_section *section = &container_table(level)[index];
        if (!container_is_known(section)) {
            continue;
        }
        if (section->codec == BLOB_CODEC_NONE) {
            cubbyi_attach_section(level, section, container_stored_bytes(level, section));
            continue;
        }
        const cubby_status status = decode_section(level, section, decoder, output);
        if (status != CUBBY_OK) {
            return status;
        }
        cubbyi_attach_section(level, section, output);
        output += container_align(section->size);
    }
    return cubbyi_activate(level);
}

cubby_status cubby_unpack(cubby_level *level, void *buffer, size_t size)
{
    if (level->unpack_size == 0) {
        return CUBBY_OK;
    }
    if (buffer == NULL || size < level->unpack_size) {
        return CUBBY_ERROR_BUFFER_FULL;
    }
    // Work on a copy, so that a failure leaves the level as it was.
    cubby_level unpacked = *level;
    unpacked.state &= ~(uint32_t)(LEVEL_HOT_PACKED | LEVEL_COLD_PACKED);
    unpacked.unpack_size = 0;
    const size_t to_alignment = (BLOB_ALIGNMENT - (uintptr_t)buffer % BLOB_ALIGNMENT) % BLOB_ALIGNMENT;
    const cubby_status status = decode_sections(&unpacked, (uint8_t *)buffer + to_alignment);
    if (status == CUBBY_OK) {
        *level = unpacked;
    }
    return status;
}
