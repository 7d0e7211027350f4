// What lets a shape pass through a 3D cell without reading its triangles: each side's are enclosed in a slab. A slab
// only has to enclose, so it is stored coarsely, in 8 bytes. A level may have none, and then every side is tested.
#ifndef CUBBY_FORMATS_SLABS_H
#define CUBBY_FORMATS_SLABS_H

#include "formats/blob.h"

enum {
    BLOB_SLABS = 8,          // that a vector tests at once; each section has so many spare slabs at its end
    BLOB_SLAB_UNIT = 128,    // a byte b of a normal stands for (b - 128) / 128
    BLOB_SLAB_HAS_CORE = 1,  // a point above the inner height of all the cell's sides is in it, and in no other
    BLOB_SLAB_IS_OPEN = 128, // no filter can bar the way, and the cell beyond shares its space with no other
};

// One for each side. A point's height is dot(normal, point - the cell's centre), and grows into the cell. The normal is
// no longer than 1.
typedef struct blob_slab3 {
    uint8_t normal[3];
    uint8_t flags; // BLOB_SLAB_HAS_CORE is set in a cell's first
} blob_slab3;

// Kinds 120 to 124; 120 is retired. `slab_heights3` holds the upper halves of floats (bfloat16). After a spare one,
// each side has two: the inner height, above which no point of the side lies, and the outer, below which none of the
// cell does.
#define BLOB_SLABS_SECTIONS(X)                                                                                         \
    X(slabs3, 121, blob_slab3, BLOB_HOT)                                                                               \
    X(slab_heights3, 122, uint16_t, BLOB_HOT)

#endif
