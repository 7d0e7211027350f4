// The flood over 3D cells: slabs pick the sides that a shape may touch, and their triangles decide.
#include "runtime/core/vector/lanes.h"
#include "runtime/shape/sweep/flood.h"
#include "runtime/space3d/cell3.h"

// The plane of a side goes on far beyond the side, so a slab alone would send the flood to many cells that are nowhere
// near.
static inline bool cell_is_clear_of_corridor(const cell_flood *flood, uint32_t cell)
{
    const blob_cell3 *record = &level_cells3(flood->query->level)[cell];
    const flood_corridor *corridor = &flood->corridor;
    uint32_t apart = 0;
    for (int axis = 0; axis < 3; axis++) {
        apart |= record->minimum[axis] > corridor->middle[axis] + corridor->extent[axis];
        apart |= record->maximum[axis] < corridor->middle[axis] - corridor->extent[axis];
    }
    return apart != 0 && flood->needs_only_walls;
}

// Reads a triangle, unless it is clear of the corridor's box.
static bool read_flood_triangle(const cell_flood *flood, uint32_t triangle, wall_face *face)
{
    const cubby_level *level = flood->query->level;
    const uint32_t *indices = level_triangles3(level)[triangle].vertices;
    const float *a = level_vertices3(level)[indices[0]].position;
    const float *b = level_vertices3(level)[indices[1]].position;
    const float *c = level_vertices3(level)[indices[2]].position;
    for (int axis = 0; axis < 3; axis++) {
        const float low = a[axis] < b[axis] ? a[axis] : b[axis];
        const float high = a[axis] > b[axis] ? a[axis] : b[axis];
        if (((low < c[axis] ? low : c[axis]) > flood->corridor.middle[axis] + flood->corridor.extent[axis]) |
            ((high > c[axis] ? high : c[axis]) < flood->corridor.middle[axis] - flood->corridor.extent[axis])) {
            return false;
        }
    }
    face->corners[0] = triple_from_floats(a);
    face->corners[1] = triple_from_floats(b);
    face->corners[2] = triple_from_floats(c);
    face->normal = triple_unit(triple_cross(triple_subtract(face->corners[1], face->corners[0]),
                                            triple_subtract(face->corners[2], face->corners[0])));
    face->is_triangle = true;
    return true;
}

static bool cell_shares_space(const cubby_level *level, uint32_t cell)
{
    return (LEVEL_FIELD(level, cubs, blob_cub, level_cells3(level)[cell].cub, flags) & BLOB_CUB_OVERLAPS) != 0;
}

// Cubs may share space without being linked, and a flood must not enter one of those unless the shape really does.
static bool flood_touches_portal(const cell_flood *flood, const wall_face *face)
{
    const rounded_box grown = {triple_from_floats(flood->corridor.half), flood->corridor.radius};
    shape_approach approach = {0, first_face_separation(face, &grown, flood->query->from)};
    return approach.separation.gap <= 0 || approach_obstacle(&approach, cubbyi_face_separation, face, &grown,
                                                             flood->query->from, flood->motion, flood->limit);
}

LANES_APART void meet_flood_side3(cell_flood *flood, uint32_t cell, uint32_t index)
{
    const blob_side3 side = level_sides3_at(flood->query->level, index);
    const bool is_portal = side.kind == BLOB_SIDE_PORTAL;
    flood->is_under_sky |= side.kind == BLOB_SIDE_SKY;
    if (is_portal && cell_is_clear_of_corridor(flood, side.neighbour)) {
        return;
    }
    flood_face face;
    face.blocker = cubbyi_find_side_blocker3(flood->query->level, &side, &flood->filter);
    face.blocker.blocks |= !is_portal && flood->query->sky_blocks;
    face.contents = side.contents;
    face.cell = cell;
    face.edge = 0;
    const bool is_met = flood->mode == FLOOD_MEET_WALLS ? face.blocker.blocks : flood->mode == FLOOD_MEET_ALL;
    if (!is_met && is_portal && flood->needs_only_walls && !cell_shares_space(flood->query->level, side.neighbour)) {
        flood_reach_cell(flood, side.neighbour);
    }
    for (uint32_t i = 0; i < side.triangles.count; i++) {
        if (!is_met && (!is_portal || flood_is_marked(flood, side.neighbour))) {
            return;
        }
        if (read_flood_triangle(flood, side.triangles.first + i, &face.geometry) &&
            (is_met ? flood->meet(flood, &face) : flood_touches_portal(flood, &face.geometry)) && is_portal) {
            flood_reach_cell(flood, side.neighbour);
        }
    }
}

// Goes on through a side that its slab calls open.
static inline void cross_open_side3(cell_flood *flood, uint32_t side)
{
    const uint32_t beyond = LEVEL_FIELD(flood->query->level, sides3, blob_side3, side, neighbour);
    if (beyond != BLOB_NONE && !flood_is_marked(flood, beyond) && !cell_is_clear_of_corridor(flood, beyond)) {
        flood_reach_cell(flood, beyond);
    }
}

// Loading from the right place gives a comparison that holds in the first few lanes.
static const int32_t slab_lanes_in_use[2 * BLOB_SLABS] = {-1, -1, -1, -1, -1, -1, -1, -1};
static const uint32_t slab_low_bytes[BLOB_SLABS] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
static const int32_t slab_upper_halves[BLOB_SLABS] = {-65536, -65536, -65536, -65536, -65536, -65536, -65536, -65536};

#define LANES_KERNEL "runtime/shape/sweep/flood3_kernel.h"
#include "runtime/core/vector/each_set.h"

void cubbyi_spread_flood3(cell_flood *flood)
{
    LANES_CHOOSE(flood->query->level, spread_flood3)(flood);
}

bool cubbyi_core_holds3(const cubby_level *level, uint32_t cell, triple point)
{
    if (cell >= level_cells3_count(level) || level_slabs3_count(level) == 0) {
        return false;
    }
    const blob_cell3 *record = &level_cells3(level)[cell];
    const float position[3] = {(float)point.x, (float)point.y, (float)point.z};
    const float rounding = (float)triple_largest(point) * FLOOD_ROUNDING;
    return record->sides.count > 0 && (level_slabs3(level)[record->sides.first].flags & BLOB_SLAB_HAS_CORE) != 0 &&
           LANES_CHOOSE(level, is_above_slabs)(level, record, position, rounding);
}
