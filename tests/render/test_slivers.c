// The mesh of solids that miss each other's planes by anything from a hair's breadth up.
#include "tests/carve/closure.h"
#include "tests/carve/solids.h"
#include "tests/render/mesh.h"

START_TEST(the_walls_of_a_scene_of_slivers_have_no_crack)
{
    const uint32_t style = SCENE_SLIVERS + _i % SCENE_SLIVERS;
    const scene world = random_scene(_i / SCENE_SLIVERS * SCENE_STYLES + style, style);
    const cubby_mesh mesh = build_mesh(cook_and_open(write_scene(&world)));
    ck_assert_uint_eq(count_unmatched_edges(&mesh, mesh.materials[0]), 0);
    ck_assert_uint_eq(count_t_junctions_of_mesh(&mesh), 0);
    uint32_t backward = 0;
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        backward += triple_dot(triangle_cross(&mesh, i), from_floats(mesh.vertices[mesh.indices[i]].normal)) <= 0;
    }
    ck_assert_uint_eq(backward, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_seeded_test(tests, the_walls_of_a_scene_of_slivers_have_no_crack, 20);
    tcase_add_loop_test(tests, the_walls_of_a_scene_of_slivers_have_no_crack, 360, 361); // a sliver at the origin
    // Pinholes that a wall was once drawn over, and hairs with close vertices on one side.
    static const int hard_seeds[] = {595, 623, 46, 457, 518};
    for (size_t i = 0; i < COOK_LENGTH(hard_seeds); i++) {
        tcase_add_loop_test(tests, the_walls_of_a_scene_of_slivers_have_no_crack, hard_seeds[i], hard_seeds[i] + 1);
    }
}
