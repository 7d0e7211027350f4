// Closed ranges of one coordinate, and sets of them.
#ifndef CUBBY_COOKER_NAV_JUMP_RANGES_H
#define CUBBY_COOKER_NAV_JUMP_RANGES_H

#include "cooker/base/array.h"
#include "cooker/base/numbers.h"

// Empty if `low` is above `high`.
typedef struct jump_range {
    double low;
    double high;
} jump_range;

typedef struct jump_box {
    jump_range x;
    jump_range y;
} jump_box;

// Apart from each other, and in rising order.
typedef COOK_ARRAY(jump_range) jump_ranges;

#define JUMP_NO_RANGE ((jump_range){INFINITY, -INFINITY})

static inline jump_range range_at(double value)
{
    return (jump_range){value, value};
}

static inline bool range_is_empty(jump_range range)
{
    return range.low > range.high;
}

static inline bool ranges_meet(jump_range a, jump_range b)
{
    return a.low <= b.high && b.low <= a.high;
}

static inline bool boxes_meet(jump_box a, jump_box b)
{
    return ranges_meet(a.x, b.x) && ranges_meet(a.y, b.y);
}

static inline jump_range range_common(jump_range a, jump_range b)
{
    return (jump_range){larger_double(a.low, b.low), smaller_double(a.high, b.high)};
}

static inline jump_range range_around(jump_range a, jump_range b)
{
    return (jump_range){smaller_double(a.low, b.low), larger_double(a.high, b.high)};
}

static inline jump_range range_grown(jump_range range, double margin)
{
    return (jump_range){range.low - margin, range.high + margin};
}

static inline jump_range range_moved(jump_range range, double offset)
{
    return (jump_range){range.low + offset, range.high + offset};
}

static inline double range_middle(jump_range range)
{
    return (range.low + range.high) / 2;
}

static inline double range_clamp(jump_range range, double value)
{
    return larger_double(range.low, smaller_double(range.high, value));
}

// Makes a set that holds one range, or none if that is empty.
void cook_reset_ranges(cook_context *cook, jump_ranges *set, jump_range range);

void cook_add_range(cook_context *cook, jump_ranges *set, jump_range range);

// Takes out the inside of a range, and leaves its ends.
void cook_remove_range(cook_context *cook, jump_ranges *set, jump_range range);

// The first range of a set that does not end below a value; the count if there is none.
size_t cook_find_range(const jump_ranges *set, double value);

#endif
