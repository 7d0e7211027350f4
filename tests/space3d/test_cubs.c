// How cubs become cells, and reading them back.
#include "tests/space3d/rooms.h"

static void assert_warns_of_cub(const cubby_cook_result *result, const char *code, uint32_t cub)
{
    const cubby_diagnostic *warning = expect_diagnostic(result, code);
    ck_assert_int_eq(warning->severity, CUBBY_SEVERITY_WARNING);
    ck_assert(warning->place.has_cub);
    ck_assert_uint_eq(warning->place.cub, cub);
    assert_contains(warning->message, test_format("cub %u ", cub));
}

static cubby_cub get_cub(const cubby_level *level, uint32_t index)
{
    cubby_cub cub;
    ck_assert(cubby_get_cub(level, index, &cub));
    return cub;
}

START_TEST(sides_link_by_position_even_when_mirrored_or_a_little_off)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    add_slice(plan, 8, 4.0001F);
    add_slice(plan, 20, 24);
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    const cubby_space_info3 info = cubby_get_space_info3(level);
    ck_assert_uint_eq(result->diagnostic_count, 0);
    ck_assert_uint_eq(info.link_count, 1);
    ck_assert_uint_eq(info.portal_count, 1);
    ck_assert_uint_eq(info.component_count, 2);
    ck_assert_double_eq_tol(info.volume, 192, 1e-9);
    ck_assert_float_eq_tol(info.expected_crossings, 2.0F / 16, 1e-6F);
    ck_assert_uint_eq(get_cub(level, 2).component, 1);
    assert_stops_at(shoot_along(level, 1, 30, NULL), 8);
}
END_TEST

START_TEST(sides_that_nearly_meet_stay_walls_with_a_warning)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    add_slice(plan, 4.01F, 8);
    const cubby_cook_result *result = cook_rooms(plan);
    assert_warns_of_cub(result, "sides-nearly-meet", 0);
    assert_stops_at(shoot_along(open_result(result), 1, 7, NULL), 4);
    plan->cubs[1].sides[MINUS_X].wall = true;
    ck_assert_uint_eq(cook_rooms(plan)->diagnostic_count, 0);
}
END_TEST

START_TEST(flat_cubs_are_passed_through_and_keep_their_walls)
{
    rooms *plan = new_rooms();
    add_slice(plan, 4, 4);
    add_slice(plan, 0, 4);
    add_slice(plan, 4, 4);
    add_slice(plan, 4, 8);
    add_slice(plan, 8, 8)->sides[PLUS_X].material = ROOM_GLASS;
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    assert_warns_of_cub(result, "flat-cub", 0);
    ck_assert(get_cub(level, 2).flat);
    ck_assert_uint_eq(cubby_get_space_info3(level).link_count, 4);
    const cubby_hit3 hit = shoot_along(level, 1, 30, NULL);
    assert_stops_at(hit, 8);
    ck_assert_uint_eq(hit.material, cubby_find_material(level, "glass"));
    ck_assert_uint_eq(hit.cell, 3);
    assert_stops_at(shoot_along(level, 7, -30, NULL), 0);
    ck_assert(!get_cub(level, cubby_locate_cub(level, (cubby_vec3){4, 2, 2}, 0)).flat);
}
END_TEST

START_TEST(an_inverted_cub_is_passed_through)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 5);
    add_slice(plan, 5, 4);
    add_slice(plan, 4, 9);
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    assert_warns_of_cub(result, "inverted-cub", 1);
    ck_assert_double_eq_tol(cubby_get_space_info3(level).volume, 9 * 16, 1e-9);
    assert_stops_at(shoot_along(level, 1, 30, NULL), 9);
    assert_stops_at(shoot_along(level, 8, -30, NULL), 0);
}
END_TEST

START_TEST(a_copy_of_a_cub_overlaps_it_and_is_not_inverted)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    add_slice(plan, 0, 4);
    const cubby_cook_result *result = cook_rooms(plan);
    assert_warns_of_cub(result, "overlapping-cubs", 1);
    ck_assert_ptr_null(find_diagnostic(result, "inverted-cub"));
    assert_stops_at(shoot_along(open_result(result), 1, 30, NULL), 4);
}
END_TEST

