// Paths in small 3D levels that were made for one rule each.
#include "tests/path/blockout.h"

enum {
    WIDE = 8,
};

// Two halls, joined by a duct 1 wide and 1 high whose far end is a gate.
static traveller cook_halls(void)
{
    blockout *world = test_allocate(1, sizeof *world);
    add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){10, 6, 10});
    add_box(world, (cubby_vec3){10, 0, 7}, (cubby_vec3){12, 1, 8})->sides[1].gate =
        (cubby_cook_gate){"hatch", .open = true};
    add_box(world, (cubby_vec3){12, 0, 0}, (cubby_vec3){22, 6, 10});
    return cook_blockout(world);
}

START_TEST(a_duct_admits_what_fits_until_its_gate_closes)
{
    traveller agent = cook_halls();
    const cubby_vec3 from = {9, 5, 1};
    const cubby_vec3 to = {13, 4, 2};
    agent.options.radius = 0.49F;
    ck_assert(travel3(&agent, from, to).found);
    agent.options.radius = 0.51F;
    ck_assert(!travel3(&agent, from, to).found);
    agent.options.radius = 0.25F;
    cubby_gates_set(agent.level, agent.gates, 0, false);
    agent.options.flags = CUBBY_PATH_PARTIAL;
    const cubby_path path = travel3(&agent, from, (cubby_vec3){13, 0.5F, 7.5F});
    ck_assert(!path.found && path.partial);
    ck_assert_double_lt(distance3(agent.points3[path.point_count - 1].position, (cubby_vec3){11.75F, 0.5F, 7.5F}),
                        0.02);

    cubby_waypoint waypoint;
    ck_assert_uint_eq(cubby_get_navigation_info(agent.level).waypoint_count, 2);
    for (uint32_t i = 0; cubby_get_waypoint(agent.level, i, &agent.options.filter, &waypoint); i++) {
        ck_assert_double_eq_tol(waypoint.width, 1, 1e-4);
        ck_assert(waypoint.position.y == 0.5F && waypoint.passable[0] == (waypoint.position.x == 10));
    }
}
END_TEST

START_TEST(the_nearest_free_point_is_found_from_the_rock_and_from_a_corner)
{
    traveller agent = cook_halls();
    agent.options.radius = 1;
    cubby_spot3 spot =
        cubby_nearest_free3(agent.level, agent.planner, (cubby_vec3){11.5F, 4, 2}, CUBBY_NONE, 0, &agent.options);
    ck_assert(spot.found && distance3(spot.point, (cubby_vec3){13, 4, 2}) < 0.02);
    spot = cubby_nearest_free3(agent.level, agent.planner, (cubby_vec3){0.1F, 0.2F, -3}, CUBBY_NONE, 0, &agent.options);
    ck_assert(spot.found && distance3(spot.point, (cubby_vec3){1, 1, 1}) < 0.02);
    ck_assert(!cubby_nearest_free3(agent.level, agent.planner, (cubby_vec3){5, 3, -3}, CUBBY_NONE, 3.9F, &agent.options)
                   .found);
}
END_TEST

START_TEST(a_walker_needs_headroom_and_width)
{
    traveller agent = cook_halls();
    const cubby_vec3 from = {9, 5, 1};
    const cubby_vec3 to = {13, 4, 2};
    agent.options = (cubby_path_options){.agent = CUBBY_AGENT_GROUND, .height = 1};
    const cubby_path path = travel3(&agent, from, to);
    ck_assert(path.found);
    ck_assert_double_eq_tol(path.length, sqrt(37) + 2 + sqrt(26), 0.2);
    for (uint32_t i = 0; i < path.point_count; i++) {
        ck_assert_double_eq_tol(agent.points3[i].position.y, 0, 1e-4);
    }
    agent.options.radius = 0.49F;
    ck_assert(travel3(&agent, from, to).found);
    agent.options.radius = 0.51F;
    ck_assert(!travel3(&agent, from, to).found);
    agent.options = (cubby_path_options){.agent = CUBBY_AGENT_GROUND, .height = 1.05F};
    ck_assert(!travel3(&agent, from, to).found);
}
END_TEST

