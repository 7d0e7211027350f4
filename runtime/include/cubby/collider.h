// The merged colliders of a 2D level, for a physics engine. Every area is given twice: as boxes and convex polygons
// that tile it, and as chains that outline it. Use one or the other, and take the chains that have no area in any case.
//
// Points are in pixels. They run clockwise on a screen with y down, so the outward normal of an edge (dx, dy) is
// (dy, -dx): Box2D's winding, if the coordinates are only scaled. A default blob keeps its colliders compressed, so
// call cubby_unpack() first. Arrays of points lie in the unpacked memory.
#ifndef CUBBY_COLLIDER_H
#define CUBBY_COLLIDER_H

#include "cubby/types.h"

CUBBY_BEGIN_DECLARATIONS

typedef enum cubby_collider_role {
    CUBBY_COLLIDER_SOLID,    ///< solids never overlap: the material with the lowest index takes what they share
    CUBBY_COLLIDER_PLATFORM, ///< a one-way edge; always a chain, which runs from left to right if it faces up
    CUBBY_COLLIDER_GATE,     ///< solid while its gate is closed
    CUBBY_COLLIDER_SENSOR,
    CUBBY_COLLIDER_ZONE, ///< of a material that is not solid, such as water
} cubby_collider_role;

/// What a shape is part of.
typedef struct cubby_collider {
    cubby_collider_role role;
    uint32_t material;
    uint32_t gate;   ///< or CUBBY_NONE
    uint32_t sensor; ///< or CUBBY_NONE
    uint32_t round;  ///< the exact circle or capsule that it stands for, or CUBBY_NONE; use that or this, not both
    uint32_t reserved[3];
} cubby_collider;

typedef struct cubby_box_collider {
    cubby_collider collider;
    cubby_vec2 minimum;
    cubby_vec2 maximum;
} cubby_box_collider;

/// Convex, with 3 to 8 points and no three in a line.
typedef struct cubby_polygon_collider {
    cubby_collider collider;
    const cubby_vec2 *points;
    uint32_t point_count;
    uint32_t reserved;
} cubby_polygon_collider;

/// An outline or a line, of 2 points or more. An outline that passes from one solid material to another is cut there
/// into open chains, whose `before` and `after` let an engine slide over the join.
typedef struct cubby_chain_collider {
    cubby_collider collider;
    const cubby_vec2 *points; ///< a loop does not repeat its first
    uint32_t point_count;
    cubby_vec2 before; ///< the point that leads to the first; at a free end, straight on from the chain
    cubby_vec2 after;  ///< the point that follows the last, likewise
    bool loop;
    bool two_sided; ///< a thin wall, or another line: no box or polygon stands for it
    uint32_t reserved[2];
} cubby_chain_collider;

/// A circle or capsule that overlaps no other part of its collider, and no other solid if it is one.
typedef struct cubby_round_collider {
    cubby_collider collider;
    cubby_vec2 centers[2]; ///< equal for a circle
    float radius;
    uint32_t reserved;
} cubby_round_collider;

typedef struct cubby_collider_info {
    uint32_t box_count;
    uint32_t polygon_count;
    uint32_t chain_count;
    uint32_t round_count;
    cubby_status status; ///< CUBBY_ERROR_PACKED before cubby_unpack(), CUBBY_ERROR_ARGUMENT in 3D; counts are then 0
    uint32_t reserved[3];
} cubby_collider_info;

CUBBY_API cubby_collider_info cubby_get_collider_info(const cubby_level *level);

/// These describe one shape each, and return false past the last.
CUBBY_API bool cubby_get_box_collider(const cubby_level *level, uint32_t index, cubby_box_collider *box);
CUBBY_API bool cubby_get_polygon_collider(const cubby_level *level, uint32_t index, cubby_polygon_collider *polygon);
CUBBY_API bool cubby_get_chain_collider(const cubby_level *level, uint32_t index, cubby_chain_collider *chain);
CUBBY_API bool cubby_get_round_collider(const cubby_level *level, uint32_t index, cubby_round_collider *round);

CUBBY_END_DECLARATIONS

#endif
