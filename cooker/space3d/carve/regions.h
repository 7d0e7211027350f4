// The convex regions of space that a tree is cutting up. They lie end to end in one store, as on a stack.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_REGIONS_H
#define CUBBY_COOKER_SPACE3D_CARVE_REGIONS_H

#include "cooker/space3d/carve/exact.h"
#include "formats/blob.h"

typedef struct region_side {
    exact_polygon polygon;
    uint32_t inward; // the polygon's plane, or its opposite
    uint32_t node;   // whose cut made it, or CUBBY_NONE
} region_side;

// A region is a range of `sides`.
typedef struct region_store {
    const exact_planes *planes;
    COOK_ARRAY(region_side) sides;
    exact_corners corners;
} region_store;

// The cube that holds the whole level.
blob_range cook_whole_region(region_store *store);

// Cuts a region by a plane that passes through its inside. Gives the part behind, the part in front, and the cut.
exact_polygon cook_split_region(region_store *store, blob_range region, uint32_t plane, uint32_t node,
                                blob_range parts[2]);

// The least and the greatest height of a region above a plane, in x and y.
cook_vec2 cook_region_heights(const region_store *store, blob_range region, volume_plane plane);

// A point inside it.
triple cook_region_middle(const region_store *store, blob_range region);

double cook_region_volume(const region_store *store, blob_range region);

// Whether it is thinner than `thickness` across one of its sides.
bool cook_region_is_thin(const region_store *store, blob_range region, double thickness);

// The area of the region's surface that is in front of a plane, and in `cut` the area of the plane within it.
double cook_region_area(const region_store *store, blob_range region, volume_plane plane, double *cut);

#endif
