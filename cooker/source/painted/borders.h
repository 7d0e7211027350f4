// The borders between a picture's labels, as one graph. Two materials share each border between them, so however it is
// simplified, no gap opens.
#ifndef CUBBY_COOKER_SOURCE_PAINTED_BORDERS_H
#define CUBBY_COOKER_SOURCE_PAINTED_BORDERS_H

#include "cooker/source/painted/painting.h"

// Clockwise, with y down.
enum {
    BORDER_EAST,
    BORDER_SOUTH,
    BORDER_WEST,
    BORDER_NORTH,
    BORDER_DIRECTIONS,
};

// A corner of pixels where a border turns, or where borders meet.
typedef struct border_corner {
    int32_t x;
    int32_t y;
    uint32_t next[BORDER_DIRECTIONS]; // CUBBY_NONE where no border leaves
    uint8_t walked;                   // a bit for each direction
    bool is_kept;
} border_corner;

typedef struct border_graph {
    const painting *picture;
    COOK_ARRAY(border_corner) corners; // in reading order
    uint32_t *row_starts;              // the first corner at each y, and one more
} border_graph;

// Sets `is_kept`, such that straight lines between the kept corners stay within the tolerance of the borders, and no
// line crosses, touches or passes over another. It leaves `walked` in any state.
void cook_simplify_borders(border_graph *graph, double tolerance);

#endif
