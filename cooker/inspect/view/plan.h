// A level seen from above: a picture, the way from the level's coordinates to its pixels, and a legend.
#ifndef CUBBY_COOKER_INSPECT_VIEW_PLAN_H
#define CUBBY_COOKER_INSPECT_VIEW_PLAN_H

#include "cooker/inspect/view/picture.h"
#include "cubby/cubby.h"
#include "cubby/inspect.h"

#define VIEW_PAPER 0xFFFFFFFFU
#define VIEW_FLOOR 0xF6F3EBFFU
#define VIEW_INK 0x1F2633FFU
#define VIEW_RED 0xD92D20FFU
#define VIEW_AMBER 0xC26A00FFU
#define VIEW_GREEN 0x12924FFFU
#define VIEW_BLUE 0x1D63EDFFU
#define VIEW_VIOLET 0x8A3FD1FFU
#define VIEW_GATE 0xB5651DFFU

static inline view_color view_fade(view_color color, uint32_t alpha)
{
    return (color & ~0xFFU) | alpha;
}

typedef struct view_options {
    const char *title;
    uint32_t width; // the level is fitted into this many pixels
    uint32_t height;
    uint32_t hidden;              // cubby_picture_part
    const cubby_level *companion; // NULL, or another level that the frame must also hold
    bool has_region;
    cook_vec2 region[2]; // opposite corners of what to show: x and y in 2D, the two axes besides up in 3D
} view_options;

typedef enum view_symbol {
    VIEW_SYMBOL_AREA,
    VIEW_SYMBOL_LINE,
    VIEW_SYMBOL_DOT,
    VIEW_SYMBOL_DIAMOND,
    VIEW_SYMBOL_TRIANGLE,
} view_symbol;

typedef struct view_key {
    const char *label;
    view_symbol symbol;
    view_style style;
} view_key;

typedef struct view_label {
    const char *text;
    cook_vec2 at; // the pixel that it names
    double distance;
    view_color color;
    bool prefers_above; // what it names is wide, and would be covered
    bool is_vital;      // it is drawn even over another
} view_label;

typedef struct view_plan {
    view_picture picture;
    const cubby_level *level;
    cubby_level_info info;
    view_options options;
    triple right; // the level's axes that run right and down the picture, and out of it
    triple down;
    triple up;
    cook_vec2 origin; // on those axes, of pixel 0,0
    double scale;     // pixels for each unit
    COOK_ARRAY(view_key) legend;
    COOK_ARRAY(view_label) labels;
} view_plan;

// Draws a level's solids, cells, waypoints and objects. Add to it, and then call cook_view_finish_plan().
view_plan *cook_view_draw_plan(cook_context *cook, const cubby_level *level, const view_options *options);

// Adds the labels, the title and the legend.
const view_picture *cook_view_finish_plan(view_plan *plan);

cook_vec2 cook_view_project(const view_plan *plan, cubby_vec3 point);
cook_vec2 cook_view_project2(const view_plan *plan, cubby_vec2 point);

// Names a point, if it is in sight. This sets the label's `at`.
void cook_view_add_label(view_plan *plan, cubby_vec3 point, view_label label);

// Lists the present step in the legend, if it has drawn anything and its label is new.
void cook_view_add_key(view_plan *plan, view_symbol symbol, const char *label);
void cook_view_add_symbol(view_picture *picture, view_symbol symbol, cook_vec2 center, double radius);

// A ray or a path, with its ends marked. `label` is for the legend.
void cook_view_draw_route(view_plan *plan, const cubby_vec3 *points, size_t count, view_color color, const char *label);

// Water is blue, grass is green, and so on by name; other materials differ from each other.
view_color cook_view_material_color(const cubby_level *level, uint32_t material);

// The parts of cook_view_draw_plan().
void cook_view_draw_plane(view_plan *plan);
void cook_view_draw_volume(view_plan *plan);
void cook_view_draw_navigation(view_plan *plan);
void cook_view_draw_objects(view_plan *plan);

#endif