START_TEST(a_walker_climbs_a_ramp_within_its_slope_and_else_takes_the_ladder)
{
    const cubby_cook_object objects[] = {{.position = {3, 1, 1}}, {.position = {9, 4, 1}}};
    const cubby_cook_link ladder = {0, 1, "ladder", false};
    blockout *world = test_allocate(1, sizeof *world);
    world->common = (cubby_cook_common){.objects = objects, .object_count = 2, .links = &ladder, .link_count = 1};
    add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){4, 8, 4});
    const cubby_cook_cub *ramp = add_box(world, (cubby_vec3){4, 0, 0}, (cubby_vec3){8, 8, 4});
    world->vertices[ramp->corners[1]].y = world->vertices[ramp->corners[5]].y = 3;
    add_box(world, (cubby_vec3){8, 3, 0}, (cubby_vec3){12, 8, 4});
    traveller agent = cook_blockout(world);
    const cubby_vec3 low = {1, 1, 1};
    const cubby_vec3 high = {11, 5, 1};
    agent.options =
        (cubby_path_options){.ignored_link_kinds = 1, .radius = 0.5F, .agent = CUBBY_AGENT_GROUND, .height = 2};
    cubby_path path = travel3(&agent, low, high);
    ck_assert(path.found && path.point_count == 4);
    ck_assert_double_eq_tol(path.length, 3 + 5 + 3, 1e-2);
    agent.options.slope = 0.7F;
    ck_assert(!travel3(&agent, low, high).found);
    agent.options.ignored_link_kinds = 0;
    path = travel3(&agent, low, high);
    ck_assert(path.found && path.point_count == 4 && agent.points3[1].link == 0);
    ck_assert(!travel3(&agent, high, low).found);
}
END_TEST

START_TEST(a_walker_crosses_bumpy_ground_with_every_leg_on_it)
{
    blockout *world = test_allocate(1, sizeof *world);
    cook_random random = {(uint64_t)_i};
    for (int square = 0; square < WIDE * WIDE; square++) {
        const int row = square / WIDE;
        // Pillars, which leave the ground in one piece.
        if (square % 2 == 0 || row % 2 == 0 || cook_random_below(&random, 4) == 0) {
            add_box(world, (cubby_vec3){square % WIDE, 0, row}, (cubby_vec3){square % WIDE + 1, 3, row + 1});
        }
    }
    for (uint32_t i = 0; i < 8 * world->count; i++) {
        cook_random bump = {(uint64_t)(world->vertices[i].x + 16 * world->vertices[i].z) + 256 * (uint64_t)_i};
        world->vertices[i].y += (float)cook_random_between(&bump, 0, 0.6);
    }
    traveller agent = cook_blockout(world);
    agent.options = (cubby_path_options){.radius = _i % 2 * 0.4F, .agent = CUBBY_AGENT_GROUND, .height = 2};
    for (int query = 0; query < 8; query++) {
        const cubby_vec3 from = {0.5F, 1, (float)cook_random_between(&random, 0.5, WIDE - 0.5)};
        const cubby_vec3 to = {(float)cook_random_between(&random, 0.5, WIDE - 0.5), 1, 6.5F};
        const cubby_path path = travel3(&agent, from, to);
        ck_assert_msg(path.found && path.length < 1.2 * (fabsf(to.x - from.x) + fabsf(to.z - from.z)) + 0.5, "query %d",
                      query);
        for (uint32_t i = 0; i + 1 < path.point_count; i++) {
            const cubby_vec3 a = agent.points3[i].position;
            const cubby_vec3 b = agent.points3[i + 1].position;
            const cubby_vec3 above = {(a.x + b.x) / 2, (a.y + b.y) / 2 + 1, (a.z + b.z) / 2};
            const cubby_ray3 down = {above, {above.x, above.y - 2, above.z}, CUBBY_NONE};
            ck_assert_double_eq_tol(cubby_raycast3(agent.level, &down, NULL).fraction, 0.5, 1e-3);
        }
    }
}
END_TEST

static traveller cook_steps(const char *steps)
{
    return new_traveller(
        cook_and_open(write_quoted("level.cubs.json", test_format("{'format':'cubs','version':1,%s}", steps))));
}

static const char pit[] =
    "'steps':[{'box':'room','from':[0,0,0],'to':[20,4,20]},{'box':'pit','from':[9,-2,9],'to':[11,0,11]}]";

START_TEST(a_walker_goes_round_a_hole_in_the_floor_of_one_cub)
{
    traveller agent = cook_steps(pit);
    agent.options.agent = CUBBY_AGENT_GROUND;
    const cubby_path path = travel3(&agent, (cubby_vec3){2, 1, 10}, (cubby_vec3){18, 1, 10});
    ck_assert(path.found);
    ck_assert_double_eq_tol(path.length, 2 + 2 * sqrt(50), 1e-3);
    assert_on_floors(&agent, CUBBY_NONE, path.point_count);
}
END_TEST

