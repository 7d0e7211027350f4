// Decodes compressed sections. Only this file calls zstd, so a program that never unpacks does not link it.
#include "runtime/core/container.h"

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

static_assert((int)BLOB_PLANE_RUN <= (int)CONTAINER_DECODER_BYTES, "a run of planes fits the decoder's room");

static void undo_lanes(uint8_t *record, const uint8_t *planes, size_t lane_bytes)
{
    for (size_t block = 0; block < lane_bytes; block += BLOB_LANE_BLOCK) {
        uint32_t rows[4][8];
        for (size_t lane = 0; lane < 8; lane++) {
            uint32_t plane[4];
            memcpy(plane, planes + block + lane * sizeof plane, sizeof plane);
            blob_turn_plane(plane);
            for (size_t row = 0; row < 4; row++) {
                rows[row][lane] = plane[row];
            }
        }
        memcpy(record + block, rows, sizeof rows);
    }
}

static void undo_planes(uint8_t *bytes, size_t size, size_t record_size, size_t lane_bytes, uint8_t *scratch)
{
    const size_t most = BLOB_PLANE_RUN / record_size * record_size;
    for (size_t first = 0; first < size; first += most) {
        const size_t count = (size - first < most ? size - first : most) / record_size;
        memcpy(scratch, bytes + first, count * record_size);
        for (size_t index = 0; index < count; index++) {
            uint8_t *record = bytes + first + index * record_size;
            undo_lanes(record, scratch + index * lane_bytes, lane_bytes);
            for (size_t plane = lane_bytes; plane < record_size; plane++) {
                record[plane] = scratch[plane * count + index];
            }
        }
    }
}

static uint32_t add_difference(uint32_t before, uint32_t difference)
{
    // A size of 0 with the sign set stands for 2^31, which has no other form.
    const uint32_t magnitude = difference == 1 ? 1U << 31 : difference >> 1;
    return before + (difference % 2 != 0 ? 0U - magnitude : magnitude);
}

static void undo_differences(uint32_t *words, size_t count, const uint8_t *distances, size_t record_words)
{
    for (size_t first = 0; first < count; first += record_words) {
        for (size_t place = 0, index = first; place < record_words; place++, index++) {
            if (distances[place] != 0 && distances[place] <= index) {
                words[index] = add_difference(words[index - distances[place]], words[index]);
            }
        }
    }
}

static void undo_recent(uint32_t *words, size_t count)
{
    blob_recent recent = {{0}, 0};
    for (size_t index = 0; index < count; index++) {
        const uint32_t place = words[index];
        words[index] = place < BLOB_RECENT_WORDS ? recent.words[place]
                                                 : add_difference(recent.last_new, place - BLOB_RECENT_WORDS);
        blob_note_recent(&recent, words[index], place);
    }
}

static bool decode_section(const cubby_level *level, const blob_section *section, uint8_t *room, uint8_t *output)
{
    const uint32_t record_size = cubbyi_record_size(section->kind);
    const uint8_t *stored = container_stored_bytes(level, section);
    const uint32_t words = (section->flags & BLOB_FILTER_DIFFERENCES) != 0 ? record_size / 4 : 0;
    ZSTD_DCtx *decoder = ZSTD_initStaticDCtx(room, CONTAINER_DECODER_BYTES);
    if (decoder == NULL || words > section->stored_size || (words != 0 && record_size % 4 != 0) ||
        ZSTD_decompressDCtx(decoder, output, section->size, stored + words, section->stored_size - words) !=
            section->size) {
        return false;
    }
    if ((section->flags & BLOB_FILTER_PLANES) != 0) {
        undo_planes(output, section->size, record_size, blob_lane_bytes(section->flags, record_size), room);
    }
    if (words != 0) {
        undo_differences((uint32_t *)(void *)output, section->size / 4, stored, words);
    }
    if ((section->flags & BLOB_FILTER_RECENT) != 0) {
        undo_recent((uint32_t *)(void *)output, section->size / 4);
    }
    return true;
}

static cubby_status decode_sections(cubby_level *level, uint8_t *room)
{
    uint8_t *output = room + CONTAINER_DECODER_BYTES;
    for (uint32_t index = 0; index < container_header(level)->section_count; index++) {
        const blob_section section = cubbyi_section_entry(level, index);
        if (cubbyi_record_size(section.kind) == 0) {
            continue;
        }
        if (section.codec != BLOB_CODEC_ZSTD) {
            cubbyi_attach_section(level, &section, container_stored_bytes(level, &section));
            continue;
        }
        if (!decode_section(level, &section, room, output)) {
            return CUBBY_ERROR_STRUCTURE;
        }
        cubbyi_attach_section(level, &section, output);
        output += container_align(section.size);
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
