// Lays a sprite over the level's bit planes, in runs of rows that are one word wide.
#include "runtime/core/blocking.h"
#include "runtime/core/vector/lanes.h"

#include "cubby/pixel.h"

#include <string.h>

enum {
    PIXEL_RUN_ROWS = 64,
};

typedef struct pixel_run {
    const uint64_t *sprite;
    const uint64_t *left; // the strip of the first plane that lies under the sprite's bit 0
    uint64_t columns;     // the bits that are within the sprite's width
    uint32_t shift;
    size_t rows;
} pixel_run;

LANES_INLINE uint32_t pixel_count_bits(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (uint32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static uint32_t pixel_count_words_scalar(const uint64_t *words, size_t count)
{
    uint32_t area = 0;
    for (size_t index = 0; index < count; index++) {
        area += pixel_count_bits(words[index]);
    }
    return area;
}

#if LANES_HAVE_X86
// A processor with AVX2 counts a word's bits in one instruction, and compilers know to use it.
LANES_APART LANES_TARGET_avx2 uint32_t pixel_count_words_avx2(const uint64_t *words, size_t count)
{
    uint32_t area = 0;
    for (; count >= 4; count -= 4, words += 4) {
        area += pixel_count_bits(words[0]) + pixel_count_bits(words[1]);
        area += pixel_count_bits(words[2]) + pixel_count_bits(words[3]);
    }
    return area + pixel_count_words_scalar(words, count);
}
#endif

static uint32_t pixel_count_words(const cubby_level *level, const uint64_t *words, size_t count)
{
#if LANES_HAVE_X86
    if (LANES_RUNS_FOREMOST(level)) {
        return pixel_count_words_avx2(words, count);
    }
#endif
    (void)level;
    return pixel_count_words_scalar(words, count);
}

static uint64_t pixel_window(uint64_t left, uint64_t right, uint32_t shift)
{
    return left >> shift | right << 1 << (63 - shift);
}

// Sets `shared` to what a run has in common with one plane, together with `before`. Returns whether there is anything.
static bool pixel_meet(const pixel_run *run, const uint64_t *left, const uint64_t *right, const uint64_t *before,
                       uint64_t *shared)
{
    const uint64_t *sprite = run->sprite;
    const size_t rows = run->rows;
    uint64_t any = 0;
    size_t row = 0;
#if LANES_HAVE_X86
    const __m128i down = _mm_cvtsi32_si128((int)run->shift);
    const __m128i up = _mm_cvtsi32_si128(64 - (int)run->shift);
    const __m128i columns = _mm_set1_epi64x((int64_t)run->columns);
    __m128i both = _mm_setzero_si128();
    for (; row + 2 <= rows; row += 2) {
        __m128i words = _mm_or_si128(_mm_srl_epi64(_mm_loadu_si128((const __m128i *)(left + row)), down),
                                     _mm_sll_epi64(_mm_loadu_si128((const __m128i *)(right + row)), up));
        words = _mm_and_si128(words, _mm_and_si128(_mm_loadu_si128((const __m128i *)(sprite + row)), columns));
        both = _mm_or_si128(both, words);
        words = before != NULL ? _mm_or_si128(words, _mm_loadu_si128((const __m128i *)(before + row))) : words;
        _mm_storeu_si128((__m128i *)(shared + row), words);
    }
    any = (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(both, _mm_unpackhi_epi64(both, both)));
#endif
    for (; row < rows; row++) {
        const uint64_t word = pixel_window(left[row], right[row], run->shift) & sprite[row] & run->columns;
        any |= word;
        shared[row] = before != NULL ? word | before[row] : word;
    }
    return any != 0;
}

// Makes the first of `shared` the hit, if it comes before the one so far. The run starts at (x, y) of the level.
static void pixel_note_first(const uint64_t *shared, int32_t x, int32_t y, uint32_t material, cubby_pixel_hit *hit)
{
    for (; *shared == 0; shared++) {
        y++;
    }
    x += (int32_t)pixel_count_bits(~*shared & (*shared - 1));
    if (!hit->hit || y < hit->y || (y == hit->y && x < hit->x)) {
        hit->x = x;
        hit->y = y;
        hit->material = (uint8_t)material;
        hit->hit = true;
    }
}

// Meets a run with every plane in the mask. If it returns false, `shared` is empty or untouched.
static bool pixel_meet_planes(const blob_pixel_box *box, cubby_mask mask, const pixel_run *run, int32_t x, int32_t y,
                              uint64_t *shared, cubby_pixel_hit *hit)
{
    const uint64_t *left = run->left;
    const uint64_t *before = NULL;
    for (uint64_t rest = box->materials; (rest & mask) != 0; rest &= rest - 1, left += blob_pixel_plane_words(box)) {
        const uint64_t lowest = rest & (0 - rest);
        if ((lowest & mask) != 0 && pixel_meet(run, left, left + box->height, before, shared)) {
            pixel_note_first(shared, x, y, pixel_count_bits(lowest - 1), hit);
            before = shared;
        }
    }
    return before != NULL;
}

static cubby_pixel_hit pixel_query(const cubby_level *level, const cubby_bitmap *sprite, int32_t x, int32_t y,
                                   const cubby_filter *filter, const cubby_bitmap *overlap, bool counts)
{
    if (level_pixel_box_count(level) == 0 ||
        (overlap != NULL && (overlap->width != sprite->width || overlap->height != sprite->height))) {
        const cubby_status status = level_admits(level, 2);
        return (cubby_pixel_hit){
            .x = x, .y = y, .hit = true, .status = (uint8_t)(status != CUBBY_OK ? status : CUBBY_ERROR_ARGUMENT)};
    }
    if (overlap != NULL && overlap->words != NULL) {
        memset(overlap->words, 0, cubby_bitmap_size(sprite->width, sprite->height));
    }
    const blob_pixel_box *box = level_pixel_box(level);
    const cubby_mask mask = resolve_filter(level, filter).mask & box->materials;
    const int64_t top = (int64_t)y - box->y;
    int64_t end = box->height - top < sprite->height ? box->height - top : sprite->height;
    cubby_pixel_hit hit = {0};
    for (int32_t column = 0; column < sprite->width && mask != 0; column += BLOB_STRIP_PIXELS) {
        // Measured from the empty strip to the left of the box.
        const uint64_t place = (uint64_t)((int64_t)x - box->x + column + BLOB_STRIP_PIXELS);
        const int32_t spare = column + BLOB_STRIP_PIXELS - sprite->width;
        for (int64_t row = top < 0 ? -top : 0; row < end && place < box->width + BLOB_STRIP_PIXELS;
             row += PIXEL_RUN_ROWS) {
            const size_t first = (size_t)column / BLOB_STRIP_PIXELS * sprite->height + (size_t)row;
            const pixel_run run = {
                .sprite = sprite->words + first,
                .left = level_pixel_words(level) + place / BLOB_STRIP_PIXELS * box->height + (top + row),
                .columns = UINT64_MAX >> (spare > 0 ? spare : 0),
                .shift = (uint32_t)(place % BLOB_STRIP_PIXELS),
                .rows = (size_t)(end - row < PIXEL_RUN_ROWS ? end - row : PIXEL_RUN_ROWS),
            };
            uint64_t room[PIXEL_RUN_ROWS];
            uint64_t *shared = overlap != NULL ? overlap->words + first : room;
            if (pixel_meet_planes(box, mask, &run, x + column, y + (int32_t)row, shared, &hit)) {
                hit.area += counts ? pixel_count_words(level, shared, run.rows) : 0;
                end = counts ? end : hit.y - y;
            }
        }
    }
    return hit;
}

cubby_pixel_hit cubby_first_pixel2(const cubby_level *level, const cubby_bitmap *sprite, int32_t x, int32_t y,
                                   const cubby_filter *filter)
{
    return pixel_query(level, sprite, x, y, filter, NULL, false);
}

cubby_pixel_hit cubby_overlap_pixels2(const cubby_level *level, const cubby_bitmap *sprite, int32_t x, int32_t y,
                                      const cubby_filter *filter, const cubby_bitmap *overlap)
{
    return pixel_query(level, sprite, x, y, filter, overlap, true);
}
