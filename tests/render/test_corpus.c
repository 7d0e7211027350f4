// The mesh and the visible cells of real brush maps, which have slivers that no generator thinks of.
#include "tests/render/cameras.h"
#include "tests/render/mesh.h"

static const char *const maps[] = {
    "w84death+the-complex-project/maps/fablab_a0.map",
    ("QodotPlugin+qodot-plugin/addons/qodot/example_scenes/2-miscallaneous/0-trenchbroom-group-hierarchy/"
     "0-trenchbroom-group-hierarchy.map"),
    "fzwoch+quake_map_source/dm4.map",
};

START_TEST(a_real_map_is_ready_to_draw)
{
    const cubby_level *level =
        cook_and_open(corpus_path(test_format("brushes/%s", has_real_corpus() ? maps[_i] : "hall.map")));
    const cubby_mesh mesh = build_mesh(level);
    ck_assert_uint_eq(count_t_junctions_of_mesh(&mesh), 0);
    uint32_t faults = 0;
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        faults += triple_dot(triangle_cross(&mesh, i), from_floats(mesh.vertices[mesh.indices[i]].normal)) <= 0;
    }
    ck_assert_uint_eq(faults, 0);

    const scene world = make_scene(level, (cubby_filter){0});
    cook_random random = {_i};
    for (uint32_t round = 0; round < 12; round++) {
        cubby_camera camera = random_camera(&world, round, &random);
        camera.range *= 32;
        look(&world, &camera);
        faults += count_omissions(&world, &camera, &random);
    }
    ck_assert_uint_eq(faults, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_real_map_is_ready_to_draw, 0, has_real_corpus() ? COOK_LENGTH(maps) : 1);
}
