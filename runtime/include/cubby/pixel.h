// Pixel-perfect tests of a sprite against a level that was cooked with pixel masks.
//
// There is one convention: (x, y) is where the sprite's top left pixel lies in the level, so the sprite's pixel (i, j)
// is tested against the level's pixel (x + i, y + j). Beyond the masks all is empty. They hold what was painted, and
// not shapes, gates or a closed border, so only a filter's `mask` counts.
#ifndef CUBBY_PIXEL_H
#define CUBBY_PIXEL_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

/// One bit for each pixel, in memory of the caller's. Pixel (x, y) is bit x % 64 of words[x / 64 * height + y].
/// Queries only read a sprite, so threads may share it.
typedef struct cubby_bitmap {
    uint64_t *words; ///< cubby_bitmap_size() bytes
    uint16_t width;
    uint16_t height;
    uint32_t reserved[3];
} cubby_bitmap;

/// The part of the level that its masks cover, in pixels.
typedef struct cubby_pixel_info {
    cubby_mask materials; ///< those that were painted
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t reserved[4];
} cubby_pixel_info;

/// A query that cannot be answered has a `status`, and reads as a hit at the sprite's corner. A level without masks
/// gives CUBBY_ERROR_ARGUMENT.
typedef struct cubby_pixel_hit {
    int32_t x; ///< in the level: the leftmost shared pixel of the topmost row that has one; 0 on a miss
    int32_t y;
    uint32_t area;    ///< how many pixels are shared; only cubby_overlap_pixels2() counts them
    uint8_t material; ///< of that first pixel; the lowest in the mask, where layers put several there
    bool hit;
    uint8_t status; ///< a cubby_status
    uint32_t reserved[2];
} cubby_pixel_hit;

/// The bytes that a bitmap's words take.
CUBBY_API size_t cubby_bitmap_size(uint16_t width, uint16_t height);

/// Fills a bitmap, whose words and size the caller has set, from rows of four-byte pixels with alpha last. A bit is set
/// where alpha is above `threshold`; 127 is usual. `stride` is the bytes from one row to the next, and 0 is 4 * width.
CUBBY_API void cubby_bitmap_from_rgba(const cubby_bitmap *bitmap, const void *rgba, size_t stride, uint8_t threshold);

/// False outside the bitmap.
CUBBY_API bool cubby_bitmap_get(const cubby_bitmap *bitmap, int32_t x, int32_t y);

/// Returns false, and leaves `info` alone, if the level has no pixel masks or they are still compressed.
CUBBY_API bool cubby_get_pixel_info(const cubby_level *level, cubby_pixel_info *info);

/// Finds the first pixel that a sprite shares with the level, and looks no further down than that.
CUBBY_API cubby_pixel_hit cubby_first_pixel2(const cubby_level *level, const cubby_bitmap *sprite, int32_t x, int32_t y,
                                             const cubby_filter *filter);

/// The same, but it also counts the shared pixels. Unless `overlap` is NULL they are drawn there, as they lie in the
/// sprite. It must have the sprite's width and height, and words of its own, which an error leaves alone.
CUBBY_API cubby_pixel_hit cubby_overlap_pixels2(const cubby_level *level, const cubby_bitmap *sprite, int32_t x,
                                                int32_t y, const cubby_filter *filter, const cubby_bitmap *overlap);

CUBBY_END_DECLARATIONS

#endif
