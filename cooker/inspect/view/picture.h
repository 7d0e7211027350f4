// A picture as a list of drawing steps, in pixels with y down, from which come both SVG and PNG.
#ifndef CUBBY_COOKER_INSPECT_VIEW_PICTURE_H
#define CUBBY_COOKER_INSPECT_VIEW_PICTURE_H

#include "cooker/base/numbers.h"
#include "cooker/base/text.h"

// 0xRRGGBBAA. Zero draws nothing.
typedef uint32_t view_color;

typedef struct view_style {
    view_color fill;
    view_color stroke;
    double width; // of the stroke
} view_style;

// Three bytes a pixel, row by row.
typedef struct view_image {
    uint8_t *pixels;
    uint32_t width;
    uint32_t height;
} view_image;

typedef struct view_ring {
    size_t first;
    size_t count;
    bool closed;
} view_ring;

// Rings that are filled as one, so that no seam shows between those that touch; or else one line of text.
typedef struct view_step {
    view_style style;
    size_t first_ring;
    size_t ring_count;
    const char *text;
    cook_vec2 anchor; // the left end of its baseline
    const char *role; // its class in SVG; never a user's text
} view_step;

typedef struct view_picture {
    cook_context *cook;
    uint32_t width;
    uint32_t height;
    view_color background;
    view_image backdrop; // optional, at the top left
    COOK_ARRAY(view_step) steps;
    COOK_ARRAY(view_ring) rings;
    COOK_ARRAY(cook_vec2) points;
} view_picture;

// All text is of one size, and every character is equally wide.
enum {
    VIEW_CHARACTER_WIDTH = 8,
    VIEW_TEXT_HEIGHT = 13,
};

// Starts a step, to which the next rings belong.
void cook_view_begin(view_picture *picture, const char *role, view_style style);

// Either winding will do. A ring that lies wholly off the picture is dropped.
void cook_view_add_ring(view_picture *picture, const cook_vec2 *points, size_t count, bool closed);
void cook_view_add_line(view_picture *picture, cook_vec2 from, cook_vec2 to);
void cook_view_add_box(view_picture *picture, cook_vec2 minimum, cook_vec2 maximum);
void cook_view_add_regular(view_picture *picture, cook_vec2 center, double radius, uint32_t sides);

// Whether the present step has drawn anything.
bool cook_view_step_is_used(const view_picture *picture);

// A step of its own. `text` may be any bytes; `halo` is drawn around it, to keep it legible.
void cook_view_add_text(view_picture *picture, cook_vec2 anchor, const char *text, view_color color, view_color halo);
double cook_view_text_width(cook_context *cook, const char *text);

// The <svg> element, which can stand alone or inside HTML.
cook_text cook_view_encode_svg(const view_picture *picture);

// The same steps as pixels, and pixels as a PNG file.
view_image cook_view_render(const view_picture *picture);
cook_text cook_view_encode_png(cook_context *cook, const view_image *image);

#endif
