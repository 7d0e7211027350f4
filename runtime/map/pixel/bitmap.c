// Turns a sprite's alpha into the bit mask that pixel queries take.
#include "runtime/core/sections.h"
#include "runtime/core/vector/targets.h"

#include "cubby/pixel.h"

#if LANES_HAVE_X86
#include <emmintrin.h>
#endif

size_t cubby_bitmap_size(uint16_t width, uint16_t height)
{
    return ((size_t)width + BLOB_STRIP_PIXELS - 1) / BLOB_STRIP_PIXELS * height * sizeof(uint64_t);
}

static uint64_t bitmap_word(const uint8_t *rgba, size_t count, uint8_t threshold)
{
    uint64_t word = 0;
#if LANES_HAVE_X86
    for (; count >= 4; count -= 4) {
        const __m128i alphas = _mm_srli_epi32(_mm_loadu_si128((const __m128i *)(rgba + 4 * count - 16)), 24);
        const __m128i opaque = _mm_cmpgt_epi32(alphas, _mm_set1_epi32(threshold));
        word = word << 4 | (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(opaque));
    }
#endif
    for (; count > 0; count--) {
        word = word << 1 | (rgba[4 * count - 1] > threshold);
    }
    return word;
}

void cubby_bitmap_from_rgba(const cubby_bitmap *bitmap, const void *rgba, size_t stride, uint8_t threshold)
{
    const size_t width = bitmap->width;
    const size_t row_bytes = stride != 0 ? stride : 4 * width;
    uint64_t *word = bitmap->words;
    for (size_t x = 0; x < width; x += BLOB_STRIP_PIXELS) {
        const size_t count = width - x < BLOB_STRIP_PIXELS ? width - x : BLOB_STRIP_PIXELS;
        for (size_t y = 0; y < bitmap->height; y++) {
            *word++ = bitmap_word((const uint8_t *)rgba + y * row_bytes + 4 * x, count, threshold);
        }
    }
}

bool cubby_bitmap_get(const cubby_bitmap *bitmap, int32_t x, int32_t y)
{
    const size_t column = (uint32_t)x;
    const size_t row = (uint32_t)y;
    return column < bitmap->width && row < bitmap->height &&
           (bitmap->words[column / BLOB_STRIP_PIXELS * bitmap->height + row] >> column % BLOB_STRIP_PIXELS & 1) != 0;
}

bool cubby_get_pixel_info(const cubby_level *level, cubby_pixel_info *info)
{
    if (level_pixel_box_count(level) == 0) {
        return false;
    }
    const blob_pixel_box *box = level_pixel_box(level);
    *info = (cubby_pixel_info){box->materials, box->x, box->y, box->width, box->height, {0}};
    return true;
}
