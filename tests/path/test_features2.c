// Small 2D levels whose answers can be worked out on paper: gaps, gates, masks, costs, platforms, links and misuse.
#include "tests/support/travel.h"

enum {
    MOST_TILES = 1024,
    WATER = 1,
};

static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "water", .passable = true, .cost = 10}};

// Rows end in a slash. # is a wall, and ~ is water.
static const cubby_cook_result *cook_rows(const char *rows, cubby_geometry2 geometry)
{
    uint8_t *tiles = test_allocate(MOST_TILES, 1);
    geometry.common.materials = materials;
    geometry.common.material_count = COOK_LENGTH(materials);
    geometry.grid = (cubby_cook_grid){.cells = tiles, .width = (uint32_t)strcspn(rows, "/")};
    for (const char *tile = rows; *tile != '\0'; tile++) {
        if (*tile == '/') {
            geometry.grid.height++;
        } else {
            *tiles++ = (uint8_t)((*tile == '#') + 2 * (*tile == '~'));
        }
    }
    return keep_result(cubby_cook_geometry2(&geometry, NULL));
}

static traveller enter(const char *rows, const cubby_cook_shape *shapes, size_t shape_count)
{
    return new_traveller(open_result(cook_rows(rows, (cubby_geometry2){.shapes = shapes, .shape_count = shape_count})));
}

// Checks that cubby_is_reachable2() agrees.
static bool has_path(const traveller *agent, cubby_vec2 from, cubby_vec2 to)
{
    const cubby_trip2 trip = {from, to, CUBBY_NONE, CUBBY_NONE};
    const bool found = travel2(agent, from, to).found;
    ck_assert(found == cubby_is_reachable2(agent->level, agent->planner, &trip, &agent->options));
    return found;
}

static const char doorway[] = "...#.../...#.../......./...#.../...#.../";
static const cubby_vec2 west = {24, 16};
static const cubby_vec2 east = {88, 16};

START_TEST(a_doorway_admits_a_body_up_to_its_width)
{
    traveller agent = enter(doorway, NULL, 0);
    for (uint32_t flags = 0; flags <= CUBBY_PATH_GENERAL; flags += CUBBY_PATH_GENERAL) {
        agent.options.flags = flags;
        const cubby_path path = travel2(&agent, west, east);
        ck_assert(path.found && path.point_count == 4 && path.exact == (flags == 0));
        ck_assert_double_eq_tol(path.length, 16 + 2 * hypot(24, 16), 1e-4);
        ck_assert_uint_eq(path.cell, cubby_locate2(agent.level, east, CUBBY_NONE));
    }
    agent.options.radius = 8 / 1.02F;
    ck_assert(has_path(&agent, west, east));
    agent.options.radius = 8.01F;
    ck_assert(!has_path(&agent, west, east));
}
END_TEST

START_TEST(nothing_passes_between_tiles_that_touch_or_round_the_extent)
{
    traveller agent = enter(".#/#./", NULL, 0);
    agent.options.flags = _i == 0 ? 0 : CUBBY_PATH_GENERAL;
    ck_assert(!has_path(&agent, (cubby_vec2){8, 8}, (cubby_vec2){24, 24}));
    ck_assert(has_path(&agent, (cubby_vec2){0, 0}, (cubby_vec2){16, 8}));
    ck_assert(travel2(&agent, (cubby_vec2){8, 8}, (cubby_vec2){-1, 8}).goal_blocked);
    ck_assert(travel2(&agent, (cubby_vec2){24, 8}, (cubby_vec2){8, 8}).start_blocked);
}
END_TEST

