// Encloses each side of each 3D cell in a slab, for sphere sweeps.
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

static triple mean_normal(const cubby_level *level, blob_range triangles)
{
    triple sum = {0, 0, 0};
    for (uint32_t i = triangles.first; i < triangles.first + triangles.count; i++) {
        sum = triple_add(sum, cooked_triangle_cross(level, i));
    }
    return triple_unit_quick(sum);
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
    return cell->flags == 0 && (level_cubs(level)[cell->cub].flags & BLOB_CUB_OVERLAPS) == 0;
}

static uint32_t plain_exit(const cubby_level *level, const blob_side3 *side)
{
    if (side->kind != BLOB_SIDE_PORTAL || side->contents != BLOB_CONTENTS_EMPTY) {
        return BLOB_NONE;
    }
    const blob_cell3 *beyond = &level_cells3(level)[side->neighbour];
    return has_space_to_itself(level, beyond) && beyond->contents == BLOB_CONTENTS_EMPTY ? side->neighbour : BLOB_NONE;
}

// The heights are those along the normal as it is stored. The runtime allows for their own rounding.
static void fill_slabs(const cubby_level *level, uint32_t cell, blob_slabs3 *slabs)
{
    const blob_cell3 *record = &level_cells3(level)[cell];
    const triple center = {record->center[0], record->center[1], record->center[2]};
    slabs->contents = record->contents;
    // The space above all the slabs is convex and meets no side, so it is inside the cell if it holds the centre.
    slabs->has_core = record->sides.count <= BLOB_SLABS && has_space_to_itself(level, record);
    for (uint32_t i = 0; i < slabs->sides.count; i++) {
        const blob_side3 *side = &level_sides3(level)[slabs->sides.first + i];
        const triple mean = mean_normal(level, side->triangles);
        slabs->x[i] = (float)mean.x;
        slabs->y[i] = (float)mean.y;
        slabs->z[i] = (float)mean.z;
        const triple normal = {slabs->x[i], slabs->y[i], slabs->z[i]};
        slabs->inner[i] = (float)heights_of(level, side->triangles, normal).high;
        slabs->outer[i] = (float)lowest_height_of_cell(level, cell, normal);
        slabs->exits[i] = plain_exit(level, side);
        slabs->has_core &= triple_dot(normal, center) > slabs->inner[i];
    }
}

void cook_build_slabs(cook_context *cook, const cook_stage *stage)
{
    const cubby_level *level = &stage->sections->level;
    const uint32_t cell_count = level_cells3_count(level);
    blob_slabs3 *slabs = COOK_NEW(cook, blob_slabs3, (size_t)cell_count + level_sides3_count(level) / BLOB_SLABS);
    uint32_t count = cell_count;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        blob_range rest = level_cells3(level)[cell].sides;
        for (blob_slabs3 *record = &slabs[cell]; rest.count > 0; record = &slabs[record->more]) {
            record->sides = (blob_range){rest.first, rest.count < BLOB_SLABS ? rest.count : BLOB_SLABS};
            fill_slabs(level, cell, record);
            rest = (blob_range){rest.first + record->sides.count, rest.count - record->sides.count};
            record->more = rest.count > 0 ? count++ : 0;
        }
    }
    cook_set_slabs3(cook, stage->sections, slabs, count);
}
