// Applies the tables of rules that keep every index of a blob within its section.
#include "runtime/core/verify.h"

#include "runtime/core/container.h"

#include <string.h>

enum {
    VERIFY_BATCH = 128,
};

// The largest of one field over all records, once `add` and `mask` have been applied. With no branch in it, the loop
// runs at the speed of memory.
static uint32_t largest_field(const uint8_t *field, uint32_t count, size_t stride, uint32_t add, uint32_t mask)
{
    uint32_t largest = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t value = 0;
        memcpy(&value, field + index * stride, sizeof value);
        value = (value + add) & mask;
        largest = value > largest ? value : largest;
    }
    return largest;
}

static bool verify_narrow_or_wide(const uint8_t *field, uint32_t count, size_t stride, verify_test test, uint32_t limit)
{
    bool holds = true;
    for (uint32_t index = 0; index < count; index++, field += stride) {
        if (test == VERIFY_BYTE_INDEX) {
            holds &= *field < limit;
        } else {
            blob_range range;
            memcpy(&range, field, sizeof range);
            holds &= (uint64_t)range.first + range.count <= limit;
        }
    }
    return holds;
}

static bool verify_fields(const uint8_t *field, uint32_t count, size_t stride, verify_test test, uint32_t limit)
{
    const uint32_t exponent = 0x7F800000;
    if (test == VERIFY_BYTE_INDEX || test == VERIFY_RANGE) {
        return verify_narrow_or_wide(field, count, stride, test, limit);
    }
    const uint32_t add = test == VERIFY_OPTIONAL_INDEX;
    const uint32_t largest = largest_field(field, count, stride, add, test == VERIFY_FINITE ? exponent : UINT32_MAX);
    return test == VERIFY_FINITE ? largest != exponent : largest < (uint64_t)limit + add;
}

// Decodes the field of a batch of records at a time, and tests them as plain ones.
static bool verify_packed_fields(const blob_packing *packing, size_t offset, uint32_t count, verify_test test,
                                 uint32_t limit)
{
    uint32_t batch[VERIFY_BATCH][2];
    bool holds = true;
    for (uint32_t first = 0; first < count; first += VERIFY_BATCH) {
        const uint32_t size = count - first < VERIFY_BATCH ? count - first : VERIFY_BATCH;
        for (size_t word = 0; word < (test == VERIFY_RANGE ? 2U : 1U); word++) {
            const blob_column column = packed_columns(packing)[offset / 4 + word];
            for (uint32_t index = 0; index < size; index++) {
                batch[index][word] = packed_word(packing, column, first + index);
            }
        }
        holds &= verify_fields((const uint8_t *)batch + offset % 4, size, sizeof batch[0], test, limit);
    }
    return holds;
}

static bool verify_one_rule(const cubby_level *level, const verify_rule *rule)
{
    static const uint8_t field_sizes[] = {4, 4, 1, sizeof(blob_range), 4};
    const uint8_t *array = (const uint8_t *)level->arrays[rule->section];
    const uint32_t count = level->counts[rule->section];
    const uint32_t limit = level->counts[rule->target];
    const verify_test test = (verify_test)rule->test;
    bool holds = true;
    for (size_t repeat = 0; repeat < rule->repeats && count > 0; repeat++) {
        const size_t offset = rule->offset + repeat * field_sizes[test];
        holds &= array_is_packed(array)
                     ? verify_packed_fields(packing_of(array), offset, count, test, limit)
                     : verify_fields(array + offset, count, cubbyi_record_size(rule->section), test, limit);
    }
    return holds;
}

bool cubbyi_verify_rules(const cubby_level *level, const verify_rule *rules, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        if (!verify_one_rule(level, &rules[index])) {
            return false;
        }
    }
    return true;
}

bool cubbyi_verify_level(const cubby_level *level)
{
    return cubbyi_verify_core(level) && cubbyi_verify_space2d(level) && cubbyi_verify_space3d(level) &&
           cubbyi_verify_slabs(level) && cubbyi_verify_colliders(level) && cubbyi_verify_map(level) &&
           cubbyi_verify_navigation(level) && cubbyi_verify_path_tables(level) && cubbyi_verify_jump(level) &&
           cubbyi_verify_pixels(level);
}
