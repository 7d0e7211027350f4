// A subdivision of the frame, as half-edges. Half-edge e and its twin e ^ 1 run opposite ways along one edge, and each
// goes round the face on its inner side. An edge keeps its number when it is moved.
#ifndef CUBBY_COOKER_SPACE2D_MESH_H
#define CUBBY_COOKER_SPACE2D_MESH_H

#include "cooker/space2d/exact.h"

#include <string.h>

enum {
    MESH_FRAME_VERTICES = 4,   // the first vertices
    MESH_FRAME_HALF_EDGES = 8, // the first half-edges; the odd ones face away from everything
};

typedef struct mesh_half_edge {
    uint32_t origin; // CUBBY_NONE once the edge is removed
    uint32_t next;
} mesh_half_edge;

// One of the segments that lie along an edge.
typedef struct mesh_mark {
    uint32_t tag;
    uint32_t next; // 0 ends the list
} mesh_mark;

typedef struct plane_mesh {
    plane_point *points;
    uint32_t *leaving; // a half-edge that starts at each vertex; not kept up once triangles are merged
    mesh_half_edge *edges;
    uint32_t *first_marks; // for each pair of half-edges; 0 if no segment lies there
    COOK_ARRAY(mesh_mark) marks;
    uint32_t vertex_count;
    uint32_t half_edge_count;
} plane_mesh;

static inline uint32_t mesh_next(const plane_mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge].next;
}

// The next half-edge that starts at the same vertex, turning away from the face of `edge`.
static inline uint32_t mesh_turn(const plane_mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge ^ 1].next;
}

// The other way round, while the faces are triangles.
static inline uint32_t mesh_turn_back(const plane_mesh *mesh, uint32_t edge)
{
    return mesh_next(mesh, mesh_next(mesh, edge)) ^ 1;
}

static inline plane_point mesh_from(const plane_mesh *mesh, uint32_t edge)
{
    return mesh->points[mesh->edges[edge].origin];
}

static inline plane_point mesh_to(const plane_mesh *mesh, uint32_t edge)
{
    return mesh_from(mesh, edge ^ 1);
}

static inline uint32_t mesh_first_mark(const plane_mesh *mesh, uint32_t edge)
{
    return mesh->first_marks[edge / 2];
}

// Whether a half-edge goes round a face of the frame's inside.
static inline bool mesh_has_face(const plane_mesh *mesh, uint32_t edge)
{
    return edge >= MESH_FRAME_HALF_EDGES ? mesh->edges[edge].origin != CUBBY_NONE : edge % 2 == 0;
}

// The leading bits of a float order lengths well enough, and sort in two passes.
static inline uint64_t mesh_longest_first_key(const plane_mesh *mesh, uint32_t edge)
{
    const float squared = (float)plane_distance_squared(mesh_from(mesh, edge), mesh_to(mesh, edge));
    uint32_t bits = 0;
    memcpy(&bits, &squared, sizeof(bits));
    return (uint16_t) ~(bits >> 15);
}

// The constrained Delaunay triangulation of the frame. Segments may overlap and may pass through each other's ends, but
// must not otherwise cross.
plane_mesh cook_triangulate(cook_context *cook, const plane_segment *segments, size_t count);

void cook_free_mesh(cook_context *cook, plane_mesh *mesh);

// CUBBY_NONE for each half-edge.
uint32_t *cook_new_labels(cook_context *cook, const plane_mesh *mesh);

// Gives `label` to every half-edge that can be reached from `start` without crossing a marked edge; until then they
// must have CUBBY_NONE. `stack` is scratch, empty before and after.
void cook_flood_mesh(cook_context *cook, const plane_mesh *mesh, uint32_t start, uint32_t *labels, uint32_t label,
                     cook_indices *stack);

// Removes and moves unmarked edges, to leave convex faces of at most 8 sides with little length of edge between them.
// `labels` has an entry for each half-edge, equal on both sides of an unmarked edge. Faces with CUBBY_NONE are left.
void cook_merge_triangles(cook_context *cook, plane_mesh *mesh, const uint32_t *labels);

#endif
