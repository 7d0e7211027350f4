#include "tests/fuzz/mutations.h"

#include "cooker/base/numbers.h"
#include "tests/support/blobs.h"

#include <stdio.h>
#include <string.h>

static uint32_t damage_word(cook_random *random, uint32_t word, uint32_t other)
{
    // Among them 1, 2^22, the largest float, infinity, NaN and the least float above 0.
    static const uint32_t extremes[] = {0,          BLOB_NONE,  0x80000000, 0x3F800000, 0x4A800000,
                                        0x7F7FFFFF, 0x7F800000, 0x7FC00000, 1};
    switch (cook_random_below(random, 5)) {
    case 0:
        return word ^ 1U << cook_random_below(random, 32);
    case 1:
        return word + cook_random_below(random, 5) - 2;
    case 2:
        return extremes[cook_random_below(random, sizeof extremes / sizeof extremes[0])];
    case 3:
        return cook_random_below(random, 40);
    default:
        return other;
    }
}

void fuzz_damage_blob(uint8_t *bytes, size_t size, uint64_t seed)
{
    const uint32_t count = blob_has_table(bytes, size) ? ((const blob_header *)(void *)bytes)->section_count : 0;
    cook_random random = {seed};
    for (uint32_t changes = 1 + cook_random_below(&random, 3); count > 0 && changes > 0; changes--) {
        const blob_section section = blob_entry(bytes, size, cook_random_below(&random, count));
        if (section.stored_size >= 4) {
            uint32_t words[2];
            uint8_t *start = bytes + (size_t)section.offset * BLOB_OFFSET_UNIT;
            uint8_t *place = start + 4 * (size_t)cook_random_below(&random, section.stored_size / 4);
            memcpy(&words[0], place, 4);
            memcpy(&words[1], start + 4 * (size_t)cook_random_below(&random, section.stored_size / 4), 4);
            words[0] = damage_word(&random, words[0], words[1]);
            memcpy(place, &words[0], 4);
        }
    }
}

static bool is_in_number(uint8_t byte)
{
    return (byte >= '0' && byte <= '9') || byte == '.';
}

static size_t change_number(cook_random *random, uint8_t *bytes, size_t size, size_t capacity)
{
    static const char *const extremes[] = {"0",     "-1",      "0.5",     "1e-7",       "0.001",      "255",  "4096",
                                           "65536", "1000000", "1048576", "2147483647", "4294967295", "1e30", "1e-300"};
    size_t start = cook_random_below(random, (uint32_t)size);
    while (start < size && (bytes[start] < '0' || bytes[start] > '9')) {
        start++;
    }
    size_t end = start;
    while (end < size && is_in_number(bytes[end])) {
        end++;
    }
    char text[16];
    if (cook_random_below(random, 3) == 0) {
        snprintf(text, sizeof text, "%s", extremes[cook_random_below(random, sizeof extremes / sizeof *extremes)]);
    } else {
        snprintf(text, sizeof text, "%u", cook_random_below(random, 2U << cook_random_below(random, 7)));
    }
    const size_t length = strlen(text);
    if (start == size || size - (end - start) + length > capacity) {
        return size;
    }
    memmove(bytes + start + length, bytes + end, size - end);
    memcpy(bytes + start, text, length); // NOLINT(bugprone-not-null-terminated-result)
    return size - (end - start) + length;
}

size_t fuzz_change_numbers(uint8_t *bytes, size_t size, size_t capacity, uint64_t seed)
{
    cook_random random = {seed};
    for (uint32_t changes = 1 + cook_random_below(&random, 3); size > 0 && changes > 0; changes--) {
        size = change_number(&random, bytes, size, capacity);
    }
    return size;
}
