// Points and rays. A ray costs a constant time for each cell that it crosses, whatever the size of the level.
//
// Touching is free: a ray hits only where it enters the interior of a solid, crosses a thin wall, or passes between
// solids that meet. In 2D that is decided exactly, so hit or miss is the same in both directions, platforms aside.
#ifndef CUBBY_RAY_H
#define CUBBY_RAY_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

typedef struct cubby_ray2 {
    cubby_vec2 from;
    cubby_vec2 to;
    uint32_t cell; ///< the cell that holds `from`, if known; it decides the side of a start exactly on a thin wall
} cubby_ray2;

typedef struct cubby_ray3 {
    cubby_vec3 from;
    cubby_vec3 to;
    uint32_t cell; ///< the cell that holds `from`, if known; it decides between cubs that share space
} cubby_ray3;

/// What is at a point.
typedef struct cubby_point_info {
    cubby_mask materials; ///< all that are there, blocking or not, with those of closed gates and sensors
    uint32_t cell;        ///< CUBBY_NONE in 3D outside every cub
    uint32_t gate;        ///< a closed gate that blocks there, or CUBBY_NONE
    bool solid;           ///< strictly inside what the filter blocks; a point on a wall is free
    bool outside;         ///< beyond the extent of a 2D level, or in no cub of a 3D one
    uint8_t status;       ///< a cubby_status; a failed query reads as solid
    uint32_t reserved[3];
} cubby_point_info;

/// The cell that holds a point, trying `cell` first. CUBBY_NONE if no cell does.
CUBBY_API uint32_t cubby_locate2(const cubby_level *level, cubby_vec2 point, uint32_t cell);
CUBBY_API uint32_t cubby_locate3(const cubby_level *level, cubby_vec3 point, uint32_t cell);

/// Says what is at a point. On the boundary of a solid, the cell given is a free one.
CUBBY_API cubby_point_info cubby_test_point2(const cubby_level *level, cubby_vec2 point, uint32_t cell,
                                             const cubby_filter *filter);
CUBBY_API cubby_point_info cubby_test_point3(const cubby_level *level, cubby_vec3 point, uint32_t cell,
                                             const cubby_filter *filter);

/// Finds the first thing that stops a segment. One of no length misses, unless it is inside a solid.
CUBBY_API cubby_hit2 cubby_raycast2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);
CUBBY_API cubby_hit3 cubby_raycast3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter);

/// Casts `count` rays into as many `hits`, with the same bits as one call for each, but faster. Uses under 32 KB of
/// stack.
CUBBY_API void cubby_raycast_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count,
                                    const cubby_filter *filter, cubby_hit2 *hits);
CUBBY_API void cubby_raycast_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                    const cubby_filter *filter, cubby_hit3 *hits);

/// Whether nothing stops a segment.
CUBBY_API bool cubby_line_of_sight2(const cubby_level *level, const cubby_ray2 *ray, const cubby_filter *filter);
CUBBY_API bool cubby_line_of_sight3(const cubby_level *level, const cubby_ray3 *ray, const cubby_filter *filter);

/// Sets `is_clear[i]` to the line of sight of `rays[i]`. Faster than a batch of hits, with the same stack.
CUBBY_API void cubby_line_of_sight_batch2(const cubby_level *level, const cubby_ray2 *rays, size_t count,
                                          const cubby_filter *filter, bool *is_clear);
CUBBY_API void cubby_line_of_sight_batch3(const cubby_level *level, const cubby_ray3 *rays, size_t count,
                                          const cubby_filter *filter, bool *is_clear);

/// Rays as columns: ray i runs from (from[0][i], from[1][i], from[2][i]) to the same of `to`. Columns need no special
/// alignment. In 2D the third ones are not read; no other may be NULL.
typedef struct cubby_ray_columns {
    const float *from[3];
    const float *to[3];
    const uint32_t *cells; ///< the cell that holds each start, which is trusted; CUBBY_NONE costs a look-up
    const void *reserved[3];
} cubby_ray_columns;

/// Where the answers to such rays go: those fields of cubby_hit2 or cubby_hit3. A miss has fraction 1 and a zero
/// normal. A start in a solid, or a ray that cannot be answered, has fraction 0 and a zero normal. No column
/// may be NULL, or overlap another or those of the rays. A point that is worked out from a fraction may round into the
/// wall, so bounce from the hits of a batch.
typedef struct cubby_hit_columns {
    float *fractions;
    float *normals[3]; ///< in 2D the third is not written
    uint32_t *cells;
    void *reserved[7];
} cubby_hit_columns;

/// The fastest way to cast `count` rays. With the right cells it gives the bits of cubby_raycast2() or 3(). A wrong
/// cell may give a wrong answer, but never a read out of bounds. Uses under 32 KB of stack.
CUBBY_API void cubby_raycast_columns2(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                                      const cubby_filter *filter, const cubby_hit_columns *hits);
CUBBY_API void cubby_raycast_columns3(const cubby_level *level, const cubby_ray_columns *rays, size_t count,
                                      const cubby_filter *filter, const cubby_hit_columns *hits);

CUBBY_END_DECLARATIONS

#endif
