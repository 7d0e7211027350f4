// Rays in seeded mines, against the oracle.
#include "tests/space3d/oracle.h"

static const mine_plan plans[] = {
    {.seed = 1, .cub_count = 1000, .moved = MINE_USUAL_MOVED, .reach = 5},
    {.seed = 2, .cub_count = 1500, .moved = MINE_USUAL_MOVED, .reach = 5, .turn = 31},
    {.seed = 3, .cub_count = 300, .moved = 1, .reach = 4},
    {.seed = 4, .cub_count = 300, .moved = 0.3, .reach = 9, .turn = 7},
    {.seed = 5, .cub_count = 300, .moved = 0.5, .reach = 0.001, .turn = 50},
    {.seed = 6, .cub_count = 300},
};

// The corners of -x, +x, -y, +y, -z and +z, wound to face into the cub.
static const int side_corners[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                       {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};

// The diagonal at the lowest vertex.
static void add_blocked_link(oracle *walls, const triple quad[4], const uint32_t *corners, int side)
{
    int lowest = 0;
    for (int i = 1; i < 4; i++) {
        lowest = corners[side_corners[side][i]] < corners[side_corners[side][lowest]] ? i : lowest;
    }
    oracle_add_triangle(walls, quad[lowest], quad[(lowest + 1) % 4], quad[(lowest + 2) % 4]);
    oracle_add_triangle(walls, quad[lowest], quad[(lowest + 2) % 4], quad[(lowest + 3) % 4]);
}

// In a lattice, a side is named by its axis and its first corner, and has a slot for the cub on either hand.
static size_t side_slot(const cubby_cook_cub *cub, int side)
{
    return 6 * (size_t)cub->corners[side_corners[side][0]] + (size_t)side;
}

static bool side_blocks(const cubby_cook_side *side)
{
    return side->wall || (side->gate.name != NULL && !side->gate.open);
}

// With `is_strict`, whatever fills a cub or stands on a link blocks.
static oracle mine_oracle(const cubby_geometry3 *geometry, bool is_strict)
{
    oracle walls = new_oracle(geometry->cub_count);
    const cubby_cook_cub **owners = test_allocate(6 * geometry->vertex_count, sizeof(*owners));
    for (size_t i = 0; i < 6 * geometry->cub_count; i++) {
        owners[side_slot(&geometry->cubs[i / 6], (int)(i % 6))] = &geometry->cubs[i / 6];
    }
    for (size_t index = 0; index < geometry->cub_count; index++) {
        const cubby_cook_cub *cub = &geometry->cubs[index];
        for (int i = 0; i < 8; i++) {
            walls.cubs[index][i / 4][i % 4] = from_floats(geometry->vertices[cub->corners[i]]);
        }
        for (int side = 0; side < 6 && !(is_strict && cub->fill != 0); side++) {
            triple quad[4];
            for (int i = 0; i < 4; i++) {
                quad[i] = from_floats(geometry->vertices[cub->corners[side_corners[side][i]]]);
            }
            const cubby_cook_cub *beyond = owners[side_slot(cub, side) ^ 1];
            if (beyond == NULL) {
                oracle_add_wall(&walls, quad);
            } else if (is_strict &&
                       (beyond->fill != 0 || side_blocks(&cub->sides[side]) || side_blocks(&beyond->sides[side ^ 1]))) {
                add_blocked_link(&walls, quad, cub->corners, side);
            }
        }
    }
    oracle_arrange(&walls, 0, walls.count);
    walls.filter.mask = is_strict ? ~(cubby_mask)0 : 0;
    return walls;
}

START_TEST(rays_agree_with_the_oracle)
{
    mine dug = dig_mine(plans[_i]);
    const cubby_cook_result *result = keep_result(cubby_cook_geometry3(&dug.geometry, NULL));
    const cubby_level *level = open_result(result);
    const oracle walls = mine_oracle(&dug.geometry, false);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, (12 * plans[_i].cub_count - walls.count) / 4);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 1);
    check_random_rays(&walls, level, plans[_i].seed, _i < 2 ? 300000 : 30000);
    check_aimed_rays(&walls, level, plans[_i].seed, 4000);
    check_kernels_agree(result, make_mixed_rays(&walls, level, 4000), 4000, NULL);
    free_mine(&dug);
}
END_TEST

START_TEST(water_grates_and_gates_block_at_the_agreed_surface)
{
    static const cubby_cook_material materials[] = {{.name = "grate"}, {.name = "water", .passable = true}};
    mine dug = dig_mine((mine_plan){.seed = 7, .cub_count = 300, .moved = 0.4, .reach = _i < 2 ? 4 : 7, .turn = 20});
    dug.geometry.common = (cubby_cook_common){.materials = materials, .material_count = COOK_LENGTH(materials)};
    cook_random random = {8};
    for (uint32_t i = 0; i < 300; i++) {
        cubby_cook_side *side = &dug.cubs[i].sides[cook_random_below(&random, 6)];
        dug.cubs[i].fill = i % 50 < 3 ? 2 : 0;
        side->wall = i % 3 == 0;
        side->gate = (cubby_cook_gate){.name = i % 3 == 1 ? test_format("gate %u", i) : NULL, .open = i % 2 == 0};
    }
    const cubby_cook_result *result = keep_result(cubby_cook_geometry3(&dug.geometry, NULL));
    const cubby_level *level = open_result(result);
    const oracle walls = mine_oracle(&dug.geometry, _i % 2 == 0);
    check_random_rays(&walls, level, 9, 16000);
    check_aimed_rays(&walls, level, 10, 2000);
    check_kernels_agree(result, make_mixed_rays(&walls, level, 3000), 3000, &walls.filter);
    free_mine(&dug);
}
END_TEST

// Scaling by a power of two changes no rounding, so the tolerances must follow the level's scale exactly.
START_TEST(answers_do_not_depend_on_the_units)
{
    const float scale = _i == 0 ? 0x1p-10F : 0x1p10F;
    mine dug = dig_mine((mine_plan){.seed = 11, .cub_count = 100, .moved = 0.3, .reach = 7, .turn = 12});
    const cubby_level *level = open_result(keep_result(cubby_cook_geometry3(&dug.geometry, NULL)));
    const oracle walls = mine_oracle(&dug.geometry, false);
    for (size_t i = 0; i < dug.geometry.vertex_count; i++) {
        dug.vertices[i] = to_floats(triple_scale(from_floats(dug.vertices[i]), scale));
    }
    const cubby_level *scaled = open_result(keep_result(cubby_cook_geometry3(&dug.geometry, NULL)));
    const cubby_ray3 *rays = make_mixed_rays(&walls, level, 2000);
    for (const cubby_ray3 *ray = rays; ray < rays + 2000; ray++) {
        const cubby_ray3 other = {to_floats(triple_scale(from_floats(ray->from), scale)),
                                  to_floats(triple_scale(from_floats(ray->to), scale)), ray->cell};
        if (cubby_raycast3(level, ray, NULL).fraction != cubby_raycast3(scaled, &other, NULL).fraction) {
            ck_abort_msg("ray %d differs", (int)(ray - rays));
        }
    }
    free_mine(&dug);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, answers_do_not_depend_on_the_units, 0, 2);
    tcase_add_loop_test(tests, water_grates_and_gates_block_at_the_agreed_surface, 0, 4);
    tcase_add_loop_test(tests, rays_agree_with_the_oracle, 0, COOK_LENGTH(plans));
}
