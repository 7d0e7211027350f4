// Triangle meshes as walls: open, crossing themselves, and too tangled to cook.
#include "tests/carve/solids.h"
#include "tests/carve/triangles.h"

// With corners on a grid, triangles share planes, edges and corners, and some have no area.
START_TEST(a_heap_of_triangles_matches_brute_force)
{
    scene world = {.style = _i % SCENE_STYLES, .random = {_i}};
    FILE *file = begin_walls();
    for (int i = 0; i < 40; i++) {
        const triple near_here = random_within(&world.random, 0, 4);
        triple corners[3];
        for (int corner = 0; corner < 3; corner++) {
            triple point = triple_add(near_here, random_within(&world.random, 0, 3));
            point = (world.style & SCENE_SLANTED) != 0 && i % 2 == 0
                        ? point
                        : (triple){floor(point.x), floor(point.y), floor(point.z)};
            corners[corner] = turn_with_scene(&world, triple_add(point, sliver(&world)));
        }
        write_triangle(file, corners[0], corners[1], corners[2]);
    }
    soup walls = read_soup(end_walls(file));
    check_against_soup(&walls, cook_and_open(walls.path), 1000);
}
END_TEST

// 450 triangles that would make three million cells.
START_TEST(a_lattice_of_sheets_is_refused)
{
    FILE *file = begin_walls();
    for (uint32_t i = 0; i < 450; i++) {
        const triple corner = cook_along_axis(i % 3, 1 + floor(i / 3.0));
        write_triangle(file, corner, triple_add(corner, cook_along_axis((i + 1) % 3, 400)),
                       triple_add(corner, cook_along_axis((i + 2) % 3, 400)));
    }
    const cubby_cook_result *result = keep_result(cubby_cook_file(end_walls(file), NULL));
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    assert_contains(expect_diagnostic(result, "limit-exceeded")->message, "too many pieces");
}
END_TEST

static bool note_cutting(void *user, const char *stage, float fraction)
{
    (void)fraction;
    *(bool *)user |= strcmp(stage, "carving") == 0;
    return true;
}

static void expect_refusal_before_cutting(const char *path, const char *cause)
{
    bool has_cut = false;
    const cubby_cook_options options = {.progress = note_cutting, .progress_user = &has_cut};
    assert_contains(expect_diagnostic(keep_result(cubby_cook_file(path, &options)), "limit-exceeded")->message, cause);
    ck_assert(!has_cut);
}

START_TEST(a_tangle_is_refused_before_any_cut_is_made)
{
    cook_random random = {1};
    FILE *file = begin_walls();
    for (int i = 0; i < 3000; i++) {
        const triple first = random_within(&random, 0, 1);
        const triple second = random_within(&random, 0, 1);
        write_triangle(file, first, second, random_within(&random, 0, 1));
    }
    expect_refusal_before_cutting(end_walls(file), "too many pieces");
}
END_TEST

START_TEST(a_triangle_past_the_limit_is_refused_before_any_cut_is_made)
{
    FILE *file = begin_walls();
    fputs("v 0 0 0\nv 1 0 0\nv 0 1 0\n", file);
    for (int i = 0; i <= 262144; i++) {
        fputs("f 1 2 3\n", file);
    }
    expect_refusal_before_cutting(end_walls(file), "more than 262144 faces");
}
END_TEST

void add_tests(TCase *tests)
{
    add_seeded_test(tests, a_heap_of_triangles_matches_brute_force, 8);
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 21, 22); // two cuts are all but in one plane
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 41, 42); // a sliver bridges two walls
    tcase_add_loop_test(tests, a_heap_of_triangles_matches_brute_force, 134, 135);
    tcase_add_test(tests, a_tangle_is_refused_before_any_cut_is_made);
    tcase_add_test(tests, a_triangle_past_the_limit_is_refused_before_any_cut_is_made);
    tcase_add_test(tests, a_lattice_of_sheets_is_refused);
}
