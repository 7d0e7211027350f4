// Hands a level's colliders to Box2D 2.4. Copy this file and level_body.cpp into a game.
#ifndef LEVEL_BODY_H
#define LEVEL_BODY_H

#include <box2d/box2d.h>
#include <cubby/cubby.h>
#include <vector>

// Cubby's y runs down and stays so here: give the world a positive gravity.
const float PIXELS_PER_METRE = 32;

inline b2Vec2 to_metres(cubby_vec2 pixels)
{
    return b2Vec2(pixels.x / PIXELS_PER_METRE, pixels.y / PIXELS_PER_METRE);
}

// For points that are in metres already.
std::vector<b2Vec2> to_box2d(const cubby_vec2 *points, uint32_t count);

// Makes one static body of the solids, platforms, closed gates and sensors of a level that has been unpacked.
b2Body *create_level_body(b2World &world, const cubby_level *level);

#endif
