// One-way edges that face any way: their markings and rules, and every query that must obey them.
#include "tests/move/drive.h"
#include "tests/support/small_maps.h"

static cubby_vec2 from_center(double degrees, double distance, double sideways)
{
    const cook_vec2 turn = cook_direction(degrees);
    return (cubby_vec2){(float)(200 + turn.y * distance + turn.x * sideways),
                        (float)(200 - turn.x * distance + turn.y * sideways)};
}

// A closed corridor, 40 wide, with a valve across its middle. Its front is `degrees` clockwise from the top.
static world world_of_valve(double degrees, bool is_line)
{
    const cubby_vec2 ring[] = {from_center(degrees, 90, -20), from_center(degrees, 90, 20),
                               from_center(degrees, -90, 20), from_center(degrees, -90, -20),
                               from_center(degrees, 90, -20)};
    const cubby_vec2 valve[] = {from_center(degrees, 0, -25), from_center(degrees, 0, 25), from_center(degrees, -6, 25),
                                from_center(degrees, -6, -25)};
    const cubby_vec2 front = from_center(degrees, 1, 0);
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, ring, 5},
                                       {is_line ? CUBBY_SHAPE_POLYLINE : CUBBY_SHAPE_POLYGON, 1, valve, is_line ? 2 : 4,
                                        .one_way = true, .side = {front.x - 200, front.y - 200}}};
    return world_of_shapes(shapes, 2);
}

START_TEST(rays_sweeps_movers_and_paths_obey_a_valve)
{
    static const double angles[] = {0, 90, 180, 270, 30, 135, 200, 301};
    const double degrees = angles[_i / 2];
    world w = world_of_valve(degrees, _i % 2 == 0);
    const size_t size = cubby_planner_size(w.level);
    cubby_planner *planner = cubby_planner_init(w.level, test_allocate(size, 1), size);
    for (int i = 0; i < 80; i++) {
        const bool is_from_front = i % 2 == 0;
        const cubby_vec2 front =
            from_center(degrees, cook_random_between(&w.random, 15, 70), cook_random_between(&w.random, -11, 11));
        const cubby_vec2 back =
            from_center(degrees, cook_random_between(&w.random, -70, -15), cook_random_between(&w.random, -11, 11));
        const cubby_vec2 from = is_from_front ? front : back;
        const cubby_vec2 to = is_from_front ? back : front;
        const solid_shape shape = i % 8 < 6 ? shapes2[i % 8 / 2] : (solid_shape){0};
        const cubby_hit3 hit = world_sweep(&w, (cubby_ray3){lifted(from), lifted(to), CUBBY_NONE}, shape);
        require(hit.hit == is_from_front && hit.material == is_from_front, "sweep %d is wrong", i);
        const cubby_path_options options = {.radius = (float)shape.radius};
        const cubby_trip2 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
        require(cubby_find_path2(w.level, planner, &trip, &options, NULL, 0).found != is_from_front, "path %d is wrong",
                i);
        driven_mover driven = mover_at(from.x, from.y, 0, shape, false);
        for (int tick = 0; tick < 300; tick++) {
            const cubby_vec3 at = driven.mover.position;
            world_move(&w, &driven, random_offset(&w, (cubby_vec3){(to.x - at.x) / 9, (to.y - at.y) / 9, 0}, 9, false));
        }
        const cubby_vec2 way = from_center(degrees, 1, 0);
        require((driven.mover.position.x - 200) * (way.x - 200) + (driven.mover.position.y - 200) * (way.y - 200) >
                    -0.1,
                "mover %d is behind it", i);
    }
}
END_TEST

// The sides of the box from 32,32 to 48,48 that stop a ray, as the letters of top, right, bottom and left.
static const char *blocking_sides(const char *path)
{
    static const cubby_vec2 outside[] = {{40, 20}, {60, 40}, {40, 60}, {20, 40}};
    const cubby_level *level = cook_and_open(path);
    char *sides = "";
    for (int i = 0; i < 4; i++) {
        const cubby_hit2 hit = cubby_raycast2(level, &(cubby_ray2){outside[i], {40, 40}, CUBBY_NONE}, NULL);
        cubby_origin origin;
        ck_assert(!hit.hit || cubby_find_origin2(level, &hit, NULL, &origin));
        ck_assert(!cubby_raycast2(level, &(cubby_ray2){{40, 40}, outside[i], CUBBY_NONE}, NULL).hit);
        sides = test_format("%s%.*s", sides, hit.hit, &"trbl"[i]);
    }
    return sides;
}

#define FIELD ".....|.....|.....|.....|.....|"
// The crossing is snapped, which bends both lines. The disc is on its way through one, and must still meet the other.
START_TEST(a_line_that_crosses_an_edge_leaves_no_way_through_it)
{
    cook_random random = {5};
    float nearest = INFINITY;
    for (int attempt = 0; attempt < 40; attempt++) {
        const float rise = (float)cook_random_between(&random, -30, 30);
        const float lean = (float)cook_random_between(&random, -30, 30);
        const cubby_vec2 ends[] = {{10, 100 - rise}, {190, 100 + rise}, {100.3F - lean, 20}, {100.7F + lean, 180}};
        const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, ends, 2, .one_way = true},
                                           {CUBBY_SHAPE_POLYLINE, 0, ends + 2, 2, .one_way = true, .side = {1, 0}}};
        const world w = world_of_shapes(shapes, 2);
        const float slope = rise / 90;
        for (int place = -400; place <= 400; place++) {
            // Square to the first line, and near enough to the second to overlap it all the way.
            const cubby_vec2 aim = {100.5F + (float)place / 400, 100 + slope * (0.5F + (float)place / 400)};
            const cubby_ray2 path = {{aim.x + 9 * slope, aim.y - 9}, aim, CUBBY_NONE};
            const cubby_hit2 hit = cubby_sweep2(w.level, &path, (cubby_shape2){.radius = 8}, NULL, w.scratch);
            nearest = fminf(nearest, hypotf(hit.point.x - aim.x, hit.point.y - aim.y));
        }
    }
    ck_assert_float_gt(nearest, 7.8F);
}
END_TEST

