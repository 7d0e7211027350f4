// 2D rays against brute force on the source, and against each other.
#include "tests/support/suite.h"

enum {
    TILES = 12,
    TILE = 16,
    RAYS = 3000,
    POLYGONS = 14,
    POLYGON_POINTS = 5,
};

static float between(cook_random *random, double low, double high)
{
    return (float)cook_random_between(random, low, high);
}

static cubby_vec2 random_point(cook_random *random, double low, double high)
{
    const float x = between(random, low, high);
    return (cubby_vec2){x, between(random, low, high)};
}

// On the half-tile lattice, where most rays run along edges or through vertices.
static cubby_vec2 lattice_point(cook_random *random)
{
    const float x = (float)cook_random_below(random, 2 * TILES + 5) * 8 - 16;
    return (cubby_vec2){x, (float)cook_random_below(random, 2 * TILES + 5) * 8 - 16};
}

static const cubby_cook_result *cook_geometry(const cubby_geometry2 *geometry)
{
    return keep_result(cubby_cook_geometry2(geometry, &(cubby_cook_options){.no_path_tables = true}));
}

static const cubby_level *open_shapes(const cubby_cook_shape *shapes, size_t count)
{
    static const cubby_cook_material materials[] = {{.name = "wall"}, {.name = "water", .passable = true}};
    const cubby_geometry2 geometry = {
        .common = {materials, 2}, .shapes = shapes, .shape_count = count, .maximum = {200, 200}};
    return open_result(cook_geometry(&geometry));
}

static cubby_hit2 cast(const cubby_level *level, float from_x, float from_y, float to_x, float to_y)
{
    return cubby_raycast2(level, &(cubby_ray2){{from_x, from_y}, {to_x, to_y}, CUBBY_NONE}, NULL);
}

static void expect_same_bits(const cubby_cook_result *result, const cubby_ray2 *rays, const cubby_hit2 *expected)
{
    cubby_hit2 *hits = test_allocate(RAYS, sizeof *hits);
    for (cubby_kernel kernel = CUBBY_KERNEL_SCALAR; kernel <= CUBBY_KERNEL_AVX512; kernel++) {
        cubby_level level;
        if (cubby_open_memory(&level, result->blob, result->blob_size, &(cubby_open_options){.kernel = kernel}) !=
            CUBBY_OK) {
            ck_assert_int_ne(kernel, CUBBY_KERNEL_SCALAR);
            continue;
        }
        cubby_raycast_batch2(&level, rays, RAYS, NULL, hits);
        ck_assert_mem_eq(hits, expected, RAYS * sizeof *hits);
        for (size_t index = 0; index < RAYS; index++) {
            hits[index] = cubby_raycast2(&level, &rays[index], NULL);
        }
        ck_assert_mem_eq(hits, expected, RAYS * sizeof *hits);
    }
}

// What holds for every ray, whatever the level.
static void expect_sound(const cubby_level *level, const cubby_ray2 *ray, const cubby_hit2 *hit)
{
    const cubby_hit2 back = cast(level, ray->to.x, ray->to.y, ray->from.x, ray->from.y);
    const bool is_in_cell = hit->cell == CUBBY_NONE ? !hit->hit && cubby_test_point2(level, hit->point, 0, NULL).outside
                                                    : cubby_locate2(level, hit->point, hit->cell) == hit->cell;
    const bool is_sound = hit->status == CUBBY_OK && is_in_cell &&
                          (hit->start_solid || !cubby_test_point2(level, hit->point, hit->cell, NULL).solid) &&
                          (ray->cell != CUBBY_NONE || back.hit == hit->hit);
    if (!is_sound) {
        ck_abort_msg("ray %.9g %.9g %.9g %.9g", ray->from.x, ray->from.y, ray->to.x, ray->to.y);
    }
}

static bool is_solid_tile(const uint8_t *tiles, double column, double row)
{
    return column >= 0 && row >= 0 && column < TILES && row < TILES && tiles[(int)row * TILES + (int)column] != 0;
}

// A bit for each of the four quarters around a point that is solid.
static unsigned solid_quarters(const uint8_t *tiles, double x, double y)
{
    unsigned quarters = 0;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        const double column = (x + (quarter % 2 != 0 ? 1e-9 : -1e-9)) / TILE;
        quarters |= (unsigned)is_solid_tile(tiles, column, (y + (quarter >= 2 ? 1e-9 : -1e-9)) / TILE) << quarter;
    }
    return quarters;
}

