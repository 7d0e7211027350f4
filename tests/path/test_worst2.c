// The worst case of 2D paths and fields against a dense reference, in seeded levels that mix radius, costs, gates,
// masks, one-way edges and links. CUBBY_SEEDS sets how many.
#include "tests/path/dense_graph.h"
#include "tests/path/steering.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TILES = 8,
    TILE = 16,
    SIZE = TILES * TILE,
    MOST_SHAPES = 16,
    LINKS = 3,
    ENDS = 40,
    SEEDS = 32,
};

// The bits of a seed choose what its level has.
enum {
    WITH_RADIUS = 1,
    WITH_COSTS = 2,
    WITH_ONE_WAY = 4,
    WITH_LINKS = 8,
    WITH_GATES = 16,
};

typedef struct scene {
    int seed;
    cook_random random;
    uint8_t tiles[TILES * TILES];
    cubby_cook_shape shapes[MOST_SHAPES];
    cubby_vec2 corners[MOST_SHAPES][4];
    size_t shape_count;
    cubby_cook_object objects[2 * LINKS];
    cubby_cook_link links[LINKS];
    float costs[3];
    traveller agent;
    cubby_vec2 ends[ENDS];
} scene;

static float random_between(scene *world, double low, double high)
{
    return (float)cook_random_between(&world->random, low, high);
}

static float random_coordinate(scene *world, float centre, float spread)
{
    const float step = cook_random_below(&world->random, 2) == 0 ? 8 : 0.25F;
    return fminf(fmaxf(floorf((centre + random_between(world, -spread, spread)) / step) * step, 0), SIZE);
}

static cubby_cook_shape *add_shape(scene *world, cubby_cook_shape_kind kind, size_t count, float spread)
{
    const cubby_vec2 centre = {random_between(world, 0, SIZE), random_between(world, 0, SIZE)};
    cubby_vec2 *corners = world->corners[world->shape_count];
    for (size_t i = 0; i < count; i++) {
        corners[i].x = random_coordinate(world, centre.x, spread);
        corners[i].y = random_coordinate(world, centre.y, spread);
    }
    world->shapes[world->shape_count] = (cubby_cook_shape){.kind = kind, .points = corners, .point_count = count};
    return &world->shapes[world->shape_count++];
}

static void add_shapes(scene *world)
{
    add_shape(world, CUBBY_SHAPE_POLYGON, 3, 20);
    add_shape(world, CUBBY_SHAPE_POLYLINE, 3, 20);
    add_shape(world, CUBBY_SHAPE_CIRCLE, 1, 0)->radius = random_between(world, 1, 6);
    add_shape(world, CUBBY_SHAPE_POLYGON, 3, 50)->material = 1;
    add_shape(world, CUBBY_SHAPE_POLYGON, 3, 40)->material = 2;
    for (size_t i = 0; i < 3 && (world->seed & WITH_GATES) != 0; i++) {
        add_shape(world, i == 0 ? CUBBY_SHAPE_POLYGON : CUBBY_SHAPE_POLYLINE, i == 0 ? 3 : 2, 30)->gate.name =
            test_format("gate%zu", i);
    }
    for (size_t i = 0; i < 4 && (world->seed & WITH_ONE_WAY) != 0; i++) {
        add_shape(world, CUBBY_SHAPE_POLYLINE, 2, 40)->one_way = true;
        cubby_vec2 *corners = world->corners[world->shape_count - 1];
        corners[1].y = i == 0 ? corners[1].y : corners[0].y;
    }
}

