// Reads the records of a section that may be packed (see blob_packing) or plain. A level points one byte past the start
// of a packed section, so an odd address tells the two apart.
#ifndef CUBBY_RUNTIME_CORE_PACKED_H
#define CUBBY_RUNTIME_CORE_PACKED_H

#include "formats/blob.h"

#include <assert.h>
#include <string.h>

static inline bool array_is_packed(const void *array)
{
    return (uintptr_t)array % 2 != 0;
}

static inline const blob_packing *packing_of(const void *array)
{
    return (const blob_packing *)(const void *)((const uint8_t *)array - 1);
}

static inline const blob_column *packed_columns(const blob_packing *packing)
{
    return (const blob_column *)(const void *)(packing + 1);
}

static inline uint32_t packed_word(const blob_packing *packing, blob_column column, uint32_t index)
{
    const uint64_t bit = (uint64_t)index * packing->row_bits + column.first_bit;
    uint64_t window = 0;
    memcpy(&window, (const uint8_t *)packing + packing->rows + bit / 8, sizeof window);
    const uint32_t code = (uint32_t)(window >> bit % 8 & (((uint64_t)1 << column.bits) - 1));
    if (column.shift == BLOB_COLUMN_DICTIONARY) {
        return ((const uint32_t *)(const void *)packing)[column.base + code];
    }
    return column.base + (code << column.shift);
}

// The 32-bit word at a place in a record of `size` bytes.
static inline uint32_t packed_or_plain_word(const void *array, size_t size, uint32_t index, size_t place)
{
    if (array_is_packed(array)) {
        return packed_word(packing_of(array), packed_columns(packing_of(array))[place], index);
    }
    uint32_t word = 0;
    memcpy(&word, (const uint8_t *)array + index * size + 4 * place, sizeof word);
    return word;
}

void cubbyi_read_record(const void *array, size_t size, uint32_t index, void *record);

// Whether every read of `count` records of `size` bytes stays within the stored bytes.
bool cubbyi_verify_packing(const blob_packing *packing, uint32_t stored_size, uint32_t size, uint32_t count);

#endif
