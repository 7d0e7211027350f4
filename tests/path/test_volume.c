// Paths in 3D: seeded levels of unit cubes against a flood fill and a densely sampled search, and small made ones.
#include "tests/support/travel.h"

#include <stdlib.h>

enum {
    WIDE = 8,
    HIGH = 4,
    VOXELS = WIDE * WIDE * HIGH,
    SAMPLES = 5, // along each side of a portal
    MOST_CUBS = VOXELS,
    ROCK = 0,
    AIR = 1,
    WATER = 2,
    WATER_COST = 3,
};

static const int sizes[3] = {WIDE, HIGH, WIDE};
static const int strides[3] = {1, WIDE, WIDE *HIGH};
static const cubby_cook_material materials[] = {{.name = "wall"},
                                                {.name = "water", .passable = true, .cost = WATER_COST}};

typedef struct blockout {
    cubby_vec3 vertices[8 * MOST_CUBS];
    cubby_cook_cub cubs[MOST_CUBS];
    uint32_t count;
    cubby_cook_common common;
} blockout;

static cubby_cook_cub *add_box(blockout *world, cubby_vec3 low, cubby_vec3 high)
{
    cubby_cook_cub *cub = &world->cubs[world->count];
    for (uint32_t i = 0; i < 8; i++) {
        cub->corners[i] = 8 * world->count + i;
        world->vertices[cub->corners[i]] =
            (cubby_vec3){(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 4) != 0 ? high.z : low.z};
    }
    world->count++;
    return cub;
}

static traveller cook_blockout(blockout *world)
{
    world->common.materials = materials;
    world->common.material_count = COOK_LENGTH(materials);
    const cubby_geometry3 geometry = {world->common, world->vertices, 8 * (size_t)world->count, world->cubs,
                                      world->count};
    return new_traveller(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))));
}

static int coordinate(int voxel, int axis)
{
    return voxel / strides[axis] % sizes[axis];
}

static cubby_vec3 voxel_center(int voxel)
{
    return (cubby_vec3){coordinate(voxel, 0) + 0.5F, coordinate(voxel, 1) + 0.5F, coordinate(voxel, 2) + 0.5F};
}

// The open voxel beyond one of the six sides, or -1.
static int neighbour(const uint8_t *voxels, int voxel, int side)
{
    const int moved = coordinate(voxel, side / 2) + side % 2 * 2 - 1;
    const int beyond = voxel + (side % 2 * 2 - 1) * strides[side / 2];
    return moved >= 0 && moved < sizes[side / 2] && voxels[beyond] != ROCK ? beyond : -1;
}

// Each vertex is moved by up to `warp`, so that hardly any side stays flat.
static traveller cook_voxels(int seed, uint8_t *voxels, bool has_water, double warp)
{
    blockout *world = test_allocate(1, sizeof *world);
    cook_random random = {(uint64_t)seed};
    for (int voxel = 0; voxel < VOXELS; voxel++) {
        voxels[voxel] = voxel > WIDE && cook_random_below(&random, 100) < 25U + 12 * (seed % 3) ? ROCK : AIR;
        voxels[voxel] *= has_water && cook_random_below(&random, 3) == 0 ? WATER : 1;
        const cubby_vec3 c = voxel_center(voxel);
        if (voxels[voxel] != ROCK) {
            add_box(world, (cubby_vec3){c.x - 0.5F, c.y - 0.5F, c.z - 0.5F},
                    (cubby_vec3){c.x + 0.5F, c.y + 0.5F, c.z + 0.5F})
                ->fill = voxels[voxel] == WATER ? 2 : 0;
        }
    }
    for (uint32_t i = 0; i < 8 * world->count; i++) {
        cubby_vec3 *vertex = &world->vertices[i];
        cook_random shift = {(uint64_t)(vertex->x + 16 * vertex->y + 256 * vertex->z)};
        vertex->x += (float)cook_random_between(&shift, -warp, warp);
        vertex->y += (float)cook_random_between(&shift, -warp, warp);
        vertex->z += (float)cook_random_between(&shift, -warp, warp);
    }
    return cook_blockout(world);
}

// Places are the centres of the voxels, and then samples on the low side of each along each axis.
static cubby_vec3 place_point(uint32_t place)
{
    if (place < VOXELS) {
        return voxel_center((int)place);
    }
    const int sample = (int)(place - VOXELS) % (SAMPLES * SAMPLES);
    const int side = (int)(place - VOXELS) / (SAMPLES * SAMPLES);
    const int row = sample / SAMPLES;
    float point[3] = {coordinate(side / 3, 0), coordinate(side / 3, 1), coordinate(side / 3, 2)};
    point[(side + 1) % 3] += (float)(sample % SAMPLES) / (SAMPLES - 1);
    point[(side + 2) % 3] += (float)row / (SAMPLES - 1);
    return (cubby_vec3){point[0], point[1], point[2]};
}

