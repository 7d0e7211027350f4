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

void add_tests(TCase *tests)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    const int seeds = wanted != NULL ? (int)strtol(wanted, NULL, 10) : SEEDS;
    tcase_add_loop_test(tests, a_path_is_found_exactly_when_a_flood_fill_finds_one, 0, seeds);
    tcase_add_loop_test(tests, free_points_and_partial_paths_come_as_near_as_any_pixel, 0, seeds / 2);
    tcase_add_loop_test(tests, no_path_comes_down_on_a_platform, 0, seeds / 2);
    // In these, a path runs exactly through a platform's end, along a platform, or along the gate of its goal.
    static const int degenerate[] = {163, 199, 228, 239, 265, 813};
    for (size_t i = 0; i < COOK_LENGTH(degenerate); i++) {
        tcase_add_loop_test(tests, no_path_comes_down_on_a_platform, degenerate[i], degenerate[i] + 1);
    }
}
