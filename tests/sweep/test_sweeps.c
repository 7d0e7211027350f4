#include "tests/sweep/reference.h"

#include <float.h>

// Far below the spacing of floats: a shape shrunk by this touches only what it truly overlaps.
static const double hair = 1e-7;

static bool cell_holds(const world *w, uint32_t cell, cubby_vec3 point)
{
    return (w->info.dimensions == 2 ? cubby_locate2(w->level, flat(point), cell)
                                    : cubby_locate3(w->level, point, cell)) == cell;
}

static void check_hit(const world *w, obstacle_list walls, cubby_ray3 path, solid_shape shape, cubby_hit3 hit)
{
    const double tolerance = world_tolerance(w);
    const triple motion = triple_subtract(widened(path.to), widened(path.from));
    const cubby_vec3 on_path = narrowed(triple_add(widened(path.from), triple_scale(motion, hit.fraction)));
    require(distance_between(on_path, hit.point) <= tolerance, "the point is off the path");
    require(touches_any(walls, hit.point, grown_shape(shape, tolerance)), "it stopped short of any wall");
    require(touches_any_by(walls, path.from, path.to, grown_shape(shape, -hair / 4), 1), "it only touched");
    require(fabs(triple_length(widened(hit.normal)) - 1) < 1e-6, "the normal is not of unit length");
    require(triple_dot(widened(hit.normal), motion) < 0, "the normal faces away");
    const cubby_vec3 pressed =
        narrowed(triple_add(widened(hit.point), triple_scale(widened(hit.normal), -3 * tolerance)));
    require(touches_any(walls, pressed, shape), "there is no wall behind the normal");
    const cubby_mask mask = w->filter.mask != 0 ? w->filter.mask : w->info.solid_materials;
    require(w->info.dimensions == 3 || ((mask >> hit.material) & 1) != 0, "the material does not block");
    require(hit.gate == CUBBY_NONE || !cubby_gates_is_open(w->level, w->filter.gates, hit.gate), "the gate is open");
}

START_TEST(sweeps_agree_with_brute_force)
{
    world w = numbered_world(_i);
    const obstacle_list walls = list_walls(&w);
    int outcomes[3] = {0};
    for (int i = 0; i < 2500; i++) {
        const bool is_round = i % 3 == 0;
        const solid_shape shape = random_shape(&w, is_round, true);
        cubby_ray3 path = {.from = random_point(&w, is_round), .cell = i % 2 == 0 ? CUBBY_NONE : (uint32_t)i % 50};
        path.to = random_offset(&w, path.from, w.tile * (i % 5 == 0 ? 8 : 1), is_round);
        const cubby_hit3 hit = world_sweep(&w, path, shape);
        const bool is_solid =
            world_point(&w, path.from, CUBBY_NONE).solid || touches_any(walls, path.from, grown_shape(shape, -hair));
        require(hit.status == CUBBY_OK && hit.start_solid == is_solid, "sweep %d: start_solid is wrong", i);
        outcomes[hit.hit + hit.start_solid]++;
        if (is_solid) {
            require(hit.hit && hit.fraction == 0 && distance_between(hit.point, path.from) == 0, "sweep %d moved", i);
            continue;
        }
        require(!touches_any_by(walls, path.from, path.to, grown_shape(shape, -hair), hit.fraction * (1 - 1e-6)),
                "sweep %d went through a wall", i);
        require(!touches_any(walls, hit.point, grown_shape(shape, -hair)), "sweep %d ended in a wall", i);
        require(cell_holds(&w, hit.cell, hit.point), "sweep %d ended in another cell", i);
        require(!world_sweep(&w, (cubby_ray3){hit.point, hit.point, hit.cell}, shape).hit, "sweep %d cannot go on", i);
        if (hit.hit) {
            check_hit(&w, walls, path, shape, hit);
        } else {
            require(hit.fraction == 1 && distance_between(hit.point, path.to) == 0, "sweep %d missed short", i);
        }
    }
    ck_assert_int_gt(outcomes[0], 30);
    ck_assert_int_gt(outcomes[1], 30);
    ck_assert_int_gt(outcomes[2], 30);
}
END_TEST

