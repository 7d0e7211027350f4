// Builds a level's mesh, and looks for T-junctions by brute force.
#ifndef CUBBY_TESTS_RENDER_MESH_H
#define CUBBY_TESTS_RENDER_MESH_H

#include "tests/render/levels.h"

static inline cubby_mesh build_mesh(const cubby_level *level)
{
    const size_t size = cubby_mesher_size(level);
    cubby_mesher *mesher = cubby_mesher_init(level, test_allocate(size, 1), size);
    cubby_mesh mesh = cubby_measure_mesh(mesher);
    ck_assert_int_eq(cubby_write_mesh(mesher, &mesh), CUBBY_ERROR_BUFFER_FULL);
    mesh.vertices = test_allocate(mesh.vertex_count, sizeof *mesh.vertices);
    mesh.indices = test_allocate(mesh.index_count, sizeof *mesh.indices);
    mesh.parts = test_allocate(mesh.part_count, sizeof *mesh.parts);
    ck_assert_int_eq(cubby_write_mesh(mesher, &mesh), CUBBY_OK);
    return mesh;
}

static inline triple corner_at(const cubby_mesh *mesh, uint32_t index)
{
    return from_floats(mesh->vertices[mesh->indices[index]].position);
}

static inline uint32_t next_corner(uint32_t index)
{
    return index % 3 == 2 ? index - 2 : index + 1;
}

static inline triple triangle_cross(const cubby_mesh *mesh, uint32_t first)
{
    return cross_of((triple[]){corner_at(mesh, first), corner_at(mesh, first + 1), corner_at(mesh, first + 2)});
}

static inline uint32_t count_t_junctions(const triple *corners, uint32_t corner_count, const triple *points,
                                         size_t point_count)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < corner_count; i++) {
        const triple along = triple_subtract(corners[next_corner(i)], corners[i]);
        const double square = triple_dot(along, along);
        const double tolerance = triple_largest(corners[i]) * 0x1p-23;
        for (size_t k = 0; k < point_count; k++) {
            const triple offset = triple_subtract(points[k], corners[i]);
            if (fabs(offset.x - along.x / 2) > fabs(along.x) / 2 + tolerance) {
                continue;
            }
            const double reach = triple_dot(offset, along);
            count +=
                reach > 0 && reach < square && triple_length(triple_cross(offset, along)) <= tolerance * sqrt(square);
        }
    }
    return count;
}

static inline uint32_t count_t_junctions_of_mesh(const cubby_mesh *mesh)
{
    triple *corners = test_allocate(mesh->index_count, sizeof *corners);
    triple *points = test_allocate(mesh->vertex_count, sizeof *points);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        corners[i] = points[mesh->indices[i]] = corner_at(mesh, i);
    }
    return count_t_junctions(corners, mesh->index_count, points, mesh->vertex_count);
}

// Those of some triangles' edges that are not gone along as often in both directions.
static inline uint32_t count_unmatched_edges(const cubby_mesh *mesh, cubby_mesh_range indices)
{
    uint32_t unmatched = 0;
    for (uint32_t i = indices.first; i < indices.first + indices.count; i++) {
        const triple ends[2] = {corner_at(mesh, i), corner_at(mesh, next_corner(i))};
        int balance = 0;
        for (uint32_t k = indices.first; k < indices.first + indices.count; k++) {
            for (int way = 0; way < 2; way++) {
                if (triple_largest(triple_subtract(corner_at(mesh, k), ends[way])) == 0 &&
                    triple_largest(triple_subtract(corner_at(mesh, next_corner(k)), ends[1 - way])) == 0) {
                    balance += 2 * way - 1;
                }
            }
        }
        unmatched += balance != 0;
    }
    return unmatched;
}

#endif
