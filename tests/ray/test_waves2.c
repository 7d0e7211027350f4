// Every way to cast a 2D ray, on every kernel, gives the bits of the exact walk, which is the scalar kernel.
#include "tests/space2d/scene.h"

#include <stdlib.h>

enum {
    RAYS = 619, // two waves, part of a third, a vector of eight, and a few left over
    SEEDS_EACH = 12,
};

static cubby_vec2 random_end(const cubby_level *level, cook_random *random)
{
    const cook_vec2 point = random_point(level, random);
    cubby_cell2 cell;
    cubby_get_cell2(level, cook_random_below(random, cubby_get_level_info(level).cell_count), NULL, &cell);
    const cubby_vec2 vertex = cell.vertices[0];
    switch (cook_random_below(random, 8)) {
    case 0:
        return vertex;
    case 1:
        return (cubby_vec2){(vertex.x + cell.vertices[1].x) / 2, (vertex.y + cell.vertices[1].y) / 2};
    case 2:
        return (cubby_vec2){vertex.x, (float)point.y};
    default:
        return (cubby_vec2){(float)point.x, (float)point.y};
    }
}

static cubby_ray2 *make_rays(const cubby_level *level, cook_random *random)
{
    static const float odd[] = {NAN, INFINITY, 1e30F, 0x1p60F, 0x1.fffffep59F, 1e17F, -3e6F};
    cubby_ray2 *rays = test_allocate(RAYS, sizeof *rays);
    for (uint32_t index = 0; index < RAYS; index++) {
        cubby_ray2 *ray = &rays[index];
        ray->from = random_end(level, random);
        ray->to = index % 97 == 0 ? ray->from : random_end(level, random);
        ray->to.x = index % 41 == 0 ? odd[index / 41 % COOK_LENGTH(odd)] : ray->to.x;
        ray->from.y = index % 101 == 1 ? odd[index / 101 % COOK_LENGTH(odd)] : ray->from.y;
        const uint32_t hints[] = {CUBBY_NONE, cook_random_below(random, 99),
                                  cubby_locate2(level, ray->from, CUBBY_NONE)};
        ray->cell = hints[index % 5 < 2 ? index % 5 : 2];
    }
    return rays;
}

static cubby_filter random_filter(const cubby_level *level, cook_random *random)
{
    cubby_gates *gates = cubby_gates_init(level, test_allocate(cubby_gates_size(level), 1), cubby_gates_size(level));
    cubby_gates_set(level, gates, cook_random_below(random, OWNER_COUNT), true);
    return (cubby_filter){cook_random_below(random, 1 << MATERIAL_COUNT),
                          gates,
                          cook_random_below(random, 2) * CUBBY_FILTER_DROP_THROUGH,
                          {0}};
}

// Rays with wrong cells are cast too, though their answers may be anything.
static void expect_columns(const cubby_level *level, const cubby_ray2 *rays, const cubby_filter *filter,
                           const cubby_hit2 *expected)
{
    float *columns[7];
    for (size_t column = 0; column < COOK_LENGTH(columns); column++) {
        columns[column] = test_allocate(RAYS, sizeof(float));
    }
    uint32_t *cells = test_allocate(RAYS, sizeof *cells);
    uint32_t *end_cells = test_allocate(RAYS, sizeof *end_cells);
    for (size_t index = 0; index < RAYS; index++) {
        columns[0][index] = rays[index].from.x;
        columns[1][index] = rays[index].from.y;
        columns[2][index] = rays[index].to.x;
        columns[3][index] = rays[index].to.y;
        cells[index] = rays[index].cell;
    }
    cubby_raycast_columns2(level, &(cubby_ray_columns){{columns[0], columns[1]}, {columns[2], columns[3]}, cells}, RAYS,
                           filter, &(cubby_hit_columns){columns[4], {columns[5], columns[6]}, end_cells});
    for (size_t index = 0; index < RAYS; index++) {
        cubby_hit2 hit = expected[index];
        hit.fraction = columns[4][index];
        hit.normal = (cubby_vec2){columns[5][index], columns[6][index]};
        hit.cell = end_cells[index];
        if (cells[index] == CUBBY_NONE || cubby_locate2(level, rays[index].from, cells[index]) == cells[index]) {
            ck_assert_mem_eq(&hit, &expected[index], sizeof hit);
        }
    }
}

static void expect_every_way(const cubby_level *level, const cubby_ray2 *rays, const cubby_filter *filter,
                             const cubby_hit2 *expected)
{
    cubby_hit2 *hits = test_allocate(RAYS, sizeof *hits);
    bool *is_clear = test_allocate(RAYS, sizeof *is_clear);
    cubby_raycast_batch2(level, rays, RAYS, filter, hits);
    cubby_line_of_sight_batch2(level, rays, RAYS, filter, is_clear);
    ck_assert_mem_eq(hits, expected, RAYS * sizeof *hits);
    for (size_t index = 0; index < RAYS; index++) {
        hits[index] = cubby_raycast2(level, &rays[index], filter);
        REQUIRE(is_clear[index] == !expected[index].hit);
        REQUIRE(cubby_line_of_sight2(level, &rays[index], filter) == !expected[index].hit);
    }
    ck_assert_mem_eq(hits, expected, RAYS * sizeof *hits);
    expect_columns(level, rays, filter, expected);
}