static cubby_nearest3 find_nearest(const world *w, cubby_vec3 point, float reach)
{
    if (w->info.dimensions == 3) {
        return cubby_find_nearest_wall3(w->level, point, CUBBY_NONE, reach, &w->filter, w->scratch);
    }
    const cubby_nearest2 wall =
        cubby_find_nearest_wall2(w->level, flat(point), CUBBY_NONE, reach, &w->filter, w->scratch);
    return (cubby_nearest3){lifted(wall.point), lifted(wall.normal), wall.distance,    wall.cell,  wall.gate,
                            wall.material,      wall.found,          wall.start_solid, wall.status};
}

START_TEST(the_nearest_wall_agrees_with_brute_force)
{
    world w = numbered_world(_i);
    const obstacle_list walls = list_walls(&w);
    for (int i = 0; i < 300; i++) {
        const cubby_vec3 point = random_point(&w, i % 3 == 0);
        const float reach = i % 2 == 0 ? INFINITY : random_length(&w, 0, w.tile, false);
        const cubby_nearest3 wall = find_nearest(&w, point, reach);
        double least = INFINITY;
        for (size_t j = 0; j < walls.count; j++) {
            least = fmin(least, point_to_triangle(widened(point), walls.items[j].corners));
        }
        const bool is_solid = world_point(&w, point, CUBBY_NONE).solid;
        require(wall.start_solid == is_solid && wall.found == (is_solid || least <= reach), "point %d", i);
        require(fabs(wall.distance - (is_solid ? 0 : fmin(least, reach))) < 1e-5, "point %d: %g, not %g", i,
                wall.distance, least);
        if (wall.found && !is_solid) {
            const triple back = triple_add(widened(wall.point), triple_scale(widened(wall.normal), wall.distance));
            require(distance_between(narrowed(back), point) < world_tolerance(&w), "point %d: wrong normal", i);
            require(touches_any(walls, wall.point, (solid_shape){.radius = world_tolerance(&w)}), "point %d: no wall",
                    i);
        }
    }
}
END_TEST

// The length of the row at height y that lies in both a cell and a shape.
static double shared_row(const cubby_cell2 *cell, cubby_vec3 center, solid_shape shape, double y)
{
    const double past = fmax(fabs(y - center.y) - shape.half.y, 0);
    const double half_width = shape.half.x + sqrt(fmax(shape.radius * shape.radius - past * past, 0));
    double left = INFINITY;
    double right = -INFINITY;
    for (uint32_t i = 0; i < cell->vertex_count; i++) {
        const cubby_vec2 a = cell->vertices[i];
        const cubby_vec2 b = cell->vertices[(i + 1) % cell->vertex_count];
        if ((a.y <= y) != (b.y <= y)) {
            const double x = a.x + (y - a.y) * ((double)b.x - a.x) / ((double)b.y - a.y);
            left = fmin(left, x);
            right = fmax(right, x);
        }
    }
    return fmax(fmin(right, center.x + half_width) - fmax(left, center.x - half_width), 0);
}

static double shared_area(const cubby_cell2 *cell, cubby_vec3 center, solid_shape shape)
{
    double top = INFINITY;
    double bottom = -INFINITY;
    for (uint32_t i = 0; i < cell->vertex_count; i++) {
        top = fmin(top, cell->vertices[i].y);
        bottom = fmax(bottom, cell->vertices[i].y);
    }
    top = fmax(top, center.y - shape.half.y - shape.radius);
    bottom = fmin(bottom, center.y + shape.half.y + shape.radius);
    double area = 0;
    for (int row = 0; row < 200 && top < bottom; row++) {
        area += shared_row(cell, center, shape, top + (bottom - top) * (row + 0.5) / 200) * (bottom - top) / 200;
    }
    return area;
}