// Looks at every crossing of a grid line, and just after it. Returns 2 for a miss.
static double first_stop_on_tiles(const uint8_t *tiles, const cubby_ray2 *ray)
{
    const double from[2] = {ray->from.x, ray->from.y};
    const double path[2] = {(double)ray->to.x - from[0], (double)ray->to.y - from[1]};
    double first = 2;
    for (int line = -1; line < 2 * (TILES + 1); line++) {
        const double time = line < 0 ? 0 : ((line >> 1) * TILE - from[line % 2]) / path[line % 2];
        if (!(time >= 0 && time < 1 && time < first)) {
            continue;
        }
        const unsigned here = solid_quarters(tiles, from[0] + time * path[0], from[1] + time * path[1]);
        const double later = time + 1e-8;
        const bool is_pinched = time > 0 && (here == 6 || here == 9);
        first = is_pinched || solid_quarters(tiles, from[0] + later * path[0], from[1] + later * path[1]) == 15 ? time
                                                                                                                : first;
    }
    return first;
}

START_TEST(rays_on_tiles_match_brute_force)
{
    cook_random random = {(uint64_t)_i};
    uint8_t tiles[TILES * TILES];
    for (size_t index = 0; index < sizeof tiles; index++) {
        tiles[index] = cook_random_below(&random, 100) < 6 + 4 * (uint32_t)_i;
    }
    const cubby_cook_result *result = cook_geometry(&(cubby_geometry2){.grid = {tiles, TILES, TILES}});
    const cubby_level *level = open_result(result);
    cubby_ray2 *rays = test_allocate(RAYS, sizeof *rays);
    cubby_hit2 *hits = test_allocate(RAYS, sizeof *hits);
    for (size_t index = 0; index < RAYS; index++) {
        cubby_ray2 *ray = &rays[index];
        ray->from = index % 4 == 0 ? random_point(&random, -20, 210) : lattice_point(&random);
        ray->to = index % 4 == 0 ? random_point(&random, -20, 210) : lattice_point(&random);
        ray->to.y = index % 4 == 1 ? ray->from.y : ray->to.y;
        ray->cell = index % 8 == 0 ? cubby_locate2(level, ray->from, CUBBY_NONE) : CUBBY_NONE;
        ray->cell = index % 8 == 4 ? cook_random_below(&random, 60) : ray->cell;
        hits[index] = cubby_raycast2(level, ray, NULL);
        const double expected = first_stop_on_tiles(tiles, ray);
        if (hits[index].hit != (expected < 2) || fabs(hits[index].fraction - fmin(expected, 1)) > 1e-4 ||
            hits[index].start_solid != (solid_quarters(tiles, ray->from.x, ray->from.y) == 15)) {
            ck_abort_msg("ray %.9g %.9g %.9g %.9g stops at %g and not %g", ray->from.x, ray->from.y, ray->to.x,
                         ray->to.y, hits[index].fraction, expected);
        }
        expect_sound(level, ray, &hits[index]);
    }
    expect_same_bits(result, rays, hits);
}
END_TEST

// The distance to the nearest edge of a polygon, negative inside it by the even-odd rule.
static double signed_distance(const cubby_vec2 *points, double x, double y)
{
    double nearest = INFINITY;
    bool is_inside = false;
    for (size_t index = 0; index < POLYGON_POINTS; index++) {
        const cubby_vec2 a = points[index];
        const cubby_vec2 b = points[(index + 1) % POLYGON_POINTS];
        const double run[2] = {(double)b.x - a.x, (double)b.y - a.y};
        const double along = ((x - a.x) * run[0] + (y - a.y) * run[1]) / (run[0] * run[0] + run[1] * run[1]);
        const double share = along > 0 ? (along < 1 ? along : 1) : 0;
        const double gap[2] = {a.x + share * run[0] - x, a.y + share * run[1] - y};
        const double square = gap[0] * gap[0] + gap[1] * gap[1];
        nearest = square < nearest ? square : nearest;
        is_inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * run[0] / run[1];
    }
    return is_inside ? -sqrt(nearest) : sqrt(nearest);
}

static double distance_to_solids(const cubby_cook_shape *shapes, const cubby_ray2 *ray, double time)
{
    double nearest = INFINITY;
    for (size_t index = 0; index < POLYGONS; index++) {
        const double x = ray->from.x + time * ((double)ray->to.x - ray->from.x);
        nearest = fmin(
            nearest, signed_distance(shapes[index].points, x, ray->from.y + time * ((double)ray->to.y - ray->from.y)));
    }
    return nearest;
}

// Marches by the distance to the source polygons. Snapping may move an edge by a tenth of a pixel.
static void expect_no_leak(const cubby_cook_shape *shapes, const cubby_ray2 *ray, const cubby_hit2 *hit)
{
    const double length = hypot((double)ray->to.x - ray->from.x, ray->to.y - ray->from.y);
    bool is_right = !hit->hit || distance_to_solids(shapes, ray, hit->fraction) < 0.1;
    double time = 0;
    while (is_right && time < hit->fraction) {
        const double distance = distance_to_solids(shapes, ray, time);
        is_right = distance > -0.1;
        time += (distance + 0.25) / length;
    }
    if (!is_right) {
        ck_abort_msg("ray %.9g %.9g %.9g %.9g", ray->from.x, ray->from.y, ray->to.x, ray->to.y);
    }
}

