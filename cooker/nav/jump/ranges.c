// Sets of ranges, as sorted arrays.
#include "cooker/nav/jump/ranges.h"

#include <string.h>

void cook_reset_ranges(cook_context *cook, jump_ranges *set, jump_range range)
{
    set->count = 0;
    if (!range_is_empty(range)) {
        COOK_PUSH(cook, *set, range);
    }
}

size_t cook_find_range(const jump_ranges *set, double value)
{
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool is_below = set->items[middle].high < value;
        low = is_below ? middle + 1 : low;
        high = is_below ? high : middle;
    }
    return low;
}

static void replace_ranges(cook_context *cook, jump_ranges *set, size_t first, size_t end, const jump_range *ranges,
                           size_t count)
{
    COOK_RESERVE(cook, *set, set->count + 1);
    if (end != set->count && end != first + count) {
        memmove(set->items + first + count, set->items + end, (set->count - end) * sizeof(jump_range));
    }
    for (size_t i = 0; i < count; i++) {
        set->items[first + i] = ranges[i];
    }
    set->count = set->count + count - (end - first);
}

void cook_add_range(cook_context *cook, jump_ranges *set, jump_range range)
{
    const size_t first = cook_find_range(set, range.low);
    size_t end = first;
    for (; end < set->count && set->items[end].low <= range.high; end++) {
        range = range_around(range, set->items[end]);
    }
    replace_ranges(cook, set, first, end, &range, 1);
}

void cook_remove_range(cook_context *cook, jump_ranges *set, jump_range range)
{
    if (range.low >= range.high) {
        return;
    }
    const size_t first = cook_find_range(set, range.low);
    size_t end = first;
    while (end < set->count && set->items[end].low < range.high) {
        end++;
    }
    if (end == first) {
        return;
    }
    jump_range rest[2];
    size_t count = 0;
    if (set->items[first].low <= range.low) {
        rest[count++] = (jump_range){set->items[first].low, range.low};
    }
    if (set->items[end - 1].high >= range.high) {
        rest[count++] = (jump_range){range.high, set->items[end - 1].high};
    }
    replace_ranges(cook, set, first, end, rest, count);
}
