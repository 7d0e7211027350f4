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

// In a lattice, a cub's first corner names it, and its corners 1, 2 and 4 name those beyond +x, +y and +z.
static oracle mine_oracle(const cubby_geometry3 *geometry)
{
    oracle walls = new_oracle(geometry->cub_count);
    uint8_t *uses = test_allocate(geometry->vertex_count, 3);
    for (size_t i = 0; i < 6 * geometry->cub_count; i++) {
        uses[3 * geometry->cubs[i / 6].corners[side_corners[i % 6][0]] + i % 6 / 2]++;
    }
    for (size_t cub = 0; cub < geometry->cub_count; cub++) {
        const uint32_t *corners = geometry->cubs[cub].corners;
        for (int i = 0; i < 8; i++) {
            walls.cubs[cub][i / 4][i % 4] = from_floats(geometry->vertices[corners[i]]);
        }
        for (int side = 0; side < 6; side++) {
            cook_vec3 quad[4];
            for (int i = 0; i < 4; i++) {
                quad[i] = from_floats(geometry->vertices[corners[side_corners[side][i]]]);
            }
            if (uses[3 * corners[side_corners[side][0]] + side / 2] == 1) {
                oracle_add_wall(&walls, quad);
            }
        }
    }
    oracle_arrange(&walls, 0, walls.count);
    return walls;
}

START_TEST(rays_agree_with_the_oracle)
{
    mine dug = dig_mine(plans[_i]);
    const cubby_cook_result *result = keep_result(cubby_cook_geometry3(&dug.geometry, NULL));
    const cubby_level *level = open_result(result);
    const oracle walls = mine_oracle(&dug.geometry);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, (12 * plans[_i].cub_count - walls.count) / 4);
    ck_assert_uint_eq(cubby_get_space_info3(level).component_count, 1);
    check_random_rays(&walls, level, plans[_i].seed, _i < 2 ? 300000 : 40000);
    check_aimed_rays(&walls, level, plans[_i].seed, 8000);
    check_kernels_agree(result, make_mixed_rays(&walls, level, 4000), 4000, NULL);
    free_mine(&dug);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rays_agree_with_the_oracle, 0, COOK_LENGTH(plans));
}