START_TEST(a_walker_drops_as_far_as_it_may_and_cannot_climb_back)
{
    traveller agent = cook_steps(pit);
    const cubby_vec3 top = {2, 1, 10};
    const cubby_vec3 bottom = {10, -1, 10};
    agent.options =
        (cubby_path_options){.radius = 0.4F, .agent = CUBBY_AGENT_GROUND, .height = 1.8F, .drop_height = 1.9F};
    ck_assert(!travel3(&agent, top, bottom).found);
    agent.options.drop_height = 2;
    const cubby_path path = travel3(&agent, top, bottom);
    ck_assert(path.found && path.point_count == 5);
    ck_assert_double_eq_tol(path.length, 8 + 2, 1e-3);
    ck_assert(!travel3(&agent, bottom, top).found);
    ck_assert(steer_to_goal(&agent, build_field(&agent, bottom), top, CUBBY_NONE, 0.1));
    agent.options.flags = CUBBY_PATH_OUTWARD;
    const cubby_spot3 spot =
        cubby_follow_field3(agent.level, agent.planner, build_field(&agent, top), bottom, CUBBY_NONE);
    ck_assert(spot.found && spot.distance < 10.2F);
    ck_assert(!cubby_follow_field3(agent.level, agent.planner, build_field(&agent, bottom), top, CUBBY_NONE).found);
    agent.options.radius = 1.01F;
    ck_assert(!travel3(&agent, top, bottom).found);
}
END_TEST

// The straight line leaves the ramp halfway up, where the climb and the fall cost more than the way round.
START_TEST(a_walker_drops_from_the_low_end_of_a_ramp)
{
    blockout *world = test_allocate(1, sizeof *world);
    const cubby_cook_cub *ramp = add_box(world, (cubby_vec3){0, 1, 0}, (cubby_vec3){2, 20, 12});
    add_box(world, (cubby_vec3){2, 0, 0}, (cubby_vec3){4, 20, 12});
    world->vertices[ramp->corners[4]].y = 10;
    world->vertices[ramp->corners[5]].y = 10;
    traveller agent = cook_blockout(world);
    agent.options = (cubby_path_options){.agent = CUBBY_AGENT_GROUND, .height = 1, .drop_height = 10};
    const cubby_path path = travel3(&agent, (cubby_vec3){1, 2, 1}, (cubby_vec3){3, 0.5F, 11});
    double best = HUGE_VAL;
    for (int i = 0; i <= 1200; i++) {
        const double z = i / 100.0;
        best = fmin(best, hypot(1, 1.25 * (z - 1)) + (1 + 0.75 * z) + hypot(1, 11 - z));
    }
    ck_assert(path.found);
    ck_assert_double_eq_tol(path.length, best, 1e-2);
}
END_TEST

// The step between a ramp and the floor beside it is 0 halfway along, and nearly half a unit at the ends.
START_TEST(a_walker_steps_off_a_ramp_where_the_step_is_low)
{
    blockout *world = test_allocate(1, sizeof *world);
    const cubby_cook_cub *ramp = add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){2, 5, 1});
    add_box(world, (cubby_vec3){2, 0.45F, 0}, (cubby_vec3){4, 5, 1});
    world->vertices[ramp->corners[4]].y = 0.9F;
    world->vertices[ramp->corners[5]].y = 0.9F;
    traveller agent = cook_blockout(world);
    agent.options = (cubby_path_options){.agent = CUBBY_AGENT_GROUND, .height = 1, .step_height = 0.5F};
    const double z = 0.05 + 0.3 * _i;
    const cubby_path path = travel3(&agent, (cubby_vec3){1, 1, z}, (cubby_vec3){3, 1, z});
    double best = HUGE_VAL;
    for (int i = 0; i <= 1000; i++) {
        const double aside = i / 1000.0 - z;
        best = fmin(best, hypot(1, hypot(1, 0.9) * aside) + fabs(0.9 * (z + aside) - 0.45) + hypot(1, aside));
    }
    ck_assert(path.found);
    ck_assert_double_eq_tol(path.length, best, 5e-3);
}
END_TEST