// Every portal here is wide: the gap is between a corner and the middle of a long wall.
START_TEST(a_gap_inside_a_cell_stops_a_body)
{
    const cubby_vec2 spike[] = {{70, 0}, {90, 0}, {80, 70}};
    const cubby_cook_shape shape = {.points = spike, .point_count = 3};
    traveller agent = enter("........../........../........../........../........../", &shape, 1);
    agent.options.radius = 5 / 1.02F;
    ck_assert(has_path(&agent, west, (cubby_vec2){140, 16}));
    agent.options.radius = 5.01F;
    ck_assert(!has_path(&agent, west, (cubby_vec2){140, 16}));
}
END_TEST

START_TEST(a_body_may_start_and_end_touching_a_wall)
{
    traveller agent = enter(doorway, NULL, 0);
    agent.options.radius = 5;
    ck_assert(has_path(&agent, (cubby_vec2){43, 5}, (cubby_vec2){69, 75}));
    ck_assert(has_path(&agent, (cubby_vec2){45, 36}, (cubby_vec2){67, 44}));
    ck_assert(travel2(&agent, (cubby_vec2){43.1F, 5}, east).start_blocked);
}
END_TEST

// The thin gate ends on the very corner that the shortest path bends at.
START_TEST(the_exact_planner_hands_over_at_a_closed_gate)
{
    const cubby_vec2 line[] = {{48, 16}, {48, 32}};
    const cubby_cook_shape gate = {CUBBY_SHAPE_POLYLINE, .points = line, .point_count = 2,
                                   .gate = {"door", .open = true}};
    traveller agent = enter("...#.../......./...#.../......./", &gate, 1);
    const cubby_vec2 from = {24, 4};
    const cubby_vec2 to = {88, 4};
    const cubby_path open = travel2(&agent, from, to);
    ck_assert(open.exact && fabs(open.length - (16 + 2 * hypot(24, 12))) < 1e-4);
    cubby_gates_set(agent.level, agent.gates, 0, false);
    const cubby_path closed = travel2(&agent, from, to);
    ck_assert(closed.found && !closed.exact);
    ck_assert_double_eq_tol(closed.length, 16 + 2 * hypot(24, 44), 1e-4);
    ck_assert(travel2(&agent, (cubby_vec2){24, 60}, (cubby_vec2){88, 40}).exact);
}
END_TEST

START_TEST(costs_and_masks_belong_to_the_query)
{
    traveller agent = enter("...~.../...~.../...~.../......./", NULL, 0);
    cubby_path path = travel2(&agent, west, east);
    ck_assert(!path.exact && fabs(path.cost - (16 + 2 * hypot(24, 32))) < 1e-3);
    const float costs[] = {0, 1.5F};
    agent.options.costs = costs;
    agent.options.cost_count = 2;
    path = travel2(&agent, west, east);
    ck_assert(fabs(path.length - 64.0) < 0.1 && fabs(path.cost - 72.0) < 0.1);
    agent.options.flags = CUBBY_PATH_IGNORE_COSTS;
    path = travel2(&agent, west, east);
    ck_assert(path.exact && path.cost == 64);
    agent.options.filter.mask = 1 | 1 << WATER;
    ck_assert_double_eq_tol(travel2(&agent, west, east).length, 16 + 2 * hypot(24, 32), 1e-3);
    agent.options.radius = 8.1F;
    ck_assert(!has_path(&agent, west, east));
}
END_TEST

START_TEST(a_mask_without_walls_goes_through_them)
{
    traveller agent = enter("..~#.../...#.../...#.../", NULL, 0);
    ck_assert(!has_path(&agent, west, east));
    agent.options.filter.mask = 1 << WATER;
    agent.options.radius = (float)_i * 4;
    ck_assert(has_path(&agent, (cubby_vec2){8, 24}, (cubby_vec2){88, 24}));
    ck_assert_double_lt(travel2(&agent, (cubby_vec2){8, 24}, (cubby_vec2){88, 24}).length, 81);
}
END_TEST

