// Finds the vertices that lie on an edge. It is a k-d tree kept in the order of an array: the middle of each range
// splits it.
#ifndef CUBBY_RUNTIME_RENDER_VERTEX_TREE_H
#define CUBBY_RUNTIME_RENDER_VERTEX_TREE_H

#include "formats/space3d.h"
#include "runtime/core/triple.h"

typedef struct vertex_tree {
    const blob_vertex3 *vertices;
    uint32_t *order; // the vertices in the tree
    uint8_t *axes;   // for each place in `order`, the axis that it splits
    uint32_t count;
} vertex_tree;

// Arranges `order`, and fills `axes`.
void cubbyi_build_vertex_tree(const vertex_tree *tree);

static inline triple tree_position(const vertex_tree *tree, uint32_t vertex)
{
    return triple_from_floats(tree->vertices[vertex].position);
}

// Twice the area of a triangle, along its normal.
static inline triple tree_cross(const vertex_tree *tree, const uint32_t corners[3])
{
    const triple first = tree_position(tree, corners[0]);
    return triple_cross(triple_subtract(tree_position(tree, corners[1]), first),
                        triple_subtract(tree_position(tree, corners[2]), first));
}

// Within this distance, points that were meant to coincide may have been rounded apart.
static inline double vertex_tolerance(triple point)
{
    return triple_largest(point) * 0x1p-21;
}

// The vertex that is nearest to an edge, between its ends and within a distance; or BLOB_NONE. Both triangles
// of an edge find the same. If `from` is `to`, it is the lowest vertex that is so near to that one.
uint32_t cubbyi_find_vertex_near(const vertex_tree *tree, uint32_t from, uint32_t to, double tolerance);

#endif