static void relax_voxel(reference_search *search, const cubby_vec3 *points, const uint8_t *voxels, uint32_t place,
                        int voxel)
{
    const double cost = voxels[voxel] == WATER ? WATER_COST : 1;
    offer_place(search, (uint32_t)voxel, search->costs[place] + cost * distance3(points[place], points[voxel]));
    for (int side = 0; side < 6; side++) {
        const int beyond = neighbour(voxels, voxel, side);
        const int first = VOXELS + ((side % 2 == 0 ? voxel : beyond) * 3 + side / 2) * SAMPLES * SAMPLES;
        for (int i = first; beyond >= 0 && i < first + SAMPLES * SAMPLES; i++) {
            if (search->costs[i] > search->costs[place]) {
                offer_place(search, (uint32_t)i, search->costs[place] + cost * distance3(points[place], points[i]));
            }
        }
    }
}

// The cost from the first voxel to the centre of each.
static const double *sample_costs(const uint8_t *voxels)
{
    const uint32_t count = VOXELS * (1 + 3 * SAMPLES * SAMPLES);
    cubby_vec3 *points = test_allocate(count, sizeof *points);
    for (uint32_t place = 0; place < count; place++) {
        points[place] = place_point(place);
    }
    reference_search search = new_reference(count);
    offer_place(&search, 0, 0);
    for (uint32_t place = take_place(&search); place != CUBBY_NONE; place = take_place(&search)) {
        const int side = ((int)place - VOXELS) / (SAMPLES * SAMPLES);
        relax_voxel(&search, points, voxels, place, place < VOXELS ? (int)place : side / 3);
        if (place >= VOXELS) {
            relax_voxel(&search, points, voxels, place, side / 3 - strides[side % 3]);
        }
    }
    return search.costs;
}

START_TEST(air_paths_are_within_five_percent_of_a_dense_reference)
{
    uint8_t voxels[VOXELS];
    const traveller agent = cook_voxels(_i, voxels, _i % 2 == 1, 0);
    const double *costs = sample_costs(voxels);
    double ratio = 0;
    int count = 0;
    for (int voxel = 1; voxel < VOXELS; voxel += 3) {
        const cubby_path path = travel3(&agent, voxel_center(0), voxel_center(voxel));
        ck_assert(path.found == (costs[voxel] < HUGE_VAL) && path.goal_blocked == (voxels[voxel] == ROCK));
        ck_assert(!path.found || path.cost > 0.97 * costs[voxel]);
        ratio += path.found ? path.cost / costs[voxel] : 0;
        count += path.found;
    }

    ck_assert_double_lt(ratio / count, 1.05);
}
END_TEST

static void flood_voxels(const uint8_t *voxels, int voxel, bool *is_reached)
{
    is_reached[voxel] = true;
    for (int side = 0; side < 6; side++) {
        const int beyond = neighbour(voxels, voxel, side);
        if (beyond >= 0 && !is_reached[beyond]) {
            flood_voxels(voxels, beyond, is_reached);
        }
    }
}

static bool follow_to_goal(const traveller *agent, const cubby_field *field, cubby_vec3 point, cubby_vec3 goal)
{
    uint32_t cell = CUBBY_NONE;
    for (int step = 0; distance3(point, goal) > 1e-4; step++) {
        const cubby_spot3 next = cubby_follow_field3(agent->level, agent->planner, field, point, cell);
        if (!next.found) {
            return false;
        }
        ck_assert(step < 200 &&
                  (agent->options.agent == CUBBY_AGENT_GROUND || leg_is_clear3(agent, point, next.point)));
        point = next.point;
        cell = next.cell;
    }
    return true;
}

static const cubby_field *build_field(const traveller *agent, cubby_vec3 goal)
{
    const size_t size = cubby_field_size(agent->level);
    return cubby_build_field3(agent->level, agent->planner, goal, CUBBY_NONE, &agent->options, test_allocate(size, 1),
                              size);
}

START_TEST(a_ball_that_fits_the_tunnels_goes_wherever_a_flood_fill_does)
{
    static const float radii[] = {0.49F, 0, 0.2F, 0.3F};
    uint8_t voxels[VOXELS];
    traveller agent = cook_voxels(_i, voxels, false, _i % 2 * 0.12);
    bool is_reached[VOXELS] = {false};
    flood_voxels(voxels, 0, is_reached);
    agent.options.radius = radii[_i % 4];
    const cubby_field *field = build_field(&agent, voxel_center(0));
    ck_assert_ptr_nonnull(field);
    for (int voxel = _i % 13; voxel < VOXELS; voxel += 13) {
        const cubby_trip3 trip = {voxel_center(voxel), voxel_center(0), CUBBY_NONE, CUBBY_NONE};
        ck_assert_msg(travel3(&agent, trip.to, trip.from).found == is_reached[voxel], "voxel %d", voxel);
        ck_assert(cubby_is_reachable3(agent.level, agent.planner, &trip, &agent.options) == is_reached[voxel]);
        ck_assert(follow_to_goal(&agent, field, trip.from, trip.to) == is_reached[voxel]);
    }
}
END_TEST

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

