// Real meshes as walls, against brute force. They are in `meshes/` of the corpus.
#include "tests/carve/triangles.h"

static const char *const meshes[] = {
    "godotengine+godot-demo-projects/level_mesh.obj", "godotengine+godot-demo-projects/living_room.glb",
    "recastnavigation+recastnavigation/nav_test.obj", "recastnavigation+recastnavigation/dungeon.obj",
    "godotengine+godot-demo-projects/room.glb",
};

START_TEST(a_real_mesh_matches_brute_force)
{
    const char *name = has_real_corpus() ? meshes[_i] : "terrace.obj";
    size_t size = 0;
    const char *bytes = read_bytes(corpus_path(test_format("meshes/%s", name)), &size);
    write_text("cubby.json", "{\"meshes\": \"walls\"}");
    soup walls = read_soup(write_bytes(test_format("mesh%s", strrchr(name, '.')), bytes, size));
    check_against_soup(&walls, cook_and_open(walls.path), 2000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_real_mesh_matches_brute_force, 0, has_real_corpus() ? COOK_LENGTH(meshes) : 1);
}
