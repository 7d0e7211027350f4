// Packs a section column by column, as column stores do: by frame of reference or by dictionary, whichever is smaller.
#include "cooker/write/codecs.h"

#include "cubby/types.h"

enum {
    MOST_DICTIONARY_BITS = 14, // so that a dictionary stays in the cache
};

typedef struct plain_column {
    const uint8_t *first;
    size_t stride;
    uint32_t count;
} plain_column;

typedef struct column_plan {
    blob_column column;
    cook_table codes; // by value, if it has a dictionary
} column_plan;

static uint32_t column_value(const plain_column *values, uint32_t index)
{
    uint32_t value = 0;
    memcpy(&value, values->first + index * values->stride, sizeof value);
    return value;
}

// The values are also tried as signed, which puts BLOB_NONE beside 0.
static blob_column plan_frame(const plain_column *values)
{
    const uint32_t sign = 1U << 31;
    uint32_t lowest[2] = {UINT32_MAX, UINT32_MAX};
    uint32_t highest[2] = {0, 0};
    uint32_t varying = 0;
    for (uint32_t index = 0; index < values->count; index++) {
        const uint32_t value = column_value(values, index);
        varying |= value ^ column_value(values, 0);
        for (uint32_t is_signed = 0; is_signed < 2; is_signed++) {
            const uint32_t key = value ^ is_signed * sign;
            lowest[is_signed] = key < lowest[is_signed] ? key : lowest[is_signed];
            highest[is_signed] = key > highest[is_signed] ? key : highest[is_signed];
        }
    }
    const uint32_t is_signed = highest[1] - lowest[1] < highest[0] - lowest[0];
    const uint32_t shift = varying == 0 ? 0 : cook_bit_length(varying & (0U - varying)) - 1;
    return (blob_column){.base = lowest[is_signed] ^ is_signed * sign,
                         .bits = (uint8_t)cook_bit_length((highest[is_signed] - lowest[is_signed]) >> shift),
                         .shift = (uint8_t)shift};
}

// Appends the column's dictionary to `words`, if it is the smaller way.
static column_plan plan_column(cook_context *cook, const plain_column *values, cook_indices *words)
{
    column_plan plan = {.column = plan_frame(values)};
    const uint64_t frame_bits = (uint64_t)plan.column.bits * values->count;
    const uint32_t base = (uint32_t)words->count;
    uint32_t bits = 0;
    bool pays = frame_bits > 0;
    for (uint32_t index = 0; pays && index < values->count; index++) {
        const uint32_t value = column_value(values, index);
        if (cook_table_get(&plan.codes, value) == CUBBY_NONE) {
            const uint32_t code = (uint32_t)words->count - base;
            cook_table_set(cook, &plan.codes, value, code);
            COOK_PUSH(cook, *words, value);
            bits = cook_bit_length(code);
            pays = bits <= MOST_DICTIONARY_BITS && (uint64_t)bits * values->count + 32 * (code + 1ULL) < frame_bits;
        }
    }
    if (pays) {
        plan.column = (blob_column){.base = base, .bits = (uint8_t)bits, .shift = BLOB_COLUMN_DICTIONARY};
    } else {
        words->count = base;
    }
    return plan;
}

static void write_column(const plain_column *values, const column_plan *plan, uint32_t row_bits, uint8_t *rows)
{
    const blob_column column = plan->column;
    for (uint32_t index = 0; column.bits > 0 && index < values->count; index++) {
        const uint32_t value = column_value(values, index);
        const uint32_t code = column.shift == BLOB_COLUMN_DICTIONARY ? cook_table_get(&plan->codes, value)
                                                                     : (value - column.base) >> column.shift;
        cook_put_bits(rows, (uint64_t)index * row_bits + column.first_bit, code);
    }
}

void cook_pack_section(cook_context *cook, stored_section *section, size_t record_size)
{
    const size_t column_count = record_size / 4;
    const uint8_t *records = section->bytes;
    const uint32_t count = (uint32_t)(section->entry.size / record_size);
    column_plan *plans = COOK_NEW(cook, column_plan, column_count);
    cook_indices words = {0}; // the start of the section, as far as the rows
    while (4 * words.count < sizeof(blob_packing) + column_count * sizeof(blob_column)) {
        COOK_PUSH(cook, words, 0);
    }
    uint32_t row_bits = 0;
    uint64_t reach = 0; // of the largest code that a dictionary could be asked for
    for (size_t place = 0; place < column_count; place++) {
        plans[place] = plan_column(cook, &(plain_column){records + 4 * place, record_size, count}, &words);
        blob_column *column = &plans[place].column;
        column->first_bit = (uint16_t)row_bits;
        row_bits += column->bits;
        const uint64_t end = column->shift == BLOB_COLUMN_DICTIONARY ? 4 * (column->base + (1ULL << column->bits)) : 0;
        reach = end > reach ? end : reach;
    }
    const blob_packing packing = {row_bits > 0 ? row_bits : 1, (uint32_t)(4 * words.count)};
    const uint64_t end = packing.rows + (uint64_t)count * packing.row_bits / 8 + 8;
    const uint64_t size = end > reach ? end : reach;
    uint8_t *bytes = size < section->entry.size ? COOK_NEW(cook, uint8_t, (size_t)size) : NULL;
    if (bytes != NULL) {
        memcpy(bytes, words.items, packing.rows);
        memcpy(bytes, &packing, sizeof packing);
        section->bytes = bytes;
        section->entry.codec = BLOB_CODEC_PACKED;
        section->entry.stored_size = (uint32_t)size;
    }
    for (size_t place = 0; place < column_count; place++) {
        if (bytes != NULL) {
            memcpy(bytes + sizeof packing + place * sizeof(blob_column), &plans[place].column, sizeof(blob_column));
            write_column(&(plain_column){records + 4 * place, record_size, count}, &plans[place], packing.row_bits,
                         bytes + packing.rows);
        }
        cook_free(cook, plans[place].codes.slots);
    }
    cook_free(cook, words.items);
    cook_free(cook, plans);
}
