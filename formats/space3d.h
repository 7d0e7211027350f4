// The true shape of a 3D level. Each cell is a cub, or a piece of a concave one, closed by the triangles of its sides.
// It is convex but for the folds of warped sides. Two linked sides have the same triangles, wound oppositely.
// Everything that is in no cell is solid, except beyond a side that opens to the sky.
#ifndef CUBBY_FORMATS_SPACE3D_H
#define CUBBY_FORMATS_SPACE3D_H

#include "formats/blob.h"

typedef struct blob_vertex3 {
    float position[3];
} blob_vertex3;

// cross(b - a, c - a) points into the cell whose side lists the triangle.
typedef struct blob_triangle3 {
    uint32_t vertices[3];
} blob_triangle3;

typedef enum blob_side3_kind {
    BLOB_SIDE_WALL, // nothing lies beyond, so it stops every query whatever the mask
    BLOB_SIDE_LINK, // leads to `neighbour`, unless its contents (a gate, a grate, a thin wall) stop the query
    BLOB_SIDE_SKY,  // a ray leaves as a miss
} blob_side3_kind;

typedef struct blob_side3 {
    blob_range triangles;
    uint32_t neighbour; // a cell, or BLOB_NONE
    uint32_t twin;      // the neighbour's side that leads back, or BLOB_NONE
    uint32_t contents;
    uint8_t kind;
    uint8_t material; // what a wall is made of
    uint16_t reserved;
} blob_side3;

enum {
    BLOB_CELL3_FLAT = 1, // no volume: it holds no point, and queries pass straight through it
};

typedef struct blob_cell3 {
    blob_range sides;
    uint32_t cub;      // its number in the source
    uint32_t contents; // what fills it, such as water
    uint32_t flags;
    float center[3]; // a point inside it
    float minimum[3];
    float maximum[3];
} blob_cell3;

// Kinds 30 to 49.
#define BLOB_SPACE3D_SECTIONS(X)                                                                                       \
    X(cells3, 30, blob_cell3, BLOB_HOT)                                                                                \
    X(sides3, 31, blob_side3, BLOB_HOT)                                                                                \
    X(triangles3, 32, blob_triangle3, BLOB_HOT)                                                                        \
    X(vertices3, 33, blob_vertex3, BLOB_HOT)

#endif
