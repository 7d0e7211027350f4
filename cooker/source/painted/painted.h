// Painted levels: a PNG picture becomes a grid of materials or simplified outlines, with its spawns and goals.
#ifndef CUBBY_COOKER_SOURCE_PAINTED_PAINTED_H
#define CUBBY_COOKER_SOURCE_PAINTED_PAINTED_H

#include "cooker/base/files.h"
#include "cooker/source/settings/settings.h"

// Where a picture goes in a level, and how it is read.
typedef struct painted_request {
    const cook_file *file;
    const settings_painted *settings;
    source_level *level;
    uint32_t layer;             // CUBBY_NONE if the picture is the whole level
    cook_vec2 origin;           // of its top left corner
    uint32_t transparent_color; // 0xFFRRGGBB, or 0 for none
    const char *material;       // in place of `wall`; or NULL
    uint64_t earlier_pixels;    // of the level's other pictures, which count towards its limit
} painted_request;

typedef struct painted_summary {
    uint32_t width;
    uint32_t height;
    uint64_t solid_pixels;
    uint64_t passable_pixels;
} painted_summary;

painted_summary cook_paint_level(cook_context *cook, const painted_request *request);

#endif
