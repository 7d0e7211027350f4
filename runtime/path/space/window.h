// A *window* is the convex part of a portal by which a flyer passes. The ends of a trip and of a link are windows too,
// with no corners.
#ifndef CUBBY_RUNTIME_PATH_SPACE_WINDOW_H
#define CUBBY_RUNTIME_PATH_SPACE_WINDOW_H

#include "runtime/path/space/polygon.h"

#include <float.h>

// A rectangle round a window.
typedef struct window_frame {
    cubby_vec3 center;
    cubby_vec3 axes[3]; // the last is the normal, which faces the first cell
    float halves[2];
} window_frame;

enum {
    WINDOW_FRAME_FLOATS = sizeof(window_frame) / sizeof(float),
    WINDOW_MOST_CUTS = 3,
};

// An edge that cuts a corner off the frame. In the frame's first two coordinates, dot(normal, point) <= offset.
typedef struct window_cut {
    float normal[2];
    float offset;
} window_cut;

// Its corners follow it in memory.
typedef struct air_window {
    window_frame frame;
    window_cut cuts[WINDOW_MOST_CUTS];
    uint32_t cut_count;
    uint32_t walled_edges; // a bit for each that a wall is known to stand at
    cubby_vec3 anchor;     // a point of it where the ball is sure to fit
    uint32_t corner_count;
    uint32_t cells[2];   // the second is CUBBY_NONE for an end
    uint32_t exits[2];   // its number among those of each cell, once they are drawn
    uint32_t name;       // the first cell's side; for an end of a link, its index in `link_ends`
    uint32_t next;       // while a cell's exits are being listed
    uint64_t gates;      // as in a chart_stage
    float room;          // of a leg that ends at the anchor
    bool sees_center[2]; // of each cell: the straight way there from the anchor is clear
    bool is_warped;
    bool is_plain;    // it was made from the cooked clearance
    bool needs_probe; // so the ball may not fit all along its rim
} air_window;

static inline const cubby_vec3 *window_corners(const air_window *window)
{
    return (const cubby_vec3 *)(const void *)(window + 1);
}

static inline cubby_vec3 air_offset(cubby_vec3 from, cubby_vec3 to)
{
    return (cubby_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline cubby_vec3 air_step(cubby_vec3 from, cubby_vec3 direction, float amount)
{
    return (cubby_vec3){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline cubby_vec3 air_between(cubby_vec3 from, cubby_vec3 to, float fraction)
{
    return air_step(from, air_offset(from, to), fraction);
}

static inline float air_dot(cubby_vec3 a, cubby_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cubby_vec3 air_cross(cubby_vec3 a, cubby_vec3 b)
{
    return (cubby_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float air_distance(cubby_vec3 a, cubby_vec3 b)
{
    return sqrtf(air_dot(air_offset(a, b), air_offset(a, b)));
}

static inline cubby_vec3 air_unit(cubby_vec3 vector)
{
    const float scale = 1 / sqrtf(air_dot(vector, vector) + FLT_MIN);
    return (cubby_vec3){vector.x * scale, vector.y * scale, vector.z * scale};
}

static inline float window_height(const air_window *window, cubby_vec3 point)
{
    return air_dot(window->frame.axes[2], air_offset(window->frame.center, point));
}

// Reads the edges round a side, which may be warped. Returns false unless it is one polygon.
bool cubbyi_read_rim(const cubby_level *level, blob_range triangles, double tolerance, convex_polygon *rim);

// Gives a window its corners, its frame and its cuts. It is warped if it is thicker than `tolerance`.
void cubbyi_shape_window(air_window *window, const convex_polygon *polygon, float tolerance);

// The frame of the edge that starts at a corner.
window_frame cubbyi_frame_edge(const air_window *window, uint32_t corner);

// Finds the point of a window by which the way from one point to another is shortest, and returns how much longer that
// is than the straight line: 0 if the line goes through it. `edges` gets a bit for each that the line passes beyond.
float cubbyi_aim_through_window(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to,
                                cubby_vec3 *point, uint32_t *edges);

// The same for the edge that starts at a corner, but it returns the whole length.
float cubbyi_aim_at_edge(const air_window *window, uint32_t edge, const cubby_vec3 *from, const cubby_vec3 *to,
                         cubby_vec3 *point);

static inline cubby_vec3 window_best_point(const air_window *window, cubby_vec3 from, cubby_vec3 to)
{
    cubby_vec3 point;
    uint32_t edges = 0;
    cubbyi_aim_through_window(window, &from, &to, &point, &edges);
    return point;
}

#endif