START_TEST(stairs_with_treads_narrower_than_the_body_are_climbed)
{
    blockout *world = test_allocate(1, sizeof *world);
    add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){4, 6, 2});
    for (int i = 0; i < 8; i++) {
        add_box(world, (cubby_vec3){4 + 0.125F * i, 0.2F * (i + 1), 0},
                (cubby_vec3){i < 7 ? 4.125F + 0.125F * i : 9, 6, 2});
    }
    traveller agent = cook_blockout(world);
    agent.options = (cubby_path_options){.radius = 0.5F, .agent = CUBBY_AGENT_GROUND, .height = 2, .step_height = 0.2F};
    const cubby_path path = travel3(&agent, (cubby_vec3){1, 1, 1}, (cubby_vec3){8, 3, 1});
    ck_assert(path.found && path.point_count == 18);
    ck_assert_double_eq_tol(path.length, 7 + 1.6, 1e-3);
    agent.options.step_height = 0.19F;
    ck_assert(!travel3(&agent, (cubby_vec3){1, 1, 1}, (cubby_vec3){8, 3, 1}).found);
}
END_TEST

// A riser that leans is too steep to be a floor, and still only a step.
START_TEST(a_leaning_riser_is_a_step)
{
    blockout *world = test_allocate(1, sizeof *world);
    add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){4, 6, 2});
    const cubby_cook_cub *riser = add_box(world, (cubby_vec3){4, 0, 0}, (cubby_vec3){4.1F, 6, 2});
    world->vertices[riser->corners[1]].y = world->vertices[riser->corners[5]].y = 0.3F;
    add_box(world, (cubby_vec3){4.1F, 0.3F, 0}, (cubby_vec3){8, 6, 2});
    traveller agent = cook_blockout(world);
    agent.options =
        (cubby_path_options){.radius = 0.5F, .agent = CUBBY_AGENT_GROUND, .height = 2, .step_height = 0.31F};
    ck_assert(travel3(&agent, (cubby_vec3){1, 1, 1}, (cubby_vec3){7, 1, 1}).found);
    agent.options.step_height = 0.28F;
    ck_assert(!travel3(&agent, (cubby_vec3){1, 1, 1}, (cubby_vec3){7, 1, 1}).found);
}
END_TEST

START_TEST(a_ramp_that_stands_on_a_floor_is_joined_to_it)
{
    write_quoted("cubby.json", "{'meshes': 'walls'}");
    const char *mesh = "v 0 0 0\nv 0 0 12\nv 16 0 12\nv 16 0 0\nf 1 2 3 4\n"
                       "v 4 0 2\nv 4 0 6\nv 10 2.5 6\nv 10 2.5 2\nf 5 6 7 8\nv 0 6 0\nv 1 6 0\nv 0 6 1\nf 9 10 11\n";
    traveller agent = new_traveller(cook_and_open(write_text("ramp.obj", mesh)));
    agent.options = (cubby_path_options){.radius = 0.3F, .agent = CUBBY_AGENT_GROUND, .height = 1.8F};
    const cubby_path path = travel3(&agent, (cubby_vec3){1, 1, 4}, (cubby_vec3){8.8F, 2.1F, 4});
    ck_assert_double_eq_tol(path.length, 3 + 5.2, 1e-3);
    assert_on_floors(&agent, CUBBY_NONE, path.point_count);
}
END_TEST

START_TEST(a_low_sheet_is_stepped_over)
{
    write_quoted("cubby.json", "{'meshes': 'walls'}");
    const char *mesh = "v 0 0 0\nv 0 0 12\nv 16 0 12\nv 16 0 0\nf 1 2 3 4\n"
                       "v 8 0 0\nv 8 0 12\nv 8 0.2 12\nv 8 0.2 0\nf 5 6 7 8\nv 0 6 0\nv 1 6 0\nv 0 6 1\nf 9 10 11\n";
    traveller agent = new_traveller(cook_and_open(write_text("kerb.obj", mesh)));
    const cubby_vec3 from = {4, 1, 4};
    const cubby_vec3 to = {12, 1, 10};
    agent.options =
        (cubby_path_options){.radius = 0.3F, .agent = CUBBY_AGENT_GROUND, .height = 1.8F, .step_height = 0.3F};
    const cubby_path path = travel3(&agent, from, to);
    ck_assert_double_eq_tol(path.length, 10 + 2 * 0.2, 1e-3);
    assert_on_floors(&agent, CUBBY_NONE, path.point_count);
    ck_assert(steer_to_goal(&agent, build_field(&agent, to), from, CUBBY_NONE, 0.3));
    agent.options.step_height = 0.19F;
    ck_assert(!travel3(&agent, from, to).found);
}
END_TEST