START_TEST(a_platform_is_passed_upward_and_gone_round_downward)
{
    const cubby_vec2 lines[][2] = {{{0, 32}, {40, 32}}, {{0, 64}, {64, 64}}};
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, .points = lines[0], .point_count = 2, .one_way = true},
                                       {CUBBY_SHAPE_POLYLINE, .points = lines[1], .point_count = 2, .one_way = true}};
    traveller agent = enter("..../..../..../..../..../..../", shapes, 2);
    const cubby_vec2 top = {16, 12};
    const cubby_vec2 middle = {16, 48};
    const cubby_vec2 bottom = {16, 84};
    agent.options.radius = (float)_i * 5;
    ck_assert_double_eq_tol(travel2(&agent, bottom, top).length, 72, 1);
    ck_assert(has_path(&agent, bottom, top) && !has_path(&agent, top, bottom));
    ck_assert_double_ge(travel2(&agent, top, middle).length, hypot(24, 20) + hypot(24, 16) - 1e-3);
    agent.options.filter.flags = CUBBY_FILTER_DROP_THROUGH;
    ck_assert(has_path(&agent, top, bottom));
}
END_TEST

// Follows a field as an agent would, and returns whether that ends at the goal.
static bool field_leads_home(const traveller *agent, cubby_vec2 point, cubby_vec2 goal)
{
    const size_t size = cubby_field_size(agent->level);
    const cubby_field *field = cubby_build_field2(agent->level, agent->planner, goal, CUBBY_NONE, &agent->options,
                                                  test_allocate(size, 1), size);
    cubby_spot2 spot = {.point = point, .cell = CUBBY_NONE, .found = true};
    for (int step = 0; step < 100 && spot.found && distance2(spot.point, goal) > 0; step++) {
        spot = cubby_follow_field2(agent->level, agent->planner, field, spot.point, spot.cell);
        cubby_link link;
        if (cubby_get_link(agent->level, spot.link, &link)) {
            const cubby_vec3 end = link.ends[link.ends[0].x == spot.point.x];
            spot.point = (cubby_vec2){end.x, end.y};
        }
    }
    return spot.found && distance2(spot.point, goal) == 0;
}

START_TEST(a_field_does_not_lead_back_through_a_teleport)
{
    const cubby_cook_object objects[] = {{.position = {8, 88}}, {.position = {40, 56}}};
    const cubby_cook_link link = {0, 1, "teleport", true};
    const traveller agent = new_traveller(open_result(cook_rows(
        "..#.../.#..../..#.#./....##/..#.../.....#/", (cubby_geometry2){.common = {NULL, 0, objects, 2, &link, 1}})));
    ck_assert(field_leads_home(&agent, (cubby_vec2){8, 90}, (cubby_vec2){24, 8}));
}
END_TEST

START_TEST(a_field_does_not_swing_a_body_along_a_shore)
{
    static const float costs[] = {1, 3};
    traveller agent = enter(".~..../~#..../....../##...#/..~~#~/~~.##~/", NULL, 0);
    agent.options = (cubby_path_options){.radius = 4, .costs = costs, .cost_count = COOK_LENGTH(costs)};
    ck_assert(field_leads_home(&agent, (cubby_vec2){18, 78}, (cubby_vec2){86, 15}));
}
END_TEST

START_TEST(a_field_does_not_swing_a_body_at_a_sharp_corner)
{
    static const cubby_vec2 corners[] = {{57, 47}, {39, 19}, {38, 20}};
    const cubby_cook_shape spike = {.points = corners, .point_count = COOK_LENGTH(corners)};
    traveller agent = enter("#.~###/...#~~/..#~.#/....../.....#/....../", &spike, 1);
    agent.options = (cubby_path_options){.radius = 1, .flags = CUBBY_PATH_IGNORE_COSTS};
    ck_assert(field_leads_home(&agent, (cubby_vec2){49, 65}, (cubby_vec2){72, 19}));
}
END_TEST

