// Reads whole records of packed sections, and checks their headers.
#include "runtime/core/packed.h"

void cubbyi_read_record(const void *array, size_t size, uint32_t index, void *record)
{
    if (!array_is_packed(array)) {
        memcpy(record, (const uint8_t *)array + index * size, size);
        return;
    }
    const blob_packing *packing = packing_of(array);
    for (size_t place = 0; place < size / 4; place++) {
        const uint32_t word = packed_word(packing, packed_columns(packing)[place], index);
        memcpy((uint8_t *)record + 4 * place, &word, sizeof word);
    }
}

bool cubbyi_verify_packing(const blob_packing *packing, uint32_t stored_size, uint32_t size, uint32_t count)
{
    if (stored_size < sizeof *packing + size / 4 * sizeof(blob_column)) {
        return false;
    }
    // Rows of no bits would let a few bytes claim more records than could be verified in good time.
    bool holds = packing->row_bits != 0 && packing->rows + (uint64_t)count * packing->row_bits / 8 + 8 <= stored_size;
    for (uint32_t place = 0; holds && place < size / 4; place++) {
        const blob_column column = packed_columns(packing)[place];
        holds =
            column.bits <= 32 && (uint32_t)column.first_bit + column.bits <= packing->row_bits &&
            (column.shift < BLOB_COLUMN_DICTIONARY ||
             (column.shift == BLOB_COLUMN_DICTIONARY && column.base + ((uint64_t)1 << column.bits) <= stored_size / 4));
    }
    return holds;
}
