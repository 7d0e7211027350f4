// The colliders of cubby/collider.h in metres, fitted to Box2D's rules, so that versions 2.4 and 3 take them as they
// are. Nothing here needs Box2D. y still runs down, so give the world a positive gravity.
//
// They only read the level, on any thread, and need cubby_unpack() first. A cubby_vec2 is laid out like a b2Vec2.
#ifndef CUBBY_BOX2D_H
#define CUBBY_BOX2D_H

#include "cubby/collider.h"

CUBBY_BEGIN_DECLARATIONS

/// Convex, with 3 to 8 points that Box2D's hull keeps every one of.
typedef struct cubby_box2d_polygon {
    cubby_collider collider;
    cubby_vec2 points[8]; ///< in metres
    uint32_t point_count;
    uint32_t reserved[3];
} cubby_box2d_polygon;

/// Describes the boxes and then the polygons, in one count. Corners that Box2D would merge are left out, and a sliver
/// is widened to 25 mm. It returns false past the last, or if `pixels_per_metre` is not from 1/1024 to 1048576.
CUBBY_API bool cubby_get_box2d_polygon(const cubby_level *level, uint32_t index, float pixels_per_metre,
                                       cubby_box2d_polygon *polygon);

/// Gives the points of the chain that cubby_get_chain_collider() describes at `index`, in metres, as b2ChainDef wants
/// them: at least 4 and over 5 mm apart, and for an open chain with `before` and `after` at the ends.
///
/// It returns their number, which is at most the chain's `point_count` + 2, and writes no more than `capacity`. That
/// is 0 for a chain too small for Box2D, and for an index or a scale that is out of range.
CUBBY_API uint32_t cubby_get_box2d_chain(const cubby_level *level, uint32_t index, float pixels_per_metre,
                                         cubby_vec2 *points, uint32_t capacity);

CUBBY_END_DECLARATIONS

#endif
