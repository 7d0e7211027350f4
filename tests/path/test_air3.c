// Flyers in seeded levels, against a reference that knows nothing of cells: Dijkstra's algorithm on a dense lattice,
// whose path is then shortened by random trials. Warps, water, a gate, links and carved solids come together.
#include "tests/path/blockout.h"

#include "runtime/core/sections.h"

enum {
    WIDE = 8,
    HIGH = 4,
    DENSITY = 3, // lattice points to the unit
    ACROSS = WIDE * DENSITY,
    UPWARD = HIGH * DENSITY,
    PLACES = ACROSS * ACROSS * UPWARD,
    MOST_POINTS = 256,
    TRIPS = 14,
};

typedef struct scene {
    traveller agent;
    traveller larger; // by 5%
    cook_random random;
    bool is_water[WIDE][HIGH][WIDE];
    bool has_water;
    uint32_t link_places[2][2];
    uint32_t parents[PLACES];
    double *costs;
} scene;

static cubby_vec3 place_point(uint32_t place)
{
    const uint32_t row = place / ACROSS;
    const uint32_t layer = row / UPWARD;
    return (cubby_vec3){(place % ACROSS + 0.5F) / DENSITY, (row % UPWARD + 0.5F) / DENSITY, (layer + 0.5F) / DENSITY};
}

static uint32_t voxel_place(int x, int y, int z)
{
    return (uint32_t)(((z * DENSITY + 1) * UPWARD + y * DENSITY + 1) * ACROSS + x * DENSITY + 1);
}

// Each vertex is moved a little, so that hardly any side stays flat.
static void warp_blockout(blockout *world)
{
    for (uint32_t i = 0; i < 8 * world->count; i++) {
        cubby_vec3 *vertex = &world->vertices[i];
        cook_random shift = {(uint64_t)(vertex->x + 16 * vertex->y + 256 * vertex->z)};
        vertex->x += (float)cook_random_between(&shift, -0.12, 0.12);
        vertex->y += (float)cook_random_between(&shift, -0.12, 0.12);
        vertex->z += (float)cook_random_between(&shift, -0.12, 0.12);
    }
}

static traveller cook_voxels(scene *s, bool is_warped)
{
    blockout *world = test_allocate(1, sizeof *world);
    cubby_cook_object *objects = test_allocate(4, sizeof *objects);
    static const cubby_cook_link links[] = {{0, 1, "teleport", false}, {2, 3, "rope", true}};
    const uint32_t rock = 20 + cook_random_below(&s->random, 28);
    for (int voxel = 0; voxel < WIDE * HIGH * WIDE; voxel++) {
        const int x = voxel % WIDE;
        const int y = voxel / WIDE % HIGH;
        const int z = voxel / WIDE / HIGH;
        if (cook_random_below(&s->random, 100) < rock) {
            continue;
        }
        cubby_cook_cub *cub = add_box(world, (cubby_vec3){x, y, z}, (cubby_vec3){x + 1, y + 1, z + 1});
        s->is_water[x][y][z] = s->has_water && cook_random_below(&s->random, 3) == 0;
        cub->fill = s->is_water[x][y][z] ? WATER_FILL : 0;
        cub->sides[1].gate.name = x == 3 && y < 2 ? "hatch" : NULL;
        for (int end = 0; end < 4; end++) {
            if (cook_random_below(&s->random, world->count) == 0) {
                objects[end].position = (cubby_vec3){x + 0.5F, y + 0.5F, z + 0.5F};
                s->link_places[end / 2][end % 2] = voxel_place(x, y, z);
            }
        }
    }
    if (is_warped) {
        warp_blockout(world);
    }
    world->common = (cubby_cook_common){.objects = objects, .object_count = 4, .links = links, .link_count = 2};
    return cook_blockout(world);
}

// Turned slabs and beams in one room, which carving cuts into slivers far smaller than the ball.
static traveller cook_solids(scene *s)
{
    const char *steps = "{'box':'room','from':[0,0,0],'to':[8,4,8]}";
    for (int i = 0; i < 22; i++) {
        double low[3];
        double size[3];
        for (int axis = 0; axis < 3; axis++) {
            size[axis] =
                axis == i % 3 ? cook_random_between(&s->random, 0.1, 0.6) : cook_random_between(&s->random, 0.5, 4);
            low[axis] = cook_random_between(&s->random, 0, axis == 1 ? HIGH : WIDE) - size[axis] / 2;
        }
        steps = test_format("%s,{'box':'s%d','solid':true,'from':[%.2f,%.2f,%.2f],'to':[%.2f,%.2f,%.2f]},"
                            "{'move':'s%d','turn':%u,'axis':[%d,1,0]}",
                            steps, i, low[0], low[1], low[2], low[0] + size[0], low[1] + size[1], low[2] + size[2], i,
                            cook_random_below(&s->random, 90), i % 2);
    }
    const char *text = test_format("{'format':'cubs','version':1,'carve':true,'steps':[%s]}", steps);
    return new_traveller(cook_and_open(write_quoted("solids.cubs.json", text)));
}

