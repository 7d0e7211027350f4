// Seeded 2D levels of tiles, polygons, thin walls, gates and water. The answers come from a picture of the clearance at
// every pixel, which is worked out from the source shapes alone.
#include "tests/support/travel.h"

#include <stdlib.h>

enum {
    TILES = 12,
    TILE = 16,
    SIZE = TILES * TILE,
    PIXELS = SIZE * SIZE,
    MOST_SHAPES = 24,
    MOST_CORNERS = 5,
    WATER = 1,
    SEEDS = 24,
};

typedef struct scene {
    cook_random random;
    uint8_t tiles[TILES * TILES];
    cubby_cook_shape shapes[MOST_SHAPES];
    cubby_vec2 corners[MOST_SHAPES][MOST_CORNERS];
    size_t shape_count;
    traveller agent;
    float clearance[PIXELS]; // at each pixel's centre, up to a tile; 0 inside an obstacle
} scene;

static cubby_vec2 pixel_center(uint32_t pixel)
{
    const uint32_t row = pixel / SIZE;
    return (cubby_vec2){(float)(pixel % SIZE) + 0.5F, (float)row + 0.5F};
}

static float random_coordinate(scene *world, double center, double spread)
{
    const double step = cook_random_below(&world->random, 3) == 0 ? 8 : 0.25;
    const double value = center + cook_random_between(&world->random, -spread, spread);
    return (float)fmin(fmax(floor(value / step) * step, 0), SIZE);
}

// The cooker's grid may close a spike of a polygon up, and then it is not solid.
static bool has_spike(const cubby_cook_shape *shape)
{
    bool is_thin = false;
    for (size_t i = 0; shape->kind == CUBBY_SHAPE_POLYGON && i < shape->point_count; i++) {
        const cubby_vec2 a = shape->points[i];
        const cubby_vec2 b = shape->points[(i + 1) % shape->point_count];
        const cubby_vec2 c = shape->points[(i + 2) % shape->point_count];
        is_thin |= fabsf((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) < 64;
    }
    return is_thin;
}

static void add_shape(scene *world, uint32_t kind)
{
    const double x = cook_random_between(&world->random, 0, SIZE);
    const double y = cook_random_between(&world->random, 0, SIZE);
    cubby_vec2 *corners = world->corners[world->shape_count];
    cubby_cook_shape *shape = &world->shapes[world->shape_count];
    *shape = (cubby_cook_shape){.kind = kind % 2 == 0 ? CUBBY_SHAPE_POLYGON : CUBBY_SHAPE_POLYLINE, .points = corners};
    shape->point_count = 3 - kind % 2 + cook_random_below(&world->random, 3);
    shape->material = kind == 4 ? WATER : 0;
    shape->gate.name = kind / 2 == 1 ? test_format("gate%zu", world->shape_count) : NULL;
    do {
        for (size_t i = 0; i < shape->point_count; i++) {
            corners[i] = (cubby_vec2){random_coordinate(world, x, 24), random_coordinate(world, y, 24)};
        }
    } while (has_spike(shape));
    world->shape_count++;
}

// By the seed: tiles alone, with polygons and thin walls, with gates of both sorts too, or with water too.
static scene *new_scene(int seed)
{
    static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "water", .passable = true}};
    static const uint32_t kind_counts[] = {0, 2, 4, 5};
    scene *world = test_allocate(1, sizeof *world);
    world->random.state = (uint64_t)seed;
    for (size_t i = 0; i < COOK_LENGTH(world->tiles); i++) {
        world->tiles[i] = cook_random_below(&world->random, seed % 4 == 0 ? 4 : 16) == 0;
    }
    for (int i = 0; seed % 4 != 0 && i < 10 + seed % 13; i++) {
        add_shape(world, cook_random_below(&world->random, kind_counts[seed % 4]));
    }
    const cubby_geometry2 geometry = {
        .common = {.materials = materials, .material_count = COOK_LENGTH(materials)},
        .grid = {.cells = world->tiles, .width = TILES, .height = TILES},
        .shapes = world->shapes,
        .shape_count = world->shape_count,
    };
    world->agent = new_traveller(open_result(keep_result(cubby_cook_geometry2(&geometry, NULL))));
    for (uint32_t gate = 0; seed % 8 >= 4 && gate < cubby_get_level_info(world->agent.level).gate_count; gate++) {
        cubby_gates_set(world->agent.level, world->agent.gates, gate, cook_random_below(&world->random, 2) == 0);
    }
    world->agent.options.filter.mask = seed % 12 == 3 ? 3 : 0;
    return world;
}

