// Real meshes as walls, against brute force. They are in `meshes/` of the corpus.
#include "tests/carve/triangles.h"

static const char *const meshes[] = {
    "godotengine+godot-demo-projects/level_mesh.obj", "godotengine+godot-demo-projects/living_room.glb",
    "recastnavigation+recastnavigation/nav_test.obj", "recastnavigation+recastnavigation/dungeon.obj",
    "godotengine+godot-demo-projects/room.glb",
};

START_TEST(a_real_mesh_matches_brute_force)
{
    size_t size = 0;
    const char *bytes = read_bytes(corpus_path(test_format("meshes/%s", meshes[_i])), &size);
    write_text("cubby.json", "{\"meshes\": \"walls\"}");
    soup walls = read_soup(write_bytes(strchr(meshes[_i], '/') + 1, bytes, size));
    check_against_soup(&walls, cook_and_open(walls.path), 2000);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_path("meshes");
    tcase_add_loop_test(tests, a_real_mesh_matches_brute_force, 0, COOK_LENGTH(meshes));
}
