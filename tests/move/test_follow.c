// The mover and the planner agree: a mover follows a thousand planned paths in each dimension.
#include "tests/move/follow.h"

#include <stdlib.h>

// Blocks, triangles, and one-way lines and boxes that face every way.
static world world_of_valves(uint64_t seed)
{
    cook_random random = {seed};
    cubby_cook_shape shapes[40];
    for (int i = 0; i < 40; i++) {
        const float x = (float)cook_random_between(&random, 0, 300);
        const float y = (float)cook_random_between(&random, 0, 300);
        const float width = (float)cook_random_between(&random, 8, 50);
        shapes[i] = box_shape(x, y, x + width, y + (float)cook_random_between(&random, 8, 30), 0);
        shapes[i].point_count = (size_t)(i % 2 + 3);
        shapes[i].kind = i % 4 == 0 ? CUBBY_SHAPE_POLYLINE : CUBBY_SHAPE_POLYGON;
        shapes[i].one_way = i % 3 != 0;
        const cook_vec2 side = cook_direction(45 * (double)cook_random_below(&random, 8));
        shapes[i].side = i % 3 == 1 ? (cubby_vec2){(float)side.x, (float)side.y} : (cubby_vec2){0, 0};
    }
    return world_of_shapes(shapes, 40);
}

START_TEST(a_circle_follows_its_paths)
{
    world w = _i < 4 ? numbered_world(_i) : world_of_valves(_i);
    follower *f = make_follower(&w);
    for (int size = 0; size < 5; size++) {
        set_character(f, (cubby_character){.radius = 1.9F * (float)size});
        ck_assert_int_eq(follow_random_paths(f, 30, "2D"), 30);
    }
}
END_TEST

START_TEST(a_sphere_follows_its_paths)
{
    world w = numbered_world(4 + _i);
    follower *f = make_follower(&w);
    for (int size = 0; size < 3; size++) {
        set_character(f, (cubby_character){.radius = 0.5F * (float)size});
        ck_assert_int_eq(follow_random_paths(f, 30, "air"), 30);
    }
}
END_TEST

// A hall whose floor is a grid of slabs at random heights, some of them tilted, under a ceiling that is low in places.
static world world_of_terraces(uint64_t seed)
{
    enum {
        SIDE = 9
    };
    cook_random random = {seed};
    cubby_vec3 vertices[SIDE * SIDE * 8];
    cubby_cook_cub cubs[SIDE * SIDE] = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE;
        const int row = i / SIDE;
        const float ground =
            0.125F * (float)cook_random_below(&random, 5) + (cook_random_below(&random, 9) == 0 ? 1.0F : 0);
        const float tilt = cook_random_below(&random, 4) == 0 ? (float)cook_random_between(&random, -0.6, 1.4) : 0;
        const float ceiling = cook_random_below(&random, 6) == 0 ? 2.5F : 5;
        for (int corner = 0; corner < 8; corner++) {
            const float height = corner & 2 ? ceiling : ground + (corner & (i % 2 == 0 ? 1 : 4) ? tilt : 0);
            vertices[8 * i + corner] =
                (cubby_vec3){1.5F * (float)(column + (corner & 1)), height, 1.5F * (float)(row + (corner >> 2))};
            cubs[i].corners[corner] = (uint32_t)(8 * i + corner);
        }
    }
    const cubby_geometry3 geometry = {{world_materials(), 3}, vertices, COOK_LENGTH(vertices), cubs, COOK_LENGTH(cubs)};
    return open_world(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))), 1.5, seed);
}

START_TEST(a_capsule_follows_its_paths)
{
    world w = _i < 4 ? numbered_world(4 + _i) : world_of_terraces(_i - 4);
    follower *f = make_follower(&w);
    static const cubby_character characters[] = {{0.35F, 1.8F, 0.3F, 0, CUBBY_AGENT_GROUND},
                                                 {0.25F, 1, 0.26F, 0, CUBBY_AGENT_GROUND},
                                                 {0.5F, 2, 0.13F, 0, CUBBY_AGENT_GROUND},
                                                 {0.3F, 1.8F, 0, 0.5F, CUBBY_AGENT_GROUND},
                                                 {0.2F, 1.2F, 0.5F, 0.6F, CUBBY_AGENT_GROUND}};
    int count = 0;
    for (size_t i = 0; i < COOK_LENGTH(characters); i++) {
        set_character(f, characters[i]);
        count += follow_random_paths(f, 35, test_format("ground %d", _i));
    }
    ck_assert_int_ge(count, 155);
}
END_TEST

START_TEST(a_character_is_checked)
{
    const world flat_world = numbered_world(0);
    const world deep_world = numbered_world(4);
    const cubby_character walker = {.radius = 0.25F, .height = 2, .kind = CUBBY_AGENT_GROUND};
    const cubby_character_setup setup = cubby_set_up_character(deep_world.level, &walker);
    ck_assert(setup.status == CUBBY_OK && setup.shape.half.y == 0.75F && setup.center.y == 1 && setup.move.walks);
    ck_assert_float_eq_tol(setup.move.slope_limit, setup.path.slope, 0.002F);
    ck_assert_int_eq(cubby_set_up_character(flat_world.level, &walker).status, CUBBY_ERROR_ARGUMENT);
    ck_assert_int_eq(cubby_set_up_character(deep_world.level, &(cubby_character){NAN}).status, CUBBY_ERROR_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *seeds = getenv("CUBBY_SEEDS");
    tcase_add_loop_test(tests, a_circle_follows_its_paths, 0, 8);
    tcase_add_loop_test(tests, a_sphere_follows_its_paths, 0, 4);
    tcase_add_loop_test(tests, a_capsule_follows_its_paths, 0, 4 + (seeds != NULL ? (int)strtol(seeds, NULL, 10) : 20));
    // Steps beside steps, on which a capsule once perched, and a ceiling of exactly its height. Then ridges
    // and high steps under low ceilings, the corner between two steps, and the foot of a steep slope beside a step.
    // Then lintels near steps and over a slope, a high step beside a slope, and the corner between two round edges.
    static const int hard_seeds[] = {34,  56,   87,   79,   93,   234, 237,  188, 280,
                                     530, 1932, 1890, 1240, 1958, 949, 1602, 4242};
    for (size_t i = 0; i < COOK_LENGTH(hard_seeds); i++) {
        tcase_add_loop_test(tests, a_capsule_follows_its_paths, 4 + hard_seeds[i], 5 + hard_seeds[i]);
    }
    tcase_add_test(tests, a_character_is_checked);
}