START_TEST(links_are_marked_and_keep_their_direction)
{
    const cubby_cook_object objects[] = {{.position = {8, 1}},
                                         {.position = {72, 8}},
                                         {.position = {56, 24}},
                                         {.position = {104, 24}},
                                         {.position = {40, 8}}};
    const cubby_cook_link links[] = {{0, 1, "teleport", false}, {2, 3, "ladder", true}, {0, 4, "jump", false}};
    const cubby_cook_result *result =
        cook_rows("..#..#../..#..#../", (cubby_geometry2){.common = {NULL, 0, objects, 5, links, 3}});
    expect_diagnostic(result, "link-in-solid");
    traveller agent = new_traveller(open_result(result));
    const cubby_vec2 from = {8, 24};
    const cubby_vec2 to = {120, 24};
    const cubby_path path = travel2(&agent, from, to);
    ck_assert(path.point_count == 6 && agent.points2[1].link == 0 && agent.points2[3].link == 1);
    ck_assert_double_eq_tol(path.length, 23 + hypot(16, 16) + 48 + 16, 1e-3);
    ck_assert(!has_path(&agent, to, from) && has_path(&agent, to, (cubby_vec2){72, 8}));

    const size_t size = cubby_field_size(agent.level);
    const cubby_field *field =
        cubby_build_field2(agent.level, agent.planner, to, CUBBY_NONE, NULL, test_allocate(size, 1), size);
    const cubby_spot2 next = cubby_follow_field2(agent.level, agent.planner, field, from, CUBBY_NONE);
    ck_assert(next.found && next.link == 0 && next.point.y == 1 && fabsf(next.distance - path.cost) < 1e-2F);

    agent.options.radius = 4;
    ck_assert(has_path(&agent, from, to));
    cubby_link ladder;
    ck_assert(cubby_get_link(agent.level, 1, &ladder) && strcmp(ladder.kind, "ladder") == 0 && ladder.two_way);
    agent.options = (cubby_path_options){.ignored_link_kinds = (uint64_t)1 << ladder.kind_index};
    ck_assert(!has_path(&agent, from, to));
}
END_TEST

START_TEST(the_waypoint_graph_joins_the_cells)
{
    const traveller agent = enter(doorway, NULL, 0);
    ck_assert_uint_eq(cubby_get_navigation_info(agent.level).waypoint_count,
                      cubby_get_space_info2(agent.level).portal_count);
    cubby_waypoint waypoint;
    float narrowest = 100;
    for (uint32_t index = 0; cubby_get_waypoint(agent.level, index, NULL, &waypoint); index++) {
        narrowest = fminf(narrowest, waypoint.width);
        for (int side = 0; side < 2; side++) {
            uint32_t listed[8];
            size_t matches = 0;
            for (size_t i = cubby_get_cell_waypoints(agent.level, waypoint.cells[side], listed, 8); i > 0; i--) {
                matches += listed[i - 1] == index;
            }
            const cubby_vec2 point = {waypoint.position.x, waypoint.position.y};
            ck_assert(matches == 1 && waypoint.passable[side]);
            ck_assert_uint_eq(cubby_locate2(agent.level, point, waypoint.cells[side]), waypoint.cells[side]);
        }
    }
    ck_assert(narrowest == 16);
}
END_TEST

