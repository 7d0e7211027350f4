// The point-in-cell kernel, compiled once for each instruction set.
#ifndef CUBBY_RUNTIME_SPACE2D_INSIDE2_H
#define CUBBY_RUNTIME_SPACE2D_INSIDE2_H

#include "runtime/core/vector/lanes.h"

// A bit for each edge that a point is surely on that side of.
typedef struct edge_sides2 {
    uint32_t within; // inside it or on it
    uint32_t clear;  // inside it and not on it
    uint32_t beyond;
} edge_sides2;

enum {
    EVERY_EDGE2 = (1 << BLOB_CELL2_EDGES) - 1,
};

#define test_edges2 LANES_NAME(test_edges2)
#define surely_holds2 LANES_NAME(surely_holds2)
#define LANES_KERNEL "runtime/space2d/inside2_kernel.h"
#include "runtime/core/vector/each_set.h"

#endif
