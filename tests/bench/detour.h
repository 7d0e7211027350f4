// Detour, as the peer of the `paths` suite: a mesh for a point, with exact contours, built by Recast from a grid.
#ifndef CUBBY_BENCH_DETOUR_H
#define CUBBY_BENCH_DETOUR_H

#include "cubby/cubby.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct detour_grid {
    const bool *is_free; // row by row
    int columns;
    int rows;
    cubby_vec2 origin;
    float cell_size;
} detour_grid;

typedef struct detour_peer detour_peer;

// NULL if no size of tile gives a mesh that covers the free cells.
detour_peer *detour_build(const detour_grid *grid);
void detour_free(detour_peer *peer);
size_t detour_bytes(const detour_peer *peer);

// Its dtNavMesh.
void *detour_mesh(detour_peer *peer);

// Finds the nearest polygons, a path and its straight path. Returns its length, or -1 if it does not reach the goal.
float detour_find_path(detour_peer *peer, cubby_vec2 from, cubby_vec2 to);

CUBBY_END_DECLARATIONS

#endif
