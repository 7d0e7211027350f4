// Box2D's rules are restated here from its documentation and its assertions, in floats as it computes them.
#include "tests/space2d/scene.h"

#include <float.h>

static const float SLOP = 0.005F;
static const float SCALES[] = {1, 8, 32, 100, 400};

static cook_vec2 in_pixels(cubby_vec2 point, float scale)
{
    return (cook_vec2){(double)point.x * scale, (double)point.y * scale};
}

static float gap(cubby_vec2 a, cubby_vec2 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static void check_hull_keeps_every_point(const cubby_box2d_polygon *polygon)
{
    const uint32_t count = polygon->point_count;
    REQUIRE(count >= 3 && count <= 8);
    for (uint32_t index = 0; index < count; index++) {
        const cubby_vec2 a = polygon->points[index];
        const cubby_vec2 b = polygon->points[(index + 1) % count];
        const cubby_vec2 c = polygon->points[(index + 2) % count];
        REQUIRE(((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / gap(a, c) > 2 * SLOP);
        for (uint32_t other = 0; other < index; other++) {
            REQUIRE(gap(a, polygon->points[other]) > 4 * SLOP);
        }
    }
}

typedef struct outline {
    const cubby_vec2 *points;
    uint32_t count;
    float scale;
    bool loop;
} outline;

// The furthest that a point of one outline is from the other, in pixels.
static double furthest_from(outline points, outline edges)
{
    double furthest = 0;
    for (uint32_t point = 0; point < points.count; point++) {
        double nearest = INFINITY;
        for (uint32_t edge = 0; edge + !edges.loop < edges.count; edge++) {
            nearest = fmin(nearest, distance_to_segment(in_pixels(edges.points[edge], edges.scale),
                                                        in_pixels(edges.points[(edge + 1) % edges.count], edges.scale),
                                                        in_pixels(points.points[point], points.scale)));
        }
        furthest = fmax(furthest, nearest);
    }
    return furthest;
}

// Beyond what the rounding of floats explains, since some scenes are a million pixels wide.
static double metres_apart(outline fitted, outline exact)
{
    double rounding = 0;
    for (uint32_t point = 0; point < exact.count; point++) {
        rounding = fmax(rounding, hypotf(exact.points[point].x, exact.points[point].y) * FLT_EPSILON);
    }
    return (fmax(furthest_from(fitted, exact), furthest_from(exact, fitted)) - rounding) / fitted.scale;
}

// Gives how many polygons had to change.
static int check_polygons(const cubby_level *level, float scale)
{
    const cubby_collider_info info = cubby_get_collider_info(level);
    cubby_box2d_polygon polygon;
    uint32_t index = 0;
    int changed = 0;
    for (; cubby_get_box2d_polygon(level, index, scale, &polygon); index++) {
        check_hull_keeps_every_point(&polygon);
        cubby_vec2 corners[4];
        cubby_box_collider box;
        cubby_polygon_collider exact = {.points = corners, .point_count = 4};
        if (cubby_get_box_collider(level, index, &box)) {
            corners[0] = box.minimum;
            corners[1] = (cubby_vec2){box.maximum.x, box.minimum.y};
            corners[2] = box.maximum;
            corners[3] = (cubby_vec2){box.minimum.x, box.maximum.y};
            exact.collider = box.collider;
        } else {
            REQUIRE(cubby_get_polygon_collider(level, index - info.box_count, &exact));
        }
        REQUIRE(memcmp(&polygon.collider, &exact.collider, sizeof(exact.collider)) == 0);
        const double apart = metres_apart((outline){polygon.points, polygon.point_count, scale, true},
                                          (outline){exact.points, exact.point_count, 1, true});
        ck_assert_double_lt(apart, 0.04);
        changed += apart > 1e-4;
    }
    REQUIRE(index == info.box_count + info.polygon_count);
    return changed;
}

static void check_chains(const cubby_level *level, float scale)
{
    cubby_chain_collider chain;
    for (uint32_t index = 0; cubby_get_chain_collider(level, index, &chain); index++) {
        cubby_vec2 *points = test_allocate(chain.point_count + 2, sizeof(*points));
        const uint32_t count = cubby_get_box2d_chain(level, index, scale, points, chain.point_count + 2);
        const outline exact = {chain.points, chain.point_count, 1, chain.loop};
        REQUIRE(count == cubby_get_box2d_chain(level, index, scale, NULL, 0));
        if (count == 0) {
            const outline start = {chain.points, 1, 1, true};
            REQUIRE(furthest_from(exact, start) < 5 * SLOP * scale);
            continue;
        }
        REQUIRE(count >= 4 && count <= chain.point_count + 2);
        for (uint32_t point = 0; point + !chain.loop < count; point++) {
            REQUIRE(gap(points[point], points[(point + 1) % count]) > SLOP);
        }
        const outline fitted = {points + !chain.loop, count - 2 * !chain.loop, scale, chain.loop};
        ck_assert_double_lt(metres_apart(fitted, exact), 0.016);
    }
}

START_TEST(random_colliders_keep_the_rules_and_their_shape)
{
    int changed = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        const cubby_level *level = cook_scene(random_scene(seed));
        for (size_t scale = 0; scale < sizeof(SCALES) / sizeof(SCALES[0]); scale++) {
            changed += check_polygons(level, SCALES[scale]);
            check_chains(level, SCALES[scale]);
        }
    }
    ck_assert_int_gt(changed, 100);
}
END_TEST

START_TEST(a_triangle_is_a_loop_of_four_points)
{
    scene *world = new_scene(128, 128);
    add_points(world, WALL, (cook_vec2[]){{32, 32}, {96, 32}, {32, 96}}, 3);
    const cubby_level *level = cook_scene(world);
    cubby_vec2 points[4];
    ck_assert_uint_eq(cubby_get_box2d_chain(level, 0, 32, points, 4), 4);
    const cubby_vec2 exact[] = {{32, 32}, {96, 32}, {32, 96}};
    ck_assert_double_lt(metres_apart((outline){points, 4, 32, true}, (outline){exact, 3, 1, true}), 1e-9);
    ck_assert_uint_eq(cubby_get_box2d_chain(level, 1, 32, points, 4), 0);
    ck_assert_uint_eq(cubby_get_box2d_chain(level, 0, NAN, points, 4), 0);
    cubby_box2d_polygon polygon;
    ck_assert(!cubby_get_box2d_polygon(level, 0, 0, &polygon));
}
END_TEST

START_TEST(an_open_chain_has_its_neighbours_at_the_ends)
{
    scene *world = new_scene(128, 128);
    add_box(world, WALL, 16, 32, 32, 16);
    add_box(world, ICE, 48, 32, 32, 16);
    const cubby_level *level = cook_scene(world);
    cubby_chain_collider chain;
    cubby_vec2 points[6];
    ck_assert(cubby_get_chain_collider(level, 0, &chain) && !chain.loop && chain.point_count == 4);
    ck_assert_uint_eq(cubby_get_box2d_chain(level, 0, 1, points, 6), 6);
    ck_assert_mem_eq(&points[0], &chain.before, sizeof(cubby_vec2));
    ck_assert_mem_eq(&points[1], chain.points, 4 * sizeof(cubby_vec2));
    ck_assert_mem_eq(&points[5], &chain.after, sizeof(cubby_vec2));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_colliders_keep_the_rules_and_their_shape);
    tcase_add_test(tests, a_triangle_is_a_loop_of_four_points);
    tcase_add_test(tests, an_open_chain_has_its_neighbours_at_the_ends);
}
