// Verifies the pixel sections.
#include "runtime/core/verify.h"

bool cubbyi_verify_pixels(const cubby_level *level)
{
    if (level_pixel_box_count(level) == 0 || !in_2d(level->dimensions)) {
        return level_pixel_box_count(level) == 0;
    }
    const blob_pixel_box *box = level_pixel_box(level);
    const uint32_t most = BLOB_MOST_PIXEL_SPAN;
    uint64_t words = 0;
    uint32_t materials = 0;
    for (uint64_t rest = box->materials; rest != 0; rest >>= 1) {
        words += (rest & 1) * blob_pixel_plane_words(box);
        materials++;
    }
    return box->width <= most && box->height <= most && (uint32_t)box->x + most <= 2 * most &&
           (uint32_t)box->y + most <= 2 * most && materials <= level_materials_count(level) &&
           words == level_pixel_words_count(level);
}