#define SIDE(value) SMALL_PROPERTY("one_way_side", value)

START_TEST(a_marking_names_the_side)
{
    ck_assert_str_eq(
        blocking_sides(write_small_map("a.tmj", FIELD, SMALL_BOX(3, "solid", 32, 32, 16, 16, SIDE("Left")))), "l");
    ck_assert_str_eq(
        blocking_sides(write_small_map("b.tmj", FIELD, SMALL_BOX(3, "solid", 32, 32, 16, 16, SIDE("135")))), "rb");
    const char *turned =
        "{'id':3,'type':'solid','x':48,'y':32,'width':16,'height':16,'rotation':90,'properties':[" SIDE("top") "]}";
    ck_assert_str_eq(blocking_sides(write_small_map("c.tmj", FIELD, turned)), "r");
    const char *wrong = write_small_map("d.tmj", FIELD, SMALL_BOX(3, "solid", 32, 32, 16, 16, SIDE("north")));
    assert_contains(expect_diagnostic(keep_result(cubby_cook_file(wrong, NULL)), "doubtful-marking")->message,
                    "no side");
}
END_TEST

START_TEST(a_tiles_side_flips_with_it_and_a_layers_does_not)
{
    const char *map =
        "{'type':'map','orientation':'orthogonal','width':3,'height':3,'tilewidth':16,'tileheight':16,"
        "'tilesets':[{'firstgid':1,'name':'t','tilewidth':16,'tileheight':16,'tilecount':2,'columns':2,"
        "'tiles':[{'id':0,'properties':[" SIDE("left") "]}]}],'layers':[{'type':'tilelayer','name':'collision',"
                                                       "'width':3,'height':3,'properties':[" SIDE(
                                                           "right") "],'data':[0,0,0,0,0,0,0,0,%u]}]}";
    static const uint32_t tiles[] = {1, 0x80000001U, 0x20000001U, 0x80000002U};
    static const char *const expected[] = {"l", "r", "t", "r"};
    const char *end = strstr(map, "%u");
    ck_assert_str_eq(
        blocking_sides(write_quoted("a.tmj", test_format("%.*s%u%s", (int)(end - map), map, tiles[_i], end + 2))),
        expected[_i]);
}
END_TEST

START_TEST(a_rule_names_the_side)
{
    const char *path = write_small_map("a.tmj", FIELD, SMALL_BOX(3, "ledge", 32, 32, 16, 16, ""));
    write_quoted("cubby.json", "{'rules':[{'class':'ledge','side':'bottom'}]}");
    ck_assert_str_eq(blocking_sides(path), "b");
    const cJSON *chain = parse_output(run_cubby(NULL, "export a.tmj --format json").output);
    char *platforms = cJSON_PrintUnformatted(find_value(chain, "platforms"));
    assert_contains(platforms, "[[48,48],[32,48]]");
    cJSON_free(platforms);
    write_quoted("cubby.json", "{'rules':[{'class':'ledge','make':'one_way','side':-90}]}");
    ck_assert_str_eq(blocking_sides(path), "l");
    write_quoted("cubby.json", "{'rules':[{'class':'ledge','make':'solid','side':'left'}]}");
    assert_contains(run_cubby(NULL, "cook a.tmj -o a.cubby").errors, "\"side\" means nothing");
}
END_TEST

// Each part of the remedy that `check` gives for the gap under a ramp gets a walker up it.
START_TEST(welding_a_raised_ramp_lets_a_walker_up_it)
{
    cook_random random = {1};
    for (int i = 0; i < 20; i++) {
        const double way = i % 2 == 0 ? 1 : -1;
        const double gap = (1 + cook_random_below(&random, 15)) / 16.0;
        const char *ramp = test_format(
            "{'id':3,'type':'solid','x':%g,'y':%g,'polygon':[{'x':0,'y':0},{'x':%g,'y':%g},{'x':%g,'y':0}]}",
            i < 10 ? 64 : 61.5, 48 - gap, 32 * way, -cook_random_between(&random, 4, 36), 32 * way);
        const char *path = write_small_map("a.tmj", "........|........|........|########|", ramp);
        for (int remedy = 0; remedy < 3; remedy++) {
            write_quoted("cubby.json", remedy == 1 ? "{'weld':1}" : "{}");
            const world w = open_world(cook_and_open(path), 16, 1);
            driven_mover driven = mover_at((float)(64 - 20 * way), 43, 0, shapes2[1], true);
            driven.mover.on_ground = true;
            driven.options.step_height = remedy == 2 ? 1 : 0;
            require(move(&w, &driven, (float)(36 * way), 1).on_wall == (remedy == 0), "remedy %d for %s", remedy, ramp);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_that_crosses_an_edge_leaves_no_way_through_it);
    tcase_add_loop_test(tests, rays_sweeps_movers_and_paths_obey_a_valve, 0, 16);
    tcase_add_test(tests, a_marking_names_the_side);
    tcase_add_loop_test(tests, a_tiles_side_flips_with_it_and_a_layers_does_not, 0, 4);
    tcase_add_test(tests, a_rule_names_the_side);
    tcase_add_test(tests, welding_a_raised_ramp_lets_a_walker_up_it);
}
