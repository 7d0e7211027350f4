// A stroke font for ASCII, so that a PNG needs no font file.
#ifndef CUBBY_COOKER_INSPECT_VIEW_FONT_H
#define CUBBY_COOKER_INSPECT_VIEW_FONT_H

#include <stdint.h>

enum {
    VIEW_FONT_BASELINE = 7
};

// Polylines separated by spaces, each a run of two-digit points: x from 0 to 4, then y from 0 at the top of a capital
// to 9 at the foot of a descender. A character that the font lacks is a box.
const char *cook_view_glyph(uint32_t character);

#endif
