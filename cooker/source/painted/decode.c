// Any PNG file as 8-bit RGBA. Samples are taken as they are stored: gamma and colour profiles would move them away from
// the values that the artist picked, and differently from one build of libpng to the next.
#include "cooker/base/limits.h"
#include "cooker/base/text.h"
#include "cooker/source/painted/painting.h"

#include <png.h>
#include <string.h>

enum {
    MOST_DEFLATE_RATIO = 1032,
    ROWS_PER_PROGRESS = 256,
};

typedef struct png_decoder {
    painting *picture;
    png_structp png;
    png_infop info;
    size_t offset;
    bool lacks_memory;
    bool lost_transparency;
} png_decoder;

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    png_decoder *decoder = png_get_mem_ptr(png);
    void *memory = cook_try_resize(decoder->picture->cook, NULL, size);
    decoder->lacks_memory |= memory == NULL;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    const png_decoder *decoder = png_get_mem_ptr(png);
    cook_free(decoder->picture->cook, memory);
}

static _Noreturn void fail(const png_decoder *decoder, const char *reason)
{
    const painting *picture = decoder->picture;
    if (decoder->lacks_memory) {
        cook_abort(picture->cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    cook_fail(picture->cook, CODE_BAD_PICTURE, &picture->place, "Export it again, as a PNG file.",
              "the picture cannot be read: %s", reason);
}

// libpng expects to be jumped out of, and all that it holds is the context's memory.
static void on_error(png_structp png, png_const_charp message)
{
    fail(png_get_error_ptr(png), message);
}

// libpng drops a damaged tRNS chunk with only a warning, which would turn hidden colours into walls.
static void on_warning(png_structp png, png_const_charp message)
{
    png_decoder *decoder = png_get_error_ptr(png);
    decoder->lost_transparency |= strncmp(message, "tRNS:", strlen("tRNS:")) == 0;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    png_decoder *decoder = png_get_io_ptr(png);
    const cook_file *file = decoder->picture->request->file;
    if (size > file->size - decoder->offset) {
        fail(decoder, "the file is cut short");
    }
    memcpy(bytes, file->bytes + decoder->offset, size);
    decoder->offset += size;
}

static void check_size(const png_decoder *decoder)
{
    const painting *picture = decoder->picture;
    const painted_request *request = picture->request;
    const uint64_t count = (uint64_t)picture->width * picture->height;
    if (count > COOK_MOST_LAYER_CELLS || picture->width > COOK_MOST_COORDINATE ||
        picture->height > COOK_MOST_COORDINATE) {
        cook_fail(picture->cook, CODE_LIMIT_EXCEEDED, &picture->place, "Split the picture, or scale it down.",
                  "the picture is %u by %u pixels, and the limits are %d in all and %d on a side", picture->width,
                  picture->height, COOK_MOST_LAYER_CELLS, COOK_MOST_COORDINATE);
    }
    if (request->earlier_pixels + count > COOK_MOST_LEVEL_CELLS) {
        cook_fail(picture->cook, CODE_LIMIT_EXCEEDED, &picture->place, "Split the level, or merge its masks.",
                  "the level's masks have more than %d pixels in all", COOK_MOST_LEVEL_CELLS);
    }
    const uint64_t stored = ((uint64_t)png_get_rowbytes(decoder->png, decoder->info)) * picture->height;
    if (stored / MOST_DEFLATE_RATIO > request->file->size - decoder->offset) {
        fail(decoder, cook_format(picture->cook, "it claims %u by %u pixels, which a file of %zu bytes cannot hold",
                                  picture->width, picture->height, request->file->size));
    }
}

// Each row holds a byte for each pixel so far. libpng would paint an index past the palette black, in silence.
static void expand_palette(const png_decoder *decoder)
{
    const painting *picture = decoder->picture;
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0;
    int alpha_count = 0;
    png_get_PLTE(decoder->png, decoder->info, &colors, &color_count);
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, NULL);
    for (uint32_t y = 0; y < picture->height; y++) {
        painted_pixel *row = picture->pixels + (size_t)y * picture->width;
        for (uint32_t x = picture->width; x-- > 0;) {
            const int index = ((const uint8_t *)row)[x];
            if (index >= color_count) {
                fail(decoder, cook_format(picture->cook, "pixel %u,%u has a colour that its palette lacks", x, y));
            }
            row[x] = (painted_pixel){{colors[index].red, colors[index].green, colors[index].blue},
                                     index < alpha_count ? alphas[index] : UINT8_MAX};
        }
    }
}

static void read_pixels(const png_decoder *decoder)
{
    painting *picture = decoder->picture;
    png_structp png = decoder->png;
    const bool has_palette = png_get_color_type(png, decoder->info) == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder->info);
    picture->pixels = cook_resize(picture->cook, NULL, painted_count(picture), sizeof(painted_pixel));
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < picture->height; y++) {
            if (y % ROWS_PER_PROGRESS == 0) {
                cook_progress(picture->cook, "read", (pass + (double)y / picture->height) / passes);
            }
            png_read_row(png, (png_bytep)(picture->pixels + (size_t)y * picture->width), NULL);
        }
    }
    png_read_end(png, decoder->info);
    if (has_palette) {
        expand_palette(decoder);
    }
}

void cook_decode_png(painting *picture)
{
    png_decoder decoder = {.picture = picture};
    decoder.png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning, &decoder, allocate, release);
    decoder.info = png_create_info_struct(decoder.png);
    if (decoder.info == NULL) {
        fail(&decoder, "libpng is not the version that Cubby was built with");
    }
    png_set_read_fn(decoder.png, &decoder, read_bytes);
    png_set_user_limits(decoder.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // check_size() explains the limits better
    png_set_keep_unknown_chunks(decoder.png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // skips all that is not pixels
    png_read_info(decoder.png, decoder.info);
    picture->width = png_get_image_width(decoder.png, decoder.info);
    picture->height = png_get_image_height(decoder.png, decoder.info);
    const bool has_alpha = (png_get_color_type(decoder.png, decoder.info) & PNG_COLOR_MASK_ALPHA) != 0;
    check_size(&decoder);
    read_pixels(&decoder);
    if (decoder.lost_transparency && !has_alpha) {
        fail(&decoder, "its tRNS chunk, which says what is transparent, is damaged or out of place");
    }
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
}
