// Shapes that pile up along lines and meet in knots, which take ways of their own through snap rounding.
#include "tests/space2d/scene.h"

#include "cooker/space2d/nearby.h"
#include "runtime/space2d/cell2.h"

// Shapes of both windings between a few level and slanted lines. Some cross themselves, and so cannot be merged.
static scene *piled_scene(uint32_t seed)
{
    cook_random random = {seed};
    scene *world = new_scene(260, 260);
    const double slant = seed % 3 == 0 ? 0.5 : 0;
    while (world->shape_count < MOST_SHAPES) {
        const double left = 5.0 * cook_random_below(&random, 20);
        const double right = left + 5.0 * (1 + cook_random_below(&random, 30));
        const double top = 20.0 * cook_random_below(&random, 2);
        const double bottom = top + 20.0 * (1 + cook_random_below(&random, 2));
        cook_vec2 points[4] = {{left, top + slant * left},
                               {right, top + slant * right},
                               {right + 1, bottom + slant * (right + 1)},
                               {left, bottom + slant * left}};
        const uint32_t swapped = cook_random_below(&random, 8) == 0 ? 2 : 1 + 2 * cook_random_below(&random, 2);
        const cook_vec2 last = points[3];
        points[3] = points[swapped];
        points[swapped] = last;
        source_shape *shape = add_points(world, cook_random_below(&random, 8) == 0 ? ICE : WALL, points, 4);
        shape->role = seed % 4 == 1 && swapped != 2 ? SOURCE_SHAPE_ONE_WAY : SOURCE_SHAPE_MATERIAL;
        shape->is_line = seed % 8 >= 5;
    }
    return world;
}

// Where a ray that goes straight down first meets a side, by trying them all. Any side is then a top.
static double find_landing(const scene *world, double x)
{
    double nearest = INFINITY;
    for (const source_shape *shape = world->shapes; shape < world->shapes + world->shape_count; shape++) {
        for (uint32_t side = 0; side < (shape->is_line ? 3U : 4U); side++) {
            const cook_vec2 from = world->points[shape->first_point + side];
            const cook_vec2 to = world->points[shape->first_point + (side + 1) % 4];
            if ((from.x < x) != (to.x < x)) {
                nearest = fmin(nearest, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x));
            }
        }
    }
    return nearest;
}

START_TEST(piles_fill_and_block_what_their_shapes_do)
{
    for (uint32_t seed = 0; seed < 48; seed++) {
        scene *world = piled_scene(seed);
        const cubby_level *level = cook_scene(world);
        cook_random random = {seed};
        for (int attempt = 0; attempt < 300; attempt++) {
            const cook_vec2 point = random_point(level, &random);
            const scene_sample expected = sample_scene(world, point);
            const uint32_t cell = cubby_locate2(level, (cubby_vec2){(float)point.x, (float)point.y}, CUBBY_NONE);
            REQUIRE(expected.is_doubtful || cell2_contents(level, cell)->materials == expected.materials);
        }
        for (int column = 0; column < 50; column++) {
            const float x = 5.0F * (float)column + 3;
            const double landing = find_landing(world, x);
            const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){{x, -9}, {x, 291}, CUBBY_NONE}, NULL);
            REQUIRE(hit.hit ? fabs(hit.point.y - landing) < 0.6 : isinf(landing));
        }
    }
}
END_TEST

typedef struct knot_survey {
    cook_context *cook;
    uint32_t kind;
    plane_segments segments;
    cook_table steps;
    size_t visits;
} knot_survey;

static void note_step(void *user, uint32_t segment, uint32_t other)
{
    knot_survey *knots = user;
    plane_point crossing;
    knots->visits++;
    if (cook_find_crossing(&knots->segments.items[segment], &knots->segments.items[other], &crossing)) {
        cook_table_set(knots->cook, &knots->steps, cook_point_key(crossing), 0);
    }
}

// A fan, a star, copies of four sides, and a star whose lines only nearly meet. All are far from the origin.
static plane_segment make_spoke(uint32_t kind, uint32_t index, uint32_t count)
{
    const plane_point hub = {16000001, -16000003};
    const cook_vec2 way = cook_direction(kind == 2 ? 90.0 * (index % 4) : 180.0 * index / count);
    const plane_point out = {plane_round(way.x * 100000), plane_round(way.y * 100000)};
    const plane_point backs[] = {{0, 0}, out, out, {plane_round(way.x * 70000), plane_round(way.y * 70000)}};
    return (plane_segment){plane_subtract(hub, backs[kind]), {hub.x + out.x, hub.y + out.y}, index};
}

static void survey_knot(cook_context *cook, void *argument)
{
    knot_survey *knots = argument;
    const uint32_t count = 2000;
    knots->cook = cook;
    for (uint32_t index = 0; index < count; index++) {
        plane_segment segment = make_spoke(knots->kind, index, count);
        if (index % 200 == 0) { // a few miss the hub by a step or more
            segment.from.y -= 1 + (int32_t)index / 100;
        }
        COOK_PUSH(cook, knots->segments, segment);
        cook_table_set(cook, &knots->steps, cook_point_key(segment.from), 0);
        cook_table_set(cook, &knots->steps, cook_point_key(segment.to), 0);
    }
    cook_visit_crossing_segments(cook, &knots->segments, note_step, knots);
    ck_assert_uint_lt(knots->visits, knots->kind < 3 ? 100 * count : count * count);
    const size_t found = knots->steps.count;
    for (uint32_t index = 0; index < count; index++) {
        for (uint32_t other = 0; other < index; other++) {
            note_step(knots, index, other);
        }
    }
    ck_assert_uint_eq(found, knots->steps.count);
}

START_TEST(a_knot_gives_every_step_from_few_of_its_pairs)
{
    ck_assert_int_eq(keep_result(cook_run(NULL, survey_knot, &(knot_survey){.kind = _i}))->status, CUBBY_COOK_OK);
}
END_TEST

// Cut at each other's ends, these would have 50 million points.
static void cook_long_row(cook_context *cook, void *argument)
{
    (void)argument;
    source_level *level = cook_new_source(cook, "row");
    level->dimensions = 2;
    for (uint32_t index = 0; index < 5000; index++) {
        COOK_PUSH(cook, level->plane.shapes, (source_shape){.first_point = 4 * index, .point_count = 4});
        for (uint32_t corner = 0; corner < 4; corner++) {
            COOK_PUSH(cook, level->plane.points,
                      (cook_vec2){index + (corner % 3 == 0 ? 0 : 5000), corner < 2 ? 0 : 10});
        }
    }
    cook_build_level(cook, level, cook_load_settings(cook, NULL));
}

START_TEST(thousands_of_overlapping_boxes_are_one)
{
    const cubby_cook_options options = {.compression = CUBBY_COMPRESS_NONE};
    const cubby_level *level = open_result(keep_result(cook_run(&options, cook_long_row, NULL)));
    ck_assert(level_summary2(level)->solid_area == 9999 * 10);
    ck_assert_uint_eq(level_collider_boxes_count(level), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, piles_fill_and_block_what_their_shapes_do);
    tcase_add_loop_test(tests, a_knot_gives_every_step_from_few_of_its_pairs, 0, 4);
    tcase_add_test(tests, thousands_of_overlapping_boxes_are_one);
}
