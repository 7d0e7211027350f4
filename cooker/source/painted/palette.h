// Matching pixels to the colours of the settings.
#ifndef CUBBY_COOKER_SOURCE_PAINTED_PALETTE_H
#define CUBBY_COOKER_SOURCE_PAINTED_PALETTE_H

#include "cooker/source/painted/painting.h"

// A pixel's match is the index of a colour, or one of these.
enum {
    PAINTED_CLEAR = 254,
    PAINTED_UNMATCHED = 255,
};

typedef struct painted_entry {
    painted_pixel color;
    int32_t tolerance;
    int32_t priority;
    uint8_t label;
    bool is_solid;
} painted_entry;

typedef struct painted_palette {
    const painting *picture;
    painted_entry entries[PAINTED_CLEAR];
    uint32_t count;
    uint8_t *matches; // for each pixel
} painted_palette;

// The colour that a pixel stands for if it is part of an anti-aliased edge, or else its match.
uint8_t cook_resolve_edge(const painted_palette *palette, uint32_t x, uint32_t y);

// The likeliest colour for a pixel that neither matches one nor is part of an edge; PAINTED_CLEAR if there is none.
uint8_t cook_guess_color(const painted_palette *palette, uint32_t x, uint32_t y);

// The square of the distance between two colours.
static inline int32_t painted_distance(painted_pixel one, painted_pixel other)
{
    int32_t sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int32_t difference = one.channels[channel] - other.channels[channel];
        sum += difference * difference;
    }
    return sum;
}

#endif