START_TEST(the_starting_cell_decides_between_cubs_that_share_space)
{
    rooms *plan = new_rooms();
    add_room(plan, (cubby_vec3){-20, 1, 1}, (cubby_vec3){20, 3, 3})->name = "bar";
    add_room(plan, (cubby_vec3){0, -8, 0}, (cubby_vec3){2, 8, 4});
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    assert_warns_of_cub(result, "overlapping-cubs", 1);
    ck_assert(get_cub(level, 0).overlaps);
    const cubby_vec3 from = {1, 2, 2};
    assert_stops_at(shoot(level, from, (cubby_vec3){99, 2, 2}, NULL), 2);
    assert_stops_at(cubby_raycast3(level, &(cubby_ray3){.from = from, .to = {99, 2, 2}}, NULL), 2);
    assert_stops_at(cubby_raycast3(level, &(cubby_ray3){from, {99, 2, 2}, cubby_locate_in_cub(level, from, 0)}, NULL),
                    20);
    ck_assert_uint_eq(cubby_locate_cub(level, from, CUBBY_NONE), 1);
    ck_assert_uint_eq(cubby_locate_named_cub(level, from), 0);
    ck_assert_uint_eq(cubby_locate_named_cub(level, (cubby_vec3){1, 7, 2}), CUBBY_NONE);
    ck_assert_uint_eq(cubby_locate_in_cub(level, (cubby_vec3){1, 7, 2}, 0), CUBBY_NONE);
}
END_TEST

START_TEST(collapsed_edges_make_a_wedge_and_a_point)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    add_slice(plan, 4, 8);
    plan->vertices[8 + 3].y = 0;
    plan->vertices[8 + 7].y = 0;
    add_room(plan, (cubby_vec3){9, 9, 9}, (cubby_vec3){9, 9, 9});
    const cubby_cook_result *result = cook_rooms(plan);
    const cubby_level *level = open_result(result);
    assert_warns_of_cub(result, "flat-cub", 2);
    ck_assert_float_eq(get_cub(level, 1).volume, 32);
    assert_stops_at(shoot_along(level, 1, 30, NULL), 6.5F);
    ck_assert(cubby_test_point3(level, (cubby_vec3){9, 9, 9}, 2, NULL).solid);
}
END_TEST

START_TEST(a_concave_cub_is_split_into_convex_cells)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4);
    plan->vertices[3] = (cubby_vec3){1, 1, 0};
    plan->vertices[7] = (cubby_vec3){1, 1, 4};
    const cubby_level *level = open_result(cook_rooms(plan));
    const cubby_cub cub = get_cub(level, 0);
    ck_assert(cub.concave && cub.cell_count > 1);
    ck_assert_float_eq_tol(cub.volume, 16, 1e-5F);
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &count);
    cubby_cell3 cell;
    for (uint32_t index = 0; cubby_get_cell3(level, index, NULL, &cell); index++) {
        cubby_side3 side;
        for (uint32_t i = 0; i < cell.side_count && cubby_get_side3(level, cell.first_side + i, NULL, &side); i++) {
            for (uint32_t corner = 0; corner < 3 * side.triangle_count; corner++) {
                const triple halfway =
                    blend(from_floats(vertices[side.triangles[corner]]), from_floats(cell.center), 0.5);
                ck_assert_uint_eq(cubby_locate3(level, to_floats(halfway), CUBBY_NONE), index);
            }
        }
    }
    assert_stops_at(shoot(level, (cubby_vec3){0.1F, 2.5F, 2}, (cubby_vec3){3, 2.5F, 2}, NULL), 0.5F);
    ck_assert(!shoot(level, (cubby_vec3){0.1F, 1.5F, 1}, (cubby_vec3){1.5F, 0.1F, 3}, NULL).hit);
}
END_TEST

