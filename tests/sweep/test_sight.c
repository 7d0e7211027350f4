// The visibility polygon, against rays that are tried on every wall.
#include "tests/sweep/reference.h"

enum {
    MOST_CORNERS = 4096
};

#define HALF_TURN 3.141592653589793

// The distance along a ray of unit direction to a segment, or infinity.
static double distance_on_ray(triple eye, triple direction, triple a, triple b)
{
    const triple along = triple_subtract(b, a);
    const triple offset = triple_subtract(a, eye);
    const double turn = triple_cross(direction, along).z;
    const double part = triple_cross(offset, direction).z / turn;
    const double distance = triple_cross(offset, along).z / turn;
    return part >= 0 && part <= 1 && distance > 0 ? distance : INFINITY;
}

static double depth_of_walls(obstacle_list walls, triple eye, double angle, double range)
{
    const triple direction = {cos(angle), sin(angle), 0};
    for (size_t i = 0; i < walls.count; i++) {
        range = fmin(range, distance_on_ray(eye, direction, walls.items[i].corners[0], walls.items[i].corners[1]));
    }
    return range;
}

static bool polygon_holds(const cubby_vec2 *points, uint32_t count, triple point)
{
    int crossings = 0;
    for (uint32_t i = 0; i < count; i++) {
        crossings += distance_on_ray(point, (triple){0.6, 0.8, 0}, triple_from2(points[i]),
                                     triple_from2(points[(i + 1) % count])) < INFINITY;
    }
    return crossings % 2 == 1;
}

static double distance_to_outline(const cubby_vec2 *points, uint32_t count, triple point)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        least = fmin(least, point_to_segment(point, triple_from2(points[i]), triple_from2(points[(i + 1) % count])));
    }
    return least;
}

static double area_of(const cubby_vec2 *points, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += triple_cross(triple_from2(points[i]), triple_from2(points[(i + 1) % count])).z / 2;
    }
    return area;
}

START_TEST(the_polygon_holds_what_rays_reach)
{
    world w = numbered_world(_i);
    const obstacle_list walls = list_walls(&w);
    cubby_vec2 *points = test_allocate(MOST_CORNERS, sizeof(cubby_vec2));
    int outcomes[2] = {0};
    for (int i = 0; i < 150; i++) {
        const cubby_vec3 eye = random_point(&w, i % 3 == 0);
        const double facing = i % 4 == 0 ? 0 : cook_random_between(&w.random, -3, 3);
        const cubby_sight_options options = {random_length(&w, 8, 300, i % 3 == 0),
                                             {(float)cos(facing), (float)sin(facing)},
                                             i % 2 == 0 ? 0 : (float)cook_random_between(&w.random, 0.1, 6.2),
                                             2048};
        const cubby_sight sight =
            cubby_find_sight2(w.level, flat(eye), (uint32_t)i, &options, &w.filter, w.scratch, points, MOST_CORNERS);
        require(sight.status == CUBBY_OK && sight.start_solid == world_point(&w, eye, CUBBY_NONE).solid,
                "view %d failed", i);
        if (sight.start_solid || touches_any(walls, eye, (solid_shape){.radius = 1e-3})) {
            continue;
        }
        const double margin = 1e-3 + world_tolerance(&w) / 4;
        for (int j = 0; j < 200; j++) {
            const double turn = cook_random_between(&w.random, -HALF_TURN, HALF_TURN);
            const double depth = depth_of_walls(walls, widened(eye), facing + turn, options.range);
            const double distance = depth * (j % 2 == 0 ? cook_random_between(&w.random, 0.99, 1.01)
                                                        : cook_random_between(&w.random, 0, 2));
            const triple point =
                triple_step(widened(eye), (triple){cos(facing + turn), sin(facing + turn), 0}, distance);
            const bool is_seen = distance < depth && (options.angle == 0 || fabs(turn) < options.angle / 2);
            require(polygon_holds(points, sight.point_count, point) == is_seen ||
                        distance_to_outline(points, sight.point_count, point) < margin,
                    "view %d is wrong at %g %g", i, point.x, point.y);
            outcomes[is_seen]++;
        }
    }
    ck_assert(outcomes[0] > 5000 && outcomes[1] > 5000);
}
END_TEST

START_TEST(a_room_with_a_pillar_has_its_exact_shadow)
{
    const cubby_vec2 room[] = {{0, 0}, {50, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 0}};
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, room, 6}, box_shape(60, 20, 70, 40, 0)};
    const world w = world_of_shapes(shapes, 2);
    const cubby_vec2 expected[] = {{60, 30}, {60, 40}, {100, 50}, {100, 100}, {0, 100},
                                   {0, 0},   {100, 0}, {100, 10}, {60, 20}};
    cubby_vec2 points[16];
    cubby_sight sight = cubby_find_sight2(w.level, (cubby_vec2){20, 30}, CUBBY_NONE, NULL, NULL, w.scratch, points, 16);
    ck_assert_uint_eq(sight.point_count, 9);
    for (int i = 0; i < 9; i++) {
        ck_assert_double_lt(distance_between(lifted(points[i]), lifted(expected[i])), 1e-5);
    }
    // An eye on the pillar's corner sees all but the quarter behind it.
    sight = cubby_find_sight2(w.level, (cubby_vec2){60, 40}, CUBBY_NONE, &(cubby_sight_options){10, .arc_sides = 4},
                              NULL, w.scratch, points, 16);
    ck_assert_double_ge(area_of(points, sight.point_count), 99.9);
    ck_assert_double_le(area_of(points, sight.point_count), 150.1);
    sight = cubby_find_sight2(w.level, (cubby_vec2){20, 30}, CUBBY_NONE, NULL, NULL, w.scratch, NULL, 0);
    ck_assert(sight.status == CUBBY_ERROR_BUFFER_FULL && sight.point_count == 9);
    sight = cubby_find_sight2(w.level, (cubby_vec2){20, 30}, CUBBY_NONE, &(cubby_sight_options){NAN}, NULL, w.scratch,
                              points, 16);
    ck_assert(sight.status == CUBBY_ERROR_ARGUMENT && sight.point_count == 0);
}
END_TEST

START_TEST(a_one_way_edge_hides_only_from_its_front)
{
    const cubby_vec2 ends[] = {{0, 0}, {100, 0}};
    const world w = world_of_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYLINE, 0, ends, 2, .one_way = true}, 1);
    cubby_vec2 points[80];
    for (int side = -1; side <= 1; side += 2) {
        const cubby_sight sight = cubby_find_sight2(w.level, (cubby_vec2){50, 5 * (float)side}, CUBBY_NONE,
                                                    &(cubby_sight_options){20}, NULL, w.scratch, points, 80);
        ck_assert(polygon_holds(points, sight.point_count, (triple){50, -5 * side, 0}) == (side > 0));
        ck_assert(side < 0 || sight.point_count == 64);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_polygon_holds_what_rays_reach, 0, 4);
    tcase_add_test(tests, a_room_with_a_pillar_has_its_exact_shadow);
    tcase_add_test(tests, a_one_way_edge_hides_only_from_its_front);
}