// A sheet 0.2 high stands on the rim of a ledge, or a hair to either side of it.
START_TEST(a_drop_goes_over_a_low_sheet_and_never_through_it)
{
    const double x = (double[]){8, 7.99, 8.005}[_i];
    write_quoted("cubby.json", "{'meshes': 'walls'}");
    const char *mesh = test_format("v 0 2 0\nv 0 2 12\nv 8 2 12\nv 8 2 0\nf 1 2 3 4\n"
                                   "v 0 0 0\nv 0 0 12\nv 16 0 12\nv 16 0 0\nf 5 6 7 8\n"
                                   "v %g 2 -1\nv %g 2 13\nv %g 2.2 13\nv %g 2.2 -1\nf 9 10 11 12\n"
                                   "v 0 6 0\nv 1 6 0\nv 0 6 1\nf 13 14 15\n",
                                   x, x, x, x);
    traveller agent = new_traveller(cook_and_open(write_text("rim.obj", mesh)));
    const cubby_vec3 from = {4, 3, 4};
    const cubby_vec3 to = {12, 1, 4};
    agent.options = (cubby_path_options){
        .radius = 0.3F, .agent = CUBBY_AGENT_GROUND, .height = 1.8F, .step_height = 0.3F, .drop_height = 2.5F};
    const cubby_path path = travel3(&agent, from, to);
    assert_on_floors(&agent, CUBBY_NONE, path.point_count);
    if (x <= 8) {
        ck_assert_double_eq_tol(path.length, 8 + 2 + 2 * 0.2, 1e-3);
    }
    agent.options.step_height = 0.19F;
    ck_assert(!travel3(&agent, from, to).found);
}
END_TEST

// A duct 0.8 wide and 2 high has a kerb 0.3 high along one side. A body too wide to keep off the kerb rides on its
// edge.
START_TEST(a_walker_needs_its_headroom_above_a_step_that_it_brushes)
{
    blockout *world = test_allocate(1, sizeof *world);
    add_box(world, (cubby_vec3){0, 0, 0}, (cubby_vec3){4, 6, 4});
    add_box(world, (cubby_vec3){4, 0, 1}, (cubby_vec3){6, 2, 1.4F});
    add_box(world, (cubby_vec3){4, 0.3F, 1.4F}, (cubby_vec3){6, 6, 1.8F});
    add_box(world, (cubby_vec3){6, 0, 0}, (cubby_vec3){10, 6, 4});
    traveller agent = cook_blockout(world);
    const cubby_vec3 from = {1, 1, 1.3F};
    const cubby_vec3 to = {9, 1, 1.3F};
    // Against the wall, its middle is 0.05 from the kerb's edge, which lifts it by 0.296.
    agent.options =
        (cubby_path_options){.radius = 0.35F, .agent = CUBBY_AGENT_GROUND, .height = 1.69F, .step_height = 0.4F};
    ck_assert(travel3(&agent, from, to).found);
    agent.options.height = 1.8F;
    ck_assert(!travel3(&agent, from, to).found);
    agent.options.radius = 0.19F;
    ck_assert(travel3(&agent, from, to).found);
}
END_TEST

// Its top is far too high to ride on, so its underside need only clear the head.
START_TEST(a_walker_passes_under_a_floating_step)
{
    traveller agent = new_traveller(cook_and_open(write_quoted(
        "hall.cubs.json", "{'format':'cubs','version':1,'steps':[{'box':'hall','from':[0,0,0],'to':[9,6,1]},"
                          "{'box':'kerb','from':[0,0,0],'to':[1,0.3,1],'solid':true},"
                          "{'box':'low','from':[4,1.9,0],'to':[5,2,1],'solid':true},"
                          "{'box':'high','from':[5,2,0],'to':[6,2.1,1],'solid':true}]}")));
    agent.options =
        (cubby_path_options){.radius = 0.35F, .agent = CUBBY_AGENT_GROUND, .height = 1.8F, .step_height = 0.4F};
    ck_assert_double_eq_tol(travel3(&agent, (cubby_vec3){2, 1, 0.5F}, (cubby_vec3){8, 1, 0.5F}).length, 6, 1e-3);
}
END_TEST

