// Divides a plane that several sides share into panes, for the runtime to search.
#ifndef CUBBY_COOKER_SPACE3D_PANES_H
#define CUBBY_COOKER_SPACE3D_PANES_H

#include "cooker/space3d/facets.h"

// A convex polygon in or near the plane, and what a ray meets there.
typedef struct pane_piece {
    blob_range points;
    uint32_t exit;
    double area;
} pane_piece;

// A node of a binary partition of the plane. A leaf has no children.
typedef struct pane_node {
    volume_plane divider;
    triple anchor;        // a point on it, among the pieces
    uint32_t children[2]; // below and above
    uint32_t exit;        // of a leaf
    double area;
} pane_node;

typedef struct pane_writer {
    cook_context *cook;
    COOK_ARRAY(blob_panes3) records;
    uint32_t used_lanes; // of the last record
    // For the plane in hand.
    triple normal;
    double slack;
    volume_points points;
    volume_points clipped;
    COOK_ARRAY(pane_piece) pieces;
    COOK_ARRAY(pane_node) nodes;
} pane_writer;

// Starts on a plane. Corners within `slack` of a divider count as on it.
void cook_begin_panes(pane_writer *writer, triple normal, double slack);

void cook_add_pane_piece(pane_writer *writer, const volume_points *polygon, uint32_t exit);

// Returns the exit that leads to the panes, or that of the pieces if they all have the same.
uint32_t cook_end_panes(pane_writer *writer);

#endif
