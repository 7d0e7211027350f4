// Rounds the corners of carved polygons to the floats of the blob.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_VERTICES_H
#define CUBBY_COOKER_SPACE3D_CARVE_VERTICES_H

#include "cooker/space3d/carve/faces.h"
#include "formats/space3d.h"

#define LEAST_WELD                                                                                                     \
    0x1p-30 // of the reach: corners this close are one, even near the origin where floats could part them

typedef struct carve_vertex {
    triple position;  // exact as floats
    uint32_t earlier; // in its bucket
    uint32_t number;  // in the blob, or CUBBY_NONE while nothing uses it
} carve_vertex;

// Where many planes meet, their corners form a cluster about as wide as a float's last bit. Each becomes one vertex:
// the source's own, if it has one there.
typedef struct carve_vertices {
    cook_context *cook;
    double reach;
    cook_table buckets; // the latest vertex in each
    COOK_ARRAY(carve_vertex) known;
    COOK_ARRAY(blob_vertex3) used;
} carve_vertices;

// The blob starts with the vertices of the cubs, in their order, since their hulls refer to them.
carve_vertices cook_start_vertices(const carve_faces *faces, const volume_points *cub_vertices);

// Appends the vertices of a convex polygon, less those that rounding leaves in a row. Appends none if it leaves no
// area.
blob_range cook_round_polygon(carve_vertices *vertices, const volume_points *polygon, triple normal,
                              cook_indices *corners);

#endif