// The length of a leg, with its parts in water counted again.
static double price_leg(const scene *s, cubby_vec3 from, cubby_vec3 to)
{
    const double start[3] = {from.x, from.y, from.z};
    const double way[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    double wet = 0;
    for (double done = 0; s->has_water && done < 1;) {
        double next = 1;
        int voxel[3];
        for (int axis = 0; axis < 3; axis++) {
            voxel[axis] = (int)fmin(fmax(start[axis] + way[axis] * (done + 1e-9), 0), (axis == 1 ? HIGH : WIDE) - 1);
            const double limit = way[axis] == 0 ? 1 : (voxel[axis] + (way[axis] > 0) - start[axis]) / way[axis];
            next = limit > done ? fmin(next, limit) : next;
        }
        wet += s->is_water[voxel[0]][voxel[1]][voxel[2]] ? next - done : 0;
        done = next;
    }
    return distance3(from, to) * (1 + wet * (WATER_COST - 1));
}

static void relax(scene *s, reference_search *search, uint32_t from, uint32_t to, double cost)
{
    s->parents[to] = search->costs[from] + cost < search->costs[to] ? from : s->parents[to];
    offer_place(search, to, search->costs[from] + cost);
}

static void search_lattice(scene *s, uint32_t start)
{
    reference_search search = new_reference(PLACES);
    offer_place(&search, start, 0);
    s->parents[start] = CUBBY_NONE;
    for (uint32_t place = take_place(&search); place != CUBBY_NONE; place = take_place(&search)) {
        const cubby_vec3 from = place_point(place);
        for (int way = 0; way < 27; way++) {
            const uint32_t next = place + (uint32_t)(way % 3 - 1 + (way / 3 % 3 - 1 + (way / 9 - 1) * UPWARD) * ACROSS);
            const cubby_vec3 to = place_point(next);
            if (next < PLACES && distance3(from, to) < 1 &&
                search.costs[place] + price_leg(s, from, to) < search.costs[next] - 1e-6 &&
                leg_is_clear3(&s->larger, from, to)) {
                relax(s, &search, place, next, price_leg(s, from, to));
            }
        }
        cubby_link link;
        for (uint32_t end = 0; cubby_get_link(s->agent.level, end / 2, &link); end++) {
            if (s->link_places[end / 2][end % 2] == place && (end % 2 == 0 || link.two_way)) {
                relax(s, &search, place, s->link_places[end / 2][1 - end % 2], link.length);
            }
        }
    }
    s->costs = search.costs;
}

// Moves the inner points of a path at random, and keeps each move that is clear and saves something.
static double shorten(scene *s, cubby_vec3 *points, int count)
{
    for (int round = 0; round < 60; round++) {
        const double reach = 0.4 / (1 + round / 6.0);
        for (int i = 1; i + 1 < count; i++) {
            cubby_vec3 trial = mix3(points[i], mix3(points[i - 1], points[i + 1], 0.5), round % 3 == 0 ? 1 : 0.3);
            trial.x += round % 3 == 0 ? 0 : (float)cook_random_between(&s->random, -reach, reach) / 4;
            trial.y += round % 3 == 0 ? 0 : (float)cook_random_between(&s->random, -reach, reach) / 4;
            trial.z += round % 3 == 0 ? 0 : (float)cook_random_between(&s->random, -reach, reach) / 4;
            if (price_leg(s, points[i - 1], trial) + price_leg(s, trial, points[i + 1]) <
                    price_leg(s, points[i - 1], points[i]) + price_leg(s, points[i], points[i + 1]) &&
                leg_is_clear3(&s->larger, points[i - 1], trial) && leg_is_clear3(&s->larger, trial, points[i + 1])) {
                points[i] = trial;
            }
        }
    }
    double cost = 0;
    for (int i = 0; i + 1 < count; i++) {
        cost += price_leg(s, points[i], points[i + 1]);
    }
    return cost;
}

static double reference_cost(scene *s, uint32_t goal)
{
    cubby_vec3 points[MOST_POINTS];
    int count = 0;
    double cost = 0;
    for (uint32_t place = goal; place != CUBBY_NONE; place = s->parents[place]) {
        const uint32_t parent = s->parents[place];
        points[count++] = place_point(place);
        if (parent == CUBBY_NONE || distance3(place_point(parent), place_point(place)) > 0.9) {
            cost += shorten(s, points, count) + (parent != CUBBY_NONE ? s->costs[place] - s->costs[parent] : 0);
            count = 0;
        }
    }
    return cost;
}

static uint32_t random_free_place(scene *s)
{
    for (;;) {
        const uint32_t place = cook_random_below(&s->random, PLACES);
        if (leg_is_clear3(&s->larger, place_point(place), place_point(place))) {
            return place;
        }
    }
}

static scene *make_scene(int seed)
{
    static const float radii[] = {0, 0.2F, 0.33F, 0.05F, 0.46F};
    scene *s = test_allocate(1, sizeof *s);
    s->random = (cook_random){(uint64_t)seed};
    s->has_water = seed % 4 == 1;
    s->agent = seed % 4 == 3 ? cook_solids(s) : cook_voxels(s, seed % 4 == 2);
    s->agent.options.radius = radii[seed % 5] * (seed % 4 == 2 ? 0.8F : 1);
    s->larger = s->agent;
    // A point gets a hair of width, or it would slip between two rocks that meet at an edge.
    s->larger.options.radius = fmaxf(1.05F * s->agent.options.radius, 1e-3F);
    return s;
}

static void assert_near_the_shortest(int seed, int trips)
{
    scene *s = make_scene(seed);
    const uint32_t start = random_free_place(s);
    search_lattice(s, start);
    double sum = 0;
    int count = 0;
    for (int trip = 0; trip < trips; trip++) {
        const uint32_t goal = random_free_place(s);
        const cubby_vec3 to = place_point(goal);
        const cubby_path path = travel3(&s->agent, place_point(start), to);
        if (s->costs[goal] < HUGE_VAL && goal != start) {
            const double ratio = path.cost / reference_cost(s, goal);
            ck_assert_msg(path.found && ratio < 1.1, "to %g %g %g: found %d, ratio %g", to.x, to.y, to.z, path.found,
                          ratio);
            sum += ratio;
            count++;
        }
    }
    ck_assert_double_le(sum, 1.02 * count);
}

START_TEST(every_path_is_clear_and_near_the_shortest)
{
    assert_near_the_shortest(_i, TRIPS);
}
END_TEST

// A crossing that is plain only by a far centre, and a way through water that was dropped for one nearly as good.
START_TEST(later_trips_are_near_the_shortest_too)
{
    assert_near_the_shortest(_i == 0 ? 503 : 689, 3 * TRIPS);
}
END_TEST

START_TEST(every_agent_that_has_a_path_arrives_by_the_field)
{
    scene *s = make_scene(_i);
    const cubby_vec3 goal = place_point(random_free_place(s));
    const cubby_field *field = build_field(&s->agent, goal);
    ck_assert_ptr_nonnull(field);
    for (int trip = 0; trip < TRIPS; trip++) {
        const cubby_vec3 start = place_point(random_free_place(s));
        const bool arrives = steer_to_goal(&s->agent, field, start, CUBBY_NONE, trip % 2 == 0 ? HUGE_VAL : 0.11);
        ck_assert(arrives == travel3(&s->agent, start, goal).found);
    }
}
END_TEST

// A ball that has been pushed against walls may see no window of its cell.
START_TEST(the_cost_falls_all_the_way_out_of_a_nook)
{
    scene *s = make_scene(_i);
    const cubby_vec3 goal = place_point(random_free_place(s));
    const cubby_field *field = build_field(&s->agent, goal);
    for (int trip = 0; trip < TRIPS; trip++) {
        const cubby_ray3 push = {place_point(random_free_place(s)), place_point(random_free_place(s)), CUBBY_NONE};
        const cubby_hit3 hit =
            cubby_sweep3(s->agent.level, &push, s->larger.options.radius, &s->agent.options.filter, s->agent.scratch);
        const cubby_vec3 start = mix3(push.from, hit.point, 0.999);
        ck_assert(steer_to_goal(&s->agent, field, start, CUBBY_NONE, 0.04) == travel3(&s->agent, start, goal).found);
    }
}
END_TEST

// Each edge of a costly window is an exit too, so here a flood needs the most memory for the size of its level.
START_TEST(a_level_that_is_all_water_has_room_for_a_field)
{
    write_quoted("cubby.json", "{'materials':{'water':{'solid':false,'cost':3}}}");
    const char *text = "{'format':'cubs','version':1,'steps':["
                       "{'box':'sea','from':[0,0,0],'to':[12,12,12],'divide':[12,12,12],'material':'water'}]}";
    const traveller agent = new_traveller(cook_and_open(write_quoted("sea.cubs.json", text)));
    const cubby_field *field = build_field(&agent, (cubby_vec3){0.5F, 0.5F, 0.5F});
    ck_assert_ptr_nonnull(field);
    ck_assert(steer_to_goal(&agent, field, (cubby_vec3){11.3F, 10.6F, 9.2F}, CUBBY_NONE, HUGE_VAL));
}
END_TEST

// Two blocks of small cubs, with more portals than the cooker measures in full, and a hall over both, with more sides.
// A closet touches the hall along a crack.
static traveller cook_crowded_hall(double crack)
{
    const char *text = test_format("{'format':'cubs','version':1,'steps':["
                                   "{'box':'west','from':[0,0,0],'to':[10,15,20],'divide':[10,15,20]},"
                                   "{'box':'east','from':[14,0,0],'to':[24,15,20],'divide':[10,15,20]},"
                                   "{'box':'hall','from':[0,15,0],'to':[24,20,20]},"
                                   "{'box':'closet','from':[%.6f,20,0],'to':[26,22,2]}]}",
                                   24 - crack);
    return new_traveller(cook_and_open(write_quoted("hall.cubs.json", text)));
}

START_TEST(a_hall_that_is_too_crowded_to_measure_is_crossed_and_its_crack_is_not)
{
    traveller agent = cook_crowded_hall(0.00015);
    const cubby_level *level = agent.level;
    const cubby_vec3 ends[3] = {{4.3F, 7, 10.2F}, {19.7F, 7, 10.2F}, {25, 21, 1}};
    const uint32_t hall = cubby_locate3(level, (cubby_vec3){12, 17, 10}, CUBBY_NONE);
    for (uint32_t i = 0; i < level_waypoints_count(level); i++) {
        const blob_side3 side = level_sides3_at(level, level_waypoints_at(level, i));
        const bool is_beside_hall = side.neighbour == hall || level_sides3_at(level, side.twin).neighbour == hall;
        if ((level_clearances3(level)[i].plain == 0) != is_beside_hall) {
            ck_abort_msg("portal %u has a clearance of %d", i, level_clearances3(level)[i].plain);
        }
    }
    ck_assert_uint_eq(level_waypoints_count(level), 2 * (9 * 300 + 14 * 200 + 19 * 150 + 200) + 1);
    ck_assert(!travel3(&agent, ends[0], ends[2]).found);
    ck_assert(
        !cubby_is_reachable3(level, agent.planner, &(cubby_trip3){ends[0], ends[2], CUBBY_NONE, CUBBY_NONE}, NULL));
    for (int size = 0; size < 2; size++) {
        // Up to the edge of the rock, round it, and across.
        const double radius = 0.7 * size;
        const double apart = hypot(5.7, 8);
        const double turn = atan2(8, 5.7) + asin(radius / apart);
        agent.options.radius = (float)radius;
        const cubby_path path = travel3(&agent, ends[0], ends[1]);
        ck_assert(path.found);
        ck_assert_double_le(path.length, 1.1 * (2 * (sqrt(apart * apart - radius * radius) + turn * radius) + 4));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_path_is_clear_and_near_the_shortest, 0, count_seeds(20));
    // Crossings with a long way round, costly corners, a window that was dropped for another, and searches that are
    // misled in one direction.
    static const int hard_seeds[] = {39, 159, 65, 85, 260, 464, 577};
    for (size_t i = 0; i < COOK_LENGTH(hard_seeds); i++) {
        tcase_add_loop_test(tests, every_path_is_clear_and_near_the_shortest, hard_seeds[i], hard_seeds[i] + 1);
    }
    tcase_add_loop_test(tests, later_trips_are_near_the_shortest_too, 0, 2);
    tcase_add_test(tests, a_level_that_is_all_water_has_room_for_a_field);
    tcase_add_test(tests, a_hall_that_is_too_crowded_to_measure_is_crossed_and_its_crack_is_not);
    tcase_add_loop_test(tests, every_agent_that_has_a_path_arrives_by_the_field, 0, count_seeds(20));
    tcase_add_loop_test(tests, the_cost_falls_all_the_way_out_of_a_nook, 0, count_seeds(20));
}