static void expect_every_kernel(const cubby_cook_result *result, const cubby_ray2 *rays, const cubby_filter *filter)
{
    cubby_hit2 *expected = test_allocate(RAYS, sizeof *expected);
    for (cubby_kernel kernel = CUBBY_KERNEL_SCALAR; kernel <= CUBBY_KERNEL_AVX512; kernel++) {
        cubby_level level;
        const cubby_open_options options = {.kernel = kernel};
        if (cubby_open_memory(&level, result->blob, result->blob_size, &options) != CUBBY_OK) {
            ck_assert_int_ne(kernel, CUBBY_KERNEL_SCALAR);
            continue;
        }
        for (size_t index = 0; index < RAYS && kernel == CUBBY_KERNEL_SCALAR; index++) {
            expected[index] = cubby_raycast2(&level, &rays[index], filter);
        }
        expect_every_way(&level, rays, filter, expected);
    }
}

START_TEST(all_kernels_and_batches_give_the_bits_of_the_exact_walk)
{
    const char *wanted = getenv("CUBBY_SEEDS");
    const uint32_t seeds_each = wanted != NULL ? (uint32_t)strtoul(wanted, NULL, 10) : SEEDS_EACH;
    for (uint32_t seed = (uint32_t)_i; seed < seeds_each * SCENE_KINDS; seed += SCENE_KINDS) {
        const cubby_cook_result *result = try_scene(random_scene(seed));
        cook_random random = {seed};
        const cubby_ray2 *rays = make_rays(open_result(result), &random);
        const cubby_filter filter = random_filter(open_result(result), &random);
        expect_every_kernel(result, rays, &filter);
    }
}
END_TEST

START_TEST(each_of_64_materials_stops_rays_by_its_own_bit)
{
    scene *world = new_scene(256, 256);
    world->further_materials = BLOB_MOST_MATERIALS - MATERIAL_COUNT;
    for (uint32_t material = 0; material < BLOB_MOST_MATERIALS; material++) {
        const uint32_t row = material / 8;
        add_box(world, material, 8 + 32 * (material % 8), 8 + 32 * row, 16, 16);
    }
    const cubby_cook_result *result = try_scene(world);
    cook_random random = {1};
    const cubby_ray2 *rays = make_rays(open_result(result), &random);
    const cubby_mask half = cook_random_bits(&random);
    expect_every_kernel(result, rays, &(cubby_filter){.mask = half});
    expect_every_kernel(result, rays, &(cubby_filter){.mask = ~half});
}
END_TEST

// Floats are densest at the origin, so only there can a ray be far shorter than an ulp of the level.
START_TEST(rays_of_every_length_agree_at_the_origin)
{
    scene *world = new_scene(64, 64);
    world->minimum = (cook_vec2){-64, -64};
    ADD_POLYGON(world, WALL, {-32, -16}, {32, 16}, {32, -48});
    const cubby_cook_result *result = try_scene(world);
    const cubby_level *level = open_result(result);
    cubby_ray2 *rays = test_allocate(RAYS, sizeof *rays);
    cook_random random = {1};
    for (int index = 0; index < RAYS; index++) {
        const double length = ldexp(1, index % 276 - 149);
        const cubby_vec2 from = {0, (float)fmin(length * cook_random_between(&random, 0, 0.5), 8)};
        const float x = (float)(length * cook_random_between(&random, -1, 1));
        rays[index] = (cubby_ray2){
            from, {x, (float)(length * cook_random_between(&random, -1, 1))}, cubby_locate2(level, from, CUBBY_NONE)};
    }
    expect_every_kernel(result, rays, NULL);
}
END_TEST

START_TEST(a_zeroed_cell_does_not_choose_the_side_of_a_thin_wall)
{
    scene *world = new_scene(256, 64);
    ADD_POLYGON(world, WALL, {8, 0}, {8, 64})->is_line = true;
    add_box(world, WALL, 128, 16, 32, 32);
    const cubby_level *level = cook_scene(world);
    for (int side = -1; side <= 1; side += 2) {
        ck_assert(cubby_line_of_sight2(level, &(cubby_ray2){.from = {8, 32}, .to = {8 + 4 * (float)side, 32}}, NULL));
    }
}
END_TEST

START_TEST(a_level_that_is_not_open_fails_every_ray)
{
    const cubby_level closed = {0};
    const cubby_ray2 rays[16] = {{.to = {1, 1}}};
    cubby_hit2 hits[16];
    bool is_clear[16];
    cubby_raycast_batch2(&closed, rays, 16, NULL, hits);
    cubby_line_of_sight_batch2(&closed, rays, 16, NULL, is_clear);
    ck_assert(hits[0].status == CUBBY_ERROR_ARGUMENT && hits[15].hit && !is_clear[0] && !is_clear[15]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, all_kernels_and_batches_give_the_bits_of_the_exact_walk, 0, SCENE_KINDS);
    tcase_add_test(tests, each_of_64_materials_stops_rays_by_its_own_bit);
    tcase_add_test(tests, rays_of_every_length_agree_at_the_origin);
    tcase_add_test(tests, a_zeroed_cell_does_not_choose_the_side_of_a_thin_wall);
    tcase_add_test(tests, a_level_that_is_not_open_fails_every_ray);
}