// More sizes than a planner keeps charts for take turns with a hatch that opens and shuts.
START_TEST(no_answer_depends_on_earlier_queries)
{
    traveller used = new_traveller(cook_and_open(project_path("samples/levels/station.cubs.json")));
    const cubby_level_info info = cubby_get_level_info(used.level);
    const size_t size = cubby_planner_size(used.level);
    void *memory = test_allocate(size, 1);
    cook_random random = {1};
    int found = 0;
    for (int query = 0; query < 60; query++) {
        cubby_cell3 ends[2];
        cubby_get_cell3(used.level, cook_random_below(&random, 120), NULL, &ends[0]);
        cubby_get_cell3(used.level, cook_random_below(&random, 120), NULL, &ends[1]);
        cubby_gates_set(used.level, used.gates, cook_random_below(&random, info.gate_count), query % 3 != 0);
        const uint32_t kind = cook_random_below(&random, query < 40 ? 2 : 6);
        used.options = (cubby_path_options){.filter = used.options.filter,
                                            .radius = 0.3F + 0.01F * kind,
                                            .agent = kind % 2,
                                            .height = 1.8F,
                                            .step_height = 0.5F,
                                            .drop_height = 5};
        traveller fresh = used;
        fresh.planner = cubby_planner_init(used.level, memory, size);
        const cubby_path first = travel3(&fresh, ends[0].center, ends[1].center);
        const cubby_path second = travel3(&used, ends[0].center, ends[1].center);
        ck_assert(first.found == second.found && first.cost == second.cost && first.point_count == second.point_count);
        found += first.found;
    }
    ck_assert_int_gt(found, 20);
}
END_TEST

START_TEST(a_blob_of_the_first_release_is_walked_as_a_new_cook_is)
{
    cubby_level old;
    ck_assert(cubby_open_file(&old, project_path("tests/compatibility/format1/rooms.cubby"), NULL) == CUBBY_OK);
    cubby_unpack(&old, test_allocate(cubby_unpack_size(&old), 1), cubby_unpack_size(&old));
    traveller agents[2] = {new_traveller(&old),
                           new_traveller(cook_and_open(project_path("tests/compatibility/format1/rooms.cubs.json")))};
    float lengths[2];
    for (int i = 0; i < 2; i++) {
        agents[i].options = (cubby_path_options){.radius = 0.3F, .agent = CUBBY_AGENT_GROUND, .height = 1.5F};
        lengths[i] = travel3(&agents[i], (cubby_vec3){2, 2, 6}, (cubby_vec3){7, 1, 1}).length;
    }
    ck_assert_double_eq_tol(lengths[0], sqrt(50), 1e-3);
    ck_assert_float_eq(lengths[0], lengths[1]);
    cubby_close(&old);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_duct_admits_what_fits_until_its_gate_closes);
    tcase_add_test(tests, the_nearest_free_point_is_found_from_the_rock_and_from_a_corner);
    tcase_add_test(tests, a_walker_needs_headroom_and_width);
    tcase_add_test(tests, a_walker_climbs_a_ramp_within_its_slope_and_else_takes_the_ladder);
    tcase_add_loop_test(tests, a_walker_crosses_bumpy_ground_with_every_leg_on_it, 0, count_seeds(4));
    tcase_add_test(tests, a_walker_goes_round_a_hole_in_the_floor_of_one_cub);
    tcase_add_test(tests, a_walker_drops_as_far_as_it_may_and_cannot_climb_back);
    tcase_add_test(tests, a_walker_drops_from_the_low_end_of_a_ramp);
    tcase_add_loop_test(tests, a_walker_steps_off_a_ramp_where_the_step_is_low, 0, 4);
    tcase_add_test(tests, stairs_with_treads_narrower_than_the_body_are_climbed);
    tcase_add_test(tests, a_leaning_riser_is_a_step);
    tcase_add_test(tests, a_ramp_that_stands_on_a_floor_is_joined_to_it);
    tcase_add_test(tests, a_low_sheet_is_stepped_over);
    tcase_add_loop_test(tests, a_drop_goes_over_a_low_sheet_and_never_through_it, 0, 3);
    tcase_add_test(tests, a_walker_needs_its_headroom_above_a_step_that_it_brushes);
    tcase_add_test(tests, a_walker_passes_under_a_floating_step);
    tcase_add_test(tests, no_answer_depends_on_earlier_queries);
    tcase_add_test(tests, a_blob_of_the_first_release_is_walked_as_a_new_cook_is);
}
