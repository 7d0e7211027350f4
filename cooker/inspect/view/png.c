// Encodes pixels as a PNG file.
#include "cooker/inspect/view/picture.h"

#include <png.h>

cook_text cook_view_encode_png(cook_context *cook, const view_image *image)
{
    png_image header = {
        .version = PNG_IMAGE_VERSION, .width = image->width, .height = image->height, .format = PNG_FORMAT_RGB};
    // Deflate cannot grow the rows, each with its filter byte, by more than this.
    const size_t row_bytes = ((size_t)image->width * 3 + 1) * image->height;
    png_alloc_size_t size = row_bytes + row_bytes / 64 + 4096;
    cook_text file = {0};
    COOK_RESERVE(cook, file, size);
    if (!png_image_write_to_memory(&header, file.items, &size, 0, image->pixels, 0, NULL)) {
        cook_abort(cook, CUBBY_COOK_OUT_OF_MEMORY);
    }
    file.count = size;
    return file;
}
