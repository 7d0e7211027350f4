#include "tests/space2d/scene.h"

#include "cooker/space2d/exact.h"
#include "runtime/space2d/cell2.h"

static cook_vec2 vertex_of(const cubby_level *level, uint32_t cell, uint32_t vertex)
{
    const cubby_vec2 point = cell2_vertex(&level_cells2(level)[cell], vertex % cell2_style(level, cell)->vertex_count);
    return (cook_vec2){point.x, point.y};
}

static bool cell_holds(const cubby_level *level, uint32_t cell, cook_vec2 point)
{
    for (uint32_t edge = 0; edge < cell2_style(level, cell)->vertex_count; edge++) {
        if (side_of(vertex_of(level, cell, edge), vertex_of(level, cell, edge + 1), point) < 0) {
            return false;
        }
    }
    return true;
}

static const blob_contents *contents_at(const cubby_level *level, cook_vec2 point)
{
    uint32_t cell = 0;
    while (!cell_holds(level, cell, point)) {
        REQUIRE(++cell < level_cells2_count(level));
    }
    return cell2_contents(level, cell);
}

static uint32_t member_bits(const cubby_level *level, uint32_t first, uint32_t count)
{
    uint32_t bits = 0;
    for (uint32_t index = first; index < first + count; index++) {
        REQUIRE(1U << level_contents_members(level)[index] > bits);
        bits |= 1U << level_contents_members(level)[index];
    }
    return bits;
}

static uint32_t gates_of(const cubby_level *level, const blob_contents *contents)
{
    return member_bits(level, contents->first_member, contents->gate_count);
}

static uint32_t expected_crossing(const cubby_level *level, uint32_t cell, uint32_t edge, uint32_t next_cell)
{
    const blob_contents *here = cell2_contents(level, cell);
    const blob_contents *beyond = cell2_contents(level, next_cell);
    if (cell2_style(level, cell)->walls[edge] != 0 || here->flags != 0) {
        return BLOB_CROSSING_LOOK_UP;
    }
    if (beyond->flags != 0) {
        return beyond->materials == 0 ? BLOB_CROSSING_OUT : BLOB_CROSSING_LOOK_UP;
    }
    if ((beyond->materials & ~here->materials) == 0 && (gates_of(level, beyond) & ~gates_of(level, here)) == 0) {
        return BLOB_CROSSING_FREE;
    }
    for (uint32_t material = 0; material < MATERIAL_COUNT; material++) {
        if (beyond->materials == 1U << material && beyond->gate_count == 0) {
            return BLOB_CROSSING_MATERIAL + material;
        }
    }
    return BLOB_CROSSING_LOOK_UP;
}

// Returns twice the cell's area, in steps.
static int64_t check_cell(const cubby_level *level, uint32_t cell)
{
    const uint32_t count = cell2_style(level, cell)->vertex_count;
    int64_t area = 0;
    for (uint32_t edge = 0; edge < count; edge++) {
        const plane_point from = plane_snap(vertex_of(level, cell, edge));
        const plane_point to = plane_snap(vertex_of(level, cell, edge + 1));
        REQUIRE(!plane_equal(from, to));
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            REQUIRE(plane_orient(from, to, plane_snap(vertex_of(level, cell, vertex))) >= 0);
        }
        area += plane_orient(plane_snap(vertex_of(level, cell, 0)), from, to);
        const uint32_t exit = level_cells2(level)[cell].exits[edge];
        if (exit != BLOB_NONE) {
            const uint32_t twin = cell2_twin_edge(level, cell, edge);
            REQUIRE(plane_equal(plane_snap(vertex_of(level, blob_exit2_cell(exit), twin + 1)), from));
            REQUIRE(blob_exit2_crossing(exit) == expected_crossing(level, cell, edge, blob_exit2_cell(exit)));
        }
    }
    REQUIRE(area > 0);
    return area;
}

