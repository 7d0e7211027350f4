// Reads a physics engine's shapes off the overlay. The half-edges round an area are traced into loops, which become
// chains, and which are filled with boxes or convex polygons.
#ifndef CUBBY_COOKER_SPACE2D_COLLIDERS_COLLIDERS_H
#define CUBBY_COOKER_SPACE2D_COLLIDERS_COLLIDERS_H

#include "cooker/space2d/regions.h"

void cook_write_colliders(cook_context *cook, const plane_outlines *outlines, const plane_overlay *overlay,
                          cook_sections *sections);

typedef COOK_ARRAY(blob_box) collider_boxes;

// A point of a chain, and the collider of the edge that leaves it.
typedef struct chain_point {
    plane_point point;
    uint32_t collider;
} chain_point;

typedef struct collider_shapes {
    cook_context *cook;
    collider_boxes boxes;
    COOK_ARRAY(blob_polygon) polygons;
    COOK_ARRAY(blob_chain) chains;
    COOK_ARRAY(blob_vertex2) points;
    COOK_ARRAY(chain_point) path; // the chain that is being made
} collider_shapes;

static inline blob_vertex2 collider_point(plane_point point)
{
    return (blob_vertex2){plane_pixels(point.x), plane_pixels(point.y)};
}

// Tiles an area, given as the sides of its loops: in order, with the area on their inner side, and with a turn between
// each and the next. A side's tag is the index of the next.
void cook_fill_area(collider_shapes *shapes, const plane_segments *sides, uint32_t collider);

// The same for an area with no slanted side, in the fewest boxes that there can be.
void cook_fill_with_boxes(collider_shapes *shapes, const plane_segments *sides, uint32_t collider);

// Turns `path` into a loop, or into an open chain for each run of one collider.
void cook_add_loop(collider_shapes *shapes, uint32_t flags);

// Turns `path` into an open chain. An end whose neighbour is given as the end itself is continued straight on.
void cook_add_open_chain(collider_shapes *shapes, plane_point before, plane_point after, uint32_t flags);

// A bipartite graph: left vertex v is joined to the right vertices neighbours[starts[v]] to neighbours[starts[v + 1]].
typedef struct bipartite_graph {
    cook_indices starts;
    cook_indices neighbours;
    uint32_t right_count;
} bipartite_graph;

// For each right vertex, whether it is in one largest set of vertices of which no two are joined.
bool *cook_find_independent_set(cook_context *cook, const bipartite_graph *graph);

#endif
