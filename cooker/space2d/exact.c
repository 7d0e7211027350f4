// Exact predicates on snapped points, in integers of up to 128 bits.
#include "cooker/space2d/exact.h"

#include <stdlib.h>

// Two's complement, since MSVC has no 128-bit type.
typedef struct wide_integer {
    uint64_t low;
    uint64_t high;
} wide_integer;

static wide_integer wide_multiply(int64_t left, int64_t right)
{
    const uint64_t a = (uint64_t)left;
    const uint64_t b = (uint64_t)right;
    const uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t first_middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    const uint64_t second_middle = (a & UINT32_MAX) * (b >> 32) + (first_middle & UINT32_MAX);
    const uint64_t high = (a >> 32) * (b >> 32) + (first_middle >> 32) + (second_middle >> 32);
    return (wide_integer){a * b, high - (left < 0 ? b : 0) - (right < 0 ? a : 0)};
}

static wide_integer wide_add(wide_integer a, wide_integer b)
{
    const uint64_t low = a.low + b.low;
    return (wide_integer){low, a.high + b.high + (low < a.low ? 1 : 0)};
}

static bool wide_is_negative(wide_integer value)
{
    return (value.high >> 63) != 0;
}

static uint64_t spread_bits(int32_t coordinate)
{
    uint64_t bits = (uint32_t)(coordinate + BLOB_FRAME_LIMIT * BLOB_STEPS_PER_PIXEL);
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

uint64_t cook_point_key(plane_point point)
{
    return spread_bits(point.x) | spread_bits(point.y) << 1;
}

static plane_point segment_end(const plane_segment *segments, size_t end)
{
    return end % 2 == 0 ? segments[end / 2].from : segments[end / 2].to;
}

plane_points cook_distinct_ends(cook_context *cook, const plane_segment *segments, size_t count, uint32_t *numbers)
{
    cook_keyed *ends = cook_resize(cook, NULL, 2 * count, sizeof(*ends));
    for (size_t end = 0; end < 2 * count; end++) {
        ends[end] = (cook_keyed){cook_point_key(segment_end(segments, end)), (uint32_t)end};
    }
    cook_sort_keyed(cook, ends, 2 * count);
    plane_points points = {0};
    for (size_t index = 0; index < 2 * count; index++) {
        if (index == 0 || ends[index].key != ends[index - 1].key) {
            COOK_PUSH(cook, points, segment_end(segments, ends[index].value));
        }
        if (numbers != NULL) {
            numbers[ends[index].value] = (uint32_t)points.count - 1;
        }
    }
    cook_free(cook, ends);
    return points;
}

bool cook_in_circle(plane_point a, plane_point b, plane_point c, plane_point d)
{
    const plane_point u = plane_subtract(a, d);
    const plane_point v = plane_subtract(b, d);
    const plane_point w = plane_subtract(c, d);
    const int64_t lifts[3] = {plane_dot(u, u), plane_dot(v, v), plane_dot(w, w)};
    const int64_t areas[3] = {plane_cross(w, v), plane_cross(u, w), plane_cross(v, u)};
    // No area is larger than the largest lift, so near points need only 64 bits.
    if ((lifts[0] | lifts[1] | lifts[2]) < (1 << 30)) {
        return lifts[0] * areas[0] + lifts[1] * areas[1] + lifts[2] * areas[2] < 0;
    }
    const wide_integer sum = wide_add(wide_multiply(lifts[0], areas[0]), wide_multiply(lifts[1], areas[1]));
    return wide_is_negative(wide_add(sum, wide_multiply(lifts[2], areas[2])));
}

// The nearest integer to length * part / whole, for 0 < part < whole. The estimate is never off by more than one.
static int32_t round_fraction(int32_t length, int64_t part, int64_t whole)
{
    if (length == 0) {
        return 0;
    }
    const wide_integer doubled = wide_multiply(2 * (int64_t)length, part);
    int32_t nearest = plane_round(length * ((double)part / (double)whole)) + 1;
    while (wide_is_negative(wide_add(doubled, wide_multiply(1 - 2 * (int64_t)nearest, whole)))) {
        nearest--;
    }
    return nearest;
}

static bool have_opposite_signs(int64_t a, int64_t b)
{
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

bool cook_find_crossing(const plane_segment *first, const plane_segment *second, plane_point *crossing)
{
    const int64_t before = plane_orient(second->from, second->to, first->from);
    const int64_t after = plane_orient(second->from, second->to, first->to);
    if (!have_opposite_signs(before, after) || !have_opposite_signs(plane_orient(first->from, first->to, second->from),
                                                                    plane_orient(first->from, first->to, second->to))) {
        return false;
    }
    const plane_point direction = plane_subtract(first->to, first->from);
    const int64_t part = llabs(before);
    const int64_t whole = part + llabs(after);
    crossing->x = first->from.x + round_fraction(direction.x, part, whole);
    crossing->y = first->from.y + round_fraction(direction.y, part, whole);
    return true;
}

bool cook_passes_through(const plane_segment *segment, plane_point point)
{
    const plane_point behind = plane_subtract(point, segment->from);
    const plane_point ahead = plane_subtract(segment->to, point);
    if (have_opposite_signs(behind.x, ahead.x) || have_opposite_signs(behind.y, ahead.y)) {
        return false;
    }
    // Of the four corners of the square that rounds to a point, only the top left belongs to it.
    const plane_point direction = plane_subtract(segment->to, segment->from);
    const int64_t offset = 2 * plane_cross(direction, behind);
    const int64_t reach = (int64_t)abs(direction.x) + abs(direction.y);
    return llabs(offset) < reach || offset == (int64_t)direction.x - direction.y;
}
