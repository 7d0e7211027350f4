#include "runtime/core/verify.h"

static const verify_rule space3d_rules[] = {
    VERIFY_FIELD(cells3, blob_cell3, sides, VERIFY_RANGE, sides3),
    VERIFY_FIELD(cells3, blob_cell3, cub, VERIFY_INDEX, cubs),
    VERIFY_FIELD(cells3, blob_cell3, contents, VERIFY_INDEX, contents),
    VERIFY_FLOATS(cells3, blob_cell3, center, 9),
    VERIFY_FIELD(sides3, blob_side3, triangles, VERIFY_RANGE, triangles3),
    VERIFY_FIELD(sides3, blob_side3, neighbour, VERIFY_OPTIONAL_INDEX, cells3),
    VERIFY_FIELD(sides3, blob_side3, twin, VERIFY_OPTIONAL_INDEX, sides3),
    VERIFY_FIELD(sides3, blob_side3, contents, VERIFY_INDEX, contents),
    VERIFY_FIELD(sides3, blob_side3, material, VERIFY_BYTE_INDEX, materials),
    VERIFY_FIELDS(triangles3, blob_triangle3, vertices, 3, VERIFY_INDEX, vertices3),
    VERIFY_FLOATS(vertices3, blob_vertex3, position, 3),
    VERIFY_FIELDS(cubs, blob_cub, name, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(cubs, blob_cub, cells, VERIFY_RANGE, cells3),
    VERIFY_FIELD(cubs, blob_cub, material, VERIFY_OPTIONAL_INDEX, materials),
    VERIFY_ITEMS(cubs_by_name, VERIFY_INDEX, cubs),
    VERIFY_FIELD(candidates3, blob_candidate3, cell, VERIFY_INDEX, cells3),
    VERIFY_FIELD(hulls3, blob_hull3, more, VERIFY_INDEX, hulls3),
    VERIFY_FIELD(hulls3, blob_hull3, folds, VERIFY_INDEX, hulls3),
    VERIFY_FIELD(hulls3, blob_hull3, contents, VERIFY_INDEX, contents),
    VERIFY_FIELD(facets3, blob_facets3, more, VERIFY_INDEX, facets3),
    VERIFY_FIELD(walls3, blob_wall3, corners, VERIFY_RANGE, wall_corners3),
    VERIFY_FIELD(walls3, blob_wall3, cub, VERIFY_INDEX, cubs),
    VERIFY_FIELD(walls3, blob_wall3, material, VERIFY_INDEX, materials),
    VERIFY_FIELD(walls3, blob_wall3, gate, VERIFY_OPTIONAL_INDEX, gates),
    VERIFY_FIELD(walls3, blob_wall3, neighbour, VERIFY_OPTIONAL_INDEX, cubs),
    VERIFY_ITEMS(wall_corners3, VERIFY_INDEX, vertices3),
    VERIFY_FIELDS(origins3, blob_origin3, name, 2, VERIFY_INDEX, strings),
    VERIFY_FIELD(patches3, blob_patch3, corners, VERIFY_RANGE, wall_corners3),
    VERIFY_FIELD(patches3, blob_patch3, origin, VERIFY_INDEX, origins3),
    VERIFY_ITEMS(cell_patches3, VERIFY_RANGE, patches3),
    VERIFY_ITEMS(cub_hulls, VERIFY_RANGE, cub_hull_triangles),
    VERIFY_FIELDS(cub_hull_triangles, blob_triangle3, vertices, 3, VERIFY_INDEX, vertices3),
};

// The sides' triangles follow one another, and a portal has a twin that leads back from the cell beyond.
static bool verify_sides3(const cubby_level *level)
{
    uint32_t next_triangle = 0;
    for (uint32_t i = 0; i < level_sides3_count(level); i++) {
        const blob_side3 side = level_sides3_at(level, i);
        if (side.triangles.first != next_triangle || side.triangles.count == 0 || side.kind > BLOB_SIDE_SKY ||
            (side.kind == BLOB_SIDE_PORTAL) != (side.neighbour != BLOB_NONE)) {
            return false;
        }
        next_triangle += side.triangles.count;
        if (side.kind == BLOB_SIDE_PORTAL) {
            const blob_range beyond = level_cells3(level)[side.neighbour].sides;
            const blob_side3 twin = level_sides3_at(level, side.twin != BLOB_NONE ? side.twin : i);
            if (side.twin - beyond.first >= beyond.count || twin.twin != i || twin.kind != BLOB_SIDE_PORTAL) {
                return false;
            }
        }
    }
    return true;
}

static bool verify_locator3(const cubby_level *level)
{
    for (uint32_t i = 0; i < level_grids3_count(level); i++) {
        const blob_grid3 *grid = &level_grids3(level)[i];
        if (((grid->size[0] - 1) | (grid->size[1] - 1) | (grid->size[2] - 1)) >= BLOB_LOCATOR3_MOST_SIZE ||
            (uint64_t)grid->first_bucket + (uint64_t)grid->size[0] * grid->size[1] * grid->size[2] >
                level_buckets3_count(level)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < level_buckets3_count(level); i++) {
        const blob_bucket3 bucket = level_buckets3(level)[i];
        if (bucket.count != BLOB_NONE && (uint64_t)bucket.first + bucket.count > level_candidates3_count(level)) {
            return false;
        }
    }
    return true;
}

// Checks a record of a chain, which must lead onward to end.
static bool verify_exits3(const cubby_level *level, const uint32_t *exits, uint32_t index, uint32_t more,
                          uint32_t facet_count)
{
    for (int lane = 0; lane < BLOB_LANES3; lane++) {
        const uint32_t exit = exits[lane];
        if (exit >= level_cells3_count(level) && exit - BLOB_EXIT_FILLED >= level_cells3_count(level) &&
            exit != BLOB_EXIT_SKY && exit != BLOB_EXIT_UNSURE &&
            (exit - BLOB_EXIT_PANES) / BLOB_LANES3 >= level_panes3_count(level) &&
            exit - BLOB_EXIT_SIDE >= level_sides3_count(level) && exit - BLOB_EXIT_FACETS >= facet_count &&
            exit - BLOB_EXIT_WALL >= level_materials_count(level)) {
            return false;
        }
    }
    return more == 0 || more > index;
}

static bool verify_steering3(const cubby_level *level)
{
    // Larger counts would let one kind of exit pass for another.
    bool is_sound = level_hulls3_count(level) >= level_cells3_count(level) &&
                    level_panes3_count(level) <= (BLOB_EXIT_FACETS - BLOB_EXIT_PANES) / BLOB_LANES3 &&
                    (level_hulls3_count(level) | level_sides3_count(level) | level_facets3_count(level)) <
                        BLOB_EXIT_FILLED - BLOB_EXIT_SIDE;
    for (uint32_t i = 0; i < level_hulls3_count(level) && is_sound; i++) {
        const blob_hull3 *hull = &level_hulls3(level)[i];
        is_sound = verify_exits3(level, hull->exits, i, hull->more, level_facets3_count(level));
    }
    for (uint32_t i = 0; i < level_facets3_count(level) && is_sound; i++) {
        is_sound = verify_exits3(level, level_facets3(level)[i].exits, i, level_facets3(level)[i].more, 0);
    }
    for (uint32_t i = 0; i < level_panes3_count(level) && is_sound; i++) {
        is_sound = verify_exits3(level, level_panes3(level)[i].exits, i, 0, 0);
    }
    return is_sound;
}

bool cubbyi_verify_space3d(const cubby_level *level)
{
    return VERIFY_RULES(level, space3d_rules) && verify_sides3(level) && verify_locator3(level) &&
           verify_steering3(level);
}
