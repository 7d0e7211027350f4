// Puts all that a level has to carve into one list of bodies.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_BODIES_H
#define CUBBY_COOKER_SPACE3D_CARVE_BODIES_H

#include "cooker/space3d/carve/faces.h"
#include "cooker/space3d/surface.h"
#include "cooker/write/sections.h"

typedef struct carve_bodies {
    source_carving carving; // the box of sky if there is one, then the cubs, then the level's own bodies
    uint32_t first_cub;     // the first body that is a cub
    // For each body, or CUBBY_NONE. Air that is not one of the source's cubs gets a further cub.
    uint32_t *cubs;
    uint32_t cub_count;
} carve_bodies;

// How a cub is carved. A plan has one for each, in the order that they are carved in.
typedef struct cub_turn {
    uint32_t cub;
    bool is_solid;
} cub_turn;

// Those that yield, last first, and then the rest in order. But the order of meshes means little, so those that lie
// within the air of others come last, the largest first, and are solid unless they have a passable material or a
// trigger.
cub_turn *cook_plan_cubs(const volume_surface *surface, cook_sections *sections);

// Reads cubs that have been welded and paired, so that a warped side folds as it would without carving.
// `is_whole_level` adds the sky and the level's own bodies.
carve_bodies cook_gather_bodies(const volume_surface *surface, const cub_turn *plan, bool is_whole_level);
void cook_free_bodies(cook_context *cook, carve_bodies *bodies);

// A flag for each body: a cub of air that meets nothing else, and is convex but for slight dents. It stays one cell.
bool *cook_find_whole_cubs(const carve_bodies *bodies, const carve_faces *faces, const bool *is_overlapped);

// Whether the boxes of any two cubs share space.
bool cook_cub_boxes_overlap(const volume_surface *surface);

#endif
