// Finds where a long, narrow piece runs along a sheet, as the riser of a stair does between two treads.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_RISERS_H
#define CUBBY_COOKER_SPACE3D_CARVE_RISERS_H

#include "cooker/space3d/carve/faces.h"

// A stretch of a polygon that is within reach of one sheet, from edge to edge.
typedef struct carve_riser {
    uint32_t face;
    volume_plane ends[2]; // facing outward
} carve_riser;

typedef struct riser_finder {
    const carve_faces *faces;
    bool (*matters)(void *user, triple middle); // of a riser
    void *user;
    volume_points clipped[2]; // scratch
} riser_finder;

// The first riser that matters. Its face is CUBBY_NONE if there is none.
carve_riser cook_find_riser(riser_finder *finder, const volume_points *polygon);

#endif
