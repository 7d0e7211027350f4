// The floors of a 3D level, for agents that walk: the largest convex polygons that its upward faces merge into.
//
// They suit every agent, since nothing here depends on a size, a slope or a mask. A blob of release 1.0 has no floors,
// and neither has one with nothing to stand on; a planner then derives them.
#ifndef CUBBY_FORMATS_FLOORS_H
#define CUBBY_FORMATS_FLOORS_H

#include "formats/blob.h"

enum {
    BLOB_FLOOR_MOST_CORNERS = 12,
};

// Its corners are in `floor_corners`, up to the next floor's first. They are vertices, anticlockwise as seen from
// above. All of it has the same contents above it, on it and below it, so one side says whether it bears an agent.
typedef struct blob_floor {
    uint32_t first_corner;
    uint32_t cell; // one that stands on it
    uint32_t side; // of that cell
} blob_floor;

// Each cell with each floor that it stands on, in rising order of cell.
typedef struct blob_cell_floor {
    uint32_t cell;
    uint32_t floor;
} blob_cell_floor;

// Kinds 151 to 161.
#define BLOB_FLOORS_SECTIONS(X)                                                                                        \
    X(floors, 151, blob_floor, BLOB_PACKED)                                                                            \
    X(floor_corners, 152, uint32_t, BLOB_PACKED)                                                                       \
    X(cell_floors, 153, blob_cell_floor, BLOB_PACKED)

#endif