START_TEST(areas_agree_with_summed_rows)
{
    world w = random_world2(_i + 11, 0);
    const obstacle_list walls = list_walls(&w);
    cubby_cell2 *cells = test_allocate(w.info.cell_count, sizeof(*cells));
    for (uint32_t i = 0; i < w.info.cell_count; i++) {
        cubby_get_cell2(w.level, i, &w.filter, &cells[i]);
        triple middle = {0, 0, 0};
        for (uint32_t j = 0; j < cells[i].vertex_count; j++) {
            middle =
                triple_add(middle, triple_scale(widened(lifted(cells[i].vertices[j])), 1.0 / cells[i].vertex_count));
        }
        cells[i].materials = world_point(&w, narrowed(middle), i).materials;
    }
    for (int i = 0; i < 100; i++) {
        const cubby_vec3 center = random_point(&w, i % 3 == 0);
        const solid_shape shape = random_shape(&w, i % 3 == 0, true);
        float areas[64];
        cubby_overlap_details details = {.areas = areas};
        const cubby_overlap overlap =
            cubby_overlap2(w.level, flat(center), CUBBY_NONE, flat_shape(shape), &w.filter, w.scratch, &details);
        const bool is_solid =
            world_point(&w, center, CUBBY_NONE).solid || touches_any(walls, center, grown_shape(shape, -hair));
        require(overlap.solid == is_solid, "shape %d: solid is wrong", i);
        for (uint32_t material = 0; material < 3; material++) {
            double expected = 0;
            for (uint32_t j = 0; j < w.info.cell_count; j++) {
                expected += ((cells[j].materials >> material) & 1) != 0 ? shared_area(&cells[j], center, shape) : 0;
            }
            require(fabs(areas[material] - expected) < 0.02 + expected * 2e-3, "shape %d: %g, not %g", i,
                    areas[material], expected);
            require(expected < 1e-3 || ((overlap.materials >> material) & 1) != 0, "shape %d lacks a material", i);
        }
    }
}
END_TEST

START_TEST(a_shape_lists_the_cubs_that_it_overlaps)
{
    world w = lattice_world3(3, 4, 0, 0);
    for (int i = 0; i < 400; i++) {
        const cubby_vec3 center = random_point(&w, i % 2 == 0);
        const solid_shape shape = random_shape(&w, i % 2 == 0, true);
        uint32_t cubs[64];
        cubby_overlap_details details = {.cubs = {cubs, 64}};
        const cubby_overlap overlap =
            cubby_overlap_shape3(w.level, center, CUBBY_NONE, deep_shape(shape), NULL, w.scratch, &details);
        uint32_t count = 0;
        cubby_cub cub;
        for (uint32_t j = 0; cubby_get_cub(w.level, j, &cub); j++) {
            const triple middle = triple_add(widened(cub.minimum), (triple){2, 2, 2});
            const solid_shape sum =
                grown_shape((solid_shape){triple_add(shape.half, (triple){2, 2, 2}), shape.radius}, -1e-8);
            if (point_to_box(widened(center), middle, sum.half) <= sum.radius) {
                require(count < details.cubs.count && cubs[count] == j, "shape %d lacks cub %u", i, j);
                count++;
            }
        }
        require(count == details.cubs.count, "shape %d has too many cubs", i);
        const double farthest = fmax(fabs(center.x - 8.0) + shape.half.x,
                                     fmax(fabs(center.y - 8.0) + shape.half.y, fabs(center.z - 8.0) + shape.half.z));
        require(overlap.solid == (farthest + shape.radius > 8), "shape %d: solid is wrong", i);
    }
}
END_TEST

START_TEST(an_overlap_lists_sensors_and_gates)
{
    cubby_cook_shape shapes[] = {box_shape(0, 0, 10, 10, 2), box_shape(10, 0, 20, 10, 2), box_shape(20, 0, 30, 10, 1),
                                 box_shape(0, 10, 30, 20, 0)};
    shapes[0].sensor = "first";
    shapes[1].sensor = "second";
    shapes[2].gate.name = "door";
    const world w = world_of_shapes(shapes, 4);
    uint32_t sensors[2];
    uint32_t gates[1];
    float areas[64];
    cubby_overlap_details details = {.sensors = {sensors, 2}, .gates = {gates, 1}, .areas = areas};
    cubby_overlap overlap =
        cubby_overlap2(w.level, (cubby_vec2){15, 5}, 0, (cubby_shape2){5}, NULL, w.scratch, &details);
    ck_assert(!overlap.solid && overlap.materials == 4 && details.sensors.count == 1 && details.gates.count == 0);
    ck_assert_float_eq_tol(areas[2], 78.539816F, 1e-4F);
    overlap =
        cubby_overlap2(w.level, (cubby_vec2){15, 5}, 0, (cubby_shape2){.half = {6, 2}}, NULL, w.scratch, &details);
    ck_assert(overlap.solid && overlap.materials == 6 && areas[1] == 4 && areas[2] == 44 && areas[0] == 0);
    ck_assert(details.sensors.count == 2 && sensors[0] == 0 && sensors[1] == 1 && details.gates.count == 1);
    details.sensors.capacity = 1;
    sensors[1] = 77;
    overlap = cubby_overlap2(w.level, (cubby_vec2){10, 5}, 0, (cubby_shape2){2}, NULL, w.scratch, &details);
    ck_assert(overlap.status == CUBBY_ERROR_BUFFER_FULL && details.sensors.count == 2 && sensors[1] == 77);
}
END_TEST

