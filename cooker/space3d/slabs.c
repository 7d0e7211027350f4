// Encloses each side of each 3D cell in a slab, for sweeps.
#include "formats/slabs.h"

#include "cooker/space3d/cooked.h"
#include "cooker/space3d/space3d.h"

#include <float.h>

// A cell with more triangles is bounded by its box, so that the work stays linear.
enum {
    SLAB_MOST_TRIANGLES = 256
};

typedef struct height_range {
    double low;
    double high;
} height_range;

static triple slab_normal(blob_slab3 slab)
{
    const triple steps = {slab.normal[0], slab.normal[1], slab.normal[2]};
    return triple_subtract(triple_divide(steps, BLOB_SLAB_UNIT), (triple){1, 1, 1});
}

// Rounding cannot lengthen a normal by a whole step, so one that starts a step short ends no longer than 1.
static blob_slab3 round_mean_normal(const cubby_level *level, blob_range triangles)
{
    triple sum = {0, 0, 0};
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        sum = triple_add(sum, cooked_triangle_cross(level, i));
    }
    const double middle = BLOB_SLAB_UNIT + 0.5;
    const triple steps = triple_step((triple){middle, middle, middle}, triple_unit(sum), BLOB_SLAB_UNIT - 1);
    return (blob_slab3){{(uint8_t)steps.x, (uint8_t)steps.y, (uint8_t)steps.z}, 0};
}

static height_range heights_of(const cubby_level *level, blob_range triangles, triple normal)
{
    height_range range = {DBL_MAX, -DBL_MAX};
    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        const double height = triple_dot(normal, cooked_corner(level, triangles.first + i / 3, i % 3));
        range.low = height < range.low ? height : range.low;
        range.high = height > range.high ? height : range.high;
    }
    return range;
}

static double lowest_height_of_cell(const cubby_level *level, uint32_t index, triple normal)
{
    const blob_range triangles = cell3_triangles(level, index);
    if (triangles.count <= SLAB_MOST_TRIANGLES) {
        return heights_of(level, triangles, normal).low;
    }
    const blob_cell3 *cell = &level_cells3(level)[index];
    const triple corner = {(normal.x < 0 ? cell->maximum : cell->minimum)[0],
                           (normal.y < 0 ? cell->maximum : cell->minimum)[1],
                           (normal.z < 0 ? cell->maximum : cell->minimum)[2]};
    return triple_dot(normal, corner);
}

static bool has_space_to_itself(const cubby_level *level, const blob_cell3 *cell)
{
    return cell->flags == 0 && (level_cubs_at(level, cell->cub).flags & BLOB_CUB_OVERLAPS) == 0;
}

static bool is_plainly_open(const cubby_level *level, const blob_side3 *side)
{
    if (side->kind != BLOB_SIDE_PORTAL || side->contents != BLOB_CONTENTS_EMPTY) {
        return false;
    }
    const blob_cell3 *beyond = &level_cells3(level)[side->neighbour];
    return has_space_to_itself(level, beyond) && beyond->contents == BLOB_CONTENTS_EMPTY;
}

// The upper half of a float, rounded up or down.
static uint16_t round_height(double height, bool is_upward)
{
    const float narrow = (float)height;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return (uint16_t)((bits + ((narrow > 0) == is_upward ? UINT16_MAX : 0)) >> 16);
}

// The heights are those along the normal as it is stored. They allow for the rounding of a point's offset from the
// centre.
static void fill_slabs(const cubby_level *level, uint32_t index, blob_slab3 *slabs, uint16_t *heights)
{
    const blob_cell3 *cell = &level_cells3(level)[index];
    const double rounding = volume_box_diagonal(cooked_cell_box(cell)) * 0x1p-20;
    // The space above all the slabs is convex and meets no side, so it is inside the cell if it holds the centre.
    bool has_core = has_space_to_itself(level, cell);
    for (size_t i = cell->sides.first; i < cell->sides.first + cell->sides.count; i++) {
        const blob_side3 side = level_sides3_at(level, (uint32_t)i);
        slabs[i] = round_mean_normal(level, side.triangles);
        slabs[i].flags = is_plainly_open(level, &side) ? BLOB_SLAB_IS_OPEN : 0;
        const triple normal = slab_normal(slabs[i]);
        const double center = triple_dot(normal, triple_from_floats(cell->center));
        const double inner = heights_of(level, side.triangles, normal).high - center + rounding;
        heights[2 * i + 1] = round_height(inner, true);
        heights[2 * i + 2] = round_height(lowest_height_of_cell(level, index, normal) - center - rounding, false);
        has_core &= inner < 0;
    }
    slabs[cell->sides.first].flags |= has_core && cell->sides.count > 0 ? BLOB_SLAB_HAS_CORE : 0;
}

void cook_build_slabs(cook_context *cook, const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    const size_t count = (size_t)level_sides3_count(level) + BLOB_SLABS;
    blob_slab3 *slabs = COOK_NEW(cook, blob_slab3, count);
    uint16_t *heights = COOK_NEW(cook, uint16_t, 2 * count);
    for (uint32_t cell = 0; cell < level_cells3_count(level); cell++) {
        fill_slabs(level, cell, slabs, heights);
    }
    cook_set_slabs3(cook, stage->sections, slabs, count);
    cook_set_slab_heights3(cook, stage->sections, heights, 2 * count);
}