static void draw_outline(scene *world, const cubby_vec2 *corners, size_t count, bool is_filled)
{
    cubby_vec2 low = {SIZE, SIZE};
    cubby_vec2 high = {0, 0};
    for (size_t i = 0; i < count; i++) {
        low = (cubby_vec2){fminf(low.x, corners[i].x - TILE), fminf(low.y, corners[i].y - TILE)};
        high = (cubby_vec2){fmaxf(high.x, corners[i].x + TILE), fmaxf(high.y, corners[i].y + TILE)};
    }
    for (uint32_t pixel = (uint32_t)fmaxf(low.y, 0) * SIZE; pixel < (uint32_t)fminf(high.y, SIZE) * SIZE; pixel++) {
        const cubby_vec2 p = pixel_center(pixel);
        bool is_inside = false;
        for (size_t i = 0; p.x > low.x && p.x < high.x && i < count - !is_filled; i++) {
            const cubby_vec2 a = corners[i];
            const cubby_vec2 way = {corners[(i + 1) % count].x - a.x, corners[(i + 1) % count].y - a.y};
            float t = ((p.x - a.x) * way.x + (p.y - a.y) * way.y) / (way.x * way.x + way.y * way.y + 1e-9F);
            t = t < 0 ? 0 : (t > 1 ? 1 : t);
            const float distance = (float)distance2(p, (cubby_vec2){a.x + way.x * t, a.y + way.y * t});
            world->clearance[pixel] = distance < world->clearance[pixel] ? distance : world->clearance[pixel];
            is_inside ^= (a.y > p.y) != (a.y + way.y > p.y) && p.x < a.x + (p.y - a.y) / way.y * way.x;
        }
        world->clearance[pixel] *= (float)!(is_inside && is_filled);
    }
}

static void draw_clearance(scene *world)
{
    const traveller *agent = &world->agent;
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        const cubby_vec2 p = pixel_center(pixel);
        world->clearance[pixel] = fminf(TILE, fminf(fminf(p.x, SIZE - p.x), fminf(p.y, SIZE - p.y)));
    }
    for (uint32_t tile = 0; tile < TILES * TILES; tile++) {
        const uint32_t row = tile / TILES;
        const cubby_vec2 a = {(float)(tile % TILES * TILE), (float)(row * TILE)};
        const cubby_vec2 square[] = {a, {a.x + TILE, a.y}, {a.x + TILE, a.y + TILE}, {a.x, a.y + TILE}};
        draw_outline(world, square, world->tiles[tile] != 0 ? 4 : 0, true);
    }
    for (size_t i = 0; i < world->shape_count; i++) {
        const cubby_cook_shape *shape = &world->shapes[i];
        const uint32_t gate = shape->gate.name != NULL ? cubby_find_gate(agent->level, shape->gate.name) : CUBBY_NONE;
        if (!cubby_gates_is_open(agent->level, agent->gates, gate) &&
            (shape->material != WATER || agent->options.filter.mask != 0)) {
            draw_outline(world, shape->points, shape->point_count, shape->kind == CUBBY_SHAPE_POLYGON);
        }
    }
}

// Numbers the connected parts of the pixels that have some clearance, from 1.
static uint32_t *label_parts(const scene *world, float least)
{
    uint32_t *labels = test_allocate(PIXELS, sizeof *labels);
    uint32_t *stack = test_allocate(PIXELS, sizeof *stack);
    for (uint32_t seed = 0; seed < PIXELS; seed++) {
        size_t count = labels[seed] == 0 && world->clearance[seed] >= least;
        stack[0] = seed;
        while (count > 0) {
            const uint32_t pixel = stack[--count];
            const uint32_t around[] = {pixel - 1, pixel + 1, pixel - SIZE, pixel + SIZE};
            for (int i = 0; i < 4; i++) {
                if (around[i] < PIXELS && labels[around[i]] == 0 && world->clearance[around[i]] >= least) {
                    labels[around[i]] = seed + 1;
                    stack[count++] = around[i];
                }
            }
        }
    }
    return labels;
}

static uint32_t random_pixel(scene *world, float least)
{
    uint32_t pixel = 0;
    for (int attempt = 0; attempt < 1000 && world->clearance[pixel] < least; attempt++) {
        pixel = cook_random_below(&world->random, PIXELS);
    }
    return pixel;
}