static cubby_hit2 sweep(const world *w, float from_x, float from_y, float to_x, float to_y, cubby_shape2 shape)
{
    return cubby_sweep2(w->level, &(cubby_ray2){{from_x, from_y}, {to_x, to_y}, CUBBY_NONE}, shape, &w->filter,
                        w->scratch);
}

START_TEST(touching_is_free_and_corners_are_round)
{
    const cubby_cook_shape shapes[] = {box_shape(0, 0, 16, 16, 0), box_shape(16, 0, 32, 16, 1),
                                       box_shape(0, 32, 32, 48, 0)};
    const world w = world_of_shapes(shapes, 3);
    const cubby_shape2 exact_fits[] = {{8}, {0, {5, 8}}, {3, {0, 5}}, {0, {0, 8}}};
    for (int i = 0; i < 4; i++) {
        ck_assert(!sweep(&w, -50, 24, 90, 24, exact_fits[i]).hit);
        ck_assert(sweep(&w, -50, 24.001F, 90, 24.001F, exact_fits[i]).hit);
        ck_assert(!sweep(&w, 16, -50, 16, -8, exact_fits[i]).hit);
        const cubby_hit2 landing = sweep(&w, 16, -50, 16, 1e6F, exact_fits[i]);
        ck_assert(landing.point.x == 16 && landing.point.y == -8 && landing.normal.y == -1);
    }
    const cubby_hit2 corner = sweep(&w, -20, -3, 0, -3, (cubby_shape2){5});
    ck_assert_float_eq_tol(corner.point.x, -4, 1e-5F);
    ck_assert_float_eq_tol(corner.normal.x, -0.8F, 1e-6F);
    // Walls pushed out by the radius would stop this one, which clears the corner by 0.66.
    ck_assert(!sweep(&w, -14, 6, 6, -14, (cubby_shape2){5}).hit);
    ck_assert_int_eq(sweep(&w, 28, -20, 28, 0, (cubby_shape2){2}).material, 1);
}
END_TEST

START_TEST(a_platform_stops_only_what_comes_from_above)
{
    const cubby_vec2 points[] = {{0, 0}, {30, 0}, {60, 0}};
    const cubby_cook_shape shapes[] = {{CUBBY_SHAPE_POLYLINE, 0, points, 2, .one_way = true},
                                       {CUBBY_SHAPE_POLYLINE, 1, points + 1, 2, .one_way = true}};
    world w = world_of_shapes(shapes, 2);
    const cubby_shape2 shape = _i == 0 ? (cubby_shape2){4} : (cubby_shape2){0, {4, 4}};
    ck_assert_float_eq(sweep(&w, 10, -20, 10, 20, shape).point.y, -4);
    ck_assert(sweep(&w, -2, -20, -2, 20, shape).hit);
    ck_assert(!sweep(&w, 10, 20, 10, -20, shape).hit);
    ck_assert(!sweep(&w, -20, 1, 80, 1, shape).hit);
    ck_assert(!sweep(&w, 10, -3, 50, 0, shape).hit);
    // Its end is no wall, even to a shape that sinks a little on the way.
    ck_assert(!sweep(&w, -20, -2, 80, -2, shape).hit);
    ck_assert(!sweep(&w, -20, -2, 80, -1, shape).hit);
    w.filter.flags = CUBBY_FILTER_DROP_THROUGH;
    ck_assert(!sweep(&w, 10, -20, 10, 20, shape).hit);
}
END_TEST

