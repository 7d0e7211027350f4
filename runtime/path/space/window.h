// A *window* is a convex part of a portal, anywhere on which a flyer fits. This is its geometry, in single precision
// and with an edge in each lane, since a search spends most of its time here.
#ifndef CUBBY_RUNTIME_PATH_SPACE_WINDOW_H
#define CUBBY_RUNTIME_PATH_SPACE_WINDOW_H

#include "runtime/core/vector/lanes.h"
#include "runtime/path/space/polygon.h"

enum {
    WINDOW_MOST_EDGES = LANES_COUNT - 1,
};

// A point's height over plane i is the sum of normals[axis][i] * point[axis], less offsets[i].
typedef struct window_planes {
    float normals[3][LANES_COUNT];
    float offsets[LANES_COUNT];
} window_planes;

// Lane 0 of `sides` is the window's own plane, which faces the first cell. The other lanes are its edges.
typedef struct air_window {
    window_planes sides;  // they face inward; a spare one has every point far above it
    window_planes starts; // they face along the edges
    float corners[3][LANES_COUNT];
    float lengths[LANES_COUNT];
    cubby_vec3 anchor; // its middle
    cubby_vec3 box[2];
    uint32_t edge_count;
    uint32_t side; // of the first cell
    uint32_t cells[2];
    uint32_t exits[2]; // its number among those of each cell, once they are drawn
    uint32_t next;     // while a cell's exits are being listed

    uint64_t gates; // as in a chart_stage
} air_window;

// The boxes of eight windows.
typedef struct window_boxes {
    float limits[2][3][LANES_COUNT];
} window_boxes;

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

static inline float air_distance(cubby_vec3 a, cubby_vec3 b)
{
    return sqrtf(air_dot(air_offset(a, b), air_offset(a, b)));
}

static inline cubby_vec3 window_normal(const air_window *window)
{
    return (cubby_vec3){window->sides.normals[0][0], window->sides.normals[1][0], window->sides.normals[2][0]};
}

static inline float window_height(const air_window *window, cubby_vec3 point)
{
    return air_dot(window_normal(window), point) - window->sides.offsets[0];
}

// Gives a window the shape of a polygon, with each edge moved in by `inset`, or by less if that would leave nothing.
void cubbyi_shape_window(air_window *window, const convex_polygon *polygon, triple normal, double inset);

// Every set of instructions gives the same bits.
typedef struct window_kernels {
    // Whether a segment goes through a window.
    bool (*passes)(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to, float tolerance);

    // Finds the point of a window by which the way from one point to another is shortest, and returns whether the
    // straight line goes through it. If `edges` has a lane's bit, the point is on that edge.
    bool (*aim)(const air_window *window, const cubby_vec3 *from, const cubby_vec3 *to, uint32_t edges,
                cubby_vec3 *point);

    void (*measure_boxes)(const window_boxes *boxes, const cubby_vec3 *point, float distances[LANES_COUNT]);

    // The ways from one point to another by each box, near enough, with `weight` on the second leg.
    void (*measure_detours)(const window_boxes *boxes, const cubby_vec3 *from, const cubby_vec3 *to, float weight,
                            float lengths[LANES_COUNT]);

    // A bit for each box that a segment comes within `tolerance` of.
    uint32_t (*pierce_boxes)(const window_boxes *boxes, const cubby_vec3 *from, const cubby_vec3 *to, float tolerance);
} window_kernels;

const window_kernels *cubbyi_choose_window_kernels(const cubby_level *level);

#endif