START_TEST(a_path_is_found_exactly_when_a_flood_fill_finds_one)
{
    scene *world = new_scene(_i);
    draw_clearance(world);
    uint32_t decided = 0;
    for (int round = 0; round < 4; round++) {
        const float radius = round == 0 ? 0 : (float)cook_random_between(&world->random, 1.5, 4 * round);
        // Steps between pixels, and the cooker's grid, leave a band in which either answer is right.
        const uint32_t *sure = label_parts(world, 1.02F * radius + 0.6F);
        const uint32_t *possible = label_parts(world, fmaxf(radius - 0.8F, 0.6F));
        world->agent.options.radius = radius;
        world->agent.options.flags = _i % 3 == 0 ? 0 : CUBBY_PATH_GENERAL;
        for (int query = 0; query < 40; query++) {
            const uint32_t from = random_pixel(world, radius + 0.1F);
            const uint32_t to = random_pixel(world, radius + 0.1F);
            const cubby_trip2 trip = {pixel_center(from), pixel_center(to), CUBBY_NONE, CUBBY_NONE};
            const bool found = travel2(&world->agent, trip.from, trip.to).found;
            const bool must = sure[from] != 0 && sure[from] == sure[to];
            const bool must_not = radius > 0 && possible[from] != possible[to];
            ck_assert_msg(
                (found ? !must_not : !must) && found == cubby_is_reachable2(world->agent.level, world->agent.planner,
                                                                            &trip, &world->agent.options),
                "%g %g to %g %g with radius %.9g: %d", trip.from.x, trip.from.y, trip.to.x, trip.to.y, radius, found);
            decided += must || must_not;
        }
    }
    ck_assert_uint_gt(decided, 20);
}
END_TEST

static double nearest_pixel(const uint32_t *labels, uint32_t label, cubby_vec2 point)
{
    double least = HUGE_VAL;
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        if (labels[pixel] != 0 && (label == 0 || labels[pixel] == label)) {
            const double distance = distance2(pixel_center(pixel), point);
            least = distance < least ? distance : least;
        }
    }
    return least;
}

START_TEST(free_points_and_partial_paths_come_as_near_as_any_pixel)
{
    scene *world = new_scene(_i);
    traveller *agent = &world->agent;
    draw_clearance(world);
    agent->options.flags = CUBBY_PATH_PARTIAL;
    agent->options.radius = (float)(_i % 3) * 4.3F;
    const uint32_t *sure = label_parts(world, 1.03F * agent->options.radius + 0.6F);
    for (int query = 0; query < 12; query++) {
        const cubby_vec2 target = {(float)cook_random_between(&world->random, -20, SIZE + 20),
                                   (float)cook_random_between(&world->random, -20, SIZE + 20)};
        const cubby_spot2 spot =
            cubby_nearest_free2(agent->level, agent->planner, target, CUBBY_NONE, 0, &agent->options);
        ck_assert(spot.found && travel2(agent, spot.point, spot.point).found);
        ck_assert_double_eq_tol(spot.distance, distance2(spot.point, target), 1e-3);
        ck_assert_double_le(spot.distance, nearest_pixel(sure, 0, target));

        const uint32_t from = random_pixel(world, 1.03F * agent->options.radius + 1.7F);
        const cubby_path path = travel2(agent, pixel_center(from), target);
        ck_assert(path.found != path.partial);
        ck_assert(sure[from] == 0 || distance2(agent->points2[path.point_count - 1].position, target) <=
                                         nearest_pixel(sure, sure[from], target));
    }
}
END_TEST

static double follow_to_goal(const traveller *agent, const cubby_field *field, cubby_vec2 point, cubby_vec2 goal)
{
    double length = 0;
    uint32_t cell = CUBBY_NONE;
    for (int step = 0; distance2(point, goal) > 0; step++) {
        const cubby_spot2 next = cubby_follow_field2(agent->level, agent->planner, field, point, cell);
        if (!next.found) {
            return -1;
        }
        if (step == 500 || !leg_is_clear2(agent, point, next.point)) {
            ck_abort_msg("step %d, from %.9g %.9g to %.9g %.9g", step, point.x, point.y, next.point.x, next.point.y);
        }
        length += distance2(point, next.point);
        point = next.point;
        cell = next.cell;
    }
    return length;
}

