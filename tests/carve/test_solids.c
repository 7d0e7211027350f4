// Random overlapping air, water and rock, against brute force.
#include "tests/carve/closure.h"
#include "tests/carve/solids.h"

static triple random_point(scene *world)
{
    return triple_rounded(turn_with_scene(world, random_within(&world->random, 0, SCENE_SIZE)));
}

// A corner of a block, or the middle of one of its edges or faces.
static triple special_point(scene *world)
{
    const block *shape = &world->blocks[cook_random_below(&world->random, (uint32_t)world->count)];
    const triple first = block_corner(shape, cook_random_below(&world->random, 8));
    return triple_between(first, block_corner(shape, cook_random_below(&world->random, 8)), 0.5);
}

// By a square of parallel lines, so many across.
static double measure_volume(const scene *world, uint32_t across, triple lean)
{
    const double spacing = 2 * SCENE_SIZE / across;
    double volume = 0;
    for (uint32_t i = 0; i < across * across; i++) {
        const uint32_t row = i / across;
        const triple middle = {(i % across + 0.5) * spacing - 8, (row + 0.5) * spacing - 8, 8};
        const triple half = {lean.x, lean.y, 16};
        const triple from = turn_with_scene(world, triple_subtract(middle, half));
        volume += survey_segment(world, from, turn_with_scene(world, triple_add(middle, half)), 0).free_share * 32 *
                  spacing * spacing;
    }
    return volume;
}

// On the plain grid, the cubes of the grid can be counted. Otherwise lines are measured, and more if they fall in step
// with the edges of blocks.
static void check_volume(const scene *world, const cubby_level *level)
{
    const double cooked = cubby_get_space_info3(level).volume;
    if ((world->style & (SCENE_SLANTED | SCENE_SLIVERS)) == 0) {
        ck_assert_double_eq_tol(cooked, measure_volume(world, 16, (triple){0}), 0.01);
    } else if (fabs(cooked - measure_volume(world, 96, (triple){3.1, 1.7, 0})) > 3 + cooked / 200) {
        ck_assert_double_eq_tol(cooked, measure_volume(world, 499, (triple){3.1, 1.7, 0}), 1 + cooked / 1000);
    }
}

static void check_points(scene *world, const cubby_level *level)
{
    const cubby_mask water = cubby_material_mask(level, "water");
    for (int i = 0; i < 1000; i++) {
        const triple offset = random_within(&world->random, -0.05, 0.05);
        const triple point =
            i % 2 == 0 ? random_point(world) : triple_rounded(triple_add(special_point(world), offset));
        const cubby_point_info info = cubby_test_point3(level, triple_to3(point), CUBBY_NONE, NULL);
        const block_kind found = info.solid ? BLOCK_ROCK : (info.materials & water) != 0 ? BLOCK_WATER : BLOCK_AIR;
        if (found != kind_at(world, point, 0) &&
            kind_at(world, point, SCENE_NEAR) == kind_at(world, point, -SCENE_NEAR)) {
            ck_abort_msg("the point %.9g %.9g %.9g is of kind %d", point.x, point.y, point.z, found);
        }
    }
}

// A wedge of rock is real even where it is thinner than the noise of floats, so a ray may stop at it.
static bool meets_wedge(const scene *world, triple from, triple to, triple stop)
{
    const double first_rock = survey_segment(world, from, to, SCENE_EXACT).first_rock;
    return first_rock <= 1 && triple_distance(triple_between(from, to, first_rock), stop) < SCENE_NEAR;
}

