// What the surfaces of a carved level were made from, so that a hit can name its source.
#ifndef CUBBY_FORMATS_ORIGINS3_H
#define CUBBY_FORMATS_ORIGINS3_H

#include "formats/blob.h"

// A face of a cub or a brush, or all that a mesh has of one texture. What it lacks is BLOB_NONE, or the empty string.
typedef struct blob_origin3 {
    blob_string name; // of the step, the OBJ object or the glTF node
    blob_string texture;
    uint32_t object; // the entity
    uint32_t cub;
    uint32_t brush; // counted within the entity
    uint32_t face;
} blob_origin3;

// A convex part of a cell's surface, at a wall or where something else fills the cell beyond.
typedef struct blob_patch3 {
    blob_range corners; // in `wall_corners3`, anticlockwise as seen from the cell
    uint32_t origin;
} blob_patch3;

// Kinds 125 to 132. `cell_patches3` gives each cell a range of `patches3`. A level that is not carved has none of
// these, since its `walls3` say as much.
#define BLOB_ORIGINS3_SECTIONS(X)                                                                                      \
    X(origins3, 125, blob_origin3, BLOB_COLD)                                                                          \
    X(patches3, 126, blob_patch3, BLOB_COLD)                                                                           \
    X(cell_patches3, 127, blob_range, BLOB_COLD)

#endif