static scene *new_scene(int seed)
{
    static const cubby_cook_material materials[] = {
        {.name = "wall"}, {.name = "mud", .passable = true}, {.name = "lava", .passable = true}};
    scene *world = test_allocate(1, sizeof *world);
    world->seed = seed;
    world->random.state = (uint64_t)seed;
    for (size_t i = 0; i < COOK_LENGTH(world->tiles); i++) {
        const uint32_t draw = cook_random_below(&world->random, 24);
        world->tiles[i] = (uint8_t)(draw < 3 ? 1 : draw < 5 ? draw - 1 : 0);
    }
    add_shapes(world);
    for (uint32_t i = 0; i < 2 * LINKS; i++) {
        world->objects[i].position.x = random_coordinate(world, SIZE / 2.0F, SIZE / 2.0F - 8) + 0.3F;
        world->objects[i].position.y = random_coordinate(world, SIZE / 2.0F, SIZE / 2.0F - 8) + 0.6F;
        world->links[i / 2] = (cubby_cook_link){i / 2 * 2, i / 2 * 2 + 1, i < 2 ? "ladder" : "teleport", i / 2 != 1};
    }
    const cubby_geometry2 geometry = {
        .common = {materials, COOK_LENGTH(materials), world->objects, COOK_LENGTH(world->objects), world->links,
                   (seed & WITH_LINKS) != 0 ? LINKS : 0},
        .grid = {world->tiles, TILES, TILES},
        .shapes = world->shapes,
        .shape_count = world->shape_count,
    };
    traveller *agent = &world->agent;
    *agent = new_traveller(open_result(keep_result(cubby_cook_geometry2(&geometry, NULL))));
    for (uint32_t gate = 0; gate < cubby_get_level_info(agent->level).gate_count; gate++) {
        cubby_gates_set(agent->level, agent->gates, gate, cook_random_below(&world->random, 3) == 0);
    }
    world->costs[1] = random_between(world, 1.1, 4);
    world->costs[2] = random_between(world, 4, 40);
    agent->options.costs = world->costs;
    agent->options.cost_count = (seed & WITH_COSTS) != 0 ? 3 : 0;
    agent->options.radius = (seed & WITH_RADIUS) != 0 ? random_between(world, 1, 7.5) : 0;
    agent->options.filter.mask = seed % 7 == 3 ? 5 : seed % 7 == 5 ? 4 : 0;
    agent->options.flags = seed % 3 == 0 ? 0 : CUBBY_PATH_GENERAL;
    return world;
}

static void add_links(const scene *world, dense_graph *graph)
{
    cubby_link link;
    for (uint32_t i = 0; cubby_get_link(world->agent.level, i, &link); i++) {
        const uint32_t from = dense_add_node(graph, (cook_vec2){link.ends[0].x, link.ends[0].y});
        const uint32_t to = dense_add_node(graph, (cook_vec2){link.ends[1].x, link.ends[1].y});
        if (from != CUBBY_NONE && to != CUBBY_NONE && link.cells[0] != CUBBY_NONE && link.cells[1] != CUBBY_NONE) {
            graph->nodes[from].link_target = to;
            graph->nodes[from].link_length = link.length;
            graph->nodes[to].link_target = link.two_way ? from : CUBBY_NONE;
            graph->nodes[to].link_length = link.length;
        }
    }
}

static dense_graph *begin_graph(const scene *world, double radius)
{
    dense_graph *graph = test_allocate(1, sizeof *graph);
    graph->agent = &world->agent;
    graph->radius = radius;
    dense_read_edges(graph);
    return graph;
}

// Half of the goals are near the start, since a small mistake is a large part of a short path.
static void choose_ends(scene *world)
{
    dense_graph *graph = begin_graph(world, 1.03 * world->agent.options.radius);
    for (int attempt = 0; graph->node_count < ENDS; attempt++) {
        const bool is_near = graph->node_count % 2 == 1 && attempt % 8 != 0;
        const cook_vec2 centre = is_near ? graph->nodes[0].point : (cook_vec2){SIZE / 2.0, SIZE / 2.0};
        const double spread = is_near ? 24 : SIZE / 2.0;
        const double x = centre.x + random_between(world, -spread, spread);
        dense_add_node(graph, (cook_vec2){x, centre.y + random_between(world, -spread, spread)});
    }
    for (size_t i = 0; i < ENDS; i++) {
        world->ends[i] = (cubby_vec2){(float)graph->nodes[i].point.x, (float)graph->nodes[i].point.y};
    }
}