static const char *fault_of_ray(const scene *world, const cubby_level *level, triple from, triple to,
                                const cubby_hit3 *hit)
{
    const triple stop = triple_between(from, to, hit->fraction);
    if (hit->start_solid) {
        return has_rock_near(world, from, SCENE_NOISE) ? NULL : "it starts in the air";
    }
    if (hit->cell == CUBBY_NONE || cubby_locate3(level, hit->point, hit->cell) != hit->cell) {
        return "it ends outside its cell";
    }
    if (survey_segment(world, from, stop, SCENE_NEAR).first_rock <= 1) {
        return "it passes through rock";
    }
    if (hit->hit && !has_rock_near(world, stop, SCENE_NOISE) && !meets_wedge(world, from, to, stop)) {
        return "it stops in the air";
    }
    cubby_origin3 origin;
    if (hit->hit && !cubby_find_origin3(level, hit, NULL, &origin)) {
        return "it has no origin";
    }
    if (hit->hit && origin.cub < world->count) {
        const block *shape = &world->blocks[origin.cub];
        const double plane = (origin.face % 2 == 0 ? shape->low : shape->high)[origin.face / 2];
        return fabs(triple_dot(shape->normals[origin.face / 2], stop) - plane) > SCENE_NEAR ? "its origin is elsewhere"
                                                                                            : NULL;
    }
    return hit->hit ? "its origin is no cub" : NULL;
}

// Half of them are aimed through corners and edges.
static void check_rays(scene *world, const cubby_level *level)
{
    for (int i = 0; i < 1000; i++) {
        const triple from = random_point(world);
        const triple to =
            i % 2 == 0 ? random_point(world) : triple_rounded(triple_between(from, special_point(world), 2));
        const cubby_hit3 hit = cubby_raycast3(level, &(cubby_ray3){triple_to3(from), triple_to3(to), CUBBY_NONE}, NULL);
        const char *fault = fault_of_ray(world, level, from, to, &hit);
        if (fault != NULL) {
            ck_abort_msg("%s: ray %.9g %.9g %.9g %.9g %.9g %.9g ends at %.9g", fault, from.x, from.y, from.z, to.x,
                         to.y, to.z, hit.fraction);
        }
    }
}

// Rays would seldom find a small sheet of rock that should not be there.
static void check_walls(const scene *world, const cubby_level *level)
{
    size_t vertex_count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &vertex_count);
    cubby_side3 side;
    for (uint32_t i = 0; cubby_get_side3(level, i, NULL, &side); i++) {
        for (uint32_t k = 0; k < side.triangle_count && side.neighbour == CUBBY_NONE && side.kind != CUBBY_SIDE_SKY;
             k++) {
            triple middle = {0};
            for (uint32_t corner = 3 * k; corner < 3 * k + 3; corner++) {
                middle = triple_step(middle, triple_from3(vertices[side.triangles[corner]]), 1.0 / 3);
            }
            if (!has_rock_near(world, middle, SCENE_EXACT)) {
                ck_abort_msg("a wall stands in the air at %.9g %.9g %.9g", middle.x, middle.y, middle.z);
            }
        }
    }
}

// Many points of the sphere are followed to where it stops, and it must touch rock there: if only a wedge's tip.
static void check_sweeps(scene *world, const cubby_level *level)
{
    cubby_scratch *scratch = new_scratch(level);
    for (int i = 0; i < 150; i++) {
        const triple from = random_point(world);
        const triple to = random_point(world);
        const float radius = (float)cook_random_between(&world->random, 0.02, 0.8);
        const cubby_hit3 hit =
            cubby_sweep3(level, &(cubby_ray3){triple_to3(from), triple_to3(to), CUBBY_NONE}, radius, NULL, scratch);
        const triple stop = triple_from3(hit.point);
        bool is_sound = hit.start_solid || !hit.hit ||
                        has_rock_near(world, triple_step(stop, triple_from3(hit.normal), -radius), SCENE_EXACT);
        is_sound = is_sound && (!hit.start_solid || kind_at(world, from, -radius - SCENE_NEAR) == BLOCK_ROCK);
        for (int j = 0; j < 48 && is_sound && !hit.start_solid; j++) {
            const triple offset = triple_scale(triple_unit(random_within(&world->random, -1, 1)), radius);
            is_sound =
                survey_segment(world, triple_add(from, offset), triple_add(stop, offset), SCENE_NEAR).first_rock > 1;
        }
        if (!is_sound) {
            ck_abort_msg("sweep %.9g %.9g %.9g %.9g %.9g %.9g radius=%.9g ends at %.9g", from.x, from.y, from.z, to.x,
                         to.y, to.z, radius, hit.fraction);
        }
    }
}

