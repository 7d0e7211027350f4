// What lets a sphere pass through a 3D cell without reading its triangles: each side's are enclosed in a slab.
#ifndef CUBBY_FORMATS_SLABS_H
#define CUBBY_FORMATS_SLABS_H

#include "formats/blob.h"

enum {
    BLOB_SLABS = 8,
};

// The slabs of up to eight sides. The first records are those of the cells, in order.
//
// A point's height on slab i is x[i] * p.x + y[i] * p.y + z[i] * p.z, and grows into the cell. The normal is of unit
// length, or zero if the side has no area. A spare slab is all zero.
typedef struct blob_slabs3 {
    float x[BLOB_SLABS];
    float y[BLOB_SLABS];
    float z[BLOB_SLABS];
    float inner[BLOB_SLABS]; // no point of the side is higher
    float outer[BLOB_SLABS]; // no point of the whole cell is lower
    // The cell beyond a portal, if no filter can bar the way and that cell shares its space with no other. Otherwise
    // BLOB_NONE.
    uint32_t exits[BLOB_SLABS];
    blob_range sides;
    uint32_t more;     // a later record with further sides of this cell, or 0
    uint32_t contents; // the cell's
    // 1 if a point above the `inner` of each of these sides is in the cell, and in no other. Only in a cell's first.
    uint32_t has_core;
    uint32_t reserved[3];
} blob_slabs3;

// Kinds 120 to 124.
#define BLOB_SLABS_SECTIONS(X) X(slabs3, 120, blob_slabs3, BLOB_HOT)

#endif