// No point of a U sees all of it, and its floor is a polygon with a notch.
START_TEST(a_cub_that_cannot_be_split_still_stops_rays)
{
    const cubby_cook_result *result = keep_result(cubby_cook_file(
        write_quoted("u.cubs.json",
                     "{'format': 'cubs', 'version': 1, 'vertices': ["
                     "[0,0,0],[9,0,0],[9,6,0],[6,6,0],[6,1,0],[3,1,0],[3,6,0],[0,6,0],"
                     "[0,0,4],[9,0,4],[9,6,4],[6,6,4],[6,1,4],[3,1,4],[3,6,4],[0,6,4]],"
                     "'cubs': [{'faces': [[0,1,2,3,4,5,6,7],[15,14,13,12,11,10,9,8],[1,0,8,9],[2,1,9,10],[3,2,10,11],"
                     "[4,3,11,12],[5,4,12,13],[6,5,13,14],[7,6,14,15],[0,7,15,8]]}]}"),
        NULL));
    const cubby_level *level = open_result(result);
    assert_warns_of_cub(result, "concave-cub", 0);
    ck_assert_float_eq(get_cub(level, 0).volume, 4 * (54 - 15));
    ck_assert(!cubby_test_point3(level, get_cub(level, 0).center, CUBBY_NONE, NULL).solid);
    assert_stops_at(shoot_along(level, 1, 8, NULL), 3);
    assert_stops_at(shoot(level, (cubby_vec3){1, 0.5F, 1}, (cubby_vec3){20, 0.5F, 2}, NULL), 9);
    ck_assert(cubby_raycast3(level, &(cubby_ray3){{4, 3, 2}, {8, 3, 2}, 0}, NULL).start_solid);
}
END_TEST

// Fills a box with boxes of all sizes, and leaves some of them out.
static void divide_box(rooms *plan, cook_random *random, const float low[3], const float high[3], int depth)
{
    const uint32_t axis = cook_random_below(random, 3);
    if (depth == 0 || high[axis] - low[axis] < 4) {
        if (cook_random_below(random, 4) != 0) {
            add_room(plan, (cubby_vec3){low[0], low[1], low[2]}, (cubby_vec3){high[0], high[1], high[2]});
        }
        return;
    }
    float middle[2][3] = {{high[0], high[1], high[2]}, {low[0], low[1], low[2]}};
    middle[0][axis] = low[axis] + 1 + (float)cook_random_below(random, (uint32_t)(high[axis] - low[axis]) - 1);
    middle[1][axis] = middle[0][axis];
    divide_box(plan, random, low, middle[0], depth - 1);
    divide_box(plan, random, middle[1], high, depth - 1);
}

// How far a ray stays within the union of the boxes, each grown by a margin.
static double reach_in_boxes(const rooms *plan, triple from, triple heading, double margin)
{
    const double start[3] = {from.x, from.y, from.z};
    const double step[3] = {heading.x, heading.y, heading.z};
    double reach = 0;
    for (double before = -1; reach > before;) {
        before = reach;
        for (uint32_t room = 0; room < plan->count; room++) {
            const cubby_vec3 *box = &plan->vertices[8 * room];
            const double low[3] = {box[0].x - margin, box[0].y - margin, box[0].z - margin};
            const double high[3] = {box[7].x + margin, box[7].y + margin, box[7].z + margin};
            double enters = -1e9;
            double leaves = 1e9;
            for (int axis = 0; axis < 3; axis++) {
                const double near = ((step[axis] > 0 ? low : high)[axis] - start[axis]) / step[axis];
                const double far = ((step[axis] > 0 ? high : low)[axis] - start[axis]) / step[axis];
                enters = near > enters ? near : enters;
                leaves = far < leaves ? far : leaves;
            }
            reach = enters <= reach && leaves > reach ? leaves : reach;
        }
    }
    return reach;
}

START_TEST(small_faces_link_to_parts_of_larger_ones)
{
    const double turn = 17 * (_i % 3);
    rooms *plan = new_rooms();
    rooms *turned = new_rooms();
    cook_random random = {(uint64_t)_i};
    divide_box(plan, &random, (float[3]){0, 0, 0}, (float[3]){60, 50, 40}, 7);
    *turned = *plan;
    for (uint32_t i = 0; i < 8 * plan->count; i++) {
        // The later cases are as rough as a modelling tool's five decimals.
        const triple noise = triple_scale(random_heading(&random), _i < 3 ? 0 : 2e-5);
        turned->vertices[i] = to_floats(triple_add(mine_turn(from_floats(plan->vertices[i]), turn), noise));
    }
    const cubby_cook_result *result = cook_rooms(turned);
    const cubby_level *level = open_result(result);
    ck_assert_msg(result->diagnostic_count == 0, "%s",
                  result->diagnostic_count == 0 ? "" : result->diagnostics[0].message);
    cubby_ray3 rays[4000];
    for (size_t i = 0; i < COOK_LENGTH(rays); i++) {
        const cubby_vec3 *box = &plan->vertices[8 * (i % plan->count)];
        const triple from = triple_add(blend(from_floats(box[0]), from_floats(box[7]), 0.5),
                                       triple_scale(random_heading(&random), 0.45));
        const triple heading = random_heading(&random);
        rays[i] = (cubby_ray3){to_floats(mine_turn(from, turn)),
                               to_floats(mine_turn(triple_add(from, triple_scale(heading, 100)), turn)),
                               (uint32_t)(i % plan->count)};
        const cubby_hit3 hit = cubby_raycast3(level, &rays[i], NULL);
        if (100 * hit.fraction < reach_in_boxes(plan, from, heading, 0) - 0.05 ||
            100 * hit.fraction > reach_in_boxes(plan, from, heading, 0.001) + 0.001 ||
            cubby_locate3(level, hit.point, hit.cell) != hit.cell) {
            ck_abort_msg("ray %zu stops at %g, not %g", i, 100 * hit.fraction, reach_in_boxes(plan, from, heading, 0));
        }
    }
    check_kernels_agree(result, rays, COOK_LENGTH(rays), NULL);
}
END_TEST

