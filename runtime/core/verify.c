// Applies the tables of rules that keep every index of a blob within its section.
#include "runtime/core/verify.h"

#include "runtime/core/container.h"

#include <string.h>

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

static bool verify_one_rule(const cubby_level *level, const verify_rule *rule)
{
    static const uint8_t field_sizes[] = {4, 4, 1, sizeof(blob_range), 4};
    const uint32_t exponent = 0x7F800000;
    const uint32_t count = level->counts[rule->section];
    const uint32_t limit = level->counts[rule->target];
    const size_t stride = cubbyi_record_size(rule->section);
    bool holds = true;
    for (size_t repeat = 0; repeat < rule->repeats && count > 0; repeat++) {
        const uint8_t *records = level->arrays[rule->section];
        const uint8_t *field = records + rule->offset + repeat * field_sizes[rule->test];
        if (rule->test == VERIFY_INDEX) {
            holds &= largest_field(field, count, stride, 0, UINT32_MAX) < limit;
        } else if (rule->test == VERIFY_OPTIONAL_INDEX) {
            holds &= largest_field(field, count, stride, 1, UINT32_MAX) <= limit;
        } else if (rule->test == VERIFY_FINITE) {
            holds &= largest_field(field, count, stride, 0, exponent) != exponent;
        } else {
            holds &= verify_narrow_or_wide(field, count, stride, (verify_test)rule->test, limit);
        }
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
           cubbyi_verify_navigation(level) && cubbyi_verify_path_tables(level) && cubbyi_verify_pixels(level);
}