START_TEST(a_shape_smaller_than_a_float_step_stays_on_its_side)
{
    world w = random_world2(5, 60000);
    for (int i = 0; i < 2000; i++) {
        cubby_ray3 path = {random_point(&w, false), random_point(&w, false), CUBBY_NONE};
        const cubby_hit3 hit = world_sweep(&w, path, (solid_shape){.radius = 1e-5});
        path.to = hit.point;
        require(hit.start_solid || !world_sweep(&w, path, (solid_shape){0}).hit, "sweep %d crossed a wall", i);
    }
}
END_TEST

START_TEST(bad_input_reads_as_a_hit)
{
    world w = numbered_world(_i * 4);
    const cubby_vec3 inside = random_point(&w, false);
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < 3; i++) {
        cubby_hit3 hit = world_sweep(&w, (cubby_ray3){inside, inside, 0}, (solid_shape){.radius = bad[i]});
        ck_assert(hit.hit && hit.fraction == 0 && hit.status == CUBBY_ERROR_ARGUMENT);
        hit = world_sweep(&w, (cubby_ray3){inside, {bad[i % 2], 0, 0}, 0}, (solid_shape){.radius = 1});
        ck_assert(hit.hit && hit.fraction == 0 && hit.status == CUBBY_ERROR_ARGUMENT);
    }
    const cubby_hit3 afar = world_sweep(&w, (cubby_ray3){{-1e7F, inside.y, inside.z}, {1e7F, inside.y, inside.z}, 0},
                                        (solid_shape){.radius = 1});
    ck_assert(!afar.hit || afar.fraction == 0);
    ck_assert_int_eq(find_nearest(&w, inside, NAN).status, CUBBY_ERROR_ARGUMENT);
    ck_assert(world_sweep(&w, (cubby_ray3){inside, inside, 0}, (solid_shape){.radius = FLT_MAX}).start_solid);
    ck_assert(world_sweep(&w, (cubby_ray3){inside, {FLT_MAX, -FLT_MAX, 0}, 0}, (solid_shape){.radius = 1}).hit);
    w.info.dimensions = 5 - w.info.dimensions;
    ck_assert_int_eq(find_nearest(&w, inside, 1).status, CUBBY_ERROR_ARGUMENT);
    w.info.dimensions = 5 - w.info.dimensions;
    ck_assert_ptr_null(cubby_scratch_init(w.level, w.scratch, cubby_scratch_size(w.level) - 1));
    w.scratch = lattice_world3(1, 1, 0, 0).scratch;
    ck_assert_int_eq(find_nearest(&w, inside, 1).status, CUBBY_ERROR_BUFFER_FULL);
    w.scratch = NULL;
    ck_assert_int_eq(find_nearest(&w, inside, 1).status, CUBBY_ERROR_BUFFER_FULL);
}
END_TEST

START_TEST(a_sphere_leaves_by_the_sky_but_a_mover_does_not)
{
    const cubby_vec3 vertices[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {4, 4, 0},
                                   {0, 0, 4}, {4, 0, 4}, {0, 4, 4}, {4, 4, 4}};
    const cubby_cook_cub cub = {{0, 1, 2, 3, 4, 5, 6, 7}, .sides[3].sky = true};
    const cubby_geometry3 geometry = {.vertices = vertices, .vertex_count = 8, .cubs = &cub, .cub_count = 1};
    const world w = open_world(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))), 4, 1);
    const solid_shape ball = {.radius = 1};
    const cubby_hit3 hit = world_sweep(&w, (cubby_ray3){{2, 2, 2}, {2, 9, 2}, 0}, ball);
    ck_assert(!hit.hit && hit.point.y == 9 && hit.cell == CUBBY_NONE);
    ck_assert(!world_sweep(&w, (cubby_ray3){{2, 3.9F, 2}, {6, 5.9F, 2}, 0}, ball).hit);
    ck_assert_float_eq(world_sweep(&w, (cubby_ray3){{2, 3.9F, 2}, {6, 3.9F, 2}, 0}, ball).point.x, 3);
    cubby_mover3 mover = {{2, 2, 2}, 1};
    ck_assert(cubby_move3(w.level, &mover, (cubby_vec3){0, 9, 0}, NULL, NULL, w.scratch).on_ceiling);
    ck_assert_float_eq(mover.position.y, 3);
}
END_TEST