static cubby_vec2 random_vertex(const cubby_level *level, cook_random *random)
{
    cubby_cell2 cell = {.outside = true};
    while (cell.outside) {
        cubby_get_cell2(level, cook_random_below(random, cubby_get_level_info(level).cell_count), NULL, &cell);
    }
    return cell.vertices[cook_random_below(random, cell.vertex_count)];
}

START_TEST(rays_among_polygons_match_the_source)
{
    cook_random random = {(uint64_t)_i + 100};
    cubby_vec2 points[POLYGONS][POLYGON_POINTS];
    cubby_cook_shape shapes[POLYGONS];
    for (size_t index = 0; index < POLYGONS; index++) {
        const cubby_vec2 center = random_point(&random, 20, 180);
        for (size_t point = 0; point < POLYGON_POINTS; point++) {
            const cubby_vec2 offset = random_point(&random, -28, 28);
            points[index][point] = (cubby_vec2){center.x + offset.x, center.y + offset.y};
        }
        shapes[index] = (cubby_cook_shape){.points = points[index], .point_count = POLYGON_POINTS};
    }
    const cubby_cook_result *result = cook_geometry(&(cubby_geometry2){.shapes = shapes, .shape_count = POLYGONS});
    const cubby_level *level = open_result(result);
    cubby_ray2 *rays = test_allocate(RAYS, sizeof *rays);
    cubby_hit2 *hits = test_allocate(RAYS, sizeof *hits);
    for (size_t index = 0; index < RAYS; index++) {
        cubby_ray2 *ray = &rays[index];
        *ray = (cubby_ray2){.from = random_point(&random, -20, 220), .cell = CUBBY_NONE};
        ray->to = random_point(&random, -20, 220);
        if (index % 3 == 1) {
            const cubby_vec2 through = random_vertex(level, &random);
            ray->from = random_vertex(level, &random);
            ray->to = (cubby_vec2){2 * through.x - ray->from.x, 2 * through.y - ray->from.y};
        } else if (index % 3 == 2) {
            *ray = (cubby_ray2){hits[index - 2].point, ray->to, hits[index - 2].cell};
        }
        hits[index] = cubby_raycast2(level, ray, NULL);
        expect_no_leak(shapes, ray, &hits[index]);
        expect_sound(level, ray, &hits[index]);
    }
    expect_same_bits(result, rays, hits);
}
END_TEST

START_TEST(nothing_bounces_out_of_a_thin_fence)
{
    static const cubby_vec2 fence[] = {{16, 16}, {96, 16}, {160, 48}, {131.3F, 170.7F}, {80, 96}, {16, 160}, {16, 16}};
    const cubby_level *level = open_shapes(&(cubby_cook_shape){CUBBY_SHAPE_POLYLINE, 0, fence, 7}, 1);
    cook_random random = {7};
    cubby_ray2 ray = {{64, 64}, {0, 0}, CUBBY_NONE};
    for (int bounce = 0; bounce < 20000; bounce++) {
        ray.to = bounce % 3 == 0 ? fence[cook_random_below(&random, 7)] : lattice_point(&random);
        const cubby_hit2 hit = cubby_raycast2(level, &ray, NULL);
        ray = (cubby_ray2){hit.point, {-1000, 3}, hit.cell};
        if (!cubby_raycast2(level, &ray, NULL).hit) {
            ck_abort_msg("bounce %d got out at %.9g %.9g", bounce, hit.point.x, hit.point.y);
        }
    }
}
END_TEST

START_TEST(a_thin_wall_may_be_touched_but_not_crossed)
{
    static const cubby_vec2 zigzag[] = {{32, 16}, {32, 32}, {64, 32}, {64, 48}};
    static const cubby_vec2 bracket[] = {{32, 80}, {32, 96}, {64, 96}, {64, 80}};
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, zigzag, 4}, {CUBBY_SHAPE_POLYLINE, 0, bracket, 4}};
    const cubby_level *level = open_shapes(shapes, 2);
    ck_assert_float_eq(cast(level, 0, 32, 128, 32).fraction, 0.5F);
    ck_assert_float_eq(cast(level, 128, 32, 0, 32).fraction, 0.75F);
    ck_assert(!cast(level, 0, 96, 128, 96).hit && !cast(level, 48, 32, 128, 32).hit && !cast(level, 0, 16, 64, 16).hit);
    const cubby_hit2 hit = cast(level, 0, 24, 64, 24);
    ck_assert(hit.fraction == 0.5F && hit.normal.x == -1 && hit.point.x < 32 && hit.point.x > 31.999F);
}
END_TEST

