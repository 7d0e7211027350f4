// Shapes against the level: sweeps, the nearest wall, and overlaps. Each floods the cells that the shape touches and
// tests the true edges or triangles there, so it is exact at corners and its cost does not follow the level's size.
//
// Touching is free, as for rays: a shape may rest on a wall, slide along it, and pass a gap of exactly its own width.
#ifndef CUBBY_SWEEP_H
#define CUBBY_SWEEP_H

#include "cubby/ray.h"

CUBBY_BEGIN_DECLARATIONS

/// Working memory for the queries here and in move.h, body.h and bullet.h. Make one for each thread, once.
typedef struct cubby_scratch cubby_scratch;

/// The bytes that a scratch takes: a little over four for each cell, and a bit for each gate, sensor and cub. No query
/// can fill it.
CUBBY_API size_t cubby_scratch_size(const cubby_level *level);

/// Makes a scratch in `memory`. Returns NULL if the memory is too small or misaligned. It also serves any smaller
/// level; a query that is given NULL, or a scratch that is too small, reports CUBBY_ERROR_BUFFER_FULL.
CUBBY_API cubby_scratch *cubby_scratch_init(const cubby_level *level, void *memory, size_t size);

/// An upright box about a centre, grown by a radius. Set `radius` alone for a circle, `half` alone for a box, and
/// `radius` and `half.y` for a capsule. With nothing set it is a point. No field may be negative.
typedef struct cubby_shape2 {
    float radius;
    cubby_vec2 half; ///< half the width and half the height
} cubby_shape2;

/// As cubby_shape2, in 3D: a sphere, a box along the axes, or with `radius` and one part of `half` a capsule. A capsule
/// 1.8 high in a level with y up is {0.35, {0, 0.55, 0}}.
typedef struct cubby_shape3 {
    float radius;
    cubby_vec3 half;
} cubby_shape3;

/// Finds the first thing that stops a shape whose centre follows `path`. The hit's `point` is where the centre stops;
/// the shape overlaps nothing there, so the next sweep can start from it. A shape that overlaps a wall at its start
/// reports `start_solid`. A one-way edge stops only a shape that comes at its front from clear of it.
CUBBY_API cubby_hit2 cubby_sweep2(const cubby_level *level, const cubby_ray2 *path, cubby_shape2 shape,
                                  const cubby_filter *filter, cubby_scratch *scratch);

/// As cubby_sweep2(), for a sphere. One whose centre leaves by the sky misses, as a ray does.
CUBBY_API cubby_hit3 cubby_sweep3(const cubby_level *level, const cubby_ray3 *path, float radius,
                                  const cubby_filter *filter, cubby_scratch *scratch);

/// As cubby_sweep3(), for any shape.
CUBBY_API cubby_hit3 cubby_sweep_shape3(const cubby_level *level, const cubby_ray3 *path, cubby_shape3 shape,
                                        const cubby_filter *filter, cubby_scratch *scratch);

/// The nearest wall to a point. A failed query, and one from inside a solid, find a wall at distance 0.
typedef struct cubby_nearest2 {
    cubby_vec2 point;  ///< on the wall; the query's own point if none was found
    cubby_vec2 normal; ///< of unit length, from the wall to the query's point; zero if none was found
    float distance;    ///< `reach` if none was found
    uint32_t cell;     ///< the cell that holds the query's point
    uint32_t gate;     ///< the closed gate that the wall belongs to, or CUBBY_NONE
    uint8_t material;
    bool found;
    bool start_solid;
    uint8_t status; ///< a cubby_status
    uint32_t reserved[2];
} cubby_nearest2;

/// As cubby_nearest2, in 3D.
typedef struct cubby_nearest3 {
    cubby_vec3 point;
    cubby_vec3 normal;
    float distance;
    uint32_t cell;
    uint32_t gate;
    uint8_t material;
    bool found;
    bool start_solid;
    uint8_t status;
    uint32_t reserved[2];
} cubby_nearest3;

/// Finds the nearest wall that is no farther than `reach`, which may be infinite. Platforms and the sky are not walls.
CUBBY_API cubby_nearest2 cubby_find_nearest_wall2(const cubby_level *level, cubby_vec2 point, uint32_t cell,
                                                  float reach, const cubby_filter *filter, cubby_scratch *scratch);
CUBBY_API cubby_nearest3 cubby_find_nearest_wall3(const cubby_level *level, cubby_vec3 point, uint32_t cell,
                                                  float reach, const cubby_filter *filter, cubby_scratch *scratch);

/// An array of the caller's, which a query fills with distinct indices. If they do not all fit, the query reports
/// CUBBY_ERROR_BUFFER_FULL.
typedef struct cubby_index_list {
    uint32_t *items; ///< NULL if the list is not wanted
    uint32_t capacity;
    uint32_t count; ///< set by the query: the full count, even when that is above the capacity
} cubby_index_list;

/// The details that an overlap should give. Leave zero whatever is not wanted. Each list is in rising order.
typedef struct cubby_overlap_details {
    cubby_index_list sensors;
    cubby_index_list gates; ///< open or closed
    cubby_index_list cubs;  ///< 3D only; see cub.h for their names
    float *areas;           ///< 2D only: room for 64, set to the square pixels shared with each material
    uint64_t reserved[4];
} cubby_overlap_details;

typedef struct cubby_overlap {
    cubby_mask materials; ///< all that the shape overlaps, blocking or not, with those of closed gates and sensors
    uint32_t cell;        ///< the cell that holds the centre
    bool solid;           ///< it overlaps what the filter blocks, so a sweep from here would report `start_solid`
    uint8_t status;       ///< a cubby_status; a query that could not run reads as solid
    uint32_t reserved[4];
} cubby_overlap;

/// Says what a shape overlaps; merely touching does not count. `details` may be NULL. A 3D shape reaches through links,
/// gated or not, but not through walls.
CUBBY_API cubby_overlap cubby_overlap2(const cubby_level *level, cubby_vec2 center, uint32_t cell, cubby_shape2 shape,
                                       const cubby_filter *filter, cubby_scratch *scratch,
                                       cubby_overlap_details *details);
CUBBY_API cubby_overlap cubby_overlap3(const cubby_level *level, cubby_vec3 center, uint32_t cell, float radius,
                                       const cubby_filter *filter, cubby_scratch *scratch,
                                       cubby_overlap_details *details);
CUBBY_API cubby_overlap cubby_overlap_shape3(const cubby_level *level, cubby_vec3 center, uint32_t cell,
                                             cubby_shape3 shape, const cubby_filter *filter, cubby_scratch *scratch,
                                             cubby_overlap_details *details);

CUBBY_END_DECLARATIONS

#endif
