// The levels that the renderer's suites share, and their triangles as the public API gives them.
#ifndef CUBBY_TESTS_RENDER_LEVELS_H
#define CUBBY_TESTS_RENDER_LEVELS_H

#include "tests/space3d/rooms.h"

// Boxes of odd sizes that meet in parts of their faces, turned and moved so that no coordinate is exact.
static inline const cubby_level *cook_ragged_rooms(uint64_t seed, double degrees, double distance)
{
    rooms *plan = new_rooms();
    cook_random random = {seed};
    for (int column = 0; column < 6; column++) {
        for (float z = 0; z < 30;) {
            const float low = (float)cook_random_between(&random, 0, 3);
            const float high = (float)cook_random_between(&random, 4, 9);
            const float end = z + (float)cook_random_between(&random, 2, 7);
            add_room(plan, (cubby_vec3){5 * column, low, z}, (cubby_vec3){5 * column + 5, high, end});
            z = end + (float)cook_random_below(&random, 3);
        }
    }
    for (uint32_t i = 0; i < 8 * plan->count; i++) {
        plan->vertices[i] =
            to_floats(triple_add(mine_turn(from_floats(plan->vertices[i]), degrees), (triple){distance, 0, distance}));
    }
    return open_result(cook_rooms(plan));
}

static inline const cubby_level *cook_warped_mine(double reach)
{
    mine dug = dig_mine((mine_plan){.seed = 3, .cub_count = 120, .moved = 0.5, .reach = reach, .turn = 17});
    const cubby_level *level = open_result(keep_result(cubby_cook_geometry3(&dug.geometry, NULL)));
    free_mine(&dug);
    return level;
}

// Rooms that overlap, with turned crates in them; and unless `is_plain`, water and glass.
static inline const cubby_level *cook_carved_rooms(uint64_t seed, bool is_plain)
{
    cook_random random = {seed};
    const char *steps = "{'box':'hall','from':[0,0,0],'to':[24,5,6]}";
    for (int i = 0; i < 16; i++) {
        const double x = cook_random_between(&random, 0, 22);
        const double y = cook_random_between(&random, -1, 3);
        const double z = cook_random_between(&random, -5, 5);
        const double size = i < 6 ? 7 : cook_random_between(&random, 1, 3);
        const char *kind = i < 6                ? ""
                           : is_plain || i < 14 ? ",'solid':true"
                           : i == 14            ? ",'material':'water'"
                                                : ",'material':'glass'";
        steps = test_format("%s,{'box':'b%d','from':[%g,%g,%g],'to':[%g,%g,%g]%s}", steps, i, x, y, z, x + size,
                            y + size / 2 + 1, z + size, kind);
        steps = i % 2 == 0 ? steps : test_format("%s,{'move':'b%d','turn':%d}", steps, i, 7 * i);
    }
    write_quoted("cubby.json", "{'materials':{'water':{'solid':false},'glass':{}}}");
    return cook_and_open(write_quoted("carved.cubs.json",
                                      test_format("{'format':'cubs','version':1,'carve':true,'steps':[%s]}", steps)));
}

enum {
    SEALED_LEVEL_COUNT = 5, // these have nothing but plain walls
    RENDER_LEVEL_COUNT = 8,
};

static inline const cubby_level *render_level(int index)
{
    switch (index) {
    case 0:
        return cook_ragged_rooms(1, 0, 0);
    case 1:
        return cook_ragged_rooms(2, 23, 0);
    case 2:
        return cook_ragged_rooms(3, 41, 300);
    case 3:
        return cook_warped_mine(7);
    case 4:
        return cook_carved_rooms(4, true);
    case 5:
        return cook_carved_rooms(5, false);
    case 6:
        return cook_and_open(project_path("tests/compatibility/format1/rooms.cubs.json"));
    default:
        return cook_and_open(project_path("samples/levels/station.cubs.json"));
    }
}

static inline triple side_corner(const cubby_level *level, const cubby_side3 *side, uint32_t corner)
{
    size_t count = 0;
    return from_floats(cubby_get_vertices3(level, &count)[side->triangles[corner]]);
}

static inline triple cross_of(const triple corners[3])
{
    return triple_cross(triple_subtract(corners[1], corners[0]), triple_subtract(corners[2], corners[0]));
}

#endif
