// Picks the plane to cut a region by.
#ifndef CUBBY_COOKER_SPACE3D_CARVE_CHOOSE_H
#define CUBBY_COOKER_SPACE3D_CARVE_CHOOSE_H

#include "cooker/space3d/carve/regions.h"
#include "cooker/space3d/carve/tree.h"

// The fragments of one plane within the region in hand.
typedef struct plane_tally {
    uint32_t choice; // the choice that it was last counted for
    uint32_t count;
    double area;
    uint32_t seen[2]; // the last candidate that had one of them behind it, and in front
} plane_tally;

typedef struct cut_chooser {
    carve_faces *faces;
    const region_store *regions;
    const carve_fragments *fragments;
    bool is_draft;
    COOK_ARRAY(plane_tally) tallies; // by half the plane's number
    uint32_t choice;
    uint32_t candidate;
} cut_chooser;

typedef enum fragment_place {
    FRAGMENT_IN_PLANE,
    FRAGMENT_BEHIND,
    FRAGMENT_IN_FRONT,
    FRAGMENT_ACROSS, // both of those
} fragment_place;

// From the least and the greatest of its heights.
static inline fragment_place place_by_heights(cook_vec2 heights, double slack)
{
    return (fragment_place)((heights.x < -slack) + 2 * (heights.y > slack));
}

// The plane of one of the fragments, or a plane square to an axis that parts them well. There must be a fragment.
uint32_t cook_choose_cut(cut_chooser *chooser, blob_range region, blob_range fragments);

#endif
