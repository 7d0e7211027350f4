// Stable sorts: a merge sort for any items, and a radix sort for keys.
#include "cooker/base/array.h"

#include <string.h>

typedef struct sorter {
    size_t size;
    cook_comparison *compare;
    const void *user;
    char *spare; // room for the left half of the whole array
} sorter;

static void merge_sort(const sorter *sort, char *items, size_t count)
{
    if (count < 2) {
        return;
    }
    const size_t size = sort->size;
    const size_t half = count / 2;
    char *right = items + half * size;
    merge_sort(sort, items, half);
    merge_sort(sort, right, count - half);
    if (sort->compare(right - size, right, sort->user) <= 0) {
        return;
    }
    const char *left = memcpy(sort->spare, items, half * size);
    const char *left_end = left + half * size;
    const char *right_end = items + count * size;
    for (char *output = items; left < left_end; output += size) {
        if (right < right_end && sort->compare(left, right, sort->user) > 0) {
            memcpy(output, right, size);
            right += size;
        } else {
            memcpy(output, left, size);
            left += size;
        }
    }
}

void cook_sort(cook_context *cook, void *items, size_t count, size_t size, cook_comparison *compare, const void *user)
{
    if (count < 2) {
        return;
    }
    const sorter sort = {size, compare, user, cook_resize(cook, NULL, count / 2, size)};
    merge_sort(&sort, items, count);
    cook_free(cook, sort.spare);
}

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    FEWEST_FOR_RADIX = 48,
};

static void insertion_sort(cook_keyed *items, size_t count)
{
    for (size_t index = 1; index < count; index++) {
        const cook_keyed item = items[index];
        size_t place = index;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static void sort_by_digit(const cook_keyed *from, cook_keyed *to, size_t count, uint32_t shift)
{
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[(from[index].key >> shift) % DIGIT_VALUES + 1]++;
    }
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[(from[index].key >> shift) % DIGIT_VALUES]++] = from[index];
    }
}

void cook_sort_keyed(cook_context *cook, cook_keyed *items, size_t count)
{
    if (count < FEWEST_FOR_RADIX) {
        insertion_sort(items, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t index = 1; index < count; index++) {
        varying |= items[index].key ^ items[0].key;
    }
    cook_keyed *spare = cook_resize(cook, NULL, count, sizeof *spare);
    cook_keyed *sorted = items;
    for (uint32_t shift = 0; shift < 64;) {
        if (((varying >> shift) & 1) == 0) {
            shift++;
            continue;
        }
        cook_keyed *other = sorted == items ? spare : items;
        sort_by_digit(sorted, other, count, shift);
        sorted = other;
        shift += DIGIT_BITS;
    }
    if (sorted != items) {
        memcpy(items, sorted, count * sizeof *items);
    }
    cook_free(cook, spare);
}