// Each square names a cell of the extent whose box meets it.
static void check_locator(const cubby_level *level)
{
    const blob_locator2 *locator = level_locator2(level);
    const double side = 1.0 / locator->squares_per_pixel;
    for (uint32_t square = 0; square < locator->rows * locator->columns; square++) {
        const uint32_t row = square / locator->columns;
        const cook_vec2 low = {locator->origin[0] + side * (square % locator->columns),
                               locator->origin[1] + side * row};
        const uint32_t cell = level_locator2_short_cells(level)[square];
        uint32_t sides_reached = 0;
        for (uint32_t vertex = 0; vertex < BLOB_CELL2_EDGES; vertex++) {
            const cook_vec2 point = vertex_of(level, cell, vertex);
            sides_reached |= (point.x >= low.x - side / 64 ? 1U : 0) | (point.x <= low.x + side ? 2U : 0) |
                             (point.y >= low.y - side / 64 ? 4U : 0) | (point.y <= low.y + side ? 8U : 0);
        }
        REQUIRE(sides_reached == 15 && !cell2_is_outside(level, cell));
    }
}

static void check_subdivision(const cubby_level *level)
{
    int64_t areas[3] = {0}; // free, solid and outside
    for (uint32_t cell = 0; cell < level_cells2_count(level); cell++) {
        const bool is_solid = (cell2_contents(level, cell)->materials & SOLIDS) != 0;
        areas[cell2_is_outside(level, cell) ? 2 : is_solid] += check_cell(level, cell);
    }
    const cubby_level_info info = cubby_get_level_info(level);
    const plane_point size = plane_subtract(plane_snap((cook_vec2){info.maximum.x, info.maximum.y}),
                                            plane_snap((cook_vec2){info.minimum.x, info.minimum.y}));
    REQUIRE(areas[0] + areas[1] == 2 * (int64_t)size.x * size.y);
    REQUIRE(areas[0] + areas[1] + areas[2] == 1LL << 55);
    REQUIRE(level_summary2(level)->solid_area == (double)areas[1] / 512);
    check_locator(level);
}

START_TEST(random_cells_tile_the_frame_and_hold_what_the_source_does)
{
    for (uint32_t seed = _i; seed < 240; seed += SCENE_KINDS) {
        scene *world = random_scene(seed);
        const cubby_level *level = cook_scene(world);
        check_subdivision(level);
        cook_random random = {seed};
        for (int attempt = 0; attempt < 100; attempt++) {
            const cook_vec2 point = random_point(level, &random);
            const scene_sample expected = sample_scene(world, point);
            if (expected.is_doubtful) {
                continue;
            }
            const blob_contents *found = contents_at(level, point);
            REQUIRE(found->materials == (expected.materials | (expected.sensors & 1) << WATER));
            REQUIRE(gates_of(level, found) == expected.gates);
            REQUIRE(member_bits(level, found->first_member + found->gate_count, found->sensor_count) ==
                    expected.sensors);
        }
    }
}
END_TEST

// The walls met on the way from one point to another, by trying every edge of every cell.
static blob_contents walls_between(const cubby_level *level, cook_vec2 start, cook_vec2 end)
{
    blob_contents met = {0};
    for (uint32_t cell = 0; cell < level_cells2_count(level); cell++) {
        for (uint32_t edge = 0; edge < cell2_style(level, cell)->vertex_count; edge++) {
            const cook_vec2 from = vertex_of(level, cell, edge);
            const cook_vec2 to = vertex_of(level, cell, edge + 1);
            if (side_of(from, to, start) > 0 && side_of(from, to, end) < 0 &&
                (side_of(start, end, from) > 0) != (side_of(start, end, to) > 0)) {
                const blob_contents *wall = &level_contents(level)[cell2_style(level, cell)->walls[edge]];
                met.materials |= wall->materials | cell2_contents(level, cell)->materials;
                met.one_way_materials |= wall->one_way_materials;
                met.gate_count += wall->gate_count;
            }
        }
    }
    return met;
}

START_TEST(random_lines_are_walls_along_their_whole_length)
{
    for (uint32_t seed = 3; seed < 600; seed += SCENE_KINDS) {
        scene *world = random_scene(seed);
        const cubby_level *level = cook_scene(world);
        cook_random random = {seed};
        for (const source_shape *shape = world->shapes; shape < world->shapes + world->shape_count; shape++) {
            const cook_vec2 from = world->points[shape->first_point];
            const cook_vec2 to = world->points[shape->first_point + 1];
            if (!shape->is_line || shape->role == SOURCE_SHAPE_SENSOR || from.x == to.x) {
                continue;
            }
            const double along = cook_random_between(&random, 0.1, 0.9);
            const cook_vec2 middle = {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along};
            const cook_vec2 below = {middle.x, middle.y + 0.6};
            const blob_contents met = walls_between(level, (cook_vec2){middle.x, middle.y - 0.6}, below);
            const uint64_t stops = met.materials | contents_at(level, below)->materials |
                                   (shape->role == SOURCE_SHAPE_ONE_WAY ? met.one_way_materials : 0);
            REQUIRE(shape->role == SOURCE_SHAPE_GATE ? met.gate_count > 0 : (stops >> shape->material & 1) != 0);
        }
    }
}
END_TEST