// The first nodes are the ends.
static dense_graph *make_graph(const scene *world, double radius)
{
    dense_graph *graph = begin_graph(world, radius);
    for (size_t i = 0; i < ENDS; i++) {
        ck_assert_uint_eq(dense_add_node(graph, (cook_vec2){world->ends[i].x, world->ends[i].y}), i);
    }
    add_links(world, graph);
    dense_add_turns(graph, 2);
    return graph;
}

static double price_path(const dense_graph *graph, const cubby_path_point2 *points, uint32_t count)
{
    double total = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const cubby_vec2 from = points[i].position;
        const cubby_vec2 to = points[i + 1].position;
        cubby_link link;
        if (cubby_get_link(graph->agent->level, points[i].link, &link)) {
            const cubby_vec2 end = other_end_of_link(graph->agent->level, points[i].link, from);
            ck_assert_double_le(distance2(to, end), 2.1 * graph->radius);
            total += link.length;
        } else {
            total += dense_price_leg(graph, (cook_vec2){from.x, from.y}, (cook_vec2){to.x, to.y});
        }
    }
    return total;
}

typedef struct tally {
    double sum;
    double worst;
    int count;
} tally;

// The planner may refuse a gap that a body 2% wider does not pass. So a path that seems too dear is compared again.
static void compare_paths(scene *world, tally *ratios)
{
    const traveller *agent = &world->agent;
    const bool is_exact = agent->options.radius == 0 && agent->options.cost_count == 0;
    const dense_graph *graph = make_graph(world, agent->options.radius);
    const double *costs = dense_find_costs(graph, 0);
    const double *wider_costs = NULL;
    for (size_t i = 1; i < ENDS; i++) {
        const cubby_path path = travel2(agent, world->ends[0], world->ends[i]);
        const double cost = path.found ? price_path(graph, agent->points2, path.point_count) : HUGE_VAL;
        const double straight = dense_price_leg(graph, graph->nodes[0].point, graph->nodes[i].point);
        double best = costs[i];
        if (cost > 1.05 * best && graph->radius > 0) {
            wider_costs =
                wider_costs != NULL ? wider_costs : dense_find_costs(make_graph(world, 1.02 * graph->radius), 0);
            best = wider_costs[i];
        }
        const bool is_good = is_exact ? cost == best || fabs(cost - best) < 0.02 : cost <= 1.05 * best;
        const bool goes_straight = straight > distance2(world->ends[0], world->ends[i]) * (1 + 1e-9) ||
                                   straight > cost + 1e-4 || path.point_count == 2 ||
                                   !dense_leg_is_free(graph, graph->nodes[0].point, graph->nodes[i].point);
        if (!is_good || !goes_straight || (path.found && fabs(path.cost - cost) > 0.002 * cost + 0.05)) {
            ck_abort_msg("from %.9g %.9g to %.9g %.9g, radius %.9g: cost %g, said to be %g, and the best is %g",
                         world->ends[0].x, world->ends[0].y, world->ends[i].x, world->ends[i].y, graph->radius, cost,
                         path.cost, best);
        }
        if (best < HUGE_VAL) {
            *ratios = (tally){ratios->sum + cost / best, fmax(ratios->worst, cost / best), ratios->count + 1};
        }
    }
}

START_TEST(every_path_is_near_the_best)
{
    scene *world = new_scene(_i);
    tally ratios = {0};
    choose_ends(world);
    compare_paths(world, &ratios);
    if (getenv("CUBBY_SEEDS") != NULL) {
        printf("seed %d: %d paths, mean %.5f, worst %.5f\n", _i, ratios.count, ratios.sum / ratios.count, ratios.worst);
        fflush(stdout);
    }
    ck_assert_double_le(ratios.sum, 1.01 * ratios.count + 0.05);
}
END_TEST

static const cubby_field *build_field(const traveller *agent, cubby_vec2 point)
{
    const size_t size = cubby_field_size(agent->level);
    const cubby_field *field = cubby_build_field2(agent->level, agent->planner, point, CUBBY_NONE, &agent->options,
                                                  test_allocate(size, 1), size);
    ck_assert_ptr_nonnull(field);
    return field;
}

