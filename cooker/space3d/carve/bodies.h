// Puts all that a level has to carve into one list of bodies.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_BODIES_H
#define CUBBY_COOKER_SPACE3D_CARVE_BODIES_H

#include "cooker/space3d/carve/faces.h"
#include "cooker/space3d/surface.h"

typedef struct carve_bodies {
    source_carving carving; // the box of sky if there is one, then the cubs, then the level's own bodies
    uint32_t first_cub;     // the body of cub 0
    // For each body, or CUBBY_NONE. Air that is not one of the source's cubs gets a further cub.
    uint32_t *cubs;
    uint32_t cub_count;
} carve_bodies;

// Reads cubs that have been welded and paired, so that a warped side folds as it would without carving.
carve_bodies cook_gather_bodies(const volume_surface *surface);

// A flag for each body: a cub of air that meets nothing else, and is convex but for slight dents. It stays one cell.
bool *cook_find_whole_cubs(const carve_bodies *bodies, const carve_faces *faces, const bool *is_overlapped);

// Whether the boxes of any two cubs share space.
bool cook_cub_boxes_overlap(const volume_surface *surface);

#endif