static const cubby_level *open_furnished_level(void)
{
    rooms *plan = new_rooms();
    add_slice(plan, 0, 4)->name = "hall";
    plan->cubs[0].sides[MINUS_Y].material = ROOM_GLASS;
    plan->cubs[0].sides[PLUS_Y].sky = true;
    add_room(plan, (cubby_vec3){4, 1, 1}, (cubby_vec3){8, 3, 3})->name = "duct";
    plan->cubs[1].sides[MINUS_X].gate.name = "hatch";
    plan->cubs[1].fill = ROOM_WATER + 1;
    return open_result(cook_rooms(plan));
}

static double area_of_mesh(const cubby_level *level, cubby_mask materials)
{
    uint32_t indices[256];
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &count);
    count = cubby_get_wall_mesh(level, materials, indices, COOK_LENGTH(indices));
    double area = 0;
    for (size_t i = 0; i < count; i += 3) {
        const triple a = from_floats(vertices[indices[i]]);
        area += triple_length(triple_cross(triple_subtract(from_floats(vertices[indices[i + 1]]), a),
                                           triple_subtract(from_floats(vertices[indices[i + 2]]), a))) /
                2;
    }
    return area;
}

START_TEST(cubs_are_found_by_name)
{
    const cubby_level *level = open_furnished_level();
    ck_assert_uint_eq(cubby_find_cub(level, "hall"), 0);
    ck_assert_uint_eq(cubby_find_cub(level, "duct"), 1);
    ck_assert_uint_eq(cubby_find_cub(level, "garden"), CUBBY_NONE);
    ck_assert_uint_eq(cubby_find_cub(level, NULL), CUBBY_NONE);
    ck_assert_str_eq(get_cub(level, 1).name, "duct");
    ck_assert_uint_eq(get_cub(level, 1).material, cubby_find_material(level, "water"));
    ck_assert_float_eq(get_cub(level, 1).center.x, 6);
    ck_assert(!cubby_get_cub(level, 2, &(cubby_cub){0}));
}
END_TEST

START_TEST(the_wall_mesh_leaves_out_openings_and_the_sky)
{
    const cubby_level *level = open_furnished_level();
    ck_assert_double_eq(area_of_mesh(level, cubby_material_mask(level, "glass")), 16);
    ck_assert_double_eq(area_of_mesh(level, cubby_material_mask(level, "wall")), 3 * 16 + 12 + 4 * 8 + 4);
    uint32_t indices[3] = {0, 0, 77};
    ck_assert_uint_eq(cubby_get_wall_mesh(level, cubby_material_mask(level, "glass"), indices, 2), 6);
    ck_assert_uint_eq(indices[2], 77);
}
END_TEST

START_TEST(wall_sides_face_their_cubs)
{
    const cubby_level *level = open_furnished_level();
    uint32_t around_hatch = 0;
    uint32_t gates = 0;
    cubby_wall_side side;
    for (uint32_t i = 0; cubby_get_wall_side(level, i, &side); i++) {
        const triple inside = triple_add(from_floats(side.center), triple_scale(from_floats(side.normal), 0.1));
        ck_assert_uint_eq(cubby_locate_cub(level, to_floats(inside), CUBBY_NONE), side.cub);
        ck_assert_uint_eq(side.corner_count, 4);
        ck_assert(side.cub != 0 || side.face != PLUS_Y);
        around_hatch += side.cub == 0 && side.face == PLUS_X && side.gate == CUBBY_NONE;
        gates += side.gate == cubby_find_gate(level, "hatch") && side.neighbour == 1 - side.cub;
    }
    ck_assert_uint_eq(around_hatch, 4);
    ck_assert_uint_eq(gates, 2);
}
END_TEST

