// The query `pixels`.
#include "cooker/cli/query.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SIDE = 4096,
};

static bool is_whole(float value, float lowest, float highest)
{
    return value >= lowest && value <= highest && value == floorf(value);
}

static cubby_bitmap new_bitmap(cook_context *cook, size_t width, size_t height)
{
    cubby_bitmap bitmap = {.width = (uint16_t)width, .height = (uint16_t)height};
    bitmap.words = cook_allocate(cook, cubby_bitmap_size(bitmap.width, bitmap.height), 1);
    return bitmap;
}

// Reads rows of # and . with a slash between them.
static cubby_bitmap read_drawing(query_line *query, const char *text)
{
    const size_t width = strcspn(text, "/");
    const size_t length = strlen(text) + 1;
    const size_t height = length / (width + 1);
    bool is_good = width > 0 && width <= MOST_SIDE && height <= MOST_SIDE && length % (width + 1) == 0;
    const cubby_bitmap sprite = new_bitmap(query->cook, is_good ? width : 0, is_good ? height : 0);
    for (size_t index = 0; index + 1 < length && is_good; index++) {
        const size_t x = index % (width + 1);
        is_good = strchr(x == width ? "/" : "#.", text[index]) != NULL;
        if (is_good && text[index] == '#') {
            sprite.words[x / 64 * height + index / (width + 1)] |= (uint64_t)1 << x % 64;
        }
    }
    if (!is_good) {
        query_refuse(query, "sprite takes equal rows of # and . between slashes, as in .#./###, not '%s'.", text);
    }
    return sprite;
}

static cubby_bitmap read_sprite(query_line *query)
{
    float size[2] = {1, 1};
    const bool has_size = query_numbers(query, "size", size, 2);
    const char *drawing = query_text(query, "sprite", NULL);
    if (drawing != NULL && has_size) {
        query_refuse(query, "give size or sprite, not both.");
    } else if (drawing != NULL) {
        return read_drawing(query, drawing);
    } else if (!is_whole(size[0], 1, MOST_SIDE) || !is_whole(size[1], 1, MOST_SIDE)) {
        query_refuse(query, "size takes two whole numbers from 1 to %d.", MOST_SIDE);
    } else {
        const cubby_bitmap box = new_bitmap(query->cook, (size_t)size[0], (size_t)size[1]);
        memset(box.words, 0xFF, cubby_bitmap_size(box.width, box.height));
        return box;
    }
    return (cubby_bitmap){0};
}

static void write_drawing(query_line *query, const char *key, const cubby_bitmap *bitmap)
{
    char *row = COOK_NEW(query->cook, char, bitmap->width + 1U);
    cook_begin_array(query->json, key);
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = 0; x < bitmap->width; x++) {
            row[x] = cubby_bitmap_get(bitmap, x, y) ? '#' : '.';
        }
        cook_put_string(query->json, NULL, row);
    }
    cook_end_array(query->json);
    cook_free(query->cook, row);
}

static void write_overlap(query_line *query, const cubby_bitmap *sprite, cubby_vec2 corner)
{
    const cubby_bitmap overlap = new_bitmap(query->cook, sprite->width, sprite->height);
    const cubby_pixel_hit hit =
        cubby_overlap_pixels2(query->level, sprite, (int32_t)corner.x, (int32_t)corner.y, &query->filter, &overlap);
    cubby_material material;
    query_accept(query, (cubby_status)hit.status);
    cook_put_bool(query->json, "hit", hit.hit);
    cook_put_integer(query->json, "area", hit.area);
    if (hit.hit && cubby_get_material(query->level, hit.material, &material)) {
        cook_put_point2(query->json, "first", (cubby_vec2){(float)hit.x, (float)hit.y});
        cook_put_string(query->json, "material", material.name);
    } else {
        cook_put_string(query->json, "first", NULL);
        cook_put_string(query->json, "material", NULL);
    }
    if (query_flag(query, "draw")) {
        write_drawing(query, "overlap", &overlap);
    }
    cook_free(query->cook, overlap.words);
}

static void answer_pixels(query_line *query)
{
    const cubby_vec2 corner = query_point2(query, 0);
    cubby_pixel_info info;
    if (!cubby_get_pixel_info(query->level, &info)) {
        query_refuse(query, "the level has no pixel masks. Set `pixel_masks` under `painted` in its settings.");
    }
    if (!is_whole(corner.x, -0x1p24F, 0x1p24F) || !is_whole(corner.y, -0x1p24F, 0x1p24F)) {
        query_refuse(query, "a sprite's corner is a whole pixel, within 2^24 of the origin.");
    }
    const cubby_bitmap sprite = read_sprite(query);
    if (query->error == NULL) {
        write_overlap(query, &sprite, corner);
    }
    cook_free(query->cook, sprite.words);
}

const query_verb query_pixel_verbs[] = {
    {.name = "pixels",
     .usage = "CORNER [size=W,H | sprite=.#./###] [draw=true]",
     .summary = "hit, area, first, material; with draw, overlap",
     .point_count = 1,
     .keys = "size sprite draw",
     .dimensions = 2,
     .answer = answer_pixels},
    {0},
};
