// Judges a region by points in it that are clear of every face, since near a face noise decides.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_SAMPLES_H
#define CUBBY_COOKER_SPACE3D_CARVE_SAMPLES_H

#include "cooker/space3d/carve/leaves.h"

// A point to judge a region by. A thin one may lie along a face, and yet reach far beyond it.
triple cook_telling_point(carve_faces *faces, const region_store *regions, blob_range region, double slack);

// A region with no fragment left, which would take the filling that a draft has at its telling point.
typedef struct region_audit {
    carve_faces *faces;
    const carve_tree *draft;
    const region_store *regions;
    blob_range region;
    double slack;
    triple point;
    carve_filling filling;
} region_audit;

// A face that crosses a region only where that is a hair thick is lost to it. If the draft has another filling towards
// one of the region's corners, this gives its plane between the two. Otherwise it gives CUBBY_NONE.
uint32_t cook_find_lost_plane(const region_audit *audit);

#endif
