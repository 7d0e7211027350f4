// Small 3D levels made of boxes, for cases whose answers can be worked out by hand.
#ifndef CUBBY_TESTS_SPACE3D_ROOMS_H
#define CUBBY_TESTS_SPACE3D_ROOMS_H

#include "tests/space3d/oracle.h"

enum {
    MOST_ROOMS = 512,
    MINUS_X = 0,
    PLUS_X = 1,
    MINUS_Y = 2,
    PLUS_Y = 3,
    ROOM_WALL = 0,
    ROOM_GLASS = 1,
    ROOM_WATER = 2,
};

typedef struct rooms {
    cubby_vec3 vertices[8 * MOST_ROOMS];
    cubby_cook_cub cubs[MOST_ROOMS];
    uint32_t count;
} rooms;

static inline rooms *new_rooms(void)
{
    return test_allocate(1, sizeof(rooms));
}

// Each box has vertices of its own, so every link depends on welding.
static inline cubby_cook_cub *add_room(rooms *plan, cubby_vec3 low, cubby_vec3 high)
{
    for (uint32_t i = 0; i < 8; i++) {
        plan->cubs[plan->count].corners[i] = 8 * plan->count + i;
        plan->vertices[8 * plan->count + i] =
            (cubby_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    }
    return &plan->cubs[plan->count++];
}

// A box 4 high and 4 deep.
static inline cubby_cook_cub *add_slice(rooms *plan, float from_x, float to_x)
{
    return add_room(plan, (cubby_vec3){from_x, 0, 0}, (cubby_vec3){to_x, 4, 4});
}

static inline const cubby_cook_result *cook_rooms(const rooms *plan)
{
    static const cubby_cook_material materials[] = {
        {.name = "wall"}, {.name = "glass"}, {.name = "water", .passable = true}};
    const cubby_geometry3 geometry = {
        .common = {.materials = materials, .material_count = COOK_LENGTH(materials)},
        .vertices = plan->vertices,
        .vertex_count = 8 * (size_t)plan->count,
        .cubs = plan->cubs,
        .cub_count = plan->count,
    };
    return keep_result(cubby_cook_geometry3(&geometry, NULL));
}

static inline cubby_hit3 shoot(const cubby_level *level, cubby_vec3 from, cubby_vec3 to, const cubby_filter *filter)
{
    return cubby_raycast3(level, &(cubby_ray3){from, to, CUBBY_NONE}, filter);
}

// Along the middle of a row of slices.
static inline cubby_hit3 shoot_along(const cubby_level *level, float from_x, float to_x, const cubby_filter *filter)
{
    return shoot(level, (cubby_vec3){from_x, 1.5F, 2.25F}, (cubby_vec3){to_x, 1.5F, 2.25F}, filter);
}

static inline void assert_stops_at(cubby_hit3 hit, float x)
{
    ck_assert(hit.hit && !hit.start_solid);
    ck_assert_float_eq_tol(hit.point.x, x, 1e-3F);
}

#endif
