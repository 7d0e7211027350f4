// What steers a flyer's search: how far each 3D cell is from a few far-flung landmarks, by the shortest way (ALT, from
// Goldberg and Harrelson, 2005). The ways are those of a point with the default mask, every gate open, no teleport and
// every other link passable both ways, so they bound those of any larger agent. A level may have none, and is then
// searched more slowly.
#ifndef CUBBY_FORMATS_LANDMARKS3_H
#define CUBBY_FORMATS_LANDMARKS3_H

#include "formats/blob.h"

enum {
    BLOB_LANDMARKS3 = 8,
};

// One for each cell, in units of blob_navigation's `landmark_unit`. First comes the least distance from each landmark
// to the cell's portals and link ends, and then 255 less the greatest. Each connected part has landmarks of its own.
typedef struct blob_landmarks3 {
    uint8_t limits[2 * BLOB_LANDMARKS3];
} blob_landmarks3;

// Kind 162.
#define BLOB_LANDMARKS3_SECTIONS(X) X(landmarks3, 162, blob_landmarks3, BLOB_HOT)

#endif
