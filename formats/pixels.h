// One bit for each pixel and material of a painted level.
#ifndef CUBBY_FORMATS_PIXELS_H
#define CUBBY_FORMATS_PIXELS_H

#include "formats/blob.h"

enum {
    BLOB_STRIP_PIXELS = 64,
    BLOB_MOST_PIXEL_SPAN = 1 << 21, // of a box's width and height, and of its corner from the origin
};

// The part of the level that the masks cover, in whole pixels. A level has one of these, or none.
//
// `pixel_words` holds a plane for each of `materials`, in rising order. A plane is a run of upright strips from left to
// right, and a strip is a word for each row from the top, with its leftmost pixel in bit 0. So a sprite's rows lie side
// by side, and all take the same shift. The first and last strips lie outside the box and are empty, which spares a
// query any special case at the edges.
typedef struct blob_pixel_box {
    uint64_t materials;
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} blob_pixel_box;

static inline uint64_t blob_pixel_plane_words(const blob_pixel_box *box)
{
    return (((uint64_t)box->width + BLOB_STRIP_PIXELS - 1) / BLOB_STRIP_PIXELS + 2) * box->height;
}

// Kinds 115 to 119.
#define BLOB_PIXELS_SECTIONS(X)                                                                                        \
    X(pixel_box, 115, blob_pixel_box, BLOB_HOT)                                                                        \
    X(pixel_words, 116, uint64_t, BLOB_HOT)

#endif
