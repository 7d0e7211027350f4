// Merges triangles into convex cells by removing edges (Hertel and Mehlhorn). A random ray crosses portals in
// proportion to their length, so the longest are removed first.
#include "cooker/space2d/mesh.h"

enum {
    // Whether a portal can go depends only on those near it, so sorting in batches that fit the cache is enough.
    BATCH_SIZE = 1 << 14,
};

typedef struct mesh_face {
    uint32_t sides[BLOB_CELL2_EDGES];
    uint32_t count;
} mesh_face;

static mesh_face read_face(const plane_mesh *mesh, uint32_t first)
{
    mesh_face face = {{first}, 1};
    for (uint32_t edge = mesh_next(mesh, first); edge != first; edge = mesh_next(mesh, edge)) {
        face.sides[face.count++] = edge;
    }
    return face;
}

// The free end of a thin wall has no turn either, but is a whole circle and not half of one.
static bool is_convex_corner(const plane_mesh *mesh, uint32_t arriving, uint32_t leaving)
{
    return arriving != (leaving ^ 1) &&
           plane_orient(mesh_from(mesh, arriving), mesh_from(mesh, leaving), mesh_to(mesh, leaving)) >= 0;
}

static void try_removing(plane_mesh *mesh, uint32_t edge)
{
    const mesh_face own = read_face(mesh, edge);
    const mesh_face other = read_face(mesh, edge ^ 1);
    const uint32_t own_last = own.sides[own.count - 1];
    const uint32_t other_last = other.sides[other.count - 1];
    if (own.count + other.count - 2 <= BLOB_CELL2_EDGES && is_convex_corner(mesh, own_last, other.sides[1]) &&
        is_convex_corner(mesh, other_last, own.sides[1])) {
        mesh->edges[own_last].next = other.sides[1];
        mesh->edges[other_last].next = own.sides[1];
        mesh->edges[edge].origin = CUBBY_NONE;
        mesh->edges[edge ^ 1].origin = CUBBY_NONE;
    }
}

void cook_merge_triangles(cook_context *cook, plane_mesh *mesh, const uint32_t *labels)
{
    COOK_ARRAY(cook_keyed) portals = {0};
    uint32_t edge = MESH_FRAME_HALF_EDGES;
    while (edge < mesh->half_edge_count) {
        for (portals.count = 0; edge < mesh->half_edge_count && portals.count < BATCH_SIZE; edge += 2) {
            if (mesh_first_mark(mesh, edge) == 0 && labels[edge] != CUBBY_NONE) {
                COOK_PUSH(cook, portals, (cook_keyed){mesh_longest_first_key(mesh, edge), edge});
            }
        }
        cook_sort_keyed(cook, portals.items, portals.count);
        for (size_t index = 0; index < portals.count; index++) {
            try_removing(mesh, portals.items[index].value);
        }
    }
    cook_free(cook, portals.items);
}
