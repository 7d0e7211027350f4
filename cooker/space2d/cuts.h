// Where a new portal from a corner could end, and where a vertex that the cooker has added could move to.
#ifndef CUBBY_COOKER_SPACE2D_CUTS_H
#define CUBBY_COOKER_SPACE2D_CUTS_H

#include "cooker/space2d/mesh.h"

enum {
    MOST_TRIED_CUTS = 3,
};

typedef struct face_cut {
    uint32_t from;     // the half-edge that starts at the corner, in the face to be cut
    uint32_t to;       // the half-edge at whose start it ends, or on which if `is_on_edge`
    plane_point point; // where it ends
    bool is_on_edge;
    double cost; // about how much it adds to the length of portals
} face_cut;

typedef struct cut_list {
    face_cut cuts[MOST_TRIED_CUTS]; // the cheapest first
    uint32_t count;
    double limit;     // what a cut must cost less than
    double edge_cost; // of splitting an edge
} cut_list;

// Whether a face turns the right way, or runs straight on, from a by b to c.
static inline bool plane_is_convex(plane_point a, plane_point b, plane_point c)
{
    return plane_orient(a, b, c) > 0 || plane_is_straight(a, b, c);
}

// Adds the cheapest cuts that would keep the corner at the start of `edge` convex if that edge were removed. They lie
// in the faces on its two sides.
void cook_list_cuts(const plane_mesh *mesh, uint32_t edge, cut_list *list);

// Where the vertex at the start of `edge` could move so that its portals are shorter and all faces stay convex. On a
// marked edge, it only slides along that. Returns the length saved, which is 0 if it should stay.
double cook_find_better_place(const plane_mesh *mesh, uint32_t edge, plane_point *place);

#endif
