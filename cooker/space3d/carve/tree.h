// A binary space partition whose leaves each hold one thing throughout.
//
// Its cuts are exact, so the leaves fill space with no gap and no overlap. Which cuts to make is judged with each
// face's slack, so that the noise in a source makes no slivers.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_TREE_H
#define CUBBY_COOKER_SPACE3D_CARVE_TREE_H

#include "cooker/space3d/carve/faces.h"
#include "cooker/write/sections.h"

// A convex part of a face.
typedef struct carve_fragment {
    uint32_t face;
    uint32_t plane;
    blob_range points;
    volume_box box;
    double area;
    double slack;
} carve_fragment;

typedef struct carve_fragments {
    COOK_ARRAY(carve_fragment) list;
    volume_points points;
} carve_fragments;

// What fills a leaf.
typedef struct carve_filling {
    uint32_t air;      // the body that made it air, or CUBBY_NONE if it is solid
    uint32_t contents; // of that air
} carve_filling;

typedef struct carve_leaf {
    carve_filling filling;
    uint32_t parent; // twice the node, plus the side; or CUBBY_NONE
    bool is_thin;    // no thicker than a few slacks. Of air only, as is what follows.
    double volume;
    blob_range planes;   // in `leaf_planes`, facing inward
    blob_range vertices; // in `leaf_vertices`
} carve_leaf;

#define CARVE_LEAF 0x80000000U // plus a leaf, in place of a node

typedef struct carve_node {
    exact_polygon cut;    // all of its plane that is within the node
    uint32_t children[2]; // behind it, and in front
    uint32_t last_cover;  // or CUBBY_NONE
} carve_node;

// A fragment that lies in a node's cut.
typedef struct carve_cover {
    uint32_t face;
    blob_range points;
    uint32_t earlier; // of the same node, or CUBBY_NONE
} carve_cover;

typedef struct carve_tree {
    uint32_t root;
    COOK_ARRAY(carve_node) nodes;
    COOK_ARRAY(carve_leaf) leaves;
    exact_corners corners;
    COOK_ARRAY(carve_cover) covers;
    volume_points cover_points;
    cook_indices leaf_planes;
    volume_points leaf_vertices;
    bool *is_overlapped; // for each body: it shares space with another. Only in a tree that was built from bodies.
} carve_tree;

typedef struct carve_request {
    carve_faces *faces;
    cook_sections *sections;   // for contents
    const carve_tree *earlier; // says what fills each leaf; if NULL, the bodies do, and fragments are in their order
    bool is_draft;             // few planes are tried for each cut
} carve_request;

// Uses up the fragments. Ends the job if they make far too many leaves.
carve_tree cook_build_carve_tree(const carve_request *request, carve_fragments *fragments);
void cook_free_carve_tree(cook_context *cook, carve_tree *tree);

// The leaf that holds a point.
uint32_t cook_find_leaf(const carve_faces *faces, const carve_tree *tree, triple point);

// Appends a fragment with a copy of some points, which may not be its own list's.
void cook_add_fragment(const carve_faces *faces, carve_fragments *fragments, uint32_t face, uint32_t plane,
                       const volume_points *points);

// A fragment for each face, in their order.
carve_fragments cook_whole_faces(const carve_faces *faces);

// The most leaves that a level may be cut into, and the refusal of one that passes a limit near a point.
size_t cook_most_leaves(const carve_faces *faces);
_Noreturn void cook_refuse_carving(const carve_faces *faces, triple point);

static inline volume_points points_in(const volume_points *pool, blob_range range)
{
    return (volume_points){pool->items != NULL ? pool->items + range.first : NULL, range.count, 0};
}

static inline blob_range append_points(cook_context *cook, volume_points *pool, const volume_points *points)
{
    COOK_RESERVE(cook, *pool, pool->count + points->count);
    for (size_t i = 0; i < points->count; i++) {
        pool->items[pool->count++] = points->items[i];
    }
    return (blob_range){(uint32_t)(pool->count - points->count), (uint32_t)points->count};
}

static inline bool fillings_match(carve_filling left, carve_filling right)
{
    return left.air == right.air && left.contents == right.contents;
}

#endif
