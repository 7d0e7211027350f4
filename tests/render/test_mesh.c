// The blockout mesh, against the sides that it is made from and against brute force.
#include "tests/render/mesh.h"

START_TEST(no_vertex_lies_inside_an_edge)
{
    const cubby_level *level = render_level(_i);
    const cubby_mesh mesh = build_mesh(level);
    ck_assert_uint_eq(count_t_junctions_of_mesh(&mesh), 0);

    // The plain walls of the ragged rooms have plenty.
    triple *corners = test_allocate(mesh.index_count, sizeof *corners);
    uint32_t *plain = test_allocate(mesh.index_count, sizeof *plain);
    const size_t plain_count = _i < 3 ? cubby_get_wall_mesh(level, 1, plain, mesh.index_count) : 0;
    size_t vertex_count = 0;
    for (size_t i = 0; i < plain_count && i < mesh.index_count; i++) {
        corners[i] = from_floats(cubby_get_vertices3(level, &vertex_count)[plain[i]]);
    }
    ck_assert(_i >= 3 || count_t_junctions(corners, plain_count, corners, plain_count) > 20);
}
END_TEST

START_TEST(a_sealed_level_has_every_edge_in_both_directions)
{
    const cubby_mesh mesh = build_mesh(render_level(_i));
    ck_assert_uint_eq(count_unmatched_edges(&mesh, (cubby_mesh_range){0, mesh.index_count}), 0);
}
END_TEST

// The area that a cell should show, from its sides.
static double drawn_area(const cubby_level *level, uint32_t index)
{
    cubby_cell3 cell;
    cubby_get_cell3(level, index, NULL, &cell);
    double area = 0;
    for (uint32_t i = 0; i < cell.side_count; i++) {
        cubby_side3 side;
        cubby_cell3 beyond = {0};
        cubby_get_side3(level, cell.first_side + i, NULL, &side);
        cubby_get_cell3(level, side.neighbour, NULL, &beyond);
        const bool is_drawn = side.material != CUBBY_NONE || (beyond.materials & ~cell.materials) != 0;
        for (uint32_t k = 0; is_drawn && k < 3 * side.triangle_count; k += 3) {
            area += triple_length(cross_of((triple[]){side_corner(level, &side, k), side_corner(level, &side, k + 1),
                                                      side_corner(level, &side, k + 2)})) /
                    2;
        }
    }
    return area;
}

START_TEST(parts_cover_each_cell_and_lie_in_their_material)
{
    const cubby_level *level = render_level(_i);
    const cubby_mesh mesh = build_mesh(level);
    uint32_t covered = 0;
    uint32_t wrong = 0;
    for (uint32_t cell = 0; cell < cubby_get_level_info(level).cell_count; cell++) {
        const cubby_mesh_range parts = cubby_find_mesh_parts(&mesh, cell);
        double area = 0;
        for (const cubby_mesh_part *part = mesh.parts + parts.first; part < mesh.parts + parts.first + parts.count;
             part++) {
            const cubby_mesh_range whole = part->gate != CUBBY_NONE ? mesh.gates : mesh.materials[part->material];
            wrong += part->cell != cell || part->indices.first < whole.first ||
                     part->indices.first + part->indices.count > whole.first + whole.count;
            covered += part->indices.count;
            for (uint32_t i = 0; i < part->indices.count; i += 3) {
                area += triple_length(triangle_cross(&mesh, part->indices.first + i)) / 2;
            }
        }
        wrong += fabs(area - drawn_area(level, cell)) > 0.01 + area * 1e-4;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(covered, mesh.index_count);
}
END_TEST

// Projection along the nearest axis shrinks an area by the root of 3 at most, and must not mirror it.
START_TEST(normals_face_the_front_and_textures_keep_their_scale)
{
    const cubby_mesh mesh = build_mesh(render_level(_i));
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        const triple cross = triangle_cross(&mesh, i);
        triple texture[3];
        for (uint32_t k = 0; k < 3; k++) {
            const cubby_mesh_vertex *vertex = &mesh.vertices[mesh.indices[i + k]];
            texture[k] = (triple){vertex->uv.x, -vertex->uv.y, 0};
            wrong += fabs(triple_length(from_floats(vertex->normal)) - 1) > 1e-6;
            wrong += triple_dot(from_floats(vertex->normal), cross) < 0.999 * triple_length(cross) - 1e-3;
        }
        const double least = _i == 3 || _i == 6 ? -1 : 0.55; // half of a warped side may lean further
        wrong += cross_of(texture).z < least * triple_length(cross) - 1e-3 ||
                 cross_of(texture).z > 1.0001 * triple_length(cross);
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(a_room_is_twelve_triangles_with_upright_textures)
{
    rooms *plan = new_rooms();
    add_room(plan, (cubby_vec3){0, 0, 0}, (cubby_vec3){8, 3, 5});
    const cubby_mesh mesh = build_mesh(open_result(cook_rooms(plan)));
    ck_assert(mesh.index_count == 36 && mesh.vertex_count == 24 && mesh.part_count == 1 &&
              mesh.materials[0].count == 36);
    for (const cubby_mesh_vertex *vertex = mesh.vertices; vertex < mesh.vertices + 24; vertex++) {
        ck_assert(vertex->normal.y != 0 || vertex->uv.y == -vertex->position.y);
        ck_assert(vertex->normal.z != 1 || (vertex->position.z == 0 && vertex->uv.x == vertex->position.x));
    }
    ck_assert_ptr_null(
        cubby_mesher_init(cook_and_open(project_path("samples/box2d/slide.tmj")), test_allocate(4096, 1), 4096));
}
END_TEST

START_TEST(an_exported_gltf_has_the_mesh_the_gates_and_the_objects)
{
    const char *source = project_path("tests/compatibility/format1/rooms.cubs.json");
    ck_assert_int_eq(run_cubby(NULL, "export '%s' -o rooms.gltf", source).status, 0);
    const char *text = read_bytes(scratch_path("rooms.gltf"), NULL);
    const cubby_mesh mesh = build_mesh(cook_and_open(source));
    assert_contains(text, "\"name\": \"door\", \"mesh\": 1");
    assert_contains(text, "\"extras\": {\"class\": \"spawn\"}");
    assert_contains(text, test_format("\"byteLength\": %zu,", mesh.index_count * sizeof(uint32_t)));
    ck_assert_int_eq(run_cubby(NULL, "export '%s' --format gltf", project_path("samples/box2d/slide.tmj")).status, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_vertex_lies_inside_an_edge, 0, RENDER_LEVEL_COUNT);
    tcase_add_loop_test(tests, a_sealed_level_has_every_edge_in_both_directions, 0, SEALED_LEVEL_COUNT);
    tcase_add_loop_test(tests, parts_cover_each_cell_and_lie_in_their_material, 0, RENDER_LEVEL_COUNT);
    tcase_add_loop_test(tests, normals_face_the_front_and_textures_keep_their_scale, 0, RENDER_LEVEL_COUNT);
    tcase_add_test(tests, a_room_is_twelve_triangles_with_upright_textures);
    tcase_add_test(tests, an_exported_gltf_has_the_mesh_the_gates_and_the_objects);
}
