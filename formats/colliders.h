// Merged 2D colliders, for a physics engine. No query reads them. Points are in pixels and run as those of a cell do,
// with the shape on their inner side.
#ifndef CUBBY_FORMATS_COLLIDERS_H
#define CUBBY_FORMATS_COLLIDERS_H

#include "formats/blob.h"

enum {
    BLOB_POLYGON_MOST_POINTS = 8,
};

// The same numbers as cubby_collider_role.
typedef enum blob_collider_role {
    BLOB_COLLIDER_SOLID,
    BLOB_COLLIDER_PLATFORM,
    BLOB_COLLIDER_GATE,
    BLOB_COLLIDER_SENSOR,
    BLOB_COLLIDER_ZONE,
} blob_collider_role;

// What a shape is part of. Most shapes share one record.
typedef struct blob_collider {
    uint32_t role;
    uint32_t material;
    uint32_t gate;   // or BLOB_NONE
    uint32_t sensor; // or BLOB_NONE
    uint32_t round;  // the exact circle or capsule that the shape is, or approximates; or BLOB_NONE
} blob_collider;

typedef struct blob_vertex2 {
    float x;
    float y;
} blob_vertex2;

typedef struct blob_box {
    uint32_t collider;
    blob_vertex2 minimum;
    blob_vertex2 maximum;
} blob_box;

// Convex, with no three points in a line.
typedef struct blob_polygon {
    uint32_t collider;
    blob_range points; // in `collider_points`
} blob_polygon;

enum {
    BLOB_CHAIN_LOOP = 1,      // the last point joins the first
    BLOB_CHAIN_TWO_SIDED = 2, // a line, and not the outline of an area or the top of a platform
};

// The first and last of its points are ghosts: the neighbours of its two ends, and no part of it.
typedef struct blob_chain {
    uint32_t collider;
    blob_range points; // in `collider_points`
    uint32_t flags;
} blob_chain;

typedef struct blob_round {
    uint32_t collider;
    blob_vertex2 centers[2]; // equal for a circle
    float radius;
} blob_round;

// Kinds 20 to 29.
#define BLOB_COLLIDERS_SECTIONS(X)                                                                                     \
    X(colliders, 20, blob_collider, BLOB_COLD)                                                                         \
    X(collider_boxes, 21, blob_box, BLOB_COLD)                                                                         \
    X(collider_polygons, 22, blob_polygon, BLOB_COLD)                                                                  \
    X(collider_chains, 23, blob_chain, BLOB_COLD)                                                                      \
    X(collider_rounds, 24, blob_round, BLOB_COLD)                                                                      \
    X(collider_points, 25, blob_vertex2, BLOB_COLD)

#endif
