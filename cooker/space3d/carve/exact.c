// The arithmetic of exact planes. A corner's coordinates are quotients of determinants that fit 128 bits. Its height
// over a fourth plane needs 156, but is computed only where doubles show that it is small, and then the low 128 do.
#include "cooker/space3d/carve/exact.h"

#include <stdlib.h>

// Doubles give a height to well within this share of the reach.
#define SURE_HEIGHT 0x1p-44

// A two's complement integer, which wraps round.
typedef struct wide_integer {
    uint64_t low;
    uint64_t high;
} wide_integer;

static wide_integer widen(int64_t value)
{
    return (wide_integer){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

// sum + left * right
static wide_integer add_product(wide_integer sum, wide_integer left, int64_t right)
{
    const wide_integer factor = widen(right);
    const uint64_t half = UINT32_MAX;
    const uint64_t lows = (left.low & half) * (factor.low & half);
    const uint64_t first = (left.low >> 32) * (factor.low & half) + (lows >> 32);
    const uint64_t second = (left.low & half) * (factor.low >> 32) + (first & half);
    const uint64_t high = (left.low >> 32) * (factor.low >> 32) + (first >> 32) + (second >> 32) +
                          left.high * factor.low + left.low * factor.high;
    const uint64_t low = sum.low + left.low * factor.low;
    return (wide_integer){low, sum.high + high + (low < sum.low)};
}

static int sign_of(wide_integer value)
{
    return value.high >> 63 != 0 ? -1 : (value.high | value.low) != 0;
}

static double to_double(wide_integer value)
{
    if (value.high >> 63 == 0) {
        return (double)value.high * 0x1p64 + (double)value.low;
    }
    return -((double)(~value.high + (value.low == 0)) * 0x1p64 + (double)(0 - value.low));
}

static const exact_equation *equation_of(const exact_planes *planes, uint32_t plane)
{
    return (const exact_equation *)(const void *)planes->equations.bytes.items + plane / 2;
}

// Cramer's rule: the point is the first three numbers over the last.
static void solve_corner(const exact_planes *planes, const uint32_t three[3], wide_integer solution[4])
{
    for (int i = 0; i < 4; i++) {
        solution[i] = widen(0);
    }
    for (int i = 0; i < 3; i++) {
        const exact_equation *own = equation_of(planes, three[i]);
        const int64_t *a = equation_of(planes, three[(i + 1) % 3])->normal;
        const int64_t *b = equation_of(planes, three[(i + 2) % 3])->normal;
        const int64_t cross[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
        for (int axis = 0; axis < 3; axis++) {
            if (cross[axis] != 0) {
                solution[axis] = add_product(solution[axis], widen(cross[axis]), own->offset);
            }
        }
        solution[3] = add_product(solution[3], widen(cross[0]), own->normal[0]);
    }
}

static bool is_axial(triple normal)
{
    return (normal.x != 0) + (normal.y != 0) + (normal.z != 0) == 1;
}

static triple corner_position(const exact_planes *planes, uint32_t first, uint32_t second, uint32_t third)
{
    const volume_plane *a = &planes->rounded.items[first];
    const volume_plane *b = &planes->rounded.items[second];
    const volume_plane *c = &planes->rounded.items[third];
    if (is_axial(a->normal) && is_axial(b->normal) && is_axial(c->normal)) {
        return triple_step(triple_step(triple_scale(a->normal, a->offset), b->normal, b->offset), c->normal, c->offset);
    }
    wide_integer solution[4];
    solve_corner(planes, (uint32_t[]){first, second, third}, solution);
    return triple_divide((triple){to_double(solution[0]), to_double(solution[1]), to_double(solution[2])},
                         to_double(solution[3]) * planes->scale);
}

// 1 in front of the cut, -1 behind it, and 0 in it.
static int corner_side(const exact_planes *planes, const exact_corner *loop, exact_polygon polygon, uint32_t corner,
                       uint32_t cut)
{
    const double height = volume_height(planes->rounded.items[cut], loop[corner].position);
    if (fabs(height) > planes->reach * SURE_HEIGHT) {
        return height > 0 ? 1 : -1;
    }
    const uint32_t three[3] = {polygon.plane, loop[corner].edge, loop[(corner > 0 ? corner : polygon.count) - 1].edge};
    if (three[0] / 2 == cut / 2 || three[1] / 2 == cut / 2 || three[2] / 2 == cut / 2) {
        return 0;
    }
    wide_integer solution[4];
    solve_corner(planes, three, solution);
    const exact_equation *equation = equation_of(planes, cut);
    wide_integer sum = add_product(widen(0), solution[3], -equation->offset);
    for (int axis = 0; axis < 3; axis++) {
        sum = add_product(sum, solution[axis], equation->normal[axis]);
    }
    return sign_of(sum) * sign_of(solution[3]) * (cut % 2 == 0 ? 1 : -1);
}

static int64_t common_divisor(int64_t left, int64_t right)
{
    while (right != 0) {
        const int64_t rest = left % right;
        left = right;
        right = rest;
    }
    return left;
}

// Scales by a power of two, which loses nothing, until the largest part is from 2^29 up to 2^30.
static triple fill_normal(triple normal)
{
    int exponent = 0;
    (void)frexp(triple_largest(normal), &exponent);
    return (triple){ldexp(normal.x, 30 - exponent), ldexp(normal.y, 30 - exponent), ldexp(normal.z, 30 - exponent)};
}

uint32_t cook_add_exact_plane(exact_planes *planes, triple normal, triple anchor, triple middle)
{
    const bool is_flipped = axis_part(normal, main_axis(normal)) < 0;
    const triple full = fill_normal(triple_scale(normal, is_flipped ? -1 : 1));
    const triple whole = {rint(full.x), rint(full.y), rint(full.z)};
    const int64_t divisor =
        common_divisor(common_divisor((int64_t)fabs(whole.x), (int64_t)fabs(whole.y)), (int64_t)fabs(whole.z));
    // Rounding may have carried the largest part up to 2^30, and halving that would leave the others no longer whole.
    const triple least = divisor == 1 ? whole : fill_normal(triple_divide(whole, (double)divisor));
    const double offset = rint(triple_dot(least, triple_distance(whole, full) == 0 ? anchor : middle) * planes->scale);
    const exact_equation equation = {{(int64_t)least.x, (int64_t)least.y, (int64_t)least.z}, (int64_t)offset};
    const uint32_t plane = 2 * cook_intern(planes->cook, &planes->equations, &equation, sizeof(equation));
    if (plane == planes->rounded.count) {
        const volume_plane rounded = {triple_unit(least), offset / (triple_length(least) * planes->scale)};
        COOK_PUSH(planes->cook, planes->rounded, rounded);
        COOK_PUSH(planes->cook, planes->rounded, volume_flip_plane(rounded));
    }
    return plane + is_flipped;
}

uint32_t cook_add_axial_plane(exact_planes *planes, int axis, double coordinate)
{
    const triple point = axis_vector(axis, coordinate);
    return cook_add_exact_plane(planes, axis_vector(axis, 1), point, point);
}

exact_planes cook_new_exact_planes(cook_context *cook, double magnitude)
{
    int exponent = 0;
    (void)frexp(1.25 * larger_double(magnitude, 0x1p-20), &exponent);
    exact_planes planes = {.cook = cook, .reach = ldexp(1, exponent), .scale = ldexp(1, 28 - exponent)};
    for (int axis = 0; axis < 3; axis++) {
        planes.bounds[axis][0] = cook_add_axial_plane(&planes, axis, -planes.reach);
        planes.bounds[axis][1] = cook_add_axial_plane(&planes, axis, planes.reach);
    }
    return planes;
}

exact_polygon cook_whole_plane(const exact_planes *planes, exact_corners *corners, uint32_t plane)
{
    const triple normal = planes->rounded.items[plane].normal;
    const int axis = main_axis(normal);
    const bool faces_up = axis_part(normal, axis) > 0;
    const uint32_t *across = planes->bounds[(axis + (faces_up ? 1 : 2)) % 3];
    const uint32_t *along = planes->bounds[(axis + (faces_up ? 2 : 1)) % 3];
    const uint32_t edges[4] = {along[0], across[1], along[1], across[0]};
    for (int i = 0; i < 4; i++) {
        COOK_PUSH(planes->cook, *corners,
                  (exact_corner){corner_position(planes, plane, edges[(i + 3) % 4], edges[i]), edges[i]});
    }
    return (exact_polygon){plane, (uint32_t)corners->count - 4, 4};
}

// Where the border of a polygon comes onto one side of a cut, or leaves it.
typedef struct border_crossing {
    uint32_t before; // the last corner before the crossing, or the corner that is in the cut
    bool is_corner;
    triple position;
} border_crossing;

// Appends the part that runs from one crossing round to the other, and closes it along the cut.
static exact_polygon append_part(exact_corners *corners, exact_polygon polygon, uint32_t cut,
                                 const border_crossing *from, const border_crossing *to)
{
    const exact_corner *loop = &corners->items[polygon.first];
    const uint32_t first = (uint32_t)corners->count;
    corners->items[corners->count++] = (exact_corner){from->position, loop[from->before].edge};
    for (uint32_t i = from->before; i != to->before;) {
        i = i + 1 < polygon.count ? i + 1 : 0;
        corners->items[corners->count++] = loop[i];
    }
    corners->count -= to->is_corner;
    corners->items[corners->count++] = (exact_corner){to->position, cut};
    return (exact_polygon){polygon.plane, first, (uint32_t)corners->count - first};
}

void cook_split_exactly(const exact_planes *planes, exact_corners *corners, exact_polygon polygon, uint32_t cut,
                        exact_polygon parts[2])
{
    COOK_RESERVE(planes->cook, *corners, corners->count + polygon.count + 4);
    const exact_corner *loop = &corners->items[polygon.first];
    border_crossing onto[2] = {{.before = CUBBY_NONE}, {.before = CUBBY_NONE}};
    bool reaches[2] = {false, false};
    const int last_side = corner_side(planes, loop, polygon, polygon.count - 1, cut);
    int previous = last_side;
    for (uint32_t i = 0; i < polygon.count; i++) {
        const int side = i + 1 < polygon.count ? corner_side(planes, loop, polygon, i, cut) : last_side;
        if (side != 0 && side != previous) {
            onto[side > 0] = (border_crossing){(i > 0 ? i : polygon.count) - 1, previous == 0, {0, 0, 0}};
        }
        reaches[side > 0] |= side != 0;
        previous = side;
    }
    if (!reaches[0] || !reaches[1]) {
        for (int side = 0; side < 2; side++) {
            parts[side] = (exact_polygon){polygon.plane, polygon.first, reaches[side] ? polygon.count : 0};
        }
        return;
    }
    for (int side = 0; side < 2; side++) {
        const exact_corner *before = &loop[onto[side].before];
        onto[side].position =
            onto[side].is_corner ? before->position : corner_position(planes, polygon.plane, before->edge, cut);
    }
    parts[0] = append_part(corners, polygon, cut, &onto[0], &onto[1]);
    parts[1] = append_part(corners, polygon, cut, &onto[1], &onto[0]);
}