START_TEST(a_field_leads_to_its_goal_from_wherever_a_path_does)
{
    scene *world = new_scene(_i);
    traveller *agent = &world->agent;
    draw_clearance(world);
    agent->options.radius = (float)(_i % 3) * 2.7F;
    const cubby_vec2 goal = pixel_center(random_pixel(world, 7));
    const size_t size = cubby_field_size(agent->level);
    const cubby_field *field = cubby_build_field2(agent->level, agent->planner, goal, CUBBY_NONE, &agent->options,
                                                  test_allocate(size, 1), size);
    ck_assert_ptr_nonnull(field);
    double followed = 0;
    double planned = 0;
    for (int query = 0; query < 40; query++) {
        const cubby_vec2 from = pixel_center(random_pixel(world, 1.02F * agent->options.radius + 0.2F));
        const cubby_path path = travel2(agent, from, goal);
        const double length = follow_to_goal(agent, field, from, goal);
        ck_assert_msg(path.found == (length >= 0), "from %g %g: %g", from.x, from.y, length);
        followed += path.found ? length : 0;
        planned += path.length;
    }
    ck_assert_double_le(followed, 1.1 * planned);
}
END_TEST

// Platforms a tile wide or more, as a tile map has them.
START_TEST(no_path_comes_down_on_a_platform)
{
    scene *world = test_allocate(1, sizeof *world);
    world->random.state = (uint64_t)_i;
    for (size_t i = 0; i < MOST_SHAPES; i++) {
        const uint32_t column = cook_random_below(&world->random, TILES - 2);
        const cubby_vec2 left = {column * TILE, (1 + cook_random_below(&world->random, TILES - 1)) * TILE};
        world->corners[i][0] = left;
        world->corners[i][1] = (cubby_vec2){left.x + (float)(1 + i % 3) * TILE, left.y};
        world->shapes[i] =
            (cubby_cook_shape){CUBBY_SHAPE_POLYLINE, .points = world->corners[i], .point_count = 2, .one_way = true};
        world->tiles[cook_random_below(&world->random, TILES * TILES)] = 1;
    }
    const cubby_geometry2 geometry = {
        .grid = {world->tiles, TILES, TILES}, .shapes = world->shapes, .shape_count = MOST_SHAPES};
    traveller agent = new_traveller(open_result(keep_result(cubby_cook_geometry2(&geometry, NULL))));
    for (int query = 0; query < 60; query++) {
        cubby_vec2 ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end].x = ((float)cook_random_below(&world->random, TILES) + 0.5F) * TILE;
            ends[end].y = ((float)cook_random_below(&world->random, TILES) + 0.5F) * TILE;
        }
        // Every gap is a tile wide, so these bodies go wherever the cooked regions say that a point does.
        const cubby_trip2 trip = {ends[0], ends[1], CUBBY_NONE, CUBBY_NONE};
        agent.options.radius = (float)(query % 3) * 3.5F;
        ck_assert_msg(travel2(&agent, ends[0], ends[1]).found ==
                          cubby_is_reachable2(agent.level, agent.planner, &trip, NULL),
                      "query %d", query);
    }
}
END_TEST

static double tile_cost(const uint8_t *tiles, double x, double y)
{
    static const double costs[] = {1, HUGE_VAL, 2, 6};
    return x < 0 || y < 0 || x >= SIZE || y >= SIZE ? HUGE_VAL : costs[tiles[(int)y / TILE * TILES + (int)x / TILE]];
}

// The cheapest ways between points on the sides of the tiles, SAMPLES to a side, straight across each tile.
enum {
    SAMPLES = 8,
    LATTICE = TILES * SAMPLES + 1,
};

static void relax_tile(reference_search *search, uint32_t place, int column, int row, double cost)
{
    for (int i = 0; i < (SAMPLES + 1) * (SAMPLES + 1); i++) {
        const int across = i % (SAMPLES + 1);
        const int down = i / (SAMPLES + 1);
        // A corner would let a path slip between solids that touch.
        if ((across % SAMPLES == 0) != (down % SAMPLES == 0) || (2 * across == SAMPLES && 2 * down == SAMPLES)) {
            const int x = column * SAMPLES + across;
            const int y = row * SAMPLES + down;
            const int from_y = (int)place / LATTICE;
            const double length = hypot(x - (int)place % LATTICE, y - from_y) * TILE / SAMPLES;
            offer_place(search, (uint32_t)(y * LATTICE + x), search->costs[place] + length * cost);
        }
    }
}