START_TEST(misuse_and_full_buffers_are_reported)
{
    const traveller agent = enter(doorway, NULL, 0);
    const traveller other = enter("../", NULL, 0);
    const cubby_level *level = agent.level;
    cubby_trip2 trip = {west, east, CUBBY_NONE, 1000000};
    cubby_path_point2 *two = test_allocate(2, sizeof *two);
    const cubby_path cut = cubby_find_path2(level, agent.planner, &trip, NULL, two, 2);
    ck_assert(cut.found && cut.status == CUBBY_ERROR_BUFFER_FULL && cut.point_count == 4 && two[1].position.x == 48);
    ck_assert_int_eq(cubby_find_path2(level, agent.planner, &trip, NULL, NULL, 0).status, CUBBY_OK);
    ck_assert_int_eq(cubby_find_path2(level, other.planner, &trip, NULL, NULL, 0).status, CUBBY_ERROR_ARGUMENT);
    ck_assert_int_eq(cubby_find_path3(level, agent.planner, &(cubby_trip3){0}, NULL, NULL, 0).status,
                     CUBBY_ERROR_ARGUMENT);
    const float cheap = 0.5F;
    const cubby_path_options bad[] = {
        {.radius = -1}, {.radius = NAN}, {.costs = &cheap, .cost_count = 1}, {.agent = CUBBY_AGENT_GROUND}};
    for (size_t i = 0; i < COOK_LENGTH(bad); i++) {
        ck_assert_int_eq(cubby_find_path2(level, agent.planner, &trip, &bad[i], NULL, 0).status, CUBBY_ERROR_ARGUMENT);
    }
    trip.to.x = INFINITY;
    ck_assert_int_eq(cubby_find_path2(level, agent.planner, &trip, NULL, NULL, 0).status, CUBBY_ERROR_ARGUMENT);
    ck_assert_ptr_null(cubby_planner_init(level, agent.planner, cubby_planner_size(level) - 1));
    ck_assert_ptr_null(cubby_build_field2(level, agent.planner, west, CUBBY_NONE, NULL, two, 2 * sizeof *two));
    ck_assert_int_eq(cubby_follow_field2(level, agent.planner, NULL, west, CUBBY_NONE).status, CUBBY_ERROR_ARGUMENT);
    ck_assert_uint_eq(travel2(&agent, west, west).point_count, 2);
}
END_TEST

START_TEST(the_query_command_answers_for_paths)
{
    const cubby_cook_result *result = cook_rows("...~.../...#.../......./...#.../...#.../", (cubby_geometry2){0});
    write_bytes("door.cubby", result->blob, result->blob_size);
    const char *output =
        run_cubby("path 24 40 88 40\npath 24 16 88 16 radius=9 partial=true\nreachable 24 16 88 16 radius=7\n"
                  "free 50 24\npath 24 8 88 8 costs=water:2\npath 1 1 2 2 costs=ice:2\npath 1 1 2 2 agent=ground\n",
                  "query door.cubby")
            .output;
    assert_contains(output, "{\"found\": true, \"length\": 64, \"points\": [[24, 40], [88, 40]], \"links\": []");
    assert_contains(output, "\"partial\": true");
    assert_contains(output, "{\"reachable\": true}");
    assert_contains(output, "\"point\": [48, 24], \"distance\": 2");
    assert_contains(output, "\"cost\": 80");
    assert_contains(output, "no material 'ice'");
    assert_contains(output, "needs a 3D level");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_doorway_admits_a_body_up_to_its_width);
    tcase_add_loop_test(tests, nothing_passes_between_tiles_that_touch_or_round_the_extent, 0, 2);
    tcase_add_test(tests, a_gap_inside_a_cell_stops_a_body);
    tcase_add_test(tests, a_body_may_start_and_end_touching_a_wall);
    tcase_add_test(tests, the_exact_planner_hands_over_at_a_closed_gate);
    tcase_add_test(tests, costs_and_masks_belong_to_the_query);
    tcase_add_loop_test(tests, a_mask_without_walls_goes_through_them, 0, 2);
    tcase_add_loop_test(tests, a_platform_is_passed_upward_and_gone_round_downward, 0, 2);
    tcase_add_test(tests, a_field_does_not_lead_back_through_a_teleport);
    tcase_add_test(tests, a_field_does_not_swing_a_body_along_a_shore);
    tcase_add_test(tests, a_field_does_not_swing_a_body_at_a_sharp_corner);
    tcase_add_test(tests, links_are_marked_and_keep_their_direction);
    tcase_add_test(tests, the_waypoint_graph_joins_the_cells);
    tcase_add_test(tests, misuse_and_full_buffers_are_reported);
    tcase_add_test(tests, the_query_command_answers_for_paths);
}