START_TEST(a_random_scene_matches_brute_force)
{
    scene world = random_scene(_i, _i % SCENE_STYLES);
    const cubby_level *level = cook_and_open(write_scene(&world));
    check_cells_are_closed(level);
    check_volume(&world, level);
    check_points(&world, level);
    check_rays(&world, level);
    check_sweeps(&world, level);
    check_walls(&world, level);
}
END_TEST

static const char *write_brush(const block *shape)
{
    const char *faces = "";
    for (uint32_t side = 0; side < 6; side++) {
        const uint32_t first = side % 2 << side / 2;
        const uint32_t corners[3] = {first + (1U << (side / 2 + 2 - side % 2) % 3), first,
                                     first + (1U << (side / 2 + 1 + side % 2) % 3)};
        for (int i = 0; i < 3; i++) {
            const triple point = block_corner(shape, corners[i]);
            faces = test_format("%s( %.12g %.12g %.12g ) ", faces, point.x, point.y, point.z);
        }
        faces = test_format("%sstone 0 0 0 1 1\n", faces);
    }
    return test_format("{\n%s}\n", faces);
}

// The first block stands for the air under the sky, and all the others are rock.
START_TEST(a_random_map_matches_brute_force)
{
    scene world = random_scene(_i, SCENE_SLIVERS + _i % SCENE_SLIVERS);
    const char *brushes = "";
    for (size_t i = 1; i < world.count; i++) {
        world.blocks[i].kind = BLOCK_ROCK;
        brushes = test_format("%s%s", brushes, write_brush(&world.blocks[i]));
    }
    for (int axis = 0; axis < 3; axis++) {
        world.blocks[0].low[axis] = -8 * SCENE_SIZE;
        world.blocks[0].high[axis] = 8 * SCENE_SIZE;
    }
    write_quoted("cubby.json", test_format("{'cub_weld': %g}", SCENE_NEAR / 10));
    const cubby_level *level =
        cook_and_open(write_quoted("scene.map", test_format("{\n'classname' 'worldspawn'\n%s}\n", brushes)));
    check_cells_are_closed(level);
    check_points(&world, level);
    check_sweeps(&world, level);
    check_walls(&world, level);
}
END_TEST

void add_tests(TCase *tests)
{
    add_seeded_test(tests, a_random_scene_matches_brute_force, 48);
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 87, 88);     // a ray meets the tip of a wedge
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 95, 96);     // a ray ends in a very thin cell
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 324, 325);   // and in a thin wedge of air
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 221, 222);   // a sphere meets the tip of a wedge
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 375, 376);   // a wall is beside its face's cut
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 597, 598);   // a wedge reaches just past its face
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 727, 728);   // water only just covers rock
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 391, 392);   // opening one film lays another bare
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 60, 61);     // welding a corner would warp a face
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 1774, 1775); // a face crosses a bare sliver
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 1852, 1853); // a hit is just beyond a wedge's tip
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 3685, 3686); // all a leaf's corners are near faces
    tcase_add_loop_test(tests, a_random_scene_matches_brute_force, 5405, 5406); // a film shows two solids
    add_seeded_test(tests, a_random_map_matches_brute_force, 12);
    tcase_add_loop_test(tests, a_random_map_matches_brute_force, 26, 27);     // a hair of a leaf reaches out of rock
    tcase_add_loop_test(tests, a_random_map_matches_brute_force, 64, 65);     // and a film
    tcase_add_loop_test(tests, a_random_map_matches_brute_force, 1371, 1372); // and a wire
}