static uint32_t count_inside_cells(const cubby_level *level)
{
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < level_cells2_count(level); cell++) {
        count += !cell2_is_outside(level, cell);
    }
    return count;
}

START_TEST(each_tile_of_a_one_way_stack_has_its_own_top)
{
    scene *world = new_scene(64, 64);
    add_box(world, ICE, 16, 16, 16, 16)->role = SOURCE_SHAPE_ONE_WAY;
    ADD_POLYGON(world, ICE, {16, 32}, {16, 48}, {32, 48}, {32, 32})->role = SOURCE_SHAPE_ONE_WAY;
    const cubby_level *level = cook_scene(world);
    ck_assert(level_summary2(level)->solid_area == 0);
    ck_assert_uint_eq(walls_between(level, (cook_vec2){20, 8}, (cook_vec2){20, 24}).one_way_materials, 1 << ICE);
    ck_assert_uint_eq(walls_between(level, (cook_vec2){20, 24}, (cook_vec2){20, 40}).one_way_materials, 1 << ICE);
    ck_assert_uint_eq(walls_between(level, (cook_vec2){20, 40}, (cook_vec2){20, 60}).one_way_materials, 0);
    ck_assert_uint_eq(walls_between(level, (cook_vec2){20, 60}, (cook_vec2){20, 8}).one_way_materials, 0);
    ck_assert_uint_eq(walls_between(level, (cook_vec2){8, 20}, (cook_vec2){40, 22}).one_way_materials, 0);
}
END_TEST

START_TEST(seams_inside_a_union_leave_no_trace)
{
    scene *world = new_scene(48, 32);
    add_tiles(world, 3, "#..#..");
    add_box(world, WALL, 16, 0, 20, 32);
    ADD_POLYGON(world, WALL, {30, 0}, {48, 0}, {48, 32});
    ADD_POLYGON(world, WALL, {20, 0}, {48, 32}, {20, 32});
    add_box(world, WALL, 34, 2, 14, 30);
    ADD_POLYGON(world, WALL, {5, 5}, {40, 20})->is_line = true;
    const cubby_level *level = cook_scene(world);
    ck_assert_uint_eq(count_inside_cells(level), 1);
    ck_assert_uint_eq(cell2_style(level, 0)->vertex_count, 4);
}
END_TEST

// Triangles between the walls' own vertices would give these pillars 18 crossings, and the sky over these crates 3.2.
START_TEST(added_vertices_box_in_round_obstacles_and_fold_fans)
{
    scene *pillars = new_scene(800, 800);
    for (int pillar = 0; pillar < 25; pillar++) {
        const int row = pillar / 5;
        cook_vec2 points[32];
        for (int index = 0; index < 32; index++) {
            const cook_vec2 way = cook_direction(index * 11.25);
            points[index] = (cook_vec2){80 + pillar % 5 * 160 + 20 * way.x, 80 + row * 160 + 20 * way.y};
        }
        add_points(pillars, WALL, points, 32);
    }
    const cubby_level *level = cook_scene(pillars);
    check_subdivision(level);
    ck_assert_float_lt(level_summary2(level)->expected_crossings, 7);
    scene *sky = new_scene(2000, 200);
    for (int crate = 0; crate < 40; crate++) {
        add_box(sky, WALL, 20 + 48 * crate, 184, 16, 16);
    }
    level = cook_scene(sky);
    check_subdivision(level);
    ck_assert_float_lt(level_summary2(level)->expected_crossings, 2);
}
END_TEST

START_TEST(further_rings_cut_holes)
{
    scene *world = new_scene(64, 64);
    add_box(world, WALL, 0, 0, 30, 30);
    add_box(world, WALL, 10, 10, 10, 10)->continues = true;
    ck_assert(level_summary2(cook_scene(world))->solid_area == 800);
}
END_TEST

