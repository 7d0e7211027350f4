// Cuts a triangle that has other vertices on its edges into triangles that have none.
#ifndef CUBBY_RUNTIME_RENDER_RING_H
#define CUBBY_RUNTIME_RENDER_RING_H

#include "runtime/render/vertex_tree.h"

// In tolerances. A vertex that welding has moved must still be found on its edge.
#define RING_EDGE_REACH 3.0
#define RING_LEAST_WIDTH 0.3 // of a triangle

typedef struct ring_link {
    uint32_t vertex;
    uint32_t before;
    uint32_t after;
} ring_link;

// The vertices round what is left of the triangle.
typedef struct vertex_ring {
    const vertex_tree *tree;
    ring_link *links;
    uint32_t capacity; // at least 3
    uint32_t count;
    uint32_t at;
    triple normal;
    double limit; // the worst ear that may be cut off at present
} vertex_ring;

// The vertex on an edge, or BLOB_NONE.
uint32_t cubbyi_find_vertex_on_edge(const vertex_tree *tree, uint32_t from, uint32_t to);

// `cut_edges` has a bit for each edge that has vertices on it.
void cubbyi_begin_ring(vertex_ring *ring, const uint32_t corners[3], uint32_t cut_edges, triple normal);

// Gives the next triangle, or returns false if none is left. It has no width only if no other cut was to be had.
bool cubbyi_cut_ring(vertex_ring *ring, uint32_t corners[3]);

// The corner that all but lies on the opposite edge, or BLOB_NONE.
uint32_t cubbyi_find_flat_corner(const vertex_tree *tree, const uint32_t corners[3]);

#endif