static const double *sample_costs(const uint8_t *tiles, uint32_t start)
{
    reference_search search = new_reference((size_t)LATTICE * LATTICE);
    offer_place(&search, start, 0);
    for (uint32_t place = take_place(&search); place != CUBBY_NONE; place = take_place(&search)) {
        const uint32_t row = place / LATTICE;
        for (int side = -1; side <= 1; side += 2) {
            const double x = (double)(place % LATTICE) * TILE / SAMPLES + side * 0.1;
            const double y = (double)row * TILE / SAMPLES + side * 0.1;
            if (tile_cost(tiles, x, y) < HUGE_VAL) {
                relax_tile(&search, place, (int)x / TILE, (int)y / TILE, tile_cost(tiles, x, y));
            }
        }
    }
    return search.costs;
}

// The cost of the latest path, from the tiles alone. Along a boundary it is that of the cheaper side.
static double integrate_cost(const uint8_t *tiles, const cubby_path_point2 *points, uint32_t count)
{
    double total = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const cubby_vec2 a = points[i].position;
        const cubby_vec2 b = points[i + 1].position;
        for (int sample = 0; sample < 200; sample++) {
            const double x = a.x + (b.x - a.x) * (sample + 0.5) / 200;
            const double y = a.y + (b.y - a.y) * (sample + 0.5) / 200;
            total += fmin(tile_cost(tiles, x - 1e-4, y - 2e-4), tile_cost(tiles, x + 1e-4, y + 2e-4)) *
                     distance2(a, b) / 200;
        }
    }
    return total;
}

START_TEST(paths_through_costly_ground_are_within_five_percent_of_a_dense_reference)
{
    static const cubby_cook_material materials[] = {
        {.name = "wall"}, {.name = "mud", .passable = true, .cost = 2}, {.name = "lava", .passable = true, .cost = 6}};
    cook_random random = {(uint64_t)_i};
    uint8_t tiles[TILES * TILES] = {0};
    for (int patch = 0; patch < 24; patch++) {
        const uint32_t first = cook_random_below(&random, TILES * TILES);
        for (uint32_t i = 0; i < (patch % 3 == 0 ? 2U : 6U); i++) {
            tiles[(first + i % 2 + i / 2 * TILES) % (TILES * TILES)] = (uint8_t)(1 + patch % 3);
        }
    }
    tiles[0] = tiles[1] = tiles[2] = tiles[TILES] = 0;
    const cubby_geometry2 geometry = {.common = {materials, COOK_LENGTH(materials)}, .grid = {tiles, TILES, TILES}};
    const traveller agent = new_traveller(open_result(keep_result(cubby_cook_geometry2(&geometry, NULL))));
    const double *costs = sample_costs(tiles, SAMPLES / 2 * (LATTICE + 1));
    double ratio = 0;
    int count = 0;
    for (int tile = 1; tile < TILES * TILES; tile++) {
        const int row = tile / TILES;
        const double best = costs[row * SAMPLES * LATTICE + tile % TILES * SAMPLES + SAMPLES / 2 * (LATTICE + 1)];
        const cubby_path path =
            travel2(&agent, (cubby_vec2){8, 8}, (cubby_vec2){tile % TILES * TILE + 8, row * TILE + 8});
        ck_assert(path.found == (best < HUGE_VAL));
        ck_assert_double_ge(path.cost, 0.99 * integrate_cost(tiles, agent.points2, path.point_count));
        ratio += path.found ? path.cost / best : 0;
        count += path.found;
    }

    ck_assert_double_lt(ratio / count, 1.05);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    const int seeds = wanted != NULL ? (int)strtol(wanted, NULL, 10) : SEEDS;
    tcase_add_loop_test(tests, a_path_is_found_exactly_when_a_flood_fill_finds_one, 0, seeds);
    tcase_add_loop_test(tests, free_points_and_partial_paths_come_as_near_as_any_pixel, 0, seeds / 2);
    tcase_add_loop_test(tests, a_field_leads_to_its_goal_from_wherever_a_path_does, 0, seeds / 2);
    tcase_add_loop_test(tests, no_path_comes_down_on_a_platform, 0, seeds / 2);
    // In this one, a search steps into a cell and straight back.
    tcase_add_loop_test(tests, a_path_is_found_exactly_when_a_flood_fill_finds_one, 2371, 2372);
    // In these, a thin path runs exactly through a platform's end, along a platform, or along the gate of its goal.
    static const int degenerate[] = {163, 199, 228, 239, 265, 813};
    for (size_t i = 0; i < COOK_LENGTH(degenerate); i++) {
        tcase_add_loop_test(tests, no_path_comes_down_on_a_platform, degenerate[i], degenerate[i] + 1);
    }
    tcase_add_loop_test(tests, paths_through_costly_ground_are_within_five_percent_of_a_dense_reference, 0, seeds / 6);
}
