// How large a ball can pass each 3D portal with no look at a triangle. It holds for the default mask or a part of it,
// whichever gates are closed but its own. A larger ball, or one in a level that has no clearances, finds its room from
// the walls.
#ifndef CUBBY_FORMATS_CLEARANCES3_H
#define CUBBY_FORMATS_CLEARANCES3_H

#include "formats/blob.h"

#include <string.h>

enum {
    BLOB_CLEARANCE3_EDGES = 8, // at most, round a portal that is plain
    BLOB_CLEARANCE3_HAIR = 8,  // units: to a ball so small, even a portal in a sharp wedge is plain
};

// One for each waypoint. Radii are graded by blob_clearance3_grade(), and 0 promises nothing.
typedef struct blob_clearance3 {
    // Up to this radius the portal is *plain*: the ball fits at the waypoint, and the room round it is in one piece,
    // which is about the portal less a radius at each edge and corner that is walled.
    uint8_t plain;
    uint8_t walled_edges;   // a bit for each
    uint8_t walled_corners; // only between edges that are not
    // The straight lines from the waypoint to the centres of its lower and upper cells may be narrower than `plain`.
    // Four bits for each say by how many pairs of grades, where 15 promises nothing.
    uint8_t ways;
} blob_clearance3;

static inline int blob_clearance3_way(blob_clearance3 clearance, int side)
{
    const int pairs = clearance.ways >> 4 * side & 15;
    return pairs < 15 ? clearance.plain - 2 * pairs : 0;
}

// Eight grades to each doubling, from 1 for a radius of 1. The unit is 2^-18 of the level's largest coordinate.
static inline uint8_t blob_clearance3_grade(float units)
{
    const float held = units < 0x1p30F ? units : 0x1p30F;
    uint32_t bits = 0;
    memcpy(&bits, &held, sizeof bits);
    return (uint8_t)(held >= 1 ? (bits >> 20) - (127 << 3) + 1 : 0);
}

// Kind 163.
#define BLOB_CLEARANCES3_SECTIONS(X) X(clearances3, 163, blob_clearance3, BLOB_HOT)

#endif