START_TEST(hulls_are_closed_and_hold_their_corners)
{
    mine dug = dig_mine((mine_plan){.seed = 1, .cub_count = 100, .moved = 0.3, .reach = 9, .turn = 10 * _i});
    const cubby_level *level = open_result(keep_result(cubby_cook_geometry3(&dug.geometry, NULL)));
    size_t count = 0;
    const cubby_vec3 *vertices = cubby_get_vertices3(level, &count);
    for (uint32_t cub = 0; cub < 100; cub++) {
        cubby_cub_hull hull;
        ck_assert(cubby_get_cub_hull(level, cub, &hull) && hull.triangle_count >= 4);
        triple sum = {0, 0, 0};
        double worst = 0;
        for (uint32_t i = 0; i < 3 * hull.triangle_count; i += 3) {
            const triple a = from_floats(vertices[hull.triangles[i]]);
            const triple cross = triple_cross(triple_subtract(from_floats(vertices[hull.triangles[i + 1]]), a),
                                              triple_subtract(from_floats(vertices[hull.triangles[i + 2]]), a));
            sum = triple_add(sum, cross);
            for (int corner = 0; corner < 8; corner++) {
                const double height =
                    triple_dot(cross, triple_subtract(from_floats(dug.vertices[dug.cubs[cub].corners[corner]]), a));
                worst = height > worst ? height : worst;
            }
        }
        ck_assert(triple_length(sum) < 1e-6 && worst < 1e-4);
    }
    free_mine(&dug);
}
END_TEST

START_TEST(the_mesh_is_exported_with_an_object_for_each_material)
{
    write_quoted("box.cubs.json",
                 "{'format': 'cubs', 'version': 1,"
                 "'vertices': [[0,0,0],[4,0,0],[0,3,0],[4,3,0],[0,0,4],[4,0,4],[0,3,4],[4,3,4]],"
                 "'cubs': [{'corners': [0,1,2,3,4,5,6,7], 'sides': {'+x': {'material': 'cast iron'}}}]}");
    const command_result run = run_cubby(NULL, "export box.cubs.json --format obj");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.output, "\nv 4 3 4\n");
    assert_contains(run.output, "\no cast_iron\nusemtl cast_iron\nf ");
    size_t faces = 0;
    for (const char *line = strstr(run.output, "\nf "); line != NULL; line = strstr(line + 1, "\nf ")) {
        faces++;
    }
    ck_assert_uint_eq(faces, 12);
}
END_TEST

START_TEST(a_level_must_have_cubs_within_reach)
{
    rooms *plan = new_rooms();
    ck_assert_int_eq(cook_rooms(plan)->status, CUBBY_COOK_BAD_CONTENT);
    add_slice(plan, 0, 3e6F);
    ck_assert_int_eq(cook_rooms(plan)->status, CUBBY_COOK_BAD_CONTENT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sides_link_by_position_even_when_mirrored_or_a_little_off);
    tcase_add_test(tests, sides_that_nearly_meet_stay_walls_with_a_warning);
    tcase_add_test(tests, flat_cubs_are_passed_through_and_keep_their_walls);
    tcase_add_test(tests, an_inverted_cub_is_passed_through);
    tcase_add_test(tests, a_copy_of_a_cub_overlaps_it_and_is_not_inverted);
    tcase_add_test(tests, the_starting_cell_decides_between_cubs_that_share_space);
    tcase_add_test(tests, collapsed_edges_make_a_wedge_and_a_point);
    tcase_add_test(tests, a_concave_cub_is_split_into_convex_cells);
    tcase_add_test(tests, a_cub_that_cannot_be_split_still_stops_rays);
    tcase_add_loop_test(tests, small_faces_link_to_parts_of_larger_ones, 0, 6);
    tcase_add_test(tests, cubs_are_found_by_name);
    tcase_add_test(tests, the_wall_mesh_leaves_out_openings_and_the_sky);
    tcase_add_test(tests, wall_sides_face_their_cubs);
    tcase_add_loop_test(tests, hulls_are_closed_and_hold_their_corners, 0, 2);
    tcase_add_test(tests, the_mesh_is_exported_with_an_object_for_each_material);
    tcase_add_test(tests, a_level_must_have_cubs_within_reach);
}