// Two cubs open into one hall, and then cross without being linked.
START_TEST(a_sphere_meets_only_the_walls_of_its_own_space)
{
    const cubby_vec3 vertices[] = {{0, 0, 0},  {4, 0, 0},  {0, 4, 0},   {4, 4, 0},   {0, 0, 4},   {4, 0, 4},
                                   {0, 4, 4},  {4, 4, 4},  {14, 0, 14}, {14, 4, 14}, {14, 0, 20}, {14, 4, 20},
                                   {6, 0, 14}, {6, 4, 14}, {20, 0, 14}, {20, 4, 14}};
    const cubby_cook_cub cubs[] = {
        {{0, 1, 2, 3, 4, 5, 6, 7}}, {{1, 8, 3, 9, 5, 10, 7, 11}}, {{4, 5, 6, 7, 12, 14, 13, 15}}};
    const cubby_geometry3 geometry = {.vertices = vertices, .vertex_count = 16, .cubs = cubs, .cub_count = 3};
    const world w = open_world(open_result(keep_result(cubby_cook_geometry3(&geometry, NULL))), 4, 1);
    const cubby_vec3 from = {11, 2, 12.5F};
    const cubby_vec3 to = {13, 2, 16};
    const solid_shape ball = {.radius = 0.5};
    const uint32_t first = cubby_locate_in_cub(w.level, from, 1);
    const cubby_hit3 hit = world_sweep(&w, (cubby_ray3){from, to, first}, ball);
    ck_assert(!hit.hit && hit.cell == cubby_locate_in_cub(w.level, to, 1));
    ck_assert_float_eq(world_sweep(&w, (cubby_ray3){from, to, cubby_locate_in_cub(w.level, from, 2)}, ball).point.z,
                       13.5F);
}
END_TEST

START_TEST(every_kernel_gives_the_same_bits)
{
    world w = numbered_world(_i);
    for (cubby_kernel kernel = CUBBY_KERNEL_SCALAR; kernel <= CUBBY_KERNEL_AVX512; kernel++) {
        cubby_level level;
        world other = w;
        other.level = &level;
        const cubby_status status =
            cubby_open_memory(&level, w.level->blob, w.info.blob_size, &(cubby_open_options){.kernel = kernel});
        ck_assert(status == CUBBY_OK || kernel != CUBBY_KERNEL_SCALAR);
        for (int i = 0; i < 500 && status == CUBBY_OK; i++) {
            const solid_shape shape = random_shape(&w, i % 3 == 0, true);
            cubby_ray3 path = {.from = random_point(&w, i % 3 == 0), .cell = CUBBY_NONE};
            path.to = random_offset(&w, path.from, w.tile * 3, i % 3 == 0);
            const cubby_hit3 ours = world_sweep(&w, path, shape);
            const cubby_hit3 theirs = world_sweep(&other, path, shape);
            require(distance_between(ours.point, theirs.point) == 0 &&
                        distance_between(ours.normal, theirs.normal) == 0 && ours.fraction == theirs.fraction &&
                        ours.cell == theirs.cell,
                    "kernel %d, sweep %d", kernel, i);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_sphere_leaves_by_the_sky_but_a_mover_does_not);
    tcase_add_test(tests, a_sphere_meets_only_the_walls_of_its_own_space);
    tcase_add_loop_test(tests, every_kernel_gives_the_same_bits, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, sweeps_agree_with_brute_force, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, the_nearest_wall_agrees_with_brute_force, 0, WORLD_KINDS);
    tcase_add_loop_test(tests, areas_agree_with_summed_rows, 0, 2);
    tcase_add_test(tests, a_shape_lists_the_cubs_that_it_overlaps);
    tcase_add_test(tests, an_overlap_lists_sensors_and_gates);
    tcase_add_test(tests, touching_is_free_and_corners_are_round);
    tcase_add_loop_test(tests, a_platform_stops_only_what_comes_from_above, 0, 2);
    tcase_add_test(tests, a_shape_smaller_than_a_float_step_stays_on_its_side);
    tcase_add_loop_test(tests, bad_input_reads_as_a_hit, 0, 2);
}
