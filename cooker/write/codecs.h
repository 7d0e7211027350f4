// The ways to store a section in fewer bytes. formats/blob.h defines what they write.
#ifndef CUBBY_COOKER_WRITE_CODECS_H
#define CUBBY_COOKER_WRITE_CODECS_H

#include "cooker/base/array.h"
#include "formats/blob.h"

#include <string.h>

typedef struct stored_section {
    blob_section entry;
    const void *bytes;
} stored_section;

// Each takes a section of plain records, and leaves it so if it would not shrink.
void cook_pack_section(cook_context *cook, stored_section *section, size_t record_size);
void cook_compress_section(cook_context *cook, stored_section *section, size_t record_size, bool is_thorough);

// The bits that a number needs; 0 for 0.
static inline uint32_t cook_bit_length(uint32_t value)
{
    uint32_t length = 0;
    for (uint32_t step = 16; step > 0; step /= 2) {
        const uint32_t shift = value >> step != 0 ? step : 0;
        value >>= shift;
        length += shift;
    }
    return length + value;
}

// Sets bits in zeroed memory, the lowest first. Eight bytes from the first bit's must be there.
static inline void cook_put_bits(uint8_t *bytes, uint64_t first_bit, uint32_t code)
{
    uint64_t window = 0;
    memcpy(&window, bytes + first_bit / 8, sizeof window);
    window |= (uint64_t)code << first_bit % 8;
    memcpy(bytes + first_bit / 8, &window, sizeof window);
}

#endif
