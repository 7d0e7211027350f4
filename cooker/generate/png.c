// PNG files without compression. What a compressor writes depends on its version, and these bytes are hashed and
// compared on every platform.
#include "cooker/generate/generators.h"

#include <string.h>
#include <zlib.h>

static void put_bytes(cook_context *cook, cook_bytes *file, const void *bytes, size_t size)
{
    COOK_RESERVE(cook, *file, file->count + size);
    memcpy(file->items + file->count, bytes, size);
    file->count += size;
}

static void put_big_endian(cook_context *cook, cook_bytes *file, uint32_t value)
{
    const uint8_t bytes[4] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    put_bytes(cook, file, bytes, sizeof bytes);
}

static void put_chunk(cook_context *cook, cook_bytes *file, const char *type, const cook_bytes *content)
{
    put_big_endian(cook, file, (uint32_t)content->count);
    const size_t start = file->count;
    put_bytes(cook, file, type, 4);
    if (content->count > 0) {
        put_bytes(cook, file, content->items, content->count);
    }
    put_big_endian(cook, file, (uint32_t)crc32(0, file->items + start, (uInt)(file->count - start)));
}

// A zlib stream with one stored block for each row, which is well within a block's 65,535 bytes.
static cook_bytes store_rows(cook_context *cook, const uint8_t *pixels, uint32_t row_size, uint32_t height)
{
    cook_bytes stream = {0};
    put_bytes(cook, &stream, "\x78\x01", 2);
    uLong checksum = 1;
    const uint32_t length = row_size + 1;
    for (uint32_t y = 0; y < height; y++) {
        // Whether it is the last block, its length, that length's complement, and the row's filter.
        const uint8_t head[6] = {y + 1 == height,  (uint8_t)length,         (uint8_t)(length >> 8),
                                 (uint8_t)~length, (uint8_t)(~length >> 8), 0};
        put_bytes(cook, &stream, head, sizeof head);
        put_bytes(cook, &stream, pixels + (size_t)y * row_size, row_size);
        checksum = adler32(checksum, stream.items + stream.count - length, length);
    }
    put_big_endian(cook, &stream, (uint32_t)checksum);
    return stream;
}

cook_bytes cook_encode_plain_png(cook_context *cook, const uint8_t *pixels, uint32_t width, uint32_t height,
                                 generate_pixels format)
{
    const uint8_t depth_and_type[5] = {format == GENERATE_GREY16 ? 16 : 8, format == GENERATE_GREY16 ? 0 : 2};
    cook_bytes header = {0};
    put_big_endian(cook, &header, width);
    put_big_endian(cook, &header, height);
    put_bytes(cook, &header, depth_and_type, sizeof depth_and_type);
    const cook_bytes rows = store_rows(cook, pixels, width * (uint32_t)format, height);

    cook_bytes file = {0};
    put_bytes(cook, &file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(cook, &file, "IHDR", &header);
    put_chunk(cook, &file, "IDAT", &rows);
    put_chunk(cook, &file, "IEND", &(cook_bytes){0});
    cook_free(cook, header.items);
    cook_free(cook, rows.items);
    return file;
}