START_TEST(solids_widen_the_extent_and_sensors_do_not)
{
    scene *world = new_scene(64, 64);
    world->closed_border = true;
    add_box(world, WALL, 60, -8, 10, 10);
    add_box(world, WALL, -100, 20, 110, 200)->role = SOURCE_SHAPE_SENSOR;
    const cubby_level *level = cook_scene(world);
    check_subdivision(level);
    const cubby_level_info info = cubby_get_level_info(level);
    ck_assert(info.minimum.x == 0 && info.minimum.y == -8 && info.maximum.x == 70 && info.maximum.y == 64);
    ck_assert(level_summary2(level)->solid_area == 100);
    ck_assert_uint_eq(contents_at(level, (cook_vec2){5, 30})->sensor_count, 1);
    ck_assert_uint_eq(contents_at(level, (cook_vec2){-5, 30})->sensor_count, 0);
    ck_assert_uint_eq(contents_at(level, (cook_vec2){-5, 30})->materials, 1 << WALL);
}
END_TEST

START_TEST(a_level_with_no_area_still_has_cells)
{
    scene *world = new_scene(0, 0);
    check_subdivision(cook_scene(world));
    ADD_POLYGON(world, WALL, {0, 1048576}, {9, 1048576})->is_line = true;
    check_subdivision(cook_scene(world));
}
END_TEST

START_TEST(a_point_out_of_range_is_an_error)
{
    const double coordinates[] = {1048577, -1e300, INFINITY, NAN};
    scene *world = new_scene(64, 64);
    ADD_POLYGON(world, WALL, {3, 4}, {9, 0}, {0, coordinates[_i]});
    const cubby_cook_result *result = try_scene(world);
    ck_assert_int_eq(result->status, CUBBY_COOK_BAD_CONTENT);
    ck_assert(expect_diagnostic(result, "limit-exceeded")->place.position[1] == 4);
}
END_TEST

START_TEST(a_polygon_that_crosses_itself_warns)
{
    scene *world = new_scene(64, 64);
    add_box(world, WALL, 0, 0, 30, 30);
    add_box(world, WALL, 10, 10, 30, 30);
    ck_assert_ptr_null(find_diagnostic(try_scene(world), "self-crossing-polygon"));
    source_shape *bow = ADD_POLYGON(world, WALL, {40, 40}, {60, 50}, {60, 40}, {40, 50});
    const cubby_diagnostic *warning = expect_diagnostic(try_scene(world), "self-crossing-polygon");
    ck_assert(warning->place.position[0] == 50 && warning->place.position[1] == 45);
    bow->is_line = true;
    ck_assert_ptr_null(find_diagnostic(try_scene(world), "self-crossing-polygon"));
}
END_TEST

START_TEST(the_circle_test_is_exact_across_the_whole_frame)
{
    // 5^2 = 3^2 + 4^2, so these four are on one circle.
    const int32_t unit = 13000001;
    const plane_point a = {5 * unit, 0};
    const plane_point b = {3 * unit, 4 * unit};
    const plane_point c = {-4 * unit, 3 * unit};
    ck_assert(!cook_in_circle(a, b, c, (plane_point){0, -5 * unit}));
    ck_assert(!cook_in_circle(a, b, c, (plane_point){1, -5 * unit}));
    ck_assert(cook_in_circle(a, b, c, (plane_point){1, 1 - 5 * unit}));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_cells_tile_the_frame_and_hold_what_the_source_does, 0, SCENE_KINDS);
    tcase_add_test(tests, random_lines_are_walls_along_their_whole_length);
    tcase_add_test(tests, each_tile_of_a_one_way_stack_has_its_own_top);
    tcase_add_test(tests, seams_inside_a_union_leave_no_trace);
    tcase_add_test(tests, added_vertices_box_in_round_obstacles_and_fold_fans);
    tcase_add_test(tests, further_rings_cut_holes);
    tcase_add_test(tests, solids_widen_the_extent_and_sensors_do_not);
    tcase_add_test(tests, a_level_with_no_area_still_has_cells);
    tcase_add_loop_test(tests, a_point_out_of_range_is_an_error, 0, 4);
    tcase_add_test(tests, a_polygon_that_crosses_itself_warns);
    tcase_add_test(tests, the_circle_test_is_exact_across_the_whole_frame);
}