START_TEST(every_agent_with_a_path_arrives_by_a_field)
{
    static const float speeds[] = {HUGE_VALF, 0.37F, 2.5F};
    scene *world = new_scene(_i);
    const traveller *agent = &world->agent;
    choose_ends(world);
    steered_agent walker = {agent, build_field(agent, world->ends[0]), world->ends[0], 0, true};
    for (size_t i = 1; i < ENDS; i++) {
        walker.speed = speeds[i % COOK_LENGTH(speeds)];
        const double cost = steer_to_goal(&walker, world->ends[i]);
        const cubby_path path = travel2(agent, world->ends[i], world->ends[0]);
        ck_assert_msg(path.found == (cost >= 0), "from %.9g %.9g: %g", world->ends[i].x, world->ends[i].y, cost);
        ck_assert(agent->options.cost_count > 0 || !path.found || fabs(cost - path.cost) < 0.03 * path.cost + 0.02);
    }
}
END_TEST

START_TEST(an_outward_field_knows_what_can_be_reached)
{
    scene *world = new_scene(_i);
    traveller *agent = &world->agent;
    choose_ends(world);
    agent->options.flags |= CUBBY_PATH_OUTWARD | CUBBY_PATH_IGNORE_COSTS;
    const cubby_field *field = build_field(agent, world->ends[0]);
    for (size_t i = 1; i < ENDS; i++) {
        const cubby_spot2 spot = cubby_follow_field2(agent->level, agent->planner, field, world->ends[i], CUBBY_NONE);
        const cubby_path path = travel2(agent, world->ends[0], world->ends[i]);
        ck_assert(spot.found == path.found && fabsf(spot.distance - path.cost) < 0.03 * path.cost + 0.02);
    }
}
END_TEST

// A planner's tables are not cleared between queries, and it must give the same bits whatever is left in them.
START_TEST(no_answer_depends_on_earlier_queries)
{
    scene *world = new_scene(_i);
    traveller *used = &world->agent;
    traveller fresh = new_traveller(used->level);
    choose_ends(world);
    for (size_t i = 1; i < ENDS; i++) {
        used->options.radius = (float)cook_random_below(&world->random, 6) * 0.7F;
        cubby_gates_set(used->level, used->gates, 0, i % 8 < 4);
        fresh.options = used->options;
        cubby_planner_init(used->level, fresh.planner, cubby_planner_size(used->level));
        const cubby_path first = travel2(used, world->ends[i - 1], world->ends[i]);
        const cubby_path second = travel2(&fresh, world->ends[i - 1], world->ends[i]);
        ck_assert(first.cost == second.cost && first.point_count == second.point_count);
        ck_assert_mem_eq(used->points2, fresh.points2, first.point_count * sizeof *used->points2);
    }
}
END_TEST

// The list ends with 0.
static void add_seeds(TCase *tests, const TTest *test, const int *seeds)
{
    for (; *seeds != 0; seeds++) {
        tcase_add_loop_test(tests, test, *seeds, *seeds + 1);
    }
}

void add_tests(TCase *tests)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    const int seeds = wanted != NULL ? (int)strtol(wanted, NULL, 10) : SEEDS;
    tcase_add_loop_test(tests, every_path_is_near_the_best, 0, seeds);
    tcase_add_loop_test(tests, every_agent_with_a_path_arrives_by_a_field, 0, 2 * seeds);
    tcase_add_loop_test(tests, an_outward_field_knows_what_can_be_reached, 0, seeds);
    tcase_add_loop_test(tests, no_answer_depends_on_earlier_queries, 0, seeds);
    // These seeds found faults.
    add_seeds(tests, every_path_is_near_the_best, (const int[]){55, 77, 87, 109, 407, 714, 0});
    add_seeds(tests, every_agent_with_a_path_arrives_by_a_field, (const int[]){167, 269, 948, 974, 0});
    add_seeds(tests, an_outward_field_knows_what_can_be_reached, (const int[]){813, 0});
}
