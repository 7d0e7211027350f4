// Box2D's tolerances, which are in metres and so depend on a game's scale.
#ifndef CUBBY_MAP_BOX2D_RULES_H
#define CUBBY_MAP_BOX2D_RULES_H

#include "runtime/core/triple.h"

#include "cubby/box2d.h"

// Box2D's linear slop is 5 mm. Its hull merges corners within 4 slops of each other, and drops those within 2 of the
// line through their neighbours; a chain's points must be a slop apart. Half a slop more covers its rounding.
#define BOX2D_SLOP 0.005
#define BOX2D_LEAST_CORNER_GAP (4.5 * BOX2D_SLOP)
#define BOX2D_LEAST_BULGE (2.5 * BOX2D_SLOP)
#define BOX2D_LEAST_CHAIN_EDGE (1.5 * BOX2D_SLOP)
#define BOX2D_SLIVER_WIDTH (5 * BOX2D_SLOP)

static inline bool is_box2d_scale(float pixels_per_metre)
{
    return pixels_per_metre >= 1.0F / 1024 && pixels_per_metre <= 1048576;
}

static inline cubby_vec2 to_box2d_metres(cubby_vec2 pixels, float pixels_per_metre)
{
    return (cubby_vec2){pixels.x / pixels_per_metre, pixels.y / pixels_per_metre};
}

static inline double box2d_gap(cubby_vec2 a, cubby_vec2 b)
{
    return triple_distance(triple_from2(a), triple_from2(b));
}

#endif
