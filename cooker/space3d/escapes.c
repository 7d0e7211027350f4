// The rays of one heading fill a pyramid, and from all of a cell they fill its shadow: the cell swept by that pyramid.
// The heading escapes if a flood through the sides that the shadow meets finds only open portals and sky.
#include "cooker/space3d/escapes.h"

#include "runtime/internal.h"

enum {
    SHADOW_PLANES = 5,
    PYRAMID_EDGES = 4,
    // Only cells with this share of the level's box are tried, since few rays start in the others.
    LEAST_SHARE = 2048,
    MOST_TRIED_CELLS = 1024,
    MOST_FLOODED_SIDES = 1024,
};

typedef struct cell_shadow {
    triple edges[PYRAMID_EDGES];
    volume_plane planes[SHADOW_PLANES]; // it lies above all of them
} cell_shadow;

typedef struct escape_search {
    cook_context *cook;
    const cubby_level *level;
    const blob_hull3 *hulls;
    uint32_t *visits; // for each cell, the last flood that reached it
    uint32_t flood;
    cook_indices stack;
    volume_points points;
} escape_search;

static triple heading_axis(uint32_t heading, uint32_t axis)
{
    const double sign = (heading >> axis & 1U) != 0 ? -1 : 1;
    return (triple){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

static cell_shadow cast_shadow(const volume_points *corners, uint32_t heading)
{
    const triple along = heading_axis(heading, heading / 8);
    const triple second = heading_axis(heading, (heading / 8 + 1) % 3);
    const triple third = heading_axis(heading, (heading / 8 + 2) % 3);
    cell_shadow shadow = {
        {along, triple_add(along, second), triple_add(along, third), triple_add(along, triple_add(second, third))},
        {{along, 0}, {second, 0}, {third, 0}, {triple_subtract(along, second), 0}, {triple_subtract(along, third), 0}},
    };
    for (int i = 0; i < SHADOW_PLANES; i++) {
        shadow.planes[i].offset = cook_height_range(shadow.planes[i], corners).x;
    }
    return shadow;
}

// Whether a ray in the shadow might leave by a triangle. To touch one is free.
static bool shadow_meets(const cell_shadow *shadow, const cubby_level *level, uint32_t triangle)
{
    triple corners[3] = {cooked_corner(level, triangle, 0), cooked_corner(level, triangle, 1),
                         cooked_corner(level, triangle, 2)};
    for (int i = 0; i < SHADOW_PLANES; i++) {
        if (cook_height_range(shadow->planes[i], &(volume_points){corners, 3, 3}).y <= 0) {
            return false;
        }
    }
    const triple inward = volume_triangle_cross(corners[0], corners[1], corners[2]);
    bool faces_rays = false;
    for (int i = 0; i < PYRAMID_EDGES; i++) {
        faces_rays |= triple_dot(inward, shadow->edges[i]) < 0;
    }
    return faces_rays;
}

// Returns false if the side might stop a ray in the shadow.
static bool flood_side(escape_search *search, const cell_shadow *shadow, uint32_t cell, uint32_t side)
{
    const blob_range triangles = level_sides3_at(search->level, side).triangles;
    bool is_met = false;
    for (uint32_t i = 0; i < triangles.count && !is_met; i++) {
        is_met = shadow_meets(shadow, search->level, triangles.first + i);
    }
    const uint32_t exit = is_met ? cook_side_exit(search->level, cell, side) : BLOB_EXIT_SKY;
    if (exit < BLOB_EXIT_SIDE && search->visits[exit] != search->flood) {
        search->visits[exit] = search->flood;
        COOK_PUSH(search->cook, search->stack, exit);
    }
    return exit < BLOB_EXIT_SIDE || exit == BLOB_EXIT_SKY;
}

static bool heading_escapes(escape_search *search, uint32_t first, uint32_t heading)
{
    const cell_shadow shadow = cast_shadow(&search->points, heading);
    search->visits[first] = ++search->flood;
    search->stack.count = 0;
    COOK_PUSH(search->cook, search->stack, first);
    uint32_t side_count = 0;
    for (size_t next = 0; next < search->stack.count; next++) {
        const uint32_t cell = search->stack.items[next];
        const blob_hull3 *hull = &search->hulls[cell];
        if ((hull->escapes >> heading & 1U) != 0) {
            continue;
        }
        const blob_range sides = level_cells3(search->level)[cell].sides;
        side_count += sides.count;
        if (hull->shape != BLOB_HULL_CONVEX || side_count > MOST_FLOODED_SIDES) {
            return false;
        }
        for (uint32_t side = sides.first; side < sides.first + sides.count; side++) {
            if (!flood_side(search, &shadow, cell, side)) {
                return false;
            }
        }
    }
    return true;
}

static double box_volume(volume_box box)
{
    const triple size = triple_subtract(box.maximum, box.minimum);
    return size.x * size.y * size.z;
}

static bool has_sky(const cubby_level *level)
{
    for (uint32_t side = 0; side < level_sides3_count(level); side++) {
        if (level_sides3_at(level, side).kind == BLOB_SIDE_SKY) {
            return true;
        }
    }
    return false;
}

bool cook_find_escapes(cook_context *cook, const cubby_level *level, blob_hull3 *hulls)
{
    if (!has_sky(level)) {
        return false;
    }
    const uint32_t cell_count = level_cells3_count(level);
    volume_box whole = volume_empty_box();
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        whole = volume_join_boxes(whole, cooked_cell_box(&level_cells3(level)[cell]));
    }
    escape_search search = {cook, level, hulls, .visits = COOK_NEW(cook, uint32_t, cell_count)};
    uint32_t found = 0;
    for (uint32_t cell = 0, tried = 0; cell < cell_count && tried < MOST_TRIED_CELLS; cell++) {
        // A hull with folds is larger than its cell.
        if (hulls[cell].folds == 0 &&
            LEAST_SHARE * box_volume(cooked_cell_box(&level_cells3(level)[cell])) >= box_volume(whole)) {
            cook_read_cell3(cook, level, cell, &search.points, NULL);
            for (uint32_t heading = 0; heading < BLOB_HEADINGS3 && search.points.count > 0; heading++) {
                hulls[cell].escapes |= (uint32_t)heading_escapes(&search, cell, heading) << heading;
            }
            found |= hulls[cell].escapes;
            tried++;
        }
    }
    cook_free(cook, search.visits);
    cook_free(cook, search.stack.items);
    cook_free(cook, search.points.items);
    return found != 0;
}
