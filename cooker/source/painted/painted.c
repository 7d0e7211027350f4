// The order of the steps from a picture to geometry.
#include "cooker/base/limits.h"
#include "cooker/source/painted/painting.h"

#include <inttypes.h>

cubby_place cook_painted_place(const painting *picture, cook_vec2 point)
{
    cubby_place place = picture->place;
    place.position[0] = picture->request->origin.x + point.x;
    place.position[1] = picture->request->origin.y + point.y;
    place.position_size = 2;
    return place;
}

const char *cook_label_name(const painting *picture, uint8_t label)
{
    if (label >= PAINTED_SPAWN) {
        return label == PAINTED_SPAWN ? "spawn" : "goal";
    }
    return label == PAINTED_EMPTY ? "empty" : picture->request->level->materials.items[label - 1].name;
}

// A small file of noise can have a corner at every pixel, so they are counted before any is stored.
static void check_corner_count(const painting *picture)
{
    size_t count = 0;
    for (uint32_t y = 1; y < picture->height; y++) {
        const uint8_t *row = picture->labels + (size_t)y * picture->width;
        const uint8_t *above = row - picture->width;
        for (uint32_t x = 1; x < picture->width; x++) {
            count += (row[x] != row[x - 1] || above[x] != above[x - 1]) &&
                     (row[x] != above[x] || row[x - 1] != above[x - 1]);
        }
    }
    if (count > COOK_MOST_POINTS) {
        cook_fail(picture->cook, CODE_LIMIT_EXCEEDED, &picture->place, "Paint flat areas, without dithering or noise.",
                  "the picture's outlines have more than %d corners", COOK_MOST_POINTS);
    }
}

static painted_summary summarize(const painting *picture)
{
    const source_level *level = picture->request->level;
    uint64_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < painted_count(picture); i++) {
        counts[picture->labels[i]]++;
    }
    painted_summary summary = {.width = picture->width, .height = picture->height};
    for (size_t i = 0; i < level->materials.count; i++) {
        const source_material *material = &level->materials.items[i];
        const uint64_t count = counts[i + 1];
        *(material->solid ? &summary.solid_pixels : &summary.passable_pixels) += count;
        if (count > 0) {
            cook_report(picture->cook, CODE_SOLIDS_FOUND, &picture->place, NULL,
                        "%s: %" PRIu64 " pixel%s of \"%s\", by %s", material->solid ? "solid" : "passable", count,
                        count == 1 ? "" : "s", material->name, picture->method);
        }
    }
    return summary;
}

static void add_geometry(const painting *picture)
{
    const painted_request *request = picture->request;
    const source_grid grid = {
        .cells = picture->labels,
        .width = picture->width,
        .height = picture->height,
        .origin = request->origin,
        .cell_size = {1, 1},
        .layer = request->layer,
    };
    if (request->settings->simplify > 0) {
        cook_add_painted_outlines(picture);
    } else {
        COOK_PUSH(picture->cook, request->level->plane.grids, grid);
    }
    if (request->settings->pixel_masks) {
        COOK_PUSH(picture->cook, request->level->plane.pixel_grids, grid);
    } else if (request->settings->simplify > 0) {
        cook_free(picture->cook, picture->labels);
    }
}

painted_summary cook_paint_level(cook_context *cook, const painted_request *request)
{
    const cook_names *layers = &request->level->plane.layer_names;
    painting picture = {.cook = cook, .request = request, .place.file = request->file->path};
    picture.place.layer = request->layer < layers->count ? layers->items[request->layer] : NULL;
    cook_decode_png(&picture);
    cook_label_pixels(&picture);
    cook_free(cook, picture.pixels);
    picture.pixels = NULL;
    check_corner_count(&picture);
    cook_review_patches(&picture);
    const painted_summary summary = summarize(&picture);
    add_geometry(&picture);
    return summary;
}