START_TEST(a_platform_stops_only_what_falls)
{
    static const cubby_vec2 box[] = {{32, 32}, {64, 32}, {64, 48}, {32, 48}};
    const cubby_level *level = open_shapes(&(cubby_cook_shape){.points = box, .point_count = 4, .one_way = true}, 1);
    ck_assert_float_eq(cast(level, 40, 0, 40, 64).fraction, 0.5F);
    ck_assert_float_eq(cast(level, 40, 32, 40, 64).fraction, 0);
    ck_assert(!cast(level, 40, 64, 40, 0).hit && !cast(level, 0, 32, 99, 32).hit && !cast(level, 32, 0, 32, 64).hit);
    const cubby_ray2 ray = {{40, 0}, {40, 64}, CUBBY_NONE};
    ck_assert(cubby_line_of_sight2(level, &ray, &(cubby_filter){.flags = CUBBY_FILTER_DROP_THROUGH}));
}
END_TEST

START_TEST(masks_and_gates_decide_what_blocks)
{
    static const cubby_vec2 pond[] = {{25, 0}, {40, 0}, {40, 99}, {25, 99}};
    static const cubby_vec2 door[] = {{50, 0}, {60, 0}, {60, 99}, {50, 99}};
    const cubby_cook_shape shapes[] = {{.material = 1, .points = pond, .point_count = 4},
                                       {.points = door, .point_count = 4, .gate = {"door"}}};
    const cubby_level *level = open_shapes(shapes, 2);
    const cubby_ray2 ray = {{0, 10}, {100, 10}, CUBBY_NONE};
    const uint32_t gate = cubby_find_gate(level, "door");
    ck_assert(cubby_raycast2(level, &ray, NULL).fraction == 0.5F && cubby_raycast2(level, &ray, NULL).gate == gate);
    const cubby_hit2 wet = cubby_raycast2(level, &ray, &(cubby_filter){.mask = cubby_material_mask(level, "water")});
    ck_assert(wet.fraction == 0.25F && wet.material == cubby_find_material(level, "water"));
    ck_assert(cubby_line_of_sight2(level, &ray, &(cubby_filter){.flags = CUBBY_FILTER_EXACT_MASK}));

    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    ck_assert(cubby_gates_set(level, gates, gate, true) && !cubby_gates_set(level, gates, gate + 1, true));
    ck_assert(cubby_line_of_sight2(level, &ray, &(cubby_filter){.gates = gates}));
    ck_assert(cubby_gates_set(level, gates, gate, false));
    ck_assert(cubby_test_point2(level, (cubby_vec2){55, 5}, CUBBY_NONE, &(cubby_filter){.gates = gates}).gate == gate);
}
END_TEST

START_TEST(odd_rays_get_defined_answers)
{
    static const cubby_vec2 box[] = {{32, 32}, {64, 32}, {64, 64}, {32, 64}};
    const cubby_level *level = open_shapes(&(cubby_cook_shape){.points = box, .point_count = 4}, 1);
    const cubby_hit2 broken[] = {cast(level, NAN, 0, 9, 9), cast(level, 0, 0, INFINITY, 9)};
    for (size_t index = 0; index < COOK_LENGTH(broken); index++) {
        ck_assert(broken[index].status == CUBBY_ERROR_ARGUMENT && broken[index].hit && broken[index].fraction == 0);
    }
    ck_assert(!cast(level, 9, 9, 9, 9).hit && !cast(level, 32, 40, 32, 40).hit &&
              cast(level, 40, 40, 40, 40).start_solid);
    ck_assert_float_eq(cast(level, 0, 40, 3e38F, 40).point.x, 32);
    ck_assert_float_eq(cast(level, 0, 40, 1e15F, 40).point.x, 32);
    ck_assert_float_eq(cast(level, 1e30F, 40, -1e30F, 40).point.x, 64);
    ck_assert_float_eq_tol(cast(level, 40, -1e7F, 40, 1e7F).fraction, 0.5F, 1e-5F);
    ck_assert(!cast(level, 1e9F, 0, 2e9F, 0).hit && !cast(level, 0, 0, -1e9F, -1e9F).hit);
    cubby_level closed = {0};
    ck_assert_int_eq(cast(&closed, 0, 0, 1, 1).status, CUBBY_ERROR_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rays_on_tiles_match_brute_force, 0, 12);
    tcase_add_loop_test(tests, rays_among_polygons_match_the_source, 0, 6);
    tcase_add_test(tests, nothing_bounces_out_of_a_thin_fence);
    tcase_add_test(tests, a_thin_wall_may_be_touched_but_not_crossed);
    tcase_add_test(tests, a_platform_stops_only_what_falls);
    tcase_add_test(tests, masks_and_gates_decide_what_blocks);
    tcase_add_test(tests, odd_rays_get_defined_answers);
}
