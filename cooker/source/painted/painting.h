// The steps from a file to a level, for the files of this folder only.
#ifndef CUBBY_COOKER_SOURCE_PAINTED_PAINTING_H
#define CUBBY_COOKER_SOURCE_PAINTED_PAINTING_H

#include "cooker/source/painted/painted.h"

// What a pixel is. Labels between empty and these markers are a material plus 1, as in a source_grid.
enum {
    PAINTED_EMPTY = 0,
    PAINTED_SPAWN = 254,
    PAINTED_GOAL = 255,
};

typedef struct painted_pixel {
    uint8_t channels[3];
    uint8_t alpha;
} painted_pixel;

typedef struct painting {
    cook_context *cook;
    const painted_request *request;
    cubby_place place; // the file, and the layer if there is one
    uint32_t width;
    uint32_t height;
    painted_pixel *pixels; // row by row, until they are labelled
    uint8_t *labels;
    const char *method; // how the labels were decided, for a report
} painting;

// Gives a painting its size and pixels.
void cook_decode_png(painting *picture);

// Gives it labels, and reports the colours that match nothing.
void cook_label_pixels(painting *picture);

// Turns patches of marker colours into objects and empty pixels, and reports specks.
void cook_review_patches(painting *picture);

// Adds the simplified outlines of each material to the level.
void cook_add_painted_outlines(const painting *picture);

// Pixels of one value that touch, at a side or a corner.
typedef struct painted_patch {
    uint8_t value;
    uint64_t size;
    cook_vec2 center; // its centroid, or the middle of its nearest pixel if that is not in it; in the picture
    size_t pixel;     // the index of the pixel at `center`
} painted_patch;

typedef void painted_visitor(void *user, const painted_patch *patch);

// Visits the patches of a byte for each pixel, in the reading order of their first pixels.
void cook_visit_patches(const painting *picture, const uint8_t *values, painted_visitor *visit, void *user);

// Where a point of the picture is in the level.
cubby_place cook_painted_place(const painting *picture, cook_vec2 point);

// "empty", "spawn", "goal", or the name of a material.
const char *cook_label_name(const painting *picture, uint8_t label);

static inline size_t painted_count(const painting *picture)
{
    return (size_t)picture->width * picture->height;
}

static inline uint32_t painted_color(painted_pixel pixel)
{
    return (uint32_t)pixel.channels[0] << 16 | (uint32_t)pixel.channels[1] << 8 | pixel.channels[2];
}

#endif
