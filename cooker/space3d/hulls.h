// The records of hulls, and the sharing of those that would be nearly empty.
#ifndef CUBBY_COOKER_SPACE3D_HULLS_H
#define CUBBY_COOKER_SPACE3D_HULLS_H

#include "cooker/space3d/facets.h"

enum {
    SHARED_HULLS = 128, // the latest, in which a cell looks for room
};

typedef struct hull_lane {
    volume_plane plane;
    uint32_t exit; // CUBBY_NONE while it has several
} hull_lane;

typedef struct hull_place {
    uint32_t hull;
    uint32_t lane;
} hull_place;

// A later hull that holds the last few planes of several cells, or their folds. A cell that has planes in it is far
// above all the others there, which therefore never decide anything for it.
typedef struct shared_hull {
    uint32_t hull;
    uint32_t count;
    volume_plane planes[BLOB_LANES3];
    uint32_t cells[BLOB_LANES3]; // whose plane each is, or CUBBY_NONE for a fold
} shared_hull;

typedef struct hull_writer {
    cook_context *cook;
    const cubby_level *level;
    COOK_ARRAY(blob_hull3) records;
    shared_hull shared[SHARED_HULLS]; // a ring
    uint32_t shared_count;
} hull_writer;

// A hull of spare planes, which all have one exit.
blob_hull3 cook_empty_hull(uint32_t exit);

uint32_t cook_append_hull(hull_writer *writer);

// Finds room in a later hull for the last few planes of `cell`, or with CUBBY_NONE for some folds.
hull_place cook_share_hull(hull_writer *writer, const hull_lane *lanes, uint32_t count, uint32_t cell);

void cook_set_hull_lane(hull_writer *writer, uint32_t cell, hull_place place, hull_lane lane);

#endif