static double floor_at(const int *heights, double x, double z)
{
    return x < 0 || z < 0 || x >= WIDE || z >= WIDE ? 100 : heights[(int)z * WIDE + (int)x] * 0.25;
}

// No leg leaves the floor but at a step, and nothing higher than a step comes within the radius.
static void assert_keeps_to_floor(const traveller *agent, const int *heights, uint32_t count)
{
    const double reach = 0.99 * agent->options.radius;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const cubby_vec3 a = agent->points3[i].position;
        const cubby_vec3 b = agent->points3[i + 1].position;
        const bool is_step = hypot((double)a.x - b.x, a.z - b.z) < 0.01;
        bool holds = fabsf(a.y - b.y) < (is_step ? 0.26 : 1e-3);
        for (int sample = 0; !is_step && sample < 64; sample++) {
            const cook_vec2 around = cook_direction(sample * 135);
            const double x = a.x + (b.x - a.x) * (sample + 0.5) / 64;
            const double z = a.z + (b.z - a.z) * (sample + 0.5) / 64;
            holds &= fabs(floor_at(heights, x - 1e-4, z - 1e-4) - a.y) < 1e-3 ||
                     fabs(floor_at(heights, x + 1e-4, z + 1e-4) - a.y) < 1e-3;
            holds &= reach == 0 || floor_at(heights, x + around.x * reach, z + around.y * reach) < a.y + 0.8;
        }
        ck_assert_msg(holds, "leg %u: %g %g %g to %g %g %g", i, a.x, a.y, a.z, b.x, b.y, b.z);
    }
}

static void flood_terraces(const int *heights, int square, bool *is_reached)
{
    is_reached[square] = true;
    const int around[] = {square % WIDE > 0 ? square - 1 : -1, square % WIDE < WIDE - 1 ? square + 1 : -1,
                          square - WIDE, square + WIDE};
    for (int i = 0; i < 4; i++) {
        if (around[i] >= 0 && around[i] < WIDE * WIDE && !is_reached[around[i]] &&
            abs(heights[around[i]] - heights[square]) <= 1) {
            flood_terraces(heights, around[i], is_reached);
        }
    }
}

START_TEST(a_walker_on_terraces_goes_wherever_a_flood_fill_of_low_steps_does)
{
    blockout *world = test_allocate(1, sizeof *world);
    cook_random random = {(uint64_t)_i};
    int heights[WIDE * WIDE];
    for (int square = 0; square < WIDE * WIDE; square++) {
        const int row = square / WIDE;
        const cubby_vec3 corner = {square % WIDE, 0, row};
        heights[square] =
            square > 1 && cook_random_below(&random, 5) == 0 ? 8 : (int)cook_random_below(&random, 2) + row / 3;
        add_box(world, (cubby_vec3){corner.x, heights[square] * 0.25F, corner.z},
                (cubby_vec3){corner.x + 1, 5, corner.z + 1});
    }
    traveller agent = cook_blockout(world);
    agent.options =
        (cubby_path_options){.radius = _i % 2 * 0.3F, .agent = CUBBY_AGENT_GROUND, .height = 2, .step_height = 0.25F};
    bool is_reached[WIDE * WIDE] = {false};
    flood_terraces(heights, 0, is_reached);
    const cubby_vec3 home = {0.5F, heights[0] * 0.25F, 0.5F};
    const cubby_field *field = build_field(&agent, home);
    for (int square = 1; square < WIDE * WIDE; square += 3) {
        const int row = square / WIDE;
        const cubby_vec3 goal = {square % WIDE + 0.5F, 4, row + 0.5F};
        const cubby_path path = travel3(&agent, home, goal);
        ck_assert_msg(path.found == is_reached[square], "square %d", square);
        assert_keeps_to_floor(&agent, heights, path.point_count);
        ck_assert(follow_to_goal(&agent, field, goal, home) == is_reached[square]);
    }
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

void add_tests(TCase *tests)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    const int seeds = wanted != NULL ? (int)strtol(wanted, NULL, 10) : 4;
    tcase_add_loop_test(tests, air_paths_are_within_five_percent_of_a_dense_reference, 0, seeds);
    tcase_add_loop_test(tests, a_ball_that_fits_the_tunnels_goes_wherever_a_flood_fill_does, 0, seeds);
    tcase_add_loop_test(tests, a_walker_on_terraces_goes_wherever_a_flood_fill_of_low_steps_does, 0, seeds);
    tcase_add_loop_test(tests, a_walker_crosses_bumpy_ground_with_every_leg_on_it, 0, seeds);
    tcase_add_test(tests, a_duct_admits_what_fits_until_its_gate_closes);
    tcase_add_test(tests, the_nearest_free_point_is_found_from_the_rock_and_from_a_corner);
    tcase_add_test(tests, a_walker_needs_headroom_and_width);
    tcase_add_test(tests, a_walker_climbs_a_ramp_within_its_slope_and_else_takes_the_ladder);
}
